//! Reads a file one value at a time, and sorts each into good, mistaken or unknown.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Error, Result};
use toml::{Table, Value};

use super::{Contents, Place, Values, flattened, nested, salvage, values_of, with_values};
use crate::assets::decode_text;
use crate::assets::name::nearest;
use crate::strict::{self, Fault, Mismatch};

pub struct Reading<T> {
    pub contents: T,
    pub complaints: Vec<String>,
    /// The file's text, less the lines that are not TOML.
    pub readable: String,
    /// The file, if writing it again would lose a mistake.
    pub damaged: Option<Vec<u8>>,
    unknown: BTreeMap<Place, Unknown>,
}

/// What may have come from a newer version, and so stays in the file.
enum Unknown {
    Value(Value),
    /// Those of a list whose other items are good.
    Items(Vec<Value>),
}

impl<T: Contents> Reading<T> {
    /// An error is a `NewerFormat`, or says why the file cannot be read. A missing file is empty.
    pub fn of(path: &Path) -> Result<Self> {
        let mut reading = Self {
            contents: T::default(),
            complaints: Vec::new(),
            readable: String::new(),
            damaged: None,
            unknown: BTreeMap::new(),
        };
        match fs::read(path) {
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {}
            bytes => reading.parse(bytes.context("it cannot be read")?)?,
        }
        Ok(reading)
    }

    fn parse(&mut self, bytes: Vec<u8>) -> Result<()> {
        let text = decode_text(&bytes);
        if text.trim().is_empty() {
            self.complaints.push("is empty; using the defaults".into());
            return Ok(());
        }
        let mut table;
        (self.readable, table) = salvage::parse(text, &mut self.complaints);
        let format = table.remove("format").map_or(Ok(1), strict::read::<u64>);
        let format = format.unwrap_or_else(|_| {
            let current = T::MIGRATIONS.current();
            self.complaints
                .push(format!("`format` should be {current}"));
            current
        });
        for step in T::MIGRATIONS.since(format)? {
            step(&mut table);
        }
        let mut is_damaged = !self.complaints.is_empty();
        let (defaults, mut good) = (Table::try_from(T::default())?, Values::new());
        for (place, value) in flattened(table) {
            let value = self.sift(&defaults, &place, value, &mut is_damaged);
            good.extend(value.map(|value| (place, value)));
        }
        self.contents = with_values(&self.contents, good)?;
        self.damaged = is_damaged.then_some(bytes);
        Ok(())
    }

    /// Gives what is good of a value: all of it, some items of a list, or nothing.
    fn sift(
        &mut self,
        defaults: &Table,
        place: &Place,
        value: Value,
        is_damaged: &mut bool,
    ) -> Option<Value> {
        let Err(error) = try_value::<T>(defaults, place, value.clone()) else {
            return Some(value);
        };
        // A number or a `true` in quotes can mean only one thing.
        let unquoted = value.as_str().and_then(|text| text.parse::<Value>().ok());
        if (unquoted.clone()).is_some_and(|value| try_value::<T>(defaults, place, value).is_ok()) {
            return unquoted;
        }
        let key = &place.1;
        let (mut good, mut unknown, mut complaints) = (Vec::new(), Vec::new(), Vec::new());
        for (number, item) in (1..).zip(value.as_array().into_iter().flatten()) {
            match try_value::<T>(defaults, place, Value::Array(vec![item.clone()])) {
                Ok(()) => good.push(item.clone()),
                Err(error) => {
                    unknown.extend(is_unknown(&error).then(|| item.clone()));
                    let reason = reason::<T>(&error, defaults, place);
                    complaints.push(format!("item {number} of `{key:.40}` is ignored: {reason}"));
                }
            }
        }
        let good = Some(good).filter(|good| !good.is_empty()).map(Value::Array);
        if good
            .clone()
            .is_some_and(|good| try_value::<T>(defaults, place, good).is_ok())
        {
            *is_damaged |= complaints.len() > unknown.len();
            self.complaints.extend(complaints);
            self.unknown.insert(place.clone(), Unknown::Items(unknown));
            return good;
        }
        let reason = reason::<T>(&error, defaults, place);
        (self.complaints).push(format!("`{key:.40}` is ignored: {reason}"));
        match is_unknown(&error) {
            true => _ = self.unknown.insert(place.clone(), Unknown::Value(value)),
            false => *is_damaged = true,
        }
        None
    }

    /// What to write in place of the values of `changed`, so that what is unknown stays. Only a
    /// single value that the player has chosen afresh is replaced.
    pub fn values_to_keep(&self, changed: &T) -> Values {
        let (before, after) = (values_of(&self.contents), values_of(changed));
        let keep = |(place, unknown): (&Place, &Unknown)| {
            let value = match (unknown, after.get(place)) {
                (Unknown::Value(theirs), ours) if ours == before.get(place) => theirs.clone(),
                (
                    Unknown::Value(Value::Array(theirs)) | Unknown::Items(theirs),
                    Some(Value::Array(ours)),
                ) => Value::Array([&ours[..], theirs].concat()),
                _ => return None,
            };
            Some((place.clone(), value))
        };
        self.unknown.iter().filter_map(keep).collect()
    }
}

/// An error is a `Mismatch`, or else comes from `Contents::check`.
fn try_value<T: Contents>(defaults: &Table, place: &Place, value: Value) -> Result<()> {
    let table = nested(defaults.clone(), [(place.clone(), value)].into());
    strict::read::<T>(Value::Table(table))?.check()
}

fn fault_of(error: &Error) -> Option<&Fault> {
    error.downcast_ref::<Mismatch>().map(Mismatch::fault)
}

fn is_unknown(error: &Error) -> bool {
    matches!(fault_of(error), Some(Fault::Unknown { .. }))
}

/// Says what would be right, in a player's words.
fn reason<T: Contents>(error: &Error, defaults: &Table, place: &Place) -> String {
    const MAX_LISTED: usize = 6;
    match fault_of(error) {
        None => error.to_string(),
        Some(Fault::Unknown { name, known }) => {
            let advice = match nearest(name, known.iter()) {
                Some(meant) => format!("; did you mean `{meant}`?"),
                None if (1..=MAX_LISTED).contains(&known.len()) => {
                    format!("; this one has `{}`", known.join("`, `"))
                }
                None => String::new(),
            };
            let subject = match *name == place.1 {
                true => "it".to_owned(),
                false => format!("`{name:.40}`"),
            };
            format!("{subject} is a typo or from a newer Bankshot, and is left alone{advice}")
        }
        Some(Fault::Wrong(message)) => {
            if try_value::<T>(defaults, place, true.into()).is_ok() {
                return "it must be true or false".into();
            }
            // The greatest byte is out of every range, and so makes `check` say what this one is.
            match try_value::<T>(defaults, place, u8::MAX.into()) {
                Err(range) if fault_of(&range).is_none() => range.to_string(),
                _ => message.clone(),
            }
        }
    }
}
