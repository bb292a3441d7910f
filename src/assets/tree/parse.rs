//! From TOML text to a [`Tree`], with advice on the slips that people make in typing it.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Tree, Value};
use crate::assets::limits;
use crate::assets::problem::{MAX_PROBLEMS, Place, Problem};

/// The newest version of the pack format, which any file may declare as `format`.
const FORMAT: i64 = 1;
pub(super) const FORMAT_KEY: &str = "format";

impl Tree {
    pub fn parse(text: &str, place: &Place) -> Result<Self, Vec<Problem>> {
        let mut parser = Parser {
            place,
            line_ends: text.match_indices('\n').map(|(end, _)| end).collect(),
            problems: Vec::new(),
        };
        let (table, errors) = DeTable::parse_recoverable(text);
        let lines: Vec<_> = text.lines().collect();
        for error in errors.iter().take(MAX_PROBLEMS) {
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
        parser.problems.truncate(MAX_PROBLEMS);
        if parser.problems.is_empty() {
            Ok(tree)
        } else {
            Err(parser.problems)
        }
    }

    fn format_problem(&self) -> Option<Problem> {
        let format = self.get(FORMAT_KEY)?;
        match format.value {
            Value::Integer(1..=FORMAT) => None,
            Value::Integer(newer) if newer > FORMAT => Some(Problem {
                is_newer_format: true,
                ..format.place.error(format!(
                    "this was made for a newer Bankshot (format {newer}); this one reads format {FORMAT}"
                ))
            }),
            _ => Some(format.place.error(format!("write `format = {FORMAT}`"))),
        }
    }
}

/// What web pages, word processors, Windows paths and other countries' numbers do to TOML.
fn syntax_hint(line: &str) -> &'static str {
    let has_decimal_comma = !line.contains(['[', '{', '"'])
        && (line.as_bytes().windows(3)).any(|w| matches!(w, [b'0'..=b'9', b',', b'0'..=b'9']));
    let has_bare_point = (line.as_bytes().windows(3))
        .any(|w| matches!(w, [b' ' | b'[' | b',' | b'=' | b'-', b'.', b'0'..=b'9']));
    if line.trim_start().starts_with("```") {
        "; remove the ``` that came with a copy from a web page"
    } else if line.contains(['“', '”', '‘', '’', '„']) {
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
pub(super) fn finite(text: &str) -> Option<f64> {
    (text.parse().ok()).filter(|number| (*number as f32).is_finite())
}
