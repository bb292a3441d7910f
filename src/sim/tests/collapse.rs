//! Falling blocks.

use super::*;

#[test]
fn a_stack_falls_straight_down_in_the_time_of_free_fall() {
    let mut world = firing_range(Mode::Classic);
    let [bottom, middle, top] = [[0.0, 1.0, -5.0], [0.6, 3.0, -5.0], [1.2, 5.0, -5.5]]
        .map(|centre| world.put("stone", centre));
    let mut ticks_falling = 0;
    let events = world.play_shot_watching("shell", LEVEL, |world| {
        ticks_falling += u32::from(world.is_falling(top))
    });
    assert_eq!(destroyed(&events), [bottom]);
    assert_eq!(
        [world.blocks[middle].centre, world.blocks[top].centre],
        [vec3(0.6, 1.0, -5.0), vec3(1.2, 3.0, -5.5)]
    );
    // 2 m takes sqrt(0.4) s, or 38 ticks.
    assert_near(ticks_falling as f32, 38.0, 1.5);
    assert_eq!(
        events
            .iter()
            .filter(|event| matches!(event, Event::BlockLanded { .. }))
            .count(),
        2
    );
}

#[test]
fn a_block_stops_at_its_first_contact_and_does_not_topple() {
    let mut world = firing_range(Mode::Classic);
    let low = world
        .blocks
        .kind_for(MaterialIndex::STONE, vec3(2.0, 0.5, 2.0));
    world.blocks.insert(low, vec3(2.1, 0.25, -5.0), 0.0);
    world.put("stone", [0.0, 1.0, -5.0]);
    let upper = world.put("stone", [0.2, 3.0, -5.0]);
    world.play_shot("shell", LEVEL);
    assert_eq!(world.blocks[upper].centre, vec3(0.2, 1.5, -5.0));
}

#[test]
fn a_block_with_another_support_stays_up() {
    let mut world = firing_range(Mode::Classic);
    let [_, _, lintel] = [[0.0, 1.0, -5.0], [2.5, 1.0, -5.0], [0.9, 3.0, -5.0]]
        .map(|centre| world.put("stone", centre));
    world.play_shot("shell", LEVEL);
    assert_eq!(
        (world.blocks.len(), world.blocks[lintel].centre.y),
        (2, 3.0)
    );
}

#[test]
fn a_falling_block_crushes_a_tank_except_in_classic() {
    for (mode, expected) in [(Mode::Classic, None), (Mode::Tournament, Some(30.0))] {
        let mut world = staged(mode, Level::empty(HALL), &[[0.0, 10.0], [4.0, -5.0]]);
        let [pillar, beam] = [vec3(2.0, 5.0, 2.0), vec3(10.0, 1.0, 2.0)]
            .map(|size| world.blocks.kind_for(MaterialIndex::STONE, size));
        world.blocks.insert(pillar, vec3(0.0, 2.5, -5.0), 0.0);
        let beam = world.blocks.insert(beam, vec3(0.0, 5.5, -5.0), 0.0);
        let events = world.play_shot("shell", LEVEL);
        // From 5 m onto a tank 2 m tall, at 10 for each metre.
        assert_eq!(
            harm_to(1, &events)
                .iter()
                .find(|harm| harm.1 == Cause::Crush)
                .map(|harm| harm.0),
            expected
        );
        assert_eq!(world.blocks[beam].centre.y, 2.5);
    }
}

#[test]
fn whatever_is_destroyed_the_rest_ends_supported_and_apart() {
    for seed in 0..12 {
        let mut level = Level::with_blocks(0);
        level.blocks.mix.push(BlockKind {
            size: vec3(3.0, 0.7, 1.5),
            ..level.blocks.mix[0].clone()
        });
        let mut world = seeded_world(
            level,
            &Setup {
                blocks: Some(250),
                ..people(Mode::Classic, 2, seed)
            },
        )
        .unwrap();
        let (before, mut rng) = (world.clone(), SimRng::new(seed));
        // Some go while others are still falling.
        for (key, _) in before.blocks.iter() {
            if rng.chance(0.3) {
                bodies::support::destroy_block(&mut world, key, &mut Vec::new());
                world.wait(rng.below(6) as u32);
            }
        }
        world.wait(180);
        assert!(world.is_still());
        for (key, block) in world.blocks.iter() {
            let (shape, was) = (block.shape(), before.blocks[key]);
            assert_eq!(
                (block.centre.with_y(0.0), block.yaw),
                (was.centre.with_y(0.0), was.yaw)
            );
            let others = || {
                world
                    .blocks
                    .iter()
                    .filter(|&(other, _)| other != key)
                    .map(|(_, other)| other.shape())
            };
            assert!(
                others().all(|other| other.gap(&shape) > -0.01),
                "seed {seed}: {block:?} overlaps"
            );
            let is_held = others().any(|other| {
                (other.top() - shape.bottom()).abs() < 0.01 && other.footprint_gap(&shape) < 0.01
            });
            assert!(
                is_held || shape.bottom() < 0.001,
                "seed {seed}: {block:?} floats"
            );
        }
    }
}
