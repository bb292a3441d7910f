//! What a tank's plate stops, and what gets past it.

use super::*;

/// Tank 1 is 15 m north of the shooter, and its plate stops three quarters.
fn duel() -> World {
    let places = [[0.0, 10.0], [0.0, -5.0]];
    let mut world = staged(
        Mode::Tournament,
        Level::empty(vec3(20.0, 14.0, 32.0)),
        &places,
    );
    world.tanks.iter_mut().for_each(|tank| tank.plate = 0.75);
    world
}

#[test]
fn it_covers_thirty_degrees_to_each_side_and_seventy_up() {
    let world = duel();
    let is_covered = |pitch, yaw: f32| {
        let from = aim(pitch, 180.0 + yaw, 1.0).direction();
        world.tanks[1].is_plated_against(&world.tanks[0], from)
    };
    for (pitch, yaw) in [(0.0, 0.0), (45.0, 29.0), (69.0, -29.0), (-20.0, 0.0)] {
        assert!(is_covered(pitch, yaw), "{pitch}, {yaw}");
    }
    for (pitch, yaw) in [(0.0, 31.0), (0.0, -31.0), (71.0, 0.0), (10.0, 180.0)] {
        assert!(!is_covered(pitch, yaw), "{pitch}, {yaw}");
    }
}

#[test]
fn a_straight_shot_does_a_quarter_and_a_bank_all() {
    let events = duel().play_shot("shell", LEVEL);
    assert_eq!(harm_to(1, &events), [(10.0, Cause::Direct)]);
    // The enemy's image in the west wall is 19.6 m across and 15 m ahead.
    let yaw = libm::atan2f(19.6, 15.0).to_degrees();
    let events = duel().play_shot("shell", aim(0.0, yaw, 100.0));
    assert_eq!(bounces(&events).len(), 1);
    assert_eq!(harm_to(1, &events), [(40.0, Cause::Direct)]);
}

#[test]
fn it_stops_a_blast_in_front_but_not_one_beside() {
    let harm = |block: [f32; 3]| {
        let mut world = duel();
        world.put("stone", block);
        let at_block = Aim::towards(Vec3::from(block) - world.tanks[0].pivot(), 100.0);
        harm_to(1, &world.play_shot("shell", at_block))[0].0
    };
    // Both are 4 m from its middle, and a shell's splash is 60 over the distance.
    assert_near(harm([4.0, 1.0, -5.0]), 15.0, 0.01);
    assert_near(harm([0.0, 1.0, -1.0]), 15.0 / 4.0, 0.01);
}

#[test]
fn a_bowler_rolls_under_it() {
    let events = duel().play_shot("bowler", aim(-8.0, 0.0, 60.0));
    assert_eq!(harm_to(1, &events), [(50.0, Cause::Direct)]);
}

#[test]
fn a_tank_has_no_plate_against_its_own_shot() {
    let events = duel().play_shot("shell", aim(90.0, 0.0, 10.0));
    assert_eq!(harm_to(0, &events), [(40.0, Cause::Direct)]);
}

#[test]
fn only_a_tournament_issues_them() {
    for (mode, has_plate) in [(Mode::Tournament, true), (Mode::Classic, false)] {
        let world = seeded_world(Level::with_blocks(0), &people(mode, 2, 1)).unwrap();
        assert_eq!(world.tanks[1].plate > 0.0, has_plate);
    }
}
