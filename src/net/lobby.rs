//! Who is in a game, who drives which tank, and what will be played. The host's copy is the true
//! one: it applies everyone's requests, and sends the result to all.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::chat::plain;
use super::limits::{MAX_GUESTS, MAX_LABEL_CHARS, MAX_NAME_CHARS};
use super::link::Route;
use crate::assets::Assets;
use crate::sim::{Controller, Mode, Player, Setup, Skill, TankIndex, World};

/// Drives the tank of a player who has dropped.
pub(super) const COVERING_BOT: Controller = Controller::Bot(Skill::Gunner);

/// How a player wishes to appear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub color: Option<[u8; 3]>,
    pub tank: Option<String>,
    pub look: Option<String>,
    /// A bot on the player's own machine plays for them.
    pub bot: Option<Skill>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub mode: Mode,
    pub room: String,
    pub rounds: u32,
    /// A Tournament moves on to other rooms.
    pub tours: bool,
    pub wind: bool,
    pub blocks: Option<usize>,
    pub floor: u32,
    pub turn_seconds: Option<u32>,
}

impl Settings {
    pub const MIN_TURN_SECONDS: u32 = 5;
    pub const MAX_TURN_SECONDS: u32 = 600;

    pub(super) fn of(world: &World, turn_seconds: Option<u32>) -> Settings {
        let setup = &world.setup;
        Settings {
            mode: setup.mode,
            room: world.level.name.clone(),
            rounds: setup.rounds,
            tours: !world.tour.is_empty(),
            wind: setup.wind,
            blocks: setup.blocks,
            floor: setup.floor,
            turn_seconds,
        }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let usual = Setup::new(Mode::Tournament, &[], 0);
        Settings {
            mode: Mode::Classic,
            room: Assets::DEFAULT_ROOM.to_owned(),
            rounds: usual.rounds,
            tours: true,
            wind: usual.wind,
            blocks: usual.blocks,
            floor: usual.floor,
            turn_seconds: None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(pub u32);

impl MemberId {
    pub const HOST: MemberId = MemberId(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    Silent,
    /// A bot drives their tank until they return.
    Gone,
}

/// The host or a guest. One who has no place watches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub name: String,
    pub presence: Presence,
    /// Between them and the host.
    pub route: Option<Route>,
    pub is_muted: bool,
    pub is_ready: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Open,
    Computer(Controller),
    Member(MemberId),
}

/// One tank of the match to come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub occupant: Occupant,
    pub name: String,
    pub color: [u8; 3],
    pub team: Option<u8>,
    pub tank: Option<String>,
    pub look: Option<String>,
}

impl Place {
    pub(super) fn of(player: &Player, occupant: Occupant) -> Place {
        Place {
            occupant,
            name: player.name.clone(),
            color: player.color,
            team: player.team,
            tank: player.tank.clone(),
            look: player.look.clone(),
        }
    }

    pub(super) fn apply_to(&self, player: &mut Player) {
        (player.name, player.color) = (self.name.clone(), self.color);
        (player.tank, player.look) = (self.tank.clone(), self.look.clone());
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Say(String),
    Rename(String),
    Ready(bool),
    Sit,
    Watch,
    /// These two are for one's own place. The host may change any.
    Color {
        place: TankIndex,
        color: [u8; 3],
    },
    Team {
        place: TankIndex,
        team: Option<u8>,
    },

    /// From here on, only the host is obeyed.
    Settings(Settings),
    AddPlace(Occupant),
    SetPlace {
        place: TankIndex,
        occupant: Occupant,
    },
    RemovePlace(TankIndex),
    Kick(MemberId),
    Mute(MemberId, bool),
    Admit(MemberId),
    Refuse(MemberId),
    ReturnToLobby,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub settings: Settings,
    /// In the order of the match's tanks.
    pub places: Vec<Place>,
    pub members: Vec<Member>,
    pub is_playing: bool,
    /// The match was made beforehand, so its settings and places cannot change.
    pub is_fixed: bool,
}

impl Lobby {
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    pub fn place_of(&self, id: MemberId) -> Option<TankIndex> {
        (self.places.iter()).position(|place| place.occupant == Occupant::Member(id))
    }

    pub fn is_color_free(&self, color: [u8; 3]) -> bool {
        self.places.iter().all(|place| place.color != color)
    }

    /// Whether places and settings can change now.
    pub fn is_open(&self) -> bool {
        !self.is_playing && !self.is_fixed
    }

    pub fn max_places(&self) -> usize {
        match self.settings.mode {
            Mode::Dungeon => 2,
            _ => *Setup::PLAYERS.end(),
        }
    }

    /// The match that these settings and places make, or why they make none.
    pub fn setup(&self, seed: u64) -> Result<Setup> {
        let (settings, mode) = (&self.settings, self.settings.mode);
        let mut setup = Setup::new(mode, &[], seed);
        for place in &self.places {
            let controller = match place.occupant {
                Occupant::Open => {
                    bail!("a place is still open; wait for a player, give it to a bot or remove it")
                }
                Occupant::Computer(controller) => controller,
                Occupant::Member(_) => Controller::Human,
            };
            let mut player = Player::new(setup.players.len(), controller);
            place.apply_to(&mut player);
            player.team = place.team.filter(|_| mode != Mode::Dungeon);
            setup.players.push(player);
        }
        match mode {
            Mode::Dungeon => setup.floor = settings.floor,
            _ => setup.blocks = settings.blocks,
        }
        if mode == Mode::Tournament {
            (setup.rounds, setup.wind) = (settings.rounds, settings.wind);
        }
        setup.check()?;
        Ok(setup)
    }

    pub(super) fn open_places(&self) -> usize {
        (self.places.iter())
            .filter(|place| place.occupant == Occupant::Open)
            .count()
    }

    /// Adds a watcher, whose name nobody else has.
    pub(super) fn add_member(&mut self, id: MemberId, name: &str) {
        self.members.push(Member {
            id,
            name: String::new(),
            presence: Presence::Here,
            route: None,
            is_muted: false,
            is_ready: false,
        });
        self.rename(id, name);
    }

    pub(super) fn remove_member(&mut self, id: MemberId) {
        self.unseat(id);
        self.members.retain(|member| member.id != id);
    }

    pub(super) fn rename(&mut self, id: MemberId, wanted: &str) {
        let wanted = match plain(wanted, MAX_NAME_CHARS) {
            name if !name.is_empty() => name,
            _ if let Some(place) = self.place_of(id) => Player::new(place, Controller::Human).name,
            _ if id == MemberId::HOST => "Host".to_owned(),
            _ => "Watcher".to_owned(),
        };
        let is_free = |name: &String| {
            (self.members.iter()).all(|other| other.id == id || other.name != *name)
        };
        let numbered =
            (2..).map(|number| format!("{} {number}", plain(&wanted, MAX_NAME_CHARS - 3)));
        let mut names = std::iter::once(wanted.clone()).chain(numbered);
        let name = names.find(is_free).unwrap_or_default();
        if let Some(place) = self.place_of(id) {
            self.places[place].name.clone_from(&name);
        }
        if let Some(member) = self.member_mut(id) {
            member.name = name;
        }
    }

    /// Gives a watcher an open place, or else a new one, if there can be either.
    pub(super) fn seat(&mut self, id: MemberId, profile: &Profile) {
        let Some(name) = self.member(id).map(|member| member.name.clone()) else {
            return;
        };
        if self.is_playing || self.place_of(id).is_some() {
            return;
        }
        let open = (self.places.iter()).position(|place| place.occupant == Occupant::Open);
        let Some(index) = open.or_else(|| self.add_place(Occupant::Open)) else {
            return;
        };
        let color = profile.color.filter(|color| self.is_color_free(*color));
        let place = &mut self.places[index];
        (place.occupant, place.name) = (Occupant::Member(id), name);
        place.color = color.unwrap_or(place.color);
        place.tank = plain_label(&profile.tank).or(place.tank.take());
        place.look = plain_label(&profile.look).or(place.look.take());
    }

    /// A match that is under way keeps the tank, for a bot.
    fn unseat(&mut self, id: MemberId) {
        let Some(place) = self.place_of(id) else {
            return;
        };
        if self.is_playing {
            self.places[place].occupant = Occupant::Computer(COVERING_BOT);
        } else if self.is_fixed {
            self.set_place(place, Occupant::Open);
        } else {
            self.places.remove(place);
        }
    }

    fn add_place(&mut self, occupant: Occupant) -> Option<TankIndex> {
        let index = self.places.len();
        if self.is_fixed || index >= self.max_places() {
            return None;
        }
        let mut colors = Player::COLORS.into_iter();
        let color = colors.find(|color| self.is_color_free(*color))?;
        self.places.push(Place {
            occupant,
            name: String::new(),
            color,
            team: None,
            tank: None,
            look: None,
        });
        self.set_place(index, occupant);
        Some(index)
    }

    fn set_place(&mut self, index: TankIndex, occupant: Occupant) {
        let place = &mut self.places[index];
        (place.occupant, place.tank, place.look) = (occupant, None, None);
        place.name = match occupant {
            Occupant::Computer(controller) => Player::new(index, controller).name,
            _ => "Open".to_owned(),
        };
    }

    /// Obeys a request that concerns the lobby alone, if `by` may make it now. Each bare guard
    /// below shuts out all the requests that follow it.
    pub(super) fn apply(&mut self, by: MemberId, profile: &Profile, request: Request) {
        let is_host = by == MemberId::HOST;
        let may_change = |lobby: &Lobby, place: TankIndex| {
            (lobby.places.get(place))
                .is_some_and(|place| is_host || place.occupant == Occupant::Member(by))
        };
        let is_bot_or_open = |occupant| {
            !matches!(
                occupant,
                Occupant::Member(_) | Occupant::Computer(Controller::Human)
            )
        };
        match request {
            Request::Ready(is_ready) if let Some(member) = self.member_mut(by) => {
                member.is_ready = is_ready
            }
            Request::Mute(id, is_muted) if is_host && let Some(member) = self.member_mut(id) => {
                member.is_muted = is_muted
            }
            _ if self.is_playing => {}
            Request::Rename(name) => self.rename(by, &name),
            Request::Sit => self.seat(by, profile),
            Request::Color { place, color } if may_change(self, place) => {
                let freed = self.places[place].color;
                match self.places.iter().position(|other| other.color == color) {
                    Some(other) if is_host || is_bot_or_open(self.places[other].occupant) => {
                        self.places[other].color = freed
                    }
                    Some(_) => return,
                    None => {}
                }
                self.places[place].color = color;
            }
            _ if self.is_fixed => {}
            Request::Watch => self.unseat(by),
            Request::Team { place, team } if may_change(self, place) => {
                self.places[place].team = team
            }
            _ if !is_host => {}
            Request::Settings(settings) => self.change_settings(settings),
            Request::AddPlace(occupant) if is_bot_or_open(occupant) => {
                self.add_place(occupant);
            }
            Request::SetPlace { place, occupant }
                if may_change(self, place) && is_bot_or_open(occupant) =>
            {
                self.set_place(place, occupant)
            }
            Request::RemovePlace(place) if may_change(self, place) => {
                drop(self.places.remove(place))
            }
            _ => {}
        }
    }

    /// In a mode with fewer places, people keep theirs before bots do.
    fn change_settings(&mut self, settings: Settings) {
        self.settings = settings;
        while self.places.len() > self.max_places() {
            let is_spare = |place: &Place| !matches!(place.occupant, Occupant::Member(_));
            let spare = self.places.iter().rposition(is_spare);
            self.places.remove(spare.unwrap_or(self.places.len() - 1));
        }
    }

    /// Refuses a lobby, sent by a host, that a screen could not show, and makes its text plain.
    pub(super) fn checked(mut self) -> Result<Lobby> {
        let is_known = |place: &Place| match place.occupant {
            Occupant::Member(id) => self.member(id).is_some(),
            _ => true,
        };
        ensure!(
            self.places.len() <= self.max_places() && self.members.len() <= MAX_GUESTS + 1,
            "a lobby with too many in it"
        );
        ensure!(
            self.places.iter().all(is_known),
            "a lobby with a stranger in it"
        );
        self.settings.room = plain(&self.settings.room, MAX_LABEL_CHARS);
        for place in &mut self.places {
            place.name = plain(&place.name, MAX_NAME_CHARS);
            (place.tank, place.look) = (plain_label(&place.tank), plain_label(&place.look));
        }
        for member in &mut self.members {
            member.name = plain(&member.name, MAX_NAME_CHARS);
        }
        Ok(self)
    }
}

fn plain_label(label: &Option<String>) -> Option<String> {
    label.as_ref().map(|label| plain(label, MAX_LABEL_CHARS))
}
