//! What a puzzle's aim maps say of it: how hard it is, and whether it has a cheap answer.

use crate::bots::solver::{AimMap, Mark};
use crate::sim::Aim;
use crate::ui::{Color, color};
use crate::view::hud::goal::shots;

pub fn aim_in_words(Aim { pitch, yaw, power }: Aim) -> String {
    format!("yaw {yaw}, pitch {pitch}, power {power}")
}

pub fn hardness(map: &AimMap) -> String {
    let tried = map.cells().count();
    let wins = map.cells().filter(|(_, mark)| *mark >= Mark::Wins).count();
    if tried == 0 {
        return "Firing every aim, a power at a time.".to_owned();
    }
    let Some(odds) = tried.checked_div(wins) else {
        return format!("None of {tried} aims wins with this shot.");
    };
    // The bundled puzzles run from 1 in 7 to 1 in 2,000.
    let word = match odds {
        ..30 => "Very easy",
        30..80 => "Easy",
        80..300 => "Middling",
        300..1000 => "Hard",
        _ => "Very hard",
    };
    format!("{word}: 1 aim in {odds} wins.")
}

/// Over all the maps, as far as they have been searched.
pub fn cheapness(maps: &[AimMap], is_searching: bool) -> (String, Color) {
    let first = |map: &AimMap, least: Mark| {
        let (cell, _) = map.cells().find(|(_, mark)| *mark >= least)?;
        let weapon = &map.world.rules.weapons[map.weapon].title;
        Some(format!("{weapon}, {}", aim_in_words(cell.aim())))
    };
    let par = |map: &AimMap| (map.world.setup.puzzle.as_ref()).map_or(1, |(_, puzzle)| puzzle.par);
    let under_par = maps.iter().find_map(|map| {
        let fired = Some(map.shot as u32 + 1).filter(|fired| *fired < par(map))?;
        Some(format!(
            "It can be won in {}: {}.",
            shots(fired),
            first(map, Mark::Wins)?
        ))
    });
    // After a shot that prepares it, a plain one is fair.
    let plain = maps.iter().filter(|map| map.shot == 0).find_map(|map| {
        Some(format!(
            "Just facing the target wins: {}.",
            first(map, Mark::WinsPlainly)?
        ))
    });
    match under_par.or(plain) {
        Some(how) => (format!("Cheap answer. {how}"), color::AMBER),
        None if is_searching => ("No cheap answer so far.".to_owned(), color::QUIET),
        None => ("No cheap answer was found.".to_owned(), color::GOOD),
    }
}
