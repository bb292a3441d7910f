//! Naming a file, and writing one so that it is never half there, and nothing is lost to it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

/// How the name of a file that is being written starts. It ends in `.tmp`.
pub const TEMPORARY_PREFIX: &str = ".bankshot-";

/// The last part of a path, or nothing if it has none.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// Makes the file's folder if need be. After a crash or on a full disk, the file is either all old
/// or all new: the bytes go to a neighbour, which is then renamed over it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| cannot_write(path))
}

/// Fails where `write_atomically` would, but leaves the plain file at `path` as it is.
pub fn ensure_writable(path: &Path) -> anyhow::Result<()> {
    (neighbour_of(&behind_links(path)).map(drop)).with_context(|| cannot_write(path))
}

pub fn ensure_not_read_only(path: &Path) -> anyhow::Result<()> {
    refuse_read_only(path).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let path = behind_links(path);
    let mut neighbour = neighbour_of(&path)?;
    if let Ok(existing) = fs::metadata(&path) {
        // Some file systems have no permissions to set.
        let _ = neighbour.as_file().set_permissions(existing.permissions());
    }
    neighbour.as_file_mut().write_all(bytes)?;
    neighbour.as_file().sync_all()?;
    let mut neighbour = neighbour.into_temp_path();
    rename(&neighbour, &path)?;
    neighbour.disable_cleanup(true);
    Ok(())
}

fn behind_links(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// An empty file beside `path`, which goes when it is dropped.
fn neighbour_of(path: &Path) -> io::Result<NamedTempFile> {
    refuse_read_only(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Made as any other file is, since tempfile's own could be read by their owner alone.
    (tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .suffix(".tmp"))
    .make_in(folder, |path| File::create_new(path))
}

/// A rename asks only the folder's permission, so the file's own has to be asked here.
fn refuse_read_only(path: &Path) -> io::Result<()> {
    let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
    let is_read_only = |file: fs::Metadata| {
        file.permissions().readonly()
            || File::options().write(true).open(path).is_err_and(is_denied)
    };
    match fs::metadata(path).is_ok_and(is_read_only) {
        true => Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        false => Ok(()),
    }
}

/// On Windows a virus scanner or an indexer holds a new file for a moment, so this waits for it.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    match cfg!(windows) {
        true => retry_while_held(|| fs::rename(from, to), sleep),
        false => fs::rename(from, to),
    }
}

fn retry_while_held(
    mut attempt: impl FnMut() -> io::Result<()>,
    mut wait: impl FnMut(Duration),
) -> io::Result<()> {
    /// Windows' codes for access denied, a sharing violation and a lock violation.
    const HELD: [i32; 3] = [5, 32, 33];
    for milliseconds in [10, 20, 40, 80, 160, 320, 640, 1280] {
        match attempt() {
            Err(error)
                if error
                    .raw_os_error()
                    .is_some_and(|code| HELD.contains(&code)) =>
            {
                wait(Duration::from_millis(milliseconds));
            }
            outcome => return outcome,
        }
    }
    attempt()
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

    #[test]
    fn a_read_only_file_is_refused_by_name() {
        let scratch = tempfile::tempdir().unwrap();
        let path = scratch.path().join("precious");
        fs::write(&path, "mine").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        for outcome in [write_atomically(&path, b"new"), ensure_writable(&path)] {
            let message = format!("{:#}", outcome.unwrap_err());
            assert!(message.ends_with("precious: it is read-only"), "{message}");
        }
        assert_eq!(fs::read(path).unwrap(), b"mine");
    }

    #[cfg(unix)]
    #[test]
    fn links_devices_and_permissions_stay_as_they_are() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let scratch = tempfile::tempdir().unwrap();
        let [ordinary, ours, link] =
            ["ordinary", "ours", "link"].map(|name| scratch.path().join(name));
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(&ordinary, "").unwrap();
        write_atomically(&ours, b"one").unwrap();
        assert_eq!(mode(&ours), mode(&ordinary));

        fs::set_permissions(&ours, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&ours, &link).unwrap();
        write_atomically(&link, b"two").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            (fs::read(&ours).unwrap(), mode(&ours)),
            (b"two".to_vec(), 0o640)
        );

        let socket = scratch.path().join("socket");
        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        assert!(write_atomically(&socket, b"three").is_err() && !socket.is_file());
    }

    #[test]
    fn a_rename_waits_a_few_seconds_for_a_held_file_and_not_at_all_for_a_missing_one() {
        let run = |code, failures| {
            let mut errors = (0..failures).map(|_| io::Error::from_raw_os_error(code));
            let mut waited = Duration::ZERO;
            let outcome =
                retry_while_held(|| errors.next().map_or(Ok(()), Err), |time| waited += time);
            (outcome.is_ok(), waited.as_millis())
        };
        assert_eq!(
            [run(32, 2), run(5, 99), run(2, 1)],
            [(true, 30), (false, 2550), (false, 0)]
        );
    }
}
