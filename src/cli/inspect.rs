//! `bankshot inspect`: how the game reads one texture, sound or model.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use glam::Vec3;
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use serde_json::{Value, json};

use super::wav;
use crate::assets::{
    Action, Assets, BarrelSource, Inspection, Model, Picture, Sound, Surface, TankParts, bounds_of,
    name, printable,
};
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

/// The same facts, for a program and for a person.
struct Facts {
    json: Value,
    lines: Vec<String>,
}

pub fn run(options: Options) -> Result<()> {
    let mut inspection = Inspection::of(&options.file)?;
    let posed =
        posed(&inspection, &options).with_context(|| printable(&options.file.to_string_lossy()))?;
    let facts = match &mut inspection {
        Inspection::Texture(picture) => picture_facts(picture),
        Inspection::Sound(sound) => sound_facts(sound),
        Inspection::Model {
            model,
            as_tank,
            assets,
        } => model_facts(model, &posed, as_tank, assets),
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

fn picture_facts(picture: &Picture) -> Facts {
    let Picture { width, height, .. } = picture;
    let blend = json!(picture.guess_blend());
    let word = blend.as_str().unwrap_or_default();
    Facts {
        json: json!({ "kind": "texture", "width": width, "height": height, "blend": blend }),
        lines: vec![format!("A texture of {width} x {height} pixels, {word}.")],
    }
}

fn sound_facts(sound: &Sound) -> Facts {
    let Sound { rate, channels, .. } = *sound;
    let seconds = sound.frames() as f64 / f64::from(rate);
    let mean = |frame: &[f32]| f64::from(frame.iter().sum::<f32>()) / channels as f64;
    let energy: f64 = sound
        .samples
        .chunks(channels)
        .map(|frame| mean(frame).powi(2))
        .sum();
    let rms = (energy / sound.frames() as f64).sqrt();
    let layout = match channels {
        1 => "mono".to_owned(),
        2 => "stereo".to_owned(),
        _ => format!("{channels} channels"),
    };
    Facts {
        json: json!({ "kind": "sound", "rate": rate, "channels": channels, "seconds": seconds, "rms": rms }),
        lines: vec![format!(
            "A sound of {seconds:.3} s, {layout}, at {rate} Hz, with an RMS of {rms:.4}."
        )],
    }
}

fn model_facts(
    model: &Model,
    posed: &[Surface],
    as_tank: &TankParts,
    assets: &mut Assets,
) -> Facts {
    let extent_of = |surfaces: &[Surface]| {
        let (min, max) = bounds_of(surfaces);
        max - min
    };
    let surfaces: Vec<_> = model.nodes.iter().flat_map(|node| node.unposed()).collect();
    let (triangles, extent) = (model.triangle_count(), extent_of(&surfaces));
    let area: f64 = surfaces.iter().map(Surface::area).sum();
    let frames = model.frame_names.len().max(1);
    let mut lines = vec![format!(
        "A model of {triangles} triangles, {:.3} wide, {:.3} tall and {:.3} long, with an area of {area:.3}.",
        extent.x, extent.y, extent.z
    )];
    if frames > 1 {
        lines.push(format!("It has {frames} frames."));
    }
    let posed_extent = extent_of(posed);
    if !posed_extent.abs_diff_eq(extent, 1e-3) {
        let Vec3 { x, y, z } = posed_extent;
        lines.push(format!(
            "As posed, it is {x:.3} wide, {y:.3} tall and {z:.3} long."
        ));
    }
    let mut nodes = Vec::new();
    for node in &model.nodes {
        let mut paints: Vec<_> = node.surfaces.iter().map(Surface::paint_name).collect();
        paints.dedup();
        let indent = "  ".repeat(model.ancestors(node).count() + 1);
        let name = shown_name(&node.name);
        lines.push(
            format!("{indent}{name}: {}", paints.join(", "))
                .trim_end_matches([':', ' '])
                .into(),
        );
        let paints: Vec<_> = paints.iter().map(|paint| printable(paint)).collect();
        nodes.push(
            json!({ "name": printable(&node.name), "parent": node.parent, "surfaces": paints }),
        );
    }
    let (mut clips, mut actions) = (Vec::new(), BTreeMap::new());
    for action in Action::ALL {
        actions.insert(
            action,
            model.clip_for(action).map(|clip| printable(&clip.name)),
        );
    }
    for clip in &model.clips {
        let name = printable(&clip.name);
        let chosen = actions
            .iter()
            .filter(|(_, own)| own.as_ref() == Some(&name));
        let uses = chosen
            .map(|(action, _)| format!(", to {}", json!(action).as_str().unwrap_or_default()));
        lines.push(format!(
            "clip: {name}, {:.2} s{}",
            clip.seconds,
            String::from_iter(uses)
        ));
        clips.push(json!({ "name": name, "seconds": clip.seconds }));
    }
    if !model.lights.is_empty() {
        lines.push(format!("Lights: {}.", model.lights.len()));
    }
    lines.extend(tank_lines(as_tank));
    let warnings: Vec<_> = (assets.take_notices().iter())
        .map(|notice| notice.within_pack())
        .collect();
    lines.extend(warnings.iter().map(|warning| format!("warning: {warning}")));
    let json = json!({
        "kind": "model",
        "triangles": triangles,
        "extent": extent,
        "area": area,
        "posed_extent": posed_extent,
        "frames": frames,
        "clips": clips,
        "actions": actions,
        "lights": model.lights,
        "empties": Vec::from_iter(model.empties().map(|node| json!({ "name": printable(&node.name), "position": Vec3::from(node.transform.translation) }))),
        "nodes": nodes,
        "tank": as_tank,
        "warnings": warnings,
    });
    Facts { json, lines }
}

fn shown_name(node: &str) -> &str {
    if node.is_empty() { "(unnamed)" } else { node }
}

fn tank_lines(parts: &TankParts) -> [String; 3] {
    const MAX_NAMES: usize = 10;
    let listed = |nodes: &[String]| {
        let names: Vec<_> = nodes.iter().map(|node| shown_name(node)).collect();
        name::listed(&names, MAX_NAMES)
    };
    let turret = match (parts.hull.is_empty(), parts.turret.is_empty()) {
        (true, _) => "the whole model turns".to_owned(),
        (false, true) => "none, so only the barrel turns".to_owned(),
        (false, false) => listed(&parts.turret),
    };
    let barrel = match parts.barrel_source {
        BarrelSource::Named => listed(&parts.barrel),
        BarrelSource::Shape => format!("the shape of a gun in {}", listed(&parts.barrel)),
        BarrelSource::Added => "none, so the game adds one".to_owned(),
    };
    [
        "As a tank (a TOML file of its name can choose other parts):".to_owned(),
        format!("  turret: {turret}"),
        format!("  barrel: {barrel}"),
    ]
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
