//! Where a player's own works are kept, and how one is opened or begun.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::{Document, Edit, Subject, WorkFile};
use crate::assets::{Assets, name};
use crate::files;
use crate::sim::{Puzzle, World};

const OWN_PACK: &str = "my_works";
const MAX_NAME_CHARS: usize = 40;

/// Something that is open for editing.
pub struct Work {
    pub subject: Subject,
    pub file: WorkFile,
    pub document: Document,
}

/// A file of a pack, for a list.
pub struct Listed {
    pub subject: Subject,
    pub path: PathBuf,
    /// Its file's name, if it cannot be read. It is not yet safe to show.
    pub title: String,
    changed: Option<SystemTime>,
}

/// The pack that new works go into, given the folder of the player's data.
pub fn own_pack(data: &Path) -> PathBuf {
    data.join("packs").join(OWN_PACK)
}

impl Work {
    pub fn begin(subject: Subject, pack: &Path) -> Result<Self> {
        let name = format!("my_{}", subject.noun());
        Self::in_pack(subject, pack, &name, subject.starter())
    }

    /// A file that is not there yet is begun, if its folder says what it is to be.
    pub fn open(path: &Path) -> Result<Self> {
        let by_folder = Subject::of_path(path).map(|(subject, _)| subject);
        let is_toml = path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let (file, document) = match by_folder {
            Some(subject) if is_toml && !path.exists() => {
                WorkFile::unwritten(path, subject.starter())?
            }
            None if is_toml && !path.exists() => bail!(
                "cannot edit {}: there is no such file. To begin one, name it in a pack's \
                 puzzles, rooms or floors, such as mypack/puzzles/first.toml",
                path.display()
            ),
            _ => WorkFile::open(path)?,
        };
        let Some(subject) = Subject::of_contents(document.value()).or(by_folder) else {
            bail!("{} is not a puzzle, a room or a floor", path.display());
        };
        Ok(Self {
            subject,
            file,
            document,
        })
    }

    /// A copy of what a world was started from.
    pub fn remix(
        world: &World,
        assets: &mut Assets,
        pack: &Path,
        keeps_proof: bool,
    ) -> Result<Self> {
        let (subject, name, text) = source_of(world, assets)?;
        // What a file's name says of the order of play does not hold for its copy.
        let name = name.trim_start_matches(|it: char| it.is_ascii_digit() || it == '_');
        let name = String::from_iter(name.chars().take(MAX_NAME_CHARS));
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        let mut copy = Document::new(text)?;
        let title = format!("{} remix", copy.value().text("title").unwrap_or(&name));
        copy.apply(&[Edit::set("title", title.as_str())])?;
        if !keeps_proof {
            copy.apply(&[Edit::Remove("solution".into())])?;
        }
        Self::in_pack(subject, pack, &format!("{name}_remix"), copy.text())
    }

    fn in_pack(subject: Subject, pack: &Path, name: &str, text: &str) -> Result<Self> {
        let path = pack
            .join(subject.kind().folder())
            .join(format!("{name}.toml"));
        let (file, document) = WorkFile::unwritten(&unused_beside(&path), text)?;
        Ok(Self {
            subject,
            file,
            document,
        })
    }

    /// The folder of the pack that it is in.
    pub fn pack(&self) -> Option<&Path> {
        pack_of(self.file.path())
    }
}

pub fn pack_of(path: &Path) -> Option<&Path> {
    Subject::of_path(path)?.1.parent()
}

fn source_of(world: &World, assets: &mut Assets) -> Result<(Subject, String, String)> {
    if let Some((name, puzzle)) = &world.setup.puzzle {
        let is_on_file = assets.puzzle(name).is_ok_and(|(own, _)| own == *puzzle);
        let (name, text) = match is_on_file {
            true => (name.clone(), assets.source(Subject::Puzzle.kind(), name)?),
            false => (puzzle.title.to_lowercase(), written_out(puzzle)?),
        };
        return Ok((Subject::Puzzle, name, text));
    }
    if world.is_real_time() {
        let (name, text) = assets.floor_source(world.setup.floor, world.setup.seed)?;
        return Ok((Subject::Floor, name, text));
    }
    let name = name::bare(&world.level.name);
    let text = assets.source(Subject::Room.kind(), &name);
    Ok((
        Subject::Room,
        name,
        text.context("this room cannot be remixed")?,
    ))
}

/// For a puzzle that came with no file, as a shared one does.
fn written_out(puzzle: &Puzzle) -> Result<String> {
    let plain = Document::new(toml::to_string(puzzle)?)?;
    let mut tidy = Document::new("")?;
    tidy.apply(&[Edit::set("", plain.value().clone())])?;
    Ok(tidy.text().to_owned())
}

/// The path itself if nothing is there, or else the same with the first number that is free.
pub fn unused_beside(path: &Path) -> PathBuf {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (mut free, mut number) = (path.to_owned(), 1);
    while free.exists() {
        number += 1;
        free.set_file_name(format!("{stem}_{number}.toml"));
    }
    free
}

/// A pack's puzzles, rooms and floors, with the last to be changed first.
pub fn list(pack: &Path) -> Vec<Listed> {
    let mut works = Vec::new();
    for subject in Subject::ALL {
        let entries = fs::read_dir(pack.join(subject.kind().folder()));
        for path in entries.into_iter().flatten().flatten().map(|it| it.path()) {
            let name = files::name_of(&path);
            if name.starts_with('.') || !name.to_lowercase().ends_with(".toml") {
                continue;
            }
            let opened = WorkFile::open(&path).ok();
            let title = opened.and_then(|(_, it)| Some(it.value().text("title")?.to_owned()));
            works.push(Listed {
                subject,
                title: title.unwrap_or(name),
                changed: fs::metadata(&path).and_then(|it| it.modified()).ok(),
                path,
            });
        }
    }
    works.sort_by(|a, b| b.changed.cmp(&a.changed).then_with(|| a.path.cmp(&b.path)));
    works
}
