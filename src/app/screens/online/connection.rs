//! The link to the others, with what the app keeps beside it: the chat, and a host's advert.

use anyhow::{Context as _, Result};

use super::chat::Chat;
use super::history;
use crate::app::{Context, fresh_seed};
use crate::net::discovery::{Advert, Advertiser};
use crate::net::{self, Invite, Lobby, MemberId, Online, Plan, Profile, Relay, Status};
use crate::platform::clipboard;
use crate::sim::{Mode, Skill};
use crate::ui::{Color, color};
use crate::view::soundtrack::InterfaceSound;

pub struct Connection {
    pub online: Online,
    pub chat: Chat,
    /// Whether the code reached the clipboard.
    pub is_copied: bool,
    options: Options,
    /// While the game is in the local network's list.
    advertiser: Option<Advertiser>,
    has_connected: bool,
    classic_matches: usize,
    knocks_heard: Vec<MemberId>,
}

/// What is chosen for one game, over the player's settings.
#[derive(Clone, Default)]
pub struct Options {
    pub relay: Option<Relay>,
    pub bot: Option<Skill>,
    pub is_watching: bool,
}

impl Options {
    fn relay(&self, context: &Context) -> Result<Relay> {
        (self.relay.clone()).map_or_else(|| context.settings.parsed_relay(), Ok)
    }

    fn profile(&self, context: &Context) -> Profile {
        let settings = &context.settings;
        Profile {
            name: settings.name.trim().to_owned(),
            color: Some(settings.color.rgb()),
            tank: Some(settings.tank.clone()).filter(|tank| !tank.is_empty()),
            look: Some(settings.look.clone()).filter(|look| !look.is_empty()),
            bot: self.bot,
        }
    }
}

impl Connection {
    pub fn host(context: &Context, options: Options, plan: Plan) -> Result<Self> {
        let (relay, profile) = (options.relay(context)?, options.profile(context));
        let online = Online::host(context.storage.data(), &relay, profile, plan)?;
        Ok(Self::new(online, options))
    }

    pub fn join(context: &Context, options: Options, invite: Invite) -> Result<Self> {
        let (relay, profile) = (options.relay(context)?, options.profile(context));
        let home = context.storage.data();
        let online = Online::join(home, &relay, profile, invite, options.is_watching)?;
        Ok(Self::new(online, options))
    }

    fn new(online: Online, options: Options) -> Self {
        Self {
            online,
            chat: Chat::default(),
            is_copied: false,
            options,
            advertiser: None,
            has_connected: false,
            classic_matches: 0,
            knocks_heard: Vec::new(),
        }
    }

    pub fn poll(&mut self, context: &mut Context, seconds: f32) {
        self.online.poll();
        self.chat.advance(seconds);
        if matches!(self.online.status(), Status::Connected) && !self.has_connected {
            self.has_connected = true;
            self.on_first_connection(context);
        }
        for notice in self.online.take_notices() {
            self.chat.add_news(notice, color::QUIET);
            context.soundtrack.play(InterfaceSound::Move);
        }
        // The lines that nobody said have come as notices.
        for line in self.online.take_chat() {
            if let Some(id) = line.from {
                let color = member_color(self.online.lobby(), id);
                self.chat.add_speech(&line.name, color, line.text);
                context.soundtrack.play(InterfaceSound::Move);
            }
        }
        let knocks = Vec::from_iter(self.online.knocks().iter().map(|knock| knock.id));
        if knocks.iter().any(|id| !self.knocks_heard.contains(id)) {
            context.soundtrack.play(InterfaceSound::Star);
        }
        self.knocks_heard = knocks;
        let advert = self.advertiser.as_ref().and_then(|_| self.advert());
        if let (Some(advertiser), Some(advert)) = (&mut self.advertiser, advert) {
            context.report(advertiser.show(advert));
        }
    }

    fn on_first_connection(&mut self, context: &mut Context) {
        if !self.online.is_host() {
            return history::remember(context, &self.online);
        }
        self.copy_code(context);
        if self.is_copied {
            let news = "The code is copied. Send it to a friend, who chooses Online and pastes it.";
            self.chat.add_news(news, color::GOOD);
        }
        if !net::is_loopback() {
            self.set_listed(context, true);
        }
    }

    pub fn copy_code(&mut self, context: &mut Context) {
        if let Some(invite) = self.online.invite() {
            let copied = clipboard::set_text(&invite.to_string())
                .context("The code is not copied, but Invite shows it");
            self.is_copied = context.report(copied).is_some();
        }
    }

    pub fn is_listed(&self) -> bool {
        self.advertiser.is_some()
    }

    pub fn set_listed(&mut self, context: &mut Context, is_listed: bool) {
        let start = || Advertiser::start().context("The game is not listed on this network");
        self.advertiser = is_listed
            .then(start)
            .and_then(|started| context.report(started));
        self.online.set_listed(self.advertiser.is_some());
    }

    fn advert(&self) -> Option<Advert> {
        let (key, port) = self.online.local_endpoint()?;
        let lobby = self.online.lobby();
        let state = match lobby.members.len() {
            _ if lobby.is_playing => "under way".to_owned(),
            1 => "1 person".to_owned(),
            count => format!("{count} people"),
        };
        Some(Advert {
            key,
            port,
            host: host_name(lobby).to_owned(),
            summary: format!("{}, {state}", lobby.settings.mode.title()),
        })
    }

    /// The world is made from the host's packs, and travels whole.
    pub fn start_match(&mut self, context: &mut Context) -> Result<()> {
        let lobby = self.online.lobby();
        if lobby.is_fixed && !lobby.is_playing {
            return self.online.start_now();
        }
        let (setup, assets) = (lobby.setup(fresh_seed())?, &mut context.assets);
        let mut world = match setup.mode {
            Mode::Dungeon => assets.dungeon(&setup)?,
            _ if lobby.settings.tours => {
                assets.tour(&lobby.settings.room, &assets.room_names(), &setup)?
            }
            _ => assets.tour(&lobby.settings.room, &[], &setup)?,
        };
        // One hit can win Classic, so the first shot goes round.
        if setup.mode == Mode::Classic {
            world = world.opened_by(self.classic_matches % setup.players.len());
            self.classic_matches += 1;
        }
        self.online.start(world)
    }

    pub fn join_again(&mut self, context: &Context) -> Result<()> {
        let invite = self.online.invite().context("There is no code to try")?;
        *self = Self::join(context, self.options.clone(), invite.clone())?;
        Ok(())
    }
}

pub fn host_name(lobby: &Lobby) -> &str {
    (lobby.member(MemberId::HOST)).map_or("the host", |host| &host.name)
}

/// Their tank's colour, lifted a little so that the darker ones read as text.
pub fn text_color(rgb: [u8; 3]) -> Color {
    color::mix(color::from_rgb(rgb), color::WHITE, 0.15)
}

fn member_color(lobby: &Lobby, id: MemberId) -> Color {
    (lobby.place_of(id)).map_or(color::COOL, |place| text_color(lobby.places[place].color))
}
