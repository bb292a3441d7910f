//! Rooms that are not boxes: tanks and blocks stay in the playable space, however it was modelled.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use serde_json::json;

use super::Scratch;
use super::samples::Gltf;
use crate::assets::Assets;
use crate::game::Game;
use crate::sim::{Controller, Event, Level, Mode, Setup, Side, Skill, Struck, World};

/// Two arms, 20 m wide, that meet in the north-west. The north-east quarter is outside.
const L: [[f32; 2]; 6] = [
    [-20., -20.],
    [-20., 20.],
    [20., 20.],
    [20., 0.],
    [0., 0.],
    [0., -20.],
];

fn is_in_l(point: Vec2) -> bool {
    point.abs().max_element() < 20.0 && (point.x < 0.0 || point.y > 0.0)
}

/// An OBJ of polygons, each made of `wall`.
fn obj(polygons: impl IntoIterator<Item = Vec<Vec3>>) -> String {
    let mut text = "usemtl wall\n".to_owned();
    for corners in polygons {
        text.extend(
            corners
                .iter()
                .map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)),
        );
        let back = (1..=corners.len()).rev().map(|back| format!(" -{back}"));
        text += &format!("f{}\n", String::from_iter(back));
    }
    text
}

/// The floor, the ceiling and then the walls of the L, looking in.
fn l_room(offset: Vec3) -> Vec<Vec<Vec3>> {
    let at =
        |index: usize, height: f32| Vec3::new(L[index % 6][0], height, L[index % 6][1]) + offset;
    let floor = (0..6).map(|index| at(index, 0.0)).collect();
    let ceiling = (0..6).rev().map(|index| at(index, 12.0)).collect();
    let wall = |side| {
        vec![
            at(side, 0.0),
            at(side, 12.0),
            at(side + 1, 12.0),
            at(side + 1, 0.0),
        ]
    };
    [floor, ceiling]
        .into_iter()
        .chain((0..6).map(wall))
        .collect()
}

fn inside_out(mut polygons: Vec<Vec<Vec3>>) -> Vec<Vec<Vec3>> {
    polygons.iter_mut().for_each(|corners| corners.reverse());
    polygons
}

fn level_of(head: &str, polygons: Vec<Vec<Vec3>>) -> (anyhow::Result<Arc<Level>>, Assets) {
    let room = format!("{head}\nmeshes = [{{ model = 'shape' }}]\nblocks.count = 30");
    let scratch = Scratch::new()
        .with("rooms/mine.toml", room)
        .with("models/shape.obj", obj(polygons));
    let mut assets = scratch.load();
    (assets.room("mine").map(|room| room.level), assets)
}

fn world_of(head: &str, polygons: Vec<Vec<Vec3>>, seed: u64) -> World {
    let (level, mut assets) = level_of(head, polygons);
    let setup = Setup::new(Mode::Classic, &[Controller::Bot(Skill::Gunner); 4], seed);
    World::new(level.unwrap(), assets.rules().unwrap(), &setup).unwrap()
}

/// Of every tank and every block.
fn feet(world: &World) -> Vec<Vec3> {
    let blocks = (world.blocks.iter()).map(|(_, block)| block.centre - Vec3::Y * block.half_size.y);
    world
        .tanks
        .iter()
        .map(|tank| tank.position)
        .chain(blocks)
        .collect()
}

#[test]
fn an_l_is_played_inside_however_it_was_modelled() {
    let (plain, away) = (l_room(Vec3::ZERO), Vec3::new(31.0, -7.0, -12.0));
    let far = Vec3::new(500.0, 80.0, -300.0);
    for (name, head, polygons, offset) in [
        ("plain", "", plain.clone(), Vec2::ZERO),
        ("inside out", "", inside_out(plain.clone()), Vec2::ZERO),
        ("with no floor", "", plain[1..].to_vec(), Vec2::ZERO),
        ("far off, and high up", "", l_room(far), far.xz()),
        ("off the origin", "", l_room(away), away.xz()),
        (
            "in a far larger box",
            "size = [90, 30, 90]",
            plain.clone(),
            Vec2::ZERO,
        ),
    ] {
        let world = world_of(head, polygons, 1);
        for foot in feet(&world) {
            assert!(
                is_in_l(foot.xz() - offset) && foot.y < 11.0,
                "{name}: {foot}"
            );
        }
        assert!(
            world.tanks.iter().all(|tank| tank.position.y.abs() < 0.01),
            "{name}"
        );
        let contains = |x, z| (world.level).contains(Vec3::new(x + offset.x, 5.0, z + offset.y));
        assert!(contains(-0.1, -10.0) && !contains(0.1, -10.0), "{name}");
    }
}

