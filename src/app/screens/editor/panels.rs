//! The toolbar, the palette, the findings and the line of help, and where they all go.

use glam::IVec2;

use super::commands::Control;
use super::orbit::View;
use super::piece_tools::Grip;
use super::widgets::{self, Face, Icon, Look, Ui};
use super::{Editor, Tool};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::assets::printable;
use crate::editor::Subject;
use crate::editor::palette::Stamp;
use crate::ui::{Canvas, Color, Hotspots, Pen, Rect, color, font};
use crate::view::hud::goal::shots;

const TOOLBAR_HEIGHT: i32 = 19;
const TAB_HEIGHT: i32 = 15;
const TILE_SIDE: i32 = 32;
const HELP_HEIGHT: i32 = 14;
const INSPECTOR_WIDTH: i32 = 132;
const ARROW_WIDTH: i32 = 13;
const MAX_FINDINGS_SHOWN: usize = 3;
const FINDING_WIDTH: i32 = 300;

struct Layout {
    toolbar: Rect,
    help: Rect,
    palette: Rect,
    inspector: Rect,
    viewport: Rect,
}

impl Editor {
    /// Also tells the camera how much of the screen is left to it.
    fn layout(&mut self, canvas: &Canvas) -> Layout {
        let mut rest = canvas.bounds();
        let layout = Layout {
            toolbar: rest.cut_top(TOOLBAR_HEIGHT),
            help: rest.cut_bottom(HELP_HEIGHT),
            palette: rest.cut_bottom(TAB_HEIGHT + TILE_SIDE + 3),
            inspector: rest.cut_right(INSPECTOR_WIDTH),
            viewport: rest,
        };
        let (screen, room) = (canvas.size() * canvas.scale() as f32, self.room());
        self.orbit.lay_out(screen, canvas.scale(), rest, room);
        layout
    }

    pub(super) fn lay_out(&mut self, canvas: &Canvas) {
        self.layout(canvas);
    }

