//! What can be asked of the solid things in a world: its gadgets, doors, movers, blocks and tanks.

use glam::{Vec3, Vec3Swizzles};

use super::World;
use super::dungeon::TileIndex;
use crate::sim::clock::TICK_SECONDS;
use crate::sim::physics::{
    BlockKey, Gadgets, Hit, MaterialIndex, Movers, Nearest, Pose, STEP_METRES, Space, Struck,
    Sweep, UprightBox,
};
use crate::sim::setup::{Mode, TankIndex};

impl World {
    /// Classic keeps its own rules, and has none.
    pub fn gadgets(&self) -> &Gadgets {
        match self.setup.mode {
            Mode::Classic => Gadgets::NONE,
            _ => &self.level.gadgets,
        }
    }

    /// The movers that a switch of `gadgets` works.
    pub fn doors_of(&self, switch: usize) -> impl Iterator<Item = usize> {
        let name = Some(&self.level.gadgets.switches[switch].name);
        (0..self.level.movers.len())
            .filter(move |&mover| self.level.movers[mover].motion.switch.as_ref() == name)
    }

    pub fn is_switched_on(&self, switch: usize) -> bool {
        self.doors_of(switch).any(|mover| self.travels[mover].is_on)
    }

    pub(in crate::sim) fn is_door_moving(&self, mover: usize) -> bool {
        let (travel, motion) = (self.travels[mover], &self.level.movers[mover].motion);
        travel.step != 0 || travel.ticks != travel.goal(motion)
    }

    /// Whether the mesh and movers shelter what is behind them from a blast.
    pub(in crate::sim) fn walls_stop_splash(&self) -> bool {
        !self.revision.is_first() && self.setup.mode != Mode::Classic
    }

    /// The tiles that a block or a shut door stands on; some more than once.
    pub fn blocked_tiles(&self) -> impl Iterator<Item = TileIndex> {
        let grid = &self.dungeon.grid;
        self.blocks.iter().filter_map(|(_, block)| {
            let tile = grid.tile_at(block.centre.xz());
            (block.shape().top() > grid.height_in(tile, block.centre.xz()) + STEP_METRES)
                .then_some(tile)
        })
    }

    pub fn mover_pose(&self, mover: usize) -> Pose {
        self.space().movers.pose(mover)
    }

    /// Where to draw a mover, between the last tick (0) and this one (1).
    pub fn mover_pose_at(&self, mover: usize, tick_fraction: f32) -> Pose {
        let seconds = (1.0 - tick_fraction) * TICK_SECONDS;
        self.space().movers.pose_before(mover, seconds)
    }

    /// The first thing between two points, tanks aside. The room's six surfaces are only seen
    /// from within.
    pub fn cast_ray(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        self.space().cast_ray(from, to)
    }

    /// As `Space::cast`, and against the living tanks that `is_target` accepts.
    pub(in crate::sim) fn cast<'a>(
        &self,
        sweep: &'a Sweep,
        seconds: f32,
        is_target: impl Fn(TankIndex) -> bool,
    ) -> Nearest<'a> {
        let mut nearest = self.space().cast(sweep, seconds);
        for (index, tank) in self.living_tanks().filter(|&(index, _)| is_target(index)) {
            if let Some(contact) = tank.shape().cast(sweep) {
                nearest.offer(contact, Struck::Tank(index), MaterialIndex::METAL);
            }
        }
        nearest
    }

    pub(in crate::sim) fn space(&self) -> Space<'_> {
        Space {
            level: &self.level,
            movers: Movers {
                list: &self.level.movers,
                bounds: &self.mover_bounds,
                ticks: self.mover_ticks,
                are_moving: self.movers_are_moving,
                travels: &self.travels,
            },
            blocks: &self.blocks,
            gadgets: self.gadgets(),
        }
    }

    pub(in crate::sim) fn tank_shapes(&self) -> Vec<UprightBox> {
        self.living_tanks().map(|(_, tank)| tank.shape()).collect()
    }

    /// The blocks of these materials that are less than `gap` from a shape.
    pub(in crate::sim) fn blocks_of<'a>(
        &'a self,
        materials: &'a [String],
        gap: f32,
        shape: UprightBox,
    ) -> impl Iterator<Item = BlockKey> + 'a {
        self.blocks
            .within(gap, shape)
            .filter(|(_, block)| self.rules.is_among(block.material, materials))
            .map(|(key, _)| key)
    }

    pub(in crate::sim) fn is_falling(&self, key: BlockKey) -> bool {
        self.falls.iter().any(|fall| fall.key == key)
    }
}
