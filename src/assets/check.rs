//! Finds everything that is wrong with a pack, by asking for all of it the way the game would.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::library::{self, Manifest};
use super::pack::{Kind, Pack};
use super::problem::{Place, Problem};
use super::tables::Tree;
use super::{Assets, formats, material_list, name, rules, text};
use crate::sim::{Controller, Mode, Rules, Setup, Skill, World};

/// The pack's own place in the stack that it is checked in.
const OVER_BASE: usize = 1;
/// What else the game looks for, for each weapon.
const PER_WEAPON: [(Kind, &str); 3] = [
    (Kind::Texture, "icon_"),
    (Kind::Sound, "fire_"),
    (Kind::Sound, "whistle_"),
];

/// What a pack brings and what is wrong with it. All its text is safe to print.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub textures: Vec<String>,
    pub sounds: Vec<String>,
    pub models: Vec<String>,
    pub rooms: Vec<String>,
    pub puzzles: Vec<String>,
    pub floors: Vec<String>,
    /// Its materials.txt.
    pub materials: BTreeMap<String, u8>,
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
}

impl Report {
    /// `solution_wins` plays a puzzle's stored solution, which takes the bots.
    pub fn of(path: &Path, solution_wins: fn(World) -> bool) -> Self {
        let mut report = Self::default();
        let mut problems = match library::find(path) {
            Err(problem) => vec![problem],
            Ok(pack) => {
                let names = |kind| pack.names(kind).map(text::printable).collect();
                report.textures = names(Kind::Texture);
                report.sounds = names(Kind::Sound);
                report.models = names(Kind::Model);
                report.rooms = names(Kind::Room);
                report.puzzles = names(Kind::Puzzle);
                report.floors = names(Kind::Floor);
                let mut check = Check {
                    assets: Assets::over_base(vec![pack]),
                    used: BTreeSet::new(),
                };
                report.materials = check.material_list();
                check.everything(&report.materials, solution_wins);
                check.assets.take_notices()
            }
        };
        problems.sort_by_key(|problem| (problem.place.file.to_lowercase(), problem.place.line));
        for problem in problems {
            let list = if problem.is_error {
                &mut report.errors
            } else {
                &mut report.warnings
            };
            list.push(problem.within_pack());
        }
        report
    }
}

struct Check {
    assets: Assets,
    /// The names that something asks for.
    used: BTreeSet<(Kind, String)>,
}

impl Check {
    fn pack(&self) -> &Pack {
        &self.assets.stack.packs[OVER_BASE]
    }

    fn own(&self, kind: Kind) -> Vec<(String, Place)> {
        let place = |name| Some(self.pack().place(&self.pack().asset(kind, name)?.path));
        let own = self.pack().names(kind);
        own.filter_map(|name| Some((name.to_owned(), place(name)?)))
            .collect()
    }

    fn note(&mut self, problem: Problem) {
        self.assets.stack.notices.add(problem);
    }

    fn everything(&mut self, listed: &BTreeMap<String, u8>, solution_wins: fn(World) -> bool) {
        if self.pack().is_empty() {
            self.note(Place::nowhere(&self.pack().label).error(
                "there is nothing here that the game reads; a pack has folders such as textures/, \
                 sounds/ and models/, and `bankshot pack new DIR` makes one to start from",
            ));
        }
        let problems = Manifest::read(self.pack()).err().unwrap_or_default();
        self.assets.stack.notices.extend(problems);
        self.pictures_and_sounds();
        self.models();
        self.tables();
        self.unused_effects();
        self.misspelt_listings(listed);
        self.games(solution_wins);
        self.dungeon();
        for kind in [Kind::Texture, Kind::Sound, Kind::Model] {
            self.unused(kind);
        }
    }

    /// Also gives the entries that are sound in a file that is not.
    fn material_list(&mut self) -> BTreeMap<String, u8> {
        let Some(file) = self.pack().file("materials.txt") else {
            return BTreeMap::new();
        };
        let text = self.pack().read_text(file).unwrap_or_default();
        let list = material_list::parse(
            &text,
            &self.pack().place(&file.path),
            self.assets.materials(),
        );
        self.assets.stack.notices.extend(list.problems);
        // So that one mistake does not make every room complain of unlisted textures.
        self.assets.tables.materials.list(&list.entries);
        self.used.extend(
            list.entries
                .keys()
                .map(|name| (Kind::Texture, name.clone())),
        );
        let entries = list.entries.into_iter();
        entries
            .map(|(name, index)| (text::printable(&name), index.0))
            .collect()
    }

