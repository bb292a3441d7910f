//! The modes that take turns: whose turn it is, and when a round or the match is over.
//!
//! ```text
//! Aiming -> Flying -> Aftermath -> Aiming       the next tank's turn
//!                               -> Shopping     between a Tournament's rounds, then Aiming
//!                               -> Over
//! ```

mod campaign_layout;
mod goal;
pub mod opening;
mod placement;
mod puzzle_layout;
mod reshape;
mod spawning;

use std::sync::Arc;

use anyhow::Result;
use goal::Verdict;

use super::bodies::driving;
use super::clock::ticks_in;
use super::event::Event;
use super::physics::bearing;
use super::rules::{Revision, Weapon};
use super::setup::{CampaignMatch, Controller, HERO, Mode, TankIndex};
use super::weapons::{cannon, fire};
use super::world::{Phase, World};

/// Sets out the first round in a bare world.
pub fn start(world: &mut World) -> Result<()> {
    if world.setup.mode == Mode::Puzzle {
        return puzzle_layout::lay_out_puzzle(world);
    }
    if let Some(design) = Arc::clone(&world.setup).campaign_match() {
        return campaign_layout::lay_out(world, design);
    }
    for tank in &mut world.tanks {
        tank.equip(world.setup.mode, &world.rules);
    }
    spawning::place_tanks(world)?;
    placement::place_blocks(world)?;
    change_wind(world);
    Ok(())
}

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
    match (goal::verdict(world, design, next), next) {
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
    world.revision > Revision::FIRST
        && (0..world.tanks.len())
            .filter(|&other| !world.setup.are_allies(leader, other))
            .all(|rival| won(rival) + rounds_left < won(leader))
}

fn start_next_round(world: &mut World, events: &mut Vec<Event>) {
    world.round += 1;
    world.clear_room();
    world.turns_without_damage = 0;
    let tuning = &world.rules.tuning;
    for tank in &mut world.tanks {
        (tank.life, tank.shield, tank.fire) = (tuning.tank.life, 0.0, None);
        (tank.weapon, tank.shots_fired) = (Weapon::SHELL, 0);
        tank.fuel = tank.fuel.max(tuning.tournament.starting_fuel);
    }
    // They were shown to fit as the match was made. If chance is less kind now, a tank that finds
    // no place stays as near as it can to where it was and the room has fewer blocks, which beats
    // ending the match.
    if spawning::place_tanks(world).is_err() && !world.tour.is_empty() {
        let _ = spawning::rescue_tanks(world);
    }
    let _ = placement::place_blocks(world);
    change_wind(world);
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

/// Wind holds for a round, so that one shot still teaches the next.
fn change_wind(world: &mut World) {
    const GENTLEST_SHARE: f32 = 0.2;
    if world.setup.wind && world.setup.mode != Mode::Classic {
        let strength =
            world.rng.between(GENTLEST_SHARE, 1.0) * world.rules.tuning.tournament.strongest_wind;
        world.wind = bearing(world.rng.either_way(180.0)) * strength;
    }
}
