//! Things that react, in small puzzles. Gravity is 10, and power is metres a second.

use super::*;
use crate::game::Game;

/// The solver is at (0, 10) with every weapon, and the target far off at (12, 18) unless `keys` say.
fn try_scene(keys: &str) -> anyhow::Result<World> {
    let mut table: toml::Table = toml::from_str(
        "title = ''\nlesson = ''\npar = 1\nweapons = { shell = 9 }\ntank = [0, 10]
        targets = [[12, 18]]\ntarget_life = 500\nrevision = 2",
    )?;
    table.extend(toml::from_str::<toml::Table>(keys)?);
    let puzzle: Puzzle = table.try_into()?;
    let level = puzzle.plain_level(&round_rules())?;
    let mut world = seeded_world(level, &Setup::for_puzzle("test", puzzle, Controller::Human))?;
    world.tanks[0].ammunition.fill(None);
    Ok(world)
}

fn scene(keys: &str) -> World {
    try_scene(keys).unwrap()
}

fn reactions(events: &[Event]) -> Vec<&'static str> {
    let name = |event: &Event| match event {
        Event::Reacted { reaction, .. } => Some(reaction.name()),
        _ => None,
    };
    events.iter().filter_map(name).collect()
}

const BUMPER: &str =
    "gadgets.bumpers = [{ position = [0, 1.5, 0], facing = [0, 0, 1], boost = 12 }]";
const PORTAL: &str = "[[gadgets.portals]]
    from = { position = [0, 1.5, 0], facing = [0, 0, 1] }
    to = { position = [-14, 8, -10], facing = [1, 0, 0] }";
const GATE: &str = "gadgets.switches = [{ name = 'gate', position = [-10, 1.5, 10], facing = [3, 0, 1] }]
    doors = [{ material = 'stone', position = [0, 2, 0], size = [4, 4, 1], switch = 'gate', slide = [0, 7, 0], seconds = 3 }]";
const AT_SWITCH: Aim = Aim::new(3.0, 90.0, 20.0);

#[test]
fn a_bumper_adds_its_boost_on_its_front_and_is_plain_metal_on_its_back() {
    let events = scene(BUMPER).play_shot("shell", LEVEL);
    let (hit, speed_in, speed_out) = bounces(&events)[0];
    assert_eq!((hit.normal, reactions(&events)[0]), (Vec3::Z, "bumper"));
    assert_near(speed_out - speed_in, 12.0, 1e-3);

    let events = scene(&BUMPER.replace("[0, 0, 1]", "[0, 0, -1]")).play_shot("shell", LEVEL);
    let (hit, speed_in, speed_out) = bounces(&events)[0];
    assert!(hit.material == MaterialIndex::METAL && speed_out < speed_in);
}

#[test]
fn a_portal_turns_a_shot_and_keeps_its_speed_and_the_arc_does_not_join_its_ends() {
    let mut world = scene(PORTAL);
    let shot = aim(0.0, 5.0, 60.0);
    let trace = world.trace_shot(0, Weapon::SHELL, shot);
    let mut flight = Vec::new();
    world.play_shot_watching("shell", shot, |world| {
        flight.extend(world.projectiles.first().copied())
    });
    let beyond = flight.iter().find(|shell| shell.position.y > 6.0).unwrap();
    // North has become east, so 5 degrees to the left of north is 5 to the left of east.
    let (sin, cos) = 5_f32.to_radians().sin_cos();
    assert_near(beyond.velocity.x, 60.0 * cos, 1e-2);
    assert_near(beyond.velocity.z, -60.0 * sin, 1e-2);
    // It went in 9.55 m ahead, and so that times the tangent left of the middle.
    assert_near(trace.paths[1].points[0].z, -10.0 - 9.55 * sin / cos, 1e-2);
    assert!(trace.paths[1].points.contains(&beyond.position));
    for step in trace.paths.iter().flat_map(|path| path.points.windows(2)) {
        assert!(step[0].distance(step[1]) < 1.5, "{step:?}");
    }
}

#[test]
fn a_switch_opens_its_door_before_the_turn_ends_and_shuts_it_the_next_time() {
    let mut world = scene(GATE);
    let is_shut = |world: &World| {
        world
            .cast_ray(vec3(0.0, 2.0, 5.0), vec3(0.0, 2.0, -5.0))
            .is_some()
    };
    for (height, is_on) in [(9.0, true), (2.0, false)] {
        assert_eq!(is_shut(&world), is_on);
        let events = world.play_shot("shell", AT_SWITCH);
        assert_eq!(reactions(&events), ["door_start", "switch", "door_stop"]);
        assert_eq!(world.is_switched_on(0), is_on);
        assert_near(world.mover_pose(0).position.y, height, 1e-4);
    }
}

