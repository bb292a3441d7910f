//! Hit points, money, the shop, rounds and wind.

use super::*;

fn duel() -> World {
    staged(
        Mode::Tournament,
        Level::empty(HALL),
        &[[0.0, 10.0], [0.0, -5.0]],
    )
}

/// After a first round that tank 0 won.
fn in_the_shop(rounds: u32) -> World {
    let mut world = seeded_world(
        Level::with_blocks(30),
        &Setup {
            rounds,
            wind: true,
            ..people(Mode::Tournament, 2, 1)
        },
    )
    .unwrap();
    world.tanks[1].life = 0.0;
    world.waste_turn();
    world
}

#[test]
fn a_hit_takes_hit_points_and_pays() {
    let mut world = duel();
    world.play_shot("shell", LEVEL);
    assert_eq!((world.tanks[1].life, world.tanks[0].money), (60.0, 160));
}

#[test]
fn each_surface_banked_pays_a_bonus() {
    let mut world = duel();
    let events = world.play_shot("shell", aim(-8.0, 0.0, 60.0));
    assert_eq!(bounces(&events).len(), 1);
    assert_eq!(world.tanks[0].money, 240);
}

#[test]
fn overkill_and_harm_to_oneself_pay_nothing() {
    let mut world = duel();
    world.play_shot("shell", aim(90.0, 0.0, 10.0));
    assert_eq!((world.tanks[0].life, world.tanks[0].money), (60.0, 0));
    world.waste_turn();
    world.tanks[1].life = 5.0;
    let money = 20 + world.rules.tuning.tournament.kill_money;
    assert!(world.play_shot("shell", LEVEL).contains(&Event::Earned {
        tank: 0,
        money,
        surfaces: 0
    }));
}

#[test]
fn a_bounce_depends_on_the_material() {
    for name in ["rubber", "stone", "sand"] {
        let mut world = firing_range(Mode::Tournament);
        Arc::make_mut(&mut world.level).surfaces[Side::Floor as usize] = material(name);
        let (_, speed_in, speed_out) = bounces(&world.play_shot("shell", aim(-10.0, 0.0, 30.0)))[0];
        assert_near(
            (speed_out / speed_in).powi(2),
            world.rules.material(material(name)).unwrap().bounce,
            1e-4,
        );
    }
}

#[test]
fn wind_is_an_acceleration() {
    let mut world = firing_range(Mode::Tournament);
    world.wind = Vec2::new(2.0, 0.0);
    world.step(
        &world.shot_commands("shell", aim(30.0, 0.0, 20.0)),
        &mut Vec::new(),
    );
    world.wait(59);
    assert_near(world.projectiles[0].position.x, 1.0, 1e-3);
    let wind_in = |mode| {
        seeded_world(
            Level::empty(HALL),
            &Setup {
                wind: true,
                ..people(mode, 2, 1)
            },
        )
        .unwrap()
        .wind
    };
    assert!(wind_in(Mode::Classic) == Vec2::ZERO && wind_in(Mode::Tournament) != Vec2::ZERO);
}

#[test]
fn a_shield_absorbs_and_a_repair_mends_up_to_full() {
    let mut world = duel();
    let tuning = &mut Arc::make_mut(&mut world.rules).tuning;
    (tuning.shield.amount, tuning.repair.amount) = (30.0, 35.0);
    (world.tanks[1].shields, world.tanks[1].repairs) = (2, 2);
    world.waste_turn();
    // Only the first of these three does anything, or costs anything.
    for item in [Item::Shield, Item::Shield, Item::Repair] {
        world.act(1, Action::Use(item));
    }
    world.waste_turn();
    world.play_shot("shell", LEVEL);
    assert_eq!((world.tanks[1].life, world.tanks[1].shield), (90.0, 0.0));
    world.act(1, Action::Use(Item::Repair));
    assert_eq!(
        (
            world.tanks[1].life,
            world.tanks[1].shields,
            world.tanks[1].repairs
        ),
        (100.0, 1, 1)
    );
}

#[test]
fn the_last_shot_of_a_weapon_brings_back_the_shell() {
    let mut world = duel();
    let drill = world.rules.weapon_named("drill").unwrap();
    world.tanks[0].ammunition[drill] = Some(1);
    world.play_shot("drill", LEVEL);
    world.waste_turn();
    world.act(0, Action::Select(drill));
    assert_eq!(
        (world.tanks[0].ammunition[drill], world.tanks[0].weapon),
        (Some(0), Weapon::SHELL)
    );
}

