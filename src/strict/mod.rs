//! Deserializes as serde does, but tells content that this version does not know from damage.
//!
//! Serde skips a key that a struct lacks, and each format turns an unknown variant into a message.
//! [`Reader`] stands between the format and the type that is being read, so that the type's errors
//! are a [`Mismatch`], which keeps what went wrong as a value.
//!
//! It also hides which format it is, so a type's reading code is compiled once for JSON and TOML.

mod mismatch;
mod source;

use serde::de::value::StrDeserializer;
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

pub use mismatch::{Fault, Mismatch};
use source::{Found, Hint, Parts, Source};

type Result<T> = std::result::Result<T, Mismatch>;
type Names = &'static [&'static str];

pub fn read<'de, T: Deserialize<'de>>(format: impl Deserializer<'de>) -> Result<T> {
    T::deserialize(Reader(&mut Some(format)))
}

/// One value that has not been read yet.
struct Reader<'a>(&'a mut dyn Source);

impl Reader<'_> {
    fn find<T>(self, hint: Hint, visit: impl FnOnce(Found) -> Result<T>) -> Result<T> {
        let (mut visit, mut value) = (Some(visit), None);
        self.0.read(hint, &mut |found| {
            value = visit.take().map(|visit| visit(found)).transpose()?;
            Ok(())
        })?;
        value.ok_or_else(Mismatch::no_value)
    }

    fn visit<'de, V: Visitor<'de>>(self, hint: Hint, visitor: V) -> Result<V::Value> {
        self.find(hint, |found| match found {
            Found::Null => visitor.visit_unit(),
            Found::Bool(truth) => visitor.visit_bool(truth),
            Found::Signed(number) => visitor.visit_i64(number),
            Found::Unsigned(number) => visitor.visit_u64(number),
            Found::Float(number) => visitor.visit_f64(number),
            Found::Text(text) => visitor.visit_str(text),
            Found::Present(source) => visitor.visit_some(Reader(source)),
            Found::List(parts) => visitor.visit_seq(Items { parts, index: 0 }),
            Found::Table(parts) => visitor.visit_map(Entries::new(parts, None)),
        })
    }

    fn table<'de, V: Visitor<'de>>(self, keys: Option<Names>, visitor: V) -> Result<V::Value> {
        self.find(Hint::Any, |found| match found {
            Found::Table(parts) => visitor.visit_map(Entries::new(parts, keys)),
            other => Err(other.is_not(&visitor)),
        })
    }
}

/// Gives `None` after the last part.
fn next_part<T>(
    parts: &mut dyn Parts,
    read: impl FnOnce(Reader) -> Result<T>,
) -> Result<Option<T>> {
    let (mut read, mut value) = (Some(read), None);
    parts.next(&mut |source| {
        value = read.take().map(|read| read(Reader(source))).transpose()?;
        Ok(())
    })?;
    Ok(value)
}

