//! The data that only the simulation understands: rules, weapons and puzzles. Its types and checks
//! are the simulation's own; here its complaints get a file and a line.

use std::sync::Arc;

use anyhow::Result;

use super::kind::Kind;
use super::{Assets, name};
use crate::sim::{DataFile, Level, Puzzle, Rules};

impl Assets {
    /// After an edit that the rules refuse, there is a notice and these stay as they were.
    pub fn rules(&mut self) -> Result<Arc<Rules>> {
        let (tuning, tuning_tree) = self.table("rules.toml")?;
        let (weapons, weapons_tree) = self.table("weapons.toml")?;
        match Rules::new(tuning, weapons, self.materials().rules()) {
            Ok(rules) => Ok(self.last_rules.insert(Arc::new(rules)).clone()),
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
        self.stack.names(Kind::Puzzle)
    }

    pub fn puzzle(&mut self, name: &str) -> Result<(Puzzle, Arc<Level>)> {
        let (puzzle, tree): (Puzzle, _) = self.stack.document(Kind::Puzzle, &name::bare(name))?;
        let level = match &puzzle.room {
            Some(room) => self.room(room).map(|room| room.level),
            None => puzzle.plain_level(&*self.rules()?).map(Arc::new),
        };
        Ok((puzzle, level.map_err(|error| tree.locate(error))?))
    }
}
