//! The bar at the top: history and views on the left, the work's title, and trying it on the right.

use super::Editor;
use super::control::Control;
use super::orbit::View;
use super::widgets::{Face, Icon, Look, Ui};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::assets::printable;
use crate::editor::Subject;
use crate::ui::{Pen, Rect, color, font};

const GAP: i32 = 3;

impl Editor {
    pub(super) fn draw_toolbar(&self, context: &Context, ui: &mut Ui, bar: Rect) {
        ui.panel(bar, Control::Toolbar);
        ui.canvas.fill(bar.bottom(1), color::STEEL);
        let mut rest = bar.top(bar.height - 1).inset(1, 0);
        self.draw_left_buttons(ui, &mut rest);
        self.draw_right_buttons(context, ui, &mut rest);
        let path = tail(&self.work.file.path().to_string_lossy(), bar.width - 12);
        ui.control(rest.inset(6, 0), Control::Toolbar, &path);
        self.draw_title(ui, rest.inset(6, 0));
    }

    fn draw_left_buttons(&self, ui: &mut Ui, rest: &mut Rect) {
        let mut button = |gap, face: Face, control, look| {
            rest.cut_left(gap);
            ui.button(rest.cut_left(face.width()), face, control, look);
        };
        let document = &self.work.document;
        let [undo, redo] = [document.can_undo(), document.can_redo()].map(Look::usable_if);
        button(0, Face::Text("◀"), Control::Leave, Look::Plain);
        button(GAP, Face::Icon(Icon::Undo), Control::Undo, undo);
        button(0, Face::Icon(Icon::Redo), Control::Redo, redo);
        for &view in self.views() {
            let gap = if view == View::Free { GAP } else { 0 };
            let look = Look::chosen_if(self.orbit.view == view);
            button(gap, Face::Text(view.title()), Control::View(view), look);
        }
        if !self.is_floor() {
            let grid = format!("Grid {}", self.grid);
            button(GAP, Face::Text(&grid), Control::Grid, Look::Plain);
        }
    }

    fn draw_right_buttons(&self, context: &Context, ui: &mut Ui, rest: &mut Rect) {
        let play = Face::Text("▶ Play");
        let place = rest.cut_right(play.width());
        if ui.button(place, play, Control::Play, Look::Lit(color::GOOD)) {
            let cap = context.settings.keys.caps(&[KeyAction::TestPlay]);
            let key = cap.replace(['[', ']'], "");
            ui.help = Some(format!("Try it. {key} goes there and back."));
        }
        let others: &[_] = match self.work.subject {
            Subject::Puzzle => &[("Share", Control::Share), ("Aim map", Control::AimMap)],
            Subject::Room => &[("Share", Control::Export), ("Fairness", Control::Fairness)],
            Subject::Floor => &[("Share", Control::Export)],
        };
        for &(label, control) in others {
            let face = Face::Text(label);
            ui.button(rest.cut_right(face.width()), face, control, Look::Plain);
        }
    }

    /// With whether it is saved. Each is left off if it does not fit.
    fn draw_title(&self, ui: &mut Ui, mut area: Rect) {
        let (state, color) = match &self.save_error {
            Some(_) => ("Not saved", color::BAD),
            None if !self.work.file.is_saved(&self.work.document) => ("Saving", color::DISABLED),
            None if self.work.file.exists() => ("Saved", color::DISABLED),
            None => ("", color::DISABLED),
        };
        let widest = font::width("Not saved");
        if area.width >= widest {
            let corner = area.cut_right(widest);
            ui.canvas.text(corner, state, Pen::new(color).right());
        }
        let title = printable(self.file().text("title").unwrap_or(""));
        if font::width(&title) <= area.width {
            ui.canvas
                .text(area, &title, Pen::new(color::AMBER).centred());
        }
    }
}

/// As much of the end of a path as fits.
fn tail(path: &str, width: i32) -> String {
    let path = printable(path);
    let mut tails = path.char_indices().map(|(start, _)| &path[start..]);
    let fitting = tails.find(|tail| font::width(tail) <= width);
    fitting.unwrap_or("").to_owned()
}
