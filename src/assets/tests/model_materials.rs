//! What a model's materials ask of its textures, seen as the colour at a point of its surface.

use glam::{Vec2, Vec3};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::samples::{Gltf, encoded, floats};
use super::{BLUE, RED, Scratch, assert_messages};

/// A picture of one row.
fn row(colors: &[u32]) -> Vec<u8> {
    let pixel = |x: u32, _| Rgba(colors[x as usize].rotate_left(8).to_be_bytes());
    encoded(
        RgbaImage::from_fn(colors.len() as u32, 1, pixel),
        ImageFormat::Png,
    )
}

/// The texels at even steps along the first edge of the model `m`.
fn along_edge<const STEPS: usize>(scratch: &Scratch) -> [u32; STEPS] {
    let mut assets = scratch.load();
    let key = assets.model("m");
    let surface = assets[key].surfaces().remove(0);
    let key = assets.texture(surface.texture.as_ref().unwrap());
    assert_messages(&assets.messages(), &[]);
    let mip = assets[key].frames[0].mip(0);
    std::array::from_fn(|step| {
        let uv = surface.uvs[0].lerp(surface.uvs[1], (step as f32 + 0.5) / STEPS as f32);
        let at = uv.rem_euclid(Vec2::ONE) * Vec2::new(mip.width as f32, mip.height as f32);
        mip.texels[at.y as usize * mip.width + at.x as usize]
    })
}

/// A square across which u runs from 0 to `last_u`, with its picture in `textures/`.
fn gltf_square(last_u: f32, sampler: Value, mut material: Value, colors: &[u32]) -> Scratch {
    let mut gltf = Gltf::square();
    let uvs = floats(&[0.0, 0.5, last_u, 0.5, last_u, 0.5, 0.0, 0.5]);
    gltf.primitive()["attributes"]["TEXCOORD_0"] = gltf.accessor(&uvs, 5126, "VEC2", 4).into();
    gltf.primitive()["material"] = 0.into();
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({ "index": 0 });
    gltf.json["materials"] = json!([material]);
    gltf.json["samplers"] = json!([sampler]);
    gltf.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
    gltf.json["images"] = json!([{ "uri": "../textures/paint.png" }]);
    (Scratch::new().with("models/m.glb", gltf.glb())).with("textures/paint.png", row(colors))
}

fn obj_triangle(mtl: &str) -> Scratch {
    let obj =
        "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.5\nvt 1 0.5\nf 1/1 2/2 3/1";
    (Scratch::new().with("models/m.obj", obj))
        .with("models/m.mtl", format!("newmtl a\n{mtl}"))
        .with("models/paint.png", row(&[RED, BLUE]))
}

#[test]
fn a_sampler_repeats_mirrors_or_clamps() {
    for (mode, wanted) in [
        (10497, [RED, BLUE, RED, BLUE, RED, BLUE]),
        (33648, [RED, BLUE, BLUE, RED, RED, BLUE]),
        (33071, [RED, BLUE, BLUE, BLUE, BLUE, BLUE]),
    ] {
        let scratch = gltf_square(3.0, json!({ "wrapS": mode }), json!({}), &[RED, BLUE]);
        assert_eq!(along_edge(&scratch), wanted, "{mode}");
    }
}

#[test]
fn alpha_is_ignored_cut_off_or_blended_as_the_material_says() {
    let faded = json!({ "baseColorFactor": [1, 1, 1, 0.6] });
    for (material, wanted) in [
        (json!({}), [255, 255]),
        (json!({ "alphaMode": "BLEND" }), [0x40, 0xc0]),
        (json!({ "alphaMode": "MASK" }), [0, 255]),
        (
            json!({ "alphaMode": "MASK", "alphaCutoff": 0.2 }),
            [255, 255],
        ),
        (
            json!({ "alphaMode": "MASK", "pbrMetallicRoughness": faded }),
            [0, 0],
        ),
    ] {
        let scratch = gltf_square(1.0, json!({}), material, &[0x40ff_0000, 0xc0ff_0000]);
        assert_eq!(along_edge(&scratch).map(|texel| texel >> 24), wanted);
    }
}

#[test]
fn mtl_options_scale_shift_and_clamp_and_map_d_cuts_out() {
    for (mtl, wanted) in [
        ("map_Kd -s 2 2 1 paint.png", [RED, BLUE, RED, BLUE]),
        ("map_Kd -o 0.5 -bm 1 paint.png", [BLUE, BLUE, RED, RED]),
        ("map_Kd -clamp on -s 2 paint.png", [RED, BLUE, BLUE, BLUE]),
        ("map_Kd paint.png\nmap_d mask.png", [0, RED, BLUE, 0]),
        ("map_Kd paint.png\nmap_d paint.png", [RED, RED, BLUE, BLUE]),
    ] {
        let mask = row(&[0xff00_0000, u32::MAX, u32::MAX, 0xff00_0000]);
        assert_eq!(
            along_edge(&obj_triangle(mtl).with("models/mask.png", mask)),
            wanted,
            "{mtl}"
        );
    }
}

#[test]
fn vertex_colors_blend_across_a_triangle() {
    let obj = "v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nv 0 1 0 1 0 0\nf 1 2 3";
    let blues =
        along_edge::<4>(&Scratch::new().with("models/m.obj", obj)).map(|texel| texel & 0xff);
    for (blue, wanted) in blues.into_iter().zip([32, 96, 159, 223]) {
        assert!(blue.abs_diff(wanted) <= 4, "{blues:?}");
    }
}

#[test]
fn only_the_checker_says_what_a_model_loses() {
    let scratch = obj_triangle("map_Kd paint.png\nbump paint.png");
    assert_eq!(along_edge(&scratch), [RED, BLUE]);
    assert_messages(
        &scratch.check().warnings,
        &[&["models/m.obj:", "bump"], &["nothing uses"]],
    );
}

#[test]
fn the_settings_beside_a_model_turn_scale_hide_and_repaint_it() {
    let obj = super::samples::obj_box("body", "skin", [0.0; 3], [1.0, 2.0, 3.0])
        + &super::samples::obj_box("stand", "wood", [-9.0; 3], [9.0; 3]);
    let settings = "up = '+z'\nforward = '+x'\nscale = 2\nhide = ['Stand']\n\
                    materials.Skin = { texture = 'paint.png', glow = [0, 1, 0] }";
    let scratch = obj_triangle("")
        .with("models/m.obj", obj)
        .with("models/m.toml", settings);
    let mut assets = scratch.load();
    let key = assets.model("m");
    let surfaces = assets[key].surfaces();
    // Its x goes to -z and its z to y, so its y goes to -x.
    let (min, max) = crate::assets::bounds_of(&surfaces);
    assert!(min.abs_diff_eq(Vec3::new(-4.0, 0.0, -2.0), 1e-4), "{min}");
    assert!(max.abs_diff_eq(Vec3::Y * 6.0, 1e-4), "{max}");
    assert_eq!(surfaces[0].emissive_color, Vec3::Y);
    assert_eq!(assets.color_of(surfaces[0].texture.as_ref().unwrap()), RED);

    scratch.write("models/m.toml", "hide = ['stamd']\n[clips]\ndie = 'fall'");
    assert_messages(
        &scratch.check().errors,
        &[&["m.toml:1:", "`stand`?"], &["m.toml:3:", "no clip `fall`"]],
    );
}
