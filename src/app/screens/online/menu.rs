//! The Online menu: host, join by a code, or choose a game on the local network.
//!
//! Opening it starts the search of the local network, which is the first thing that the game sends.

use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::history::{self, HostedMatch};
use super::{OnlineScreen, Options};
use crate::app::screens::player_editor::PlayerEditor;
use crate::app::screens::{Dialog, game_screen, page};
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::net::discovery::{Browser, LocalGame};
use crate::net::{Invite, Plan, Relay, Settings};
use crate::platform::clipboard;
use crate::sim::Save;
use crate::storage::Slot;
use crate::ui::{Canvas, FieldResponse, Gesture, Menu, Response, Row, TextField, color, cycle};
use crate::view::soundtrack::InterfaceSound;

const WIDTH: i32 = 388;
const MIN_ROWS: usize = 10;
/// Room for a code with a sentence around it.
const MAX_TYPED_LETTERS: usize = 1000;
const NO_RELAY: &str = "none";
const PASTE_KEYS: &str = if cfg!(target_os = "macos") {
    "Cmd+V"
} else {
    "Ctrl+V"
};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Host,
    Join,
    Rejoin,
    HostAgain(usize),
    Nearby(usize),
    Searching,
    Watch,
    Profile,
    Relay,
    RelayAddress,
    Back,
}

#[derive(Clone, Copy, PartialEq)]
enum RelayKind {
    Public,
    Own,
    None,
}

pub struct OnlineMenu {
    menu: Menu,
    browser: Result<Browser>,
    last_invite: Option<Invite>,
    hosted: Vec<HostedMatch>,
    reading_saves: Option<JoinHandle<Vec<HostedMatch>>>,
    is_watching: bool,
    relay: RelayKind,
    /// Kept while the other kinds are looked at.
    own_relay: String,
    /// The row whose text is being typed.
    typing: Option<(Choice, TextField)>,
    /// Why what was typed or pasted is of no use.
    error: String,
}

fn host(context: &mut Context, plan: Plan, slot: Slot) -> Next {
    let screen = OnlineScreen::host(context, Options::default(), plan, slot);
    Next::start(context, screen)
}

pub fn join_by_code(context: &mut Context, invite: Invite, is_watching: bool) -> Next {
    let options = Options {
        is_watching,
        ..Options::default()
    };
    let screen = OnlineScreen::join(context, options, invite);
    Next::start(context, screen)
}

/// Continue asks first, since nothing may go online unless the player says so.
pub fn offer_to_host_again(save: Save, slot: Slot) -> Dialog {
    let (for_online, own_slot, mut for_here) = (save.clone(), slot.clone(), save);
    for_here.hosting = None;
    (Dialog::new("A network match", color::AMBER).closable())
        .line("Hosted again, it has the same code and the same seats.")
        .button("Host it again", move |context| {
            host(context, Plan::Again(for_online.clone()), own_slot.clone())
        })
        .button("Play at this keyboard", move |context| {
            let session = Session::kept_in(Game::resume(for_here.clone()), slot.clone());
            Next::Start(game_screen(context, session, None))
        })
        .button("Back", |_| Next::Close)
}

