//! What was wrong with a value, and where it is.

use std::fmt::{self, Display};

use serde::de::{self, Error as _};

use super::Names;

/// Boxed, so that the many results that may hold one stay small.
#[derive(Debug)]
pub struct Mismatch(Box<Details>);

#[derive(Debug)]
struct Details {
    fault: Fault,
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
        Self(Box::new(Details { fault, path }))
    }

    pub(super) fn no_value() -> Self {
        Self::custom("a value is missing")
    }

    #[cold]
    pub(super) fn within(mut self, step: &dyn Display) -> Self {
        self.0.path.push(step.to_string());
        self
    }

    pub fn fault(&self) -> &Fault {
        &self.0.fault
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.fault(), Fault::Unknown { .. })
    }
}

impl Display for Mismatch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.fault() {
            Fault::Unknown { name, .. } => write!(out, "`{name:.40}` is unknown")?,
            Fault::Wrong(message) => write!(out, "{message:.200}")?,
        }
        let steps: Vec<&str> = self.0.path.iter().rev().map(String::as_str).collect();
        match steps.is_empty() {
            true => Ok(()),
            false => write!(out, ", in {}", steps.join(".")),
        }
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    #[cold]
    fn custom<T: Display>(message: T) -> Self {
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
