//! The game's end of the mixer. Nothing here waits for the device, even when it has stalled.

use std::collections::VecDeque;
use std::sync::Arc;

use rtrb::{Consumer, Producer, PushError, RingBuffer};

use super::voice::Voice;
use super::{Bus, Cue, Gains, Listener};
use crate::assets::Sound;

/// The length of each ring: room for several busy frames.
const RING_SLOTS: usize = 1024;

/// Names one playing of one sound. It is never used again, so a stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VoiceId(u64);

pub(super) enum Command {
    /// Not boxed, or the mixer would have to free the box.
    Play(Voice),
    Change(VoiceId, Cue),
    Stop(VoiceId, f32),
    StopBus(Bus, f32),
    Listen(Listener),
    Decay(f32),
    Gains(Gains),
    Pause(bool),
}

/// The mixer's ends of the two rings.
pub struct MixerReceiver {
    pub(super) commands: Consumer<Command>,
    pub(super) finished: Producer<Arc<Sound>>,
}

pub struct MixerHandle {
    commands: Producer<Command>,
    finished: Consumer<Arc<Sound>>,
    /// Commands that must arrive, and found the ring full.
    backlog: VecDeque<Command>,
    /// Sounds that have not come back yet. There is always room for all of them in their ring.
    sounds_out: usize,
    voices_started: u64,
    /// As last sent, so that saying the same in every frame cannot fill the backlog.
    gains: Gains,
    paused: bool,
}

impl MixerHandle {
    /// The receiver is for [`Mixer::new`](super::Mixer::new), on any thread.
    pub fn new() -> (Self, MixerReceiver) {
        let (commands, commands_out) = RingBuffer::new(RING_SLOTS);
        let (finished_in, finished) = RingBuffer::new(RING_SLOTS);
        let handle = Self {
            commands,
            finished,
            backlog: VecDeque::new(),
            sounds_out: 0,
            voices_started: 0,
            gains: Gains::default(),
            paused: false,
        };
        let receiver = MixerReceiver {
            commands: commands_out,
            finished: finished_in,
        };
        (handle, receiver)
    }

    /// Plays a sound once, unless the mixer is far behind.
    pub fn play(&mut self, sound: &Arc<Sound>, bus: Bus, cue: Cue) -> VoiceId {
        self.start(sound, bus, cue, None)
    }

    /// Fades a sound in and repeats it until it is stopped.
    pub fn repeat(&mut self, sound: &Arc<Sound>, bus: Bus, cue: Cue, fade_seconds: f32) -> VoiceId {
        self.start(sound, bus, cue, Some(fade_seconds))
    }

    pub fn change(&mut self, voice: VoiceId, cue: Cue) {
        if is_playable(&cue) && self.is_keeping_up() {
            self.send(Command::Change(voice, cue));
        }
    }

    pub fn stop(&mut self, voice: VoiceId, fade_seconds: f32) {
        self.send(Command::Stop(voice, fade_seconds));
    }

    pub fn stop_bus(&mut self, bus: Bus, fade_seconds: f32) {
        self.send(Command::StopBus(bus, fade_seconds));
    }

    pub fn listen(&mut self, listener: Listener) {
        if listener.is_finite() && self.is_keeping_up() {
            self.send(Command::Listen(listener));
        }
    }

    /// Sets the time in which the reverb falls by 60 dB.
    pub fn set_decay(&mut self, seconds: f32) {
        if seconds.is_finite() {
            self.send(Command::Decay(seconds));
        }
    }

    pub fn set_gains(&mut self, gains: Gains) {
        let is_finite = (gains.master + gains.effects + gains.music).is_finite();
        if is_finite && std::mem::replace(&mut self.gains, gains) != gains {
            self.send(Command::Gains(gains));
        }
    }

    /// Halts [`Bus::World`], or lets it go on from where it was.
    pub fn set_paused(&mut self, paused: bool) {
        if std::mem::replace(&mut self.paused, paused) != paused {
            self.send(Command::Pause(paused));
        }
    }

    /// Frees what has finished and sends what is waiting. To be called every frame.
    pub fn flush(&mut self) {
        while self.finished.pop().is_ok() {
            self.sounds_out -= 1;
        }
        while let Some(command) = self.backlog.pop_front() {
            if let Err(PushError::Full(command)) = self.commands.push(command) {
                return self.backlog.push_front(command);
            }
        }
    }

    /// Whether every sound had ended at the last [`flush`](Self::flush).
    pub fn is_idle(&self) -> bool {
        self.sounds_out == 0
    }

    fn start(&mut self, sound: &Arc<Sound>, bus: Bus, cue: Cue, fade: Option<f32>) -> VoiceId {
        self.voices_started += 1;
        let id = VoiceId(self.voices_started);
        self.flush();
        let is_wanted = fade.is_some() || self.is_keeping_up();
        if is_wanted && is_playable(&cue) && self.sounds_out < RING_SLOTS {
            self.sounds_out += 1;
            self.send(Command::Play(Voice::new(id, sound.clone(), bus, cue, fade)));
        }
        id
    }

    /// While this is false, commands that would be stale on arrival are dropped.
    fn is_keeping_up(&self) -> bool {
        self.backlog.is_empty() && self.commands.slots() > RING_SLOTS / 2
    }

    fn send(&mut self, command: Command) {
        self.backlog.push_back(command);
        self.flush();
    }
}

/// One NaN would stay in the reverb for good.
fn is_playable(cue: &Cue) -> bool {
    let emitter = (cue.emitter).map_or(0.0, |emitter| {
        emitter.position.length() + emitter.velocity.length() + emitter.occlusion
    });
    (cue.gain + cue.pitch + cue.reverb + emitter).is_finite() && cue.pitch > 0.0
}
