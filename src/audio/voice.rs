//! One playing sound. Every change to it is smoothed, so it never clicks.

use std::sync::Arc;

use super::low_pass::LowPass;
use super::resample::{Playhead, Resampler};
use super::space::VoiceParams;
use super::{Block, BlockClock, Bus, Cue, Listener, SILENCE, VoiceId, peak, ramp};
use crate::assets::Sound;

/// The quickest fade that does not click.
pub(super) const MIN_FADE_SECONDS: f32 = 0.01;
/// How long a voice still counts as loud after a loud moment, when one has to be stolen.
const LOUDNESS_MEMORY_SECONDS: f32 = 0.1;

pub(super) struct Voice {
    pub id: VoiceId,
    pub bus: Bus,
    pub sound: Arc<Sound>,
    cue: Cue,
    playhead: Playhead,
    target: VoiceParams,
    /// The smoothed value on its way to `target`, or `None` before the first block.
    current: Option<VoiceParams>,
    /// The gains at the end of the last block, with the fade.
    applied: [f32; 3],
    filters: [LowPass; 2],
    fade: f32,
    /// Negative once the voice is stopping.
    fade_per_second: f32,
    /// The recent peak of the sound itself. A new one is taken to be at full scale.
    loudness: f32,
    finished: bool,
}

impl Voice {
    /// A sound that plays once starts at full strength, to keep its attack. A loop has no natural
    /// start, and fades in over `loop_fade_seconds`.
    pub fn new(
        id: VoiceId,
        sound: Arc<Sound>,
        bus: Bus,
        cue: Cue,
        loop_fade_seconds: Option<f32>,
    ) -> Self {
        Self {
            id,
            bus,
            sound,
            cue,
            playhead: Playhead::new(loop_fade_seconds.is_some()),
            target: VoiceParams::new(&cue, &Listener::default()),
            current: None,
            applied: [0.0; 3],
            filters: Default::default(),
            fade: loop_fade_seconds.map_or(1.0, |_| 0.0),
            fade_per_second: 1.0 / loop_fade_seconds.unwrap_or(0.0).max(MIN_FADE_SECONDS),
            loudness: 1.0,
            finished: false,
        }
    }

    pub fn change(&mut self, cue: Cue, listener: &Listener) {
        self.cue = cue;
        self.set_listener(listener);
    }

    pub fn set_listener(&mut self, listener: &Listener) {
        self.target = VoiceParams::new(&self.cue, listener);
    }

    pub fn stop(&mut self, fade_seconds: f32) {
        let fade_per_second = -1.0 / fade_seconds.max(MIN_FADE_SECONDS);
        self.fade_per_second = self.fade_per_second.min(fade_per_second);
        // One that nobody can hear needs no fade.
        self.finished |= self.applied == [0.0; 3];
    }

    pub fn is_stopping(&self) -> bool {
        self.fade_per_second < 0.0
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Ranks voices for stealing. A stolen loop would never come back, so loops outrank the rest.
    pub fn priority(&self) -> (bool, f32) {
        let audibility = self.target.strength() * self.loudness;
        (self.playhead.is_looping(), audibility)
    }

    /// Adds one block to `stereo` and `send`. With no `bus_gain` the bus is paused: the voice
    /// fades away and then keeps its place.
    pub fn mix(
        &mut self,
        bus_gain: Option<f32>,
        resampler: &mut Resampler,
        [left, right]: &mut [Block; 2],
        send: &mut Block,
        clock: BlockClock,
    ) {
        let (from, params) = self.smooth(bus_gain.unwrap_or(0.0), clock);
        let to = self.applied;
        self.finished |= self.is_stopping() && self.fade == 0.0;
        if bus_gain.is_none() && from == [0.0; 3] {
            return;
        }

        let speed = f64::from(params.pitch) * f64::from(self.sound.rate) / f64::from(clock.rate);
        // A sound with an emitter comes from one point; one without keeps its two channels.
        let channels: &[_] = match (self.cue.emitter, self.sound.channels) {
            (None, 2) => &[Some(0), Some(1)],
            _ => &[None],
        };
        self.loudness *= (1.0 - clock.block_seconds / LOUDNESS_MEMORY_SECONDS).max(0.0);
        for (&channel, filter) in channels.iter().zip(&mut self.filters) {
            let mut block = SILENCE;
            resampler.read(&self.sound, channel, &self.playhead, speed, &mut block);
            filter.tune(params.cutoff_hertz, clock.rate);
            filter.run(&mut block);
            self.loudness = self.loudness.max(peak(&block));
            if channel != Some(1) {
                add_ramped(left, &block, from[0], to[0]);
            }
            if channel != Some(0) {
                add_ramped(right, &block, from[1], to[1]);
            }
            let share = 1.0 / channels.len() as f32;
            add_ramped(send, &block, from[2] * share, to[2] * share);
        }
        self.finished |= !self.playhead.advance(&self.sound, speed);
    }

    /// Moves one block towards the target. Gives the gains at the block's start, and its parameters.
    fn smooth(&mut self, bus_gain: f32, clock: BlockClock) -> ([f32; 3], VoiceParams) {
        let mut next = self.target;
        next.gains = next.gains.map(|gain| gain * bus_gain);
        match self.current {
            None => self.applied = next.gains.map(|gain| gain * self.fade),
            Some(last) => {
                next.gains = std::array::from_fn(|i| clock.smooth(last.gains[i], next.gains[i]));
                next.cutoff_hertz = clock.smooth(last.cutoff_hertz, next.cutoff_hertz);
                next.pitch = clock.smooth(last.pitch, next.pitch);
            }
        }
        self.current = Some(next);
        self.fade = (self.fade + self.fade_per_second * clock.block_seconds).clamp(0.0, 1.0);
        let faded = next.gains.map(|gain| gain * self.fade);
        (std::mem::replace(&mut self.applied, faded), next)
    }
}

fn add_ramped(sums: &mut Block, block: &Block, from: f32, to: f32) {
    for ((sum, sample), gain) in sums.iter_mut().zip(block).zip(ramp(from, to)) {
        *sum += sample * gain;
    }
}
