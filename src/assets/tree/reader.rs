//! Reads any serde type from a [`Tree`], reporting every mistake and not just the first.
//!
//! The tree is read again and again, as [`Log`] gets past each mistake, until it reads through or
//! nothing is left. Whatever the type, an unknown key is reported with the right one that is
//! nearest, and a vector may be written as a string of numbers.

use std::cell::RefCell;

use serde::de::value::{MapAccessDeserializer, SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, Unexpected, Visitor};

use super::log::{Log, Site};
use super::mistake::Mistake;
use super::parse::{FORMAT_KEY, finite};
use super::{Tree, Value};
use crate::assets::problem::{MAX_PROBLEMS, Problem};

impl Tree {
    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Vec<Problem>> {
        let mut value = None;
        let problems = self.problems_of(&mut |reader| {
            value = Some(T::deserialize(reader)?);
            Ok(())
        });
        value.filter(|_| problems.is_empty()).ok_or(problems)
    }

    fn problems_of(&self, read: &mut dyn FnMut(Reader) -> Result<(), Mistake>) -> Vec<Problem> {
        /// One mistake may take several: its value is set aside, and then the table that lacks it.
        const MAX_READINGS: usize = 3 * MAX_PROBLEMS;
        let log = RefCell::new(Log::default());
        let reader = Reader::at_top(self, &log);
        for _ in 0..MAX_READINGS {
            let is_read = read(reader)
                .map_err(|mistake| reader.blame(mistake))
                .is_ok();
            if is_read || log.borrow().is_set_aside(self) || log.borrow().is_full() {
                break;
            }
        }
        log.into_inner().into_problems()
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    tree: &'a Tree,
    /// As in [`Site`].
    key: &'a str,
    siblings: &'a [(String, Tree)],
    /// The table that holds it, if that table's type does not list its keys.
    unlisted_in: Option<Site<'a>>,
    log: &'a RefCell<Log>,
}

impl<'a> Reader<'a> {
    fn at_top(tree: &'a Tree, log: &'a RefCell<Log>) -> Self {
        Self {
            tree,
            key: "",
            siblings: &[],
            unlisted_in: None,
            log,
        }
    }

    fn site(self) -> Site<'a> {
        Site {
            tree: self.tree,
            key: self.key,
            siblings: self.siblings,
        }
    }

    /// Logs an error that arose at this value.
    #[cold]
    fn blame(self, mistake: Mistake) -> Mistake {
        self.log.borrow_mut().add(self.site(), &mistake);
        Mistake::Logged
    }

    fn read<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Mistake> {
        seed.deserialize(self)
            .map_err(|mistake| self.blame(mistake))
    }

    fn is_not(self, wanted: &dyn de::Expected) -> Mistake {
        let found = match &self.tree.value {
            Value::Text(text) => Unexpected::Str(text),
            Value::Integer(integer) => Unexpected::Signed(*integer),
            Value::Float(float) => Unexpected::Float(*float),
            Value::Boolean(truth) => Unexpected::Bool(*truth),
            Value::Array(_) => Unexpected::Seq,
            Value::Table(_) => Unexpected::Map,
        };
        Mistake::invalid_type(found, wanted)
    }

