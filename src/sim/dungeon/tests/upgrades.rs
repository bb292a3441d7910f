//! Picking upgrades, and what they do to shots.

use std::collections::BTreeSet;

use super::*;
use crate::sim::SimRng;

fn give(run: &mut Run, names: &[&str]) {
    for name in names {
        let upgrade = run
            .rules()
            .upgrades
            .iter()
            .position(|upgrade| upgrade.name == *name);
        run.world.dungeon.loadouts[0]
            .upgrades
            .push(upgrade.unwrap());
    }
}

fn on_floor(assets: &mut Assets, floor: u32) -> World {
    let setup = Setup {
        floor,
        ..Setup::new(Mode::Dungeon, &[Controller::Human; 2], 5)
    };
    assets.dungeon(&setup).unwrap()
}

#[test]
fn a_new_floor_holds_still_until_each_player_has_picked_one_of_three() {
    let mut assets = Assets::base();
    let (before, mut world) = (on_floor(&mut assets, 4), on_floor(&mut assets, 5));
    assert!(before.dungeon.upgrades(0).len() == 3 && !before.dungeon.is_picking());
    world.carry_on_from(&before);
    let offer = world.dungeon.offer(0).to_vec();
    assert_eq!(BTreeSet::from_iter(&offer).len(), 3);
    let mut run = Run {
        world,
        events: Vec::new(),
    };
    let start = run.position();
    run.act(&[Action::Pick(3), Action::Fire, Action::Drive(Vec2::NEG_Y)]);
    run.act(&[Action::Pick(2), Action::Pick(0)]);
    run.wait(1.0);
    assert_eq!(
        run.world.dungeon.upgrades(0),
        [before.dungeon.upgrades(0), &[offer[2]]].concat()
    );
    assert!(run.position() == start && run.world.projectiles.is_empty());
    run.world.step(
        &[Command {
            tank: 1,
            action: Action::Pick(0),
        }],
        &mut Vec::new(),
    );
    run.wait(1.0);
    assert!(run.position() != start);
}

/// The same twelve seconds of shooting at random into a crowd, which can shoot back. Gives the
/// hashes of the world along the way.
fn skirmish(run: &mut Run) -> Vec<u64> {
    let mut rng = SimRng::new(2);
    run.world.tanks[0].life = 60.0;
    // Slow, or they would take every shell before it had reached a wall.
    run.rules()
        .enemies
        .iter_mut()
        .for_each(|kind| kind.speed /= 8.0);
    run.wake();
    run.act(&[Action::Trigger(true)]);
    let mut hashes = Vec::new();
    for _ in 0..120 {
        run.world.dungeon.drivers[0].grace_ticks = 60;
        run.act(&[level_aim(rng.either_way(180.0)), Action::Fire]);
        run.wait(0.1);
        hashes.push(run.world.hash());
    }
    hashes
}

const CROWD: &str = "######### #C.s.s.C# #c.....c# #s..@..s# #c.....c# #C.sXs.C# #########";

#[test]
fn each_of_at_least_fifteen_upgrades_changes_the_same_fight_in_a_way_of_its_own() {
    let world = Run::on(CROWD).world;
    let after = |names: &[&str]| {
        let mut run = Run {
            world: world.clone(),
            events: Vec::new(),
        };
        give(&mut run, names);
        skirmish(&mut run)
    };
    let upgrades = &world.dungeon.rules.upgrades;
    let mut outcomes = BTreeSet::from([after(&[])]);
    for upgrade in upgrades {
        assert!(outcomes.insert(after(&[&upgrade.name])), "{}", upgrade.name);
    }
    assert!(upgrades.len() >= 15);
}

#[test]
fn upgrades_multiply() {
    let mut run = Run::on("######### #.......# #...@...# #X......# #########");
    give(&mut run, &["twin", "tail", "fork", "sparks"]);
    run.act(&[level_aim(EAST), Action::Fire]);
    assert_eq!(run.world.projectiles.len(), 3);
    // A shell flies 30 m in a second, and the walls are 11.6 m before the muzzle and 16.4 m behind.
    run.wait(0.42);
    assert_eq!(run.world.dungeon.bullets.len(), 2 * 5);
    run.wait(0.18);
    assert_eq!(run.world.projectiles.len(), 3 * 2);
}

#[test]
fn a_tank_with_every_upgrade_makes_a_world_that_can_still_be_stored() {
    let mut run = Run::on(CROWD);
    let all = run.rules().upgrades.iter().enumerate();
    run.world.dungeon.loadouts[0].upgrades = all
        .flat_map(|(index, upgrade)| vec![index; upgrade.max.into()])
        .collect();
    skirmish(&mut run);
    run.world.check().unwrap();
    assert!(run.world.dungeon.enemies.is_empty());
}
