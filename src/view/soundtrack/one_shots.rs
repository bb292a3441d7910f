//! Plays a clip once: varies it, leaves out doubles, and keeps its muffling up to date.

use std::collections::VecDeque;

use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Clip, acoustics};
use crate::audio::{Bus, Cue, Listener, MixerHandle, Place, VOICES, VoiceId};
use crate::sim::World;

/// A wall that falls is dozens of events at once. Within this time and distance of itself a sound
/// is not played again, and nowhere more than a few times.
const DOUBLE_SECONDS: f32 = 0.05;
const DOUBLE_METRES: f32 = 3.0;
const MAX_AT_ONCE: usize = 4;

/// For each semitone by which a repeat's pitch may vary, its gain may fall by this share.
const GAIN_VARIATION: f32 = 0.12;
const MAX_GAIN_VARIATION: f32 = 0.3;

/// Bounds the rays cast in one frame; the sounds take turns.
const COVER_CHECKS_PER_FRAME: usize = 6;

/// Changes to a clip's own tuning.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub gain: f32,
    pub pitch: f32,
}

impl Manner {
    pub const PLAIN: Self = Self::new(1.0, 1.0);

    pub const fn new(gain: f32, pitch: f32) -> Self {
        Self { gain, pitch }
    }
}

struct Sounding {
    voice: VoiceId,
    clip: Clip,
    cue: Cue,
    age_seconds: f32,
}

pub(super) struct OneShots {
    pub handle: MixerHandle,
    /// Scales all that is played in the world.
    pub world_gain: f32,
    listener: Listener,
    sounding: VecDeque<Sounding>,
    /// Its own, since nothing that is only heard may touch the rules' dice.
    random: Xoshiro256PlusPlus,
}

impl OneShots {
    pub fn new(handle: MixerHandle) -> Self {
        Self {
            handle,
            world_gain: 1.0,
            listener: Listener::default(),
            sounding: VecDeque::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    pub fn ear(&self) -> Vec3 {
        self.listener.position()
    }

    /// Plays a clip that has no place, even during a pause.
    pub fn announce(&mut self, clip: &Clip) {
        let cue = self.varied(clip, clip.cue(None));
        self.handle.play(&clip.sound, Bus::Interface, cue);
    }

    pub fn play(&mut self, world: &World, clip: &Clip, position: Vec3, manner: Manner) {
        if self.is_double(clip, position) {
            return;
        }
        let cue = self.cue(world, clip, Some(Place::at(position)), manner);
        let cue = self.varied(clip, cue);
        if self.sounding.len() == VOICES {
            self.sounding.pop_front();
        }
        self.sounding.push_back(Sounding {
            voice: self.handle.play(&clip.sound, Bus::World, cue),
            clip: clip.clone(),
            cue,
            age_seconds: 0.0,
        });
    }

    /// The cue for a sound in the world, muffled by what hides its place.
    pub fn cue(&self, world: &World, clip: &Clip, place: Option<Place>, manner: Manner) -> Cue {
        let mut cue = clip.cue(place.map(|place| Place {
            cover: acoustics::cover(world, place.position, self.ear()),
            ..place
        }));
        cue.gain *= manner.gain * self.world_gain;
        cue.pitch *= manner.pitch;
        cue
    }

    pub fn follow(&mut self, world: &World, listener: Listener, seconds: f32) {
        if listener != self.listener {
            self.listener = listener;
            self.handle.listen(listener);
        }
        self.sounding.retain_mut(|sounding| {
            sounding.age_seconds += seconds;
            sounding.age_seconds * sounding.cue.pitch < sounding.clip.seconds()
        });
        let checks = self.sounding.len().min(COVER_CHECKS_PER_FRAME);
        for Sounding { voice, cue, .. } in self.sounding.iter_mut().take(checks) {
            if let Some(place) = &mut cue.place {
                let cover = acoustics::cover(world, place.position, listener.position());
                if std::mem::replace(&mut place.cover, cover) != cover {
                    self.handle.change(*voice, *cue);
                }
            }
        }
        self.sounding.rotate_left(checks);
    }

    pub fn stop_world(&mut self, fade_seconds: f32) {
        self.handle.stop_bus(Bus::World, fade_seconds);
        self.sounding.clear();
    }

    fn is_double(&self, clip: &Clip, position: Vec3) -> bool {
        let recent = (self.sounding.iter())
            .filter(|other| other.age_seconds < DOUBLE_SECONDS && other.clip == *clip);
        let mut places = recent.filter_map(|other| other.cue.place);
        places.clone().count() >= MAX_AT_ONCE
            || places.any(|place| place.position.distance(position) < DOUBLE_METRES)
    }

    fn varied(&mut self, clip: &Clip, mut cue: Cue) -> Cue {
        let semitones = clip.tuning.variation;
        let max_loss = (semitones * GAIN_VARIATION).min(MAX_GAIN_VARIATION);
        cue.pitch *= (semitones * self.random.random_range(-1.0..1.0_f32) / 12.0).exp2();
        cue.gain *= 1.0 - max_loss * self.random.random::<f32>();
        cue
    }
}
