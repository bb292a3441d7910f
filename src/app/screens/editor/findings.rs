//! The notes at the top left of the view: what is wrong with the work, and whether it is proved.

use super::Editor;
use super::control::Control;
use super::orbit::View;
use super::widgets::Ui;
use crate::assets::name::capitalised;
use crate::assets::printable;
use crate::editor::Subject;
use crate::ui::{Color, Pen, Rect, color, font};
use crate::view::hud::goal::shots;

const MAX_FINDINGS: usize = 3;
const MAX_LINES: usize = 4;
const MAX_WIDTH: i32 = 300;

impl Editor {
    pub(super) fn draw_findings(&self, ui: &mut Ui, viewport: Rect) {
        let mut area = viewport.inset(3, 3).left(MAX_WIDTH.min(viewport.width - 6));
        let mut note = |text: &str, color, control| draw_note(ui, &mut area, text, color, control);
        if let Some(error) = &self.save_error {
            note(&printable(&sentence(error)), color::BAD, Control::Toolbar);
        }
        let draft = &self.preview.report().draft;
        for (index, finding) in draft.findings.iter().enumerate().take(MAX_FINDINGS) {
            let color = if finding.is_error {
                color::BAD
            } else {
                color::AMBER
            };
            note(&sentence(&finding.message), color, Control::Finding(index));
        }
        if let Some(more @ 1..) = draft.findings.len().checked_sub(MAX_FINDINGS) {
            let next = Control::Finding(MAX_FINDINGS);
            note(&format!("And {more} more"), color::QUIET, next);
        }
        match (self.work.subject, draft.playable()) {
            (Subject::Floor, None) if !self.shows_plan() => {
                let words = "Until that is mended, only Top shows your changes";
                note(words, color::AMBER, Control::View(View::Top));
            }
            (Subject::Puzzle, Some(_)) => {
                let (words, color) = self.proof_status();
                note(&words, color, Control::Play);
            }
            _ => {}
        }
    }

    fn proof_status(&self) -> (String, Color) {
        let report = self.preview.report();
        match self.file().items("solution").len() as u32 {
            count if report.is_proved => (format!("✓ Proved in {}", shots(count)), color::GOOD),
            _ if report.shots_win => ("This shot wins: play it to prove it".into(), color::GOOD),
            0 => ("Not proved yet: play it, and win".into(), color::AMBER),
            _ => (
                "The proof no longer wins: play it again".into(),
                color::AMBER,
            ),
        }
    }
}

/// At the top of `area`, which it takes its room from.
fn draw_note(ui: &mut Ui, area: &mut Rect, text: &str, color: Color, control: Control) {
    let mut lines = font::wrap(text, area.width - 12);
    lines.truncate(MAX_LINES);
    let width = lines.iter().map(|line| font::width(line)).max();
    let height = lines.len() as i32 * font::LINE_HEIGHT + 3;
    let row = area.cut_top(height + 2).top(height);
    let place = row.left(width.unwrap_or(0) + 12);
    let ground = match ui.control(place, control, control.help()) {
        true => color::STEEL,
        false => color::PANEL,
    };
    ui.canvas.tint(place, ground, 0.88);
    ui.canvas.fill(place.left(2), color);
    ui.canvas.claim(place);
    let mut rows = place.moved(7, 1);
    for line in lines {
        let row = rows.cut_top(font::LINE_HEIGHT);
        ui.canvas.text(row, line, Pen::new(color));
    }
}

fn sentence(message: &str) -> String {
    capitalised(&message.replace('`', ""))
}
