//! The page for when there is no lobby to show: the wait for a connection, and why there is none.

use super::PageAction;
use crate::app::Context;
use crate::app::screens::dialog::DEAF_SECONDS;
use crate::net::{Online, Status};
use crate::ui::{Canvas, Color, Gesture, Menu, Pen, Rect, Response, Row, color, font};

const WIDTH: i32 = 340;
const PADDING: i32 = 10;
const HEADLINE_HEIGHT: i32 = 24;
const PROGRESS_HEIGHT: i32 = 22;

#[derive(Default)]
pub struct StatusPage {
    menu: Menu,
    age_seconds: f32,
}

impl StatusPage {
    /// A match stays in view while the connection is being made again.
    pub fn applies(online: &Online, is_in_match: bool) -> bool {
        match online.status() {
            Status::Connected => false,
            Status::Reconnecting => !is_in_match,
            _ => true,
        }
    }

    pub fn update(&mut self, is_shown: bool, seconds: f32) {
        self.age_seconds = if is_shown {
            self.age_seconds + seconds
        } else {
            0.0
        };
    }

    pub fn handle(
        &mut self,
        context: &mut Context,
        online: &Online,
        gesture: Gesture,
    ) -> Option<PageAction> {
        if self.age_seconds < DEAF_SECONDS {
            return None;
        }
        match context.operate(&mut self.menu, &rows(online), gesture)? {
            Response::Picked(action, _) => Some(action),
            Response::Back => Some(PageAction::Leave),
            Response::Moved => None,
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, online: &Online) {
        let ((headline, cause, advice), rows) = (words(online), rows(online));
        let accent = match online.status() {
            Status::Failed(_) => color::BAD,
            _ => color::AMBER,
        };
        let bounds = canvas.bounds();
        let width = WIDTH.min(bounds.width) - 2 * PADDING;
        let text_height = |text: &str| font::wrap(text, width).len() as i32 * font::LINE_HEIGHT + 4;
        let progress_height = i32::from(is_waiting(online)) * PROGRESS_HEIGHT;
        let menu_height = rows.len() as i32 * self.menu.row_height();
        let height = HEADLINE_HEIGHT
            + text_height(cause.as_str())
            + text_height(advice)
            + progress_height
            + menu_height;

        canvas.tint(bounds, color::INK, 0.5);
        let panel = bounds.middle(WIDTH, height + 2 * PADDING);
        canvas.claimed_panel(panel, accent);
        let mut inside = panel.inset(PADDING, PADDING);
        let top = inside.cut_top(HEADLINE_HEIGHT).top(16);
        canvas.text(top, headline, Pen::new(accent).size(2).centred());
        if is_waiting(online) {
            let track = inside.cut_top(PROGRESS_HEIGHT);
            draw_bouncing_shell(canvas, track, accent, self.age_seconds);
        }
        for (text, color) in [(cause.as_str(), color::TEXT), (advice, color::QUIET)] {
            let place = inside.cut_top(text_height(text));
            canvas.paragraph(place, text, Pen::new(color).centred());
        }
        self.menu
            .draw(canvas, inside.middle(140, menu_height), &rows);
    }
}

fn is_waiting(online: &Online) -> bool {
    !online.status().is_final()
}

fn rows(online: &Online) -> Vec<Row<PageAction>> {
    match is_waiting(online) {
        true => vec![Row::new(PageAction::Leave, "Cancel")],
        false if online.is_host() => vec![Row::new(PageAction::Leave, "Back")],
        false => vec![
            Row::new(PageAction::Leave, "Back"),
            Row::new(PageAction::TryAgain, "Try again"),
        ],
    }
}

/// A headline, the cause, and advice.
fn words(online: &Online) -> (&'static str, String, &'static str) {
    let (headline, cause, advice) = match online.status() {
        Status::Failed(why) if online.is_host() => {
            return ("CANNOT HOST", why.cause(), why.advice());
        }
        Status::Failed(why) => return ("NOT CONNECTED", why.cause(), why.advice()),
        Status::Ended => (
            "THE HOST HAS LEFT",
            "The host closed the game.",
            "If they host the same match again, the same code gets you your tank back.",
        ),
        Status::Knocking => ("KNOCKING", "The host is being asked to let you in.", ""),
        Status::Reconnecting => (
            "RECONNECTING",
            "The connection to the host was lost.",
            "The game keeps trying by itself.",
        ),
        _ if online.is_host() => ("HOSTING", "Opening the lobby and making its code.", ""),
        _ => ("JOINING", "Looking for the host.", ""),
    };
    (headline, cause.to_owned(), advice)
}

/// A shell that banks between two posts, with its trail.
fn draw_bouncing_shell(canvas: &mut Canvas, area: Rect, color: Color, seconds: f32) {
    const TRAIL: i32 = 7;
    let court = area.middle(110, 14).moved(0, -2);
    canvas.fill(court.left(2), color::STEEL);
    canvas.fill(court.right(2), color::STEEL);
    for back in (0..TRAIL).rev() {
        let phase = seconds - back as f32 * 0.04;
        let along = (phase.rem_euclid(2.0) - 1.0).abs();
        let x = court.x + 2 + (along * (court.width - 7) as f32) as i32;
        let y = court.end_y() - 3 - (4.0 * along * (1.0 - along) * 11.0) as i32;
        let side = if back == 0 { 3 } else { 2 };
        let faded = color::mix(color, color::PANEL, back as f32 / TRAIL as f32);
        canvas.fill(Rect::new(x, y, side, side), faded);
    }
}
