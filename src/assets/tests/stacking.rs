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
        (
            assets.texture_look("sign").fps,
            assets.texture_look("sign").blend
        ),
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

#[test]
fn one_broken_table_among_many_costs_only_itself() {
    let packs: Vec<_> = (0..7)
        .map(|number| {
            let shake = if number == 4 { -1 } else { 1 };
            let effects = format!("shared.shake = 0.{number}\nown{number}.shake = {shake}");
            Scratch::new().with("effects.toml", effects)
        })
        .collect();
    let mut assets = Assets::load(&Vec::from_iter(packs.iter().map(Scratch::pack))).unwrap();
    let kept = (0..7).filter(|number| assets.effect(&format!("own{number}")).is_some());
    assert_eq!(Vec::from_iter(kept), [0, 1, 2, 3, 5, 6]);
    assert_eq!(assets.effect("shared").unwrap().shake, 0.6);
    assert_messages(&assets.messages(), &[&["effects.toml:2:"]]);
}

#[test]
fn an_accent_matches_whether_or_not_it_is_joined_to_its_letter() {
    for (file, asked) in [("cafe\u{301}", "CAFÉ"), ("café", "cafe\u{301}")] {
        let scratch = Scratch::new().with(&format!("textures/{file}.png"), picture(RED));
        assert_eq!(scratch.load().color_of(asked), RED);
    }
}

#[test]
fn a_room_with_too_many_large_textures_is_refused_by_their_headers() {
    let (mut scratch, mut room) = (Scratch::new(), "size = [30, 12, 30]".to_owned());
    for number in 0..97 {
        // With no pixels, they could not be decoded.
        let header = samples::Tga {
            size: [2048, 2048],
            ..samples::Tga::PAIR
        };
        scratch = scratch.with(&format!("textures/t{number}.tga"), header.with(&[number]));
        room +=
            &format!("\n[[boxes]]\ntexture = 't{number}'\nposition = [0, 1, 0]\nsize = [1, 1, 1]");
    }
    let error = scratch
        .with("rooms/r.toml", room)
        .load()
        .room("r")
        .unwrap_err()
        .to_string();
    assert_messages(
        &[error],
        &[&["rooms/r.toml:", "2070 MiB of textures", "2048"]],
    );
}

#[test]
fn at_the_limit_of_memory_only_textures_that_are_being_drawn_are_kept() {
    let mut assets = Assets::base();
    let [drawn, idle] = ["floor", "wall"].map(|name| assets.texture(name));
    let (_frame, color) = (assets[drawn].frames[0].clone(), assets.color_of("wall"));
    let idle = Arc::downgrade(&assets[idle]);
    assets.texture_bytes = crate::assets::limits::TEXTURE_MEMORY.max << 20;
    assets.texture("ceiling");
    assert!(idle.upgrade().is_none() && assets.texture("floor") == drawn);
    assert_eq!(assets.color_of("wall"), color);
}

#[test]
fn a_normal_map_and_a_polish_go_with_their_picture_and_not_with_its_replacement() {
    let lower = Scratch::new()
        .with(
            "textures.toml",
            "floor = { gloss = 0.5, reflection = 0.75 }\nwall.normal_map = 'bumps'",
        )
        .with("textures/bumps.png", picture(BLUE))
        .with("textures/floor.png", picture(RED))
        .with("textures/floor_normal.png", picture(BLUE));
    let upper = Scratch::new()
        .with("textures/floor.png", picture(BLUE))
        .with("textures/wall.png", picture(BLUE));
    let finish = |assets: &mut Assets, name: &str| {
        let look = assets.texture_look(name);
        (look.normal_map, look.gloss, look.reflection)
    };
    let mut assets = lower.load();
    assert_eq!(
        finish(&mut assets, "floor"),
        (Some("floor_normal".into()), 0.5, 0.75)
    );
    assert_eq!(
        assets.texture_look("wall").normal_map.as_deref(),
        Some("bumps")
    );
    assert_eq!(lower.check().warnings, [""; 0]);
    assets.swap(&[lower.pack(), upper.pack()]).unwrap();
    assert_eq!(finish(&mut assets, "floor"), (None, 0.0, 0.0));
    assert_eq!(finish(&mut assets, "wall"), (None, 0.0, 0.0));
}
