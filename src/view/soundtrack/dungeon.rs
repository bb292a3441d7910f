//! The sound of each of the dungeon's events.

use super::events::EventSounds;
use super::one_shots::Modulation;
use crate::sim::MaterialIndex;
use crate::sim::dungeon::{Attack, DungeonEvent, Prize};

impl EventSounds<'_> {
    pub fn play_dungeon_event(&mut self, event: DungeonEvent) {
        let bank = self.bank;
        // A bullet draws a quieter and higher note from a material than a shell does.
        let mut ping = |material, position, gain| {
            self.play(
                bank.material(material).bounce.as_ref(),
                position,
                Modulation::new(gain, 1.4),
            );
        };
        match event {
            DungeonEvent::BulletLanded(hit) => ping(hit.material, hit.position, 0.35),
            DungeonEvent::EnemyHit {
                position,
                is_shielded: true,
                ..
            } => ping(MaterialIndex::METAL, position, 0.7),
            DungeonEvent::EnemyHit { position, .. } => self.play_at("enemy_hit", position),
            DungeonEvent::GunFired { tank, position, .. } => {
                self.play_at(if tank.is_some() { "gun" } else { "enemy_shot" }, position)
            }
            DungeonEvent::EnemySpawned { position } => self.play_at("generator", position),
            DungeonEvent::BossWoke { position } => self.play_at("boss", position),
            DungeonEvent::EnemyDestroyed { kind, position, .. } => {
                self.play_at(self.world.dungeon.rules.enemies[kind].death(), position);
            }
            DungeonEvent::PickedUp { tank, prize, .. } => {
                let name = match prize {
                    Prize::Key => "key",
                    Prize::Repair => "repair",
                    Prize::Treasure => "treasure",
                    Prize::Weapon(_) | Prize::Upgrade => "pickup",
                    Prize::Spare => "star",
                };
                self.play_if_local(tank, name);
            }
            DungeonEvent::DoorOpened { position, .. } => self.play_at("door", position),
            DungeonEvent::CheckpointReached { tank, .. } => self.play_if_local(tank, "checkpoint"),
            DungeonEvent::TankReturned { tank } | DungeonEvent::Recalled { tank } => {
                self.play_if_local(tank, "shield_up")
            }
            DungeonEvent::GeneratorsCleared { .. } => self.play_interface("star"),
            DungeonEvent::ExitReached { .. } => self.play_interface("exit"),
            DungeonEvent::RunWon => self.play_interface("victory"),
            DungeonEvent::WoundUp {
                kind,
                attack,
                position,
            } => {
                // The larger the enemy, the deeper its warning.
                let pitch = (1.2 / self.world.dungeon.rules.enemies[kind].radius).sqrt();
                let (name, modulation) = match attack {
                    Attack::Cannon => ("take_aim", Modulation::new(1.0, pitch)),
                    Attack::Charge => ("snort", Modulation::new(1.0, pitch)),
                    Attack::Bite => ("snort", Modulation::new(0.35, 1.8 * pitch)),
                    Attack::Blast => ("fuse", Modulation::NONE),
                };
                self.play(bank.get(name), position, modulation);
            }
            DungeonEvent::EnemyFired { position, .. } => {
                self.play(bank.get("fire"), position, Modulation::new(0.7, 0.7));
            }
            DungeonEvent::Crashed { position, .. } => {
                self.play(bank.get("door_stop"), position, Modulation::new(2.0, 0.8));
                self.play_at("block_land", position);
            }
            DungeonEvent::PhaseBegan { position, .. } => self.play_at("boss", position),
            DungeonEvent::Burst { position, .. } => {
                self.play(bank.get("explosion"), position, Modulation::new(0.35, 1.6));
            }
            DungeonEvent::RoomLocked { .. } => self.play_interface("room_locked"),
            DungeonEvent::WaveBegan { position, .. } => self.play_at("portal_out", position),
            DungeonEvent::RoomCleared { .. } => self.play_interface("feat"),
            DungeonEvent::Upgraded { tank, .. } => self.play_if_local(tank, "upgrade"),
            DungeonEvent::Overheated { tank } => self.play_if_local(tank, "overheat"),
        }
    }
}
