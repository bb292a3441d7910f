//! TOML in as few bytes as will do: no spaces, short numbers, and nothing that is at its default.
//!
//! The defaults are found by asking the type itself, so this knows no key by name.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};

use crate::strict;

/// A heading, and a line for each key. An empty table gives nothing.
pub fn section(name: &str, table: &Table) -> String {
    let lines: String = table.iter().map(|entry| pair(entry) + "\n").collect();
    match lines.is_empty() {
        true => lines,
        false => format!("[{name}]\n{lines}"),
    }
}

fn pair((key, value): (&String, &Value)) -> String {
    format!("{}={}", toml_edit::Key::new(key), inline(value))
}

fn inline(value: &Value) -> String {
    match value {
        // The game holds every fraction as an `f32`, whose shortest spelling is far shorter.
        Value::Float(number) => format!("{:?}", *number as f32)
            .trim_end_matches(".0")
            .to_owned(),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(",")),
        Value::Table(table) => format!("{{{}}}", Vec::from_iter(table.iter().map(pair)).join(",")),
        other => other.to_string(),
    }
}

/// Each key is left out everywhere at once, to see what comes back in its place.
pub fn without_defaults<T: Serialize + DeserializeOwned>(whole: &T) -> Result<Table> {
    let mut kept = Value::try_from(whole)?;
    let mut paths = BTreeSet::new();
    list_paths(&kept, &mut Vec::new(), &mut paths);
    for path in paths {
        let mut bare = kept.clone();
        drop_equal(&mut bare, &kept, &path);
        if let Ok(read) = strict::read::<T>(bare) {
            drop_equal(&mut kept, &Value::try_from(read)?, &path);
        }
    }
    Ok(kept.try_into()?)
}

/// The keys of `table` whose values are not those of `base`, at any depth.
pub fn differences(table: Table, base: &Table) -> Table {
    let difference = |(key, value): (String, Value)| match (value, base.get(&key)) {
        (value, Some(usual)) if value == *usual => None,
        (Value::Table(inner), Some(Value::Table(usual))) => {
            Some((key, differences(inner, usual).into()))
        }
        (value, _) => Some((key, value)),
    };
    table.into_iter().filter_map(difference).collect()
}

/// A path is keys alone, and stands for every item of the lists that it goes through.
fn list_paths(value: &Value, path: &mut Vec<String>, paths: &mut BTreeSet<Vec<String>>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| list_paths(item, path, paths)),
        Value::Table(table) => {
            for (key, inner) in table {
                path.push(key.clone());
                paths.insert(path.clone());
                list_paths(inner, path, paths);
                path.pop();
            }
        }
        _ => {}
    }
}

/// Removes what is at a path, wherever `other` has the same there.
fn drop_equal(value: &mut Value, other: &Value, path: &[String]) {
    match (value, other, path) {
        (Value::Array(items), Value::Array(others), _) => {
            for (item, other) in items.iter_mut().zip(others) {
                drop_equal(item, other, path);
            }
        }
        (Value::Table(table), _, [key]) if table.get(key) == other.get(key) => {
            table.remove(key);
        }
        (Value::Table(table), _, [key, rest @ ..]) if !rest.is_empty() => {
            if let (Some(inner), Some(other)) = (table.get_mut(key), other.get(key)) {
                drop_equal(inner, other, rest);
            }
        }
        _ => {}
    }
}
