//! Trim for a box that has a theme, and for the walls that a puzzle or a match adds to any room.
//!
//! All of it is shallow and keeps clear of the gadgets, so that it hides nothing that matters and a
//! bank goes where it looks as if it will.

use glam::{Affine3A, BVec3, Vec2, Vec3};

use super::scenery::{Fixture, Light, Scenery};
use super::theme::Theme;
use crate::assets::{Surface, name};
use crate::sim::{Level, MaterialIndex, Side};

const BAY_METRES: f32 = 6.5;
/// A larger box gets wider bays, so that its lights stay few.
const MAX_BAYS: f32 = 9.0;
const PIER_METRES: f32 = 1.1;
const SKIRTING_METRES: f32 = 1.4;
const CORNICE_METRES: f32 = 0.9;
const IRONWORK: &str = "girder";
const STRETCHED: f32 = 0.0;
const WARM: Vec3 = Vec3::new(1.0, 0.7, 0.4);

/// An upright box among a level's triangles.
#[derive(Clone, Copy)]
pub struct Slab {
    centre: Vec3,
    size: Vec3,
    material: MaterialIndex,
}

/// Those of the triangles that were added as whole boxes.
pub fn slabs(triangles: &[([Vec3; 3], MaterialIndex)]) -> Vec<Slab> {
    const TRIANGLES_IN_A_BOX: usize = 12;
    let slab = |faces: &[([Vec3; 3], MaterialIndex)]| {
        let corners = || faces.iter().flat_map(|(corners, _)| *corners);
        let min = corners().fold(Vec3::MAX, Vec3::min);
        let max = corners().fold(Vec3::MIN, Vec3::max);
        let is_corner = |corner: Vec3| (corner.cmpeq(min) | corner.cmpeq(max)).all();
        corners().all(is_corner).then(|| Slab {
            centre: min.midpoint(max),
            size: max - min,
            material: faces[0].1,
        })
    };
    (triangles.chunks_exact(TRIANGLES_IN_A_BOX).filter_map(slab)).collect()
}

fn part(texture: &str, repeat_metres: f32, centre: Vec3, size: Vec3) -> Fixture {
    let mut surface = Surface::textured(&name::bare(texture));
    for side in Side::ALL {
        surface.add_box_face(size, side.normal(), repeat_metres);
    }
    Fixture::new(vec![
        surface.transformed(Affine3A::from_translation(centre)),
    ])
}

impl Slab {
    pub fn material(&self) -> MaterialIndex {
        self.material
    }

    /// An iron frame round its two large faces, without which a pane is hard to see.
    pub fn frame(&self) -> impl Iterator<Item = Fixture> {
        const BAR_METRES: f32 = 0.3;
        let thin = Vec3::AXES[self.size.min_position()];
        let across = Vec3::AXES.into_iter().filter(move |&axis| axis != thin);
        let Slab { centre, size, .. } = *self;
        across.flat_map(move |axis| {
            // Each pair of bars is proud by its own amount, so that they do not flicker where they cross.
            let proud = 0.06 + 0.03 * axis.max_position() as f32;
            let bar = (size + proud) * (1.0 - axis) + axis * BAR_METRES;
            let reach = axis * (size - BAR_METRES + proud + 0.02) / 2.0;
            [-reach, reach].map(|offset| part(IRONWORK, BAR_METRES, centre + offset, bar))
        })
    }

    /// A plinth and a coping, for a wall that stands on the floor.
    pub fn edging(&self, theme: &Theme) -> Vec<Fixture> {
        const PLINTH_METRES: f32 = 0.9;
        const COPING_METRES: f32 = 0.4;
        let is_standing = self.centre.y - self.size.y / 2.0 < 0.1 && self.size.y > 3.0;
        let course = |texture: &Option<String>, height: f32, top: f32| {
            let size = (self.size + 0.16).with_y(height);
            let centre = self.centre.with_y(top - height / 2.0);
            (texture.as_deref()).map(|texture| part(texture, 2.0 * height, centre, size))
        };
        let courses = [
            course(&theme.piers, PLINTH_METRES, PLINTH_METRES),
            course(&theme.cornice, COPING_METRES, self.size.y + 0.04),
        ];
        (courses.into_iter().flatten().filter(|_| is_standing)).collect()
    }
}

