//! A shell's flight, against values worked by hand. The pivot is 1.6 m up, the barrel 2.4 m long,
//! and the shell's radius 0.2 m.

use super::*;

#[test]
fn a_shell_flies_a_parabola() {
    let mut world = firing_range(Mode::Classic);
    world.step(
        &world.shot_commands("shell", aim(30.0, 0.0, 20.0)),
        &mut Vec::new(),
    );
    world.wait(59);
    // After 1 s: y = 1.6 + 1.2 + 10 - 5, and z = 10 - (2.4 + 20) cos 30.
    let position = world.projectiles[0].position;
    assert!(
        position.abs_diff_eq(vec3(0.0, 7.8, -9.39897), 1e-3),
        "{position}"
    );
}

#[test]
fn it_lands_where_the_range_formula_says() {
    let events = firing_range(Mode::Classic).play_shot("shell", aim(0.0, 90.0, 20.0));
    // It falls 1.4 m in sqrt(0.28) s, heading west, and arrives at sqrt(400 + 28) m/s.
    let (hit, speed_in, _) = bounces(&events)[0];
    assert!(
        hit.position.abs_diff_eq(vec3(-12.983, 0.0, 10.0), 0.01),
        "{hit:?}"
    );
    assert_near(speed_in, 20.688, 0.005);
}

#[test]
fn it_bounces_off_all_six_surfaces_and_keeps_the_same_share_of_its_energy() {
    let shots = [
        (Side::Floor, aim(-10.0, 0.0, 30.0)),
        (Side::Ceiling, aim(70.0, 0.0, 40.0)),
        (Side::North, aim(10.0, 0.0, 60.0)),
        (Side::South, aim(25.0, 170.0, 30.0)),
        (Side::East, aim(10.0, -80.0, 60.0)),
        (Side::West, aim(10.0, 80.0, 60.0)),
    ];
    for (side, aim) in shots {
        let mut level = Level::empty(HALL);
        level.surfaces[side as usize] = material("sand");
        let all = bounces(
            &staged(Mode::Classic, level, &[[0.0, 10.0], [19.0, 13.0]]).play_shot("shell", aim),
        );
        assert_eq!(
            (all[0].0.struck, all[0].0.material),
            (Struck::Room(side), material("sand"))
        );
        all.iter().for_each(|&(_, speed_in, speed_out)| {
            assert_near((speed_out / speed_in).powi(2), 0.64, 1e-4)
        });
    }
}

#[test]
fn a_wall_mirrors_the_path() {
    let events = firing_range(Mode::Classic).play_shot("shell", aim(12.0, 60.0, 60.0));
    let [(west, ..), (north, ..)] = bounces(&events)[..2] else {
        unreachable!()
    };
    assert_eq!(
        [west.struck, north.struck],
        [Struck::Room(Side::West), Struck::Room(Side::North)]
    );
    // It goes 25.8 m north and so 25.8 tan 60 = 44.69 m across: 21.8 out, and the rest back.
    assert_near(north.position.x, -21.8 + (44.687 - 21.8), 0.02);
}

#[test]
fn a_spent_shell_explodes_where_it_is() {
    let events = firing_range(Mode::Classic).play_shot("shell", aim(0.0, 0.0, 4.0));
    // It lands at sqrt(16 + 28) = 6.6 m/s and leaves at 5.3, then at 4.2, which is under 5.
    let all = bounces(&events);
    assert_eq!(all.len(), 2);
    assert!(explosions(&events)[0].distance(all[1].0.position) < 0.21);
}

#[test]
fn a_shell_that_has_flown_too_long_explodes_in_the_air() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(vec3(50.0, 1000.0, 50.0)),
        &[[0.0, 0.0], [9.0, 9.0]],
    );
    let events = world.play_shot("shell", aim(90.0, 0.0, 100.0));
    // After 8 s it is at 4 + 800 - 320 m.
    assert_near(explosions(&events)[0].y, 484.0, 0.1);
    assert_eq!(world.active_tank, 1);
}

