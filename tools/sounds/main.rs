//! Synthesises every sound of the bundled packs:
//! `cargo run -p bankshot-tools --example sounds [DATA_FOLDER]`.
//!
//! Each sound is a short recipe that layers a few sources (`sources`) shaped by envelopes and
//! filters (`wave`). Its randomness is seeded by its name and its arithmetic is libm's, so a run
//! gives the same bytes anywhere, and editing one recipe changes one file. All files come out
//! about equally loud (`kit`); the balance between them is in sounds.toml.

mod base;
mod gadgets;
mod kit;
mod materials;
mod neon;
mod score;
mod sources;
mod toybox;
mod warnings;
mod wav;
mod wave;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kit::{Fidelity, Kit};

/// What a pack's sounds are, and where they go in the data folder.
type Pack = (fn(&mut Kit), &'static str, Fidelity);

const PACKS: [Pack; 3] = [
    (base::make, "sounds", Fidelity::FULL),
    (neon::make, "packs/neon/sounds", Fidelity::SMALL),
    (toybox::make, "packs/toybox/sounds", Fidelity::SMALL),
];

fn main() -> Result<()> {
    let data = std::env::args_os().nth(1).map_or_else(
        || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../data"),
        PathBuf::from,
    );
    let mut base_names = None;
    for (make, folder, fidelity) in PACKS {
        let mut kit = Kit::new(fidelity);
        make(&mut kit);
        let names = kit.names();
        let expected = base_names.get_or_insert_with(|| names.clone());
        let odd: Vec<_> = expected.symmetric_difference(&names).collect();
        ensure!(odd.is_empty(), "{folder} and the base differ in {odd:?}");
        let bytes = kit.write(&data.join(folder))?;
        println!("{folder}: {} sounds, {} kB", names.len(), bytes / 1000);
    }
    Ok(())
}
