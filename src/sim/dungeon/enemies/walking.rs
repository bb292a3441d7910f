//! How an enemy moves: towards a tank or round it, jostled by its neighbours and held by the walls.

use std::ops::ControlFlow;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Actor, ENRAGED_PACE};
use crate::sim::clock::TICK_SECONDS;
use crate::sim::physics::{at_height, bearing, wrap_degrees};
use crate::sim::world::Tank;
use crate::sim::world::dungeon::{Dungeon, FRONT_DEGREES, Grid, Stance, are_level};

impl Actor<'_> {
    pub(super) fn walk(&mut self, pace: f32) {
        let (enemy, kind) = (&self.enemy, self.kind);
        let (here, target) = (enemy.position.xz(), self.target().position.xz());
        let is_close_enough = enemy.sees_tank && here.distance(target) < kind.stand_off;
        let is_circling = is_close_enough && kind.circles;
        let goal = if is_circling {
            Some(here + self.circling(target - here))
        } else {
            self.way_to_tank()
        };
        // A turret aims for itself, and a charge needs facing only when it is due.
        let is_aiming = kind.cannon.is_none() && (kind.charge.is_none() || enemy.rest_ticks == 0);
        let faced = (enemy.sees_tank && is_aiming).then_some(target).or(goal);
        let off = faced.map_or(0.0, |point| enemy.degrees_off(at_height(point, 0.0)));
        let max = kind.turn * pace * TICK_SECONDS;
        self.enemy.yaw = wrap_degrees(enemy.yaw + off.clamp(-max, max));
        if kind.speed == 0.0 {
            return;
        }
        // It turns before it walks, so one that turns slowly can be circled.
        let stride = match goal {
            Some(goal) if (is_circling || !is_close_enough) && off.abs() < FRONT_DEGREES => {
                (goal - here).normalize_or_zero() * (kind.speed * pace * TICK_SECONDS)
            }
            _ => Vec2::ZERO,
        };
        self.step_to(here + stride + self.jostle(), stride.length());
    }

    /// As far towards a nearby point as walls allow. Its legs move by `stride` metres.
    pub(super) fn step_to(&mut self, point: Vec2, stride: f32) {
        let Dungeon { paths, grid, .. } = &self.world.dungeon;
        let tile = grid.tile_at(self.enemy.position.xz());
        let there = paths.confine(grid, tile, point, self.kind.radius);
        self.enemy.position = at_height(there, grid.height_in(grid.tile_at(there), there));
        self.enemy.walked_metres += stride;
    }

    /// The point that it heads for next.
    fn way_to_tank(&self) -> Option<Vec2> {
        let Dungeon { paths, grid, .. } = &self.world.dungeon;
        match self.metres_on_foot() {
            Some(metres) if let Some(point) = self.cut_off(metres) => Some(point),
            Some(..=Grid::TILE_METRES) => Some(self.target().position.xz()),
            _ => {
                let tile = grid.tile_at(self.enemy.position.xz());
                Some(grid.centre(paths.next_tile(grid, tile, self.is_flanker())?))
            }
        }
    }

    /// Multiples of the golden ratio are spread evenly, so any run of ids has its share of flankers.
    pub(super) fn is_flanker(&self) -> bool {
        const GOLDEN: u16 = 40_503;
        f32::from((self.enemy.id as u16).wrapping_mul(GOLDEN)) < self.kind.flank * 65_536.0
    }

    /// Across the way to the tank, and a little back from it. It changes sides now and then.
    fn circling(&self, to_tank: Vec2) -> Vec2 {
        const SIDE_TICKS: u64 = 170;
        let sides = (self.world.tick + 53 * u64::from(self.enemy.id)) / SIDE_TICKS;
        to_tank.perp() * if sides.is_multiple_of(2) { 1.0 } else { -1.0 } - to_tank / 4.0
    }

    /// How far its neighbours and the tanks push it in this tick.
    fn jostle(&self) -> Vec2 {
        /// Well under any radius, so that no crush can force it through a corner.
        const MAX_METRES: f32 = 0.18;
        /// Of the overlap with a neighbour, who gives way too.
        const SHARE: f32 = 0.3;
        /// As many as fit round it. In a worse crush it heeds no more, so the cost stays in step.
        const MAX_NEIGHBOURS: u32 = 6;
        let (world, enemy, kind) = (&*self.world, &self.enemy, self.kind);
        let (dungeon, here) = (&world.dungeon, enemy.position.xz());
        let overlap = |other: Vec3, radius: f32| {
            let (offset, clearance) = (here - other.xz(), kind.radius + radius);
            if offset.length_squared() >= clearance * clearance || !are_level(other, enemy.position)
            {
                return Vec2::ZERO;
            }
            // Two on the very same spot part in ways of their own.
            let away = offset.try_normalize();
            away.unwrap_or_else(|| bearing((enemy.id % 360) as f32 * 137.0))
                * (clearance - offset.length())
        };
        let (mut push, mut neighbours) = (Vec2::ZERO, 0);
        let is_limited = !world.revision.is_first();
        // Searching from each corner in turn keeps the limit from favouring one side.
        let is_backwards = is_limited && world.tick.is_multiple_of(2);
        let (min, max) = (here - kind.radius, here + kind.radius);
        let _ = dungeon.crowd.search(min, max, is_backwards, |other| {
            let other = &dungeon.enemies[other];
            let other_kind = dungeon.kind_of(other);
            if other.id != enemy.id && (other_kind.heavy || !kind.heavy) {
                let overlap = overlap(other.position, other_kind.radius);
                push += overlap * SHARE;
                neighbours += u32::from(overlap != Vec2::ZERO);
            }
            if is_limited && neighbours == MAX_NEIGHBOURS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let tanks = world.living_tanks();
        let shove: Vec2 = (tanks.map(|(_, tank)| overlap(tank.position, Tank::RADIUS))).sum();
        let give = if kind.heavy {
            kind.speed * ENRAGED_PACE * TICK_SECONDS
        } else {
            f32::MAX
        };
        (push.clamp_length_max(MAX_METRES) + shove.clamp_length_max(give))
            .clamp_length_max(kind.radius / 2.0)
    }

    /// A heavy enemy pushes tanks out of itself.
    pub(super) fn block_tanks(&mut self) {
        /// Far less than a tank's radius, so that it cannot be pressed through a wall.
        const MAX_METRES: f32 = 0.6;
        if !self.kind.heavy || self.enemy.stance == Stance::Arriving {
            return;
        }
        let (world, here) = (&mut *self.world, self.enemy.position);
        for index in 0..world.tanks.len() {
            let position = world.tanks[index].position;
            let offset = (position - here).xz();
            let depth = self.kind.radius + Tank::RADIUS - offset.length();
            if depth > 0.0 && are_level(position, here) && world.tanks[index].is_alive() {
                let push = offset.normalize_or(Vec2::Y) * depth.min(MAX_METRES);
                world.tanks[index].position = Tank::body_at(position + at_height(push, 0.0))
                    .push_out(world.space(), std::iter::empty());
            }
        }
    }
}
