//! Times stacking packs. Each brings a texture, a weapon, an effect, a room and a line of materials.txt.

use std::fs;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Options;
use crate::assets::Assets;

pub fn run(options: &Options) -> Result<()> {
    const COUNTS: [usize; 3] = [30, 300, 3000];
    let scratch = tempfile::tempdir()?;
    let packs = (0..COUNTS[2]).map(|number| write_pack(scratch.path(), number));
    let packs: Vec<_> = packs.collect::<Result<_>>()?;
    let mut last = None;
    for count in COUNTS {
        let (_, milliseconds) = options.best_of(|| {
            let mut assets = Assets::load(&packs[..count])?;
            assets.rules()?;
            for room in 0..count {
                assets.texture(&format!("paint{room}"));
            }
            assets.room(&format!("room{}", count - 1))?;
            assets.report_notices()
        })?;
        let growth = (last.replace(milliseconds)).map_or(String::new(), |last| {
            format!(", {:.1} times the last", milliseconds / last)
        });
        writeln!(stdout(), "{count:>6} packs {milliseconds:8.1} ms{growth}")?;
    }
    Ok(())
}

fn write_pack(parent: &Path, number: usize) -> Result<PathBuf> {
    let pack = parent.join(format!("pack{number}"));
    for folder in ["textures", "rooms"] {
        fs::create_dir_all(pack.join(folder))?;
    }
    let [low, high, ..] = number.to_le_bytes();
    image::RgbImage::from_pixel(8, 8, [low, high, 0].into())
        .save(pack.join(format!("textures/paint{number}.png")))?;
    let weapon = "behaviour = 'shell'\ntitle = 'Shell'\ndescription = ''\nprice = 1\nbundle = 1\n\
                  damage = 1\nsplash = 1\nsplash_radius = 1";
    for (file, text) in [
        ("pack.toml", format!("title = 'Pack {number}'")),
        ("materials.txt", format!("paint{number} 3")),
        ("textures.toml", format!("paint{number}.self_lit = true")),
        ("effects.toml", format!("effect{number}.shake = 1")),
        ("weapons.toml", format!("[weapon{number}]\n{weapon}")),
        (
            &format!("rooms/room{number}.toml"),
            "size = [20, 9, 20]".to_owned(),
        ),
    ] {
        fs::write(pack.join(file), text)?;
    }
    Ok(pack)
}
