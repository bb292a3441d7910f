//! The dialogs that pause or end a campaign match.

use std::cell::Cell;
use std::rc::Rc;

use super::summary::{Summary, face_of};
use super::{CampaignMap, ending};
use crate::app::screens::dialog::Dialog;
use crate::app::unlocks::{is_won, medal_count, next_unlock, open_matches};
use crate::app::{Context, Next};
use crate::assets::{Campaign, printable};
use crate::sim::{CampaignMatch, Controller, HERO, Save, World};
use crate::ui::color;
use crate::view::hud::Speech;
use crate::view::hud::goal::{medal_tasks, shots};
use crate::view::soundtrack::InterfaceSound;

/// Set by a dialog's button, for the match's screen under it to start again in place.
pub type RestartFlag = Rc<Cell<bool>>;

fn restart(flag: &RestartFlag) -> impl Fn(&mut Context) -> Next + use<> {
    let flag = Rc::clone(flag);
    move |_| {
        flag.set(true);
        Next::Close
    }
}

fn open_map(name: &str) -> impl Fn(&mut Context) -> Next + use<> {
    let name = name.to_owned();
    move |context| Next::open(CampaignMap::new(context, Some(&name)))
}

pub fn pause(name: &str, design: &CampaignMatch, flag: &RestartFlag) -> Dialog {
    Dialog::pause()
        .line(printable(&design.briefing))
        .button("Start again", restart(flag))
        .button("Campaign map", open_map(name))
        .with_options()
}

/// The result of a campaign match that is over. A person's medals are saved.
pub fn result(
    context: &mut Context,
    Save {
        world, recording, ..
    }: &Save,
    speech: &Speech,
    flag: &RestartFlag,
) -> Option<Dialog> {
    let ((name, design), medals) = world.setup.campaign.as_ref().zip(world.medals_won())?;
    let campaign = campaign_of(context, name);
    let before = context.progress.medals_of(name);
    let count = |context: &Context| {
        campaign
            .as_ref()
            .map_or(0, |own| medal_count(own, &context.progress))
    };
    let count_before = count(context);
    if medals[0] && world.player(HERO).controller == Controller::Human {
        context.update_progress(|progress| progress.award_medals(name, medals));
        context.soundtrack.play(InterfaceSound::Star);
    }
    let earned = count_before + 1..=count(context);
    let unlocks = campaign.iter().flat_map(|own| &own.unlocks);
    let unlocked = Vec::from_iter(
        (unlocks.filter(|unlock| earned.contains(&unlock.medals)))
            .map(|unlock| context.assets.reward_title(&unlock.gives)),
    );
    let last_word = speech.last_word(world);
    let summary = Summary {
        face: last_word
            .as_ref()
            .and_then(|(rival, _)| face_of(context, rival)),
        quote: last_word
            .map(|(_, words)| format!("\"{words}\""))
            .unwrap_or_default(),
        tasks: medal_tasks(design, &world.rules),
        before,
        medals,
        news: match &unlocked[..] {
            [] => (campaign.as_ref().filter(|_| medals[0]))
                .and_then(|own| next_unlock(context, own))
                .unwrap_or_default(),
            all => format!("Unlocked: {}", all.join(", ")),
        },
        has_unlocked: !unlocked.is_empty(),
    };
    let dialog = if medals[0] {
        let fired = shots(world.tanks[HERO].shots_fired);
        let dialog = Dialog::new("Victory", color::GOOD)
            .line(format!("{}, in {fired}.", printable(&design.title)));
        with_way_on(context, dialog, campaign, name).button("Play it again", restart(flag))
    } else {
        (Dialog::new("Defeat", color::BAD).line(why_lost(world, design)))
            .button("Try again", restart(flag))
    };
    let dialog = dialog.illustration(summary.size(), move |canvas, area, seconds| {
        summary.draw(canvas, area, seconds)
    });
    let dialog = dialog
        .button("Campaign map", open_map(name))
        .with_replay(recording);
    Some(dialog.button("Main menu", |_| Next::MainMenu))
}

fn campaign_of(context: &mut Context, name: &str) -> Option<Campaign> {
    let names = context.assets.campaign_names();
    let mut campaigns = names
        .iter()
        .filter_map(|own| context.assets.campaign(own).ok());
    campaigns.find(|campaign| campaign.matches().any(|own| own == name))
}

/// Adds the button for what follows a win: the ending, the next match, or one that was passed over.
fn with_way_on(
    context: &Context,
    dialog: Dialog,
    campaign: Option<Campaign>,
    name: &str,
) -> Dialog {
    let Some(campaign) = campaign else {
        return dialog;
    };
    if campaign.matches().last().is_some_and(|last| last == name) {
        return dialog.button("The ending", move |context| {
            Next::open(ending::dialog(context, &campaign))
        });
    }
    let open = open_matches(&campaign, &context.progress);
    let later = open.iter().skip_while(|own| **own != name).nth(1);
    let unwon = || open.iter().find(|own| !is_won(own, &context.progress));
    match later.or_else(unwon).map(|next| String::clone(next)) {
        Some(next) => dialog.button("Next match", move |context| super::start(context, &next)),
        None => dialog,
    }
}

fn why_lost(world: &World, design: &CampaignMatch) -> String {
    let hero = &world.tanks[HERO];
    let mut entrants = design.entrants().zip(&world.tanks);
    match entrants.position(|(entrant, tank)| entrant.vital && !tank.is_alive()) {
        _ if !hero.is_alive() => "Your tank was destroyed.".to_owned(),
        Some(ally) => format!("{} was destroyed.", world.player(ally).name),
        None if design.shots.is_some() || !hero.has(hero.weapon) => {
            "You ran out of shots.".to_owned()
        }
        None => "Nobody could land a hit.".to_owned(),
    }
}
