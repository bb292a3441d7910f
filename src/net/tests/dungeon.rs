//! Real time over a poor link.

use glam::Vec2;

use super::*;
use crate::assets::Assets;
use crate::cli::bench::worlds::{CROWD, add_crowd};
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Aim, bearing};

fn dungeon(partner: Controller, profile: Profile) -> Testbed {
    let mut net = Testbed::planned(Mode::Dungeon, &[partner, HUMAN], None).lossy();
    net.join(1, profile);
    net.run(3.0);
    net
}

/// Guests take every tank. None can be hurt, so that the crowd stays on top of them.
fn crowded(tanks: usize, enemies: usize) -> Testbed {
    let mut world = fixtures::world(Mode::Dungeon, &vec![HUMAN; tanks], 5);
    add_crowd(&mut world, enemies);
    let remote = (0..tanks).collect();
    Testbed::new(Plan::Match {
        world,
        remote,
        turn_seconds: None,
    })
    .lossy()
}

#[test]
fn ones_own_tank_drives_as_it_would_with_no_network() {
    drives_as_with_no_network(Testbed::planned(Mode::Dungeon, &[HUMAN], None).lossy());
}

#[test]
fn so_it_does_when_a_crowd_spreads_each_rollback_over_several_frames() {
    drives_as_with_no_network(crowded(1, 200));
}

fn drives_as_with_no_network(mut net: Testbed) {
    net.join(1, named("Ada"));
    net.run(3.0);
    let (mut local, mut worst) = (net.game(0).world().clone(), 0f32);
    let start = local.tanks[0].position;
    let mut steered_tick = 0;
    while local.tick < 600 {
        // One tick at a time, so that the two can be compared after each.
        let player = &mut net.players[0];
        player.spare_ticks = player.spare_ticks.min(1.99 - player.guest.speed()) - 0.001;
        let action = Action::Drive(bearing((local.tick / 20 * 100) as f32));
        if std::mem::replace(&mut steered_tick, local.tick) != local.tick {
            net.act(0, 0, action);
        }
        net.frame();
        let shown = net.game(0).world();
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
    let mut net = dungeon(Controller::Bot(Skill::Gunner), bot(Skill::Gunner));
    let watcher = net.watch(2);
    net.run(30.0);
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
    let fired = guns(&mut net.machine.events.iter().map(|(_, event)| event));
    let shown = guns(&mut net.players[0].shown.iter());
    assert!(
        fired > 15.0 && (0.95..1.3).contains(&(shown / fired)),
        "{shown} of {fired}"
    );

    net.machine
        .game()
        .descend(|setup| Assets::base().dungeon(setup))
        .unwrap();
    net.run(5.0);
    net.assert_in_step(&[0, watcher]);
    assert_eq!(net.players[0].machine.confirmed().setup.floor, 2);
    assert!(net.players[0].machine.events == net.machine.events);
    assert_eq!([net.players[0].jumps, net.players[watcher].jumps], [1, 1]);
}

#[test]
fn a_silent_players_controls_are_let_go() {
    let mut net = dungeon(ROOKIE, named("Ada"));
    net.act(0, 1, Action::Drive(Vec2::X));
    net.act(0, 1, Action::Trigger(true));
    net.run(0.5);
    let held = |world: &World| (world.tanks[1].steering, world.dungeon.drivers[1].is_firing);
    assert_eq!(held(net.world()), (Vec2::X, true));
    net.players[0].is_cut = true;
    net.run(1.2);
    assert_eq!(held(net.world()), (Vec2::ZERO, false));
    let player = &mut net.players[0].machine;
    assert!(
        player.game().world().tick <= player.confirmed().tick + crate::net::limits::MAX_TICKS_AHEAD
    );
}

#[test]
fn an_upgrade_is_picked_for_a_player_who_keeps_the_other_waiting() {
    let mut net = dungeon(ROOKIE, named("Ada"));
    let next_floor = |setup: &_| Assets::base().dungeon(setup);
    net.machine.game().descend(next_floor).unwrap();
    net.run(25.5);
    assert!(net.world().dungeon.is_picking());
    assert_eq!(net.players[0].guest.seconds_left(), Some(5));
    net.run(6.0);
    assert_eq!(net.world().dungeon.upgrades(1).len(), 1);
    assert_eq!(net.host.seconds_left(), None);
    net.assert_in_step(&[0]);
}

/// Two guests aim and steer in every tick, as a mouse can and a bot does not. Asserts that they stay
/// in step with no repair, and gives one's bytes a second, both ways together.
fn traffic_of_restless_players(mut net: Testbed, seconds: usize) -> usize {
    /// IPv4, UDP, and QUIC with its tag and an acknowledgement, as if each message had a packet.
    const PACKET_BYTES: usize = 20 + 8 + 40;
    let players = [1, 2].map(|key| net.join(key, named("")));
    net.run(2.0);
    let traffic = |net: &Testbed| {
        let Link { up, down, .. } = &net.players[0].links[0];
        up.bytes + down.bytes + (up.messages + down.messages) * PACKET_BYTES
    };
    let before = traffic(&net);
    for tick in 0..seconds * 60 {
        let (pitch, yaw, power) = (12.3, (tick as f32 * 0.7) % 340.0 - 170.0, 40.0);
        for player in players {
            net.act(player, player, Action::Aim(Aim { pitch, yaw, power }));
            net.act(player, player, Action::Drive(bearing(yaw * 9.0)));
        }
        net.frame();
    }
    let rate = (traffic(&net) - before) / seconds;
    net.assert_in_step(&players);
    assert!(net.players.iter().all(|player| player.jumps == 0));
    rate
}

#[test]
fn two_players_who_aim_and_steer_in_every_tick_use_under_20_kb_a_second() {
    let rate = traffic_of_restless_players(crowded(2, 0), 4);
    assert!(rate < 20_000, "{rate} bytes a second");
}

mod benchmarks {
    use super::*;

    #[test]
    #[ignore = "a benchmark"]
    fn traffic_in_a_crowd() {
        let rate = traffic_of_restless_players(crowded(2, CROWD), 60);
        println!("a minute among {CROWD} enemies: no difference, and {rate} bytes a second");
        assert!(rate < 20_000);
    }
}
