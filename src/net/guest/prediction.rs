//! Rollback: the world a little ahead of the host's, so that one's own tank answers at once.
//!
//! Whenever more ticks are confirmed, the confirmed world is cloned and this player's unconfirmed
//! input is played on top, with everyone else carrying on as they were. The guess is often a little
//! wrong, so what moved is eased to its new place, no event is shown twice or lost, and what must
//! not be taken back, such as a death, waits for the host.
//!
//! In a crowd, playing all those ticks again would take too long for one frame. The old guess is
//! then carried on for a few frames, while the new one catches up with it.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{self, Discriminant, discriminant};

use glam::Vec3;

use crate::net::limits::MAX_TICKS_AHEAD;
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Command, Event, TankIndex, World};

/// The share of a correction that is still to be made after a tick.
const EASING: f32 = 0.85;
/// A larger correction is a jump, such as a return to a checkpoint.
const MAX_EASED_METRES: f32 = 6.0;
/// An event that was shown may still turn out to happen this much later.
const LATE_TICKS: u64 = MAX_TICKS_AHEAD / 2;

/// The ticks that a frame plays again, times the enemies that are awake in them.
const ENEMY_TICKS_PER_FRAME: usize = 900;
/// The old guess goes on by one a frame, so this gains two.
const MIN_TICKS_PER_FRAME: usize = 3;

pub struct Prediction {
    /// The number of the entry that it will predict next.
    next: u64,
    /// None until the first tick.
    world: Option<World>,
    /// A newer guess that is still behind `world`, with the entry that it plays next.
    rollback: Option<(World, u64)>,
    /// More has been confirmed since the newest guess was begun.
    is_stale: bool,
    /// From where each body is to where it is drawn.
    offsets: BTreeMap<Body, Vec3>,
    /// Events that were shown on a guess, each with its entry.
    guessed: VecDeque<(u64, Kind)>,
    /// Still to be shown.
    events: Vec<Event>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Body {
    Tank(TankIndex),
    Enemy(u32),
}

/// What makes two events the same to the eye and ear.
#[derive(PartialEq)]
struct Kind(
    Discriminant<Event>,
    Option<Discriminant<DungeonEvent>>,
    Option<TankIndex>,
);

impl Prediction {
    pub fn new(next: u64) -> Prediction {
        Prediction {
            next,
            world: None,
            rollback: None,
            is_stale: false,
            offsets: BTreeMap::new(),
            guessed: VecDeque::new(),
            events: Vec::new(),
        }
    }

