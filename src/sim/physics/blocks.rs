//! The arena of blocks, with a grid over the floor to find them by.
//!
//! A block never moves sideways and a key is never used twice. So a block enters the grid once,
//! and the grid needs no care when it falls or goes.

use std::ops::Index;
use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use slotmap::{Key, KeyData};

use super::gadgets::BlockTraits;
use super::geometry::{Bounds, Contact, Sweep, TOUCH_METRES, UprightBox, bearing, bounds_meet};
use super::level::{BlockKind, Level};
use super::mesh::MaterialIndex;
use super::paged::Paged;
use crate::sim::clock::TICK_SECONDS;

const CELL_METRES: f32 = 4.0;

slotmap::new_key_type! {
    /// Names one block for a whole round. It also keys a `slotmap::SecondaryMap`.
    pub struct BlockKey;
}

impl BlockKey {
    /// slotmap keeps index 0 to itself.
    fn from_slot(slot: usize) -> BlockKey {
        KeyData::from_ffi(slot as u64 + 1).into()
    }

    fn slot(self) -> usize {
        (self.data().as_ffi() as u32).wrapping_sub(1) as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub centre: Vec3,
    pub half_size: Vec3,
    /// Degrees.
    pub yaw: f32,
    /// A place in `Blocks::kinds`.
    pub kind: usize,
    pub material: MaterialIndex,
    /// Metres a second, downward; 0 at rest.
    pub fall_speed: f32,
    /// Fewer than its kind can take.
    pub hits_taken: u8,
    forward: Vec2,
}

impl Block {
    pub fn shape(&self) -> UprightBox {
        UprightBox::facing(self.centre, self.half_size, self.forward)
    }

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn centre_at(&self, tick_fraction: f32) -> Vec3 {
        self.centre + Vec3::Y * (self.fall_speed * TICK_SECONDS * (1.0 - tick_fraction))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "StoredBlocks", try_from = "StoredBlocks")]
pub struct Blocks {
    kinds: Arc<Vec<BlockKind>>,
    slots: Paged<Option<Block>>,
    standing: usize,
    floor_size: Vec2,
    grid_size: UVec2,
    cells: Paged<Cell>,
}

#[derive(Clone, Debug, Default)]
struct Cell {
    /// No member is higher, so most of a shell's flight looks at no block at all.
    top: f32,
    members: Vec<Member>,
}

#[derive(Clone, Copy, Debug)]
struct Member {
    key: BlockKey,
    /// The least of the cells that the block is in.
    first_cell: UVec2,
    /// The block stays within these however far it falls, so most need no closer look.
    bounds: Bounds,
}

impl Blocks {
    pub(in crate::sim) fn new(floor_size: Vec2, kinds: Vec<BlockKind>) -> Blocks {
        let grid_size = (floor_size / CELL_METRES).as_uvec2() + 1;
        Blocks {
            kinds: Arc::new(kinds),
            slots: Paged::from_iter([]),
            standing: 0,
            floor_size,
            grid_size,
            cells: (0..grid_size.element_product())
                .map(|_| Cell::default())
                .collect(),
        }
    }

    pub(in crate::sim) fn floor_size(&self) -> Vec2 {
        self.floor_size
    }

    /// The room's mix, then any that a puzzle or a weapon has brought.
    pub fn kinds(&self) -> &[BlockKind] {
        &self.kinds
    }

    pub fn traits_of(&self, block: &Block) -> BlockTraits {
        self.kinds[block.kind].traits
    }

    pub fn len(&self) -> usize {
        self.standing
    }

