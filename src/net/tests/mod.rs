//! A host and its guests in one process, over the made-up network of `wire`, on a made-up clock.

mod dungeon;
mod hostile;
mod lobby;
mod matches;
mod wire;

use std::time::Duration;

use wire::Wire;

use super::failure::{Failure, Refusal};
use super::guest::Guest;
use super::host::{Host, Plan};
use super::invite::Secret;
use super::link::{Incoming, Key, LinkId, Outgoing};
use super::lobby::{MemberId, Profile, Settings};
use super::online::{Status, Tick};
use crate::fixtures;
use crate::game::Game;
use crate::sim::{
    Action, Command, Controller, Event, Mode, Skill, StateHasher, TICK_SECONDS, TICKS_PER_SECOND,
    World,
};

const SECRET: Secret = [42; 8];
const HUMAN: Controller = Controller::Human;
const ROOKIE: Controller = fixtures::ROOKIE;

/// One machine's match, and the confirmed events that it has seen.
#[derive(Default)]
struct Machine {
    game: Option<Game>,
    events: Vec<(u64, Event)>,
}

impl Machine {
    fn game(&mut self) -> &mut Game {
        self.game.as_mut().expect("the match has begun")
    }

    fn confirmed(&self) -> &World {
        let game = self.game.as_ref().expect("the match has begun");
        &game.save().world
    }

    fn note(events: &mut Vec<(u64, Event)>, world: &World, new: &[Event]) {
        events.extend(new.iter().map(|event| (world.tick, *event)));
    }
}

struct Player {
    guest: Guest,
    key: Key,
    machine: Machine,
    /// What its screen was given to show, confirmed or not.
    shown: Vec<Event>,
    jumps: usize,
    spare_ticks: f32,
    started: Duration,
    /// Nothing passes either way, as with a pulled cable or a killed process.
    is_cut: bool,
    links: Vec<Link>,
}

struct Link {
    id: LinkId,
    up: Wire,
    down: Wire,
}

struct Testbed {
    host: Host,
    machine: Machine,
    players: Vec<Player>,
    now: Duration,
    /// Each way.
    delay: Duration,
    loss: f32,
    links_made: u64,
    is_paused: bool,
}

impl Testbed {
    fn new(plan: Plan) -> Testbed {
        Testbed {
            host: Host::new(named("Host"), plan, SECRET, 1).unwrap(),
            machine: Machine::default(),
            players: Vec::new(),
            now: Duration::ZERO,
            delay: Duration::from_millis(20),
            loss: 0.0,
            links_made: 0,
            is_paused: false,
        }
    }

    fn open() -> Testbed {
        Testbed::new(Plan::Open(Settings::default()))
    }

    /// Guests take the people's tanks.
    fn planned(mode: Mode, players: &[Controller], turn_seconds: Option<u32>) -> Testbed {
        let remote = Vec::from_iter((0..players.len()).filter(|&tank| players[tank] == HUMAN));
        let world = fixtures::world(mode, players, 5);
        Testbed::new(Plan::Match {
            world,
            remote,
            turn_seconds,
        })
    }

    /// A poor link: a round trip of 150 ms, and one packet in twenty lost.
    fn lossy(mut self) -> Testbed {
        (self.delay, self.loss) = (Duration::from_millis(75), 0.05);
        self
    }

    /// Gives its place among the players. The same `key` is the same person.
    fn add(&mut self, key: u8, guest: Guest) -> usize {
        self.players.push(Player {
            guest,
            key: [key; 32],
            machine: Machine::default(),
            shown: Vec::new(),
            jumps: 0,
            spare_ticks: 0.0,
            started: self.now,
            is_cut: false,
            links: Vec::new(),
        });
        self.run(0.75);
        self.players.len() - 1
    }

    fn join(&mut self, key: u8, profile: Profile) -> usize {
        self.add(key, Guest::new(profile, Some(SECRET), false))
    }

    fn watch(&mut self, key: u8) -> usize {
        self.add(key, Guest::new(named("Watcher"), Some(SECRET), true))
    }

    /// The host's.
    fn world(&self) -> &World {
        self.machine.confirmed()
    }

    /// As a player's screen has it.
    fn game(&mut self, player: usize) -> &mut Game {
        self.players[player].machine.game()
    }

    fn id(&self, player: usize) -> MemberId {
        self.players[player].guest.me.expect("it was let in")
    }

