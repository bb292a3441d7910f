//! The `neon` pack: what an arcade's sound chip could do with pulses, a triangle and noise.

mod effects;
mod materials;
mod music;
mod weapons;

use crate::kit::Kit;
use crate::score::play;
use crate::sources::{SQUARE, SeededRng, Shape};
use crate::wave::{Wave, slide};

const THIN: Shape = Shape::Pulse(0.125);
const REEDY: Shape = Shape::Pulse(0.25);

/// A chip changes pitch and volume only once in each frame of the picture.
const FRAME_SECONDS: f32 = 1.0 / 60.0;

pub fn make(kit: &mut Kit) {
    effects::make(kit);
    crate::gadgets::make(kit, Shape::Pulse(0.25), 1.26);
    crate::warnings::make(kit, Shape::Pulse(0.25), 1.26);
    materials::make(kit);
    music::make(kit);
    weapons::make(kit);
}

fn stepped(curve: impl Fn(f32) -> f32) -> impl Fn(f32) -> f32 {
    move |time| curve((time / FRAME_SECONDS).floor() * FRAME_SECONDS)
}

/// A chip's volume counts down instead of dying away.
fn fade(wave: Wave) -> Wave {
    let seconds = wave.seconds();
    let left = move |time: f32| 1.0 - time / seconds;
    let faded = wave.shape(stepped(|time| left(time) * left(time)));
    faded.release(0.003).level(1.0)
}

fn blip(shape: Shape, hertz: f32, seconds: f32) -> Wave {
    fade(shape.tone(seconds, hertz))
}

fn zap(shape: Shape, from: f32, to: f32, seconds: f32) -> Wave {
    fade(shape.glide(seconds, stepped(slide(from, to, seconds))))
}

/// Noise whose clock slides, so that it falls or rises in pitch.
fn crash(rng: &SeededRng, from: f32, to: f32, seconds: f32) -> Wave {
    fade(rng.bits(seconds, stepped(slide(from, to, seconds))))
}

/// Runs round `ratios` of a pitch, one to a frame: a chord from a single voice.
fn warble(shape: Shape, seconds: f32, hertz: impl Fn(f32) -> f32, ratios: &[f32]) -> Wave {
    let ratio = |time: f32| ratios[(time / FRAME_SECONDS) as usize % ratios.len()];
    shape.glide(seconds, |time| hertz(time) * ratio(time))
}

fn jingle(text: &str, step_seconds: f32) -> Wave {
    play(text, step_seconds, |hertz, held| {
        blip(REEDY, hertz, held * 1.5)
    })
}

fn boom(rng: &SeededRng, seconds: f32) -> Wave {
    let kick = zap(Shape::Triangle, 190.0, 35.0, seconds * 0.45);
    let flash = zap(SQUARE, 900.0, 110.0, 0.07);
    crash(rng, 7000.0, 260.0, seconds) + kick * 0.9 + flash * 0.5
}
