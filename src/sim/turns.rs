//! The modes that take turns: whose turn it is, and when a round or the match is over.
//!
//! ```text
//! Aiming -> Flying -> Aftermath -> Aiming       the next tank's turn
//!                               -> Shopping     between a Tournament's rounds, then Aiming
//!                               -> Over
//! ```

use std::sync::Arc;

use super::bodies::driving;
use super::clock::ticks_in;
use super::event::Event;
use super::layout;
use super::rules::Weapon;
use super::setup::{CampaignMatch, Controller, Goal, HERO, Mode, TankIndex};
use super::weapons::{cannon, fire};
use super::world::{Phase, World};

pub fn take_shot(world: &mut World, index: TankIndex, events: &mut Vec<Event>) {
    cannon::fire(world, index, events);
    world.tanks[index].halt();
    world.phase = Phase::Flying;
}

pub fn advance_phase(world: &mut World, events: &mut Vec<Event>) {
    match world.phase {
        Phase::Aiming if world.is_real_time() => {}
        // A tank can drive to its own end, over a ledge.
        Phase::Aiming if !world.tanks[world.active_tank].is_alive() => world.phase = Phase::Flying,
        Phase::Flying if world.is_still() => {
            events.push(Event::ShotEnded);
            fire::burn_fires(world, events);
            world.phase = Phase::Aftermath {
                ticks_left: ticks_in(world.rules.tuning.flight.pause_seconds),
            };
        }
        Phase::Aftermath { ticks_left: 0 } if world.is_still() => end_turn(world, events),
        Phase::Aftermath { ticks_left } => {
            world.phase = Phase::Aftermath {
                ticks_left: ticks_left.saturating_sub(1),
            }
        }
        Phase::Shopping if world.tanks.iter().all(|tank| tank.is_ready) => {
            start_next_round(world, events)
        }
        _ => {}
    }
}

/// Whether fires or limpets of this tank's would still do something if nobody fired again.
pub fn has_lingering_effects(world: &World, tank: TankIndex) -> bool {
    !world.fires.is_empty()
        || world.living_tanks().any(|(_, tank)| tank.fire.is_some())
        || world.limpets.iter().any(|limpet| limpet.shot.tank == tank)
}

/// A turn in which the cannon is silent.
pub fn pass_turn(world: &mut World, events: &mut Vec<Event>) {
    cannon::fire_limpets(world, world.active_tank, events);
    world.phase = Phase::Flying;
}

fn end_turn(world: &mut World, events: &mut Vec<Event>) {
    world.turns_without_damage += 1;
    if let Some(design) = Arc::clone(&world.setup).campaign_match() {
        return end_campaign_turn(world, design, events);
    }
    let survivor = world.living_tanks().map(|(index, _)| index).next();
    if survivor.is_none_or(|survivor| world.enemies_of(survivor).next().is_none()) {
        return end_round(
            world,
            survivor.filter(|&tank| world.player(tank).controller != Controller::Target),
            events,
        );
    }
    // A puzzle has no opponent to wait for.
    if world.setup.mode == Mode::Puzzle && has_lingering_effects(world, world.active_tank) {
        return pass_turn(world, events);
    }
    match next_to_play(world) {
        Some(next) if !is_stalemate(world) => start_turn(world, next, events),
        _ => end_round(world, None, events),
    }
}

fn end_campaign_turn(world: &mut World, design: &CampaignMatch, events: &mut Vec<Event>) {
    let next = next_to_play(world);
    match (verdict(world, design, next), next) {
        (Some(Verdict::Won), _) => end_round(world, Some(HERO), events),
        (Some(Verdict::OutOfShots), _) if has_lingering_effects(world, world.active_tank) => {
            pass_turn(world, events)
        }
        (None, Some(next)) if !is_stalemate(world) => start_turn(world, next, events),
        _ => {
            let enemy = world.enemies_of(HERO).map(|(enemy, _)| enemy).next();
            end_round(world, enemy, events)
        }
    }
}

/// How a campaign match stands as a turn ends.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Won,
    Lost,
    /// Lost, unless a fire or a limpet still wins it.
    OutOfShots,
}

