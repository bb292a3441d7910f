//! Models give the shapes and paints that were written, or a reason why not.

use base64::Engine;
use glam::{Vec2, Vec3, Vec4};
use serde_json::json;

use super::samples::{Gltf, floats, md2, shorts, three_ds};
use super::{error_of, model};
use crate::assets::{Surface, bounds_of};

fn only_surface(bytes: &[u8], extension: &str) -> Surface {
    let [surface] = model(bytes, extension)
        .unwrap()
        .surfaces()
        .try_into()
        .unwrap();
    surface
}

fn assert_faces(surface: &Surface, direction: Vec3) {
    for [a, b, c] in surface.triangles() {
        assert!(
            (b - a)
                .cross(c - a)
                .normalize()
                .abs_diff_eq(direction, 1e-4)
        );
    }
    assert!(
        surface
            .normals
            .iter()
            .all(|normal| normal.abs_diff_eq(direction, 1e-4))
    );
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_corner() {
    // A U: a 3x2 rectangle less a 1x1 notch.
    let corners = "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\n";
    for first in 0..8 {
        let face: String = (0..8)
            .map(|step| format!(" {}", (first + step) % 8 + 1))
            .collect();
        let surface = only_surface(format!("{corners}f{face}").as_bytes(), "obj");
        assert_eq!(surface.area(), 5.0);
        assert_faces(&surface, Vec3::Z);
    }
}

#[test]
fn obj_is_read_as_exporters_write_it() {
    for text in [
        "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nf 1 2 3",
        "\u{feff}v\t0 0 0 1\r\nv  1.5e0 0 0 # note\r\nv 0 +2 0\r\nl 1 2\r\nf -3 -2 -1 \r\n",
        "v 0 0 0\nv 1,5 0,0 0\nv 0 2 0\nf 1/1/1 2/2/2 \\\n3/3/3",
        "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nvn nan nan nan\nvt 0.5\nf 1//1 2/1/1 3//",
    ] {
        let surface = only_surface(text.as_bytes(), "obj");
        assert_eq!(surface.area(), 1.5, "{text}");
        assert_faces(&surface, Vec3::Z);
    }
}

#[test]
fn obj_keeps_vertex_colors_and_turns_v_over() {
    let text = "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nvt 0.5 0.25\nf 1/1 2/1 3/1";
    let surface = only_surface(text.as_bytes(), "obj");
    assert_eq!(surface.uvs, [Vec2::new(0.5, 0.75); 3]);
    assert!(surface.color.x > 0.5 && surface.color.y == 0.0);
}

#[test]
fn a_mistake_in_an_obj_has_its_line() {
    for (text, cause) in [
        ("v 0 0 0\n\nf 1 2 3", ":3: a face uses vertex 2"),
        ("v 0 0 0\nv 0 inf 0", ":2: `inf` is not a number"),
        ("v 0 0 0\nv 1 0", ":2: a vertex needs three"),
        ("v 0 0 0", "no faces"),
    ] {
        assert!(
            error_of(model(text.as_bytes(), "obj")).contains(cause),
            "{text}"
        );
    }
}

#[test]
fn md2_stands_upright_with_its_frames() {
    let read = model(&md2("skins/none.pcx"), "").unwrap();
    assert_eq!(read.frame_names, ["run1", "run2"]);
    let surface = &read.surfaces()[0];
    assert_eq!(
        surface.positions,
        [Vec3::ZERO, Vec3::NEG_Z * 4.0, Vec3::NEG_X * 2.0]
    );
    assert_eq!(surface.uvs, [Vec2::ZERO, Vec2::Y / 2.0, Vec2::X]);
    assert_eq!(surface.frames[1][0], Vec3::Y);
    assert_faces(surface, Vec3::Y);
}

#[test]
fn three_ds_stands_upright_with_its_colors_and_hierarchy() {
    let read = model(&three_ds(), "").unwrap();
    let family: Vec<_> = read
        .nodes
        .iter()
        .map(|node| (&*node.name, node.parent))
        .collect();
    assert_eq!(family, [("hull", None), ("gun", Some(0))]);
    let hull = &read.nodes[0].surfaces[0];
    assert_eq!(bounds_of([hull]).1, Vec3::new(2.0, 3.0, 0.0));
    assert_eq!(hull.color, Vec4::new(1.0, 0.0, 0.0, 1.0));
    assert_faces(hull, Vec3::Z);
}

#[test]
fn gltf_applies_nested_transforms_and_a_mirror_keeps_the_front() {
    let mut gltf = Gltf::square();
    gltf.json["nodes"] = json!([
        { "translation": [0, 5, 0], "scale": [-2, 1, 3], "children": [1] },
        { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] },
        { "name": "not in the scene", "mesh": 0 },
    ]);
    let surface = only_surface(&gltf.glb(), "gltf");
    assert_eq!(
        bounds_of([&surface]),
        (Vec3::new(-4.0, 5.0, -3.0), Vec3::new(-2.0, 5.0, 0.0))
    );
    assert_faces(&surface, Vec3::Y);
}

