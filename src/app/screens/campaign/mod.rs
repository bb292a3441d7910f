//! The campaign's screens: its map, the result of a match, and the ending.

mod card;
mod map;
pub mod results;

use std::sync::Arc;

use anyhow::Result;
pub use map::CampaignMap;

use super::Battle;
use super::resuming::continue_match;
use crate::app::standing::next_match;
use crate::app::{Context, Next, Session, fresh_seed};
use crate::game::Game;
use crate::sim::{Controller, Mode, Setup, World};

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
    let battle = fresh_world(context, name)
        .map(|world| Battle::new(context, Session::new(Game::new(world)), None));
    Next::start(context, battle)
}

pub fn fresh_world(context: &mut Context, name: &str) -> Result<World> {
    let mut world = (context.assets).campaign_world(name, Controller::Human, fresh_seed())?;
    world.setup = Arc::new(context.settings.personalised(Setup::clone(&world.setup)));
    Ok(world)
}
