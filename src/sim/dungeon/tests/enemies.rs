use glam::Vec3Swizzles;

use super::*;
use crate::sim::{SimRng, bearing};

#[test]
fn they_find_the_way_round_walls_and_up_ramps() {
    let mut run = Run::on(
        "#########
         #@^#c#..#
         #^^#.#..#
         #/##....#
         #/..##..#
         #......X#
         #########",
    );
    run.wake();
    run.wait(15.0);
    assert!(run.harm(|cause| cause == Cause::Bite) > 0.0);
}

#[test]
fn they_come_through_a_hole_once_it_is_blown() {
    let mut run = Run::on("########## #X@.B...c# ##########");
    run.wake();
    run.wait(4.0);
    assert!((0..4).all(|crawler| run.enemy(crawler).position.x > 0.0));
    run.fire_shell(EAST);
    assert_eq!(run.world.blocks.len(), 0, "a heap goes as one");
    run.wait(3.0);
    assert!(run.harm(|cause| cause == Cause::Bite) > 0.0);
}

#[test]
fn no_crush_puts_an_enemy_or_a_tank_where_it_cannot_be() {
    let mut run = Run::on(
        "###########
         #ccuC.#c.U#
         #c#.%.Bcu.#
         #.@.#.....#
         #cc..^^//W#
         #Xc#u^^.cc#
         ###########",
    );
    run.wake();
    let mut rng = SimRng::new(3);
    for _ in 0..120 {
        run.act(&[Action::Drive(bearing(rng.either_way(180.0)))]);
        for _ in 0..20 {
            run.world.tanks[0].life = 100.0;
            run.act(&[]);
            let grid = &run.world.dungeon.grid;
            let blocked: Vec<_> = run.world.blocked_tiles().collect();
            for enemy in &run.world.dungeon.enemies {
                let tile = grid.tile_at(enemy.position.xz());
                assert!(
                    !grid.is_wall(tile) && !blocked.contains(&tile) && grid.tiles[tile].harm == 0.0
                );
                assert!(
                    (enemy.position.y - enemy.previous_position.y).abs() < 0.5,
                    "it jumped a ledge"
                );
            }
            assert!(!grid.is_wall(grid.tile_at(run.position().xz())));
        }
    }
}

#[test]
fn a_generator_breeds_up_to_its_limit_until_it_is_destroyed() {
    let mut run = Run::on("######## #@...C.# #X.....# ########");
    let crawler = run.rules().enemy_named("crawler").unwrap();
    (
        run.rules().enemies[crawler].speed,
        run.rules().enemies[crawler].bite,
    ) = (0.0, None);
    let brood = run
        .world
        .dungeon
        .kind_of(run.enemy(0))
        .brood
        .clone()
        .unwrap();
    let births = |run: &Run| run.count(|event| matches!(event, DungeonEvent::EnemySpawned { .. }));
    run.wait(2.5 * brood.seconds);
    assert_eq!(births(&run), 3);
    run.wait(60.0 * brood.seconds);
    assert_eq!(births(&run), usize::from(brood.max));

    run.act(&[level_aim(EAST), Action::Trigger(true)]);
    (0..8).for_each(|_| run.fire_shell(EAST));
    assert_eq!(
        run.count(|event| matches!(event, DungeonEvent::GeneratorsCleared { .. })),
        1
    );
    run.events.clear();
    run.wait(5.0);
    assert_eq!(births(&run), 0);
}

#[test]
fn a_sentry_keeps_its_distance_warns_and_misses_a_tank_that_moves() {
    for (dodge, is_hit) in [(Vec2::ZERO, true), (Vec2::Y, false)] {
        let mut run = Run::on("######## #@....s# #......# #.....X# ########");
        let mut warned_ticks = 0;
        while run.world.dungeon.bullets.is_empty() {
            warned_ticks += u32::from(run.enemy(0).warning() > 0.0);
            run.act(&[]);
        }
        assert!(warned_ticks >= ticks_in(0.45));
        run.drive(dodge, 1.4);
        assert_eq!(run.harm(|cause| cause == Cause::Bullet) > 0.0, is_hit);
        assert!(run.enemy(0).position.distance(run.position()) > 12.0);
    }
}

#[test]
fn a_bulwark_stops_bullets_with_its_front_but_not_its_back() {
    for (facing, is_hurt) in [(-EAST, false), (EAST, true), (0.0, true)] {
        let mut run = Run::on("####### #@..u.# #X....# #######").with_statues();
        run.world.dungeon.enemies[0].yaw = facing;
        run.fire_one_bullet(EAST);
        run.wait(1.0);
        assert_eq!(run.life_lost(0) > 0.0, is_hurt, "facing {facing}");
    }
}

#[test]
fn a_shell_banked_round_a_corner_kills_for_double_score() {
    let mut run = Run::on(
        "#######
         #.....#
         #@.#.s#
         #X.#..#
         #######",
    )
    .with_statues();
    assert!(run.world.lead(0, run.enemy(0)).is_none());
    // The sentry is 16 m east, and its mirror image in the north wall is 11.6 m north.
    let yaw = yaw_of(Vec2::new(16.0, -11.6));
    run.act(&[level_aim(yaw)]);
    let line = run.world.bank_line(0, 30.0);
    assert!(line.len() == 3 && line[2].distance(run.enemy(0).position) < 2.0);
    let score = run.world.dungeon.kind_of(run.enemy(0)).score;
    run.fire_shell(yaw);
    assert_eq!(run.world.dungeon.score, 2 * u32::from(score));
}

