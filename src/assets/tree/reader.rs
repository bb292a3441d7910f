//! Reads any serde type from a [`Tree`], reporting every mistake and not just the first.
//!
//! Serde stops at an error, so the value at fault is set aside and the tree is read again, until
//! it reads through or nothing is left. Whatever the type, an unknown key is reported with the
//! nearest right one, and a vector may be written as a string of numbers.

use std::cell::RefCell;
use std::collections::HashSet;

use serde::de::value::{MapAccessDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Visitor};

use super::mistake::Mistake;
use super::parse::{FORMAT_KEY, finite};
use super::{Tree, Value};
use crate::assets::name;
use crate::assets::problem::{MAX_PROBLEMS, Problem};

impl Tree {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Problem>> {
        let log = RefCell::new(Log::default());
        let reader = Reader {
            tree: self,
            key: "",
            siblings: &[],
            log: &log,
        };
        for _ in 0..MAX_PROBLEMS {
            match reader.blame(T::deserialize(reader)) {
                Ok(value) if log.borrow().problems.is_empty() => return Ok(value),
                Err(_) if !log.borrow().is_set_aside(self) => {}
                _ => break,
            }
        }
        let mut problems = log.into_inner().problems;
        problems.sort_by_key(|problem| problem.place.line);
        Err(problems)
    }
}

#[derive(Default)]
struct Log {
    problems: Vec<Problem>,
    /// By address.
    set_aside: HashSet<*const Tree>,
}

impl Log {
    fn is_set_aside(&self, tree: &Tree) -> bool {
        self.set_aside.contains(&std::ptr::from_ref(tree))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    tree: &'a Tree,
    /// The key that the value, or the list that holds it, was given to. Empty at the top.
    key: &'a str,
    /// The entries of the table that holds it.
    siblings: &'a [(String, Tree)],
    log: &'a RefCell<Log>,
}

impl<'a> Reader<'a> {
    /// Logs an error that arose at this value, and sets the value aside.
    fn blame<T>(self, result: Result<T, Mistake>) -> Result<T, Mistake> {
        result.map_err(|error| {
            if matches!(error, Mistake::Logged) {
                return error;
            }
            let mut log = self.log.borrow_mut();
            // A gap that we made ourselves is no news.
            let is_echo = match (&error, &self.tree.value) {
                (Mistake::Missing(wanted), Value::Table(entries)) => {
                    (entries.iter()).any(|(key, tree)| {
                        log.is_set_aside(tree) && name::nearest(key, [wanted]).is_some()
                    })
                }
                (_, Value::Array(items)) => items.iter().any(|item| log.is_set_aside(item)),
                _ => false,
            };
            if !is_echo {
                log.problems
                    .push(self.tree.place.error(self.explain(&error)));
            }
            log.set_aside.insert(self.tree);
            Mistake::Logged
        })
    }

    fn explain(self, mistake: &Mistake) -> String {
        match (self.key, mistake) {
            ("", _) => mistake.to_string(),
            (key, Mistake::Missing(wanted)) if let Some(meant) = self.meant_to_change(wanted) => {
                format!(
                    "`{key}` is not known; did you mean `{meant}`? If it is new, add `{wanted}`"
                )
            }
            (key, _) => format!("`{key}`: {mistake}"),
        }
    }

    /// A table that only changes a lower pack's may leave keys out, so under a misspelt name it
    /// shows up as a new one that lacks them. This is the table that it was likely meant for.
    fn meant_to_change(self, wanted: &str) -> Option<&'a str> {
        let is_from_below = |sibling: &Tree| {
            (sibling.get(wanted)).is_some_and(|value| !value.place.is_same_file(&self.tree.place))
        };
        let below = self
            .siblings
            .iter()
            .filter(|(_, sibling)| is_from_below(sibling));
        name::nearest(self.key, below.map(|(key, _)| key.as_str()))
    }

