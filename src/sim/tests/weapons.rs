//! What sets each weapon apart. The shooter is at (0, 10) and faces north.

use super::*;

fn range_with_enemy_at(x: f32, z: f32) -> World {
    staged(Mode::Tournament, Level::empty(HALL), &[[0.0, 10.0], [x, z]])
}

fn behaviour(name: &str) -> Behaviour {
    let rules = round_rules();
    rules.weapons[rules.weapon_named(name).unwrap()]
        .behaviour
        .clone()
}

#[test]
fn a_banker_hits_harder_for_each_different_surface() {
    let Behaviour::Banker { gain_per_surface } = behaviour("banker") else {
        unreachable!()
    };
    let harm = |aim| harm_to(1, &range_with_enemy_at(0.0, -5.0).play_shot("banker", aim))[0].0;
    assert_near(
        harm(aim(-8.0, 0.0, 60.0)) / harm(LEVEL),
        1.0 + gain_per_surface,
        1e-4,
    );

    let mut shot = world::Shot::new(0, 0);
    [Side::Floor, Side::North, Side::Floor]
        .into_iter()
        .for_each(|side| shot.bank_off(Struck::Room(side)));
    assert_eq!(shot.surfaces_banked(), 2);
}

#[test]
fn a_splitter_forks_at_each_bounce() {
    let mut counts = vec![1];
    let events = firing_range(Mode::Tournament).play_shot_watching(
        "splitter",
        aim(70.0, 20.0, 100.0),
        |world| counts.push(world.projectiles.len()),
    );
    assert_eq!(
        (
            counts.iter().find(|&&count| count > 1),
            explosions(&events).len()
        ),
        (Some(&2), 8)
    );
}

#[test]
fn a_limpet_sticks_and_fires_out_of_the_wall_on_its_owner_s_next_turn() {
    let mut world = range_with_enemy_at(0.0, -9.0);
    let events = world.play_shot("limpet", aim(4.0, 0.0, 50.0));
    assert!(explosions(&events).is_empty() && world.limpets[0].normal == Vec3::Z);
    assert!(explosions(&world.waste_turn()).is_empty());
    let events = world.play_shot("shell", aim(45.0, 90.0, 10.0));
    assert!(
        harm_to(1, &events)
            .iter()
            .any(|harm| harm.1 == Cause::Direct)
            && world.limpets.is_empty()
    );
}

#[test]
fn a_plumb_bob_drops_straight_down_from_the_ceiling_whatever_the_wind() {
    let mut world = firing_range(Mode::Tournament);
    world.wind = Vec2::X * 2.0;
    let events = world.play_shot("plumb_bob", aim(45.0, 0.0, 60.0));
    let [(ceiling, ..)] = bounces(&events)[..] else {
        panic!("{events:?}")
    };
    assert!(explosions(&events)[0].abs_diff_eq(ceiling.position.with_y(0.2), 0.01));
}

#[test]
fn a_bowler_rolls_along_the_floor_and_takes_out_bottom_blocks() {
    let mut world = range_with_enemy_at(0.0, -13.0);
    let stacks = [0.0, -3.0, -6.0].map(|z| [1.0, 3.0].map(|y| world.put("metal", [0.0, y, z])));
    let events = world.play_shot("bowler", aim(-12.0, 0.0, 25.0));
    assert_eq!(destroyed(&events), stacks.map(|stack| stack[0]));
    assert!(
        stacks
            .iter()
            .all(|stack| world.blocks[stack[1]].centre.y == 1.0)
    );
    assert_eq!(
        (bounces(&events).len(), harm_to(1, &events)[0].1),
        (1, Cause::Direct)
    );
}

#[test]
fn a_drill_goes_through_stone_and_wood_and_glances_off_metal() {
    let mut world = firing_range(Mode::Tournament);
    let [stone, wood, metal] = [("stone", 2.0), ("wood", -1.0), ("metal", -4.0)]
        .map(|(name, z)| world.put(name, [0.0, 1.0, z]));
    let events = world.play_shot("drill", LEVEL);
    assert_eq!(
        (destroyed(&events), bounces(&events)[0].0.struck),
        (vec![stone, wood], Struck::Block(metal))
    );
}

#[test]
fn an_arc_jumps_through_touching_conductors_only() {
    for (link, is_shocked) in [("electric", true), ("metal", true), ("wood", false)] {
        let mut world = range_with_enemy_at(19.0, -5.0);
        for place in 0..9 {
            world.put(
                if place == 2 { link } else { "metal" },
                [place as f32 * 2.0, 1.0, -5.0],
            );
        }
        let harm = harm_to(1, &world.play_shot("arc", LEVEL));
        assert_eq!(
            harm.iter().map(|harm| harm.1).collect::<Vec<_>>(),
            Vec::from_iter(is_shocked.then_some(Cause::Shock))
        );
    }
}

