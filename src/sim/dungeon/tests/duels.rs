//! Charged shells, the things that react to them, and the enemies that call for a wall.

use super::*;
use crate::sim::dungeon::{Attack, Stance};

/// The tank is 6 m from the north wall and 16 m west of the enemy.
fn facing(sign: char) -> Run {
    Run::on(&format!(
        "######### #.......# #.@...{sign}.# #.......# #X......# #########"
    ))
}

fn toughened(mut run: Run) -> Run {
    run.rules()
        .enemies
        .iter_mut()
        .for_each(|kind| kind.life = 1000.0);
    run.world.dungeon.enemies[0].life = 1000.0;
    run
}

#[test]
fn a_wall_charges_a_shell_and_a_bumper_does_twice_as_much() {
    let lost = |wall: char, is_banked: bool| {
        let map = format!("####{wall}#### #.......# #.@...s.# #X......# #########");
        let mut run = toughened(Run::on(&map).with_statues());
        run.fire_shell(if is_banked {
            run.bank_north(0, 6.0)
        } else {
            EAST
        });
        (run.life_lost(0), run.rules().cannon.banking.unwrap())
    };
    // weapons.toml gives a shell 40 for a hit and 60 for its splash.
    for (wall, walls) in [('#', 0.0), ('#', 1.0), ('*', 2.0)] {
        let (lost, banking) = lost(wall, walls > 0.0);
        assert!(
            (lost - 100.0 * (banking.direct + banking.gain * walls)).abs() < 0.1,
            "{walls}: {lost}"
        );
    }
}

#[test]
fn a_shell_keeps_its_speed_over_water_and_goes_off_at_the_wall_after_its_last() {
    let mut run = Run::on("####### #~~@~~# #X~~~~# #######");
    run.act(&[level_aim(EAST), Action::Fire]);
    let (speed, mut walls) = (run.world.projectiles[0].velocity.x, 0);
    while let Some(shell) = run.world.projectiles.first() {
        assert!((shell.velocity.x.abs() - speed).abs() < 0.01 && shell.position.y < 1.7);
        walls = shell.shot.walls;
        run.act(&[]);
    }
    assert_eq!(walls, run.rules().cannon.banking.unwrap().walls);
}

#[test]
fn only_a_banked_shell_harms_a_tortoise_or_a_clam() {
    for sign in ['t', 'q'] {
        let mut run = toughened(facing(sign).with_statues());
        run.act(&[level_aim(EAST), Action::Trigger(true)]);
        run.fire_shell(EAST);
        assert_eq!(run.life_lost(0), 0.0, "{sign}");
        let yaw = run.bank_north(0, 6.0);
        run.act(&[level_aim(yaw), Action::Trigger(false)]);
        run.wait(1.2);
        run.fire_shell(yaw);
        assert!(run.life_lost(0) > 100.0, "{sign}");
    }
}

#[test]
fn a_marksman_banks_round_a_corner_along_the_line_that_it_showed() {
    for (dodge, is_hit) in [(Vec2::ZERO, true), (Vec2::Y, false)] {
        let mut run =
            Run::on("######### #.......# #.@.#.m.# #...#...# #...#...# #...#..X# #########");
        run.wake();
        run.wait_until(|run| run.enemy(0).stance == Stance::WindingUp(Attack::Cannon));
        let line = run.world.threat_lines(run.enemy(0)).remove(0);
        run.act(&[Action::Drive(dodge)]);
        let is_at_wall =
            |event: &Event| matches!(event, Event::Bounced { hit, .. } if hit.normal.y == 0.0);
        run.wait_until(|run| run.events.iter().any(is_at_wall));
        let shell = run.world.projectiles[0];
        assert!(shell.position.with_y(0.0).distance(line[1].with_y(0.0)) < 0.5);
        run.wait(0.6);
        assert_eq!(run.harm(|_| true) > 0.0, is_hit);
    }
}

#[test]
fn an_enemy_s_shell_hurts_an_enemy_of_another_kind_that_is_in_its_way() {
    let mut run = Run::on("######## #@.s..h# #X######  ########");
    for kind in &mut run.rules().enemies {
        (kind.speed, kind.gun) = (0.0, None);
    }
    run.wait_until(|run| run.life_lost(0) > 0.0);
    assert_eq!((run.life_lost(1), run.harm(|_| true)), (0.0, 0.0));
}

