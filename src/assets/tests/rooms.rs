//! A room's file gives the right level and the same scenery, or the line of its mistake.

use std::sync::Arc;

use glam::Vec3;
use serde_json::json;

use super::samples::{Gltf, obj_box};
use super::{RED, Scratch, assert_messages, picture};
use crate::assets::description::{PlacedBox, RoomDescription};
use crate::assets::{Assets, bounds_of};
use crate::sim::{Controller, Level, Mesh, Mode, Setup, Side, World};

const STONE: u8 = 1;
const METAL: u8 = 2;
const WOOD: u8 = 3;
const GLASS: u8 = 4;
const ELECTRIC: u8 = 5;

/// `kit` is three squares: one of `planks` that glows with `wires`, and its children, which are a
/// plain one of the material `Steel` and one of the unlisted `moss`.
fn pack_with(room: &str) -> Scratch {
    let mut kit = Gltf::square();
    let with_material = |material: usize| json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": material }] });
    let textured = |index| json!({ "baseColorTexture": { "index": index } });
    kit.json["meshes"] = (0..3).map(with_material).collect();
    kit.json["images"] =
        json!([{ "uri": "Planks.png" }, { "uri": "wires.png" }, { "uri": "moss.png" }]);
    kit.json["textures"] = json!([{ "source": 0 }, { "source": 1 }, { "source": 2 }]);
    kit.json["materials"] = json!([
        { "name": "Steel", "pbrMetallicRoughness": textured(0), "emissiveTexture": { "index": 1 } },
        { "name": "Steel" },
        { "name": "Steel", "pbrMetallicRoughness": textured(2) },
    ]);
    kit.json["nodes"] = json!([
        { "name": "wrapper", "children": [1] },
        { "mesh": 0, "children": [2, 3] },
        { "mesh": 1 },
        { "mesh": 2 },
    ]);
    (Scratch::new().with("rooms/mine.toml", format!("size = '40 10 30'\n{room}")))
        .with("models/kit.glb", kit.glb())
        .with("materials.txt", "planks 3  wires 5  steel 2  pane 4")
        .with("textures/planks.png", picture(RED))
        .with("textures/pane.png", picture(RED))
        .with("models/wires.png", picture(RED))
        .with("models/moss.png", picture(RED))
}

fn level_of(room: &str) -> (Arc<Level>, Assets, Scratch) {
    let scratch = pack_with(room);
    let mut assets = scratch.load();
    (assets.room("Mine").unwrap().level, assets, scratch)
}

/// One for each pair of triangles.
fn square_materials(mesh: &Mesh) -> Vec<u8> {
    mesh.triangles()
        .step_by(2)
        .map(|(_, material)| material.0)
        .collect()
}

#[test]
fn walls_blocks_and_boxes_get_the_material_of_their_texture() {
    let (level, mut assets, _pack) = level_of(
        "surfaces = { floor = 'PLANKS.png', ceiling = 'wall', walls = { texture = 'pane', repeat = 2 }, east = 'wall' }
        blocks = { count = 4, mix = [{ texture = 'pane' }, { texture = 'planks', size = '1 2 3' }] }
        boxes = [{ position = [0, 1, 0], size = [2, 2, 2], texture = 'pane', top = 'planks' }]",
    );
    assert_eq!(
        level.surfaces.map(|material| material.0),
        [WOOD, STONE, GLASS, GLASS, STONE, GLASS]
    );
    assert_eq!(
        [0, 1].map(|kind| level.blocks.mix[kind].material.0),
        [GLASS, WOOD]
    );
    for (corners, material) in level.mesh.triangles() {
        let is_top = corners.iter().all(|corner| corner.y == 2.0);
        assert_eq!(material.0, if is_top { WOOD } else { GLASS });
    }
    assert_messages(&assets.messages(), &[]);
}

#[test]
fn each_mesh_option_chooses_the_materials() {
    for (options, wanted) in [
        ("", &[WOOD, METAL, STONE][..]),
        ("children = false", &[WOOD]),
        ("material = 'Glass'", &[GLASS; 3]),
        ("material = 0\nfallback_material = 4", &[0; 3]),
        ("fallback_material = 4", &[WOOD, METAL, GLASS]),
        ("layer = 'emissive'", &[ELECTRIC, METAL, STONE]),
        ("solid = false", &[]),
    ] {
        let (level, ..) = level_of(&format!("[[meshes]]\nmodel = 'kit'\n{options}"));
        assert_eq!(square_materials(&level.mesh), wanted, "{options}");
    }
}

#[test]
fn an_unlisted_texture_is_stone_with_one_warning() {
    let (level, mut assets, _pack) =
        level_of("[[meshes]]\nmodel = 'kit'\ncopies = 2\n[[meshes]]\nmodel = 'kit'");
    assets.scenery(&level);
    assert_eq!(level.mesh.triangles().len(), 3 * 6);
    assert_messages(
        &assets.messages(),
        &[&["rooms/mine.toml:3:", "`moss` is not in materials.txt"]],
    );
}

