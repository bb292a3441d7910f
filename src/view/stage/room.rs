//! The room itself: its walls and fixtures as lightmapped pieces, its movers, and its coronas.

use glam::{Affine3A, Vec3};

use super::baking::Baker;
use super::chart::{self, facing};
use super::lamps::{Lamps, Sphere};
use super::wardrobe::{Coat, Part, Skin, Wardrobe, geometry_of};
use super::{Moment, transform_of};
use crate::assets::{self, Assets, Scenery, Surface, bounds_of};
use crate::render::{Billboard, Blend, Caster, Light, Mesh, MeshKey, Scene, Vertex};
use crate::sim::{MaterialIndex, Side, Struck, World};
use crate::view::cutaway::Sides;

const FINEST_LUXEL_METRES: f32 = 0.22;
/// A larger room gets larger luxels, so that time and memory stay bounded.
const MOST_LUXELS: f32 = 260_000.0;

/// Small enough to be culled well, and large enough not to cost more in the culling.
const MOST_TRIANGLES_IN_A_PIECE: usize = 160;

/// Glass is cut into panes this short, since it is sorted with smoke a whole face at a time.
const LONGEST_PANE_METRES: f32 = 4.0;

/// What is left of a wall that is cut away: a kerb this thick and this high, in dim light from above.
const KERB_METRES: f32 = 1.2;
const KERB_LIGHT: [f32; 6] = [0.3, 0.3, 0.5, 0.1, 0.22, 0.22];

pub struct Piece {
    pub mesh: MeshKey,
    pub light: Light,
    pub takes_decals: bool,
    coat: Coat,
    casts_shadow: bool,
    fixed_to: Sides,
}

struct Corona {
    light: assets::Light,
    fixed_to: Sides,
    /// From 0 to 1. It follows the lamp's visibility with a lag, as a dazzled eye does.
    strength: f32,
}

pub struct Room {
    pub pieces: Vec<Piece>,
    pub movers: Vec<Vec<Part>>,
    /// Where the movers were when the shadows were last drawn.
    mover_places: Vec<Affine3A>,
    kerbs: Vec<(Side, Part)>,
    coronas: Vec<Corona>,
    corona_skin: Skin,
    /// The sides that the camera is behind.
    cut_away: Sides,
}

struct Builder<'a> {
    assets: &'a mut Assets,
    wardrobe: &'a mut Wardrobe,
    baker: &'a mut Baker,
    luxel_metres: f32,
    pieces: Vec<Piece>,
}

impl Room {
    pub fn new(
        assets: &mut Assets,
        scenery: &Scenery,
        size: Vec3,
        wardrobe: &mut Wardrobe,
        baker: &mut Baker,
    ) -> Self {
        let fixtures = scenery
            .fixtures
            .iter()
            .flat_map(|fixture| &fixture.surfaces);
        let area: f64 = scenery
            .walls
            .iter()
            .chain(fixtures)
            .map(Surface::area)
            .sum();
        let mut builder = Builder {
            assets,
            wardrobe,
            baker,
            luxel_metres: (area as f32 / MOST_LUXELS).sqrt().max(FINEST_LUXEL_METRES),
            pieces: Vec::new(),
        };
        // A wall faces in, so it needs no help to vanish from outside, and can shade nothing.
        for wall in &scenery.walls {
            builder.add(wall, Sides::default(), false);
        }
        for fixture in &scenery.fixtures {
            let bounds = bounds_of(&fixture.surfaces);
            let is_square = |normal: &Vec3| normal.abs().max_element() > 0.999;
            let corners = || fixture.surfaces.iter().flat_map(|surface| &surface.normals);
            if corners().count() <= 24 && corners().all(is_square) {
                builder.baker.add_box(bounds);
            }
            for surface in &fixture.surfaces {
                builder.add(surface, Sides::holding(size, bounds), true);
            }
        }
        let pieces = builder.pieces;
        let mut kerbs = Vec::new();
        for (side, wall) in Side::ALL
            .into_iter()
            .zip(&scenery.walls)
            .filter(|(side, _)| side.normal().y == 0.0)
        {
            let parts = wardrobe.parts(assets, &[kerb(size, side, wall)]);
            kerbs.extend(parts.into_iter().map(|part| (side, part)));
        }
        let corona = |light: &assets::Light| Corona {
            light: *light,
            fixed_to: Sides::holding(size, (light.position, light.position)),
            strength: f32::NAN,
        };
        Self {
            pieces,
            mover_places: Vec::new(),
            kerbs,
            movers: scenery
                .movers
                .iter()
                .map(|surfaces| wardrobe.parts(assets, surfaces))
                .collect(),
            coronas: scenery
                .lights
                .iter()
                .filter(|light| light.corona > 0.0)
                .map(corona)
                .collect(),
            corona_skin: wardrobe.skin(assets, "corona"),
            cut_away: Sides::default(),
        }
    }