#[test]
fn a_sapper_lays_mines_that_go_off_when_a_tank_is_near() {
    let mut run = facing('p');
    run.rules()
        .enemies
        .iter_mut()
        .for_each(|kind| kind.cannon = None);
    run.wait_until(|run| run.world.dungeon.enemies.len() == 2);
    run.world.dungeon.enemies.remove(0);
    run.wait(3.0);
    assert_eq!(run.harm(|_| true), 0.0);
    let way = (run.enemy(0).position - run.position()).normalize();
    run.act(&[Action::Drive(Vec2::new(way.x, way.z))]);
    run.wait_until(|run| run.world.dungeon.enemies.is_empty());
    assert!(run.harm(|_| true) > 0.0);
}

#[test]
fn a_ram_runs_down_a_tank_that_backs_away_and_misses_one_that_steps_aside() {
    for (steering, is_hit) in [(Vec2::NEG_X, true), (Vec2::Y, false)] {
        let mut run = facing('r');
        run.wait_until(|run| run.enemy(0).stance == Stance::WindingUp(Attack::Charge));
        run.drive(steering, 2.2);
        assert_eq!(run.harm(|cause| cause == Cause::Ram) > 0.0, is_hit);
        assert_eq!(run.enemy(0).stance == Stance::Stunned, !is_hit);
    }
}

#[test]
fn the_juggernaut_is_harmed_only_after_it_has_hit_a_wall() {
    let mut run = facing('J');
    run.act(&[level_aim(EAST), Action::Fire, Action::Trigger(true)]);
    run.wait_until(|run| run.enemy(0).stance == Stance::WindingUp(Attack::Charge));
    run.act(&[Action::Drive(Vec2::Y), Action::Trigger(false)]);
    run.wait_until(|run| run.enemy(0).stance == Stance::Stunned);
    assert_eq!(run.life_lost(0), 0.0);
    run.act(&[Action::Drive(Vec2::ZERO)]);
    run.fire_shell(run.world.aim_at(0, run.enemy(0).position).yaw);
    assert!(run.life_lost(0) > 0.0);
}

#[test]
fn the_regent_s_last_phase_takes_two_walls() {
    let mut run = facing('R').with_statues();
    run.rules()
        .enemies
        .iter_mut()
        .flat_map(|kind| &mut kind.phases)
        .for_each(|phase| phase.brood = None);
    let one_wall = run.bank_north(0, 6.0);
    run.fire_shell(one_wall);
    assert!(run.life_lost(0) > 0.0);
    let life = run.enemy(0).life / 4.0;
    run.world.dungeon.enemies[0].life = life;
    run.fire_shell(one_wall);
    assert_eq!(
        run.count(|event| matches!(event, DungeonEvent::PhaseBegan { .. })),
        2
    );
    assert_eq!(run.enemy(0).life, life);
    // Its image in the west wall and then the north one, which are each 5.8 m from a shell here.
    run.fire_shell(yaw_of(Vec2::new(-16.0 - 11.6, -11.6)));
    assert!(run.enemy(0).life < life);
}

#[test]
fn a_bullet_sets_off_powder_which_kills_those_beside_it() {
    let mut run = Run::on("######## #@..E..# #X..c..# ########").with_statues();
    run.fire_one_bullet(EAST);
    run.wait(1.0);
    assert!(run.world.dungeon.enemies.is_empty() && run.world.blocks.len() == 0);
    assert_eq!(run.harm(|_| true), 0.0);
}

#[test]
fn a_shell_that_hits_nothing_goes_off_without_its_charge() {
    // It goes east, west and east again, and ends 3 m from the side of a sentry in the next row.
    let mut run = Run::on("###### #.@..# #X..s# ######").with_statues();
    run.fire_shell(EAST);
    assert!(run.life_lost(0) < 60.0 * run.rules().cannon.banking.unwrap().direct / 3.0);
}

#[test]
fn the_cannon_reloads_sooner_after_a_hit_than_after_a_miss() {
    for (yaw, is_hit) in [(EAST, true), (0.0, false)] {
        let mut run = toughened(facing('s').with_statues());
        let cannon = run.rules().cannon;
        run.act(&[level_aim(yaw), Action::Fire]);
        run.wait(cannon.seconds);
        assert_eq!(run.world.dungeon.cannon_readiness(0) == 1.0, is_hit);
        run.wait(cannon.miss);
        assert_eq!(run.world.dungeon.cannon_readiness(0), 1.0);
    }
}
