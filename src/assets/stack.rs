//! Packs lying over one another, with the base pack at the bottom.
//!
//! An asset comes from the highest pack that has it, and a table merges through them all. A file
//! that turns out broken is reported, and the last version of it that worked takes its place;
//! failing that, whatever lies below.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::kind::Kind;
use super::name::Fold;
use super::pack::{File, Pack};
use super::problem::{Notices, Place, Problem};
use super::tree::Tree;
use super::{DRAFT, name, text};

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
    /// The text of what is being edited, which is asked for as [`DRAFT`].
    pub draft: Option<(Kind, String)>,
    /// The numbers of the packs that have each asset, lowest first.
    holders: HashMap<(Kind, String), Vec<usize>>,
    /// By pack and lower-case path.
    last_good: HashMap<(Arc<str>, String), String>,
}

impl Stack {
    pub fn replace(&mut self, packs: Vec<Pack>) {
        self.last_good.clear();
        self.packs = packs;
        self.index();
    }

    /// To be called whenever the packs have been listed.
    pub fn index(&mut self) {
        self.notices.forget_errors();
        self.holders.clear();
        for (number, pack) in self.packs.iter().enumerate() {
            self.notices.extend(pack.problems.iter().cloned());
            for kind in Kind::ALL {
                for name in pack.names(kind) {
                    let holders = self.holders.entry((kind, name.to_owned()));
                    holders.or_default().push(number);
                }
            }
        }
    }

    /// The files that have a name, the highest first, each with the number of its pack.
    pub fn candidates(&self, kind: Kind, name: &str) -> Vec<(usize, File)> {
        let key = (kind, name.folded());
        let holders = self.holders.get(&key).into_iter().flatten().rev();
        let file = |&pack: &usize| Some((pack, self.packs[pack].asset(kind, &key.1)?.clone()));
        holders.filter_map(file).collect()
    }

    pub fn has(&self, kind: Kind, name: &str) -> bool {
        self.holders.contains_key(&(kind, name.folded()))
    }

    /// In the order of the alphabet.
    pub fn names(&self, kind: Kind) -> Vec<String> {
        let names: BTreeSet<_> = self
            .packs
            .iter()
            .flat_map(|pack| pack.names(kind))
            .chain(self.draft_of(kind).map(|_| DRAFT))
            .collect();
        names.into_iter().map(str::to_owned).collect()
    }

    fn draft_of(&self, kind: Kind) -> Option<&str> {
        let (own, text) = self.draft.as_ref()?;
        (*own == kind).then_some(text)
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

    /// A file at the top of the packs, from each that has it, the lowest first.
    pub fn layers(&self, path: &str) -> Vec<(usize, File)> {
        let packs = self.packs.iter().enumerate();
        (packs.filter_map(|(number, pack)| Some((number, pack.file(path)?.clone())))).collect()
    }

    /// A TOML file merged through the stack, as `interpret` understands it; none if no pack has a
    /// usable version. The tree says where each value came from.
    ///
    /// All the layers are tried at once, so that many packs cost one reading. If that fails they are
    /// halved, until each broken one is found by itself.
    pub fn merged<T>(
        &mut self,
        path: &str,
        interpret: impl Fn(&Tree) -> Reading<T>,
    ) -> (Option<T>, Tree) {
        let layers = self.layers(path);
        let parse = |(pack, file): &(usize, File)| {
            let pack = &self.packs[*pack];
            let text = pack.read_text(file).ok()?;
            Some((Tree::parse(&text, &pack.place(&file.path)).ok()?, text))
        };
        let parsed: Vec<_> = layers.iter().map(parse).collect();
        let mut merged = (None, Tree::empty(Place::nowhere(path)));
        let mut waiting = Vec::from_iter((!layers.is_empty()).then_some(0..layers.len()));
        while let Some(run) = waiting.pop() {
            let over = |uppers: &[&Tree]| {
                let mut tree = merged.1.clone();
                tree.merge(uppers);
                Ok((Some(interpret(&tree)?), tree))
            };
            let trees = parsed[run.clone()].iter().map(|own| Some(&own.as_ref()?.0));
            if let Some(Ok(next)) = trees.collect::<Option<Vec<_>>>().map(|trees| over(&trees)) {
                merged = next;
                for ((pack, _), (_, text)) in
                    layers[run.clone()].iter().zip(parsed[run].iter().flatten())
                {
                    let key = (self.packs[*pack].id.clone(), path.to_owned());
                    self.last_good.insert(key, text.clone());
                }
            } else if let [(pack, file)] = &layers[run.clone()] {
                let read = |text: &str, place: &Place| over(&[&Tree::parse(text, place)?]);
                if let Ok(next) = self.read_text(*pack, file, read) {
                    merged = next;
                }
            } else {
                let middle = run.start.midpoint(run.end);
                waiting.extend([middle..run.end, run.start..middle]);
            }
        }
        merged
    }

    /// A merged file of named entries, which is empty if no pack has a usable one.
    pub fn entries<T: DeserializeOwned>(&mut self, path: &str) -> BTreeMap<String, T> {
        self.merged(path, Tree::read).0.unwrap_or_default()
    }

    /// One whole TOML file, such as a room. A broken one is an error and not the one below, which
    /// would pass for it.
    pub fn document<T: DeserializeOwned>(
        &mut self,
        kind: Kind,
        name: &str,
    ) -> anyhow::Result<(T, Tree)> {
        if let Some(text) = self.draft_of(kind).filter(|_| name == DRAFT) {
            let tree = Tree::parse(text, &Place::nowhere(DRAFT));
            let read = tree.and_then(|tree| Ok((tree.read()?, tree)));
            return read.map_err(|mut problems| problems.swap_remove(0).into());
        }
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
