//! Tests of the rules, played through commands in small staged worlds.

mod campaign;
mod classic;
mod collapse;
mod driving;
mod flight;
mod gadgets;
mod hashes;
mod meshes;
mod opening;
mod placement;
mod plates;
mod recording;
mod tournament;
mod weapons;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use super::*;
use crate::assets::Assets;

const HALL: Vec3 = vec3(44.0, 14.0, 32.0);
const MAX_SHOT_TICKS: u64 = 15 * TICKS_PER_SECOND as u64;

/// The shipped weapons and materials, under round numbers that are easy to work with by hand:
/// gravity is 10, power is metres a second, and a Classic bounce keeps 0.8 of the speed.
fn round_rules() -> Rules {
    static RULES: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| {
        let mut rules = Rules::clone(&Assets::base().rules().unwrap());
        let rules::Tuning {
            flight,
            tank,
            classic,
            tournament,
            ..
        } = &mut rules.tuning;
        (flight.gravity, flight.base_speed, flight.speed_per_power) = (10.0, 0.0, 1.0);
        (flight.spent_speed, flight.longest_seconds, tank.life) = (5.0, 8.0, 100.0);
        (classic.energy_kept, classic.splash, classic.splash_radius) = (0.64, 90.0, 7.0);
        (
            tournament.money_per_damage,
            tournament.bank_bonus,
            tournament.crush_per_metre,
        ) = (4.0, 0.5, 10.0);
        rules.weapons[Weapon::SHELL].damage = 40.0;
        rules
    });
    RULES.clone()
}

const LEVEL: Aim = aim(0.0, 0.0, 60.0);

const fn aim(pitch: f32, yaw: f32, power: f32) -> Aim {
    Aim { pitch, yaw, power }
}

fn people(mode: Mode, count: usize, seed: u64) -> Setup {
    Setup::new(mode, &vec![Controller::Human; count], seed)
}

fn material(name: &str) -> MaterialIndex {
    round_rules().material_named(name).unwrap()
}

fn seeded_world(level: Level, setup: &Setup) -> anyhow::Result<World> {
    World::new(Arc::new(level), Arc::new(round_rules()), setup)
}

/// Tanks at these (x, z), facing north, with every weapon, and no blocks.
fn staged(mode: Mode, level: Level, tanks: &[[f32; 2]]) -> World {
    let mut world = World::bare(
        Arc::new(level),
        Arc::new(round_rules()),
        &people(mode, tanks.len(), 1),
    )
    .unwrap();
    for (tank, &[x, z]) in world.tanks.iter_mut().zip(tanks) {
        tank.place(vec3(x, 0.0, z), 0.0);
        tank.ammunition.fill(None);
    }
    world
}

/// The shooter is at (0, 10), and the other tank out of the way in a corner.
fn firing_range(mode: Mode) -> World {
    staged(mode, Level::empty(HALL), &[[0.0, 10.0], [19.0, 13.0]])
}

impl World {
    /// A 2 m cube.
    fn put(&mut self, name: &str, centre: [f32; 3]) -> BlockKey {
        let kind = self
            .blocks
            .kind_for(self.rules.material_named(name).unwrap(), Vec3::splat(2.0));
        self.blocks.insert(kind, centre.into(), 0.0)
    }

    fn act(&mut self, tank: TankIndex, action: Action) -> Vec<Event> {
        let mut events = Vec::new();
        self.step(&[Command { tank, action }], &mut events);
        events
    }

    fn wait(&mut self, ticks: u32) -> Vec<Event> {
        let mut events = Vec::new();
        (0..ticks).for_each(|_| self.step(&[], &mut events));
        events
    }

    fn shot_commands(&self, weapon: &str, aim: Aim) -> [Command; 3] {
        let select = Action::Select(self.rules.weapon_named(weapon).unwrap());
        [select, Action::Aim(aim), Action::Fire].map(|action| Command {
            tank: self.active_tank,
            action,
        })
    }

    /// Plays a whole turn, and calls `watch` after each tick.
    fn play_shot_watching(
        &mut self,
        weapon: &str,
        aim: Aim,
        mut watch: impl FnMut(&World),
    ) -> Vec<Event> {
        let (index, start) = (self.rules.weapon_named(weapon).unwrap(), self.tick);
        self.play_turn(index, aim, |world| {
            watch(world);
            assert!(
                world.tick - start < MAX_SHOT_TICKS,
                "{weapon} at {aim:?} never came to rest"
            );
        })
    }

    fn play_shot(&mut self, weapon: &str, aim: Aim) -> Vec<Event> {
        self.play_shot_watching(weapon, aim, |_| ())
    }

    /// A turn in which the cannon is silent.
    fn waste_turn(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        turns::pass_turn(self, &mut events);
        while self.phase.is_shot_playing() {
            self.step(&[], &mut events);
        }
        events
    }
}

fn any_aim(rng: &mut SimRng) -> Aim {
    aim(
        rng.between(-15.0, 90.0),
        rng.either_way(180.0),
        rng.between(1.0, 100.0),
    )
    .limited()
}

/// Each with the speeds in and out.
fn bounces(events: &[Event]) -> Vec<(Hit, f32, f32)> {
    let bounce = |event: &Event| match *event {
        Event::Bounced {
            hit,
            speed_in,
            speed_out,
            ..
        } => Some((hit, speed_in, speed_out)),
        _ => None,
    };
    events.iter().filter_map(bounce).collect()
}

fn explosions(events: &[Event]) -> Vec<Vec3> {
    Vec::from_iter(events.iter().filter_map(|event| match *event {
        Event::Exploded { position, .. } => Some(position),
        _ => None,
    }))
}

fn destroyed(events: &[Event]) -> Vec<BlockKey> {
    Vec::from_iter(events.iter().filter_map(|event| match *event {
        Event::BlockDestroyed { key, .. } => Some(key),
        _ => None,
    }))
}

fn harm_to(victim: TankIndex, events: &[Event]) -> Vec<(f32, Cause)> {
    let harm = |event: &Event| match *event {
        Event::Damaged {
            tank,
            amount,
            cause,
            ..
        } if tank == victim => Some((amount, cause)),
        _ => None,
    };
    events.iter().filter_map(harm).collect()
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Rolling ground under the whole hall, of twice `cells` squared triangles.
fn terrain(cells: u32, height: impl Fn(Vec2) -> f32) -> Level {
    let mut level = Level::empty(HALL);
    let side = cells + 1;
    let vertices = (0..side * side).map(|index| {
        let point = (Vec2::new((index % side) as f32, (index / side) as f32) / cells as f32 - 0.5)
            * Vec2::new(HALL.x, HALL.z);
        vec3(point.x, height(point), point.y)
    });
    let corners = (0..cells * cells).map(|cell| cell / cells * side + cell % cells);
    let triangles =
        corners.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    level.mesh.add(vertices, triangles, material("grass"));
    level
}

/// A metal box that follows a motion.
fn mover(position: Vec3, size: Vec3, motion: Motion) -> Mover {
    let mut mesh = Mesh::default();
    mesh.add_box(Vec3::ZERO, size, MaterialIndex::METAL);
    Mover {
        mesh,
        rest: Pose {
            position,
            rotation: glam::Quat::IDENTITY,
        },
        motion,
    }
}

/// A metal blade that turns about the vertical, at so many degrees a second.
fn fan(position: Vec3, size: Vec3, speed: f32) -> Mover {
    let motion = Motion {
        spin: Vec3::Y * speed,
        ..Motion::default()
    };
    mover(position, size, motion)
}
