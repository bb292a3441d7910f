//! Questions that a player's controls and a bot ask before they aim. Nothing here changes the world.

use glam::{Vec3, Vec3Swizzles};

use super::progress;
use crate::sim::physics::{Aim, Hit, Struck, Sweep, wrap_degrees, yaw_of};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::Enemy;
use crate::sim::world::{Projectile, World};

impl World {
    /// Whether a tank is at a door that it has no key for.
    pub fn lacks_key(&self, tank: TankIndex) -> bool {
        self.dungeon.keys == 0 && progress::locked_door_at(self, tank).is_some()
    }

    /// The aim from a tank's pivot straight at a point.
    pub fn aim_at(&self, tank: TankIndex, point: Vec3) -> Aim {
        let offset = point - self.tanks[tank].pivot();
        Aim::towards(offset, self.dungeon.rules.cannon.power).limited()
    }

    /// Where to shoot so that a bullet and an enemy arrive together; none if it is hidden or out
    /// of range. The shot is level if a level shot would hit.
    pub fn lead(&self, tank: TankIndex, enemy: &Enemy) -> Option<Vec3> {
        /// Below the top of its body, and above its feet.
        const MARGIN_METRES: f32 = 0.2;
        let (gun, kind) = (self.dungeon.rules.gun, self.dungeon.kind_of(enemy));
        let pivot = self.tanks[tank].pivot();
        let height = (pivot.y - enemy.position.y)
            .max(kind.height.min(1.0))
            .min(kind.height - MARGIN_METRES);
        let now = enemy.position + Vec3::Y * height;
        let metres = now.distance(pivot);
        let is_in_reach = metres < gun.range
            && self.aim_at(tank, now).pitch > Aim::LOWEST_PITCH
            && self.cast_ray(pivot, now).is_none();
        is_in_reach.then(|| now + enemy.velocity().with_y(0.0) * (metres / gun.speed))
    }

    /// Turns a bearing into an aim. Seen from above nobody can choose a pitch, so it is that of the
    /// enemy most nearly in line. Within `snap_degrees` the bearing goes to that enemy too, which
    /// lets the eight directions of four keys hit anything.
    pub fn assisted_aim(&self, tank: TankIndex, yaw: f32, snap_degrees: f32) -> Aim {
        const IN_LINE_DEGREES: f32 = 6.0;
        /// Of two enemies, the nearer wins unless it is this much further off line for each metre.
        const DEGREES_A_METRE: f32 = 1.5;
        let pivot = self.tanks[tank].pivot();
        let off_line = |point: Vec3| wrap_degrees(yaw_of((point - pivot).xz()) - yaw).abs();
        let cost =
            |point: &Vec3| (off_line(*point) + point.distance(pivot) * DEGREES_A_METRE).to_bits();
        let target = (self.dungeon.enemies.iter())
            .filter(|enemy| {
                // One that is biting fills far more of the view than one across the room.
                let half_width =
                    2.0 * self.dungeon.kind_of(enemy).radius / enemy.position.distance(pivot);
                off_line(enemy.position)
                    < snap_degrees
                        .max(IN_LINE_DEGREES)
                        .max(half_width.min(1.0).to_degrees() + snap_degrees / 2.0)
            })
            .filter_map(|enemy| self.lead(tank, enemy))
            .min_by_key(cost);
        let level = Aim {
            pitch: 0.0,
            yaw,
            power: self.dungeon.rules.cannon.power,
        }
        .limited();
        match target.map(|point| self.aim_at(tank, point)) {
            Some(aim) if snap_degrees > 0.0 => aim,
            Some(aim) => Aim {
                pitch: aim.pitch,
                ..level
            },
            None => level,
        }
    }

    /// The corners of a shell's course as seen from above, from the pivot on, for so many metres.
    /// Skipping along the floor does not bend that course, so a level sweep finds it.
    pub fn bank_line(&self, tank: TankIndex, mut metres: f32) -> Vec<Vec3> {
        const MAX_BANKS: usize = 2;
        const SKIN_METRES: f32 = 0.01;
        let tank = &self.tanks[tank];
        let mut from = tank.centre();
        let mut direction = tank.aim.direction().with_y(0.0).normalize_or(Vec3::NEG_Z);
        let mut corners = vec![from];
        for _ in 0..=MAX_BANKS {
            let sweep = Sweep {
                from,
                travel: direction * metres,
                radius: Projectile::RADIUS,
            };
            let mut nearest = self.space().cast(&sweep, 0.0);
            self.dungeon.cast_at_enemies(&mut nearest);
            let hit = nearest.hit;
            let fraction = hit.map_or(1.0, |hit| hit.fraction);
            corners.push(sweep.at(fraction));
            let is_wall = |hit: &Hit| hit.struck == Struck::Mesh && !hit.is_ground();
            let Some(wall) = hit.filter(is_wall) else {
                break;
            };
            from = sweep.at(fraction) + wall.normal * SKIN_METRES;
            direction = direction.reflect(wall.normal);
            metres *= 1.0 - fraction;
        }
        corners
    }
}
