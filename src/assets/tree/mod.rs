//! TOML files as trees in which every value remembers its file and line.
//!
//! Trees from several packs merge key by key, and any serde type can then be read from the result
//! (see [`reader`]), with each mistake reported where its maker wrote it.

pub mod bounds;
mod log;
mod mistake;
mod parse;
mod reader;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::problem::Place;

#[derive(Clone, Debug)]
pub struct Tree {
    pub place: Place,
    value: Value,
}

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Array(Vec<Tree>),
    /// With lower-case keys, in the file's order.
    Table(Vec<(String, Tree)>),
}

impl Value {
    /// Lists and tables are compared only by their kind.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(one), Self::Text(other)) => one == other,
            (Self::Integer(one), Self::Integer(other)) => one == other,
            (Self::Float(one), Self::Float(other)) => one == other,
            (Self::Boolean(one), Self::Boolean(other)) => one == other,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self::empty(Place::default())
    }
}

impl Tree {
    pub fn empty(place: Place) -> Self {
        let value = Value::Table(Vec::new());
        Self { place, value }
    }

    /// Lays trees over this one, the last on top. Tables merge key by key; any other value replaces
    /// what is below it.
    pub fn merge(&mut self, mut uppers: &[&Self]) {
        if let Some(last) = uppers.iter().rposition(|upper| !upper.is_table()) {
            self.clone_from(uppers[last]);
            uppers = &uppers[last + 1..];
        }
        if let ([first, rest @ ..], false) = (uppers, self.is_table()) {
            self.clone_from(first);
            uppers = rest;
        }
        let (Value::Table(entries), Some(top)) = (&mut self.value, uppers.last()) else {
            return;
        };
        self.place = top.place.clone();
        let keys = entries.iter().map(|(key, _)| key.clone());
        let mut numbers: HashMap<String, usize> = keys.zip(0..).collect();
        let mut layers = vec![Vec::new(); entries.len()];
        for (key, upper) in uppers.iter().flat_map(|upper| upper.entries()) {
            if let Some(&number) = numbers.get(key) {
                layers[number].push(upper);
            } else {
                numbers.insert(key.clone(), entries.len());
                entries.push((key.clone(), upper.clone()));
                layers.push(Vec::new());
            }
        }
        for ((_, own), uppers) in entries.iter_mut().zip(layers) {
            own.merge(&uppers);
        }
    }

    /// Takes one key out of every entry of a table. Returns the entries without it, and a table
    /// of its values under those entries' names.
    pub fn split_entries(&self, key: &str) -> (Self, Self) {
        let (mut rest, mut taken) = (self.clone(), Vec::new());
        if let Value::Table(entries) = &mut rest.value {
            for (name, entry) in entries {
                if let Value::Table(fields) = &mut entry.value {
                    let found = fields.extract_if(.., |(own, _)| own == key);
                    taken.extend(found.map(|(_, value)| (name.clone(), value)));
                }
            }
        }
        let (place, value) = (self.place.clone(), Value::Table(taken));
        (rest, Self { place, value })
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().iter().find(|(own, _)| own == key);
        entry.map(|(_, tree)| tree)
    }

    pub fn entries(&self) -> &[(String, Self)] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    fn items(&self) -> &[Self] {
        match &self.value {
            Value::Array(items) => items,
            _ => &[],
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }
}
