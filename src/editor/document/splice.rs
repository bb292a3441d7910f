//! Turns an edit into the fewest bytes to replace, in whichever form the file has its values.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::Edit;
use super::outline::{Form, Node};
use super::writing::{INDENT, Style, is_list_of_tables};
use crate::editor::value::{Value, split_last, steps};

const BLANKS: [char; 2] = [' ', '\t'];
const LINE_ENDS: [char; 2] = ['\r', '\n'];
/// What DOS tools pad a file with.
const PADDING: [char; 2] = ['\0', '\u{1a}'];

pub struct Splice {
    range: Range<usize>,
    text: String,
}

impl Splice {
    fn insert(at: usize, text: String) -> Self {
        let range = at..at;
        Self { range, text }
    }

    fn cut(range: Range<usize>) -> Self {
        let text = String::new();
        Self { range, text }
    }

    /// The shortest one that turns one text into another.
    pub fn between(from: &str, to: &str) -> Self {
        let shared = |pairs: &mut dyn Iterator<Item = (char, char)>| -> usize {
            let same = pairs.take_while(|(one, other)| one == other);
            same.map(|(letter, _)| letter.len_utf8()).sum()
        };
        let head = shared(&mut from.chars().zip(to.chars()));
        let tail = shared(&mut from[head..].chars().rev().zip(to[head..].chars().rev()));
        Self {
            range: head..from.len() - tail,
            text: to[head..to.len() - tail].to_owned(),
        }
    }

    /// Gives the one that undoes it.
    pub fn apply(&self, text: &mut String) -> Self {
        let old = text[self.range.clone()].to_owned();
        text.replace_range(self.range.clone(), &self.text);
        Self {
            range: self.range.start..self.range.start + self.text.len(),
            text: old,
        }
    }
}

/// Empties a list of splices into the text that they were all found for, and reads it again.
pub fn apply_all(splices: &mut Vec<Splice>, text: &mut String, outline: &mut Node) -> Result<()> {
    if splices.is_empty() {
        return Ok(());
    }
    splices.sort_by_key(|splice| splice.range.start);
    let (mut spliced, mut done) = (String::new(), 0);
    for splice in splices.drain(..) {
        spliced.push_str(&text[done..splice.range.start.max(done)]);
        spliced.push_str(&splice.text);
        done = done.max(splice.range.end);
    }
    *text = spliced + &text[done..];
    *outline = Node::parse(text).context("this cannot be changed as the file has it written")?;
    Ok(())
}

pub struct Splicer<'a> {
    text: &'a str,
    root: &'a Node,
    style: Style,
}

impl<'a> Splicer<'a> {
    pub fn new(text: &'a str, root: &'a Node, style: Style) -> Self {
        Self { text, root, style }
    }

    /// For an edit that only replaces values that are there: the part of the text that it is
    /// about, and all its splices.
    pub fn in_place(&self, edit: &Edit) -> Option<(Range<usize>, Vec<Splice>)> {
        let Edit::Set(path, value) = edit else {
            return None;
        };
        let (node, mut differences) = (self.root.get(path)?, Vec::new());
        self.compare(path, node, value, &mut differences);
        let splices = differences.into_iter().map(|difference| match difference {
            Difference::Replaced(splice) => Some(splice),
            Difference::Other(_) => None,
        });
        Some((node.extent(), splices.collect::<Option<_>>()?))
    }

    /// The whole of an `Append` or a `Remove`, or the next part of a `Set`: none once that is done.
    pub fn next_step(&self, edit: &Edit) -> Result<Vec<Splice>> {
        match edit {
            Edit::Append(path, value) => self.append(path, value),
            Edit::Remove(path) => Ok(self.remove(path)),
            Edit::Set(path, value) => {
                let Some(node) = self.root.get(path) else {
                    return self.add(path, value);
                };
                let mut differences = Vec::new();
                self.compare(path, node, value, &mut differences);
                match differences.into_iter().next() {
                    Some(Difference::Replaced(splice)) => Ok(vec![splice]),
                    Some(Difference::Other(edit)) => self.next_step(&edit),
                    None => Ok(Vec::new()),
                }
            }
        }
    }

