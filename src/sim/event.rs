//! What happened in a tick, with enough detail to show it and to sound it.

use glam::Vec3;

use super::physics::{Aim, Block, BlockKey, Hit, MaterialIndex};
use super::rules::{KindIndex, UpgradeIndex, WeaponIndex};
use super::setup::TankIndex;
use super::world::dungeon::{Attack, Prize};
use super::world::{Item, Outcome, ProjectileKey, Ware};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// After the first. Tanks and blocks are all new, and no event tells of those that went.
    RoundStarted {
        round: u32,
    },
    /// After the first.
    TurnStarted {
        tank: TankIndex,
    },
    /// Everything that the shot set off has come to rest.
    ShotEnded,
    /// Only in a Tournament, whose last round is followed by `MatchEnded`.
    RoundEnded {
        round: u32,
        outcome: Outcome,
    },
    MatchEnded(Outcome),
    Dungeon(DungeonEvent),
    /// A gadget, a door, a block with traits or armour did what it does. `normal` points out of it.
    Reacted {
        reaction: Reaction,
        position: Vec3,
        normal: Vec3,
    },

    Fired {
        tank: TankIndex,
        weapon: WeaponIndex,
        aim: Aim,
        position: Vec3,
        direction: Vec3,
    },
    Bounced {
        projectile: ProjectileKey,
        hit: Hit,
        speed_in: f32,
        speed_out: f32,
    },
    /// It met something, and stuck to it, went through it or went off, rather than bounce.
    Impact {
        projectile: ProjectileKey,
        weapon: WeaponIndex,
        hit: Hit,
    },
    /// New projectiles start here.
    Forked {
        position: Vec3,
    },
    LimpetFired {
        position: Vec3,
        direction: Vec3,
    },
    /// `surface` is the room, mesh or mover that it lay on, for a scorch.
    Exploded {
        position: Vec3,
        weapon: WeaponIndex,
        surface: Option<Hit>,
    },
    /// The last event of every projectile.
    ProjectileEnded {
        projectile: ProjectileKey,
        position: Vec3,
    },
    ArcJumped {
        from: Vec3,
        to: Vec3,
    },

    BlockBuilt {
        position: Vec3,
    },
    BlockIgnited {
        position: Vec3,
    },
    BlockFalling {
        key: BlockKey,
    },
    /// `position` is the middle of its underside.
    BlockLanded {
        position: Vec3,
        material: MaterialIndex,
        speed: f32,
    },
    BlockDestroyed {
        key: BlockKey,
        block: Block,
    },

    /// `amount` is before the shield took `absorbed` of it, and before the cap of the life left.
    Damaged {
        tank: TankIndex,
        by: TankIndex,
        amount: f32,
        absorbed: f32,
        cause: Cause,
    },
    TankDestroyed {
        tank: TankIndex,
        by: TankIndex,
        position: Vec3,
    },

    /// For damage, by a shot that had banked off this many different surfaces.
    Earned {
        tank: TankIndex,
        money: u32,
        surfaces: u32,
    },
    Bought {
        tank: TankIndex,
        ware: Ware,
    },
    Sold {
        tank: TankIndex,
        ware: Ware,
    },
    ItemUsed {
        tank: TankIndex,
        item: Item,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reaction {
    /// Beside the `Bounced` event, which has the speeds.
    Bumped {
        bumper: usize,
    },
    EnteredPortal {
        projectile: ProjectileKey,
        portal: usize,
    },
    LeftPortal {
        projectile: ProjectileKey,
        portal: usize,
    },
    Switched {
        switch: usize,
        is_on: bool,
    },
    DoorStarted {
        mover: usize,
    },
    DoorStopped {
        mover: usize,
    },
    BlockCracked {
        hits_left: u8,
    },
    BlockExploded,
    /// On a tank or a block.
    ArmourHeld,
    /// Just before the `Damaged` event for what got through.
    PlateHeld {
        tank: TankIndex,
    },
}

impl Reaction {
    /// The name of its line of JSON, its effect and its sound.
    pub fn name(self) -> &'static str {
        match self {
            Reaction::Bumped { .. } => "bumper",
            Reaction::EnteredPortal { .. } => "portal_in",
            Reaction::LeftPortal { .. } => "portal_out",
            Reaction::Switched { .. } => "switch",
            Reaction::DoorStarted { .. } => "door_start",
            Reaction::DoorStopped { .. } => "door_stop",
            Reaction::BlockCracked { .. } => "block_cracked",
            Reaction::BlockExploded => "block_blast",
            Reaction::ArmourHeld | Reaction::PlateHeld { .. } => "armour",
        }
    }

    pub(super) fn at(self, position: Vec3, normal: Vec3) -> Event {
        Event::Reacted {
            reaction: self,
            position,
            normal,
        }
    }
}

/// What happens only in a dungeon.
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
    /// `position` is where it was hit, and `normal` points back at where it came from.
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
    /// After the exit of a floor that has an ending.
    RunWon,
    /// An enemy has begun to show what it is about to do.
    WoundUp {
        kind: KindIndex,
        attack: Attack,
        position: Vec3,
    },
    /// A shell, from an enemy's cannon.
    EnemyFired {
        kind: KindIndex,
        position: Vec3,
        direction: Vec3,
    },
    /// A charge has ended at a wall.
    Crashed {
        kind: KindIndex,
        position: Vec3,
    },
    /// After the first, which is 0.
    PhaseBegan {
        kind: KindIndex,
        phase: u8,
        position: Vec3,
    },
    /// The small blast of an upgrade.
    Burst {
        position: Vec3,
        radius: f32,
    },
    RoomLocked {
        position: Vec3,
    },
    /// From 1.
    WaveBegan {
        wave: usize,
        position: Vec3,
    },
    RoomCleared {
        position: Vec3,
    },
    /// By a pick or a prize.
    Upgraded {
        tank: TankIndex,
        upgrade: UpgradeIndex,
    },
    /// It is back at the checkpoint, as its driver asked.
    Recalled {
        tank: TankIndex,
    },
    Overheated {
        tank: TankIndex,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Direct,
    Splash { distance: f32 },
    Crush,
    Fall,
    Shock,
    Burn,
    Bite,
    Bullet,
    Ram,
}

impl Cause {
    pub fn name(self) -> &'static str {
        match self {
            Cause::Direct => "direct",
            Cause::Splash { .. } => "splash",
            Cause::Crush => "crush",
            Cause::Fall => "fall",
            Cause::Shock => "shock",
            Cause::Burn => "burn",
            Cause::Bite => "bite",
            Cause::Bullet => "bullet",
            Cause::Ram => "ram",
        }
    }
}
