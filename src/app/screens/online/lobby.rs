//! The lobby, which is also the menu of a match that cannot pause.
//!
//! ```text
//! LOBBY                                    the code
//! start, settings    tanks                 chat, which goes under
//! the room           watchers              the list on a narrow screen
//! a line of help
//! ```

use super::PageAction;
use super::connection::{Connection, host_name};
use super::match_settings::Setting;
use super::popup::{Closing, Popup, Subject};
use super::roster::{self, Entry};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::net::{MemberId, Occupant, Online, Presence, Request};
use crate::platform::input::{Button, Key};
use crate::sim::{Controller, Mode, Skill};
use crate::ui::{Canvas, Gesture, Hotspots, Menu, Pen, Rect, Response, Row, color, cycle, font};
use crate::view::soundtrack::InterfaceSound;

const MAX_SIZE: (i32, i32) = (660, 360);
/// The title, the help and a few lines of chat, and the least for the list beside the menu's rows.
const MATCH_MENU_HEIGHT: i32 = 110;
const MATCH_LIST_HEIGHT: i32 = 76;
const GAP: i32 = 3;
const PADDING: i32 = 4;
const TITLE_HEIGHT: i32 = 20;
/// From this width, the chat has a column of its own.
const WIDE: i32 = 590;
const ROSTER_WIDTH: i32 = 232;
const MIN_PICTURE_HEIGHT: i32 = 50;
/// With less room than this, the chat takes the list's place while it is typed in.
const MIN_TYPING_HEIGHT: i32 = 84;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Action(PageAction),
    Ready(bool),
    Setting(Setting),
    Open(Subject),
    Chat,
}

#[derive(Default)]
pub struct LobbyPage {
    menu: Menu,
    /// While the keys are in the list of players, and not in the menu.
    selected_entry: Option<Entry>,
    entries: Hotspots<Entry>,
    /// What only the mouse needs: the code, and the chat's panel.
    buttons: Hotspots<Choice>,
    popup: Option<Popup>,
    knocks_shown: Vec<MemberId>,
    /// The room's name, and its title if this machine's packs have it.
    room: (String, Option<String>),
}

impl LobbyPage {
    pub fn is_typing(&self) -> bool {
        self.popup.as_ref().is_some_and(Popup::is_typing)
    }

    pub fn update(&mut self, connection: &Connection, seconds: f32) {
        let online = &connection.online;
        self.popup.take_if(|popup| !popup.update(online, seconds));
        self.selected_entry
            .take_if(|entry| !roster::entries(online).contains(entry));
        let knocks = Vec::from_iter(online.knocks().iter().map(|knock| knock.id));
        self.knocks_shown.retain(|id| knocks.contains(id));
        if self.popup.is_none()
            && !connection.chat.is_typing()
            && let Some(&id) = knocks.iter().find(|id| !self.knocks_shown.contains(id))
        {
            self.knocks_shown.push(id);
            self.popup = Some(Popup::knock(id));
        }
    }

    fn rows(
        &mut self,
        context: &mut Context,
        online: &Online,
        is_in_match: bool,
    ) -> Vec<Row<Choice>> {
        let lobby = online.lobby();
        let action = |action, label| Row::new(Choice::Action(action), label);
        let mut rows = vec![match is_in_match {
            true => {
                action(PageAction::Resume, "Resume").help("The match goes on behind this menu.")
            }
            false if online.is_host() => start_row(online),
            false if lobby.is_playing => (action(PageAction::Resume, "Waiting for the host")
                .dimmed(true))
            .help("They have not left the match yet."),
            false => ready_row(online),
        }];
        if online.is_host() {
            let help = "Copies the code again, and shows it.";
            rows.push(Row::new(Choice::Open(Subject::Invite), "Invite").help(help));
        }
        if is_in_match {
            if lobby.settings.mode == Mode::Dungeon && lobby.place_of(online.me()).is_some() {
                rows.push(action(PageAction::Recall, "Back to checkpoint"));
            }
            rows.extend([
                action(PageAction::Settings, "Settings"),
                action(PageAction::Keys, "Keys"),
            ]);
        } else {
            let settings = &lobby.settings;
            if self.room.0 != settings.room {
                let is_here = context.assets.room_names().contains(&settings.room);
                let room = is_here
                    .then(|| context.assets.room(&settings.room).ok())
                    .flatten();
                self.room = (settings.room.clone(), room.map(|room| room.title));
            }
            let title = self.room.1.as_ref().unwrap_or(&self.room.0);
            let can_change = online.can_arrange();
            let row = |one: &Setting| one.row(Choice::Setting(*one), settings, title, can_change);
            rows.extend(Setting::of(settings.mode).iter().map(row));
        }
        let help = "Type a line, or choose a phrase: with ▲ and ▼, or a gamepad's LB and RB.";
        rows.push(Row::new(Choice::Chat, "Chat").help(help));
        if is_in_match && online.is_host() {
            let row = Row::new(Choice::Open(Subject::EndMatch), "End the match");
            rows.push(row.help("Takes everyone back to the lobby."));
        }
        let help = match (online.is_host(), is_in_match) {
            (true, true) => {
                "Stops the match for everyone. It is saved, and Online can host it again."
            }
            (true, false) => "Closes the lobby for everyone.",
            (false, true) => "A bot covers for a player who leaves. Rejoin to get your tank back.",
            (false, false) => "",
        };
        rows.push(action(PageAction::Leave, "Leave").help(help));
        rows
    }

