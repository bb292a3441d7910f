//! Checks a world that comes from outside, so that the rules can index and count without looking.
//!
//! Every stored world passes through `World::check`. Its bounds are far beyond what play can reach:
//! they keep out what would overflow, or make a tick endless, and do not judge what is fair.

use anyhow::{Result, ensure};
use glam::{Vec3, Vec3Swizzles};

use super::World;
use super::dungeon::{Lock, Prize};
use crate::sim::physics::{Mover, Travel};

const MAX_METRES: f32 = 1e5;
/// For speeds, life, money and the like.
const MAX_AMOUNT: f32 = 1e12;
const MAX_COUNT: u32 = u32::MAX / 2;
const MAX_TICKS: u64 = 1 << 48;

impl World {
    /// Refuses a world that the rules could not play.
    pub(in crate::sim) fn check(&self) -> Result<()> {
        self.revision.check()?;
        self.level.check()?;
        self.tour.iter().try_for_each(|level| level.check())?;
        self.rules.check()?;
        self.setup.check()?;
        self.check_references()?;
        self.check_gadgets()?;
        self.check_dungeon()?;
        self.check_numbers()
    }

    fn check_references(&self) -> Result<()> {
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
            .chain(self.blasts.iter().map(|blast| blast.shot))
            .chain(fires.map(|fire| fire.shot));
        ensure!(
            shots.all(|shot| shot.tank < tanks
                && shot.weapon < weapons
                && shot
                    .enemy
                    .is_none_or(|kind| kind < self.dungeon.rules.enemies.len())),
            "a shot has an unknown tank or weapon"
        );
        ensure!(
            self.mover_bounds.len() == self.level.movers.len(),
            "its movers are not its level's"
        );
        ensure!(
            self.blocks.floor_size() == self.level.size.xz(),
            "its blocks are not on its level's floor"
        );
        ensure!(
            (self.living_tanks()).all(|(_, tank)| tank.is_loose || tank.fell_from.is_none()),
            "a tank is falling and standing still at once"
        );
        Ok(())
    }

    fn check_numbers(&self) -> Result<()> {
        let dungeon = &self.dungeon;
        let mut places = Vec::from_iter(self.blocks.iter().map(|(_, block)| block.centre));
        let mut directions = Vec::new();
        let mut amounts = vec![self.wind.length(), dungeon.toughness];
        amounts.extend(self.blocks.iter().map(|(_, block)| block.fall_speed));
        let mut counts = vec![self.round, self.turn, self.turns_without_damage];
        counts.extend([dungeon.keys, dungeon.spares, self.tally.blocks_broken]);
        let mut ticks = vec![self.tick, self.mover_ticks, dungeon.last_progress_tick];
        for tank in &self.tanks {
            places.extend([tank.position, tank.previous_position]);
            places.extend(tank.fell_from.map(Vec3::splat));
            directions.extend([tank.up, tank.forward.extend(0.0), tank.steering.extend(0.0)]);
            amounts.extend([tank.velocity.length(), tank.shield, tank.fuel]);
            amounts.extend([tank.aim.pitch, tank.aim.yaw, tank.aim.power]);
            counts.extend([tank.shots_fired, tank.money, tank.shields, tank.repairs]);
            counts.extend([tank.score.kills, tank.score.rounds_won]);
        }
        for projectile in &self.projectiles {
            places.extend([projectile.position, projectile.previous_position]);
            amounts.push(projectile.velocity.length());
            counts.push(projectile.bounces);
        }
        places.extend(self.blasts.iter().map(|blast| blast.position));
        for limpet in &self.limpets {
            places.push(limpet.position);
            directions.push(limpet.normal);
        }
        amounts.extend(self.falls.iter().flat_map(|fall| [fall.from, fall.ground]));
        for enemy in &dungeon.enemies {
            places.extend([enemy.position, enemy.previous_position]);
            amounts.extend([enemy.yaw, enemy.life, enemy.walked_metres]);
            amounts.extend([enemy.aim, enemy.turret_yaw()]);
            counts.push(enemy.births);
            ticks.extend(enemy.last_hurt_tick);
        }
        amounts.extend(
            dungeon
                .drivers
                .iter()
                .flat_map(|driver| [driver.heat, driver.front, driver.heading]),
        );
        for bullet in &dungeon.bullets {
            places.push(bullet.position);
            directions.push(bullet.direction);
            amounts.extend([
                bullet.speed,
                bullet.flown_metres,
                bullet.range,
                bullet.damage,
            ]);
        }
        places.extend(dungeon.pickups.iter().map(|pickup| pickup.position));
        ensure!(
            places.iter().all(|place| place.length() <= MAX_METRES),
            "something is far outside its room"
        );
        ensure!(
            directions.iter().all(|direction| direction.length() <= 2.0)
                && amounts.iter().all(|amount| amount.abs() <= MAX_AMOUNT)
                && counts.iter().all(|count| *count <= MAX_COUNT)
                && ticks.iter().all(|ticks| *ticks <= MAX_TICKS),
            "a number in it is beyond all that play could reach"
        );
        ensure!(
            (self.tanks.iter()).all(|tank| (0.0..=1.0).contains(&tank.plate)),
            "a plate stops less than nothing, or more than all"
        );
        ensure!(
            self.round >= 1 && self.turn >= 1,
            "rounds and turns are counted from 1"
        );
        Ok(())
    }

