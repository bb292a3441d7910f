//! The packs that a player can choose from: bundled, in the user's folder, and beside the binary.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::kind::Kind;
use super::manifest::{self, Manifest, short_name};
use super::name::{self, Fold};
use super::pack::Pack;
use super::problem::{Place, Problem};
use super::text::printable;
use crate::{files, home};

/// A pack as the menu lists it. Its text is safe to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PackInfo {
    /// For `Assets::load` and `Assets::swap`: a bundled pack's name, or a path.
    pub id: String,
    pub title: String,
    /// With none in its manifest, a count of what it brings.
    pub description: String,
    pub author: String,
    pub version: String,
    pub licence: String,
    /// The names of the packs that come on with it.
    pub requires: Vec<String>,
    pub puzzles: usize,
    /// Why it cannot be opened, if so.
    pub error: Option<String>,
}

impl PackInfo {
    pub fn of(id: &str) -> Self {
        Library::default().describe(Path::new(id))
    }
}

/// The bundled packs, and then those that are installed, by name. Reads only their manifests.
pub fn discover_packs() -> Vec<PackInfo> {
    let library = Library::default();
    let bundled = Pack::bundled_names().into_iter().map(Path::new);
    let all = bundled.chain(library.installed().iter().map(PathBuf::as_path));
    all.map(|id| library.describe(id)).collect()
}

/// Looks in the folders of packs at most once, however many packs are asked for.
#[derive(Default)]
pub struct Library {
    installed: OnceCell<Vec<PathBuf>>,
    by_file_name: OnceCell<HashMap<String, PathBuf>>,
    by_own_name: OnceCell<HashMap<String, PathBuf>>,
}

impl Library {
    fn installed(&self) -> &[PathBuf] {
        self.installed.get_or_init(|| installed_in(&pack_folders()))
    }

    pub fn has(&self, name: &str) -> bool {
        self.named(name).is_some()
    }

    /// A bundled or an installed pack. One that is installed goes by its file's name or its own.
    fn named(&self, name: &str) -> Option<Result<Pack, Problem>> {
        if let Some(bundled) = Pack::bundled(name) {
            return Some(Ok(bundled));
        }
        // Reversed, so that the first of two with one name wins.
        let paths = || self.installed().iter().rev();
        let by_file_name = self.by_file_name.get_or_init(|| {
            let names = |path: &PathBuf| {
                [short_name(path), files::name_of(path)].map(|name| (name.folded(), path.clone()))
            };
            paths().flat_map(names).collect()
        });
        let by_own_name = || {
            self.by_own_name.get_or_init(|| {
                let name = |path: &PathBuf| {
                    Some((Manifest::of(&Pack::open(path).ok()?).name, path.clone()))
                };
                paths().filter_map(name).collect()
            })
        };
        let name = name.trim().folded();
        let path = by_file_name.get(&name).or_else(|| by_own_name().get(&name));
        Some(Pack::open(path?))
    }

    /// A bundled pack by its name, or else a path, or else an installed pack by its name. So `neon`
    /// means the same in every folder, and `./neon` is one's own.
    pub fn find(&self, given: &Path) -> Result<Pack, Problem> {
        let name = given.to_string_lossy();
        if given.exists() {
            return Pack::bundled(&name).map_or_else(|| Pack::open(given), Ok);
        }
        self.named(&name).unwrap_or_else(|| {
            let bundled = Pack::bundled_names().into_iter().map(str::to_owned);
            let installed = self.installed().iter().map(|path| short_name(path));
            Err(Place::nowhere(&name).error(format!(
                "there is no such pack; give the path of a folder, .zip or .pak, or one of {}",
                name::listed(&Vec::from_iter(bundled.chain(installed)), 20)
            )))
        })
    }

    /// The given packs, lowest first, each above all that it requires.
    pub fn open_all(&self, given: &[impl AsRef<Path>]) -> Result<Vec<Pack>, Problem> {
        let open = |given: &Path| self.find(given).and_then(accepted);
        let packs = given.iter().map(|given| open(given.as_ref()));
        self.with_requirements(packs.collect::<Result<_, _>>()?)
    }

    /// A required pack is one of those given, or else is looked for by its name, and never as a path.
    pub fn with_requirements(&self, given: Vec<Pack>) -> Result<Vec<Pack>, Problem> {
        let described = |pack: Pack| (Manifest::of(&pack), pack);
        let mut given: Vec<_> = given.into_iter().map(described).map(Some).collect();
        let names = given
            .iter()
            .flatten()
            .map(|(manifest, _)| manifest.name.clone());
        let numbers: HashMap<_, _> = names.zip(0..).collect();
        // A name is met as soon as its pack waits, so packs may even require each other.
        let (mut stack, mut met) = (Vec::new(), HashSet::new());
        for number in 0..given.len() {
            let mut waiting = Vec::from_iter(given[number].take());
            while let Some((manifest, pack)) = waiting.last() {
                met.insert(manifest.name.clone());
                let mut required = manifest.requires.iter().map(|name| name.trim().folded());
                let Some(name) = required.find(|name| !met.contains(name)) else {
                    stack.extend(waiting.pop().map(|(_, pack)| pack));
                    continue;
                };
                let below = match numbers.get(&name).and_then(|number| given[*number].take()) {
                    Some(below) => below,
                    None => {
                        let found = self.named(&name).ok_or_else(|| lacking(pack, &name))?;
                        described(found.and_then(accepted)?)
                    }
                };
                met.insert(name);
                waiting.push(below);
            }
        }
        Ok(stack)
    }

    fn describe(&self, id: &Path) -> PackInfo {
        let mut info = PackInfo {
            id: id.to_string_lossy().into(),
            title: printable(&short_name(id)),
            ..PackInfo::default()
        };
        let stacked = self.find(id).and_then(accepted).and_then(|pack| {
            let manifest = Manifest::of(&pack);
            info.title = printable(&manifest.title.unwrap_or_default());
            info.description = match manifest.description.as_str() {
                _ if pack.is_empty() => {
                    "Nothing in it is read; `bankshot pack check` says why.".into()
                }
                "" => contents(&pack),
                given => printable(given),
            };
            [info.author, info.version, info.licence] =
                [manifest.author, manifest.version, manifest.licence].map(|text| printable(&text));
            info.requires = manifest
                .requires
                .iter()
                .map(|name| printable(name))
                .collect();
            info.puzzles = pack.names(Kind::Puzzle).count();
            self.with_requirements(vec![pack])
        });
        info.error = stacked.err().map(|problem| printable(&problem.message));
        info
    }
}

/// Refuses a pack made for a newer game, whose files might mean something else.
fn accepted(mut pack: Pack) -> Result<Pack, Problem> {
    let problems = Manifest::read(&pack).err().unwrap_or_default();
    if let Some(newer) = problems.iter().find(|problem| problem.is_newer_format) {
        return Err(newer.clone());
    }
    pack.problems.extend(problems);
    Ok(pack)
}

fn lacking(pack: &Pack, required: &str) -> Problem {
    let place = match Manifest::read(pack) {
        Ok((_, tree)) => tree.place_at(&["requires"]).clone(),
        Err(_) => pack.place(manifest::FILE),
    };
    place.error(format!(
        "it requires the pack `{required}`, which is not installed; put that in {}",
        home::packs().display()
    ))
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
