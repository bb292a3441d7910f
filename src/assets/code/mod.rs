//! Share codes: a whole puzzle as one word. This is a stored format; docs/formats.md specifies it.
//!
//! ```text
//! World -> contents (TOML, from compact) -> deflate -> base62 -> picture
//! ```
//!
//! What is packed is a puzzle's own keys by their names, so a new key needs no new version.

mod base62;
mod carried;
mod compact;
mod contents;
mod deflate;
mod picture;
#[cfg(test)]
mod tests;

use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use percent_encoding::percent_decode_str;

use super::limits;
use super::text::{decode, printable};

/// One whose length and checksum are right. What it holds is checked when it is opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    packed: Vec<u8>,
}

impl Code {
    /// The longest message that the common chats take.
    pub const MAX_MESSAGE_CHARS: usize = 2000;
    const NAME_PREFIX: &str = "code:";

    /// From what a person gave: a message with a code in it, or the path of a file that has one.
    pub fn given(text: &str) -> Result<Code> {
        let path = path_in(text);
        let is_named_as_picture =
            (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("png"));
        match Code::in_text(text) {
            _ if path.exists() => Code::in_file(&path),
            Err(_) if is_named_as_picture => Code::in_file(&path),
            found => found,
        }
    }

    pub fn in_text(text: &str) -> Result<Code> {
        base62::read(text).map(|packed| Code { packed })
    }

    /// A shared picture, or a file of text.
    pub fn in_file(path: &Path) -> Result<Code> {
        let read = || {
            let metadata = fs::metadata(path).context("cannot open it")?;
            ensure!(metadata.is_file(), "this is not a file");
            limits::CODE_FILE_BYTES.check(metadata.len())?;
            let bytes = fs::read(path).context("cannot read it")?;
            match image::guess_format(&bytes).is_ok() {
                true => picture::read(&bytes),
                false => Code::in_text(&decode(&bytes)),
            }
        };
        read().with_context(|| printable(&path.to_string_lossy()))
    }

    pub fn fits_a_message(&self) -> bool {
        self.to_string().len() <= Self::MAX_MESSAGE_CHARS
    }

    /// Eight hexadecimal digits that tell it from others.
    pub fn id(&self) -> String {
        format!("{:08x}", base62::checksum(&self.packed))
    }

    /// What its puzzle is called in a match and in the player's progress.
    pub fn puzzle_name(&self) -> String {
        format!("{}{}", Self::NAME_PREFIX, self.id())
    }

    /// The `id` of the code that a puzzle of this name came from, if it came from one.
    pub fn id_in(puzzle_name: &str) -> Option<&str> {
        let id = puzzle_name.strip_prefix(Self::NAME_PREFIX)?;
        id.bytes()
            .all(|byte| byte.is_ascii_hexdigit())
            .then_some(id)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&base62::write(&self.packed))
    }
}

/// A file manager copies a path in quotes, or as an address.
fn path_in(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    let Some(address) = text.strip_prefix("file://") else {
        return text.into();
    };
    let path = percent_decode_str(address).decode_utf8_lossy();
    // Windows writes file:///C:/...
    let has_drive = path.get(2..3) == Some(":");
    path[usize::from(has_drive && path.starts_with('/'))..].into()
}