    pub fn get(&self, key: BlockKey) -> Option<&Block> {
        self.slots.get(key.slot())?.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (BlockKey, &Block)> {
        self.slots
            .iter()
            .enumerate()
            .filter_map(|(slot, block)| Some((BlockKey::from_slot(slot), block.as_ref()?)))
    }

    /// Each block that may reach into a box, once; and perhaps others close by.
    pub fn near(&self, min: Vec3, max: Vec3) -> impl Iterator<Item = (BlockKey, &Block)> {
        self.near_where(min, max, |_| true)
    }

    fn near_where(
        &self,
        min: Vec3,
        max: Vec3,
        is_wanted: impl Fn(&Member) -> bool + Copy,
    ) -> impl Iterator<Item = (BlockKey, &Block)> {
        let first = self.cell_at(min);
        self.cells_between(first, self.cell_at(max))
            .filter_map(move |(place, index)| {
                Some((
                    place,
                    self.cells.get(index).filter(|cell| cell.top >= min.y)?,
                ))
            })
            .flat_map(move |(place, cell)| {
                cell.members.iter().filter(move |member| {
                    is_wanted(member) && member.first_cell.max(first) == place
                })
            })
            .filter_map(|member| Some((member.key, self.get(member.key)?)))
    }

    /// The blocks that are less than `gap` from `shape`; with no gap, those that overlap it.
    pub(in crate::sim) fn within(
        &self,
        gap: f32,
        shape: UprightBox,
    ) -> impl Iterator<Item = (BlockKey, &Block)> {
        let (min, max) = shape.grown(gap.max(0.0)).bounds();
        let may_touch = move |member: &Member| bounds_meet(member.bounds, (min, max));
        self.near_where(min, max, may_touch)
            .filter(move |(_, block)| block.shape().is_within(gap, &shape))
    }

    pub(in crate::sim) fn cast(&self, sweep: &Sweep) -> Option<(Contact, BlockKey)> {
        const MAX_STRETCHES: f32 = 1024.0;
        // A long sweep goes a cell at a time, and stops at the first stretch that hits.
        let stretches =
            (sweep.travel.xz().abs().max_element() / CELL_METRES).min(MAX_STRETCHES) as u32 + 1;
        let share = 1.0 / stretches as f32;
        let mut first: Option<(Contact, BlockKey)> = None;
        for stretch in 0..stretches {
            let start = stretch as f32 * share;
            if first.is_some_and(|(contact, _)| contact.fraction <= start) {
                break;
            }
            // A turned box grown by the radius reaches further than that along the grid.
            let radius = sweep.radius * std::f32::consts::SQRT_2;
            let (min, max) = Sweep {
                from: sweep.at(start),
                travel: sweep.travel * share,
                radius,
            }
            .bounds();
            self.near(min, max).for_each(|(key, block)| {
                if let Some(contact) = block.shape().cast(sweep)
                    && first.is_none_or(|(best, _)| contact.fraction < best.fraction)
                {
                    first = Some((contact, key));
                }
            });
        }
        first
    }

    /// The plain kind of that material and size, which is added if it is new. It borrows its look from
    /// a kind of the same material.
    pub(in crate::sim) fn kind_for(&mut self, material: MaterialIndex, size: Vec3) -> usize {
        self.kinds
            .iter()
            .position(|kind| {
                kind.material == material && kind.size == size && kind.traits.are_plain()
            })
            .unwrap_or_else(|| {
                let alike = self.kinds.iter().find(|kind| kind.material == material);
                let texture = alike.map(|kind| kind.texture.clone()).unwrap_or_default();
                self.add_kind(BlockKind {
                    texture,
                    ..BlockKind::plain(material, size)
                })
            })
    }

    /// Its place among the kinds, to which it is added if it is new.
    pub(in crate::sim) fn add_kind(&mut self, kind: BlockKind) -> usize {
        (self.kinds.iter().position(|known| *known == kind)).unwrap_or_else(|| {
            Arc::make_mut(&mut self.kinds).push(kind);
            self.kinds.len() - 1
        })
    }

    /// Asks nothing about overlap or support.
    pub(in crate::sim) fn insert(&mut self, kind: usize, centre: Vec3, yaw: f32) -> BlockKey {
        let BlockKind { size, material, .. } = self.kinds[kind];
        let block = Block {
            centre,
            half_size: size / 2.0,
            yaw,
            kind,
            material,
            fall_speed: 0.0,
            hits_taken: 0,
            forward: bearing(yaw),
        };
        let key = BlockKey::from_slot(self.slots.len());
        self.slots.push(Some(block));
        self.standing += 1;
        let (min, max) = block.shape().bounds();
        let first_cell = self.cell_at(min);
        // The margin allows for rounding.
        let bounds = (min.with_y(f32::MIN) - TOUCH_METRES, max + TOUCH_METRES);
        for (_, index) in self.cells_between(first_cell, self.cell_at(max)) {
            if let Some(cell) = self.cells.get_mut(index) {
                cell.top = cell.top.max(max.y);
                cell.members.push(Member {
                    key,
                    first_cell,
                    bounds,
                });
            }
        }
        key
    }

    pub(in crate::sim) fn remove(&mut self, key: BlockKey) -> Option<Block> {
        let block = self.slots.get_mut(key.slot())?.take()?;
        self.standing -= 1;
        Some(block)
    }

    pub(in crate::sim) fn set_hits_taken(&mut self, key: BlockKey, hits: u8) {
        if let Some(Some(block)) = self.slots.get_mut(key.slot()) {
            block.hits_taken = hits;
        }
    }

    /// Moves a block down until its underside is at `bottom`.
    pub(in crate::sim) fn lower(&mut self, key: BlockKey, bottom: f32, fall_speed: f32) {
        if let Some(Some(block)) = self.slots.get_mut(key.slot()) {
            block.centre.y = block.centre.y.min(bottom + block.half_size.y);
            block.fall_speed = fall_speed;
        }
    }

    fn cell_at(&self, point: Vec3) -> UVec2 {
        ((point.xz() + self.floor_size / 2.0) / CELL_METRES)
            .as_uvec2()
            .min(self.grid_size - 1)
    }

    fn cells_between(
        &self,
        first: UVec2,
        last: UVec2,
    ) -> impl Iterator<Item = (UVec2, usize)> + use<> {
        let columns = self.grid_size.x;
        (first.y..last.y + 1).flat_map(move |row| {
            (first.x..last.x + 1)
                .map(move |column| (UVec2::new(column, row), (row * columns + column) as usize))
        })
    }
}

impl Index<BlockKey> for Blocks {
    type Output = Block;

