//! Pasting a code, and the list of those that have been pasted.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};

use super::stars::lesson_and_par;
use super::{Battle, page};
use crate::app::{Context, Next, Screen};
use crate::assets::Code;
use crate::files;
use crate::platform::clipboard;
use crate::sim::{Controller, Puzzle};
use crate::storage::shared;
use crate::ui::{Canvas, Gesture, Menu, Response, Row};

/// Plays the code, or the shared picture, that is on the clipboard, and keeps it.
pub fn play_pasted(context: &mut Context) -> Next {
    let battle = pasted().and_then(|code| {
        let battle = battle_of(context, &code)?;
        context.report(shared::keep(context.storage.data(), &code));
        Ok(battle)
    });
    Next::start(context, battle)
}

fn pasted() -> Result<Code> {
    let text = clipboard::whole_text();
    ensure!(
        !text.trim().is_empty(),
        "Copy a puzzle's code first, and then paste it here"
    );
    Code::given(&text).context("Cannot play what was pasted")
}

fn battle_of(context: &mut Context, code: &Code) -> Result<Battle> {
    let world = context.assets.world_of(code, Controller::Human)?;
    Ok(Battle::personalised(context, world))
}

#[derive(Clone, Copy)]
enum Choice {
    Paste,
    Entry(usize),
    Removing,
    Back,
}

pub struct SharedScreen {
    entries: Vec<(PathBuf, Result<(Code, Puzzle)>)>,
    is_removing: bool,
    menu: Menu,
}

impl SharedScreen {
    pub fn new(context: &Context) -> Self {
        let entry = |path: PathBuf| {
            let read = Code::in_file(&path).and_then(|code| Ok((code.clone(), code.puzzle()?)));
            (path, read)
        };
        Self {
            entries: shared::list(context.storage.data())
                .into_iter()
                .map(entry)
                .collect(),
            is_removing: false,
            menu: Menu::default(),
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let folder = shared::folder(context.storage.data());
        let mut rows = vec![Row::new(Choice::Paste, "Paste a code").help(format!(
            "Plays the code that you have copied. Put shared pictures in {}",
            folder.display()
        ))];
        rows.extend((!self.entries.is_empty()).then(|| Row::heading("Kept")));
        for (index, (path, entry)) in self.entries.iter().enumerate() {
            let row = match entry {
                Ok((code, puzzle)) => {
                    let stars = context.progress.stars_of(&code.puzzle_name()).unwrap_or(0);
                    Row::new(Choice::Entry(index), &puzzle.title)
                        .note("★".repeat(stars.into()))
                        .help(lesson_and_par(puzzle))
                }
                Err(error) => Row::new(Choice::Entry(index), files::name_of(path))
                    .dimmed(true)
                    .help(error.root_cause().to_string()),
            };
            rows.push(match self.is_removing {
                true => row
                    .note("Delete")
                    .help("Deletes it from this list, for good."),
                false => row,
            });
        }
        rows.push(Row::heading(""));
        if !self.entries.is_empty() {
            let label = if self.is_removing {
                "Stop deleting"
            } else {
                "Delete some"
            };
            rows.push(Row::new(Choice::Removing, label));
        }
        rows.push(Row::new(Choice::Back, "Back"));
        rows
    }

    fn pick(&mut self, context: &mut Context, index: usize) -> Next {
        let (path, entry) = &self.entries[index];
        match entry {
            _ if self.is_removing => {
                let removed = fs::remove_file(path)
                    .with_context(|| format!("cannot delete {}", path.display()));
                if context.report(removed).is_some() {
                    drop(self.entries.remove(index));
                }
            }
            Ok((code, _)) => {
                let battle = battle_of(context, code);
                return Next::start(context, battle);
            }
            Err(error) => context.notices.post(format!("{error:#}")),
        }
        Next::Stay
    }
}

impl Screen for SharedScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if gesture == Gesture::Paste {
            return play_pasted(context);
        }
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Paste, _)) => play_pasted(context),
            Some(Response::Picked(Choice::Entry(index), _)) => self.pick(context, index),
            Some(Response::Picked(Choice::Removing, _)) => {
                self.is_removing ^= true;
                Next::Stay
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(context);
        let size = (460, rows.len() as i32 * self.menu.row_height());
        let inside = page::draw_around(canvas, size, "Shared puzzles", self.menu.help(&rows));
        self.menu.draw(canvas, inside, &rows);
    }
}
