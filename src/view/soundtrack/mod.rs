//! What a match sounds like: turns a world and its events into cues for the mixer.
//!
//! An event is one sound, played once (`events.rs`). What goes on for a while, such as a servo or
//! a shell's whistle, is read from the world in every frame (`loops.rs`). Sounds are asked for by
//! name, so a pack changes one by holding a file of that name; docs/sound.md lists them.

mod acoustics;
mod bank;
mod events;
mod loops;
mod one_shots;
#[cfg(test)]
mod tests;

pub use acoustics::decay_seconds;
pub use bank::Clip;
use bank::SoundBank;
use glam::Vec3;
use loops::Loops;
use one_shots::OneShots;

use crate::assets::Assets;
use crate::audio::{Bus, Gains, Listener, MixerHandle, VoiceId};
use crate::game::Seats;
use crate::platform::speaker::Speaker;
use crate::sim::{Event, World};

const MUSIC_FADE_SECONDS: f32 = 0.6;
const LEAVING_FADE_SECONDS: f32 = 0.15;
/// A match that plays behind the menu is this loud, so as not to drown the music.
const GAIN_UNDER_MUSIC: f32 = 0.3;

/// Where the match is heard from. Angles are in radians, as a camera's are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ListenerPose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// The aiming keys that are down. An aim that changes in any other way is heard too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AimKeys {
    pub turning: bool,
    pub tilting: bool,
    pub powering: bool,
}

/// The positions of the sliders, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub music: f32,
    pub muted: bool,
}

/// Purchases, turns and outcomes are events, which have sounds of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InterfaceSound {
    Move,
    Select,
    Back,
    Refuse,
    /// One star of a puzzle's result.
    Star,
    /// The chime for a shot's first bank, its second, and so on.
    Bank(u32),
    Feat,
    SlowMotion,
}

pub struct Soundtrack {
    speaker: Option<Speaker>,
    bank: SoundBank,
    one_shots: OneShots,
    loops: Loops,
    /// The title menu's.
    music: Option<(VoiceId, Clip)>,
    room_music: Option<(VoiceId, Clip)>,
}

impl Soundtrack {
    /// Opens the sound device without waiting for it, and loads every sound.
    pub fn new(assets: &mut Assets) -> Self {
        let (speaker, handle) = Speaker::open();
        Self::with(Some(speaker), handle, assets)
    }

    /// A soundtrack with no sound device.
    #[cfg(test)]
    pub fn silent(assets: &mut Assets) -> Self {
        Self::with(None, MixerHandle::new().0, assets)
    }

    fn with(speaker: Option<Speaker>, handle: MixerHandle, assets: &mut Assets) -> Self {
        Self {
            speaker,
            bank: SoundBank::load(assets),
            one_shots: OneShots::new(handle),
            loops: Loops::default(),
            music: None,
            room_music: None,
        }
    }

    /// After packs have been swapped or saved. What is looping changes at once.
    pub fn reload(&mut self, assets: &mut Assets) {
        self.bank = SoundBank::load(assets);
        if let Some((_, playing)) = &self.music
            && self.bank.get("music") != Some(playing)
        {
            self.set_music(false);
            self.set_music(true);
        }
    }

    /// At the start of a match, and after a jump in its time.
    pub fn enter(&mut self, assets: &mut Assets, world: &World) {
        self.stop_world();
        self.follow_room(assets, world);
    }

    /// Takes up a room's echo and its music. A piece that is playing already goes on.
    pub fn follow_room(&mut self, assets: &mut Assets, world: &World) {
        let scenery = assets.scenery(&world.level);
        let seconds = decay_seconds(&scenery, &world.level, assets.materials());
        self.one_shots.handle.set_decay(seconds);
        let name = (scenery.music)
            .filter(|name| self.music.is_none() && assets.sound_names().contains(name));
        self.set_room_music(name.and_then(|name| self.bank.get(&name).cloned()));
    }

    pub fn leave(&mut self) {
        self.stop_world();
        self.set_room_music(None);
    }

