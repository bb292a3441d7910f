//! Keeps the frame rate up on a slow machine: first by dropping effects, and only then by drawing
//! the 3D picture at fewer pixels.

use crate::render::QualityLevel;

pub const FRAME_SECONDS: f32 = 1.0 / 60.0;
pub const LOWEST_SCALE: f32 = 0.25;
/// Lower than this is uglier than stutter, so only the player may choose it.
const LOWEST_AUTOMATIC_SCALE: f32 = 0.5;
const SCALE_STEP: f32 = 0.125;
/// A decision rests on the median of this many frames, so that one hitch changes nothing.
const FRAMES_PER_DECISION: usize = 21;
/// The picture improves only if frames would then take less than this share of their time.
const HEADROOM: f32 = 0.85;

/// A quality level may cost this many times as much as the one below it.
const LEVEL_COST: f32 = 1.7;

pub struct Governor {
    level: QualityLevel,
    /// The level that the player chose, which is never exceeded.
    chosen: QualityLevel,
    scale: f32,
    /// Seconds of work for the whole frame, and for the 3D picture alone.
    frames: Vec<(f32, f32)>,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            level: QualityLevel::High,
            chosen: QualityLevel::High,
            scale: 1.0,
            frames: Vec::new(),
        }
    }
}

impl Governor {
    /// The level and the scale to draw at. A new choice is tried at once.
    pub fn limit(&mut self, chosen: QualityLevel) -> (QualityLevel, f32) {
        if chosen != self.chosen {
            *self = Self {
                level: chosen,
                chosen,
                ..Self::default()
            };
        }
        (self.level, self.scale)
    }

    pub fn note_frame(&mut self, work_seconds: f32, picture_seconds: f32) {
        self.frames.push((work_seconds, picture_seconds));
        if self.frames.len() < FRAMES_PER_DECISION {
            return;
        }
        self.frames.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (work, picture) = self.frames[FRAMES_PER_DECISION / 2];
        self.frames.clear();
        let fits = |factor: f32| {
            work + picture * (factor - 1.0) < FRAME_SECONDS * HEADROOM || picture < work / 8.0
        };
        let mut levels = QualityLevel::ALL.into_iter();
        // Where the time goes elsewhere, as to a slow display, a worse picture would buy nothing.
        let is_picture_to_blame = picture > work / 4.0;
        if work > FRAME_SECONDS && is_picture_to_blame {
            match levels.rfind(|&level| level < self.level) {
                Some(lower) => self.level = lower,
                None => self.scale = (self.scale - SCALE_STEP).max(LOWEST_AUTOMATIC_SCALE),
            }
        } else if self.scale < 1.0 {
            if fits((1.0 + SCALE_STEP / self.scale).powi(2)) {
                self.scale += SCALE_STEP;
            }
        } else if fits(LEVEL_COST) {
            let higher = levels.find(|&level| level > self.level);
            self.level = higher.unwrap_or(self.level).min(self.chosen);
        }
    }
}

#[cfg(test)]
mod tests {
    use QualityLevel::{High, Low, Medium};

    use super::*;

    /// The steps that a machine goes through, whose picture takes so long at low and at full size.
    /// Medium takes it 1.5 times as long, and high twice as long.
    fn steps(
        governor: &mut Governor,
        chosen: QualityLevel,
        picture_ms: f32,
        other_ms: f32,
    ) -> Vec<(QualityLevel, f32)> {
        let mut steps = Vec::new();
        for _ in 0..600 {
            let (level, scale) = governor.limit(chosen);
            let picture = picture_ms * scale.powi(2) * [1.0, 1.5, 2.0][level as usize];
            governor.note_frame((picture + other_ms) / 1000.0, picture / 1000.0);
            steps.push((level, scale));
        }
        steps.dedup();
        steps
    }

    #[test]
    fn effects_go_before_resolution_and_come_back_after_it() {
        let mut governor = Governor::default();
        // 20 ms * 0.75² + 4 ms is 15.25 ms; at 0.875 it would be 19.3 ms.
        let mut ladder = [
            (High, 1.0),
            (Medium, 1.0),
            (Low, 1.0),
            (Low, 0.875),
            (Low, 0.75),
        ];
        assert_eq!(steps(&mut governor, High, 20.0, 4.0), ladder);
        ladder.reverse();
        assert_eq!(steps(&mut governor, High, 3.0, 4.0), ladder);
    }

    #[test]
    fn it_stays_at_the_best_level_that_fits_and_never_passes_the_chosen_one() {
        assert_eq!(
            steps(&mut Governor::default(), High, 7.0, 4.0),
            [(High, 1.0), (Medium, 1.0)]
        );
        assert_eq!(
            steps(&mut Governor::default(), Medium, 1.0, 4.0),
            [(Medium, 1.0)]
        );
    }

    #[test]
    fn a_slow_display_does_not_cost_quality() {
        assert_eq!(
            steps(&mut Governor::default(), High, 3.0, 30.0),
            [(High, 1.0)]
        );
    }
}
