//! How far the game may reach: to which relay, or no further than this machine.

use std::env;

use anyhow::{Context, Result, ensure};
use iroh::RelayUrl;

const VARIABLE: &str = "BANKSHOT_NETWORK";
/// Gives a build for unit tests real sockets, for the trials. It may name a certificate to trust.
const TRIAL_VARIABLE: &str = "BANKSHOT_TRIAL";
const MAX_URL_BYTES: usize = 200;

/// A relay introduces players who are behind routers, and carries their packets if it must.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Relay {
    /// The nearest of those that iroh's makers run.
    #[default]
    Public,
    Url(String),
    None,
}

impl Relay {
    /// Nothing for the public ones, `none`, or an address.
    pub fn parse(text: &str) -> Result<Relay> {
        match text.trim() {
            "" => Ok(Relay::Public),
            text if text.eq_ignore_ascii_case("none") => Ok(Relay::None),
            text => Ok(Relay::Url(parse_url(text)?.to_string())),
        }
    }
}

pub(super) fn parse_url(text: &str) -> Result<RelayUrl> {
    let is_usable = |url: &RelayUrl| {
        matches!(url.scheme(), "http" | "https") && url.as_str().len() <= MAX_URL_BYTES
    };
    (text.parse().ok().filter(is_usable)).with_context(|| {
        format!("a relay's address looks like https://relay.example.org, in at most {MAX_URL_BYTES} characters")
    })
}

/// Whether the game is confined to this machine: no relay, DNS, port mapping or multicast.
/// A mistyped value confines it too, and so does being a unit test.
pub fn is_loopback() -> bool {
    (cfg!(test) && !is_trial()) || env::var_os(VARIABLE).is_some_and(|value| !value.is_empty())
}

pub(super) fn is_trial() -> bool {
    env::var_os(TRIAL_VARIABLE).is_some()
}

/// The one that a trial's relay signed for itself. No player's build has this.
#[cfg(test)]
pub(super) fn trial_certificate() -> Option<Vec<u8>> {
    std::fs::read(env::var_os(TRIAL_VARIABLE)?).ok()
}

pub(super) fn check_environment() -> Result<()> {
    let value = env::var_os(VARIABLE).unwrap_or_default();
    ensure!(
        value.is_empty() || value.eq_ignore_ascii_case("loopback"),
        "{VARIABLE} is {value:?}; set it to `loopback`, or not at all"
    );
    Ok(())
}