#[test]
fn skipping_along_the_floor_is_no_bank_shot_and_a_wall_stops_a_blast() {
    let mut run =
        Run::on("########### #@......s.# #.######### #X......s.# ###########").with_statues();
    run.rules()
        .enemies
        .iter_mut()
        .for_each(|kind| kind.radius = 1.9);
    run.fire_shell(EAST);
    assert!(
        run.events
            .iter()
            .any(|event| matches!(event, Event::Bounced { .. }))
    );
    assert_eq!(
        run.count(|event| matches!(
            event,
            DungeonEvent::EnemyDestroyed {
                is_banked: false,
                ..
            }
        )),
        1
    );
    assert_eq!(run.life_lost(0), 0.0);
}

#[test]
fn a_bomber_hurts_the_tank_that_it_reaches_or_else_its_friends() {
    let mut run = Run::on("####### #@...o# #X....# #######");
    run.wait(4.0);
    assert!(run.harm(|cause| matches!(cause, Cause::Splash { .. })) > 20.0);
    assert_eq!(
        (run.world.dungeon.enemies.len(), run.world.dungeon.score),
        (0, 0)
    );

    let mut run = Run::on("######## #@...os# #X.....# ########").with_statues();
    run.world.dungeon.enemies[0].life = 1.0;
    run.fire_one_bullet(EAST);
    run.wait(1.0);
    assert!(run.life_lost(0) > 0.0 && run.world.tanks[0].life == 100.0);
}

#[test]
fn the_exit_is_sealed_until_the_boss_is_dead() {
    let mut run = Run::on("######## #@X...W# #......# ########").with_statues();
    let spares = run.world.dungeon.spares;
    run.drive(Vec2::X, 0.4);
    run.drive(Vec2::ZERO, 1.0);
    assert_eq!(run.world.outcome(), None);
    run.world.dungeon.enemies[0].life = 1.0;
    run.fire_shell(EAST);
    assert_eq!(run.world.outcome().unwrap().winner, Some(0));
    assert_eq!(run.world.dungeon.spares, spares + 1);
}

#[test]
fn flankers_come_by_the_other_door_and_the_rest_up_the_line_of_fire() {
    for (flank, comes_from_behind) in [(0.0, false), (1.0, true)] {
        let mut run = Run::on(
            "###########
             #..@.....c#
             #.#######.#
             #X........#
             ###########",
        );
        run.rules()
            .enemies
            .iter_mut()
            .for_each(|kind| kind.flank = flank);
        run.world.dungeon.drivers[0].front = EAST;
        run.act(&[level_aim(EAST)]);
        run.wake();
        run.wait_until(|run| run.harm(|_| true) > 0.0);
        assert!(
            (0..4)
                .all(|crawler| (run.enemy(crawler).position.x < run.position().x)
                    == comes_from_behind)
        );
    }
}

#[test]
fn every_bite_and_blast_is_announced_before_it_lands() {
    for sign in ["c", "u", "t", "o"] {
        let mut run = Run::on(&format!("###### #@..{sign}# #X...# ######"));
        run.wait_until(|run| run.count(|event| matches!(event, DungeonEvent::WoundUp { .. })) > 0);
        run.wait(0.2);
        assert_eq!(run.harm(|_| true), 0.0, "{sign}");
        run.wait(0.5);
        assert!(run.harm(|_| true) > 0.0, "{sign}");
    }
}

#[test]
fn an_enemy_that_leads_hits_a_tank_that_circles_but_not_one_that_turns_back() {
    let row = "#.........# ";
    let rows = row.repeat(4);
    let map = format!("########### #X.......s# {rows} #....@....# {rows} ###########");
    for (leads, turns_back, is_hit) in [
        (false, false, false),
        (true, false, true),
        (true, true, false),
    ] {
        let mut run = Run::on(&map).with_statues();
        let circle = |run: &mut Run, seconds: f32| {
            for _ in 0..ticks_in(seconds) {
                let is_back = turns_back && !run.world.dungeon.bullets.is_empty();
                let way = bearing(run.world.tick as f32 * 1.5);
                run.act(&[Action::Drive(if is_back { -way } else { way })]);
            }
        };
        circle(&mut run, 3.0);
        // One bolt, once the circle is steady.
        let (sentry, mut gun) = (run.enemy(0).kind, run.rules().gun);
        (gun.speed, gun.range, gun.seconds) = (30.0, 60.0, 60.0);
        let kind = &mut run.rules().enemies[sentry];
        (kind.gun, kind.leads) = (Some(gun), leads);
        run.wake();
        circle(&mut run, 3.0);
        assert_eq!(run.harm(|_| true) > 0.0, is_hit, "{leads} {turns_back}");
    }
}