    fn set_room_music(&mut self, wanted: Option<Clip>) {
        let handle = &mut self.one_shots.handle;
        if let Some((voice, _)) =
            (self.room_music).take_if(|(_, clip)| Some(&*clip) != wanted.as_ref())
        {
            handle.stop(voice, MUSIC_FADE_SECONDS);
        }
        if let (None, Some(clip)) = (&self.room_music, wanted) {
            let voice = handle.repeat(&clip.sound, Bus::Music, clip.cue(None), MUSIC_FADE_SECONDS);
            self.room_music = Some((voice, clip));
        }
    }

    fn stop_world(&mut self) {
        self.one_shots.stop_world(LEAVING_FADE_SECONDS);
        self.loops = Loops::default();
        self.set_paused(false);
    }

    /// After each tick.
    pub fn observe(&mut self, world: &World, seats: &Seats, events: &[Event]) {
        self.loops.observe(world, events);
        let mut sounds = events::EventSounds {
            world,
            seats,
            bank: &self.bank,
            one_shots: &mut self.one_shots,
            plays_interface_sounds: self.music.is_none(),
        };
        for event in events {
            sounds.play_event(event);
        }
    }

    /// In each frame of a match; `seconds` is the time since the last.
    pub fn update(&mut self, world: &World, pose: ListenerPose, held: AimKeys, seconds: f32) {
        let listener = Listener::new(pose.position, pose.yaw, pose.pitch);
        self.one_shots.update(world, listener, seconds);
        (self.loops).update(world, held, seconds, &self.bank, &mut self.one_shots);
    }

    pub fn play(&mut self, sound: InterfaceSound) {
        // The chime climbs a major chord, and then goes on by steps.
        const BANK_SEMITONES: [f32; 9] = [-5.0, -1.0, 2.0, 7.0, 9.0, 11.0, 14.0, 16.0, 19.0];
        let (name, semitones) = match sound {
            InterfaceSound::Move => ("menu_move", 0.0),
            InterfaceSound::Select => ("menu_select", 0.0),
            InterfaceSound::Back => ("menu_back", 0.0),
            InterfaceSound::Refuse => ("menu_refuse", 0.0),
            InterfaceSound::Star => ("star", 0.0),
            InterfaceSound::Bank(_) | InterfaceSound::Feat if self.music.is_some() => return,
            InterfaceSound::Bank(count) => (
                "bank",
                BANK_SEMITONES[(count as usize).clamp(1, BANK_SEMITONES.len()) - 1],
            ),
            InterfaceSound::Feat => ("feat", 0.0),
            InterfaceSound::SlowMotion => ("slow_motion", 0.0),
        };
        if let Some(mut clip) = self.bank.get(name).cloned() {
            clip.tuning.pitch *= (semitones / 12.0).exp2();
            self.one_shots.play_interface(&clip);
        }
    }

    /// While the music plays a match is only a backdrop: quieter, and with no fanfares.
    pub fn set_music(&mut self, wanted: bool) {
        let handle = &mut self.one_shots.handle;
        if !wanted {
            if let Some((voice, _)) = self.music.take() {
                handle.stop(voice, MUSIC_FADE_SECONDS);
            }
        } else if let (None, Some(clip)) = (&self.music, self.bank.get("music")) {
            let voice = handle.repeat(&clip.sound, Bus::Music, clip.cue(None), MUSIC_FADE_SECONDS);
            self.music = Some((voice, clip.clone()));
        }
        self.one_shots.world_gain = if wanted { GAIN_UNDER_MUSIC } else { 1.0 };
    }

    /// Halts the match's sounds where they are. The interface and the music go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.one_shots.handle.set_paused(paused);
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        // Squared, a slider's steps sound about even.
        let gain = |volume: f32| volume.clamp(0.0, 1.0).powi(2);
        self.one_shots.handle.set_gains(Gains {
            master: gain(if volumes.muted { 0.0 } else { volumes.master }),
            effects: gain(volumes.effects),
            music: gain(volumes.music),
        });
    }

    /// In each frame, on every screen. Gives a notice when the sound device goes or comes back.
    pub fn poll(&mut self) -> Option<String> {
        self.one_shots.handle.flush();
        self.speaker.as_ref()?.take_notice().map(str::to_owned)
    }
}
