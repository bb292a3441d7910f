//! Damaged, reordered and oversized messages, to both sides. Each seed is one attempt.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use glam::Vec2;

use super::*;
use crate::net::limits;
use crate::net::link::Lane;
use crate::net::message::{Input, Start, ToGuest, ToHost, encode};
use crate::net::sequence::Batch;
use crate::net::snapshot::Snapshot;
use crate::sim::{Aim, SimRng, Ware};

impl Testbed {
    /// Puts a message on a player's link as if they had sent it.
    fn forge(&mut self, player: usize, bytes: Vec<u8>) {
        let link = self.players[player].links.last_mut().unwrap();
        link.up
            .send(self.now, Outgoing::Send(link.id, Lane::Stream, bytes));
    }

    fn forge_from_host(&mut self, player: usize, message: &ToGuest) {
        let link = self.players[player].links.last_mut().unwrap();
        link.down.send(
            self.now,
            Outgoing::Send(link.id, Lane::Stream, encode(message)),
        );
    }
}

fn inputs(first: u64, count: usize, actions: &[Action]) -> Vec<u8> {
    let input = Input {
        due: 0,
        actions: actions.iter().map(|action| (*action).into()).collect(),
    };
    encode(&ToHost::Inputs(Batch {
        first,
        items: vec![input; count],
    }))
}

fn wild_action(rng: &mut SimRng) -> Action {
    let mut number = || [f32::NAN, f32::INFINITY, -1e30, 0.0, 45.0][rng.below(5)];
    let (aim, way) = (
        Aim {
            pitch: number(),
            yaw: number(),
            power: number(),
        },
        Vec2::new(number(), number()),
    );
    let index = [0, 3, usize::MAX][rng.below(3)];
    let actions = [
        Action::Aim(aim),
        Action::Adjust(aim),
        Action::Drive(way),
        Action::Select(index),
        Action::Buy(Ware::Weapon(index)),
        Action::Sell(Ware::Weapon(index)),
        Action::Trigger(true),
        Action::Fire,
        Action::HandOver(Controller::Target),
    ];
    actions[rng.below(actions.len())]
}

fn mode_for(seed: u64) -> Mode {
    [Mode::Tournament, Mode::Dungeon][seed as usize % 2]
}

/// Two people and a watcher, in a match.
fn three_guests(mode: Mode) -> Testbed {
    let mut net = Testbed::planned(mode, &[HUMAN, HUMAN], None);
    net.watch(3);
    net.join(1, named("Ada"));
    net.join(2, named("Bo"));
    net
}

#[test]
fn whatever_a_watcher_sends_the_match_is_the_same() {
    let play = |seed: u64, corruption: f32| {
        let (mut net, mut rng) = (three_guests(mode_for(seed)), SimRng::new(seed));
        let watcher = 0;
        for _ in 0..240 {
            if net.players[watcher].guest.status.is_final() {
                net.players[watcher].guest = Guest::new(named("Pest"), Some(SECRET), true);
                net.players[watcher].started = net.now;
            }
            let wire = &mut net.players[watcher].links.last_mut().unwrap().up;
            wire.corruption = corruption;
            wire.reseed(rng.bits());
            if corruption > 0.0 {
                let bytes = inputs(
                    rng.below(4) as u64,
                    1 + rng.below(3),
                    &[wild_action(&mut rng)],
                );
                net.forge(watcher, bytes);
            }
            net.frame();
        }
        net.assert_in_step(&[1, 2]);
        StateHasher::default().hash(net.world())
    };
    for seed in 0..6 {
        assert_eq!(play(seed, 0.2), play(seed, 0.0), "seed {seed}");
    }
}

#[test]
fn whatever_a_player_sends_it_commands_only_its_own_tank() {
    for seed in 0..12 {
        let (mut net, mut rng) = (three_guests(mode_for(seed)), SimRng::new(seed));
        for _ in 0..180 {
            if net.players[1].guest.status.is_final() {
                net.players[1].guest = Guest::new(named("Ada"), Some(SECRET), false);
                net.players[1].started = net.now;
            }
            let wire = &mut net.players[1].links.last_mut().unwrap().up;
            wire.corruption = 0.1;
            wire.reseed(rng.bits());
            net.act(1, rng.below(3), wild_action(&mut rng));
            net.frame();
            let played = net.machine.game().played();
            assert!(
                played.iter().all(|command| command.tank == 0),
                "seed {seed}: {played:?}"
            );
            assert!(played.len() <= limits::MAX_COMMANDS + 3);
            assert_ne!(net.world().player(0).controller, Controller::Target);
        }
        net.assert_in_step(&[0, 2]);
        assert!(net.players[2].guest.status == Status::Connected && net.players[2].jumps == 0);
        crate::sim::Save::from_bytes(&net.machine.game().save().to_bytes().unwrap()).unwrap();
    }
}