    fn compare(&self, path: &str, node: &Node, value: &Value, found: &mut Vec<Difference>) {
        let mut other = |edit| found.push(Difference::Other(edit));
        match value {
            _ if node.value() == *value => {}
            Value::Table(entries) if node.is_table() => {
                let is_kept = |own: &String| entries.iter().any(|(key, _)| key == own);
                // New keys go first, since a dotted table that lost its last key would be gone.
                for (key, value) in entries.iter().filter(|(key, _)| node.child(key).is_none()) {
                    other(Edit::Set(format!("{path}.{key}"), value.clone()));
                }
                for (key, _) in node.children.iter().filter(|(key, _)| !is_kept(key)) {
                    other(Edit::Remove(format!("{path}.{key}")));
                }
                for (key, value) in entries {
                    if let Some(child) = node.child(key) {
                        self.compare(&format!("{path}.{key}"), child, value, found);
                    }
                }
            }
            Value::List(items) if node.is_list() && !items.is_empty() => {
                if let Some(extra) = items.get(node.children.len()) {
                    other(Edit::Append(path.to_owned(), extra.clone()));
                } else if items.len() < node.children.len() {
                    other(Edit::Remove(format!("{path}.{}", node.children.len() - 1)));
                }
                for (index, ((_, child), item)) in node.children.iter().zip(items).enumerate() {
                    self.compare(&format!("{path}.{index}"), child, item, found);
                }
            }
            _ if !node.is_inline() => other(Edit::Remove(path.to_owned())),
            _ => found.push(Difference::Replaced(Splice {
                range: node.span.clone(),
                text: (self.rewritten_lines(node, value))
                    .unwrap_or_else(|| self.style.inline(value)),
            })),
        }
    }

    /// A text that is written over several lines, as a map is, keeps its quotes and its line ends.
    fn rewritten_lines(&self, node: &Node, value: &Value) -> Option<String> {
        let (written, text) = (&self.text[node.span.clone()], value.text("")?);
        let quotes = ["'''", "\"\"\""]
            .into_iter()
            .find(|it| written.starts_with(it))?;
        let needs_escape = |letter: char| {
            (letter != '\n' && self.style.escapes(letter))
                || quotes.starts_with(letter)
                || (letter == '\\' && quotes != "'''")
        };
        if text.contains(needs_escape) {
            return None;
        }
        let mut rest = written;
        let mut next_end = || {
            rest = rest.find(LINE_ENDS).map_or("", |end| &rest[end..]);
            let end = match rest {
                "" => self.style.line_end,
                _ => Style::of(rest).line_end,
            };
            rest = rest.get(end.len()..).unwrap_or("");
            end
        };
        let lines = String::from_iter(text.split('\n').flat_map(|line| [next_end(), line]));
        Some(format!("{quotes}{lines}{quotes}"))
    }

    /// Writes a key that the file lacks.
    fn add(&self, path: &str, value: &Value) -> Result<Vec<Splice>> {
        let (holder_path, key) = split_last(path);
        let Some(mut holder) = self.root.get(holder_path) else {
            return self.add(holder_path, &Value::table([(key, value.clone())]));
        };
        ensure!(holder.is_table(), "`{holder_path}` is not a table of keys");
        let entry = [(key.to_owned(), value.clone())];
        match value {
            _ if holder.form == Form::Implied => {
                return Ok(vec![self.last_section(holder_path, &entry)]);
            }
            Value::Table(entries)
                if holder_path.is_empty()
                    && entries.iter().any(|(_, it)| is_list_of_tables(it)) =>
            {
                return Ok(vec![self.last_section(key, entries)]);
            }
            _ => {}
        }
        let (mut outer_path, mut key) = (holder_path, self.style.key(key));
        while holder.form == Form::Dotted {
            let (further, dotted) = split_last(outer_path);
            (outer_path, key) = (further, format!("{}.{key}", self.style.key(dotted)));
            holder = self.root.get(outer_path).context("a table has no holder")?;
        }
        if holder.form == Form::InlineTable {
            let member = format!("{key} = {}", self.style.inline(value));
            return Ok(self.add_between_brackets(holder, &member, " "));
        }
        let (statement, end) = (
            format!("{key} = {}", self.style.spread(value)),
            self.style.line_end,
        );
        let splice = match holder.last_member() {
            Some(last) => self.line_after(last, &statement),
            None if outer_path.is_empty() => Splice::insert(self.line_start(0), statement + end),
            None => self.line_after(holder, &statement),
        };
        Ok(vec![splice])
    }

    fn append(&self, path: &str, value: &Value) -> Result<Vec<Splice>> {
        let list_of_one = Value::List(vec![value.clone()]);
        let Some(list) = self.root.get(path) else {
            return self.add(path, &list_of_one);
        };
        match (&list.form, value) {
            (Form::Sections, Value::Table(entries)) => {
                let header = format!("[[{}]]", self.header(path));
                let section = self.style.section(&header, entries);
                Ok(vec![Splice::insert(
                    self.line_end(list.extent().end),
                    section,
                )])
            }
            (Form::Array, _) if &self.text[list.span.clone()] == "[]" => Ok(vec![Splice {
                range: list.span.clone(),
                text: self.style.spread(&list_of_one),
            }]),
            (Form::Array, _) => Ok(self.add_between_brackets(list, &self.style.inline(value), "")),
            _ => bail!("`{path}` is not a list"),
        }
    }