/// Adds a theme's trim and lamps to the scenery of a bare box.
pub fn dress(scenery: &mut Scenery, level: &Level, slabs: &[Slab], theme: &Theme) {
    let gadgets = (level.gadgets.discs()).map(|(_, disc)| {
        let axes = disc.axes();
        let size = 2.0 * disc.radius * (axes.x_axis.abs() + axes.y_axis.abs());
        (disc.position, size.max(Vec3::ONE))
    });
    let doors = level.movers.iter().map(|mover| {
        let (min, max) = mover.mesh.bounds();
        (mover.rest.position, max - min)
    });
    let taken = slabs.iter().map(|slab| (slab.centre, slab.size));
    let bare_lights = std::mem::take(&mut scenery.lights);
    let mut dresser = Dresser {
        scenery,
        theme,
        room: level.size,
        gadgets: gadgets.collect(),
        solids: taken.chain(doors).collect(),
    };
    for side in [Side::North, Side::South, Side::East, Side::West] {
        dresser.dress_wall(side.normal());
    }
    dresser.lay_beams();
    bare_lights
        .into_iter()
        .for_each(|light| dresser.hang_lamp(light));
    dresser.lay_medallion();
    scenery.ambient = theme.ambient.unwrap_or(scenery.ambient);
}

struct Dresser<'a> {
    scenery: &'a mut Scenery,
    theme: &'a Theme,
    room: Vec3,
    /// Boxes, each as its centre and its size.
    gadgets: Vec<(Vec3, Vec3)>,
    solids: Vec<(Vec3, Vec3)>,
}

fn overlaps(boxes: &[(Vec3, Vec3)], centre: Vec3, size: Vec3) -> bool {
    (boxes.iter())
        .any(|&(other, own)| (other - centre).abs().cmplt((own + size) / 2.0) == BVec3::TRUE)
}

/// An odd number, so that one is in the middle.
fn bays_in(metres: f32) -> f32 {
    (2.0 * (metres / BAY_METRES / 2.0).floor() + 1.0).min(MAX_BAYS)
}

