//! Puts a puzzle's piles and tanks into a world, and gives the player its shots.

use anyhow::{Context, Result, ensure};

use super::piles::{lay_piles, standing_place};
use crate::sim::checks::BadValue;
use crate::sim::physics::yaw_of;
use crate::sim::setup::{Puzzle, Surfaces};
use crate::sim::world::World;

pub fn lay_out(world: &mut World, puzzle: &Puzzle) -> Result<()> {
    check(puzzle)?;
    (world.revision, world.wind) = (puzzle.revision, puzzle.wind);
    lay_piles(world, &puzzle.blocks)?;

    let position =
        standing_place(world, puzzle.tank).map_err(|error| BadValue::new("tank", error))?;
    world.tanks[0].place(position, 0.0);
    world.tanks[0].life = world.rules.tuning.tank.life;
    for (index, &point) in puzzle.targets.iter().enumerate() {
        let position = standing_place(world, point)
            .map_err(|error| BadValue::new(&format!("targets.{index}"), error))?;
        let target = &mut world.tanks[index + 1];
        target.place(
            position,
            libm::roundf(yaw_of(puzzle.tank - point) / 90.0) * 90.0,
        );
        target.life = puzzle.target_life;
        target.is_armoured = puzzle.armoured.contains(&(index + 1));
    }

    for shot in &puzzle.solution {
        world.rules.known_weapon(&shot.weapon)?;
    }
    let player = &mut world.tanks[0];
    player.ammunition.fill(Some(0));
    for (name, &shots) in &puzzle.weapons {
        player.ammunition[world.rules.known_weapon(name)?] = Some(shots);
    }
    let costliest = player.weapons().next_back();
    player.weapon = costliest.context(BadValue::new("weapons", "`weapons` gives no shots"))?;
    Ok(())
}

fn check(puzzle: &Puzzle) -> Result<()> {
    ensure!(
        puzzle.wind.is_finite() && puzzle.target_life > 0.0,
        BadValue::new(
            "target_life",
            "`wind` must be finite and `target_life` above 0"
        )
    );
    ensure!(
        puzzle.room.is_none()
            || (puzzle.walls.is_empty()
                && puzzle.doors.is_empty()
                && puzzle.surfaces == Surfaces::default()),
        BadValue::new(
            "room",
            "`room` brings its own walls, doors and surfaces; leave it out to give the puzzle its own"
        )
    );
    puzzle.revision.check()?;
    let targets = puzzle.targets.len();
    for target in &puzzle.armoured {
        ensure!(
            (1..=targets).contains(target),
            BadValue::new(
                "armoured",
                format!("`armoured` has {target}, but the targets are counted from 1 to {targets}")
            )
        );
    }
    Ok(())
}