#[test]
fn an_ember_burns_through_wood_over_several_turns() {
    let mut world = range_with_enemy_at(17.0, -5.0);
    let wood: Vec<BlockKey> = (0..8)
        .map(|place| world.put("wood", [place as f32 * 2.0, 1.0, -5.0]))
        .collect();
    let stone = world.put("stone", [-2.0, 1.0, -5.0]);
    assert_eq!(
        (
            destroyed(&world.play_shot("ember", LEVEL)),
            world.tanks[1].life
        ),
        (vec![], 100.0)
    );
    let turns: Vec<Vec<Event>> = (0..12).map(|_| world.waste_turn()).collect();
    assert!(
        turns
            .iter()
            .filter(|events| !destroyed(events).is_empty())
            .count()
            > 3
    );
    let mut burnt = destroyed(&turns.concat());
    burnt.sort();
    assert!(burnt == wood && world.blocks.get(stone).is_some() && world.fires.is_empty());
    assert_eq!(harm_to(1, &turns.concat())[0].1, Cause::Burn);
}

#[test]
fn a_resonator_shatters_all_connected_glass() {
    let mut world = firing_range(Mode::Tournament);
    let connected: Vec<BlockKey> = (0..8)
        .map(|place| world.put("glass", [place as f32 * -2.0, 1.0, -5.0]))
        .collect();
    world.put("stone", [-16.0, 1.0, -5.0]);
    world.put("glass", [-18.0, 1.0, -5.0]);
    let mut shattered = destroyed(&world.play_shot("resonator", LEVEL));
    shattered.sort();
    assert_eq!(shattered, connected);
}

#[test]
fn a_prism_is_a_straight_beam_that_metal_reflects_and_glass_splits() {
    let mut world = firing_range(Mode::Tournament);
    world.wind = Vec2::X * 2.0;
    assert!(
        explosions(&world.clone().play_shot("prism", aim(0.0, 0.0, 1.0)))[0]
            .abs_diff_eq(vec3(0.0, 1.6, -15.8), 0.01)
    );

    let mut mirrored = world.clone();
    let mirror = mirrored
        .blocks
        .kind_for(MaterialIndex::METAL, Vec3::splat(2.0));
    mirrored.blocks.insert(mirror, vec3(0.7, 1.0, 0.0), 45.0);
    let end = explosions(&mirrored.play_shot("prism", LEVEL))[0];
    assert!(end.x < -21.7 && mirrored.blocks.len() == 1, "{end}");

    world.put("glass", [0.0, 1.0, 0.0]);
    let mut ends: Vec<f32> = explosions(&world.play_shot("prism", LEVEL))
        .iter()
        .map(|end| end.x)
        .collect();
    ends.sort_by(f32::total_cmp);
    assert!(
        ends.len() == 3
            && ends[1].abs() < 0.01
            && ends[2] > 1.0
            && (ends[0] + ends[2]).abs() < 0.01,
        "{ends:?}"
    );
}

#[test]
fn a_mason_builds_a_wall_where_it_lands() {
    let mut world = firing_range(Mode::Tournament);
    let events = world.play_shot("mason", aim(0.0, 0.0, 20.0));
    // It lands 12.98 m out, as any shell would.
    let wall: Vec<Vec3> = world
        .blocks
        .iter()
        .map(|(_, block)| block.centre.round())
        .collect();
    assert_eq!(
        wall,
        [1.0, 3.0]
            .map(|y| [-2.0, 0.0, 2.0].map(|x| vec3(x, y, -3.0)))
            .concat()
    );
    assert!(explosions(&events).is_empty());
}

/// A windy hall with a pillar, a fan and blocks, all of one material or of all of them.
fn cluttered(materials: &[MaterialIndex], seed: u64) -> World {
    let mut level = Level::empty(HALL);
    level.surfaces = [0, 1, 2, 3, 4, 5].map(|side| materials[side % materials.len()]);
    level
        .mesh
        .add_box(vec3(8.0, 7.0, 0.0), vec3(2.0, 14.0, 2.0), materials[0]);
    level
        .movers
        .push(fan(vec3(-6.0, 9.0, 0.0), vec3(9.0, 2.0, 0.3), 200.0));
    level.blocks.mix = materials
        .iter()
        .map(|&material| BlockKind {
            material,
            ..level.blocks.mix[0].clone()
        })
        .collect();
    seeded_world(
        level,
        &Setup {
            blocks: Some(70),
            wind: true,
            ..people(Mode::Practice, 3, seed)
        },
    )
    .unwrap()
}

