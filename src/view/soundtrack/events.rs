//! The sound of each event. A new one is a line here, and a file in each bundled pack.

use glam::Vec3;

use super::Clip;
use super::library::Library;
use super::one_shots::{Manner, OneShots};
use crate::sim::{
    Behaviour, Cause, Course, Event, Hit, Item, Outcome, Projectile, ProjectileKey, Struck,
    TankIndex, WeaponIndex, World,
};

// The speeds, in metres a second, and the damage at which a sound has its full gain.
const HARD_BOUNCE_SPEED: f32 = 25.0;
const HARD_LANDING_SPEED: f32 = 8.0;
const HARD_HIT_DAMAGE: f32 = 30.0;

/// A block is far bigger than a shell, so it draws a deeper note from its material.
const BLOCK_KNOCK_PITCH: f32 = 0.7;
/// A banker's chime climbs a whole tone for each surface that it has touched.
const BANK_PITCH_STEP: f32 = 1.1225;

/// One tick's world, and the means to sound it.
pub(super) struct Cueing<'a> {
    pub world: &'a World,
    pub library: &'a Library,
    pub one_shots: &'a mut OneShots,
    /// False for a match that is only a backdrop.
    pub announces: bool,
}

impl<'a> Cueing<'a> {
    pub fn sound(&mut self, event: &Event) {
        let (world, library) = (self.world, self.library);
        match *event {
            Event::Fired {
                weapon, position, ..
            } => self.weapon_at("fire", weapon, position),
            Event::LimpetFired { position, .. } => self.at("fire_limpet", position),
            Event::Bounced {
                projectile,
                hit,
                speed_in,
                ..
            } => self.bounce(projectile, &hit, speed_in),
            Event::Impact {
                projectile,
                weapon,
                hit,
                ..
            } => self.impact(projectile, weapon, &hit),
            Event::Forked { position } => self.at("split", position),
            Event::Exploded {
                position, weapon, ..
            } => {
                self.weapon_at("explosion", weapon, position);
                if let Behaviour::Resonator { .. } = self.behaviour(weapon) {
                    self.at("resonate", position);
                }
            }
            Event::ArcJumped { to, .. } => self.at("arc", to),

            Event::BlockBuilt { position } => self.at("build", position),
            Event::BlockIgnited { position } => self.at("ignite", position),
            Event::BlockFalling { key } => {
                if let Some(block) = world.blocks.get(key) {
                    self.at("block_fall", block.centre);
                }
            }
            Event::BlockLanded {
                position,
                material,
                speed,
                ..
            } => {
                let gain = strength(speed / HARD_LANDING_SPEED);
                let knock = library.material(material).bounce.as_ref();
                self.play(library.get("block_land"), position, Manner::new(gain, 1.0));
                self.play(knock, position, Manner::new(gain * 0.5, BLOCK_KNOCK_PITCH));
            }
            Event::BlockDestroyed { block, .. } => {
                let breaking = library.material(block.material).impact.as_ref();
                self.play(breaking, block.centre, Manner::PLAIN);
            }

            Event::Damaged {
                tank,
                amount,
                absorbed,
                cause,
                ..
            } => self.damage(tank, amount, absorbed, cause),
            Event::TankDestroyed { position, .. } => self.at("tank_explosion", position),
            Event::ItemUsed { tank, item } => {
                let name = match item {
                    Item::Shield => "shield_up",
                    Item::Repair => "repair",
                };
                self.at(name, world.tanks[tank].centre());
            }

            Event::Earned { tank, .. } | Event::Bought { tank, .. } | Event::Sold { tank, .. } => {
                self.tell(tank, "money");
            }
            Event::TurnStarted { tank } => self.tell(tank, "turn"),
            // The last round's verdict gives way to the match's.
            Event::RoundEnded { outcome, .. } if world.outcome().is_none() => self.verdict(outcome),
            // The exit has a sound of its own.
            Event::MatchEnded(Outcome {
                winner: Some(_), ..
            }) if world.is_real_time() => {}
            Event::Dungeon(event) => self.sound_dungeon(event),
            Event::MatchEnded(outcome) => self.verdict(outcome),

            Event::RoundStarted { .. }
            | Event::RoundEnded { .. }
            | Event::ShotEnded
            | Event::ProjectileEnded { .. } => {}
        }
    }

    /// Plays the sound of this name from a place in the room.
    pub fn at(&mut self, name: &str, position: Vec3) {
        self.play(self.library.get(name), position, Manner::PLAIN);
    }

