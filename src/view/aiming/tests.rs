//! The aids agree with the flight.

use glam::Vec3Swizzles;

use super::forecast::SHORT_ARC_METRES;
use super::*;
use crate::fixtures::puzzle;
use crate::sim::{Action, Command, Mode};
use crate::view::stage::PatchShape;

/// The target is 30 m due north, and its hull begins 1.7 m before that.
const RANGE: &str = "size = [80, 40, 120]\ntank = [0, 0]\ntargets = [[0, -30]]\n";

fn aim(pitch: f32, yaw: f32, power: f32) -> Aim {
    Aim { pitch, yaw, power }
}

fn aimed(layout: &str, aim: Aim) -> World {
    let mut world = puzzle(layout);
    world.tanks[0].aim = aim;
    world
}

/// Fires, and waits until the next turn's advice is ready.
fn fired(mut world: World) -> (World, AimingAids) {
    let (mut aids, turn) = (AimingAids::default(), world.turn);
    let mut commands = vec![Command {
        tank: 0,
        action: Action::Fire,
    }];
    while world.turn == turn && world.outcome().is_none() {
        let mut events = Vec::new();
        world.step(&std::mem::take(&mut commands), &mut events);
        aids.observe(&world, &events);
        assert!(world.phase != Phase::Flying || aids.last_shot(&world).is_none());
    }
    (0..30).for_each(|_| aids.update(&world, Some(ArcLength::Short), 0.0));
    (world, aids)
}

fn verdict(layout: &str, aim: Aim) -> (String, String) {
    let (world, aids) = fired(aimed(layout, aim));
    let verdict = &aids.last_shot(&world).unwrap().verdict;
    (verdict.result.clone(), verdict.detail.clone())
}

#[test]
fn the_arc_is_the_parabola_and_stops_where_its_length_says() {
    let world = aimed(RANGE, aim(45.0, 0.0, 20.0));
    let arc = |length| Forecast::new(&world, length).arcs.remove(0).points;
    let (muzzle, speed) = (world.tanks[0].muzzle(), world.muzzle_speed(20.0));
    let to_first_bounce = arc(ArcLength::FirstBounce);
    for point in &to_first_bounce {
        // At 45 degrees, y = d - g d² / v².
        let along = muzzle.z - point.z;
        let height = muzzle.y + along - world.rules.tuning.flight.gravity * (along / speed).powi(2);
        assert!((point.y - height).abs() < 0.02, "{point}");
    }
    assert!(to_first_bounce.last().unwrap().y < 0.25);
    assert!(Forecast::new(&world, ArcLength::Off).arcs.is_empty());
    let short = arc(ArcLength::Short);
    let metres: f32 = short.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    assert!((metres - SHORT_ARC_METRES).abs() < 0.3);
    assert!(arc(ArcLength::Whole).len() > to_first_bounce.len());
}

#[test]
fn the_bearing_lies_on_the_floor_and_turns_at_an_inner_wall_as_in_a_mirror() {
    let wall = "walls = [{ material = 'brick', position = [10.5, 20, -10], size = [1, 40, 60] }]";
    let world = aimed(&format!("{RANGE}{wall}"), aim(10.0, -45.0, 90.0));
    let mut aids = AimingAids::default();
    aids.update(&world, Some(ArcLength::Short), 0.0);
    // North-east to the wall at (10, -10), then north-west.
    assert!(aids.dashes.iter().any(|dash| dash.is_turned));
    for dash in &aids.dashes {
        let Vec3 { x, y, z } = dash.ground.position;
        let expected_x = if dash.is_turned { 20.0 + z } else { -z };
        assert!((x - expected_x).abs() < 0.1 && y.abs() < 0.01, "{x} {z}");
    }
    let camera = Camera::looking_at(Vec3::Y * 30.0, Vec3::X, 1.0);
    let marks = aids.marks(&world, &camera);
    let places = |shape| {
        let patches = marks.patches.iter().filter(move |it| it.shape == shape);
        patches.map(|patch| patch.position.xz())
    };
    let ring = places(PatchShape::Ring).next().unwrap();
    assert!(ring.distance(glam::Vec2::new(10.0, -10.0)) < 0.3);
    assert_eq!(places(PatchShape::Spot).count(), marks.dots.len());
    for (shadow, dot) in places(PatchShape::Spot).zip(&marks.dots) {
        assert!(shadow.distance(dot.position.xz()) < 0.01);
    }
}

