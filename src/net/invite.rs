//! The code that a host hands out: who it is, where, and a secret, in letters and digits.
//!
//! The key alone would not do as a secret, since adverts on the local network show it.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use data_encoding::BASE32_NOPAD_VISUAL as BASE32;
use iroh::defaults::prod;
use serde::{Deserialize, Serialize};

use super::link::Key;
use super::relay::parse_url;

pub type Secret = [u8; 8];

const FORMAT: u8 = 1;
pub const MAX_ADDRESSES: usize = 8;
/// Of a code, and of the text that is searched for one.
const MIN_CHARS: usize = 64;
const MAX_CHARS: usize = 4096;
/// A code names these by number, so their order stays.
const PUBLIC_RELAYS: [&str; 4] = [
    prod::NA_EAST_RELAY_HOSTNAME,
    prod::NA_WEST_RELAY_HOSTNAME,
    prod::EU_RELAY_HOSTNAME,
    prod::AP_RELAY_HOSTNAME,
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invite {
    pub(super) key: Key,
    /// With none, the guest knocks and the host decides.
    pub(super) secret: Option<Secret>,
    relay: RelayName,
    pub(super) addresses: Vec<SocketAddr>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum RelayName {
    None,
    Public(u8),
    Url(String),
}

impl Invite {
    pub(super) fn new(
        key: Key,
        secret: Option<Secret>,
        relay: Option<String>,
        addresses: Vec<SocketAddr>,
    ) -> Invite {
        let relay = relay.map_or(RelayName::None, |url| {
            let public = (0..)
                .map_while(public_relay)
                .position(|public| public == url);
            public.map_or(RelayName::Url(url), |number| {
                RelayName::Public(number as u8)
            })
        });
        Invite {
            key,
            secret,
            relay,
            addresses,
        }
    }

    /// For a game that was seen on the local network.
    pub fn nearby(key: Key, addresses: Vec<SocketAddr>) -> Result<Invite> {
        Invite::new(key, None, None, addresses).checked()
    }

    /// Whether the text has a run of a code's letters, too long to be there by chance.
    pub fn has_piece_in(text: &str) -> bool {
        const MIN_PIECE_CHARS: usize = 24;
        text.split(|letter: char| !matches!(letter, 'A'..='Z' | '2'..='7'))
            .any(|piece| piece.len() >= MIN_PIECE_CHARS)
    }

    pub(super) fn relay(&self) -> Option<String> {
        match &self.relay {
            RelayName::None => None,
            RelayName::Public(number) => public_relay(*number),
            RelayName::Url(url) => Some(url.clone()),
        }
    }

    fn checked(self) -> Result<Invite> {
        let has_usable_relay = self.relay().is_none_or(|url| parse_url(&url).is_ok());
        ensure!(
            iroh::PublicKey::from_bytes(&self.key).is_ok()
                && has_usable_relay
                && self.addresses.len() <= MAX_ADDRESSES,
            "it names no host that could be reached; ask for a new code"
        );
        Ok(self)
    }
}

fn public_relay(number: u8) -> Option<String> {
    (PUBLIC_RELAYS.get(usize::from(number))).map(|name| format!("https://{name}/"))
}

fn checksum(bytes: &[u8]) -> [u8; 3] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    let [first, second, third, _] = crc.sum().to_le_bytes();
    [first, second, third]
}

/// The bytes of a word whose checksum is right.
fn decode_word(word: &str) -> Option<Vec<u8>> {
    let bytes = BASE32
        .decode(word.to_ascii_uppercase().replace('1', "I").as_bytes())
        .ok()?;
    let (content, sum) = bytes.split_last_chunk()?;
    (word.len() >= MIN_CHARS && checksum(content) == *sum).then(|| content.to_vec())
}

impl fmt::Display for Invite {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_stdvec(&(FORMAT, self)).map_err(|_| fmt::Error)?;
        bytes.extend(checksum(&bytes));
        out.write_str(&BASE32.encode(&bytes))
    }
}

impl FromStr for Invite {
    type Err = Error;

    /// Finds the code in what was pasted, be it quoted, broken over lines or part of a sentence.
    fn from_str(text: &str) -> Result<Invite> {
        /// The most pieces that a mail program or a narrow window may have broken it into.
        const MAX_PIECES: usize = 24;
        ensure!(
            text.len() <= MAX_CHARS,
            "that is too long to be a code; copy the code alone"
        );
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let letters: usize = words.iter().map(|word| word.len()).sum();
        ensure!(
            letters >= MIN_CHARS,
            "that is too short to be a code, which has about 90 letters and digits; copy all of it"
        );
        let bytes = (1..=MAX_PIECES)
            .flat_map(|pieces| words.windows(pieces))
            .find_map(|pieces| decode_word(&pieces.concat()))
            .context("the code is mistyped or cut short; copy all of it again")?;
        match postcard::from_bytes::<(u8, Invite)>(&bytes) {
            Ok((FORMAT, invite)) => invite.checked(),
            _ => bail!(
                "the code is from another version of Bankshot; both of you should install the newest"
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn invite(relay: Option<String>) -> Invite {
        let key = *iroh::SecretKey::from_bytes(&[7; 32]).public().as_bytes();
        Invite::new(
            key,
            Some([9; 8]),
            relay,
            vec!["192.0.2.1:50000".parse().unwrap()],
        )
    }

    #[test]
    fn a_code_survives_the_ways_that_people_send_it() {
        for relay in [None, public_relay(2), Some("http://192.0.2.9:3340/".into())] {
            let code = invite(relay.clone()).to_string();
            let (start, end) = code.split_at(40);
            for pasted in [
                code.to_lowercase(),
                format!("  \u{201c}{code}\u{201d}\r\n"),
                format!("> {start}\n> {end}"),
                format!("Come and play! bankshot join {code}. See you"),
                format!(r#"{{"tick":0,"event":"invite","code":"{code}"}}"#),
                code.replace('O', "0").replace('I', "1"),
            ] {
                let read: Invite = pasted.parse().unwrap();
                assert_eq!((read.relay(), read), (relay.clone(), invite(relay.clone())));
            }
        }
    }

    #[test]
    fn a_code_that_was_cut_is_told_from_other_text() {
        let code = invite(None).to_string();
        assert!(Invite::has_piece_in(&format!("join me: {}", &code[..30])));
        assert!(Invite::has_piece_in(&code[30..]));
        assert!(!Invite::has_piece_in("SEE YOU AT 7, AND BRING THE OTHERS"));
    }

    #[test]
    fn a_public_relay_takes_one_byte_of_a_code() {
        let url = prod::default_eu_relay().url.to_string();
        assert_eq!(invite(Some(url)).relay, RelayName::Public(2));
    }

    #[test]
    fn every_wrong_letter_and_every_cut_is_noticed() {
        let code = invite(None).to_string();
        for place in 0..code.len() {
            let other = if &code[place..=place] == "A" {
                "B"
            } else {
                "A"
            };
            let mistyped = format!("{}{other}{}", &code[..place], &code[place + 1..]);
            for wrong in [&mistyped[..], &code[..place]] {
                let error = wrong.parse::<Invite>().unwrap_err().to_string();
                assert!(error.contains("copy all of it"), "{error}");
            }
        }
    }
}
