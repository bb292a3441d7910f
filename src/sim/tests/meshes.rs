//! Static meshes and movers.

use super::*;

fn hills(point: Vec2) -> f32 {
    1.5 + 0.7 * (point.x * 0.25).sin() + 0.5 * (point.y * 0.3).cos()
}

#[test]
fn a_hit_on_the_mesh_has_its_triangle_s_material_and_slope() {
    let mut level = Level::empty(HALL);
    level
        .mesh
        .add_box(vec3(10.0, 2.0, 0.0), Vec3::splat(4.0), material("wood"));
    let ramp = [
        vec3(-3.0, 0.0, 2.0),
        vec3(3.0, 0.0, 2.0),
        vec3(0.0, 6.0, -4.0),
    ];
    level.mesh.add(ramp, [[0, 1, 2]], material("ice"));
    let mut world = staged(Mode::Classic, level, &[[0.0, 10.0], [19.0, 13.0]]);
    assert_eq!(
        world
            .cast_ray(vec3(10.0, 9.0, 0.5), vec3(10.0, 1.0, 0.5))
            .unwrap()
            .material,
        material("wood")
    );
    let all = bounces(&world.play_shot("shell", aim(0.0, 0.0, 100.0)));
    // A slope of 45 degrees sends a level shot straight up.
    assert_eq!(
        (all[0].0.struck, all[0].0.material, all[1].0.struck),
        (Struck::Mesh, material("ice"), Struck::Room(Side::Ceiling))
    );
    assert_near(all[1].0.position.z, all[0].0.position.z, 0.4);
}

#[test]
fn a_terrain_of_100_000_triangles_carries_tanks_and_blocks_and_lets_no_shell_through() {
    let mut level = terrain(224, hills);
    level.blocks.count = 60;
    let start = seeded_world(level, &people(Mode::Classic, 4, 2)).unwrap();
    let ground = |position: Vec3| hills(Vec2::new(position.x, position.z));
    start
        .tanks
        .iter()
        .for_each(|tank| assert_near(tank.position.y, ground(tank.position), 0.01));
    for (_, block) in start.blocks.iter() {
        let clearance = block.shape().bottom() - ground(block.centre);
        assert!(
            (0.0..0.6).contains(&clearance) || clearance > 1.4,
            "{block:?} is {clearance} m up"
        );
    }
    let (mut rng, mut off_the_mesh) = (SimRng::new(3), 0);
    for _ in 0..60 {
        let events = start
            .clone()
            .play_shot_watching("shell", any_aim(&mut rng), |world| {
                assert!(
                    world
                        .projectiles
                        .iter()
                        .all(|shell| shell.position.y > ground(shell.position) + 0.15)
                );
            });
        off_the_mesh += bounces(&events)
            .iter()
            .filter(|bounce| bounce.0.struck == Struck::Mesh)
            .count();
    }
    assert!(off_the_mesh > 20);
}

#[test]
fn nothing_starts_inside_a_pillar_or_in_a_mover_s_way() {
    let mut level = Level::empty(HALL);
    level.blocks.count = 120;
    level.mesh.add_box(
        vec3(-10.0, 7.0, 0.0),
        vec3(10.0, 14.0, 10.0),
        MaterialIndex::STONE,
    );
    level.mesh.add_box(
        vec3(-10.0, 0.5, 0.0),
        vec3(10.5, 1.0, 10.5),
        MaterialIndex::STONE,
    );
    level
        .movers
        .push(fan(vec3(10.0, 1.0, 0.0), vec3(8.0, 2.0, 0.2), 90.0));
    for seed in 0..15 {
        let world = seeded_world(level.clone(), &people(Mode::Classic, 6, seed)).unwrap();
        for position in world
            .tanks
            .iter()
            .map(|tank| tank.position)
            .chain(world.blocks.iter().map(|(_, block)| block.centre))
        {
            assert!(
                (position.x + 10.0).abs().max(position.z.abs()) > 5.9,
                "seed {seed}: {position} is in the pillar"
            );
            assert!(
                position.with_y(0.0).distance(Vec3::X * 10.0) > 4.9,
                "seed {seed}: {position} is in the fan"
            );
        }
    }
}

/// A panel that starts at z = -10 and goes 20 m south and back in 4 s.
fn with_piston(phase: f32) -> World {
    let mut level = Level::empty(HALL);
    let motion = Motion {
        path: vec![Vec3::Z * 20.0],
        seconds: 4.0,
        phase,
        ..Motion::default()
    };
    level
        .movers
        .push(mover(vec3(0.0, 7.0, -12.0), vec3(8.0, 14.0, 0.2), motion));
    staged(Mode::Classic, level, &[[0.0, 13.0], [19.0, 13.0]])
}

#[test]
fn movers_advance_only_while_a_shell_flies() {
    let mut world = with_piston(0.0);
    world.wait(100);
    assert_eq!(world.mover_pose(0).position.z, -12.0);
    world.step(
        &world.shot_commands("shell", aim(45.0, 90.0, 14.0)),
        &mut Vec::new(),
    );
    world.wait(59);
    assert_near(world.mover_pose(0).position.z, -2.0, 1e-3);
    world.wait(60);
    assert_near(world.mover_pose(0).position.z, 8.0, 1e-3);
    while !world.projectiles.is_empty() {
        world.wait(1);
    }
    let stopped = world.mover_pose(0);
    world.wait(100);
    assert_eq!(world.mover_pose(0), stopped);
}

#[test]
fn a_mover_bats_a_shell_back_and_is_not_pushed() {
    // Near the middle of its way the panel comes south at 15 m/s.
    let mut world = with_piston(0.22);
    let (hit, speed_in, speed_out) = bounces(&world.play_shot("shell", aim(1.0, 8.0, 100.0)))[0];
    assert_eq!(
        (hit.struck, hit.material),
        (Struck::Mover(0), MaterialIndex::METAL)
    );
    assert_near(speed_out, 15.0 + 0.8 * (speed_in + 15.0), 0.6);
    assert_eq!(
        world.mover_pose(0),
        world.level.movers[0].pose(world.mover_ticks as f64 / 60.0)
    );
}

#[test]
fn no_shell_gets_behind_a_moving_wall_or_out_of_the_room() {
    let mut rng = SimRng::new(9);
    for _ in 0..150 {
        let mut world = with_piston(rng.between(0.0, 1.0));
        let level = Arc::make_mut(&mut world.level);
        level.movers[0].mesh = mover(Vec3::ZERO, vec3(50.0, 20.0, 0.05), Motion::default()).mesh;
        world.mover_bounds = [level.movers[0].swept_bounds()].into();
        world.play_shot_watching("shell", any_aim(&mut rng), |world| {
            assert!(world.projectiles.iter().all(|shell| (world.mover_pose(0).position.z..16.0).contains(&shell.position.z)));
        });
    }
}
