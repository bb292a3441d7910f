//! A campaign match's goals and medals. Most shots are beams between metal surfaces, which go
//! straight and lose nothing, so mirror images place their targets.

use super::*;
use crate::fixtures::campaign_match;

/// From (0, 12), in a box 28 m wide and 12 m high: at (0, -4) straight, and by way of the west wall.
const STRAIGHT: (f32, f32) = (0.0, 0.0);
const OFF_THE_WALL: (f32, f32) = (0.0, 60.0);
/// It comes down at (0, -9).
const OFF_THE_CEILING: (f32, f32) = (45.0, 0.0);
/// Into the stone floor, far behind.
const MISS: (f32, f32) = (-5.0, 140.0);
const ANY_MEDALS: &str = "medals = ['unhurt', 'no_misses']";

fn start(keys: &str, tanks: &str) -> World {
    let player = "player = { at = [0, 12], weapons = { prism = 9 } }";
    let medals = if keys.contains("medals") {
        ""
    } else {
        ANY_MEDALS
    };
    campaign_match(
        &format!("{keys}\n{medals}\n{player}\ntanks = [{tanks}]"),
        Controller::Human,
        1,
    )
}

impl World {
    fn beams(mut self, shots: &[(f32, f32)]) -> World {
        for &(pitch, yaw) in shots {
            assert_eq!(self.outcome(), None, "it ended early");
            self.play_shot("prism", aim(pitch, yaw, 50.0));
        }
        self
    }

    fn verdict(&self) -> Option<bool> {
        self.medals_won().map(|[is_won, ..]| is_won)
    }
}

#[test]
fn each_medal_is_earned_by_its_own_feat_and_by_no_other() {
    let near = "{ at = [0, -4], life = 1 }";
    let far = "{ at = [0, -9], life = 1 }";
    let pair = "{ at = [0, -4], life = 1 }, { at = [3, -3], life = 1 }";
    for (medal, tanks, shots, is_earned) in [
        ("{ shots = 2 }", near, &[MISS, STRAIGHT][..], true),
        ("{ shots = 2 }", near, &[MISS, MISS, STRAIGHT], false),
        ("'no_misses'", near, &[STRAIGHT], true),
        ("'no_misses'", near, &[MISS, STRAIGHT], false),
        ("'all_banked'", near, &[MISS, OFF_THE_WALL], true),
        ("'all_banked'", near, &[STRAIGHT], false),
        ("'shell_only'", near, &[STRAIGHT], false),
        ("{ off = 'wall' }", near, &[OFF_THE_WALL], true),
        // The first shot's bounce must not be credited to the second.
        ("{ off = 'wall' }", near, &[(-5.0, 90.0), STRAIGHT], false),
        ("{ off = 'wall' }", far, &[OFF_THE_CEILING], false),
        ("{ off = 'ceiling' }", far, &[OFF_THE_CEILING], true),
        ("{ off_material = 'metal' }", near, &[OFF_THE_WALL], true),
        ("{ off_material = 'ice' }", near, &[OFF_THE_WALL], false),
        (
            "{ banks = 2 }",
            "{ at = [0, -15], life = 1 }",
            &[(0.0, 64.0)],
            true,
        ),
        ("{ banks = 2 }", near, &[OFF_THE_WALL], false),
        ("{ cause = 'direct' }", near, &[STRAIGHT], true),
        ("{ cause = 'crush' }", near, &[STRAIGHT], false),
        ("{ weapon = 'prism' }", near, &[STRAIGHT], true),
        ("{ weapon = 'shell' }", near, &[STRAIGHT], false),
        ("{ at_once = 2 }", pair, &[STRAIGHT], true),
        ("{ kills_at_once = 2 }", pair, &[STRAIGHT], true),
        (
            "{ kills_at_once = 2 }",
            "{ at = [0, -4], life = 1 }, { at = [0, -14], life = 1 }",
            &[STRAIGHT; 2],
            false,
        ),
        (
            "'allies_unhurt'",
            "{ at = [0, -4], life = 1 }, { at = [3, -3], ally = true }",
            &[STRAIGHT],
            false,
        ),
        (
            "'allies_unhurt'",
            "{ at = [0, -4], life = 1 }, { at = [10, 4], ally = true }",
            &[STRAIGHT],
            true,
        ),
    ] {
        let world = start(&format!("medals = [{medal}, 'unhurt']"), tanks).beams(shots);
        assert_eq!(
            world.medals_won(),
            Some([true, is_earned, true]),
            "{medal} after {shots:?}"
        );
    }
}

#[test]
fn being_hit_costs_the_medals_for_life_as_soon_as_it_happens() {
    let enemy = "{ at = [0, -4], life = 1, skill = 'rookie', weapons = { prism = 1 } }";
    let mut world = start("medals = ['unhurt', { life = 95 }]", enemy).beams(&[MISS]);
    assert_eq!(world.medal_states(), Some([MedalState::Open; 3]));
    world = world.beams(&[(0.0, 180.0)]);
    assert_eq!(
        world.medal_states(),
        Some([MedalState::Open, MedalState::Lost, MedalState::Lost])
    );
    assert_eq!(
        world.beams(&[STRAIGHT]).medals_won(),
        Some([true, false, false])
    );
}

