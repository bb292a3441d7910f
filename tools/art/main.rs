//! Paints the textures and builds the models of the bundled packs:
//! `cargo run -p bankshot-tools --example art [DATA_FOLDER]`.
//!
//! `paint` and `sculpt` are the tools. `base`, `neon` and `toybox` are what is made with them.
//! Nothing is random from run to run, so only the files whose recipe changed will differ.

mod base;
mod enemies;
mod gadgets;
mod icons;
mod neon;
mod outlines;
mod pack;
mod paint;
mod pickups;
mod props;
mod rivals;
mod sculpt;
mod shots;
mod toybox;

use std::path::PathBuf;

use anyhow::{Result, ensure};

fn main() -> Result<()> {
    let data = std::env::args_os().nth(1).map_or_else(
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../data"),
        PathBuf::from,
    );
    let base = base::pack();
    base.save(&data)?;
    rivals::pack().save(&data)?;
    for (name, pack) in [("neon", neon::pack()), ("toybox", toybox::pack())] {
        pack.save(&data.join("packs").join(name))?;
        let missing = pack.missing(&base);
        ensure!(
            missing.is_empty(),
            "{name} has nothing in place of {missing:?}"
        );
    }
    Ok(())
}
