//! The mixer, on the device's thread: applies commands and sums the voices.
//! [`Mixer::next_frame`] takes no lock, and neither allocates nor frees.

use super::handle::{Command, MixerReceiver};
use super::limiter::Limiter;
use super::resample::Resampler;
use super::reverb::Reverb;
use super::voice::{MIN_FADE_SECONDS, Voice};
use super::{BLOCK_FRAMES, Block, BlockClock, Bus, Gains, Listener, SILENCE, VoiceId, ramp};

/// How many sounds play at once.
pub const VOICES: usize = 64;
/// Stolen and stopped voices need somewhere to fade out, even if all go at once.
const VOICE_SLOTS: usize = 3 * VOICES;

/// The reverb's decay until a room asks for its own.
const DEFAULT_DECAY_SECONDS: f32 = 1.5;

pub struct Mixer {
    receiver: MixerReceiver,
    clock: BlockClock,
    /// Never grows beyond the capacity that it is made with.
    voices: Vec<Voice>,
    listener: Listener,
    gains: Gains,
    /// The smoothed master gain, or `None` before the first block.
    master: Option<f32>,
    paused: bool,
    decay_seconds: f32,
    resampler: Resampler,
    reverb: Reverb,
    limiter: Limiter,
    output: [Block; 2],
    /// How much of `output` has been handed out.
    frames_taken: usize,
}

impl Mixer {
    pub fn new(receiver: MixerReceiver, rate: u32) -> Self {
        let clock = BlockClock::new(rate);
        Self {
            receiver,
            clock,
            voices: Vec::with_capacity(VOICE_SLOTS),
            listener: Listener::default(),
            gains: Gains::default(),
            master: None,
            paused: false,
            decay_seconds: DEFAULT_DECAY_SECONDS,
            resampler: Resampler::new(),
            reverb: Reverb::new(clock),
            limiter: Limiter::new(),
            output: [SILENCE; 2],
            frames_taken: BLOCK_FRAMES,
        }
    }

    pub fn rate(&self) -> u32 {
        self.clock.rate as u32
    }

    /// For a new device; the voices play on. This allocates.
    pub fn set_rate(&mut self, rate: u32) {
        self.clock = BlockClock::new(rate);
        self.reverb = Reverb::new(self.clock);
    }

    /// The next left and right sample, always within full scale.
    #[inline]
    pub fn next_frame(&mut self) -> [f32; 2] {
        if self.frames_taken == BLOCK_FRAMES {
            self.mix_block();
            self.frames_taken = 0;
        }
        let frame = self.frames_taken;
        self.frames_taken += 1;
        [self.output[0][frame], self.output[1][frame]]
    }

    fn mix_block(&mut self) {
        // Only those that are here now, so that a busy sender cannot hold the device up.
        for _ in 0..self.receiver.commands.slots() {
            if let Ok(command) = self.receiver.commands.pop() {
                self.apply_command(command);
            }
        }
        self.remove_finished();

        let (clock, output) = (self.clock, &mut self.output);
        let mut send = SILENCE;
        *output = [SILENCE; 2];
        for voice in &mut self.voices {
            let bus_gain = match voice.bus {
                Bus::World if self.paused => None,
                Bus::World | Bus::Interface => Some(self.gains.effects),
                Bus::Music => Some(self.gains.music),
            };
            voice.mix(bus_gain, &mut self.resampler, output, &mut send, clock);
        }
        self.reverb.run(&send, self.decay_seconds, output, clock);
        self.limiter.run(output, clock);

        let wanted = self.gains.master.clamp(0.0, 1.0);
        let from = self.master.unwrap_or(wanted);
        let to = *self.master.insert(clock.smooth(from, wanted));
        for channel in output {
            for (sample, gain) in channel.iter_mut().zip(ramp(from, to)) {
                *sample *= gain;
            }
        }
    }

    fn apply_command(&mut self, command: Command) {
        match command {
            Command::Play(voice) => self.add_voice(voice),
            Command::Change(id, cue) => {
                let listener = self.listener;
                if let Some(voice) = self.voice(id) {
                    voice.change(cue, &listener);
                }
            }
            Command::Stop(id, fade_seconds) => {
                if let Some(voice) = self.voice(id) {
                    voice.stop(fade_seconds);
                }
            }
            Command::StopBus(bus, fade_seconds) => {
                for voice in self.voices.iter_mut().filter(|voice| voice.bus == bus) {
                    voice.stop(fade_seconds);
                }
            }
            Command::Listen(listener) => {
                self.listener = listener;
                for voice in &mut self.voices {
                    voice.set_listener(&listener);
                }
            }
            Command::Decay(seconds) => self.decay_seconds = seconds,
            Command::Gains(gains) => self.gains = gains,
            Command::Pause(paused) => self.paused = paused,
        }
    }

    fn voice(&mut self, id: VoiceId) -> Option<&mut Voice> {
        self.voices.iter_mut().find(|voice| voice.id == id)
    }

    /// When every voice is taken, the least audible is stolen, which may be the new one.
    fn add_voice(&mut self, mut new_voice: Voice) {
        new_voice.set_listener(&self.listener);
        self.remove_finished();
        if self.voices.len() == VOICE_SLOTS {
            return self.return_sound(new_voice);
        }
        self.voices.push(new_voice);
        let playing = |voice: &&mut Voice| !voice.is_stopping();
        if self.voices.iter_mut().filter(playing).count() > VOICES {
            let min = (self.voices.iter_mut().filter(playing)).reduce(|min, voice| {
                match voice.priority() < min.priority() {
                    true => voice,
                    false => min,
                }
            });
            if let Some(voice) = min {
                voice.stop(MIN_FADE_SECONDS);
            }
        }
    }

    fn remove_finished(&mut self) {
        while let Some(index) = self.voices.iter().position(Voice::is_finished) {
            let voice = self.voices.swap_remove(index);
            self.return_sound(voice);
        }
    }

    /// This may be the last reference to the sound, so the game's thread drops it.
    fn return_sound(&mut self, voice: Voice) {
        let returned = self.receiver.finished.push(voice.sound);
        assert!(
            returned.is_ok() || !cfg!(test),
            "the handle sends no more sounds than the ring holds"
        );
    }
}
