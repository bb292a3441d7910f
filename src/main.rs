//! Bankshot: tanks in a closed room bounce shells off the walls and bring down stacks of blocks.
//!
//! Data flows one way, and docs/architecture.md follows it:
//!
//! ```text
//! keys, bots, replay, net -> Command -> game -> sim -> Event -> view -> Scene -> render -> pixels
//!                                                                    -> Cue   -> audio  -> samples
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
mod editor;
mod files;
#[cfg(test)]
mod fixtures;
mod game;
mod home;
mod net;
mod platform;
mod render;
mod sim;
mod storage;
mod strict;
mod ui;
mod view;

use std::io::{self, Write};
use std::process::{self, ExitCode};

use clap::Parser;
use cli::terminal;

fn main() -> ExitCode {
    platform::console::attach();
    app::log_panics();
    let command_line = command_line();
    let is_interactive = command_line.is_interactive();
    match command_line.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            // With standard error closed too, the exit status is all that is left to say.
            let text = terminal::error_text(&error);
            let _ = writeln!(io::stderr(), "bankshot: {text}");
            if is_interactive {
                platform::console::show_error_if_detached(&text);
            }
            ExitCode::from(if error.is::<cli::WrongUsage>() { 2 } else { 1 })
        }
    }
}

fn command_line() -> cli::CommandLine {
    cli::CommandLine::try_parse().unwrap_or_else(|error| {
        // Help and the version come this way too, but only a mistake quotes the arguments.
        if !error.use_stderr() {
            error.exit();
        }
        let _ = writeln!(io::stderr(), "{}", terminal::lines(&error.to_string()));
        process::exit(error.exit_code())
    })
}

/// A reader such as `head` has seen all that it wants, which is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
