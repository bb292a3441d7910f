//! Matches that take turns, and what they survive.

use super::*;
use crate::net::limits;
use crate::net::lobby::{Occupant, Request};
use crate::sim::{Aim, Phase, Playback, Save, Ware};

fn replayed(machine: &mut Machine) -> Vec<(u64, Event)> {
    let mut playback = Playback::new(machine.game().recording().clone()).unwrap();
    let (mut all, mut events) = (Vec::new(), Vec::new());
    while playback.world().tick < machine.confirmed().tick && playback.step(&mut events).unwrap() {
        Machine::note(&mut all, playback.world(), &events);
        events.clear();
    }
    all
}

/// Two people who do nothing unless the test has them. The first is to aim.
fn idle_duel(mode: Mode, turn_seconds: Option<u32>) -> Testbed {
    let mut net = Testbed::planned(mode, &[HUMAN, HUMAN], turn_seconds).lossy();
    net.join(1, named("Ada"));
    net.join(2, named("Bo"));
    net.run(1.0);
    net
}

#[test]
fn a_tournament_over_a_poor_link_has_the_same_events_everywhere_and_in_its_replay() {
    let mut net = Testbed::planned(Mode::Tournament, &[HUMAN, ROOKIE, HUMAN], None).lossy();
    let players = [
        net.watch(1),
        net.join(2, bot(Skill::Gunner)),
        net.join(3, bot(Skill::Gunner)),
    ];
    net.run(10.0);
    let late = net.watch(4);
    net.run_until(|world| world.round == 2 && world.turn.is_multiple_of(2));
    net.assert_in_step(&[0, 1, 2, late]);

    let events = net.machine.events.clone();
    for tank in 0..3 {
        assert!(
            events
                .iter()
                .any(|(_, event)| matches!(event, Event::Fired { tank: by, .. } if *by == tank))
        );
    }
    assert!(
        events
            .iter()
            .any(|(_, event)| matches!(event, Event::Bought { tank: 0 | 2, .. }))
    );
    assert!(replayed(&mut net.machine) == events);
    for player in players {
        let player = &mut net.players[player];
        assert!(
            player.machine.events == events
                && replayed(&mut player.machine) == events
                && player.jumps == 0
        );
    }
    let seen = &net.players[late].machine.events;
    assert!(!seen.is_empty() && seen.len() < events.len() && events.ends_with(seen));
}

#[test]
fn ones_own_aim_moves_at_once_and_never_steps_back() {
    let mut net = idle_duel(Mode::Classic, None);
    let start = net.world().tanks[0].aim.power;
    let power = |net: &mut Testbed| net.game(0).world().tanks[0].aim.power - start;
    for taps in 1..=60 {
        net.act(
            0,
            0,
            Action::Adjust(Aim {
                power: 0.5,
                ..Aim::default()
            }),
        );
        net.players[0].spare_ticks = 0.99;
        net.frame();
        assert_eq!(power(&mut net), taps as f32 * 0.5);
    }
    assert!(net.world().tanks[0].aim.power < start + 30.0);
    net.run(1.0);
    assert_eq!(net.world().tanks[0].aim.power, start + 30.0);
    assert_eq!(power(&mut net), 30.0);
}

#[test]
fn a_cut_link_loses_no_event_whether_or_not_a_bot_had_to_cover() {
    for seconds in [3.0, 25.0] {
        let mut net = Testbed::planned(Mode::Tournament, &[ROOKIE, HUMAN], None);
        net.join(1, bot(Skill::Rookie));
        net.run(2.0);
        net.players[0].is_cut = true;
        net.run(seconds);
        assert_eq!(net.players[0].guest.status, Status::Reconnecting);
        let is_covered = net.world().player(1).controller != ROOKIE;
        assert_eq!(is_covered, seconds > limits::COVER_WAIT.as_secs_f32());

        net.players[0].is_cut = false;
        net.run(8.0);
        net.assert_in_step(&[0]);
        assert_eq!(net.world().player(1).controller, ROOKIE);
        assert!(net.players[0].machine.events == net.machine.events && net.players[0].jumps == 0);
        assert!(replayed(&mut net.machine) == net.machine.events);
    }
}

#[test]
fn a_bot_fires_for_a_killed_player_and_only_their_key_gets_the_tank_back() {
    let mut net = idle_duel(Mode::Tournament, None);
    net.players[0].is_cut = true;
    net.run_until(|world| world.turn == 2);
    let impostor = net.join(9, named("Ada"));
    let back = net.join(1, named("Ada"));
    net.run(1.0);
    let tanks = |net: &mut Testbed, player: usize| Vec::from_iter(net.game(player).seats().local());
    assert_eq!(
        (tanks(&mut net, impostor), tanks(&mut net, back)),
        (vec![], vec![0])
    );

    net.act(1, 1, Action::Pass);
    net.run_until(|world| world.turn == 3);
    net.run(10.0);
    assert_eq!(net.world().tanks[0].shots_fired, 1);
    net.act(back, 0, Action::Fire);
    net.run(1.0);
    assert_eq!(net.world().tanks[0].shots_fired, 2);
    net.assert_in_step(&[1, impostor, back]);
}