    pub fn next(&self) -> u64 {
        self.next
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Takes note of a confirmed tick, which `next` follows. Its events are shown unless they were guessed.
    pub fn confirm(&mut self, next: u64, events: &[Event]) {
        self.is_stale = true;
        if next > self.next {
            (self.next, self.world) = (next, None);
        }
        self.guessed.retain(|(entry, _)| entry + LATE_TICKS >= next);
        for event in events {
            let kind = kind_of(event);
            match self.guessed.iter().position(|(_, guess)| *guess == kind) {
                Some(place) => drop(self.guessed.remove(place)),
                None => self.events.push(*event),
            }
        }
    }

    /// Predicts one more tick, and gives the world to draw. `confirmed` is the world before entry
    /// `first`, and `own` the commands that it lacks, each with the entry that it is due in.
    pub fn advance(&mut self, confirmed: &World, first: u64, own: &[(u64, Command)]) -> World {
        let step = |world: &mut World, entry: u64| {
            let due = own.iter().filter(|(due, _)| first.max(*due) == entry);
            let mut events = Vec::new();
            world.step(
                &Vec::from_iter(due.map(|(_, command)| *command)),
                &mut events,
            );
            events
        };
        let mut guess = self.world.take();
        self.rollback.take_if(|(_, entry)| *entry <= first);
        if self.rollback.is_none() && (self.is_stale || guess.is_none()) {
            (self.rollback, self.is_stale) = (Some((confirmed.clone(), first)), false);
        }
        if let Some((mut new, from)) = self.rollback.take() {
            let until = match guess {
                Some(_) => self.next.min(from + ticks_per_frame(confirmed)),
                None => self.next,
            };
            for entry in from..until {
                step(&mut new, entry);
            }
            if until < self.next {
                self.rollback = Some((new, until));
            } else {
                if let Some(old) = &mut guess {
                    self.note_corrections(old, &mut new);
                }
                guess = Some(new);
            }
        }
        let mut world = guess.expect("with no guess, a whole rollback has made one");
        for event in step(&mut world, self.next) {
            if !waits_for_host(&event) {
                self.guessed.push_back((self.next, kind_of(&event)));
                self.events.push(event);
            }
        }
        let shown = self.eased(world.clone(), confirmed);
        (self.world, self.next) = (Some(world), self.next + 1);
        shown
    }

    fn note_corrections(&mut self, old: &mut World, new: &mut World) {
        let before = BTreeMap::from_iter(bodies(old).map(|(body, position, _)| (body, *position)));
        let corrected = bodies(new).filter_map(|(body, position, _)| {
            let offset =
                *before.get(&body)? - *position + self.offsets.get(&body).unwrap_or(&Vec3::ZERO);
            (offset != Vec3::ZERO && offset.length() < MAX_EASED_METRES).then_some((body, offset))
        });
        self.offsets = corrected.collect();
    }

    /// The world with its corrections partly made, and with life and death as the host has them.
    fn eased(&mut self, mut world: World, confirmed: &World) -> World {
        for (body, position, previous) in bodies(&mut world) {
            if let Some(offset) = self.offsets.get_mut(&body) {
                *previous += *offset;
                *offset *= EASING;
                *position += *offset;
            }
        }
        world.phase = confirmed.phase;
        for (tank, known) in world.tanks.iter_mut().zip(&confirmed.tanks) {
            match (tank.is_alive(), known.is_alive()) {
                (false, true) => tank.life = known.life.min(1.0),
                (true, false) => tank.clone_from(known),
                _ => {}
            }
        }
        world
    }
}

fn ticks_per_frame(world: &World) -> u64 {
    let awake = world.dungeon.enemies.iter().filter(|enemy| enemy.is_awake);
    (ENEMY_TICKS_PER_FRAME / awake.count().max(1)).max(MIN_TICKS_PER_FRAME) as u64
}

/// Each with its position, and that of the tick before.
fn bodies(world: &mut World) -> impl Iterator<Item = (Body, &mut Vec3, &mut Vec3)> {
    let tanks = (world.tanks.iter_mut().enumerate())
        .map(|(i, it)| (Body::Tank(i), &mut it.position, &mut it.previous_position));
    let enemies = (world.dungeon.enemies.iter_mut()).map(|it| {
        (
            Body::Enemy(it.id),
            &mut it.position,
            &mut it.previous_position,
        )
    });
    tanks.chain(enemies)
}

fn kind_of(event: &Event) -> Kind {
    let (inner, tank) = match event {
        Event::Dungeon(inner @ DungeonEvent::GunFired { tank, .. }) => (Some(inner), *tank),
        Event::Dungeon(inner) => (Some(inner), None),
        Event::Fired { tank, .. } | Event::Damaged { tank, .. } => (None, Some(*tank)),
        _ => (None, None),
    };
    Kind(discriminant(event), inner.map(discriminant), tank)
}

fn waits_for_host(event: &Event) -> bool {
    matches!(
        event,
        Event::TankDestroyed { .. }
            | Event::MatchEnded(_)
            | Event::Dungeon(
                DungeonEvent::TankReturned { .. }
                    | DungeonEvent::CheckpointReached { .. }
                    | DungeonEvent::ExitReached { .. }
            )
    )
}
