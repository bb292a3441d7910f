//! Why a game could not be hosted, joined or kept up, and what the player can try.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::limits::{MAX_GUESTS, RECONNECT_WAIT};
use super::message::version;

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    /// With the system's reason.
    NoSocket(String),
    RelayUnreachable(String),
    /// The relay answered, and the host did not.
    HostNotFound,
    /// No relay was in use.
    HostNotNearby,
    HostLost,
    /// The code's key is this player's own.
    OwnCode,
    Refused(Refusal),
    /// What the host sent, and what is wrong with it.
    BadHost(String),
}

/// Why a host sent a guest away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Refusal {
    /// With the host's. It stays first, so that every version can read it.
    Version(String),
    WrongSecret,
    NotAccepted,
    Full,
    Kicked,
    Replaced,
    Misbehaved,
}

impl Failure {
    pub fn cause(&self) -> String {
        match self {
            Failure::NoSocket(reason) => format!("The network could not be opened: {reason}."),
            Failure::RelayUnreachable(url) => format!("The relay {url} does not answer."),
            Failure::HostNotFound => "The relay answers, but the host does not.".into(),
            Failure::HostNotNearby => {
                "No host answers on this network, and no relay is in use.".into()
            }
            Failure::HostLost => format!(
                "The host has been silent for {} seconds.",
                RECONNECT_WAIT.as_secs()
            ),
            Failure::OwnCode => "That is your own code.".into(),
            Failure::BadHost(fault) => format!("The host sent {fault}."),
            Failure::Refused(refusal) => match refusal {
                Refusal::Version(theirs) => format!(
                    "The host has Bankshot {theirs}, and you have {}.",
                    version()
                ),
                Refusal::WrongSecret => "That code is for another of this host's games.".into(),
                Refusal::NotAccepted => "The host did not let you in.".into(),
                Refusal::Full => format!("The game is full: it takes {MAX_GUESTS} guests."),
                Refusal::Kicked => "The host removed you from the game.".into(),
                Refusal::Replaced => "You joined this game again from another window.".into(),
                Refusal::Misbehaved => "The host could not accept what this game sent.".into(),
            },
        }
    }

    pub fn advice(&self) -> &'static str {
        match self {
            Failure::NoSocket(_) => "Check that a firewall lets Bankshot use the network.",
            Failure::RelayUnreachable(_) => {
                "Check your connection, or have the host choose another relay. On one network you need none."
            }
            Failure::HostNotFound => "Ask whether the game is still open, and for a new code.",
            Failure::HostNotNearby => {
                "Check that the game is still open and that firewalls allow it. Between two networks, both sides need a relay."
            }
            Failure::HostLost => {
                "Check your connection. If the host continues the saved match, the same code gives you your tank back."
            }
            Failure::OwnCode => {
                "Send it to a friend. A second player on this machine needs a BANKSHOT_HOME of their own."
            }
            Failure::BadHost(_) | Failure::Refused(Refusal::Misbehaved) => {
                "Check that you both have the same version, and join again."
            }
            Failure::Refused(Refusal::Version(_)) => "Both of you should install the newest.",
            Failure::Refused(Refusal::WrongSecret) => "Ask for the new code.",
            Failure::Refused(Refusal::NotAccepted) => "Ask them to accept you, or for their code.",
            Failure::Refused(Refusal::Full) => "Try again when someone has left.",
            Failure::Refused(Refusal::Kicked) => "Join another game, or host your own.",
            Failure::Refused(Refusal::Replaced) => {
                "Play on there. A second player on this machine needs a BANKSHOT_HOME of their own."
            }
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.cause(), self.advice())
    }
}

impl std::error::Error for Failure {}
