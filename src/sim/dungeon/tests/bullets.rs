use super::*;
use crate::allocations;
use crate::sim::dungeon::Bullet;
use crate::sim::{MaterialIndex, SimRng, Struck, TICK_SECONDS, bearing};

/// The east wall is 7.5 tiles, or 30 m, from the tank.
const RANGE: &str = "
    ##########
    #@.......#
    #X.......#
    ##########";

fn landings(run: &Run) -> Vec<crate::sim::Hit> {
    let landing = |event: &Event| match event {
        Event::Dungeon(DungeonEvent::BulletLanded(hit)) => Some(*hit),
        _ => None,
    };
    run.events.iter().filter_map(landing).collect()
}

#[test]
fn time_of_flight_is_distance_over_speed() {
    for speed in [7.0, 55.0, 130.0, 700.0] {
        let mut run = Run::on(RANGE);
        (run.rules().gun.speed, run.rules().gun.range) = (speed, 100.0);
        run.fire_one_bullet(EAST);
        while landings(&run).is_empty() {
            run.act(&[]);
        }
        // It is fired as the first tick begins, and lands a fraction of the way through the last.
        let ticks = (run.world.tick - 1) as f32 + landings(&run)[0].fraction;
        assert!(
            (ticks * TICK_SECONDS - 30.0 / speed).abs() < 1e-3,
            "{ticks} ticks at {speed} m/s"
        );
    }
}

#[test]
fn the_nearer_of_two_targets_is_hit_even_when_one_sweep_crosses_both() {
    // Enemies are listed from west to east, so this tries the nearer one first and last.
    for (row, yaw, nearer) in [("#@.s.s.#", EAST, 0), ("#.s.s.@#", -EAST, 1)] {
        let mut run = Run::on(&format!("######## {row} #X.....# ########")).with_statues();
        run.rules().gun.speed = 5000.0;
        run.fire_one_bullet(yaw);
        assert_eq!(run.life_lost(nearer), run.rules().gun.damage);
        assert_eq!(run.life_lost(1 - nearer), 0.0);
    }
}

#[test]
fn the_nearest_of_level_block_and_body_wins() {
    for (row, first) in [
        ("#@.#Bs#", "wall"),
        ("#@.B#s#", "block"),
        ("#@.sB##", "enemy"),
    ] {
        let mut run = Run::on(&format!("####### {row} #X....# #######")).with_statues();
        run.rules().gun.speed = 5000.0;
        run.fire_one_bullet(EAST + 1.0);
        let struck = match landings(&run).first().map(|hit| hit.struck) {
            Some(Struck::Mesh) => "wall",
            Some(Struck::Block(_)) => "block",
            _ => "enemy",
        };
        assert_eq!((struck, run.life_lost(0) > 0.0), (first, first == "enemy"));
    }
}

#[test]
fn no_speed_passes_a_wall_one_millimetre_thick() {
    let mut run = Run::on(RANGE);
    let wall_x = run.position().x + 3.0;
    let mesh = &mut Arc::make_mut(&mut run.world.level).mesh;
    mesh.add_box(
        Vec3::new(wall_x, 1.5, 0.0),
        Vec3::new(0.001, 3.0, 16.0),
        MaterialIndex::METAL,
    );
    let mut rng = SimRng::new(1);
    for _ in 0..300 {
        run.rules().gun.speed = libm::powf(10.0, rng.between(0.7, 5.0));
        run.events.clear();
        run.fire_one_bullet(EAST + rng.either_way(30.0));
        run.wait(0.75);
        let [hit] = landings(&run)[..] else {
            panic!("no landing at {} m/s", run.rules().gun.speed);
        };
        assert!((hit.position.x - wall_x).abs() < 0.002 && hit.material == MaterialIndex::METAL);
    }
}

#[test]
fn a_bullet_expires_at_its_range() {
    for speed in [55.0, 5000.0] {
        for (range, arrivals) in [(29.9, 0), (30.1, 1)] {
            let mut run = Run::on(RANGE);
            (run.rules().gun.speed, run.rules().gun.range) = (speed, range);
            run.fire_one_bullet(EAST);
            run.wait(1.0);
            assert_eq!(landings(&run).len(), arrivals, "{range} m at {speed} m/s");
            assert!(run.world.dungeon.bullets.is_empty());
        }
    }
}

#[test]
fn neither_holding_nor_hammering_beats_the_cooldowns() {
    for is_hammered in [false, true] {
        let mut run = Run::on(RANGE);
        (run.rules().gun.seconds, run.rules().cannon.seconds) = (0.2, 1.5);
        run.rules().cannon.miss = 0.0;
        run.rules().tank.overheat = None;
        for tick in 0..ticks_in(6.0) {
            run.act(&[Action::Trigger(!is_hammered || tick % 2 == 0), Action::Fire]);
        }
        assert_eq!(
            run.count(|event| matches!(event, DungeonEvent::GunFired { .. })),
            30
        );
        assert_eq!(run.world.tanks[0].shots_fired, 4);
    }
}

#[test]
fn each_side_s_bullets_pass_its_own_and_hit_the_other() {
    let mut run = Run::on("######## #@.s..s# #X.....# ########").with_statues();
    let (gun, from) = (run.rules().gun, run.enemy(1).position + Vec3::Y);
    (run.world.dungeon.bullets).push(Bullet::new(&gun, None, from, Vec3::NEG_X));
    run.wait(1.0);
    assert_eq!(
        (run.life_lost(0), run.world.tanks[0].life),
        (0.0, 100.0 - gun.damage)
    );

    let mut run = Run::of(RANGE, &[Controller::Human; 2]);
    assert_eq!(run.world.tanks[1].position, run.position() + Vec3::X * 4.0);
    run.fire_one_bullet(EAST);
    run.fire_shell(EAST);
    assert!(run.world.tanks.iter().all(|tank| tank.life == 100.0));
}

#[test]
fn bullets_allocate_nothing_as_they_fly_and_land() {
    let mut run = Run::on("########## #@..B..s.# #X...s...# ##########").with_statues();
    let (mut gun, from) = (run.rules().gun, run.world.tanks[0].pivot());
    gun.damage = 0.01;
    let fan = (0..2000).map(|step| bearing(0.18 * step as f32));
    let bullets = fan.map(|way| Bullet::new(&gun, Some(0), from, Vec3::new(way.x, 0.0, way.y)));
    run.world.dungeon.bullets.extend(bullets);
    run.events.reserve(4000);
    run.act(&[]);
    assert_eq!(allocations::count(|| run.wait(1.0)), 0);
    assert!(landings(&run).len() > 1500 && run.life_lost(1) > 0.0);
}
