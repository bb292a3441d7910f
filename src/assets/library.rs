//! The packs that a player can choose from: bundled, in the user's folder, and beside the binary.

use std::path::{Path, PathBuf};
use std::{env, fs};

use glam::Vec3;
use serde::Deserialize;

use super::kind::Kind;
use super::pack::Pack;
use super::problem::{Place, Problem};
use super::stack::Reading;
use super::tree::Tree;
use super::tree::bounds::within;
use super::{name, text};
use crate::{files, home};

/// pack.toml: what a pack says of itself.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    pub title: Option<String>,
    pub description: String,
    pub author: String,
    /// The least ambient light of every room.
    #[serde(deserialize_with = "within::<0, 2, _, _>")]
    pub ambient: Option<Vec3>,
}

impl Manifest {
    pub fn read(pack: &Pack) -> Reading<Self> {
        let Some(file) = pack.file("pack.toml") else {
            return Ok(Self::default());
        };
        let place = pack.place(&file.path);
        let text = pack
            .read_text(file)
            .map_err(|error| vec![place.failure(error)])?;
        Tree::parse(&text, &place)?.read()
    }
}

/// A pack as the menu lists it. Its text is safe to show.
#[derive(Clone, Debug, PartialEq)]
pub struct PackInfo {
    /// For `Assets::load` and `Assets::swap`: a bundled pack's name, or a path.
    pub id: String,
    pub title: String,
    /// With none in its manifest, a count of what it brings.
    pub description: String,
    pub author: String,
    /// Why it cannot be opened, if so.
    pub error: Option<String>,
}

/// The bundled packs, and then those that are installed, by name. Reads only their manifests.
pub fn discover_packs() -> Vec<PackInfo> {
    let bundled = Pack::bundled_names().into_iter().map(PathBuf::from);
    let all = bundled.chain(installed_in(&pack_folders()));
    all.map(|id| describe(&id)).collect()
}

fn pack_folders() -> Vec<PathBuf> {
    let beside_binary = env::current_exe().map(|binary| binary.with_file_name("packs"));
    let mut folders: Vec<_> = [home::packs()].into_iter().chain(beside_binary).collect();
    folders.dedup();
    folders
}

fn installed_in(folders: &[PathBuf]) -> Vec<PathBuf> {
    let is_pack = |path: &PathBuf| {
        let file_name = files::name_of(path).to_lowercase();
        let is_archive = matches!(name::split_extension(&file_name).1, "zip" | "pak" | "pk3");
        !file_name.starts_with('.') && file_name != "__macosx" && (is_archive || path.is_dir())
    };
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    let mut packs: Vec<_> = entries.map(|entry| entry.path()).filter(is_pack).collect();
    packs.sort_by_key(|path| files::name_of(path).to_lowercase());
    packs
}

/// An archive's extension is no part of its name.
fn short_name(path: &Path) -> String {
    match path.file_stem().filter(|_| path.is_file()) {
        Some(stem) => stem.to_string_lossy().into(),
        None => files::name_of(path),
    }
}

fn describe(id: &Path) -> PackInfo {
    let pack = open(id);
    let manifest = pack
        .as_ref()
        .ok()
        .and_then(|pack| Manifest::read(pack).ok());
    let manifest = manifest.unwrap_or_default();
    let description = match &pack {
        Ok(pack) if pack.is_empty() => {
            "Nothing in it is read; `bankshot pack check` says why.".to_owned()
        }
        Ok(pack) if manifest.description.is_empty() => contents(pack),
        _ => manifest.description,
    };
    PackInfo {
        id: id.to_string_lossy().into(),
        title: text::printable(&manifest.title.unwrap_or_else(|| short_name(id))),
        description: text::printable(&description),
        author: text::printable(&manifest.author),
        error: pack.err().map(|problem| text::printable(&problem.message)),
    }
}

/// `2 textures, 1 sound`.
fn contents(pack: &Pack) -> String {
    let counted = |kind: Kind| match pack.names(kind).count() {
        0 => None,
        1 => Some(format!("1 {}", kind.noun())),
        count => Some(format!("{count} {}", kind.folder())),
    };
    let counts: Vec<_> = Kind::ALL.into_iter().filter_map(counted).collect();
    counts.join(", ")
}

/// A bundled pack by its name, or else a path, or else an installed pack by its name. So `neon`
/// means the same in every folder, and `./neon` is one's own.
pub(super) fn find(given: &Path) -> Result<Pack, Problem> {
    let name = given.to_string_lossy();
    if let Some(bundled) = Pack::bundled(&name) {
        return Ok(bundled);
    }
    if given.exists() {
        return Pack::open(given);
    }
    let installed = installed_in(&pack_folders());
    let is_named = |path: &&PathBuf| {
        [short_name(path), files::name_of(path)]
            .iter()
            .any(|own| own.to_lowercase() == name.to_lowercase())
    };
    if let Some(path) = installed.iter().find(is_named) {
        return Pack::open(path);
    }
    let bundled = Pack::bundled_names().into_iter().map(str::to_owned);
    let choices: Vec<_> = bundled
        .chain(installed.iter().map(|path| short_name(path)))
        .collect();
    Err(Place::nowhere(&name).error(format!(
        "there is no such pack; give the path of a folder, .zip or .pak, or one of {}",
        name::listed(&choices, 20)
    )))
}

/// As [`find`], but refuses a pack made for a newer game, whose files might mean something else.
pub(super) fn open(given: &Path) -> Result<Pack, Problem> {
    let mut pack = find(given)?;
    let problems = Manifest::read(&pack).err().unwrap_or_default();
    if let Some(newer) = problems.iter().find(|problem| problem.is_newer_format) {
        return Err(newer.clone());
    }
    pack.problems.extend(problems);
    Ok(pack)
}
