//! All that a guest and a host say to each other, packed by postcard.
//!
//! Two machines must run the same version, so the format is free to change. Only the start of
//! `Hello` and of the refusal that answers it must stay, so that any two can tell that they differ.

use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::chat::ChatLine;
use super::failure::Refusal;
use super::invite::Secret;
use super::lobby::{Lobby, MemberId, Profile, Request};
use super::sequence::Batch;
use super::snapshot::Snapshot;
use super::timer::TurnTimer;
use crate::sim::{Action, Aim, Revision, TankIndex};

pub fn version() -> String {
    format!(
        "{} (rules {})",
        env!("CARGO_PKG_VERSION"),
        Revision::NEWEST.0
    )
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToHost {
    Hello(Hello),
    Request(Request),
    Inputs(Batch<Input>),
    /// With the guest's clock, in milliseconds. It is also the sign of life.
    Ping(u32),
    /// The guest's world differs from the host's.
    Repair,
    Goodbye,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub version: String,
    pub secret: Option<Secret>,
    pub profile: Profile,
    pub is_watching: bool,
    /// The match that the guest still has, and the first entry of it that it lacks.
    pub resume: Option<(MatchId, u64)>,
}

/// What one player did in one tick. It names no tank: that comes from the link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    /// The entry in which the guest predicted it. One that comes late is played at once.
    pub due: u64,
    pub actions: Vec<PackedAction>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGuest {
    Refused(Refusal),
    /// The host has been asked whether to let this guest in.
    Knocking,
    Welcome {
        me: MemberId,
        next_input: u64,
    },
    Lobby(Lobby),
    Chat(ChatLine),
    Start(Start),
    Entries(Batch<Entry>),
    Pong(u32),
    /// The host is closing the game: at its limit of ticks, or by choice.
    End {
        is_at_limit: bool,
    },
}

/// New for each match, and each time that one is hosted again.
pub type MatchId = u64;

/// A match as it stands, for a guest who starts, joins, returns or needs a repair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Start {
    pub id: MatchId,
    /// With none, the guest watches.
    pub tank: Option<TankIndex>,
    pub next_entry: u64,
    pub inputs_played: u64,
    pub timer: TurnTimer,
    pub snapshot: Snapshot,
}

/// A match is a numbered list of these.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Entry {
    Tick(TickEntry),
    /// A world that no command led to, such as the next floor.
    Chapter(Snapshot),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TickEntry {
    pub commands: Vec<(TankIndex, PackedAction)>,
    /// For each guest's tank that had input in this tick, how many it has had in all.
    pub inputs_played: Vec<(TankIndex, u64)>,
    /// Of the whole state after it, now and then.
    pub hash: Option<u64>,
}

/// Aiming and steering are most of the traffic, and the rules round both, so they go as integers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum PackedAction {
    /// In tenths.
    Aim([i16; 3]),
    /// In hundredths.
    Drive([i8; 2]),
    Other(Action),
}

impl From<Action> for PackedAction {
    fn from(action: Action) -> Self {
        let action = action.rounded();
        let packed = match action {
            Action::Aim(aim) => {
                Self::Aim([aim.pitch, aim.yaw, aim.power].map(|part| (part * 10.0).round() as i16))
            }
            Action::Drive(way) => {
                Self::Drive(way.to_array().map(|part| (part * 100.0).round() as i8))
            }
            _ => Self::Other(action),
        };
        // By their bits, since -0 equals 0 and yet turns a tank the other way round.
        if encode(&Action::from(packed)) == encode(&action) {
            packed
        } else {
            Self::Other(action)
        }
    }
}

impl From<PackedAction> for Action {
    fn from(packed: PackedAction) -> Self {
        match packed {
            PackedAction::Aim(tenths) => {
                let [pitch, yaw, power] = tenths.map(|part| f32::from(part) / 10.0);
                Action::Aim(Aim { pitch, yaw, power })
            }
            PackedAction::Drive(way) => {
                Action::Drive(Vec2::from(way.map(|part| f32::from(part) / 100.0)))
            }
            PackedAction::Other(action) => action,
        }
    }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("every list in a message knows its length")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (message, rest) = postcard::take_from_bytes(bytes).ok()?;
    rest.is_empty().then_some(message)
}

/// Whether these bytes are the `Hello` of another version, whatever else it holds.
pub fn is_from_other_version(bytes: &[u8]) -> bool {
    matches!(postcard::from_bytes::<(u8, &str)>(bytes), Ok((0, theirs)) if theirs != version())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::SimRng;

    #[test]
    fn an_action_arrives_with_the_very_bits_that_the_host_played() {
        let mut rng = SimRng::new(1);
        for _ in 0..2000 {
            let range = [0.004, 1.0, 200.0, 1e7][rng.below(4)];
            let [pitch, yaw, power] = [(); 3].map(|()| rng.either_way(range));
            for action in [
                Action::Aim(Aim { pitch, yaw, power }),
                Action::Drive(Vec2::new(pitch, yaw)),
            ] {
                let arrived: PackedAction = decode(&encode(&PackedAction::from(action))).unwrap();
                // Unlike ==, this tells -0 from 0.
                assert_eq!(
                    format!("{:?}", Action::from(arrived)),
                    format!("{:?}", action.rounded())
                );
            }
        }
    }
}
