//! A headline and a few buttons over the picture: the pause menu, and every kind of result.

use super::Viewer;
use super::keys::KeysScreen;
use super::lull::Lull;
use super::packs::PacksScreen;
use super::settings::SettingsScreen;
use crate::app::{Context, Next, Screen};
use crate::sim::Recording;
use crate::ui::{Canvas, Color, Gesture, Menu, Pen, Rect, Response, Row, color, font};

const MENU_WIDTH: i32 = 164;
/// A menu that appears by itself ignores keys at first, for they were meant for the game.
pub const DEAF_SECONDS: f32 = 0.4;
const MAX_GAP: i32 = 190;
const PADDING: i32 = 6;
const HEADLINE_HEIGHT: i32 = 32;

type Press = Box<dyn FnMut(&mut Context) -> Next>;
/// It is given the seconds for which the dialog has been up.
type Illustration = Box<dyn Fn(&mut Canvas, Rect, f32)>;

pub struct Dialog {
    headline: String,
    color: Color,
    line: String,
    /// With its width and height.
    illustration: Option<(i32, i32, Illustration)>,
    buttons: Vec<(String, Press)>,
    on_back: Press,
    menu: Menu,
    age_seconds: f32,
    /// A result appears by itself, and leaves the middle of the picture in view.
    is_result: bool,
    lull: Option<Lull>,
}

impl Dialog {
    /// Going back from it leads to the main menu.
    pub fn new(headline: impl Into<String>, color: Color) -> Self {
        Self {
            headline: headline.into(),
            color,
            line: String::new(),
            illustration: None,
            buttons: Vec::new(),
            on_back: Box::new(|_| Next::MainMenu),
            menu: Menu::default(),
            age_seconds: 0.0,
            is_result: true,
            lull: None,
        }
    }

    /// The pause menu, with only Resume so far: add the mode's own buttons, then `with_options`.
    pub fn pause() -> Self {
        let dialog = Self {
            is_result: false,
            ..Self::new("Paused", color::AMBER).closable()
        };
        dialog.button("Resume", |_| Next::Close)
    }

    /// Going back from it returns to the screen below.
    pub fn closable(self) -> Self {
        let on_back: Press = Box::new(|_| Next::Close);
        Self { on_back, ..self }
    }

    /// For one that interrupts a fight, whose keys may still be held or hammered.
    pub fn amid_action(self) -> Self {
        let lull = Some(Lull::default());
        Self { lull, ..self }
    }

    /// A sentence under the headline.
    pub fn line(self, line: impl Into<String>) -> Self {
        let line = line.into();
        Self { line, ..self }
    }

    /// Something to draw in a panel by the buttons, such as the standings.
    pub fn illustration(
        self,
        (width, height): (i32, i32),
        draw: impl Fn(&mut Canvas, Rect, f32) + 'static,
    ) -> Self {
        Self {
            illustration: Some((width, height, Box::new(draw))),
            ..self
        }
    }

    pub fn button(
        mut self,
        label: &str,
        press: impl FnMut(&mut Context) -> Next + 'static,
    ) -> Self {
        self.add_button(label, press);
        self
    }

    pub fn add_button(&mut self, label: &str, press: impl FnMut(&mut Context) -> Next + 'static) {
        self.buttons.push((label.to_owned(), Box::new(press)));
    }

    pub fn keep_first_buttons(&mut self, count: usize) {
        self.buttons.truncate(count);
    }

    pub fn is_pause_menu(&self) -> bool {
        !self.is_result
    }

    /// How every pause menu ends.
    pub fn with_options(self) -> Self {
        self.button("Settings", |_| Next::open(SettingsScreen::default()))
            .button("Keys", |_| Next::open(KeysScreen::default()))
            .button("Packs", |context| Next::open(PacksScreen::new(context)))
            .with_exits()
    }

    /// What a result offers to do with its match.
    pub fn with_replay(self, recording: &Recording) -> Self {
        let (to_watch, to_film) = (recording.clone(), recording.clone());
        self.button("Watch the replay", move |context| {
            let viewer = Viewer::new(context, to_watch.clone());
            Next::start(context, viewer)
        })
        .button("GIF of the deciding shot", move |context| {
            context.export_gif(&to_film, None);
            Next::Stay
        })
    }