    /// Each is dropped as soon as it has been read, so a pack of any size can be checked.
    fn pictures_and_sounds(&mut self) {
        for kind in [Kind::Texture, Kind::Sound] {
            for (name, place) in self.own(kind) {
                if let Err(error) = self.decode(kind, &name) {
                    self.note(place.failure(error));
                }
            }
        }
    }

    fn decode(&mut self, kind: Kind, name: &str) -> anyhow::Result<()> {
        let Some(file) = self.pack().asset(kind, name) else {
            return Ok(());
        };
        let (bytes, extension) = (self.pack().read(file)?, file.extension());
        if kind == Kind::Sound {
            return formats::decode_sound(&bytes, &extension).map(drop);
        }
        let picture = formats::decode_picture(&bytes, &extension)?;
        let strip = self.assets.strip(name, OVER_BASE);
        if strip.is_certain && strip.frames_in(&picture) != strip.frames {
            let message = format!(
                "its height of {} does not divide into the {} frames that textures.toml gives it, \
                 so it is shown still; change one of them",
                picture.height, strip.frames
            );
            self.note(self.pack().place(&file.path).warning(message));
        }
        Ok(())
    }

    fn models(&mut self) {
        for (name, _) in self.own(Kind::Model) {
            let key = self.assets.model(&name);
            let model = self.assets[key].clone();
            for picture in &model.pictures {
                self.assets.texture(&picture.name);
            }
            for surface in model.nodes.iter().flat_map(|node| &node.surfaces) {
                let textures = surface.texture.iter().chain(&surface.emissive_texture);
                self.used
                    .extend(textures.map(|texture| (Kind::Texture, name::bare(texture))));
            }
        }
        self.assets.tank_rig();
    }

    /// The pack's own version of a table, unmerged.
    fn own_tree(&self, path: &str) -> Option<Tree> {
        let file = self.pack().file(path)?;
        Tree::parse(
            &self.pack().read_text(file).ok()?,
            &self.pack().place(&file.path),
        )
        .ok()
    }

    /// Whether the names in the tables lead anywhere.
    fn tables(&mut self) {
        for (path, kind) in [
            ("textures.toml", Kind::Texture),
            ("sounds.toml", Kind::Sound),
        ] {
            let tree = self.own_tree(path).unwrap_or_default();
            for (name, entry) in tree.entries().iter().filter(|(_, entry)| entry.is_table()) {
                if !self.has(kind, name) {
                    self.note(entry.place.warning(self.assets.missing(kind, name)));
                }
            }
        }
        let effects = self.own_tree("effects.toml").unwrap_or_default();
        for (_, texture, place) in effects
            .texts()
            .into_iter()
            .filter(|(key, ..)| *key == "texture")
        {
            self.expect(Kind::Texture, texture, place);
        }
        let materials = self.own_tree("materials.toml").unwrap_or_default();
        for (key, name, place) in materials.texts() {
            match key {
                "texture" => self.expect(Kind::Texture, name, place),
                "impact_sound" | "bounce_sound" | "track_sound" => {
                    self.expect(Kind::Sound, name, place)
                }
                "impact" | "break" | "dust" if self.assets.effect(name).is_none() => {
                    let mut known: Vec<_> = self.assets.tables.effects.keys().collect();
                    known.sort();
                    let advice = name::advice(name, &known);
                    self.note(place.warning(format!("effects.toml has no `{name}`; {advice}")));
                }
                _ => {}
            }
        }
    }

    /// An effect is played only if the game or a material asks for it.
    fn unused_effects(&mut self) {
        let mut asked: Vec<_> = Assets::base().tables.effects.into_keys().collect();
        for material in self.assets.materials().iter() {
            let effects = [&material.impact, &material.breaking, &material.dust];
            asked.extend(
                effects
                    .into_iter()
                    .flatten()
                    .map(|effect| name::bare(effect)),
            );
        }
        asked.sort();
        let tree = self.own_tree("effects.toml").unwrap_or_default();
        for (effect, entry) in tree.entries().iter().filter(|(_, entry)| entry.is_table()) {
            if !asked.contains(&name::bare(effect)) {
                let advice = match name::nearest(effect, &asked) {
                    Some(nearest) => format!("did you mean `{nearest}`?"),
                    None => "name it in materials.toml".to_owned(),
                };
                self.note(
                    entry
                        .place
                        .warning(format!("nothing plays `{effect}`; {advice}")),
                );
            }
        }
    }

