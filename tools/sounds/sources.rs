//! Where sounds begin: noise, oscillators, and small models of things that ring.

use std::cell::RefCell;
use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::wave::{RATE, Wave, ease, fall, frames, settle};

/// One sound's own randomness. It is shared, so that a recipe can roll in the middle of a chain.
pub struct SeededRng(RefCell<Xoshiro256PlusPlus>);

impl SeededRng {
    pub fn new(name: &str) -> Self {
        let seed = (name.bytes()).fold(0_u64, |seed, byte| seed.wrapping_mul(131) ^ byte as u64);
        Self(RefCell::new(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    pub fn between(&self, min: f32, max: f32) -> f32 {
        let share = (self.0.borrow_mut().next_u32() >> 8) as f32 / (1 << 24) as f32;
        min + (max - min) * share
    }

    /// Every octave in the range is as likely as any other.
    pub fn pitch(&self, lowest: f32, highest: f32) -> f32 {
        lowest * libm::powf(highest / lowest, self.between(0.0, 1.0))
    }

    pub fn noise(&self, seconds: f32) -> Wave {
        Wave::from_fn(seconds, |_| self.between(-1.0, 1.0))
    }

    /// Noise that dies away.
    pub fn hiss(&self, seconds: f32) -> Wave {
        self.noise(seconds).decay()
    }

    /// A sound chip's noise: a random bit, held until the next tick of its clock.
    pub fn bits(&self, seconds: f32, clock_hertz: impl Fn(f32) -> f32) -> Wave {
        let (mut phase, mut bit) = (1.0, 0.0);
        Wave::from_fn(seconds, |time| {
            phase += clock_hertz(time) / RATE;
            if phase >= 1.0 {
                (phase, bit) = (phase - 1.0, self.between(-1.0, 1.0).signum());
            }
            bit
        })
    }

    /// Pieces that come thick and loud at first, then thin out over `seconds`.
    pub fn debris(&self, seconds: f32, count: usize, piece: impl Fn(&Self) -> Wave) -> Wave {
        let pieces = (0..count).map(|index| {
            let share = (index as f32 + self.between(0.0, 1.0)) / count as f32;
            let level = self.between(0.3, 1.0) * fall(share, 3.5);
            piece(self).level(level).at(share * share * seconds)
        });
        pieces.sum()
    }

    /// Pieces at random but even over `seconds`, a few of them much louder than the rest.
    pub fn patter(&self, seconds: f32, count: usize, piece: impl Fn(&Self) -> Wave) -> Wave {
        let pieces = (0..count).map(|index| {
            let share = (index as f32 + self.between(0.0, 1.0)) / count as f32;
            piece(self).level(self.pitch(0.2, 1.0)).at(share * seconds)
        });
        pieces.sum()
    }

    /// A lump of irregular shape, struck: its modes lie anywhere between two pitches.
    pub fn lump(&self, lowest: f32, highest: f32, count: usize, seconds: f32) -> Wave {
        let modes = (0..count).map(|_| {
            let hertz = self.pitch(lowest, highest);
            ping(hertz, seconds * (lowest / hertz).sqrt()) * self.between(-1.0, 1.0)
        });
        modes.sum::<Wave>().level(1.0)
    }

    /// A plucked string, by Karplus and Strong: noise goes round a delay and loses its edge.
    pub fn pluck(&self, hertz: f32, seconds: f32) -> Wave {
        // The averaging below adds half a frame; playing it faster tunes away the rounding.
        let period = (RATE / hertz) as usize;
        let mut string = self.noise(period as f32 / RATE).low(hertz * 5.0).0;
        string.resize(period + 1, 0.0);
        for frame in period + 1..frames(seconds) {
            string.push((string[frame - period] + string[frame - period - 1]) / 2.0);
        }
        let tuned = Wave(string).faster(hertz * (period as f32 + 0.5) / RATE);
        tuned.high(hertz / 2.0).decay().level(1.0)
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    Sine,
    Triangle,
    Saw,
    /// High for this share of each cycle.
    Pulse(f32),
}

pub const SQUARE: Shape = Shape::Pulse(0.5);

impl Shape {
    pub fn tone(self, seconds: f32, hertz: f32) -> Wave {
        self.glide(seconds, |_| hertz)
    }

    pub fn glide(self, seconds: f32, hertz: impl Fn(f32) -> f32) -> Wave {
        let mut cycles = 0.0_f64;
        Wave::from_fn(seconds, |time| {
            let (phase, step) = (cycles.fract() as f32, hertz(time) / RATE);
            cycles += f64::from(step);
            let saw = |phase: f32| 2.0 * phase - 1.0 - rounded_step(phase, step);
            match self {
                Self::Sine => libm::sinf(TAU * phase),
                Self::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Self::Saw => saw(phase),
                Self::Pulse(width) => saw(phase) - saw((phase + width).fract()),
            }
        })
    }
}

/// Rounds off a jump in a wave over two samples (polyBLEP), so that it hardly aliases.
fn rounded_step(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0);
    let (before, after) = (nearness(1.0 - phase), nearness(phase));
    before * before - after * after
}

/// One mode of vibration, which falls by 60 dB in `seconds`.
pub fn ping(hertz: f32, seconds: f32) -> Wave {
    Shape::Sine.tone(seconds, hertz).decay()
}

/// A deep ping that starts high, as a drumhead or a pressure wave does.
pub fn thump(from: f32, to: f32, seconds: f32) -> Wave {
    let pitch = settle(from, to, seconds / 3.0);
    Shape::Sine.glide(seconds, pitch).decay()
}

/// A bubble's pitch rises as it nears the surface, and small ones die sooner.
pub fn bubble(hertz: f32) -> Wave {
    let seconds = 0.025 + 45.0 / hertz;
    let pitch = |time: f32| hertz * (1.0 + 1.6 * time / seconds);
    Shape::Sine.glide(seconds, pitch).decay().attack(0.002)
}

/// The modes of a kind of object: each one's pitch, strength and length, as shares of the first.
pub struct Body(pub &'static [(f32, f32, f32)]);

impl Body {
    pub fn struck(&self, hertz: f32, seconds: f32) -> Wave {
        let modes = self.0.iter().filter(|mode| mode.0 * hertz < RATE / 3.0);
        let modes = modes.map(|(pitch, gain, life)| ping(hertz * pitch, seconds * life) * *gain);
        modes.sum::<Wave>().level(1.0)
    }
}

/// A uniform bar with free ends: a glockenspiel's key, a bolt, a coin's edge.
pub const BAR: Body = Body(&[
    (1.0, 1.0, 1.0),
    (2.756, 0.5, 0.5),
    (5.404, 0.25, 0.25),
    (8.933, 0.1, 0.12),
]);

/// A wooden bar, undercut to put its overtones in tune: a marimba's key.
pub const WOODEN_KEY: Body = Body(&[(1.0, 1.0, 1.0), (3.99, 0.45, 0.25), (9.2, 0.15, 0.1)]);

/// A tooth fixed at one end: a music box's comb.
pub const TINE: Body = Body(&[(1.0, 1.0, 1.0), (2.0, 0.12, 0.6), (6.267, 0.25, 0.15)]);

/// A plank or a hollow block, which loses its high modes at once.
pub const PLANK: Body = Body(&[
    (1.0, 1.0, 1.0),
    (1.62, 0.8, 0.8),
    (2.31, 0.9, 0.6),
    (3.55, 0.7, 0.45),
    (5.4, 0.5, 0.3),
    (8.1, 0.35, 0.2),
    (11.7, 0.2, 0.12),
]);

/// A thin shell. Slight unevenness splits each mode in two, and the pair beats.
pub const GOBLET: Body = Body(&[
    (1.0, 1.0, 1.0),
    (1.004, 0.6, 0.9),
    (2.32, 0.7, 0.7),
    (2.327, 0.4, 0.6),
    (4.25, 0.45, 0.45),
    (6.63, 0.25, 0.3),
]);

/// A church bell: hum, prime, the minor third that makes it sombre, fifth, nominal and above.
pub const BELL: Body = Body(&[
    (0.5, 0.35, 1.0),
    (1.0, 0.8, 0.8),
    (1.003, 0.3, 0.8),
    (1.19, 0.4, 0.6),
    (1.5, 0.2, 0.45),
    (2.0, 1.0, 0.55),
    (3.0, 0.45, 0.3),
    (4.07, 0.3, 0.2),
    (5.4, 0.15, 0.12),
]);

/// A rectangular steel plate. Its mode (m, n) lies at m² + (n × aspect)².
pub fn plate(rng: &SeededRng, hertz: f32, seconds: f32) -> Wave {
    const ASPECT: f32 = 1.37;
    let modes = (1..=7).flat_map(|m| (1..=6).map(move |n| (m as f32, n as f32 * ASPECT)));
    let pitches = modes.map(|(m, n)| (m * m + n * n) / (1.0 + ASPECT * ASPECT));
    let modes = pitches.filter(|pitch| hertz * pitch < RATE / 4.0);
    let modes = modes.map(|pitch| {
        let mode = ping(hertz * pitch, seconds / pitch.sqrt().sqrt());
        mode * (rng.between(-1.0, 1.0) / pitch.sqrt())
    });
    modes.sum::<Wave>().level(1.0)
}

/// `count` of something, `gap` seconds apart. Each is told how far along it is, from 0 to 1.
pub fn series(count: usize, gap: f32, each: impl Fn(f32) -> Wave) -> Wave {
    let last = (count - 1).max(1) as f32;
    let all = (0..count).map(|index| each(index as f32 / last).at(index as f32 * gap));
    all.sum()
}

impl Wave {
    /// Varies its strength at random about `hertz` times a second, which turns smooth noise into
    /// flame, gravel or thunder. A `depth` of 1 spans 20 dB.
    pub fn rough(self, rng: &SeededRng, hertz: f32, depth: f32) -> Self {
        let seconds = self.seconds();
        let count = ((seconds * hertz) as usize).max(2);
        let gains: Vec<f32> = (0..count)
            .map(|_| libm::exp10f(-depth * rng.between(0.0, 1.0)))
            .collect();
        self.shape(|time| {
            let place = time / seconds * count as f32;
            let [from, to] = [0, 1].map(|next| gains[(place as usize + next) % count]);
            from + (to - from) * ease(place.fract())
        })
    }
}
