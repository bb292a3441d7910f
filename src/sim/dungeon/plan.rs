//! A floor before play: its tiles and what stands on them, and the proof that it can be finished.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::sim::physics::{BlockTraits, MaterialIndex};
use crate::sim::rules::KindIndex;
use crate::sim::world::dungeon::{Flood, Grid, Prize, TileIndex, Wave};

#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    pub title: String,
    /// One line, shown as the floor begins.
    pub hint: String,
    /// Told when it is won; mostly empty.
    pub ending: String,
    pub grid: Grid,
    pub objects: Vec<(TileIndex, TileObject)>,
    /// Multiplies every enemy's life.
    pub toughness: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TileObject {
    Start,
    Exit,
    Checkpoint,
    /// Doors that touch are one door.
    Door(BlockLook),
    /// Four blocks, which go together.
    Heap(BlockLook),
    /// Open, until the room beside it locks.
    Gate(BlockLook),
    /// Its room is all that can be reached from it without passing a gate.
    Lock(LockPlan),
    Prize(Prize),
    Enemies {
        kind: KindIndex,
        count: u8,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct BlockLook {
    pub texture: String,
    pub material: MaterialIndex,
    pub traits: BlockTraits,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LockPlan {
    pub is_dare: bool,
    pub waves: Vec<Wave>,
    pub prize: Option<Prize>,
}

/// Why a floor cannot be played, and where.
#[derive(Debug, PartialEq)]
pub struct FloorError {
    pub tile: Option<TileIndex>,
    pub reason: String,
}

impl FloorError {
    pub fn at(tile: impl Into<Option<TileIndex>>, reason: impl ToString) -> FloorError {
        FloorError {
            tile: tile.into(),
            reason: reason.to_string(),
        }
    }
}

impl FloorPlan {
    /// Every order of opening them is tried, so there cannot be many.
    const MAX_DOORS: usize = 10;
    const MAX_LOCKS: usize = 32;

    pub fn tiles_with(
        &self,
        is_wanted: impl Fn(&TileObject) -> bool,
    ) -> impl Iterator<Item = TileIndex> {
        (self.objects.iter()).filter_map(move |(tile, object)| is_wanted(object).then_some(*tile))
    }

    /// The tiles of each door.
    pub fn doors(&self) -> Vec<Vec<TileIndex>> {
        let mut left: BTreeSet<_> =
            (self.tiles_with(|object| matches!(object, TileObject::Door(_)))).collect();
        let (mut doors, mut flood) = (Vec::new(), Flood::default());
        while let Some(&first) = left.first() {
            flood.spread(&self.grid, [first], |tile, way| {
                left.contains(&self.grid.beside(tile, way))
            });
            doors.push(left.extract_if(.., |&tile| flood.reaches(tile)).collect());
        }
        doors
    }

    /// Passes only if, in whatever order the keys are spent, every tile is reached in the end.
    pub fn check(&self) -> Result<(), FloorError> {
        self.grid
            .check()
            .map_err(|error| FloorError::at(None, error))?;
        for (object, name) in [(TileObject::Start, "start"), (TileObject::Exit, "exit")] {
            let tiles: Vec<_> = self.tiles_with(|other| *other == object).collect();
            if tiles.len() != 1 {
                let reason = format!("a floor needs one {name}, and this has {}", tiles.len());
                return Err(FloorError::at(tiles.get(1).copied(), reason));
            }
        }
        let doors = self.doors();
        if let Some(extra) = doors.get(Self::MAX_DOORS) {
            let reason = format!("a floor may have at most {} doors", Self::MAX_DOORS);
            return Err(FloorError::at(extra[0], reason));
        }
        self.check_locks()?;
        self.try_every_order()
    }

    /// The tiles of the room that a tile is in, and those of its gates.
    pub(super) fn room_at(&self, tile: TileIndex) -> (Vec<TileIndex>, Vec<TileIndex>) {
        let gates =
            BTreeSet::from_iter(self.tiles_with(|object| matches!(object, TileObject::Gate(_))));
        let (grid, mut flood) = (&self.grid, Flood::default());
        flood.spread(grid, [tile], |tile, way| {
            !gates.contains(&tile) && !grid.is_wall(grid.beside(tile, way))
        });
        (0..grid.tiles.len())
            .filter(|&tile| flood.reaches(tile))
            .partition(|tile| !gates.contains(tile))
    }

    fn check_locks(&self) -> Result<(), FloorError> {
        let locks = Vec::from_iter(self.tiles_with(|object| matches!(object, TileObject::Lock(_))));
        if let Some(&extra) = locks.get(Self::MAX_LOCKS) {
            return Err(FloorError::at(
                extra,
                format!("a floor may have at most {} locks", Self::MAX_LOCKS),
            ));
        }
        let mut idle =
            BTreeSet::from_iter(self.tiles_with(|object| matches!(object, TileObject::Gate(_))));
        for &lock in &locks {
            let (area, gates) = self.room_at(lock);
            for (tile, object) in self
                .objects
                .iter()
                .filter(|(tile, _)| area.binary_search(tile).is_ok())
            {
                let reason = match object {
                    TileObject::Start => {
                        "this lock's room is open to the start; put gates across every way in"
                    }
                    TileObject::Checkpoint => {
                        "this lock's room holds a checkpoint; put that outside its gates"
                    }
                    TileObject::Door(_) => {
                        "this lock's room holds a door; put that outside its gates"
                    }
                    TileObject::Lock(_) if *tile != lock => {
                        "this lock's room holds another lock; put gates between them"
                    }
                    _ => continue,
                };
                return Err(FloorError::at(lock, reason));
            }
            idle.retain(|gate| !gates.contains(gate));
        }
        idle.first().map_or(Ok(()), |&gate| {
            Err(FloorError::at(
                gate,
                "this gate is beside no room with a lock, so it would never shut",
            ))
        })
    }

    /// For each tile, the bit of the door that stands on it.
    pub(super) fn door_bits(&self) -> Vec<u32> {
        let mut bits = vec![0; self.grid.tiles.len()];
        for (door, tiles) in self.doors().iter().enumerate() {
            tiles.iter().for_each(|&tile| bits[tile] = 1 << door);
        }
        bits
    }

    fn try_every_order(&self) -> Result<(), FloorError> {
        let (grid, door_bits) = (&self.grid, self.door_bits());
        // A state is the set of doors that are open.
        let (mut waiting, mut seen, mut flood) = (vec![0_u32], BTreeSet::new(), Flood::default());
        while let Some(open) = waiting.pop() {
            let is_shut = |tile: TileIndex| door_bits[tile] & !open != 0;
            let start = self.tiles_with(|object| *object == TileObject::Start);
            flood.spread(grid, start, |tile, way| {
                !is_shut(tile) && grid.joins(tile, way)
            });
            let keys = self.tiles_with(|object| *object == TileObject::Prize(Prize::Key));
            let has_key =
                keys.filter(|&tile| flood.reaches(tile)).count() as u32 > open.count_ones();
            let mut in_the_way = (0..grid.tiles.len())
                .filter(|&tile| is_shut(tile) && flood.reaches(tile))
                .peekable();
            match in_the_way.peek() {
                Some(&door) if !has_key => {
                    return Err(FloorError::at(
                        door,
                        "a player can come to this door with no key left to find",
                    ));
                }
                Some(_) => waiting.extend(
                    in_the_way
                        .map(|tile| open | door_bits[tile])
                        .filter(|&next| seen.insert(next)),
                ),
                None => {
                    if let Some(lost) = (0..grid.tiles.len())
                        .find(|&tile| !grid.is_wall(tile) && !flood.reaches(tile))
                    {
                        return Err(FloorError::at(
                            lost,
                            "no way leads here from the start and back",
                        ));
                    }
                }
            }
        }
        Ok(())
    }
}
