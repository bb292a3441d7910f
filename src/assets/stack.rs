//! Packs lying over one another, with the base pack at the bottom.
//!
//! An asset comes from the highest pack that has it, and a table merges through them all. A file
//! that turns out broken is reported, and the last version of it that worked takes its place;
//! failing that, whatever lies below.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::kind::Kind;
use super::pack::{File, Pack};
use super::problem::{Notices, Place, Problem};
use super::tree::Tree;
use super::{name, text};

/// What reading a text file gives: its meaning, or everything that is wrong with it.
pub type Reading<T> = Result<T, Vec<Problem>>;

/// Places in [`Stack::packs`]: the base pack, and the first one over it.
pub const BASE: usize = 0;
pub const OVER_BASE: usize = 1;

#[derive(Default)]
pub struct Stack {
    /// Lowest first.
    pub packs: Vec<Pack>,
    pub notices: Notices,
    /// By pack and lower-case path.
    last_good: HashMap<(Arc<str>, String), String>,
}

impl Stack {
    pub fn replace(&mut self, packs: Vec<Pack>) {
        self.last_good.clear();
        self.packs = packs;
        self.note_layout_problems();
    }

    /// To be called whenever the packs have been listed.
    pub fn note_layout_problems(&mut self) {
        self.notices.forget_errors();
        for pack in &self.packs {
            self.notices.extend(pack.problems.iter().cloned());
        }
    }

    /// The files that have a name, the highest first, each with the number of its pack.
    pub fn candidates(&self, kind: Kind, name: &str) -> Vec<(usize, File)> {
        let packs = self.packs.iter().enumerate().rev();
        let found =
            packs.filter_map(|(index, pack)| Some((index, pack.asset(kind, name)?.clone())));
        found.collect()
    }

    pub fn has(&self, kind: Kind, name: &str) -> bool {
        (self.packs.iter()).any(|pack| pack.asset(kind, name).is_some())
    }

    /// In the order of the alphabet.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let names: BTreeSet<_> = self
            .packs
            .iter()
            .flat_map(|pack| pack.names(kind))
            .collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// Gives a file's text to `read`, and if that fails, the last text that it accepted.
    pub fn read_text<T>(
        &mut self,
        pack: usize,
        file: &File,
        mut read: impl FnMut(&str, &Place) -> Reading<T>,
    ) -> Result<T, Problem> {
        let pack = &self.packs[pack];
        let place = pack.place(&file.path);
        let key = (pack.id.clone(), file.path.to_lowercase());
        let text = pack
            .read_text(file)
            .map_err(|error| vec![place.failure(error)]);
        match text.and_then(|text| Ok((read(&text, &place)?, text))) {
            Ok((meaning, text)) => {
                self.last_good.insert(key, text);
                Ok(meaning)
            }
            Err(problems) => {
                let first = (problems.first().cloned()).unwrap_or(place.error("cannot be read"));
                self.notices.extend(problems);
                let earlier = self.last_good.get(&key);
                earlier
                    .and_then(|text| read(text, &place).ok())
                    .ok_or(first)
            }
        }
    }

    /// Reads a text file at the top of every pack, the lowest first, each over the result so far.
    pub fn fold<T>(
        &mut self,
        path: &str,
        mut merged: T,
        mut add: impl FnMut(&T, &str, &Place) -> Reading<T>,
    ) -> T {
        for pack in 0..self.packs.len() {
            if let Some(file) = self.packs[pack].file(path).cloned()
                && let Ok(next) =
                    self.read_text(pack, &file, |text, place| add(&merged, text, place))
            {
                merged = next;
            }
        }
        merged
    }

    /// A TOML file merged through the stack, as `interpret` understands it; none if no pack has a
    /// usable version. The tree says where each value came from.
    pub fn merged<T>(
        &mut self,
        path: &str,
        interpret: impl Fn(&Tree) -> Reading<T>,
    ) -> (Option<T>, Tree) {
        let nothing = (None, Tree::empty(Place::nowhere(path)));
        self.fold(path, nothing, |(_, below), text, place| {
            let mut tree = below.clone();
            tree.merge(&Tree::parse(text, place)?);
            Ok((Some(interpret(&tree)?), tree))
        })
    }

    /// One whole TOML file, such as a room. A broken one is an error and not the one below, which
    /// would pass for it.
    pub fn document<T: DeserializeOwned>(
        &mut self,
        kind: Kind,
        name: &str,
    ) -> anyhow::Result<(T, Tree)> {
        let Some((pack, file)) = self.candidates(kind, name).into_iter().next() else {
            let choices = name::listed(&self.names(kind), 30);
            let name = text::printable(name);
            let choices = text::printable(&choices);
            anyhow::bail!(
                "there is no {} `{name}`; choose from {choices}",
                kind.noun()
            );
        };
        Ok(self.read_text(pack, &file, |text, place| {
            let tree = Tree::parse(text, place)?;
            Ok((tree.read()?, tree))
        })?)
    }
}
