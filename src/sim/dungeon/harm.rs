//! Harm in the dungeon: to enemies through their shields and armour, to tanks, and to heaps.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::rules::Blast;
use super::{DungeonEvent, Grid};
use crate::sim::driving::TANK_RADIUS;
use crate::sim::projectile::Shot;
use crate::sim::{BlockKey, Cause, Event, Projectile, Struck, TankIndex, Weapon, World, ticks_in};

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub amount: f32,
    /// Decides whether a shield is in the way.
    pub from: Vec3,
    /// Who is to thank.
    pub tank: Option<TankIndex>,
    pub is_bullet: bool,
    /// By a shell that had come off a wall.
    pub is_banked: bool,
}

impl Blow {
    fn of_blast(amount: f32, from: Vec3) -> Blow {
        Blow {
            amount,
            from,
            tank: None,
            is_bullet: false,
            is_banked: false,
        }
    }

    fn of_shell(shot: Shot, amount: f32, from: Vec3) -> Blow {
        Blow {
            amount,
            from,
            tank: Some(shot.tank),
            is_bullet: false,
            is_banked: shot.surfaces_banked() > 0,
        }
    }
}

impl World {
    pub(super) fn wound_tank(
        &mut self,
        tank: TankIndex,
        amount: f32,
        cause: Cause,
        events: &mut Vec<Event>,
    ) {
        if self.dungeon.drivers[tank].grace_ticks == 0 && self.tanks[tank].is_alive() {
            self.hurt(tank, amount, cause, Shot::new(tank, Weapon::SHELL), events);
            self.dungeon.drivers[tank].return_ticks =
                ticks_in(self.dungeon.rules.tank.return_seconds);
        }
    }

    pub(super) fn wound_enemy(&mut self, index: usize, blow: Blow, events: &mut Vec<Event>) {
        let dungeon = &mut self.dungeon;
        let enemy = &mut dungeon.enemies[index];
        let kind = &dungeon.rules.enemies[enemy.kind];
        if enemy.life <= 0.0 {
            return;
        }
        let shield = kind
            .shield
            .filter(|_| enemy.is_shielded_from(kind, blow.from));
        let share = match (shield, blow.is_bullet) {
            (Some(_), true) => 0.0,
            (Some(shield), false) => shield.leak,
            (None, true) => 1.0 - kind.armour,
            (None, false) => 1.0,
        };
        let lost = (blow.amount * share).min(enemy.life);
        enemy.life -= lost;
        if lost > 0.0 {
            enemy.last_hurt_tick = Some(self.tick);
            if enemy.is_worth_score {
                dungeon.last_progress_tick = self.tick;
            }
        } else {
            enemy.is_awake = true;
        }
        let (centre, is_dead) = (enemy.centre(kind), enemy.life <= 0.0);
        if let Some(tank) = blow.tank {
            self.tanks[tank].score.damage += lost;
            self.tanks[tank].score.kills += u32::from(is_dead);
        }
        let normal = (blow.from - centre).with_y(0.0).normalize_or(Vec3::Y);
        events.push(Event::Dungeon(if is_dead {
            let factor = if blow.is_banked {
                dungeon.rules.prizes.bank_factor
            } else {
                1
            };
            let score = u32::from(kind.score) * u32::from(factor) * u32::from(enemy.is_worth_score);
            dungeon.score = dungeon.score.saturating_add(score);
            DungeonEvent::EnemyDestroyed {
                kind: enemy.kind,
                tank: blow.tank,
                position: centre,
                score,
                is_banked: blow.is_banked,
            }
        } else {
            DungeonEvent::EnemyHit {
                position: centre + normal * kind.radius,
                normal,
                is_shielded: shield.is_some(),
            }
        }));
    }

    /// A shell's direct hit, which comes on top of its splash.
    pub(in crate::sim) fn shell_enemy(
        &mut self,
        index: usize,
        shell: &Projectile,
        events: &mut Vec<Event>,
    ) {
        let amount = self.blast_of(shell.shot).direct;
        self.wound_enemy(
            index,
            Blow::of_shell(shell.shot, amount, shell.position),
            events,
        );
    }

