//! glTF's animation, morphing, instancing and lights. Expected values are worked out from its specification.

use glam::Vec3;
use serde_json::json;

use super::samples::{Gltf, floats, md2};
use super::{error_of, model};
use crate::assets::model::{Action, LightKind, Model, bounds_of};

const FLOAT: u32 = 5126;

/// The greatest corner of the model, as its first clip poses it.
fn corner_at(model: &Model, seconds: f32) -> Vec3 {
    bounds_of(&model.posed(&model.pose(&model.clips[0], seconds))).1
}

#[track_caller]
fn assert_near(got: Vec3, wanted: [f32; 3]) {
    assert!(got.abs_diff_eq(wanted.into(), 1e-4), "{got}");
}

#[test]
fn keys_are_interpolated_in_three_ways_and_hold_at_the_ends() {
    let up = |heights: &[f32]| Vec::from_iter(heights.iter().flat_map(|y| [0.0, *y, 0.0]));
    for (interpolation, values, at_a_quarter) in [
        ("STEP", up(&[0.0, 4.0]), 0.0),
        ("LINEAR", up(&[0.0, 4.0]), 1.0),
        // 2 s * 3 * (t³ - 2t² + t) + 4 * (3t² - 2t³) + 2 s * 1 * (t³ - t²), at t = 1/4.
        ("CUBICSPLINE", up(&[9.0, 0.0, 3.0, 1.0, 4.0, 9.0]), 1.375),
    ] {
        let mut gltf = Gltf::square();
        gltf.animate("Rise", 0, "translation", &[1.0, 3.0], &values);
        gltf.json["animations"][0]["samplers"][0]["interpolation"] = json!(interpolation);
        let model = model(&gltf.glb(), "").unwrap();
        assert_eq!(model.clips[0].seconds, 3.0);
        for (seconds, height) in [(0.0, 0.0), (1.5, at_a_quarter), (9.0, 4.0)] {
            assert_near(corner_at(&model, seconds), [1.0, height, 0.0]);
        }
    }
}

#[test]
fn a_rotation_takes_the_short_way_at_an_even_rate_and_carries_children() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"] = json!([{ "children": [1] }, { "mesh": 0 }]);
    // A quarter turn about z, with the sign that would go the long way round.
    let half = -std::f32::consts::FRAC_1_SQRT_2;
    gltf.animate(
        "Tip",
        0,
        "rotation",
        &[0.0, 3.0],
        &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, half, half],
    );
    assert_near(
        corner_at(&model(&gltf.glb(), "").unwrap(), 1.0),
        [0.75_f32.sqrt(), 0.5, 0.0],
    );
}

#[test]
fn a_second_set_of_joints_pulls_too() {
    let mut gltf = Gltf::square();
    let [first, second] = [0, 1].map(|joint| gltf.accessor(&[joint; 16], 5121, "VEC4", 4));
    let [light, heavy] = [0.25, 0.75].map(|weight| {
        gltf.accessor(
            &floats(&[weight, 0.0, 0.0, 0.0].repeat(4)),
            FLOAT,
            "VEC4",
            4,
        )
    });
    gltf.primitive()["attributes"] = json!({
        "POSITION": 0, "JOINTS_0": first, "WEIGHTS_0": light, "JOINTS_1": second, "WEIGHTS_1": heavy,
    });
    gltf.json["skins"] = json!([{ "joints": [1, 2] }]);
    gltf.json["nodes"] = json!([{ "mesh": 0, "skin": 0 }, {}, { "translation": [0, 4, 0] }]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1, 2]);
    gltf.animate("Lift", 2, "translation", &[0.0], &[0.0, 8.0, 0.0]);
    let model = model(&gltf.glb(), "").unwrap();
    assert_near(bounds_of(&model.surfaces()).1, [1.0, 3.0, 0.0]);
    assert_near(corner_at(&model, 0.0), [1.0, 6.0, 0.0]);
}

#[test]
fn morph_weights_come_from_the_clip_or_else_the_node_or_else_the_mesh() {
    let mut gltf = Gltf::square();
    let rise = gltf.accessor(&floats(&[0.0, 2.0, 0.0].repeat(4)), FLOAT, "VEC3", 4);
    gltf.primitive()["targets"] = json!([{ "POSITION": rise }]);
    gltf.json["meshes"][0]["weights"] = json!([0.5]);
    let height = |gltf: &Gltf| bounds_of(&model(&gltf.glb(), "").unwrap().surfaces()).1.y;
    assert_eq!(height(&gltf), 1.0);
    gltf.json["nodes"][0]["weights"] = json!([1]);
    assert_eq!(height(&gltf), 2.0);
    gltf.animate("Swell", 0, "weights", &[0.0, 1.0], &[0.0, 3.0]);
    assert_near(
        corner_at(&model(&gltf.glb(), "").unwrap(), 0.5),
        [1.0, 3.0, 0.0],
    );
}