    pub fn with_exits(self) -> Self {
        self.button("Main menu", |_| Next::MainMenu)
            .button("Quit", |_| Next::Quit)
    }

    fn rows(&self) -> Vec<Row<usize>> {
        let labels = self.buttons.iter().map(|(label, _)| label).enumerate();
        labels
            .map(|(index, label)| Row::new(index, label))
            .collect()
    }
}

impl Screen for Dialog {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if let Some(lull) = &mut self.lull {
            let is_heard = if gesture.is_press() {
                lull.admits_press()
            } else {
                lull.has_come() && !matches!(gesture, Gesture::Key { .. })
            };
            if !is_heard {
                return Next::Stay;
            }
        }
        if self.is_result && self.age_seconds < DEAF_SECONDS {
            return Next::Stay;
        }
        let rows = self.rows();
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(index, _)) => (self.buttons[index].1)(context),
            Some(Response::Back) => (self.on_back)(context),
            _ => Next::Stay,
        }
    }

    fn as_dialog(&mut self) -> Option<&mut Dialog> {
        Some(self)
    }

    fn update(&mut self, _: &mut Context, seconds: f32) -> Next {
        self.age_seconds += seconds;
        if let Some(lull) = &mut self.lull {
            lull.advance(seconds);
        }
        Next::Stay
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Canvas) {
        let bounds = canvas.bounds();
        canvas.tint(bounds, color::INK, if self.is_result { 0.1 } else { 0.35 });
        let rows = self.rows();
        let menu_height = rows.len() as i32 * self.menu.row_height() + 2 * PADDING;
        let (side_width, side_height) = match &self.illustration {
            Some((width, height, _)) => (width + 2 * PADDING, height + 2 * PADDING),
            None => (0, 0),
        };
        let lines = font::wrap(&self.line, bounds.width - 2 * PADDING).len() as i32;
        let line_height = lines * font::LINE_HEIGHT + if lines > 0 { 4 } else { 0 };
        // A single button goes under the illustration, and a list goes beside it.
        let is_stacked = rows.len() == 1;
        let body_height = if is_stacked {
            side_height + menu_height + PADDING
        } else {
            menu_height.max(side_height)
        };
        let height = HEADLINE_HEIGHT + line_height + 2 * PADDING + body_height;
        let gap = if self.is_result {
            (bounds.height - height - 4 * PADDING).clamp(0, MAX_GAP)
        } else {
            0
        };
        let mut area = bounds.middle(bounds.width, height + gap);

        let mut band = area.cut_top(HEADLINE_HEIGHT + line_height + PADDING);
        canvas.tint(band, color::INK, 0.6);
        canvas.fill(band.top(1), self.color);
        canvas.fill(band.bottom(1), self.color);
        band = band.inset(PADDING, PADDING / 2);
        let headline = self.headline.to_uppercase();
        let size = if 3 * font::width(&headline) <= band.width {
            3
        } else {
            2
        };
        let pen = Pen::new(self.color).size(size).centred();
        canvas.text(band.cut_top(HEADLINE_HEIGHT), &headline, pen);
        canvas.paragraph(band, &self.line, Pen::new(color::TEXT).centred());

        area.cut_top(PADDING + gap);
        let mut body = area.middle(MENU_WIDTH, area.height);
        if let Some((_, _, draw)) = &self.illustration {
            let panel = if is_stacked {
                body = body.bottom(menu_height);
                area.top(side_height).middle(side_width, side_height)
            } else {
                let both = area.middle(side_width + PADDING + MENU_WIDTH, area.height);
                body = both.right(MENU_WIDTH);
                both.left(side_width)
            };
            canvas.panel(panel);
            draw(canvas, panel.inset(PADDING, PADDING), self.age_seconds);
        }
        canvas.panel(body);
        self.menu.draw(canvas, body.inset(PADDING, PADDING), &rows);
        if self.lull.as_ref().is_some_and(|lull| !lull.has_come()) {
            canvas.tint(body, color::INK, 0.6);
        }
    }
}