    pub fn handle(
        &mut self,
        context: &mut Context,
        connection: &mut Connection,
        is_in_match: bool,
        gesture: Gesture,
    ) -> Option<PageAction> {
        if let Some(popup) = &mut self.popup {
            let closing = popup.handle(context, connection, gesture)?;
            self.popup = None;
            return match closing {
                Closing::With(action) => Some(action),
                Closing::Done => None,
            };
        }
        let rows = self.rows(context, &connection.online, is_in_match);
        if let Gesture::Click(Button::Left, at) = gesture
            && let Some(choice) = self.buttons.at(at)
        {
            return self.choose(context, connection, choice, 1);
        }
        let before = self.selected_entry;
        if let Some(entry) = self.picked_entry(gesture) {
            context.soundtrack.play(InterfaceSound::Select);
            match entry {
                Entry::AddBot => {
                    let bot = Occupant::Computer(Controller::Bot(Skill::Gunner));
                    connection.online.request(Request::AddPlace(bot));
                }
                _ => self.popup = Some(Popup::new(Subject::Entry(entry))),
            }
            return None;
        }
        self.move_focus(&connection.online, &rows, gesture);
        if self.selected_entry != before {
            context.soundtrack.play(InterfaceSound::Move);
        }
        if before.or(self.selected_entry).is_some() {
            return None;
        }
        match context.operate(&mut self.menu, &rows, gesture)? {
            Response::Picked(choice, step) => {
                return self.choose(context, connection, choice, step);
            }
            Response::Back if is_in_match => return Some(PageAction::Resume),
            Response::Back => self
                .menu
                .select_id(&rows, Choice::Action(PageAction::Leave)),
            Response::Moved => {}
        }
        None
    }

    fn picked_entry(&self, gesture: Gesture) -> Option<Entry> {
        match gesture {
            Gesture::Click(Button::Left, at) => self.entries.at(at),
            Gesture::Key {
                key,
                is_repeat: false,
            } => {
                (self.selected_entry).filter(|_| matches!(key.in_menus(), Key::Enter | Key::Space))
            }
            _ => None,
        }
    }

    /// Right, from a row with no value to change, leads to the players, and left leads back.
    fn move_focus(&mut self, online: &Online, rows: &[Row<Choice>], gesture: Gesture) {
        let entries = roster::entries(online);
        let is_on_value =
            matches!(self.menu.selected(rows), Some(Choice::Setting(_))) && online.can_arrange();
        self.selected_entry = match (gesture, self.selected_entry) {
            (Gesture::Pointer { at, .. }, _) if self.menu.is_at(rows, at) => None,
            (Gesture::Pointer { at, .. }, entry) => self.entries.at(at).or(entry),
            (Gesture::Key { key, .. }, Some(entry)) => match key.in_menus() {
                Key::Up | Key::Char('w') => Some(cycle(&entries, &entry, -1)),
                Key::Down | Key::Char('s') => Some(cycle(&entries, &entry, 1)),
                Key::Left | Key::Char('a') | Key::Tab | Key::Escape => None,
                _ => Some(entry),
            },
            (Gesture::Key { key, .. }, None) => {
                let is_right = matches!(key.in_menus(), Key::Right | Key::Char('d'));
                (key == Key::Tab || (is_right && !is_on_value)).then(|| Entry::Person(online.me()))
            }
            (_, entry) => entry,
        };
    }

