//! Finds the line to blame for a mistake that shows only after a [`Tree`] has been read.

use super::{Tree, Value};
use crate::assets::name;
use crate::assets::problem::{Place, Problem};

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

    /// The place of the value at a path of keys, or of the nearest table on the way to it.
    pub fn place_at(&self, keys: &[&str]) -> &Place {
        let child = keys.first().and_then(|key| self.get(key));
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

    /// Places a complaint by the first `[entry]` and the first `` `key` `` or name that it quotes.
    pub fn locate(&self, error: anyhow::Error) -> Problem {
        let error = match error.downcast() {
            Ok(placed) => return placed,
            Err(error) => error,
        };
        let message = format!("{error:#}");
        let file = format!("{}: ", self.place.file.to_lowercase());
        let message = message.strip_prefix(&file).unwrap_or(&message);
        let between = |open, close| Some(message.split_once(open)?.1.split_once(close)?.0);
        let entry = between('[', ']').and_then(|entry| self.get(entry));
        let tree = entry.unwrap_or(self);
        let quoted = between('`', '`')
            .or(message.split(' ').next())
            .unwrap_or_default();
        let keys: Vec<_> = quoted.split('.').collect();
        match tree.get(keys[0]) {
            Some(_) => tree.place_at(&keys).error(message),
            None => tree.place_of(quoted).error(message),
        }
    }
}
