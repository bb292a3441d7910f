//! Moving, turning, copying and deleting pieces and tiles.

use glam::IVec2;

use super::snap::Snapper;
use super::tiles::TileMap;
use super::*;

fn change(
    subject: Subject,
    document: &mut Document,
    paths: &[&str],
    edits: impl Fn(&Value, &[Piece], &[&Piece]) -> Vec<Edit>,
) {
    let all = pieces(subject, document);
    let chosen = Vec::from_iter(
        all.iter()
            .filter(|it| paths.is_empty() || paths.contains(&&*it.path)),
    );
    document
        .apply(&edits(document.value(), &all, &chosen))
        .unwrap();
}

fn bounds(subject: Subject, document: &Document) -> Vec<Bounds> {
    let all = pieces(subject, document).into_iter();
    all.filter(|it| !matches!(it.role, Role::Tank | Role::Target))
        .flat_map(|it| it.solids)
        .map(|it| it.bounds())
        .collect()
}

#[test]
fn a_quarter_turn_takes_east_to_north() {
    for (subject, name) in [
        (Subject::Room, "arcade"),
        (Subject::Puzzle, "07_live_wire"),
        (Subject::Puzzle, "32_open_sesame"),
    ] {
        let mut document =
            Document::new(Assets::base().source(subject.kind(), name).unwrap()).unwrap();
        let before = bounds(subject, &document);
        change(subject, &mut document, &[], |_, _, all| {
            arrange::turned(all)
        });
        let after = bounds(subject, &document);
        let middle = |(min, max): Bounds| min.midpoint(max);
        for (old, new) in before.iter().zip(&after) {
            let (from, to) = (
                middle(*old) - middle(before[0]),
                middle(*new) - middle(after[0]),
            );
            assert!(
                to.abs_diff_eq(Vec3::new(from.z, from.y, -from.x), 0.01),
                "{name}: {from} to {to}"
            );
            let (old, new) = (old.1 - old.0, new.1 - new.0);
            assert!(
                new.abs_diff_eq(Vec3::new(old.z, old.y, old.x), 0.01),
                "{name}"
            );
        }
    }
}

#[test]
fn a_stretched_wall_keeps_its_other_end() {
    let (subject, mut document) = (Subject::Puzzle, starter(Subject::Puzzle));
    place(
        &Assets::base(),
        subject,
        &mut document,
        "Brick wall",
        (0.0, 0.0),
    );
    for (face, metres) in [(Vec3::NEG_X, 10.0), (Vec3::Y, 6.0)] {
        change(subject, &mut document, &["walls.0"], |_, _, it| {
            arrange::stretched(it[0], face, metres)
        });
    }
    assert!(
        document
            .text()
            .contains("position = [-5, 6, 0], size = [18, 12, 1]"),
        "{}",
        document.text()
    );
}

#[test]
fn armour_stays_with_its_target() {
    let text = "tank = [0, 9]\ntargets = [[1, 0], [2, 0], [3, 0]]\narmoured = [3]\n";
    let (subject, mut document) = (Subject::Puzzle, Document::new(text).unwrap());
    change(subject, &mut document, &["targets.2"], |file, _, it| {
        arrange::copied(file, it, Vec3::X).unwrap().0
    });
    change(subject, &mut document, &["targets.0"], |file, all, it| {
        arrange::deleted(file, all, it).unwrap()
    });
    assert_eq!(
        document.text(),
        "tank = [0, 9]\ntargets = [[2, 0], [3, 0], [4, 0]]\narmoured = [2, 3]\n"
    );
    change(subject, &mut document, &[], |file, all, it| {
        arrange::deleted(file, all, it).unwrap()
    });
    assert_eq!(document.text(), "tank = [0, 9]\ntargets = [[2, 0]]\n");
}

#[test]
fn a_switch_goes_with_its_last_door() {
    let (subject, mut document) = (Subject::Puzzle, starter(Subject::Puzzle));
    place(
        &Assets::base(),
        subject,
        &mut document,
        "Door and switch",
        (0.0, 0.0),
    );
    change(subject, &mut document, &["doors.0"], |file, _, it| {
        arrange::copied(file, it, Vec3::Z).unwrap().0
    });
    for switches in [1, 0] {
        change(subject, &mut document, &["doors.0"], |file, all, it| {
            arrange::deleted(file, all, it).unwrap()
        });
        assert_eq!(document.value().items("gadgets.switches").len(), switches);
    }
}

#[test]
fn a_piece_snaps_to_a_neighbour_then_to_the_grid_and_stays_in_the_room() {
    let snapper = Snapper {
        grid: 1.0,
        room: (Vec3::new(-10.0, 0.0, -10.0), Vec3::splat(10.0)),
        others: vec![(Vec3::new(4.25, 0.0, -1.0), Vec3::new(6.0, 2.0, 1.0))],
    };
    let cube = (Vec3::new(-1.0, 0.0, -1.0), Vec3::new(1.0, 2.0, 1.0));
    let moved = |x, z| {
        snapper
            .offset(cube, Vec3::Y, Vec3::new(x, 0.0, z), Vec3::X + Vec3::Z)
            .to_array()
    };
    assert_eq!(moved(3.1, 0.2), [3.25, 0.0, 0.0]);
    assert_eq!(moved(3.1, 6.8), [3.0, 0.0, 7.0]);
    assert_eq!(moved(-40.0, 0.0), [-9.0, 0.0, 0.0]);
}

#[test]
fn a_typed_number_is_read_as_people_type_it() {
    let mut assets = Assets::base();
    let rules = assets.rules().unwrap();
    let (choices, document) = (
        fields::Choices::new(&mut assets, &rules),
        starter(Subject::Puzzle),
    );
    let all = fields::of_file(Subject::Puzzle, document.value(), &choices);
    let typed = |label: &str, text| all.iter().find(|it| it.label == label).unwrap().typed(text);
    assert_eq!(
        typed("Width", " 30,5").unwrap(),
        Some(Edit::set("size", Vec3::new(30.5, 12.0, 36.0)))
    );
    for (text, message) in [
        ("two", "a number"),
        ("NaN", "from 1"),
        ("0", "from 1"),
        ("1.5", "whole"),
    ] {
        assert!(
            typed("Par", text)
                .unwrap_err()
                .to_string()
                .contains(message),
            "{text}"
        );
    }
}

#[test]
fn a_map_grows_to_keep_its_wall_and_has_one_start() {
    let mut document = Document::new("map = '''\n####\n#^@#\n####\n'''\n").unwrap();
    let (legend, mut map) = (
        Assets::base().floor_legend(""),
        TileMap::of(document.value()),
    );
    assert_eq!(
        map.paint(&[(IVec2::new(0, 1), '@')], &legend).unwrap(),
        IVec2::X
    );
    map.paint(&[(IVec2::new(2, 2), '.')], &legend).unwrap();
    document.apply(&[map.edit()]).unwrap();
    assert_eq!(
        document.text(),
        "map = '''\n#####\n#@^^#\n##.##\n#####\n'''\n"
    );
    assert!(map.paint(&[(IVec2::new(95, 1), '.')], &legend).is_err());
}
