//! Which piece of music suits a match, and how much of it.

use crate::assets::Layer;
use crate::game::Seats;
use crate::sim::{HERO, Mode, Phase, World};

/// Of a tank's full life.
const LOW_LIFE_SHARE: f32 = 0.35;
const NEAR_METRES: f32 = 22.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// With the highest layer that plays.
    Playing(Layer),
    Won,
}

pub fn piece_for(world: &World) -> &str {
    let own = world
        .setup
        .campaign_match()
        .and_then(|design| design.music.as_deref());
    own.unwrap_or(match world.setup.mode {
        Mode::Dungeon => "dungeon",
        Mode::Puzzle | Mode::Practice => "puzzle",
        _ if world.round.is_multiple_of(2) => "skirmish",
        _ => "duel",
    })
}

/// As the people at this machine have it. With none, it is as any tank has it.
pub fn mood_of(world: &World, seats: &Seats) -> Mood {
    let is_ours = |tank| seats.is_local(tank) || seats.local().next().is_none();
    if let Some(outcome) = world.outcome() {
        let is_ally = |winner| {
            (0..world.tanks.len()).any(|tank| is_ours(tank) && world.setup.are_allies(tank, winner))
        };
        // A dungeon goes on from a floor that is won, and a loss is soon tried again.
        return match outcome.winner.is_some_and(is_ally) && !world.is_real_time() {
            true => Mood::Won,
            false => Mood::Playing(Layer::Calm),
        };
    }
    let is_low = (world.living_tanks()).any(|(index, tank)| {
        is_ours(index) && tank.life <= LOW_LIFE_SHARE * world.full_life(index)
    });
    Mood::Playing(match world.phase {
        Phase::Shopping => Layer::Calm,
        _ if is_low || is_last_chance(world) => Layer::Danger,
        _ if is_fight_on(world) => Layer::Action,
        _ => Layer::Calm,
    })
}

/// A boss, a Tournament's last round, or the last of a campaign match's shots.
fn is_last_chance(world: &World) -> bool {
    let fired = world.tanks[HERO].shots_fired;
    let limit = world.setup.campaign_match().and_then(|design| design.shots);
    world.dungeon.boss().is_some_and(|boss| boss.is_awake)
        || (world.round > 1 && world.round == world.setup.rounds)
        || limit.is_some_and(|most| fired > 0 && fired + 1 >= most)
}

fn is_fight_on(world: &World) -> bool {
    if world.is_real_time() {
        let mut awake = world.dungeon.enemies.iter().filter(|enemy| enemy.is_awake);
        return awake.any(|enemy| {
            (world.living_tanks())
                .any(|(_, tank)| tank.position.distance(enemy.position) < NEAR_METRES)
        });
    }
    // A puzzle's targets start with less than full life.
    let is_hurt = |tank: usize| {
        world.setup.puzzle.is_none() && world.tanks[tank].life < world.full_life(tank)
    };
    (0..world.tanks.len()).any(|tank| is_hurt(tank) || world.tanks[tank].shots_fired > 2)
}
