//! A network match, played on the screen that a local one has.
//!
//! The app cannot tick it, since its ticks come from the host. Nor may anything stop it, so the
//! results that the screen opens are kept here, where the match goes on under them.

use std::cell::Cell;
use std::rc::Rc;

use super::connection::Connection;
use super::{PageAction, overlay};
use crate::app::screens::{Dialog, game_screen};
use crate::app::session::GameScreen;
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::net::{self, Online, Tick};
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Event, Phase, Recording, TICK_SECONDS};
use crate::storage::Slot;
use crate::ui::{Canvas, Gesture, Hotspots};
use crate::view::soundtrack::InterfaceSound;

/// A timer is heard for its last few seconds.
const HEARD_SECONDS: u32 = 5;

pub enum Response {
    Action(PageAction),
    Chat,
    Next(Next),
}

pub struct Match {
    screen: Box<dyn Screen>,
    result: Option<Box<dyn Screen>>,
    /// Whether the result is the match's, and not a round's.
    is_over: bool,
    /// The last tick that was due had not come.
    is_stalled: bool,
    /// What a button of the result has asked for.
    action: Rc<Cell<Option<PageAction>>>,
    chat_button: Hotspots<()>,
    seconds_left: Option<u32>,
}

impl Match {
    pub fn new(context: &mut Context, game: Game, slot: Slot) -> Self {
        Self {
            screen: game_screen(context, Session::kept_in(game, slot), None),
            result: None,
            is_over: false,
            is_stalled: false,
            action: Rc::default(),
            chat_button: Hotspots::default(),
            seconds_left: None,
        }
    }

    fn game_screen(&mut self) -> &mut dyn GameScreen {
        self.screen.as_game().expect("a game is played on it")
    }

    fn game(&mut self) -> &Game {
        &self.game_screen().session().game
    }

    pub fn recall(&mut self) {
        self.game_screen().recall();
    }

    pub fn has_result(&self) -> bool {
        self.result.is_some() && self.is_over
    }

    /// Unless `has_input`, the keys are busy with a menu or the chat, and none reaches the tank.
    pub fn advance(
        &mut self,
        context: &mut Context,
        online: &mut Online,
        seconds: f32,
        has_input: bool,
    ) {
        let held = (!has_input || self.result.is_some()).then(|| {
            let released = context.input.released();
            let input = std::mem::replace(&mut context.input, released);
            (input, std::mem::take(&mut context.pads))
        });
        self.play_ticks(context, online, seconds);
        self.update_screen(context, seconds);
        if let Some(held) = held {
            (context.input, context.pads) = held;
        }
        let left = online
            .seconds_left()
            .filter(|_| overlay::is_awaited(self.game()));
        if std::mem::replace(&mut self.seconds_left, left) != left
            && left.is_some_and(|left| left <= HEARD_SECONDS)
        {
            context.soundtrack.play(InterfaceSound::Move);
        }
    }

    fn play_ticks(&mut self, context: &mut Context, online: &mut Online, seconds: f32) {
        let screen = self.screen.as_game().expect("a game is played on it");
        // While the host is awaited the screen's clock stands, or all that moves would jitter
        // between its last two places.
        let due = match std::mem::take(&mut self.is_stalled) {
            true => screen.ticks_due(context, 0.0) + (seconds / TICK_SECONDS).ceil() as u32,
            false => screen.ticks_due(context, seconds * online.speed()),
        };
        for _ in 0..due {
            screen.before_tick(context);
            let session = screen.session();
            match online.tick(&mut session.game) {
                Tick::Played => {}
                Tick::Waiting => return self.is_stalled = true,
                Tick::Jumped => {
                    self.result = None;
                    return screen.follow_chapter(context);
                }
            }
            let game = &session.game;
            let is_turn = |event: &Event| matches!(event, Event::TurnStarted { .. });
            if game.is_local_turn() && game.events().iter().any(is_turn) {
                context.soundtrack.play(InterfaceSound::Star);
            }
            if net::is_save_due(game) {
                session.store(context);
            }
            screen.after_tick(context);
        }
    }

