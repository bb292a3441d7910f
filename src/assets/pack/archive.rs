//! Zip and Quake PAK files. Entries are read one at a time, on request; nothing is ever unpacked
//! to disk.

use std::fs;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::layout::is_junk;
use super::{Content, File, Listing};
use crate::assets::cursor::Cursor;
use crate::assets::{limits, name, text};

const PAK_HEADER_BYTES: u64 = 12;
const PAK_ENTRY_BYTES: u64 = 64;
const PAK_NAME_BYTES: usize = 56;

pub struct Archive(Mutex<Format>);

enum Format {
    Zip(ZipArchive<BufReader<fs::File>>),
    /// With each entry's offset and size.
    Pak(fs::File, Vec<(u64, u64)>),
}

impl Archive {
    pub fn open(path: &Path) -> Result<(Self, Listing)> {
        let mut file = fs::File::open(path).context("cannot open it")?;
        let header = read_at(&mut file, 0, PAK_HEADER_BYTES)?;
        let mut listing = Listing::default();
        let format = match header[..] {
            [b'P', b'A', b'C', b'K', ..] => list_pak(file, &header, &mut listing)?,
            [b'P', b'K', ..] => list_zip(file, &mut listing)
                .context("cannot read this zip; if it is cut off, download or pack it again")?,
            [b'R', b'a', b'r', b'!', ..] | [b'7', b'z', ..] | [0x1f, 0x8b, ..] => {
                bail!("of archives, only .zip and .pak are read; unpack this one into a folder")
            }
            _ => bail!(
                "a pack is a folder, a .zip or a .pak, and this is none of them; \
                 put a single file in a folder, as in mypack/textures/floor.png"
            ),
        };
        Ok((Self(Mutex::new(format)), listing))
    }

    /// Reads up to `length` bytes of an entry.
    pub fn read(&self, entry: usize, length: u64, bytes: &mut Vec<u8>) -> Result<()> {
        match &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner) {
            Format::Zip(zip) => {
                let entry = zip
                    .by_index(entry)
                    .context("cannot unpack it; zip it again with plain deflate and no password")?;
                let declared = entry.size();
                // Reading past the end makes the reader test the checksum, and exposes a false size.
                (entry.take(length + 1).read_to_end(bytes)).context("it is damaged in the zip")?;
                ensure!(
                    bytes.len() as u64 <= declared,
                    "it is larger than the zip says; pack it again"
                );
            }
            Format::Pak(file, entries) => {
                let (offset, size) = entries[entry];
                *bytes = read_at(file, offset, size.min(length))?;
            }
        }
        Ok(())
    }
}

fn read_at(file: &mut fs::File, offset: u64, length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn list_zip(file: fs::File, listing: &mut Listing) -> Result<Format> {
    let mut zip = ZipArchive::new(BufReader::new(file))?;
    limits::ENTRIES.check(zip.len())?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        // Many zip tools write UTF-8 without saying so.
        let path = match str::from_utf8(entry.name_raw()) {
            Ok(path) => path.to_owned(),
            Err(_) => entry.name()?.into_owned(),
        };
        if entry.is_symlink() {
            let reason = "links in a zip are not followed; put the file itself in";
            listing.refused.push((path, reason));
        } else {
            listing.add_entry(path, entry.size(), index)?;
        }
    }
    Ok(Format::Zip(zip))
}

/// A PAK is a header that points to a directory, whose entries hold a name, an offset and a size.
fn list_pak(mut file: fs::File, header: &[u8], listing: &mut Listing) -> Result<Format> {
    const DAMAGED: &str = "this PAK is cut off or damaged";
    let file_size = file.metadata()?.len();
    let span = |cursor: &mut Cursor| {
        let (offset, size) = (u64::from(cursor.u32()?), u64::from(cursor.u32()?));
        ensure!(offset + size <= file_size, "it reaches past the file's end");
        Ok((offset, size))
    };
    let (offset, size) = span(&mut Cursor::new(&header[4..])).context(DAMAGED)?;
    ensure!(size % PAK_ENTRY_BYTES == 0, DAMAGED);
    limits::ENTRIES.check(size / PAK_ENTRY_BYTES)?;

    let directory = read_at(&mut file, offset, size)?;
    let mut cursor = Cursor::new(&directory);
    let mut entries = Vec::new();
    while !cursor.rest().is_empty() {
        let path = cursor.padded_text(PAK_NAME_BYTES)?;
        let (offset, size) = span(&mut cursor)
            .with_context(|| format!("{DAMAGED} at {}", text::printable(&path)))?;
        listing.add_entry(path, size, entries.len())?;
        entries.push((offset, size));
    }
    Ok(Format::Pak(file, entries))
}

impl Listing {
    fn add_entry(&mut self, written: String, size: u64, index: usize) -> Result<()> {
        if written.ends_with(['/', '\\']) {
            return Ok(());
        }
        let Some(path) = name::confined(&written) else {
            let reason = "this path leads outside the pack, so it is not read; remove it";
            self.refused.push((written, reason));
            return Ok(());
        };
        limits::FOLDER_DEPTH.check(path.matches('/').count())?;
        if !path.split('/').any(is_junk) {
            let content = Content::Archived(index);
            self.files.push(File {
                path,
                size,
                content,
            });
        }
        Ok(())
    }
}