    fn act(&mut self, player: usize, tank: usize, action: Action) {
        self.players[player]
            .machine
            .game()
            .submit(Command { tank, action });
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds * TICKS_PER_SECOND as f32) as u32).for_each(|_| self.frame());
    }

    fn run_until(&mut self, is_done: impl Fn(&World) -> bool) {
        for _ in 0..20 * 60 * TICKS_PER_SECOND {
            if is_done(self.machine.confirmed()) {
                return;
            }
            self.frame();
        }
        panic!("twenty minutes were not enough");
    }

    /// Holds the host's game until all that was sent has arrived.
    fn settle(&mut self) {
        self.is_paused = true;
        self.run(3.0);
        self.is_paused = false;
    }

    /// Settles, and compares these players' worlds with the host's.
    fn assert_in_step(&mut self, players: &[usize]) {
        self.settle();
        let hash = |machine: &Machine| StateHasher::default().hash(machine.confirmed());
        for &player in players {
            let machine = &self.players[player].machine;
            assert_eq!(
                machine.confirmed().tick,
                self.machine.confirmed().tick,
                "player {player}"
            );
            assert_eq!(hash(machine), hash(&self.machine), "player {player}");
        }
    }

    fn refusal(&self, player: usize) -> Option<Refusal> {
        match &self.players[player].guest.status {
            Status::Failed(Failure::Refused(refusal)) => Some(refusal.clone()),
            _ => None,
        }
    }

    /// A sixtieth of a second on every machine.
    fn frame(&mut self) {
        self.now += Duration::from_secs_f32(TICK_SECONDS);
        self.run_host();
        (0..self.players.len()).for_each(|player| self.run_player(player));
    }

    fn run_host(&mut self) {
        let (now, host) = (self.now, &mut self.host);
        let players = self.players.iter_mut().filter(|player| !player.is_cut);
        for link in players.flat_map(|player| &mut player.links) {
            for incoming in link.up.arrivals(now) {
                host.receive(now, incoming);
            }
        }
        host.update(now);
        if let Some(game) = host.take_game() {
            self.machine.game = Some(game);
        }
        if let Some(game) = &mut self.machine.game
            && !self.is_paused
            && host.tick(game)
        {
            Machine::note(&mut self.machine.events, game.world(), game.events());
        }
        host.update(now);
        for order in host.take_outgoing() {
            let (Outgoing::Send(id, ..) | Outgoing::Close(id)) = order else {
                continue;
            };
            let mut links = self.players.iter_mut().flat_map(|player| &mut player.links);
            if let Some(link) = links.find(|link| link.id == id) {
                link.down.send(now, order);
            }
        }
    }

    fn run_player(&mut self, index: usize) {
        let (now, player) = (self.now, &mut self.players[index]);
        let (own_time, guest) = (now - player.started, &mut player.guest);
        for link in player.links.iter_mut().filter(|_| !player.is_cut) {
            for incoming in link.down.arrivals(now) {
                guest.receive(own_time, incoming);
            }
        }
        guest.update(own_time);
        if let Some(game) = guest.take_game() {
            player.machine.game = Some(game);
        }
        player.spare_ticks += guest.speed();
        while player.spare_ticks >= 1.0 {
            player.spare_ticks -= 1.0;
            let Machine {
                game: Some(game),
                events,
            } = &mut player.machine
            else {
                continue;
            };
            match guest.tick(game, &mut |world, new| Machine::note(events, world, new)) {
                Tick::Played => player.shown.extend(game.events()),
                Tick::Jumped => player.jumps += 1,
                Tick::Waiting => {}
            }
        }
        guest.update(own_time);
        for order in guest.take_outgoing() {
            match order {
                Outgoing::Dial if player.is_cut => {
                    guest.receive(own_time, Incoming::DialFailed(Failure::HostNotFound))
                }
                Outgoing::Dial => {
                    self.links_made += 1;
                    let id = LinkId(self.links_made);
                    let wire = |seed, key| Wire::open(id, key, seed, now, self.delay, self.loss);
                    player.links.push(Link {
                        id,
                        up: wire(2 * id.0, player.key),
                        down: wire(2 * id.0 + 1, [0; 32]),
                    });
                }
                Outgoing::Send(id, ..) | Outgoing::Close(id) => {
                    if let Some(link) = player.links.iter_mut().find(|link| link.id == id) {
                        link.up.send(now, order);
                    }
                }
            }
        }
    }
}

fn named(name: &str) -> Profile {
    Profile {
        name: name.to_owned(),
        ..Profile::default()
    }
}

fn bot(skill: Skill) -> Profile {
    Profile {
        bot: Some(skill),
        ..Profile::default()
    }
}

fn is_over(world: &World) -> bool {
    world.outcome().is_some()
}
