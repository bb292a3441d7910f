//! The editor's buttons, and the small signs on them.

use glam::{IVec2, Vec2};

use super::control::Control;
use crate::ui::{Canvas, Color, Hotspots, Pen, Rect, color, font};

const FACE_COLOR: Color = 0x23_2a3c;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Undo,
    Redo,
    Pointer,
    Lamp,
    Lift,
}

impl Icon {
    /// Rows of nine bits.
    fn rows(self) -> [u16; 9] {
        match self {
            Self::Undo => [
                0x040, 0x0c0, 0x1fc, 0x0c6, 0x043, 0x003, 0x003, 0x006, 0x07c,
            ],
            Self::Redo => Self::Undo.rows().map(|row| row.reverse_bits() >> 7),
            Self::Pointer => [
                0x080, 0x0c0, 0x0e0, 0x0f0, 0x0f8, 0x0fc, 0x0f0, 0x098, 0x00c,
            ],
            Self::Lamp => [
                0x038, 0x07c, 0x0fe, 0x0fe, 0x0fe, 0x07c, 0x038, 0x000, 0x038,
            ],
            Self::Lift => [
                0x010, 0x038, 0x07c, 0x0fe, 0x038, 0x0fe, 0x07c, 0x038, 0x010,
            ],
        }
    }
}

/// Outlined, unless it is dark itself.
pub fn icon(canvas: &mut Canvas, centre: IVec2, icon: Icon, ink: Color) {
    for (grown, color) in [(1, color::INK), (0, ink)]
        .into_iter()
        .skip(usize::from(ink == color::INK))
    {
        for (y, bits) in (-4..).zip(icon.rows()) {
            for x in (0..9).filter(|x| bits >> (8 - x) & 1 == 1) {
                let cell = Rect::new(centre.x + x - 4, centre.y + y, 1, 1);
                canvas.fill(cell.inset(-grown, -grown), color);
            }
        }
    }
}

pub fn rim(canvas: &mut Canvas, rect: Rect, color: Color) {
    for edge in [rect.top(1), rect.bottom(1), rect.left(1), rect.right(1)] {
        canvas.fill(edge, color);
    }
}

#[derive(Clone, Copy)]
pub enum Face<'a> {
    Text(&'a str),
    Icon(Icon),
}

impl Face<'_> {
    pub fn width(self) -> i32 {
        match self {
            Self::Text(text) => font::width(text) + 10,
            Self::Icon(_) => 18,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    Dimmed,
    /// Filled with a colour: it is chosen, or it is the thing to press.
    Lit(Color),
}

impl Look {
    pub fn chosen_if(is_chosen: bool) -> Self {
        if is_chosen {
            Self::Lit(color::AMBER)
        } else {
            Self::Plain
        }
    }

    pub fn usable_if(is_usable: bool) -> Self {
        if is_usable { Self::Plain } else { Self::Dimmed }
    }
}

/// One frame's drawing of the interface, which gathers where its controls are.
pub struct Ui<'a, 'frame> {
    pub canvas: &'a mut Canvas<'frame>,
    pub hotspots: Hotspots<Control>,
    /// In interface pixels.
    pub pointer: Vec2,
    /// The line about whatever the pointer is on.
    pub help: Option<String>,
}

impl Ui<'_, '_> {
    /// Returns whether the pointer is on it.
    pub fn control(&mut self, place: Rect, control: Control, help: &str) -> bool {
        self.hotspots.add(self.canvas, place, control);
        let is_hovered = place.contains(self.pointer);
        if is_hovered && !help.is_empty() {
            self.help = Some(help.to_owned());
        }
        is_hovered
    }

    pub fn panel(&mut self, place: Rect, control: Control) {
        self.canvas.fill(place, color::PANEL);
        self.canvas.claim(place);
        self.control(place, control, "");
    }

    /// Returns whether the pointer is on it.
    pub fn button(&mut self, place: Rect, face: Face, control: Control, look: Look) -> bool {
        let is_hovered = self.control(place, control, control.help());
        let (ground, ink) = match look {
            Look::Plain => (FACE_COLOR, color::TEXT),
            Look::Dimmed => (color::mix(FACE_COLOR, color::PANEL, 0.6), color::DISABLED),
            Look::Lit(ground) => (ground, color::INK),
        };
        let lift = if is_hovered && look != Look::Dimmed {
            0.2
        } else {
            0.0
        };
        let (ground, body) = (color::mix(ground, color::WHITE, lift), place.inset(1, 1));
        self.canvas.fill(body, ground);
        self.canvas
            .fill(body.top(1), color::mix(ground, color::WHITE, 0.22));
        self.canvas
            .fill(body.bottom(1), color::mix(ground, color::INK, 0.45));
        match face {
            Face::Text(text) => _ = self.canvas.text(place, text, Pen::new(ink).centred()),
            Face::Icon(sign) => icon(self.canvas, place.centre(), sign, ink),
        }
        is_hovered
    }
}
