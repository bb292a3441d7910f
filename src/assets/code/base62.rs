//! Bytes as letters and digits, which no chat takes for markup, and which a double click selects.
//!
//! Everything else is ignored in reading. The length comes first, so words after a code do no harm,
//! and one that was cut short can be told from one that was altered.

use anyhow::{Result, anyhow, ensure};
use flate2::Crc;

pub const MARK: &str = "Bank";
const VERSION: u8 = b'1';
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LENGTH_DIGITS: usize = 3;
/// A group is one number. Fourteen bytes fill nineteen digits with little to spare.
const GROUP_BYTES: usize = 14;
const CHECKSUM_BYTES: usize = 4;
/// With its checksum, as much as a picture has room for.
pub const MAX_PACKED_BYTES: usize = 200_000;

const CUT_SHORT: &str = "the code was cut short";
const ONE_CASE: &str = "the code is damaged: its letters were all changed to one case. \
                        Ask for it again, and copy it exactly";
const DAMAGED: &str =
    "the code is damaged: part of it was changed or cut out. Ask for it again, and copy all of it";

pub fn checksum(packed: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(packed);
    crc.sum()
}

pub fn write(packed: &[u8]) -> String {
    let bytes = [packed, &checksum(packed).to_be_bytes()].concat();
    let mut text = format!("{MARK}{}", char::from(VERSION));
    text.extend(digits_of(bytes.len() as u128, LENGTH_DIGITS));
    for group in bytes.chunks(GROUP_BYTES) {
        let number = (group.iter()).fold(0, |number, &byte| number << 8 | u128::from(byte));
        text.extend(digits_of(number, digits_for(group.len())));
    }
    text
}

/// The first whole code in a text.
pub fn read(text: &str) -> Result<Vec<u8>> {
    /// Words such as "bank 1" start like a code, so a few starts are tried.
    const MAX_STARTS: usize = 16;
    let letters = letters_in(text);
    let starts = (letters.windows(MARK.len() + 1).enumerate()).filter(|(_, start)| {
        start[..MARK.len()].eq_ignore_ascii_case(MARK.as_bytes())
            && start[MARK.len()].is_ascii_digit()
    });
    let mut failure = None;
    for (index, _) in starts.take(MAX_STARTS) {
        let after_mark = &letters[index + MARK.len()..];
        match read_after_mark(after_mark) {
            Ok(packed) => return Ok(packed),
            Err(_) if has_lost_its_case(after_mark) => failure = Some(anyhow!(ONE_CASE)),
            Err(error) => failure = Some(error),
        }
    }
    let is_only_a_start = !letters.is_empty() && MARK.as_bytes().starts_with(&letters);
    Err(failure.unwrap_or_else(|| match is_only_a_start {
        true => anyhow!(CUT_SHORT),
        false => anyhow!(
            "there is no code here, or its start was cut off: a code starts with {MARK}{}",
            char::from(VERSION)
        ),
    }))
}

/// Leaves out those of HTML's markup, such as the `&gt;` of a quotation and `<br>`.
fn letters_in(text: &str) -> Vec<u8> {
    const LONGEST_MARKUP: usize = 8;
    let text = text.replace("&amp;", "&");
    let (mut rest, mut letters) = (text.as_bytes(), Vec::new());
    while let Some(&byte) = rest.split_off_first() {
        let end = match byte {
            b'&' => b';',
            b'<' => b'>',
            _ => {
                letters.extend(byte.is_ascii_alphanumeric().then_some(byte));
                continue;
            }
        };
        if let Some(length) = (rest.iter().take(LONGEST_MARKUP)).position(|next| *next == end) {
            rest = &rest[length..];
        }
    }
    letters
}

/// No code has so long a run in one letter case, and words would have no digits among them.
fn has_lost_its_case(letters: &[u8]) -> bool {
    const RUN: usize = 60;
    letters.get(1 + LENGTH_DIGITS..RUN).is_some_and(|run| {
        let has = |test: fn(&u8) -> bool| run.iter().any(test);
        has(u8::is_ascii_digit) && has(u8::is_ascii_lowercase) != has(u8::is_ascii_uppercase)
    })
}

fn read_after_mark(letters: &[u8]) -> Result<Vec<u8>> {
    let (version, rest) = (letters[0], &letters[1..]);
    ensure!(version >= VERSION, DAMAGED);
    ensure!(
        version == VERSION,
        "the code was made by a newer Bankshot (version {}); this one reads version {}",
        char::from(version),
        char::from(VERSION)
    );
    let (length, mut rest) = rest
        .split_at_checked(LENGTH_DIGITS)
        .ok_or(anyhow!(CUT_SHORT))?;
    let length = number_in(length) as usize;
    ensure!(length > CHECKSUM_BYTES, DAMAGED);
    let needed = length / GROUP_BYTES * digits_for(GROUP_BYTES) + digits_for(length % GROUP_BYTES);
    let head = MARK.len() + 1 + LENGTH_DIGITS;
    ensure!(
        rest.len() >= needed,
        "{CUT_SHORT}: it has {} of its {} characters",
        head + rest.len(),
        head + needed
    );
    let mut bytes = Vec::with_capacity(length);
    while bytes.len() < length {
        let count = GROUP_BYTES.min(length - bytes.len());
        let (group, later) = rest.split_at(digits_for(count));
        let number = number_in(group);
        ensure!(number >> (8 * count) == 0, DAMAGED);
        bytes.extend(&number.to_be_bytes()[size_of::<u128>() - count..]);
        rest = later;
    }
    let stated = bytes.split_off(length - CHECKSUM_BYTES);
    ensure!(stated == checksum(&bytes).to_be_bytes(), DAMAGED);
    Ok(bytes)
}

/// The fewest that hold any value of so many bytes.
fn digits_for(bytes: usize) -> usize {
    let largest = (1u128 << (8 * bytes)) - 1;
    largest.checked_ilog(62).map_or(0, |log| log as usize + 1)
}

fn digits_of(number: u128, count: usize) -> impl Iterator<Item = char> {
    let digit = move |place: u32| DIGITS[(number / 62u128.pow(place) % 62) as usize].into();
    (0..count as u32).rev().map(digit)
}

fn number_in(digits: &[u8]) -> u128 {
    let value = |digit| DIGITS.iter().position(|own| own == digit).unwrap_or(0) as u128;
    (digits.iter()).fold(0, |number, digit| number * 62 + value(digit))
}