#[test]
fn only_a_block_that_hides_the_aim_is_faded() {
    let blocks = "blocks = [{ material = 'stone', at = [0, 5], high = 2 }, { material = 'stone', at = [6, 0] }]";
    let world = aimed(&format!("{RANGE}{blocks}"), aim(5.0, 0.0, 60.0));
    let mut aids = AimingAids::default();
    aids.update(&world, Some(ArcLength::Short), 0.0);
    let faded = |eye| {
        let keys = aids
            .marks(&world, &Camera::looking_at(eye, Vec3::ZERO, 1.0))
            .faded;
        Vec::from_iter(
            keys.iter()
                .map(|key| world.blocks.get(*key).unwrap().centre),
        )
    };
    assert_eq!(faded(Vec3::new(0.0, 3.5, 10.0)), [Vec3::new(0.0, 3.0, 5.0)]);
    assert!(faded(Vec3::new(-8.0, 3.5, 10.0)).is_empty());
}

#[test]
fn a_short_arc_does_not_show_where_a_lob_lands() {
    let world = aimed(RANGE, aim(45.0, 0.0, 25.0));
    assert!((Forecast::new(&world, ArcLength::Short).first_bounce).is_none());
    assert!((Forecast::new(&world, ArcLength::FirstBounce).first_bounce).is_some());
}

#[test]
fn a_shot_that_flies_over_and_bounces_back_is_not_called_short() {
    // At 36 m/s and 15 degrees it is 5.9 m up when it is over the target, whose top is at 2 m.
    let room = "size = [80, 40, 80]\ntank = [0, -4]\ntargets = [[0, -34]]";
    assert_eq!(verdict(room, aim(15.0, 0.0, 100.0)).0, "4 m too high");
}

#[test]
fn a_verdict_gives_the_side_and_what_stopped_the_shell() {
    // 30 m x sin 15° = 7.8 m from its middle, and the hull's corner is 1.7 m nearer.
    assert_eq!(verdict(RANGE, aim(5.0, 15.0, 100.0)).0, "6 m left");
    assert_eq!(verdict(RANGE, aim(5.0, -15.0, 100.0)).0, "6 m right");
    // The block's near face is 14 m out.
    let blocked = format!("{RANGE}blocks = [{{ material = 'stone', at = [0, -15] }}]");
    let (result, detail) = verdict(&blocked, aim(0.0, 0.0, 100.0));
    assert_eq!([result, detail], ["15 m short", "Stopped by a block"]);
    // This one stops 5 m left of the line, and half way there.
    let aside = format!("{RANGE}blocks = [{{ material = 'stone', at = [-5, -15] }}]");
    let (result, _) = verdict(&aside, aim(0.0, 19.0, 100.0));
    assert!(result.ends_with(" m short and left"), "{result}");
}

#[test]
fn advice_is_worded_as_it_moves_the_aim() {
    let (from, by) = (aim(40.0, 0.0, 50.0), |change| Advice::Adjust(change, 5));
    for (advice, words, expected) in [
        (by(Change::TurnLeft), "Turn 5° left", aim(40.0, 5.0, 50.0)),
        (
            by(Change::TurnRight),
            "Turn 5° right",
            aim(40.0, -5.0, 50.0),
        ),
        (by(Change::Raise), "Aim 5° higher", aim(45.0, 0.0, 50.0)),
        (by(Change::Lower), "Aim 5° lower", aim(35.0, 0.0, 50.0)),
        (
            by(Change::MorePower),
            "Use 5 more power",
            aim(40.0, 0.0, 55.0),
        ),
        (
            by(Change::LessPower),
            "Use 5 less power",
            aim(40.0, 0.0, 45.0),
        ),
        (Advice::Repeat, "Fire the same shot again", from),
    ] {
        assert_eq!(advice.to_string(), words);
        assert_eq!(advice.applied_to(from), expected);
    }
}

#[test]
fn advice_names_the_control_that_was_wrong() {
    let advice = |layout: &str, aim| fired(aimed(layout, aim)).1.advice();
    assert_eq!(
        advice(RANGE, aim(5.0, 16.0, 100.0)),
        Some(Advice::Adjust(Change::TurnRight, 15))
    );
    // With the block gone, the same shot reaches the target.
    let cleared =
        format!("{RANGE}blocks = [{{ material = 'stone', at = [0, -12], size = [2, 4, 2] }}]");
    assert_eq!(advice(&cleared, aim(5.0, 0.0, 100.0)), Some(Advice::Repeat));
}

#[test]
fn advice_leads_no_straight_shot_onto_armour() {
    let wide = aim(5.0, 16.0, 100.0);
    let (world, aids) = fired(aimed(&format!("{RANGE}armoured = [1]"), wide));
    assert!(aids.lacks_advice());
    let verdict = &aids.last_shot(&world).unwrap().verdict;
    assert_eq!(verdict.lesson, "Only a bank beats armour");
}