    /// After the last member, and on a line of its own if that one is.
    fn add_between_brackets(&self, holder: &Node, member: &str, padding: &str) -> Vec<Splice> {
        let closing = holder.span.end - 1;
        let Some(last) = holder.last_member() else {
            let (start, end) = (self.line_start(closing), self.style.line_end);
            return vec![match start > holder.span.start {
                true => Splice::insert(start, format!("{INDENT}{member},{end}")),
                false => Splice::insert(closing, format!("{padding}{member}{padding}")),
            }];
        };
        let comma = self.comma_after(last.span.end);
        let line_end = self.line_end(comma.unwrap_or(last.span.end));
        if line_end > closing || !self.starts_line(last.start) {
            return vec![Splice::insert(last.span.end, format!(", {member}"))];
        }
        let indent = &self.text[self.line_start(last.start)..last.start];
        let line = format!("{}{indent}{member}", self.style.line_end);
        match comma {
            Some(_) => vec![Splice::insert(line_end, line + ",")],
            None => vec![
                Splice::insert(last.span.end, ",".to_owned()),
                Splice::insert(line_end, line),
            ],
        }
    }

    fn remove(&self, path: &str) -> Vec<Splice> {
        let Some(node) = self.root.get(path) else {
            return Vec::new();
        };
        let mut statements = node.statements();
        statements.sort_by_key(|statement| statement.start);
        let mut cuts: Vec<Range<usize>> = Vec::new();
        for mut cut in statements {
            let after =
                |end: usize| self.text.len() - self.text[end..].trim_start_matches(BLANKS).len();
            match self.comma_after(cut.end) {
                Some(comma) if comma == after(cut.end) => cut.end = after(comma + 1),
                Some(comma) => cuts.push(comma..comma + 1),
                None => {
                    // The last of a line takes the comma before it, past any that go with it.
                    let mut start = cut.start;
                    while let Some(earlier) =
                        cuts.iter().find(|it| it.end == start && it.start < start)
                    {
                        start = earlier.start;
                    }
                    let before = self.text[..start].trim_end_matches(BLANKS);
                    if before.ends_with(',') {
                        cut.start = before.len() - 1;
                    }
                }
            }
            let line_end = self.line_end(cut.end);
            if self.starts_line(cut.start) && after(cut.end) == line_end {
                let rest = &self.text[line_end..];
                let ending = match rest.starts_with(LINE_ENDS) {
                    true => Style::of(rest).line_end.len(),
                    false => 0,
                };
                cut = self.line_start(cut.start)..line_end + ending;
            }
            cuts.push(cut);
        }
        cuts.into_iter().map(Splice::cut).collect()
    }

    fn last_section(&self, path: &str, entries: &[(String, Value)]) -> Splice {
        let content = (self.text.trim_end_matches(PADDING)).trim_end_matches(LINE_ENDS);
        let header = format!("[{}]", self.header(path));
        Splice::insert(content.len(), self.style.section(&header, entries))
    }

    /// A table's name, with each key in the letter case that the file gives it.
    fn header(&self, path: &str) -> String {
        let names = Vec::from_iter(steps(path).filter(|step| step.parse::<usize>().is_err()));
        let first = self.root.get(path).map(|node| node.extent().start);
        let written = first.map_or("", |start| &self.text[start..self.line_end(start)]);
        let written = Vec::from_iter(written.split(['[', ']', '.']).map(str::trim));
        let spelt = |name: &&str| match written.iter().find(|it| it.eq_ignore_ascii_case(name)) {
            Some(own) => (*own).to_owned(),
            None => self.style.key(name),
        };
        Vec::from_iter(names.iter().map(spelt)).join(".")
    }

    fn line_after(&self, node: &Node, statement: &str) -> Splice {
        let indent = &self.text[self.line_start(node.start)..node.start];
        let line = format!("{}{indent}{statement}", self.style.line_end);
        Splice::insert(self.line_end(node.span.end), line)
    }

    /// The comma that follows a value, past any blanks and comments.
    fn comma_after(&self, mut at: usize) -> Option<usize> {
        loop {
            let rest = self.text[at..].trim_start();
            at = self.text.len() - rest.len();
            match rest.chars().next()? {
                ',' => return Some(at),
                '#' => at = self.line_end(at),
                _ => return None,
            }
        }
    }

    fn starts_line(&self, at: usize) -> bool {
        let before = &self.text[self.line_start(at)..at];
        before.trim_matches(BLANKS).is_empty()
    }

    /// Past a byte order mark.
    fn line_start(&self, at: usize) -> usize {
        let start = self.text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1);
        self.text.len() - self.text[start..].trim_start_matches('\u{feff}').len()
    }

    fn line_end(&self, at: usize) -> usize {
        let rest = self.text[at..].trim_end_matches(PADDING);
        at + rest.find(LINE_ENDS).unwrap_or(rest.len())
    }
}

/// One way in which a value that is written differs from the one that is wanted.
enum Difference {
    Replaced(Splice),
    /// A key or an item is to come or to go.
    Other(Edit),
}
