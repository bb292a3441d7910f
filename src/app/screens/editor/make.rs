//! The way into the editor: something new, or one of a pack's files.

use std::path::PathBuf;

use super::Editor;
use crate::app::screens::page;
use crate::app::screens::title::Backdrop;
use crate::app::{Context, Next, Screen};
use crate::assets::name::titled;
use crate::assets::printable;
use crate::editor::Subject;
use crate::editor::works::{self, Listed, Work};
use crate::files;
use crate::render::Frame;
use crate::ui::{Canvas, Gesture, Menu, Response, Row};

const PAGE_WIDTH: i32 = 330;

#[derive(Clone, Copy)]
enum Choice {
    New(Subject),
    Open(usize),
    Export,
    Back,
}

pub struct MakeScreen {
    pack: PathBuf,
    works: Vec<Listed>,
    menu: Menu,
    /// Opened from the command line, it has no title behind it, and so needs its own.
    backdrop: Option<Backdrop>,
}

impl MakeScreen {
    /// For the player's own pack.
    pub fn new(context: &Context) -> Self {
        Self {
            backdrop: None,
            ..Self::for_pack(works::own_pack(context.storage.data()))
        }
    }

    /// As the game's first screen.
    pub fn for_pack(pack: PathBuf) -> Self {
        Self {
            works: works::list(&pack),
            pack,
            menu: Menu::default(),
            backdrop: Some(Backdrop::default()),
        }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let mut rows = Vec::from_iter(Subject::ALL.map(|subject| {
            Row::new(Choice::New(subject), format!("A new {}", subject.noun())).help(
                match subject {
                    Subject::Puzzle => {
                        "Build a trick shot, win it, and send it to a friend as a line of text."
                    }
                    Subject::Room => "A place for matches, with your own walls, lamps and starts.",
                    Subject::Floor => {
                        "Paint a floor of the dungeon, with its doors, keys and enemies."
                    }
                },
            )
        }));
        if !self.works.is_empty() {
            let help = "A friend puts it in their packs folder. To play yours outside the editor, switch it on under Packs.";
            rows.push(Row::new(Choice::Export, "Save them all as a zip").help(help));
        }
        rows.push(Row::new(Choice::Back, "Back"));
        rows.extend((!self.works.is_empty()).then(|| Row::heading("Go on with")));
        rows.extend(self.works.iter().enumerate().map(|(index, work)| {
            let file = format!(
                "{}/{}",
                work.subject.kind().folder(),
                files::name_of(&work.path)
            );
            Row::new(Choice::Open(index), printable(&work.title))
                .note(titled(work.subject.noun()))
                .help(printable(&format!(
                    "{file}, in the pack {}.",
                    files::name_of(&self.pack)
                )))
        }));
        rows
    }
}

impl Screen for MakeScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows();
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::New(subject), _)) => {
                Editor::start(context, Work::begin(subject, &self.pack))
            }
            Some(Response::Picked(Choice::Open(index), _)) => {
                Editor::start(context, Work::open(&self.works[index].path))
            }
            Some(Response::Picked(Choice::Export, _)) => {
                context.export_pack(&self.pack);
                Next::Stay
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) if self.backdrop.is_some() => {
                Next::MainMenu
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows();
        let size = (PAGE_WIDTH, rows.len() as i32 * self.menu.row_height());
        let inside = page::draw_around(canvas, size, "Make", self.menu.help(&rows));
        self.menu.draw(canvas, inside, &rows);
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.update(context, seconds);
        }
        Next::Stay
    }

    fn has_picture(&self) -> bool {
        self.backdrop.is_some()
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.draw(context, frame);
        }
    }
}
