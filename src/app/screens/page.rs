//! The frame that every full menu shares: a darkened backdrop, a title, and a line of help.

use crate::ui::{Canvas, Pen, Rect, color, font};

const MARGIN: i32 = 6;
const TITLE_HEIGHT: i32 = 28;
const FOOTER_HEIGHT: i32 = 2 * font::LINE_HEIGHT + 4;
const TALLEST: i32 = 344;

/// Draws a page of about this width, and returns the room that is left inside it.
pub fn draw(canvas: &mut Canvas, width: i32, title: &str, help: &str) -> Rect {
    draw_around(canvas, (width, TALLEST), title, help)
}

/// A page that is only tall enough to leave this height inside it.
pub fn draw_around(
    canvas: &mut Canvas,
    (width, height): (i32, i32),
    title: &str,
    help: &str,
) -> Rect {
    let height = (height + TITLE_HEIGHT + 2 * MARGIN + FOOTER_HEIGHT + 4).min(TALLEST);
    canvas.tint(canvas.bounds(), color::INK, 0.4);
    let mut page = canvas.bounds().inset(MARGIN, MARGIN).middle(width, height);
    let mut heading = page.cut_top(TITLE_HEIGHT).inset(2, 0);
    let pen = Pen::new(color::AMBER).size(2);
    canvas.text(
        heading.cut_left(page.width * 2 / 3),
        &title.to_uppercase(),
        pen,
    );
    canvas.panel(page);
    let mut inside = page.inset(MARGIN, MARGIN);
    let footer = inside.cut_bottom(FOOTER_HEIGHT);
    canvas.fill(footer.top(1), color::STEEL);
    let lines = footer.bottom(2 * font::LINE_HEIGHT).inset(7, 0);
    canvas.paragraph(lines, help, Pen::new(color::QUIET));
    inside.cut_bottom(4);
    inside
}

/// Writes at the right of the title of the page whose inside this is.
pub fn draw_corner(canvas: &mut Canvas, inside: Rect, text: &str) {
    let heading = inside.top(TITLE_HEIGHT).moved(0, -TITLE_HEIGHT - MARGIN);
    let pen = Pen::new(color::TEXT).size(2).right();
    canvas.text(heading.right(inside.width / 3), text, pen);
}

/// Takes a column off the right of a page, and gives the places of a picture and its caption in it.
pub fn cut_picture(inside: &mut Rect, width: i32) -> (Rect, Rect) {
    let width = width.min(inside.width * 2 / 5);
    let mut column = inside.cut_right(width + 2 * MARGIN).inset(MARGIN, 3);
    let picture = column.cut_top(width * 9 / 16);
    column.cut_top(MARGIN);
    (picture, column)
}

/// Darkens the picture of something that is locked, and writes its price on it.
pub fn draw_lock(canvas: &mut Canvas, picture: Rect, medals: u32) {
    canvas.tint(picture, color::INK, 0.25);
    let words = format!("{medals} medals");
    let mut tag = picture.bottom(20).middle(font::width(&words) + 26, 16);
    canvas.rimmed_panel(tag, color::AMBER);
    let body = tag.cut_left(19).middle(9, 6).moved(1, 2);
    let shackle = Rect::new(body.x + 2, body.y - 4, 5, 5);
    canvas.fill(shackle, color::QUIET);
    canvas.fill(shackle.inset(1, 1), color::PANEL);
    canvas.fill(body, color::AMBER);
    canvas.fill(body.middle(1, 2), color::INK);
    canvas.text(tag, &words, Pen::new(color::TEXT));
}
