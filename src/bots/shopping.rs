//! A bot in the shop: one purchase a tick, until nothing that it wants is within its means.

use super::skill_profile::{Purpose, rng_for};
use crate::sim::{Action, Behaviour, Item, Skill, TankIndex, Ware, World};

/// More shots of one weapon than this would go unused.
const ENOUGH_SHOTS: f32 = 3.0;

pub fn next_action(world: &World, tank: TankIndex, skill: Skill) -> Action {
    let wanted = Ware::all(&world.rules).filter(|&ware| world.can_buy(tank, ware));
    let mut rng = rng_for(world, tank, Purpose::Shopping, world.tanks[tank].money);
    // Chance weighs in too, or every bot would carry the same.
    let bids = wanted.map(|ware| {
        (
            ware,
            appeal(world, tank, ware, skill) * rng.between(0.3, 1.0),
        )
    });
    let best = bids
        .filter(|&(_, bid)| bid > 0.0)
        .max_by(|one, other| one.1.total_cmp(&other.1));
    best.map_or(Action::LeaveShop, |(ware, _)| Action::Buy(ware))
}

/// 1 is a plain wish, and 0 none.
fn appeal(world: &World, tank: TankIndex, ware: Ware, skill: Skill) -> f32 {
    let owned = ware.owned_by(&world.tanks[tank]).unwrap_or(f32::MAX);
    match ware {
        Ware::Item(_) if skill == Skill::Lobber => 1.0,
        _ if skill == Skill::Lobber => 0.0,
        Ware::Weapon(_) if owned >= ENOUGH_SHOTS => 0.0,
        Ware::Weapon(_) if skill == Skill::Rookie => 1.0,
        Ware::Weapon(weapon) => match &world.rules.weapons[weapon].behaviour {
            Behaviour::Drill { through, .. } => suitability(world, through),
            other => {
                (other.spreads_through()).map_or(1.0, |materials| suitability(world, materials))
            }
        },
        Ware::Item(_) if owned > 0.0 => 0.0,
        Ware::Item(Item::Shield) if skill == Skill::Ace => 2.0,
        Ware::Item(_) => 1.1,
        Ware::Fuel
            if skill == Skill::Rookie || owned > world.rules.tuning.tournament.starting_fuel =>
        {
            0.0
        }
        Ware::Fuel => 0.5,
    }
}

/// 1 when a quarter of the room's blocks are of these materials, and a little more beyond that.
fn suitability(world: &World, materials: &[String]) -> f32 {
    const AMPLE_SHARE: f32 = 0.25;
    let mix = &world.level.blocks.mix;
    let total: f32 = mix.iter().map(|kind| kind.weight).sum();
    let suited = mix
        .iter()
        .filter(|kind| world.rules.is_among(kind.material, materials));
    (suited.map(|kind| kind.weight / total).sum::<f32>() / AMPLE_SHARE)
        .sqrt()
        .min(1.2)
}
