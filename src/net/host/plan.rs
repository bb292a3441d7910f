//! What a host sets out to play, and the lobby that it starts with.

use anyhow::{Context, Result, ensure};

use super::{Guest, Host};
use crate::net::identity::{from_hex, to_hex};
use crate::net::invite::Secret;
use crate::net::lobby::{MemberId, Occupant, Place, Presence, Profile, Request, Settings};
use crate::net::message::MatchId;
use crate::net::snapshot::Snapshot;
use crate::sim::{Controller, Hosting, Mode, Save, TankIndex, World};

pub enum Plan {
    /// A lobby that grows as players come. The host makes the world, and starts it.
    Open(Settings),
    /// Starts when guests have taken the `remote` tanks.
    Match {
        world: World,
        remote: Vec<TankIndex>,
        turn_seconds: Option<u32>,
    },
    /// A match that was hosted before, with its old code. Starts when its players are back.
    Again(Save),
}

/// A match that was made beforehand, until it starts.
pub(super) enum Planned {
    New(World),
    Resumed(Save),
}

impl Host {
    /// The secret and the number of the first match must be random.
    pub fn new(profile: Profile, plan: Plan, secret: Secret, first_match: MatchId) -> Result<Host> {
        let mut host = Host {
            profile,
            secret,
            last_match: first_match,
            ..Host::default()
        };
        host.lobby.add_member(MemberId::HOST, &host.profile.name);
        match plan {
            Plan::Open(settings) => {
                host.lobby.settings = settings;
                host.lobby.seat(MemberId::HOST, &host.profile);
            }
            Plan::Match {
                world,
                remote,
                turn_seconds,
            } => {
                host.fix_places(&world, turn_seconds)?;
                let places = host.lobby.places.iter_mut().enumerate();
                for (_, place) in places.filter(|(tank, _)| remote.contains(tank)) {
                    place.occupant = Occupant::Open;
                }
                host.personalise_own_place();
                host.planned = Some(Planned::New(world));
            }
            Plan::Again(save) => {
                let hosting = save.hosting.as_ref();
                let hosting = hosting.context("that match was not played online")?;
                host.fix_places(&save.world, hosting.turn_seconds)?;
                host.hold_seats(hosting)
                    .context("the save's list of players is damaged")?;
                host.planned = Some(Planned::Resumed(save));
            }
        }
        Ok(host)
    }

    /// Gives each tank a place. People's are the host's, until they are given away.
    fn fix_places(&mut self, world: &World, turn_seconds: Option<u32>) -> Result<()> {
        ensure!(
            world.setup.mode != Mode::Puzzle,
            "a puzzle has one player, so it cannot be hosted"
        );
        // Better to hear that it cannot be sent now than when everyone has come.
        Snapshot::of(world)?;
        self.lobby.settings = Settings::of(world, turn_seconds);
        self.lobby.is_fixed = true;
        self.lobby.places = Vec::from_iter(world.setup.players.iter().map(|player| {
            let occupant = match player.controller {
                Controller::Human => Occupant::Member(MemberId::HOST),
                other => Occupant::Computer(other),
            };
            Place::of(player, occupant)
        }));
        Ok(())
    }

    /// The host's first tank appears as its player wishes, unless the match names its model.
    fn personalise_own_place(&mut self) {
        let (lobby, profile) = (&mut self.lobby, &self.profile);
        let Some(place) = lobby.place_of(MemberId::HOST) else {
            return;
        };
        if !profile.name.is_empty() {
            lobby.rename(MemberId::HOST, &profile.name);
        }
        if let Some(color) = profile.color {
            lobby.apply(MemberId::HOST, profile, Request::Color { place, color });
        }
        let own = &mut lobby.places[place];
        own.tank = own.tank.take().or(profile.tank.clone());
        own.look = own.look.take().or(profile.look.clone());
    }

    fn hold_seats(&mut self, hosting: &Hosting) -> Option<()> {
        (self.secret, self.port) = (from_hex(&hosting.secret)?, hosting.port);
        for (tank, key) in hosting.seats.iter().enumerate() {
            let Some(key) = key else { continue };
            let (key, id) = (from_hex(key)?, self.new_id());
            let place = self.lobby.places.get_mut(tank)?;
            place.occupant = Occupant::Member(id);
            let name = place.name.clone();
            self.lobby.add_member(id, &name);
            self.lobby.member_mut(id)?.presence = Presence::Gone;
            self.guests.insert(id, Guest::new(key));
            self.admitted.insert(key);
        }
        Some(())
    }

    /// What a save needs for [`Plan::Again`].
    pub(super) fn hosting(&self) -> Hosting {
        let key = |place: &Place| match place.occupant {
            Occupant::Member(id) => self.guests.get(&id).map(|guest| to_hex(&guest.key)),
            _ => None,
        };
        Hosting {
            secret: to_hex(&self.secret),
            port: self.port,
            seats: self.lobby.places.iter().map(key).collect(),
            turn_seconds: self.lobby.settings.turn_seconds,
        }
    }
}
