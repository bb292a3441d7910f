//! The data that only the simulation understands: rules, weapons and puzzles. Its types and checks
//! are the simulation's own; here its complaints get a file and a line.

use std::collections::HashSet;
use std::sync::Arc;

use anyhow::Result;

use super::kind::Kind;
use super::weapon_look::LOOK_KEY;
use super::{Assets, name, text};
use crate::sim::{DataFile, Level, PackVersion, Puzzle, Rules};

/// The puzzles that one pack brings.
pub struct PuzzleList {
    /// Safe to show. None for the base pack.
    pub pack_title: Option<String>,
    pub names: Vec<String>,
}

impl Assets {
    /// After an edit that the rules refuse, there is a notice and these stay as they were.
    pub fn rules(&mut self) -> Result<Arc<Rules>> {
        let (tuning, tuning_tree) = self.table("rules.toml")?;
        let (weapons, weapons_tree) =
            self.table_read_by("weapons.toml", |tree| tree.split_entries(LOOK_KEY).0.read())?;
        match Rules::new(tuning, weapons, self.materials().rules()) {
            Ok(mut rules) => {
                rules.packs =
                    Vec::from_iter(self.pack_versions().map(|(name, version)| PackVersion {
                        name: name.to_owned(),
                        version: version.to_owned(),
                    }));
                Ok(self.last_rules.insert(Arc::new(rules)).clone())
            }
            Err(error) => {
                let tree = match error.downcast_ref() {
                    Some(DataFile::Weapons) => &weapons_tree,
                    Some(DataFile::Materials) => &self.tables.materials_tree,
                    _ => &tuning_tree,
                };
                let problem = tree.locate(error);
                self.stack.notices.add(problem.clone());
                Ok(self.last_rules.clone().ok_or(problem)?)
            }
        }
    }

    /// In the order in which they are offered.
    pub fn puzzle_names(&self) -> Vec<String> {
        let lists = self.puzzle_lists().into_iter();
        lists.flat_map(|list| list.names).collect()
    }

    /// The base pack's, and then that of each pack that adds any. A puzzle that replaces a lower
    /// pack's takes its place in that pack's list.
    pub fn puzzle_lists(&self) -> Vec<PuzzleList> {
        let mut listed = HashSet::new();
        let mut lists = Vec::new();
        for (pack, manifest) in self.stack.packs.iter().zip(&self.tables.manifests) {
            let first = manifest.puzzles.iter().map(|name| name::bare(name));
            let names: Vec<_> = (first.chain(pack.names(Kind::Puzzle).map(str::to_owned)))
                .filter(|name| {
                    pack.asset(Kind::Puzzle, name).is_some() && listed.insert(name.clone())
                })
                .collect();
            let pack_title = manifest.title.as_deref().filter(|_| !pack.id.is_empty());
            lists.extend((!names.is_empty()).then(|| PuzzleList {
                pack_title: pack_title.map(text::printable),
                names,
            }));
        }
        lists
    }

    pub fn puzzle(&mut self, name: &str) -> Result<(Puzzle, Arc<Level>)> {
        let (puzzle, tree): (Puzzle, _) = self.stack.document(Kind::Puzzle, &name::bare(name))?;
        self.expect_theme(&puzzle.theme, &tree);
        let level = match &puzzle.room {
            Some(room) => self.room(room).map(|room| room.level),
            None => puzzle.plain_level(&*self.rules()?).map(Arc::new),
        };
        Ok((puzzle, level.map_err(|error| tree.locate(error))?))
    }
}
