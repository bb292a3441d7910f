//! Saves what it can of a file that is not TOML as a whole, by leaving lines out.
//!
//! A parser may blame a line far from the mistake, such as the one after a list that is never
//! closed. So each statement is first mended alone, where it can harm no other.

use toml::Table;

/// Each dropped line costs another parse. After this many bytes of that, whatever fails goes whole.
const PARSING_BUDGET: usize = 8 << 20;

struct Line {
    number: usize,
    text: String,
}

/// Gives the text that could be read and its values, and complains of the rest.
pub fn parse(text: String, complaints: &mut Vec<String>) -> (String, Table) {
    if let Ok(table) = text.parse() {
        return (text, table);
    }
    let mut statements: Vec<Vec<Line>> = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        // Text from a web page has no-break spaces, which TOML allows only in strings and comments.
        let mut text = match text.parse::<Table>() {
            Ok(_) => text.to_owned(),
            Err(_) => text.replace('\u{a0}', " "),
        };
        if let Some(header) = mended_header(&text) {
            complaints.push(format!(
                "line {number}, `{text:.40}`, is read as `{header}`"
            ));
            text = header;
        }
        let is_start = starts_statement(&text);
        let line = Line { number, text };
        match statements.last_mut() {
            Some(statement) if !is_start => statement.push(line),
            _ => statements.push(vec![line]),
        }
    }
    let (mut good, mut budget) = (Vec::new(), PARSING_BUDGET);
    for mut statement in statements {
        if let Some((line, _)) = drop_bad_lines(&mut statement, &mut budget).first() {
            let advice = "a value is a number, true, false, \"words in quotes\" or a [list]";
            complaints.push(complaint(line, advice));
        }
        good.append(&mut statement);
    }
    // What is still wrong lies between statements, such as a key that is given twice.
    let dropped = drop_bad_lines(&mut good, &mut budget);
    complaints.extend(dropped.iter().map(|(line, cause)| complaint(line, cause)));
    let text = joined(&good);
    let table = text.parse().unwrap_or_default();
    (text, table)
}

fn complaint(Line { number, text }: &Line, cause: &str) -> String {
    format!("line {number}, `{:.40}`, is ignored: {cause}", text.trim())
}

fn starts_statement(line: &str) -> bool {
    let is_key = |(key, _)| toml_edit::Key::parse(key).is_ok();
    line.split_once('=').is_some_and(is_key) || is_header(line)
}

fn is_header(line: &str) -> bool {
    line.trim_start().starts_with('[') && line.parse::<Table>().is_ok()
}

/// A header that lacks a bracket would otherwise send all its keys to the section before it.
fn mended_header(line: &str) -> Option<String> {
    let line = line.trim();
    let name = line.trim_matches(['[', ']']);
    let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic());
    let header = match line.starts_with("[[") || line.ends_with("]]") {
        true => format!("[[{name}]]"),
        false => format!("[{name}]"),
    };
    (is_name && name != line && !is_header(line) && is_header(&header)).then_some(header)
}

/// Takes out the lines that the parser blames until the rest is TOML, and gives them with its words.
fn drop_bad_lines(lines: &mut Vec<Line>, budget: &mut usize) -> Vec<(Line, String)> {
    let mut dropped = Vec::new();
    loop {
        let text = joined(lines);
        let Err(error) = text.parse::<Table>() else {
            return dropped;
        };
        let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
        let index = before.iter().filter(|byte| **byte == b'\n').count();
        let line = lines.remove(index.min(lines.len() - 1));
        dropped.push((line, error.message().to_owned()));
        match budget.checked_sub(text.len()) {
            Some(left) => *budget = left,
            None => lines.clear(),
        }
    }
}

fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&*line.text, "\n"]).collect()
}
