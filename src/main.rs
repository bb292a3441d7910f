//! Bankshot: tanks in a closed room bounce shells off the walls and bring down stacks of blocks.
//!
//! Data flows one way, and docs/architecture.md follows it:
//!
//! ```text
//! keys, bots, replay -> Command -> game -> sim -> Event -> view -> Scene -> render -> pixels
//!                                                               -> Cue   -> audio  -> samples
//! ```

// A double click opens no console; `platform::console` finds one for the commands.
#![cfg_attr(not(test), windows_subsystem = "windows")]

#[cfg(test)]
mod allocations;
mod app;
mod assets;
mod audio;
mod bots;
mod cli;
mod files;
#[cfg(test)]
mod fixtures;
mod game;
mod home;
mod platform;
mod render;
mod sim;
mod storage;
mod ui;
mod view;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    platform::console::attach();
    app::log_panics();
    match cli::CommandLine::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the exit status is all that is left to say.
            let _ = writeln!(io::stderr(), "bankshot: {}", for_terminal(&error));
            ExitCode::from(if error.is::<cli::WrongUsage>() { 2 } else { 1 })
        }
    }
}

/// A cause may quote a file's name or its text, which must not steer the terminal.
fn for_terminal(error: &anyhow::Error) -> String {
    let safe = |cause: String| Vec::from_iter(cause.lines().map(assets::printable)).join("\n");
    Vec::from_iter(error.chain().map(|cause| safe(cause.to_string()))).join(": ")
}

/// A reader such as `head` has seen all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
