//! A read-only view of all that is solid but tanks and enemies: the room, its mesh, its movers and
//! the blocks. It tells what a ball or a ray meets first, what is underfoot, and where a block fits.

use glam::Vec3;

use super::blocks::{BlockKey, Blocks};
use super::gadgets::{GadgetKey, Gadgets};
use super::geometry::{Bounds, Contact, Sweep, TOUCH_METRES, UprightBox};
use super::level::{Level, Side};
use super::mesh::MaterialIndex;
use super::mover::Movers;
use crate::sim::clock::TICK_SECONDS;

#[derive(Clone, Copy)]
pub struct Space<'a> {
    pub level: &'a Level,
    pub movers: Movers<'a>,
    pub blocks: &'a Blocks,
    /// Only `cast_at_gadgets` meets these.
    pub gadgets: &'a Gadgets,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    Room(Side),
    Mesh,
    Mover(usize),
    Block(BlockKey),
    Gadget(GadgetKey),
    /// A place in `World::tanks`.
    Tank(usize),
    /// A place in `Dungeon::enemies`, which holds only within the tick.
    Enemy(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub struck: Struck,
    /// On the surface.
    pub position: Vec3,
    pub normal: Vec3,
    pub material: MaterialIndex,
    /// How much of the way came before it, from 0 to 1.
    pub fraction: f32,
}

impl Hit {
    /// Surfaces within about 45 degrees of level count as ground, or as ceiling.
    pub(in crate::sim) const LEVEL_NORMAL_Y: f32 = 0.7;

    pub fn is_ground(&self) -> bool {
        self.normal.y > Self::LEVEL_NORMAL_Y
    }

    pub fn is_ceiling(&self) -> bool {
        self.normal.y < -Self::LEVEL_NORMAL_Y
    }
}

/// The nearest of the contacts that it is offered; the earlier offer wins a tie.
pub struct Nearest<'a> {
    pub sweep: &'a Sweep,
    pub hit: Option<Hit>,
}

impl Nearest<'_> {
    pub fn offer(
        &mut self,
        Contact { fraction, normal }: Contact,
        struck: Struck,
        material: MaterialIndex,
    ) {
        if self.hit.is_none_or(|best| fraction < best.fraction) {
            let position = self.sweep.at(fraction) - normal * self.sweep.radius;
            self.hit = Some(Hit {
                struck,
                position,
                normal,
                material,
                fraction,
            });
        }
    }
}

impl Level {
    /// What a bounce counts as, when banks are told apart. A shaped room's faces count as the
    /// sides that they most nearly are.
    pub fn surface_of(&self, hit: &Hit) -> Struck {
        if hit.struck != Struck::Mesh || self.interior.is_none() {
            return hit.struck;
        }
        let Vec3 { x, z, .. } = hit.normal;
        Struck::Room(match x.abs() > z.abs() {
            _ if hit.is_ground() => Side::Floor,
            _ if hit.is_ceiling() => Side::Ceiling,
            true if x > 0.0 => Side::West,
            true => Side::East,
            false if z > 0.0 => Side::North,
            false => Side::South,
        })
    }

    /// The first of the room's sides or of its mesh between two points.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let sweep = &Sweep::ray(from, to);
        let mut nearest = Nearest { sweep, hit: None };
        self.cast(&mut nearest);
        nearest.hit
    }

    fn cast(&self, nearest: &mut Nearest) {
        self.cast_at_sides(nearest);
        if let Some((contact, material)) = self.mesh.cast(nearest.sweep) {
            nearest.offer(contact, Struck::Mesh, material);
        }
    }

    fn cast_at_sides(&self, nearest: &mut Nearest) {
        let sweep = nearest.sweep;
        let (min, max) = self.bounds();
        let (mut min, max) = (min + sweep.radius, max - sweep.radius);
        if self.interior.is_some() {
            // The mesh's own ground often lies on the box's floor, and must be met first.
            min.y -= TOUCH_METRES / 2.0;
        }
        let end = sweep.at(1.0);
        if end.cmpge(min).all() && end.cmple(max).all() {
            return;
        }
        for side in Side::ALL {
            let normal = side.normal();
            let plane = if normal.element_sum() > 0.0 { min } else { max };
            let (before, after) = ((sweep.from - plane).dot(normal), (end - plane).dot(normal));
            if after < 0.0 && after < before {
                let fraction = before.max(0.0) / (before - after);
                nearest.offer(
                    Contact { fraction, normal },
                    Struck::Room(side),
                    self.surfaces[side as usize],
                );
            }
        }
    }
}

