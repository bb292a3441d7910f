//! Events as JSON, one object a line, for `simulate --json` and `replay --json`.
//!
//! These lines are a promise to other programs, so they are written out here, key by key, rather
//! than derived from `Event`, which is free to change.

mod dungeon;
mod reactions;

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use glam::Vec3;
use serde_json::{Value, json};

use crate::sim::{Cause, Event, HERO, Outcome, Playback, Recording, Struck, Ware, World};

/// Plays a recording to its end on standard output.
pub fn print_replay(recording: Recording) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut playback = Playback::new(recording)?;
    let mut events = Vec::new();
    // A viewer may play on to the end of a shot in flight; these lines stop where the match did.
    let has_recorded_ticks = |(played, length)| played < length;
    while has_recorded_ticks(playback.ticks()) && playback.step(&mut events)? {
        write_events(&mut out, playback.world(), &events)?;
        events.clear();
    }
    Ok(out.flush()?)
}

/// The events of the tick that `world` has just played.
pub fn write_events(out: &mut impl Write, world: &World, events: &[Event]) -> io::Result<()> {
    for (name, details) in events.iter().filter_map(|event| describe(world, event)) {
        // serde_json would sort `tick` and `event` in among the rest.
        let details = super::terminal::json(details.to_string());
        writeln!(
            out,
            r#"{{"tick":{},"event":"{name}",{}"#,
            world.tick,
            &details[1..]
        )?;
    }
    Ok(())
}

/// A name and an object with at least one key; nothing for events that only the view needs.
fn describe(world: &World, event: &Event) -> Option<(&'static str, Value)> {
    let rules = &world.rules;
    // In a dungeon no tank is to blame for another's harm.
    let blame = |by| (!world.is_real_time()).then_some(by);
    let trade = |tank, ware: Ware| json!({ "tank": tank, "ware": ware.name(rules), "price": ware.price(rules) });
    Some(match *event {
        Event::Fired {
            tank,
            weapon,
            aim,
            position,
            ..
        } => (
            "fire",
            json!({
                "tank": tank, "weapon": rules.weapons[weapon].name, "position": point(position),
                "pitch": number(aim.pitch), "yaw": number(aim.yaw), "power": number(aim.power),
            }),
        ),
        Event::Bounced {
            hit,
            speed_in,
            speed_out,
            ..
        } => (
            "bounce",
            json!({
                "surface": if let Struck::Room(side) = hit.struck { json!(side) } else { json!("other") },
                "position": point(hit.position), "material": rules.material_name(hit.material),
                "speed_in": number(speed_in), "speed_out": number(speed_out),
            }),
        ),
        Event::Exploded {
            position, weapon, ..
        } => (
            "explosion",
            json!({ "position": point(position), "weapon": rules.weapons[weapon].name }),
        ),
        Event::BlockDestroyed { block, .. } => (
            "block_destroyed",
            json!({ "position": point(block.centre), "material": rules.material_name(block.material) }),
        ),
        Event::Damaged {
            tank,
            by,
            amount,
            cause,
            ..
        } => {
            let mut details = json!({ "tank": tank, "by": blame(by), "amount": number(amount), "cause": cause.name() });
            if let Cause::Splash { distance } = cause {
                details["distance"] = number(distance);
            }
            ("damage", details)
        }
        Event::TankDestroyed { tank, by, .. } => {
            ("tank_destroyed", json!({ "tank": tank, "by": blame(by) }))
        }
        Event::Earned {
            tank,
            money,
            surfaces,
        } => (
            "earn",
            json!({ "tank": tank, "money": money, "surfaces": surfaces }),
        ),
        Event::Dungeon(event) => dungeon::describe(world, event)?,
        Event::Reacted {
            reaction, position, ..
        } => reactions::describe(world, reaction, position),
        Event::Bought { tank, ware } => ("buy", trade(tank, ware)),
        Event::Sold { tank, ware } => ("sell", trade(tank, ware)),
        Event::ItemUsed { tank, item } => ("use", json!({ "tank": tank, "item": item })),
        Event::RoundEnded { round, outcome } => (
            "round_end",
            with_outcome(world, json!({ "round": round }), outcome),
        ),
        Event::MatchEnded(outcome) => (
            "end",
            with_outcome(
                world,
                json!({ "hash": format!("{:016x}", world.hash()) }),
                outcome,
            ),
        ),
        _ => return None,
    })
}

fn with_outcome(world: &World, mut details: Value, outcome: Outcome) -> Value {
    details["winner"] = json!(outcome.winner);
    if world
        .setup
        .players
        .iter()
        .any(|player| player.team.is_some())
    {
        details["team"] = json!(outcome.team);
    }
    if let Some(((name, _), medals)) = world.setup.campaign.as_ref().zip(world.medals_won()) {
        let shots = world.tanks[HERO].shots_fired;
        details["campaign"] =
            json!({ "match": name, "won": medals[0], "shots": shots, "medals": medals });
    }
    details
}

/// With the digits of an `f32`, where plain widening would print 0.1 as 0.10000000149.
fn number(value: f32) -> Value {
    json!(value.to_string().parse::<f64>().ok())
}

fn point(position: Vec3) -> Value {
    json!(position.to_array().map(number))
}