    fn check_gadgets(&self) -> Result<()> {
        let movers = self.level.movers_with_travel();
        let is_on_its_path =
            |(travel, mover): (&Travel, &Mover)| travel.ticks <= mover.motion.travel_ticks();
        ensure!(
            self.travels.len() == movers.len()
                && self.travels.iter().zip(movers).all(is_on_its_path),
            "its doors are not its level's"
        );
        let kinds = self.blocks.kinds().iter().map(|kind| kind.traits);
        kinds
            .chain(self.blasts.iter().map(|blast| blast.traits))
            .try_for_each(|traits| traits.check("traits"))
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
            ensure!(
                dungeon.loadouts.is_empty()
                    && dungeon.enemies.is_empty()
                    && dungeon.rules.cannon.banking.is_none(),
                "its dungeon does not suit its mode"
            );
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
        let is_known = |prize: Prize| match prize {
            Prize::Weapon(weapon) => weapon < self.rules.weapons.len(),
            _ => true,
        };
        let is_open =
            |&tile: &usize| tile < dungeon.grid.tiles.len() && !dungeon.grid.is_wall(tile);
        let is_whole = |lock: &Lock| {
            const MAX_ENEMIES: usize = 1 << 16;
            let waves = || lock.waves.iter().flatten();
            (lock.area.iter().chain(&*lock.gates).chain([&lock.tile])).all(is_open)
                && lock.door < dungeon.doors.len()
                && lock.block_kind < self.blocks.kinds().len()
                && lock.wave <= lock.waves.len()
                && lock.prize.is_none_or(is_known)
                && waves().all(|&(kind, _)| kind < dungeon.rules.enemies.len())
                && waves().map(|&(_, count)| usize::from(count)).sum::<usize>() < MAX_ENEMIES
        };
        let mut upgrades = (dungeon.loadouts.iter())
            .flat_map(|loadout| loadout.upgrades.iter().chain(&loadout.offer));
        ensure!(
            dungeon.locks.iter().all(is_whole)
                && [0, tanks].contains(&dungeon.loadouts.len())
                && upgrades.all(|&upgrade| upgrade < dungeon.rules.upgrades.len()),
            "its dungeon has a locked room or an upgrade that names what is not there"
        );
        ensure!(
            tiles.all(is_open)
                && dungeon.pickups.iter().all(|pickup| is_known(pickup.prize))
                && (dungeon.enemies.iter()).all(|enemy| enemy.kind < dungeon.rules.enemies.len())
                && (dungeon.bullets.iter())
                    .all(|bullet| bullet.tank.is_none_or(|tank| tank < tanks)),
            "its dungeon names an unknown tile, weapon, enemy or tank"
        );
        Ok(())
    }
}