#[test]
fn a_limit_of_shots_loses_the_match_and_its_medals() {
    let limited = || start("shots = 2", "{ at = [0, -4], life = 1 }");
    assert_eq!(limited().beams(&[MISS, STRAIGHT]).verdict(), Some(true));
    assert_eq!(
        limited().beams(&[MISS, MISS]).medals_won(),
        Some([false; 3])
    );
}

#[test]
fn only_the_leader_need_fall() {
    let tanks =
        "{ at = [0, -4], life = 1 }, { at = [0, -14], life = 1, leader = true }, { at = [10, 4] }";
    let world = start("goal = 'leader'", tanks).beams(&[STRAIGHT]);
    assert_eq!(world.verdict(), None);
    assert_eq!(world.beams(&[STRAIGHT]).verdict(), Some(true));
}

#[test]
fn losing_a_vital_ally_outweighs_a_win_in_the_same_shot() {
    let tanks = "{ at = [0, -4], life = 1 }, { at = [3, -3], life = 1, vital = true }";
    assert_eq!(start("", tanks).beams(&[STRAIGHT]).verdict(), Some(false));
}

#[test]
fn the_last_turn_is_survived_only_once_it_is_answered() {
    let enemy = "{ at = [-6, -12], skill = 'rookie', weapons = { prism = 9 } }";
    let away = (-5.0, -90.0);
    let world = start("goal.survive = 2", enemy).beams(&[MISS, away, MISS]);
    assert_eq!(world.verdict(), None);
    assert_eq!(world.beams(&[away]).verdict(), Some(true));
}

#[test]
fn demolition_asks_for_every_block_of_its_material_and_nothing_else() {
    let keys = "goal.demolish = 'wood'\nmedals = [{ blocks = 2 }, 'no_misses']\n\
                blocks = [{ material = 'wood', at = [0, -4], copies = 2, step = [0, -10] }, { material = 'stone', at = [-10, 0] }]";
    let world = start(keys, "{ at = [10, 4] }").beams(&[STRAIGHT]);
    assert_eq!(
        (world.verdict(), world.blocks_to_demolish().count()),
        (None, 1)
    );
    assert_eq!(world.beams(&[STRAIGHT]).medals_won(), Some([true; 3]));
}

#[test]
fn where_only_crushing_counts_a_hit_does_nothing() {
    let keys = "only = ['crush']\nblocks = [{ material = 'wood', at = [0, -6], size = [2, 6, 2] }, \
                { material = 'stone', at = [0.5, -6], size = [14, 1, 4] }]";
    // The target lies 6 m east and 18 m north.
    let mut world = start(keys, "{ at = [6, -6], life = 20 }").beams(&[(0.0, -18.4)]);
    assert_eq!(world.tanks[1].life, 20.0);
    world.play_shot("shell", aim(5.0, 0.0, 100.0));
    assert_eq!(world.verdict(), Some(true));
}

#[test]
fn the_seed_moves_a_start_no_further_than_the_spread() {
    let layout = format!(
        "spread = 2\n{ANY_MEDALS}\nplayer = {{ at = [0, 12], spread = 0 }}\ntanks = [{{ at = [0, -9] }}]"
    );
    let places = Vec::from_iter((0..8).map(|seed| {
        let world = campaign_match(&layout, Controller::Human, seed);
        assert_eq!(world.tanks[0].position, vec3(0.0, 0.0, 12.0));
        world.tanks[1].position
    }));
    assert!(
        places
            .iter()
            .all(|place| place.distance(vec3(0.0, 0.0, -9.0)) <= 2.0)
    );
    assert!(places.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_save_remembers_a_medal_that_is_earned_and_one_that_is_lost() {
    let tanks = "{ at = [0, -4], life = 1 }, { at = [0, -14], life = 1 }";
    let world =
        start("medals = [{ off = 'wall' }, 'no_misses']", tanks).beams(&[OFF_THE_WALL, MISS]);
    let stored = Save::from_bytes(&Save::new(world).to_bytes().unwrap()).unwrap();
    assert_eq!(
        stored.world.beams(&[STRAIGHT]).medals_won(),
        Some([true, true, false])
    );
}

#[test]
fn a_repair_mends_up_to_the_life_that_the_match_gives() {
    for (full, before, after) in [(200, 150.0, 185.0), (40, 30.0, 40.0)] {
        let layout = format!(
            "{ANY_MEDALS}\nplayer = {{ at = [0, 12], life = {full}, repairs = 1 }}\ntanks = [{{ at = [0, -9] }}]"
        );
        let mut world = campaign_match(&layout, Controller::Human, 1);
        world.tanks[0].life = before;
        world.act(0, Action::Use(Item::Repair));
        assert_eq!(world.tanks[0].life, after);
    }
}
