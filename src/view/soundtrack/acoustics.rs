//! How long a room rings, and what stands between a sound and the ear.

use glam::Vec3;

use crate::assets::{Materials, Scenery};
use crate::sim::{Level, MaterialIndex, Side, SimRng, World, bearing};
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
pub fn decay_seconds(scenery: &Scenery, level: &Level, materials: &Materials) -> f32 {
    scenery.decay_seconds.unwrap_or_else(|| {
        let absorption = |material| materials.get(material).absorption + FURNISHING_ABSORPTION;
        let ratio = match &level.interior {
            Some(interior) => traced_ratio(level, &interior.seeds, absorption),
            None => box_ratio(level, absorption),
        };
        (SABINE * ratio).clamp(MIN_DECAY_SECONDS, MAX_DECAY_SECONDS)
    })
}

/// A box's volume over its absorbing area.
fn box_ratio(level: &Level, absorption: impl Fn(MaterialIndex) -> f32) -> f32 {
    let volume = level.size.element_product();
    let absorbing_area = |(side, &material): (&Side, _)| {
        volume / level.size.dot(side.normal().abs()) * absorption(material)
    };
    volume
        / (Side::ALL.iter().zip(&level.surfaces))
            .map(absorbing_area)
            .sum::<f32>()
}

/// The same for any shape, from a ray that scatters round it: the mean path between two surfaces
/// is four times the volume over the area.
fn traced_ratio(level: &Level, seeds: &[Vec3], absorption: impl Fn(MaterialIndex) -> f32) -> f32 {
    const BOUNCES: usize = 2000;
    const SKIN_METRES: f32 = 0.01;
    let mut rng = SimRng::new(1);
    let (mut from, mut normal) = (seeds.first().copied().unwrap_or(Vec3::Y), Vec3::ZERO);
    let (mut metres, mut absorbed) = (0.0, f32::MIN_POSITIVE);
    for _ in 0..BOUNCES {
        // The normal plus any point of the unit sphere scatters by Lambert's law.
        let (height, around) = (rng.either_way(1.0), bearing(rng.either_way(180.0)));
        let on_sphere = (around * (1.0 - height * height).sqrt()).extend(height);
        let way = (normal + on_sphere).normalize_or(normal);
        if let Some(hit) = level.cast_ray(from, from + way * level.size.length()) {
            metres += hit.position.distance(from);
            absorbed += absorption(hit.material);
            (from, normal) = (hit.position + hit.normal * SKIN_METRES, hit.normal);
        }
    }
    metres / absorbed / 4.0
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scattered_ray_finds_a_boxs_volume_over_its_area() {
        // 40 x 10 x 20 m: 8,000 m³ within 2,800 m².
        let level = Level::empty(Vec3::new(40.0, 10.0, 20.0));
        let ratio = traced_ratio(&level, &[Vec3::Y * 5.0], |_| 0.5);
        assert!((ratio / (8000.0 / 1400.0) - 1.0).abs() < 0.05, "{ratio}");
    }
}
