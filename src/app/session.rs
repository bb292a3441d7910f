//! A game as the app runs it: the app ticks it and stores it, while its screen submits commands and
//! reads events.

use super::Context;
use crate::game::Game;
use crate::storage::Slot;

pub struct Session {
    pub game: Game,
    /// With none, the game leaves no file.
    slot: Option<Slot>,
}

impl Session {
    pub fn new(game: Game) -> Self {
        Self::kept_in(game, Slot::default())
    }

    pub fn kept_in(game: Game, slot: Slot) -> Self {
        let slot = Some(slot);
        Self { game, slot }
    }

    pub fn unkept(game: Game) -> Self {
        Self { game, slot: None }
    }

    pub fn keep_no_file(&mut self) {
        self.slot = None;
    }

    pub fn store(&mut self, context: &mut Context) {
        if let Some(slot) = &mut self.slot {
            context.storage.store(slot, self.game.save());
        }
    }
}

/// What the app needs of a screen on which a game is played.
pub trait GameScreen {
    fn session(&mut self) -> &mut Session;

    /// Once a frame: reads what is held down, and says how many ticks are due.
    fn ticks_due(&mut self, context: &mut Context, seconds: f32) -> u32;

    /// The last chance to submit commands. False holds the game until a later frame.
    fn before_tick(&mut self, context: &mut Context) -> bool;

    /// Reads the tick's events.
    fn after_tick(&mut self, context: &mut Context);

    /// Sends the tanks that are driven from here back to their checkpoint, in a game that has one.
    fn recall(&mut self) {}

    /// The game has gone on in a world that no command led to, such as the next floor.
    fn follow_chapter(&mut self, context: &mut Context);
}

/// Plays the ticks that fall due in a frame.
pub fn advance(screen: &mut dyn GameScreen, context: &mut Context, seconds: f32) {
    for _ in 0..screen.ticks_due(context, seconds) {
        if !screen.before_tick(context) {
            return;
        }
        let session = screen.session();
        session.game.tick();
        if session.game.is_save_point() {
            session.store(context);
        }
        screen.after_tick(context);
    }
}