#[test]
fn it_ends_at_the_first_block_at_any_power() {
    for power in [30.0, 65.0, 100.0] {
        let mut world = firing_range(Mode::Classic);
        let thin = world
            .blocks
            .kind_for(MaterialIndex::STONE, vec3(4.0, 4.0, 0.25));
        let far = world.blocks.insert(thin, vec3(0.0, 2.0, -0.5), 0.0);
        let near = world.blocks.insert(thin, vec3(0.0, 2.0, 0.0), 0.0);
        assert_eq!(
            destroyed(&world.play_shot("shell", aim(2.0, 0.0, power))),
            [near]
        );
        assert!(world.blocks.get(far).is_some());
    }
}

#[test]
fn a_muzzle_through_a_block_hits_that_block() {
    let mut world = firing_range(Mode::Classic);
    let thin = world
        .blocks
        .kind_for(MaterialIndex::STONE, vec3(4.0, 4.0, 0.25));
    let block = world.blocks.insert(thin, vec3(0.0, 2.0, 8.1), 0.0);
    assert_eq!(
        destroyed(&world.play_shot("shell", aim(0.0, 0.0, 100.0))),
        [block]
    );
}

#[test]
fn a_muzzle_through_a_wall_bounces_off_its_inside() {
    let mut world = staged(
        Mode::Classic,
        Level::empty(HALL),
        &[[0.0, -14.2], [19.0, 13.0]],
    );
    let events = world.play_shot("shell", aim(20.0, 0.0, 100.0));
    assert_eq!(bounces(&events)[0].0.struck, Struck::Room(Side::North));
}

#[test]
fn no_shell_leaves_the_room_even_by_its_edges_and_corners() {
    let mut rng = SimRng::new(1);
    for shot in 0..600 {
        let mut world = firing_range(Mode::Classic);
        // Half are aimed exactly at a corner or an edge, with next to no gravity to spoil it.
        let mut aim = any_aim(&mut rng);
        if shot % 2 == 0 {
            Arc::make_mut(&mut world.rules).tuning.flight.gravity = 1e-4;
            let corner = vec3(
                [-21.8, 0.0, 21.8][rng.below(3)],
                [0.2, 13.8][rng.below(2)],
                -15.8,
            ) - world.tanks[0].pivot();
            (aim.yaw, aim.pitch) = (
                yaw_of(Vec2::new(corner.x, corner.z)),
                (corner.y / corner.length()).asin().to_degrees(),
            );
        }
        world.play_shot_watching("shell", aim, |world| {
            for Projectile { position, .. } in &world.projectiles {
                let is_inside = position.x.abs() < 21.801
                    && position.z.abs() < 15.801
                    && (0.199..13.801).contains(&position.y);
                assert!(is_inside, "{aim:?} reached {position}");
            }
        });
    }
}

#[test]
fn a_sweep_through_the_grid_finds_what_small_steps_find() {
    let mut level = Level::with_blocks(300);
    level.blocks.mix[0].size = vec3(3.0, 1.0, 0.5);
    let world = seeded_world(level, &people(Mode::Classic, 2, 3)).unwrap();
    let mut rng = SimRng::new(4);
    let mut hits = 0;
    for _ in 0..150 {
        let mut point = |height| vec3(rng.either_way(27.0), height, rng.either_way(27.0));
        let (from, to) = (point(13.9), point(0.1));
        let clear = world.cast_ray(from, to).map_or(1.0, |hit| {
            let Struck::Block(key) = hit.struck else {
                panic!("{hit:?}")
            };
            assert!(world.blocks[key].shape().grown(1e-3).contains(hit.position));
            hits += 1;
            hit.fraction
        });
        for point in (0..200).map(|step| from.lerp(to, clear * step as f32 / 200.0)) {
            assert!(
                world
                    .blocks
                    .iter()
                    .all(|(_, block)| !block.shape().grown(-1e-3).contains(point)),
                "it passed through {point}"
            );
        }
    }
    assert!(hits > 30);
}
