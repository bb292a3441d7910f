//! Times the editor's frames while a wall is dragged round the largest bundled room.
//!
//! Real time never repeats, so there are no rounds: every frame counts as it came.

use std::io::{Write, stdout};

use anyhow::Result;

use super::Options;
use super::timings::{Timings, milliseconds};
use crate::app::screens::time_dragging;

const ROOM: &str = "depot";
const FRAMES: usize = 600;
/// The first frames pay for the palette's pictures, and for memory that is touched for the first time.
const UNTIMED_FRAMES: usize = 10;

pub fn run(options: &Options) -> Result<()> {
    let count = UNTIMED_FRAMES + FRAMES;
    let keep = |frame: &_, index| options.keep(frame, index);
    let dragging = time_dragging(ROOM, options.size, options.renderer(), count, keep)?;
    let timings = Timings::of(dragging.frames.into_iter().skip(UNTIMED_FRAMES));
    let (places, paths) = (dragging.places, dragging.paths);
    writeln!(
        stdout(),
        "In {count} frames the wall took {places} places, and the path was traced for {paths}."
    )?;
    let [there, back] = [dragging.into_play, dragging.back].map(milliseconds);
    writeln!(
        stdout(),
        "Going into play took {there:.0} ms, and coming back {back:.0} ms."
    )?;
    timings.print()
}
