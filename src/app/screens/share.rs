//! Sharing a puzzle: its picture, its code, and a button for each.

use anyhow::{Context as _, Result};

use super::page;
use crate::app::{Context, Next, Screen};
use crate::assets::Code;
use crate::platform::clipboard;
use crate::render::Frame;
use crate::sim::World;
use crate::storage::shared;
use crate::ui::{Canvas, Gesture, Menu, Pen, Rect, Response, Row, color, font};
use crate::view::card::card;

const MENU_WIDTH: i32 = 140;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Copy,
    Save,
    Back,
}

pub struct ShareScreen {
    code: String,
    fits_a_message: bool,
    picture: Frame,
    is_proved: bool,
    done: Vec<Choice>,
    menu: Menu,
}

impl ShareScreen {
    /// For a puzzle at any moment of its play.
    pub fn new(context: &mut Context, world: &World) -> Result<Self> {
        let (name, _) = (world.setup.puzzle.as_ref()).context("only a puzzle can be shared")?;
        let start = World::new(world.level.clone(), world.rules.clone(), &world.setup)?;
        // One that was pasted is passed on as it came.
        let code = match shared::find(context.storage.data(), name) {
            Some(code) => code,
            None => context.assets.code_of(&start)?,
        };
        let mut screen = Self {
            code: code.to_string(),
            fits_a_message: code.fits_a_message(),
            picture: card(&mut context.assets, &start, &code)?,
            is_proved: start.solution_wins(),
            done: Vec::new(),
            menu: Menu::default(),
        };
        screen.menu.select(usize::from(!screen.fits_a_message));
        Ok(screen)
    }

    /// A button for any menu.
    pub fn opener(world: &World) -> impl Fn(&mut Context) -> Next + use<> {
        let world = world.clone();
        move |context| {
            let screen = Self::new(context, &world);
            context.report(screen).map_or(Next::Stay, Next::open)
        }
    }

    fn too_long(&self) -> String {
        format!(
            "The code has {} characters, and a message may have {}. Share the picture instead.",
            self.code.len(),
            Code::MAX_MESSAGE_CHARS
        )
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let row = |choice, label, done| {
            Row::new(choice, label).note(if self.done.contains(&choice) {
                done
            } else {
                ""
            })
        };
        let copy = match self.fits_a_message {
            true => {
                "Paste it into any chat. Your friend copies it, and pastes it at the main menu."
                    .into()
            }
            false => self.too_long(),
        };
        vec![
            (row(Choice::Copy, "Copy code", "Copied").help(copy)).dimmed(!self.fits_a_message),
            row(Choice::Save, "Save picture", "Saved").help(
                "The picture carries the whole puzzle. Send it as a file, since resizing loses that.",
            ),
            Row::new(Choice::Back, "Back"),
        ]
    }

    /// It has no spaces to wrap at.
    fn draw_code(&self, canvas: &mut Canvas, mut area: Rect) {
        let mut rest = self.code.as_str();
        while !rest.is_empty() && area.height >= font::LINE_HEIGHT {
            let line = area.cut_top(font::LINE_HEIGHT);
            let fitting =
                (1..=rest.len()).take_while(|&end| font::width(&rest[..end]) <= line.width);
            let (shown, later) = rest.split_at(fitting.last().unwrap_or(1));
            let is_last = area.height < font::LINE_HEIGHT;
            let shown = if is_last {
                &rest[..rest.len().min(2 * shown.len())]
            } else {
                shown
            };
            canvas.text(line, shown, Pen::new(color::COOL));
            rest = later;
        }
    }
}

impl Screen for ShareScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows();
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Copy, _)) if !self.fits_a_message => {
                context.notices.post(self.too_long());
            }
            Some(Response::Picked(Choice::Copy, _)) => {
                let copied = context.report(clipboard::set_text(&self.code));
                self.done.extend(copied.map(|()| Choice::Copy));
            }
            Some(Response::Picked(Choice::Save, _)) => {
                context.save_picture("The picture", self.picture.clone());
                self.done.push(Choice::Save);
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows();
        let mut inside = page::draw_around(canvas, (520, 250), "Share", self.menu.help(&rows));
        let width = inside.width - MENU_WIDTH - 8;
        let mut top = inside.cut_top(width * 9 / 16 + 2);
        let place = top.cut_left(width + 2).inset(1, 1);
        canvas.fill(place.inset(-1, -1), color::STEEL);
        canvas.picture(place, &self.picture);
        canvas.claim(place);

        let mut side = top.right(MENU_WIDTH);
        let menu = side.cut_top(rows.len() as i32 * self.menu.row_height() + 8);
        self.menu.draw(canvas, menu, &rows);
        let (verdict, color) = match self.is_proved {
            true => (
                "Proved: a winning shot goes with it, for the hints.",
                color::GOOD,
            ),
            false => (
                "Not proved. Win it first, or it may have no answer.",
                color::BAD,
            ),
        };
        side = side.inset(7, 0);
        let used = canvas.paragraph(side, verdict, Pen::new(color));
        side.cut_top(used + 6);
        let length = format!("{} characters", self.code.len());
        canvas.paragraph(side, &length, Pen::new(color::QUIET));

        inside.cut_top(6);
        match self.fits_a_message {
            true => self.draw_code(canvas, inside.inset(2, 0)),
            false => _ = canvas.paragraph(inside, &self.too_long(), Pen::new(color::AMBER)),
        }
    }
}
