//! TOML files as trees in which every value remembers its file and line.
//!
//! Trees from several packs merge key by key, and any serde type can then be read from the result
//! (see [`reader`]), with each mistake reported where its maker wrote it.

pub mod bounds;
mod reader;
#[cfg(test)]
mod tests;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{MOST_PROBLEMS, Place, Problem};
use super::{limits, name};

/// The newest version of the pack format, which any file may declare as `format`.
const FORMAT: i64 = 1;
const FORMAT_KEY: &str = "format";
const TOO_NEW: &str = "this was made for a newer Bankshot";

#[derive(Clone, Debug)]
pub struct Tree {
    pub place: Place,
    value: Value,
}

#[derive(Clone, Debug)]
enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Array(Vec<Tree>),
    /// With lower-case keys, in the file's order.
    Table(Vec<(String, Tree)>),
}

impl Default for Tree {
    fn default() -> Self {
        Self::empty(Place::default())
    }
}

impl Tree {
    pub fn empty(place: Place) -> Self {
        let value = Value::Table(Vec::new());
        Self { place, value }
    }

    pub fn parse(text: &str, place: &Place) -> Result<Self, Vec<Problem>> {
        let mut parser = Parser {
            place,
            line_ends: text.match_indices('\n').map(|(end, _)| end).collect(),
            problems: Vec::new(),
        };
        let (table, errors) = DeTable::parse_recoverable(text);
        let lines: Vec<_> = text.lines().collect();
        for error in errors.iter().take(MOST_PROBLEMS) {
            let line = parser.line(error.span().map_or(0, |span| span.start));
            let hint = syntax_hint(lines.get(line - 1).unwrap_or(&""));
            (parser.problems).push(
                place
                    .at_line(line)
                    .error(format!("{}{hint}", error.message())),
            );
        }
        // One slip often confuses the parser several times on its line.
        parser.problems.sort_by_key(|problem| problem.place.line);
        parser.problems.dedup_by_key(|problem| problem.place.line);
        if !parser.problems.is_empty() {
            return Err(parser.problems);
        }
        let tree = Self {
            place: place.clone(),
            value: parser.table(table.get_ref()),
        };
        parser.problems.extend(tree.format_problem());
        parser.problems.truncate(MOST_PROBLEMS);
        if parser.problems.is_empty() {
            Ok(tree)
        } else {
            Err(parser.problems)
        }
    }

    fn format_problem(&self) -> Option<Problem> {
        let format = self.get(FORMAT_KEY)?;
        Some(format.place.error(match format.value {
            Value::Integer(1..=FORMAT) => return None,
            Value::Integer(newer) if newer > FORMAT => {
                format!("{TOO_NEW} (format {newer}); this one reads format {FORMAT}")
            }
            _ => format!("write `format = {FORMAT}`"),
        }))
    }

    pub fn is_too_new(problem: &Problem) -> bool {
        problem.message.starts_with(TOO_NEW)
    }

