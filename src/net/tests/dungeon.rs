//! Real time over a poor link.

use glam::Vec2;

use super::*;
use crate::assets::Assets;
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Aim, bearing};

fn dungeon(partner: Controller, profile: Profile) -> Table {
    let mut table = Table::planned(Mode::Dungeon, &[partner, HUMAN], None).lossy();
    table.join(1, profile);
    table.run(3.0);
    table
}

#[test]
fn ones_own_tank_drives_as_it_would_with_no_network() {
    let mut table = Table::planned(Mode::Dungeon, &[HUMAN], None).lossy();
    table.join(1, named("Ada"));
    table.run(3.0);
    let (mut local, mut worst) = (table.players[0].screen.game().world().clone(), 0f32);
    let start = local.tanks[0].position;
    let mut steered_tick = 0;
    while local.tick < 600 {
        // One tick at a time, so that the two can be compared after each.
        table.players[0].spare_ticks = table.players[0]
            .spare_ticks
            .min(1.99 - table.players[0].guest.speed())
            - 0.001;
        let action = Action::Drive(bearing((local.tick / 20 * 100) as f32));
        if std::mem::replace(&mut steered_tick, local.tick) != local.tick {
            table.act(0, 0, action);
        }
        table.frame();
        let shown = table.players[0].screen.game().world();
        while local.tick < shown.tick {
            local.step(&[Command { tank: 0, action }], &mut Vec::new());
        }
        worst = worst.max(shown.tanks[0].position.distance(local.tanks[0].position));
    }
    assert!(local.tanks[0].position.distance(start) > 0.5);
    // A tank is 3.4 m long.
    assert!(worst < 0.3, "it was {worst} m from where it would be");
}

#[test]
fn a_run_stays_in_step_through_floors_and_shows_each_shot_once() {
    let mut table = dungeon(Controller::Bot(Skill::Gunner), bot(Skill::Gunner));
    let watcher = table.watch(2);
    table.run(30.0);
    let guns = |events: &mut dyn Iterator<Item = &Event>| {
        events
            .filter(|event| {
                matches!(
                    event,
                    Event::Dungeon(DungeonEvent::GunFired { tank: Some(_), .. })
                )
            })
            .count() as f32
    };
    let fired = guns(&mut table.screen.events.iter().map(|(_, event)| event));
    let shown = guns(&mut table.players[0].shown.iter());
    assert!(
        fired > 15.0 && (0.95..1.3).contains(&(shown / fired)),
        "{shown} of {fired}"
    );

    table
        .screen
        .game()
        .descend(|setup| Assets::base().dungeon(setup))
        .unwrap();
    table.run(5.0);
    table.assert_in_step(&[0, watcher]);
    assert_eq!(table.players[0].screen.confirmed().setup.floor, 2);
    assert!(table.players[0].screen.events == table.screen.events);
    assert_eq!(
        [table.players[0].jumps, table.players[watcher].jumps],
        [1, 1]
    );
}

#[test]
fn a_silent_players_controls_are_let_go() {
    let mut table = dungeon(ROOKIE, named("Ada"));
    table.act(0, 1, Action::Drive(Vec2::X));
    table.act(0, 1, Action::Trigger(true));
    table.run(0.5);
    let held = |world: &World| (world.tanks[1].steering, world.dungeon.drivers[1].is_firing);
    assert_eq!(held(table.screen.confirmed()), (Vec2::X, true));
    table.players[0].is_cut = true;
    table.run(1.2);
    assert_eq!(held(table.screen.confirmed()), (Vec2::ZERO, false));
    let player = &mut table.players[0].screen;
    assert!(
        player.game().world().tick <= player.confirmed().tick + crate::net::limits::MAX_TICKS_AHEAD
    );
}

/// Bots change their minds a few times a second, but a mouse can in every tick.
#[test]
fn two_players_who_aim_and_steer_in_every_tick_use_under_20_kb_a_second() {
    /// IPv4, UDP, and QUIC with its tag and an acknowledgement, as if each message had a packet.
    const PACKET_BYTES: usize = 20 + 8 + 40;
    const SECONDS: usize = 4;
    let mut table = Table::planned(Mode::Dungeon, &[HUMAN, HUMAN], None).lossy();
    let players = [1, 2].map(|key| table.join(key, named("")));
    table.run(2.0);
    let traffic = |table: &Table| {
        let Link { up, down, .. } = &table.players[0].links[0];
        up.bytes + down.bytes + (up.messages + down.messages) * PACKET_BYTES
    };
    let before = traffic(&table);
    for tick in 0..SECONDS * 60 {
        for player in players {
            let yaw = tick as f32 * 0.7 - 170.0;
            table.act(
                player,
                player,
                Action::Aim(Aim {
                    pitch: 12.3,
                    yaw,
                    power: 40.0,
                }),
            );
            table.act(player, player, Action::Drive(bearing(yaw * 9.0)));
        }
        table.frame();
    }
    let rate = (traffic(&table) - before) / SECONDS;
    assert!(rate < 20_000, "{rate} bytes a second");
    table.assert_in_step(&players);
}
