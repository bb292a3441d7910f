//! The fixed part of a world: a closed room, and what is built into it.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::gadgets::{BlockTraits, Disc, Gadgets};
use super::geometry::Bounds;
use super::interior::Interior;
use super::mesh::{MaterialIndex, Mesh};
use super::mover::Mover;
use crate::sim::checks::BadValue;

/// One of a room's six surfaces. North is -z and east is +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Floor,
    Ceiling,
    North,
    South,
    East,
    West,
}

impl Side {
    /// In the order of `Level::surfaces`.
    pub const ALL: [Side; 6] = [
        Side::Floor,
        Side::Ceiling,
        Side::North,
        Side::South,
        Side::East,
        Side::West,
    ];

    /// Points into the room.
    pub fn normal(self) -> Vec3 {
        [
            Vec3::Y,
            Vec3::NEG_Y,
            Vec3::Z,
            Vec3::NEG_Z,
            Vec3::NEG_X,
            Vec3::X,
        ][self as usize]
    }

    /// How far a point is from this side of a room; negative outside it.
    pub fn depth(self, room_size: Vec3, point: Vec3) -> f32 {
        let on_side = (Vec3::Y - self.normal()) * room_size / 2.0;
        (point - on_side).dot(self.normal())
    }
}

/// A room as the rules see it. x and z are centred on 0, and the floor is at y = 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub name: String,
    pub size: Vec3,
    /// In the order of `Side::ALL`.
    pub surfaces: [MaterialIndex; 6],
    /// Everything solid that stays where it is, merged.
    pub mesh: Mesh,
    pub movers: Vec<Mover>,
    /// Tanks take these in turn. With none they start anywhere.
    pub spawn_areas: Vec<Area>,
    pub blocks: BlockPlan,
    /// With none, the whole box is the room, but for what is behind the mesh's faces.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interior: Option<Interior>,
    #[serde(default, skip_serializing_if = "Gadgets::is_empty")]
    pub gadgets: Gadgets,
    /// A label for the view, which dresses a plain box by it. It means nothing to the rules.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub theme: String,
}

/// A rectangle of floor, as (x, z).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub min: Vec2,
    pub max: Vec2,
}

impl Area {
    pub(in crate::sim) fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Cut down, or moved, to lie inside `bounds`.
    pub(in crate::sim) fn within(self, bounds: Area) -> Area {
        Area {
            min: self.min.clamp(bounds.min, bounds.max),
            max: self.max.clamp(bounds.min, bounds.max),
        }
    }
}

/// How a room is filled with blocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BlockPlan {
    pub count: usize,
    /// The whole floor, if none.
    pub area: Option<Area>,
    pub mix: Vec<BlockKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockKind {
    /// A label for the view, which means nothing to the rules. If it is empty or names no
    /// texture, the block looks like its material.
    pub texture: String,
    pub material: MaterialIndex,
    pub size: Vec3,
    /// How often it is picked, against the others of its mix.
    pub weight: f32,
    #[serde(default, skip_serializing_if = "BlockTraits::are_plain")]
    pub traits: BlockTraits,
}

impl BlockKind {
    /// One that looks like its material, and simply breaks.
    pub fn plain(material: MaterialIndex, size: Vec3) -> BlockKind {
        BlockKind {
            texture: String::new(),
            material,
            size,
            weight: 1.0,
            traits: BlockTraits::default(),
        }
    }

    pub(in crate::sim) fn check_size(size: Vec3) -> Result<()> {
        const MIN: f32 = 0.25;
        const MAX: f32 = 50.0;
        let is_sound = size
            .to_array()
            .iter()
            .all(|side| (MIN..=MAX).contains(side));
        ensure!(is_sound, "a block's sides must be from {MIN} to {MAX} m");
        Ok(())
    }
}

impl Level {
    pub const MAX_SIDE_METRES: f32 = 2000.0;

    /// An empty stone box, with 2 m stone cubes as its only kind of block.
    pub fn empty(size: Vec3) -> Level {
        let cube = BlockKind::plain(MaterialIndex::STONE, Vec3::splat(2.0));
        Level {
            size,
            surfaces: [MaterialIndex::STONE; 6],
            blocks: BlockPlan {
                count: 0,
                area: None,
                mix: vec![cube],
            },
            ..Level::default()
        }
    }

    /// A stone box whose floor grows with the number of blocks, so that they always stand
    /// equally close.
    pub fn with_blocks(count: usize) -> Level {
        const SQUARE_METRES_A_BLOCK: f32 = 10.0;
        const MIN_SIDE_METRES: f32 = 32.0;
        let side = (count as f32 * SQUARE_METRES_A_BLOCK)
            .sqrt()
            .max(MIN_SIDE_METRES);
        let mut level = Level::empty(Vec3::new(side, 14.0, side));
        level.blocks.count = count;
        level
    }

