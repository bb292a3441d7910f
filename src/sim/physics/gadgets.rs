//! Things that react to a shot, as a room or a puzzle describes them: gadgets, which are discs that
//! only projectiles meet, and the traits of a kind of block.
//!
//! What they do is in `weapons/gadgets.rs` and `bodies/breaking.rs`.

use anyhow::{Result, ensure};
use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use super::geometry::{Bounds, Contact, Sweep};
use crate::sim::checks::{BadValue, within};

/// Its methods take it apart by a full pattern, so that none compiles until it knows of a new list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gadgets {
    pub bumpers: Vec<Bumper>,
    pub portals: Vec<Portal>,
    pub switches: Vec<Switch>,
}

/// Mirrors a shell's path as a wall does, and adds to its speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bumper {
    pub position: Vec3,
    pub facing: Vec3,
    #[serde(default = "default_radius")]
    pub radius: f32,
    /// Metres a second.
    #[serde(default = "default_boost")]
    pub boost: f32,
}

/// A shell that enters either end leaves the other at the same speed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    pub from: PortalEnd,
    pub to: PortalEnd,
    #[serde(default = "default_radius")]
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PortalEnd {
    pub position: Vec3,
    pub facing: Vec3,
}

/// Sends the movers that name it to the other end of their paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    pub name: String,
    pub position: Vec3,
    pub facing: Vec3,
    #[serde(default = "default_radius")]
    pub radius: f32,
}

/// One disc, by its place in a list of `Gadgets`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GadgetKey {
    Bumper(usize),
    Portal { index: usize, is_far_end: bool },
    Switch(usize),
}

/// A gadget's shape. Only its front reacts; its back is plain metal.
#[derive(Clone, Copy, Debug)]
pub struct Disc {
    /// The middle of its back, which may lie on a wall.
    pub position: Vec3,
    pub normal: Vec3,
    pub radius: f32,
}

/// How a kind of block differs from one that simply breaks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BlockTraits {
    /// It breaks at the last of these.
    pub hits: u8,
    /// The k of the k / max(distance, 1 m) that it does as it breaks. With 0 it does not explode.
    pub blast: f32,
    pub blast_radius: f32,
    /// Only a banked shot harms it.
    pub armoured: bool,
}

fn default_radius() -> f32 {
    1.8
}

fn default_boost() -> f32 {
    8.0
}

impl Gadgets {
    /// Every projectile is tried against each.
    const MAX_DISCS: usize = 256;

    pub const NONE: &Gadgets = &Gadgets {
        bumpers: Vec::new(),
        portals: Vec::new(),
        switches: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self.discs().next().is_none()
    }

    /// Adds those that it does not have already.
    pub fn extend(&mut self, other: &Gadgets) {
        fn add_new<T: Clone + PartialEq>(own: &mut Vec<T>, others: &[T]) {
            let new: Vec<T> = others
                .iter()
                .filter(|other| !own.contains(other))
                .cloned()
                .collect();
            own.extend(new);
        }
        let Gadgets {
            bumpers,
            portals,
            switches,
        } = other;
        add_new(&mut self.bumpers, bumpers);
        add_new(&mut self.portals, portals);
        add_new(&mut self.switches, switches);
    }

    pub fn positions_mut(&mut self) -> impl Iterator<Item = &mut Vec3> {
        let Gadgets {
            bumpers,
            portals,
            switches,
        } = self;
        let ends = (portals.iter_mut()).flat_map(|portal| [&mut portal.from, &mut portal.to]);
        (bumpers.iter_mut().map(|bumper| &mut bumper.position))
            .chain(ends.map(|end| &mut end.position))
            .chain(switches.iter_mut().map(|switch| &mut switch.position))
    }

    pub fn discs(&self) -> impl Iterator<Item = (GadgetKey, Disc)> + Clone {
        let Gadgets {
            bumpers,
            portals,
            switches,
        } = self;
        let ends = |index| [false, true].map(|is_far_end| GadgetKey::Portal { index, is_far_end });
        (0..bumpers.len())
            .map(GadgetKey::Bumper)
            .chain((0..portals.len()).flat_map(ends))
            .chain((0..switches.len()).map(GadgetKey::Switch))
            .map(|key| (key, self.disc(key)))
    }

