//! The panel beside a campaign match's result: the rival's last word, the medals and what they unlock.

use std::sync::Arc;

use glam::IVec2;

use crate::app::Context;
use crate::assets::Rival;
use crate::render::Texture;
use crate::sim::MedalState;
use crate::ui::{Canvas, Pen, Rect, color, font};
use crate::view::hud::PORTRAIT_SIDE;
use crate::view::hud::goal::{draw_medal, draw_medal_line, medal_line_height};

const PANEL_WIDTH: i32 = 200;
/// Medals and faces appear one after another.
pub const SECONDS_APART: f32 = 0.3;

pub struct Summary {
    pub face: Option<Arc<Texture>>,
    pub quote: String,
    pub tasks: [String; 3],
    /// Held before this match, and earned in it.
    pub before: [bool; 3],
    pub medals: [bool; 3],
    /// What was unlocked, or what will be next.
    pub news: String,
    pub has_unlocked: bool,
}

impl Summary {
    const TOP_HEIGHT: i32 = PORTRAIT_SIDE + 4;

    pub fn size(&self) -> (i32, i32) {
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
        let height = Self::TOP_HEIGHT + quote + tasks.sum::<i32>() + lines(&self.news) + 2;
        (PANEL_WIDTH, height)
    }

    /// The medals land one after another.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, seconds: f32) {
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

/// A rival's portrait, if the packs have it.
pub fn face_of(context: &mut Context, rival: &Rival) -> Option<Arc<Texture>> {
    let name = (rival.portrait.as_ref()).filter(|name| context.assets.has_texture(name))?;
    let key = context.assets.texture(name);
    Some(Arc::clone(&context.assets[key].frames[0]))
}
