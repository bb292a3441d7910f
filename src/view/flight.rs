//! The record of one shot: where its projectiles went, what stopped them and whom they hurt.
//!
//! It is made from events, so the same record serves for a shot that was really fired, one that is
//! played ahead for the cameras, and one that the aids only try.

use glam::Vec3;

use crate::sim::{
    Aim, Cause, Event, Hit, Projectile, ProjectileKey, Reaction, TankIndex, Trial, WeaponIndex,
    World,
};

#[derive(Clone)]
pub struct Flight {
    pub shooter: TankIndex,
    pub weapon: WeaponIndex,
    pub aim: Aim,
    /// One for each projectile, and another each time that it leaves a portal. The first
    /// left the cannon.
    pub tracks: Vec<Track>,
    /// In the order in which they happened.
    pub harms: Vec<Harm>,
    /// How many ticks have been observed. All times here are counted so.
    pub ticks: u32,
    /// Everything has come to rest.
    pub is_over: bool,
    /// Armour on a tank or a block turned it away.
    pub met_armour: bool,
    /// An enemy's plate took most of a direct hit.
    pub met_plate: bool,
    muzzle: Vec3,
}

#[derive(Clone)]
pub struct Track {
    /// Its place at each bounce, after each tick and at its end, with the time.
    pub points: Vec<(u32, Vec3)>,
    /// Each with its place in `points`.
    pub bounces: Vec<(usize, Hit)>,
    /// What it last touched, and when.
    contact: Option<(u32, Hit)>,
    key: ProjectileKey,
}

#[derive(Clone, Copy)]
pub struct Harm {
    pub tick: u32,
    pub tank: TankIndex,
    /// Where the middle of the tank was.
    pub position: Vec3,
    pub amount: f32,
    pub cause: Cause,
    pub is_kill: bool,
}

/// The moment at which a shot came closest to an enemy.
#[derive(Clone, Copy)]
pub struct Approach {
    pub enemy: TankIndex,
    /// From the projectile to the hull.
    pub metres: f32,
    pub position: Vec3,
    pub on_hull: Vec3,
    /// Places in `Flight::tracks` and in that track's points.
    pub track: usize,
    pub point: usize,
}

impl Flight {
    /// An empty record, if a cannon fired in these events. They are still to be observed.
    pub fn begin(events: &[Event]) -> Option<Flight> {
        events.iter().find_map(|event| match *event {
            Event::Fired {
                tank,
                weapon,
                aim,
                position,
                ..
            } => Some(Flight {
                shooter: tank,
                weapon,
                aim,
                tracks: Vec::new(),
                harms: Vec::new(),
                ticks: 0,
                is_over: false,
                met_armour: false,
                met_plate: false,
                muzzle: position,
            }),
            _ => None,
        })
    }

    /// The whole of the shot that was fired in the tick that gave these events, if one was.
    pub fn foresee(world: &World, events: &[Event]) -> Option<Flight> {
        let mut flight = Flight::begin(events)?;
        let mut trial = Trial {
            world: world.clone(),
            events: events.to_vec(),
        };
        flight.follow(&mut trial);
        Some(flight)
    }

    /// What the active tank's weapon would do if it were fired now with this aim.
    pub fn trial(world: &World, aim: Aim) -> Flight {
        let tank = world.active_tank;
        let mut trial = Trial::fire(world, tank, world.tanks[tank].weapon, aim);
        let mut flight = Flight::begin(&trial.events).expect("a trial starts by firing");
        flight.follow(&mut trial);
        flight
    }

    fn follow(&mut self, trial: &mut Trial) {
        loop {
            self.observe(&trial.world, &trial.events);
            trial.events.clear();
            if self.is_over || !trial.step() {
                return;
            }
        }
    }

