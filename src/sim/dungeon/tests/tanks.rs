use super::*;
use crate::sim::Revision;
use crate::sim::dungeon::Grid;

#[test]
fn a_tank_slides_along_a_wall_and_aims_apart_from_its_course() {
    let mut run = Run::on("########### #@........# #X........# ###########");
    let start = run.position();
    run.act(&[level_aim(135.0)]);
    run.drive(Vec2::new(1.0, -1.0), 3.0);
    let along_wall = 3.0 * run.rules().tank.drive_speed / 2.0_f32.sqrt();
    assert!(run.position().x - start.x > 0.9 * along_wall);
    assert!((run.position().z - start.z).abs() < 0.5);
    assert_eq!(run.world.tanks[0].aim.yaw, 135.0);
}

#[test]
fn it_is_at_full_speed_within_a_fifth_of_a_second_but_not_on_ice() {
    let speed_on = |row: &str| {
        let mut run = Run::on(&format!("###### {row} #X...# ######"));
        run.drive(Vec2::X, 0.18);
        run.world.tanks[0].velocity.x / run.rules().tank.drive_speed
    };
    assert!(speed_on("#.@..#") > 0.99);
    assert!(speed_on("#_@__#") < 0.3);
}

#[test]
fn ramps_and_lifts_lead_up_to_a_deck_and_a_ledge_does_not() {
    for (row, height) in [
        ("#@//^^#", Grid::DECK_METRES),
        ("#@.L^^#", Grid::DECK_METRES),
        ("#@..^^#", 0.0),
    ] {
        let mut run = Run::on(&format!("####### {row} #X//^^# #######"));
        run.drive(Vec2::X, 8.0);
        assert!(
            (run.position().y - height).abs() < 0.01,
            "{row}: {}",
            run.position()
        );
    }
}

#[test]
fn a_door_withstands_shells_and_opens_whole_for_one_key() {
    let mut run = Run::on("######## #k.@D.X# #...D..# ########");
    run.fire_shell(EAST);
    run.drive(Vec2::X, 2.0);
    assert!(run.world.lacks_key(0) && run.world.blocked_tiles().count() == 2);
    run.drive(Vec2::NEG_X, 2.0);
    assert_eq!(run.world.dungeon.keys, 1);
    run.drive(Vec2::X, 4.0);
    assert_eq!(
        (run.world.dungeon.keys, run.world.blocked_tiles().count()),
        (0, 0)
    );
    assert_eq!(run.world.outcome().unwrap().winner, Some(0));
}

#[test]
fn pickups_pay_and_a_repair_waits_until_it_is_needed() {
    let mut run = Run::on("####### #@$2+.# #X....# #######");
    let prizes = run.rules().prizes;
    run.drive(Vec2::X, 3.0);
    let (tank, splitter) = (
        &run.world.tanks[0],
        run.world.rules.weapon_named("splitter").unwrap(),
    );
    assert_eq!(
        (tank.weapon, tank.ammunition[splitter]),
        (splitter, Some(prizes.shots.into()))
    );
    assert_eq!(
        (run.world.dungeon.score, run.world.dungeon.pickups.len()),
        (prizes.treasure.into(), 1)
    );
    run.world.tanks[0].life = 90.0;
    run.drive(Vec2::NEG_X, 1.0);
    assert_eq!(
        (run.world.tanks[0].life, run.world.dungeon.pickups.len()),
        (100.0, 0)
    );
}

#[test]
fn spares_arrive_at_the_checkpoint_until_there_are_none() {
    let mut run = Run::on("####### #@.P.%# #X....# #######");
    let checkpoint = run.position() + Vec3::X * 8.0;
    for spares in (0..run.world.dungeon.spares).rev() {
        run.act(&[Action::Drive(Vec2::X)]);
        while run.world.dungeon.spares > spares {
            run.act(&[]);
        }
        assert_eq!(
            (run.position(), run.world.tanks[0].life),
            (checkpoint, 100.0)
        );
    }
    run.drive(Vec2::X, 2.5);
    assert_eq!(run.world.tanks[0].life, 100.0, "grace");
    run.wait(10.0);
    assert_eq!(run.world.outcome().unwrap().winner, None);

    run.world.dungeon.score = 500;
    run.world.continue_run();
    assert_eq!(
        (run.world.outcome(), run.position(), run.world.dungeon.score),
        (None, checkpoint, 0)
    );
}

