//! The names of the files that the game makes, such as `2026-03-14_15-09-26_5f3a_classic_hall`:
//! the time in UTC, a tag that tells apart two made in one second, the mode and the place.

use std::hash::{BuildHasher, RandomState};

use jiff::Timestamp;

use crate::sim::{Mode, World};

const STAMP_SHAPE: &str = "0000-00-00_00-00-00_0000";
const MAX_PLACE_LETTERS: usize = 32;

pub fn unique_stamp() -> String {
    let tag = RandomState::new().hash_one(std::process::id()) as u16;
    format!("{}_{tag:04x}", utc(Timestamp::now()))
}

pub fn match_name(world: &World) -> String {
    let place = match &world.setup.puzzle {
        Some((name, _)) => name,
        None if let Some((name, _)) = &world.setup.campaign => name,
        None if world.is_real_time() => "",
        None => &world.level.name,
    };
    let place = safe_place(place);
    let mode = word_for(world.setup.mode);
    let name = format!("{}_{mode}_{place}", unique_stamp());
    name.trim_end_matches('_').to_owned()
}

/// It may come from a stranger's replay, so it keeps only what is safe in any file's name.
pub fn safe_place(place: &str) -> String {
    let safe = |letter: char| Some(letter).filter(|c| c.is_alphanumeric()).unwrap_or('_');
    place.chars().take(MAX_PLACE_LETTERS).map(safe).collect()
}

/// The mode and the place, if the game made this name.
pub fn parse(name: &str) -> Option<(Mode, &str)> {
    let (stamp, rest) = name.split_at_checked(STAMP_SHAPE.len())?;
    let fits = |(found, shape): (char, char)| match shape {
        '0' => found.is_ascii_hexdigit(),
        _ => found == shape,
    };
    let is_stamp = stamp.chars().zip(STAMP_SHAPE.chars()).all(fits);
    let rest = rest.strip_prefix('_').filter(|_| is_stamp)?;
    let (mode, place) = rest.split_once('_').unwrap_or((rest, ""));
    let is_named = |known: &Mode| word_for(*known).eq_ignore_ascii_case(mode);
    Some((Mode::ALL.into_iter().find(is_named)?, place))
}

fn word_for(mode: Mode) -> &'static str {
    match mode {
        Mode::Classic => "classic",
        Mode::Tournament => "tournament",
        Mode::Practice => "practice",
        Mode::Puzzle => "puzzle",
        Mode::Dungeon => "dungeon",
        Mode::Campaign => "campaign",
    }
}

fn utc(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d_%H-%M-%S").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_agree_with_gnu_date() {
        let utc = |seconds| utc(Timestamp::from_second(seconds).unwrap());
        assert_eq!(utc(0), "1970-01-01_00-00-00");
        assert_eq!(utc(951_868_799), "2000-02-29_23-59-59");
        assert_eq!(utc(1_798_761_599), "2026-12-31_23-59-59");
        assert_eq!(utc(4_107_542_400), "2100-03-01_00-00-00");
    }

    #[test]
    fn only_the_games_own_names_are_understood() {
        let own = format!("{}_puzzle_01_first", unique_stamp());
        assert_eq!(parse(&own), Some((Mode::Puzzle, "01_first")));
        for other in ["", "my best shot ever, really_classic_hall", &own[1..]] {
            assert_eq!(parse(other), None);
        }
    }
}