    fn index(&self, key: BlockKey) -> &Block {
        self.get(key).expect("the block is gone")
    }
}

/// What is left of `Blocks` without all that can be worked out again.
#[derive(Serialize, Deserialize)]
struct StoredBlocks {
    floor_size: Vec2,
    kinds: Vec<BlockKind>,
    slots: Vec<Option<StoredBlock>>,
    /// The slots of the blocks that have taken hits, and how many.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hits_taken: Vec<(usize, u8)>,
}

/// Kind, centre, yaw and speed of fall.
#[derive(Serialize, Deserialize)]
struct StoredBlock(usize, Vec3, f32, f32);

impl From<Blocks> for StoredBlocks {
    fn from(blocks: Blocks) -> StoredBlocks {
        let store =
            |block: Block| StoredBlock(block.kind, block.centre, block.yaw, block.fall_speed);
        StoredBlocks {
            floor_size: blocks.floor_size,
            kinds: blocks.kinds.to_vec(),
            slots: blocks.slots.iter().map(|slot| slot.map(store)).collect(),
            hits_taken: blocks
                .iter()
                .filter(|(_, block)| block.hits_taken > 0)
                .map(|(key, block)| (key.slot(), block.hits_taken))
                .collect(),
        }
    }
}

impl TryFrom<StoredBlocks> for Blocks {
    type Error = &'static str;

    fn try_from(stored: StoredBlocks) -> Result<Blocks, Self::Error> {
        if stored.floor_size.max_element() > Level::MAX_SIDE_METRES {
            return Err("the floor is too large");
        }
        // A block is listed in every cell that it covers, so this cannot wait for the world's check.
        if (stored.kinds.iter()).any(|kind| BlockKind::check_size(kind.size).is_err()) {
            return Err("a kind of block is too large or too small");
        }
        let mut blocks = Blocks::new(stored.floor_size, stored.kinds);
        for slot in stored.slots {
            match slot {
                None => blocks.slots.push(None),
                Some(StoredBlock(kind, ..)) if kind >= blocks.kinds.len() => {
                    return Err("a block is of no known kind");
                }
                Some(StoredBlock(kind, centre, yaw, fall_speed)) => {
                    let key = blocks.insert(kind, centre, yaw);
                    blocks.lower(key, f32::MAX, fall_speed);
                }
            }
        }
        for (slot, hits) in stored.hits_taken {
            match blocks.slots.get_mut(slot) {
                Some(Some(block)) => block.hits_taken = hits,
                _ => return Err("a block that is not there has taken hits"),
            }
        }
        Ok(blocks)
    }
}