#[test]
fn money_and_ammunition_hold_at_their_bounds() {
    let mut world = in_the_shop(3);
    let (ware, banker) = world
        .rules
        .weapon_named("banker")
        .map(|index| (Ware::Weapon(index), index))
        .unwrap();
    let (price, bundle) = (ware.price(&world.rules), world.rules.weapons[banker].bundle);
    (world.tanks[0].money, world.tanks[0].ammunition[banker]) = (price - 1, Some(0));
    assert_eq!(
        [
            world.act(0, Action::Buy(ware)),
            world.act(0, Action::Sell(ware))
        ],
        [[], []]
    );
    world.tanks[0].money = price;
    world.act(0, Action::Buy(ware));
    assert_eq!(
        (world.tanks[0].money, world.tanks[0].ammunition[banker]),
        (0, Some(bundle))
    );
    world.act(0, Action::Sell(ware));
    assert_eq!(
        (world.tanks[0].money, world.tanks[0].ammunition[banker]),
        (price, Some(0))
    );

    world.tanks[0].earn(u32::MAX);
    assert_eq!(world.tanks[0].money, 99_999);
    for nonsense in [Ware::Weapon(Weapon::SHELL), Ware::Weapon(usize::MAX)] {
        assert_eq!(
            [
                world.act(0, Action::Buy(nonsense)),
                world.act(0, Action::Sell(nonsense))
            ],
            [[], []]
        );
    }
    for ware in [ware, Ware::Item(Item::Shield), Ware::Fuel] {
        (0..120).for_each(|_| drop(world.act(0, Action::Buy(ware))));
    }
    let tank = &world.tanks[0];
    assert!(
        tank.ammunition[banker] == Some(99 / bundle * bundle)
            && tank.shields == 3
            && tank.fuel <= 200.0
            && tank.money > 0
    );
}

#[test]
fn the_next_round_starts_when_all_have_left_the_shop() {
    let mut world = in_the_shop(3);
    let prizes = world.rules.tuning.tournament.clone();
    assert_eq!(
        [world.tanks[0].money, world.tanks[1].money],
        [prizes.round_money + prizes.win_money, prizes.round_money]
    );
    let before = world.clone();
    world.act(0, Action::LeaveShop);
    assert_eq!(
        (world.act(0, Action::Buy(Ware::Fuel)), world.phase),
        (vec![], Phase::Shopping)
    );
    assert_eq!(
        world.act(1, Action::LeaveShop),
        [
            Event::RoundStarted { round: 2 },
            Event::TurnStarted { tank: 1 }
        ]
    );
    assert_eq!((world.tanks[1].life, world.blocks.len()), (100.0, 30));
    assert!(world.tanks[0].position != before.tanks[0].position && world.wind != before.wind);
}

#[test]
fn level_rounds_are_settled_by_damage() {
    for (damage, winner) in [(0.0, None), (10.0, Some(1))] {
        let mut world = in_the_shop(2);
        for tank in [0, 1] {
            world.act(tank, Action::LeaveShop);
        }
        (world.tanks[0].life, world.tanks[1].score.damage) = (0.0, damage);
        world.waste_turn();
        assert_eq!(world.outcome().unwrap().winner, winner);
    }
}

/// Plays rounds that these tanks win, and gives the room of each.
fn play_rounds(world: &mut World, recording: &mut Recording, winners: &[TankIndex]) -> Vec<String> {
    let mut rooms = Vec::new();
    for &winner in winners {
        assert_eq!(world.outcome(), None);
        let leave = [0, 1].map(|tank| Command {
            tank,
            action: Action::LeaveShop,
        });
        recording.step(world, &leave, &mut Vec::new());
        rooms.push(world.level.name.clone());
        world.tanks[1 - winner].life = 0.0;
        world.waste_turn();
        recording.continue_from(world);
    }
    rooms
}

fn tournament(rounds: u32) -> World {
    let setup = Setup {
        rounds,
        ..people(Mode::Tournament, 2, 1)
    };
    seeded_world(Level::with_blocks(10), &setup).unwrap()
}

#[test]
fn it_ends_once_nobody_can_catch_the_leader() {
    let winner_after = |revision, winners: &[TankIndex]| {
        let mut world = World {
            revision,
            ..tournament(5)
        };
        let mut recording = Recording::new(&world);
        play_rounds(&mut world, &mut recording, winners);
        world.outcome().map(|outcome| outcome.winner)
    };
    assert_eq!(winner_after(Revision::NEWEST, &[1, 1, 1]), Some(Some(1)));
    assert_eq!(winner_after(Revision::NEWEST, &[0, 1, 0]), None);
    assert_eq!(winner_after(Revision::NEWEST, &[0, 1, 0, 0]), Some(Some(0)));
    assert_eq!(winner_after(Revision::FIRST, &[1, 1, 1]), None);
}

#[test]
fn a_tour_goes_round_the_rooms_that_fit_and_survives_a_save() {
    let room = |name: &str, width| {
        Arc::new(Level {
            name: name.to_owned(),
            ..Level::empty(vec3(width, 10.0, width))
        })
    };
    let rooms = [room("cupboard", 8.0), room("yard", 30.0)];
    let mut world = tournament(5).touring(rooms.into_iter());
    let (first, mut recording) = (world.level.name.clone(), Recording::new(&world));
    assert_eq!(play_rounds(&mut world, &mut recording, &[0]), [&*first]);

    let stored = serde_json::to_string(&StoredSave::of(&Save {
        world,
        recording,
        hosting: None,
    }))
    .unwrap();
    let save = serde_json::from_str::<StoredSave>(&stored)
        .unwrap()
        .checked();
    let Save {
        mut world,
        mut recording,
        ..
    } = save.unwrap();
    let rooms = play_rounds(&mut world, &mut recording, &[1, 0, 1]);
    assert_eq!(rooms, ["yard", &first, "yard"]);
    assert!(world.tanks.iter().all(|tank| tank.position.x.abs() < 15.0));
}