    fn update_screen(&mut self, context: &mut Context, seconds: f32) {
        // The shop may have closed while a round's result was being read.
        if !self.is_over && self.game().world().phase != Phase::Shopping {
            self.result = None;
        }
        if let Some(result) = &mut self.result {
            let _ = result.update(context, seconds);
            self.screen.run_behind(context, seconds);
        } else if let Next::Open(mut result) = self.screen.update(context, seconds) {
            self.is_over = self.game().world().outcome().is_some();
            match result.as_dialog() {
                Some(dialog) if dialog.is_pause_menu() => return,
                Some(dialog) if self.is_over => self.replace_buttons(dialog),
                _ => {}
            }
            self.game_screen().session().store(context);
            self.result = Some(result);
        }
    }

    /// Only the host decides what is played next.
    fn replace_buttons(&mut self, dialog: &mut Dialog) {
        let actions = Rc::clone(&self.action);
        let ask = |action| {
            let actions = Rc::clone(&actions);
            move |_: &mut Context| {
                actions.set(Some(action));
                Next::Stay
            }
        };
        let game = self.game();
        let (is_host, is_dungeon) = (!game.is_guest(), game.world().is_real_time());
        // A run's first button goes on with it.
        dialog.keep_first_buttons(usize::from(is_host && is_dungeon));
        match (is_host, is_dungeon) {
            (false, true) => dialog.add_button("Wait for the host", ask(PageAction::OpenMenu)),
            _ => dialog.add_button("Back to the lobby", ask(PageAction::BackToLobby)),
        }
        if !is_dungeon {
            if is_host {
                dialog.add_button("Rematch", ask(PageAction::Start));
            }
            let recording = game.recording().clone();
            dialog.add_button("GIF of the deciding shot", move |context| {
                context.export_gif(&recording, None);
                Next::Stay
            });
        }
        dialog.add_button("Leave", ask(PageAction::Leave));
    }

    pub fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Response {
        if let Gesture::Click(Button::Left, at) = gesture
            && self.chat_button.at(at).is_some()
        {
            context.input.consume(gesture);
            return Response::Chat;
        }
        let next = match &mut self.result {
            Some(result) => result.handle(context, gesture),
            // A local game pauses as the window loses focus. This one has no use for its menu then.
            None if gesture == Gesture::FocusLost => Next::Stay,
            None => self.screen.handle(context, gesture),
        };
        match next {
            _ if let Some(action) = self.action.take() => Response::Action(action),
            // The host may yet go on with a run, so going back from its result only opens the menu.
            Next::MainMenu if self.game().world().is_real_time() => {
                Response::Action(PageAction::OpenMenu)
            }
            Next::MainMenu => Response::Action(PageAction::BackToLobby),
            Next::Close => {
                self.result = None;
                context.input.consume(gesture);
                Response::Next(Next::Stay)
            }
            Next::Open(mut opened) => match opened.as_dialog() {
                Some(dialog) if dialog.is_pause_menu() => Response::Action(PageAction::OpenMenu),
                _ => Response::Next(Next::Open(opened)),
            },
            next => Response::Next(next),
        }
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        connection: &mut Connection,
        canvas: &mut Canvas,
    ) {
        self.result
            .as_mut()
            .unwrap_or(&mut self.screen)
            .draw(context, canvas);
        let has_result = self.result.is_some();
        let button = overlay::draw(context, connection, self.game(), has_result, canvas);
        self.chat_button = Hotspots::default();
        self.chat_button.add(canvas, button, ());
    }

    pub fn reads_pads(&self) -> bool {
        self.result.is_none() && self.screen.reads_pads()
    }

    pub fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.screen.draw_picture(context, frame);
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.screen.recording()
    }

    pub fn close(mut self, context: &mut Context) {
        self.game_screen().session().store(context);
        self.screen.close(context);
    }
}
