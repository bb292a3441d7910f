//! A two-pole Butterworth low-pass filter whose cutoff may move while it runs.

use std::f32::consts::{PI, SQRT_2};

use super::{Block, INAUDIBLE};

/// The filter turns unstable at half the rate, so its cutoff stays below this share.
const MAX_CUTOFF: f32 = 0.47;

/// Direct form I: its memory is plain past samples, which stay right when the cutoff changes.
#[derive(Clone, Copy, Default)]
pub(super) struct LowPass {
    /// As a share of the rate.
    cutoff: f32,
    input_gain: f32,
    feedback: [f32; 2],
    inputs: [f32; 2],
    outputs: [f32; 2],
}

impl LowPass {
    pub fn tune(&mut self, hertz: f32, rate: f32) {
        let cutoff = (hertz / rate).min(MAX_CUTOFF);
        if cutoff == self.cutoff {
            return;
        }
        let k = (PI * cutoff).tan();
        let scale = 1.0 / (1.0 + SQRT_2 * k + k * k);
        self.cutoff = cutoff;
        self.input_gain = k * k * scale;
        self.feedback = [2.0 * (1.0 - k * k), SQRT_2 * k - 1.0 - k * k].map(|gain| gain * scale);
    }

    pub fn run(&mut self, block: &mut Block) {
        let ([mut x1, mut x2], [mut y1, mut y2]) = (self.inputs, self.outputs);
        for sample in block {
            let x = *sample;
            // The newest output is added last, since the next sample has to wait for that alone.
            let older = self.input_gain * (x + 2.0 * x1 + x2) + self.feedback[1] * y2;
            *sample = older + self.feedback[0] * y1;
            (x1, x2, y1, y2) = (x, x1, *sample, y1);
        }
        self.inputs = [x1, x2];
        let has_rung_out = y1.abs() + y2.abs() < INAUDIBLE * INAUDIBLE;
        self.outputs = if has_rung_out { [0.0; 2] } else { [y1, y2] };
    }
}
