//! A list of rows to choose from, by keyboard, mouse or gamepad.
//!
//! A screen describes its rows afresh whenever it needs them, so they cannot fall out of step with
//! what they show. The menu keeps only the selection, and where each row was last drawn.

mod row;

use glam::Vec2;
pub use row::Row;
use row::{Content, PADDING};

use super::{Canvas, Gesture, Rect, color};
use crate::platform::input::{Button, Key};

#[derive(Debug, PartialEq)]
pub enum Response<Id> {
    Moved,
    /// A button was pressed (with a step of 1), or a value is to go so many steps up or down.
    Picked(Id, i32),
    Back,
}

/// Where a row was drawn, and the part of it that a click turns down.
struct RowBounds {
    index: usize,
    whole: Rect,
    decrease: Rect,
}

pub struct Menu {
    selected: usize,
    first_shown: usize,
    text_size: i32,
    row_height: i32,
    /// While the keys work another part of the screen, no row shows as selected.
    pub has_focus: bool,
    /// In real pixels, like the pointer.
    bounds: Vec<RowBounds>,
}

impl Default for Menu {
    fn default() -> Self {
        Self::with_text_size(1)
    }
}

impl Menu {
    pub fn with_text_size(text_size: i32) -> Self {
        Self {
            selected: 0,
            first_shown: 0,
            text_size,
            row_height: 12 + 5 * text_size,
            has_focus: true,
            bounds: Vec::new(),
        }
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
    }

    /// Selects the row that stands for `id`, or else the first.
    pub fn select_id<Id: PartialEq>(&mut self, rows: &[Row<Id>], id: Id) {
        self.selected = rows
            .iter()
            .position(|row| row.id.as_ref() == Some(&id))
            .unwrap_or(0);
    }

    pub fn selected<Id: Copy>(&self, rows: &[Row<Id>]) -> Option<Id> {
        rows.get(self.selected_index(&contents(rows)))?.id
    }

    /// The line about the selected row.
    pub fn help<'a, Id>(&self, rows: &'a [Row<Id>]) -> &'a str {
        let row = rows.get(self.selected_index(&contents(rows)));
        row.map_or("", |row| &row.content.help)
    }

    /// Whether a row that can be selected was drawn here.
    pub fn is_at<Id>(&self, rows: &[Row<Id>], pointer: Vec2) -> bool {
        self.bounds_at(&contents(rows), pointer).is_some()
    }

    /// Whether the label of a row that has arrows was drawn here.
    pub fn is_label_at(&self, pointer: Vec2) -> bool {
        let is_label =
            |row: &RowBounds| row.whole.contains(pointer) && pointer.x < row.decrease.x as f32;
        self.bounds.iter().any(is_label)
    }

    pub fn row_height(&self) -> i32 {
        self.row_height
    }

    /// Takes the largest rows, up to twice the usual text, of which `count` fit in this height.
    pub fn fit(&mut self, count: i32, height: i32) {
        const LARGE_ROWS: std::ops::RangeInclusive<i32> = 19..=22;
        const MIN_ROW: i32 = 13;
        self.row_height = (height / count).clamp(MIN_ROW, *LARGE_ROWS.end());
        self.text_size = 1 + i32::from(LARGE_ROWS.contains(&self.row_height));
    }

    pub fn handle<Id: Copy>(&mut self, rows: &[Row<Id>], gesture: Gesture) -> Option<Response<Id>> {
        Some(match self.handle_by_index(&contents(rows), gesture)? {
            Response::Picked(index, step) => Response::Picked(rows.get(index)?.id?, step),
            Response::Moved => Response::Moved,
            Response::Back => Response::Back,
        })
    }

    fn handle_by_index(&mut self, rows: &[&Content], gesture: Gesture) -> Option<Response<usize>> {
        self.selected = self.selected_index(rows);
        let selected = self.selected;
        let pick = |step| Some(Response::Picked(selected, step));
        let has_value = rows.get(selected).is_some_and(|row| row.has_value());
        match gesture {
            Gesture::Key { key, is_repeat } => match key.in_menus() {
                Key::Up | Key::Char('w') | Key::Numpad('8') => self.step(rows, -1, !is_repeat),
                Key::Down | Key::Char('s') | Key::Numpad('2') => self.step(rows, 1, !is_repeat),
                Key::PageUp => self.step(rows, -(self.bounds.len() as i32), false),
                Key::PageDown => self.step(rows, self.bounds.len() as i32, false),
                Key::Home => self.step(rows, -(rows.len() as i32), false),
                Key::End => self.step(rows, rows.len() as i32, false),
                Key::Left | Key::Char('a') | Key::Numpad('4') if has_value => pick(-1),
                Key::Right | Key::Char('d') | Key::Numpad('6') if has_value => pick(1),
                Key::Enter | Key::Space if !is_repeat => pick(1),
                Key::Escape if !is_repeat => Some(Response::Back),
                _ => None,
            },
            Gesture::Wheel(notches) => self.step(rows, -notches, false),
            Gesture::Pointer { at, .. } => {
                let index = self.bounds_at(rows, at)?.index;
                (std::mem::replace(&mut self.selected, index) != index).then_some(Response::Moved)
            }
            Gesture::Click(Button::Left, at) => {
                let place = self.bounds_at(rows, at)?;
                let step = if place.decrease.contains(at) { -1 } else { 1 };
                self.selected = place.index;
                Some(Response::Picked(self.selected, step))
            }
            Gesture::Click(Button::Right, _) => Some(Response::Back),
            Gesture::Text(_) | Gesture::Paste | Gesture::FocusLost => None,
        }
    }

    /// Draws as many rows as fit, scrolled to show the selected one.
    pub fn draw<Id>(&mut self, canvas: &mut Canvas, area: Rect, rows: &[Row<Id>]) {
        self.draw_contents(canvas, area, &contents(rows));
    }

    fn draw_contents(&mut self, canvas: &mut Canvas, mut area: Rect, rows: &[&Content]) {
        self.selected = self.selected_index(rows);
        let shown = (area.height / self.row_height()).max(1) as usize;
        // A row's neighbours stay in view, so that its heading does, and the mouse can go on.
        let margin = usize::from(shown > 2);
        self.first_shown = (self.first_shown)
            .max((self.selected + 1 + margin).saturating_sub(shown))
            .min(self.selected.saturating_sub(margin))
            .min(rows.len().saturating_sub(shown));
        if shown < rows.len() {
            let track = area.cut_right(PADDING).right(2);
            let length = |count: usize| track.height * count as i32 / rows.len() as i32;
            let thumb = track.top(length(shown)).moved(0, length(self.first_shown));
            canvas.fill(track, color::STEEL);
            canvas.fill(thumb, color::AMBER);
        }
        self.bounds.clear();
        for (index, row) in rows.iter().enumerate().skip(self.first_shown).take(shown) {
            let rect = area.cut_top(self.row_height());
            let is_selected = self.has_focus && index == self.selected;
            let decrease = row.draw(canvas, rect, self.text_size, is_selected);
            self.bounds.push(RowBounds {
                index,
                whole: rect.scaled(canvas.scale()),
                decrease: decrease.scaled(canvas.scale()),
            });
        }
    }

    /// Rows come and go, so the selection may have to slide to the nearest one that can take it.
    fn selected_index(&self, rows: &[&Content]) -> usize {
        let can_select = |index: &usize| !rows[*index].is_heading;
        let later = (self.selected..rows.len()).find(can_select);
        later.or((0..rows.len()).rfind(can_select)).unwrap_or(0)
    }

    fn step(&mut self, rows: &[&Content], by: i32, wraps: bool) -> Option<Response<usize>> {
        let stops: Vec<usize> = (0..rows.len()).filter(|i| !rows[*i].is_heading).collect();
        let wanted = stops.iter().position(|stop| *stop == self.selected)? as i32 + by;
        let reached = match stops.len() as i32 {
            count if wraps => wanted.rem_euclid(count),
            count => wanted.clamp(0, count - 1),
        };
        let before = std::mem::replace(&mut self.selected, stops[reached as usize]);
        (before != self.selected).then_some(Response::Moved)
    }

    fn bounds_at(&self, rows: &[&Content], pointer: Vec2) -> Option<&RowBounds> {
        let place = self
            .bounds
            .iter()
            .find(|place| place.whole.contains(pointer));
        place.filter(|place| rows.get(place.index).is_some_and(|row| !row.is_heading))
    }
}

