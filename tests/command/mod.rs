//! The built game, run with no window in a folder that is also its home.

use std::path::Path;
use std::process::{Command, Output};

pub fn bankshot(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    command
        .args(arguments.split(' '))
        .current_dir(folder)
        .env("BANKSHOT_HOME", folder);
    command
}

pub fn run(folder: &Path, arguments: &str) -> Output {
    bankshot(folder, arguments).output().unwrap()
}
