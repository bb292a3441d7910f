//! pack.toml: what a pack says of itself.

use std::path::Path;

use glam::Vec3;
use serde::Deserialize;

use super::name::Fold;
use super::pack::Pack;
use super::stack::Reading;
use super::tree::Tree;
use super::tree::bounds::within;

pub const FILE: &str = "pack.toml";

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    /// What other packs and replays call it. It is its file's name unless given.
    pub name: String,
    pub title: Option<String>,
    pub description: String,
    pub author: String,
    pub version: String,
    #[serde(alias = "license")]
    pub licence: String,
    /// The names of the packs that must lie below it.
    pub requires: Vec<String>,
    /// Its first puzzles, in order. The others follow by the alphabet.
    pub puzzles: Vec<String>,
    /// The least ambient light of every room.
    #[serde(deserialize_with = "within::<0, 2, _, _>")]
    pub ambient: Option<Vec3>,
}

impl Manifest {
    /// As its maker wrote it, with the tree that places each value.
    pub fn read(pack: &Pack) -> Reading<(Self, Tree)> {
        let Some(file) = pack.file(FILE) else {
            return Ok(Default::default());
        };
        let place = pack.place(&file.path);
        let text = (pack.read_text(file)).map_err(|error| vec![place.failure(error)])?;
        let tree = Tree::parse(&text, &place)?;
        Ok((tree.read()?, tree))
    }

    /// With its name and title filled in. A broken one counts as empty.
    pub fn of(pack: &Pack) -> Self {
        let (mut manifest, _) = Self::read(pack).unwrap_or_default();
        let file_name = short_name(Path::new(&*pack.id));
        manifest.name = match manifest.name.trim() {
            "" => file_name.folded(),
            given => given.folded(),
        };
        manifest.title.get_or_insert(file_name);
        manifest
    }
}

/// An archive's extension is no part of its name.
pub fn short_name(path: &Path) -> String {
    match path.file_stem().filter(|_| path.is_file()) {
        Some(stem) => stem.to_string_lossy().into(),
        None => crate::files::name_of(&std::path::absolute(path).unwrap_or(path.to_owned())),
    }
}
