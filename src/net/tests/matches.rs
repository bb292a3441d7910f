//! Matches that take turns, and what they survive.

use super::*;
use crate::net::limits;
use crate::net::lobby::{Occupant, Request};
use crate::sim::{Aim, Phase, Playback, Save, Ware};

fn replayed(screen: &mut Screen) -> Vec<(u64, Event)> {
    let mut playback = Playback::new(screen.game().recording().clone()).unwrap();
    let (mut all, mut events) = (Vec::new(), Vec::new());
    while playback.world().tick < screen.confirmed().tick && playback.step(&mut events).unwrap() {
        Screen::note(&mut all, playback.world(), &events);
        events.clear();
    }
    all
}

/// Two people who do nothing unless the test has them. The first is to aim.
fn idle_duel(mode: Mode, turn_seconds: Option<u32>) -> Table {
    let mut table = Table::planned(mode, &[HUMAN, HUMAN], turn_seconds).lossy();
    table.join(1, named("Ada"));
    table.join(2, named("Bo"));
    table.run(1.0);
    table
}

#[test]
fn a_tournament_over_a_poor_link_has_the_same_events_everywhere_and_in_its_replay() {
    let mut table = Table::planned(Mode::Tournament, &[HUMAN, ROOKIE, HUMAN], None).lossy();
    let players = [
        table.watch(1),
        table.join(2, bot(Skill::Gunner)),
        table.join(3, bot(Skill::Gunner)),
    ];
    table.run(10.0);
    let late = table.watch(4);
    table.run_until(|world| world.round == 2 && world.turn.is_multiple_of(2));
    table.assert_in_step(&[0, 1, 2, late]);

    let events = table.screen.events.clone();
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
    assert!(replayed(&mut table.screen) == events);
    for player in players {
        let player = &mut table.players[player];
        assert!(
            player.screen.events == events
                && replayed(&mut player.screen) == events
                && player.jumps == 0
        );
    }
    let seen = &table.players[late].screen.events;
    assert!(!seen.is_empty() && seen.len() < events.len() && events.ends_with(seen));
}

#[test]
fn ones_own_aim_moves_at_once_and_never_steps_back() {
    let mut table = idle_duel(Mode::Classic, None);
    let start = table.screen.confirmed().tanks[0].aim.power;
    let power =
        |table: &mut Table| table.players[0].screen.game().world().tanks[0].aim.power - start;
    for taps in 1..=60 {
        table.act(
            0,
            0,
            Action::Adjust(Aim {
                power: 0.5,
                ..Aim::default()
            }),
        );
        table.players[0].spare_ticks = 0.99;
        table.frame();
        assert_eq!(power(&mut table), taps as f32 * 0.5);
    }
    assert!(table.screen.confirmed().tanks[0].aim.power < start + 30.0);
    table.run(1.0);
    assert_eq!(table.screen.confirmed().tanks[0].aim.power, start + 30.0);
    assert_eq!(power(&mut table), 30.0);
}

#[test]
fn a_cut_link_loses_no_event_whether_or_not_a_bot_had_to_cover() {
    for seconds in [3.0, 25.0] {
        let mut table = Table::planned(Mode::Tournament, &[ROOKIE, HUMAN], None);
        table.join(1, bot(Skill::Rookie));
        table.run(2.0);
        table.players[0].is_cut = true;
        table.run(seconds);
        assert_eq!(table.players[0].guest.status, Status::Reconnecting);
        let is_covered = table.screen.confirmed().player(1).controller != ROOKIE;
        assert_eq!(is_covered, seconds > limits::COVER_WAIT.as_secs_f32());

        table.players[0].is_cut = false;
        table.run(8.0);
        table.assert_in_step(&[0]);
        assert_eq!(table.screen.confirmed().player(1).controller, ROOKIE);
        assert!(
            table.players[0].screen.events == table.screen.events && table.players[0].jumps == 0
        );
        assert!(replayed(&mut table.screen) == table.screen.events);
    }
}

#[test]
fn a_bot_fires_for_a_killed_player_and_only_their_key_gets_the_tank_back() {
    let mut table = idle_duel(Mode::Tournament, None);
    table.players[0].is_cut = true;
    table.run_until(|world| world.turn == 2);
    let impostor = table.join(9, named("Ada"));
    let back = table.join(1, named("Ada"));
    table.run(1.0);
    let tanks = |table: &mut Table, player: usize| {
        Vec::from_iter(table.players[player].screen.game().seats().local())
    };
    assert_eq!(
        (tanks(&mut table, impostor), tanks(&mut table, back)),
        (vec![], vec![0])
    );

    table.act(1, 1, Action::Pass);
    table.run_until(|world| world.turn == 3);
    table.run(10.0);
    assert_eq!(table.screen.confirmed().tanks[0].shots_fired, 1);
    table.act(back, 0, Action::Fire);
    table.run(1.0);
    assert_eq!(table.screen.confirmed().tanks[0].shots_fired, 2);
    table.assert_in_step(&[1, impostor, back]);
}

