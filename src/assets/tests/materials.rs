//! materials.txt and materials.toml, as people write them.

use super::{Scratch, assert_messages};
use crate::sim::MaterialIndex;

#[test]
fn pairs_are_read_in_any_layout() {
    for text in [
        "floor 3\n\"old wall\" 2\n007 0\n",
        "floor\t3  'Old Wall.PNG' 2 007.tga 0",
        "# floor 9\r\ntextures\\FLOOR.bmp\r\n3#wood\r\n\r\n“old wall”\u{a0}02 # 5\r007\n0",
    ] {
        let report = Scratch::new().with("materials.txt", text).check();
        let wanted = [("007", 0), ("floor", 3), ("old wall", 2)]
            .map(|(name, index)| (name.to_owned(), index));
        assert_eq!(report.materials, wanted.into());
        assert_messages(&[report.errors, report.warnings].concat(), &[]);
    }
}

#[test]
fn each_mistake_has_its_line_and_spoils_no_other_pair() {
    let text = "a\nb 1\nc 999\nold wall 2\nd wood\ne,3\n\"f 1\ng 1.5\nh -1\ni 2\ni 3\nj";
    let report = Scratch::new().with("materials.txt", text).check();
    assert_messages(
        &report.errors,
        &[
            &["materials.txt:1:", "`a` has no"],
            &["materials.txt:3:", "999", "3 wood"],
            &["materials.txt:4:", "quote"],
            &["materials.txt:5:", "`d 3`"],
            &["materials.txt:6:", "only a space"],
            &["materials.txt:7:", "not closed"],
            &["materials.txt:8:", "1.5"],
            &["materials.txt:9:", "-1"],
            &["materials.txt:12:", "`j` has no"],
        ],
    );
    assert_messages(
        &report.warnings,
        &[&["materials.txt:11:", "`i` was given 2"]],
    );
    assert_eq!(report.materials.keys().collect::<Vec<_>>(), ["b", "i"]);
}

#[test]
fn a_pack_adds_a_material_and_changes_single_entries() {
    let scratch = (Scratch::new().with("materials.txt", "floor 100")).with(
        "materials.toml",
        "[Jelly]\nindex = 100\nbounce = 0.9\n[metal]\ngrip = 0.5",
    );
    let mut assets = scratch.load();
    let materials = assets.materials();
    assert_eq!(
        materials.get(materials.of_texture("floor").unwrap()).name,
        "jelly"
    );
    assert_eq!(materials.of_texture("wall"), Some(MaterialIndex::STONE));
    let metal = materials.get(MaterialIndex::METAL);
    assert_eq!(
        (metal.grip, metal.impact.as_deref()),
        (0.5, Some("metal_impact"))
    );
    assert_eq!(
        assets
            .rules()
            .unwrap()
            .material(MaterialIndex(100))
            .unwrap()
            .bounce,
        0.9
    );
}

#[test]
fn names_that_lead_nowhere_are_pointed_out() {
    let report = (Scratch::new().with(
        "materials.toml",
        "[wood]\nimpact = 'wod_impact'\ntrack_sound = 'creak'",
    ))
    .with("effects.toml", "[[muzzle.particles]]\ntexture = 'smoek'")
    .check();
    assert_messages(
        &report.warnings,
        &[
            &["effects.toml:2:", "`smoke`?"],
            &["materials.toml:2:", "`wood_impact`?"],
            &["materials.toml:3:", "`creak`"],
        ],
    );
}

#[test]
fn a_new_material_is_asked_for_its_index_and_not_taken_for_its_neighbour() {
    let text = "[jelly]\nindex = 100\n[jelly2]\ngrip = 0.5";
    assert_messages(
        &Scratch::new().with("materials.toml", text).check().errors,
        &[&["materials.toml:3:", "`jelly2`: `index` is missing"]],
    );
}
