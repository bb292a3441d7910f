//! pack.toml: what a pack says of itself.

use glam::Vec3;
use serde::Deserialize;

use super::pack::Pack;
use super::stack::Reading;
use super::tree::Tree;
use super::tree::bounds::within;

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
