//! The panel that shows what is selected, or else the file's own settings, as rows to step or type.

use super::control::Control;
use super::widgets::{Face, Look, Ui};
use super::{Editor, Tool};
use crate::app::Context;
use crate::assets::name::titled;
use crate::assets::printable;
use crate::editor::Edit;
use crate::editor::fields::{self, Field, Input};
use crate::ui::{FieldResponse, Gesture, Pen, Rect, TextField, color, font};

const ROW_HEIGHT: i32 = 13;
const BUTTON_HEIGHT: i32 = 16;
const ARROW_WIDTH: i32 = 11;
const VALUE_WIDTH: i32 = 72;
const MAX_LETTERS: usize = 200;

#[derive(Default)]
pub struct Inspector {
    first_row: usize,
    /// With the index of its field.
    typing: Option<(usize, TextField)>,
}

impl Inspector {
    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn scroll(&mut self, by: i32) {
        self.first_row = self.first_row.saturating_add_signed(3 * by as isize);
    }
}

impl Editor {
    fn fields(&self) -> Vec<Field> {
        match self.selected()[..] {
            [] => fields::of_file(self.work.subject, self.file(), &self.choices),
            [piece] => fields::of_piece(self.file(), piece, &self.choices),
            _ => Vec::new(),
        }
    }

    pub(super) fn stepped(&self, index: usize, by: i32) -> Vec<Edit> {
        Vec::from_iter(self.fields().get(index).and_then(|field| field.stepped(by)))
    }

    pub(super) fn start_typing(&mut self, index: usize) {
        let field = self.fields().into_iter().nth(index);
        self.inspector.typing = field.map(|it| (index, TextField::new(&it.shown(), MAX_LETTERS)));
    }

    pub(super) fn handle_typing(&mut self, context: &mut Context, gesture: Gesture) {
        let response = (self.inspector.typing.as_mut()).and_then(|(_, text)| text.handle(gesture));
        if let Some((index, text)) = self.inspector.typing.take_if(|_| response.is_some())
            && response == Some(FieldResponse::Accepted)
            && let Some(field) = self.fields().get(index)
            && text.text() != TextField::new(&field.shown(), MAX_LETTERS).text()
        {
            self.edit(context, field.typed(&text.text()).map(Vec::from_iter));
        }
    }

    pub(super) fn draw_inspector(&mut self, ui: &mut Ui, mut area: Rect, viewport: Rect) {
        ui.panel(area, Control::Inspector);
        ui.canvas.fill(area.cut_left(1), color::STEEL);
        let mut area = area.inset(2, 1);
        let selected = self.selected();
        let heading = match (&selected[..], self.region) {
            ([], Some((min, max))) => {
                format!("{} × {} tiles", max.x - min.x + 1, max.y - min.y + 1)
            }
            ([], None) => titled(self.work.subject.noun()),
            ([piece], _) => piece.title().to_owned(),
            (many, _) => format!("{} pieces", many.len()),
        };
        let pen = Pen::new(color::AMBER);
        ui.canvas.text(
            area.cut_top(ROW_HEIGHT + 1).inset(3, 0),
            &heading.to_uppercase(),
            pen,
        );

        let has_selection = !selected.is_empty() || self.region.is_some();
        let mut buttons = area.cut_top(BUTTON_HEIGHT + 2).top(BUTTON_HEIGHT);
        let can_turn = has_selection || self.tool != Tool::Select;
        for (label, width, control, is_usable) in [
            ("Turn", 39, Control::Turn, can_turn),
            ("Copy", 39, Control::Copy, has_selection),
            ("Delete", 49, Control::Delete, has_selection),
        ] {
            let look = Look::usable_if(is_usable);
            ui.button(buttons.cut_left(width), Face::Text(label), control, look);
        }
        self.draw_fields(ui, area, viewport);
    }

    fn draw_fields(&mut self, ui: &mut Ui, mut area: Rect, viewport: Rect) {
        let fields = self.fields();
        let mut fitting = (area.height / ROW_HEIGHT).max(1) as usize;
        if fields.len() > fitting {
            let mut arrows = area.cut_bottom(ROW_HEIGHT);
            fitting = (area.height / ROW_HEIGHT).max(1) as usize;
            let first = self.inspector.first_row;
            let [up, down] = [first > 0, first + fitting < fields.len()].map(Look::usable_if);
            let left = arrows.cut_left(arrows.width / 2);
            ui.button(left, Face::Text("▲"), Control::ScrollFields(-1), up);
            ui.button(arrows, Face::Text("▼"), Control::ScrollFields(1), down);
        }
        let Inspector { first_row, typing } = &mut self.inspector;
        *first_row = fields.len().saturating_sub(fitting).min(*first_row);
        for (index, field) in fields.iter().enumerate().skip(*first_row).take(fitting) {
            let typed = typing.as_ref().filter(|(own, _)| *own == index);
            let (row, typed) = (area.cut_top(ROW_HEIGHT), typed.map(|(_, text)| text));
            draw_field(ui, row, (index, field), typed, viewport);
        }
    }
}

fn draw_field(
    ui: &mut Ui,
    mut row: Rect,
    (index, field): (usize, &Field),
    typed: Option<&TextField>,
    viewport: Rect,
) {
    let label = printable(&field.label);
    if ui.control(row, Control::Inspector, &format!("{label}: {}", field.help)) {
        ui.canvas.tint(row, color::STEEL, 0.5);
    }
    let is_text = matches!(field.input, Input::Text(_));
    let mut value = row.cut_right(
        VALUE_WIDTH
            .min(row.width - font::width(&label) - 5)
            .max(VALUE_WIDTH * 2 / 3),
    );
    ui.canvas.text(
        row.moved(3, 0),
        font::longest_start(&label, row.width),
        Pen::new(color::QUIET),
    );
    if let Some(typed) = typed.filter(|_| !is_text) {
        return typed.draw(ui.canvas, value);
    }
    if let Some(typed) = typed {
        // A sentence needs more room than the panel has.
        let bar = Rect::new(viewport.x, row.y - 3, viewport.width, ROW_HEIGHT + 7).inset(4, 0);
        ui.canvas.claimed_panel(bar, color::AMBER);
        typed.draw(ui.canvas, bar.inset(4, 0));
    }
    if !is_text {
        for (place, arrow, by) in [
            (value.cut_left(ARROW_WIDTH), "◀", -1),
            (value.cut_right(ARROW_WIDTH), "▶", 1),
        ] {
            let color = if ui.control(place, Control::Step(index, by), "") {
                color::AMBER
            } else {
                color::DISABLED
            };
            ui.canvas.text(place, arrow, Pen::new(color).centred());
        }
    }
    let control = if field.is_typed() {
        Control::Type(index)
    } else {
        Control::Step(index, 1)
    };
    let color = if ui.control(value, control, "") {
        color::WHITE
    } else {
        color::COOL
    };
    if field.is_typed() {
        ui.canvas.fill(value.inset(0, 1), color::INK);
    }
    let (pen, value) = match is_text {
        true => (Pen::new(color), value.inset(2, 0)),
        false => (Pen::new(color).centred(), value),
    };
    ui.canvas.text(
        value,
        font::longest_start(&printable(&field.shown()), value.width),
        pen,
    );
}
