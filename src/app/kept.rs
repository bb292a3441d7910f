//! A small TOML file that the game keeps for the player, and that the player may edit.
//!
//! Reading is forgiving: each value is tried by itself over the defaults, so one mistake costs one
//! value and a message. Nothing is lost: a file with mistakes is copied aside before it is written
//! again, and one from a newer version is never written at all.

use std::fs;
use std::io::ErrorKind;
use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::home;

const FORMAT: i64 = 1;
const MOST_COMPLAINTS: usize = 5;

pub trait Contents: Serialize + DeserializeOwned + Default + Clone + PartialEq {
    /// Refuses values of the right type that are out of range.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

pub struct Kept<T> {
    path: PathBuf,
    contents: T,
    saved: T,
    on_disk: OnDisk,
}

enum OnDisk {
    Sound,
    Damaged(Vec<u8>),
    Untouchable,
}

impl<T: Contents> Kept<T> {
    /// Also gives a message for each thing that is wrong with the file.
    pub fn load(path: PathBuf) -> (Self, Vec<String>) {
        let mut complaints = Vec::new();
        let (contents, on_disk) = match fs::read(&path) {
            Ok(bytes) => read(bytes, &mut complaints),
            Err(error)
                if [ErrorKind::NotFound, ErrorKind::NotADirectory].contains(&error.kind()) =>
            {
                (T::default(), OnDisk::Sound)
            }
            Err(error) => {
                complaints.push(format!("cannot be read: {error}"));
                (T::default(), OnDisk::Untouchable)
            }
        };
        let name = path.file_name().unwrap_or_default().display();
        let named = |complaint| format!("{name}: {complaint}");
        let complaints = complaints.iter().take(MOST_COMPLAINTS).map(named).collect();
        let kept = Self {
            path,
            saved: contents.clone(),
            contents,
            on_disk,
        };
        (kept, complaints)
    }

    /// Writes the file if anything has changed. A failure is reported once for each change.
    pub fn save(&mut self) -> Result<()> {
        if self.contents == self.saved {
            return Ok(());
        }
        self.saved = self.contents.clone();
        match &self.on_disk {
            OnDisk::Untouchable => return Ok(()),
            OnDisk::Damaged(bytes) => home::write_atomically(&self.unused_name(), bytes)?,
            OnDisk::Sound => {}
        }
        self.on_disk = OnDisk::Sound;
        let text = format!("format = {FORMAT}\n{}", toml::to_string(&self.contents)?);
        home::write_atomically(&self.path, text.as_bytes())
    }

    /// Changes what is in the file now, so that two running games keep each other's changes.
    pub fn update(&mut self, change: impl Fn(&mut T)) -> Result<()> {
        let (current, _) = Self::load(self.path.clone());
        if self.path.exists() && current.contents != self.saved {
            *self = current;
        }
        change(&mut self.contents);
        self.save()
    }

    fn unused_name(&self) -> PathBuf {
        let mut names = (1..).map(|n| self.path.with_extension(format!("damaged-{n}.toml")));
        names.find(|name| !name.exists()).unwrap_or_default()
    }
}

impl<T> Deref for Kept<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.contents
    }
}

impl<T> DerefMut for Kept<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.contents
    }
}

fn read<T: Contents>(bytes: Vec<u8>, complaints: &mut Vec<String>) -> (T, OnDisk) {
    let text = crate::assets::decode_text(&bytes);
    let mut written = (text.parse()).unwrap_or_else(|_| readable_lines(&text, complaints));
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
    for (section, key, value) in entries(written) {
        match with_entry(&contents, section.as_deref(), &key, value) {
            Ok(changed) => contents = changed,
            Err(error) => {
                let reason = error.to_string();
                let reason = reason.lines().next().unwrap_or_default();
                let reason = reason.split(", expected one of").next().unwrap_or_default();
                complaints.push(format!("`{key}` is ignored: {reason}"));
            }
        }
    }
    if complaints.is_empty() || text.trim().is_empty() {
        return (contents, OnDisk::Sound);
    }
    (contents, OnDisk::Damaged(bytes))
}

/// What can be saved of a file that is not TOML as a whole.
fn readable_lines(text: &str, complaints: &mut Vec<String>) -> Table {
    const MOST_LINES: usize = 1000;
    let mut good = String::new();
    for (number, line) in (1..).zip(text.lines().take(MOST_LINES)) {
        let longer = format!("{good}{line}\n");
        match longer.parse::<Table>() {
            Ok(_) => good = longer,
            Err(error) => complaints.push(format!("line {number} is ignored: {}", error.message())),
        }
    }
    good.parse().unwrap_or_default()
}

/// Each value, with its section if it is in one.
fn entries(table: Table) -> Vec<(Option<String>, String, Value)> {
    let expand = |(key, value): (String, Value)| match value {
        Value::Table(section) => (section.into_iter())
            .map(|(inner, value)| (Some(key.clone()), inner, value))
            .collect(),
        value => vec![(None, key, value)],
    };
    table.into_iter().flat_map(expand).collect()
}

fn with_entry<T: Contents>(base: &T, section: Option<&str>, key: &str, value: Value) -> Result<T> {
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
