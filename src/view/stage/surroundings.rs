//! The ground round a room, for a camera that looks in from outside. It is paved with the room's
//! own wall, in a dim light that fades with distance.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::moment::Moment;
use super::render_assets::{MaterialLayer, RenderAssets};
use crate::assets::{Assets, Scenery};
use crate::render::{Blend, Light, Mesh, MeshKey, Scene, Vertex};
use crate::sim::{Level, Side};

const REPEAT_METRES: f32 = 8.0;
/// Metres from the walls, and the light there.
const RINGS: [(f32, f32); 5] = [
    (0.0, 0.4),
    (3.0, 0.55),
    (16.0, 0.45),
    (60.0, 0.3),
    (400.0, 0.18),
];
/// Cool, so that the room's warm lamps stand out from it.
const LIGHT_COLOR: Vec3 = Vec3::new(0.8, 0.9, 1.15);

pub struct Surroundings {
    mesh: MeshKey,
    layer: MaterialLayer,
}

impl Surroundings {
    pub fn new(
        assets: &mut Assets,
        scenery: &Scenery,
        level: &Level,
        render_assets: &mut RenderAssets,
    ) -> Self {
        let [wall, floor] = [Side::North, Side::Floor].map(|side| &scenery.walls[side as usize]);
        let fixtures = scenery.fixtures.iter().flat_map(|it| &it.surfaces);
        let largest = fixtures.max_by(|a, b| a.area().total_cmp(&b.area()));
        let mut layer_of = |surface| render_assets.layers(assets, surface).swap_remove(0);
        let last_resort = layer_of(floor);
        // Glass or sky would make a poor pavement.
        let mut layer = ([wall, floor].into_iter().chain(largest))
            .filter(|surface| !surface.indices.is_empty())
            .map(layer_of)
            .find(MaterialLayer::casts_shadow)
            .unwrap_or(last_resort);
        (layer.skin.blend, layer.skin.self_lit) = (Blend::Opaque, false);
        Self {
            mesh: (render_assets.library.meshes).insert(rings(level)),
            layer,
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let ground = (self.layer).on(self.mesh, Affine3A::IDENTITY, Light::Painted, 0.0);
        if !moment.world.level.contains(moment.camera.position) {
            scene.instances.push(ground);
        }
    }
}

fn rings(level: &Level) -> Mesh {
    /// Counter-clockwise from above.
    const CORNERS: [(f32, f32); 4] = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
    let half_size = level.size.xz() / 2.0;
    // A shaped room does not fill its box, so the ground goes on under it.
    let (depth, middle) = match level.interior {
        Some(_) => (0.2, &[[0, 1, 2], [0, 2, 3]][..]),
        None => (0.0, &[][..]),
    };
    let corners = RINGS.into_iter().flat_map(|(metres, light)| {
        CORNERS.map(|corner| {
            let at = Vec2::from(corner) * (half_size + metres);
            Vertex {
                color: LIGHT_COLOR * light,
                ..Vertex::new(Vec3::new(at.x, -depth, at.y), Vec3::Y, at / REPEAT_METRES)
            }
        })
    });
    let triangles = (0..4 * (RINGS.len() as u32 - 1)).flat_map(|inner| {
        let next = inner / 4 * 4 + (inner + 1) % 4;
        [[inner, inner + 4, next + 4], [inner, next + 4, next]]
    });
    Mesh::new(
        corners.collect(),
        &Vec::from_iter(triangles.chain(middle.iter().copied())),
    )
}
