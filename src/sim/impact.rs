//! What each weapon does when its projectile meets something.
//!
//! A shell bounces off the room and goes off at a block or a tank. Every other weapon is a few
//! exceptions to that, in `meet`; what some of them do as they go off is in `payload.rs`.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::flight::Fate;
use super::{Behaviour, BlockKey, Cause, Course, Event, Hit, Mode, Projectile, Struck, World};

/// The share of its speed that a projectile keeps through a block.
const PIERCING_SPEED_KEPT: f32 = 0.92;

impl World {
    pub(super) fn meet(
        &mut self,
        projectile: &mut Projectile,
        hit: Hit,
        events: &mut Vec<Event>,
    ) -> Fate {
        let rules = Arc::clone(&self.rules);
        let is = |names: &[String]| rules.is_among(hit.material, names);
        let block = match hit.struck {
            Struck::Block(key) => Some(key),
            Struck::Room(_) | Struck::Mesh | Struck::Mover(_) => None,
            _ => return self.strike(projectile, hit, events),
        };
        if matches!(projectile.course, Course::Dropping | Course::Dart) {
            return self.strike(projectile, hit, events);
        }
        match (&rules.weapons[projectile.shot.weapon].behaviour, block) {
            (&Behaviour::Splitter { forks, angle }, None) if projectile.forks < forks => {
                let fate = self.bounce(projectile, hit, events);
                if fate == Fate::FliesOn {
                    self.fork(projectile, &[angle], events);
                    projectile.velocity = veered(projectile.velocity, -angle);
                }
                fate
            }
            (Behaviour::Splitter { .. }, None) => self.strike(projectile, hit, events),

            (Behaviour::Limpet { .. }, _) if !matches!(hit.struck, Struck::Mover(_)) => {
                events.push(impact(projectile, hit));
                self.stick_limpet(projectile, hit);
                Fate::Ended
            }

            (&Behaviour::PlumbBob { speed }, None) if hit.is_ceiling() => {
                self.deflect(projectile, hit, Vec3::NEG_Y * speed, events);
                projectile.course = Course::Dropping;
                Fate::FliesOn
            }

            (Behaviour::Bowler { .. }, None) if hit.is_ground() => {
                let along_ground = projectile.velocity.reject_from_normalized(hit.normal);
                if projectile.course != Course::Rolling {
                    self.deflect(projectile, hit, along_ground, events);
                }
                (projectile.course, projectile.velocity) = (Course::Rolling, along_ground);
                Fate::FliesOn
            }
            (&Behaviour::Bowler { blocks, .. }, Some(key))
                if projectile.course == Course::Rolling && projectile.blocks_pierced < blocks =>
            {
                self.pierce(projectile, key, hit, events)
            }

            (Behaviour::Drill { glances_off, .. }, Some(_)) if is(glances_off) => {
                self.bounce(projectile, hit, events)
            }
            (
                Behaviour::Drill {
                    through, blocks, ..
                },
                Some(key),
            ) if is(through) && projectile.blocks_pierced < *blocks => {
                self.pierce(projectile, key, hit, events)
            }

            (Behaviour::Prism { mirrors, .. }, _) if is(mirrors) => {
                self.bounce(projectile, hit, events)
            }
            (
                Behaviour::Prism {
                    splits_in,
                    forks,
                    angle,
                    ..
                },
                _,
            ) if is(splits_in) => {
                // Glass that is part of the room cannot be holed, so the beams come back off it.
                let fate = match block {
                    Some(key) => self.pierce(projectile, key, hit, events),
                    None => self.bounce(projectile, hit, events),
                };
                if projectile.forks < *forks {
                    self.fork(projectile, &[*angle, -angle], events);
                }
                fate
            }
            (Behaviour::Prism { .. }, None) => self.strike(projectile, hit, events),

            (Behaviour::Mason { .. }, None) if hit.is_ground() => {
                self.strike(projectile, hit, events)
            }

            (_, None) => self.bounce(projectile, hit, events),
            (_, Some(_)) => self.strike(projectile, hit, events),
        }
    }

    fn strike(&mut self, projectile: &Projectile, hit: Hit, events: &mut Vec<Event>) -> Fate {
        events.push(impact(projectile, hit));
        self.detonate(projectile, Some(hit), events)
    }

    fn pierce(
        &mut self,
        projectile: &mut Projectile,
        key: BlockKey,
        hit: Hit,
        events: &mut Vec<Event>,
    ) -> Fate {
        events.push(impact(projectile, hit));
        self.destroy_block(key, events);
        projectile.blocks_pierced = projectile.blocks_pierced.saturating_add(1);
        if projectile.course != Course::Beam {
            projectile.velocity *= PIERCING_SPEED_KEPT;
        }
        Fate::FliesOn
    }

    /// Adds a twin for each angle, turned that many degrees to the left.
    fn fork(&mut self, projectile: &mut Projectile, angles: &[f32], events: &mut Vec<Event>) {
        projectile.forks += 1;
        for &angle in angles {
            let velocity = veered(projectile.velocity, angle);
            let key = self
                .new_projectile(projectile.shot, projectile.position, velocity)
                .key;
            self.projectiles.push(Projectile {
                key,
                velocity,
                previous_position: projectile.position,
                ..*projectile
            });
        }
        events.push(Event::Forked {
            position: projectile.position,
        });
    }

    /// Sets a projectile off: against what it hit, or in the air.
    pub(super) fn detonate(
        &mut self,
        projectile: &Projectile,
        hit: Option<Hit>,
        events: &mut Vec<Event>,
    ) -> Fate {
        let shot = projectile.shot;
        if let Behaviour::Mason { .. } = self.rules.weapons[shot.weapon].behaviour {
            self.build_wall(projectile, events);
            return Fate::Ended;
        }
        let struck = hit.map(|hit| hit.struck);
        // It is the block that explodes, so its blast comes from its middle.
        let position = match struck {
            Some(Struck::Block(key)) => self.blocks[key].centre,
            _ => projectile.position,
        };
        let surface = hit.filter(|hit| {
            matches!(
                hit.struck,
                Struck::Room(_) | Struck::Mesh | Struck::Mover(_)
            )
        });
        events.push(Event::Exploded {
            position,
            weapon: shot.weapon,
            surface,
        });
        let block_is_spared = self.deliver_payload(projectile, struck, events);
        if let Some(Struck::Enemy(enemy)) = struck {
            self.shell_enemy(enemy, projectile, events);
        }
        match struck {
            Some(Struck::Tank(tank)) => {
                self.hurt(
                    tank,
                    self.blast_of(shot).direct,
                    Cause::Direct,
                    shot,
                    events,
                );
                if self.setup.mode != Mode::Classic {
                    self.splash(position, shot, Some(tank), events);
                }
            }
            _ => {
                if let (Some(Struck::Block(key)), false) = (struck, block_is_spared) {
                    self.destroy_block(key, events);
                }
                self.splash(position, shot, None, events);
            }
        }
        Fate::Ended
    }
}

fn impact(projectile: &Projectile, hit: Hit) -> Event {
    Event::Impact {
        projectile: projectile.key,
        weapon: projectile.shot.weapon,
        hit,
    }
}

/// Turned to its own left by some degrees.
pub(super) fn veered(velocity: Vec3, degrees: f32) -> Vec3 {
    let overhead = Vec3::Y
        .reject_from(velocity)
        .try_normalize()
        .unwrap_or(Vec3::Z);
    Quat::from_axis_angle(overhead, degrees.to_radians()) * velocity
}
