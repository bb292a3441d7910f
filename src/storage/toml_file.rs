//! A small TOML file that the game keeps for the player, and that the player may edit.
//!
//! Reading is forgiving: each value is tried by itself over the defaults, so one mistake costs one
//! value and a message. Nothing is lost: a file with mistakes is copied aside before it is written
//! again, and one from a newer version is never written at all. Writing changes what is in the file
//! at that moment, so the work of an editor or of a second running game stays.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item};

use crate::files;

const FORMAT: i64 = 1;
const MAX_COMPLAINTS: usize = 5;

pub trait Contents: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    /// Refuses values of the right type that are out of range.
    fn check(&self) -> Result<()>;
}

enum OnDisk {
    /// With its text, which is empty if there is no file.
    Sound(String),
    Damaged {
        bytes: Vec<u8>,
        readable: String,
    },
    Untouchable,
}

/// A value's section, if it is in one, and its key.
type Place = (Option<String>, String);

/// The values that have been changed in some contents and are not yet in their file.
#[derive(Clone)]
pub struct Edits<T> {
    last_seen: T,
    /// Shared with the clone that writes them on another thread.
    unwritten: Arc<Mutex<BTreeMap<Place, Value>>>,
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
        let values = |contents: &T| entries(Table::try_from(contents).unwrap_or_default());
        let before = values(&std::mem::replace(&mut self.last_seen, contents.clone()));
        let is_new = |(place, value): &(Place, Value)| before.get(place) != Some(value);
        self.unwritten()
            .extend(values(contents).into_iter().filter(is_new));
        true
    }

    /// Each value is written once, so a later edit of the file wins. A failure keeps them all for
    /// the next try.
    pub fn write_to(&self, path: &Path) -> Result<Option<String>> {
        let writing = self.unwritten().clone();
        let apply =
            |contents: T, (place, value): (_, &Value)| with_entry(&contents, place, value.clone());
        let notice = amend(path, |stored| writing.iter().try_fold(stored, apply))?;
        (self.unwritten()).retain(|place, value| writing.get(place) != Some(value));
        Ok(notice)
    }

    fn unwritten(&self) -> MutexGuard<'_, BTreeMap<Place, Value>> {
        (self.unwritten.lock()).unwrap_or_else(PoisonError::into_inner)
    }
}

/// Also gives a message for each thing that is wrong with the file.
pub fn load<T: Contents>(path: &Path) -> (T, Vec<String>) {
    let mut complaints = Vec::new();
    let (contents, _) = read(path, &mut complaints);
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
    let (contents, on_disk) = read(path, &mut Vec::new());
    let fresh = toml::to_string(&change(contents)?)?;
    let fresh: DocumentMut = format!("format = {FORMAT}\n{fresh}").parse()?;
    let (mut document, notice) = match on_disk {
        OnDisk::Untouchable => return Ok(None),
        OnDisk::Sound(text) => (text.parse()?, None),
        OnDisk::Damaged { bytes, readable } => {
            let aside = unused_name_by(path);
            files::write_atomically(&aside, &bytes)?;
            let mut document: DocumentMut = readable.parse().unwrap_or_default();
            drop_unknown_keys(&fresh, &mut document);
            let (name, copy) = (files::name_of(path), files::name_of(&aside));
            let notice = format!("{name} had mistakes, and is kept as {copy}");
            (document, Some(notice))
        }
    };
    copy_values(&fresh, &mut document);
    files::write_atomically(path, document.to_string().as_bytes())?;
    Ok(notice)
}

fn drop_unknown_keys(known: &toml_edit::Table, table: &mut toml_edit::Table) {
    table.retain(|key, item| {
        if let (Some(Item::Table(known)), Item::Table(section)) = (known.get(key), item) {
            drop_unknown_keys(known, section);
        }
        known.contains_key(key)
    });
}

