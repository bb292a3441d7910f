//! What the title says of the campaign: the match that Play starts, and the medals so far.

use crate::app::Context;
use crate::app::unlocks::{max_medals, medal_count, next_match};
use crate::assets::printable;
use crate::ui::{Canvas, Pen, Rect, color, font};
use crate::view::hud::goal::draw_medal;

#[derive(Default)]
pub struct CampaignStatus {
    pub play_help: String,
    /// Empty until there is a medal.
    medals: String,
    /// Of the packs that it was read from.
    assets_version: Option<u32>,
}

impl CampaignStatus {
    pub fn refresh(&mut self, context: &mut Context) {
        if self.assets_version.replace(context.assets_version) == Some(context.assets_version) {
            return;
        }
        // With a broken campaign, Play says what is wrong.
        let Ok(campaign) = context.assets.first_campaign() else {
            return (self.play_help, self.medals) = Default::default();
        };
        let (held, count) = (
            medal_count(&campaign, &context.progress),
            campaign.matches().count(),
        );
        self.medals = if held > 0 {
            format!("{held}/{}", max_medals(&campaign))
        } else {
            String::new()
        };
        let next = next_match(&campaign, &context.progress);
        self.play_help = match (1..)
            .zip(campaign.matches())
            .find(|(_, name)| Some(*name) == next)
        {
            Some((number, name)) => {
                let design = context.assets.campaign_match(name);
                let title = printable(design.as_ref().map_or(name, |design| &design.title));
                format!("{}, match {number} of {count}: {title}.", campaign.title)
            }
            None => format!("{} is won. Go back for its medals.", campaign.title),
        };
    }

    /// Draws the count of medals at the left of `footer`, if there are any. Returns its place.
    pub fn draw_button(
        &self,
        context: &Context,
        canvas: &mut Canvas,
        footer: Rect,
    ) -> Option<Rect> {
        if self.medals.is_empty() {
            return None;
        }
        let button = footer.left(font::width(&self.medals) + 28).moved(4, 0);
        canvas.button(button, color::STEEL, context.input.pointer());
        let mut inside = button;
        draw_medal(canvas, inside.cut_left(19).moved(1, 0).centre(), 4, 0, true);
        canvas.text(inside, &self.medals, Pen::new(color::TEXT));
        Some(button)
    }
}
