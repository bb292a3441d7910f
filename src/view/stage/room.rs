//! The room itself: its walls and fixtures as lightmapped pieces, its movers, and its coronas.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::animated_model::AnimatedScenery;
use super::baking::Baker;
use super::moment::{Moment, transform_of};
use super::pieces::{self, Piece};
use super::render_assets::{Part, RenderAssets, Skin, fade};
use crate::assets::{self, Assets, Scenery, Surface};
use crate::render::{Billboard, Caster, Library, Light, Mirror, Scene};
use crate::sim::{Side, Struck, World};
use crate::view::cutaway::{Sides, hanging_opacity};
use crate::view::sphere::Sphere;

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
    pub has_kerbs: bool,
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
            has_kerbs: true,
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

    /// Notes where a mover's shadow has changed. In real time they never rest, so their shadows are
    /// not baked.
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
                let solid = parts.iter().filter(|part| part.layer.casts_shadow());
                solid.map(move |part| (part.mesh, place))
            });
        (pieces
            .map(|piece| (piece.mesh, Affine3A::IDENTITY))
            .chain(movers))
        .map(|(mesh, transform)| Caster { mesh, transform })
    }

    /// The level at which the most is reflected. A second mirror would cost a third view.
    pub fn mirror(&self, library: &Library) -> Option<Mirror> {
        struct LevelFace {
            low: Vec3,
            high: Vec3,
            /// Its area times its strength.
            reflected: f32,
        }
        let mut faces = Vec::new();
        for piece in &self.pieces {
            let finish = library.finishes.get(piece.layer.skin.at(0.0));
            let strength = finish.map_or(0.0, |finish| finish.reflection);
            for face in library.meshes[piece.mesh]
                .faces()
                .filter(|_| strength > 0.0)
            {
                let corners: Vec<_> = face.map(|vertex| vertex.position).collect();
                let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
                if normal.y > 0.999 * normal.length() {
                    let low = corners.iter().copied().fold(Vec3::MAX, Vec3::min);
                    let high = corners.iter().copied().fold(Vec3::MIN, Vec3::max);
                    let reflected = normal.y * (corners.len() - 2) as f32 * strength;
                    faces.push(LevelFace {
                        low,
                        high,
                        reflected,
                    });
                }
            }
        }
        faces.sort_by(|a, b| a.low.y.total_cmp(&b.low.y));
        let levels = faces.chunk_by(|a, b| b.low.y - a.low.y < 0.01);
        let levels = levels.map(|level| {
            (
                level[0].low.y,
                level.iter().map(|face| face.reflected).sum::<f32>(),
            )
        });
        let (height, _) = levels.max_by(|a, b| a.1.total_cmp(&b.1))?;
        let within = faces
            .iter()
            .filter(|face| (face.low.y - height).abs() <= Mirror::THICKNESS);
        let bounds = within.fold([Vec2::MAX, Vec2::MIN], |[low, high], face| {
            [low.min(face.low.xz()), high.max(face.high.xz())]
        });
        Some(Mirror { height, bounds })
    }

    pub fn shows(&self, piece: &Piece) -> bool {
        !piece.is_hidden && !piece.fixed_to.meet(self.cut_away)
    }

    pub fn show(&mut self, moment: &Moment, scene: &mut Scene) {
        self.cut_away = Sides::seen_through(&moment.world.level, moment.camera.position);
        for piece in self.pieces.iter().filter(|piece| self.shows(piece)) {
            let mut instance =
                (piece.layer).on(piece.mesh, Affine3A::IDENTITY, piece.light, moment.seconds);
            if piece.fixed_to.has(Side::Ceiling) {
                let mesh = &moment.render_assets.library.meshes[piece.mesh];
                let bounds = mesh.bounds_after(&Affine3A::IDENTITY);
                fade(
                    &mut instance,
                    hanging_opacity(bounds, moment.camera.position),
                );
            }
            scene.instances.push(instance);
        }
        let dim = Light::Around(scene.add_light_colors(KERB_LIGHT.map(Vec3::splat)));
        for (_, part) in self
            .kerbs
            .iter()
            .filter(|(side, _)| self.has_kerbs && self.cut_away.has(*side))
        {
            scene.instances.push(
                part.layer
                    .on(part.mesh, Affine3A::IDENTITY, dim, moment.seconds),
            );
        }
        for (index, parts) in self.movers.iter().enumerate() {
            let transform = transform_of(moment.world.mover_pose_at(index, moment.tick_fraction));
            let first = scene.instances.len();
            for part in parts {
                let bounds = Sphere::from(
                    moment.render_assets.library.meshes[part.mesh].bounds_after(&transform),
                );
                let light = moment.light_on(bounds, scene);
                scene
                    .instances
                    .push(part.layer.on(part.mesh, transform, light, moment.seconds));
            }
            if moment.world.is_real_time() {
                let body = Sphere::new(transform.translation.into(), 1.0);
                scene
                    .shadows
                    .push(moment.lamps.shadow(first..scene.instances.len(), body));
            }
        }
        self.animated.show(moment, scene);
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

/// The glow round a lamp, which fades when something comes between it and the eye.
struct Corona {
    light: assets::Light,
    fixed_to: Sides,
    /// From 0 to 1. It follows the lamp's visibility with a lag, as a dazzled eye does.
    strength: f32,
}

impl Corona {
    fn new(light: assets::Light, room_size: Vec3) -> Self {
        Self {
            light,
            fixed_to: Sides::holding(room_size, (light.position, light.position)),
            strength: f32::NAN,
        }
    }

    fn glow(&mut self, moment: &Moment, skin: &Skin) -> Option<Billboard> {
        const FADE_SECONDS: f32 = 0.15;
        let (lamp, eye) = (self.light.position, moment.camera.position);
        let hit = moment.world.cast_ray(lamp, eye);
        let target = f32::from(hit.is_none_or(|hit| matches!(hit.struck, Struck::Room(_))));
        let step = moment.elapsed / FADE_SECONDS;
        self.strength = match self.strength.is_nan() {
            true => target,
            false => self.strength + (target - self.strength).clamp(-step, step),
        };
        // It is drawn nearer and smaller than it seems, so that its own wall does not cut it.
        let distance = lamp.distance(eye);
        let share = (1.0 - self.light.corona / distance).max(0.3);
        let strength = self.strength * (distance / self.light.corona - 1.0).clamp(0.0, 1.0);
        (strength > 0.0).then(|| Billboard {
            position: eye.lerp(lamp, share),
            size: self.light.corona * share * 1.6,
            texture: skin.at(moment.seconds),
            color: (self.light.color / self.light.color.max_element().max(1.0)).extend(strength),
            additive: true,
        })
    }
}
