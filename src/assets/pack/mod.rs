//! A pack: a folder, a zip, a Quake PAK or a part of the binary, seen as one list of files.
//!
//! Every read goes through that list, and never through a path that a pack's file names. That is
//! what keeps a pack from reaching outside itself.

mod archive;
mod delta_filter;
mod folder;
mod layout;

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use archive::Archive;
use flate2::bufread::DeflateDecoder;

use super::kind::Kind;
use super::name::Fold;
use super::problem::{Place, Problem};
use super::{limits, name, text};

/// Each file's path, size and deflated bytes. A `static`, so that the binary has only one copy.
static EMBEDDED: &[(&str, u64, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
/// The folder of `data/` that holds the bundled packs, and so is no part of the base pack.
const BUNDLED_FOLDER: &str = "packs/";

#[derive(Clone)]
enum Content {
    Embedded(&'static [u8]),
    Disk(PathBuf),
    /// The number of an entry in the pack's archive.
    Archived(usize),
}

#[derive(Clone)]
pub struct File {
    /// From the pack's root, with forward slashes, in the letter case that its maker chose.
    pub path: String,
    size: u64,
    content: Content,
}

/// What a folder or an archive holds, before it is known where in it the pack starts.
#[derive(Default)]
struct Listing {
    files: Vec<File>,
    /// Files that are never read, each with the reason.
    refused: Vec<(String, &'static str)>,
}

#[derive(Default)]
pub struct Pack {
    /// A path as it was given, or a bundled pack's name. Empty for the base pack.
    pub id: Arc<str>,
    /// Where it is on disk, and a digest of its files' names, sizes and times when it was listed.
    watched: Option<(PathBuf, u64)>,
    /// That digest as it was at the last look.
    last_seen: u64,
    archive: Option<Archive>,
    /// By lower-case path.
    files: BTreeMap<String, File>,
    /// The lower-case path of each asset, by kind and name.
    assets: BTreeMap<(Kind, String), String>,
    /// What is amiss in how it is laid out.
    pub problems: Vec<Problem>,
    /// Its files that the game has no use for. Only its maker is told of them.
    pub unread: Vec<Problem>,
}

impl Pack {
    pub fn base() -> Self {
        Self::embedded("", "")
    }

    pub fn bundled_names() -> Vec<&'static str> {
        let mut names: Vec<_> = (EMBEDDED.iter())
            .filter_map(|(path, ..)| path.strip_prefix(BUNDLED_FOLDER)?.split('/').next())
            .collect();
        names.dedup();
        names
    }

    pub fn bundled(name: &str) -> Option<Self> {
        let name =
            (Self::bundled_names().into_iter()).find(|own| own.eq_ignore_ascii_case(name))?;
        Some(Self::embedded(name, &format!("{BUNDLED_FOLDER}{name}/")))
    }

    fn embedded(id: &str, prefix: &str) -> Self {
        let file = |&(path, size, deflated): &(&str, u64, &'static [u8])| {
            let path = path.strip_prefix(prefix)?;
            (!path.starts_with(BUNDLED_FOLDER)).then(|| File {
                path: path.to_owned(),
                size,
                content: Content::Embedded(deflated),
            })
        };
        let mut pack = Self {
            id: id.into(),
            ..Self::default()
        };
        pack.lay_out(EMBEDDED.iter().filter_map(file).collect());
        pack
    }

    /// Opens a folder, or an archive of either format whatever its extension.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let id: Arc<str> = path.to_string_lossy().into();
        Self::list(path, id.clone()).map_err(|error| Place::nowhere(&id).failure(error))
    }

    fn list(path: &Path, id: Arc<str>) -> Result<Self> {
        let metadata = fs::metadata(path).context("cannot open it")?;
        let (listing, archive, stamp) = if metadata.is_dir() {
            let (listing, stamp) = folder::list(path)?;
            (listing, None, stamp)
        } else if metadata.is_file() {
            let (archive, listing) = Archive::open(path)?;
            (listing, Some(archive), folder::stamp(&metadata))
        } else {
            bail!("a pack is a folder, a .zip or a .pak, and this is none of them");
        };
        let sizes = listing.files.iter().map(|file| file.size);
        limits::PACK_BYTES.check(sizes.fold(0, u64::saturating_add))?;
        let mut pack = Self {
            id,
            watched: Some((path.to_owned(), stamp)),
            archive,
            ..Self::default()
        };
        for (path, reason) in listing.refused {
            pack.problems.push(pack.place(&path).error(reason));
        }
        pack.lay_out(layout::without_wrapper(listing.files)?);
        Ok(pack)
    }

    /// The surroundings of a file that is in no pack: the files beside it and just below.
    pub fn around(path: &Path) -> Self {
        let files = folder::list_nearby(&Path::new(".").join(path).with_file_name(""));
        let keyed = |file: File| (file.path.folded(), file);
        Self {
            files: files.into_iter().map(keyed).collect(),
            ..Self::default()
        }
    }

    /// Lists the pack again if it has changed on disk and then held still since the last look, so
    /// that a file is not caught in the middle of a save. While it cannot be listed, it stays as it was.
    pub fn refresh(&mut self) -> Result<bool, Problem> {
        let Some((path, old_stamp)) = &mut self.watched else {
            return Ok(false);
        };
        let stamp = match self.archive {
            Some(_) => fs::metadata(&*path).ok().map(|file| folder::stamp(&file)),
            None => folder::list(path).ok().map(|(_, stamp)| stamp),
        };
        let stamp = stamp.unwrap_or_default();
        let is_settled = std::mem::replace(&mut self.last_seen, stamp) == stamp;
        if !is_settled || std::mem::replace(old_stamp, stamp) == stamp {
            return Ok(false);
        }
        *self = Self::open(path)?;
        Ok(true)
    }

    /// In a lower-case folder, given with its closing slash, or anywhere below it.
    pub fn files_under<'a>(&'a self, folder: &str) -> impl Iterator<Item = &'a File> + use<'a> {
        let folder = folder.to_owned();
        (self.files.range(folder.clone()..))
            .take_while(move |(path, _)| path.starts_with(&folder))
            .map(|(_, file)| file)
    }

    /// By its path in any letter case.
    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.get(&path.folded())
    }

    /// By its bare name.
    pub fn asset(&self, kind: Kind, name: &str) -> Option<&File> {
        self.files.get(self.assets.get(&(kind, name.to_owned()))?)
    }

    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &str> {
        (self.assets.keys())
            .filter(move |(own, _)| *own == kind)
            .map(|(_, name)| name.as_str())
    }

    pub fn place(&self, path: &str) -> Place {
        Place {
            pack: self.id.clone(),
            ..Place::nowhere(path)
        }
    }

    pub fn read(&self, file: &File) -> Result<Vec<u8>> {
        limits::FILE_BYTES.check(file.size)?;
        self.read_start(file, file.size)
    }

    pub fn read_text(&self, file: &File) -> Result<String> {
        limits::TEXT_BYTES.check(file.size)?;
        Ok(text::decode(&self.read(file)?))
    }

    /// Reads at least the first `length` bytes, if there are so many.
    pub fn read_start(&self, file: &File, length: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match &file.content {
            Content::Embedded(deflated) => {
                DeflateDecoder::new(*deflated)
                    .take(length)
                    .read_to_end(&mut bytes)?;
                delta_filter::undo(&mut bytes);
            }
            Content::Disk(path) => {
                fs::File::open(path)
                    .and_then(|file| file.take(length).read_to_end(&mut bytes))
                    .context("cannot read it")?;
            }
            Content::Archived(entry) => {
                let archive = self.archive.as_ref().context("its archive is closed")?;
                archive.read(*entry, length, &mut bytes)?;
            }
        }
        Ok(bytes)
    }
}

impl File {
    /// A file that is in no pack.
    pub fn on_disk(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).context("cannot open it")?;
        if !metadata.is_file() {
            bail!("this is not a file; for a whole pack, use `bankshot pack check`");
        }
        Ok(Self {
            path: crate::files::name_of(path),
            size: metadata.len(),
            content: Content::Disk(path.to_owned()),
        })
    }

    /// For a model: whether it is one for players to drive.
    pub fn is_tank(&self) -> bool {
        self.name() == "tank" || self.path.folded().starts_with("models/tanks/")
    }

    /// In lower case, without folder or extension.
    pub fn name(&self) -> String {
        name::split_extension(&self.path).0.trim().folded()
    }

    /// In lower case.
    pub fn extension(&self) -> String {
        name::split_extension(&self.path).1.to_lowercase()
    }
}