#[test]
fn a_block_of_three_hits_goes_at_the_third_whatever_the_weapon() {
    for (weapon, material) in [
        ("shell", "stone"),
        ("drill", "stone"),
        ("resonator", "glass"),
        ("prism", "glass"),
    ] {
        let mut world = scene(&format!(
            "blocks = [{{ material = '{material}', at = [0, 0], size = [3, 3, 3], traits.hits = 3 }}]"
        ));
        let standing = [(); 3].map(|()| {
            world.play_shot(weapon, LEVEL);
            world.blocks.len()
        });
        assert_eq!(standing, [1, 1, 0], "{weapon}");
    }
}

#[test]
fn explosive_blocks_set_each_other_off_within_their_radius() {
    let mut world = scene(
        "targets = [[8, -14]]
        blocks = [
            { material = 'wood', at = [0, 0], copies = 4, step = [2, -4], traits.blast = 100 },
            { material = 'wood', at = [0, -12], traits.blast = 100 },
        ]",
    );
    let events = world.play_shot("shell", LEVEL);
    // The last is the root of 32 from the nearest, which is beyond 5.
    assert_eq!(
        (reactions(&events), world.blocks.len()),
        (vec!["block_blast"; 4], 1)
    );
    let [(amount, _)] = harm_to(1, &events)[..] else {
        panic!("{events:?}")
    };
    assert_near(amount, 100.0 / 8_f32.sqrt(), 1e-2);
}

#[test]
fn armour_yields_only_to_a_shot_that_has_come_off_a_wall() {
    // The north wall is at z = -20, and the east wall's image of (0, -10) is at x = 27.6.
    let banked = aim(1.0, -(27.6_f32 / 20.0).atan().to_degrees(), 100.0);
    let skipped = aim(-6.0, 0.0, 60.0);
    for keys in [
        "targets = [[0, -10]]\narmoured = [1]",
        "blocks = [{ material = 'wood', at = [0, -10], size = [3, 3, 3], traits.armoured = true }]",
    ] {
        for (shot, gets_through) in [
            (aim(2.0, 0.0, 60.0), false),
            (skipped, false),
            (banked, true),
        ] {
            let events = scene(keys).play_shot("shell", shot);
            // A shell that is thrown back may yet bank and return.
            let has_touched =
                |event: &Event| matches!(event, Event::Impact { .. } | Event::Reacted { .. });
            let first = events.iter().position(has_touched).unwrap();
            assert_eq!(
                reactions(&events[..=first]).is_empty(),
                gets_through,
                "{keys} {shot:?}"
            );
            assert!(!gets_through || harm_to(1, &events).len() + destroyed(&events).len() == 1);
        }
    }
    let mut world =
        scene("targets = [[3, 0]]\narmoured = [1]\nblocks = [{ material = 'wood', at = [0, 0] }]");
    let events = world.play_shot("shell", LEVEL);
    assert_eq!(
        (reactions(&events), harm_to(1, &events)),
        (vec!["armour"], vec![])
    );
}

#[test]
fn walls_stop_splash_only_outside_classic_and_after_the_first_revision() {
    let is_hurt = |mode, revision, wall_height: f32| {
        let mut level = Level::empty(HALL);
        level.mesh.add_box(
            vec3(1.5, wall_height / 2.0, 0.0),
            vec3(0.3, wall_height, 6.0),
            MaterialIndex::STONE,
        );
        let mut world = staged(mode, level, &[[0.0, 10.0], [3.5, 0.0]]);
        world.revision = revision;
        world.put("stone", [0.0, 1.0, 0.0]);
        !harm_to(1, &world.play_shot("shell", LEVEL)).is_empty()
    };
    assert!(!is_hurt(Mode::Tournament, Revision::NEWEST, 4.0));
    assert!(is_hurt(Mode::Tournament, Revision::NEWEST, 1.2));
    assert!(is_hurt(Mode::Tournament, Revision::FIRST, 4.0));
    assert!(is_hurt(Mode::Classic, Revision::NEWEST, 4.0));
}

#[test]
fn a_puzzle_that_names_no_revision_keeps_the_first() {
    let mut assets = Assets::base();
    let (puzzle, level) = assets.puzzle("04_bank_shot").unwrap();
    let setup = Setup::for_puzzle("old", puzzle, Controller::Human);
    let world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
    assert_eq!(world.revision, Revision::FIRST);
}

/// A room with one of everything.
fn arcade() -> Level {
    let mut level = Level::clone(
        &scene(
            &format!("{GATE}\n{BUMPER}")
                .replace("[0, 1.5, 0]", "[5, 0, 0]")
                .replace("[0, 0, 1]", "[0, 1, 0]"),
        )
        .level,
    );
    level.gadgets.extend(
        &scene(&format!("{PORTAL}\nradius = 5").replace(
            "[0, 1.5, 0], facing = [0, 0, 1]",
            "[0, 12, 8], facing = [0, -1, 0]",
        ))
        .level
        .gadgets,
    );
    let plain = BlockKind::plain(material("wood"), Vec3::splat(2.0));
    let usual = BlockTraits::default();
    let traits = [
        usual,
        BlockTraits { hits: 2, ..usual },
        BlockTraits {
            blast: 60.0,
            ..usual
        },
        BlockTraits {
            armoured: true,
            ..usual
        },
    ];
    level.blocks.mix = traits
        .map(|traits| BlockKind {
            traits,
            ..plain.clone()
        })
        .into();
    level.blocks.count = 40;
    level
}

