//! What a moving ball or a ray meets first: the room, its mesh, a mover, a block or a tank.

use glam::Vec3;

use super::geometry::{Contact, Sweep};
use super::{BlockKey, MaterialIndex, Side, TICK_SECONDS, TankIndex, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Struck {
    Room(Side),
    Mesh,
    Mover(usize),
    Block(BlockKey),
    Tank(TankIndex),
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
    pub(super) const LEVEL_NORMAL_Y: f32 = 0.7;

    pub(super) fn is_ground(&self) -> bool {
        self.normal.y > Self::LEVEL_NORMAL_Y
    }

    pub(super) fn is_ceiling(&self) -> bool {
        self.normal.y < -Self::LEVEL_NORMAL_Y
    }
}

/// The nearest of the contacts that it is offered; the earlier offer wins a tie.
struct Nearest<'a> {
    sweep: &'a Sweep,
    hit: Option<Hit>,
}

impl Nearest<'_> {
    fn offer(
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

impl World {
    /// The first thing between two points, tanks aside. The room's six surfaces are only seen
    /// from within.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.cast(
            &Sweep {
                from,
                travel: to - from,
                radius: 0.0,
            },
            0.0,
            |_| false,
        )
    }

    /// Sweeps against everything, and against the living tanks that `is_target` accepts. The sweep
    /// takes the last `seconds` of this tick, in which movers move too.
    pub(super) fn cast(
        &self,
        sweep: &Sweep,
        seconds: f32,
        is_target: impl Fn(TankIndex) -> bool,
    ) -> Option<Hit> {
        let mut nearest = Nearest { sweep, hit: None };
        self.cast_at_room(&mut nearest);
        if let Some((contact, material)) = self.level.mesh.cast(sweep) {
            nearest.offer(contact, Struck::Mesh, material);
        }
        self.cast_at_movers(&mut nearest, seconds);
        if let Some((contact, key)) = self.blocks.cast(sweep) {
            nearest.offer(contact, Struck::Block(key), self.blocks[key].material);
        }
        for (index, tank) in self.living_tanks().filter(|&(index, _)| is_target(index)) {
            if let Some(contact) = tank.shape().cast(sweep) {
                nearest.offer(contact, Struck::Tank(index), MaterialIndex::METAL);
            }
        }
        nearest.hit
    }

    fn cast_at_room(&self, nearest: &mut Nearest) {
        let sweep = nearest.sweep;
        let (min, max) = self.level.bounds();
        let (min, max) = (min + sweep.radius, max - sweep.radius);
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
                    self.level.surfaces[side as usize],
                );
            }
        }
    }

    /// Each mover is swept in its own space, so one that is faster than the ball still hits it.
    fn cast_at_movers(&self, nearest: &mut Nearest, seconds: f32) {
        let sweep = nearest.sweep;
        for (index, (mover, territory)) in self
            .level
            .movers
            .iter()
            .zip(self.territories.iter())
            .enumerate()
        {
            let (min, max) = sweep.bounds();
            if min.cmpgt(territory.1).any() || max.cmplt(territory.0).any() {
                continue;
            }
            let (before, after) = (
                self.mover_pose_before(index, seconds),
                self.mover_pose(index),
            );
            let from = before.to_local(sweep.from);
            let local = Sweep {
                from,
                travel: after.to_local(sweep.at(1.0)) - from,
                radius: sweep.radius,
            };
            if let Some((contact, material)) = mover.mesh.cast(&local) {
                let normal = self
                    .mover_pose_before(index, seconds * (1.0 - contact.fraction))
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
    pub(super) fn velocity_at(&self, hit: &Hit) -> Vec3 {
        let Struck::Mover(index) = hit.struck else {
            return Vec3::ZERO;
        };
        let local = self.mover_pose(index).to_local(hit.position);
        (hit.position - self.mover_pose_before(index, TICK_SECONDS).to_world(local)) / TICK_SECONDS
    }
}
