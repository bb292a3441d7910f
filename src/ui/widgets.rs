//! The pieces that menus and the HUD share: panels, gauges, key caps, badges and hotspots.

use glam::{IVec2, Vec2};

use super::color::{self, Color};
use super::{Canvas, Pen, Rect, font};

const PANEL_OPACITY: f32 = 0.84;
/// How much is cut off a panel's corners.
const CHAMFER: i32 = 3;
pub const KEY_CAP_HEIGHT: i32 = 12;

/// One shape for each player, so that colour is never the only difference. A row is 7 bits.
const BADGES: [[u8; 7]; 8] = [
    [0x1c, 0x3e, 0x7f, 0x7f, 0x7f, 0x3e, 0x1c], // disc
    [0x08, 0x08, 0x1c, 0x1c, 0x3e, 0x3e, 0x7f], // triangle
    [0x7f, 0x7f, 0x63, 0x63, 0x63, 0x7f, 0x7f], // frame
    [0x1c, 0x1c, 0x7f, 0x7f, 0x7f, 0x1c, 0x1c], // plus
    [0x08, 0x1c, 0x3e, 0x7f, 0x3e, 0x1c, 0x08], // diamond
    [0x63, 0x77, 0x3e, 0x1c, 0x3e, 0x77, 0x63], // cross
    [0x36, 0x7f, 0x7f, 0x7f, 0x3e, 0x1c, 0x08], // heart
    [0x7f, 0x7f, 0x00, 0x7f, 0x00, 0x7f, 0x7f], // bars
];

impl Canvas<'_> {
    /// A translucent panel with a rim and cut corners.
    pub fn panel(&mut self, rect: Rect) {
        self.rimmed_panel(rect, color::STEEL);
    }

    /// A panel that claims its whole area, so that no notice is drawn over it.
    pub fn claimed_panel(&mut self, rect: Rect, rim: Color) {
        self.claim(rect);
        self.rimmed_panel(rect, rim);
    }

    /// The panel of a button, whose rim lights up under the `pointer`, which is in real pixels.
    pub fn button(&mut self, rect: Rect, rim: Color, pointer: Vec2) {
        let is_hovered = rect.scaled(self.scale()).contains(pointer);
        self.claimed_panel(rect, if is_hovered { color::AMBER } else { rim });
    }

    pub fn rimmed_panel(&mut self, rect: Rect, rim: Color) {
        let body = rect.inset(0, CHAMFER);
        self.tint(body.inset(1, 0), color::PANEL, PANEL_OPACITY);
        self.fill(body.left(1), rim);
        self.fill(body.right(1), rim);
        for step in 0..CHAMFER {
            let ring = rect.inset(CHAMFER - step, step);
            for row in [ring.top(1), ring.bottom(1)] {
                self.tint(row, color::PANEL, PANEL_OPACITY);
                let edge = if step == 0 { row.width } else { 1 };
                self.fill(row.left(edge), rim);
                self.fill(row.right(edge), rim);
            }
        }
    }

    /// A dark ground for a picture or a chart, with a rim around it.
    pub fn well(&mut self, rect: Rect) {
        self.fill(rect.inset(-1, -1), color::STEEL);
        self.fill(rect, color::INK);
    }

    /// The width and height in real pixels of a picture that fills `rect`.
    pub fn picture_size(&self, rect: Rect) -> (usize, usize) {
        let real = rect.scaled(self.scale());
        (real.width.max(1) as usize, real.height.max(1) as usize)
    }

    /// A bright bar that leans to the right, under whatever is selected.
    pub fn slanted_bar(&mut self, rect: Rect, color: Color) {
        for row in 0..rect.height {
            let lean = (rect.height / 2 - row).div_euclid(4);
            let shade = match row {
                0 => color::mix(color, color::WHITE, 0.55),
                _ => color::mix(color, 0xa0_30_00, 0.3 * row as f32 / rect.height as f32),
            };
            self.fill(rect.top(1).moved(lean, row), shade);
        }
    }

    /// A bar that is filled to `share`, from 0 to 1. Anything above nothing shows.
    pub fn gauge(&mut self, rect: Rect, share: f32, color: Color) {
        self.fill(rect.inset(-1, -1), color::INK);
        self.fill(rect, color::STEEL);
        let filled = rect.left((rect.width as f32 * share.clamp(0.0, 1.0)).ceil() as i32);
        self.fill(filled, color);
        self.fill(filled.top(1), color::mix(color, color::WHITE, 0.45));
    }

    /// Writes a line in which `[W]` is drawn as a key cap, from the left of `rect`.
    pub fn prompt(&mut self, mut rect: Rect, text: &str, color: Color) {
        for (piece, is_key) in prompt_pieces(text) {
            let place = rect.cut_left(piece_width(piece, is_key));
            if is_key {
                let cap = Rect::around(place.centre(), place.width - 1, KEY_CAP_HEIGHT);
                self.fill(cap.inset(0, 1), color::INK);
                self.fill(cap.inset(1, 0), color::INK);
                self.fill(cap.inset(1, 1), color::DISABLED);
                self.fill(cap.inset(1, 1).top(KEY_CAP_HEIGHT - 3), 0xcd_d3_e0);
                self.text(cap, piece, Pen::new(color::INK).centred());
            } else {
                self.text(place, piece, Pen::new(color));
            }
        }
    }

    pub fn centred_prompt(&mut self, rect: Rect, text: &str, color: Color) {
        self.prompt(rect.middle(prompt_width(text), rect.height), text, color);
    }

    /// The outlined shape that stands for a player, 7 pixels wide at `size` 1.
    pub fn badge(&mut self, centre: IVec2, player: usize, color: Color, size: i32) {
        let side = 7 * size + 2;
        self.with_layer(Rect::around(centre, side, side), |layer| {
            for (grown, color) in [(1, color::INK), (0, color)] {
                for (y, mut bits) in (0..).zip(BADGES[player % BADGES.len()]) {
                    while bits != 0 {
                        let x = bits.trailing_zeros();
                        let length = (bits >> x).trailing_ones();
                        let run = Rect::new(x as i32, y, length as i32, 1).scaled(size);
                        layer.fill(run.inset(-grown, -grown).moved(1, 1), color);
                        bits &= u8::MAX << (x + length);
                    }
                }
            }
        });
    }
}