    fn children(self, children: impl Iterator<Item = (&'a str, &'a Tree)>) -> Children<'a> {
        let kept = children
            .filter(|(_, tree)| !self.log.borrow().is_set_aside(tree))
            .map(|(key, tree)| Self {
                tree,
                key,
                siblings: self.tree.entries(),
                ..self
            });
        Children {
            waiting: kept.collect::<Vec<_>>().into_iter(),
            current: self,
        }
    }

    /// The file's `format` has been checked already, and only a type that asks for it sees it.
    fn entries(self, fields: &[&str]) -> Children<'a> {
        let hides_format = self.key.is_empty() && !fields.contains(&FORMAT_KEY);
        let entries = (self.tree.entries().iter()).map(|(key, tree)| (key.as_str(), tree));
        self.children(entries.filter(|(key, _)| !(hides_format && *key == FORMAT_KEY)))
    }

    /// Reads `"0 0 64"` or `"0, 0, 64"` as a list.
    fn numbers_in(self, text: &str) -> Result<Tree, Mistake> {
        let mut words: Vec<_> = text.split_whitespace().collect();
        if let [joined] = words[..] {
            words = joined.split(',').collect();
        }
        let number = |word: &&str| {
            let word = word.trim_end_matches(',');
            let value = (word.parse().ok().map(Value::Integer)).or(finite(word).map(Value::Float));
            let hint = "write a list such as [0, 1.5, 64] or \"0 1.5 64\"";
            let value =
                value.ok_or(Mistake::custom(format!("`{word}` is not a number; {hint}")))?;
            let place = self.tree.place.clone();
            Ok(Tree { place, value })
        };
        Ok(Tree {
            place: self.tree.place.clone(),
            value: Value::Array(words.iter().map(number).collect::<Result<_, Mistake>>()?),
        })
    }

    /// Reads a list, of exactly `length` items if that is given.
    fn list<'de, V: Visitor<'de>>(
        self,
        length: Option<usize>,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match (&self.tree.value, length) {
            (Value::Text(text), _) => {
                let tree = &self.numbers_in(text)?;
                // The numbers are no part of the file's tree, so they have a log of their own.
                let log = &RefCell::default();
                let result = Reader {
                    tree,
                    key: "",
                    siblings: &[],
                    log,
                }
                .list(length, visitor);
                result.map_err(|error| match log.borrow().problems.first() {
                    Some(problem) => Mistake::custom(&problem.message),
                    None => error,
                })
            }
            (Value::Array(items), Some(length)) if items.len() != length => Err(Mistake::custom(
                format!("expected {length} numbers, but found {}", items.len()),
            )),
            (Value::Array(_), _) | (_, None) => de::Deserializer::deserialize_any(self, visitor),
            (_, Some(length)) => Err(Mistake::custom(format!(
                "expected a list of {length} numbers in [ ]; where there may be several such lists, as in a path, write [[...], [...]]"
            ))),
        }
    }
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.tree.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(integer) => visitor.visit_i64(*integer),
            Value::Float(float) => visitor.visit_f64(*float),
            Value::Boolean(truth) => visitor.visit_bool(*truth),
            Value::Array(items) => {
                visitor.visit_seq(self.children(items.iter().map(|item| (self.key, item))))
            }
            Value::Table(_) => visitor.visit_map(self.entries(&[])),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match self.tree.value {
            Value::Table(_) => {}
            // Serde would fill the fields from a list, in order.
            Value::Array(_) => return Err(Mistake::invalid_type(de::Unexpected::Seq, &visitor)),
            _ => return self.deserialize_any(visitor),
        }
        for Reader { key, tree, .. } in self.entries(fields).waiting {
            if !fields.contains(&key) {
                let mut log = self.log.borrow_mut();
                if log.problems.len() < MAX_PROBLEMS {
                    let message = format!("unknown key `{key}`; {}", name::advice(key, fields));
                    log.problems.push(tree.place.error(message));
                }
                log.set_aside.insert(tree);
            }
        }
        visitor.visit_map(self.entries(fields))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match &self.tree.value {
            Value::Text(text) => visitor.visit_enum(StrDeserializer::new(&text.to_lowercase())),
            Value::Table(_) => visitor.visit_enum(MapAccessDeserializer::new(self.entries(&[]))),
            _ => Err(Mistake::custom("expected a name in quotes")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.list(Some(length), visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.list(Some(length), visitor)
    }

    /// The one way to ask for "a number, or any count of them in either spelling".
    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        self.list(None, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 char str string seq byte_buf map unit
        unit_struct identifier ignored_any
    }
}

/// The items of a list, or the entries of a table.
struct Children<'a> {
    waiting: std::vec::IntoIter<Reader<'a>>,
    current: Reader<'a>,
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Mistake> {
        let read = |item: Reader| item.blame(seed.deserialize(item));
        self.waiting.next().map(read).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mistake> {
        let Some(entry) = self.waiting.next() else {
            return Ok(None);
        };
        self.current = entry;
        (entry.blame(seed.deserialize(StrDeserializer::new(entry.key)))).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        self.current.blame(seed.deserialize(self.current))
    }
}
