//! Lists a folder on disk, following no link that leads out of it.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::layout::is_junk;
use super::{BUNDLED_FOLDER, Content, File, Listing};
use crate::assets::{limits, store};

struct Walk {
    root: PathBuf,
    /// Folders below this depth are left unopened.
    deepest: usize,
    listing: Listing,
    entries: usize,
    stamp: u64,
}

/// Also gives a number that changes whenever a file is added, removed or saved.
pub fn list(root: &Path) -> Result<(Listing, u64)> {
    let mut walk = Walk::new(root, usize::MAX)?;
    walk.enter(&walk.root.clone(), "", 0)?;
    Ok((walk.listing, walk.stamp))
}

/// The files in a folder and just below it. In a crowded or partly closed one, what was listed
/// before the failure has to do.
pub fn list_nearby(folder: &Path) -> Vec<File> {
    const DEEPEST: usize = 2;
    let Ok(mut walk) = Walk::new(folder, DEEPEST) else {
        return Vec::new();
    };
    let _ = walk.enter(&walk.root.clone(), "", 0);
    walk.listing.files
}

pub fn stamp(metadata: &Metadata) -> u64 {
    store::digest((metadata.len(), metadata.modified().ok()))
}

impl Walk {
    fn new(root: &Path, deepest: usize) -> Result<Self> {
        Ok(Self {
            root: fs::canonicalize(root).context("cannot open it")?,
            deepest,
            listing: Listing::default(),
            entries: 0,
            stamp: 1,
        })
    }

    fn enter(&mut self, folder: &Path, prefix: &str, depth: usize) -> Result<()> {
        limits::FOLDER_DEPTH.check(depth)?;
        let mut folders = Vec::new();
        let entries = fs::read_dir(folder).with_context(|| format!("cannot list ./{prefix}"))?;
        for entry in entries.flatten() {
            self.entries += 1;
            limits::ENTRIES.check(self.entries)?;
            let name = entry.file_name().to_string_lossy().into_owned();
            // An editor's temporary file may be gone by now.
            let (false, Ok(metadata)) = (is_junk(&name), entry.metadata()) else {
                continue;
            };
            let path = format!("{prefix}{name}");
            if metadata.is_dir() {
                folders.push((entry.path(), path + "/"));
            } else if let Err(reason) = self.add(entry.path(), &path, metadata) {
                self.listing.refused.push((path, reason));
            }
        }
        folders.sort();
        for (folder, prefix) in folders {
            if depth < self.deepest && prefix != BUNDLED_FOLDER {
                self.enter(&folder, &prefix, depth + 1)?;
            }
        }
        Ok(())
    }

    fn add(
        &mut self,
        mut on_disk: PathBuf,
        path: &str,
        mut metadata: Metadata,
    ) -> Result<(), &'static str> {
        if metadata.is_symlink() {
            const LEADS_OUT: &str =
                "this link leads to nothing inside the pack, so it is not read; copy the file in";
            let target = fs::canonicalize(&on_disk).ok();
            on_disk = (target.filter(|target| target.starts_with(&self.root))).ok_or(LEADS_OUT)?;
            metadata = fs::metadata(&on_disk).map_err(|_| LEADS_OUT)?;
        }
        if !metadata.is_file() {
            return Err("this is not an ordinary file, so it is not read; remove it");
        }
        // A sum, since the system lists files in no fixed order.
        self.stamp = (self.stamp).wrapping_add(store::digest((path, stamp(&metadata))));
        self.listing.files.push(File {
            path: path.replace('\\', "/"),
            size: metadata.len(),
            content: Content::Disk(on_disk),
        });
        Ok(())
    }
}
