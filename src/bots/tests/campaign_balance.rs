//! The campaign is won by banking, and not by any dull recipe. docs/testing.md gives the figures.

use glam::Vec3Swizzles;

use super::*;
use crate::bots::guesses::lob;
use crate::sim::{Cushion, HERO, SimRng, Trial, yaw_of};

/// The matches that teach the controls, which any recipe may win.
const OPENERS: usize = 4;
const FINALS: usize = 6;

#[derive(Clone, Copy, Debug)]
enum Hero {
    Bot(Skill),
    /// Fires at full power in any direction, and repeats a shot that did harm.
    Sprayer,
    /// Has perfect aim at every pitch, but never banks.
    Straight,
}

/// What a shell would do to the enemies, and whether it would bank on the way.
fn try_shell(world: &World, aim: Aim) -> (f32, bool) {
    let trial = Trial::played(world, HERO, Weapon::SHELL, aim);
    let harm = trial.world.tanks[HERO].score.damage - world.tanks[HERO].score.damage;
    let is_bank = |event: &Event| matches!(event, Event::Bounced { hit, .. } if Cushion::of(hit) != Some(Cushion::Floor));
    (harm, trial.events.iter().any(is_bank))
}

fn sprayed(world: &World, rng: &mut SimRng) -> Aim {
    const WORTH_REPEATING: f32 = 15.0;
    let tank = &world.tanks[HERO];
    if tank.shots_fired > 0 && try_shell(world, tank.aim).0 >= WORTH_REPEATING {
        return tank.aim;
    }
    Aim {
        pitch: rng.between(0.0, 45.0),
        yaw: rng.either_way(180.0),
        power: Aim::MAX_POWER,
    }
}

fn straight(world: &World) -> Aim {
    let enemies = world.enemies_by_distance(HERO);
    let lobs = enemies.iter().flat_map(|&enemy| {
        let target = world.tanks[enemy].centre();
        (1..=16).filter_map(move |step| lob(world, target, 5.0 * step as f32))
    });
    let away = world.tanks[HERO].position - world.tanks[enemies[0]].position;
    let wasted = Aim::new(0.0, yaw_of(away.xz()) + 90.0, Aim::MIN_POWER);
    (lobs.map(|aim| (aim, try_shell(world, aim))))
        .filter(|(_, (_, is_bank))| !is_bank)
        .max_by(|(_, one), (_, other)| one.0.total_cmp(&other.0))
        .map_or(wasted, |(aim, _)| aim)
}

fn played(assets: &mut Assets, name: &str, hero: Hero, seed: u64) -> World {
    let controller = match hero {
        Hero::Bot(skill) => Controller::Bot(skill),
        Hero::Sprayer | Hero::Straight => Controller::Human,
    };
    let mut game = Game::new(assets.campaign_world(name, controller, seed).unwrap());
    let mut rng = SimRng::new(seed);
    while game.world().outcome().is_none() {
        assert!(game.world().tick < HOUR_TICKS, "{name} does not end");
        if game.is_local_turn() && game.world().phase == Phase::Aiming {
            let aim = match hero {
                Hero::Sprayer => sprayed(game.world(), &mut rng),
                _ => straight(game.world()),
            };
            for action in [Action::Aim(aim), Action::Fire] {
                game.submit(Command { tank: HERO, action });
            }
        }
        game.tick();
    }
    game.world().clone()
}

fn match_names(assets: &mut Assets) -> Vec<String> {
    (assets.first_campaign().unwrap().matches().cloned()).collect()
}

/// For each match: the share of seeds in which it is won, and each of its style medals.
fn measure(hero: Hero, skip: usize, seeds: u64) -> Vec<[f32; 3]> {
    let mut assets = Assets::base();
    let names = match_names(&mut assets).into_iter().skip(skip);
    let row = |name: String| {
        let (mut medals, mut ticks) = ([0; 3], 0);
        for seed in 1..=seeds {
            let end = played(&mut assets, &name, hero, seed);
            ticks += end.tick;
            for (count, is_won) in medals.iter_mut().zip(end.medals_won().unwrap()) {
                *count += u32::from(is_won);
            }
        }
        let seconds = ticks / seeds / TICKS_PER_SECOND as u64;
        println!("{hero:?} in {name}: medals {medals:?} of {seeds}, {seconds} s a match");
        medals.map(|count| count as f32 / seeds as f32)
    };
    names.map(row).collect()
}

fn mean_wins(rows: &[[f32; 3]]) -> f32 {
    rows.iter().map(|row| row[0]).sum::<f32>() / rows.len() as f32
}

#[test]
fn the_lobber_wins_the_first_match_but_not_the_ceiling_lesson_which_the_ace_wins() {
    let mut assets = Assets::base();
    let names = match_names(&mut assets);
    assert!(names.len() >= 24);
    let mut wins = |index: usize, skill| {
        (1..=3)
            .filter(|&seed| {
                played(&mut assets, &names[index], Hero::Bot(skill), seed).is_hero_winner()
            })
            .count()
    };
    assert!(wins(0, Skill::Lobber) >= 2);
    assert_eq!(wins(OPENERS, Skill::Lobber), 0);
    assert!(wins(OPENERS, Skill::Ace) >= 2);
}

#[test]
fn the_opening_aim_of_a_match_destroys_nobody() {
    let mut assets = Assets::base();
    for name in match_names(&mut assets) {
        let world = assets.campaign_world(&name, Controller::Human, 1).unwrap();
        let trial = Trial::played(&world, HERO, Weapon::SHELL, world.tanks[HERO].aim);
        assert!(
            trial.world.tanks.iter().all(|tank| tank.is_alive()),
            "{name}"
        );
    }
}

mod benchmarks {
    use super::*;

    #[test]
    #[ignore = "a benchmark"]
    fn the_ace_wins_half_of_every_match_and_every_medal_at_some_time() {
        for [wins, first, second] in measure(Hero::Bot(Skill::Ace), 0, 20) {
            assert!(wins >= 0.5 && first > 0.0 && second > 0.0);
        }
    }

    #[test]
    #[ignore = "a benchmark"]
    fn the_lobber_seldom_wins_after_the_openers() {
        let rows = measure(Hero::Bot(Skill::Lobber), OPENERS, 20);
        assert!(mean_wins(&rows) <= 0.1 && rows.iter().all(|row| row[0] <= 0.3));
    }

    #[test]
    #[ignore = "a benchmark"]
    fn the_rookie_wins_the_first_match_and_seldom_the_last_ones() {
        let rows = measure(Hero::Bot(Skill::Rookie), 0, 20);
        assert!(rows[0][0] >= 0.5);
        assert!(rows.iter().rev().take(FINALS).all(|row| row[0] <= 0.15));
    }

    #[test]
    #[ignore = "a benchmark"]
    fn neither_spraying_nor_perfect_straight_shots_win_much_after_the_openers() {
        let rows = [Hero::Sprayer, Hero::Straight].map(|hero| measure(hero, OPENERS, 10));
        assert!(rows.iter().all(|rows| mean_wins(rows) <= 0.2));
    }
}
