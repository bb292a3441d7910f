//! Sets out a round: its tanks, its blocks and its wind.
//!
//! `tanks` and `blocks` place theirs by chance. A `puzzle` or a `campaign` match says where they go.

mod blocks;
mod campaign;
mod piles;
mod puzzle;
mod reshape;
mod tanks;

use std::sync::Arc;

use anyhow::Result;

use super::physics::bearing;
use super::setup::Mode;
use super::world::World;

/// In a bare world.
pub fn first_round(world: &mut World) -> Result<()> {
    let setup = Arc::clone(&world.setup);
    if let Some((_, puzzle)) = &setup.puzzle {
        return puzzle::lay_out(world, puzzle);
    }
    if let Some(design) = setup.campaign_match() {
        return campaign::lay_out(world, design);
    }
    for tank in &mut world.tanks {
        tank.equip(setup.mode, &world.rules);
    }
    tanks::place_tanks(world)?;
    blocks::place_blocks(world)?;
    change_wind(world);
    Ok(())
}

/// Everything was shown to fit as the match was made, but chance may be less kind now. Then a tank
/// stays as near as it can to where it was and the room has fewer blocks, which beats ending the match.
pub fn next_round(world: &mut World) {
    world.clear_room();
    if tanks::place_tanks(world).is_err() && !world.tour.is_empty() {
        let _ = tanks::rescue_tanks(world);
    }
    let _ = blocks::place_blocks(world);
    change_wind(world);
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
