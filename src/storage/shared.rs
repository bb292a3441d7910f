//! The codes that have been played: one file each in `shared/`. A shared picture may be put there too.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::assets::Code;
use crate::files;

pub fn folder(data: &Path) -> PathBuf {
    data.join("shared")
}

/// One that is there already moves to the top of the list.
pub fn keep(data: &Path, code: &Code) -> Result<()> {
    files::write_atomically(&path_of(data, &code.id()), format!("{code}\n").as_bytes())
        .context("cannot keep the code")
}

/// The code that a puzzle of this name came from, if it is still kept.
pub fn find(data: &Path, puzzle_name: &str) -> Option<Code> {
    Code::in_file(&path_of(data, Code::id_in(puzzle_name)?)).ok()
}

/// The newest first.
pub fn list(data: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder(data)).into_iter().flatten().flatten();
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.retain(|path| path.is_file() && !files::name_of(path).starts_with('.'));
    paths.sort_by_cached_key(|path| {
        let modified = fs::metadata(path).and_then(|metadata| metadata.modified());
        (Reverse(modified.ok()), path.clone())
    });
    paths
}

fn path_of(data: &Path, id: &str) -> PathBuf {
    folder(data).join(format!("{id}.txt"))
}
