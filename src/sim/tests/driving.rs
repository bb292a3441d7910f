//! Driving on fuel.

use super::*;

/// Tank 0 drives from (0, 10) for some seconds, and stops.
fn drive(world: &mut World, steering: Vec2, seconds: u32) -> Vec<Event> {
    world.act(0, Action::Drive(steering));
    let mut events = world.wait(seconds * TICKS_PER_SECOND);
    world.act(0, Action::Drive(Vec2::ZERO));
    events.extend(world.wait(TICKS_PER_SECOND));
    events
}

fn fuelled(level: Level, metres: f32) -> World {
    let mut world = staged(Mode::Tournament, level, &[[0.0, 10.0], [19.0, 13.0]]);
    world.tanks[0].fuel = metres;
    world
}

#[test]
fn fuel_is_metres() {
    let mut world = fuelled(Level::empty(HALL), 10.0);
    drive(&mut world, Vec2::NEG_X, 5);
    // And it takes most of a metre to stop.
    assert_near(world.tanks[0].position.x, -10.5, 0.5);
    assert_eq!((world.tanks[0].fuel, world.tanks[0].heading()), (0.0, 90.0));
}

#[test]
fn a_tank_slides_along_walls_and_is_stopped_by_blocks_and_tanks() {
    let mut level = Level::empty(HALL);
    (-3..3).for_each(|panel| {
        level.mesh.add_box(
            vec3(panel as f32 * 8.0, 2.0, 5.0),
            vec3(8.0, 4.0, 0.1),
            MaterialIndex::STONE,
        )
    });
    let mut world = fuelled(level, 200.0);
    drive(&mut world, Vec2::new(-0.7, -0.7), 9);
    assert!(
        world.tanks[0]
            .position
            .abs_diff_eq(vec3(-20.4, 0.0, 6.65), 0.02),
        "{}",
        world.tanks[0].position
    );

    let mut world = fuelled(Level::empty(HALL), 200.0);
    world.put("stone", [0.0, 1.0, 0.0]);
    drive(&mut world, Vec2::NEG_Y, 3);
    assert_near(world.tanks[0].position.z, 2.6, 0.01);
    world.tanks[1].place(vec3(0.0, 0.0, 10.0), 0.0);
    drive(&mut world, Vec2::Y, 3);
    assert_near(world.tanks[0].position.z, 6.8, 0.01);
}

#[test]
fn a_tank_climbs_a_ramp_and_is_hurt_by_the_drop_at_its_end() {
    let mut level = Level::empty(HALL);
    let ramp = [
        vec3(-4.0, 0.0, 6.0),
        vec3(4.0, 0.0, 6.0),
        vec3(4.0, 4.0, -4.0),
        vec3(-4.0, 4.0, -4.0),
    ];
    level
        .mesh
        .add(ramp, [[0, 1, 2], [0, 2, 3]], material("wood"));
    let mut world = fuelled(level, 200.0);
    drive(&mut world, Vec2::NEG_Y, 1);
    let tank = &world.tanks[0];
    assert!(tank.position.z < 5.0 && tank.ground_material == material("wood"));
    assert_near(tank.position.y, (6.0 - tank.position.z) * 0.4, 1e-3);
    let harm = harm_to(0, &drive(&mut world, Vec2::NEG_Y, 2));
    // The first metre of the 4 is free, and the rest cost 10 each.
    assert_eq!((world.tanks[0].position.y, harm[0].1), (0.0, Cause::Fall));
    assert_near(harm[0].0, 30.0, 0.5);
}

#[test]
fn ice_gives_less_grip() {
    let distance_on = |floor| {
        let mut level = Level::empty(HALL);
        level.surfaces[Side::Floor as usize] = material(floor);
        let mut world = fuelled(level, 200.0);
        world.act(0, Action::Drive(Vec2::X));
        world.wait(30);
        world.tanks[0].position.x
    };
    assert!(distance_on("ice") < distance_on("stone") / 2.0);
}

#[test]
fn a_block_falls_when_the_tank_under_it_drives_away() {
    let mut world = fuelled(Level::empty(HALL), 200.0);
    let block = world.put("brick", [0.0, 3.0, 10.0]);
    drive(&mut world, Vec2::NEG_Y, 2);
    assert_eq!(world.blocks[block].centre.y, 1.0);
}
