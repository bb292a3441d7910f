//! Makes sense of a list of files: where the pack starts, which file has which name, and what to
//! tell a maker about files that the game will not see.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};

use super::{File, Pack};
use crate::assets::kind::Kind;
use crate::assets::name::Fold;
use crate::assets::problem::Problem;
use crate::assets::{name, signature};

/// The files that are read at a pack's top.
const TABLES: &[&str] = &[
    "pack.toml",
    "materials.txt",
    "materials.toml",
    "textures.toml",
    "effects.toml",
    "themes.toml",
    "sounds.toml",
    "rules.toml",
    "weapons.toml",
    "dungeon.toml",
    "enemies.toml",
    "upgrades.toml",
    "rivals.toml",
    "looks.toml",
    "music.toml",
];
/// More files than this with one complaint get one warning between them.
const MAX_WARNED_SINGLY: usize = 3;

/// What systems and editors leave lying about.
pub fn is_junk(file_name: &str) -> bool {
    let file_name = file_name.to_lowercase();
    let extension = name::split_extension(&file_name).1;
    file_name.is_empty()
        || file_name.starts_with('.')
        || file_name.ends_with('~')
        || ["__macosx", "thumbs.db", "desktop.ini"].contains(&file_name.as_str())
        || ["bak", "tmp", "swp", "orig", "part", "blend1"].contains(&extension)
}

/// Drops the folders that an archive or a download put around the pack.
pub fn without_wrapper(files: Vec<File>) -> Result<Vec<File>> {
    let start_of_pack = |file: &File| {
        let slashes = file.path.match_indices('/').map(|(slash, _)| slash + 1);
        let (depth, start) = [0]
            .into_iter()
            .chain(slashes)
            .enumerate()
            .find(|(_, start)| {
                let rest = file.path[*start..].to_lowercase();
                Kind::of_path(&rest).is_some() || TABLES.contains(&rest.as_str())
            })?;
        Some((depth, file.path[..start].to_owned()))
    };
    let starts: BTreeSet<_> = files.iter().filter_map(start_of_pack).collect();
    let shallowest = starts.first().map(|(depth, _)| *depth);
    let roots: Vec<_> = (starts.iter())
        .filter(|(depth, _)| Some(*depth) == shallowest)
        .map(|(_, root)| root)
        .collect();
    let root = match roots[..] {
        [] => return Ok(files),
        [root] => root,
        _ => bail!(
            "this holds several packs ({}); give one of them by itself",
            name::listed(&roots, 5)
        ),
    };
    let unwrapped = |file: File| {
        let path = file.path.strip_prefix(root)?.to_owned();
        Some(File { path, ..file })
    };
    Ok(files.into_iter().filter_map(unwrapped).collect())
}

/// Warnings, gathered by their advice: the files, each with a detail of its own.
type Complaints = BTreeMap<String, Vec<(String, String)>>;

impl Pack {
    pub(super) fn lay_out(&mut self, mut files: Vec<File>) {
        let (mut complaints, mut others) = (Complaints::new(), Vec::new());
        // Winners come first: by format, then the shallower, then in the order of the alphabet.
        files.sort_by_cached_key(|file| {
            let read = Kind::of_path(&file.path.to_lowercase()).map_or(&[][..], Kind::extensions);
            let rank = read.iter().position(|own| *own == file.extension());
            let depth = file.path.matches('/').count();
            (rank.unwrap_or(usize::MAX), depth, file.path.clone())
        });
        for file in files {
            let key = file.path.folded();
            if let Some((detail, advice)) = self.admit(&key, &file) {
                let complaint = (file.path.clone(), detail);
                complaints.entry(advice).or_default().push(complaint);
            } else {
                others.push(key.clone());
            }
            self.files.entry(key).or_insert(file);
        }
        self.problems.extend(self.warnings(complaints));
        let mut unread = Complaints::new();
        for key in others {
            let file = &self.files[&key];
            if let Some(advice) = self.advice_if_unread(&key, file) {
                let complaint = (file.path.clone(), "not read".to_owned());
                unread.entry(advice).or_default().push(complaint);
            }
        }
        self.unread = self.warnings(unread);
    }

