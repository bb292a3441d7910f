//! What each weapon does when its projectile meets something.
//!
//! A shell bounces off the room and goes off at a block or a tank. Every other weapon is a few
//! exceptions to that, in `Impact::resolve`.

use std::sync::Arc;

use glam::Vec3;

use super::{banking, explosion};
use crate::sim::bodies::breaking;
use crate::sim::event::Event;
use crate::sim::physics::{BlockKey, Hit, Struck, mirrored, veered};
use crate::sim::rules::Behaviour;
use crate::sim::setup::Mode;
use crate::sim::world::{Course, Limpet, Projectile, World};

/// The share of its speed that a projectile keeps through a block.
const PIERCING_SPEED_KEPT: f32 = 0.92;

/// Whether a projectile outlives what it met.
#[derive(PartialEq)]
pub enum Flight {
    GoesOn,
    Ends,
}

/// A projectile at the moment that it touches something.
pub struct Impact<'a> {
    pub world: &'a mut World,
    pub projectile: &'a mut Projectile,
    pub hit: Hit,
    pub events: &'a mut Vec<Event>,
}

impl Impact<'_> {
    pub fn resolve(mut self) -> Flight {
        let rules = Arc::clone(&self.world.rules);
        let hit = self.hit;
        let Projectile {
            shot,
            course,
            velocity,
            forks: forks_made,
            blocks_pierced,
            ..
        } = *self.projectile;
        let is = |names: &[String]| rules.is_among(hit.material, names);
        let block = match hit.struck {
            Struck::Block(key) => Some(key),
            Struck::Room(_) | Struck::Mesh | Struck::Mover(_) => None,
            _ => return self.strike(),
        };
        if matches!(course, Course::Dropping | Course::Dart) {
            return self.strike();
        }
        match (&rules.weapons[shot.weapon].behaviour, block) {
            (&Behaviour::Splitter { forks, angle }, None) if forks_made < forks => {
                let flight = self.bounce();
                if flight == Flight::GoesOn {
                    self.fork(&[angle]);
                    self.projectile.velocity = veered(self.projectile.velocity, -angle);
                }
                flight
            }
            (Behaviour::Splitter { .. }, None) => self.strike(),

            (Behaviour::Limpet { .. }, _) if !matches!(hit.struck, Struck::Mover(_)) => {
                self.stick(block)
            }

            (&Behaviour::PlumbBob { speed }, None) if hit.is_ceiling() => {
                self.deflect(Vec3::NEG_Y * speed);
                self.projectile.course = Course::Dropping;
                Flight::GoesOn
            }

            (Behaviour::Bowler { .. }, None) if hit.is_ground() => {
                let along_ground = velocity.reject_from_normalized(hit.normal);
                if course != Course::Rolling {
                    self.deflect(along_ground);
                }
                (self.projectile.course, self.projectile.velocity) =
                    (Course::Rolling, along_ground);
                Flight::GoesOn
            }
            (&Behaviour::Bowler { blocks, .. }, Some(key))
                if course == Course::Rolling && blocks_pierced < blocks =>
            {
                self.pierce(key)
            }

            (Behaviour::Drill { glances_off, .. }, Some(_)) if is(glances_off) => self.bounce(),
            (
                Behaviour::Drill {
                    through, blocks, ..
                },
                Some(key),
            ) if is(through) && blocks_pierced < *blocks => self.pierce(key),

            (Behaviour::Prism { mirrors, .. }, _) if is(mirrors) => self.bounce(),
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
                let flight = match block {
                    Some(key) => self.pierce(key),
                    None => self.bounce(),
                };
                if flight == Flight::GoesOn && forks_made < *forks {
                    self.fork(&[*angle, -angle]);
                }
                flight
            }
            (Behaviour::Prism { .. }, None) => self.strike(),

            (Behaviour::Mason { .. }, None) if hit.is_ground() => self.strike(),

            (&Behaviour::Pinball { bounces }, _) if self.projectile.bounces < bounces.into() => {
                self.deflect(mirrored(velocity, hit.normal));
                explosion::detonate(self.world, self.projectile, Some(hit), self.events);
                Flight::GoesOn
            }
            (Behaviour::Pinball { .. }, None) => self.strike(),

            (&Behaviour::Hornets { count, angle, .. }, None)
                if course == Course::Ballistic && !hit.is_ground() =>
            {
                self.deflect(mirrored(velocity, hit.normal));
                self.projectile.course = Course::Homing;
                // In pairs, to the left and the right of the first.
                let side = |twin: u8| [-angle, angle][usize::from(twin % 2)];
                let fan = (1..count).map(|twin| f32::from(twin.div_ceil(2)) * side(twin));
                self.fork(&Vec::from_iter(fan));
                Flight::GoesOn
            }

            (_, None) => self.bounce(),
            (_, Some(_)) => self.strike(),
        }
    }

    /// Mirrors its path and takes some of its energy. If too little is left, it explodes.
    pub fn bounce(&mut self) -> Flight {
        if let Some(rules) = self.world.dungeon.rules.cannon.banking
            && self.projectile.course == Course::Ballistic
        {
            return banking::bounce(self, rules);
        }
        let (world, hit) = (&*self.world, self.hit);
        let Projectile {
            course, velocity, ..
        } = *self.projectile;
        let energy_kept = match world.rules.material(hit.material) {
            _ if course == Course::Beam => 1.0,
            Some(material) if world.setup.mode != Mode::Classic => material.bounce,
            _ => world.rules.tuning.classic.energy_kept,
        };
        // A bounce off a mover is a plain one as seen from the mover's surface.
        let surface_velocity = world.space().velocity_at(&hit);
        let relative = mirrored(velocity - surface_velocity, hit.normal);
        let spent_speed = world.rules.tuning.flight.spent_speed;
        self.deflect(surface_velocity + relative * energy_kept.sqrt());
        if course == Course::Ballistic && self.projectile.velocity.length() < spent_speed {
            self.detonate()
        } else {
            Flight::GoesOn
        }
    }

    /// Sends it off the surface at a new velocity.
    pub fn deflect(&mut self, velocity: Vec3) {
        let (projectile, hit) = (&mut *self.projectile, self.hit);
        self.events.push(Event::Bounced {
            projectile: projectile.key,
            hit,
            speed_in: projectile.velocity.length(),
            speed_out: velocity.length(),
        });
        projectile.velocity = velocity;
        projectile.bounces += 1;
        projectile.is_armed = true;
        // A level shot in the dungeon always skips off the ground, so that is no bank.
        if !(self.world.is_real_time() && hit.is_ground()) {
            projectile.shot.bank_off(self.world.level.surface_of(&hit));
            if self.world.dungeon.rules.cannon.banking.is_some() {
                banking::charge(self);
            }
        }
    }

    fn strike(&mut self) -> Flight {
        self.report();
        self.detonate()
    }

    pub fn detonate(&mut self) -> Flight {
        explosion::detonate(self.world, self.projectile, Some(self.hit), self.events);
        Flight::Ends
    }

    /// A block that takes several hits is only gone through at the last.
    fn pierce(&mut self, key: BlockKey) -> Flight {
        if !breaking::would_break(self.world, key, self.projectile.shot) {
            return self.strike();
        }
        self.report();
        breaking::hit_block(self.world, key, self.projectile.shot, self.events);
        let projectile = &mut *self.projectile;
        projectile.blocks_pierced = projectile.blocks_pierced.saturating_add(1);
        if projectile.course != Course::Beam {
            projectile.velocity *= PIERCING_SPEED_KEPT;
        }
        Flight::GoesOn
    }

    /// Leaves a limpet on the surface.
    fn stick(&mut self, block: Option<BlockKey>) -> Flight {
        self.report();
        let Projectile {
            mut shot, position, ..
        } = *self.projectile;
        shot.bank_off(self.world.level.surface_of(&self.hit));
        self.world.limpets.push(Limpet {
            position,
            normal: self.hit.normal,
            shot,
            block,
        });
        Flight::Ends
    }

    /// Adds a twin for each angle, turned that many degrees to the left.
    fn fork(&mut self, angles: &[f32]) {
        self.projectile.forks += 1;
        let original = *self.projectile;
        for &angle in angles {
            self.world.projectiles.push(Projectile {
                key: self.world.next_projectile.take(),
                velocity: veered(original.velocity, angle),
                previous_position: original.position,
                ..original
            });
        }
        self.events.push(Event::Forked {
            position: original.position,
        });
    }

    fn report(&mut self) {
        self.events.push(Event::Impact {
            projectile: self.projectile.key,
            weapon: self.projectile.shot.weapon,
            hit: self.hit,
        });
    }
}
