//! What a pack says of itself: the packs that it requires, and its own list of puzzles.

use std::path::Path;

use super::{BLUE, RED, Scratch, assert_messages, picture};
use crate::assets::{Assets, PackInfo};

fn stacked(packs: &[&Scratch]) -> Assets {
    Assets::load(&Vec::from_iter(packs.iter().map(|pack| pack.pack()))).unwrap()
}

#[test]
fn a_required_pack_comes_on_and_lies_below() {
    let library = (Scratch::new().with("pack.toml", "name = 'Library'\nversion = '2'"))
        .with("textures/floor.png", picture(BLUE));
    let addon = (Scratch::new().with(
        "pack.toml",
        "name = 'addon'\nrequires = ['NEON', 'library']",
    ))
    .with("textures/floor.png", picture(RED));
    let mut assets = stacked(&[&addon, &library]);
    assert_eq!(assets.color_of("floor"), RED);
    let names = Vec::from_iter(assets.pack_versions().map(|(name, _)| name));
    assert_eq!(names, ["neon", "library", "addon"]);
}

#[test]
fn packs_may_require_each_other() {
    let [one, other] = [("a", "b"), ("b", "a")].map(|(name, required)| {
        Scratch::new().with(
            "pack.toml",
            format!("name = '{name}'\nrequires = ['{required}']"),
        )
    });
    assert_eq!(stacked(&[&one, &other]).pack_versions().count(), 2);
}

#[test]
fn a_requirement_that_is_missing_or_is_a_path_refuses_the_pack() {
    let elsewhere = Scratch::new().with("pack.toml", "").pack();
    for required in [Path::new("nowhere to be found"), &elsewhere] {
        let manifest = format!("license = 'CC0'\nrequires = ['{}']", required.display());
        let scratch = Scratch::new().with("pack.toml", manifest);
        assert!(Assets::load(&[scratch.pack()]).is_err());
        assert_messages(
            &scratch.check().errors,
            &[&["pack.toml:2:", "not installed"]],
        );
        let info = PackInfo::of(scratch.pack().to_str().unwrap());
        assert!(info.licence == "CC0" && info.error.is_some());
    }
}

#[test]
fn a_packs_puzzles_are_a_list_of_their_own_in_its_order() {
    let first = Assets::base().puzzle_names().remove(0);
    let mut scratch = Scratch::new().with("pack.toml", "title = 'Mine'\npuzzles = ['Zebra']");
    for name in ["00_early", "zebra", &first] {
        scratch = scratch.with(&format!("puzzles/{name}.toml"), "");
    }
    let lists = scratch.load().puzzle_lists();
    assert_eq!(lists[0].names, Assets::base().puzzle_names());
    assert_eq!(lists[1].pack_title.as_deref(), Some("Mine"));
    assert_eq!(lists[1].names, ["zebra", "00_early"]);
}
