//! The file that a document is kept in. It is written in the encoding that it came in, and only
//! while it still holds what was last seen there.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Document, works};
use crate::assets::{TEXT_BYTES, guess_encoding};
use crate::files;

pub struct WorkFile {
    path: PathBuf,
    encoding: &'static Encoding,
    /// What was last read or written. None if there was no file.
    seen: Option<Vec<u8>>,
    /// The document's text at that time.
    saved_text: String,
}

#[derive(Debug, PartialEq)]
pub enum Synced {
    /// The file and the document agree.
    InStep,
    /// Another program changed the file, and the document has followed, in a step that can be undone.
    Reloaded,
    /// Both have changed, and both have been left alone.
    Conflict,
}

impl WorkFile {
    pub fn open(path: &Path) -> Result<(Self, Document)> {
        let opened = || -> Result<_> {
            let bytes = read(path)?.context("there is no such file")?;
            let (text, encoding) = decode(&bytes)?;
            let (mut file, mut document) = Self::unwritten(path, &text)?;
            document.keep_to_ascii(!takes_any_letter(encoding, &bytes));
            (file.encoding, file.seen) = (encoding, Some(bytes));
            Ok((file, document))
        };
        opened().with_context(|| format!("cannot edit {}", path.display()))
    }

    /// One that is first written when its document changes.
    pub fn unwritten(path: &Path, text: &str) -> Result<(Self, Document)> {
        let file = Self {
            path: path.to_owned(),
            encoding: UTF_8,
            seen: None,
            saved_text: text.to_owned(),
        };
        Ok((file, Document::new(text)?))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }

    pub fn is_saved(&self, document: &Document) -> bool {
        self.saved_text == document.text()
    }

    /// Writes the document or takes up the file, whichever has changed. A file that has gone is
    /// written again at the next change.
    pub fn sync(&mut self, document: &mut Document) -> Result<Synced> {
        let now = read(&self.path).with_context(|| self.cannot_read())?;
        if now.is_none() || now == self.seen {
            if !self.is_saved(document) {
                self.write(document)?;
            }
            return Ok(Synced::InStep);
        }
        if !self.is_saved(document) {
            return Ok(Synced::Conflict);
        }
        self.take_theirs(document).map(|()| Synced::Reloaded)
    }

    /// Takes up the file. Undo brings back what the document had.
    pub fn take_theirs(&mut self, document: &mut Document) -> Result<()> {
        let mut taken = || -> Result<()> {
            let bytes = read(&self.path)?.context("it has gone")?;
            let (text, encoding) = decode(&bytes)?;
            document.replace(text.clone())?;
            document.keep_to_ascii(!takes_any_letter(encoding, &bytes));
            (self.encoding, self.seen, self.saved_text) = (encoding, Some(bytes), text);
            Ok(())
        };
        taken().with_context(|| self.cannot_read())
    }

    /// Leaves the file as another program made it, and goes on in a new one beside it.
    pub fn move_aside(&mut self, document: &Document) -> Result<()> {
        self.path = works::unused_beside(&self.path);
        self.seen = None;
        self.write(document)
    }

    /// Writes the document, whatever the file holds.
    pub fn write(&mut self, document: &Document) -> Result<()> {
        // Only an undo across another program's change of encoding can bring letters that it lacks.
        let bytes = encode(document.text(), self.encoding);
        let bytes = bytes.unwrap_or_else(|| document.text().into());
        files::write_atomically(&self.path, &bytes)?;
        (self.seen, self.saved_text) = (Some(bytes), document.text().to_owned());
        Ok(())
    }

    fn cannot_read(&self) -> String {
        format!("cannot read {}", self.path.display())
    }
}

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    let is_absent = |error: &io::Error| error.kind() == ErrorKind::NotFound;
    let about = match fs::metadata(path) {
        Err(error) if is_absent(&error) => return Ok(None),
        other => other?,
    };
    ensure!(about.is_file(), "it is not a plain file");
    TEXT_BYTES.check(about.len())?;
    Ok(Some(fs::read(path)?))
}

/// Without a byte order mark, the game reads only Western letters in UTF-16.
fn takes_any_letter(encoding: &'static Encoding, bytes: &[u8]) -> bool {
    encoding == UTF_8 || Encoding::for_bom(bytes).is_some()
}

/// A byte order mark stays in the text.
fn decode(bytes: &[u8]) -> Result<(String, &'static Encoding)> {
    let encoding = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, _) => guess_encoding(bytes),
    };
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    ensure!(
        encode(&text, encoding).is_some_and(|again| again == bytes),
        "some of it is not {} text, and would be lost; save it as UTF-8 first",
        encoding.name()
    );
    Ok((text.into_owned(), encoding))
}

fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    let units = text.encode_utf16();
    if encoding == UTF_16LE {
        return Some(units.flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(units.flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, has_lost_letters) = encoding.encode(text);
    (!has_lost_letters).then(|| bytes.into_owned())
}
