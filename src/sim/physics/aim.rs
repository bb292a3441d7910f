//! Where a cannon points, and how hard it fires.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::geometry::{at_height, bearing, wrap_degrees, yaw_of};

/// Angles are in degrees. Yaw 0 faces north, and positive turns left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    pub pitch: f32,
    pub yaw: f32,
    pub power: f32,
}

impl Aim {
    pub const LOWEST_PITCH: f32 = -15.0;
    pub const HIGHEST_PITCH: f32 = 90.0;
    pub const MIN_POWER: f32 = 1.0;
    pub const MAX_POWER: f32 = 100.0;

    pub const fn new(pitch: f32, yaw: f32, power: f32) -> Aim {
        Aim { pitch, yaw, power }
    }

    /// The nearest aim that a tank can take.
    pub fn limited(self) -> Aim {
        let Aim { pitch, yaw, power } = Aim {
            yaw: wrap_degrees(self.yaw),
            ..self
        }
        .rounded();
        Aim {
            pitch: pitch.clamp(Self::LOWEST_PITCH, Self::HIGHEST_PITCH),
            yaw: wrap_degrees(yaw),
            power: power.clamp(Self::MIN_POWER, Self::MAX_POWER),
        }
    }

    /// To tenths, which keeps a mouse's commands short in a recording.
    pub(in crate::sim) fn rounded(self) -> Aim {
        const GREATEST: f32 = 1e6;
        // Adding 0 turns -0 into 0.
        let tenths = |value: f32| {
            if value.abs() < GREATEST {
                libm::roundf(value * 10.0) / 10.0 + 0.0
            } else {
                0.0
            }
        };
        Aim {
            pitch: tenths(self.pitch),
            yaw: tenths(self.yaw),
            power: tenths(self.power),
        }
    }

    pub fn adjusted(self, by: Aim) -> Aim {
        Aim {
            pitch: self.pitch + by.pitch,
            yaw: self.yaw + by.yaw,
            power: self.power + by.power,
        }
        .limited()
    }

    /// Along the barrel.
    pub fn direction(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.pitch.to_radians());
        at_height(bearing(self.yaw) * cos, sin)
    }

    /// Straight along `offset`, however steep that is.
    pub fn towards(offset: Vec3, power: f32) -> Aim {
        Aim {
            pitch: libm::atan2f(offset.y, offset.xz().length()).to_degrees(),
            yaw: yaw_of(offset.xz()),
            power,
        }
    }
}
