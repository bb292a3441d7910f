//! Pictures of rooms for the menus. Each needs its room lit, so they are made on another thread.

use std::collections::VecDeque;
use std::thread::{self, JoinHandle};

use anyhow::Result;

use crate::assets::Assets;
use crate::render::Frame;
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::stage::room_picture;

const MAX_KEPT: usize = 10;
const WIDEST_PIXELS: i32 = 720;

#[derive(Clone, PartialEq)]
struct Subject {
    packs: Vec<String>,
    room: String,
    size: (usize, usize),
}

#[derive(Default)]
pub struct Previews {
    /// A picture, or why there is none. The oldest is first.
    made: VecDeque<(Subject, Result<Frame, String>)>,
    /// One at a time: a player who scrolls past ten rooms waits only for the last.
    making: Option<(Subject, JoinHandle<Result<Frame>>)>,
}

impl Previews {
    /// Draws the room as it looks with these packs, or a blank until that picture is ready.
    pub fn draw(&mut self, canvas: &mut Canvas, place: Rect, packs: &[String], room: &str) {
        let width = (place.width * canvas.scale()).clamp(1, WIDEST_PIXELS);
        let height = (width * place.height / place.width.max(1)).max(1);
        let subject = Subject {
            packs: packs.to_vec(),
            room: room.to_owned(),
            size: (width as usize, height as usize),
        };
        canvas.well(place);
        match self.made.iter().find(|(made, _)| *made == subject) {
            Some((_, Ok(picture))) => canvas.picture(place, picture),
            Some((_, Err(why))) => {
                _ = canvas.paragraph(place.inset(4, 4), why, Pen::new(color::BAD))
            }
            None => {
                canvas.text(place, "…", Pen::new(color::STEEL).size(2).centred());
                self.making.get_or_insert_with(|| {
                    (subject.clone(), thread::spawn(move || make(&subject)))
                });
            }
        }
    }

    /// Returns whether a new picture is ready.
    pub fn collect(&mut self) -> bool {
        let Some((subject, maker)) = self.making.take_if(|(_, maker)| maker.is_finished()) else {
            return false;
        };
        let picture = match maker.join() {
            Ok(picture) => picture.map_err(|error| format!("{error:#}")),
            Err(panic) => std::panic::resume_unwind(panic),
        };
        if self.made.len() == MAX_KEPT {
            self.made.pop_front();
        }
        self.made.push_back((subject, picture));
        true
    }

    pub fn forget(&mut self) {
        self.made.clear();
    }
}

fn make(subject: &Subject) -> Result<Frame> {
    let (width, height) = subject.size;
    room_picture(
        &mut Assets::load(&subject.packs)?,
        &subject.room,
        width,
        height,
    )
}
