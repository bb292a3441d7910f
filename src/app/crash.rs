//! What a panic leaves behind: a log, the replay of the match so far, and word of where they are.
//!
//! The hook writes the log before anything unwinds. The replay is written as the `App` is dropped;
//! the save is not, for the world may be half way through a tick, and the last one is sound.

use std::backtrace::Backtrace;
use std::io::{Write, stderr};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, panic, thread};

use anyhow::Result;

use super::App;
use crate::assets::printable;
use crate::storage::unique_stamp;
use crate::{files, home};

const FOLDER: &str = "crashes";
/// A game that was started from an icon has no terminal, so the next one tells the player.
const UNTOLD: &str = "untold";

/// The log and the replay share it.
static NAME: LazyLock<String> = LazyLock::new(unique_stamp);

pub fn log_panics() {
    panic::set_hook(Box::new(|panic| {
        let outcome = match write_log(&home::data(), &panic.to_string()) {
            Ok(path) => format!("the log is {}", path.display()),
            Err(error) => format!("there is no log: {error:#}"),
        };
        // Its message may quote a file's text.
        let panic = printable(&panic.to_string());
        let _ = writeln!(
            stderr(),
            "bankshot: {panic}\nbankshot: this is a fault in the game; {outcome}"
        );
    }));
}

/// One panic may set off others, on the threads that wait for it, so this adds to the log.
fn write_log(data: &Path, panic: &str) -> Result<PathBuf> {
    let path = file(data, "log");
    let earlier = fs::read_to_string(&path).unwrap_or_else(|_| {
        let (system, processor) = (env::consts::OS, env::consts::ARCH);
        let (version, command) = (env!("CARGO_PKG_VERSION"), Vec::from_iter(env::args_os()));
        format!("Bankshot {version} on {system} {processor}\n{command:?}\n")
    });
    let log = format!("{earlier}\n{panic}\n{}\n", Backtrace::force_capture());
    files::write_atomically(&path, log.as_bytes())?;
    Ok(path)
}

fn file(data: &Path, extension: &str) -> PathBuf {
    data.join(FOLDER).join(format!("{}.{extension}", *NAME))
}

/// A notice for the first game after one that crashed.
pub(super) fn news(data: &Path) -> Option<String> {
    let folder = data.join(FOLDER);
    fs::remove_file(folder.join(UNTOLD)).ok()?;
    let folder = folder.display();
    Some(format!(
        "Bankshot crashed last time. The log and the replay are in {folder}"
    ))
}

impl Drop for App {
    fn drop(&mut self) {
        if !thread::panicking() {
            return;
        }
        let data = self.context.storage.data();
        let _ = files::write_atomically(&data.join(FOLDER).join(UNTOLD), &[]);
        let Some(recording) = self.recording() else {
            return;
        };
        let path = file(data, "replay");
        let written =
            (recording.to_bytes()).and_then(|bytes| files::write_atomically(&path, &bytes));
        let _ = match written {
            Ok(()) => writeln!(stderr(), "bankshot: the replay is {}", path.display()),
            Err(error) => writeln!(stderr(), "bankshot: there is no replay: {error:#}"),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_log_names_the_version_and_keeps_every_panic() {
        let data = tempfile::tempdir().unwrap();
        write_log(data.path(), "the cause").unwrap();
        let log = fs::read_to_string(write_log(data.path(), "an echo").unwrap()).unwrap();
        for part in [env!("CARGO_PKG_VERSION"), "the cause", "an echo"] {
            assert!(log.contains(part), "{log}");
        }
    }
}
