//! Paints the textures and builds the models of the bundled packs: `cargo run --example art`.
//!
//! `paint` and `sculpt` are the tools. `base`, `neon` and `toybox` are what is made with them.
//! Nothing is random from run to run, so only the files whose recipe changed will differ.

mod base;
mod icons;
mod outlines;
mod pack;
mod paint;
mod sculpt;

use std::path::Path;

use anyhow::Result;

fn main() -> Result<()> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    base::pack().save(&data)
}