/// `next` is the tank whose turn would follow. A loss outweighs a win in the same turn.
fn verdict(world: &World, design: &CampaignMatch, next: Option<TankIndex>) -> Option<Verdict> {
    let hero = &world.tanks[HERO];
    let mut entrants = design.entrants().zip(&world.tanks);
    if !hero.is_alive() || entrants.any(|(entrant, tank)| entrant.vital && !tank.is_alive()) {
        return Some(Verdict::Lost);
    }
    let mut enemies = world.enemies_of(HERO).map(|(enemy, _)| enemy);
    let is_won = match design.goal {
        Goal::Destroy => enemies.next().is_none(),
        Goal::Leader => !enemies.any(|enemy| world.is_key_tank(enemy)),
        Goal::Survive(turns) => {
            enemies.next().is_none() || (hero.shots_fired >= turns && next == Some(HERO))
        }
        Goal::Demolish(_) => world.blocks_to_demolish().next().is_none(),
    };
    if is_won {
        return Some(Verdict::Won);
    }
    let is_spent = design.shots.is_some_and(|most| hero.shots_fired >= most);
    (is_spent || !hero.has(hero.weapon)).then_some(Verdict::OutOfShots)
}

fn next_to_play(world: &World) -> Option<TankIndex> {
    let count = world.tanks.len();
    (1..=count)
        .map(|later| (world.active_tank + later) % count)
        .find(|&tank| can_take_turn(world, tank))
}

fn can_take_turn(world: &World, index: TankIndex) -> bool {
    let tank = &world.tanks[index];
    tank.is_alive() && world.player(index).controller != Controller::Target && tank.has(tank.weapon)
}

/// People may take as long as they like; bots that cannot reach each other may not.
fn is_stalemate(world: &World) -> bool {
    let patience = world.rules.tuning.tank.stalemate_turns * world.living_tanks().count() as u32;
    world.turns_without_damage > patience
        && world.living_tanks().all(|(tank, _)| !world.is_human(tank))
}

fn start_turn(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    world.turn += 1;
    world.active_tank = tank;
    world.phase = Phase::Aiming;
    events.push(Event::TurnStarted { tank });
}

fn end_round(world: &mut World, winner: Option<TankIndex>, events: &mut Vec<Event>) {
    let is_winner =
        |world: &World, tank| winner.is_some_and(|winner| world.setup.are_allies(winner, tank));
    for index in 0..world.tanks.len() {
        world.tanks[index].score.rounds_won += u32::from(is_winner(world, index));
    }
    if world.setup.mode != Mode::Tournament {
        return events.push(Event::MatchEnded(world.finish(winner)));
    }
    events.push(Event::RoundEnded {
        round: world.round,
        outcome: world.outcome_for(winner),
    });
    if world.round >= world.setup.rounds || is_decided(world) {
        let leader = world.standings()[0];
        let mut rivals =
            (0..world.tanks.len()).filter(|&other| !world.setup.are_allies(leader, other));
        let is_tied = rivals.any(|rival| world.side_score(rival) == world.side_score(leader));
        let outcome = world.finish((!is_tied).then_some(leader));
        return events.push(Event::MatchEnded(outcome));
    }
    for index in 0..world.tanks.len() {
        let prizes = &world.rules.tuning.tournament;
        let prize = if is_winner(world, index) {
            prizes.win_money
        } else {
            0
        };
        world.tanks[index].earn(prizes.round_money.saturating_add(prize));
        world.tanks[index].is_ready = world.player(index).controller == Controller::Target;
    }
    world.phase = Phase::Shopping;
}

/// Whether one side has won more rounds than any other still can.
fn is_decided(world: &World) -> bool {
    let leader = world.standings()[0];
    let won = |tank: TankIndex| world.tanks[tank].score.rounds_won;
    let rounds_left = world.setup.rounds.saturating_sub(world.round);
    !world.revision.is_first()
        && (0..world.tanks.len())
            .filter(|&other| !world.setup.are_allies(leader, other))
            .all(|rival| won(rival) + rounds_left < won(leader))
}

fn start_next_round(world: &mut World, events: &mut Vec<Event>) {
    world.round += 1;

    world.turns_without_damage = 0;
    let tuning = &world.rules.tuning;
    for tank in &mut world.tanks {
        (tank.life, tank.shield, tank.fire) = (tuning.tank.life, 0.0, None);
        (tank.weapon, tank.shots_fired) = (Weapon::SHELL, 0);
        tank.fuel = tank.fuel.max(tuning.tournament.starting_fuel);
    }
    layout::next_round(world);
    driving::move_tanks(world, events);
    events.push(Event::RoundStarted { round: world.round });
    let count = world.tanks.len();
    let mut order = (0..count).map(|later| (world.round as usize - 1 + later) % count);
    start_turn(
        world,
        order.find(|&tank| can_take_turn(world, tank)).unwrap_or(0),
        events,
    );
}
