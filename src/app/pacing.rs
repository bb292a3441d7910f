//! Keeps the frame rate up on a slow machine by drawing the 3D picture at fewer pixels.

pub const FRAME_SECONDS: f32 = 1.0 / 60.0;
pub const LOWEST_SCALE: f32 = 0.25;
/// Lower than this is uglier than stutter, so only the player may choose it.
const LOWEST_AUTOMATIC_SCALE: f32 = 0.5;
const SCALE_STEP: f32 = 0.125;
/// A decision rests on the median of this many frames, so that one hitch changes nothing.
const FRAMES_PER_DECISION: usize = 21;
/// The scale rises only if frames would then take less than this share of their time.
const HEADROOM: f32 = 0.85;

pub struct Governor {
    scale: f32,
    /// Seconds of work for the whole frame, and for the 3D picture alone.
    frames: Vec<(f32, f32)>,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            scale: 1.0,
            frames: Vec::new(),
        }
    }
}

impl Governor {
    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn note_frame(&mut self, work_seconds: f32, picture_seconds: f32) {
        self.frames.push((work_seconds, picture_seconds));
        if self.frames.len() < FRAMES_PER_DECISION {
            return;
        }
        self.frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (work, picture) = self.frames[FRAMES_PER_DECISION / 2];
        self.frames.clear();
        let work_at = |scale: f32| work - picture + picture * (scale / self.scale).powi(2);
        let (lower, higher) = (self.scale - SCALE_STEP, self.scale + SCALE_STEP);
        // Where the time goes elsewhere, as to a slow display, a worse picture would buy nothing.
        let is_picture_to_blame = picture > work / 4.0;
        if work > FRAME_SECONDS && is_picture_to_blame {
            self.scale = lower.max(LOWEST_AUTOMATIC_SCALE);
        } else if work_at(higher) < FRAME_SECONDS * HEADROOM || picture < work / 8.0 {
            self.scale = higher.min(1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scales that a machine goes through, whose picture takes so long at full size.
    fn scales(governor: &mut Governor, picture_ms: f32, other_ms: f32) -> Vec<f32> {
        let mut scales = vec![governor.scale()];
        for _ in 0..600 {
            let picture = picture_ms * governor.scale().powi(2);
            governor.note_frame((picture + other_ms) / 1000.0, picture / 1000.0);
            scales.push(governor.scale());
        }
        scales.dedup();
        scales
    }

    #[test]
    fn it_settles_on_the_largest_scale_that_fits_and_comes_back() {
        let mut governor = Governor::default();
        // 20 ms * 0.75² + 4 ms is 15.25 ms; at 0.875 it would be 19.3 ms.
        assert_eq!(scales(&mut governor, 20.0, 4.0), [1.0, 0.875, 0.75]);
        assert_eq!(scales(&mut governor, 5.0, 4.0), [0.75, 0.875, 1.0]);
    }

    #[test]
    fn a_slow_display_does_not_cost_resolution() {
        assert_eq!(scales(&mut Governor::default(), 3.0, 30.0), [1.0]);
    }
}
