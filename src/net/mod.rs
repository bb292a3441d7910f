//! Network play: one machine hosts a match, and the others follow it tick by tick.
//!
//! The host alone orders commands and runs bots, and never waits. Guests send it what their players
//! do, and run the same simulation on the commands that it sends back. docs/network.md has the whole.
//!
//! | Part | Holds |
//! |---|---|
//! | `online` | [`Online`], the one handle that screens and commands use |
//! | `host`, `guest` | The two sides, as state machines with no sockets and no clock |
//! | `lobby`, `chat`, `timer` | What both sides know beside the world |
//! | `message`, `sequence`, `snapshot`, `limits` | What travels, in what order, and how much of it |
//! | `link`, `quic`, `endpoint`, `memory` | What the two sides ask of a network; iroh doing it on its own thread, and queues doing it for tests |
//! | `invite`, `discovery`, `identity`, `relay`, `failure` | Who is where, and why they could not be reached |

mod chat;
pub mod discovery;
mod endpoint;
mod failure;
mod guest;
mod host;
mod identity;
mod invite;
pub mod limits;
mod link;
mod lobby;
#[cfg(test)]
pub mod memory;
mod message;
mod online;
mod quic;
mod relay;
mod sequence;
mod snapshot;
#[cfg(test)]
mod tests;
mod timer;

pub use guest::Prediction;
pub use host::Plan;
pub use invite::Invite;
pub use link::Route;
pub use lobby::{Lobby, Member, MemberId, Occupant, Presence, Profile, Request, Settings};
pub use online::{Online, Status, Tick, is_save_due};
pub use relay::{Relay, is_loopback};
