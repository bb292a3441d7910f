//! One file by itself, read just as it would be in a pack.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::kind::Kind;
use super::pack::{File, Pack};
use super::problem::Place;
use super::stack::OVER_BASE;
use super::{Assets, Model, Picture, Sound, TankParts, formats, signature};

pub enum Inspection {
    Texture(Picture),
    Sound(Sound),
    Model {
        model: Arc<Model>,
        as_tank: TankParts,
        /// These know its textures, and hold its warnings.
        assets: Box<Assets>,
    },
}

impl Inspection {
    /// An error names the file as it was given.
    pub fn of(path: &Path) -> Result<Self> {
        Ok(Self::read(path).map_err(|error| {
            let given = Place::nowhere(&path.to_string_lossy());
            let mut problem = given.failure(error);
            problem.place = Place {
                line: problem.place.line,
                ..given
            };
            problem
        })?)
    }

    fn read(path: &Path) -> Result<Self> {
        let file = File::on_disk(path)?;
        let bytes = Pack::default().read(&file)?;
        let extension = file.extension();
        Ok(match signature::kind_of(&bytes, &extension) {
            Some(Kind::Texture) => Self::Texture(formats::decode_picture(&bytes, &extension)?),
            Some(Kind::Sound) => Self::Sound(formats::decode_sound(&bytes, &extension)?),
            Some(Kind::Model) => {
                let (pack, file) = pack_holding(path).unwrap_or_else(|| (Pack::around(path), file));
                let mut assets = Assets::over_base(vec![pack]);
                assets.take_notices();
                let model = assets.decode_model(OVER_BASE, &file, &bytes)?;
                assets.models.set(&file.name(), model.clone());
                for picture in &model.pictures {
                    assets.texture(&picture.name);
                }
                assets.warn_of_dropped(&assets.stack.packs[OVER_BASE].place(&file.path), &model);
                Self::Model {
                    as_tank: TankParts::of(&model),
                    model,
                    assets: Box::new(assets),
                }
            }
            _ => {
                let formats = [Kind::Texture, Kind::Sound, Kind::Model].map(Kind::extensions);
                bail!(
                    "this is not a texture, sound or model ({}); \
                     for a pack or its other files, use `bankshot pack check`",
                    formats.concat().join(", ")
                )
            }
        })
    }
}

/// A model within a `models` folder may have its textures elsewhere in that pack.
fn pack_holding(path: &Path) -> Option<(Pack, File)> {
    const MAX_FOLDERS_UP: usize = 4;
    let path = std::path::absolute(path).ok()?;
    let is_models = |folder: &&Path| {
        (folder.file_name()).is_some_and(|name| name.eq_ignore_ascii_case(Kind::Model.folder()))
    };
    let root = path
        .ancestors()
        .take(MAX_FOLDERS_UP)
        .find(is_models)?
        .parent()?;
    let pack = Pack::open(root).ok()?;
    let within = path.strip_prefix(root).ok()?.to_str()?.replace('\\', "/");
    let file = pack.file(&within)?.clone();
    Some((pack, file))
}
