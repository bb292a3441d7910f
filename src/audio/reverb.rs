//! Reverb: a feedback delay network behind two stages of diffusion.
//!
//! Sixteen delay lines feed each other through a Hadamard matrix, which mixes every line into
//! every other and loses no energy. The decay therefore comes only from each line's own gain, and
//! is exactly what was asked for. The two stages before it are the same thing without feedback:
//! they turn a click into 256 echoes, so the tail is dense from its start. The lines' lengths are
//! distinct primes, so their resonances do not pile up into a metallic ring.

use std::f32::consts::TAU;

use super::low_pass::LowPass;
use super::{BLOCK_FRAMES, Block, BlockClock, INAUDIBLE, SILENCE, peak};

const LINES: usize = 16;

// The shortest and longest line of each stage, in seconds.
const DIFFUSER_SECONDS: [(f32, f32); 2] = [(0.001, 0.011), (0.003, 0.029)];
const NETWORK_SECONDS: (f32, f32) = (0.027, 0.091);

/// Walls give back little above this.
const INPUT_CUTOFF_HERTZ: f32 = 4_500.0;
/// Air takes the top off first: a tone this high dies about twice as fast as a low one.
const DAMPING_HERTZ: f32 = 8_000.0;
/// Makes a room that rings for two seconds give back about as much energy as it is sent.
const OUTPUT_GAIN: f32 = 0.4;

const DECAY_SECONDS: std::ops::RangeInclusive<f32> = 0.1..=30.0;
/// After this long with nothing to hear, no line can hold anything either.
const IDLE_SECONDS: f32 = 0.2;

type Channels = [Block; LINES];

pub(super) struct Reverb {
    input_filter: LowPass,
    diffusers: [[Delay; LINES]; DIFFUSER_SECONDS.len()],
    lines: [Line; LINES],
    /// What enters the lines next. Waiting here for one block is part of each line's length.
    circulating: Channels,
    decay_seconds: f32,
    quiet_seconds: f32,
}

impl Reverb {
    pub fn new(clock: BlockClock) -> Self {
        let mut input_filter = LowPass::default();
        input_filter.tune(INPUT_CUTOFF_HERTZ, clock.rate);
        Self {
            input_filter,
            diffusers: DIFFUSER_SECONDS.map(|span| lengths(span, clock.rate).map(Delay::new)),
            lines: lengths(NETWORK_SECONDS, clock.rate).map(Line::new),
            circulating: [SILENCE; LINES],
            decay_seconds: 0.0,
            quiet_seconds: IDLE_SECONDS,
        }
    }

    /// Adds the reverberation of `send` to `stereo`. It falls by 60 dB in `decay_seconds`.
    pub fn run(
        &mut self,
        send: &Block,
        decay_seconds: f32,
        stereo: &mut [Block; 2],
        clock: BlockClock,
    ) {
        let is_idle = self.quiet_seconds >= IDLE_SECONDS;
        let send_is_quiet = peak(send) < INAUDIBLE;
        if is_idle && send_is_quiet {
            return;
        }
        let wanted = decay_seconds.clamp(*DECAY_SECONDS.start(), *DECAY_SECONDS.end());
        if wanted != self.decay_seconds {
            self.decay_seconds = match is_idle {
                true => wanted,
                false => clock.smooth(self.decay_seconds, wanted),
            };
            for line in &mut self.lines {
                line.tune(self.decay_seconds, clock.rate);
            }
        }

        for (line, channel) in self.lines.iter_mut().zip(&mut self.circulating) {
            line.run(channel);
        }
        hadamard(&mut self.circulating);
        let diffused = self.diffuse(send);
        add_scaled(&mut self.circulating, &diffused, 1.0);
        // Any two channels are unrelated mixtures of all the lines, which makes the tail wide.
        let heard = &self.circulating[LINES - 2..];
        add_scaled(stereo, heard, OUTPUT_GAIN);

        let quiet = send_is_quiet && peak(heard.as_flattened()) < INAUDIBLE;
        self.quiet_seconds = match quiet {
            true => self.quiet_seconds + clock.block_seconds,
            false => 0.0,
        };
    }

