//! The data that only the simulation understands: rules, weapons and puzzles. Its types and checks
//! are the simulation's own; here its complaints get a file and a line.

use std::sync::Arc;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use super::pack::Kind;
use super::problem::Problem;
use super::tables::Tree;
use super::{Assets, name};
use crate::sim::{Level, Puzzle, Rules};

impl Assets {
    /// After an edit that the rules refuse, there is a notice and these stay as they were.
    pub fn rules(&mut self) -> Result<Arc<Rules>> {
        let (tuning, tuning_tree) = self.table("rules.toml")?;
        let (weapons, weapons_tree) = self.table("weapons.toml")?;
        match Rules::new(tuning, weapons, self.materials().rules()) {
            Ok(rules) => Ok(self.last_rules.insert(Arc::new(rules)).clone()),
            Err(error) => {
                let tree = match format!("{error}") {
                    text if text.starts_with("weapons.toml") => &weapons_tree,
                    text if text.starts_with("materials.toml") => &self.tables.materials_tree,
                    _ => &tuning_tree,
                };
                let problem = locate(error, tree);
                self.stack.notices.add(problem.clone());
                Ok(self.last_rules.clone().ok_or(problem)?)
            }
        }
    }

    /// A TOML file at the top of the packs, merged key by key.
    pub(super) fn table<T: DeserializeOwned>(&mut self, file: &str) -> Result<(T, Tree)> {
        let (table, tree) = self.stack.merged(file, Tree::read);
        Ok((
            table.with_context(|| format!("no pack has a sound {file}"))?,
            tree,
        ))
    }

    /// In the order in which they are offered.
    pub fn puzzle_names(&self) -> Vec<String> {
        self.stack.names(Kind::Puzzle)
    }

    pub fn puzzle(&mut self, name: &str) -> Result<(Puzzle, Arc<Level>)> {
        let (puzzle, tree): (Puzzle, _) = self.stack.document(Kind::Puzzle, &name::bare(name))?;
        let level = match &puzzle.room {
            Some(room) => self.room(room).map(|room| room.level),
            None => puzzle.plain_level(&*self.rules()?).map(Arc::new),
        };
        Ok((puzzle, level.map_err(|error| locate(error, &tree))?))
    }
}

/// Places a complaint by the first `[entry]` and the first `` `key` `` or name that it quotes.
pub(super) fn locate(error: anyhow::Error, tree: &Tree) -> Problem {
    let error = match error.downcast() {
        Ok(placed) => return placed,
        Err(error) => error,
    };
    let message = format!("{error:#}");
    let file = format!("{}: ", tree.place.file.to_lowercase());
    let message = message.strip_prefix(&file).unwrap_or(&message);
    let between = |open, close| Some(message.split_once(open)?.1.split_once(close)?.0);
    let entry = between('[', ']').and_then(|entry| tree.get(entry));
    let tree = entry.unwrap_or(tree);
    let quoted = between('`', '`')
        .or(message.split(' ').next())
        .unwrap_or_default();
    let keys: Vec<_> = quoted.split('.').collect();
    match tree.get(keys[0]) {
        Some(_) => tree.place_at(&keys).error(message),
        None => tree.place_of(quoted).error(message),
    }
}