impl Dresser<'_> {
    fn add(&mut self, texture: Option<&str>, repeat_metres: f32, centre: Vec3, size: Vec3) {
        let fixture = texture.map(|texture| part(texture, repeat_metres, centre, size));
        self.scenery.fixtures.extend(fixture);
    }

    fn is_clear(&self, centre: Vec3, size: Vec3) -> bool {
        !overlaps(&self.gadgets, centre, size) && !overlaps(&self.solids, centre, size)
    }

    fn dress_wall(&mut self, normal: Vec3) {
        let (theme, room) = (self.theme, self.room);
        let along = Vec3::Y.cross(normal).abs();
        let length = room.dot(along);
        // The box that lies on the wall, with its middle this far along it and this high.
        let on_wall = |at: Vec2, size: Vec2, depth: f32| {
            (
                normal * (depth - room) / 2.0 + along * at.x + Vec3::Y * at.y,
                along * size.x + Vec3::Y * size.y + normal.abs() * depth,
            )
        };
        for (texture, height, middle) in [
            (&theme.skirting, SKIRTING_METRES, SKIRTING_METRES / 2.0),
            (
                &theme.cornice,
                CORNICE_METRES,
                room.y - CORNICE_METRES / 2.0,
            ),
        ] {
            let (centre, size) = on_wall(Vec2::Y * middle, Vec2::new(length, height), 0.1);
            self.add(texture.as_deref(), height, centre, size);
        }

        let bays = bays_in(length);
        let width = length / bays;
        for bay in 0..bays as usize {
            let left = bay as f32 * width - length / 2.0;
            let from_end = bay.min(bays as usize - 1 - bay);
            let hanging = theme.hangings.iter().cycle().nth(from_end);
            let space = Vec2::new(
                width - 2.0 * PIER_METRES,
                room.y - SKIRTING_METRES - CORNICE_METRES,
            ) * 0.85;
            if let Some(hanging) = hanging.filter(|_| space.min_element() > 1.0) {
                let size = hanging.size_within(space);
                let (height, depth) = match hanging.standing {
                    true => (size.y / 2.0, 0.14),
                    false => (SKIRTING_METRES.midpoint(room.y - CORNICE_METRES), 0.04),
                };
                let (centre, size) = on_wall(Vec2::new(left + width / 2.0, height), size, depth);
                if self.is_clear(centre, size) {
                    self.add(Some(&hanging.texture), STRETCHED, centre, size);
                }
            }

            let pier = Vec2::new(PIER_METRES, room.y);
            let (centre, size) = on_wall(Vec2::new(left, room.y / 2.0), pier, 0.22);
            if bay == 0 || overlaps(&self.gadgets, centre, size) {
                continue;
            }
            self.add(theme.piers.as_deref(), 2.0 * PIER_METRES, centre, size);
            let at = Vec2::new(left, (room.y / 2.0).min(4.6));
            let (centre, size) = on_wall(at, Vec2::new(0.6, 0.95), 0.5);
            if theme.sconces.is_some() && self.is_clear(centre + normal * 0.5, size + 0.6) {
                self.add(theme.sconces.as_deref(), STRETCHED, centre, size);
                self.scenery.lights.push(Light {
                    position: centre + normal * 0.8,
                    color: theme.sconce_color.unwrap_or(WARM),
                    intensity: 1.25,
                    radius: 8.5,
                    corona: 1.7,
                    softness: 0.5,
                });
            }
        }
    }

    /// From pier to pier, the short way.
    fn lay_beams(&mut self) {
        const DEPTH_METRES: f32 = 0.3;
        let room = self.room;
        let along = if room.x > room.z { Vec3::X } else { Vec3::Z };
        let length = room.dot(along);
        let size = (room * (1.0 - along) + along * 0.9).with_y(DEPTH_METRES);
        let bays = bays_in(length);
        for bay in 1..bays as usize {
            let centre = along * length * (bay as f32 / bays - 0.5);
            let centre = centre.with_y(room.y - DEPTH_METRES / 2.0);
            if !overlaps(&self.gadgets, centre, size) {
                self.add(self.theme.beams.as_deref(), 1.8, centre, size);
            }
        }
    }

    /// At the nearest place that is clear, or nowhere.
    fn hang_lamp(&mut self, bare: Light) {
        const ASIDE_METRES: f32 = 3.5;
        const SHADE: Vec3 = Vec3::new(1.4, 0.35, 1.4);
        let height = (self.room.y - 1.7).min(bare.position.y + 1.0);
        let places = [Vec3::ZERO, Vec3::Z, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X]
            .map(|aside| (bare.position + aside * ASIDE_METRES).with_y(height));
        let Some(position) = (places.into_iter()).find(|&at| self.is_clear(at, 3.0 * Vec3::ONE))
        else {
            return;
        };
        let lamps = self.theme.lamps.as_deref();
        let shade = position + Vec3::Y * 0.5;
        let rod = Vec3::new(0.2, self.room.y - shade.y, 0.2);
        self.add(lamps, STRETCHED, shade, SHADE);
        self.add(
            lamps.and(Some(IRONWORK)),
            1.0,
            shade + Vec3::Y * rod.y / 2.0,
            rod,
        );
        self.scenery.lights.push(Light {
            position,
            color: self.theme.lamp_color.unwrap_or(bare.color),
            intensity: 0.85,
            corona: if lamps.is_some() { 2.6 } else { 0.0 },
            ..Light {
                softness: 0.5,
                ..bare
            }
        });
    }

    /// In the middle of the floor, or else towards the south, where the player stands.
    fn lay_medallion(&mut self) {
        const SIZE: Vec3 = Vec3::new(7.0, 0.001, 7.0);
        let places = [0.0, 0.25].map(|share| Vec3::new(0.0, 0.01, share * self.room.z));
        if let Some(centre) = places.into_iter().find(|&at| self.is_clear(at, SIZE)) {
            self.add(self.theme.medallion.as_deref(), STRETCHED, centre, SIZE);
        }
    }
}
