//! How tanks come by upgrades: they pick one of three, or are given one by chance.

use crate::sim::event::{DungeonEvent, Event};
use crate::sim::rules::UpgradeIndex;
use crate::sim::setup::TankIndex;
use crate::sim::world::World;
use crate::sim::world::dungeon::Loadout;

const OFFERED: usize = 3;
/// A run that begins deep down is given no more than this, which is about all that there are.
const MAX_GIVEN: u32 = 64;

/// So many different ones that a tank has room for, or as many as are left.
fn draw(world: &mut World, tank: TankIndex, count: usize) -> Vec<UpgradeIndex> {
    let (all, held) = (&world.dungeon.rules.upgrades, world.dungeon.upgrades(tank));
    let has_room = |&upgrade: &UpgradeIndex| {
        held.iter().filter(|&&own| own == upgrade).count() < all[upgrade].max.into()
    };
    let mut left: Vec<UpgradeIndex> = (0..all.len()).filter(has_room).collect();
    (0..count.min(left.len()))
        .map(|_| left.swap_remove(world.rng.below(left.len())))
        .collect()
}

fn grant(world: &mut World, tank: TankIndex, upgrade: UpgradeIndex, events: &mut Vec<Event>) {
    world.dungeon.loadouts[tank].upgrades.push(upgrade);
    events.push(Event::Dungeon(DungeonEvent::Upgraded { tank, upgrade }));
}

pub fn give_each_one(world: &mut World, events: &mut Vec<Event>) {
    for tank in 0..world.dungeon.loadouts.len() {
        if let Some(&upgrade) = draw(world, tank, 1).first() {
            grant(world, tank, upgrade, events);
        }
    }
}

/// One for each floor above this, as if the run had begun at the top.
pub fn equip(world: &mut World) {
    if !world.dungeon.rules.upgrades.is_empty() {
        world.dungeon.loadouts = vec![Loadout::default(); world.tanks.len()];
    }
    for _ in 1..world.setup.floor.min(MAX_GIVEN) {
        give_each_one(world, &mut Vec::new());
    }
}

/// Takes the upgrades from the floor before, and offers the next. A run from before there were any
/// keeps those that `equip` gave it instead, less the one that it now picks.
pub fn carry_on(world: &mut World, before: &World) {
    for tank in 0..world.dungeon.loadouts.len() {
        let all = &world.dungeon.rules.upgrades;
        // By name, since the packs may have changed on the way.
        let find = |&old: &UpgradeIndex| {
            all.iter()
                .position(|new| new.name == before.dungeon.rules.upgrades[old].name)
        };
        let held = &mut world.dungeon.loadouts[tank].upgrades;
        match before.dungeon.loadouts.get(tank) {
            Some(earlier) => *held = earlier.upgrades.iter().filter_map(find).collect(),
            None => held.truncate(held.len().saturating_sub(1)),
        }
        world.dungeon.loadouts[tank].offer = draw(world, tank, OFFERED);
    }
}

pub fn pick(world: &mut World, tank: TankIndex, choice: u8, events: &mut Vec<Event>) {
    if let Some(&upgrade) = world.dungeon.offer(tank).get(usize::from(choice)) {
        world.dungeon.loadouts[tank].offer.clear();
        world.dungeon.last_progress_tick = world.tick;
        grant(world, tank, upgrade, events);
    }
}
