//! How enemies do harm: they bite, blow up, shoot and breed.

use glam::{Vec3, Vec3Swizzles};

use super::{bullets, harm, leading, stances};
use crate::sim::clock::ticks_in;
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{at_height, bearing};
use crate::sim::rules::EnemyKind;
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{
    Attack, Enemy, FRONT_DEGREES, GUN_METRES, WARNING_TICKS, are_level,
};
use crate::sim::world::{Tank, World};

/// A bite reaches this far beyond touching.
const BITE_METRES: f32 = 0.35;
/// A bite that was wound up lunges this much further.
const LUNGE_METRES: f32 = 0.8;

pub fn is_within(enemy: &Enemy, kind: &EnemyKind, tank: &Tank, metres: f32) -> bool {
    let gap = enemy.position.xz().distance(tank.position.xz()) - kind.radius - Tank::RADIUS;
    gap <= BITE_METRES + metres && are_level(tank.position, enemy.position)
}

pub fn touch(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    enemy.bite_ticks = enemy.bite_ticks.saturating_sub(1);
    let target = &world.tanks[tank];
    if !is_within(
        enemy,
        kind,
        target,
        kind.blast.map_or(0.0, |blast| blast.reach),
    ) {
        return;
    }
    match (kind.blast, kind.bite) {
        (Some(blast), _) if blast.fuse > 0.0 => {
            stances::wind_up(enemy, Attack::Blast, blast.fuse, events)
        }
        (Some(_), _) => blow_up(enemy, kind, events),
        (None, Some(bite))
            if enemy.bite_ticks == 0
                && enemy.degrees_off(target.position).abs() < FRONT_DEGREES =>
        {
            if bite.windup > 0.0 {
                stances::wind_up(enemy, Attack::Bite, bite.windup, events);
            } else {
                snap(world, enemy, kind, tank, events);
            }
        }
        _ => {}
    }
}

pub fn snap(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    let Some(bite) = kind.bite else { return };
    enemy.bite_ticks = ticks_in(bite.seconds);
    if is_within(enemy, kind, &world.tanks[tank], LUNGE_METRES) {
        harm::hurt_tank(world, tank, bite.damage, Cause::Bite, events);
    }
}

/// The blast itself comes as the dead are cleared away.
pub fn blow_up(enemy: &mut Enemy, kind: &EnemyKind, events: &mut Vec<Event>) {
    enemy.life = 0.0;
    events.push(Event::Dungeon(DungeonEvent::EnemyDestroyed {
        kind: enemy.kind,
        tank: None,
        position: enemy.centre(kind),
        score: 0,
        is_banked: false,
    }));
}

pub fn open_fire(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    pace: f32,
    events: &mut Vec<Event>,
) {
    let Some(gun) = kind.gun_in(enemy.phase) else {
        return;
    };
    let mut target = world.tanks[tank].pivot();
    let is_aiming =
        enemy.sees_tank && (kind.turn == 0.0 || enemy.degrees_off(target).abs() < FRONT_DEGREES);
    enemy.gun_ticks =
        (enemy.gun_ticks.saturating_sub(1)).max(if is_aiming { 0 } else { WARNING_TICKS });
    if enemy.gun_ticks == 0 {
        enemy.gun_ticks = ticks_in(gun.seconds / pace).max(1);
        let from = enemy.position + Vec3::Y * GUN_METRES;
        if kind.leads {
            target += leading::lead(world, tank, from, gun.speed, 0.0);
        }
        bullets::fire_gun(
            world,
            &gun,
            None,
            from,
            (target - from).normalize_or(Vec3::Z),
            events,
        );
    }
}

pub fn breed(
    world: &mut World,
    parent: &mut Enemy,
    kind: &EnemyKind,
    pace: f32,
    events: &mut Vec<Event>,
) {
    let Some(brood) = kind.brood_in(parent.phase) else {
        return;
    };
    parent.brood_ticks = parent.brood_ticks.saturating_sub(1);
    if parent.brood_ticks > 0 {
        return;
    }
    parent.brood_ticks = ticks_in(brood.seconds / pace);
    let dungeon = &mut world.dungeon;
    let children = (dungeon.enemies.iter()).filter(|other| other.parent == Some(parent.id));
    let (true, Ok(child_kind)) = (
        children.count() < brood.max.into(),
        dungeon.rules.enemy_named(&brood.enemy),
    ) else {
        return;
    };
    let (grid, here) = (&dungeon.grid, parent.position.xz());
    let yaw = world.rng.either_way(180.0);
    // It is born just inside its parent, and jostled out.
    let radius = dungeon.rules.enemies[child_kind].radius;
    let there = (dungeon.paths).confine(
        grid,
        grid.tile_at(here),
        here + bearing(yaw) * (radius / 2.0),
        radius,
    );
    let position = at_height(there, parent.position.y);
    parent.births = parent.births.saturating_add(1);
    let is_worth_score = parent.births <= dungeon.rules.prizes.paid_offspring.into();
    let child = dungeon.add_enemy(child_kind, position);
    *child = Enemy {
        yaw,
        is_awake: true,
        parent: Some(parent.id),
        is_worth_score,
        ..*child
    };
    events.push(Event::Dungeon(DungeonEvent::EnemySpawned { position }));
}
