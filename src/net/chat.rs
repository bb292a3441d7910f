//! What people say, and what the game says of them. All of it stays one line of plain text.

use std::mem;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use super::lobby::MemberId;

const KEPT_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChatLine {
    /// With none, the game is telling who came or went.
    pub from: Option<MemberId>,
    pub name: String,
    pub text: String,
}

impl ChatLine {
    pub(super) fn notice(text: String) -> ChatLine {
        ChatLine {
            from: None,
            name: String::new(),
            text,
        }
    }
}

/// What has not been taken yet, or the last of it.
#[derive(Default)]
pub struct Chat {
    lines: Vec<ChatLine>,
    notices: Vec<String>,
}

impl Chat {
    pub fn add(&mut self, mut line: ChatLine) {
        line.name = plain(&line.name, MAX_NAME_CHARS);
        line.text = plain(&line.text, MAX_CHAT_CHARS);
        if line.from.is_none() {
            self.notify(line.text.clone());
        }
        push_kept(&mut self.lines, line);
    }

    /// For this machine's player alone.
    pub fn notify(&mut self, text: String) {
        push_kept(&mut self.notices, text);
    }

    pub fn take_lines(&mut self) -> Vec<ChatLine> {
        mem::take(&mut self.lines)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        mem::take(&mut self.notices)
    }
}

fn push_kept<T>(list: &mut Vec<T>, item: T) {
    if list.len() == KEPT_LINES {
        list.remove(0);
    }
    list.push(item);
}

/// One line, with nothing that hides, reorders text or steers a terminal.
pub fn plain(text: &str, max_chars: usize) -> String {
    let is_hidden = |letter: char| {
        letter.is_control()
            || matches!(letter, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let words = text
        .split_whitespace()
        .flat_map(|word| word.chars().chain([' ']));
    let shown = words.filter(|letter| !is_hidden(*letter)).take(max_chars);
    String::from_iter(shown).trim().to_owned()
}
