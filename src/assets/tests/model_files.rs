//! The files that a model refers to are found however they are written, but only in its pack.

use super::samples::{Gltf, obj_box};
use super::{RED, Scratch, assert_messages, picture};
use crate::assets::Assets;

fn crate_with_texture(reference: &str) -> Scratch {
    let obj = "mtllib My Crate.MTL\n".to_owned() + &obj_box("crate", "paint", [0.0; 3], [1.0; 3]);
    let mtl = format!("newmtl paint\nKd 0 1 0\nmap_Kd -s 1 1 1 -clamp on {reference}");
    Scratch::new()
        .with("models/crate.obj", obj)
        .with("models/my crate.mtl", mtl)
}

fn crate_texture(assets: &mut Assets) -> Option<String> {
    let key = assets.model("crate");
    assets[key].surfaces()[0].texture.clone()
}

#[test]
fn a_models_texture_is_found_in_another_case_folder_or_format() {
    for (reference, path) in [
        ("old skin.png", "models/old skin.png"),
        (r"C:\Users\me\OLD SKIN.RGB", "models/maps/Old Skin.tga"),
        ("old skin.xyz", "models/old skin.png"),
        ("../textures/old skin.png", "textures/old skin.png"),
        ("maps/old skin.dds", "textures/old skin.png"),
    ] {
        let scratch = crate_with_texture(reference)
            .with(path, picture(RED))
            .with("materials.txt", "'old skin' 3");
        let mut assets = scratch.load();
        let texture = crate_texture(&mut assets).unwrap();
        assert_eq!(assets.color_of(&texture), RED);
        assert_eq!(assets.materials().of_texture(&texture).unwrap().0, 3);
        assert_messages(&assets.messages(), &[]);
    }
}

#[test]
fn a_picture_inside_a_model_is_a_texture_and_opaque_if_the_model_says_so() {
    let mut gltf = Gltf::square();
    let view = gltf.view(&picture(RED & 0x80ff_ffff));
    gltf.json["images"] = serde_json::json!([{ "name": "Rust.png", "bufferView": view }]);
    gltf.json["textures"] = serde_json::json!([{ "source": 0 }]);
    gltf.json["materials"] =
        serde_json::json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    gltf.primitive()["material"] = 0.into();
    let scratch = Scratch::new()
        .with("models/crate.glb", gltf.glb())
        .with("materials.txt", "rust 2");
    let mut assets = scratch.load();
    let texture = crate_texture(&mut assets).unwrap();
    assert_eq!(assets.color_of(&texture), RED);
    assert_eq!(assets.materials().of_texture(&texture).unwrap().0, 2);
}

#[test]
fn a_missing_mtl_is_only_a_warning() {
    let obj = "mtllib gone.mtl\n".to_owned() + &obj_box("hull", "paint", [0.0; 3], [1.0; 3]);
    let report = Scratch::new().with("models/tank.obj", obj).check();
    assert_messages(&report.warnings, &[&["models/tank.obj:", "gone.mtl"]]);
    assert_messages(&report.errors, &[]);
}

#[test]
fn a_model_cannot_read_outside_its_pack() {
    let elsewhere = Scratch::new().with("secret.png", picture(RED));
    let absolute = elsewhere.pack().join("secret.png");
    for reference in ["../../secret.png", absolute.to_str().unwrap()] {
        let scratch = crate_with_texture(reference).with("../secret.png", picture(RED));
        let mut assets = scratch.load();
        assert_eq!(crate_texture(&mut assets), None);
        assert_messages(&assets.messages(), &[&["secret.png", "not in the pack"]]);
    }
}