    fn choose(
        &mut self,
        context: &mut Context,
        connection: &mut Connection,
        choice: Choice,
        step: i32,
    ) -> Option<PageAction> {
        let online = &mut connection.online;
        match choice {
            Choice::Action(action) => return Some(action),
            Choice::Ready(is_ready) => online.request(Request::Ready(is_ready)),
            Choice::Setting(setting) if online.can_arrange() => {
                let mut settings = online.lobby().settings.clone();
                setting.change(context, &mut settings, step);
                online.request(Request::Settings(settings));
            }
            Choice::Setting(_) => {}
            Choice::Open(subject) => {
                if subject == Subject::Invite {
                    connection.copy_code(context);
                }
                self.popup = Some(Popup::new(subject));
            }
            Choice::Chat => connection.chat.open(),
        }
        None
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        connection: &mut Connection,
        is_in_match: bool,
        canvas: &mut Canvas,
    ) {
        if let Some(popup) = &mut self.popup {
            return popup.draw(canvas, connection);
        }
        let rows = self.rows(context, &connection.online, is_in_match);
        self.buttons = Hotspots::default();
        canvas.tint(canvas.bounds(), color::INK, 0.35);
        // Over a match it is no taller than it need be, so that the play stays in view.
        let height = match is_in_match {
            true => MATCH_MENU_HEIGHT + roster::height(&connection.online).max(MATCH_LIST_HEIGHT),
            false => MAX_SIZE.1,
        };
        let screen = canvas.bounds().inset(PADDING, PADDING);
        let mut page = screen.middle(MAX_SIZE.0, height);
        self.draw_title(canvas, page.cut_top(TITLE_HEIGHT), connection, is_in_match);
        let is_wide = page.width >= WIDE;
        let help = page.cut_bottom(if is_wide { 1 } else { 2 } * font::LINE_HEIGHT + 4);
        canvas.tint(help.bottom(help.height - 2), color::INK, 0.6);
        let words = match self.selected_entry {
            Some(entry) => describe(&connection.online, entry),
            None => self.menu.help(&rows),
        };
        let line = help.bottom(help.height - 3).inset(5, 0);
        canvas.paragraph(line, words, Pen::new(color::QUIET));

        let narrow_width = (page.width - ROSTER_WIDTH).min(200);
        let left = page.cut_left(if is_wide { 186 } else { narrow_width });
        page.cut_left(GAP);
        canvas.panel(left);
        let mut inside = left.inset(2, PADDING);
        let has_keys = !connection.chat.is_typing();
        self.menu.has_focus = has_keys && self.selected_entry.is_none();
        let menu = inside.cut_top(rows.len() as i32 * self.menu.row_height());
        self.menu.draw(canvas, menu, &rows);
        if !is_in_match && connection.online.lobby().settings.mode != Mode::Dungeon {
            self.draw_room(context, canvas, inside.inset(PADDING, 2));
        }

        let list_height = roster::height(&connection.online) + 2 * PADDING;
        let is_crowded = page.height - list_height - GAP < MIN_TYPING_HEIGHT;
        let (list, chat) = match is_wide {
            true => (
                Some(page.cut_left(ROSTER_WIDTH)),
                page.right(page.width - GAP),
            ),
            false if is_crowded && connection.chat.is_typing() => (None, page),
            false => (
                Some(page.cut_top(list_height)),
                page.bottom(page.height - GAP),
            ),
        };
        if let Some(list) = list {
            canvas.panel(list);
            let selected = self.selected_entry.filter(|_| has_keys);
            self.entries =
                roster::draw(canvas, list.inset(2, PADDING), &connection.online, selected);
        }
        canvas.rimmed_panel(chat, if has_keys { color::STEEL } else { color::COOL });
        self.buttons.add(canvas, chat, Choice::Chat);
        let prompt = match context.settings.keys.shows_pad() {
            true => "Choose Chat to talk".to_owned(),
            false => format!("{} to chat", context.settings.keys.caps(&[KeyAction::Chat])),
        };
        connection
            .chat
            .draw_in(canvas, chat.inset(PADDING, 2), &prompt);
    }

