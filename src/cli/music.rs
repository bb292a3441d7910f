//! `bankshot music`: writes one round of a piece of music as a WAV file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::wav;
use crate::assets::{Assets, Layer, name, printable};
use crate::audio::{Bus, Mixer, MixerHandle};
use crate::files;
use crate::view::soundtrack::render_piece;

const RATE: u32 = 48_000;

#[derive(clap::Args)]
pub struct Options {
    /// The piece's name, such as duel
    piece: String,
    /// The highest layer to play
    #[arg(long, value_enum, default_value = "danger")]
    layer: Layer,
    /// A pack's path, or a bundled pack's name; repeat it to stack several
    #[arg(long, value_name = "PATH")]
    pack: Vec<PathBuf>,
    /// The file to write: 48 kHz, 16 bits, stereo
    #[arg(long, value_name = "FILE.wav")]
    out: PathBuf,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = Assets::load(&options.pack)?;
    let piece = name::bare(&options.piece);
    let layers = render_piece(&mut assets, &piece);
    assets.report_notices()?;
    let Some(seconds) = layers
        .iter()
        .flatten()
        .map(|clip| clip.seconds())
        .reduce(f32::max)
    else {
        let advice = name::advice(&piece, &Vec::from_iter(assets.pieces().into_keys()));
        bail!(printable(&format!(
            "no piece of music that plays is named `{piece}`; {advice}"
        )));
    };
    let (mut handle, receiver) = MixerHandle::new();
    let heard = layers
        .iter()
        .zip(Layer::ALL)
        .filter(|(_, layer)| *layer <= options.layer);
    for clip in heard.filter_map(|(clip, _)| clip.as_ref()) {
        handle.repeat(&clip.sound, Bus::Music, clip.cue(None), 0.0);
    }
    let mut mixer = Mixer::new(receiver, RATE);
    let frames = (0..(seconds * RATE as f32) as usize).flat_map(|_| mixer.next_frame());
    let samples = frames.map(|sample| (sample * f32::from(i16::MAX)).round() as i16);
    files::write_atomically(&options.out, &wav::encode(RATE, 2, samples)?)?;
    let out = printable(&options.out.to_string_lossy());
    Ok(writeln!(io::stdout(), "{out}: {seconds:.2} s")?)
}
