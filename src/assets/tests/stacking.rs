//! Which file a name gives, when packs lie over one another.

use std::sync::Arc;

use super::samples::{self, obj_box};
use super::{BLUE, RED, Scratch, assert_messages, picture};
use crate::assets::{Assets, Blend};

#[test]
fn the_last_pack_lies_on_top() {
    let lower = Scratch::new()
        .with("textures/floor.png", picture(RED))
        .with("textures/wall.png", picture(RED));
    let upper = Scratch::new().with("textures/floor.bmp", picture(BLUE));
    let mut assets = Assets::load(&[lower.pack(), upper.pack()]).unwrap();
    assert_eq!(
        [assets.color_of("floor"), assets.color_of("wall")],
        [BLUE, RED]
    );
}

#[test]
fn of_two_files_with_one_name_the_documented_one_wins_with_a_warning() {
    let scratch = Scratch::new()
        .with("textures/floor.bmp", picture(BLUE))
        .with("textures/old/floor.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), RED);
    assert_messages(
        &assets.messages(),
        &[&["textures/floor.bmp:", "textures/old/floor.png"]],
    );
}

#[test]
fn the_same_bytes_are_in_memory_once() {
    let cube = obj_box("cube", "", [0.0; 3], [1.0; 3]);
    let mut scratch = Scratch::new().with("materials.txt", "a 2 b 3");
    for name in ["a", "b"] {
        scratch = (scratch.with(&format!("textures/{name}.png"), picture(RED)))
            .with(&format!("sounds/{name}.wav"), samples::wav(&[1, 2]))
            .with(&format!("models/{name}.obj"), &cube);
    }
    let mut assets = scratch.load();
    assert_eq!(assets.texture("a"), assets.texture("Textures\\A.bmp"));
    let [a, b] =
        ["a", "b"].map(|name| (assets.texture(name), assets.sound(name), assets.model(name)));
    assert!(Arc::ptr_eq(&assets[a.0], &assets[b.0]));
    assert!(Arc::ptr_eq(&assets[a.1], &assets[b.1]));
    assert!(Arc::ptr_eq(&assets[a.2], &assets[b.2]));
    assert_ne!(
        assets.materials().of_texture("a"),
        assets.materials().of_texture("b")
    );
}

#[test]
fn a_missing_texture_warns_once_and_looks_like_its_material() {
    let scratch = Scratch::new()
        .with("materials.txt", "planks 3")
        .with("textures/wood.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(
        [assets.color_of("planks"), assets.color_of("PLANKS")],
        [RED; 2]
    );
    assert_messages(&assets.messages(), &[&["no pack has the texture `planks`"]]);
}

#[test]
fn a_strip_is_cut_into_frames_but_a_square_in_its_place_is_a_still() {
    let lower = Scratch::new()
        .with(
            "textures.toml",
            "Sign = { frames = 4, fps = 2, blend = 'add' }",
        )
        .with("textures/sign.png", samples::png(16, 8, [9; 4]));
    let upper = Scratch::new().with("textures/sign.png", samples::png(8, 8, [9; 4]));
    let mut assets = lower.load();
    let key = assets.texture("sign");
    assert_eq!(
        (
            assets[key].frames.len(),
            assets[key].frames[0].mip(0).height
        ),
        (4, 2)
    );
    assert_eq!(
        (assets.look("sign").fps, assets.look("sign").blend),
        (2.0, Blend::Add)
    );
    assets.swap(&[lower.pack(), upper.pack()]).unwrap();
    assert_eq!(assets[key].frames.len(), 1);
}

#[test]
fn a_pack_for_a_newer_game_is_refused_by_name() {
    let scratch = Scratch::new().with("pack.toml", "format = 2");
    let error = Assets::load(&[scratch.pack()]).err().unwrap().to_string();
    assert_messages(&[error], &[&["pack.toml:1:", "newer Bankshot", "format 2"]]);
}