macro_rules! hinted {
    ($hint:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            self.visit(Hint::$hint, visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Mismatch;

    hinted!(Any: deserialize_any);
    hinted!(F32: deserialize_f32);
    hinted!(Integer:
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    );

    serde::forward_to_deserialize_any! {
        bool f64 char str string bytes byte_buf unit unit_struct identifier ignored_any
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.find(Hint::Option, |found| match found {
            Found::Present(source) => visitor.visit_some(Reader(source)),
            _ => visitor.visit_none(),
        })
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.find(Hint::Any, |found| match found {
            Found::List(parts) => visitor.visit_seq(Items { parts, index: 0 }),
            other => Err(other.is_not(&visitor)),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.table(None, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        keys: Names,
        visitor: V,
    ) -> Result<V::Value> {
        self.table(Some(keys), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value> {
        self.find(Hint::Any, |found| match found {
            Found::Text(name) => visitor.visit_enum(StrDeserializer::new(name)),
            Found::Table(parts) => visitor.visit_enum(Entries::new(parts, None)),
            other => Err(other.is_not(&visitor)),
        })
    }
}

struct Items<'a> {
    parts: &'a mut dyn Parts,
    index: usize,
}

impl<'de> SeqAccess<'de> for Items<'_> {
    type Error = Mismatch;

    #[inline(never)]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.index += 1;
        let item = next_part(self.parts, |item| seed.deserialize(item));
        item.map_err(|mismatch| mismatch.within(&(self.index - 1)))
    }
}

struct Entries<'a> {
    parts: &'a mut dyn Parts,
    /// A struct's keys. A map may have any.
    known: Option<Names>,
    /// The last key of a struct.
    key: Option<&'static str>,
}

impl<'a> Entries<'a> {
    fn new(parts: &'a mut dyn Parts, known: Option<Names>) -> Self {
        let key = None;
        Self { parts, known, key }
    }

    #[inline(never)]
    fn next_known_key(&mut self, known: Names) -> Result<Option<&'static str>> {
        let look_up = |found: Found| match found {
            Found::Text(name) => (known.iter().copied().find(|key| *key == name))
                .ok_or_else(|| Mismatch::unknown_field(name, known)),
            other => Err(other.is_not(&"a key")),
        };
        self.key = next_part(self.parts, |key| key.find(Hint::Any, look_up))?;
        Ok(self.key)
    }

    /// Not inlined, since a struct calls it for each of its fields.
    #[inline(never)]
    fn value<T>(&mut self, read: impl FnOnce(Reader) -> Result<T>) -> Result<T> {
        match (next_part(self.parts, read), self.key) {
            (Err(mismatch), Some(key)) => Err(mismatch.within(&key)),
            (value, _) => value?.ok_or_else(Mismatch::no_value),
        }
    }
}

impl<'de> MapAccess<'de> for Entries<'_> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(known) = self.known else {
            return next_part(self.parts, |key| seed.deserialize(key));
        };
        let key = self.next_known_key(known)?.map(StrDeserializer::new);
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.value(|value| seed.deserialize(value))
    }
}

/// A variant with content is an object with one key. Serde's own adapter for that would skip the
/// unknown keys of a struct variant.
impl<'de> EnumAccess<'de> for Entries<'_> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self)> {
        let name: Option<String> = self.next_key()?;
        let name = name.ok_or_else(|| Mismatch::custom("it names no variant"))?;
        Ok((
            seed.deserialize(StrDeserializer::<Mismatch>::new(&name))?,
            self,
        ))
    }
}

impl<'de> VariantAccess<'de> for Entries<'_> {
    type Error = Mismatch;

    fn unit_variant(mut self) -> Result<()> {
        self.next_value()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value> {
        self.next_value_seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(mut self, _: usize, visitor: V) -> Result<V::Value> {
        self.value(|items| items.deserialize_seq(visitor))
    }

    fn struct_variant<V: Visitor<'de>>(mut self, keys: Names, visitor: V) -> Result<V::Value> {
        self.value(|fields| fields.table(Some(keys), visitor))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Sample {
        numbers: BTreeMap<u8, Option<f32>>,
        #[serde(default)]
        others: Vec<Sample>,
    }

    fn from_json(text: &str) -> Result<Sample> {
        read(&mut serde_json::Deserializer::from_slice(text.as_bytes()))
    }

    #[test]
    fn numbers_are_read_as_the_format_itself_reads_them() {
        // Read as an `f64` and then rounded, this one would be off by a bit.
        let text = r#"{"numbers": {"1": 7.038531e-26, "2": null, "3": 4}}"#;
        let numbers = [(1, Some(7.038531e-26)), (2, None), (3, Some(4.0))];
        assert_eq!(from_json(text).unwrap().numbers, numbers.into());
    }

    #[test]
    fn a_mismatch_says_where_it_is_and_whether_it_is_only_unknown() {
        let unknown = from_json(r#"{"others": [{"numbers": {}}, {"fog": 1}]}"#).unwrap_err();
        assert_eq!(unknown.to_string(), "`fog` is unknown, in others.1");
        assert!(unknown.is_unknown());
        for wrong in [r#"{"numbers": []}"#, r#"{"numbers": {"1": "#, "{}"] {
            assert!(!from_json(wrong).unwrap_err().is_unknown(), "{wrong}");
        }
    }
}
