//! Times a launch, in a real window: until the menu is shown, and until the match behind it is.
//!
//! A process is only new once, so there are no rounds: run the command again for another sample.

use std::cell::RefCell;
use std::env;
use std::io::{Write, stdout};
use std::process::Command;
use std::rc::Rc;
use std::time::Instant;

use anyhow::{Result, bail};

use super::timings::milliseconds;
use crate::app::screens::Title;
use crate::app::{self, Context, Next, Profile, Screen};
use crate::render::Frame;
use crate::ui::{Canvas, Gesture};

/// The real menu, which notes when each frame begins, and quits after two have been shown.
struct Stopwatch {
    title: Title,
    frame_starts: Rc<RefCell<Vec<Instant>>>,
}

impl Screen for Stopwatch {
    fn handle(&mut self, _: &mut Context, _: Gesture) -> Next {
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        let mut starts = self.frame_starts.borrow_mut();
        starts.push(Instant::now());
        match starts.len() {
            3 => Next::Quit,
            _ => self.title.update(context, seconds),
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.title.draw(context, canvas);
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.title.draw_picture(context, frame);
    }
}

pub fn run() -> Result<()> {
    let began = Instant::now();
    // This process's own start cannot be timed from inside, so another stands in for it.
    Command::new(env::current_exe()?)
        .arg("--version")
        .output()?;
    let frame_starts = Rc::default();
    let stopwatch = Stopwatch {
        title: Title::default(),
        frame_starts: Rc::clone(&frame_starts),
    };
    app::run(Profile::load(&[])?, None, |_| Ok(Box::new(stopwatch)))?;
    let [_, menu, backdrop] = frame_starts.take()[..] else {
        bail!("the window was closed too soon");
    };
    for (what, shown) in [("menu", menu), ("match behind it", backdrop)] {
        writeln!(
            stdout(),
            "{what:>16} {:8.1} ms",
            milliseconds(shown - began)
        )?;
    }
    Ok(())
}
