//! What the game makes of a document.

use glam::IVec2;

use super::tiles::TileMap;
use super::*;
use crate::sim::{Aim, World};

fn build(subject: Subject, document: &Document) -> Draft {
    Drafter::new(subject).build(&mut Assets::base(), document)
}

fn bundled(name: &str) -> (Document, World) {
    let text = Assets::base().source(Subject::Puzzle.kind(), name);
    let document = Document::new(text.unwrap()).unwrap();
    let world = build(Subject::Puzzle, &document).world.unwrap();
    (document, world)
}

#[test]
fn the_starters_and_every_item_of_the_palette_pass_the_checker() {
    let mut assets = Assets::base();
    for subject in Subject::ALL {
        let mut drafter = Drafter::new(subject);
        assert_eq!(drafter.build(&mut assets, &starter(subject)).findings, []);
        for item in palette::items(subject, starter(subject).value(), &assets, &[]) {
            let mut document = starter(subject);
            match item.stamp.toggled_in_mix(document.value()) {
                Some(edit) => assert!(document.apply(&[edit]).unwrap()),
                None => place(&assets, subject, &mut document, &item.title, (3.0, 1.0)),
            }
            assert_eq!(
                drafter.build(&mut assets, &document).findings,
                [],
                "{}",
                item.title
            );
        }
    }
}

#[test]
fn each_piece_at_fault_is_named_and_the_rest_is_still_built() {
    let (assets, mut document) = (Assets::base(), starter(Subject::Puzzle));
    for at in [(90.0, 0.0), (0.0, 0.0), (0.0, 90.0)] {
        place(&assets, Subject::Puzzle, &mut document, "Wood block", at);
    }
    place(
        &assets,
        Subject::Puzzle,
        &mut document,
        "Target",
        (90.0, 90.0),
    );
    place(
        &assets,
        Subject::Puzzle,
        &mut document,
        "Bumper",
        (90.0, 0.0),
    );
    let draft = build(Subject::Puzzle, &document);
    let blamed = Vec::from_iter(draft.findings.iter().map(|it| it.location.clone()));
    let paths = ["gadgets.bumpers.0", "blocks.0", "blocks.2", "targets.1"];
    assert_eq!(blamed, paths.map(|path| Some(Location::Piece(path.into()))));
    assert!(draft.playable().is_none());
    assert_eq!(draft.world.unwrap().blocks.len(), 1);
}

#[test]
fn a_tile_that_cannot_be_reached_is_found() {
    let mut document = starter(Subject::Floor);
    let (legend, tile) = (
        Assets::base().floor_legend(document.text()),
        IVec2::new(3, 2),
    );
    let mut map = TileMap::of(document.value());
    map.paint(&[(tile, '.')], &legend).unwrap();
    document.apply(&[map.edit()]).unwrap();
    let findings = build(Subject::Floor, &document).findings;
    assert_eq!(findings[0].location, Some(Location::Tile(tile)));
}

#[test]
fn pieces_are_outlined_where_the_rules_put_them() {
    for name in Assets::base().puzzle_names() {
        let (document, world) = bundled(&name);
        let all = pieces_of(Subject::Puzzle, document.value(), Some(&world.level));
        let holds = |role: fn(Role) -> bool, point: Vec3| {
            let mut solids = all
                .iter()
                .filter(|it| role(it.role))
                .flat_map(|it| &it.solids);
            solids.any(|it| {
                (it.rotation.inverse() * (point - it.centre))
                    .abs()
                    .cmplt(it.size / 2.0)
                    .all()
            })
        };
        for (_, block) in world.blocks.iter() {
            assert!(
                holds(|role| role == Role::Pile, block.centre),
                "{name}: {}",
                block.centre
            );
        }
        for tank in &world.tanks {
            assert!(
                holds(
                    |role| matches!(role, Role::Tank | Role::Target),
                    tank.centre()
                ),
                "{name}"
            );
        }
    }
}

#[test]
fn a_room_that_is_its_meshes_says_how_far_it_was_moved() {
    let room = |y| format!("meshes = [{{ model = 'gorge', position = [0, {y}, 0] }}]");
    let [level, sunk] =
        [0, -3].map(|y| build(Subject::Room, &Document::new(room(y)).unwrap()).lift);
    assert!((sunk - level - 3.0).abs() < 0.01, "{level} and {sunk}");
}

#[test]
fn a_proof_leaves_out_the_misses() {
    let (mut document, world) = bundled("04_bank_shot");
    let win = proof::stored(document.value()).remove(0);
    let miss = proof::shot(
        "shell",
        Aim {
            pitch: 30.0,
            yaw: 90.0,
            power: 15.0,
        },
    );
    assert_eq!(proof::shortest(&world, std::slice::from_ref(&miss)), None);
    let needed = proof::shortest(&world, &[miss.clone(), miss, win.clone()]).unwrap();
    assert_eq!(needed, [win]);
    document
        .apply(&[Edit::Remove("solution".into()), proof::store(&needed)])
        .unwrap();
    assert!(
        build(Subject::Puzzle, &document)
            .world
            .unwrap()
            .solution_wins()
    );
}
