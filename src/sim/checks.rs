//! Checks that a pack's numbers are within their limits, and errors that say where in the pack's
//! data they lie, so that the checker can find their lines.

use std::fmt::{self, Display};

use anyhow::{Result, ensure};

/// The file that an error is about. It is the error's outermost context.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DataFile {
    Rules,
    Weapons,
    Materials,
    Dungeon,
    Enemies,
    Upgrades,
}

impl Display for DataFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::Rules => "rules.toml",
            Self::Weapons => "weapons.toml",
            Self::Materials => "materials.toml",
            Self::Dungeon => "dungeon.toml",
            Self::Enemies => "enemies.toml",
            Self::Upgrades => "upgrades.toml",
        })
    }
}

/// As an error's context, the table of a file that it is about, such as one weapon's.
#[derive(Debug)]
pub struct Entry(pub String);

impl Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "[{}]", self.0)
    }
}

/// An error about one value.
#[derive(Debug)]
pub struct BadValue {
    /// Its key, with dots between the tables that hold it, or else the name that it gives.
    pub subject: String,
    message: String,
}

impl BadValue {
    pub fn new(subject: &str, message: impl Display) -> Self {
        Self {
            subject: subject.to_owned(),
            message: message.to_string(),
        }
    }
}

impl Display for BadValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for BadValue {}

/// Each entry is a key, its value, and the least and the most that it may be.
pub fn all_within(numbers: &[(&str, f32, f32, f32)]) -> Result<()> {
    (numbers.iter()).try_for_each(|&(key, value, min, max)| within(key, value, min, max))
}

pub fn within(key: &str, value: f32, min: f32, max: f32) -> Result<()> {
    ensure!(
        (min..=max).contains(&value),
        BadValue::new(
            key,
            format!("`{key}` is {value}, but must be from {min} to {max}")
        )
    );
    Ok(())
}

/// For a stored number that is left out at 0, as it is from files made before it existed.
pub fn is_zero(value: &f32) -> bool {
    *value == 0.0
}
