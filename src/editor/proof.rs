//! A puzzle's proof: the shots with which its maker won it, stored as its `solution`.

use std::sync::Arc;

use super::{Edit, Value};
use crate::sim::{Aim, ShotTrace, SolutionShot, Trial, Weapon, World};

pub fn shot(weapon: &str, Aim { pitch, yaw, power }: Aim) -> SolutionShot {
    SolutionShot {
        weapon: weapon.to_owned(),
        pitch,
        yaw,
        power,
    }
}

pub fn store(shots: &[SolutionShot]) -> Edit {
    let written = |shot: &SolutionShot| {
        let weapon = Some(shot.weapon.as_str()).filter(|it| *it != Weapon::SHELL_NAME);
        let aim = [
            ("pitch", shot.pitch),
            ("yaw", shot.yaw),
            ("power", shot.power),
        ];
        let weapon = weapon.map(|it| ("weapon", it.into()));
        Value::table(
            weapon
                .into_iter()
                .chain(aim.map(|(key, it)| (key, it.into()))),
        )
    };
    Edit::Set(
        "solution".into(),
        Value::List(shots.iter().map(written).collect()),
    )
}

pub fn stored(puzzle: &Value) -> Vec<SolutionShot> {
    let read = |written: &Value| {
        let aim = Aim {
            pitch: written.number("pitch")?,
            yaw: written.number("yaw")?,
            power: written.number("power")?,
        };
        Some(shot(
            written.text("weapon").unwrap_or(Weapon::SHELL_NAME),
            aim,
        ))
    };
    puzzle.items("solution").iter().filter_map(read).collect()
}

/// False unless the world is the start of a puzzle.
pub fn wins(start: &World, shots: &[SolutionShot]) -> bool {
    let mut world = start.clone();
    let Some((_, puzzle)) = &mut Arc::make_mut(&mut world.setup).puzzle else {
        return false;
    };
    puzzle.solution = shots.to_vec();
    world.solution_wins()
}

/// The shots that a win needed, since most who win have missed a few times first. None if they lose.
pub fn shortest(start: &World, shots: &[SolutionShot]) -> Option<Vec<SolutionShot>> {
    if !wins(start, shots) {
        return None;
    }
    let mut tails = (0..shots.len()).rev().map(|first| &shots[first..]);
    let mut needed = tails.find(|tail| wins(start, tail))?.to_vec();
    for index in (0..needed.len()).rev() {
        let spared = needed.remove(index);
        if !wins(start, &needed) {
            needed.insert(index, spared);
        }
    }
    Some(needed)
}

/// Where the first tank's shots go, each in the room as those before it have left it.
pub fn traces(start: &World, shots: &[SolutionShot]) -> Vec<ShotTrace> {
    let (mut world, mut traces) = (start.clone(), Vec::new());
    for shot in shots {
        let Some(weapon) = world.rules.weapon_named(&shot.weapon) else {
            break;
        };
        traces.push(world.trace_shot(0, weapon, shot.aim()));
        if traces.len() < shots.len() {
            let mut trial = Trial::fire(&world, 0, weapon, shot.aim());
            while trial.step() {}
            world = trial.world;
        }
    }
    traces
}