    /// The least and the greatest corner of the room.
    pub fn bounds(&self) -> Bounds {
        (
            self.size * Vec3::new(-0.5, 0.0, -0.5),
            self.size * Vec3::new(0.5, 1.0, 0.5),
        )
    }

    /// The floor, less a margin along the walls.
    pub fn floor_within(&self, margin: f32) -> Area {
        let (min, max) = self.playable_bounds();
        let (middle, size) = (min.midpoint(max).xz(), (max - min).xz());
        let reach = (size / 2.0 - margin).max(Vec2::ZERO);
        Area {
            min: middle - reach,
            max: middle + reach,
        }
    }

    /// The box round the playable space, which may be smaller than the room's own.
    pub fn playable_bounds(&self) -> Bounds {
        (self.interior.as_ref()).map_or(self.bounds(), |interior| {
            interior.bounds(&self.mesh, self.bounds())
        })
    }

    /// Whether a point is in the playable space. In a plain box, any point within its walls is.
    pub fn contains(&self, point: Vec3) -> bool {
        let (min, max) = self.bounds();
        point.cmpge(min).all()
            && point.cmple(max).all()
            && (self.interior.as_ref())
                .is_none_or(|interior| interior.contains(&self.mesh, (min, max), point))
    }

    /// Whether a wall stands right before a gadget's front.
    pub fn blocks_front_of(&self, disc: &Disc) -> bool {
        // Its back may lie on the wall, or be sunk a little into it.
        let behind = disc.position - disc.normal * Disc::THICKNESS;
        let ahead = disc.face() + disc.normal * Disc::THICKNESS;
        !self.contains(ahead)
            || (self.mesh.first_facing(behind, ahead) == Some(1)
                && self.mesh.first_facing(ahead, behind) != Some(1))
    }

    /// The ground and the roof of the lowest place above a point where something `headroom` tall
    /// can stand.
    pub fn open_air_at(&self, point: Vec2, headroom: f32) -> Option<(f32, f32)> {
        match &self.interior {
            Some(interior) => interior
                .open_air_at(&self.mesh, self.bounds(), point, headroom)
                .map(|stretch| (stretch.bottom, stretch.top)),
            None => self.mesh.open_air_at(point, headroom, self.size.y),
        }
    }

    /// Those for which a world keeps a `Travel`: all, or none if there are no switches.
    pub(in crate::sim) fn movers_with_travel(&self) -> &[Mover] {
        if self.gadgets.switches.is_empty() {
            &[]
        } else {
            &self.movers
        }
    }

    /// Says why nobody could play here, if so.
    pub fn check(&self) -> Result<()> {
        const MIN_SIZE: Vec3 = Vec3::new(8.0, 3.0, 8.0);
        ensure!(
            self.size.cmpge(MIN_SIZE).all() && self.size.max_element() <= Self::MAX_SIDE_METRES,
            BadValue::new(
                "size",
                format!(
                    "size must be at least {MIN_SIZE} m, with no side over {} m",
                    Self::MAX_SIDE_METRES
                )
            )
        );
        self.mesh.check()?;
        if let Some(Interior { seeds, .. }) = &self.interior {
            ensure!(
                seeds.len() <= Interior::MAX_SEEDS && seeds.iter().all(|seed| seed.is_finite()),
                "its playable space is not a few points in the room"
            );
        }
        self.movers.iter().try_for_each(Mover::check)?;
        for area in self.spawn_areas.iter().chain(&self.blocks.area) {
            ensure!(
                area.min.cmple(area.max).all() && (area.max - area.min).is_finite(),
                "an area's min {} must not be beyond its max {}",
                area.min,
                area.max
            );
        }
        for (index, kind) in self.blocks.mix.iter().enumerate() {
            kind.traits.check(&format!("blocks.mix.{index}.traits"))?;
            BlockKind::check_size(kind.size)?;
            ensure!(
                kind.weight > 0.0 && kind.weight.is_finite(),
                "a block's weight must be above 0"
            );
        }
        self.gadgets.check(self.bounds())?;
        self.check_switches()
    }

    fn check_switches(&self) -> Result<()> {
        let on_movers = || {
            self.movers
                .iter()
                .filter_map(|mover| mover.motion.switch.as_ref())
        };
        let on_switches = || self.gadgets.switches.iter().map(|switch| &switch.name);
        // A slip in a name fails both checks, and is likelier to be in the door.
        for name in on_movers() {
            ensure!(
                on_switches().any(|other| other == name),
                BadValue::new(
                    name,
                    format!("there is no switch {name:?} in `gadgets.switches`")
                )
            );
        }
        for name in on_switches() {
            ensure!(
                on_movers().any(|other| other == name),
                BadValue::new(
                    name,
                    format!(
                        "the switch {name:?} moves nothing; give a mover or a door `switch = {name:?}`"
                    )
                )
            );
        }
        Ok(())
    }
}
