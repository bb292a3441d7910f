//! Times how long the game's own thread spends on showing a finished frame, in a real window.
//!
//! That is the wait for a free frame and the call that shows it, which also gathers input. The
//! display's own copy happens in another process, and is not counted.

use std::io::{Write, stdout};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::Options;
use super::timings::milliseconds;
use crate::platform::window::Window;

const FRAMES_PER_ROUND: u32 = 40;
const FRAME_TIME: Duration = Duration::from_micros(16_667);

pub fn run(options: &Options) -> Result<()> {
    let mut window = Window::open(options.size)?;
    let frames = options.rounds.saturating_mul(FRAMES_PER_ROUND);
    let first = median_time(&mut window, frames)?;
    let (width, height) = window.size();
    let mut out = stdout().lock();
    writeln!(
        out,
        "Showing a frame of {width}x{height}, as the median of {frames}"
    )?;
    let mut copied = first;
    if window.stop_sharing_memory() {
        writeln!(out, "{:>16} {first:8.2} ms", "shared memory")?;
        copied = median_time(&mut window, frames)?;
    }
    Ok(writeln!(out, "{:>16} {copied:8.2} ms", "copied")?)
}

fn median_time(window: &mut Window, frames: u32) -> Result<f64> {
    let mut times = Vec::new();
    for shade in 0..frames {
        ensure!(window.is_open(), "the window was closed too soon");
        let began = Instant::now();
        let frame = window.next_frame();
        let waited = began.elapsed();
        frame.pixels.fill(shade % 128);
        let drawn = Instant::now();
        window.present()?;
        times.push(waited + drawn.elapsed());
        sleep(FRAME_TIME.saturating_sub(began.elapsed()));
    }
    times.sort();
    Ok(milliseconds(times[times.len() / 2]))
}
