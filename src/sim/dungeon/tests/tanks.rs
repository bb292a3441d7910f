use super::*;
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
