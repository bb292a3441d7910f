//! Serde's complaints, in words for a pack's maker instead of a Rust programmer.

use std::fmt::{self, Display};

use serde::de;

use super::Value;
use crate::assets::name;

#[derive(Debug)]
pub(super) enum Mistake {
    Fresh(String),
    Missing(&'static str),
    /// With the keys that are known.
    UnknownKey(String, &'static [&'static str]),
    /// What was found, with a list's or a table's contents left out, and what is wrong with it.
    WrongValue(Value, String),
    /// Already in the log, with its place.
    Logged,
}

impl Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fresh(message) | Self::WrongValue(_, message) => out.write_str(message),
            Self::UnknownKey(key, known) => {
                write!(out, "unknown key `{key}`; {}", name::advice(key, known))
            }
            Self::Missing(key) => write!(out, "`{key}` is missing; add it"),
            Self::Logged => out.write_str("a value is wrong"),
        }
    }
}

impl std::error::Error for Mistake {}

impl de::Error for Mistake {
    fn custom<T: Display>(message: T) -> Self {
        Self::Fresh(message.to_string())
    }

    fn missing_field(key: &'static str) -> Self {
        Self::Missing(key)
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(key.to_owned(), known)
    }

    fn unknown_variant(wrong: &str, choices: &'static [&'static str]) -> Self {
        let advice = name::advice(wrong, choices);
        Self::WrongValue(
            Value::Text(wrong.to_owned()),
            format!("`{wrong}` is not known; {advice}"),
        )
    }

    fn invalid_type(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        let wanted = wanted.to_string();
        let wanted = match wanted.as_str() {
            "f32" | "f64" => "a number",
            "u8" => "a whole number from 0 to 255",
            "u16" => "a whole number from 0 to 65535",
            "u32" | "u64" | "usize" => "a whole number, 0 or more",
            "i32" | "i64" => "a whole number",
            "a boolean" => "true or false",
            "a string" => "text in quotes",
            "a sequence" => "a list, in [ ] or as [[sections]]",
            other if other == "a map" || other.starts_with("struct ") => "a table of keys",
            other => other,
        };
        let (value, found) = match found {
            de::Unexpected::Map => (Value::Table(Vec::new()), "a table".to_owned()),
            de::Unexpected::Seq => (Value::Array(Vec::new()), "a list".to_owned()),
            de::Unexpected::Str(text) => (Value::Text(text.to_owned()), found.to_string()),
            de::Unexpected::Signed(number) => (Value::Integer(number), found.to_string()),
            de::Unexpected::Float(number) => (Value::Float(number), found.to_string()),
            de::Unexpected::Bool(truth) => (Value::Boolean(truth), found.to_string()),
            _ => return Self::Fresh(format!("expected {wanted}, but found {found}")),
        };
        Self::WrongValue(value, format!("expected {wanted}, but found {found}"))
    }

    fn invalid_value(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        Self::invalid_type(found, wanted)
    }
}