#[test]
fn help_with_aiming_finds_the_pitch_of_a_deck_and_only_snaps_when_asked() {
    let mut run = Run::on("######## #@.//^^# #X.//^^# ########").with_statues();
    let (sentry, place) = (
        run.rules().enemy_named("sentry").unwrap(),
        run.position() + Vec3::new(16.0, 2.0, 4.0),
    );
    run.world.dungeon.add_enemy(sentry, place);
    assert_eq!(
        run.world.assisted_aim(0, EAST, 0.0),
        Aim {
            pitch: 0.0,
            yaw: EAST,
            power: run.rules().cannon.power
        }
    );
    let aim = run.world.assisted_aim(0, EAST, 24.0);
    run.act(&[Action::Aim(aim), Action::Trigger(true)]);
    run.wait(0.4);
    assert!(aim.pitch > 0.0 && run.life_lost(0) > 0.0);
}

#[test]
fn a_tank_that_misses_a_doorway_slides_in_but_not_by_the_first_rules() {
    // The gap is 4 m wide and the tank 3.2 m, so 0.4 m off is the most that would go straight in.
    for aside in [-2.8, -2.0, -1.2, 0.6, 1.6, 2.4, 3.0] {
        for revision in [Revision::FIRST, Revision::NEWEST] {
            let mut run = Run::on("####### #..#..# #@....# #..#.X# #######");
            run.world.revision = revision;
            run.world.tanks[0].position.z += aside;
            run.drive(Vec2::X, 1.6);
            let is_through = run.position().x > 3.0;
            if revision == Revision::NEWEST {
                assert!(is_through, "{aside} m aside");
            } else if aside.abs() >= 2.0 {
                assert!(!is_through, "{aside} m aside");
            }
        }
    }
}

#[test]
fn a_tank_rests_against_the_middle_of_a_wall_and_in_a_corner() {
    for steering in [Vec2::NEG_Y, Vec2::new(-1.0, -1.0)] {
        let mut run = Run::on("####### #..@..# #X....# #######");
        run.drive(steering, 2.0);
        let rest = run.position();
        for _ in 0..30 {
            run.act(&[]);
            assert!(run.position().distance(rest) < 0.01, "{steering}");
        }
    }
}

#[test]
fn the_gun_overheats_and_is_silent_until_it_is_cold() {
    let mut run = Run::on("##### #@.X# #####");
    let overheat = run.rules().tank.overheat.unwrap();
    let shots = |run: &Run| run.count(|event| matches!(event, DungeonEvent::GunFired { .. }));
    run.act(&[Action::Trigger(true)]);
    run.wait(overheat.seconds + 0.05);
    let fired = shots(&run);
    assert!((fired as f32 - overheat.seconds / run.rules().gun.seconds).abs() < 1.5);
    run.wait(overheat.cooling_seconds - 0.2);
    assert_eq!(shots(&run), fired);
    run.wait(0.3);
    assert!(shots(&run) > fired);
}

#[test]
fn a_recall_takes_a_tank_to_its_checkpoint_after_a_wait_and_mends_nothing() {
    let mut run = Run::on("######### #@.P....# #X......# #########");
    let checkpoint = run.position() + Vec3::X * 8.0;
    run.drive(Vec2::X, 3.0);
    run.world.tanks[0].life = 40.0;
    run.act(&[Action::Drive(Vec2::ZERO), Action::Recall]);
    run.wait(1.5);
    assert!(run.position().distance(checkpoint) > 12.0);
    run.wait(1.0);
    assert!(run.position().distance(checkpoint) < 0.1 && run.world.tanks[0].life == 40.0);
}

#[test]
fn help_with_aiming_snaps_to_a_bank_shot_at_what_is_hidden() {
    let mut run = Run::on("####### #.....# #@.#.s# #X.#..# #######").with_statues();
    let aim = run.world.assisted_aim(0, -45.0, 24.0);
    assert!((aim.yaw - run.bank_north(0, 6.0)).abs() < 0.2);
    run.fire_shell(aim.yaw);
    assert!(run.world.dungeon.enemies.is_empty());
}