    /// A listed name need not be a texture here: it may be a model's material, or another pack's.
    /// So only one that is a single slip from a texture's name is doubted.
    fn misspelt_listings(&mut self, listed: &BTreeMap<String, u8>) {
        let textures = self.assets.stack.names(Kind::Texture);
        let models = self.assets.models.items();
        let surfaces = models
            .iter()
            .flat_map(|model| &model.nodes)
            .flat_map(|node| &node.surfaces);
        let paints: BTreeSet<_> = surfaces
            .map(|surface| name::bare(&surface.material_name))
            .collect();
        for listed in listed.keys().filter(|listed| !paints.contains(*listed)) {
            let meant = textures
                .iter()
                .find(|texture| strsim::damerau_levenshtein(listed, texture) == 1);
            if let Some(meant) = meant.filter(|_| !self.has(Kind::Texture, listed)) {
                let message = format!("no texture is named `{listed}`; did you mean `{meant}`?");
                self.note(self.pack().place("materials.txt").warning(message));
            }
        }
    }

    fn has(&self, kind: Kind, name: &str) -> bool {
        let name = name::bare(name);
        let pictures = self
            .assets
            .models
            .items()
            .iter()
            .flat_map(|model| &model.pictures);
        let mut in_models = pictures.filter(|_| kind == Kind::Texture);
        self.assets.stack.has(kind, &name) || in_models.any(|own| name::bare(&own.name) == name)
    }

    fn expect(&mut self, kind: Kind, name: &str, place: &Place) {
        self.used.insert((kind, name::bare(name)));
        if !self.has(kind, name) {
            self.note(place.warning(self.assets.missing(kind, name)));
        }
    }

    /// Starts a match in each room, and plays each puzzle.
    fn games(&mut self, solution_wins: fn(World) -> bool) {
        let bot = Controller::Bot(Skill::Rookie);
        // A failure is among the notices, and the rest can still be tried under the base's rules.
        let rules = self.assets.rules().or_else(|_| Assets::base().rules()).ok();
        for weapon in rules.iter().flat_map(|rules| &rules.weapons) {
            (self.used).extend(
                PER_WEAPON.map(|(kind, prefix)| (kind, format!("{prefix}{}", weapon.name))),
            );
        }
        for kind in [Kind::Room, Kind::Puzzle] {
            for (name, place) in self.own(kind) {
                let tree = self
                    .own_tree(&place.file)
                    .unwrap_or(Tree::empty(place.clone()));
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
                    Err(error) => self.note(rules::locate(error, &tree)),
                    Ok(Some(world)) if kind == Kind::Puzzle && !solution_wins(world.clone()) => {
                        let message = "its `solution` does not win; correct the shots, which \"show me\" plays";
                        self.note(tree.place_at(&["solution"]).warning(message));
                    }
                    Ok(_) => {}
                }
            }
        }
    }

    /// Starts each designed floor, and enough endless ones to meet every theme.
    fn dungeon(&mut self) {
        const ENDLESS_FLOORS: usize = 10;
        let floors = self
            .own(Kind::Floor)
            .into_iter()
            .map(|(_, place)| place.file);
        let tables = ["dungeon.toml", "enemies.toml"].map(Arc::from);
        let files: Vec<_> = floors
            .chain(tables)
            .filter(|file| self.pack().file(file).is_some())
            .collect();
        let Some(first) = files.first().map(|file| self.pack().place(file)) else {
            return;
        };
        for file in files {
            self.count_as_used(&self.own_tree(&file).unwrap_or_default());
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
            let kind = if key == "model" {
                Kind::Model
            } else {
                Kind::Texture
            };
            self.used.insert((kind, name::bare(name)));
        }
    }

    /// A file that neither replaces anything nor is asked for is most often misnamed.
    fn unused(&mut self, kind: Kind) {
        const MOST_WARNED_SINGLY: usize = 5;
        let base = &self.assets.stack.packs[0];
        let mut unused = self.own(kind);
        unused.retain(|(name, _)| {
            base.asset(kind, name).is_none() && !self.used.contains(&(kind, name.clone()))
        });
        let general = match kind {
            Kind::Texture => {
                "name it after the one that it replaces, such as floor or wall, or use it in a room"
            }
            Kind::Sound => "name it after the one that it replaces, such as explosion or fire",
            _ => "name it `tank` to drive it, or place it in a room under [[meshes]]",
        };
        let warning = |(name, place): &(String, Place)| match name::nearest(name, base.names(kind))
        {
            Some(nearest) => place.warning(format!(
                "nothing uses this {}; did you mean `{nearest}`?",
                kind.noun()
            )),
            None => place.warning(format!("nothing uses this {}; {general}", kind.noun())),
        };
        let warnings: Vec<_> = match &unused[..] {
            [(_, first), others @ ..] if others.len() >= MOST_WARNED_SINGLY => {
                let (noun, count) = (kind.noun(), others.len());
                vec![first.warning(format!(
                    "nothing uses this {noun} (and {count} more like it); {general}"
                ))]
            }
            few => few.iter().map(warning).collect(),
        };
        self.assets.stack.notices.extend(warnings);
    }
}
