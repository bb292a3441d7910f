//! What a screen is. Screens lie in a stack; only the top one takes input and draws its interface,
//! over the 3D picture of the highest one that has a picture.

use super::Context;
use super::screens::Dialog;
use super::session::GameScreen;
use crate::render::Frame;
use crate::sim::Recording;
use crate::ui::{Canvas, Gesture};

pub trait Screen {
    /// Called for each thing that the player does while this is the top screen.
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next;

    /// Called once a frame while this is the top screen.
    fn update(&mut self, _context: &mut Context, _seconds: f32) -> Next {
        Next::Stay
    }

    /// Draws the flat interface, only when something may have changed.
    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas);

    /// True while a name is being typed or a key chosen, when Mute and its like must not act.
    fn wants_every_key(&self) -> bool {
        false
    }

    /// True if it reads `Context::pads`, which otherwise stand for the menus' keys.
    fn reads_pads(&self) -> bool {
        false
    }

    /// Whether work in the background has changed what it shows, since this was last asked.
    fn take_news(&mut self) -> bool {
        false
    }

    /// Whether it draws a 3D picture, rather than lying over that of a screen below.
    fn has_picture(&self) -> bool {
        false
    }

    /// Must cover the whole frame.
    fn draw_picture(&mut self, _context: &mut Context, _frame: &mut Frame) {}

    /// Called once a frame while the picture is the backdrop of another screen. Returns whether it
    /// moves: while nothing does, no frames are drawn.
    fn run_behind(&mut self, _context: &mut Context, _seconds: f32) -> bool {
        false
    }

    /// Itself, if a game is played on it.
    fn as_game(&mut self) -> Option<&mut dyn GameScreen> {
        None
    }

    /// Itself, if it is one, so that a network match can offer other buttons.
    fn as_dialog(&mut self) -> Option<&mut Dialog> {
        None
    }

    /// Of the match that it shows, for a GIF or a crash report.
    fn recording(&self) -> Option<&Recording> {
        None
    }

    /// Called as the screen leaves the stack, also when the window is closed.
    fn close(&mut self, _context: &mut Context) {}

    #[cfg(test)]
    fn type_name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

/// The screens that lead to others are named here, so that those others need not import them.
#[must_use]
pub enum Next {
    Stay,
    /// Lays a screen over this one.
    Open(Box<dyn Screen>),
    Close,
    /// Closes every screen, and starts afresh with this one.
    Start(Box<dyn Screen>),
    /// Closes every screen, and shows the title.
    MainMenu,
    /// Closes every screen, and shows the Online menu over the title.
    Online,
    /// Lays the list of replays over this screen.
    AllReplays,
    /// Lays the list of puzzles over this screen.
    AllPuzzles,
    Quit,
}

impl Next {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Next::Open(Box::new(screen))
    }

    /// Starts a screen, or stays and says why it could not be made.
    pub fn start(context: &mut Context, screen: anyhow::Result<impl Screen + 'static>) -> Self {
        match context.report(screen) {
            Some(screen) => Next::Start(Box::new(screen)),
            None => Next::Stay,
        }
    }
}
