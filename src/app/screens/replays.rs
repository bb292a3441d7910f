//! The list of replays to watch, and of unfinished matches to go on with.

use std::fs;

use anyhow::{Context as _, Result};

use super::resuming::continue_match;
use super::{Viewer, page};
use crate::app::job::Job;
use crate::app::{Context, Next, Screen};
use crate::files;
use crate::sim::{Playback, Recording, Save, clock_time};
use crate::storage::Entry;
use crate::ui::{Canvas, Gesture, Menu, Pen, Response, Row, color};

/// A file is opened for its details once the selection has rested on it for this long.
const REST_SECONDS: f32 = 0.1;
const EXPIRY_HELP: &str = "It goes when you begin another match of its mode. Play on to keep it.";

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Unfinished,
    Kept,
    Recent,
}

impl Section {
    fn heading_and_help(self) -> (&'static str, &'static str) {
        match self {
            Section::Unfinished => ("Unfinished", "Play on from where it was left."),
            Section::Kept => ("Kept", "Watch it. It stays until you delete its file."),
            Section::Recent => (
                "Recent",
                "Watch it, and keep it from its menu if you like it: newer matches push it out.",
            ),
        }
    }
}

struct Details {
    room: Option<String>,
    words: String,
}

pub struct ReplaysScreen {
    files: Vec<(Section, Entry)>,
    /// The places in `files` of the saves that are to be cleared out.
    expiring: Vec<usize>,
    /// Reads every file, and gives the places of those that cannot be read.
    checking: Job<Option<usize>>,
    unreadable: Vec<usize>,
    /// A row stands for a place in `files`, or with none for going back.
    menu: Menu,
    rested_seconds: f32,
    details: Option<(usize, Details)>,
}

impl ReplaysScreen {
    pub fn new(context: &mut Context) -> Self {
        let storage = &mut context.storage;
        let sections = [
            (Section::Unfinished, storage.unfinished().to_vec()),
            (Section::Kept, storage.kept_replays()),
            (Section::Recent, storage.recent_replays()),
        ];
        let files = (sections.into_iter())
            .flat_map(|(section, entries)| entries.into_iter().map(move |entry| (section, entry)));
        let files: Vec<_> = files.collect();
        Self {
            expiring: (0..files.len())
                .filter(|index| files[*index].1.is_expiring())
                .collect(),
            checking: find_unreadable(files.clone()),
            unreadable: Vec::new(),
            files,
            menu: Menu::default(),
            rested_seconds: 0.0,
            details: None,
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Option<usize>>> {
        let mut rows = Vec::new();
        for (index, (section, entry)) in self.files.iter().enumerate() {
            let (heading, help) = section.heading_and_help();
            if index == 0 || self.files[index - 1].0 != *section {
                rows.push(Row::heading(heading));
            }
            let row = Row::new(Some(index), entry.title());
            rows.push(if self.unreadable.contains(&index) {
                row.note("cannot be read").dimmed(true)
            } else if self.expiring.contains(&index) {
                row.note("goes next").help(EXPIRY_HELP)
            } else {
                row.note(entry.age()).help(help)
            });
        }
        let folder = context.storage.replay_folder().display();
        rows.extend([
            Row::heading(if rows.is_empty() { "None yet" } else { "" }),
            Row::new(None, "Back").help(format!("Put replays from elsewhere in {folder}")),
        ]);
        rows
    }

    fn open(&mut self, context: &mut Context, index: usize) -> Next {
        let next = match &self.files[index] {
            (Section::Unfinished, entry) => continue_match(context, entry),
            file => {
                let viewer = read(file).and_then(|found| Viewer::new(context, found));
                Next::start(context, viewer)
            }
        };
        if matches!(next, Next::Stay) {
            let menu = std::mem::take(&mut self.menu);
            *self = Self {
                menu,
                ..Self::new(context)
            };
        }
        next
    }
}

fn read((section, entry): &(Section, Entry)) -> Result<Recording> {
    let read = || match (fs::read(&entry.path)?, section) {
        (bytes, Section::Unfinished) => Ok(Save::from_bytes(&bytes)?.recording),
        (bytes, _) => Recording::from_bytes(&bytes),
    };
    read().with_context(|| files::name_of(&entry.path))
}

/// A good file gives None, so that the work stops soon after the screen has closed.
fn find_unreadable(files: Vec<(Section, Entry)>) -> Job<Option<usize>> {
    Job::start(move |results| {
        let mut files = files.iter().enumerate();
        _ = files.try_for_each(|(index, file)| results.send(read(file).err().map(|_| index)));
    })
}

fn describe(context: &Context, file: &(Section, Entry)) -> Result<Details> {
    let playback = Playback::new(read(file)?)?;
    let (world, turns) = (playback.world(), playback.last_turn());
    let length = clock_time(playback.ticks().1);
    let mode = world.setup.mode.title();
    let summary = match (&world.setup.puzzle, world.is_real_time()) {
        (Some((_, puzzle)), _) => format!("{} · {length}", puzzle.title),
        _ if let Some(design) = world.setup.campaign_match() => {
            format!("{} · {length}", design.title)
        }
        (_, true) => format!("{mode} from floor {} · {length}", world.setup.floor),
        _ => format!("{mode} · {length} · to turn {turns}"),
    };
    let names: Vec<&str> = (world.setup.players.iter().map(|player| &*player.name)).collect();
    let packs = Vec::from_iter(playback.recording().packs().map(|pack| &*pack.name));
    let packs = match packs.is_empty() {
        true => String::new(),
        false => format!("\nMade with {}", packs.join(", ")),
    };
    let room = &world.level.name;
    Ok(Details {
        room: (context.assets.room_names().contains(room)).then(|| room.clone()),
        words: format!("{summary}\n{}{packs}", names.join(", ")),
    })
}

impl Screen for ReplaysScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Some(index), _)) => return self.open(context, index),
            Some(Response::Picked(None, _) | Response::Back) => return Next::Close,
            Some(Response::Moved) => self.rested_seconds = 0.0,
            None => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        while let Some(found) = self.checking.take() {
            self.unreadable.extend(found);
        }
        self.rested_seconds += seconds;
        let selected = self.menu.selected(&self.rows(context)).flatten();
        let is_known = selected == self.details.as_ref().map(|(index, _)| *index);
        if !is_known && self.rested_seconds >= REST_SECONDS {
            self.details = selected.map(|index| {
                let details = describe(context, &self.files[index]);
                let refusal = |error| Details {
                    room: None,
                    words: format!("{error:#}"),
                };
                (index, details.unwrap_or_else(refusal))
            });
        }
        Next::Stay
    }

    fn take_news(&mut self) -> bool {
        self.checking.take_news()
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(context);
        let mut inside = page::draw(canvas, 480, "Replays", self.menu.help(&rows));
        let (picture, caption) = page::cut_picture(&mut inside, 200);
        let mut words = picture.top(caption.end_y() - picture.y);
        if let Some((_, details)) = &self.details {
            if let Some(room) = &details.room {
                let packs = context.packs().to_vec();
                context.previews.draw(canvas, picture, &packs, room);
                words = caption;
            }
            canvas.paragraph(words, &details.words, Pen::new(color::TEXT));
        }
        self.menu.draw(canvas, inside, &rows);
    }
}