fn contents<Id>(rows: &[Row<Id>]) -> Vec<&Content> {
    rows.iter().map(|row| &row.content).collect()
}

/// The option that is `step` places from `current`, going round at the ends.
pub fn cycle<T: PartialEq + Clone>(options: &[T], current: &T, step: i32) -> T {
    let Some(index) = options.iter().position(|option| option == current) else {
        return options.first().unwrap_or(current).clone();
    };
    options[(index as i32 + step).rem_euclid(options.len() as i32) as usize].clone()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Frame;

    fn rows() -> Vec<Row<char>> {
        let volume = Row::new('v', "Volume").slider(0.5);
        vec![Row::heading("Sound"), volume, Row::new('b', "Back")]
    }

    #[test]
    fn keys_skip_headings_and_go_round() {
        let mut menu = Menu::default();
        let mut press = |key| {
            let is_repeat = false;
            menu.handle(&rows(), Gesture::Key { key, is_repeat })
        };
        assert_eq!(press(Key::Left), Some(Response::Picked('v', -1)));
        assert_eq!(press(Key::Up), Some(Response::Moved));
        assert_eq!(press(Key::Left), None);
        assert_eq!(press(Key::Enter), Some(Response::Picked('b', 1)));
    }

    #[test]
    fn clicks_land_where_rows_are_drawn() {
        let (mut menu, mut frame) = (Menu::default(), Frame::new(1280, 720));
        let mut canvas = Canvas::new(&mut frame, 2);
        menu.draw(&mut canvas, Rect::new(0, 0, 200, 100), &rows());
        let mut click = |x, y| menu.handle(&rows(), Gesture::Click(Button::Left, Vec2::new(x, y)));
        assert_eq!(click(50.0, 10.0), None);
        assert_eq!(click(210.0, 50.0), Some(Response::Picked('v', -1)));
        assert_eq!(click(380.0, 50.0), Some(Response::Picked('v', 1)));
        assert_eq!(click(50.0, 85.0), Some(Response::Picked('b', 1)));
        assert_eq!(click(500.0, 85.0), None);
    }
}
