//! How far the player has come in the campaigns, and what that has unlocked.

use super::Context;
use crate::assets::{Campaign, Reward};
use crate::storage::progress::Progress;

pub fn medal_count(campaign: &Campaign, progress: &Progress) -> u32 {
    let medals = campaign.matches().flat_map(|name| progress.medals_of(name));
    medals.filter(|is_held| *is_held).count() as u32
}

pub fn max_medals(campaign: &Campaign) -> u32 {
    3 * campaign.matches().count() as u32
}

pub fn is_won(name: &str, progress: &Progress) -> bool {
    progress.medals_of(name)[0]
}

/// The first two that are not yet won are open, so that no one match can bar the way.
pub fn open_matches<'a>(campaign: &'a Campaign, progress: &Progress) -> Vec<&'a String> {
    let mut unwon = 0;
    let is_open = |name: &&String| {
        unwon += usize::from(!is_won(name, progress));
        unwon <= 2 || is_won(name, progress)
    };
    campaign.matches().filter(is_open).collect()
}

/// The first unwon match after the furthest that is won, or failing that one that was passed over.
pub fn next_match<'a>(campaign: &'a Campaign, progress: &Progress) -> Option<&'a String> {
    let open = open_matches(campaign, progress);
    let furthest = open.iter().rposition(|name| is_won(name, progress));
    let (passed, ahead) = open.split_at(furthest.unwrap_or(0));
    (ahead.iter().chain(passed).copied()).find(|name| !is_won(name, progress))
}

/// A sentence about what the next medals will unlock.
pub fn next_unlock(context: &mut Context, campaign: &Campaign) -> Option<String> {
    let held = medal_count(campaign, &context.progress);
    let unlock = campaign
        .unlocks
        .iter()
        .find(|unlock| unlock.medals > held)?;
    let title = context.assets.reward_title(&unlock.gives);
    Some(match unlock.medals - held {
        1 => format!("1 more medal unlocks {title}"),
        more => format!("{more} more medals unlock {title}"),
    })
}

/// What is still locked, with the medals that it costs.
pub struct Locks(Vec<(Reward, u32)>);

impl Locks {
    pub fn new(context: &mut Context) -> Self {
        let (mut locked, mut earned) = (Vec::new(), Vec::new());
        for name in context.assets.campaign_names() {
            // What is wrong with a campaign is said when it is opened.
            let Ok(campaign) = context.assets.campaign(&name) else {
                continue;
            };
            let medals = medal_count(&campaign, &context.progress);
            for unlock in campaign.unlocks {
                match unlock.medals <= medals {
                    true => earned.push(unlock.gives),
                    false => locked.push((unlock.gives, unlock.medals)),
                }
            }
        }
        locked.retain(|(reward, _)| !earned.contains(reward));
        Self(locked)
    }

    /// None if it is open.
    pub fn price(&self, reward: &Reward) -> Option<u32> {
        let found = self.0.iter().find(|(locked, _)| locked == reward);
        found.map(|(_, medals)| *medals)
    }

    /// A sentence for one that is locked.
    pub fn notice(&self, reward: &Reward) -> Option<String> {
        let medals = self.price(reward)?;
        Some(format!(
            "Locked. Win {medals} medals in the campaign to open it."
        ))
    }
}

/// The packs' rooms, less those that are still locked.
pub fn open_rooms(context: &mut Context) -> Vec<String> {
    let (locks, mut rooms) = (Locks::new(context), context.assets.room_names());
    rooms.retain(|room| locks.price(&Reward::Room(room.clone())).is_none());
    rooms
}