#[test]
fn a_second_window_of_one_player_replaces_the_first() {
    let mut table = idle_duel(Mode::Classic, None);
    let second = table.join(1, named("Ada"));
    table.run(1.0);
    assert_eq!(table.refusal(0), Some(Refusal::Replaced));
    assert!(table.players[second].screen.game().is_local_turn());
}

#[test]
fn a_world_that_has_gone_astray_is_repaired() {
    let mut table = idle_duel(Mode::Tournament, None);
    let game = table.players[1].screen.game();
    let mut wrong = game.save().world.clone();
    // The printed hash does not cover this.
    wrong.tanks[0].score.kills = 7;
    game.begin_chapter(wrong);
    table.run(7.0);
    table.assert_in_step(&[0, 1]);
    assert_eq!([table.players[0].jumps, table.players[1].jumps], [0, 1]);
}

#[test]
fn a_match_is_hosted_again_from_its_save_with_the_same_seats() {
    let mut table = idle_duel(Mode::Tournament, Some(60));
    table.act(0, 0, Action::Fire);
    table.run_until(|world| world.turn == 2);
    let save = Save::from_bytes(&table.screen.game().save().to_bytes().unwrap()).unwrap();
    let tick = save.world.tick;
    table.run(2.0);

    // The new host has only the save: not even the secret.
    table.host = Host::new(named("Host"), Plan::Again(save), [0; 8], 1000).unwrap();
    table.screen = Screen::default();
    table
        .players
        .iter_mut()
        .for_each(|player| player.links.clear());
    table.players[0].is_cut = true;
    table.run(8.0);
    assert!(table.screen.game.is_none() && table.players[1].guest.status == Status::Connected);
    let back = table.join(1, named(""));
    table.run(1.0);
    assert!((tick..tick + 120).contains(&table.screen.confirmed().tick));
    assert!(table.players[back].screen.game().seats().local().eq([0]));
    assert!(table.players[1].screen.game().is_local_turn());
    assert_eq!(table.screen.confirmed().player(0).name, "Ada");
    assert!(table.host.seconds_left().is_some());
    table.assert_in_step(&[1, back]);
}

#[test]
fn the_timer_passes_an_idle_turn() {
    let mut table = idle_duel(Mode::Classic, Some(5));
    table.run_until(|world| world.tick == 150);
    assert_eq!(
        (
            table.host.seconds_left(),
            table.players[1].guest.seconds_left()
        ),
        (Some(3), Some(3))
    );
    table.run_until(|world| world.phase != Phase::Aiming);
    assert!((300..340).contains(&table.screen.confirmed().tick));
    table.run_until(|world| world.turn == 2);
    assert_eq!(table.screen.confirmed().tanks[0].shots_fired, 0);
}

#[test]
fn everyone_shops_at_once_and_the_timer_closes_the_shop() {
    let mut world = fixtures::world(Mode::Tournament, &[HUMAN, HUMAN], 5);
    world.phase = Phase::Shopping;
    world.tanks.iter_mut().for_each(|tank| tank.money = 9000);
    let fuel = world.tanks[0].fuel;
    let mut table = Table::new(Plan::Match {
        world,
        remote: vec![0, 1],
        turn_seconds: Some(5),
    })
    .lossy();
    let players = [1, 2].map(|key| table.join(key, named("")));
    table.run(0.5);
    players
        .iter()
        .for_each(|&player| table.act(player, player, Action::Buy(Ware::Fuel)));
    table.run(0.05);
    for player in players {
        assert!(table.players[player].screen.game().world().tanks[player].fuel > fuel);
    }
    assert!(
        table
            .screen
            .confirmed()
            .tanks
            .iter()
            .all(|tank| tank.fuel == fuel)
    );
    table.act(0, 0, Action::LeaveShop);
    table.run_until(|world| world.round == 2);
    assert!((900..940).contains(&table.screen.confirmed().tick));
    assert!(
        table
            .screen
            .confirmed()
            .tanks
            .iter()
            .all(|tank| tank.fuel > fuel)
    );
}

#[test]
fn a_lobby_plays_one_match_after_another() {
    let mut table = Table::open().lossy();
    table.host.request(Request::SetPlace {
        place: 0,
        occupant: Occupant::Computer(ROOKIE),
    });
    table.join(1, bot(Skill::Ace));
    for seed in [1, 2] {
        let setup = table.host.lobby.setup(seed).unwrap();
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
        table.host.start(world).unwrap();
        table.run(1.0);
        table.run_until(is_over);
        table.assert_in_step(&[0]);
        assert_eq!(table.players[0].screen.confirmed().setup.seed, seed);
        table.host.request(Request::ReturnToLobby);
        table.run(1.0);
        assert!(!table.players[0].guest.lobby.is_playing);
    }
}
