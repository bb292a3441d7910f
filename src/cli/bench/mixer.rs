//! Times the mixer with every voice playing and moving, the listener turning and the reverb on.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::Vec3;

use crate::assets::Assets;
use crate::audio::{Bus, Cue, Emitter, Listener, Mixer, MixerHandle, VOICES};
use crate::view::soundtrack::Clip;

const RATE: u32 = 48_000;
const FRAMES_PER_SECOND: u32 = 60;
const SECONDS_PER_ROUND: u32 = 5;

/// Prints the share of one core that the best round took.
pub fn run(rounds: u32) -> Result<()> {
    let mut assets = Assets::base();
    let (mut handle, receiver) = MixerHandle::new();
    let mut mixer = Mixer::new(receiver, RATE);
    let names = assets.sound_names();
    // As loops, the game's own sounds keep every voice busy.
    let voices = Vec::from_iter(names.iter().cycle().take(VOICES).map(|name| {
        let clip = Clip::load(&mut assets, name);
        handle.repeat(&clip.sound, Bus::World, Cue::default(), 0.0)
    }));

    let mut best = Duration::MAX;
    for _ in 0..rounds {
        let mut mixing = Duration::ZERO;
        for frame in 0..SECONDS_PER_ROUND * FRAMES_PER_SECOND {
            let time = frame as f32 / FRAMES_PER_SECOND as f32;
            handle.listen(Listener::new(Vec3::X * time, time, 0.0));
            for (index, &voice) in voices.iter().enumerate() {
                handle.change(voice, circling(index as f32, time));
            }
            let began = Instant::now();
            for _ in 0..RATE / FRAMES_PER_SECOND {
                black_box(mixer.next_frame());
            }
            mixing += began.elapsed();
        }
        best = best.min(mixing);
    }
    let percent = 100.0 * best.as_secs_f64() / f64::from(SECONDS_PER_ROUND);
    let mut stdout = io::stdout();
    writeln!(
        stdout,
        "{VOICES} voices with reverb at {RATE} Hz: {percent:.2}% of one core"
    )?;
    writeln!(stdout, "{{\"mixer_percent\": {percent:.3}}}")?;
    Ok(())
}

fn circling(radius: f32, time: f32) -> Cue {
    let (sin, cos) = (radius + time / 2.0).sin_cos();
    Cue {
        emitter: Some(Emitter {
            position: Vec3::new(sin, 0.0, cos) * radius,
            velocity: Vec3::new(cos, 0.0, -sin) * radius / 2.0,
            occlusion: 0.0,
        }),
        ..Cue::default()
    }
}
