//! Playing with people at other computers.
//!
//! [`OnlineMenu`] hosts or joins. From then on one screen owns the connection, and shows whichever
//! page suits it: the wait, the lobby, or a match on the screen that a local one has. So leaving
//! that screen hangs up, and nothing else in the app knows of the network.

mod chat;
mod connection;
mod history;
mod lobby;
mod match_settings;
mod menu;
mod overlay;
mod playing;
mod popup;
mod roster;
mod status;

use std::path::PathBuf;

use anyhow::Result;
use connection::Connection;
pub use connection::Options;
pub use history::hosted_matches;
use lobby::LobbyPage;
pub use menu::{OnlineMenu, join_by_code, offer_to_host_again};
use playing::Match;
use status::StatusPage;

use super::keys::KeysScreen;
use super::settings::SettingsScreen;
use super::title::Backdrop;
use crate::app::actions::{Group, KeyAction};
use crate::app::{Context, Next, Screen};
use crate::net::{Invite, Plan, Request, Status};
use crate::render::Frame;
use crate::sim::Recording;
use crate::storage::Slot;
use crate::ui::{Canvas, Gesture};

/// How long the result of a command's one match stays up, unless a key is pressed.
const RESULT_SECONDS: f32 = 10.0;

/// What a page asks of the screen.
#[derive(Clone, Copy, PartialEq)]
enum PageAction {
    Start,
    OpenMenu,
    Resume,
    Recall,
    BackToLobby,
    Settings,
    Keys,
    TryAgain,
    Leave,
}

pub struct OnlineScreen {
    connection: Connection,
    lobby: LobbyPage,
    status: StatusPage,
    playing: Option<Match>,
    /// The lobby is also a match's menu.
    is_menu_open: bool,
    backdrop: Backdrop,
    /// Where the next match is kept.
    slot: Slot,
    record_path: Option<PathBuf>,
    is_from_command: bool,
    /// For how long the result has been up. Infinite once a key has been pressed at it.
    idle_seconds: f32,
}

impl OnlineScreen {
    /// `slot` is that of a save which is hosted again.
    pub fn host(context: &Context, options: Options, plan: Plan, slot: Slot) -> Result<Self> {
        let connection = Connection::host(context, options, plan)?;
        Ok(Self {
            slot,
            ..Self::new(connection)
        })
    }

    pub fn join(context: &Context, options: Options, invite: Invite) -> Result<Self> {
        Connection::join(context, options, invite).map(Self::new)
    }

    /// As the window of `host` or `join`, which closes when its game does.
    pub fn for_command(
        mut self,
        record_path: Option<PathBuf>,
        max_ticks: Option<u64>,
    ) -> Box<dyn Screen> {
        if let Some(ticks) = max_ticks {
            self.connection.online.stop_at(ticks);
        }
        (self.record_path, self.is_from_command) = (record_path, true);
        Box::new(self)
    }

    fn new(connection: Connection) -> Self {
        Self {
            connection,
            lobby: LobbyPage::default(),
            status: StatusPage::default(),
            playing: None,
            is_menu_open: false,
            backdrop: Backdrop::default(),
            slot: Slot::default(),
            record_path: None,
            is_from_command: false,
            idle_seconds: 0.0,
        }
    }

    /// A result can be read to its end, whatever becomes of the host.
    fn shows_status(&self) -> bool {
        let is_reading = !self.is_menu_open && self.playing.as_ref().is_some_and(Match::has_result);
        StatusPage::applies(&self.connection.online, self.playing.is_some()) && !is_reading
    }

    fn shows_lobby(&self) -> bool {
        self.playing.is_none() || self.is_menu_open
    }

    /// The network waits for no menu, so this runs under other screens too.
    fn advance(&mut self, context: &mut Context, seconds: f32, is_on_top: bool) {
        self.connection.poll(context, seconds);
        self.enter_new_match(context);
        let has_input = is_on_top
            && !self.shows_lobby()
            && !self.shows_status()
            && !self.connection.chat.is_typing();
        let Some(playing) = &mut self.playing else {
            self.backdrop.update(context, seconds);
            return;
        };
        let had_result = playing.has_result();
        playing.advance(context, &mut self.connection.online, seconds, has_input);
        // A guest who waits in the menu must not miss the run going on.
        self.is_menu_open &= playing.has_result() || !had_result;
        self.idle_seconds = match playing.has_result() {
            true => self.idle_seconds + seconds,
            false => 0.0,
        };
        let is_reading = playing.has_result() && !self.is_menu_open;
        if !self.connection.online.lobby().is_playing && !is_reading {
            self.leave_match(context);
        }
    }

    fn enter_new_match(&mut self, context: &mut Context) {
        let Some(game) = self.connection.online.take_game() else {
            return;
        };
        self.leave_match(context);
        self.backdrop = Backdrop::default();
        context.soundtrack.leave();
        context.soundtrack.set_title_music(false);
        let mut slot = std::mem::take(&mut self.slot);
        if let Some(path) = self.record_path.clone() {
            context.report(slot.record_to(path, game.recording()));
        }
        slot.is_replay_only = game.is_guest();
        self.playing = Some(Match::new(context, game, slot));
        self.lobby = LobbyPage::default();
    }

