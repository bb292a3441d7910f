//! Plays the saves and replays that the first release wrote.
//! A failure here means that players' files would break: see tests/samples/README.md.

use std::collections::BTreeSet;

use super::*;
use crate::sim::{Course, Mode};

fn weapons_in_flight(world: &World) -> impl Iterator<Item = &str> {
    (world.projectiles.iter()).map(|shell| &*world.rules.weapons[shell.shot.weapon].name)
}

fn has_living_boss(world: &World) -> bool {
    let dungeon = &world.dungeon;
    (dungeon.enemies.iter()).any(|enemy| enemy.is_awake && dungeon.rules.enemies[enemy.kind].boss)
}

#[test]
fn a_replay_of_each_mode_plays_to_its_end_with_every_hash_right() {
    for (mode, name) in [
        (Mode::Classic, "classic.replay"),
        (Mode::Tournament, "tournament.replay"),
        (Mode::Practice, "practice.replay"),
        (Mode::Puzzle, "puzzle.replay"),
        (Mode::Dungeon, "dungeon.replay"),
    ] {
        let end = FIRST.play(name, |_, _| {});
        assert!(end.setup.mode == mode && end.outcome().is_some(), "{name}");
    }
}

#[test]
fn the_replays_hold_every_weapon_movers_teams_driving_two_dungeon_players_and_a_boss() {
    let mut fired = BTreeSet::new();
    let end = FIRST.play("teams.replay", |world, _| {
        fired.extend(weapons_in_flight(world).map(str::to_owned));
    });
    assert_eq!(fired.len(), 12);
    assert!(
        ["ember", "mason", "resonator"]
            .iter()
            .all(|name| fired.contains(*name))
    );
    assert!(end.outcome().unwrap().team.is_some() && !end.level.movers.is_empty());

    let mut has_driven = false;
    FIRST.play("driving.replay", |world, _| {
        has_driven |= world.tanks[0].velocity.length() > 1.0
    });
    assert!(has_driven);

    let mut has_met_boss = false;
    let end = FIRST.play("boss.replay", |world, _| {
        has_met_boss |= has_living_boss(world)
    });
    assert!(has_met_boss && !has_living_boss(&end) && end.tanks[1].shots_fired > 0);
}

#[test]
fn the_saves_were_made_in_the_thick_of_it() {
    let world = FIRST.saved("teams-fire-and-limpet.save");
    assert!(!world.fires.is_empty() && !world.limpets.is_empty() && world.tanks[0].fire.is_some());
    assert!(world.setup.are_allies(0, 2) && !world.level.movers.is_empty());
    let world = FIRST.saved("teams-darts.save");
    assert!(
        world
            .projectiles
            .iter()
            .any(|shell| shell.course == Course::Dart)
    );
    assert!(weapons_in_flight(&FIRST.saved("teams-resonator.save")).eq(["resonator"]));
    assert!(weapons_in_flight(&FIRST.saved("mason-in-flight.save")).eq(["mason"]));
    let world = FIRST.saved("mason-falling-wall.save");
    assert!(world.projectiles.is_empty() && !world.is_still());
    let world = FIRST.saved("boss-fight.save");
    assert!(world.tanks.len() == 2 && has_living_boss(&world) && !world.dungeon.bullets.is_empty());
}

#[test]
fn a_save_plays_on_as_its_match_did_in_the_release() {
    let compared = FIRST.names("save").into_iter().filter_map(|name| {
        let (whole, _) = name.split_once('-')?;
        Some(FIRST.play_on(&name, &format!("{whole}.replay")))
    });
    assert_eq!(compared.sum::<usize>(), 4 * 3 + 3);
}

#[test]
fn the_first_saves_hold_the_world_that_their_recordings_lead_to() {
    for name in ["tournament.save", "dungeon.save"] {
        let save = Save::from_bytes(&FIRST.read(name)).unwrap();
        let mut playback = Playback::new(save.recording).unwrap();
        while playback.world().tick < save.world.tick && playback.step(&mut Vec::new()).unwrap() {}
        assert_eq!(playback.world().hash(), save.world.hash(), "{name}");
    }
}

#[test]
fn a_sample_is_written_again_exactly_as_it_was_read() {
    for name in [FIRST.names("replay"), FIRST.names("save")].concat() {
        FIRST.assert_written_as_read(&name);
    }
}
