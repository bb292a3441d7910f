//! The campaign's screens: its map, the result of a match, and the ending.

mod card;
mod ending;
mod map;
pub mod results;
mod summary;

use anyhow::Result;
pub use map::CampaignMap;

use super::Battle;
use super::resuming::continue_match;
use crate::app::unlocks::next_match;
use crate::app::{Context, Next, fresh_seed};

use crate::sim::{Controller, Mode, World};

/// What Play does: the next match at once, or the map when all are won.
pub fn play(context: &mut Context) -> Next {
    let campaign = context.assets.first_campaign();
    let Some(campaign) = context.report(campaign) else {
        return Next::Stay;
    };
    match next_match(&campaign, &context.progress) {
        Some(name) => start(context, name),
        None => Next::open(CampaignMap::new(context, None)),
    }
}

/// Goes on with the match if it was left unfinished.
fn start(context: &mut Context, name: &str) -> Next {
    let mut saves = context.storage.unfinished().iter();
    if let Some(save) = saves.find(|save| save.is_of(Mode::Campaign, name)).cloned()
        && let resumed @ Next::Start(_) = continue_match(context, &save)
    {
        return resumed;
    }
    let battle = fresh_world(context, name).map(|world| Battle::starting(context, world));
    Next::start(context, battle)
}

/// A match at its start, with a new seed.
pub fn fresh_world(context: &mut Context, name: &str) -> Result<World> {
    let world = (context.assets).campaign_world(name, Controller::Human, fresh_seed())?;
    Ok(context.settings.personalised_world(world))
}