#[test]
fn a_second_window_of_one_player_replaces_the_first() {
    let mut net = idle_duel(Mode::Classic, None);
    let second = net.join(1, named("Ada"));
    net.run(1.0);
    assert_eq!(net.refusal(0), Some(Refusal::Replaced));
    assert!(net.game(second).is_local_turn());
}

#[test]
fn a_world_that_differs_is_repaired() {
    let mut net = idle_duel(Mode::Tournament, None);
    let game = net.game(1);
    let mut wrong = game.save().world.clone();
    // The printed hash does not cover this.
    wrong.tanks[0].score.kills = 7;
    game.begin_chapter(wrong);
    net.run(7.0);
    net.assert_in_step(&[0, 1]);
    assert_eq!([net.players[0].jumps, net.players[1].jumps], [0, 1]);
}

#[test]
fn a_match_is_hosted_again_from_its_save_with_the_same_seats() {
    let mut net = idle_duel(Mode::Tournament, Some(60));
    net.act(0, 0, Action::Fire);
    net.run_until(|world| world.turn == 2);
    let save = Save::from_bytes(&net.machine.game().save().to_bytes().unwrap()).unwrap();
    let tick = save.world.tick;
    net.run(2.0);

    // The new host has only the save: not even the secret.
    net.host = Host::new(named("Host"), Plan::Again(save), [0; 8], 1000).unwrap();
    net.machine = Machine::default();
    net.players
        .iter_mut()
        .for_each(|player| player.links.clear());
    net.players[0].is_cut = true;
    net.run(8.0);
    assert!(net.machine.game.is_none() && net.players[1].guest.status == Status::Connected);
    let back = net.join(1, named(""));
    net.run(1.0);
    assert!((tick..tick + 120).contains(&net.world().tick));
    assert!(net.game(back).seats().local().eq([0]));
    assert!(net.game(1).is_local_turn());
    assert_eq!(net.world().player(0).name, "Ada");
    assert!(net.host.seconds_left().is_some());
    net.assert_in_step(&[1, back]);
}

#[test]
fn the_timer_passes_an_idle_turn() {
    let mut net = idle_duel(Mode::Classic, Some(5));
    net.run_until(|world| world.tick == 150);
    assert_eq!(
        (net.host.seconds_left(), net.players[1].guest.seconds_left()),
        (Some(3), Some(3))
    );
    net.run_until(|world| world.phase != Phase::Aiming);
    assert!((300..340).contains(&net.world().tick));
    net.run_until(|world| world.turn == 2);
    assert_eq!(net.world().tanks[0].shots_fired, 0);
}

#[test]
fn everyone_shops_at_once_and_the_timer_closes_the_shop() {
    let mut world = fixtures::world(Mode::Tournament, &[HUMAN, HUMAN], 5);
    world.phase = Phase::Shopping;
    world.tanks.iter_mut().for_each(|tank| tank.money = 9000);
    let fuel = world.tanks[0].fuel;
    let mut net = Testbed::new(Plan::Match {
        world,
        remote: vec![0, 1],
        turn_seconds: Some(5),
    })
    .lossy();
    let players = [1, 2].map(|key| net.join(key, named("")));
    net.run(0.5);
    players
        .iter()
        .for_each(|&player| net.act(player, player, Action::Buy(Ware::Fuel)));
    net.run(0.05);
    for player in players {
        assert!(net.game(player).world().tanks[player].fuel > fuel);
    }
    assert!(net.world().tanks.iter().all(|tank| tank.fuel == fuel));
    net.act(0, 0, Action::LeaveShop);
    net.run_until(|world| world.round == 2);
    assert!((900..940).contains(&net.world().tick));
    assert!(net.world().tanks.iter().all(|tank| tank.fuel > fuel));
}

#[test]
fn a_lobby_plays_one_match_after_another() {
    let mut net = Testbed::open().lossy();
    net.host.request(Request::SetPlace {
        place: 0,
        occupant: Occupant::Computer(ROOKIE),
    });
    net.join(1, bot(Skill::Ace));
    for seed in [1, 2] {
        let setup = net.host.lobby.setup(seed).unwrap();
        let made = fixtures::world(Mode::Classic, &[ROOKIE; 2], 0);
        let world = World::new(
            made.level,
            made.rules,
            &crate::sim::Setup {
                blocks: Some(8),
                ..setup
            },
        )
        .unwrap();
        net.host.start(world).unwrap();
        net.run(1.0);
        net.run_until(is_over);
        net.assert_in_step(&[0]);
        assert_eq!(net.players[0].machine.confirmed().setup.seed, seed);
        net.host.request(Request::ReturnToLobby);
        net.run(1.0);
        assert!(!net.players[0].guest.lobby.is_playing);
    }
}