#[test]
fn a_mesh_is_scaled_then_turned_then_moved_alike_for_rules_and_eye() {
    let (level, mut assets, _pack) = level_of(
        "[[meshes]]\nmodel = 'kit'\nchildren = false\nscale = [4, 1, 2]\nrotation = '0 90 0'\nposition = [10, 1, 0]",
    );
    let fixture = &assets.scenery(&level).fixtures[0];
    // A turn to the left takes +x to -z, and -z to -x.
    let (min, max) = bounds_of(&fixture.surfaces);
    assert!(
        min.abs_diff_eq(Vec3::new(8.0, 1.0, -4.0), 1e-5)
            && max.abs_diff_eq(Vec3::new(10.0, 1.0, 0.0), 1e-5)
    );
    assert_eq!(level.mesh.vertices(), fixture.surfaces[0].positions);
}

#[test]
fn walls_face_in_and_boxes_face_out() {
    let (level, mut assets, _pack) = level_of(
        "boxes = [{ position = [0, 5, 0], size = [1, 2, 3], rotation = [10, 20, 30], texture = 'wall' }]",
    );
    let scenery = assets.scenery(&level);
    let faces_centre = |[a, b, c]: [Vec3; 3]| (b - a).cross(c - a).dot(Vec3::Y * 5.0 - a) > 0.0;
    assert!(
        scenery
            .walls
            .iter()
            .flat_map(|wall| wall.triangles())
            .all(faces_centre)
    );
    assert!(
        !scenery.fixtures[0].surfaces[0]
            .triangles()
            .any(faces_centre)
    );
    let north = &scenery.walls[Side::North as usize];
    assert_eq!(
        bounds_of([north]),
        (Vec3::new(-20.0, 0.0, -15.0), Vec3::new(20.0, 10.0, -15.0))
    );
    // 40 m by 10 m, at 4 m a repeat, with a whole repeat standing on the floor.
    assert_eq!((north.uvs[2] - north.uvs[0]).to_array(), [10.0, -2.5]);
    assert_eq!(north.uvs[0].y.fract(), 0.0);
}

#[test]
fn movers_are_boxes_or_models_on_a_path_or_a_spin() {
    let (level, mut assets, _pack) = level_of(
        "[[movers]]\nsize = [2, 1, 2]\ntexture = 'planks'\nposition = [5, 1, 0]\npath = ['0 4 0']\nseconds = 8
        [[movers]]\nmodel = 'kit'\nscale = 3\nmaterial = 'metal'\nspin = [0, 90, 0]",
    );
    let [lift, fan] = &level.movers[..] else {
        panic!("there should be two movers")
    };
    assert_eq!(square_materials(&lift.mesh), [WOOD; 6]);
    assert_eq!(lift.pose(4.0).position, Vec3::new(5.0, 5.0, 0.0));
    assert_eq!(square_materials(&fan.mesh), [METAL; 3]);
    assert!(
        fan.pose(1.0)
            .to_world(Vec3::X)
            .abs_diff_eq(Vec3::NEG_Z, 1e-5)
    );
    assert_eq!(bounds_of(&assets.scenery(&level).movers[1]).1.x, 3.0);
    assert_eq!(level.mesh.triangles().len(), 0);
}

#[test]
fn another_room_has_nothing_of_the_last() {
    let scratch =
        pack_with("[[meshes]]\nmodel = 'kit'").with("rooms/bare.toml", "size = [9, 9, 9]");
    let mut assets = scratch.load();
    let first = Arc::downgrade(&assets.room("mine").unwrap().level);
    let bare = assets.room("bare").unwrap().level;
    assert!(first.upgrade().is_none() && bare.mesh.vertices().is_empty());
    assert!(assets.scenery(&bare).fixtures.is_empty());
}

#[test]
fn a_level_without_its_pack_is_dressed_by_material() {
    let (level, ..) = level_of(
        "surfaces.floor = 'pane'\nblocks.mix = [{ texture = 'planks' }]
        boxes = [{ position = [0, 1, 0], size = [2, 2, 2], texture = 'planks' }]",
    );
    let mut base = Assets::base();
    let scenery = base.scenery(&level);
    assert_eq!(scenery.walls[Side::Floor as usize].paint_name(), "glass");
    let surface = &scenery.fixtures[0].surfaces[0];
    assert_eq!(
        (surface.paint_name().as_str(), surface.area()),
        ("wood", 24.0)
    );
    assert_eq!(base.block_texture(&level.blocks.mix[0]), "wood");
    assert!(!scenery.lights.is_empty());
}