    /// After each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        let tick = self.ticks;
        self.met_plate |= events.windows(2).any(|pair| {
            matches!(
                pair,
                [
                    Event::Reacted {
                        reaction: Reaction::PlateHeld { .. },
                        ..
                    },
                    Event::Damaged {
                        cause: Cause::Direct,
                        ..
                    },
                ]
            )
        });
        for event in events {
            match *event {
                Event::Bounced {
                    projectile, hit, ..
                } => {
                    let track = self.track(projectile);
                    track.bounces.push((track.points.len(), hit));
                    track.contact = Some((tick, hit));
                    let centre = hit.position + hit.normal * Projectile::RADIUS;
                    track.points.push((tick, centre));
                }
                Event::Impact {
                    projectile, hit, ..
                } => self.track(projectile).contact = Some((tick, hit)),
                Event::ProjectileEnded {
                    projectile,
                    position,
                } => self.track(projectile).points.push((tick, position)),
                Event::Damaged {
                    tank,
                    by,
                    amount,
                    cause,
                    ..
                } if by == self.shooter => self.harms.push(Harm {
                    tick,
                    tank,
                    position: world.tanks[tank].centre(),
                    amount,
                    cause,
                    is_kill: false,
                }),
                Event::TankDestroyed { tank, by, .. } if by == self.shooter => {
                    if let Some(harm) = self.harms.iter_mut().rfind(|harm| harm.tank == tank) {
                        harm.is_kill = true;
                    }
                }
                Event::Reacted {
                    reaction: Reaction::EnteredPortal { projectile, .. },
                    position,
                    ..
                } => self.track(projectile).points.push((tick, position)),
                Event::Reacted {
                    reaction: Reaction::LeftPortal { projectile, .. },
                    position,
                    ..
                } => self.tracks.push(Track {
                    points: vec![(tick, position)],
                    bounces: Vec::new(),
                    contact: None,
                    key: projectile,
                }),
                Event::Reacted {
                    reaction: Reaction::ArmourHeld,
                    ..
                } => self.met_armour = true,
                Event::ShotEnded => self.is_over = true,
                _ => {}
            }
        }
        for projectile in &world.projectiles {
            let track = self.track(projectile.key);
            track.points.push((tick, projectile.position));
        }
        self.ticks += 1;
    }

    fn track(&mut self, key: ProjectileKey) -> &mut Track {
        let known = self.tracks.iter().rposition(|track| track.key == key);
        let index = known.unwrap_or_else(|| {
            let muzzle = self.tracks.is_empty().then_some((0, self.muzzle));
            self.tracks.push(Track {
                points: Vec::from_iter(muzzle),
                bounces: Vec::new(),
                contact: None,
                key,
            });
            self.tracks.len() - 1
        });
        &mut self.tracks[index]
    }

    /// Where its projectiles were, and when, track by track.
    pub fn points(&self) -> impl Iterator<Item = (u32, Vec3)> {
        (self.tracks.iter()).flat_map(|track| track.points.iter().copied())
    }

    /// Harm to the shooter and its allies. Burning is left out: it may be an earlier shot's doing.
    pub fn friendly_fire(&self, world: &World) -> impl Iterator<Item = &Harm> {
        self.harms.iter().filter(|harm| {
            world.setup.are_allies(self.shooter, harm.tank) && harm.cause != Cause::Burn
        })
    }

    pub fn harm_to_enemies(&self, world: &World) -> impl Iterator<Item = &Harm> {
        (self.harms.iter()).filter(|harm| !world.setup.are_allies(self.shooter, harm.tank))
    }

    /// Whether it killed an enemy or hit one directly.
    pub fn is_hit(&self, world: &World) -> bool {
        (self.harm_to_enemies(world)).any(|harm| harm.is_kill || harm.cause == Cause::Direct)
    }

    /// The first of the worst things that it did: a kill before any other harm.
    pub fn climax(&self) -> Option<&Harm> {
        (self.harms.iter().find(|harm| harm.is_kill)).or(self.harms.first())
    }

    /// When the climax came, or else when the last projectile ended.
    pub fn climax_tick(&self) -> u32 {
        self.climax()
            .map_or(self.last_flying_tick(), |harm| harm.tick)
    }

    pub fn last_flying_tick(&self) -> u32 {
        self.points().map(|(tick, _)| tick).max().unwrap_or(0)
    }

    /// To the living enemies, where they stand in `world`.
    pub fn closest_approach(&self, world: &World) -> Option<Approach> {
        let mut best: Option<Approach> = None;
        for (enemy, tank) in world.enemies_of(self.shooter) {
            let hull = tank.shape();
            for (track, points) in self.tracks.iter().map(|it| &it.points).enumerate() {
                for (point, &(_, to)) in points.iter().enumerate() {
                    let from = points[point.saturating_sub(1)].1;
                    let position = nearest_on_segment(from, to, hull.closest_point(to));
                    let on_hull = hull.closest_point(position);
                    let metres = on_hull.distance(position);
                    if best.is_none_or(|best| metres < best.metres) {
                        best = Some(Approach {
                            enemy,
                            metres,
                            position,
                            on_hull,
                            track,
                            point,
                        });
                    }
                }
            }
        }
        best
    }
}

impl Track {
    pub fn places(&self) -> impl Iterator<Item = Vec3> + Clone {
        self.points.iter().map(|(_, place)| *place)
    }

    /// What it ended against; nothing if it ended in the air or rolled to rest.
    pub fn stopped_by(&self) -> Option<Hit> {
        let ((touched, hit), (ended, _)) = self.contact.zip(self.points.last())?;
        (touched == *ended).then_some(hit)
    }
}

fn nearest_on_segment(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    from.lerp(to, share.clamp(0.0, 1.0))
}
