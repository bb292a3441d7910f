//! Ledges that trap a player, and those that only seem to.

use crate::assets::Report;

/// Driving off the deck before fetching the key leaves the tank on the wrong side of the door.
const GALLERY: &str = "
##############
#@..//^^...$.#
#...####.....#
#.k.....D....#
#...#####....#
#.X.##########
##############
";

fn warnings(map: &str) -> Vec<String> {
    let pack = tempfile::tempdir().unwrap();
    std::fs::create_dir(pack.path().join("floors")).unwrap();
    let file = format!("title = 'Test'\ntheme = 'keep'\nmap = '''{map}'''");
    std::fs::write(pack.path().join("floors/00.toml"), file).unwrap();
    let report = Report::of(pack.path());
    assert_eq!(report.errors, [""; 0]);
    report.warnings
}

#[test]
fn a_ledge_above_a_locked_room_is_reported_at_its_place() {
    let [warning] = &warnings(GALLERY)[..] else {
        panic!("not one warning")
    };
    assert!(
        warning.starts_with("floors/00.toml:5: column 8:"),
        "{warning}"
    );
}

#[test]
fn a_key_the_exit_or_no_door_below_the_ledge_makes_it_safe() {
    for map in [
        GALLERY.replace('$', "k"),
        GALLERY.replace('X', ".").replace('$', "X"),
        GALLERY.replace('D', "."),
    ] {
        assert_eq!(warnings(&map), [""; 0], "{map}");
    }
}
