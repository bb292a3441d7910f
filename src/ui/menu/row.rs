//! One row of a menu, and how it is drawn.

use std::sync::Arc;

use crate::render::Texture;
use crate::ui::{Canvas, Color, Pen, Rect, TextField, color, font};

pub(super) const PADDING: i32 = 7;
const ARROW_WIDTH: i32 = 12;
const SLIDER_WIDTH: i32 = 60;
const ICON_SIDE: i32 = 16;

pub struct Row<Id> {
    /// What the row stands for. A heading has none, and cannot be selected.
    pub(super) id: Option<Id>,
    pub(super) content: Content,
}

/// All of a row but its id, so that the code for it is compiled once and not for each screen.
pub(super) struct Content {
    pub is_heading: bool,
    pub help: String,
    label: String,
    value: Value,
    icon: RowIcon,
    is_dimmed: bool,
}

enum Value {
    /// Written at the right of a button.
    Note(String),
    /// One of several, between arrows.
    Choice(String),
    Slider(f32),
    Field(TextField),
}

enum RowIcon {
    None,
    Texture(Arc<Texture>),
    Badge(usize, Color),
}

impl<Id> Row<Id> {
    pub fn heading(label: impl Into<String>) -> Self {
        Self {
            id: None,
            content: Content::new(label.into(), true),
        }
    }

    pub fn new(id: Id, label: impl Into<String>) -> Self {
        Self {
            id: Some(id),
            content: Content::new(label.into(), false),
        }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.content.value = Value::Note(note.into());
        self
    }

    pub fn choice(mut self, chosen: impl ToString) -> Self {
        self.content.value = Value::Choice(chosen.to_string());
        self
    }

    pub fn switch(self, is_on: bool) -> Self {
        self.choice(if is_on { "On" } else { "Off" })
    }

    pub fn slider(mut self, share: f32) -> Self {
        self.content.value = Value::Slider(share);
        self
    }

    /// Shows a text that is being edited. The screen passes its gestures to the field meanwhile.
    pub fn field(mut self, field: &TextField) -> Self {
        self.content.value = Value::Field(field.clone());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.content.help = help.into();
        self
    }

    pub fn icon(mut self, icon: Arc<Texture>) -> Self {
        self.content.icon = RowIcon::Texture(icon);
        self
    }

    pub fn badge(mut self, player: usize, color: Color) -> Self {
        self.content.icon = RowIcon::Badge(player, color);
        self
    }

    /// A dimmed row can still be picked, so that the screen can say why it is of no use.
    pub fn dimmed(mut self, is_dimmed: bool) -> Self {
        self.content.is_dimmed = is_dimmed;
        self
    }
}

impl Content {
    fn new(label: String, is_heading: bool) -> Self {
        Self {
            is_heading,
            help: String::new(),
            label,
            value: Value::Note(String::new()),
            icon: RowIcon::None,
            is_dimmed: false,
        }
    }

    /// Whether left and right mean something to it.
    pub fn has_value(&self) -> bool {
        !matches!(self.value, Value::Note(_))
    }

    /// Returns the part of the row that turns its value down.
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect, text_size: i32, is_selected: bool) -> Rect {
        let mut inner = rect.inset(PADDING, 0);
        if self.is_heading {
            let words = canvas.text(inner, &self.label.to_uppercase(), Pen::new(color::AMBER));
            inner.cut_left(words.width + if words.width > 0 { PADDING } else { 0 });
            canvas.fill(inner.middle(inner.width, 1), color::STEEL);
            return Rect::default();
        }
        let [label_pen, value_pen, arrow_pen] = match (is_selected, self.is_dimmed) {
            (true, _) => [color::INK; 3],
            (false, true) => [color::DISABLED; 3],
            (false, false) => [color::TEXT, color::COOL, color::DISABLED],
        }
        .map(Pen::new);
        if is_selected {
            let bar = if self.is_dimmed {
                color::QUIET
            } else {
                color::AMBER
            };
            canvas.slanted_bar(rect.inset(2, 1), bar);
        }
        let mut icon_place = || inner.cut_left(ICON_SIDE + 4).left(ICON_SIDE);
        match &self.icon {
            RowIcon::None => {}
            RowIcon::Texture(icon) => canvas.icon(icon_place().middle(ICON_SIDE, ICON_SIDE), icon),
            RowIcon::Badge(player, color) => {
                canvas.badge(icon_place().centre(), *player, *color, 1)
            }
        }
        let mut decrease = Rect::default();
        // Draws two arrows, and returns the place between them.
        let mut draw_arrows = |canvas: &mut Canvas, inner: &mut Rect, wanted_width: i32| {
            // A long choice takes what a short label leaves.
            let spare = inner.width - font::width(&self.label) * text_size - PADDING;
            let mut field = inner.cut_right(wanted_width.min(spare).max(inner.width / 2));
            decrease = field.left(field.width / 2 - ARROW_WIDTH);
            canvas.text(field.cut_left(ARROW_WIDTH), "◀", arrow_pen);
            canvas.text(field.cut_right(ARROW_WIDTH), "▶", arrow_pen.right());
            field
        };
        match &self.value {
            Value::Note(note) => {
                let width = font::width(note).min(inner.width * 2 / 3);
                canvas.text(inner.cut_right(width), note, value_pen.right());
            }
            Value::Field(field) => field.draw(canvas, inner.cut_right(inner.width * 3 / 5)),
            Value::Choice(chosen) => {
                let place = draw_arrows(canvas, &mut inner, font::width(chosen) + 2 * ARROW_WIDTH);
                canvas.text(place, chosen, value_pen.centred());
            }
            Value::Slider(share) => {
                let place = draw_arrows(canvas, &mut inner, 0);
                canvas.gauge(place.middle(SLIDER_WIDTH, 5), *share, color::COOL);
            }
        }
        canvas.text(inner, &self.label, label_pen.size(text_size));
        decrease
    }
}