    fn leave_match(&mut self, context: &mut Context) {
        self.is_menu_open = false;
        if let Some(playing) = self.playing.take() {
            playing.close(context);
            context.soundtrack.leave();
            self.lobby = LobbyPage::default();
        }
    }

    fn perform(&mut self, context: &mut Context, action: PageAction) -> Next {
        match action {
            PageAction::Start => {
                let started = self.connection.start_match(context);
                context.report(started);
                self.enter_new_match(context);
            }
            PageAction::BackToLobby => {
                if self.connection.online.is_host() {
                    self.connection.online.request(Request::ReturnToLobby);
                }
                self.leave_match(context);
            }
            PageAction::OpenMenu => (self.is_menu_open, self.lobby) = (true, LobbyPage::default()),
            PageAction::Resume => self.is_menu_open = false,
            PageAction::Recall => {
                self.is_menu_open = false;
                self.playing.iter_mut().for_each(Match::recall);
            }
            PageAction::Settings => return Next::open(SettingsScreen::default()),
            PageAction::Keys => return Next::open(KeysScreen::default()),
            PageAction::TryAgain => {
                let joined = self.connection.join_again(context);
                if context.report(joined).is_some() {
                    self.leave_match(context);
                }
            }
            PageAction::Leave if self.is_from_command => return Next::Quit,
            PageAction::Leave => return Next::Online,
        }
        Next::Stay
    }

    fn is_command_done(&self) -> bool {
        let online = &self.connection.online;
        let has_been_read = (RESULT_SECONDS..f32::INFINITY).contains(&self.idle_seconds);
        self.is_from_command && (online.is_stopped() || (online.lobby().is_fixed && has_been_read))
    }
}

impl Screen for OnlineScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if matches!(gesture, Gesture::Key { .. } | Gesture::Click(..)) {
            self.idle_seconds = f32::INFINITY;
        }
        let keys = &context.settings.keys;
        // A key that has another job keeps it.
        let is_chat_key = [Group::Turn, Group::Dungeon]
            .map(|group| keys.action(gesture, group))
            .contains(&Some(KeyAction::Chat));
        let (shows_status, shows_lobby) = (self.shows_status(), self.shows_lobby());
        let connection = &mut self.connection;
        let action = match &mut self.playing {
            _ if shows_status => self.status.handle(context, &connection.online, gesture),
            _ if connection.chat.is_typing() => {
                context.input.consume(gesture);
                if let Some(text) = connection.chat.handle(gesture) {
                    connection.online.request(Request::Say(text));
                }
                None
            }
            _ if is_chat_key && !self.lobby.is_typing() => {
                connection.chat.open();
                None
            }
            Some(playing) if !shows_lobby => match playing.handle(context, gesture) {
                playing::Response::Action(action) => Some(action),
                playing::Response::Chat => {
                    connection.chat.open();
                    None
                }
                playing::Response::Next(next) => return next,
            },
            playing => self
                .lobby
                .handle(context, connection, playing.is_some(), gesture),
        };
        let Some(action) = action else {
            return Next::Stay;
        };
        // The key that resumes a match must not fire in it too.
        context.input.consume(gesture);
        self.perform(context, action)
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        self.advance(context, seconds, true);
        if self.shows_lobby() {
            self.lobby.update(&self.connection, seconds);
        }
        self.status.update(self.shows_status(), seconds);
        if self.is_command_done() {
            Next::Quit
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        if self.shows_status() {
            return self.status.draw(canvas, &self.connection.online);
        }
        match &mut self.playing {
            Some(playing) if !self.is_menu_open => {
                playing.draw(context, &mut self.connection, canvas)
            }
            playing => (self.lobby).draw(context, &mut self.connection, playing.is_some(), canvas),
        }
    }

    fn wants_every_key(&self) -> bool {
        self.connection.chat.is_typing() || self.lobby.is_typing()
    }

    fn reads_pads(&self) -> bool {
        let is_covered = self.shows_lobby() || self.shows_status() || self.wants_every_key();
        !is_covered && self.playing.as_ref().is_some_and(Match::reads_pads)
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        match &mut self.playing {
            Some(playing) => playing.draw_picture(context, frame),
            None => self.backdrop.draw(context, frame),
        }
    }

    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        self.advance(context, seconds, false);
        true
    }

    fn recording(&self) -> Option<&Recording> {
        self.playing.as_ref()?.recording()
    }

    fn close(&mut self, context: &mut Context) {
        if let Status::Failed(failure) = self.connection.online.status()
            && self.is_from_command
            && !self.playing.as_ref().is_some_and(Match::has_result)
        {
            context.failure = Some(failure.clone().into());
        }
        self.leave_match(context);
    }
}
