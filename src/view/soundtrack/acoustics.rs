//! How long a room rings, and what stands between a sound and the ear.

use glam::Vec3;

use crate::assets::{Assets, Materials};
use crate::sim::{Level, Side, World};
use crate::view::cutaway::is_cut_away;

/// Sabine's constant, in seconds for each metre.
const SABINE: f32 = 0.161;
/// Added to every surface, for the air and for all that stands in the room. A bare stone hall
/// would ring for a quarter of a minute, and no bounce could be told from the last.
const FURNISHING_ABSORPTION: f32 = 0.25;
const MIN_DECAY_SECONDS: f32 = 0.25;
const MAX_DECAY_SECONDS: f32 = 4.5;

/// A sound is about this wide, so that an edge hides it by degrees.
const SOURCE_RADIUS: f32 = 1.0;

/// The time in which a sound falls by 60 dB: what the room asks for, or else Sabine's formula.
pub fn decay_seconds(assets: &mut Assets, level: &Level) -> f32 {
    let asked = assets.scenery(level).decay_seconds;
    asked.unwrap_or_else(|| sabine_seconds(level, assets.materials()))
}

pub(super) fn sabine_seconds(level: &Level, materials: &Materials) -> f32 {
    let volume = level.size.element_product();
    let absorbing_area = |(side, &material): (&Side, _)| {
        let area = volume / level.size.dot(side.normal().abs());
        area * (materials.get(material).absorption + FURNISHING_ABSORPTION)
    };
    let total: f32 = (Side::ALL.iter().zip(&level.surfaces))
        .map(absorbing_area)
        .sum();
    (SABINE * volume / total).clamp(MIN_DECAY_SECONDS, MAX_DECAY_SECONDS)
}

/// The share of three rays, from a sound's top and its two sides, that do not reach the ear.
pub(super) fn occlusion(world: &World, source: Vec3, ear: Vec3) -> f32 {
    let (towards, distance) = (ear - source).normalize_and_length();
    if distance <= 2.0 * SOURCE_RADIUS {
        return 0.0;
    }
    let across = towards.cross(Vec3::Y).normalize_or(Vec3::X);
    let edges = [across, -across, Vec3::Y];
    let is_hidden = |edge: &&Vec3| {
        // Starting a little way out clears the surface that made the sound.
        let from = source + (towards + **edge * 0.5) * SOURCE_RADIUS;
        (world.cast_ray(from, ear)).is_some_and(|hit| !is_cut_away(&hit, &world.level, ear))
    };
    edges.iter().filter(is_hidden).count() as f32 / edges.len() as f32
}
