//! Gives a match in progress another level, as when its room's file has been saved.

use std::sync::Arc;

use anyhow::Result;

use super::{blocks, tanks};
use crate::sim::bodies::{driving, support};
use crate::sim::physics::{Blocks, Level};
use crate::sim::world::World;

impl World {
    /// The same moment of the match in another room. Tanks and blocks stay where they still fit. A
    /// changed plan of blocks is laid out afresh. It is meant for a world in which nothing moves.
    pub fn reshaped(&self, level: Arc<Level>) -> Result<World> {
        let bare = World::bare(level, Arc::clone(&self.rules), &self.setup)?;
        let renewed = |stop: &Arc<Level>| match stop.name == bare.level.name {
            true => Arc::clone(&bare.level),
            false => Arc::clone(stop),
        };
        let mut world = World {
            tour: self.tour.iter().map(renewed).collect(),
            blocks: bare.blocks,
            level: bare.level,
            mover_bounds: bare.mover_bounds,
            limpets: bare.limpets,
            fires: bare.fires,
            falls: bare.falls,
            blasts: bare.blasts,
            travels: bare.travels,
            ..self.clone()
        };
        tanks::rescue_tanks(&mut world)?;
        if world.level.blocks == self.level.blocks {
            keep_blocks(&mut world, &self.blocks);
        } else {
            blocks::place_blocks(&mut world)?;
        }
        driving::move_tanks(&mut world, &mut Vec::new());
        Ok(world)
    }
}

/// Lowest first, so that a block stays only if what it stood on does.
fn keep_blocks(world: &mut World, old: &Blocks) {
    const SLACK_METRES: f32 = 0.01;
    let mut blocks = Vec::from_iter(old.iter().map(|(_, block)| block));
    blocks.sort_by(|one, other| one.shape().bottom().total_cmp(&other.shape().bottom()));
    let tanks = world.tank_shapes();
    for block in blocks {
        let (shape, space) = (block.shape(), world.space());
        let support = (support::supports_under(world, &shape).0).max(space.ground_under(&shape));
        if space.is_free(&shape, &tanks) && shape.bottom() - support < SLACK_METRES {
            let kind = world.blocks.add_kind(old.kinds()[block.kind].clone());
            let key = world.blocks.insert(kind, block.centre, block.yaw);
            world.blocks.set_hits_taken(key, block.hits_taken);
        }
    }
}
