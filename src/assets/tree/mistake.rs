//! Serde's complaints, in words for a pack's maker instead of a Rust programmer.

use std::fmt::{self, Display};

use serde::de;

use crate::assets::name;

#[derive(Debug)]
pub enum Mistake {
    Fresh(String),
    Missing(&'static str),
    /// Already in the log, with its place.
    Logged,
}

impl Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fresh(message) => out.write_str(message),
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

    fn unknown_variant(wrong: &str, choices: &'static [&'static str]) -> Self {
        let advice = name::advice(wrong, choices);
        Self::Fresh(format!("`{wrong}` is not known; {advice}"))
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
        let found = match found {
            de::Unexpected::Map => "a table".to_owned(),
            de::Unexpected::Seq => "a list".to_owned(),
            other => other.to_string(),
        };
        Self::Fresh(format!("expected {wanted}, but found {found}"))
    }

    fn invalid_value(found: de::Unexpected, wanted: &dyn de::Expected) -> Self {
        Self::invalid_type(found, wanted)
    }
}