impl OnlineMenu {
    pub fn new(context: &mut Context) -> Self {
        let saves = context.storage.unfinished().to_vec();
        let (relay, own_relay) = match Relay::parse(&context.settings.relay) {
            Ok(Relay::Public) => (RelayKind::Public, String::new()),
            Ok(Relay::None) => (RelayKind::None, String::new()),
            _ => (RelayKind::Own, context.settings.relay.clone()),
        };
        Self {
            menu: Menu::default(),
            browser: Browser::start(),
            last_invite: history::last_invite(context),
            hosted: Vec::new(),
            reading_saves: Some(thread::spawn(|| history::hosted_matches(saves))),
            is_watching: false,
            relay,
            own_relay,
            typing: None,
            error: String::new(),
        }
    }

    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let join = Row::new(Choice::Join, "Join with a code")
            .note(PASTE_KEYS)
            .help("Copy the code that your friend sent, then choose this or just paste it.");
        let mut rows = vec![
            (Row::new(Choice::Host, "Host a game").note("▶"))
                .help("Opens a lobby and copies its code, for you to send to your friends."),
            self.typed_in(Choice::Join, join),
        ];
        if self.last_invite.is_some() {
            let help = "If its match is still on, you get your tank back.";
            rows.push(Row::new(Choice::Rejoin, "Rejoin the last game").help(help));
        }
        for (index, HostedMatch { entry, people }) in self.hosted.iter().enumerate() {
            let row = Row::new(
                Choice::HostAgain(index),
                format!("Host again: {}", entry.title()),
            );
            let help = format!("The same code and the same seats: {}.", people.join(", "));
            rows.push(row.note(entry.age()).help(help));
        }
        rows.push(Row::heading("On this network"));
        rows.extend(self.nearby_rows());
        rows.push(Row::heading("You"));
        rows.extend(self.own_rows(context));
        rows.push(Row::new(Choice::Back, "Back"));
        rows
    }

    fn nearby_rows(&self) -> Vec<Row<Choice>> {
        let (label, help) = match &self.browser {
            Ok(browser) if !browser.games().is_empty() => {
                let row = |(index, LocalGame { advert, .. }): (usize, &LocalGame)| {
                    (Row::new(Choice::Nearby(index), &advert.host).note(&advert.summary))
                        .help("Asks its host to let you in. It needs no code.")
                };
                return browser.games().iter().enumerate().map(row).collect();
            }
            Ok(_) => (
                "No games yet",
                "Games that are hosted on your network appear here. If one does not, \
                 use its code."
                    .to_owned(),
            ),
            Err(error) => ("Not searching", format!("{error:#}.")),
        };
        vec![Row::new(Choice::Searching, label).dimmed(true).help(help)]
    }

    fn own_rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let settings = &context.settings;
        let name = Some(settings.name.trim()).filter(|name| !name.is_empty());
        let (relay, about) = match self.relay {
            RelayKind::Public => (
                "Public",
                "A relay introduces computers behind routers. The public ones see addresses, \
                 but not the game.",
            ),
            RelayKind::Own => ("Your own", "An iroh relay that you run or trust."),
            RelayKind::None => (
                "None",
                "Only for games on this network. No relay is contacted.",
            ),
        };
        let mut rows = vec![
            (Row::new(Choice::Profile, "Name and colour").note(name.unwrap_or("No name yet")))
                .badge(0, color::from_rgb(settings.color.rgb())),
            Row::new(Choice::Watch, "Join as")
                .choice(if self.is_watching {
                    "Watcher"
                } else {
                    "Player"
                })
                .help("A player who finds no free tank watches too."),
            Row::new(Choice::Relay, "Relay").choice(relay).help(about),
        ];
        if self.relay == RelayKind::Own {
            let address = Some(self.own_relay.as_str()).filter(|address| !address.is_empty());
            let row = (Row::new(Choice::RelayAddress, "Its address"))
                .note(address.unwrap_or("None yet"))
                .help("Such as https://relay.example.org");
            rows.push(self.typed_in(Choice::RelayAddress, row));
        }
        rows
    }

    fn typed_in(&self, choice: Choice, row: Row<Choice>) -> Row<Choice> {
        match &self.typing {
            Some((typed, field)) if *typed == choice => row.field(field),
            _ => row,
        }
    }

    fn choose(&mut self, context: &mut Context, choice: Choice, step: i32) -> Next {
        match choice {
            Choice::Host => return host(context, Plan::Open(Settings::default()), Slot::default()),
            Choice::Join => return self.join(context, &clipboard::text(), "The clipboard"),
            Choice::Rejoin if let Some(invite) = self.last_invite.clone() => {
                return join_by_code(context, invite, self.is_watching);
            }
            Choice::HostAgain(index) => {
                let resumed = context.storage.resume(&self.hosted.remove(index).entry);
                if let Some((save, slot)) = context.report(resumed) {
                    return host(context, Plan::Again(save), slot);
                }
            }
            Choice::Nearby(index) if let Ok(browser) = &self.browser => {
                let game = &browser.games()[index];
                let invite = Invite::nearby(game.advert.key, game.addresses.clone());
                if let Some(invite) = context.report(invite) {
                    return join_by_code(context, invite, self.is_watching);
                }
            }
            Choice::Watch => self.is_watching ^= true,
            Choice::Profile => return Next::open(PlayerEditor::own_profile(context)),
            Choice::Relay => {
                let kinds = [RelayKind::Public, RelayKind::None, RelayKind::Own];
                self.relay = cycle(&kinds, &self.relay, step);
                self.store_relay(context);
            }
            Choice::RelayAddress => self.start_typing(choice, &self.own_relay.clone()),
            Choice::Back => return Next::Close,
            Choice::Rejoin | Choice::Nearby(_) | Choice::Searching => {}
        }
        Next::Stay
    }

    /// With no code in the text, it says why and opens the field.
    fn join(&mut self, context: &mut Context, text: &str, source: &str) -> Next {
        self.error = match text.parse::<Invite>() {
            Ok(invite) => return join_by_code(context, invite, self.is_watching),
            Err(_) if text.is_empty() => {
                format!("{source} is empty. Copy the host's code and paste it here.")
            }
            Err(error) => format!("{source}: {error:#}"),
        };
        context.soundtrack.play(InterfaceSound::Refuse);
        self.menu.select_id(&self.rows(context), Choice::Join);
        self.start_typing(Choice::Join, "");
        Next::Stay
    }

    fn start_typing(&mut self, choice: Choice, text: &str) {
        self.typing = Some((choice, TextField::new(text, MAX_TYPED_LETTERS)));
    }

    fn finish_typing(&mut self, context: &mut Context, choice: Choice, text: String) -> Next {
        match choice {
            _ if text.is_empty() => {}
            Choice::Join => return self.join(context, &text, "That text"),
            _ if let Err(error) = Relay::parse(&text) => {
                self.error = format!("{error:#}");
                self.start_typing(choice, &text);
            }
            _ => {
                self.own_relay = text;
                self.store_relay(context);
            }
        }
        Next::Stay
    }

    /// Until their own relay has an address, the player has none rather than the public ones.
    fn store_relay(&self, context: &mut Context) {
        context.settings.relay = match self.relay {
            RelayKind::Public => String::new(),
            RelayKind::Own if !self.own_relay.is_empty() => self.own_relay.clone(),
            RelayKind::Own | RelayKind::None => NO_RELAY.to_owned(),
        };
    }
}

