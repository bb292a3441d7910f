//! Text from files and arguments, made safe to print: none of it may steer the terminal.

use std::io::{self, Write};

use crate::assets::printable;

/// Says on standard error what is amiss, though the command goes on.
pub fn warn(warning: &str) {
    _ = writeln!(io::stderr(), "bankshot: warning: {warning}");
}

/// With its causes. Line ends are kept.
pub fn error_text(error: &anyhow::Error) -> String {
    Vec::from_iter(error.chain().map(|cause| lines(&cause.to_string()))).join(": ")
}

pub fn lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(printable)).join("\n")
}

/// JSON has to escape only the controls below a space, but terminals obey those from 0x7f too.
pub fn json(json: String) -> String {
    if !json.contains(char::is_control) {
        return json;
    }
    let escape = |character: char| match character.is_control() {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.to_string(),
    };
    json.chars().map(escape).collect()
}
