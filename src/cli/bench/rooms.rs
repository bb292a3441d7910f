//! Times how long each bundled room takes from its files to its first frame.

use std::io::{Write, stdout};

use anyhow::Result;

use super::Options;
use crate::assets::Assets;
use crate::render::Frame;
use crate::sim::{Controller, Mode, Setup, World};
use crate::view::stage::{Stage, overview};

pub fn run(options: &Options) -> Result<()> {
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 8], 1);
    let mut renderer = options.renderer();
    let mut frame = Frame::new(options.size.0, options.size.1);
    for name in Assets::base().room_names() {
        let (_, milliseconds) = options.best_of(|| {
            let mut assets = Assets::base();
            let world = World::new(assets.room(&name)?.level, assets.rules()?, &setup)?;
            let camera = overview(&world);
            Stage::new(&mut assets, &world).draw_still(&world, &camera, &mut renderer, &mut frame);
            Ok(())
        })?;
        writeln!(stdout(), "{name:>16} {milliseconds:8.1} ms")?;
    }
    Ok(())
}
