//! The room itself: its walls and fixtures as lightmapped pieces, its movers, and its coronas.

use glam::{Affine3A, Vec3};

use super::animated_model::AnimatedScenery;
use super::baking::Baker;
use super::corona::Corona;
use super::lamps::{Lamps, Sphere};
use super::pieces::{self, Piece};
use super::render_assets::{Part, RenderAssets, Skin};
use super::{Moment, transform_of};
use crate::assets::{self, Assets, Scenery, Surface};
use crate::render::{Caster, Light, Scene};
use crate::sim::{Side, World};
use crate::view::cutaway::Sides;

/// What is left of a wall that is cut away: a kerb this thick and this high, in dim light from above.
const KERB_METRES: f32 = 1.2;
const KERB_LIGHT: [f32; 6] = [0.3, 0.3, 0.5, 0.1, 0.22, 0.22];

pub struct Room {
    pub pieces: Vec<Piece>,
    pub movers: Vec<Vec<Part>>,
    /// Where the movers were when the shadows were last drawn.
    mover_places: Vec<Affine3A>,
    animated: AnimatedScenery,
    kerbs: Vec<(Side, Part)>,
    coronas: Vec<Corona>,
    corona_skin: Skin,
    /// The sides that the camera is behind.
    cut_away: Sides,
}

impl Room {
    pub fn new(
        assets: &mut Assets,
        scenery: &Scenery,
        size: Vec3,
        render_assets: &mut RenderAssets,
        baker: &mut Baker,
    ) -> Self {
        let pieces = pieces::cut(assets, scenery, size, render_assets, baker);
        let mut kerbs = Vec::new();
        for (side, wall) in Side::ALL
            .into_iter()
            .zip(&scenery.walls)
            .filter(|(side, wall)| side.normal().y == 0.0 && !wall.indices.is_empty())
        {
            let parts = render_assets.parts(assets, &[kerb(size, side, wall)]);
            kerbs.extend(parts.into_iter().map(|part| (side, part)));
        }
        let corona = |light: &assets::Light| Corona::new(*light, size);
        Self {
            pieces,
            mover_places: Vec::new(),
            animated: AnimatedScenery::new(assets, scenery, render_assets),
            kerbs,
            movers: scenery
                .movers
                .iter()
                .map(|surfaces| render_assets.parts(assets, surfaces))
                .collect(),
            coronas: scenery
                .lights
                .iter()
                .filter(|light| light.corona > 0.0)
                .map(corona)
                .collect(),
            corona_skin: render_assets.skin(assets, "corona"),
            cut_away: Sides::default(),
        }
    }

    /// Notes where a mover's shadow has changed. In real time they never rest, and so cast none.
    pub fn follow(
        &mut self,
        world: &World,
        render_assets: &RenderAssets,
        changes: &mut Vec<Sphere>,
    ) {
        if world.is_real_time() {
            return;
        }
        self.mover_places.resize(self.movers.len(), Affine3A::ZERO);
        for (index, (parts, place)) in self.movers.iter().zip(&mut self.mover_places).enumerate() {
            let old = std::mem::replace(place, transform_of(world.mover_pose(index)));
            for part in parts.iter().filter(|_| old != *place) {
                let mesh = &render_assets.library.meshes[part.mesh];
                changes.extend([old, *place].map(|place| Sphere::from(mesh.bounds_after(&place))));
            }
        }
    }

    pub fn casters(&self) -> impl Iterator<Item = Caster> {
        let pieces = self.pieces.iter().filter(|piece| piece.casts_shadow);
        let movers = self
            .movers
            .iter()
            .zip(&self.mover_places)
            .flat_map(|(parts, &place)| {
                let solid = parts.iter().filter(|part| part.coat.casts_shadow());
                solid.map(move |part| (part.mesh, place))
            });
        (pieces
            .map(|piece| (piece.mesh, Affine3A::IDENTITY))
            .chain(movers))
        .map(|(mesh, transform)| Caster { mesh, transform })
    }

    pub fn shows(&self, piece: &Piece) -> bool {
        !piece.fixed_to.meet(self.cut_away)
    }

    pub fn show(
        &mut self,
        moment: &Moment,
        render_assets: &RenderAssets,
        lamps: &Lamps,
        scene: &mut Scene,
    ) {
        self.cut_away = Sides::seen_through(&moment.world.level, moment.camera.position);
        for piece in self.pieces.iter().filter(|piece| self.shows(piece)) {
            (scene.instances).push(piece.coat.on(
                piece.mesh,
                Affine3A::IDENTITY,
                piece.light,
                moment.seconds,
            ));
        }
        let dim = Light::Around(scene.add_light_colors(KERB_LIGHT.map(Vec3::splat)));
        for (_, part) in self
            .kerbs
            .iter()
            .filter(|(side, _)| self.cut_away.has(*side))
        {
            scene.instances.push(
                part.coat
                    .on(part.mesh, Affine3A::IDENTITY, dim, moment.seconds),
            );
        }
        for (index, parts) in self.movers.iter().enumerate() {
            let transform = transform_of(moment.world.mover_pose_at(index, moment.tick_fraction));
            for part in parts {
                let bounds =
                    Sphere::from(render_assets.library.meshes[part.mesh].bounds_after(&transform));
                let light = Light::Around(scene.add_light_colors(lamps.around(bounds)));
                scene
                    .instances
                    .push(part.coat.on(part.mesh, transform, light, moment.seconds));
            }
        }
        self.animated.show(moment, lamps, scene);
        for corona in &mut self.coronas {
            if !corona.fixed_to.meet(self.cut_away) {
                scene
                    .billboards
                    .extend(corona.glow(moment, &self.corona_skin));
            }
        }
    }
}

/// Just outside a wall and as long as it, so that a cut looks meant and not like a hole.
fn kerb(room: Vec3, side: Side, wall: &Surface) -> Surface {
    const REPEAT_METRES: f32 = 4.0;
    let across = side.normal().abs();
    let size = (room * (1.0 - across) + across * KERB_METRES).with_y(2.0 * KERB_METRES);
    let centre = -side.normal() * (room + KERB_METRES) / 2.0;
    let kerb = Surface {
        texture: wall.texture.clone(),
        color: wall.color,
        ..Surface::cuboid(size, REPEAT_METRES)
    };
    kerb.transformed(Affine3A::from_translation(centre))
}
