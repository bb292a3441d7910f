//! Scenery made from a level alone: each material's own texture, under a grid of lamps.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::description::{Covering, Surfaces};
use super::scenery::{Fixture, Light, Scenery, walls};
use super::{Sky, facing};
use crate::assets::model::{Corner, SurfaceBuilder, project};
use crate::assets::{Assets, Surface};
use crate::sim::{Level, MaterialIndex, Mesh, Side};

pub const AMBIENT: Vec3 = Vec3::new(0.24, 0.25, 0.31);

pub fn scenery(assets: &Assets, level: &Level) -> Scenery {
    let covering = |side: Side| {
        let material = level.surfaces[side as usize];
        // The default room's own coverings tell floor from wall, where the material allows.
        let usual = Surfaces::default().on(side);
        if assets.materials().of_texture(&usual.texture) == Some(material) {
            return usual;
        }
        Covering::of(&stand_in(assets, material))
    };
    let mut fixtures = Vec::from_iter(
        (surfaces(assets, &level.mesh).into_iter()).map(|surface| Fixture::new(vec![surface])),
    );
    if level.interior.is_some() {
        fixtures = (fixtures
            .iter()
            .flat_map(|fixture| facing::split(fixture, level)))
        .collect();
    }
    let sky = level.interior.as_ref().map(|_| Sky::default());
    Scenery {
        walls: walls(level, sky.is_some(), covering),
        fixtures,
        sky,
        sun: None,
        fog: None,
        music: None,
        animated: Vec::new(),
        movers: (level.movers.iter())
            .map(|mover| surfaces(assets, &mover.mesh))
            .collect(),
        lights: lights(level),
        ambient: AMBIENT,
        decay_seconds: None,
    }
}

/// The name of the texture that stands for a material.
pub fn stand_in(assets: &Assets, material: MaterialIndex) -> String {
    let texture = assets.materials().get(material).texture.as_deref();
    texture.unwrap_or("wall").to_owned()
}

fn surfaces(assets: &Assets, mesh: &Mesh) -> Vec<Surface> {
    let repeat_metres = Covering::of("").repeat;
    let mut builders: BTreeMap<_, SurfaceBuilder> = BTreeMap::new();
    for ([a, b, c], material) in mesh.triangles() {
        let normal = (b - a).cross(c - a);
        let corners = [a, b, c].map(|position| Corner {
            position,
            uv: Some(project(position, normal) / repeat_metres),
            ..Corner::default()
        });
        builders
            .entry(material)
            .or_default()
            .add_face(&corners, false);
    }
    let finish = |(material, builder): (_, SurfaceBuilder)| {
        builder.finish(&Surface::textured(&stand_in(assets, material)))
    };
    builders.into_iter().flat_map(finish).collect()
}

/// Warm and cool lamps by turns, hung so that their pools just meet.
pub fn lights(level: &Level) -> Vec<Light> {
    const SPACING_METRES: f32 = 15.0;
    const MAX_IN_A_ROW: f32 = 6.0;
    const HIGHEST_METRES: f32 = 10.0;
    const MIN_HEADROOM_METRES: f32 = 3.0;
    const COLORS: [Vec3; 2] = [Vec3::new(1.0, 0.82, 0.58), Vec3::new(0.68, 0.8, 1.0)];
    let (min, max) = level.playable_bounds();
    let size = max - min;
    let counts = (size.xz() / SPACING_METRES)
        .round()
        .map(|count| count.clamp(1.0, MAX_IN_A_ROW));
    let cell = size.xz() / counts;
    let height = (size.y * 0.8).min(HIGHEST_METRES.max(cell.max_element() / 2.0));
    let cells = (0..counts.x as usize).flat_map(|x| (0..counts.y as usize).map(move |z| (x, z)));
    let light = |(x, z): (usize, usize)| Light {
        position: Vec3::new(
            (x as f32 + 0.5) * cell.x + min.x,
            height,
            (z as f32 + 0.5) * cell.y + min.z,
        ),
        color: COLORS[(x + z) % COLORS.len()],
        intensity: 1.4,
        radius: cell.max_element() + height,
        corona: 1.5,
        softness: 0.8,
    };
    // In a shaped room each hangs under its own part of the roof, or is left out.
    let hung = |light: Light| {
        if level.interior.is_none() {
            return Some(light);
        }
        let (ground, roof) = level.open_air_at(light.position.xz(), MIN_HEADROOM_METRES)?;
        let position = light
            .position
            .with_y(ground + height.min((roof - ground) * 0.8));
        Some(Light { position, ..light })
    };
    cells.map(light).filter_map(hung).collect()
}