impl Screen for OnlineMenu {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if let Some((choice, field)) = &mut self.typing {
            let Some(response) = field.handle(gesture) else {
                return Next::Stay;
            };
            let (choice, text) = (*choice, field.text());
            (self.typing, self.error) = (None, String::new());
            return match response {
                FieldResponse::Accepted => self.finish_typing(context, choice, text),
                FieldResponse::Cancelled => Next::Stay,
            };
        }
        if gesture == Gesture::Paste {
            return self.choose(context, Choice::Join, 1);
        }
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(choice, step)) => self.choose(context, choice, step),
            Some(Response::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context, _: f32) -> Next {
        // Rows come and go by themselves here, and must not take the selection from its own.
        let selected = self.menu.selected(&self.rows(context));
        if let Ok(browser) = &mut self.browser {
            browser.poll();
        }
        if let Some(reading) = self.reading_saves.take_if(|reading| reading.is_finished()) {
            self.hosted = reading.join().unwrap_or_default();
        }
        let rows = self.rows(context);
        if let Some(choice) = selected.filter(|choice| *choice != Choice::Searching) {
            self.menu.select_id(&rows, choice);
        }
        // A whole code needs no Enter.
        match &self.typing {
            Some((Choice::Join, field)) if let Ok(invite) = field.text().parse() => {
                self.typing = None;
                join_by_code(context, invite, self.is_watching)
            }
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(context);
        let help = Some(self.error.as_str()).filter(|error| !error.is_empty());
        let height = rows.len().max(MIN_ROWS) as i32 * self.menu.row_height();
        let help = help.unwrap_or(self.menu.help(&rows));
        let inside = page::draw_around(canvas, (WIDTH, height), "Online", help);
        self.menu.draw(canvas, inside, &rows);
    }

    fn wants_every_key(&self) -> bool {
        self.typing.is_some()
    }
}