#[test]
fn bots_fight_round_the_corner_and_no_shell_gets_out() {
    let mut game = Game::new(world_of("", l_room(Vec3::ZERO), 2));
    let mut bounces = 0;
    while game.world().outcome().is_none() {
        let is_bounce = |event: &&Event| matches!(event, Event::Bounced { .. });
        bounces += game.tick().iter().filter(is_bounce).count();
        assert!(
            game.world()
                .projectiles
                .iter()
                .all(|shell| is_in_l(shell.position.xz()))
        );
    }
    assert!(bounces > 0 && game.world().outcome().unwrap().winner.is_some());
}

#[test]
fn faces_are_drawn_looking_into_the_room() {
    let (level, mut assets) = level_of("", inside_out(l_room(Vec3::ZERO)));
    let scenery = assets.scenery(&level.unwrap());
    let mut triangles = 0;
    for surface in scenery
        .fixtures
        .iter()
        .flat_map(|fixture| &fixture.surfaces)
    {
        for corners in &surface.indices {
            let [a, b, c] = corners.map(|corner| surface.positions[corner as usize]);
            let before = (a + b + c) / 3.0 + (b - a).cross(c - a).normalize();
            assert!(is_in_l(before.xz()) && (0.0..12.0).contains(&before.y));
            triangles += 1;
        }
    }
    assert_eq!(triangles, 4 + 4 + 6 * 2);
    assert_eq!(
        scenery.fixtures[0].surfaces[0].texture.as_deref(),
        Some("wall")
    );
    assert!(
        scenery
            .lights
            .iter()
            .all(|light| is_in_l(light.position.xz()))
    );
}

/// A strip from north to south, looking up.
fn strip(from: Vec2, to: Vec2) -> Vec<Vec3> {
    vec![
        from.extend(-25.0),
        from.extend(25.0),
        to.extend(25.0),
        to.extend(-25.0),
    ]
}

#[test]
fn a_sheet_from_wall_to_wall_is_ground_whichever_way_it_looks() {
    let sheet = vec![strip(vec2(-25.0, 3.2), vec2(25.0, 3.2))];
    for polygons in [sheet.clone(), inside_out(sheet)] {
        let world = world_of("size = [50, 16, 50]", polygons, 1);
        assert!(feet(&world).iter().all(|foot| foot.y > 3.19));
    }
}

#[test]
fn a_canyon_is_played_on_its_floor_under_a_sun() {
    let profile = [
        [-40., 14.],
        [-13., 14.],
        [-12., 0.],
        [12., 0.],
        [13., 14.],
        [40., 14.],
    ]
    .map(Vec2::from);
    let canyon = Vec::from_iter(profile.windows(2).map(|pair| strip(pair[0], pair[1])));
    assert!(
        feet(&world_of("", canyon.clone(), 1))
            .iter()
            .all(|foot| foot.x.abs() < 12.5)
    );
    let (level, mut assets) = level_of("", canyon);
    let scenery = assets.scenery(&level.unwrap());
    assert!(scenery.sun.is_some() && scenery.sky.is_some());
    let drawn = scenery.walls.iter().filter(|wall| !wall.indices.is_empty());
    assert_eq!(drawn.count(), 1);
}

#[test]
fn a_mesh_too_small_to_play_in_says_so() {
    let mut model = l_room(Vec3::ZERO);
    model
        .iter_mut()
        .flatten()
        .for_each(|corner| *corner /= 20.0);
    let error = level_of("", model).0.unwrap_err().to_string();
    assert!(
        error.contains("mine.toml") && error.contains("2.0 by 0.6 by 2.0 m"),
        "{error}"
    );
}

