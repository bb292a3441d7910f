//! The large words that announce a round, a turn, a kill or a feat, and the bank counter that
//! stands in their place while a shell flies.

use glam::{IVec2, Vec2};

use crate::ui::{Canvas, Color, Pen, Rect, color, font};

const PLAIN_SECONDS: f32 = 1.6;
const FEAT_SECONDS: f32 = 2.4;
const SLIDE_SECONDS: f32 = 0.14;
/// A feat's letters land one after another within this time, once its ribbon is open.
const STAMP_SECONDS: f32 = 0.22;
const COUNTER_POP_SECONDS: f32 = 0.11;

/// The counter warms up as it rises.
const BANK_COLORS: [Color; 4] = [color::COOL, color::GOOD, color::AMBER, 0xff_70_c8];

pub fn bank_color(count: u32) -> Color {
    BANK_COLORS[(count.max(1) as usize).min(BANK_COLORS.len()) - 1]
}

enum Content {
    Words(String),
    /// A headline, and a line of small print.
    Feat(String, String),
    Banks(u32),
    /// A bounce off the floor alone, which armour does not count as a bank.
    Skip,
}

#[derive(Default)]
pub struct Banner {
    content: Option<Content>,
    color: Color,
    age_seconds: f32,
}

impl Banner {
    pub fn announce(&mut self, words: impl Into<String>, color: Color) {
        self.show(Content::Words(words.into().to_uppercase()), color);
    }

    /// A headline that is already up stays where it is, and only its small print changes. Returns
    /// whether the headline is new.
    pub fn celebrate(&mut self, headline: &str, detail: String, color: Color) -> bool {
        let headline = format!("{}!", headline.to_uppercase());
        match &mut self.content {
            Some(Content::Feat(shown, old)) if *shown == headline => {
                *old = detail;
                self.age_seconds = self.age_seconds.min(1.0);
                false
            }
            _ => {
                self.show(Content::Feat(headline, detail), color);
                true
            }
        }
    }

    /// One shell's hit stays up while the shot's other shells bounce on.
    pub fn count_banks(&mut self, count: u32, is_skip: bool) {
        if !matches!(self.content, Some(Content::Feat(..))) {
            let content = if is_skip {
                Content::Skip
            } else {
                Content::Banks(count)
            };
            self.show(content, bank_color(count));
        }
    }

    pub fn stop_counting(&mut self) {
        self.content
            .take_if(|content| matches!(content, Content::Banks(_) | Content::Skip));
    }

    /// Whether a ribbon is up, which may reach right across a small screen.
    pub fn has_ribbon(&self) -> bool {
        matches!(self.content, Some(Content::Words(_) | Content::Feat(..)))
    }

    pub fn dismiss(&mut self) {
        self.content = None;
    }

    fn show(&mut self, content: Content, color: Color) {
        (self.content, self.color, self.age_seconds) = (Some(content), color, 0.0);
    }