#[test]
fn whatever_a_host_sends_a_guest_carries_on_or_says_why_not() {
    let (mut stopped, mut carried_on) = (0, 0);
    for seed in 0..40 {
        let mut net = Testbed::planned(mode_for(seed), &[HUMAN, ROOKIE], None);
        net.is_paused = true;
        net.join(1, named("Ada"));
        net.is_paused = false;
        let mut rng = SimRng::new(seed);
        for _ in 0..90 {
            let wire = &mut net.players[0].links.last_mut().unwrap().down;
            wire.corruption = 0.05;
            wire.reseed(rng.bits());
            net.act(0, 0, wild_action(&mut rng));
            net.frame();
        }
        match &net.players[0].guest.status {
            Status::Failed(failure) => stopped += usize::from(failure.to_string().len() > 20),
            _ => carried_on += 1,
        }
    }
    assert!(
        stopped > 5 && carried_on > 5 && stopped + carried_on == 40,
        "{stopped}, {carried_on}"
    );
}

#[test]
fn too_much_from_a_guest_cuts_it_off() {
    let too_long = encode(&ToHost::Request(crate::net::Request::Say(
        "a".repeat(limits::MAX_GUEST_MESSAGE_BYTES),
    )));
    for messages in [
        vec![too_long],
        vec![inputs(0, 1, &[Action::Fire; limits::MAX_COMMANDS + 1])],
        vec![inputs(
            0,
            limits::MAX_UNCONFIRMED_INPUTS + 1,
            &[Action::Fire],
        )],
        vec![encode(&ToHost::Ping(0)); 1100],
    ] {
        let mut net = three_guests(Mode::Classic);
        messages.into_iter().for_each(|bytes| net.forge(1, bytes));
        net.run(0.3);
        assert_eq!(net.refusal(1), Some(Refusal::Misbehaved));
        net.assert_in_step(&[0, 2]);
    }
}

#[test]
fn a_guest_that_begs_for_snapshots_gets_one_in_five_seconds() {
    let mut net = three_guests(Mode::Classic);
    for _ in 0..9 * TICKS_PER_SECOND {
        net.forge(1, encode(&ToHost::Repair));
        net.frame();
    }
    assert_eq!(net.players[1].jumps, 2);
}

#[test]
fn a_hosts_world_is_checked_as_a_file_is() {
    let good = Snapshot::of(&fixtures::world(Mode::Classic, &[HUMAN; 2], 1)).unwrap();
    let edited = fixtures::edited(&good.0, |json| {
        json["content"]["chapters"][0]["start"]["world"]["active_tank"] = 9.into();
    });
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&vec![b' '; limits::MAX_UNPACKED_SNAPSHOT_BYTES + 1])
        .unwrap();
    for (bytes, tank, sign) in [
        (edited, 0, "its tanks are not its players"),
        (bomb.finish().unwrap(), 0, "unpacks to more than 32 MiB"),
        (vec![0; limits::MAX_HOST_MESSAGE_BYTES], 0, "too large"),
        (good.0[..100].to_vec(), 0, "damaged"),
        (good.0, 2, "lacks your tank"),
    ] {
        let mut net = Testbed::open();
        net.join(1, named("Ada"));
        let start = Start {
            id: 7,
            tank: Some(tank),
            next_entry: 0,
            inputs_played: 0,
            timer: Default::default(),
            snapshot: Snapshot(bytes),
        };
        net.forge_from_host(0, &ToGuest::Start(start));
        net.run(0.2);
        let status = &net.players[0].guest.status;
        assert!(
            matches!(status, Status::Failed(failure) if failure.cause().contains(sign)),
            "{status:?}"
        );
        assert!(net.players[0].machine.game.is_none());
    }
}
