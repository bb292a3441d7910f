//! Which clip the stage plays, told by the height at which each clip holds a red triangle.

use base64::Engine;
use glam::Vec3;
use serde_json::json;

use crate::assets::Assets;
use crate::render::Camera;
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Controller, Event, Mode, Setup, TICK_SECONDS, World};
use crate::view::stage::{Marks, Stage};

/// Each lasts half a second, and the nth holds the model n units up.
const CLIPS: [&str; 4] = ["Idle", "Walk", "Attack", "Death"];

fn gltf() -> String {
    let corners = [-1.3, 0.0, 1.7, 1.3, 0.0, 1.7, 0.0, 0.0, -1.7];
    let heights = (1..=4_u8).flat_map(|height| [0.0, f32::from(height), 0.0]);
    let numbers = corners.into_iter().chain([0.5]).chain(heights);
    let bytes = Vec::from_iter(numbers.flat_map(f32::to_le_bytes));
    let encoded = base64::engine::general_purpose::STANDARD.encode(&bytes);
    let accessor = |first: usize, shape: &str, count: usize| json!({ "bufferView": 0, "byteOffset": first * 4, "componentType": 5126, "type": shape, "count": count });
    let mut accessors = vec![accessor(0, "VEC3", 3), accessor(9, "SCALAR", 1)];
    accessors.extend((0..4).map(|clip| accessor(10 + 3 * clip, "VEC3", 1)));
    let clip = |(number, name)| {
        let channel = json!({ "sampler": 0, "target": { "node": 0, "path": "translation" } });
        json!({ "name": name, "samplers": [{ "input": 1, "output": number }], "channels": [channel] })
    };
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] } }],
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:;base64,{encoded}") }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": accessors,
        "animations": Vec::from_iter((2..).zip(CLIPS).map(clip)),
    });
    document.to_string()
}

/// With the model, its settings and a room that has no lamps.
fn assets_with(model: &str, settings: &str, room: &str) -> (Assets, tempfile::TempDir) {
    let pack = tempfile::tempdir().unwrap();
    for (name, text) in [
        (format!("models/{model}.gltf"), gltf()),
        (format!("models/{model}.toml"), settings.to_owned()),
        (
            "rooms/test.toml".to_owned(),
            format!("size = [20, 9, 20]\nlights = []\n{room}"),
        ),
    ] {
        let path = pack.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    (Assets::load(&[pack.path()]).unwrap(), pack)
}

fn duel(assets: &mut Assets, first_tank: Option<&str>) -> World {
    let mut setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    setup.players[0].tank = first_tank.map(str::to_owned);
    World::new(
        assets.room("test").unwrap().level,
        assets.rules().unwrap(),
        &setup,
    )
    .unwrap()
}

/// The clip of each copy of the model in the scene, which stands near `place`.
fn playing(stage: &mut Stage, world: &World, place: Vec3) -> Vec<&'static str> {
    let camera = Camera::looking_at(place + Vec3::new(0.0, 8.0, 8.0), place, 1.0);
    stage.compose(world, 1.0, &camera, &Marks::default());
    let red = (stage.scene.instances.iter())
        .filter(|own| own.tint.x > 0.0 && own.tint.y + own.tint.z == 0.0);
    let clip = |instance: &crate::render::Instance| {
        let mesh = &stage.render_assets.library.meshes[instance.mesh];
        let (centre, _) = mesh.bounds_after(&instance.transform);
        CLIPS[(centre.y - place.y).round() as usize - 1]
    };
    red.map(clip).collect()
}

fn wait(stage: &mut Stage, world: &mut World, ticks: u32, events: &[Event]) {
    for tick in 0..ticks {
        world.tick += 1;
        stage.observe(world, if tick == 0 { events } else { &[] });
        stage.advance(TICK_SECONDS);
    }
}

#[test]
fn a_rooms_mesh_plays_the_clip_that_it_names() {
    let meshes = "meshes = [{ model = 'sign', clip = 'attack', solid = false }]";
    let (mut assets, _pack) = assets_with("sign", "", meshes);
    let world = duel(&mut assets, None);
    assert_eq!(
        playing(&mut Stage::new(&mut assets, &world), &world, Vec3::ZERO),
        ["Attack"]
    );
}

#[test]
fn only_the_player_who_chose_a_tank_drives_it_and_it_plays_every_clip() {
    let (mut assets, _pack) = assets_with("tanks/kite", "team = []\nbarrel = []", "");
    let mut world = duel(&mut assets, Some("kite"));
    let (mut stage, place) = (Stage::new(&mut assets, &world), world.tanks[0].position);
    assert_eq!(playing(&mut stage, &world, place), ["Idle"]);
    stage.tanks.recoil(0);
    // By now the recoil has stopped rocking it.
    wait(&mut stage, &mut world, 28, &[]);
    assert_eq!(playing(&mut stage, &world, place), ["Attack"]);
    world.tanks[0].steering = glam::Vec2::X;
    wait(&mut stage, &mut world, 5, &[]);
    assert_eq!(playing(&mut stage, &world, place), ["Walk"]);
    world.tanks[0].life = 0.0;
    wait(&mut stage, &mut world, 90, &[]);
    assert_eq!(playing(&mut stage, &world, place), ["Death"]);
}

#[test]
fn an_enemy_stands_walks_attacks_dies_and_is_gone() {
    // enemies.toml enlarges a crawler by 1.3.
    let (mut assets, _pack) = assets_with("crawler", "scale = 0.77", "");
    let mut world = (assets.dungeon(&Setup::new(Mode::Dungeon, &[Controller::Human], 1))).unwrap();
    let (kind, place) = (
        world.dungeon.rules.enemy_named("crawler").unwrap(),
        world.tanks[0].position,
    );
    world.dungeon.enemies.clear();
    world.dungeon.add_enemy(kind, place);
    let mut stage = Stage::new(&mut assets, &world);
    let mut after = |world: &mut World, ticks, events: &[Event]| {
        wait(&mut stage, world, ticks, events);
        playing(&mut stage, world, place)
    };
    assert_eq!(after(&mut world, 1, &[]), ["Idle"]);
    world.dungeon.enemies[0].previous_position.x -= 0.1;
    assert_eq!(after(&mut world, 1, &[]), ["Walk"]);
    world.dungeon.enemies[0].bite_ticks = 60;
    assert_eq!(after(&mut world, 20, &[]), ["Attack"]);
    assert_eq!(after(&mut world, 20, &[]), ["Walk"]);
    world.dungeon.enemies.clear();
    let death = Event::Dungeon(DungeonEvent::EnemyDestroyed {
        kind,
        tank: None,
        position: place,
        score: 0,
        is_banked: false,
    });
    assert_eq!(after(&mut world, 20, &[death]), ["Death"]);
    assert!(after(&mut world, 90, &[]).is_empty());
}