#[test]
fn a_changed_room_keeps_what_still_fits_and_moves_the_rest_in() {
    let square = vec![strip(vec2(-20.0, 0.0), vec2(20.0, 0.0))];
    let l = level_of("", l_room(Vec3::ZERO)).0.unwrap();
    let mut moved = 0;
    for seed in 0..4 {
        let before = world_of("size = [40, 12, 40]", square.clone(), seed);
        let after = before.reshaped(Arc::clone(&l)).unwrap();
        assert!(feet(&after).iter().all(|foot| is_in_l(foot.xz())));
        assert!(after.blocks.len() > 0);
        for (old, new) in before.tanks.iter().zip(&after.tanks) {
            moved += usize::from(old.position.xz() != new.position.xz());
            if old.position.x < -3.0 {
                assert_eq!((old.position.xz(), old.aim), (new.position.xz(), new.aim));
            }
        }
    }
    assert!(moved > 0);
}

#[test]
fn a_models_lights_and_spawns_count_only_where_the_room_is_its_meshes() {
    let mut markers = Gltf::square();
    let lamp = json!({ "type": "point", "color": [1, 0, 0], "range": 17 });
    markers.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [lamp] } });
    markers.json["nodes"] = json!([
        { "mesh": 0, "children": [1, 2, 3] },
        { "name": "Spawn2", "translation": [12, 0, 10] },
        { "name": "spawn1", "translation": [-10, 0, -12] },
        { "translation": [-8, 6, 8], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
    ]);
    let meshes = "meshes = [{ model = 'shape' }, { model = 'markers', solid = false }]";
    let scratch = Scratch::new()
        .with("rooms/shaped.toml", meshes)
        .with("rooms/boxed.toml", format!("size = [41, 13, 41]\n{meshes}"))
        .with("models/shape.obj", obj(l_room(Vec3::ZERO)))
        .with("models/markers.glb", markers.glb());
    let mut assets = scratch.load();
    assert!(assets.room("boxed").unwrap().level.spawn_areas.is_empty());

    let level = assets.room("shaped").unwrap().level;
    let lights = &assets.scenery(&level).lights;
    let lights = Vec::from_iter(
        lights
            .iter()
            .map(|light| (light.position, light.color.round(), light.radius)),
    );
    assert_eq!(lights, [(Vec3::new(-8.0, 6.0, 8.0), Vec3::X, 17.0)]);
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    let world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
    let starts = Vec::from_iter(world.tanks.iter().map(|tank| tank.position.xz()));
    assert_eq!(starts, [vec2(-10.0, -12.0), vec2(12.0, 10.0)]);
}

#[test]
fn a_dome_whose_faces_look_out_is_a_room_and_not_a_hill() {
    let ring = |radius: f32, height: f32| {
        let corner =
            |side: u8| Vec2::from_angle(f32::from(side) * std::f32::consts::FRAC_PI_4) * radius;
        Vec::from_iter((0..8).map(corner).map(|at| Vec3::new(at.x, height, at.y)))
    };
    let rings = [ring(24.0, 0.0), ring(22.0, 9.0), ring(9.0, 22.0)];
    let mut dome = vec![rings[0].clone(), rings[2].iter().rev().copied().collect()];
    for pair in rings.windows(2) {
        let side = |at: usize| {
            vec![
                pair[0][at],
                pair[1][at],
                pair[1][(at + 1) % 8],
                pair[0][(at + 1) % 8],
            ]
        };
        dome.extend((0..8).map(side));
    }
    let world = world_of("", dome, 1);
    assert!(world.tanks.iter().all(|tank| tank.position.y.abs() < 0.01));

    // Its ground is a floor, off which a shell has not banked.
    let from = Vec3::new(1.0, 5.0, 2.0);
    let surface = |way: Vec3| {
        world
            .level
            .surface_of(&world.level.cast_ray(from, from + way * 50.0).unwrap())
    };
    assert_eq!(
        [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Y].map(surface),
        [Side::Floor, Side::East, Side::West, Side::Ceiling].map(Struck::Room)
    );
}