    fn diffuse(&mut self, send: &Block) -> Channels {
        /// One bit for each channel, in no pattern, so that no row of the matrix adds up in phase.
        const FLIPPED: [u16; 2] = [0b0110_1000_1101_0011, 0b1011_0010_0111_0100];
        let mut input = *send;
        self.input_filter.run(&mut input);
        let mut channels = [input; LINES];
        for (delays, flipped) in self.diffusers.iter_mut().zip(FLIPPED) {
            for (index, (delay, channel)) in delays.iter_mut().zip(&mut channels).enumerate() {
                delay.run(channel);
                if flipped >> index & 1 == 1 {
                    channel.iter_mut().for_each(|sample| *sample = -*sample);
                }
            }
            hadamard(&mut channels);
        }
        channels
    }
}

fn add_scaled(sums: &mut [Block], channels: &[Block], gain: f32) {
    for (sum, sample) in (sums.as_flattened_mut().iter_mut()).zip(channels.as_flattened()) {
        *sum += sample * gain;
    }
}

/// The fast Walsh-Hadamard transform across the channels, scaled to keep their energy.
fn hadamard(channels: &mut Channels) {
    for stage in 0..LINES.ilog2() {
        let span = 1 << stage;
        for group in channels.chunks_exact_mut(2 * span) {
            let (low, high) = group.split_at_mut(span);
            for (a, b) in (low.as_flattened_mut().iter_mut()).zip(high.as_flattened_mut()) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    let scale = 1.0 / (LINES as f32).sqrt();
    for sample in channels.as_flattened_mut() {
        *sample *= scale;
    }
}

/// Distinct prime numbers of frames, rising by a steady ratio.
fn lengths((shortest, longest): (f32, f32), rate: f32) -> [usize; LINES] {
    let is_prime = |n: usize| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let mut frames = 1;
    std::array::from_fn(|line| {
        let seconds = shortest * (longest / shortest).powf(line as f32 / (LINES - 1) as f32);
        frames = ((seconds * rate) as usize).max(frames + 1);
        while !is_prime(frames) {
            frames += 1;
        }
        frames
    })
}

struct Delay {
    ring: Vec<f32>,
    cursor: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self {
            ring: vec![0.0; frames],
            cursor: 0,
        }
    }

    /// Trades the block for the oldest samples in the ring.
    fn run(&mut self, block: &mut Block) {
        let mut rest = &mut block[..];
        while !rest.is_empty() {
            let run = rest.len().min(self.ring.len() - self.cursor);
            let part;
            (part, rest) = rest.split_at_mut(run);
            part.swap_with_slice(&mut self.ring[self.cursor..][..run]);
            self.cursor = (self.cursor + run) % self.ring.len();
        }
    }
}

/// One path through the room: a delay, and what is lost along it.
struct Line {
    delay: Delay,
    gain: f32,
    /// The pole of a one-pole low-pass, and its last output.
    damping: f32,
    damped: f32,
}

impl Line {
    fn new(frames: usize) -> Self {
        Self {
            delay: Delay::new(frames.saturating_sub(BLOCK_FRAMES).max(1)),
            gain: 0.0,
            damping: 0.0,
            damped: 0.0,
        }
    }

    fn tune(&mut self, decay_seconds: f32, rate: f32) {
        let seconds = (self.delay.ring.len() + BLOCK_FRAMES) as f32 / rate;
        self.gain = 0.001_f32.powf(seconds / decay_seconds);
        // A pole p passes 1 / (1 + p w² / (1 - p)²) of the power at a low angular frequency w.
        // Setting that to gain² at DAMPING_HERTZ gives a quadratic in p.
        let ratio = -2.0 * self.gain.ln() / (TAU * DAMPING_HERTZ / rate).powi(2);
        self.damping = 2.0 * ratio / (2.0 * ratio + 1.0 + (4.0 * ratio + 1.0).sqrt());
    }

    fn run(&mut self, block: &mut Block) {
        self.delay.run(block);
        let input_gain = self.gain * (1.0 - self.damping);
        for sample in block {
            self.damped = *sample * input_gain + self.damped * self.damping;
            *sample = self.damped;
        }
    }
}
