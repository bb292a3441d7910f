//! Each format is tried on files that are written here from its specification.

mod damage;
mod gltf;
mod models;
mod pictures;
pub mod samples;
mod sounds;
mod tga;

use anyhow::Result;

use crate::assets::formats::FileResolver;
use crate::assets::model::Model;
use crate::assets::pack::Pack;

/// With no files around it.
fn model(bytes: &[u8], extension: &str) -> Result<Model> {
    let packs = [Pack::base()];
    let stand_in = packs[0].file("materials.txt").unwrap();
    super::decode_model(
        bytes,
        extension,
        &mut FileResolver::new(&packs, 0, stand_in),
    )
}

fn error_of<T>(result: Result<T>) -> String {
    format!("{:#}", result.err().expect("this should have been refused"))
}