    fn seconds_left(&self) -> f32 {
        match self.content {
            Some(Content::Words(_)) => PLAIN_SECONDS - self.age_seconds,
            Some(Content::Feat(..)) => FEAT_SECONDS - self.age_seconds,
            _ => f32::INFINITY,
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.age_seconds += seconds;
        if self.seconds_left() < 0.0 {
            self.dismiss();
        }
    }

    /// Without `flashes`, nothing lights up white as it arrives.
    pub fn draw(&self, canvas: &mut Canvas, flashes: bool) {
        let bounds = canvas.bounds();
        let rest = IVec2::new(bounds.centre().x, bounds.height / 4);
        let entering = (1.0 - self.age_seconds / SLIDE_SECONDS).max(0.0);
        let leaving = (1.0 - self.seconds_left() / SLIDE_SECONDS).max(0.0);
        let slid = |share: f32| rest + IVec2::X * (share * bounds.width as f32) as i32;
        match &self.content {
            None => {}
            Some(Content::Words(words)) => {
                let (at, width) = (
                    slid(entering.powi(2) - leaving.powi(2)),
                    2 * font::width(words) + 36,
                );
                // It claims where it comes to rest, so that notices need not dodge it as it slides.
                canvas.claim(Rect::around(rest, width, 26));
                draw_ribbon(canvas, Rect::around(at, width, 26), self.color);
                canvas.label(at, words, Pen::new(self.color).size(2));
            }
            Some(Content::Feat(headline, detail)) => {
                self.draw_feat(canvas, slid(-leaving.powi(2)), headline, detail, flashes);
            }
            Some(Content::Skip) => {
                canvas.label(rest - IVec2::Y * 12, "SKIP", Pen::new(self.color).size(2))
            }
            Some(Content::Banks(count)) => self.draw_counter(canvas, rest, *count, flashes),
        }
    }

    fn draw_feat(
        &self,
        canvas: &mut Canvas,
        at: IVec2,
        headline: &str,
        detail: &str,
        flashes: bool,
    ) {
        let room = canvas.bounds().width - 60;
        let size = (room / font::width(headline)).clamp(1, 3);
        let width = size * font::width(headline);
        let opened = (self.age_seconds / SLIDE_SECONDS).min(1.0).sqrt();
        let ribbon = Rect::around(at, ((width + 52) as f32 * opened) as i32, 7 * size + 16);
        canvas.claim(ribbon);
        draw_ribbon(canvas, ribbon, self.color);
        let mut left = at.x - width / 2;
        for letter in headline.chars() {
            let along = (left - at.x + width / 2) as f32 / width as f32;
            let since = self.age_seconds - SLIDE_SECONDS - STAMP_SECONDS * along;
            let advance = size * (font::width(&letter.to_string()) + 1);
            if since > 0.0 {
                let falling = (1.0 - since / 0.1).max(0.0);
                let glint = (1.0 - (since - 0.55).abs() / 0.09).max(falling);
                let shade = color::mix(self.color, color::WHITE, if flashes { glint } else { 0.0 });
                let place = IVec2::new(
                    left + (advance - size) / 2,
                    at.y - 1 - (10.0 * falling) as i32,
                );
                canvas.label(place, &letter.to_string(), Pen::new(shade).size(size));
            }
            left += advance;
        }
        if !detail.is_empty() && self.age_seconds > SLIDE_SECONDS + STAMP_SECONDS {
            let detail = font::shortened(detail, room);
            let tag = Rect::around(at.with_y(ribbon.end_y() + 8), font::width(&detail) + 22, 13);
            canvas.slanted_bar(tag, self.color);
            canvas.label(tag.centre(), &detail, Pen::new(color::INK));
        }
    }

    fn draw_counter(&self, canvas: &mut Canvas, at: IVec2, count: u32, flashes: bool) {
        let is_new = self.age_seconds < COUNTER_POP_SECONDS;
        let shade = if is_new && flashes {
            color::WHITE
        } else {
            self.color
        };
        let at = at - IVec2::Y * 12;
        canvas.label(at - IVec2::X * 24, "BANK", Pen::new(self.color).size(2));
        let size = if is_new { 5 } else { 4 };
        canvas.label(
            at + IVec2::new(26, -2),
            &count.to_string(),
            Pen::new(shade).size(size),
        );
        for pip in 1..=count {
            let centre = (at + IVec2::new(-60 + 12 * pip as i32, 16)).as_vec2();
            for (radius, shade) in [(6.0, color::INK), (4.0, bank_color(pip))] {
                let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                canvas.polygon(&corners.map(|corner| centre + corner * radius), shade);
            }
        }
    }
}

/// A dark band that leans like the menus' bar, with a coloured edge and two stripes at each end.
fn draw_ribbon(canvas: &mut Canvas, rect: Rect, color: Color) {
    for row in 0..rect.height {
        let line = rect
            .top(1)
            .moved((rect.height / 2 - row).div_euclid(4), row);
        if row == 0 || row == rect.height - 1 {
            canvas.fill(line, color);
        } else {
            canvas.tint(
                line,
                color::mix(color::INK, color, 0.22 * row as f32 / rect.height as f32),
                0.82,
            );
        }
        for (gap, width) in [(0, 5), (8, 2)] {
            canvas.fill(line.left(width).moved(-gap, 0), color);
            canvas.fill(line.right(width).moved(gap, 0), color);
        }
    }
}