/// Where buttons were last drawn, in real pixels, so that a click can be matched with one.
pub struct Hotspots<Id>(Vec<(Rect, Id)>);

impl<Id> Default for Hotspots<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy> Hotspots<Id> {
    pub fn add(&mut self, canvas: &Canvas, place: Rect, id: Id) {
        self.0.push((place.scaled(canvas.scale()), id));
    }

    /// Of two that overlap, the one added later lies on top.
    pub fn at(&self, pointer: Vec2) -> Option<Id> {
        let found = self.0.iter().rfind(|(place, _)| place.contains(pointer));
        found.map(|(_, id)| *id)
    }
}

pub fn prompt_width(text: &str) -> i32 {
    let widths = prompt_pieces(text).map(|(piece, is_key)| piece_width(piece, is_key));
    widths.sum()
}

fn piece_width(piece: &str, is_key: bool) -> i32 {
    font::width(piece) + if is_key { 7 } else { 1 }
}

/// Splits a prompt into words and key names. A key's name is never empty, so `[]]` is the key `]`.
fn prompt_pieces(mut text: &str) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let next = |wanted| text.match_indices(wanted).map(|(index, _)| index);
        let key_end = next(']').find(|end| *end > 1);
        let (piece, rest) = match key_end.filter(|_| text.starts_with('[')) {
            Some(end) => ((&text[1..end], true), &text[end + 1..]),
            None => {
                let end = next('[').find(|start| *start > 0).unwrap_or(text.len());
                ((&text[..end], false), &text[end..])
            }
        };
        text = rest;
        (!piece.0.is_empty()).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_can_be_keys_themselves() {
        let pieces: Vec<_> = prompt_pieces("[[][]] zoom [open").collect();
        let expected = [
            ("[", true),
            ("]", true),
            (" zoom ", false),
            ("[open", false),
        ];
        assert_eq!(pieces, expected);
    }
}
