//! How a new value is written: as the bundled files would have it.

use crate::editor::value::Value;

pub const INDENT: &str = "    ";

#[derive(Clone, Copy)]
pub struct Style {
    pub line_end: &'static str,
    pub is_ascii: bool,
}

impl Style {
    /// New lines end as the file's first one does.
    pub fn of(text: &str) -> Self {
        let rest = text.find(['\r', '\n']).map_or("", |end| &text[end..]);
        let mut ends = ["\r\n", "\r"].into_iter();
        Self {
            line_end: ends.find(|end| rest.starts_with(end)).unwrap_or("\n"),
            is_ascii: false,
        }
    }

    /// On one line.
    pub fn inline(self, value: &Value) -> String {
        match value {
            Value::Number(number) if number.abs() >= 1e15 => format!("{number:e}"),
            Value::Number(number) => number.to_string(),
            Value::Boolean(truth) => truth.to_string(),
            Value::Text(text) => self.quoted(text),
            Value::List(items) => {
                let items = Vec::from_iter(items.iter().map(|item| self.inline(item)));
                format!("[{}]", items.join(", "))
            }
            Value::Table(entries) if entries.is_empty() => "{}".to_owned(),
            Value::Table(entries) => {
                let pair = |(key, value): &(String, Value)| {
                    format!("{} = {}", self.key(key), self.inline(value))
                };
                format!(
                    "{{ {} }}",
                    Vec::from_iter(entries.iter().map(pair)).join(", ")
                )
            }
        }
    }

    /// For a value with lines to itself: a list of tables takes one for each.
    pub fn spread(self, value: &Value) -> String {
        let end = self.line_end;
        match value {
            Value::List(items) if is_list_of_tables(value) => {
                let line = |item| format!("{INDENT}{},{end}", self.inline(item));
                format!("[{end}{}]", String::from_iter(items.iter().map(line)))
            }
            _ => self.inline(value),
        }
    }

    /// A blank line, a header and its keys, with a line end before each and none after.
    pub fn section(self, header: &str, entries: &[(String, Value)]) -> String {
        let end = self.line_end;
        let line = |(key, value): &(String, Value)| {
            format!("{end}{} = {}", self.key(key), self.spread(value))
        };
        format!(
            "{end}{end}{header}{}",
            String::from_iter(entries.iter().map(line))
        )
    }

    pub fn key(self, key: &str) -> String {
        let is_bare = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        match !key.is_empty() && key.chars().all(is_bare) {
            true => key.to_owned(),
            false => self.quoted(key),
        }
    }

    /// Whether a letter has to be spelt out.
    pub fn escapes(self, letter: char) -> bool {
        letter.is_control() || letter == '\u{feff}' || (self.is_ascii && !letter.is_ascii())
    }

    fn quoted(self, text: &str) -> String {
        let spelt = |letter: char| match (letter, u32::from(letter)) {
            ('"' | '\\', _) => format!("\\{letter}"),
            ('\n', _) => "\\n".to_owned(),
            _ if !self.escapes(letter) => letter.to_string(),
            (_, code @ ..0x1_0000) => format!("\\u{code:04X}"),
            (_, code) => format!("\\U{code:08X}"),
        };
        format!("\"{}\"", String::from_iter(text.chars().map(spelt)))
    }
}

pub fn is_list_of_tables(value: &Value) -> bool {
    matches!(value.items("").first(), Some(Value::Table(_)))
}
