//! Where the editor's panels go, and the line of help under them.

use super::control::Control;
use super::piece_tools::Grip;
use super::widgets::Ui;
use super::{Editor, Tool, palette_bar};
use crate::app::Context;
use crate::editor::Subject;
use crate::ui::{Canvas, Hotspots, Pen, Rect, color, font};

const TOOLBAR_HEIGHT: i32 = 19;
const HELP_HEIGHT: i32 = 14;
const INSPECTOR_WIDTH: i32 = 132;

pub struct Layout {
    toolbar: Rect,
    help: Rect,
    palette: Rect,
    inspector: Rect,
    viewport: Rect,
}

impl Editor {
    /// Also tells the camera how much of the screen is left to it.
    pub(super) fn lay_out(&mut self, canvas: &Canvas) -> Layout {
        let mut rest = canvas.bounds();
        let layout = Layout {
            toolbar: rest.cut_top(TOOLBAR_HEIGHT),
            help: rest.cut_bottom(HELP_HEIGHT),
            palette: rest.cut_bottom(palette_bar::HEIGHT),
            inspector: rest.cut_right(INSPECTOR_WIDTH),
            viewport: rest,
        };
        let (screen, room) = (canvas.size() * canvas.scale() as f32, self.room());
        self.orbit.lay_out(screen, canvas.scale(), rest, room);
        layout
    }

    pub(super) fn draw_panels(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let layout = self.lay_out(canvas);
        let mut ui = Ui {
            pointer: context.input.pointer() / canvas.scale() as f32,
            canvas,
            hotspots: Hotspots::default(),
            help: None,
        };
        if !self.shows_plan() && self.preview.staged().is_none() && self.level().is_some() {
            ui.canvas.label(
                layout.viewport.centre(),
                "Lighting the room",
                Pen::new(color::DISABLED),
            );
        }
        self.draw_findings(&mut ui, layout.viewport);
        self.draw_toolbar(context, &mut ui, layout.toolbar);
        self.draw_palette(context, &mut ui, layout.palette);
        self.draw_inspector(&mut ui, layout.inspector, layout.viewport);
        ui.panel(layout.help, Control::Toolbar);
        ui.canvas.fill(layout.help, color::INK);
        let (help, color) = match ui.help.take() {
            Some(help) => (help, color::TEXT),
            None => (self.advice(context).to_owned(), color::QUIET),
        };
        let line = layout.help.inset(5, 0);
        ui.canvas
            .text(line, fitting_sentences(&help, line.width), Pen::new(color));
        self.hotspots = ui.hotspots;
    }

    /// What to do next, when the pointer is on no control.
    fn advice(&self, context: &Context) -> &'static str {
        let grip = self
            .handle_under(context.input.pointer())
            .map(|(grip, _)| grip);
        let report = self.preview.report();
        match (&self.tool, self.work.subject) {
            _ if self.inspector.is_typing() => {
                "Type, then click or press Enter. Esc leaves it as it was."
            }
            (Tool::Select, Subject::Floor) if self.region.is_some() => {
                "Drag these to move them, or pick a ground to fill them. Click outside the map to let go."
            }
            (Tool::Select, Subject::Floor) => {
                "Pick a tile below, and paint. Drag to select tiles. The wheel zooms, and the right button slides."
            }
            (_, Subject::Floor) => {
                "Click or drag to paint. The map grows at its edges. A right click puts the brush down."
            }
            (Tool::Select, _) if grip == Some(Grip::Lift) => "Drag to lift it or lower it.",
            (Tool::Select, _) if grip.is_some() => "Drag to stretch it.",
            (Tool::Select, _) if matches!(self.selected()[..], [piece] if piece.role.stretches()) => {
                "Drag it to move it, or a square to stretch it. Click the floor to let go."
            }
            (Tool::Select, _) if !self.selection.is_empty() => {
                "Drag to move. Click the floor to let go."
            }
            (Tool::Select, Subject::Puzzle) if !report.traces.is_empty() && !report.shots_win => {
                "Drag things until your last shot's path turns green. It then wins."
            }
            (Tool::Select, _) => {
                "Pick a piece below, or drag one in the room. The right button turns the view, and the wheel zooms."
            }
            _ => "Click where it should go. A right click puts it away.",
        }
    }
}

/// As many as fit, and at least the first.
fn fitting_sentences(text: &str, width: i32) -> &str {
    let mut fitting = text;
    while font::width(fitting) > width
        && let Some(stop) = fitting.rfind(". ")
    {
        fitting = &fitting[..=stop];
    }
    fitting
}
