//! The aids agree with the flight.

use std::sync::Arc;

use glam::Vec2;

use super::last_shot::describe_miss;
use super::*;
use crate::assets::Assets;
use crate::sim::{Action, Command, Controller, Level, Mode, Setup};

/// An empty room, with the first tank at its middle and aiming north.
fn range(aim: Aim) -> World {
    let setup = Setup {
        blocks: Some(0),
        ..Setup::new(Mode::Classic, &[Controller::Human, Controller::Target], 1)
    };
    let level = Arc::new(Level::empty(Vec3::new(80.0, 40.0, 120.0)));
    let mut world = World::new(level, Assets::base().rules().unwrap(), &setup).unwrap();
    (world.tanks[0].position, world.tanks[0].aim) = (Vec3::ZERO, aim);
    world.tanks[1].position = Vec3::new(30.0, 0.0, 50.0);
    world
}

const LOB: Aim = Aim {
    pitch: 45.0,
    yaw: 0.0,
    power: 20.0,
};

#[test]
fn a_miss_is_told_as_the_shooter_sees_it() {
    let facing_north = |x, z| describe_miss(Vec2::ZERO, Vec2::new(0.0, -20.0), Vec2::new(x, z));
    assert_eq!(facing_north(-1.0, -22.0), "2 m long, 1 m left");
    assert_eq!(facing_north(0.2, -15.4), "5 m short");
    assert_eq!(facing_north(0.0, -20.0), "Right on top");
    // Facing east, south is to the right.
    assert_eq!(
        describe_miss(Vec2::ZERO, Vec2::new(20.0, 0.0), Vec2::new(20.0, 3.0)),
        "3 m right"
    );
}

#[test]
fn the_arc_is_the_parabola_and_stops_where_its_length_says() {
    let world = range(LOB);
    let dots = |length| AimingAids::default().marks_at_own_size(&world, length).dots;
    let muzzle = world.tanks[0].muzzle();
    let flight = &world.rules.tuning.flight;
    let speed = flight.base_speed + flight.speed_per_power * LOB.power;
    let to_first_bounce = dots(ArcLength::FirstBounce);
    for dot in &to_first_bounce {
        // At 45 degrees, y = d - g d² / v².
        let along = muzzle.z - dot.position.z;
        let height = muzzle.y + along - flight.gravity * (along / speed).powi(2);
        assert!((dot.position.y - height).abs() < 0.02, "{}", dot.position);
    }
    assert!(to_first_bounce.last().unwrap().position.y < 0.25);
    assert!(dots(ArcLength::Off).is_empty());
    let short = dots(ArcLength::Short);
    assert!((7.0..SHORT_ARC_METRES).contains(&short.last().unwrap().position.distance(muzzle)));
    assert!(dots(ArcLength::Whole).len() > to_first_bounce.len());
}

#[test]
fn the_last_shot_is_kept_with_its_bounces_until_the_next() {
    let mut world = range(Aim { power: 40.0, ..LOB });
    let (mut aids, mut bounces) = (AimingAids::default(), Vec::new());
    let mut commands = vec![Command {
        tank: 0,
        action: Action::Fire,
    }];
    while world.turn == 1 {
        let mut events = Vec::new();
        world.step(&std::mem::take(&mut commands), &mut events);
        aids.observe(&world, &events);
        assert_eq!(
            aids.last_shot(&world).is_none(),
            world.phase == Phase::Flying
        );
        bounces.extend(events.iter().filter_map(|event| match event {
            Event::Bounced { hit, .. } => Some(hit.position),
            _ => None,
        }));
    }
    let shot = aids.last_shot(&world).unwrap();
    assert!(bounces.len() > 1);
    assert_eq!(shot.bounces, bounces);
    assert!(shot.verdict.contains("short"), "{}", shot.verdict);
}

#[test]
fn aiming_at_the_foot_of_a_stack_marks_all_of_it() {
    let mut assets = Assets::base();
    let puzzle = "title = ''\nlesson = ''\npar = 1\nweapons = { shell = 1 }\ntank = [0, 10]\n\
                  targets = [[10, -10]]\nsolution = [{ pitch = 0, yaw = 0, power = 90 }]\n\
                  blocks = [{ material = 'stone', at = [0, 0], high = 3 }, { material = 'stone', at = [-8, 0] }]";
    let puzzle: crate::sim::Puzzle = toml::from_str(puzzle).unwrap();
    let rules = assets.rules().unwrap();
    let level = Arc::new(puzzle.plain_level(&rules).unwrap());
    let mut world = World::new(
        level,
        rules,
        &Setup::for_puzzle("stack", puzzle, Controller::Human),
    )
    .unwrap();
    world.tanks[0].aim = Aim {
        pitch: 0.0,
        yaw: 0.0,
        power: 90.0,
    };
    let marks = AimingAids::default().marks_at_own_size(&world, ArcLength::Short);
    let columns = marks
        .highlighted
        .iter()
        .map(|key| world.blocks.get(*key).unwrap().centre.x);
    assert_eq!(Vec::from_iter(columns), [0.0; 3]);
}
