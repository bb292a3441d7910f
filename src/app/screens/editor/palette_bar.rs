//! The palette at the bottom: its tabs, and a strip with a picture of each item.

use glam::IVec2;

use super::control::Control;
use super::widgets::{self, Face, Icon, Look, Ui};
use super::{Editor, Tool};
use crate::app::Context;
use crate::assets::printable;
use crate::editor::Stamp;
use crate::ui::{Pen, Rect, color};

const TAB_HEIGHT: i32 = 15;
const TILE_SIDE: i32 = 32;
const ARROW_WIDTH: i32 = 13;
pub const HEIGHT: i32 = TAB_HEIGHT + TILE_SIDE + 3;

impl Editor {
    pub(super) fn draw_palette(&mut self, context: &mut Context, ui: &mut Ui, mut area: Rect) {
        ui.panel(area, Control::Palette);
        ui.canvas.fill(area.cut_top(1), color::STEEL);
        let mut area = area.inset(2, 0);
        let select = area.cut_left(TILE_SIDE + 4).left(TILE_SIDE).inset(0, 1);
        let look = Look::chosen_if(self.tool == Tool::Select);
        ui.button(select, Face::Icon(Icon::Pointer), Control::SelectTool, look);

        let mut tab_row = area.cut_top(TAB_HEIGHT + 1).bottom(TAB_HEIGHT);
        let items = self.draw_tabs(ui, &mut tab_row);
        let mut strip = area.top(TILE_SIDE);
        let fitting = self.draw_scroll_arrows(ui, &mut strip, items.len());
        let is_in_hand = |index: &usize| self.tool == Tool::Place(self.items[*index].stamp.clone());
        let mut named = items.iter().copied().find(is_in_hand);
        for &index in items.iter().skip(self.first_item).take(fitting) {
            if self.draw_item(context, ui, strip.cut_left(TILE_SIDE), index) {
                named = Some(index);
            }
        }
        if let Some(index) = named {
            let title = printable(&self.items[index].title);
            ui.canvas
                .text(tab_row.inset(6, 0), &title, Pen::new(color::COOL));
        }
    }

    /// Gives the indices of the chosen tab's items.
    fn draw_tabs(&mut self, ui: &mut Ui, row: &mut Rect) -> Vec<usize> {
        let mut tabs = Vec::from_iter(self.items.iter().map(|item| item.tab));
        tabs.dedup();
        self.tab = self.tab.min(tabs.len().saturating_sub(1));
        for (index, tab) in tabs.iter().enumerate() {
            let (face, look) = (Face::Text(tab), Look::chosen_if(index == self.tab));
            let place = row.cut_left(face.width() + 6);
            ui.button(place, face, Control::Tab(index), look);
        }
        let is_shown = |index: &usize| self.items[*index].tab == tabs[self.tab];
        (0..self.items.len()).filter(is_shown).collect()
    }

    /// If `count` items are too many for the strip. Gives how many fit in what is left of it.
    fn draw_scroll_arrows(&mut self, ui: &mut Ui, strip: &mut Rect, count: usize) -> usize {
        let fitting_in = |strip: &Rect| (strip.width / TILE_SIDE).max(1) as usize;
        if count > fitting_in(strip) {
            let (back, on) = (strip.cut_left(ARROW_WIDTH), strip.cut_right(ARROW_WIDTH));
            let (first, page) = (self.first_item, fitting_in(strip));
            for (place, arrow, way, is_usable) in [
                (back, "◀", -1, first > 0),
                (on, "▶", 1, first + page < count),
            ] {
                let scroll = Control::ScrollItems(way * page as i32);
                ui.button(place, Face::Text(arrow), scroll, Look::usable_if(is_usable));
            }
        }
        self.first_item = self.first_item.min(count.saturating_sub(fitting_in(strip)));
        fitting_in(strip)
    }

    /// Returns whether the pointer is on it.
    fn draw_item(&mut self, context: &mut Context, ui: &mut Ui, place: Rect, index: usize) -> bool {
        let (item, tile) = (&self.items[index], place.inset(1, 1));
        let is_hovered = ui.control(place, Control::Item(index), &item.help);
        let (assets, canvas) = (&mut context.assets, &mut *ui.canvas);
        (self.thumbnails).draw(assets, canvas, tile.inset(1, 1), &item.picture);
        let is_chosen = self.is_chosen(&item.stamp);
        match item.stamp {
            Stamp::Mix(_) if !is_chosen => canvas.tint(tile, color::INK, 0.45),
            Stamp::Sign(sign)
                if (self.legend.iter()).any(|it| it.sign == sign && it.needs_letter) =>
            {
                let corner = IVec2::new(tile.end_x() - 6, tile.end_y() - 7);
                canvas.label(corner, &sign.to_string(), Pen::new(color::TEXT));
            }
            _ => {}
        }
        match (is_chosen, is_hovered) {
            (true, _) => {
                widgets::rim(canvas, tile, color::AMBER);
                widgets::rim(canvas, place, color::AMBER);
            }
            (_, true) => widgets::rim(canvas, tile, color::WHITE),
            _ => widgets::rim(canvas, tile, color::STEEL),
        }
        is_hovered
    }
}