    fn draw_title(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        connection: &Connection,
        is_in_match: bool,
    ) {
        let (online, mut area) = (&connection.online, area.top(TITLE_HEIGHT - GAP));
        let title = if is_in_match { "MATCH" } else { "LOBBY" };
        let corner = area.cut_left(80).inset(2, 0);
        canvas.text(corner, title, Pen::new(color::AMBER).size(2));
        if !online.is_host() {
            let words = format!("Hosted by {}", host_name(online.lobby()));
            canvas.text(area.inset(2, 0), &words, Pen::new(color::TEXT).right());
            return;
        }
        // The code itself stays out of sight, and so out of pictures and streams.
        let (words, color) = match connection.is_copied {
            true if online.has_relay() => ("✓ Code copied: send it to a friend", color::GOOD),
            true => ("✓ Code copied: for this network only", color::AMBER),
            false => ("Show the code", color::TEXT),
        };
        let button = area.right(font::width(words) + 16);
        canvas.rimmed_panel(button, color);
        canvas.text(button, words, Pen::new(color).centred());
        self.buttons
            .add(canvas, button, Choice::Open(Subject::Invite));
    }

    fn draw_room(&self, context: &mut Context, canvas: &mut Canvas, area: Rect) {
        let place = area.bottom(area.height.min(area.width * 9 / 16));
        if place.height < MIN_PICTURE_HEIGHT {
            return;
        }
        if self.room.1.is_some() {
            let packs = context.packs().to_vec();
            context.previews.draw(canvas, place, &packs, &self.room.0);
        } else {
            let words = "Your packs lack this room. Its shape comes from the host, in plain looks.";
            canvas.paragraph(place, words, Pen::new(color::DISABLED).centred());
        }
    }
}

fn start_row(online: &Online) -> Row<Choice> {
    let lobby = online.lobby();
    let row = |label| Row::new(Choice::Action(PageAction::Start), label);
    if lobby.is_fixed {
        return row("Start now")
            .help("It starts when everyone is here. Start now, and bots cover for the rest.");
    }
    let guests = lobby.members.iter().filter(|member| {
        member.id != MemberId::HOST
            && member.presence == Presence::Here
            && lobby.place_of(member.id).is_some()
    });
    let unready: Vec<_> = guests.filter(|guest| !guest.is_ready).collect();
    let setup = lobby.setup(0);
    let help = match (&setup, &unready[..]) {
        (Err(_), _) if lobby.places.len() < 2 => {
            "Wait for a friend, or press ▶ and add a bot.".into()
        }
        (Err(error), _) => format!("Not yet: {error:#}."),
        (_, []) => "Everyone is ready.".into(),
        (_, [one]) => format!("{} is not ready, but you need not wait.", one.name),
        (_, many) => format!("{} are not ready, but you need not wait.", many.len()),
    };
    match setup {
        Ok(_) => row("Start").note("▶").help(help),
        Err(_) => row("Start").dimmed(true).help(help),
    }
}

fn ready_row(online: &Online) -> Row<Choice> {
    let lobby = online.lobby();
    let is_ready = lobby.member(online.me()).is_some_and(|me| me.is_ready);
    (Row::new(Choice::Ready(!is_ready), "I am ready").note(if is_ready { "✓" } else { "" }))
        .help("The host starts the match. Press ▶ for your name, colour and team.")
}

fn describe(online: &Online, entry: Entry) -> &'static str {
    let is_open = online.lobby().is_open();
    match entry {
        Entry::AddBot => "Bots are played by the host's computer.",
        Entry::Knock(_) => "Asks to join from your network. Choose to answer.",
        Entry::Person(id) if id == online.me() && is_open => {
            "You. Choose to change your name, colour or team, or to play or watch."
        }
        Entry::Person(id) if id == online.me() => "You.",
        Entry::Person(_) if online.is_host() && is_open => {
            "Choose to set their team, or to mute or kick them."
        }
        Entry::Person(_) if online.is_host() => "Choose to mute or kick them.",
        Entry::Place(_) if online.is_host() && is_open => "Choose to change or remove it.",
        _ => "",
    }
}
