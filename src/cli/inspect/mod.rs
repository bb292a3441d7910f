//! `bankshot inspect`: how the game reads one texture, sound or model.

mod facts;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::wav;
use crate::assets::{Assets, Inspection, Picture, Sound, Surface, printable};
use crate::files;
use crate::view::stage::model_picture;

#[derive(clap::Args)]
pub struct Options {
    /// A texture, a sound or a model
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write what was read: a PNG of a texture or a model, or a WAV of a sound
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Pose a model as this clip has it
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// How far into the clip
    #[arg(long, value_name = "T", requires = "clip", value_parser = parse_seconds)]
    seconds: Option<f32>,
}

fn parse_seconds(text: &str) -> Result<f32> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..f32::MAX).contains(seconds));
    seconds.context("give a number of seconds, 0 or more")
}

pub fn run(options: Options) -> Result<()> {
    let mut inspection = Inspection::of(&options.file)?;
    let posed =
        posed(&inspection, &options).with_context(|| printable(&options.file.to_string_lossy()))?;
    let facts = match &mut inspection {
        Inspection::Texture(picture) => facts::of_picture(picture),
        Inspection::Sound(sound) => facts::of_sound(sound),
        Inspection::Model {
            model,
            as_tank,
            assets,
        } => facts::of_model(model, &posed, as_tank, assets),
    };
    if let Some(out) = &options.out {
        write(inspection, &posed, &options.file, out)?;
    }
    let mut stdout = io::stdout().lock();
    if options.json {
        return Ok(writeln!(
            stdout,
            "{}",
            super::terminal::json(facts.json.to_string())
        )?);
    }
    for line in facts.lines {
        writeln!(stdout, "{}", printable(&line))?;
    }
    Ok(())
}

/// A model's surfaces as the options pose them.
fn posed(inspection: &Inspection, options: &Options) -> Result<Vec<Surface>> {
    match (inspection, &options.clip) {
        (Inspection::Model { model, .. }, Some(name)) => {
            let clip = (model.clip_named(name))
                .with_context(|| printable(&model.missing_clip_message(name)))?;
            Ok(model.posed(&model.pose(clip, options.seconds.unwrap_or(0.0))))
        }
        (Inspection::Model { model, .. }, None) => Ok(model.surfaces()),
        (_, Some(_)) => bail!("only a model has clips"),
        (_, None) => Ok(Vec::new()),
    }
}

fn write(inspection: Inspection, posed: &[Surface], source: &Path, out: &Path) -> Result<()> {
    files::ensure_distinct(source, out)?;
    let bytes = match inspection {
        Inspection::Texture(picture) => png_of(&picture)?,
        Inspection::Model { mut assets, .. } => png_of(&portrait(posed, &mut assets))?,
        Inspection::Sound(sound) => wav_of(&sound).context("cannot encode the WAV")?,
    };
    files::write_atomically(out, &bytes)
}

fn portrait(surfaces: &[Surface], assets: &mut Assets) -> Picture {
    let (width, height) = (800, 600);
    let rgb = model_picture(assets, surfaces, width, height).to_rgb();
    let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
    let rgba = rgb.as_chunks().0.iter().flat_map(opaque).collect();
    Picture {
        width,
        height,
        rgba,
    }
}

fn png_of(picture: &Picture) -> image::ImageResult<Vec<u8>> {
    let (mut png, width, height) = (Vec::new(), picture.width as u32, picture.height as u32);
    PngEncoder::new(&mut png).write_image(
        &picture.rgba,
        width,
        height,
        ExtendedColorType::Rgba8,
    )?;
    Ok(png)
}

fn wav_of(sound: &Sound) -> hound::Result<Vec<u8>> {
    const FULL_SCALE: f32 = 32768.0;
    let whole = |sample: &f32| (sample * FULL_SCALE).round() as i16;
    wav::encode(
        sound.rate,
        sound.channels as u16,
        sound.samples.iter().map(whole),
    )
}
