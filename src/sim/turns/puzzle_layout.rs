//! Puts a puzzle's tanks, piles and walls into a world.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use crate::sim::bodies::support;
use crate::sim::checks::BadValue;
use crate::sim::physics::{BlockKind, Level, UprightBox, at_height, yaw_of};
use crate::sim::rules::WeaponIndex;
use crate::sim::setup::{Pile, Surfaces};
use crate::sim::world::{Tank, World};

pub fn lay_out_puzzle(world: &mut World) -> Result<()> {
    let setup = Arc::clone(&world.setup);
    let (_, puzzle) = setup.puzzle.as_ref().context("no puzzle was chosen")?;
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
    (world.revision, world.wind) = (puzzle.revision, puzzle.wind);

    let targets = puzzle.targets.len();
    for &target in &puzzle.armoured {
        ensure!(
            (1..=targets).contains(&target),
            BadValue::new(
                "armoured",
                format!("`armoured` has {target}, but the targets are counted from 1 to {targets}")
            )
        );
        world.tanks[target].is_armoured = true;
    }
    // Until it has its place, a tank must be in nothing's way.
    world.tanks.iter_mut().for_each(|tank| tank.life = 0.0);
    lay_piles(world, &puzzle.blocks)?;
    for (index, &point) in std::iter::once(&puzzle.tank)
        .chain(&puzzle.targets)
        .enumerate()
    {
        let key = match index {
            0 => "tank".to_owned(),
            _ => format!("targets.{}", index - 1),
        };
        let position = standing_place(world, point).map_err(|error| BadValue::new(&key, error))?;
        let tank = &mut world.tanks[index];
        tank.place(
            position,
            if index == 0 {
                0.0
            } else {
                libm::roundf(yaw_of(puzzle.tank - point) / 90.0) * 90.0
            },
        );
        tank.life = if index == 0 {
            world.rules.tuning.tank.life
        } else {
            puzzle.target_life
        };
    }
    let named = |name: &String| -> Result<WeaponIndex> {
        world
            .rules
            .weapon_named(name)
            .with_context(|| BadValue::new(name, format!("there is no weapon `{name}`")))
    };
    puzzle
        .solution
        .iter()
        .try_for_each(|shot| named(&shot.weapon).map(drop))?;
    let mut ammunition = vec![Some(0); world.rules.weapons.len()];
    for (name, &shots) in &puzzle.weapons {
        ammunition[named(name)?] = Some(shots);
    }
    let solver = &mut world.tanks[0];
    solver.ammunition = ammunition;
    solver.weapon = (0..solver.ammunition.len())
        .rfind(|&weapon| solver.has(weapon))
        .context(BadValue::new("weapons", "`weapons` gives no shots"))?;
    Ok(())
}

/// Where a tank stands at a point: on the blocks there, or under them if there is room.
pub(super) fn standing_place(world: &World, point: Vec2) -> Result<Vec3> {
    let ground = open_ground(&world.level, "a tank", point, Tank::SIZE.y)?;
    let column = UprightBox::new(
        at_height(point, ground + Tank::SIZE.y / 2.0),
        Vec3::Y * Tank::SIZE.y / 2.0,
        0.0,
    );
    let column = world.space().lift_until_free(column, &world.tank_shapes());
    Ok(at_height(point, column.bottom()))
}

pub(super) fn lay_piles(world: &mut World, piles: &[Pile]) -> Result<()> {
    for (index, pile) in piles.iter().enumerate() {
        pile.traits.check(&format!("blocks.{index}.traits"))?;
        // A wrong name is blamed where it is written, and anything else on the pile.
        lay_pile(world, pile).map_err(|error| match error.is::<BadValue>() {
            true => error,
            false => BadValue::new(&format!("blocks.{index}"), error).into(),
        })?;
    }
    Ok(())
}

fn lay_pile(world: &mut World, pile: &Pile) -> Result<()> {
    BlockKind::check_size(pile.size)?;
    let plain = world
        .blocks
        .kind_for(world.rules.material_named(&pile.material)?, pile.size);
    let kind = world.blocks.add_kind(BlockKind {
        traits: pile.traits,
        ..world.blocks.kinds()[plain].clone()
    });
    for point in (0..pile.copies).map(|copy| pile.at + pile.step * f32::from(copy)) {
        for _ in 0..pile.high {
            let ground = open_ground(&world.level, "a block", point, pile.size.y)?;
            let mut shape = UprightBox::new(
                at_height(point, world.level.size.y + pile.size.y),
                pile.size / 2.0,
                pile.yaw,
            );
            shape.centre.y =
                support::supports_under(world, &shape).0.max(ground) + pile.size.y / 2.0;
            ensure!(
                world.space().is_free(&shape, &[]),
                "a block at {point} is in a wall, a door or a gadget, or through the ceiling"
            );
            world.blocks.insert(kind, shape.centre, pile.yaw);
        }
    }
    Ok(())
}

fn open_ground(level: &Level, what: &str, point: Vec2, headroom: f32) -> Result<f32> {
    let open_air = level.open_air_at(point, headroom);
    let (ground, _) = open_air
        .filter(|_| level.floor_within(0.0).contains(point))
        .with_context(|| format!("nothing can stand at {point}, where {what} is: it is in a wall, or outside the room"))?;
    Ok(ground)
}