#[test]
fn instances_are_placed_within_their_node() {
    let mut gltf = Gltf::square();
    let places = gltf.accessor(&floats(&[1.0, 0.0, 0.0, 5.0, 0.0, 0.0]), FLOAT, "VEC3", 2);
    gltf.json["nodes"][0]["scale"] = json!([2, 1, 1]);
    gltf.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": places } } });
    let model = model(&gltf.glb(), "").unwrap();
    let (min, max) = bounds_of(&model.surfaces());
    assert_eq!((model.triangle_count(), min.x, max.x), (4, 2.0, 12.0));
}

#[test]
fn lights_and_empties_have_their_places() {
    let mut gltf = Gltf::square();
    gltf.json["extensions"] = json!({ "KHR_lights_punctual": { "lights": [
        { "type": "point", "color": [1, 0.214, 0], "intensity": 30, "range": 8 },
    ] } });
    gltf.json["nodes"] = json!([
        { "mesh": 0, "translation": [0, 1, 0], "children": [1, 2] },
        { "translation": [2, 3, 0], "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "name": "spawn.001", "translation": [7, 0, 0] },
    ]);
    let model = model(&gltf.glb(), "").unwrap();
    let [light] = model.lights[..] else { panic!() };
    assert_eq!(
        (light.kind, light.intensity, light.range),
        (LightKind::Point, 30.0, Some(8.0))
    );
    assert_near(light.position, [2.0, 4.0, 0.0]);
    assert_near(light.color, [1.0, 0.5, 0.0]);
    let empties = model
        .empties()
        .map(|node| (&*node.name, node.transform.translation.to_array()));
    assert_eq!(Vec::from_iter(empties), [("spawn.001", [7.0, 1.0, 0.0])]);
}

#[test]
fn an_unknown_extension_is_refused_by_name_only_if_it_is_required() {
    let mut gltf = Gltf::square();
    gltf.json["extensionsUsed"] = json!(["ACME_fur"]);
    let dropped = model(&gltf.glb(), "").unwrap().dropped;
    assert_eq!(Vec::from_iter(dropped), ["the extension ACME_fur"]);
    gltf.json["extensionsRequired"] = json!(["ACME_fur"]);
    assert!(error_of(model(&gltf.glb(), "")).contains("ACME_fur"));
}

#[test]
fn a_damaged_clip_costs_only_itself() {
    let mut gltf = Gltf::square();
    gltf.animate("Short", 0, "scale", &[0.0, 1.0], &[1.0; 3]);
    gltf.animate("Whole", 0, "scale", &[0.0, 1.0], &[1.0; 6]);
    let clips = model(&gltf.glb(), "").unwrap().clips;
    assert_eq!(
        Vec::from_iter(clips.iter().map(|clip| &clip.name)),
        ["Whole"]
    );
}

#[test]
fn clips_are_chosen_by_their_names() {
    for (names, wanted) in [
        (
            "Sit_Idle Block_Attack Idle Running Walking_Backwards Walking_A Death_Pose Death_A 1H_Melee_Attack",
            ["Idle", "Walking_A", "1H_Melee_Attack", "Death_A"],
        ),
        (
            "Rig|BatFlying Rig|BatBite Rig|BatDie",
            ["", "Rig|BatFlying", "Rig|BatBite", "Rig|BatDie"],
        ),
        ("Tank_Backwards Tank_Forward", ["", "Tank_Forward", "", ""]),
        ("mixamo.com Soldier", ["", "mixamo.com", "", ""]),
    ] {
        let mut gltf = Gltf::square();
        for name in names.split(' ') {
            gltf.animate(name, 0, "scale", &[1.0], &[1.0; 3]);
        }
        let model = model(&gltf.glb(), "").unwrap();
        let chosen = Action::ALL.map(|action| model.clip_for(action).map_or("", |clip| &clip.name));
        assert_eq!(chosen, wanted);
    }
}

#[test]
fn an_md2s_numbered_frames_are_a_clip_that_loops() {
    let model = model(&md2(""), "").unwrap();
    assert_eq!(
        (&*model.clips[0].name, model.clips[0].seconds),
        ("run", 0.2)
    );
    for (seconds, height) in [(0.05, 0.5), (0.1, 1.0), (0.175, 0.25)] {
        assert_near(corner_at(&model, seconds), [0.0, height, 0.0]);
    }
}
