//! Rivals keep to their habits, and bots play for a campaign match's goal.

use super::*;
use crate::fixtures::campaign_match;
use crate::sim::{Cushion, HERO, Trial};

const MEDALS: &str = "medals = ['unhurt', 'no_misses']\n";

#[derive(Debug)]
struct RivalShot {
    weapon: WeaponIndex,
    aim: Aim,
    from: Vec3,
    met: Vec<Cushion>,
    broke_block: bool,
}

/// A gunner's first four shots, at a player who cannot harm it.
fn shots_of(style: &str, keys: &str) -> Vec<RivalShot> {
    let layout = format!(
        "{MEDALS}{keys}\ngoal.survive = 4\nonly = ['burn']\nplayer = {{ at = [0, 10], life = 900 }}\n\
         tanks = [{{ at = [0, -10], skill = 'gunner', style = '{style}', fuel = 60, weapons = {{ {} }} }}]",
        if style == "arsenal" {
            "banker = 1, nova = 1"
        } else {
            ""
        }
    );
    let mut shots = Vec::new();
    play(
        campaign_match(&layout, Controller::Bot(Skill::Lobber), 3),
        |world, events| {
            for event in events.iter().filter(|_| world.active_tank != HERO) {
                match (*event, shots.last_mut()) {
                    (Event::Fired { weapon, aim, .. }, _) => shots.push(RivalShot {
                        weapon,
                        aim,
                        from: world.tanks[1].position,
                        met: Vec::new(),
                        broke_block: false,
                    }),
                    (Event::Bounced { hit, .. }, Some(shot)) => shot.met.extend(Cushion::of(&hit)),
                    (Event::BlockDestroyed { .. }, Some(shot)) => shot.broke_block = true,
                    _ => {}
                }
            }
        },
    );
    assert_eq!(shots.len(), 4);
    shots
}

#[test]
fn each_style_shows_in_a_rivals_shots() {
    let all = |style, is_typical: fn(&RivalShot) -> bool| {
        let shots = shots_of(style, "");
        assert!(shots.iter().all(is_typical), "{style}: {shots:?}");
    };
    all("lob", |shot| shot.aim.pitch > 40.0);
    all("flat", |shot| shot.aim.pitch < 15.0);
    all("walls", |shot| shot.met.contains(&Cushion::Wall));
    all("ceiling", |shot| shot.met.contains(&Cushion::Ceiling));

    let towers = "blocks = [{ material = 'wood', at = [-4, 10], size = [4, 2, 4], high = 4, copies = 2, step = [8, 0] }]";
    assert!(
        shots_of("wrecker", towers)
            .iter()
            .any(|shot| shot.broke_block)
    );

    let places = Vec::from_iter(shots_of("runner", "").iter().map(|shot| shot.from.x));
    let steps = Vec::from_iter(places.windows(2).map(|pair| pair[1] - pair[0]));
    assert!(
        steps.windows(2).all(|pair| pair[0] * pair[1] < -1.0),
        "{places:?}"
    );

    let rules = Assets::base().rules().unwrap();
    let prices = Vec::from_iter(
        shots_of("arsenal", "")
            .iter()
            .map(|shot| rules.weapons[shot.weapon].price),
    );
    assert!(prices[0] > prices[1] && prices[1] > prices[2], "{prices:?}");
}

#[test]
fn an_ace_plays_for_the_goal_and_leaves_a_nearer_enemy_alone() {
    for goal in [
        "goal = 'leader'",
        "goal.demolish = 'wood'\nblocks = [{ material = 'wood', at = [-9, -2], size = [3, 3, 3] }]",
    ] {
        let layout = format!(
            "{MEDALS}{goal}\nshots = 8\nplayer.at = [0, 12]\n\
             tanks = [{{ at = [10, 8], life = 60 }}, {{ at = [0, -12], life = 30, leader = true }}]"
        );
        let world = play(
            campaign_match(&layout, Controller::Bot(Skill::Ace), 1),
            |_, _| (),
        );
        assert!(
            world.is_hero_winner() && world.tanks[1].is_alive(),
            "{goal}"
        );
    }
}

#[test]
fn a_rival_with_fuel_stands_still_until_it_is_hit_and_then_the_same_shot_misses() {
    let layout = format!(
        "{MEDALS}player = {{ at = [0, 10], life = 900, weapons = {{ prism = 9 }} }}\n\
         tanks = [{{ at = [0, -10], life = 200, skill = 'rookie', fuel = 12 }}]"
    );
    let mut game = Game::new(campaign_match(&layout, Controller::Human, 1));
    let prism = game.world().rules.weapon_named("prism").unwrap();
    let direct_hits = [(-5.0, 140.0), (0.0, 0.0), (0.0, 0.0)].map(|(pitch, yaw)| {
        let (aim, turn) = (Aim::new(pitch, yaw, 50.0), game.world().turn);
        let trial = Trial::played(game.world(), HERO, prism, aim);
        for action in [Action::Select(prism), Action::Aim(aim), Action::Fire] {
            game.submit(Command { tank: HERO, action });
        }
        game.play_until(|world| world.turn == turn + 2);
        (trial.events.iter()).any(|event| {
            matches!(
                event,
                Event::Damaged {
                    tank: 1,
                    cause: Cause::Direct,
                    ..
                }
            )
        })
    });
    assert_eq!(direct_hits, [false, true, false]);
}
