//! The sound of each event. A new one is a line here, and a file in each bundled pack.

use glam::Vec3;

use super::Clip;
use super::bank::SoundBank;
use super::one_shots::{Modulation, OneShots};
use crate::assets::WeaponSounds;
use crate::game::Seats;
use crate::sim::{
    Behaviour, Cause, Course, Event, Hit, Item, Outcome, Projectile, ProjectileKey, Struck,
    TankIndex, WeaponIndex, World,
};

// The speeds, in metres a second, and the damage at which a sound has its full gain.
const HARD_BOUNCE_SPEED: f32 = 25.0;
const HARD_LANDING_SPEED: f32 = 8.0;
const HARD_HIT_DAMAGE: f32 = 30.0;

/// A block is far bigger than a shell, so it sounds its material at a lower pitch.
const BLOCK_KNOCK_PITCH: f32 = 0.7;

/// Plays the sounds of one tick's events.
pub(super) struct EventSounds<'a> {
    pub world: &'a World,
    pub seats: &'a Seats,
    pub bank: &'a SoundBank,
    pub one_shots: &'a mut OneShots,
    /// False for a match that is only a backdrop.
    pub plays_interface_sounds: bool,
}

impl<'a> EventSounds<'a> {
    pub fn play_event(&mut self, event: &Event) {
        let (world, bank) = (self.world, self.bank);
        match *event {
            Event::Fired {
                weapon, position, ..
            } => self.play_weapon_at(|sounds| &sounds.fire, weapon, position),
            Event::LimpetFired { position, .. } => self.play_at("fire_limpet", position),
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
            Event::Forked { position } => self.play_at("split", position),
            Event::Exploded {
                position, weapon, ..
            } => {
                self.play_weapon_at(|sounds| &sounds.impact, weapon, position);
                if let Behaviour::Resonator { .. } = self.behaviour(weapon) {
                    self.play_at("resonate", position);
                }
            }
            Event::ArcJumped { to, .. } => self.play_at("arc", to),

            Event::Reacted {
                reaction, position, ..
            } => self.play_at(reaction.name(), position),
            Event::BlockBuilt { position } => self.play_at("build", position),
            Event::BlockIgnited { position } => self.play_at("ignite", position),
            Event::BlockFalling { key } => {
                if let Some(block) = world.blocks.get(key) {
                    self.play_at("block_fall", block.centre);
                }
            }
            Event::BlockLanded {
                position,
                material,
                speed,
                ..
            } => {
                let gain = strength(speed / HARD_LANDING_SPEED);
                let knock = bank.material(material).bounce.as_ref();
                self.play(bank.get("block_land"), position, Modulation::new(gain, 1.0));
                self.play(
                    knock,
                    position,
                    Modulation::new(gain * 0.5, BLOCK_KNOCK_PITCH),
                );
            }
            Event::BlockDestroyed { block, .. } => {
                let breaking = bank.material(block.material).impact.as_ref();
                self.play(breaking, block.centre, Modulation::NONE);
            }

            Event::Damaged {
                tank,
                amount,
                absorbed,
                cause,
                ..
            } => self.damage(tank, amount, absorbed, cause),
            Event::TankDestroyed { position, .. } => self.play_at("tank_explosion", position),
            Event::ItemUsed { tank, item } => {
                let name = match item {
                    Item::Shield => "shield_up",
                    Item::Repair => "repair",
                };
                self.play_at(name, world.tanks[tank].centre());
            }

            Event::Earned { tank, .. } | Event::Bought { tank, .. } | Event::Sold { tank, .. } => {
                self.play_if_local(tank, "money");
            }
            Event::TurnStarted { tank } => self.play_if_local(tank, "turn"),
            // After the last round, only the match's outcome is heard.
            Event::RoundEnded { outcome, .. } if world.outcome().is_none() => {
                self.play_outcome(outcome)
            }
            // The exit has a sound of its own.
            Event::MatchEnded(Outcome {
                winner: Some(_), ..
            }) if world.is_real_time() => {}
            Event::Dungeon(event) => self.play_dungeon_event(event),
            Event::MatchEnded(outcome) => self.play_outcome(outcome),

            Event::RoundStarted { .. }
            | Event::RoundEnded { .. }
            | Event::ShotEnded
            | Event::ProjectileEnded { .. } => {}
        }
    }

