//! `bankshot simulate`: a match between bots, as fast as it will go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::events::write_events;
use super::match_options::MatchOptions;
use super::terminal::warn;
use crate::assets::printable;
use crate::files;
use crate::game::{Game, Seat, Seats};
use crate::sim::{Controller, Mode, Outcome, Recording, Skill, StateHasher, World, clock_time};

#[derive(clap::Args)]
pub struct Options {
    /// Write a replay to this file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop after this many ticks, at 60 to the second
    #[arg(long, value_name = "N")]
    max_ticks: Option<u64>,
    /// In a dungeon, go on down until this floor is won
    #[arg(long, value_name = "N")]
    last_floor: Option<u32>,
    /// Print each event as a line of JSON
    #[arg(long)]
    json: bool,
    /// With --json, also print a hash of the whole state at each shot and turn
    #[arg(long, requires = "json")]
    state_hash: bool,
    #[command(flatten)]
    game: MatchOptions,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = options.game.load_assets()?;
    let world = options
        .game
        .world(&mut assets, [Controller::Bot(Skill::Gunner); 2])?;
    assets.report_notices()?;
    ensure!(
        !Seats::hot_seat(&world).any(Seat::Local),
        "`simulate` has no keyboard: give it bots (rookie, gunner, ace), or use `play`"
    );
    ensure!(
        options
            .last_floor
            .is_none_or(|last| world.is_real_time() && last >= world.setup.floor),
        "--last-floor needs --mode dungeon, and must not be less than --floor"
    );
    if !options.game.names_players() {
        warn_unless_solution_wins(&world);
    }
    let mut game = match options.game.names_players() {
        true => Game::new(world),
        false => Game::showing_solution(world),
    };
    let mut file = options.record.as_deref().map(RecordingFile::new);
    let mut out = BufWriter::new(io::stdout().lock());
    let is_in_time = |world: &World| options.max_ticks.is_none_or(|max| world.tick < max);
    let mut printed = Ok(());
    let mut hasher = StateHasher::default();
    while game.world().outcome().is_none() && is_in_time(game.world()) {
        game.tick();
        if let Some(file) = file.as_mut().filter(|_| game.is_save_point()) {
            file.write_if_due(game.recording())?;
        }
        if options.state_hash && game.is_save_point() && printed.is_ok() {
            let (tick, hash) = (game.world().tick, hasher.hash(game.world()));
            printed = writeln!(
                out,
                r#"{{"tick":{tick},"event":"state","state_hash":"{hash:016x}"}}"#
            );
        }
        if options.json && printed.is_ok() {
            printed = write_events(&mut out, game.world(), game.events());
        }
        // The reader has gone, but a recording is still worth finishing.
        if printed.is_err() && file.is_none() {
            break;
        }
        let is_won = (game.world().outcome()).is_some_and(|outcome| outcome.winner.is_some());
        if is_won
            && options
                .last_floor
                .is_some_and(|last| game.world().setup.floor < last)
        {
            game.descend(|setup| assets.dungeon(setup))?;
        }
    }
    if let Some(file) = &mut file {
        file.write(game.recording())?;
    }
    printed?;
    if !options.json {
        write_summary(&mut out, game.world())?;
    }
    Ok(out.flush()?)
}

fn warn_unless_solution_wins(world: &World) {
    if let Some((name, puzzle)) = &world.setup.puzzle
        && !world.solution_wins()
    {
        let fault = match puzzle.solution.is_empty() {
            true => "has no solution yet, so a bot plays it",
            false => "has a solution that does not win, so a bot plays on after it",
        };
        warn(&format!("the puzzle {name:?} {fault}"));
    }
}

/// Keeps a recording on disk as the match goes. Bots fire hundreds of shots a second, so after
/// the first it is written only as often as leaves most of the time for playing.
struct RecordingFile<'a> {
    path: &'a Path,
    next_due: Instant,
}

impl RecordingFile<'_> {
    fn new(path: &Path) -> RecordingFile<'_> {
        RecordingFile {
            path,
            next_due: Instant::now(),
        }
    }

    fn write_if_due(&mut self, recording: &Recording) -> Result<()> {
        if Instant::now() >= self.next_due {
            self.write(recording)
        } else {
            Ok(())
        }
    }

    fn write(&mut self, recording: &Recording) -> Result<()> {
        const PLAYING_TO_WRITING: u32 = 4;
        let start = Instant::now();
        files::write_atomically(self.path, &recording.to_bytes()?)
            .context("cannot record the match")?;
        self.next_due = Instant::now() + start.elapsed() * PLAYING_TO_WRITING;
        Ok(())
    }
}

fn write_summary(out: &mut impl Write, world: &World) -> io::Result<()> {
    let result = match world.outcome() {
        None => "Stopped".to_owned(),
        Some(_) if let Some(medals) = world.medals_won() => match medals {
            [false, ..] => "Lost".to_owned(),
            _ => format!(
                "Won, with {} of 3 medals,",
                medals.iter().filter(|won| **won).count()
            ),
        },
        Some(Outcome {
            team: Some(team), ..
        }) => format!("Team {team} wins"),
        Some(Outcome {
            winner: Some(winner),
            ..
        }) => format!("{} wins", world.player(winner).name),
        Some(_) if matches!(world.setup.mode, Mode::Puzzle | Mode::Dungeon) => "Lost".to_owned(),
        Some(_) => "A draw".to_owned(),
    };
    let length = clock_time(world.tick);
    let (turn, seed, hash) = (world.turn, world.setup.seed, world.hash());
    writeln!(
        out,
        "{result} in turn {turn}, after {length} of play (seed {seed}, hash {hash:016x})"
    )?;
    if world.is_real_time() {
        let dungeon = &world.dungeon;
        let (floor, title) = (world.setup.floor, printable(&dungeon.title));
        let (score, spares) = (dungeon.score, dungeon.spares);
        return writeln!(
            out,
            "  floor {floor}, {title}: score {score}, spare tanks {spares}"
        );
    }
    for tank in world.standings() {
        let (name, score) = (&world.player(tank).name, world.tanks[tank].score);
        writeln!(
            out,
            "  {name:<10} rounds won {:>2}   kills {:>2}   damage {:>4.0}",
            score.rounds_won, score.kills, score.damage
        )?;
    }
    Ok(())
}