    pub(super) fn draw_panels(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let layout = self.layout(canvas);
        let mut ui = Ui {
            pointer: context.input.pointer() / canvas.scale() as f32,
            canvas,
            hotspots: Hotspots::default(),
            help: None,
        };
        let is_plan = self.is_floor() && self.orbit.view == View::Top;
        if !is_plan && self.preview.staged().is_none() && self.level().is_some() {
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
        // On a narrow screen, the sentences that do not fit are left off.
        let mut ends = help
            .match_indices(". ")
            .map(|(end, _)| end + 1)
            .chain([help.len()]);
        let end = ends
            .clone()
            .filter(|end| font::width(&help[..*end]) <= line.width)
            .last();
        let end = end.or(ends.next()).unwrap_or(0);
        ui.canvas.text(line, &help[..end], Pen::new(color));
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

    fn draw_toolbar(&self, context: &Context, ui: &mut Ui, bar: Rect) {
        ui.panel(bar, Control::Toolbar);
        ui.canvas.fill(bar.bottom(1), color::STEEL);
        let (document, mut rest) = (&self.work.document, bar.top(bar.height - 1).inset(1, 0));
        let mut left = |gap, face: Face, control, look, help: &str| {
            rest.cut_left(gap);
            ui.button(rest.cut_left(face.width()), face, control, look, help);
        };
        left(
            0,
            Face::Text("◀"),
            Control::Leave,
            Look::Plain,
            "Back to the menu. Your work is saved as you go.",
        );
        left(
            3,
            Face::Icon(Icon::Undo),
            Control::Undo,
            Look::usable_if(document.can_undo()),
            "Undo (Ctrl+Z).",
        );
        left(
            0,
            Face::Icon(Icon::Redo),
            Control::Redo,
            Look::usable_if(document.can_redo()),
            "Redo (Ctrl+Y).",
        );
        for &view in self.views() {
            let (gap, look) = (
                3 * i32::from(view == View::Free),
                Look::chosen_if(self.orbit.view == view),
            );
            left(
                gap,
                Face::Text(view.title()),
                Control::View(view),
                look,
                "Shows all of it from this side (Tab).",
            );
        }
        if !self.is_floor() {
            let grid = format!("Grid {}", self.grid);
            left(
                3,
                Face::Text(&grid),
                Control::Grid,
                Look::Plain,
                "The metres that pieces snap by (G).",
            );
        }

        let key = context
            .settings
            .keys
            .caps(&[KeyAction::TestPlay])
            .replace(['[', ']'], "");
        let play = format!("Try it. {key} goes there and back.");
        let zip = (
            "Share",
            Control::Export,
            "Saves the whole pack as a zip, to send to a friend.",
        );
        let others = match self.work.subject {
            Subject::Puzzle => vec![
                (
                    "Share",
                    Control::Share,
                    "Copy it as a line of text, or save it as a picture.",
                ),
                (
                    "Aim map",
                    Control::AimMap,
                    "Finds every aim that wins. So you see how hard it is.",
                ),
            ],
            Subject::Room => vec![
                zip,
                (
                    "Fairness",
                    Control::Fairness,
                    "Bots play 100 matches, to compare the starts.",
                ),
            ],
            Subject::Floor => vec![zip],
        };
        let face = Face::Text("▶ Play");
        ui.button(
            rest.cut_right(face.width()),
            face,
            Control::Play,
            Look::Lit(color::GOOD),
            &play,
        );
        for (label, control, help) in others {
            let face = Face::Text(label);
            ui.button(
                rest.cut_right(face.width()),
                face,
                control,
                Look::Plain,
                help,
            );
        }

        let (state, color) = match &self.save_error {
            Some(_) => ("Not saved", color::BAD),
            None if !self.work.file.is_saved(document) => ("Saving", color::DISABLED),
            None if self.work.file.exists() => ("Saved", color::DISABLED),
            None => ("", color::DISABLED),
        };
        let mut rest = rest.inset(6, 0);
        ui.control(
            rest,
            Control::Toolbar,
            &tail(&self.work.file.path().to_string_lossy(), bar.width - 12),
        );
        if rest.width >= font::width("Not saved") {
            ui.canvas.text(
                rest.cut_right(font::width("Not saved")),
                state,
                Pen::new(color).right(),
            );
        }
        let title = printable(self.file().text("title").unwrap_or(""));
        if font::width(&title) <= rest.width {
            ui.canvas
                .text(rest, &title, Pen::new(color::AMBER).centred());
        }
    }

    fn draw_palette(&mut self, context: &mut Context, ui: &mut Ui, mut area: Rect) {
        ui.panel(area, Control::Palette);
        ui.canvas.fill(area.cut_top(1), color::STEEL);
        let mut area = area.inset(2, 0);
        let select = area.cut_left(TILE_SIDE + 4).left(TILE_SIDE).inset(0, 1);
        let look = Look::chosen_if(self.tool == Tool::Select);
        ui.button(
            select,
            Face::Icon(Icon::Pointer),
            Control::SelectTool,
            look,
            "Select and move. Drag over several to take them all.",
        );

        let mut tabs = Vec::from_iter(self.items.iter().map(|item| item.tab));
        tabs.dedup();
        self.tab = self.tab.min(tabs.len().saturating_sub(1));
        let mut row = area.cut_top(TAB_HEIGHT + 1).bottom(TAB_HEIGHT);
        for (index, tab) in tabs.iter().enumerate() {
            let (face, look) = (Face::Text(tab), Look::chosen_if(index == self.tab));
            ui.button(
                row.cut_left(face.width() + 6),
                face,
                Control::Tab(index),
                look,
                "",
            );
        }

        let items = self
            .items
            .iter()
            .enumerate()
            .filter(|(_, item)| Some(&item.tab) == tabs.get(self.tab));
        let items = Vec::from_iter(items);
        let mut strip = area.top(TILE_SIDE);
        let mut fitting = (strip.width / TILE_SIDE).max(1) as usize;
        if items.len() > fitting {
            let (back, on) = (strip.cut_left(ARROW_WIDTH), strip.cut_right(ARROW_WIDTH));
            fitting = (strip.width / TILE_SIDE).max(1) as usize;
            let (page, has_more) = (fitting as i32, self.first_item + fitting < items.len());
            ui.button(
                back,
                Face::Text("◀"),
                Control::ScrollItems(-page),
                Look::usable_if(self.first_item > 0),
                "",
            );
            ui.button(
                on,
                Face::Text("▶"),
                Control::ScrollItems(page),
                Look::usable_if(has_more),
                "",
            );
        }
        self.first_item = self.first_item.min(items.len().saturating_sub(fitting));
        let mut named = items
            .iter()
            .map(|(_, item)| *item)
            .find(|it| self.tool == Tool::Place(it.stamp.clone()));
        for &(index, item) in items.iter().skip(self.first_item).take(fitting) {
            let tile = strip.cut_left(TILE_SIDE).inset(1, 1);
            let is_hovered = ui.control(tile.inset(-1, -1), Control::Item(index), &item.help);
            (self.thumbnails).draw(
                &mut context.assets,
                ui.canvas,
                tile.inset(1, 1),
                &item.picture,
            );
            let is_chosen = self.is_chosen(&item.stamp);
            if matches!(item.stamp, Stamp::Mix(_)) && !is_chosen {
                ui.canvas.tint(tile, color::INK, 0.45);
            }
            if let Stamp::Sign(sign) = item.stamp
                && self
                    .legend
                    .iter()
                    .any(|it| it.sign == sign && it.needs_letter)
            {
                let corner = IVec2::new(tile.end_x() - 6, tile.end_y() - 7);
                ui.canvas
                    .label(corner, &sign.to_string(), Pen::new(color::TEXT));
            }
            widgets::rim(
                ui.canvas,
                tile,
                if is_hovered {
                    color::WHITE
                } else {
                    color::STEEL
                },
            );
            if is_chosen {
                widgets::rim(ui.canvas, tile, color::AMBER);
                widgets::rim(ui.canvas, tile.inset(-1, -1), color::AMBER);
            }
            named = Some(item).filter(|_| is_hovered).or(named);
        }
        if let Some(item) = named {
            ui.canvas.text(
                row.inset(6, 0),
                &printable(&item.title),
                Pen::new(color::COOL),
            );
        }
    }

    fn draw_findings(&self, ui: &mut Ui, viewport: Rect) {
        let report = self.preview.report();
        let mut area = viewport
            .inset(3, 3)
            .left(FINDING_WIDTH.min(viewport.width - 6));
        let mut chip = |text: &str, color: Color, control, help| {
            let lines = font::wrap(text, area.width - 12);
            let lines = &lines[..lines.len().min(4)];
            let width = lines
                .iter()
                .map(|line| font::width(line))
                .max()
                .unwrap_or(0)
                + 12;
            let place = area
                .cut_top(lines.len() as i32 * font::LINE_HEIGHT + 5)
                .left(width);
            let place = place.top(place.height - 2);
            let is_hovered = ui.control(place, control, help);
            ui.canvas.tint(
                place,
                if is_hovered {
                    color::STEEL
                } else {
                    color::PANEL
                },
                0.88,
            );
            ui.canvas.fill(place.left(2), color);
            ui.canvas.claim(place);
            for (row, line) in (0..).zip(lines) {
                let rect = place
                    .top(font::LINE_HEIGHT)
                    .moved(7, 1 + row * font::LINE_HEIGHT);
                ui.canvas.text(rect, line, Pen::new(color));
            }
        };
        if let Some(error) = &self.save_error {
            chip(
                &printable(&sentence(error)),
                color::BAD,
                Control::Toolbar,
                "",
            );
        }
        let findings = &report.draft.findings;
        for (index, finding) in findings.iter().enumerate().take(MAX_FINDINGS_SHOWN) {
            let color = if finding.is_error {
                color::BAD
            } else {
                color::AMBER
            };
            chip(
                &sentence(&finding.message),
                color,
                Control::Finding(index),
                "Click to go there.",
            );
        }
        if let Some(more @ 1..) = findings.len().checked_sub(MAX_FINDINGS_SHOWN) {
            chip(
                &format!("And {more} more"),
                color::QUIET,
                Control::Finding(MAX_FINDINGS_SHOWN),
                "",
            );
        }
        if self.is_floor() && self.orbit.view != View::Top && report.draft.playable().is_none() {
            chip(
                "Until that is mended, only Top shows your changes",
                color::AMBER,
                Control::View(View::Top),
                "",
            );
        }
        if self.work.subject == Subject::Puzzle && report.draft.playable().is_some() {
            let (text, color) = match self.file().items("solution").len() as u32 {
                count if report.is_proved => (format!("✓ Proved in {}", shots(count)), color::GOOD),
                _ if report.shots_win => (
                    "This shot wins: play it to prove it".to_owned(),
                    color::GOOD,
                ),
                0 => ("Not proved yet: play it, and win".to_owned(), color::AMBER),
                _ => (
                    "The proof no longer wins: play it again".to_owned(),
                    color::AMBER,
                ),
            };
            chip(
                &text,
                color,
                Control::Play,
                "Winning your own puzzle proves that it can be done.",
            );
        }
    }
}

fn sentence(message: &str) -> String {
    let mut letters = message.chars().filter(|letter| *letter != '`');
    String::from_iter(
        letters
            .next()
            .into_iter()
            .flat_map(char::to_uppercase)
            .chain(letters),
    )
}

/// As much of the end of a path as fits.
fn tail(path: &str, width: i32) -> String {
    let path = printable(path);
    let mut tails = path.char_indices().map(|(start, _)| &path[start..]);
    tails
        .find(|tail| font::width(tail) <= width)
        .unwrap_or("")
        .to_owned()
}
