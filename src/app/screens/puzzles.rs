//! The list of puzzles, with the stars that each has earned.

use glam::Vec2;

use super::{Battle, page};
use crate::app::{Context, Next, Screen};
use crate::storage::progress::MAX_STARS;
use crate::ui::{Canvas, Color, Gesture, Menu, Rect, Response, Row, color};

/// So many, at the start, are the tutorial.
const LESSONS: usize = 5;

struct Entry {
    name: String,
    title: String,
    help: String,
    /// Of the group that it is the first of.
    heading: Option<String>,
}

pub struct PuzzlesScreen {
    entries: Vec<Entry>,
    menu: Menu,
}

impl PuzzlesScreen {
    /// Opens on the first that is not yet solved.
    pub fn new(context: &mut Context) -> Self {
        let lists = context.assets.puzzle_lists();
        let names = lists.iter().flat_map(|list| {
            let heading = |index| match (index, list.pack_title.as_deref()) {
                (0, title) => Some(title.unwrap_or("Lessons").to_owned()),
                (LESSONS, None) => Some("Trick shots".to_owned()),
                _ => None,
            };
            list.names.iter().cloned().zip((0..).map(heading))
        });
        let describe = |(name, heading): (String, _)| {
            let (title, help) = match context.assets.puzzle(&name) {
                Ok((puzzle, _)) => (
                    puzzle.title,
                    format!("{} Three stars for {}.", puzzle.lesson, shots(puzzle.par)),
                ),
                Err(error) => (name.clone(), format!("{error:#}")),
            };
            Entry {
                name,
                title,
                help,
                heading,
            }
        };
        let mut screen = Self {
            entries: names.map(describe).collect(),
            menu: Menu::default(),
        };
        let unsolved = (0..screen.entries.len()).find(|index| screen.stars(context, *index) == 0);
        let headings_above = |index| {
            screen.entries[..=index]
                .iter()
                .flat_map(|entry: &Entry| &entry.heading)
                .count()
        };
        let row = unsolved.map_or(0, |index: usize| index + headings_above(index));
        screen.menu.select(row);
        screen
    }

    fn stars(&self, context: &Context, index: usize) -> u8 {
        let stars = context.progress.stars_of(&self.entries[index].name);
        stars.unwrap_or(0)
    }

    /// A row with no puzzle is the way back.
    fn rows(&self, context: &Context) -> Vec<Row<Option<usize>>> {
        let mut rows = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            rows.extend(entry.heading.as_deref().map(Row::heading));
            let row = Row::new(Some(index), format!("{:02}  {}", index + 1, entry.title));
            rows.push(
                row.note("★".repeat(self.stars(context, index).into()))
                    .help(&entry.help),
            );
        }
        rows.extend([Row::heading(""), Row::new(None, "Back")]);
        rows
    }
}

impl Screen for PuzzlesScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Some(index), _)) => {
                let battle = Battle::puzzle(context, &self.entries[index].name);
                Next::start(context, battle)
            }
            Some(Response::Picked(None, _) | Response::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(context);
        let inside = page::draw(canvas, 460, "Puzzles", self.menu.help(&rows));
        let count = self.entries.len();
        let earned: usize = (0..count)
            .map(|index| usize::from(self.stars(context, index)))
            .sum();
        page::draw_corner(
            canvas,
            inside,
            &format!("★ {earned}/{}", count * usize::from(MAX_STARS)),
        );
        self.menu.draw(canvas, inside, &rows);
    }
}

/// The earned stars land one after another, as `seconds` pass.
pub fn draw_stars(canvas: &mut Canvas, mut area: Rect, earned: u8, seconds: f32) {
    const SECONDS_APART: f32 = 0.25;
    const LANDING_SECONDS: f32 = 0.15;
    const RADIUS: f32 = 16.0;
    let width = area.width / i32::from(MAX_STARS);
    for star in 0..MAX_STARS {
        let centre = area.cut_left(width).centre().as_vec2();
        let since = seconds - SECONDS_APART * f32::from(star);
        draw_star(canvas, centre, RADIUS, color::STEEL);
        if star < earned && since >= 0.0 {
            let falling = (1.0 - since / LANDING_SECONDS).max(0.0);
            draw_star(canvas, centre, RADIUS * (1.0 + falling), color::AMBER);
        }
    }
}

/// An outlined star of ten facets, lit and shaded by turns.
fn draw_star(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
    let facets = [
        color::mix(color, color::INK, 0.25),
        color::mix(color, color::WHITE, 0.3),
    ];
    for (radius, shades) in [(radius + 3.0, [color::INK; 2]), (radius, facets)] {
        let corner = |index: usize| {
            let reach = if index.is_multiple_of(2) {
                radius
            } else {
                0.48 * radius
            };
            centre + Vec2::from_angle((index as f32 / 10.0 - 0.25) * std::f32::consts::TAU) * reach
        };
        for facet in 0..10 {
            canvas.polygon(
                &[centre, corner(facet), corner(facet + 1)],
                shades[facet % 2],
            );
        }
    }
}

pub fn shots(count: u32) -> String {
    format!("{count} shot{}", if count == 1 { "" } else { "s" })
}
