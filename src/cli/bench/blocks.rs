//! Shows how cost grows with the number of blocks, on a floor that grows with them and in a room
//! that fills up.

use std::hint::black_box;
use std::io::{Write, stdout};
use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::{Options, worlds};
use crate::assets::Assets;
use crate::game::Game;
use crate::render::{Camera, Frame};
use crate::sim::{Controller, Level, Mode, Setup, StateHasher, TICKS_PER_SECOND, World};
use crate::view::stage::Stage;

const SIMULATED_SECONDS: u32 = 20;

pub fn run(options: &Options) -> Result<()> {
    let mut assets = Assets::base();
    let rules = assets.rules()?;
    let setup = worlds::eight_bots();
    let mut renderer = options.renderer();
    let mut frame = Frame::new(options.size.0, options.size.1);
    writeln!(
        stdout(),
        "blocks  place ms  simulate ms  hash ms  light ms  draw ms  peak MiB"
    )?;
    for count in [200, 2_000, 20_000] {
        let level = Arc::new(Level::with_blocks(count));
        let (world, place) =
            options.best_of(|| World::new(level.clone(), rules.clone(), &setup))?;
        let ((), simulate) = options.best_of(|| {
            let mut game = Game::new(world.clone());
            for _ in 0..SIMULATED_SECONDS * TICKS_PER_SECOND {
                game.tick();
            }
            Ok(())
        })?;
        let mut hasher = StateHasher::default();
        let (_, hash) = options.best_of(|| Ok(black_box(hasher.hash(&world))))?;
        let (mut stage, light) = options.best_of(|| Ok(Stage::new(&mut assets, &world)))?;
        // From high enough to have every block in view.
        let camera = Camera::looking_at(Vec3::new(0.0, 1.0, 0.4) * level.size.x, Vec3::ZERO, 1.05);
        let ((), draw) = options.best_of(|| {
            stage.draw_still(&world, &camera, &mut renderer, &mut frame);
            Ok(())
        })?;
        let memory = peak_mebibytes().map_or("unknown".into(), |peak| format!("{peak:.0}"));
        writeln!(
            stdout(),
            "{count:6} {place:9.2} {simulate:12.2} {hash:8.3} {light:9.1} {draw:8.2} {memory:>9}"
        )?;
    }
    fill_a_room(options, &mut assets)
}

fn fill_a_room(options: &Options, assets: &mut Assets) -> Result<()> {
    let (level, rules) = (assets.room("depot")?.level, assets.rules()?);
    // The smaller room is filled ten times over, so that a busy machine slows both sides alike.
    let place = |count, times: u8| -> Result<f64> {
        let setup = Setup {
            blocks: Some(count),
            ..Setup::new(Mode::Classic, &[Controller::Human; 2], 1)
        };
        let fill = |_| World::new(level.clone(), rules.clone(), &setup).map(drop);
        let ((), milliseconds) = options.best_of(|| (0..times).try_for_each(fill))?;
        Ok(milliseconds / f64::from(times))
    };
    writeln!(
        stdout(),
        "\nin the depot\nblocks  place ms  ten times as many  place ms  ratio"
    )?;
    for count in [200, 700, 1_300] {
        let (few, many) = (place(count, 10)?, place(10 * count, 1)?);
        writeln!(
            stdout(),
            "{count:6} {few:9.2} {:18} {many:9.2} {:6.1}",
            10 * count,
            many / few
        )?;
    }
    Ok(())
}

/// The most that this process has had resident, where the system keeps it in a file.
fn peak_mebibytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
}
