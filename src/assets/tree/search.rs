//! Finds the line to blame for a mistake that shows only after a [`Tree`] has been read.

use super::{Tree, Value};
use crate::assets::name;
use crate::assets::problem::{Place, Problem};
use crate::sim::{BadValue, DataFile, Entry};

impl Tree {
    /// Every single value at any depth, with its key, in the file's order.
    fn leaves(&self) -> Vec<(&str, &Self)> {
        let mut leaves = Vec::new();
        let mut waiting = vec![("", self)];
        while let Some((key, tree)) = waiting.pop() {
            match &tree.value {
                Value::Array(items) => waiting.extend(items.iter().rev().map(|item| (key, item))),
                Value::Table(entries) => {
                    waiting.extend(entries.iter().rev().map(|(key, tree)| (&**key, tree)))
                }
                _ => leaves.push((key, tree)),
            }
        }
        leaves
    }

    /// Every string at any depth, with its key and its place.
    pub fn texts(&self) -> Vec<(&str, &str, &Place)> {
        let texts = self
            .leaves()
            .into_iter()
            .filter_map(|(key, leaf)| match &leaf.value {
                Value::Text(text) => Some((key, text.as_str(), &leaf.place)),
                _ => None,
            });
        texts.collect()
    }

    /// Where a key that ends with `suffix` is first given this text or whole number.
    pub fn find_value(&self, suffix: &str, written: &str) -> Option<&Place> {
        let is_it = |(key, leaf): &(&str, &Self)| match &leaf.value {
            _ if !key.ends_with(suffix) => false,
            Value::Text(text) => text == written,
            Value::Integer(number) => number.to_string() == written,
            _ => false,
        };
        self.leaves()
            .into_iter()
            .find(is_it)
            .map(|(_, leaf)| &leaf.place)
    }

    /// The place of the value at a path of keys and indices, or of the nearest one on the way.
    pub fn place_at(&self, keys: &[&str]) -> &Place {
        let child = keys.first().and_then(|key| match &self.value {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            _ => self.get(key),
        });
        child.map_or(&self.place, |child| child.place_at(&keys[1..]))
    }

    /// Where a name is first mentioned, or else the file.
    pub fn place_of(&self, name: &str) -> &Place {
        self.find_name(&name::bare(name)).unwrap_or(&self.place)
    }

    /// The place of one of the `[[key]]` sections.
    pub fn place_of_item(&self, key: &str, index: usize) -> &Place {
        match self.get(key).map(|list| &list.value) {
            Some(Value::Array(items)) if index < items.len() => &items[index].place,
            _ => &self.place,
        }
    }

    pub fn find_name(&self, bare: &str) -> Option<&Place> {
        let mut texts = self.texts().into_iter();
        let found = texts.find(|(key, text, _)| *key != "title" && name::bare(text) == bare);
        found.map(|(_, _, place)| place)
    }

    /// Places an error from the rules at the entry and the key or name that it is about.
    pub fn locate(&self, error: anyhow::Error) -> Problem {
        let error = match error.downcast() {
            Ok(placed) => return placed,
            Err(error) => error,
        };
        // The place names the file already.
        let causes = error.chain().skip(error.is::<DataFile>().into());
        let message = Vec::from_iter(causes.map(ToString::to_string)).join(": ");
        let entry = error.downcast_ref().and_then(|Entry(name)| self.get(name));
        let tree = entry.unwrap_or(self);
        let Some(BadValue { subject, .. }) = error.downcast_ref() else {
            return tree.place.error(message);
        };
        let keys: Vec<_> = subject.split('.').collect();
        match tree.get(keys[0]) {
            Some(_) => tree.place_at(&keys).error(message),
            None => tree.place_of(subject).error(message),
        }
    }
}
