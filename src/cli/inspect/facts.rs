//! What `inspect` says of a file: the same facts for a program and for a person.

use std::collections::BTreeMap;

use glam::Vec3;
use serde_json::{Value, json};

use crate::assets::{
    Action, Assets, BarrelSource, Model, Picture, Sound, Surface, TankParts, bounds_of, name,
    printable,
};

pub struct Facts {
    pub json: Value,
    pub lines: Vec<String>,
}

pub fn of_picture(picture: &Picture) -> Facts {
    let Picture { width, height, .. } = picture;
    let blend = json!(picture.guess_blend());
    let word = blend.as_str().unwrap_or_default();
    Facts {
        json: json!({ "kind": "texture", "width": width, "height": height, "blend": blend }),
        lines: vec![format!("A texture of {width} x {height} pixels, {word}.")],
    }
}

pub fn of_sound(sound: &Sound) -> Facts {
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

pub fn of_model(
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
