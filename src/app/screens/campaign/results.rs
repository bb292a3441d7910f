//! The dialogs that pause or end a campaign match, and the one that ends a campaign.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::IVec2;

use super::CampaignMap;
use crate::app::screens::dialog::Dialog;
use crate::app::standing::{is_won, medal_count, open_matches};
use crate::app::{Context, Next};
use crate::assets::{Campaign, Rival, printable};
use crate::render::Texture;
use crate::sim::{CampaignMatch, Controller, HERO, MedalState, Save, World};
use crate::ui::{Canvas, Pen, Rect, color, font};
use crate::view::hud::goal::{draw_medal, draw_medal_line, medal_line_height, medal_tasks, shots};
use crate::view::hud::{PORTRAIT_SIDE, Speech};
use crate::view::soundtrack::InterfaceSound;

const PANEL_WIDTH: i32 = 200;
const SECONDS_APART: f32 = 0.3;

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
    let dialog = dialog.illustration(
        (PANEL_WIDTH, summary.height()),
        move |canvas, area, seconds| summary.draw(canvas, area, seconds),
    );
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
            Next::open(ending(context, &campaign))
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

fn face_of(context: &mut Context, rival: &Rival) -> Option<Arc<Texture>> {
    let name = (rival.portrait.as_ref()).filter(|name| context.assets.has_texture(name))?;
    let key = context.assets.texture(name);
    Some(Arc::clone(&context.assets[key].frames[0]))
}

/// The panel beside a result's buttons.
struct Summary {
    face: Option<Arc<Texture>>,
    quote: String,
    tasks: [String; 3],
    /// Held before this match, and earned in it.
    before: [bool; 3],
    medals: [bool; 3],
    /// What was unlocked, or what will be next.
    news: String,
    has_unlocked: bool,
}

impl Summary {
    const TOP_HEIGHT: i32 = PORTRAIT_SIDE + 4;

    fn height(&self) -> i32 {
        let lines = |text: &str| font::wrap(text, PANEL_WIDTH).len() as i32 * font::LINE_HEIGHT;
        let tasks = self
            .tasks
            .iter()
            .map(|words| medal_line_height(words, PANEL_WIDTH));
        let quote = if self.medals[0] {
            lines(&self.quote)
        } else {
            0
        };
        Self::TOP_HEIGHT + quote + tasks.sum::<i32>() + lines(&self.news) + 2
    }

    /// The medals land one after another.
    fn draw(&self, canvas: &mut Canvas, mut area: Rect, seconds: f32) {
        const LANDING_SECONDS: f32 = 0.15;
        let mut top = area.cut_top(Self::TOP_HEIGHT);
        if let Some(face) = &self.face {
            canvas.icon(
                top.cut_left(PORTRAIT_SIDE + 6)
                    .left(PORTRAIT_SIDE)
                    .top(PORTRAIT_SIDE),
                face,
            );
        }
        let since = |medal: usize| seconds - SECONDS_APART * medal as f32;
        if self.medals[0] {
            let width = top.width / 3;
            for medal in 0..3 {
                let centre = top.cut_left(width).centre() + IVec2::Y * 3;
                let has_landed = self.medals[medal] && since(medal) >= 0.0;
                let falling = (1.0 - since(medal) / LANDING_SECONDS).max(0.0);
                let radius = if has_landed {
                    13.0 + 8.0 * falling
                } else {
                    13.0
                };
                draw_medal(
                    canvas,
                    centre,
                    radius as i32,
                    medal,
                    has_landed || self.before[medal],
                );
                if has_landed && !self.before[medal] {
                    canvas.label(centre + IVec2::Y * 15, "NEW", Pen::new(color::GOOD));
                }
            }
            let used = canvas.paragraph(area, &self.quote, Pen::new(color::QUIET));
            area.cut_top(used);
        } else {
            canvas.paragraph(top, &self.quote, Pen::new(color::QUIET));
        }
        area.cut_top(2);
        for (medal, words) in self.tasks.iter().enumerate() {
            let is_held = self.before[medal] || (self.medals[medal] && since(medal) >= 0.0);
            let state = if is_held {
                MedalState::Earned
            } else {
                MedalState::Open
            };
            draw_medal_line(canvas, &mut area, medal, words, state);
        }
        let shade = if self.has_unlocked {
            color::GOOD
        } else {
            color::COOL
        };
        canvas.paragraph(area, &self.news, Pen::new(shade));
    }
}

/// The campaign's last words, beside the rivals in the order in which they were met.
fn ending(context: &mut Context, campaign: &Campaign) -> Dialog {
    const COLUMNS: usize = 4;
    const CELL: i32 = PORTRAIT_SIDE + 4;
    let mut rivals = context.assets.rivals();
    let designs = Vec::from_iter(
        campaign
            .matches()
            .filter_map(|name| context.assets.campaign_match(name).ok()),
    );
    let met = (designs.iter().flat_map(|design| &design.tanks))
        .filter_map(|tank| rivals.remove(tank.rival.as_ref()?));
    let faces = Vec::from_iter(
        met.filter_map(|rival| face_of(context, &rival))
            .take(2 * COLUMNS),
    );
    let (held, all) = (
        medal_count(campaign, &context.progress),
        3 * campaign.matches().count(),
    );
    let size = (
        COLUMNS as i32 * CELL,
        faces.len().div_ceil(COLUMNS) as i32 * CELL + 14,
    );
    Dialog::new("Champion", color::AMBER)
        .line(&campaign.ending)
        .illustration(size, move |canvas, mut area, seconds| {
            let count = format!("{held} of {all} medals");
            canvas.text(
                area.cut_bottom(12),
                &count,
                Pen::new(color::AMBER).centred(),
            );
            for (index, face) in faces
                .iter()
                .enumerate()
                .take(1 + (seconds / SECONDS_APART) as usize)
            {
                let [column, row] =
                    [index % COLUMNS, index / COLUMNS].map(|place| place as i32 * CELL);
                canvas.icon(
                    area.top(PORTRAIT_SIDE)
                        .left(PORTRAIT_SIDE)
                        .moved(column + 2, row),
                    face,
                );
            }
        })
        .button("Campaign map", |context| {
            Next::open(CampaignMap::new(context, None))
        })
        .button("Main menu", |_| Next::MainMenu)
}