    fn children(self, children: impl Iterator<Item = (&'a str, &'a Tree)>) -> Children<'a> {
        let kept = children
            .filter(|(_, tree)| !self.log.borrow().is_set_aside(tree))
            .map(|(key, tree)| Self {
                tree,
                key,
                siblings: self.tree.entries(),
                unlisted_in: None,
                ..self
            });
        Children {
            waiting: kept.collect::<Vec<_>>().into_iter(),
            blanks: Vec::new(),
            current: None,
        }
    }

    /// The file's `format` has been checked already, and only a type that asks for it sees it.
    fn entries(self, fields: &[&str]) -> Children<'a> {
        let hides_format = self.key.is_empty() && !fields.contains(&FORMAT_KEY);
        let entries = (self.tree.entries().iter()).map(|(key, tree)| (key.as_str(), tree));
        self.children(entries.filter(|(key, _)| !(hides_format && *key == FORMAT_KEY)))
    }

    /// A struct's entries. Those that it does not know are logged and left out.
    fn fields(self, fields: &[&str]) -> Children<'a> {
        for Reader { key, tree, .. } in self.entries(fields).waiting {
            if !fields.contains(&key) {
                (self.log.borrow_mut()).add_unknown_key(self.tree, key, tree, fields);
            }
        }
        self.entries(fields)
    }

    /// The entries of a table whose type does not list its keys.
    fn unlisted_entries(self) -> Children<'a> {
        let mut entries = self.entries(&[]);
        entries.blanks = self.log.borrow_mut().blanks_for(self.tree);
        for entry in entries.waiting.as_mut_slice() {
            entry.unlisted_in = Some(self.site());
        }
        entries
    }

    fn items(self) -> Children<'a> {
        self.children(self.tree.items().iter().map(|item| (self.key, item)))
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
                let result = Reader::at_top(tree, log).list(length, visitor);
                result.map_err(|error| match log.take().into_problems().first() {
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

/// Methods that read a value as whatever it is, once they have noted that its key is a known one.
macro_rules! definite_types {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            if let Some(table) = self.unlisted_in {
                self.log.borrow_mut().note_own_key(table, self.key);
            }
            self.deserialize_any(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.tree.value {
            Value::Text(text) => visitor.visit_str(text),
            Value::Integer(integer) => visitor.visit_i64(*integer),
            Value::Float(float) => visitor.visit_f64(*float),
            Value::Boolean(truth) => visitor.visit_bool(*truth),
            Value::Array(_) => visitor.visit_seq(self.items()),
            Value::Table(_) => visitor.visit_map(self.entries(&[])),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        match &self.tree.value {
            Value::Table(_) => visitor.visit_map(self.fields(fields)),
            // Some structs may be written as a name alone.
            Value::Text(text) => visitor.visit_str(text),
            _ => Err(self.is_not(&visitor)),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match self.tree.is_table() {
            true => visitor.visit_map(self.unlisted_entries()),
            false => Err(self.is_not(&visitor)),
        }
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

    definite_types! {
        deserialize_bool deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i32 deserialize_i64 deserialize_f32 deserialize_f64 deserialize_char
        deserialize_str deserialize_string deserialize_seq
    }

    serde::forward_to_deserialize_any! {
        i8 i16 byte_buf unit unit_struct identifier ignored_any
    }
}

/// Stands in for a missing value, so that the rest of its table can be read.
struct Blank;

impl<'de> de::Deserializer<'de> for Blank {
    type Error = Mistake;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_unit()
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str("")
    }

    fn deserialize_u32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_u32(1)
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_f32(1.0)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_seq(SeqDeserializer::new(std::iter::empty::<()>()))
    }

    serde::forward_to_deserialize_any! {
        bool u8 u16 u64 i8 i16 i32 i64 f64 char str bytes byte_buf option unit unit_struct
        newtype_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// The items of a list, or the entries of a table.
struct Children<'a> {
    waiting: std::vec::IntoIter<Reader<'a>>,
    /// Keys that follow the table's own, with no values.
    blanks: Vec<&'static str>,
    current: Option<Reader<'a>>,
}

impl<'de> de::SeqAccess<'de> for Children<'_> {
    type Error = Mistake;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Mistake> {
        self.waiting.next().map(|item| item.read(seed)).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Children<'_> {
    type Error = Mistake;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Mistake> {
        self.current = self.waiting.next();
        let Some(entry) = self.current else {
            let blank = self.blanks.pop().map(StrDeserializer::new);
            return blank.map(|key| seed.deserialize(key)).transpose();
        };
        let key = seed.deserialize(StrDeserializer::new(entry.key));
        key.map(Some).map_err(|mistake| entry.blame(mistake))
    }

    /// Not inlined, since a struct calls it for each of its fields.
    #[inline(never)]
    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Mistake> {
        match self.current {
            Some(entry) => entry.read(seed),
            None => seed.deserialize(Blank),
        }
    }
}
