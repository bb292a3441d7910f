//! Where each value of a file is written, and in which of TOML's forms.

use std::ops::Range;

use anyhow::{Result, anyhow};
use toml_edit::{Item, TableLike};

use crate::editor::value::{Value, steps};

#[derive(Clone, Debug)]
pub struct Node {
    pub form: Form,
    /// Its own bytes: a value's, or a section's header.
    pub span: Range<usize>,
    /// Where its key starts, with any dotted keys before that; without one, where its value does.
    pub start: usize,
    /// With lower-case keys. Those of a list are empty.
    pub children: Vec<(String, Node)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Single(Value),
    /// `[1, 2]`
    Array,
    /// `{ a = 1 }`
    InlineTable,
    /// `[a]`, one `[[a]]`, or the top of the file.
    Section,
    /// Every `[[a]]`.
    Sections,
    /// The `a` of `a.b = 1`.
    Dotted,
    /// The `a` of `[a.b]`, with no `[a]`.
    Implied,
}

impl Node {
    pub fn parse(text: &str) -> Result<Self> {
        let text = tidied(text);
        let document = toml_edit::Document::parse(text.as_str()).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = 1 + line_breaks(&text[..text.floor_char_boundary(offset)]);
            anyhow!("line {line}: {}", error.message())
        })?;
        let children = entries(&text, document.as_table());
        Ok(Self::new(Form::Section, 0..0, children))
    }

    fn new(form: Form, span: Range<usize>, children: Vec<(String, Node)>) -> Self {
        Self {
            form,
            start: span.start,
            span,
            children,
        }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::Array | Form::Sections)
    }

    pub fn is_table(&self) -> bool {
        !self.is_list() && !matches!(self.form, Form::Single(_))
    }

    /// Whether it is written in one piece, after a `=` or in a list.
    pub fn is_inline(&self) -> bool {
        matches!(self.form, Form::Single(_) | Form::Array | Form::InlineTable)
    }

    pub fn child(&self, step: &str) -> Option<&Node> {
        let found = match self.is_list() {
            true => self.children.get(step.parse::<usize>().ok()?),
            false => self.children.iter().find(|(key, _)| key == step),
        };
        found.map(|(_, node)| node)
    }

    pub fn get(&self, path: &str) -> Option<&Node> {
        steps(path).try_fold(self, Node::child)
    }

    pub fn value(&self) -> Value {
        let children = self.children.iter();
        match &self.form {
            Form::Single(value) => value.clone(),
            _ if self.is_list() => Value::List(children.map(|(_, node)| node.value()).collect()),
            _ => Value::Table(Vec::from_iter(
                children.map(|(key, node)| (key.clone(), node.value())),
            )),
        }
    }

    /// The headers and the `key = value`s that it is written as.
    pub fn statements(&self) -> Vec<Range<usize>> {
        let mut all = Vec::new();
        if self.is_inline() || self.form == Form::Section {
            all.push(self.start..self.span.end);
        }
        if !self.is_inline() {
            all.extend(self.children.iter().flat_map(|(_, it)| it.statements()));
        }
        all
    }

    /// From the first of its statements to the last.
    pub fn extent(&self) -> Range<usize> {
        let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        self.statements().into_iter().reduce(join).unwrap_or(0..0)
    }

    /// The last value between its brackets or under its header.
    pub fn last_member(&self) -> Option<&Node> {
        let members = self
            .children
            .iter()
            .filter_map(|(_, node)| match node.form {
                Form::Dotted => node.last_member(),
                _ => node.is_inline().then_some(node),
            });
        members.max_by_key(|node| node.span.end)
    }
}

/// Counts `\r\n`, and a `\r` or a `\n` alone.
pub fn line_breaks(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

/// What packs may hold and TOML may not is swapped for as many harmless bytes, so that every place
/// in the result is the same place in the text.
fn tidied(text: &str) -> String {
    let text = text
        .replace('\u{feff}', "   ")
        .replace(['\0', '\u{1a}'], " ");
    let lines = text.split("\r\n").map(|line| line.replace('\r', "\n"));
    Vec::from_iter(lines).join("\r\n")
}

fn entries(text: &str, table: &dyn TableLike) -> Vec<(String, Node)> {
    let entry = |(key, item): (&str, &Item)| {
        let mut node = match item {
            Item::Value(value) => of_value(text, value),
            Item::Table(table) => of_table(text, table),
            Item::ArrayOfTables(tables) => {
                let sections = tables.iter().map(|it| (String::new(), of_table(text, it)));
                Node::new(Form::Sections, 0..0, sections.collect())
            }
            Item::None => return None,
        };
        if node.is_inline() {
            let own = table.key(key)?.span()?.start;
            let before = text[..own].rfind(['\n', '{', ',']).map_or(0, |it| it + 1);
            node.start = own - text[before..own].trim_start().len();
        }
        Some((key.to_lowercase(), node))
    };
    table.iter().filter_map(entry).collect()
}

fn of_table(text: &str, table: &toml_edit::Table) -> Node {
    let children = entries(text, table);
    match table.span() {
        _ if table.is_dotted() => Node::new(Form::Dotted, 0..0, children),
        Some(Range { start, .. }) if !table.is_implicit() => {
            let rest = &text[start..];
            let rest = rest[rest.find(']').unwrap_or(0)..].trim_start_matches(']');
            Node::new(Form::Section, start..text.len() - rest.len(), children)
        }
        _ => Node::new(Form::Implied, 0..0, children),
    }
}

fn of_value(text: &str, value: &toml_edit::Value) -> Node {
    use toml_edit::Value as Written;
    let span = value.span().unwrap_or_default();
    let single = match value {
        Written::Array(items) => {
            let items = items.iter().map(|it| (String::new(), of_value(text, it)));
            return Node::new(Form::Array, span, items.collect());
        }
        Written::InlineTable(table) => {
            let form = match table.is_dotted() {
                true => Form::Dotted,
                false => Form::InlineTable,
            };
            return Node::new(form, span, entries(text, table));
        }
        Written::String(string) => Value::Text(string.value().replace("\r\n", "\n")),
        Written::Integer(integer) => Value::Number(*integer.value() as f64),
        // What is not finite is no number to a pack, and would not even equal itself.
        Written::Float(float) if !(*float.value() as f32).is_finite() => {
            Value::Text(text[span.clone()].to_owned())
        }
        Written::Float(float) => Value::Number(*float.value()),
        Written::Boolean(truth) => Value::Boolean(*truth.value()),
        Written::Datetime(date) => Value::Text(date.value().to_string()),
    };
    Node::new(Form::Single(single), span, Vec::new())
}