    /// Notes where a mover's shadow has changed. In real time they never rest, and so cast none.
    pub fn follow(&mut self, world: &World, wardrobe: &Wardrobe, changes: &mut Vec<Sphere>) {
        if world.is_real_time() {
            return;
        }
        self.mover_places.resize(self.movers.len(), Affine3A::ZERO);
        for (index, (parts, place)) in self.movers.iter().zip(&mut self.mover_places).enumerate() {
            let old = std::mem::replace(place, transform_of(world.mover_pose(index)));
            for part in parts.iter().filter(|_| old != *place) {
                let mesh = &wardrobe.library.meshes[part.mesh];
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

    pub fn show(&mut self, moment: &Moment, wardrobe: &Wardrobe, lamps: &Lamps, scene: &mut Scene) {
        let (size, eye) = (moment.world.level.size, moment.camera.position);
        self.cut_away = Sides::behind_which(size, eye);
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
                    Sphere::from(wardrobe.library.meshes[part.mesh].bounds_after(&transform));
                let light = Light::Around(scene.add_light_colors(lamps.around(bounds)));
                scene
                    .instances
                    .push(part.coat.on(part.mesh, transform, light, moment.seconds));
            }
        }
        for corona in &mut self.coronas {
            if !corona.fixed_to.meet(self.cut_away) {
                scene
                    .billboards
                    .extend(corona.glow(moment, &self.corona_skin));
            }
        }
    }
}

impl Corona {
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

impl Builder<'_> {
    fn add(&mut self, surface: &Surface, fixed_to: Sides, may_cast_shadow: bool) {
        let (vertices, indices) = geometry_of(surface);
        let triangles: Vec<_> = indices
            .iter()
            .map(|corners| corners.map(|i| vertices[i as usize]))
            .collect();
        let name = surface.texture.as_ref().unwrap_or(&surface.material_name);
        let is_sky = self.assets.materials().of_texture(name) == Some(MaterialIndex::NONE);
        for coat in self.wardrobe.coats(self.assets, surface) {
            let library = &mut self.wardrobe.library;
            let mut patches = Vec::new();
            if coat.skin.self_lit {
                patches.push((triangles.clone(), Light::Emitted));
            } else {
                for mut chart in chart::unwrap(&triangles, self.luxel_metres) {
                    let lightmap = self.baker.add_chart(library, &mut chart, coat.tint);
                    patches.push((chart.triangles, Light::Map(lightmap)));
                }
            }
            for (mut triangles, light) in patches {
                if coat.skin.blend == Blend::Translucent {
                    triangles = panes(triangles, self.luxel_metres);
                }
                for mesh in pieces_of(&triangles) {
                    self.pieces.push(Piece {
                        mesh: library.meshes.insert(mesh),
                        light,
                        takes_decals: !is_sky && coat.skin.blend != Blend::Add,
                        casts_shadow: may_cast_shadow && coat.casts_shadow() && !is_sky,
                        coat: coat.clone(),
                        fixed_to,
                    });
                }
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

/// Halves each triangle at its longest edge until none is too long.
fn panes(mut long: Vec<[Vertex; 3]>, luxel_metres: f32) -> Vec<[Vertex; 3]> {
    let longest_allowed = LONGEST_PANE_METRES * luxel_metres / FINEST_LUXEL_METRES;
    let mut short = Vec::new();
    while let Some(triangle) = long.pop() {
        let turns = [0, 1, 2].map(|by| [0, 1, 2].map(|i| triangle[(i + by) % 3]));
        let length = |[a, b, _]: &[Vertex; 3]| a.position.distance(b.position);
        let longest = Vec3::from(turns.each_ref().map(length)).max_position();
        let [a, b, c] = turns[longest];
        if length(&turns[longest]) > longest_allowed && facing(&triangle) != Vec3::ZERO {
            long.extend([[a, a.lerp(&b, 0.5), c], [a.lerp(&b, 0.5), b, c]]);
        } else {
            short.push(triangle);
        }
    }
    short
}

/// Halves a set of triangles across its longest side until each part is small.
fn pieces_of(triangles: &[[Vertex; 3]]) -> Vec<Mesh> {
    let middles: Vec<_> = triangles
        .iter()
        .map(|[a, b, c]| a.position + b.position + c.position)
        .collect();
    let mut members: Vec<_> = (0..triangles.len()).collect();
    let (mut groups, mut meshes) = (vec![members.as_mut_slice()], Vec::new());
    while let Some(group) = groups.pop() {
        if group.len() <= MOST_TRIANGLES_IN_A_PIECE {
            group.sort_unstable();
            meshes.extend(
                (!group.is_empty()).then(|| Mesh::welded(group.iter().map(|&i| triangles[i]))),
            );
            continue;
        }
        let places = || group.iter().map(|&i| middles[i]);
        let axis = (places().fold(Vec3::MIN, Vec3::max) - places().fold(Vec3::MAX, Vec3::min))
            .max_position();
        let half = group.len() / 2;
        group.select_nth_unstable_by(half, |&a, &b| middles[a][axis].total_cmp(&middles[b][axis]));
        groups.extend(<[_; 2]>::from(group.split_at_mut(half)));
    }
    meshes
}
