//! Makes a tank of whatever `models/tank` is: finds its hull, turret and barrel, turns it to face
//! north, and scales it to the size that the rules give every tank.

mod barrel;
mod fit;
mod overrides;
mod parts;
mod team;

use glam::{Affine3A, Quat, Vec3};
use overrides::Overrides;
use parts::{Parts, Role};
use serde::Serialize;

use super::pack::File;
use super::{Assets, Model, Surface, printable};

const MODEL: &str = "tank";
/// The box that a tank is fitted into, and where the game's own barrel hinges.
const SIZE: Vec3 = Vec3::new(2.6, 2.0, 3.4);
const BARREL_PIVOT: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// In metres, in the space of a tank that stands at the origin and aims level to the north.
#[derive(Clone, Debug)]
pub struct TankRig {
    /// Empty if the whole model turns with the aim.
    pub hull: Vec<Surface>,
    pub turret: Vec<Surface>,
    pub barrel: Vec<Surface>,
    /// The turret and the barrel turn about the vertical through this point.
    pub turret_pivot: Vec3,
    /// Before that, the barrel tilts about this one.
    pub barrel_pivot: Vec3,
}

/// The names, safe to print, of the nodes that make each part. A node is in two lists if a gun was
/// cut out of it.
#[derive(Debug, Serialize)]
pub struct TankParts {
    pub hull: Vec<String>,
    pub turret: Vec<String>,
    pub barrel: Vec<String>,
    pub barrel_source: BarrelSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum BarrelSource {
    Named,
    /// No name tells of it, but part of the model is shaped like one.
    Shape,
    /// The model has none, so the game adds its own.
    Added,
}

impl Assets {
    pub fn tank_rig(&mut self) -> TankRig {
        let key = self.model(MODEL);
        let model = self[key].clone();
        // A tank.toml in any other pack would describe another model.
        let overrides = (self.model_origin(MODEL))
            .map(|(pack, file)| Overrides::beside(&mut self.stack, pack, &file, &model));
        TankRig::new(&model, &overrides.unwrap_or_default())
    }

    /// How a model, which is `file` of `pack`, would be taken apart as the tank.
    pub(super) fn tank_parts(&mut self, pack: usize, file: &File, model: &Model) -> TankParts {
        let overrides = match file.name().as_str() {
            MODEL => Overrides::beside(&mut self.stack, pack, file, model),
            _ => Overrides::default(),
        };
        let (parts, barrel_source) = take_apart(model, &overrides);
        let names = |role| parts.names(role).map(printable).collect();
        TankParts {
            hull: names(Role::Hull),
            turret: names(Role::Turret),
            barrel: names(Role::Barrel),
            barrel_source,
        }
    }
}

/// The parts come upright and facing north.
fn take_apart(model: &Model, overrides: &Overrides) -> (Parts, BarrelSource) {
    let mut parts = Parts::by_name(model, overrides);
    let upright = Quat::from_rotation_arc(overrides.up(), Vec3::Y);
    parts.transform(Affine3A::from_quat(upright));
    let forward = overrides.forward().map(|axis| upright * axis);
    let forward = forward.unwrap_or_else(|| fit::guess_forward(&parts));
    parts.transform(facing_north(forward));
    let source = if parts.has(Role::Barrel) {
        BarrelSource::Named
    } else if overrides.barrel.is_none() && barrel::cut_out(&mut parts) {
        BarrelSource::Shape
    } else {
        BarrelSource::Added
    };
    (parts, source)
}

/// Turns a level direction to -z.
fn facing_north(forward: Vec3) -> Affine3A {
    Affine3A::from_rotation_y(forward.x.atan2(-forward.z))
}

impl TankRig {
    fn new(model: &Model, overrides: &Overrides) -> Self {
        let (mut parts, barrel_source) = take_apart(model, overrides);
        let is_to_measure = fit::is_made_to_measure(&parts);
        if !is_to_measure {
            fit::into_box(&mut parts);
        }
        let scale = overrides.scale.unwrap_or(1.0);
        parts.transform(Affine3A::from_scale(Vec3::splat(scale)));
        let (turret_pivot, barrel_pivot) = match is_to_measure {
            true => (Vec3::ZERO, BARREL_PIVOT * scale),
            false => fit::guess_pivots(&parts),
        };
        let barrel_pivot = overrides.barrel_pivot.unwrap_or(barrel_pivot);
        team::mark(&mut parts, overrides.team.as_deref());
        Self {
            hull: parts.take(Role::Hull),
            turret: parts.take(Role::Turret),
            barrel: match barrel_source {
                BarrelSource::Added => barrel::plain(barrel_pivot),
                _ => parts.take(Role::Barrel),
            },
            turret_pivot: overrides.turret_pivot.unwrap_or(turret_pivot),
            barrel_pivot,
        }
    }
}