#[test]
fn a_tournament_gives_no_bank_away() {
    // The wall hides the target, and a yaw of -50 reaches it off the east wall.
    let layout = "size = [24, 12, 32]\ntank = [0, 10]\ntargets = [[0, -10]]\n\
                  walls = [{ material = 'brick', position = [-4, 6, 0], size = [16, 12, 1] }]";
    let advises_a_bank = |mode| {
        let mut world = aimed(layout, aim(19.0, -43.0, 56.0));
        std::sync::Arc::make_mut(&mut world.setup).mode = mode;
        let (world, aids) = fired(world);
        assert!(aids.last_shot(&world).is_some());
        aids.advised_route() == Some(Route::Bank)
    };
    assert!(advises_a_bank(Mode::Practice));
    assert!(!advises_a_bank(Mode::Tournament));
}

#[test]
fn no_advice_is_given_where_no_simple_change_helps() {
    let wall = "walls = [{ material = 'brick', position = [0, 20, -20], size = [80, 40, 1] }]";
    let (world, aids) = fired(aimed(&format!("{RANGE}{wall}"), aim(30.0, 20.0, 40.0)));
    assert!(aids.last_shot(&world).is_some());
    assert_eq!(aids.advice(), None);
}

#[test]
fn a_warning_is_given_for_harm_within_the_shown_arc() {
    let endangered =
        |layout: &str, aim, length| Forecast::new(&aimed(layout, aim), length).endangered;
    let near_block = format!("{RANGE}blocks = [{{ material = 'stone', at = [0, -4] }}]");
    let level = aim(0.0, 0.0, 50.0);
    assert_eq!(endangered(&near_block, level, ArcLength::Short), Some(0));
    assert_eq!(endangered(RANGE, level, ArcLength::Short), None);
    // Straight up, it comes straight down.
    let up = aim(90.0, 0.0, 30.0);
    assert_eq!(endangered(RANGE, up, ArcLength::Short), Some(0));

    let mut world = aimed("tank = [0, 0]\ntargets = [[0, -11], [10, 10]]", level);
    for player in &mut std::sync::Arc::make_mut(&mut world.setup).players[..2] {
        player.team = Some(1);
    }
    assert_eq!(Forecast::new(&world, ArcLength::Short).endangered, Some(1));
}

#[test]
fn aiming_at_the_foot_of_a_stack_marks_all_of_it() {
    let world = aimed(
        "tank = [0, 10]\ntargets = [[10, -10]]\n\
         blocks = [{ material = 'stone', at = [0, 0], high = 3 }, { material = 'stone', at = [-8, 0] }]",
        aim(0.0, 0.0, 90.0),
    );
    let blocks = Forecast::new(&world, ArcLength::Short).blocks;
    let columns = (blocks.iter()).map(|key| world.blocks.get(*key).unwrap().centre.x);
    assert_eq!(Vec::from_iter(columns), [0.0; 3]);
}

#[test]
fn the_bearing_goes_under_a_pane_with_a_bowler() {
    let layout = "size = [24, 13, 36]\ntank = [3, 14]\ntargets = [[9, -14]]\n\
                  walls = [{ material = 'glass', position = [0, 7.3, 2], size = [24, 11.4, 0.4] }]";
    let mut world = aimed(layout, aim(0.0, 16.0, 60.0));
    let bowler = world.rules.weapon_named("bowler").unwrap();
    world.tanks[0].weapon = bowler;
    world.tanks[0].ammunition[bowler] = Some(1);
    // The far wall is at z = -18.
    let turn = Forecast::new(&world, ArcLength::Short).bearing[1];
    assert!((turn.z + 18.0).abs() < 0.5, "{turn}");
}

#[test]
fn a_verdict_drops_its_direction_beside_advice_that_goes_the_same_way() {
    let beside = |layout: &str, aim, change| {
        let (world, aids) = fired(aimed(layout, aim));
        let verdict = &aids.last_shot(&world).unwrap().verdict;
        verdict
            .result_beside(Some(Advice::Adjust(change, 5)))
            .to_owned()
    };
    let blocked = format!("{RANGE}blocks = [{{ material = 'stone', at = [0, -15] }}]");
    let (level, left) = (aim(0.0, 0.0, 100.0), aim(5.0, 15.0, 100.0));
    assert_eq!(beside(&blocked, level, Change::MorePower), "15 m short");
    assert_eq!(beside(&blocked, level, Change::LessPower), "15 m off");
    assert_eq!(beside(RANGE, left, Change::TurnRight), "6 m left");
    assert_eq!(beside(RANGE, left, Change::TurnLeft), "6 m off");
}

#[test]
fn a_shot_that_meets_only_the_floor_on_its_way_is_a_skip() {
    let route = |pitch| {
        let world = aimed(RANGE, aim(pitch, 15.0, 100.0));
        let flight = Flight::trial(&world, world.tanks[0].aim);
        Route::of(&flight, flight.closest_approach(&world).unwrap())
    };
    assert_eq!([route(8.0), route(-5.0)], [Route::Direct, Route::Skip]);
}
