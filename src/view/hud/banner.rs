//! Large words that slide across the screen to announce a round, a turn or a kill.

use glam::IVec2;

use crate::ui::{Canvas, Color, Pen, Rect, font};

const SHOWN_SECONDS: f32 = 1.6;
const SLIDE_SECONDS: f32 = 0.14;

#[derive(Default)]
pub struct Banner {
    /// The text, its colour and its age in seconds.
    shown: Option<(String, Color, f32)>,
}

impl Banner {
    pub fn announce(&mut self, words: impl Into<String>, color: Color) {
        self.shown = Some((words.into(), color, 0.0));
    }

    pub fn advance(&mut self, seconds: f32) {
        self.shown.take_if(|(_, _, age)| {
            *age += seconds;
            *age > SHOWN_SECONDS
        });
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if let Some((words, color, age)) = &self.shown {
            let bounds = canvas.bounds();
            let entering = (1.0 - age / SLIDE_SECONDS).max(0.0);
            let leaving = (1.0 - (SHOWN_SECONDS - age) / SLIDE_SECONDS).max(0.0);
            let slide = (entering.powi(2) - leaving.powi(2)) * bounds.width as f32;
            let at = IVec2::new(bounds.centre().x + slide as i32, bounds.height / 4);
            let words = words.to_uppercase();
            let panel = Rect::around(at, 2 * font::width(&words) + 24, 26);
            // Where it comes to rest, so that nothing has to flee from it as it slides.
            canvas.claim(panel.moved(-slide as i32, 0));
            canvas.rimmed_panel(panel, *color);
            canvas.label(at, &words, Pen::new(*color).size(2));
        }
    }
}
