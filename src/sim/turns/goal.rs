//! Whether a campaign match is won or lost, as a turn ends.

use crate::sim::setup::{CampaignMatch, Goal, HERO, TankIndex};
use crate::sim::world::World;

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Won,
    Lost,
    /// Lost, unless a fire or a limpet still wins it.
    OutOfShots,
}

/// `next` is the tank whose turn would follow. A loss outweighs a win in the same turn.
pub fn verdict(world: &World, design: &CampaignMatch, next: Option<TankIndex>) -> Option<Verdict> {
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