    /// k / max(distance, 1 m), as between tanks in the other modes. Here it spares the tanks.
    pub(in crate::sim) fn splash_enemies(
        &mut self,
        position: Vec3,
        shot: Shot,
        events: &mut Vec<Event>,
    ) {
        let blast = self.blast_of(shot);
        let blow = |metres: f32| Blow::of_shell(shot, blast.splash / metres.max(1.0), position);
        self.blast_enemies(position, blast.radius, blow, events);
    }

    /// A spare tank arrives with a blast, so that a swarm at the checkpoint cannot take it too.
    pub(super) fn clear_arrival(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        let Blast { damage, radius } = self.dungeon.rules.tank.arrival_blast;
        let position = self.tanks[tank].centre();
        self.blast_enemies(
            position,
            radius,
            |metres| Blow::of_blast(damage * (1.0 - metres / radius), position),
            events,
        );
    }

    /// `blow` is given the distance to an enemy's side.
    fn blast_enemies(
        &mut self,
        position: Vec3,
        radius: f32,
        blow: impl Fn(f32) -> Blow,
        events: &mut Vec<Event>,
    ) {
        for index in 0..self.dungeon.enemies.len() {
            let enemy = &self.dungeon.enemies[index];
            let kind = self.dungeon.kind_of(enemy);
            let metres = (enemy.centre(kind).distance(position) - kind.radius).max(0.0);
            if metres < radius && !self.is_sheltered(enemy.centre(kind), position) {
                self.wound_enemy(index, blow(metres), events);
            }
        }
    }

    /// Walls and doors stop a blast. Blocks do not.
    fn is_sheltered(&self, point: Vec3, blast: Vec3) -> bool {
        (self.cast_ray(point, blast)).is_some_and(|hit| match hit.struck {
            Struck::Block(key) => self.dungeon.is_door(key),
            _ => true,
        })
    }

    /// Clears away the dead. One that explodes may add to them.
    pub(super) fn bury_enemies(&mut self, events: &mut Vec<Event>) {
        let rules = Arc::clone(&self.dungeon.rules);
        while let Some(index) = (self.dungeon.enemies.iter()).position(|enemy| enemy.life <= 0.0) {
            let enemy = self.dungeon.enemies.swap_remove(index);
            let kind = &rules.enemies[enemy.kind];
            if let Some(blast) = kind.blast {
                self.explode_enemy(enemy.centre(kind), blast, events);
            }
            let dungeon = &mut self.dungeon;
            dungeon.spares = dungeon.spares.saturating_add(kind.boss.into());
            if kind.is_generator() && dungeon.generators().next().is_none() {
                let score = rules.prizes.all_generators.into();
                dungeon.score = dungeon.score.saturating_add(score);
                events.push(Event::Dungeon(DungeonEvent::GeneratorsCleared { score }));
            }
        }
    }

    fn explode_enemy(&mut self, position: Vec3, blast: Blast, events: &mut Vec<Event>) {
        let damage_at = |metres: f32| blast.damage * (1.0 - metres.max(0.0) / blast.radius);
        for tank in 0..self.tanks.len() {
            let centre = self.tanks[tank].centre();
            let distance = centre.distance(position);
            let amount = damage_at(distance - TANK_RADIUS);
            if amount > 0.0 && !self.is_sheltered(centre, position) {
                self.wound_tank(tank, amount, Cause::Splash { distance }, events);
            }
        }
        let blow = |metres| Blow::of_blast(damage_at(metres), position);
        self.blast_enemies(position, blast.radius, blow, events);
    }

    /// A heap that has lost one block loses the rest, so that any hole is wide enough to use.
    pub(super) fn topple_heaps(&mut self, first_event: usize, events: &mut Vec<Event>) {
        for index in first_event..events.len() {
            if let Event::BlockDestroyed { block, .. } = events[index] {
                let grid = &self.dungeon.grid;
                let tile = grid.tile_at(block.centre.xz());
                let (middle, reach) = (grid.ground(tile), Grid::TILE_METRES / 2.0);
                let heap: Vec<BlockKey> = (self.blocks.near(middle - reach, middle + reach))
                    .filter(|(_, other)| grid.tile_at(other.centre.xz()) == tile)
                    .map(|(key, _)| key)
                    .collect();
                heap.into_iter()
                    .for_each(|key| self.destroy_block(key, events));
            }
        }
    }
}
