//! The command line: one file for each command.

mod audition;
pub mod bench;
mod edit;
mod events;
mod host;
mod inspect;
mod join;
mod match_options;
mod music;
mod network;
mod pack;
mod photo;
mod play;
mod replay;
mod share;
mod simulate;
mod solve;
pub mod terminal;
mod wav;

use std::fmt;

use clap::{Parser, Subcommand};

/// A tank game of bank shots and falling blocks. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "bankshot", version)]
pub struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Go straight into a match
    Play(play::Options),
    /// Host a match that others join with a code
    Host(host::Options),
    /// Play or watch a match that someone else hosts
    Join(join::Options),
    /// Play bots at full speed, with no window or sound
    Simulate(simulate::Options),
    /// Show a recorded match
    Replay(replay::Options),
    /// Open the editor, for puzzles, rooms and dungeon floors
    Edit(edit::Options),
    /// Print a puzzle as a code, or write a picture that carries it
    Share(share::Options),
    /// Search for the shots that win a puzzle
    Solve(solve::Options),
    /// Time the renderer, the simulation or the mixer
    Bench(bench::Options),
    /// Write what the mixer plays for one sound to a WAV file
    Audition(audition::Options),
    /// Write a piece of the packs' music to a WAV file
    Music(music::Options),
    /// Write a picture of a room or an effect, with no window
    Photo(photo::Options),
    /// Tell how the game reads a texture, sound or model
    Inspect(inspect::Options),
    /// Start or check a data pack
    Pack(pack::Options),
}

impl CommandLine {
    /// Whether a person, and not a script, is surely waiting for the outcome.
    pub fn is_interactive(&self) -> bool {
        match &self.command {
            Some(Command::Host(options)) => options.has_window(),
            Some(Command::Join(options)) => options.has_window(),
            other => matches!(other, None | Some(Command::Play(_) | Command::Edit(_))),
        }
    }

    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            None => play::menu(),
            Some(Command::Play(options)) => play::run(options),
            Some(Command::Host(options)) => host::run(options),
            Some(Command::Join(options)) => join::run(options),
            Some(Command::Simulate(options)) => simulate::run(options),
            Some(Command::Replay(options)) => replay::run(options),
            Some(Command::Share(options)) => share::run(options),
            Some(Command::Solve(options)) => solve::run(options),
            Some(Command::Edit(options)) => edit::run(options),
            Some(Command::Bench(options)) => bench::run(options),
            Some(Command::Audition(options)) => audition::run(options),
            Some(Command::Music(options)) => music::run(options),
            Some(Command::Photo(options)) => photo::run(options),
            Some(Command::Inspect(options)) => inspect::run(options),
            Some(Command::Pack(options)) => pack::run(options),
        }
    }
}

/// Reads `1280x720`.
fn parse_size(text: &str) -> Result<(usize, usize), String> {
    const MAX_SIDE: usize = 8192;
    let side = |side: &str| side.parse().ok().filter(|n| (1..=MAX_SIDE).contains(n));
    text.split_once(['x', 'X'])
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or(format!(
            "give a width and a height from 1 to {MAX_SIDE}, such as 1280x720"
        ))
}

/// Options that are each well formed, but make no sense together.
#[derive(Debug)]
pub struct WrongUsage(anyhow::Error);

impl fmt::Display for WrongUsage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:#}", self.0)
    }
}

impl std::error::Error for WrongUsage {}
