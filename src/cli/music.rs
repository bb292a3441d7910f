//! `bankshot music`: writes one round of a piece of music as a WAV file.

use anyhow::{Result, bail};

use super::wav::{self, MIX_RATE, MixOptions};
use crate::assets::{Assets, Layer, name, printable};
use crate::audio::{Bus, Mixer, MixerHandle};

use crate::view::soundtrack::render_piece;

#[derive(clap::Args)]
pub struct Options {
    /// The piece's name, such as duel
    piece: String,
    /// The highest layer to play
    #[arg(long, value_enum, default_value = "danger")]
    layer: Layer,
    #[command(flatten)]
    mix: MixOptions,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = Assets::load(&options.mix.pack)?;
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
    let mut mixer = Mixer::new(receiver, MIX_RATE);
    let frames = wav::mix(&mut mixer, (seconds * MIX_RATE as f32) as usize);
    options.mix.write(&frames, "")
}