    /// Plays the sound of this name from a place in the room.
    pub fn play_at(&mut self, name: &str, position: Vec3) {
        self.play(self.bank.get(name), position, Modulation::NONE);
    }

    /// Plays the sound of this name with no position, if the tank is driven from here.
    pub fn play_if_local(&mut self, tank: TankIndex, name: &str) {
        if self.seats.is_local(tank) {
            self.play_interface(name);
        }
    }

    pub fn play(&mut self, clip: Option<&Clip>, position: Vec3, modulation: Modulation) {
        if let Some(clip) = clip {
            self.one_shots.play(self.world, clip, position, modulation);
        }
    }

    pub fn play_interface(&mut self, name: &str) {
        if let (true, Some(clip)) = (self.plays_interface_sounds, self.bank.get(name)) {
            self.one_shots.play_interface(clip);
        }
    }

    fn play_weapon_at(
        &mut self,
        sounds: fn(&WeaponSounds) -> &[String],
        weapon: WeaponIndex,
        position: Vec3,
    ) {
        let (bank, weapon) = (self.bank, &self.world.rules.weapons[weapon]);
        for name in sounds(bank.weapon_looks.sounds(weapon)) {
            self.play(bank.for_weapon(name, weapon), position, Modulation::NONE);
        }
    }

    fn bounce(&mut self, key: ProjectileKey, hit: &Hit, speed: f32) {
        let bank = self.bank;
        let modulation = Modulation::new(strength(speed / HARD_BOUNCE_SPEED), 1.0);
        let knock = bank.material(hit.material).bounce.as_ref();
        self.play(knock, hit.position, modulation);
        if self
            .in_flight(key)
            .is_some_and(|shell| shell.course == Course::Dropping)
        {
            self.play_at("plunge", hit.position);
        }
    }

    fn impact(&mut self, key: ProjectileKey, weapon: WeaponIndex, hit: &Hit) {
        const STUCK_WITHIN_METRES: f32 = 1.0;
        let has_stuck = (self.world.limpets.iter())
            .any(|limpet| limpet.position.distance(hit.position) < STUCK_WITHIN_METRES);
        match self.behaviour(weapon) {
            Behaviour::Limpet { .. } if has_stuck => return self.play_at("stick", hit.position),
            Behaviour::Drill { .. } if self.in_flight(key).is_some() => {
                self.play_at("bore", hit.position);
            }
            _ => {}
        }
        // A tank that is hurt and a block that breaks have events of their own.
        let has_own_event = match hit.struck {
            Struck::Tank(_) | Struck::Enemy(_) => true,
            Struck::Block(block) => self.world.blocks.get(block).is_none(),
            _ => false,
        };
        if !has_own_event {
            let impact = self.bank.material(hit.material).impact.as_ref();
            self.play(impact, hit.position, Modulation::NONE);
        }
    }

    fn damage(&mut self, tank: TankIndex, amount: f32, absorbed: f32, cause: Cause) {
        let position = self.world.tanks[tank].centre();
        if absorbed > 0.0 {
            self.play_at("shield_hit", position);
        }
        if amount > absorbed {
            let name = match cause {
                Cause::Burn => "ignite",
                Cause::Shock => "arc",
                _ => "tank_hit",
            };
            let modulation = Modulation::new(strength((amount - absorbed) / HARD_HIT_DAMAGE), 1.0);
            self.play(self.bank.get(name), position, modulation);
        }
    }

    /// A win for any person at the keyboard is a victory. So is any win among bots alone.
    fn play_outcome(&mut self, outcome: Outcome) {
        let is_victory = outcome.winner.is_some_and(|winner| {
            let has_won = |tank| tank == winner || self.world.setup.are_allies(tank, winner);
            self.seats.local().next().is_none() || self.seats.local().any(has_won)
        });
        self.play_interface(if is_victory { "victory" } else { "defeat" });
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
