//! Writes frames as a looping GIF. A pixel that looks nearly as it did is left transparent, so
//! that only what moves costs bytes; one that looks nearly like its neighbour repeats it, since
//! runs pack well.

use anyhow::Result;
use glam::IVec3;

use super::palette::{COLORS, Palette, channels};
use crate::render::Frame;

const AS_BEFORE: u8 = COLORS as u8;

/// How much more squared error than the best colour's a pixel may have. The eye forgives more in
/// bright ones, and it is a blast's flash that would cost the most.
fn tolerance(color: IVec3) -> i32 {
    const IN_THE_DARK: i32 = 60;
    IN_THE_DARK + color.element_sum()
}

pub struct Encoder {
    gif: gif::Encoder<Vec<u8>>,
    size: (u16, u16),
}

impl Encoder {
    pub fn new(width: usize, height: usize) -> Result<Self> {
        let size = (u16::try_from(width)?, u16::try_from(height)?);
        let mut gif = gif::Encoder::new(Vec::new(), size.0, size.1, &[])?;
        gif.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { gif, size })
    }

    /// Frames from one camera, which share a palette. Delays are in hundredths of a second.
    pub fn add_clip(&mut self, frames: &[Frame], delay: u16, last_delay: u16) -> Result<()> {
        let mut palette = Palette::of(frames);
        let mut table: Vec<u8> = (palette.colors.iter())
            .flat_map(|color| color.to_array().map(|channel| channel as u8))
            .collect();
        table.resize(3 * (COLORS + 1), 0);
        // Far from any colour, so that the first frame is written whole.
        let unseen = IVec3::splat(-1000);
        let mut shown = vec![unseen; usize::from(self.size.0) * usize::from(self.size.1)];
        for (number, frame) in (1..).zip(frames) {
            let mut run = 0;
            let update = |(pixel, shown): (&u32, &mut IVec3)| {
                let wanted = channels(*pixel);
                let best = palette.index_of(wanted);
                let color = |index: u8| palette.colors[usize::from(index)];
                let (min, slack) = (color(best).distance_squared(wanted), tolerance(wanted));
                if shown.distance_squared(wanted) <= min + slack {
                    return AS_BEFORE;
                }
                // Runs get less slack, or still scenery would be streaked for a whole clip.
                let run_slack = if number == 1 { slack / 8 } else { slack / 2 };
                if color(run).distance_squared(wanted) > min + run_slack {
                    run = best;
                }
                *shown = color(run);
                run
            };
            self.gif.write_frame(&gif::Frame {
                delay: [delay, last_delay][usize::from(number == frames.len())],
                dispose: gif::DisposalMethod::Keep,
                transparent: Some(AS_BEFORE),
                width: self.size.0,
                height: self.size.1,
                palette: Some(table.clone()),
                buffer: frame.pixels.iter().zip(&mut shown).map(update).collect(),
                ..gif::Frame::default()
            })?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.gif.into_inner()?)
    }
}
