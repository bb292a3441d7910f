//! What happens only in a dungeon.

use glam::Vec3;

use super::{KindIndex, Prize};
use crate::sim::{Hit, TankIndex};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DungeonEvent {
    /// With no tank, an enemy fired.
    GunFired {
        tank: Option<TankIndex>,
        position: Vec3,
        direction: Vec3,
    },
    /// On the level or a block.
    BulletLanded(Hit),
    EnemySpawned {
        position: Vec3,
    },
    BossWoke {
        position: Vec3,
    },
    /// `position` is where the blow fell, and `normal` points back at where it came from.
    EnemyHit {
        position: Vec3,
        normal: Vec3,
        is_shielded: bool,
    },
    /// `tank` is none if no shot did that.
    EnemyDestroyed {
        kind: KindIndex,
        tank: Option<TankIndex>,
        position: Vec3,
        score: u32,
        is_banked: bool,
    },
    PickedUp {
        tank: TankIndex,
        prize: Prize,
        position: Vec3,
    },
    DoorOpened {
        tank: TankIndex,
        position: Vec3,
    },
    CheckpointReached {
        tank: TankIndex,
        position: Vec3,
    },
    /// A spare has taken a destroyed tank's place.
    TankReturned {
        tank: TankIndex,
    },
    /// The floor's last generator is gone.
    GeneratorsCleared {
        score: u32,
    },
    ExitReached {
        tank: TankIndex,
        score: u32,
    },
}
