//! Checks a world that comes from outside, so that the rules can index without looking.

use anyhow::{Result, ensure};

use super::World;
use super::dungeon::{Pickup, Prize};

impl World {
    /// Refuses a world, read from a file, in which something names what is not there.
    pub(in crate::sim) fn check(&self) -> Result<()> {
        self.revision.check()?;
        self.level.check()?;
        self.rules.check()?;
        self.setup.check()?;
        let (tanks, weapons) = (self.tanks.len(), self.rules.weapons.len());
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        ensure!(
            tanks == self.setup.players.len()
                && self.active_tank < tanks
                && winner.is_none_or(|winner| winner < tanks),
            "its tanks are not its players"
        );
        ensure!(
            self.tanks
                .iter()
                .all(|tank| tank.weapon < weapons && tank.ammunition.len() == weapons),
            "a tank has an unknown weapon"
        );
        let fires = self
            .fires
            .iter()
            .map(|(_, fire)| fire)
            .chain(self.tanks.iter().flat_map(|tank| &tank.fire));
        let mut shots = (self.projectiles.iter().map(|projectile| projectile.shot))
            .chain(self.limpets.iter().map(|limpet| limpet.shot))
            .chain(fires.map(|fire| fire.shot));
        ensure!(
            shots.all(|shot| shot.tank < tanks && shot.weapon < weapons),
            "a shot has an unknown tank or weapon"
        );
        ensure!(
            self.mover_bounds.len() == self.level.movers.len(),
            "its movers are not its level's"
        );
        self.check_dungeon()
    }

    /// Refuses a dungeon, read from a file, in which something names what is not there.
    pub(in crate::sim) fn check_dungeon(&self) -> Result<()> {
        let dungeon = &self.dungeon;
        let tanks = self.tanks.len();
        ensure!(
            dungeon.drivers.len() == if self.is_real_time() { tanks } else { 0 },
            "its dungeon does not suit its mode"
        );
        if dungeon.is_unused() {
            return Ok(());
        }
        dungeon.rules.check()?;
        dungeon.grid.check()?;
        let mut tiles = (dungeon.checkpoints.iter())
            .chain([&dungeon.return_tile, &dungeon.exit])
            .chain(
                dungeon
                    .doors
                    .iter()
                    .flat_map(|door| &door.leaves)
                    .map(|(tile, _)| tile),
            );
        let is_known = |pickup: &Pickup| match pickup.prize {
            Prize::Weapon(weapon) => weapon < self.rules.weapons.len(),
            _ => true,
        };
        ensure!(
            tiles.all(|&tile| tile < dungeon.grid.tiles.len() && !dungeon.grid.is_wall(tile))
                && dungeon.pickups.iter().all(is_known)
                && (dungeon.enemies.iter()).all(|enemy| enemy.kind < dungeon.rules.enemies.len())
                && (dungeon.bullets.iter())
                    .all(|bullet| bullet.tank.is_none_or(|tank| tank < tanks)),
            "its dungeon names an unknown tile, weapon, enemy or tank"
        );
        Ok(())
    }
}