#[test]
fn every_weapon_on_every_material_comes_to_rest() {
    let (rules, mut rng) = (round_rules(), SimRng::new(5));

    for material in &rules.materials {
        let start = cluttered(&[material.index], rng.bits());
        for weapon in &rules.weapons {
            let mut world = start.clone();
            // Four turns, so that limpets fire and fires burn out.
            for _ in 0..4 {
                world.play_shot(&weapon.name, any_aim(&mut rng));
                assert!(world.is_still());
            }
        }
    }
}

#[test]
fn the_arc_equals_the_flight_for_every_weapon() {
    let (rules, mut rng) = (round_rules(), SimRng::new(6));
    let materials = ["stone", "metal", "glass", "wood", "rubber"].map(material);
    for (index, weapon) in rules.weapons.iter().enumerate() {
        for _ in 0..12 {
            let (mut world, aim) = (cluttered(&materials, rng.bits()), any_aim(&mut rng));
            let trace = world.trace_shot(0, index, aim);
            let trial = Trial::played(&world, 0, index, aim);
            let mut flown = Vec::new();
            let events = world.play_shot_watching(&weapon.name, aim, |world| {
                flown.extend(world.projectiles.iter().map(|shell| shell.position))
            });
            let paths = || trace.paths.iter().filter(|path| !path.is_later);
            assert!(
                flown
                    .iter()
                    .all(|point| paths().any(|path| path.points.contains(point))),
                "{} at {aim:?}",
                weapon.name
            );
            assert_eq!(
                paths().map(|path| path.bounces.len()).sum::<usize>(),
                bounces(&events).len()
            );
            assert_eq!(explosions(&trial.events), explosions(&events));
            assert_eq!(trace.destroyed, destroyed(&events));

            assert!(
                trace
                    .falling
                    .iter()
                    .all(|&key| events.contains(&Event::BlockFalling { key }))
            );
        }
    }
}

#[test]
fn a_pinball_explodes_at_every_bounce_and_keeps_its_speed() {
    let mut world = firing_range(Mode::Tournament);
    let block = world.put("stone", [0.0, 1.0, -4.0]);
    let events = world.play_shot("pinball", aim(-0.5, 4.0, 100.0));
    assert_eq!(destroyed(&events), [block]);
    let bounces = bounces(&events);
    assert!(matches!(bounces[0].0.struck, Struck::Block(_)) && bounces.len() > 1);
    for &(_, speed_in, speed_out) in &bounces {
        assert_near(speed_out, speed_in, 0.01);
    }
    assert_eq!(explosions(&events).len(), bounces.len() + 1);
    assert_eq!(harm_to(0, &events), []);
}

#[test]
fn hornets_chase_the_enemy_only_after_a_bank() {
    let shoot = |aim| {
        let places = [[-15.0, 10.0], [10.0, -8.0]];
        let mut world = staged(Mode::Tournament, Level::empty(HALL), &places);
        world.tanks[1].life = 1000.0;
        world.play_shot("hornets", aim)
    };
    // Straight at the north wall, 25 m to the enemy's side.
    let banked = shoot(aim(10.0, 0.0, 40.0));
    let stings = harm_to(1, &banked)
        .into_iter()
        .filter(|(_, cause)| *cause == Cause::Direct);
    assert_eq!((explosions(&banked).len(), stings.count()), (7, 7));
    let dropped = shoot(aim(45.0, 0.0, 6.0));
    assert_eq!(
        (explosions(&dropped).len(), harm_to(1, &dropped).len()),
        (1, 0)
    );
}

#[test]
fn a_nova_clears_the_blocks_within_eight_metres() {
    let mut world = firing_range(Mode::Tournament);
    let [struck, near, _far] = [0.0, 7.7, -8.1].map(|x| world.put("stone", [x, 1.0, -8.0]));
    let events = world.play_shot("nova", aim(0.0, 0.0, 100.0));
    assert_eq!(destroyed(&events), [near, struck]);
}

#[test]
fn any_weapon_can_spare_its_shooter() {
    for (spares_shooter, life) in [(false, 60.0), (true, 100.0)] {
        let mut world = firing_range(Mode::Tournament);
        Arc::make_mut(&mut world.rules).weapons[Weapon::SHELL].spares_shooter = spares_shooter;
        world.play_shot("shell", aim(90.0, 0.0, 10.0));
        assert_eq!(world.tanks[0].life, life);
    }
}
