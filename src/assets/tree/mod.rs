//! TOML files as trees in which every value remembers its file and line.
//!
//! Trees from several packs merge key by key, and any serde type can then be read from the result
//! (see [`reader`]), with each mistake reported where its maker wrote it.

pub mod bounds;
mod mistake;
mod parse;
mod reader;
mod search;
#[cfg(test)]
mod tests;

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

    /// Tables merge key by key; any other value in `upper` replaces ours.
    pub fn merge(&mut self, upper: &Self) {
        let (Value::Table(entries), Value::Table(uppers)) = (&mut self.value, &upper.value) else {
            return self.clone_from(upper);
        };
        self.place = upper.place.clone();
        for (key, upper) in uppers {
            match entries.iter_mut().find(|(own, _)| own == key) {
                Some((_, own)) => own.merge(upper),
                None => entries.push((key.clone(), upper.clone())),
            }
        }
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

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }
}
