//! The sound of each of the dungeon's own events.

use super::events::Cueing;
use super::one_shots::Manner;
use crate::sim::MaterialIndex;
use crate::sim::dungeon::{DungeonEvent, Prize};

impl Cueing<'_> {
    pub fn sound_dungeon(&mut self, event: DungeonEvent) {
        let library = self.library;
        // A bullet draws a quieter and higher note from a material than a shell does.
        let mut ping = |material, position, gain| {
            self.play(
                library.material(material).bounce.as_ref(),
                position,
                Manner::new(gain, 1.4),
            );
        };
        match event {
            DungeonEvent::BulletLanded(hit) => ping(hit.material, hit.position, 0.35),
            DungeonEvent::EnemyHit {
                position,
                is_shielded: true,
                ..
            } => ping(MaterialIndex::METAL, position, 0.7),
            DungeonEvent::EnemyHit { position, .. } => self.at("enemy_hit", position),
            DungeonEvent::GunFired { tank, position, .. } => {
                self.at(if tank.is_some() { "gun" } else { "enemy_shot" }, position)
            }
            DungeonEvent::EnemySpawned { position } => self.at("generator", position),
            DungeonEvent::BossWoke { position } => self.at("boss", position),
            DungeonEvent::EnemyDestroyed { kind, position, .. } => {
                self.at(self.world.dungeon.rules.enemies[kind].death(), position);
            }
            DungeonEvent::PickedUp { tank, prize, .. } => {
                let name = match prize {
                    Prize::Key => "key",
                    Prize::Repair => "repair",
                    Prize::Treasure => "treasure",
                    Prize::Weapon(_) => "pickup",
                };
                self.tell(tank, name);
            }
            DungeonEvent::DoorOpened { position, .. } => self.at("door", position),
            DungeonEvent::CheckpointReached { tank, .. } => self.tell(tank, "checkpoint"),
            DungeonEvent::TankReturned { tank } => self.tell(tank, "shield_up"),
            DungeonEvent::GeneratorsCleared { .. } => self.tell(0, "star"),
            DungeonEvent::ExitReached { tank, .. } => self.tell(tank, "exit"),
        }
    }
}