/// Leaves the order and the comments of `to` as its owner wrote them.
fn copy_values(from: &toml_edit::Table, to: &mut toml_edit::Table) {
    for (key, new) in from {
        match (to.get_mut(key), new) {
            (Some(Item::Table(old)), Item::Table(new)) => copy_values(new, old),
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

fn read<T: Contents>(path: &Path, complaints: &mut Vec<String>) -> (T, OnDisk) {
    match fs::read(path) {
        Ok(bytes) => parse(bytes, complaints),
        Err(error) if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) => {
            (T::default(), OnDisk::Sound(String::new()))
        }
        Err(error) => {
            complaints.push(format!("cannot be read: {error}"));
            (T::default(), OnDisk::Untouchable)
        }
    }
}

fn parse<T: Contents>(bytes: Vec<u8>, complaints: &mut Vec<String>) -> (T, OnDisk) {
    let text = crate::assets::decode_text(&bytes);
    let readable = match text.parse::<Table>() {
        Ok(_) => text.clone(),
        Err(_) => readable_lines(&text, complaints),
    };
    let mut written: Table = readable.parse().unwrap_or_default();
    match written.remove("format") {
        Some(Value::Integer(newer)) if newer > FORMAT => {
            *complaints = vec![format!(
                "format {newer} is from a newer Bankshot, so it is left alone and changes are not kept"
            )];
            return (T::default(), OnDisk::Untouchable);
        }
        None if text.trim().is_empty() => complaints.push("is empty; using the defaults".into()),
        None | Some(Value::Integer(FORMAT)) => {}
        Some(other) => complaints.push(format!("format should be {FORMAT}, not {other}")),
    }
    let mut contents = T::default();
    for (place, value) in entries(written) {
        match with_entry(&contents, &place, value) {
            Ok(changed) => contents = changed,
            Err(error) => {
                complaints.push(format!(
                    "`{}` is ignored: {}",
                    place.1,
                    reason(&error, &contents, &place)
                ));
            }
        }
    }
    if complaints.is_empty() || text.trim().is_empty() {
        return (contents, OnDisk::Sound(text));
    }
    (contents, OnDisk::Damaged { bytes, readable })
}

/// What can be saved of a file that is not TOML as a whole.
fn readable_lines(text: &str, complaints: &mut Vec<String>) -> String {
    const MAX_LINES: usize = 1000;
    let mut good = String::new();
    for (number, line) in (1..).zip(text.lines().take(MAX_LINES)) {
        let longer = format!("{good}{line}\n");
        let Err(error) = longer.parse::<Table>() else {
            good = longer;
            continue;
        };
        // The parser guesses at what a bare word was meant to be, and so misleads.
        let cause = match line.contains('=') && line.parse::<Table>().is_err() {
            true => "a value is a number, true, false, \"words in quotes\" or a [list]",
            false => error.message(),
        };
        let line = line.trim();
        complaints.push(format!("line {number}, `{line:.40}`, is ignored: {cause}"));
    }
    good
}

fn entries(table: Table) -> BTreeMap<Place, Value> {
    let expand = |(key, value): (String, Value)| match value {
        Value::Table(section) => (section.into_iter())
            .map(|(inner, value)| ((Some(key.clone()), inner), value))
            .collect(),
        value => vec![((None, key), value)],
    };
    table.into_iter().flat_map(expand).collect()
}

fn with_entry<T: Contents>(base: &T, (section, key): &Place, value: Value) -> Result<T> {
    let mut table = Table::try_from(base)?;
    let home = match section {
        None => Some(&mut table),
        Some(name) => (table.entry(name).or_insert(Table::new().into())).as_table_mut(),
    };
    let home = home.ok_or_else(|| anyhow::anyhow!("it is not in a known section"))?;
    home.insert(key.to_owned(), value);
    let changed: T = table.try_into()?;
    changed.check()?;
    Ok(changed)
}

/// Serde's words, less what only a programmer would follow.
fn reason<T: Contents>(error: &anyhow::Error, contents: &T, place: &Place) -> String {
    const LONGEST_CHOICES: usize = 60;
    let mut words = error.to_string();
    if words.contains("expected a boolean") {
        return "it must be true or false".into();
    }
    // The greatest byte is out of every range, and so makes `check` say what this one is.
    if words.contains("expected u8")
        && let Err(error) = with_entry(contents, place, u8::MAX.into())
    {
        words = error.to_string();
    }
    let line = words.lines().next().unwrap_or_default();
    match line.split_once(", expected one of") {
        Some((mistake, choices)) if choices.len() > LONGEST_CHOICES => mistake,
        _ => line,
    }
    .replace("unknown variant", "there is no")
}
