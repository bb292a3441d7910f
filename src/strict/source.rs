//! Any self-describing format, behind two traits that have no type parameters.
//!
//! A format lends what it has found only for the length of a call, so each trait takes a callback.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, Error as _, Expected, MapAccess, SeqAccess, Unexpected,
    Visitor,
};

use super::{Mismatch, Result};

type OnFound<'a> = &'a mut dyn FnMut(Found) -> Result<()>;
type OnPart<'a> = &'a mut dyn FnMut(&mut dyn Source) -> Result<()>;

/// One value, which can be read once.
pub trait Source {
    fn read(&mut self, hint: Hint, then: OnFound) -> Result<()>;
}

/// A list's items, or a table's keys and values by turns.
pub trait Parts {
    /// After the last part, `then` is not called.
    fn next(&mut self, then: OnPart) -> Result<()>;
}

/// What the type wants, where that changes how the format reads it.
#[derive(Clone, Copy)]
pub enum Hint {
    Any,
    Option,
    /// JSON has it in quotes when it is a key.
    Integer,
    /// Rounding to `f64` first could change its last bit.
    F32,
}

pub enum Found<'a> {
    Null,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Float(f64),
    Text(&'a str),
    /// The content of an option.
    Present(&'a mut dyn Source),
    List(&'a mut dyn Parts),
    Table(&'a mut dyn Parts),
}

impl Found<'_> {
    pub fn is_not(&self, wanted: &dyn Expected) -> Mismatch {
        let found = match *self {
            Self::Null => Unexpected::Other("null"),
            Self::Bool(truth) => Unexpected::Bool(truth),
            Self::Signed(number) => Unexpected::Signed(number),
            Self::Unsigned(number) => Unexpected::Unsigned(number),
            Self::Float(number) => Unexpected::Float(number),
            Self::Text(text) => Unexpected::Str(text),
            Self::Present(_) => Unexpected::Option,
            Self::List(_) => Unexpected::Seq,
            Self::Table(_) => Unexpected::Map,
        };
        Mismatch::invalid_type(found, wanted)
    }
}

impl<'de, D: Deserializer<'de>> Source for Option<D> {
    fn read(&mut self, hint: Hint, then: OnFound) -> Result<()> {
        let format = self.take().ok_or_else(Mismatch::no_value)?;
        relayed(then, |relay| match hint {
            Hint::Any => format.deserialize_any(relay),
            Hint::Option => format.deserialize_option(relay),
            Hint::Integer => format.deserialize_i64(relay),
            Hint::F32 => format.deserialize_f32(relay),
        })
    }
}

struct List<A>(A);

impl<'de, A: SeqAccess<'de>> Parts for List<A> {
    fn next(&mut self, then: OnPart) -> Result<()> {
        relayed(then, |relay| self.0.next_element_seed(relay).map(drop))
    }
}

struct Table<A> {
    entries: A,
    is_key_next: bool,
}

impl<'de, A: MapAccess<'de>> Parts for Table<A> {
    fn next(&mut self, then: OnPart) -> Result<()> {
        let is_key = self.is_key_next;
        self.is_key_next = !is_key;
        relayed(then, |relay| match is_key {
            true => self.entries.next_key_seed(relay).map(drop),
            false => self.entries.next_value_seed(relay),
        })
    }
}

/// Carries a callback into the format, and its mismatch out: a format can only pass on errors of
/// its own type.
struct Relay<Callback> {
    then: Callback,
    mismatch: Option<Mismatch>,
}

type FormatResult<E> = std::result::Result<(), E>;

fn relayed<Callback, E: de::Error>(
    then: Callback,
    read: impl FnOnce(&mut Relay<Callback>) -> FormatResult<E>,
) -> Result<()> {
    let mismatch = None;
    let mut relay = Relay { then, mismatch };
    read(&mut relay).map_err(|error| relay.mismatch.unwrap_or_else(|| Mismatch::custom(error)))
}

impl<Callback> Relay<Callback> {
    fn keep<E: de::Error>(&mut self, outcome: Result<()>) -> FormatResult<E> {
        outcome.map_err(|mismatch| {
            self.mismatch = Some(mismatch);
            E::custom("relayed")
        })
    }
}

impl Relay<OnFound<'_>> {
    fn report<E: de::Error>(&mut self, found: Found) -> FormatResult<E> {
        let outcome = (self.then)(found);
        self.keep(outcome)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Relay<OnPart<'_>> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, format: D) -> FormatResult<D::Error> {
        let outcome = (self.then)(&mut Some(format));
        self.keep(outcome)
    }
}

impl<'de> Visitor<'de> for &mut Relay<OnFound<'_>> {
    type Value = ();

    /// A format refuses a value by itself only when the hint asked for a number.
    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number")
    }

    fn visit_unit<E: de::Error>(self) -> FormatResult<E> {
        self.report(Found::Null)
    }

    fn visit_none<E: de::Error>(self) -> FormatResult<E> {
        self.report(Found::Null)
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> FormatResult<E> {
        self.report(Found::Bool(truth))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> FormatResult<E> {
        self.report(Found::Signed(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> FormatResult<E> {
        self.report(Found::Unsigned(number))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> FormatResult<E> {
        self.report(Found::Float(number))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> FormatResult<E> {
        self.report(Found::Text(text))
    }

    fn visit_some<D: Deserializer<'de>>(self, format: D) -> FormatResult<D::Error> {
        self.report(Found::Present(&mut Some(format)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> FormatResult<A::Error> {
        self.report(Found::List(&mut List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> FormatResult<A::Error> {
        let is_key_next = true;
        self.report(Found::Table(&mut Table {
            entries,
            is_key_next,
        }))
    }
}
