//! Times the renderer on each camera of a scene file.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;

use super::{Options, Timings, scene_file};
use crate::render::Frame;

pub fn run(path: &Path, options: &Options) -> Result<()> {
    let loaded = scene_file::load(path)?;
    let mut renderer = options.renderer();
    let mut frame = Frame::new(options.size.0, options.size.1);
    let mut timings = Timings::default();
    for round in 0..=options.rounds {
        for (index, camera) in loaded.cameras.iter().enumerate() {
            let began = Instant::now();
            renderer.draw(&loaded.scene, &loaded.library, camera, &mut frame);
            if round == 0 {
                options.keep(&frame, index)?;
            } else {
                timings.record(index, began.elapsed(), renderer.stats().stages);
            }
        }
    }
    timings.print()
}
