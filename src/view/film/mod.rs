//! Films one shot of a recorded match as a GIF: the gun, the flight, and the hit in slow motion.
//!
//! The views are those of live play. Each stands still, which lets most
//! pixels of a frame be "as before", which is all that keeps a GIF small.

mod clips;
mod encoder;
mod palette;
mod shot;
mod shot_renderer;
#[cfg(test)]
mod tests;

use anyhow::{Result, ensure};
use clips::{FRAME_HUNDREDTHS, plan};
use encoder::Encoder;
use shot::FilmedShot;
use shot_renderer::ShotRenderer;

use super::camera::SafeArea;
use crate::assets::Assets;
use crate::render::{Frame, Renderer};
use crate::sim::{Playback, Recording};

pub const USUAL_SIZE: (usize, usize) = (480, 270);
/// A clip's frames are all held until its palette is chosen.
const MAX_PIXELS: usize = 1280 * 720;

const LAST_FRAME_HUNDREDTHS: u16 = 120;

#[derive(Clone, Copy)]
pub struct GifOptions {
    /// With none, the deciding shot.
    pub turn: Option<u32>,
    pub size: (usize, usize),
    pub flashes: bool,
}

/// `report` is told what share of the work is done.
pub fn gif(
    recording: Recording,
    options: GifOptions,
    assets: &mut Assets,
    renderer: &mut Renderer,
    mut report: impl FnMut(f32),
) -> Result<Vec<u8>> {
    let (width, height) = options.size;
    ensure!(
        width * height <= MAX_PIXELS,
        "a GIF may have as many pixels as 1280x720, not {width}x{height}"
    );
    let shot = FilmedShot::find(Playback::new(recording)?, options.turn)?;
    let aspect = width as f32 / height as f32;
    let clips = plan(&shot, SafeArea { aspect });
    let count: usize = clips.iter().map(|clip| clip.frame_times.len()).sum();
    let mut shot_renderer = ShotRenderer::new(&shot, assets, options.flashes);
    let (mut encoder, mut done) = (Encoder::new(width, height)?, 0);
    for clip in &clips {
        let mut frames = Vec::new();
        for frame_time in &clip.frame_times {
            let mut frame = Frame::new(width, height);
            shot_renderer.advance_to(frame_time)?;
            shot_renderer.draw(clip, frame_time, renderer, &mut frame);
            frames.push(frame);
            done += 1;
            // The last clip is still to be packed after its last frame.
            report(done as f32 / (count + count / 8) as f32);
        }
        let last_hundredths = match done == count {
            true => LAST_FRAME_HUNDREDTHS,
            false => FRAME_HUNDREDTHS,
        };
        encoder.add_clip(&frames, FRAME_HUNDREDTHS, last_hundredths)?;
    }
    report(1.0);
    encoder.finish()
}
