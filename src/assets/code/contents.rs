//! Between a code and a match. A code is always played by the base pack's rules and what it carries
//! itself, so the receiver's packs change how it looks and never whether its proof wins.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::compact::{section, without_defaults};
use super::{Code, carried, deflate};
use crate::assets::description::RoomDescription;
use crate::assets::problem::{Place, Problem};
use crate::assets::tree::Tree;
use crate::assets::{Assets, limits, name, printable};
use crate::sim::{
    Controller, Level, MaterialIndex, MaterialRules, Puzzle, Rules, Setup, Weapon, World,
};

/// The name of a room that came in a code.
const CARRIED_ROOM: &str = "shared";

#[derive(Deserialize)]
struct Contents {
    puzzle: Puzzle,
    room: Option<RoomDescription>,
    level: Option<Level>,
    /// These are read once they have been laid over the base pack's.
    rules: Option<IgnoredAny>,
    #[serde(default)]
    weapons: BTreeMap<String, Weapon>,
    #[serde(default)]
    materials: BTreeMap<String, MaterialNumbers>,
}

#[derive(Deserialize)]
struct MaterialNumbers {
    index: MaterialIndex,
    bounce: f32,
    grip: f32,
}

impl Code {
    /// Enough to list it by.
    pub fn puzzle(&self) -> Result<Puzzle> {
        Ok(self.contents()?.0.puzzle)
    }

    pub(super) fn holding(text: &str) -> Result<Code> {
        deflate::pack(text).map(|packed| Code { packed })
    }

    fn contents(&self) -> Result<(Contents, Tree)> {
        let text = deflate::unpack(&self.packed)?;
        let tree = Tree::parse(&text, &Place::nowhere("the code")).map_err(refusal)?;
        let contents: Contents = read(&tree)?;
        check_size(&contents.puzzle).context("the code's puzzle")?;
        Ok((contents, tree))
    }

    /// Also gives the room that it carries, if any.
    fn open(
        &self,
        base: &mut Assets,
        player: Controller,
    ) -> Result<(World, Option<RoomDescription>)> {
        let (contents, tree) = self.contents()?;
        let rules = Arc::new(contents.rules(base, &tree)?);
        let Contents { puzzle, room, .. } = contents;
        let level = match (contents.level, &room, &puzzle.room) {
            (Some(level), ..) => Ok(Arc::new(level)),
            (_, Some(room), _) => base
                .described_room(CARRIED_ROOM, room)
                .map(|room| room.level),
            (_, _, Some(name)) => base.room(name).map(|room| room.level),
            _ => puzzle.plain_level(&rules).map(Arc::new),
        };
        let setup = Setup::for_puzzle(&self.puzzle_name(), puzzle, player);
        let world = level.and_then(|level| World::new(level, rules, &setup));
        Ok((world.context("the code's puzzle cannot be played")?, room))
    }
}

impl Contents {
    fn rules(&self, base: &mut Assets, tree: &Tree) -> Result<Rules> {
        let usual = base.rules()?;
        let mut tuning = usual.tuning.clone();
        if let (Some(_), Some(own)) = (self.rules, tree.get("rules")) {
            let (IgnoredAny, mut merged) = base.table("rules.toml")?;
            merged.merge(&[own]);
            tuning = read(&merged)?;
        }
        let named = |weapon: &Weapon| (weapon.name.clone(), weapon.clone());
        let weapons = usual.weapons.iter().map(named).chain(self.weapons.clone());
        let mut materials = usual.materials.clone();
        for (
            name,
            &MaterialNumbers {
                index,
                bounce,
                grip,
            },
        ) in &self.materials
        {
            materials.retain(|other| other.name != *name && other.index != index);
            materials.push(MaterialRules {
                name: name.clone(),
                index,
                bounce,
                grip,
            });
        }
        Rules::new(tuning, weapons.collect(), materials).context("the code's rules")
    }
}

impl Assets {
    /// The code of the puzzle that a world is playing, which has been opened again to be sure of it.
    pub fn code_of(&mut self, world: &World) -> Result<Code> {
        let (_, puzzle) = (world.setup.puzzle.as_ref()).context("only a puzzle can be shared")?;
        check_size(puzzle).context("this puzzle cannot be shared")?;
        let mut base = Assets::base();
        let text = section("puzzle", &without_defaults(puzzle)?)
            + &carried::rules(world, puzzle, &*base.rules()?)?;
        let own_room =
            (puzzle.room.as_ref()).and_then(|room| carried::room(self, &base, &name::bare(room)));
        let physics = carried::physics_of(&world.level);
        for room in [Some(String::new()), own_room].into_iter().flatten() {
            let code = Code::holding(&(text.clone() + &room))?;
            let opened = code.open(&mut base, Controller::Human);
            let is_whole = base.take_notices().is_empty();
            if opened
                .is_ok_and(|(world, _)| is_whole && carried::physics_of(&world.level) == physics)
            {
                return Ok(code);
            }
        }
        let code = Code::holding(&(text + &carried::level(&world.level)?))?;
        code.open(&mut base, Controller::Human)?;
        Ok(code)
    }

    /// A code's puzzle at its start.
    pub fn world_of(&mut self, code: &Code, player: Controller) -> Result<World> {
        let (world, room) = code.open(&mut Assets::base(), player)?;
        if let Some(room) = room {
            // This is only for its looks. If these packs cannot build it, it is shown plain.
            let _ = self.described_room(CARRIED_ROOM, &room);
        }
        Ok(world)
    }
}

/// A few bytes can ask for a great many blocks.
fn check_size(puzzle: &Puzzle) -> Result<()> {
    let blocks = (puzzle.blocks.iter()).map(|pile| u64::from(pile.high) * u64::from(pile.copies));
    limits::CODE_BLOCKS.check(blocks.sum::<u64>())?;
    limits::CODE_WALLS.check(puzzle.walls.len() + puzzle.doors.len())?;
    limits::CODE_SHOTS.check(puzzle.solution.len())?;
    let letters = puzzle.title.chars().count() + puzzle.lesson.chars().count();
    limits::CODE_WORDS.check(letters)?;
    ensure!(!puzzle.targets.is_empty(), "it has no targets");
    Ok(())
}

fn read<T: DeserializeOwned>(tree: &Tree) -> Result<T> {
    tree.read().map_err(refusal)
}

/// No person typed it, so a key that is not known is no slip, and lines mean nothing.
fn refusal(problems: Vec<Problem>) -> anyhow::Error {
    let unknown = problems.iter().find_map(|problem| {
        let (key, _) = problem
            .message
            .strip_prefix("unknown key ")?
            .split_once(';')?;
        Some(printable(key))
    });
    let first = problems.first().map_or("", |problem| &problem.message);
    match unknown {
        Some(key) => anyhow!("the code was made by a newer Bankshot: this one does not know {key}"),
        None => anyhow!("the code does not hold a puzzle: {}", printable(first)),
    }
}
