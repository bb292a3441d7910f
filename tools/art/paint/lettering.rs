//! Capitals and digits drawn with a pen, for stencils, signs and the logo.

use glam::Vec2;

use super::{Brush, Canvas, Texels, point};

/// Strokes, parted by commas, through points written `xy` on a grid 4 wide and 6 tall.
fn glyph(letter: char) -> &'static str {
    match letter {
        'A' => "06 01 10 30 41 46,04 44",
        'B' => "06 00 30 41 42 33 03,33 44 45 36 06",
        'C' => "41 30 10 01 05 16 36 45",
        'E' => "40 00 06 46,03 33",
        'H' => "00 06,40 46,03 43",
        'I' => "10 30,20 26,16 36",
        'K' => "00 06,40 41 23 03,23 45 46",
        'N' => "06 00 46 40",
        'O' | '0' => "10 30 41 45 36 16 05 01 10",
        'S' => "40 10 01 02 13 33 44 45 36 06",
        'T' => "00 40,20 26",
        'X' => "00 46,40 06",
        '1' => "11 20 26,16 36",
        '2' => "01 10 30 41 42 05 06 46",
        '3' => "00 30 41 42 33 13,33 44 45 36 06",
        '7' => "00 40 41 16",
        _ => panic!("the pen has no {letter:?}"),
    }
}

impl Canvas {
    /// Selects a line of text about `centre`.
    pub fn text(
        &mut self,
        text: &str,
        centre: Vec2,
        height: impl Texels,
        pen: impl Texels,
    ) -> Brush<'_> {
        let unit = height.real() / 6.0;
        let advance = 4.8 * unit + pen.real();
        let extent = point(advance * (text.len() - 1) as f32 + 4.0 * unit, height);
        let mut paths = Vec::new();
        for (place, letter) in text.chars().enumerate() {
            let origin = centre - extent / 2.0 + point(advance * place as f32, 0);
            let corner =
                |xy: &str| origin + point(xy.as_bytes()[0] - b'0', xy.as_bytes()[1] - b'0') * unit;
            paths.extend(
                glyph(letter)
                    .split(',')
                    .map(|stroke| stroke.split(' ').map(corner).collect()),
            );
        }
        self.strokes(&paths, pen)
    }
}
