//! Plays a clip once: varies it, leaves out duplicates, and keeps its occlusion up to date.

use std::collections::VecDeque;

use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Clip, acoustics};
use crate::audio::{Bus, Cue, Emitter, Listener, MixerHandle, VOICES, VoiceId};
use crate::sim::World;

/// A wall that falls is dozens of events at once. Within this time and distance of itself a sound
/// is not played again, and nowhere more than a few times.
const DUPLICATE_SECONDS: f32 = 0.05;
const DUPLICATE_METRES: f32 = 3.0;
const MAX_AT_ONCE: usize = 4;

/// For each semitone by which a repeat's pitch may vary, its gain may fall by this share.
const GAIN_VARIATION: f32 = 0.12;
const MAX_GAIN_VARIATION: f32 = 0.3;

/// Bounds the rays cast in one frame; the sounds take turns.
const OCCLUSION_CHECKS_PER_FRAME: usize = 6;

/// Factors on a clip's own gain and pitch.
#[derive(Clone, Copy)]
pub(super) struct Modulation {
    pub gain: f32,
    pub pitch: f32,
}

impl Modulation {
    pub const NONE: Self = Self::new(1.0, 1.0);

    pub const fn new(gain: f32, pitch: f32) -> Self {
        Self { gain, pitch }
    }
}

struct PlayingOneShot {
    voice: VoiceId,
    clip: Clip,
    cue: Cue,
    /// In the world. The cue has it as the nearer listener hears it.
    position: Vec3,
    age_seconds: f32,
}

pub(super) struct OneShots {
    pub handle: MixerHandle,
    /// Scales all that is played in the world.
    pub world_gain: f32,
    listener: Listener,
    /// From the listener to a second one, as a split view has.
    pub second_listener: Vec3,
    playing: VecDeque<PlayingOneShot>,
    /// Separate from the rules' generator, which sound must not advance.
    random: Xoshiro256PlusPlus,
}

impl OneShots {
    pub fn new(handle: MixerHandle) -> Self {
        Self {
            handle,
            world_gain: 1.0,
            listener: Listener::default(),
            second_listener: Vec3::ZERO,
            playing: VecDeque::new(),
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    pub fn listener_position(&self) -> Vec3 {
        self.listener.position()
    }

    /// Plays a clip that has no position, even during a pause.
    pub fn play_interface(&mut self, clip: &Clip) {
        let cue = self.varied(clip, clip.cue(None));
        self.handle.play(&clip.sound, Bus::Interface, cue);
    }

    pub fn play(&mut self, world: &World, clip: &Clip, position: Vec3, modulation: Modulation) {
        if self.is_duplicate(clip, position) {
            return;
        }
        let cue = self.cue(world, clip, Some(Emitter::at(position)), modulation);
        let cue = self.varied(clip, cue);
        if self.playing.len() == VOICES {
            self.playing.pop_front();
        }
        self.playing.push_back(PlayingOneShot {
            voice: self.handle.play(&clip.sound, Bus::World, cue),
            clip: clip.clone(),
            cue,
            position,
            age_seconds: 0.0,
        });
    }

    /// The cue for a sound in the world, muffled by what hides its place.
    pub fn cue(
        &self,
        world: &World,
        clip: &Clip,
        emitter: Option<Emitter>,
        modulation: Modulation,
    ) -> Cue {
        let mut cue = clip.cue(emitter.map(|emitter| {
            // What is nearer to the second listener is heard as that one would hear it.
            let (first, apart) = (self.listener_position(), self.second_listener);
            let distance = |ear: Vec3| emitter.position.distance(ear);
            let shift = apart * f32::from(distance(first + apart) < distance(first));
            Emitter {
                position: emitter.position - shift,
                occlusion: acoustics::occlusion(world, emitter.position, first + shift),
                ..emitter
            }
        }));
        cue.gain *= modulation.gain * self.world_gain;
        cue.pitch *= modulation.pitch;
        cue
    }

    pub fn update(&mut self, world: &World, listener: Listener, seconds: f32) {
        if listener != self.listener {
            self.listener = listener;
            self.handle.listen(listener);
        }
        self.playing.retain_mut(|playing| {
            playing.age_seconds += seconds;
            playing.age_seconds * playing.cue.pitch < playing.clip.seconds()
        });
        let checks = self.playing.len().min(OCCLUSION_CHECKS_PER_FRAME);
        for PlayingOneShot {
            voice,
            cue,
            position,
            ..
        } in self.playing.iter_mut().take(checks)
        {
            if let Some(emitter) = &mut cue.emitter {
                let ear = listener.position() + (*position - emitter.position);
                let occlusion = acoustics::occlusion(world, *position, ear);
                if std::mem::replace(&mut emitter.occlusion, occlusion) != occlusion {
                    self.handle.change(*voice, *cue);
                }
            }
        }
        self.playing.rotate_left(checks);
    }

    pub fn stop_world(&mut self, fade_seconds: f32) {
        self.handle.stop_bus(Bus::World, fade_seconds);
        self.playing.clear();
        self.second_listener = Vec3::ZERO;
    }

    fn is_duplicate(&self, clip: &Clip, position: Vec3) -> bool {
        let recent = (self.playing.iter())
            .filter(|other| other.age_seconds < DUPLICATE_SECONDS && other.clip == *clip);
        let mut places = recent.map(|other| other.position);
        places.clone().count() >= MAX_AT_ONCE
            || places.any(|place| place.distance(position) < DUPLICATE_METRES)
    }

    fn varied(&mut self, clip: &Clip, mut cue: Cue) -> Cue {
        let semitones = clip.tuning.variation;
        let max_loss = (semitones * GAIN_VARIATION).min(MAX_GAIN_VARIATION);
        cue.pitch *= (semitones * self.random.random_range(-1.0..1.0_f32) / 12.0).exp2();
        cue.gain *= 1.0 - max_loss * self.random.random::<f32>();
        cue
    }
}