#[test]
fn gltf_reads_inline_strided_and_quantised_strips_with_linear_colors() {
    let mut gltf = Gltf::square();
    let corners = [
        0, 0, 0, 9, 0, 0, 65535, 9, 65535, 0, 0, 9, 65535, 0, 65535, 9,
    ];
    let positions = gltf.accessor(&shorts(&corners), 5123, "VEC3", 4);
    gltf.json["accessors"][positions]["normalized"] = json!(true);
    gltf.json["bufferViews"][positions]["byteStride"] = json!(8);
    *gltf.primitive() =
        json!({ "attributes": { "POSITION": positions, "_OWN": 0 }, "mode": 5, "material": 0 });
    gltf.json["materials"] =
        json!([{ "pbrMetallicRoughness": { "baseColorFactor": [0.214, 1, 0, 0.5] } }]);
    let inline = base64::engine::general_purpose::STANDARD.encode(&gltf.buffer);
    gltf.json["buffers"][0]["uri"] =
        json!(format!("data:application/octet-stream;base64,{inline}"));
    gltf.json.as_object_mut().unwrap().remove("scenes");

    let surface = only_surface(format!("\u{feff}{}", gltf.json).as_bytes(), "gltf");
    assert_eq!(surface.area(), 1.0);
    assert_faces(&surface, Vec3::Y);
    assert!(
        surface
            .color
            .abs_diff_eq(Vec4::new(0.5, 1.0, 0.0, 1.0), 1e-3)
    );
}

#[test]
fn a_sparse_accessor_replaces_single_vertices() {
    let mut gltf = Gltf::square();
    let (place, value) = (gltf.view(&[2]), gltf.view(&floats(&[1.0, 7.0, -1.0])));
    gltf.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": place, "componentType": 5121 },
        "values": { "bufferView": value },
    });
    assert_eq!(bounds_of([&only_surface(&gltf.glb(), "")]).1.y, 7.0);
}

#[test]
fn a_skinned_mesh_follows_its_bones_and_not_its_node() {
    let mut gltf = Gltf::square();
    let bones = gltf.accessor(&[0; 16], 5121, "VEC4", 4);
    let weights = gltf.accessor(&floats(&[1.0, 0.0, 0.0, 0.0].repeat(4)), 5126, "VEC4", 4);
    let unbind = glam::Mat4::from_translation(Vec3::NEG_Y).to_cols_array();
    let unbinds = gltf.accessor(&floats(&unbind), 5126, "MAT4", 1);
    gltf.primitive()["attributes"] =
        json!({ "POSITION": 0, "JOINTS_0": bones, "WEIGHTS_0": weights });
    gltf.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": unbinds }]);
    gltf.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "scale": [100, 100, 100] }, { "translation": [0, 3, 0] }]);
    gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
    assert_eq!(
        bounds_of([&only_surface(&gltf.glb(), "")]).1,
        Vec3::new(1.0, 2.0, 0.0)
    );
}

#[test]
fn a_hostile_or_unreadable_gltf_is_refused_with_its_cause() {
    for (pointer, value, cause) in [
        (
            "/nodes/0",
            json!({ "children": [0] }),
            "nodes inside each other",
        ),
        ("/nodes/0/mesh", json!(9), "Mesh 9"),
        ("/accessors/0/count", json!(1_u64 << 40), "the limit is"),
        ("/accessors/0/count", json!(5), "cut off"),
        ("/accessors/0/count", json!(3), "does not exist"),
        (
            "/buffers/0",
            json!({ "byteLength": 9, "uri": "../../x.bin" }),
            "not in the pack",
        ),
        (
            "/extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "without compression",
        ),
    ] {
        let mut gltf = Gltf::square();
        gltf.json["extensionsRequired"] = json!([]);
        *gltf.json.pointer_mut(pointer).unwrap() = value;
        let error = error_of(model(&gltf.glb(), "glb"));
        assert!(error.contains(cause), "{error}");
    }
}