#[test]
fn classic_has_no_gadgets_plain_blocks_and_open_doors() {
    let mut world = seeded_world(arcade(), &people(Mode::Classic, 2, 1)).unwrap();
    assert_near(world.mover_pose(0).position.y, 9.0, 1e-4);
    let mut rng = SimRng::new(1);
    for _ in 0..60 {
        assert_eq!(
            reactions(&world.clone().play_shot("shell", any_aim(&mut rng))),
            [""; 0]
        );
    }
    assert!(world.wait(1).is_empty() && world.is_still());
}

#[test]
fn any_shot_among_gadgets_ends_and_goes_on_alike_after_being_stored() {
    let start = seeded_world(arcade(), &people(Mode::Practice, 2, 1)).unwrap();
    let (mut rng, mut hasher) = (SimRng::new(2), StateHasher::default());
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..400 {
        let (mut world, mut stored) = (start.clone(), None);
        let weapon = &start.rules.weapons[rng.below(start.rules.weapons.len())].name;
        let events = world.play_shot_watching(weapon, any_aim(&mut rng), |world| {
            let is_reacting = !world.blasts.is_empty() || world.is_door_moving(0);
            if stored.is_none() && is_reacting {
                stored = Some(serde_json::to_string(world).unwrap());
            }
        });
        seen.extend(reactions(&events));
        if let Some(stored) = stored {
            let (level, rules) = (start.level.clone(), start.rules.clone());
            let mut copy = World {
                level,
                rules,
                ..serde_json::from_str(&stored).unwrap()
            };
            copy.check().unwrap();
            copy.wait((world.tick - copy.tick) as u32);
            assert_eq!(hasher.hash(&copy), hasher.hash(&world));
        }
    }
    assert_eq!(seen.len(), 9, "{seen:?}");
}

#[test]
fn a_bot_opens_a_door_and_uses_a_portal_to_reach_a_target() {
    const WALLS: &str = "targets = [[0, -10]]\ntarget_life = 10\nwalls = [
        { material = 'stone', position = [-9, 6, -1], size = [10, 12, 1] },
        { material = 'stone', position = [9, 6, -1], size = [10, 12, 1] },";
    let door = "]\ngadgets.switches = [{ name = 'gate', position = [-14, 3, 10], facing = [1, 0, 0], radius = 3 }]
        doors = [{ material = 'stone', position = [0, 6, -1], size = [8, 12, 1], switch = 'gate', slide = [8, 0, 0] }]";
    let portal =
        format!("{{ material = 'stone', position = [0, 6, -1], size = [8, 12, 1] }}]\n{PORTAL}")
            .replace("[-14, 8,", "[-14, 2,");
    for way in [door, &portal] {
        let mut world = scene(&format!("{WALLS}{way}"));
        Arc::make_mut(&mut world.setup).players[0].controller = Controller::Bot(Skill::Ace);
        world.tanks[0].ammunition[1..].fill(Some(0));
        let mut game = Game::new(world);
        game.play_until(|world| world.turn > 12);
        assert_eq!(
            game.world().outcome().and_then(|outcome| outcome.winner),
            Some(0),
            "{way}"
        );
    }
}

#[test]
fn a_wrong_gadget_is_refused_with_the_key_at_fault() {
    for (keys, subject) in [
        (BUMPER.replace("12", "-1"), "gadgets.bumpers.0.boost"),
        (
            BUMPER.replace("boost", "radius = 0, boost"),
            "gadgets.bumpers.0.radius",
        ),
        (
            BUMPER.replace("[0, 0, 1]", "[0, 0, 0]"),
            "gadgets.bumpers.0.facing",
        ),
        (PORTAL.replace("-14", "-15"), "gadgets.portals.0.position"),
        (GATE.replace("switch = 'gate'", "switch = 'gat'"), "gat"),
        (GATE.replace("seconds = 3", "seconds = 99"), "gate"),
        (
            "blocks = [{ material = 'wood', at = [0, 0], traits.hits = 0 }]".into(),
            "blocks.0.traits.hits",
        ),
        ("armoured = [2]".into(), "armoured"),
        ("revision = 3".into(), "revision"),
    ] {
        let error = try_scene(&keys).unwrap_err();
        assert_eq!(
            error.downcast_ref::<BadValue>().map(|bad| &*bad.subject),
            Some(subject),
            "{error}"
        );
    }
}

#[test]
fn only_a_solution_that_wins_by_itself_counts() {
    let wins = |solution: &str| {
        scene(&format!("targets = [[0, 0]]\ntarget_life = 10\n{solution}")).solution_wins()
    };
    assert!(wins("solution = [{ pitch = 0, yaw = 0, power = 60 }]"));
    assert!(!wins("solution = [{ pitch = 60, yaw = 90, power = 5 }]"));
    assert!(!wins(""));
}