    /// Tables merge key by key; any other value in `upper` replaces ours.
    pub fn merge(&mut self, upper: &Self) {
        let (Value::Table(entries), Value::Table(uppers)) = (&mut self.value, &upper.value) else {
            return self.clone_from(upper);
        };
        self.place = upper.place.clone();
        for (key, upper) in uppers {
            match entries.iter_mut().find(|(own, _)| own == key) {
                Some((_, own)) => own.merge(upper),
                None => entries.push((key.clone(), upper.clone())),
            }
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().iter().find(|(own, _)| own == key);
        entry.map(|(_, tree)| tree)
    }

    pub fn entries(&self) -> &[(String, Self)] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// Every single value at any depth, with its key, in the file's order.
    fn leaves(&self) -> Vec<(&str, &Self)> {
        let mut leaves = Vec::new();
        let mut waiting = vec![("", self)];
        while let Some((key, tree)) = waiting.pop() {
            match &tree.value {
                Value::Array(items) => waiting.extend(items.iter().rev().map(|item| (key, item))),
                Value::Table(entries) => {
                    waiting.extend(entries.iter().rev().map(|(key, tree)| (&**key, tree)))
                }
                _ => leaves.push((key, tree)),
            }
        }
        leaves
    }

    /// Every string at any depth, with its key and its place.
    pub fn texts(&self) -> Vec<(&str, &str, &Place)> {
        let texts = self
            .leaves()
            .into_iter()
            .filter_map(|(key, leaf)| match &leaf.value {
                Value::Text(text) => Some((key, text.as_str(), &leaf.place)),
                _ => None,
            });
        texts.collect()
    }

    /// Where a key that ends with `suffix` is first given this text or whole number.
    pub fn find_value(&self, suffix: &str, written: &str) -> Option<&Place> {
        let is_it = |(key, leaf): &(&str, &Self)| match &leaf.value {
            _ if !key.ends_with(suffix) => false,
            Value::Text(text) => text == written,
            Value::Integer(number) => number.to_string() == written,
            _ => false,
        };
        self.leaves()
            .into_iter()
            .find(is_it)
            .map(|(_, leaf)| &leaf.place)
    }

    /// The place of the value at a path of keys, or of the nearest table on the way to it.
    pub fn place_at(&self, keys: &[&str]) -> &Place {
        let child = keys.first().and_then(|key| self.get(key));
        child.map_or(&self.place, |child| child.place_at(&keys[1..]))
    }

    /// Where a name is first mentioned, or else the file.
    pub fn place_of(&self, name: &str) -> &Place {
        self.find_name(&name::bare(name)).unwrap_or(&self.place)
    }

    /// The place of one of the `[[key]]` sections.
    pub fn place_of_item(&self, key: &str, index: usize) -> &Place {
        match self.get(key).map(|list| &list.value) {
            Some(Value::Array(items)) if index < items.len() => &items[index].place,
            _ => &self.place,
        }
    }

    pub fn find_name(&self, bare: &str) -> Option<&Place> {
        let mut texts = self.texts().into_iter();
        let found = texts.find(|(key, text, _)| *key != "title" && name::bare(text) == bare);
        found.map(|(_, _, place)| place)
    }
}

/// What word processors, Windows paths and other countries' numbers do to TOML.
fn syntax_hint(line: &str) -> &'static str {
    let has_decimal_comma = !line.contains(['[', '{', '"'])
        && (line.as_bytes().windows(3)).any(|w| matches!(w, [b'0'..=b'9', b',', b'0'..=b'9']));
    let has_bare_point = (line.as_bytes().windows(3))
        .any(|w| matches!(w, [b' ' | b'[' | b',' | b'=' | b'-', b'.', b'0'..=b'9']));
    if line.contains(['“', '”', '‘', '’', '„']) {
        "; use straight quotes (\")"
    } else if line.contains('\\') {
        "; write / for \\ in a path"
    } else if line.contains('\u{a0}') {
        "; the line has a no-break space, so type it again"
    } else if has_decimal_comma {
        "; write decimals with a point, as in 1.5"
    } else if has_bare_point {
        "; write a 0 before the point, as in 0.5"
    } else {
        ""
    }
}

struct Parser<'a> {
    place: &'a Place,
    line_ends: Vec<usize>,
    problems: Vec<Problem>,
}

impl Parser<'_> {
    fn line(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|end| *end < offset) + 1
    }

    fn table(&mut self, table: &DeTable) -> Value {
        if let Err(error) = limits::KEYS.check(table.len()) {
            self.problems.push(self.place.failure(error));
            return Value::Table(Vec::new());
        }
        let mut written: Vec<_> = table.iter().collect();
        written.sort_by_key(|(key, _)| key.span().start);
        let mut keys = std::collections::HashSet::new();
        let mut entries = Vec::new();
        for (key, value) in written {
            let tree = self.tree(value, key.span().start);
            let key = key.get_ref().to_lowercase();
            if !keys.insert(key.clone()) {
                let message = format!("`{key}` is given twice, in different letter case");
                self.problems.push(tree.place.error(message));
            }
            entries.push((key, tree));
        }
        Value::Table(entries)
    }

    fn tree(&mut self, written: &Spanned<DeValue>, offset: usize) -> Tree {
        let place = self.place.at_line(self.line(offset));
        let value = match written.get_ref() {
            DeValue::String(text) => Some(Value::Text(text.to_string())),
            DeValue::Datetime(date) => Some(Value::Text(date.to_string())),
            DeValue::Boolean(truth) => Some(Value::Boolean(*truth)),
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .ok()
                .map(Value::Integer),
            DeValue::Float(float) => finite(float.as_str()).map(Value::Float),
            DeValue::Array(items) => {
                let items = items.iter().map(|item| self.tree(item, item.span().start));
                Some(Value::Array(items.collect()))
            }
            DeValue::Table(table) => Some(self.table(table)),
        };
        let value = value.unwrap_or_else(|| {
            (self.problems).push(place.error("this number is too large, or is not a number"));
            Value::Integer(0)
        });
        Tree { place, value }
    }
}

/// A number that is still finite as the `f32` that the game will hold.
fn finite(text: &str) -> Option<f64> {
    (text.parse().ok()).filter(|number| (*number as f32).is_finite())
}
