//! A theme dresses a plain box, and changes nothing that a shell can meet.

use glam::Vec3;

use super::{Scratch, assert_messages};
use crate::assets::{Scenery, bounds_of};
use crate::sim::{Level, MaterialIndex, Side};

const PUZZLE: &str = "title = 'Mine'\nlesson = ''\npar = 1\nweapons = { shell = 5 }\ntank = [0, 12]\n\
    targets = [[4, -6]]\nsize = [26, 12, 39]\nsurfaces = { floor = 'sand' }\n\
    gadgets.bumpers = [{ position = [13, 5, 2], facing = [-1, 0, 0], radius = 3 }]\n";

fn dressed(theme: &str) -> (Level, Scenery) {
    let scratch = Scratch::new().with("puzzles/a.toml", format!("{PUZZLE}theme = '{theme}'"));
    let mut assets = scratch.load();
    let (_, level) = assets.puzzle("a").unwrap();
    ((*level).clone(), (*assets.scenery(&level)).clone())
}

#[test]
fn a_theme_is_only_looks_and_never_paints_over_a_material() {
    let ((bare, bare_looks), (mut mine, looks)) = (dressed(""), dressed("Mine"));
    mine.theme.clear();
    assert_eq!(mine, bare);
    assert!(bare_looks.fixtures.is_empty() && looks.fixtures.len() > 20);
    let texture = |side: Side| looks.walls[side as usize].texture.as_deref().unwrap();
    assert_eq!([Side::North, Side::Floor].map(texture), ["rock", "sand"]);
}

#[test]
fn no_theme_covers_a_gadget() {
    for theme in crate::assets::Assets::base().theme_names() {
        for fixture in dressed(&theme).1.fixtures {
            let (min, max) = bounds_of(&fixture.surfaces);
            let middle = Vec3::new(13.0, 5.0, 2.0);
            assert!(middle.clamp(min, max).distance(middle) >= 3.0, "{theme}");
        }
    }
}

#[test]
fn a_misspelt_theme_or_texture_is_a_warning() {
    let report = Scratch::new()
        .with("themes.toml", "[mine]\npiers = 'pilar'")
        .with("puzzles/a.toml", format!("{PUZZLE}theme = 'chapple'"))
        .check();
    let warnings = Vec::from_iter(
        report
            .warnings
            .into_iter()
            .filter(|it| !it.contains("solution")),
    );
    assert_messages(&report.errors, &[]);
    for words in [
        ["puzzles/a.toml:10:", "`chapel`?"],
        ["themes.toml:2:", "`pillar`?"],
    ] {
        let says = |warning: &String| words.iter().all(|word| warning.contains(word));
        assert!(warnings.iter().any(says), "{warnings:#?}");
    }
}

#[test]
fn a_room_keeps_its_looks_when_a_wall_is_added_to_it() {
    let mut assets = crate::assets::Assets::base();
    let mut level = (*assets.room("hall").unwrap().level).clone();
    let before = assets.scenery(&level);
    let (centre, size) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(6.0, 4.0, 2.0));
    level.mesh.add_box(centre, size, MaterialIndex::METAL);
    let after = assets.scenery(&level);
    assert_eq!(after.lights, before.lights);
    assert_eq!(
        bounds_of(&after.fixtures[before.fixtures.len()].surfaces),
        (centre - size / 2.0, centre + size / 2.0)
    );
}
