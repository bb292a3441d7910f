//! What one row of a menu says and shows.

use std::sync::Arc;

use super::color::Color;
use crate::render::Texture;

pub struct Row<Id> {
    /// What the row stands for. A heading has none, and cannot be selected.
    pub(super) id: Option<Id>,
    pub(super) label: String,
    pub(super) help: String,
    pub(super) value: Value,
    pub(super) sign: Sign,
    pub(super) is_dimmed: bool,
}

pub(super) enum Value {
    /// Written at the right of a button.
    Note(String),
    /// One of several, between arrows.
    Choice(String),
    Slider(f32),
}

pub(super) enum Sign {
    None,
    Icon(Arc<Texture>),
    Badge(usize, Color),
}

impl<Id> Row<Id> {
    pub fn heading(label: impl Into<String>) -> Self {
        Self {
            id: None,
            label: label.into(),
            help: String::new(),
            value: Value::Note(String::new()),
            sign: Sign::None,
            is_dimmed: false,
        }
    }

    pub fn new(id: Id, label: impl Into<String>) -> Self {
        let id = Some(id);
        Self {
            id,
            ..Self::heading(label)
        }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        let value = Value::Note(note.into());
        Self { value, ..self }
    }

    pub fn choice(self, chosen: impl ToString) -> Self {
        let value = Value::Choice(chosen.to_string());
        Self { value, ..self }
    }

    pub fn switch(self, is_on: bool) -> Self {
        self.choice(if is_on { "On" } else { "Off" })
    }

    pub fn slider(self, share: f32) -> Self {
        let value = Value::Slider(share);
        Self { value, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        let help = help.into();
        Self { help, ..self }
    }

    pub fn icon(self, icon: Arc<Texture>) -> Self {
        let sign = Sign::Icon(icon);
        Self { sign, ..self }
    }

    pub fn badge(self, player: usize, color: Color) -> Self {
        let sign = Sign::Badge(player, color);
        Self { sign, ..self }
    }

    /// A dimmed row can still be picked, so that the screen can say why it is of no use.
    pub fn dimmed(self, is_dimmed: bool) -> Self {
        Self { is_dimmed, ..self }
    }
}