    pub fn disc(&self, key: GadgetKey) -> Disc {
        let (position, facing, radius) = match key {
            GadgetKey::Bumper(index) => {
                let bumper = &self.bumpers[index];
                (bumper.position, bumper.facing, bumper.radius)
            }
            GadgetKey::Portal { index, is_far_end } => {
                let portal = &self.portals[index];
                let end = if is_far_end { portal.to } else { portal.from };
                (end.position, end.facing, portal.radius)
            }
            GadgetKey::Switch(index) => {
                let switch = &self.switches[index];
                (switch.position, switch.facing, switch.radius)
            }
        };
        Disc {
            position,
            normal: facing.normalize_or_zero(),
            radius,
        }
    }

    pub(super) fn check(&self, (min, max): Bounds) -> Result<()> {
        ensure!(
            self.discs().count() <= Self::MAX_DISCS,
            BadValue::new(
                "gadgets",
                format!(
                    "there may be at most {} gadgets, with each end of a portal counted",
                    Self::MAX_DISCS
                )
            )
        );
        for (key, disc) in self.discs() {
            let (list, index) = match key {
                GadgetKey::Bumper(index) => ("bumpers", index),
                GadgetKey::Portal { index, .. } => ("portals", index),
                GadgetKey::Switch(index) => ("switches", index),
            };
            let at = |key| format!("gadgets.{list}.{index}.{key}");
            let position = disc.position;
            ensure!(
                position.cmpge(min).all() && position.cmple(max).all(),
                BadValue::new(
                    &at("position"),
                    format!(
                        "a gadget at {position} is outside the room, which runs from {min} to {max}"
                    )
                )
            );
            ensure!(
                disc.normal != Vec3::ZERO,
                BadValue::new(
                    &at("facing"),
                    "a gadget's `facing` must be a direction, such as [0, 0, 1] for south"
                )
            );
            within(&at("radius"), disc.radius, 0.3, 20.0)?;
            if let GadgetKey::Bumper(index) = key {
                within(&at("boost"), self.bumpers[index].boost, 0.0, 50.0)?;
            }
        }
        Ok(())
    }
}

impl Disc {
    /// From its back to its face.
    pub const THICKNESS: f32 = 0.25;

    /// Its right, its up and its normal. On a floor or a ceiling, up is north.
    pub fn axes(&self) -> Mat3 {
        let right = Vec3::Y
            .cross(self.normal)
            .try_normalize()
            .unwrap_or(Vec3::NEG_Z.cross(self.normal));
        Mat3::from_cols(right, self.normal.cross(right), self.normal)
    }

    /// The middle of its front.
    pub fn face(&self) -> Vec3 {
        self.position + self.normal * Self::THICKNESS
    }

    pub(super) fn bounds(&self) -> Bounds {
        let reach = (Vec3::ONE - self.normal * self.normal)
            .max(Vec3::ZERO)
            .map(f32::sqrt)
            * self.radius;
        (
            self.position.min(self.face()) - reach,
            self.position.max(self.face()) + reach,
        )
    }

    /// The ball's centre must come within the radius. One that is edge on passes.
    pub(super) fn cast(&self, sweep: &Sweep) -> Option<Contact> {
        let height = (sweep.from - self.position).dot(self.normal);
        let (normal, clearance) = if height >= 0.0 {
            (self.normal, height - Self::THICKNESS - sweep.radius)
        } else {
            (-self.normal, -height - sweep.radius)
        };
        let approach = -sweep.travel.dot(normal);
        if approach <= 0.0 || clearance > approach {
            return None;
        }
        let fraction = clearance.max(0.0) / approach;
        let across = (sweep.at(fraction) - self.position).reject_from_normalized(normal);
        (across.length() <= self.radius).then_some(Contact { fraction, normal })
    }
}

impl Default for BlockTraits {
    fn default() -> BlockTraits {
        BlockTraits::PLAIN
    }
}

impl BlockTraits {
    pub const MAX_HITS: u8 = 9;
    pub const PLAIN: BlockTraits = BlockTraits {
        hits: 1,
        blast: 0.0,
        blast_radius: 5.0,
        armoured: false,
    };

    pub fn are_plain(&self) -> bool {
        *self == BlockTraits::default()
    }

    /// `key` is the path to it in its file.
    pub fn check(&self, key: &str) -> Result<()> {
        within(
            &format!("{key}.hits"),
            self.hits.into(),
            1.0,
            Self::MAX_HITS.into(),
        )?;
        within(&format!("{key}.blast"), self.blast, 0.0, 1e5)?;
        within(&format!("{key}.blast_radius"), self.blast_radius, 0.0, 20.0)
    }
}
