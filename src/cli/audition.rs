//! `bankshot audition`: runs one sound through the game's mixer into a WAV file.

use anyhow::{Result, bail};
use glam::Vec3;

use super::wav::{self, MIX_RATE, MixOptions};
use crate::assets::{Assets, name, printable};
use crate::audio::{Bus, Emitter, Mixer, MixerHandle};

use crate::view::soundtrack::{Clip, decay_seconds};

/// The file ends when the sound has, and its tail has been silent for this long.
const SILENT_FRAMES: usize = MIX_RATE as usize / 20;
const FARTHEST_METRES: f32 = 10_000.0;

#[derive(clap::Args)]
pub struct Options {
    /// The sound's name, such as explosion or bounce_metal
    sound: String,
    /// How far it is from the listener
    #[arg(long, value_name = "METRES", value_parser = parse_distance, allow_negative_numbers = true)]
    distance: f32,
    /// Where it is: 0 is ahead, 90 to the right and -90 to the left
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0)]
    #[arg(value_parser = parse_bearing, allow_negative_numbers = true)]
    bearing: f32,
    /// The room whose reverb is heard
    #[arg(long, value_name = "NAME", default_value = "hall")]
    room: String,
    /// Leave the reverb out
    #[arg(long)]
    dry: bool,
    #[command(flatten)]
    mix: MixOptions,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = Assets::load(&options.mix.pack)?;
    let clip = find_clip(&mut assets, &options.sound)?;
    let level = assets.room(&options.room)?.level.clone();
    let decay_seconds = decay_seconds(&assets.scenery(&level), &level, assets.materials());
    assets.report_notices()?;

    let (sin, cos) = options.bearing.to_radians().sin_cos();
    let mut cue = clip.cue(Some(Emitter::at(
        Vec3::new(sin, 0.0, -cos) * options.distance,
    )));
    if options.dry {
        cue.reverb = 0.0;
    }
    let (mut handle, receiver) = MixerHandle::new();
    handle.set_decay(decay_seconds);
    handle.play(&clip.sound, Bus::World, cue);
    let frames = record(&mut Mixer::new(receiver, MIX_RATE), &mut handle);

    let reverb = match options.dry {
        true => "dry".to_owned(),
        false => format!("in a room that rings for {decay_seconds:.1} s"),
    };
    options.mix.write(&frames, &format!(", {reverb}"))
}

fn find_clip(assets: &mut Assets, asked: &str) -> Result<Clip> {
    let names = assets.sound_names();
    let bare = name::bare(asked);
    if !names.contains(&bare) {
        let advice = name::advice(&bare, &names);
        bail!(printable(&format!("no sound is named `{asked}`; {advice}")));
    }
    Ok(Clip::load(assets, &bare))
}

fn record(mixer: &mut Mixer, handle: &mut MixerHandle) -> Vec<[i16; 2]> {
    let mut frames = Vec::new();
    loop {
        let start = frames.len();
        frames.extend(wav::mix(mixer, SILENT_FRAMES));
        handle.flush();
        if handle.is_idle() && frames[start..].iter().all(|&frame| frame == [0; 2]) {
            return frames;
        }
    }
}

fn parse_distance(text: &str) -> Result<f32, String> {
    let metres = text.parse().ok();
    (metres.filter(|metres| (0.0..=FARTHEST_METRES).contains(metres)))
        .ok_or(format!("give metres from 0 to {FARTHEST_METRES}"))
}

fn parse_bearing(text: &str) -> Result<f32, String> {
    let degrees = text.parse().ok();
    (degrees.filter(|degrees: &f32| degrees.is_finite()))
        .ok_or("give degrees, such as 90 for the right".to_owned())
}
