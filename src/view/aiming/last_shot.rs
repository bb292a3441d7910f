//! A shot as it was really flown, and what to say of it: "2 m long, 1 m left".

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::{Aim, Cause, Event, ProjectileKey, Struck, TankIndex, World};

pub struct LastShot {
    pub aim: Aim,
    /// Of the projectile that left the cannon, in order.
    pub bounces: Vec<Vec3>,
    /// Of all the places where projectiles ended, the one nearest to an enemy.
    pub end: Vec3,
    /// Empty until the shot is over.
    pub verdict: String,
    shooter: TankIndex,
    muzzle: Vec3,
    paths: Vec<(ProjectileKey, Vec<Vec3>)>,
    /// The enemy that `end` is nearest to.
    target: Option<Vec3>,
    struck_a_block: bool,
    struck_shooter: bool,
    /// Whether the best thing that it did was a kill, or else a direct hit.
    killed: Option<bool>,
}

impl LastShot {
    pub(super) fn new(shooter: TankIndex, aim: Aim, muzzle: Vec3) -> Self {
        Self {
            aim,
            bounces: Vec::new(),
            end: muzzle,
            verdict: String::new(),
            shooter,
            muzzle,
            paths: Vec::new(),
            target: None,
            struck_a_block: false,
            struck_shooter: false,
            killed: None,
        }
    }

    pub(super) fn is_over(&self) -> bool {
        !self.verdict.is_empty()
    }

    pub fn paths(&self) -> impl Iterator<Item = &[Vec3]> {
        self.paths.iter().map(|(_, points)| points.as_slice())
    }

    pub(super) fn observe(&mut self, world: &World, events: &[Event]) {
        if self.is_over() {
            return;
        }
        let shooter = self.shooter;
        let is_enemy = |tank| !world.setup.are_allies(shooter, tank);
        for event in events {
            match *event {
                Event::Bounced {
                    projectile, hit, ..
                } => {
                    self.extend(projectile, hit.position);
                    if self.paths[0].0 == projectile {
                        self.bounces.push(hit.position);
                    }
                }
                Event::Impact { hit, .. } => {
                    self.struck_a_block = matches!(hit.struck, Struck::Block(_))
                }
                Event::ProjectileEnded {
                    projectile,
                    position,
                } => {
                    self.extend(projectile, position);
                    self.note_end(world, position);
                }
                Event::Damaged {
                    tank,
                    cause: Cause::Direct,
                    ..
                } if is_enemy(tank) => {
                    self.killed.get_or_insert(false);
                }
                Event::Damaged {
                    tank,
                    cause: Cause::Direct,
                    ..
                } => self.struck_shooter |= tank == shooter,
                Event::TankDestroyed { tank, .. } if is_enemy(tank) => self.killed = Some(true),
                Event::ShotEnded => self.verdict = self.judge(world),
                _ => {}
            }
        }
        for projectile in &world.projectiles {
            self.extend(projectile.key, projectile.position);
        }
    }

    fn extend(&mut self, projectile: ProjectileKey, point: Vec3) {
        let is_first = self.paths.is_empty();
        match self.paths.iter_mut().find(|(key, _)| *key == projectile) {
            Some((_, points)) => points.push(point),
            None if is_first => self.paths.push((projectile, vec![self.muzzle, point])),
            None => self.paths.push((projectile, vec![point])),
        }
    }

    fn note_end(&mut self, world: &World, end: Vec3) {
        let mut best = self
            .target
            .map_or(f32::INFINITY, |target| target.distance(self.end));
        if self.target.is_none() {
            self.end = end;
        }
        for (_, enemy) in world.enemies_of(self.shooter) {
            if enemy.centre().distance(end) < best {
                best = enemy.centre().distance(end);
                (self.end, self.target) = (end, Some(enemy.centre()));
            }
        }
    }

    fn judge(&self, world: &World) -> String {
        let banked = match self.bounces.len() {
            0 => String::new(),
            1 => " off 1 bounce".to_owned(),
            count => format!(" off {count} bounces"),
        };
        match (self.killed, self.target) {
            (Some(true), _) => format!("A kill{banked}"),
            (Some(false), _) => format!("Direct hit{banked}"),
            (None, _) if self.struck_shooter => "Hit its own tank".to_owned(),
            (None, None) => "No target left".to_owned(),
            (None, Some(target)) => {
                let shooter = world.tanks[self.shooter].position;
                let miss = describe_miss(shooter.xz(), target.xz(), self.end.xz());
                if self.struck_a_block {
                    format!("{miss}, on a block")
                } else {
                    miss
                }
            }
        }
    }
}

/// In whole metres, as the shooter sees it when facing the target.
pub(super) fn describe_miss(shooter: Vec2, target: Vec2, end: Vec2) -> String {
    let ahead = (target - shooter).normalize_or(Vec2::NEG_Y);
    let part = |metres: f32, more: &str, less: &str| {
        let word = if metres > 0.0 { more } else { less };
        (metres.abs() >= 0.5).then(|| format!("{} m {word}", metres.abs().round()))
    };
    let parts = [
        part((end - target).dot(ahead), "long", "short"),
        part((end - target).dot(ahead.perp()), "right", "left"),
    ];
    match parts.into_iter().flatten().collect::<Vec<_>>().join(", ") {
        nothing if nothing.is_empty() => "Right on top".to_owned(),
        miss => miss,
    }
}
