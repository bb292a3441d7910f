//! Lifts, pistons, fans and doors: where each is at any moment, worked out from the time alone.

use anyhow::{Result, ensure};
use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::geometry::{Bounds, bounds_meet};
use super::mesh::Mesh;
use crate::sim::checks::BadValue;
use crate::sim::clock::{TICK_SECONDS, TICKS_PER_SECOND, ticks_in};

/// A body that follows its own course and is never pushed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    /// In its own space, already scaled.
    pub mesh: Mesh,
    /// Where it is at the start of its motion.
    pub rest: Pose,
    pub motion: Motion,
}

/// A path and a spin, either of which may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    /// Offsets from the rest position, visited in order from there and then in reverse.
    pub path: Vec<Vec3>,
    /// For the whole trip, there and back.
    pub seconds: f32,
    /// The axis, in the room's space, with a length in degrees a second.
    pub spin: Vec3,
    /// The share of a trip, and of a turn, that it has made when the round starts.
    pub phase: f32,
    /// With a switch it waits until that is hit. Then it moves for `seconds`, which take it to the end
    /// of its path, and the next hit sends it back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub switch: Option<String>,
}

/// The clock of a mover that has a switch, which runs both ways.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Travel {
    /// It is at, or on its way to, the end of its path.
    pub is_on: bool,
    pub ticks: u32,
    /// What the last tick added to `ticks`.
    pub step: i8,
}

impl Travel {
    /// The `ticks` at which it comes to rest.
    pub fn goal(self, motion: &Motion) -> u32 {
        if self.is_on { motion.travel_ticks() } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// A level's movers as they are in one tick.
#[derive(Clone, Copy)]
pub struct Movers<'a> {
    pub list: &'a [Mover],
    /// The `swept_bounds` of each.
    pub bounds: &'a [Bounds],
    /// How long they have moved.
    pub ticks: u64,
    pub are_moving: bool,
    /// One for each, or none if there are no switches.
    pub travels: &'a [Travel],
}

impl Movers<'_> {
    pub fn pose(&self, mover: usize) -> Pose {
        self.pose_before(mover, 0.0)
    }

    /// `seconds` is at most one tick.
    pub fn pose_before(&self, mover: usize, seconds: f32) -> Pose {
        let (ticks, rate) = match self.travels.get(mover) {
            Some(travel) if self.list[mover].motion.switch.is_some() => {
                (travel.ticks.into(), travel.step.into())
            }
            _ => (self.ticks, f64::from(self.are_moving)),
        };
        self.list[mover]
            .pose(ticks as f64 / f64::from(TICKS_PER_SECOND) - f64::from(seconds) * rate)
    }

    /// The movers that ever come into a box.
    pub fn near(&self, min: Vec3, max: Vec3) -> impl Iterator<Item = (usize, &Mover)> {
        (self.list.iter().enumerate())
            .filter(move |&(index, _)| bounds_meet(self.bounds[index], (min, max)))
    }
}

impl Pose {
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position)
    }
}

impl Mover {
    /// Where it is after moving for this long.
    pub fn pose(&self, seconds: f64) -> Pose {
        let Motion { spin, phase, .. } = self.motion;
        let mut rotation = self.rest.rotation;
        if let Some(axis) = spin.try_normalize() {
            let turns = seconds * f64::from(spin.length()) / 360.0 + f64::from(phase);
            rotation = Quat::from_axis_angle(axis, turns.fract() as f32 * std::f32::consts::TAU)
                * rotation;
        }
        Pose {
            position: self.rest.position + self.motion.offset(seconds),
            rotation,
        }
    }

    /// The least and the greatest corner of all the space that it ever takes up.
    pub(in crate::sim) fn swept_bounds(&self) -> Bounds {
        let (mut min, mut max) = (Vec3::MAX, Vec3::MIN);
        let axis = self.motion.spin.try_normalize();
        for vertex in self
            .mesh
            .vertices()
            .iter()
            .map(|&vertex| self.rest.rotation * vertex)
        {
            // A spinning vertex draws a circle about the axis.
            let (centre, reach) = axis.map_or((vertex, Vec3::ZERO), |axis| {
                let centre = axis * vertex.dot(axis);
                (
                    centre,
                    (Vec3::ONE - axis * axis).max(Vec3::ZERO).map(f32::sqrt)
                        * vertex.distance(centre),
                )
            });
            (min, max) = (min.min(centre - reach), max.max(centre + reach));
        }
        let stops = || self.motion.path.iter().copied();
        (
            self.rest.position + min + stops().fold(Vec3::ZERO, Vec3::min),
            self.rest.position + max + stops().fold(Vec3::ZERO, Vec3::max),
        )
    }

    pub(in crate::sim) fn check(&self) -> Result<()> {
        let Mover { mesh, rest, motion } = self;
        mesh.check()?;
        ensure!(
            motion.path.is_empty() || motion.seconds > 0.0,
            "a mover with a path needs `seconds` above 0"
        );
        if let Some(name) = &motion.switch {
            const MAX_SECONDS: f32 = 20.0;
            ensure!(
                motion.seconds > 0.0 && motion.seconds <= MAX_SECONDS,
                BadValue::new(
                    name,
                    format!(
                        "what the switch {name:?} moves needs `seconds` above 0 and up to {MAX_SECONDS}"
                    )
                )
            );
        }
        let mut vectors = motion.path.iter().chain([&motion.spin, &rest.position]);
        ensure!(
            vectors.all(|vector| vector.is_finite())
                && motion.phase.is_finite()
                && rest.rotation.is_normalized(),
            "a mover has a number that is not finite"
        );
        Ok(())
    }
}

impl Motion {
    /// How long a switch makes it move.
    pub(in crate::sim) fn travel_ticks(&self) -> u32 {
        ticks_in(self.seconds).max(1)
    }

    fn offset(&self, seconds: f64) -> Vec3 {
        let Some(&last) = self.path.last() else {
            return Vec3::ZERO;
        };
        let legs = || {
            std::iter::once(&Vec3::ZERO)
                .chain(&self.path)
                .zip(&self.path)
        };
        let out = if self.switch.is_some() {
            (seconds as f32 / (self.travel_ticks() as f32 * TICK_SECONDS)).clamp(0.0, 1.0)
        } else {
            let trip =
                (seconds / f64::from(self.seconds) + f64::from(self.phase)).rem_euclid(1.0) as f32;
            1.0 - (2.0 * trip - 1.0).abs()
        };
        // It slows at both ends, which gives a tank time to board a lift.
        let eased = out * out * (3.0 - 2.0 * out);
        let mut metres = eased * legs().map(|(start, end)| start.distance(*end)).sum::<f32>();
        for (start, end) in legs() {
            let length = start.distance(*end);
            if metres < length {
                return start.lerp(*end, metres / length);
            }
            metres -= length;
        }
        last
    }
}
