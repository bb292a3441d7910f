//! What distance, direction, speed and occlusion do to a sound on its way to the listener.

use std::f32::consts::FRAC_PI_4;

use glam::{FloatExt, Quat, Vec3};

use super::Cue;

/// Nearer than this, a sound gets no louder or brighter.
const NEAR_METRES: f32 = 2.0;
/// This much further on, the direct sound has halved. Real sound halves sooner, but then a hit
/// across the room would be lost under the shot that caused it.
const HALF_GAIN_METRES: f32 = 7.0;

const NEAR_CUTOFF_HERTZ: f32 = 16_000.0;
const FAR_CUTOFF_HERTZ: f32 = 1_500.0;
/// Over this distance the cutoff goes half of the way from near to far.
const HALF_CUTOFF_METRES: f32 = 9.0;
/// The cutoff of a sound with no emitter, which is beyond hearing.
const OPEN_CUTOFF_HERTZ: f32 = 22_000.0;

/// What a near sound sends to the reverb. The send falls as only the fourth root of the direct
/// gain, since a room rings almost equally everywhere: that is why far sounds seem wetter.
const NEAR_SEND: f32 = 0.22;

/// A sound at the side is not panned fully, which would be uncomfortable in headphones.
const PAN_WIDTH: f32 = 0.85;
/// Inside this radius the pan closes to the centre, so a sound can pass through the listener.
const HEAD_METRES: f32 = 1.0;

// What is left of the cutoff from straight behind, and of the cutoff and gain when fully occluded.
const BEHIND_CUTOFF: f32 = 0.7;
const OCCLUDED_CUTOFF: f32 = 0.35;
const OCCLUDED_GAIN: f32 = 0.55;

const SPEED_OF_SOUND: f32 = 343.0;

/// The position and orientation from which sounds are heard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Listener {
    position: Vec3,
    right: Vec3,
    forward: Vec3,
}

impl Listener {
    /// Angles are in radians. Yaw 0 faces -z and positive turns left; positive pitch looks up.
    pub fn new(position: Vec3, yaw: f32, pitch: f32) -> Self {
        let turn = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch);
        Self {
            position,
            right: turn * Vec3::X,
            forward: turn * Vec3::NEG_Z,
        }
    }

    pub fn position(&self) -> Vec3 {
        self.position
    }

    pub(super) fn is_finite(&self) -> bool {
        self.position.is_finite() && self.forward.is_finite()
    }
}

impl Default for Listener {
    fn default() -> Self {
        Self::new(Vec3::ZERO, 0.0, 0.0)
    }
}

/// Where a sound comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    pub position: Vec3,
    /// In metres a second, for the Doppler shift.
    pub velocity: Vec3,
    /// From 0, in plain sight, to 1, wholly hidden.
    pub occlusion: f32,
}

impl Emitter {
    /// At rest and in plain sight.
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            occlusion: 0.0,
        }
    }
}

/// The gains, filter and pitch with which a cue reaches the listener.
#[derive(Clone, Copy, Debug)]
pub(super) struct VoiceParams {
    /// To the left ear, the right ear and the reverb.
    pub gains: [f32; 3],
    pub cutoff_hertz: f32,
    pub pitch: f32,
}

impl VoiceParams {
    pub fn new(cue: &Cue, listener: &Listener) -> Self {
        let Some(emitter) = cue.emitter else {
            return Self {
                gains: gains(cue, 1.0, 0.0, NEAR_SEND),
                cutoff_hertz: OPEN_CUTOFF_HERTZ,
                pitch: cue.pitch,
            };
        };
        let offset = emitter.position - listener.position;
        let distance = offset.length();
        let direction = offset / distance.max(HEAD_METRES);
        let beyond_near = (distance - NEAR_METRES).max(0.0);
        let occlusion = emitter.occlusion.clamp(0.0, 1.0);
        let behind = (-direction.dot(listener.forward)).max(0.0);

        let direct = 1.0 / (1.0 + beyond_near / HALF_GAIN_METRES);
        let brightness = (-beyond_near / HALF_CUTOFF_METRES).exp2();
        let cutoff = FAR_CUTOFF_HERTZ + (NEAR_CUTOFF_HERTZ - FAR_CUTOFF_HERTZ) * brightness;
        // Keeps the shift within an octave, however fast the source.
        let receding = (emitter.velocity.dot(direction) / SPEED_OF_SOUND).clamp(-0.5, 1.0);
        Self {
            gains: gains(
                cue,
                direct * f32::lerp(1.0, OCCLUDED_GAIN, occlusion),
                direction.dot(listener.right),
                NEAR_SEND * direct.sqrt().sqrt(),
            ),
            cutoff_hertz: cutoff
                * f32::lerp(1.0, BEHIND_CUTOFF, behind)
                * f32::lerp(1.0, OCCLUDED_CUTOFF, occlusion),
            pitch: cue.pitch / (1.0 + receding),
        }
    }

    /// The same wherever the sound is panned.
    pub fn strength(&self) -> f32 {
        Vec3::from(self.gains).length()
    }
}

/// Pans with equal power; `side` is -1 at the left and 1 at the right.
fn gains(cue: &Cue, direct: f32, side: f32, send: f32) -> [f32; 3] {
    let (right, left) = ((1.0 + side * PAN_WIDTH) * FRAC_PI_4).sin_cos();
    [left * direct, right * direct, send * cue.reverb].map(|gain| gain * cue.gain)
}
