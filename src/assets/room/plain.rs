//! Scenery made from a level alone: each material's own texture, under a grid of lamps, and
//! dressed if the level names a theme.

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};

use super::description::{Covering, Surfaces};
use super::scenery::{Fixture, Light, Scenery, walls};
use super::{Sky, dressing, facing};
use crate::assets::model::{Corner, SurfaceBuilder, project};
use crate::assets::{Assets, Surface};
use crate::sim::{Level, MaterialIndex, Mover, Side};

pub const AMBIENT: Vec3 = Vec3::new(0.24, 0.25, 0.31);

type Triangle = ([Vec3; 3], MaterialIndex);

pub fn scenery(assets: &Assets, level: &Level) -> Scenery {
    let theme = assets.theme(&level.theme);
    let covering = |side: Side| {
        let material = level.surfaces[side as usize];
        // The default room's own coverings tell floor from wall, where the material allows.
        let usual = Surfaces::default().on(side);
        let themed = theme.and_then(|theme| theme.texture_of(side));
        (themed.map(Covering::of).into_iter().chain([usual]))
            .find(|it| assets.materials().of_texture(&it.texture) == Some(material))
            .unwrap_or_else(|| Covering::of(&stand_in(assets, material)))
    };
    let triangles = Vec::from_iter(level.mesh.triangles());
    let mut fixtures = fixtures(assets, &triangles);
    if level.interior.is_some() {
        fixtures = (fixtures
            .iter()
            .flat_map(|fixture| facing::split(fixture, level)))
        .collect();
    }
    let sky = level.interior.as_ref().map(|_| Sky::default());
    let mut scenery = Scenery {
        walls: walls(level, sky.is_some(), covering),
        fixtures,
        sky,
        sun: None,
        fog: None,
        music: None,
        animated: Vec::new(),
        props: Vec::new(),
        movers: movers(assets, &level.movers),
        lights: lights(level),
        ambient: AMBIENT,
        decay_seconds: None,
    };
    if let Some(theme) = theme {
        let slabs = dressing::slabs(&triangles);
        for slab in &slabs {
            match is_glass(assets, slab.material()) {
                true => scenery.fixtures.extend(slab.frame()),
                false => scenery.fixtures.extend(slab.edging(theme)),
            }
        }
        dressing::dress(&mut scenery, level, &slabs, theme);
    }
    scenery
}

/// Adds looks for the walls and the doors that `level` has beyond those of its `room`.
pub fn add_extras(assets: &Assets, scenery: &mut Scenery, room: &Level, level: &Level) {
    let triangles = Vec::from_iter(level.mesh.triangles().skip(room.mesh.triangles().len()));
    scenery.fixtures.extend(fixtures(assets, &triangles));
    for slab in dressing::slabs(&triangles) {
        if is_glass(assets, slab.material()) {
            scenery.fixtures.extend(slab.frame());
        }
    }
    (scenery.movers).extend(movers(assets, &level.movers[room.movers.len()..]));
}

fn is_glass(assets: &Assets, material: MaterialIndex) -> bool {
    assets.materials().get(material).name == "glass"
}

fn fixtures(assets: &Assets, triangles: &[Triangle]) -> Vec<Fixture> {
    let surfaces = surfaces(assets, triangles.iter().copied()).into_iter();
    (surfaces.map(|surface| Fixture::new(vec![surface]))).collect()
}

fn movers(assets: &Assets, movers: &[Mover]) -> Vec<Vec<Surface>> {
    (movers
        .iter()
        .map(|mover| surfaces(assets, mover.mesh.triangles())))
    .collect()
}

/// The name of the texture that stands for a material.
pub fn stand_in(assets: &Assets, material: MaterialIndex) -> String {
    let texture = assets.materials().get(material).texture.as_deref();
    texture.unwrap_or("wall").to_owned()
}

fn surfaces(assets: &Assets, triangles: impl Iterator<Item = Triangle>) -> Vec<Surface> {
    let repeat_metres = Covering::of("").repeat;
    let mut builders: BTreeMap<_, SurfaceBuilder> = BTreeMap::new();
    for ([a, b, c], material) in triangles {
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
