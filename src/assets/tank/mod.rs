//! Makes a tank of whatever `models/tank` is, or of a model in `models/tanks/`: finds its hull,
//! turret and barrel, turns it to face north, and scales it to the size that the rules give every tank.

mod barrel;
mod fit;
pub(super) mod look;
mod parts;
mod team;

use std::ops::Range;

use anyhow::{Result, ensure};
use glam::{Affine3A, Quat, Vec3};
use parts::{Parts, Role};
use serde::Serialize;

use super::kind::Kind;
use super::model::{Action, Model, Surface, facing_north};
use super::text::printable;
use super::{Assets, name};

const DEFAULT_MODEL: &str = "tank";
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
    /// For each of `Action::ALL` that has a clip: its run of the surfaces' `frames`, and its seconds.
    /// A surface that never moves has no frames.
    pub cycles: Cycles,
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
    /// The models in `models/tanks/`, which a player can drive in place of the usual one.
    pub fn tank_names(&self) -> Vec<String> {
        let mut names = self.stack.names(Kind::Model);
        names.retain(|name| name != DEFAULT_MODEL && self.is_tank(name));
        names
    }

    /// What a player holds to drive the tank of this name. It is none for the usual one.
    pub fn tank_choice(&self, name: &str) -> Result<Option<String>> {
        let name = name::bare(name);
        let choices = [vec![DEFAULT_MODEL.to_owned()], self.tank_names()].concat();
        let advice = name::advice(&name, &choices);
        ensure!(
            choices.contains(&name),
            printable(&format!("no pack has the tank `{name}`; {advice}"))
        );
        Ok(Some(name).filter(|name| name != DEFAULT_MODEL))
    }

    /// Safe to show. None if no pack has it.
    pub fn tank_title(&mut self, name: &str) -> Option<String> {
        let key = self.is_tank(name).then(|| self.model(name))?;
        Some(printable(
            self[key].settings.title.as_deref().unwrap_or(name),
        ))
    }

    fn is_tank(&self, name: &str) -> bool {
        let files = self.stack.candidates(Kind::Model, name);
        files.iter().any(|(_, file)| file.is_tank())
    }

    /// The usual tank stands in for a choice that no pack has, as in another player's replay.
    pub fn tank_rig(&mut self, choice: Option<&str>) -> TankRig {
        let choice = choice.map(name::bare).filter(|name| self.is_tank(name));
        let key = self.model(choice.as_deref().unwrap_or(DEFAULT_MODEL));
        TankRig::new(&self[key])
    }
}

impl TankParts {
    /// How a model would be taken apart as a tank.
    pub(super) fn of(model: &Model) -> Self {
        let (parts, barrel_source) =
            take_apart(model, model.nodes.iter().map(|node| node.placed()));
        let names = |role| parts.names(role).map(printable).collect();
        Self {
            hull: names(Role::Hull),
            turret: names(Role::Turret),
            barrel: names(Role::Barrel),
            barrel_source,
        }
    }
}

/// Takes each node's surfaces. The parts come upright and facing north.
fn take_apart(
    model: &Model,
    surfaces: impl Iterator<Item = Vec<Surface>>,
) -> (Parts, BarrelSource) {
    let mut parts = Parts::by_name(model, surfaces);
    let settings = &model.settings;
    let (up, forward) = match model.is_oriented {
        true => (Some(Vec3::Y), settings.forward().and(Some(Vec3::NEG_Z))),
        // Whoever gives only `forward` has accepted +y as up.
        false => (
            settings.up().or(settings.forward().and(Some(Vec3::Y))),
            settings.forward(),
        ),
    };
    let upright = Quat::from_rotation_arc(up.unwrap_or_else(|| fit::guess_up(&parts)), Vec3::Y);
    parts.transform(Affine3A::from_quat(upright));
    let forward = forward.map_or_else(|| fit::guess_forward(&parts), |axis| upright * axis);
    parts.transform(facing_north(forward));
    let source = if parts.has(Role::Barrel) {
        BarrelSource::Named
    } else if settings.barrel.is_none() && barrel::cut_out(&mut parts) {
        BarrelSource::Shape
    } else {
        BarrelSource::Added
    };
    (parts, source)
}

type Cycles = [Option<(Range<usize>, f32)>; 4];

/// Each node's surfaces with the model's clips as frames, which stay with their vertices however
/// the tank is then cut up and moved.
fn with_frames(model: &Model) -> (Vec<Vec<Surface>>, Cycles) {
    let mut poses = Vec::new();
    let cycles = Action::ALL.map(|action| {
        let (clip, first) = (model.clip_for(action)?, poses.len());
        let times = model.sample_times(clip, action == Action::Die, |_| true);
        poses.extend(times.into_iter().map(|seconds| model.pose(clip, seconds)));
        Some((first..poses.len(), clip.seconds))
    });
    let rest = model.rest_pose();
    let node = |index: usize| {
        let mut surfaces = model.posed_node(index, &rest);
        for pose in &poses {
            for (surface, posed) in surfaces.iter_mut().zip(model.posed_node(index, pose)) {
                surface.frames.push(posed.positions);
            }
        }
        for surface in &mut surfaces {
            if surface
                .frames
                .iter()
                .all(|frame| *frame == surface.positions)
            {
                surface.frames.clear();
            }
        }
        surfaces
    };
    ((0..model.nodes.len()).map(node).collect(), cycles)
}

impl TankRig {
    /// The whole tank, in a player's colour.
    pub fn painted(self, color: Vec3) -> Vec<Surface> {
        let mut surfaces = [self.hull, self.turret, self.barrel].concat();
        for surface in surfaces
            .iter_mut()
            .filter(|surface| surface.takes_team_color())
        {
            surface.color *= color.extend(1.0);
        }
        surfaces
    }

    fn new(model: &Model) -> Self {
        let (settings, (surfaces, cycles)) = (&model.settings, with_frames(model));
        let (mut parts, barrel_source) = take_apart(model, surfaces.into_iter());
        let is_to_measure = fit::is_made_to_measure(&parts);
        if !is_to_measure {
            fit::into_box(&mut parts);
        }
        let scale = settings.scale.unwrap_or(1.0);
        parts.transform(Affine3A::from_scale(Vec3::splat(scale)));
        let (turret_pivot, barrel_pivot) = match is_to_measure {
            true => (Vec3::ZERO, BARREL_PIVOT * scale),
            false => fit::guess_pivots(&parts),
        };
        let barrel_pivot = settings.barrel_pivot.unwrap_or(barrel_pivot);
        team::mark(&mut parts, settings.team.as_deref());
        Self {
            hull: parts.take(Role::Hull),
            turret: parts.take(Role::Turret),
            barrel: match barrel_source {
                BarrelSource::Added => barrel::plain(barrel_pivot),
                _ => parts.take(Role::Barrel),
            },
            turret_pivot: settings.turret_pivot.unwrap_or(turret_pivot),
            barrel_pivot,
            cycles,
        }
    }
}
