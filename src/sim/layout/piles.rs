//! What a puzzle or a campaign match puts at a point of the floor: piles of blocks, and tanks on them.

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};

use crate::sim::bodies::support;
use crate::sim::checks::BadValue;
use crate::sim::physics::{BlockKind, Level, UprightBox, at_height};
use crate::sim::setup::Pile;
use crate::sim::world::{Tank, World};

/// Where a tank stands at a point: on the blocks there, or under them if there is room.
pub fn standing_place(world: &World, point: Vec2) -> Result<Vec3> {
    let ground = open_ground(&world.level, "a tank", point, Tank::SIZE.y)?;
    let column = UprightBox::new(
        at_height(point, ground + Tank::SIZE.y / 2.0),
        Vec3::Y * Tank::SIZE.y / 2.0,
        0.0,
    );
    let column = world.space().lift_until_free(column, &world.tank_shapes());
    Ok(at_height(point, column.bottom()))
}

/// Call before the tanks have their places. It leaves them with no life, and so in nothing's way.
pub fn lay_piles(world: &mut World, piles: &[Pile]) -> Result<()> {
    world.tanks.iter_mut().for_each(|tank| tank.life = 0.0);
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
