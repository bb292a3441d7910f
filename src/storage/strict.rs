//! Deserializes as serde does, but tells content that this version does not know from damage.
//!
//! Serde skips a key that a struct lacks, and each format turns an unknown variant into a message.
//! [`Strict`] stands between the format and the type that is being read, so that the type's errors
//! are a [`Mismatch`], which keeps what went wrong as a value.

use std::cell::Cell;
use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{
    self, Deserialize, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};

type Names = &'static [&'static str];

pub fn read<'de, T: Deserialize<'de>>(format: impl Deserializer<'de>) -> Result<T, Mismatch> {
    T::deserialize(Relay::default().wrap(format))
}

#[derive(Debug)]
pub struct Mismatch {
    pub fault: Fault,
    /// The keys and indices that lead to it, innermost first.
    path: Vec<String>,
}

#[derive(Debug)]
pub enum Fault {
    /// A key or a variant, and those that this version has in its place.
    Unknown {
        name: String,
        known: Names,
    },
    Wrong(String),
}

impl Mismatch {
    fn new(fault: Fault) -> Self {
        let path = Vec::new();
        Self { fault, path }
    }

    fn within(mut self, step: impl ToString) -> Self {
        self.path.push(step.to_string());
        self
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.fault, Fault::Unknown { .. })
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.fault {
            Fault::Unknown { name, .. } => write!(out, "`{name:.40}` is unknown")?,
            Fault::Wrong(message) => write!(out, "{message:.200}")?,
        }
        let steps: Vec<&str> = self.path.iter().rev().map(String::as_str).collect();
        match steps.is_empty() {
            true => Ok(()),
            false => write!(out, ", in {}", steps.join(".")),
        }
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(Fault::Wrong(message.to_string().trim_end().to_owned()))
    }

    fn unknown_field(name: &str, known: Names) -> Self {
        let name = name.to_owned();
        Self::new(Fault::Unknown { name, known })
    }

    fn unknown_variant(name: &str, known: Names) -> Self {
        Self::unknown_field(name, known)
    }
}

/// Carries a mismatch past the format, which can only pass on errors of its own type.
#[derive(Default)]
struct Relay(Cell<Option<Mismatch>>);

impl Relay {
    fn wrap<T>(&self, inner: T) -> Strict<'_, T> {
        Strict {
            inner,
            relay: self,
            shape: Shape::Other,
        }
    }

    fn send<E: de::Error>(&self, mismatch: Mismatch) -> E {
        self.0.set(Some(mismatch));
        E::custom("relayed")
    }

    fn receive(&self, error: impl fmt::Display) -> Mismatch {
        self.0.take().unwrap_or_else(|| Mismatch::custom(error))
    }
}

/// Wraps a deserializer, a visitor or a seed, and in turn whatever that hands on.
struct Strict<'a, T> {
    inner: T,
    relay: &'a Relay,
    shape: Shape,
}

/// What a visitor was asked for.
#[derive(Clone, Copy)]
enum Shape {
    Struct(Names),
    Enum,
    Other,
}

macro_rules! forward_requests {
    ($($method:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Mismatch> {
            let value = self.inner.$method($($argument,)* self.relay.wrap(visitor));
            value.map_err(|error| self.relay.receive(error))
        }
    )*};
}