    fn warnings(&self, complaints: Complaints) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for (advice, files) in complaints {
            let (shown, others) = match files.len() {
                count if count > MAX_WARNED_SINGLY => {
                    (1, format!(" (and {} more files like it)", count - 1))
                }
                count => (count, String::new()),
            };
            for (path, detail) in &files[..shown] {
                let warning = self
                    .place(path)
                    .warning(format!("{detail}{others}; {advice}"));
                warnings.push(warning);
            }
        }
        warnings
    }

    /// For a file that drew no other complaint. Notes, and the editor's own file of something that
    /// has been exported, are expected in a pack.
    fn advice_if_unread(&self, key: &str, file: &File) -> Option<String> {
        const NOTES: [&str; 8] = ["", "txt", "md", "pdf", "html", "rtf", "url", "license"];
        let extension = file.extension();
        let kind = Kind::of_extension(&extension);
        let is_among_models = Kind::of_path(key) == Some(Kind::Model);
        if is_among_models && extension == "toml" {
            return self.advice_if_no_model(file);
        }
        let is_beside_a_model = is_among_models
            && (["mtl", "bin"].contains(&&*extension)
                || Kind::Texture.extensions().contains(&&*extension));
        let is_exported = kind.is_some_and(|kind| self.asset(kind, &file.name()).is_some());
        let is_read =
            Kind::of_path(key).is_some_and(|kind| self.asset(kind, &file.name()).is_some());
        if is_read
            || is_exported
            || is_beside_a_model
            || NOTES.contains(&&*extension)
            || TABLES.contains(&key)
            || key.starts_with("preview.")
        {
            return None;
        }
        Some(match (extension.as_str(), kind) {
            ("map" | "bsp" | "vmf", _) => {
                "export the level as glTF, and make a room of that mesh".to_owned()
            }
            ("zip" | "pak" | "pk3" | "rar" | "7z" | "wad", _) => {
                "unpack it into the pack".to_owned()
            }
            (_, Some(kind)) if extension != "toml" => format!(
                "export it into {}/ as one of {}",
                kind.folder(),
                kind.extensions().join(", ")
            ),
            _ => format!("the game has no use for .{extension} files"),
        })
    }

    /// A model's settings count only beside it, under its name.
    fn advice_if_no_model(&self, settings: &File) -> Option<String> {
        let folder = |file: &File| name::folder_of(&file.path).folded();
        let is_beside = |model: &&str| {
            (self.asset(Kind::Model, model)).is_some_and(|model| folder(model) == folder(settings))
        };
        let (own, beside) = (settings.name(), self.names(Kind::Model).filter(is_beside));
        if is_beside(&own.as_str()) {
            return None;
        }
        Some(match name::nearest(&own, beside) {
            Some(meant) => format!("no model beside it has its name; did you mean `{meant}`?"),
            None => "a model's settings go beside it, under its name".to_owned(),
        })
    }

    /// Whether the game will find anything at all in it.
    pub fn is_empty(&self) -> bool {
        self.assets.is_empty() && TABLES.iter().all(|table| self.file(table).is_none())
    }

    /// Gives a file its name, or says why it has none and what to do, if anyone would want to know.
    fn admit(&mut self, key: &str, file: &File) -> Option<(String, String)> {
        let shadowed_by = |winner: &File| {
            let detail = format!("not used, since {} has the same name", winner.path);
            Some((detail, "remove or rename one of them".to_owned()))
        };
        if let Some(winner) = self.files.get(key) {
            return shadowed_by(winner);
        }
        if let Some((_, table)) = key
            .rsplit_once('/')
            .filter(|(_, last)| TABLES.contains(last))
        {
            let advice = format!("{table} belongs at the top of the pack, beside textures/");
            return Some(("not read where it is".into(), advice));
        }
        let extension = file.extension();
        let Some(kind) = Kind::of_path(key) else {
            return stray(key, &extension);
        };
        let winner = self.asset(kind, &file.name());
        if kind.extensions().contains(&extension.as_str()) || self.is_by_content(file, kind) {
            if let Some(winner) = winner {
                return shadowed_by(winner);
            }
            self.assets.insert((kind, file.name()), key.to_owned());
            return None;
        }
        let is_text = kind.extensions() == ["toml"];
        if kind.foreign_extensions().contains(&extension.as_str()) && winner.is_none() {
            let detail = format!("the .{extension} format is not read");
            let advice = format!("export it as one of {}", kind.extensions().join(", "));
            Some((detail, advice))
        } else if is_text && key.contains(".toml.") {
            Some(("not read".into(), "end its name with .toml".into()))
        } else if kind == Kind::Model || extension == "toml" && is_text {
            // A model's pictures, buffers and settings lie beside it.
            None
        } else {
            misplaced(&extension)
        }
    }

    /// For a file whose extension says nothing.
    fn is_by_content(&self, file: &File, kind: Kind) -> bool {
        const SIGNATURE_BYTES: u64 = 32;
        let extension = file.extension();
        !["mtl", "bin", "txt", "md", "toml"].contains(&extension.as_str())
            && (self.read_start(file, SIGNATURE_BYTES))
                .is_ok_and(|start| signature::kind(&start) == Some(kind))
    }
}

/// A file outside every folder that is read.
fn stray(key: &str, extension: &str) -> Option<(String, String)> {
    if TABLES.contains(&key) || key.starts_with("preview.") {
        return None;
    }
    if let Some((folder, _)) = key.split_once('/') {
        let fitting = Kind::ALL
            .into_iter()
            .filter(|kind| kind.extensions().contains(&extension));
        if let Some(right) = name::nearest(folder, fitting.map(Kind::folder)) {
            let detail = format!("the folder `{folder}` is not read");
            return Some((detail, format!("did you mean `{right}`?")));
        }
    } else {
        // `materials.txt.txt` and `rules.txt` are slips too.
        let stem = |file: &'static str| file.split('.').next().unwrap_or(file);
        let own_stem = key.split('.').next().unwrap_or(key);
        let has_own_stem = |table: &&'static str| name::nearest(own_stem, [stem(table)]).is_some();
        let right = name::nearest(key, TABLES.iter().copied())
            .or(TABLES.iter().copied().find(has_own_stem));
        if let Some(right) =
            right.filter(|_| ["toml", "txt", "tml", "ini", ""].contains(&extension))
        {
            return Some(("not read".into(), format!("did you mean `{right}`?")));
        }
    }
    misplaced(extension)
}

fn misplaced(extension: &str) -> Option<(String, String)> {
    let is_read = |kind: &Kind| kind.extensions().contains(&extension);
    let kind = Kind::ALL.into_iter().find(is_read)?;
    let example = match kind {
        Kind::Texture => "textures/floor.png or textures/wall.png",
        Kind::Sound => "sounds/explosion.wav",
        Kind::Model => "models/tank.glb",
        _ => "rooms/hall.toml",
    };
    let advice = format!(
        "a {} belongs in {}/, under the name of the one that it replaces, such as {example}",
        kind.noun(),
        kind.folder()
    );
    Some(("not read where it is".into(), advice))
}
