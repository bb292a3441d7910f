//! Naming a file, and writing one so that it is never half there, and nothing is lost to it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, ensure};

/// The last part of a path, or nothing if it has none.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Makes the file's folder if need be. After a crash or on a full disk, the file is either all old
/// or all new: the bytes go to a neighbour, which is then renamed over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static WRITES: AtomicU32 = AtomicU32::new(0);
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    let serial = WRITES.fetch_add(1, Ordering::Relaxed);
    let neighbour = folder.join(format!(".bankshot-{}-{serial}.tmp", process::id()));
    let written = File::create(&neighbour)
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()))
        .and_then(|()| fs::rename(&neighbour, &path));
    if written.is_err() {
        let _ = fs::remove_file(&neighbour);
    }
    written
}

pub fn ensure_distinct(source: &Path, out: &Path) -> anyhow::Result<()> {
    let is_same = fs::canonicalize(out)
        .is_ok_and(|out| fs::canonicalize(source).is_ok_and(|source| source == out));
    ensure!(
        !is_same,
        "{} is the file that is being read; choose another",
        out.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_makes_its_folder_replaces_the_file_and_leaves_nothing_else() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("saves/match");
        write_atomically(&path, b"a long first version").unwrap();
        write_atomically(&path, b"second").unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"second");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_failed_write_names_the_file_and_spares_what_was_there() {
        let scratch = tempfile::tempdir().unwrap();
        let obstacle = scratch.path().join("saves");
        fs::write(&obstacle, "mine").unwrap();
        let error = write_atomically(&obstacle.join("match"), b"new").unwrap_err();
        assert!(error.to_string().contains("match"));
        assert_eq!(fs::read(obstacle).unwrap(), b"mine");
    }
}
