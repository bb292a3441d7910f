//! Builds a world from a document, by the game's own readers and rules, and says what is wrong.
//!
//! A piece that the game refuses is reported and then left out, so that the rest can still be seen
//! and several faults are found at once.

use std::sync::Arc;

use anyhow::Result;
use glam::IVec2;

use super::{Document, Piece, Subject, Value, arrange, pieces_of};
use crate::assets::{Assets, DRAFT, Problem, printable};
use crate::sim::{BadValue, Controller, Mode, Setup, Skill, World};

const MAX_PIECES_LEFT_OUT: usize = 12;
/// Every draft of a room is filled alike, so that only edits change what is seen.
const SEED: u64 = 1;

#[derive(Clone, Default)]
pub struct Draft {
    /// Without any pieces that are at fault. None if the fault is no one piece's.
    pub world: Option<World>,
    /// What the world was built from.
    pub text: String,
    /// How far the game has moved a room up from where its file has it.
    pub lift: f32,
    /// Errors first.
    pub findings: Vec<Finding>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// Safe to show.
    pub message: String,
    /// It cannot be played.
    pub is_error: bool,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    Piece(String),
    Tile(IVec2),
}

impl Draft {
    /// The world, if it is all that the document describes.
    pub fn playable(&self) -> Option<&World> {
        let has_errors = self.findings.iter().any(|finding| finding.is_error);
        self.world.as_ref().filter(|_| !has_errors)
    }
}

pub struct Drafter {
    subject: Subject,
    /// A room's match, whose tanks and blocks stay put while its walls move.
    filled: Option<World>,
    /// A room's meshes, and its lift with them, which is slow to find.
    lift: (Option<Value>, f32),
}

impl Drafter {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            filled: None,
            lift: (None, 0.0),
        }
    }

    /// Leaves the assets with what was built as their draft, so that they know its looks.
    pub fn build(&mut self, assets: &mut Assets, document: &Document) -> Draft {
        let all = pieces_of(self.subject, document.value(), None);
        let (mut draft, mut rest, mut pieces) = (Draft::default(), document.scratch(), all.clone());
        for _ in 0..MAX_PIECES_LEFT_OUT {
            assets.set_draft(Some((self.subject.kind(), rest.text())));
            let world = self.start(assets);
            let mut problems = assets.take_draft_problems();
            // Its path changes as others are left out, but its entry does not.
            let original = |piece: &Piece| {
                let is_same = |it: &&Piece| it.role == piece.role && it.entry == piece.entry;
                Some(Location::Piece(all.iter().find(is_same)?.path.clone()))
            };
            let finding = |problem: &Problem| {
                let (tile, message) = tile_of(&rest, problem);
                Finding {
                    message: printable(message),
                    is_error: problem.is_error,
                    location: tile.or(piece_on_line(&rest, &pieces, problem).and_then(original)),
                }
            };
            let error = match world {
                Ok(world) => {
                    problems.retain(|problem| !problem.is_error);
                    draft.findings.extend(problems.iter().map(finding));
                    (draft.world, draft.text) = (Some(world), rest.text().to_owned());
                    draft.lift = self.lift(assets, rest.value());
                    break;
                }
                Err(error) => error,
            };
            let culprit = match (error.downcast_ref(), error.downcast_ref()) {
                (Some(problem), _) => piece_on_line(&rest, &pieces, problem),
                (_, Some(BadValue { subject, .. })) => piece_named(&pieces, subject),
                _ => None,
            };
            draft.findings.push(match error.downcast_ref() {
                Some(problem) => finding(problem),
                None => Finding {
                    message: printable(&format!("{error:#}")),
                    is_error: true,
                    location: culprit.and_then(original),
                },
            });
            let removal =
                culprit.and_then(|it| arrange::deleted(rest.value(), &pieces, &[it]).ok());
            if !removal.is_some_and(|edits| rest.apply(&edits).unwrap_or(false)) {
                break;
            }
            pieces = pieces_of(self.subject, rest.value(), None);
        }
        draft
    }

    fn lift(&mut self, assets: &mut Assets, file: &Value) -> f32 {
        let meshes = file.get("meshes").filter(|_| file.get("size").is_none());
        if meshes != self.lift.0.as_ref() {
            let lift = meshes.and_then(|_| assets.room_lift(DRAFT));
            self.lift = (meshes.cloned(), lift.unwrap_or(0.0));
        }
        self.lift.1
    }

    fn start(&mut self, assets: &mut Assets) -> Result<World> {
        match self.subject {
            Subject::Puzzle => {
                let (puzzle, level) = assets.puzzle(DRAFT)?;
                let targets = 1..=arrange::MAX_TARGETS;
                anyhow::ensure!(
                    targets.contains(&puzzle.targets.len()),
                    "a puzzle needs from 1 to {} targets",
                    targets.end()
                );
                let setup = Setup::for_puzzle(DRAFT, puzzle, Controller::Human);
                World::new(level, assets.rules()?, &setup)
            }
            Subject::Room => self.start_match(assets),
            Subject::Floor => assets.draft_dungeon(),
        }
    }

    /// A Tournament, since Classic has none of the things that react.
    fn start_match(&mut self, assets: &mut Assets) -> Result<World> {
        let level = assets.room(DRAFT)?.level;
        if let Some(filled) = &self.filled
            && filled.level.size == level.size
            && filled.level.spawn_areas == level.spawn_areas
            && filled.level.blocks == level.blocks
            && let Ok(world) = filled.reshaped(Arc::clone(&level))
        {
            return Ok(world);
        }
        let players = [Controller::Human, Controller::Bot(Skill::Rookie)];
        let setup = Setup {
            rounds: 1,
            ..Setup::new(Mode::Tournament, &players, SEED)
        };
        let world = World::new(level, assets.rules()?, &setup)?;
        Ok(self.filled.insert(world).clone())
    }
}

/// `subject` is a path, or a switch's name.
fn piece_named<'a>(pieces: &'a [Piece], subject: &str) -> Option<&'a Piece> {
    pieces.iter().find(|piece| {
        let item = piece.item().map(|(list, index)| format!("{list}.{index}"));
        format!("{subject}.").starts_with(&format!("{}.", item.as_ref().unwrap_or(&piece.path)))
            || piece.circuit() == Some(subject)
    })
}

/// None if several items share the line, since a wrong guess would leave out a sound piece.
fn piece_on_line<'a>(file: &Document, pieces: &'a [Piece], problem: &Problem) -> Option<&'a Piece> {
    let line = problem.place.line.filter(|_| problem.is_in_draft())?;
    let is_there = |it: &&Piece| {
        file.lines_of(&it.path)
            .is_some_and(|own| own.contains(&line))
    };
    let mut found = pieces.iter().filter(is_there);
    let first = found.next()?;
    found
        .all(|other| other.item() == first.item())
        .then_some(first)
}

/// A problem with a map starts by naming its column. Gives the tile, and the rest of the message.
fn tile_of<'a>(file: &Document, problem: &'a Problem) -> (Option<Location>, &'a str) {
    let found = || {
        let (column, message) = problem.message.strip_prefix("column ")?.split_once(": ")?;
        let row = (problem.place.line?).checked_sub(file.lines_of("map")?.start + 1)?;
        let tile = IVec2::new(column.parse::<i32>().ok()? - 1, row as i32);
        Some((Some(Location::Tile(tile)), message))
    };
    found().unwrap_or((None, &problem.message))
}
