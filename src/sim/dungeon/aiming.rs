//! Questions that a player's controls and a bot ask before they aim. Nothing here changes the world.

use glam::{Vec3, Vec3Swizzles};

use super::enemies::cannon::{OVERSHOOT, fan};
use super::enemies::charge::OVERRUN;
use super::progress;
use crate::sim::bodies::damage::{self, ShotDamage};
use crate::sim::physics::{Aim, Struck, at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{Attack, Enemy, Stance, are_level};
use crate::sim::world::{Shot, World};

impl World {
    /// What a tank's chosen weapon would do after so many walls: on a hit, as the k of its splash,
    /// and within what radius.
    pub fn shell_damage(&self, tank: TankIndex, walls: u8) -> (f32, f32, f32) {
        let mut shot = Shot::new(tank, self.tanks[tank].weapon);
        shot.walls = walls;
        let ShotDamage {
            direct,
            splash,
            radius,
        } = damage::of_shot(self, shot);
        (direct, splash, radius)
    }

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
    /// lets the eight directions of four keys hit anything. With no enemy there, it goes to a
    /// bank shot.
    pub fn assisted_aim(&self, tank: TankIndex, yaw: f32, snap_degrees: f32) -> Aim {
        const IN_LINE_DEGREES: f32 = 6.0;
        /// Of two enemies, the nearer wins unless it is this much further off line for each metre.
        const DEGREES_A_METRE: f32 = 1.5;
        let pivot = self.tanks[tank].pivot();
        let off_line = |point: Vec3| wrap_degrees(yaw_of((point - pivot).xz()) - yaw).abs();
        let cost =
            |point: &Vec3| (off_line(*point) + point.distance(pivot) * DEGREES_A_METRE).to_bits();
        let target = (self.dungeon.enemies.iter())
            .filter(|enemy| !self.dungeon.needs_bank(enemy))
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
            None if snap_degrees > 0.0 && self.dungeon.rules.cannon.banking.is_some() => {
                let yaw = self.bank_near(tank, yaw, snap_degrees).unwrap_or(yaw);
                Aim { yaw, ..level }.limited()
            }
            None => level,
        }
    }

    /// The bank shot nearest to a bearing, at the nearest enemy that has one within `degrees` of it.
    fn bank_near(&self, tank: TankIndex, yaw: f32, degrees: f32) -> Option<f32> {
        const METRES: f32 = 44.0;
        /// Only so many enemies are tried.
        const NEAREST: usize = 6;
        let (dungeon, from) = (&self.dungeon, self.tanks[tank].centre());
        let speed = self.muzzle_speed(dungeon.rules.cannon.power);
        let mut near = Vec::from_iter((dungeon.enemies.iter()).filter(|enemy| {
            enemy.position.distance(from) < dungeon.rules.gun.range
                && are_level(enemy.position, self.tanks[tank].position)
        }));
        let ahead = self.cast_ray(
            from,
            from + at_height(bearing(yaw) * dungeon.rules.gun.range, 0.0),
        );
        // A heap in the line of fire is what the player means to hit.
        if ahead
            .is_some_and(|hit| matches!(hit.struck, Struck::Block(key) if !dungeon.is_door(key)))
        {
            return None;
        }
        // Those that nothing else will harm come first.
        near.sort_by_key(|enemy| {
            (
                !dungeon.needs_bank(enemy),
                enemy.position.distance_squared(from).to_bits(),
            )
        });
        near.into_iter().take(NEAREST).find_map(|enemy| {
            let then = enemy.position + enemy.velocity() * (enemy.position.distance(from) / speed);
            let shots =
                self.bank_shots(from, then.xz(), dungeon.walls_needed(enemy).max(1), METRES);
            let off = |shot: &f32| wrap_degrees(shot - yaw).abs();
            shots
                .map(|shot| shot.yaw)
                .filter(|shot| off(shot) < degrees)
                .min_by_key(|shot| off(shot).to_bits())
        })
    }

    /// The corners of the course of a tank's shell, for so many metres.
    pub fn bank_line(&self, tank: TankIndex, metres: f32) -> Vec<Vec3> {
        let walls = (self.dungeon.rules.cannon.banking)
            .map_or(2, |banking| banking.walls + self.dungeon.perks(tank).walls);
        let tank = &self.tanks[tank];
        self.shell_course(tank.centre(), tank.aim.yaw, walls, metres, true)
            .corners
    }

    /// The corners of the course of each shell, or of the charge, that an enemy is winding up.
    pub fn threat_lines(&self, enemy: &Enemy) -> Vec<Vec<Vec3>> {
        let kind = self.dungeon.kind_of(enemy);
        let line = |yaw, walls, metres| {
            let course = self.shell_course(enemy.pivot(), yaw, walls, metres, false);
            course.corners
        };
        match (enemy.stance, kind.cannon, kind.charge) {
            (Stance::WindingUp(Attack::Cannon), Some(cannon), _) => fan(enemy, kind)
                .map(|yaw| line(yaw, cannon.walls, cannon.range * OVERSHOOT))
                .collect(),
            (Stance::WindingUp(Attack::Charge), _, Some(charge)) => {
                vec![line(enemy.yaw, 0, charge.range * OVERRUN)]
            }
            _ => Vec::new(),
        }
    }
}
