//! The list of puzzles, with the stars that each has earned.

use super::shared_puzzles::{SharedScreen, play_pasted};
use super::stars::lesson_and_par;
use super::{Battle, page};
use crate::app::{Context, Next, Screen};
use crate::storage::progress::MAX_STARS;
use crate::ui::{Canvas, Gesture, Menu, Response, Row};

/// So many, at the start, are the tutorial.
const LESSONS: usize = 5;

struct Entry {
    name: String,
    title: String,
    help: String,
    /// Of the group that it is the first of.
    heading: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Shared,
    Entry(usize),
    Back,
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
                Ok((puzzle, _)) => (puzzle.title.clone(), lesson_and_par(&puzzle)),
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
        let rows = screen.rows(context);
        (screen.menu).select_id(&rows, Choice::Entry(unsolved.unwrap_or(0)));
        screen
    }

    fn stars(&self, context: &Context, index: usize) -> u8 {
        let stars = context.progress.stars_of(&self.entries[index].name);
        stars.unwrap_or(0)
    }

    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let shared = Row::new(Choice::Shared, "Shared puzzles").note("▶");
        let mut rows =
            vec![shared.help("Paste a code from a friend, or play one that you have kept.")];
        for (index, entry) in self.entries.iter().enumerate() {
            rows.extend(entry.heading.as_deref().map(Row::heading));
            let row = Row::new(
                Choice::Entry(index),
                format!("{:02}  {}", index + 1, entry.title),
            );
            rows.push(
                row.note("★".repeat(self.stars(context, index).into()))
                    .help(&entry.help),
            );
        }
        rows.extend([Row::heading(""), Row::new(Choice::Back, "Back")]);
        rows
    }
}

impl Screen for PuzzlesScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if gesture == Gesture::Paste {
            return play_pasted(context);
        }
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Shared, _)) => Next::open(SharedScreen::new(context)),
            Some(Response::Picked(Choice::Entry(index), _)) => {
                let battle = Battle::puzzle(context, &self.entries[index].name);
                Next::start(context, battle)
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => Next::Close,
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