#[test]
fn in_a_match_new_lights_show_at_once_and_a_new_shape_waits() {
    let room = |height: u8, glow: u8| {
        format!(
            "size = [20, {height}, 20]\nlights = [{{ position = [0, 5, 0], intensity = {glow} }}]"
        )
    };
    let scratch = Scratch::new().with("rooms/mine.toml", room(9, 1));
    let mut assets = scratch.load();
    let level = assets.room("mine").unwrap().level;
    for (height, glow) in [(9, 2), (12, 3)] {
        scratch.write("rooms/mine.toml", room(height, glow));
        assets.refresh_now();
        assert_eq!(assets.scenery(&level).lights[0].intensity, 2.0);
    }
    assert_eq!(assets.room("mine").unwrap().level.size.y, 12.0);
}

#[test]
fn a_room_described_in_code_has_its_own_scenery() {
    let description = RoomDescription {
        size: Some(Vec3::splat(20.0)),
        boxes: vec![PlacedBox::new(Vec3::Y, Vec3::ONE, "girder")],
        ..RoomDescription::default()
    };
    let mut assets = Assets::base();
    let level = assets.described_room("made", &description).unwrap().level;
    assert_eq!(
        assets.scenery(&level).fixtures[0].surfaces[0].paint_name(),
        "girder"
    );
}

#[test]
fn mistakes_in_a_room_have_their_lines() {
    let room = "[[meshes]]\nmodel = 'kitt'\n[[meshes]]\nmodel = 'kit'\nmaterial = 'cheese'\nfallback_material = 77
        [[movers]]\nsize = [1, 1, 1]\n[[spawns]]\nmin = [90, 0]\nmax = [99, 1]";
    assert_messages(
        &pack_with(room).check().errors,
        &[
            &["rooms/mine.toml:3:", "`kit`?"],
            &["rooms/mine.toml:6:", "`cheese`"],
            &["rooms/mine.toml:7:", "`77`"],
            &["rooms/mine.toml:8:", "`size` and `texture`"],
            &["rooms/mine.toml:10:", "outside the room"],
        ],
    );
}

#[test]
fn copies_cannot_multiply_past_the_limits() {
    let cubes = obj_box("cube", "wall", [0.0; 3], [1.0; 3]).repeat(200);
    let scratch =
        pack_with("meshes = [{ model = 'cubes', copies = 1000 }]").with("models/cubes.obj", cubes);
    assert_messages(
        &scratch.check().errors,
        &[&["rooms/mine.toml:2:", "2400000 triangles"]],
    );
}

#[test]
fn a_match_starts_on_a_terrain_of_a_hundred_thousand_triangles() {
    const CELLS: usize = 224;
    let mut obj = "usemtl dirt\n".to_owned();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let [x, z] = [column, row].map(|step| step as f32 / CELLS as f32 - 0.5);
        obj += &format!("v {x} {} {z}\n", 2.0 + (x * 9.0).sin() * (z * 7.0).cos());
        if row > 0 && column > 0 {
            obj += &format!("f -1 -{} -{} -2\n", CELLS + 2, CELLS + 3);
        }
    }
    let room = "blocks.count = 20\nmeshes = [{ model = 'land', scale = [40, 1, 30] }]";
    let scratch = pack_with(room).with("models/land.obj", obj);
    let mut assets = scratch.load();
    let level = assets.room("mine").unwrap().level;
    assert_eq!(level.mesh.triangles().len(), 100_352);
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    let world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
    assert!(
        world
            .tanks
            .iter()
            .all(|tank| (1.0..=3.0).contains(&tank.position.y))
    );
}

#[test]
fn check_doubts_parts_that_are_lost_or_vast() {
    let room = "size = [30, 10, 30]
        [[boxes]]\ntexture = 'wall'\nposition = [900, 1, 0]\nsize = [1, 1, 1]
        [[boxes]]\ntexture = 'wall'\nposition = [0, 9, 0]\nsize = [200, 1, 1]
        [[lights]]\nposition = [0, 50, 0]";
    assert_messages(
        &Scratch::new().with("rooms/odd.toml", room).check().warnings,
        &[
            &["odd.toml:2:", "outside the room"],
            &["odd.toml:6:", "200 m across"],
            &["odd.toml:10:", "does not reach"],
        ],
    );
}

#[test]
fn a_room_in_play_keeps_its_shape_but_takes_up_saved_light() {
    let scratch = Scratch::new().with("rooms/mine.toml", "size = [30, 10, 30]");
    let mut assets = scratch.load();
    let level = assets.room("mine").unwrap().level;
    scratch.write(
        "rooms/mine.toml",
        "size = [30, 10, 30]\nambient = [1, 0, 0]
        boxes = [{ texture = 'wall', position = [0, 1, 0], size = [2, 2, 2] }]",
    );
    assert!(assets.refresh_now());
    let scenery = assets.scenery(&level);
    assert_eq!(
        (scenery.ambient, scenery.fixtures.len()),
        (glam::Vec3::X, 0)
    );
}
