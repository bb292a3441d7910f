//! Finds everything that is wrong with a pack, by asking for all of it the way the game would.

mod campaigns;
mod files;
mod games;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;

use super::kind::Kind;
use super::library::Library;
use super::manifest::Manifest;
use super::pack::Pack;
use super::problem::{Place, Problem};
use super::tree::Tree;
use super::{Assets, name, text};

/// What a pack brings and what is wrong with it. All its text is safe to print.
#[derive(Debug, Default, Serialize)]
pub struct Report {
    pub textures: Vec<String>,
    pub sounds: Vec<String>,
    pub models: Vec<String>,
    pub rooms: Vec<String>,
    pub puzzles: Vec<String>,
    pub floors: Vec<String>,
    pub campaigns: Vec<String>,
    pub matches: Vec<String>,
    /// Its materials.txt.
    pub materials: BTreeMap<String, u8>,
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
}

impl Report {
    pub fn of(path: &Path) -> Self {
        let (mut report, library) = (Self::default(), Library::default());
        let stacked = (library.find(path)).and_then(|pack| library.with_requirements(vec![pack]));
        let below = stacked.iter().flat_map(|packs| packs.iter().rev().skip(1));
        let required: Vec<_> = below.map(|pack| pack.id.clone()).collect();
        let mut problems = match stacked {
            Err(problem) => vec![problem],
            Ok(packs) => {
                let mut check = Check {
                    assets: Assets::over_base(packs),
                    used: BTreeSet::new(),
                };
                let pack = check.pack();
                let names = |kind| pack.names(kind).map(text::printable).collect();
                report.textures = names(Kind::Texture);
                report.sounds = names(Kind::Sound);
                report.models = names(Kind::Model);
                report.rooms = names(Kind::Room);
                report.puzzles = names(Kind::Puzzle);
                report.floors = names(Kind::Floor);
                report.campaigns = names(Kind::Campaign);
                report.matches = names(Kind::Match);
                let listed = check.list_materials();
                check.run(&listed);
                let shown = |(name, index): (String, u8)| (text::printable(&name), index);
                report.materials = listed.into_iter().map(shown).collect();
                check.assets.take_notices()
            }
        };
        // What is doubtful in a pack that this one requires is for that pack's own check.
        problems.retain(|problem| problem.is_error || !required.contains(&problem.place.pack));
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

/// A stack with the pack that is checked on top, whose notices are the findings.
struct Check {
    assets: Assets,
    /// The names that something asks for.
    used: BTreeSet<(Kind, String)>,
}

impl Check {
    fn pack(&self) -> &Pack {
        let packs = &self.assets.stack.packs;
        &packs[packs.len() - 1]
    }

    fn own_assets(&self, kind: Kind) -> Vec<(String, Place)> {
        let place = |name| Some(self.pack().place(&self.pack().asset(kind, name)?.path));
        let own = self.pack().names(kind);
        own.filter_map(|name| Some((name.to_owned(), place(name)?)))
            .collect()
    }

    fn note(&mut self, problem: Problem) {
        self.assets.stack.notices.add(problem);
    }

    fn run(&mut self, listed: &BTreeMap<String, u8>) {
        if self.pack().is_empty() {
            self.note(Place::nowhere(&self.pack().id).error(
                "there is nothing here that the game reads; a pack has folders such as textures/, \
                 sounds/ and models/, and `bankshot pack new DIR` makes one to start from",
            ));
        }
        self.check_manifest();
        self.assets.stack.notices.extend(self.pack().unread.clone());
        self.decode_pictures_and_sounds();
        self.load_models();
        self.follow_names_in_tables();
        self.warn_of_unused_effects();
        self.warn_of_misspelt_listings(listed);
        self.start_rooms_and_puzzles();
        self.replay_bundled_puzzles();
        self.start_floors();
        self.check_campaigns();
        self.count_derived_names_as_used();
        for kind in [Kind::Texture, Kind::Sound, Kind::Model] {
            self.warn_of_unused_files(kind);
        }
    }

    fn check_manifest(&mut self) {
        let (manifest, tree) = match Manifest::read(self.pack()) {
            Ok(read) => read,
            Err(problems) => return self.assets.stack.notices.extend(problems),
        };
        let own: Vec<_> = self.pack().names(Kind::Puzzle).map(str::to_owned).collect();
        for (index, listed) in manifest.puzzles.iter().enumerate() {
            if own.binary_search(&name::bare(listed)).is_err() {
                let message = format!(
                    "the pack has no puzzle `{listed}`; {}",
                    name::advice(listed, &own)
                );
                self.note(tree.place_of_item("puzzles", index).warning(message));
            }
        }
    }

    /// The pack's own version of a file, unmerged. It is empty if that is missing or broken.
    fn own_tree(&self, path: &str) -> Tree {
        let parsed = self.pack().file(path).and_then(|file| {
            let text = self.pack().read_text(file).ok()?;
            Tree::parse(&text, &self.pack().place(&file.path)).ok()
        });
        parsed.unwrap_or_else(|| Tree::empty(self.pack().place(path)))
    }
}
