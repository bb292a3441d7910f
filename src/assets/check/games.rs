//! Starts every game that a pack brings, since only the rules can say whether one can be played.

use std::sync::Arc;

use super::Check;
use crate::assets::kind::Kind;
use crate::assets::problem::Place;
use crate::assets::tree::Tree;
use crate::assets::{Assets, name};
use crate::sim::{Controller, GadgetKey, Gadgets, Level, Mode, Rules, Setup, Skill, World};

impl Check {
    /// Starts a match in each room, and plays each puzzle.
    pub(super) fn start_rooms_and_puzzles(&mut self) {
        let bot = Controller::Bot(Skill::Rookie);
        // A failure is among the notices, and the rest can still be tried under the base's rules.
        let rules = self.assets.rules().or_else(|_| Assets::base().rules()).ok();
        for kind in [Kind::Room, Kind::Puzzle] {
            for (name, place) in self.own_assets(kind) {
                let tree = self.own_tree(&place.file);
                self.count_as_used(&tree);
                let game = match kind {
                    Kind::Room => (self.assets.room(&name))
                        .map(|room| (room.level, Setup::new(Mode::Classic, &[bot; 2], 1))),
                    _ => (self.assets.puzzle(&name))
                        .map(|(puzzle, level)| (level, Setup::for_puzzle(&name, puzzle, bot))),
                };
                let world = game.and_then(|(level, setup)| {
                    let start = |rules: &Arc<Rules>| World::new(level, rules.clone(), &setup);
                    rules.as_ref().map(start).transpose()
                });
                match world {
                    Err(error) => self.note(tree.locate(error)),
                    Ok(Some(world)) => {
                        self.warn_of_blocked_gadgets(&world.level, &tree);
                        self.check_puzzle(&world, &tree);
                    }
                    Ok(None) => {}
                }
            }
        }
    }

    fn check_puzzle(&mut self, world: &World, tree: &Tree) {
        let Some((_, puzzle)) = &world.setup.puzzle else {
            return;
        };
        if !world.solution_wins() {
            let message = if puzzle.solution.is_empty() {
                "it has no `solution` yet; win it in the editor, or find one with `bankshot solve`"
            } else {
                "its `solution` does not win; correct the shots, which the hints are made from"
            };
            self.note(tree.place_at(&["solution"]).warning(message));
        }
        let shots: u64 = puzzle.weapons.values().copied().map(u64::from).sum();
        if u64::from(puzzle.par) > shots {
            self.note(tree.place_at(&["par"]).warning(format!(
                "`par` is {}, but `weapons` gives only {shots}; lower it, or give more shots",
                puzzle.par
            )));
        }
    }

    /// A shell can reach only a gadget's front. Those of a puzzle's room are left to that room's check.
    pub(super) fn warn_of_blocked_gadgets(&mut self, level: &Level, tree: &Tree) {
        let Some(own) = tree
            .get("gadgets")
            .and_then(|own| own.read::<Gadgets>().ok())
        else {
            return;
        };
        // A room that is its meshes has raised its gadgets, so the level's are better where they will do.
        let are_all_own = level.gadgets.discs().count() == own.discs().count();
        let gadgets = if are_all_own { &level.gadgets } else { &own };
        for (key, disc) in gadgets
            .discs()
            .filter(|(_, disc)| level.blocks_front_of(disc))
        {
            let (list, index, end) = match key {
                GadgetKey::Bumper(index) => ("bumpers", index, "facing"),
                GadgetKey::Switch(index) => ("switches", index, "facing"),
                GadgetKey::Portal { index, is_far_end } => {
                    ("portals", index, if is_far_end { "to" } else { "from" })
                }
            };
            let place = tree.place_at(&["gadgets", list, &index.to_string(), end]);
            self.note(place.warning(format!(
                "the gadget at {} faces into a wall, so no shell can reach it; turn its `facing` to the open air",
                disc.position
            )));
        }
    }

    /// A pack's rules, weapons, materials and rooms also apply to the puzzles that it does not bring.
    pub(super) fn replay_bundled_puzzles(&mut self) {
        let Ok(rules) = self.assets.rules() else {
            return;
        };
        let mut broken = self.assets.puzzle_names();
        broken.retain(|name| self.pack().asset(Kind::Puzzle, name).is_none());
        broken.retain(|name| {
            let world = self.assets.puzzle(name).and_then(|(puzzle, level)| {
                World::new(
                    level,
                    rules.clone(),
                    &Setup::for_puzzle(name, puzzle, Controller::Human),
                )
            });
            !world.is_ok_and(|world| world.solution_wins())
        });
        if !broken.is_empty() {
            let likeliest = [
                "rules.toml",
                "weapons.toml",
                "materials.toml",
                "materials.txt",
            ];
            let file = likeliest
                .into_iter()
                .find(|file| self.pack().file(file).is_some());
            let place = file.map_or(Place::nowhere(&self.pack().id), |file| {
                self.pack().place(file)
            });
            self.note(place.warning(format!(
                "with this pack, the solution no longer wins in {} of the bundled puzzles: {}",
                broken.len(),
                broken.join(", ")
            )));
        }
    }

    /// Starts each designed floor, and enough endless ones to meet every theme.
    pub(super) fn start_floors(&mut self) {
        const ENDLESS_FLOORS: usize = 10;
        let floors = self
            .own_assets(Kind::Floor)
            .into_iter()
            .map(|(_, place)| place.file);
        let tables = ["dungeon.toml", "enemies.toml", "upgrades.toml"].map(Arc::from);
        let files: Vec<_> = floors
            .chain(tables)
            .filter(|file| self.pack().file(file).is_some())
            .collect();
        let Some(first) = files.first().map(|file| self.pack().place(file)) else {
            return;
        };
        for file in files {
            self.count_as_used(&self.own_tree(&file));
        }
        for (name, _) in self.own_assets(Kind::Floor) {
            if let Some(trap) = self.assets.trap_on_floor(&name) {
                self.note(trap);
            }
        }
        for floor in 1..=(self.assets.floor_names().len() + ENDLESS_FLOORS) as u32 {
            let setup = Setup {
                floor,
                ..Setup::new(Mode::Dungeon, &[Controller::Human], 1)
            };
            if let Err(error) = self.assets.dungeon(&setup) {
                self.note(first.failure(error));
            }
        }
    }

    fn count_as_used(&mut self, tree: &Tree) {
        for (key, name, _) in tree.texts() {
            let kind = match key {
                "model" | "landmarks" | "features" | "pillars" | "edging" | "clutter" => {
                    Kind::Model
                }
                "music" => Kind::Sound,
                _ => Kind::Texture,
            };
            self.used.insert((kind, name::bare(name)));
        }
    }
}
