//! `bankshot audition`: runs one sound through the game's mixer into a WAV file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use glam::Vec3;

use super::wav;
use crate::assets::{Assets, name, printable};
use crate::audio::{Bus, Emitter, Mixer, MixerHandle};
use crate::files;
use crate::view::soundtrack::{Clip, decay_seconds};

const RATE: u32 = 48_000;
/// The file ends when the sound has, and its tail has been silent for this long.
const SILENT_FRAMES: usize = RATE as usize / 20;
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
    /// A pack's path, or a bundled pack's name; repeat it to stack several
    #[arg(long, value_name = "PATH")]
    pack: Vec<PathBuf>,
    /// The file to write: 48 kHz, 16 bits, stereo
    #[arg(long, value_name = "FILE.wav")]
    out: PathBuf,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = Assets::load(&options.pack)?;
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
    let frames = record(&mut Mixer::new(receiver, RATE), &mut handle);

    let out = crate::assets::printable(&options.out.to_string_lossy());
    let samples = frames.as_flattened().iter().copied();
    files::write_atomically(&options.out, &wav::encode(RATE, 2, samples)?)?;
    let seconds = frames.len() as f32 / RATE as f32;
    let reverb = match options.dry {
        true => "dry".to_owned(),
        false => format!("in a room that rings for {decay_seconds:.1} s"),
    };
    writeln!(io::stdout(), "{out}: {seconds:.2} s, {reverb}")?;
    Ok(())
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
    let whole = |sample: f32| (sample * f32::from(i16::MAX)).round() as i16;
    let mut frames = Vec::new();
    loop {
        let start = frames.len();
        frames.extend((0..SILENT_FRAMES).map(|_| mixer.next_frame().map(whole)));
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