impl Space<'_> {
    /// The first thing between two points. The room's six surfaces are only seen from within.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.cast(&Sweep::ray(from, to), 0.0).hit
    }

    /// The sweep takes the last `seconds` of this tick, in which movers move too.
    pub fn cast<'a>(&self, sweep: &'a Sweep, seconds: f32) -> Nearest<'a> {
        let mut nearest = Nearest { sweep, hit: None };
        self.level.cast(&mut nearest);
        self.cast_at_movers(&mut nearest, seconds);
        if let Some((contact, key)) = self.blocks.cast(sweep) {
            nearest.offer(contact, Struck::Block(key), self.blocks[key].material);
        }
        nearest
    }

    pub fn cast_at_gadgets(&self, nearest: &mut Nearest) {
        for (key, disc) in self.gadgets.discs() {
            if let Some(contact) = disc.cast(nearest.sweep) {
                nearest.offer(contact, Struck::Gadget(key), MaterialIndex::METAL);
            }
        }
    }

    /// Whether the mesh or a mover is between two points. Blocks do not count.
    pub fn is_walled_off(&self, from: Vec3, to: Vec3) -> bool {
        let sweep = &Sweep::ray(from, to);
        let mut nearest = Nearest { sweep, hit: None };
        self.cast_at_movers(&mut nearest, 0.0);
        nearest.hit.is_some() || self.level.mesh.cast(sweep).is_some()
    }

    /// The boxes that gadgets take up, and that movers ever do.
    pub fn reserved(&self) -> impl Iterator<Item = Bounds> + Clone {
        let gadgets = self.gadgets.discs().map(|(_, disc)| disc.bounds());
        self.movers.bounds.iter().copied().chain(gadgets)
    }

    pub fn is_reserved(&self, shape: &UprightBox) -> bool {
        self.reserved()
            .any(|bounds| UprightBox::between(bounds).gap(shape) < 0.0)
    }

    /// Each mover is swept in its own space, so one that is faster than the ball still hits it.
    fn cast_at_movers(&self, nearest: &mut Nearest, seconds: f32) {
        let sweep = nearest.sweep;
        let (min, max) = sweep.bounds();
        for (index, mover) in self.movers.near(min, max) {
            let (before, after) = (
                self.movers.pose_before(index, seconds),
                self.movers.pose(index),
            );
            let from = before.to_local(sweep.from);
            let local = Sweep {
                from,
                travel: after.to_local(sweep.at(1.0)) - from,
                radius: sweep.radius,
            };
            if let Some((contact, material)) = mover.mesh.cast(&local) {
                let normal = self
                    .movers
                    .pose_before(index, seconds * (1.0 - contact.fraction))
                    .rotation
                    * contact.normal;
                nearest.offer(
                    Contact { normal, ..contact },
                    Struck::Mover(index),
                    material,
                );
            }
        }
    }

    /// How fast the surface that was hit is moving.
    pub fn velocity_at(&self, hit: &Hit) -> Vec3 {
        let Struck::Mover(index) = hit.struck else {
            return Vec3::ZERO;
        };
        let local = self.movers.pose(index).to_local(hit.position);
        (hit.position - self.movers.pose_before(index, TICK_SECONDS).to_world(local)) / TICK_SECONDS
    }

    /// The height of the highest floor or mesh below a shape.
    pub fn ground_under(&self, shape: &UprightBox) -> f32 {
        let highest = self.level.mesh.highest_in(&shape.column_under());
        highest.unwrap_or(0.0).max(0.0)
    }

    /// Moves a shape up until it overlaps no block and none of `others`.
    pub fn lift_until_free(&self, mut shape: UprightBox, others: &[UprightBox]) -> UprightBox {
        while let Some(top) = self.overlapped_tops(shape, others).reduce(f32::max) {
            shape.centre.y = top + shape.half_size.y;
        }
        shape
    }

    /// Whether a block could be here: inside the room, in nothing, in none of `others`, and never
    /// in a mover's or a gadget's way however far it falls.
    pub fn is_free(&self, shape: &UprightBox, others: &[UprightBox]) -> bool {
        let ((min, max), (room_min, room_max)) = (shape.bounds(), self.level.bounds());
        min.cmpge(room_min - TOUCH_METRES).all()
            && max.cmplt(room_max).all()
            && self.level.contains(shape.centre)
            && self.overlapped_tops(*shape, others).next().is_none()
            && !self.is_reserved(&UprightBox::between((min.with_y(0.0), max)))
            && self
                .level
                .mesh
                .highest_in(&shape.grown(-TOUCH_METRES))
                .is_none()
    }

    fn overlapped_tops(
        &self,
        shape: UprightBox,
        others: &[UprightBox],
    ) -> impl Iterator<Item = f32> {
        const OVERLAP_METRES: f32 = -TOUCH_METRES / 4.0;
        let others = others
            .iter()
            .filter(move |other| other.gap(&shape) < OVERLAP_METRES);
        self.blocks
            .within(OVERLAP_METRES, shape)
            .map(|(_, block)| block.shape().top())
            .chain(others.map(UprightBox::top))
    }
}
