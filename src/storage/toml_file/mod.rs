//! A small TOML file that the game keeps for the player, and that the player may edit.
//!
//! Reading is forgiving: each value is tried by itself over the defaults, so one mistake costs one
//! value and a message. Nothing is lost: a file with mistakes is copied aside before it is written
//! again, values from a newer version stay in it, and one in a newer format is never written at all.
//! Writing changes what is in the file at that moment, so the work of an editor or of a second
//! running game stays.

mod reading;
mod salvage;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use reading::Reading;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use super::migration::{Migrations, NewerFormat};
use crate::{files, strict};

const MAX_COMPLAINTS: usize = 5;

pub trait Contents: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    const MIGRATIONS: Migrations<Table>;

    /// Refuses values of the right type that are out of range. Each must stand by itself.
    fn check(&self) -> Result<()>;
}

/// A value's section, if it is in one, and its key.
type Place = (Option<String>, String);
type Values = BTreeMap<Place, Value>;

/// The values that have been changed in some contents and are not yet in their file.
#[derive(Clone)]
pub struct Edits<T> {
    last_seen: T,
    /// Shared with the clone that writes them on another thread.
    unwritten: Arc<Mutex<Values>>,
}

impl<T: Contents> Edits<T> {
    pub fn since(contents: &T) -> Self {
        Self {
            last_seen: contents.clone(),
            unwritten: Arc::default(),
        }
    }

    /// Returns whether anything has changed since the last look. If not, it costs one comparison.
    pub fn look_at(&mut self, contents: &T) -> bool {
        if *contents == self.last_seen {
            return false;
        }
        let before = values_of(&std::mem::replace(&mut self.last_seen, contents.clone()));
        let is_new = |(place, value): &(Place, Value)| before.get(place) != Some(value);
        self.unwritten()
            .extend(values_of(contents).into_iter().filter(is_new));
        true
    }

    /// Each value is written once, so a later edit of the file wins. A failure keeps them all for
    /// the next try.
    pub fn write_to(&self, path: &Path) -> Result<Option<String>> {
        let writing = self.unwritten().clone();
        let notice = amend(path, |stored: T| with_values(&stored, writing.clone()))?;
        (self.unwritten()).retain(|place, value| writing.get(place) != Some(value));
        Ok(notice)
    }

    fn unwritten(&self) -> MutexGuard<'_, Values> {
        (self.unwritten.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Also gives a message for each thing that is wrong with the file.
pub fn load<T: Contents>(path: &Path) -> (T, Vec<String>) {
    let (contents, mut complaints) = match Reading::of(path) {
        Ok(reading) => (reading.contents, reading.complaints),
        Err(error) => {
            let outcome = match error.is::<NewerFormat>() {
                true => "it is left alone and changes are not kept",
                false => "the defaults are used",
            };
            (T::default(), vec![format!("{error:#}, so {outcome}")])
        }
    };
    if complaints.len() > MAX_COMPLAINTS {
        let untold = complaints.drain(MAX_COMPLAINTS - 1..).count();
        complaints.push(format!("{untold} more values are ignored"));
    }
    let named = |complaint| format!("{}: {complaint}", files::name_of(path));
    (contents, complaints.iter().map(named).collect())
}

/// Gives a message if the file had to be copied aside.
pub fn amend<T: Contents>(
    path: &Path,
    change: impl FnOnce(T) -> Result<T>,
) -> Result<Option<String>> {
    let reading = match Reading::<T>::of(path) {
        Err(error) if error.is::<NewerFormat>() => return Ok(None),
        reading => reading?,
    };
    files::ensure_not_read_only(path)?;
    let changed = change(reading.contents.clone())?;
    let (format, text) = (T::MIGRATIONS.current(), toml::to_string(&changed)?);
    let mut fresh: DocumentMut = format!("format = {format}\n{text}").parse()?;
    let kept = toml::to_string(&nested(Table::new(), reading.values_to_keep(&changed)))?;
    copy_values(kept.parse::<DocumentMut>()?.as_table(), &mut fresh);

    let mut document: DocumentMut = reading.readable.parse()?;
    drop_other_keys(&fresh, &mut document);
    copy_values(&fresh, &mut document);
    let mut notice = None;
    if let Some(original) = &reading.damaged {
        let aside = unused_name_by(path);
        files::write_atomically(&aside, original)?;
        let (name, copy) = (files::name_of(path), files::name_of(&aside));
        notice = Some(format!("{name} had mistakes, and is kept as {copy}"));
    }
    files::write_atomically(path, document.to_string().as_bytes())?;
    Ok(notice)
}

fn drop_other_keys(wanted: &toml_edit::Table, table: &mut toml_edit::Table) {
    table.retain(|key, item| {
        if let (Some(Item::Table(wanted)), Item::Table(section)) = (wanted.get(key), item) {
            drop_other_keys(wanted, section);
        }
        wanted.contains_key(key)
    });
}

/// Leaves the order, the layout and the comments of `to` as its owner wrote them.
fn copy_values(from: &toml_edit::Table, to: &mut toml_edit::Table) {
    let meaning = |value: &toml_edit::Value| {
        let text = value.clone().decorated("", "").to_string();
        text.parse::<Value>().ok()
    };
    for (key, new) in from {
        match (to.get_mut(key), new) {
            (Some(Item::Table(old)), Item::Table(new)) => copy_values(new, old),
            (Some(Item::Value(old)), Item::Value(new)) if meaning(old) == meaning(new) => {}
            (Some(Item::Value(old)), Item::Value(new)) => {
                let comments = old.decor().clone();
                *old = new.clone();
                *old.decor_mut() = comments;
            }
            _ => _ = to.insert(key, new.clone()),
        }
    }
}

fn unused_name_by(path: &Path) -> PathBuf {
    let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}.toml")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

fn values_of(contents: &impl Contents) -> Values {
    flattened(Table::try_from(contents).unwrap_or_default())
}

fn with_values<T: Contents>(contents: &T, values: Values) -> Result<T> {
    let table = nested(Table::try_from(contents)?, values);
    Ok(strict::read(Value::Table(table))?)
}

fn flattened(table: Table) -> Values {
    let expand = |(key, value): (String, Value)| match value {
        Value::Table(section) => (section.into_iter())
            .map(|(inner, value)| ((Some(key.clone()), inner), value))
            .collect(),
        value => vec![((None, key), value)],
    };
    table.into_iter().flat_map(expand).collect()
}

/// Puts each value in its place in `table`.
fn nested(mut table: Table, values: Values) -> Table {
    for ((section, key), value) in values {
        match section.as_ref().map(|name| (name, table.get_mut(name))) {
            None => table.insert(key, value),
            Some((_, Some(Value::Table(section)))) => section.insert(key, value),
            Some((name, _)) => table.insert(name.clone(), Table::from_iter([(key, value)]).into()),
        };
    }
    table
}