    /// Plays the sound of this name from nowhere, if a person drives the tank.
    pub fn tell(&mut self, tank: TankIndex, name: &str) {
        if self.is_human(tank) {
            self.announce(name);
        }
    }

    pub fn play(&mut self, clip: Option<&Clip>, position: Vec3, manner: Manner) {
        if let Some(clip) = clip {
            self.one_shots.play(self.world, clip, position, manner);
        }
    }

    fn announce(&mut self, name: &str) {
        if let (true, Some(clip)) = (self.announces, self.library.get(name)) {
            self.one_shots.announce(clip);
        }
    }

    fn weapon_at(&mut self, stem: &str, weapon: WeaponIndex, position: Vec3) {
        let clip = (self.library).variant(stem, &self.world.rules.weapons[weapon].name);
        self.play(clip, position, Manner::PLAIN);
    }

    fn bounce(&mut self, key: ProjectileKey, hit: &Hit, speed: f32) {
        let library = self.library;
        let manner = Manner::new(strength(speed / HARD_BOUNCE_SPEED), 1.0);
        let knock = library.material(hit.material).bounce.as_ref();
        self.play(knock, hit.position, manner);
        let Some(projectile) = self.in_flight(key) else {
            return;
        };
        if let Behaviour::Banker { .. } = self.behaviour(projectile.shot.weapon) {
            let pitch = BANK_PITCH_STEP.powi(projectile.shot.surfaces_banked() as i32 - 1);
            self.play(library.get("bank"), hit.position, Manner::new(1.0, pitch));
        } else if projectile.course == Course::Dropping {
            self.at("plunge", hit.position);
        }
    }

    fn impact(&mut self, key: ProjectileKey, weapon: WeaponIndex, hit: &Hit) {
        const STUCK_WITHIN_METRES: f32 = 1.0;
        let has_stuck = (self.world.limpets.iter())
            .any(|limpet| limpet.position.distance(hit.position) < STUCK_WITHIN_METRES);
        match self.behaviour(weapon) {
            Behaviour::Limpet { .. } if has_stuck => return self.at("stick", hit.position),
            Behaviour::Drill { .. } if self.in_flight(key).is_some() => {
                self.at("bore", hit.position);
            }
            _ => {}
        }
        // A tank that is hurt and a block that breaks have events of their own.
        let is_told = match hit.struck {
            Struck::Tank(_) | Struck::Enemy(_) => true,
            Struck::Block(block) => self.world.blocks.get(block).is_none(),
            _ => false,
        };
        if !is_told {
            let impact = self.library.material(hit.material).impact.as_ref();
            self.play(impact, hit.position, Manner::PLAIN);
        }
    }

    fn damage(&mut self, tank: TankIndex, amount: f32, absorbed: f32, cause: Cause) {
        let position = self.world.tanks[tank].centre();
        if absorbed > 0.0 {
            self.at("shield_hit", position);
        }
        if amount > absorbed {
            let name = match cause {
                Cause::Burn => "ignite",
                Cause::Shock => "arc",
                _ => "tank_hit",
            };
            let manner = Manner::new(strength((amount - absorbed) / HARD_HIT_DAMAGE), 1.0);
            self.play(self.library.get(name), position, manner);
        }
    }

    /// A win for any person at the keyboard is a victory. So is any win among bots alone.
    fn verdict(&mut self, outcome: Outcome) {
        let humans = || (0..self.world.tanks.len()).filter(|&tank| self.is_human(tank));
        let is_victory = outcome.winner.is_some_and(|winner| {
            let has_won = |tank| tank == winner || self.world.setup.are_allies(tank, winner);
            humans().next().is_none() || humans().any(has_won)
        });
        self.announce(if is_victory { "victory" } else { "defeat" });
    }

    fn is_human(&self, tank: TankIndex) -> bool {
        self.world.is_human(tank)
    }

    fn behaviour(&self, weapon: WeaponIndex) -> &'a Behaviour {
        &self.world.rules.weapons[weapon].behaviour
    }

    fn in_flight(&self, key: ProjectileKey) -> Option<&'a Projectile> {
        self.world.projectiles.iter().find(|shell| shell.key == key)
    }
}

/// The gain for a blow that is `share` of a hard one. Even the softest can be heard.
fn strength(share: f32) -> f32 {
    const SOFTEST: f32 = 0.2;
    share.max(0.0).sqrt().clamp(SOFTEST, 1.0)
}
