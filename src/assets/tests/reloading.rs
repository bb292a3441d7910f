//! Files that are saved, broken and swapped while the game runs.

use std::sync::Arc;

use super::samples::obj_box;
use super::{BLUE, RED, Scratch, assert_messages, picture, save, zip};
use crate::assets::{Assets, bounds_of};

#[test]
fn a_saved_file_shows_a_broken_one_keeps_the_old_and_a_mended_one_is_picked_up() {
    let scratch = Scratch::new().with("textures/floor.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), RED);
    assert!(!assets.refresh_now());

    scratch.write("textures/floor.png", &picture(BLUE)[..40]);
    assert!(assets.refresh_now());
    assert_eq!(assets.color_of("floor"), RED);
    assert_messages(&assets.messages(), &[&["textures/floor.png:", "cut off"]]);

    scratch.write("textures/floor.png", picture(BLUE));
    scratch.write("textures/wall.png", picture(RED));
    assert!(assets.refresh_now());
    assert_eq!(
        [assets.color_of("floor"), assets.color_of("wall")],
        [BLUE, RED]
    );
    assert_messages(&assets.messages(), &[]);

    std::fs::remove_file(scratch.pack().join("textures/floor.png")).unwrap();
    assert!(assets.refresh_now());
    assert_eq!(assets.color_of("floor"), Assets::base().color_of("floor"));
}

#[test]
fn a_file_that_is_broken_from_the_start_lets_the_one_below_show() {
    let scratch = Scratch::new().with("textures/floor.png", "");
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), Assets::base().color_of("floor"));
    assert!(assets.report_notices().is_err());
}

#[test]
fn broken_text_keeps_its_last_good_meaning() {
    let scratch = (Scratch::new().with("materials.txt", "floor 3"))
        .with("effects.toml", "[muzzle]\nshake = 7")
        .with("rules.toml", "[flight]\ngravity = 3")
        .with("rooms/mine.toml", "size = [20, 9, 20]");
    let mut assets = scratch.load();
    let meaning = |assets: &mut Assets| {
        let (material, shake) = (
            assets.materials().of_texture("floor"),
            assets.effect("muzzle").unwrap().shake,
        );
        let gravity = assets.rules().unwrap().tuning.flight.gravity;
        (
            material.unwrap().0,
            shake,
            gravity,
            assets.room("mine").unwrap().level.size.y,
        )
    };
    assert_eq!(meaning(&mut assets), (3, 7.0, 3.0, 9.0));
    scratch.write("materials.txt", "floor");
    scratch.write("effects.toml", "[muzzle]\nsha");
    scratch.write("rules.toml", "[flight]\ngravity = -3");
    scratch.write("rooms/mine.toml", "size = [20, 1");
    assets.refresh_now();
    assert_eq!(meaning(&mut assets), (3, 7.0, 3.0, 9.0));
    assert_eq!(assets.messages().len(), 4);
}

#[test]
fn a_model_reloads_when_its_mtl_or_its_picture_changes() {
    let obj =
        |height| "mtllib a.mtl\n".to_owned() + &obj_box("a", "paint", [0.0; 3], [1.0, height, 1.0]);
    let scratch = (Scratch::new().with("models/a.obj", obj(1.0)))
        .with("models/a.mtl", "newmtl paint")
        .with("models/skin.png", picture(RED));
    let mut assets = scratch.load();
    let key = assets.model("a");
    scratch.write("models/a.obj", obj(5.0));
    scratch.write("models/a.mtl", "newmtl paint\nmap_Kd skin.png");
    assets.refresh_now();
    assert_eq!(bounds_of(&assets[key].surfaces()).1.y, 5.0);
    let skin = assets[key].surfaces()[0].texture.clone().unwrap();
    assert_eq!(assets.color_of(&skin), RED);
    scratch.write("models/skin.png", picture(BLUE));
    assets.refresh_now();
    assert_eq!(assets.color_of(&skin), BLUE);
}

#[test]
fn a_half_written_zip_changes_nothing_until_it_is_whole() {
    let [red, blue] = [RED, BLUE].map(|color| zip(&[("textures/floor.png", picture(color))]));
    let scratch = Scratch::archive(&red);
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), RED);
    save(&scratch.pack(), &blue[..50]);
    assert!(!assets.refresh_now());
    assert_messages(&assets.messages(), &[&["cannot read this zip"]]);
    save(&scratch.pack(), &blue);
    assert!(assets.refresh_now());
    assert_eq!(assets.color_of("floor"), BLUE);
}

#[test]
fn a_hundred_swaps_keep_the_keys_and_free_the_data() {
    let packs = [RED, BLUE].map(|color| Scratch::new().with("textures/floor.png", picture(color)));
    let mut assets = packs[1].load();
    let (floor, wall) = (assets.texture("floor"), assets.texture("wall"));
    let untouched = assets[wall].clone();
    for swap in 0..100 {
        let replaced = Arc::downgrade(&assets[floor]);
        assets.swap(&[packs[swap % 2].pack()]).unwrap();
        assert_eq!(
            assets[floor].frames[0].mip(0).texels[0],
            [RED, BLUE][swap % 2]
        );
        assert!(replaced.upgrade().is_none());
    }
    assert!(Arc::ptr_eq(&untouched, &assets[wall]));
    assert_eq!(assets.textures.items().len(), 2);

    assert!(assets.swap(&[packs[0].pack().join("missing")]).is_err());
    assert_eq!(assets.color_of("floor"), BLUE);
}

#[test]
fn a_file_that_is_seen_in_the_middle_of_a_save_raises_no_alarm() {
    let scratch = Scratch::new().with("textures/floor.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), RED);
    scratch.write("textures/floor.png", &picture(BLUE)[..40]);
    assert!(!assets.look_once());
    scratch.write("textures/floor.png", picture(BLUE));
    assert!(assets.refresh_now());
    assert_eq!(assets.color_of("floor"), BLUE);
    assert_messages(&assets.messages(), &[]);
}