impl<'de, D: Deserializer<'de>> Strict<'_, D> {
    fn request<V: Visitor<'de>>(self, shape: Shape, visitor: V) -> Result<V::Value, Mismatch> {
        let visitor = Strict {
            shape,
            ..self.relay.wrap(visitor)
        };
        (self.inner.deserialize_any(visitor)).map_err(|error| self.relay.receive(error))
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Strict<'_, D> {
    type Error = Mismatch;

    forward_requests! {
        deserialize_any() deserialize_ignored_any() deserialize_identifier() deserialize_option()
        deserialize_bool() deserialize_f32() deserialize_f64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_char() deserialize_str() deserialize_string()
        deserialize_bytes() deserialize_byte_buf()
        deserialize_unit() deserialize_unit_struct(name: &'static str)
        deserialize_newtype_struct(name: &'static str)
        deserialize_seq() deserialize_map() deserialize_tuple(length: usize)
        deserialize_tuple_struct(name: &'static str, length: usize)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: Names,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.request(Shape::Struct(keys), visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.request(Shape::Enum, visitor)
    }
}

macro_rules! forward_visits {
    ($($method:ident($($value:ident: $type:ty)?))*) => {$(
        fn $method<E: de::Error>(self $(, $value: $type)?) -> Result<V::Value, E> {
            (self.inner.$method($($value)?)).map_err(|mismatch| self.relay.send(mismatch))
        }
    )*};
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Strict<'_, V> {
    type Value = V::Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.inner.expecting(out)
    }

    forward_visits! {
        visit_bool(value: bool) visit_i64(value: i64) visit_u64(value: u64) visit_f64(value: f64)
        visit_unit() visit_none()
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<V::Value, E> {
        let value = match self.shape {
            Shape::Enum => self.inner.visit_enum(StrDeserializer::new(text)),
            _ => self.inner.visit_str(text),
        };
        value.map_err(|mismatch| self.relay.send(mismatch))
    }

    fn visit_some<D: Deserializer<'de>>(self, format: D) -> Result<V::Value, D::Error> {
        let value = self.inner.visit_some(self.relay.wrap(format));
        value.map_err(|mismatch| self.relay.send(mismatch))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, format: D) -> Result<V::Value, D::Error> {
        let value = self.inner.visit_newtype_struct(self.relay.wrap(format));
        value.map_err(|mismatch| self.relay.send(mismatch))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<V::Value, A::Error> {
        let (relay, index) = (self.relay, 0);
        let items = Items {
            items,
            relay,
            index,
        };
        (self.inner.visit_seq(items)).map_err(|mismatch| relay.send(mismatch))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<V::Value, A::Error> {
        let entries = Entries {
            entries,
            relay: self.relay,
            shape: self.shape,
            key: None,
        };
        let value = match self.shape {
            Shape::Enum => self.inner.visit_enum(entries),
            _ => self.inner.visit_map(entries),
        };
        value.map_err(|mismatch| self.relay.send(mismatch))
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Strict<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, format: D) -> Result<S::Value, D::Error> {
        let value = self.inner.deserialize(self.relay.wrap(format));
        value.map_err(|mismatch| self.relay.send(mismatch))
    }
}

struct Items<'a, A> {
    items: A,
    relay: &'a Relay,
    index: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Items<'_, A> {
    type Error = Mismatch;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        self.index += 1;
        let item = self.items.next_element_seed(self.relay.wrap(seed));
        item.map_err(|error| self.relay.receive(error).within(self.index - 1))
    }
}

struct Entries<'a, A> {
    entries: A,
    relay: &'a Relay,
    shape: Shape,
    /// The last key of a struct.
    key: Option<&'static str>,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'_, A> {
    type Error = Mismatch;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Mismatch> {
        let Shape::Struct(known) = self.shape else {
            let key = self.entries.next_key_seed(self.relay.wrap(seed));
            return key.map_err(|error| self.relay.receive(error));
        };
        let Some(name) = (self.entries.next_key::<String>()).map_err(Mismatch::custom)? else {
            return Ok(None);
        };
        self.key = known.iter().copied().find(|key| *key == name);
        let key = (self.key).ok_or_else(|| Mismatch::unknown_field(&name, known))?;
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mismatch> {
        let value = self.entries.next_value_seed(self.relay.wrap(seed));
        value.map_err(|error| (self.key.iter()).fold(self.relay.receive(error), Mismatch::within))
    }
}

/// A variant with content is an object with one key. Serde's own adapter for that would skip the
/// unknown keys of a struct variant.
impl<'de, A: MapAccess<'de>> EnumAccess<'de> for Entries<'_, A> {
    type Error = Mismatch;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<(S::Value, Self), Mismatch> {
        let variant = self.next_key_seed(seed)?;
        Ok((
            variant.ok_or_else(|| Mismatch::custom("it names no variant"))?,
            self,
        ))
    }
}

impl<'de, A: MapAccess<'de>> VariantAccess<'de> for Entries<'_, A> {
    type Error = Mismatch;

    fn unit_variant(mut self) -> Result<(), Mismatch> {
        self.next_value()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(
        mut self,
        seed: S,
    ) -> Result<S::Value, Mismatch> {
        self.next_value_seed(seed)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Mismatch> {
        self.struct_variant(&[], visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        mut self,
        keys: Names,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.next_value_seed(Fields { keys, visitor })
    }
}

struct Fields<V> {
    keys: Names,
    visitor: V,
}

impl<'de, V: Visitor<'de>> DeserializeSeed<'de> for Fields<V> {
    type Value = V::Value;

    fn deserialize<D: Deserializer<'de>>(self, format: D) -> Result<V::Value, D::Error> {
        format.deserialize_struct("", self.keys, self.visitor)
    }
}
