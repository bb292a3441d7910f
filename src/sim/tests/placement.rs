//! Seeded placement, judged by parry's shapes rather than by our own.

use parry3d::math::Pose as Placed;
use parry3d::query::{self, PointQuery};
use parry3d::shape::Cuboid;

use super::*;

/// Shrunk by a centimetre, so that touching is not overlapping.
fn cuboid(centre: Vec3, half_size: Vec3, yaw: f32) -> (Placed, Cuboid) {
    (
        Placed::new(centre, Vec3::Y * yaw.to_radians()),
        Cuboid::new(half_size - 0.01),
    )
}

fn overlap(one: &(Placed, Cuboid), other: &(Placed, Cuboid)) -> bool {
    query::intersection_test(&one.0, &one.1, &other.0, &other.1)
        .unwrap()
        .intersecting
}

fn mixed_hall(blocks: usize) -> Level {
    let mut level = Level::empty(HALL);
    level.blocks.count = blocks;
    level.blocks.mix.push(BlockKind {
        size: vec3(3.5, 1.0, 1.2),
        ..level.blocks.mix[0].clone()
    });
    level
}

#[test]
fn blocks_are_apart_balanced_and_inside_the_room() {
    let mut stacked = 0;
    // The last two are crowded.
    for (seed, count) in (0..).zip([160; 25].into_iter().chain([400, 800])) {
        let world = seeded_world(mixed_hall(count), &people(Mode::Classic, 2, seed)).unwrap();
        let shapes: Vec<_> = world
            .blocks
            .iter()
            .map(|(_, block)| cuboid(block.centre, block.half_size, block.yaw))
            .collect();
        assert_eq!(shapes.len(), count);
        for (index, (_, block)) in world.blocks.iter().enumerate() {
            assert!(
                shapes[..index]
                    .iter()
                    .all(|other| !overlap(other, &shapes[index])),
                "seed {seed}: {block:?}"
            );
            let bounds = shapes[index].1.aabb(&shapes[index].0);
            assert!(
                bounds.mins.cmpgt(vec3(-22.0, 0.0, -16.0)).all()
                    && bounds.maxs.cmplt(vec3(22.0, 14.0, 16.0)).all()
            );
            let under_centre = block.centre - Vec3::Y * (block.half_size.y + 0.02);
            if under_centre.y > 0.0 {
                assert!(
                    shapes.iter().any(|(place, shape)| shape.distance_to_point(
                        place,
                        under_centre,
                        true
                    ) < 0.02),
                    "seed {seed}: {block:?}"
                );
                stacked += 1;
            }
        }
    }
    assert!(stacked > 1000, "only {stacked} blocks are on others");
}

#[test]
fn tanks_start_apart_behind_cover_and_under_nothing() {
    for seed in 0..70 {
        let count = 2 + seed as usize % 7;
        let mode = [Mode::Classic, Mode::Tournament][seed as usize % 2];
        let world = seeded_world(mixed_hall(90), &people(mode, count, seed)).unwrap();
        for (index, tank) in world.tanks.iter().enumerate() {
            let column = cuboid(
                tank.position.with_y(7.0),
                vec3(1.3, 7.0, 1.7),
                tank.heading(),
            );
            assert!(world.blocks.iter().all(|(_, block)| !overlap(
                &column,
                &cuboid(block.centre, block.half_size, block.yaw)
            )));
            let nearest = &world.tanks[world.enemies_by_distance(index)[0]];
            assert!(
                nearest.position.distance(tank.position) >= if count == 2 { 18.0 } else { 6.0 },
                "seed {seed}"
            );
            assert!(
                world.cast_ray(tank.pivot(), nearest.centre()).is_some(),
                "seed {seed}: tank {index} has no cover"
            );
        }
    }
}

#[test]
fn tanks_and_blocks_keep_to_their_areas() {
    let mut level = mixed_hall(60);
    let area = |west: f32, east: f32| Area {
        min: Vec2::new(west, -10.0),
        max: Vec2::new(east, 10.0),
    };
    level.spawn_areas = vec![area(-18.0, -15.0), area(15.0, 18.0)];
    level.blocks.area = Some(area(-5.0, 5.0));
    let world = seeded_world(level, &people(Mode::Classic, 2, 5)).unwrap();
    assert!(
        (-18.0..-15.0).contains(&world.tanks[0].position.x)
            && (15.0..18.0).contains(&world.tanks[1].position.x)
    );
    // All but the tanks' own cover.
    assert!(
        world
            .blocks
            .iter()
            .filter(|(_, block)| block.centre.x.abs() > 5.0)
            .count()
            <= 6
    );
}

#[test]
fn the_seed_decides_the_world() {
    let hash = |seed| {
        seeded_world(mixed_hall(50), &people(Mode::Classic, 3, seed))
            .unwrap()
            .hash()
    };
    assert_eq!(hash(7), hash(7));
    assert_ne!(hash(7), hash(8));
}

#[test]
fn too_many_blocks_is_an_error_that_names_a_number_that_fits() {
    let with = |blocks| seeded_world(mixed_hall(blocks), &people(Mode::Classic, 2, 1));
    let message = with(usize::MAX).unwrap_err().to_string();
    let fitting: usize = message.split(' ').rev().nth(1).unwrap().parse().unwrap();
    assert_eq!(with(fitting).unwrap().blocks.len(), fitting, "{message}");
}

#[test]
fn the_depot_takes_as_many_blocks_as_when_they_were_all_scattered() {
    let mut assets = Assets::base();
    let (level, rules) = (assets.room("depot").unwrap().level, assets.rules().unwrap());
    let setup = Setup {
        blocks: Some(14_000),
        ..people(Mode::Classic, 2, 1)
    };
    assert_eq!(
        World::new(level, rules, &setup).unwrap().blocks.len(),
        14_000
    );
}

#[test]
fn too_many_tanks_is_an_error() {
    let error = seeded_world(
        Level::empty(vec3(9.0, 5.0, 9.0)),
        &people(Mode::Classic, 8, 1),
    )
    .unwrap_err();
    assert!(error.to_string().contains("fewer players"), "{error}");
}

#[test]
fn twenty_thousand_blocks_are_placed_and_played_with_the_tanks_in_range() {
    let mut world = seeded_world(Level::with_blocks(20_000), &people(Mode::Classic, 2, 1)).unwrap();
    assert!(world.tanks[0].position.distance(world.tanks[1].position) < 80.0);
    world.play_shot(
        "shell",
        Aim {
            pitch: 0.0,
            power: 60.0,
            ..world.tanks[0].aim
        },
    );
    assert_eq!(world.blocks.len(), 19_999);
}
