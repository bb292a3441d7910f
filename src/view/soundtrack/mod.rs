//! What a match sounds like: turns a world and its events into cues for the mixer.
//!
//! An event is one sound, played once (`events.rs`). What goes on for a while, such as a servo or
//! a shell's whistle, is read from the world in every frame (`loops.rs`). Sounds are asked for by
//! name, so a pack changes one by holding a file of that name; docs/sound.md lists them.

mod acoustics;
mod bank;
mod dungeon;
mod events;
mod loops;
mod mood;
mod music;
mod one_shots;
#[cfg(test)]
mod tests;

pub use acoustics::decay_seconds;
pub use bank::Clip;
use bank::SoundBank;
use glam::Vec3;
use loops::Loops;
use mood::Mood;
use music::{Music, Track};
use one_shots::OneShots;

use crate::assets::{Assets, Layer};
use crate::audio::{Gains, Listener, MixerHandle};
use crate::game::Seats;
use crate::platform::speaker::Speaker;
use crate::sim::{Event, World};

/// The music of a victory waits for its fanfare to end.
const FANFARE_SECONDS: f32 = 1.8;
const LEAVING_FADE_SECONDS: f32 = 0.15;
/// A match that plays behind the menu is this loud, so as not to drown the music.
const GAIN_UNDER_MUSIC: f32 = 0.3;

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
    music: Music,
    /// With no device, pieces are not worth rendering.
    plays_pieces: bool,
    is_at_title: bool,
    /// A piece that a screen asks for, over whatever lies under it.
    interlude: Option<&'static str>,
    match_music: Option<MatchMusic>,
}

struct MatchMusic {
    /// A sound that the room plays throughout, in place of the piece.
    room: Option<String>,
    piece: String,
    /// Since the match was won.
    victory_seconds: Option<f32>,
}

impl MatchMusic {
    fn track(&self) -> Option<Track<'_>> {
        match (&self.room, self.victory_seconds) {
            (Some(sound), _) => Some(Track::Sound(sound)),
            (None, None) => Some(Track::Piece(&self.piece)),
            (None, Some(seconds)) => (seconds > FANFARE_SECONDS).then_some(Track::Piece("victory")),
        }
    }
}

/// The layers of a piece of the packs, rendered now.
pub fn render_piece(assets: &mut Assets, name: &str) -> music::Layers {
    let bank = SoundBank::load(assets);
    music::arrange(name, assets.pieces().get(name), &bank)()
}

impl Soundtrack {
    /// Opens the sound device without waiting for it, and loads every sound.
    pub fn new(assets: &mut Assets) -> Self {
        let (speaker, handle) = Speaker::open();
        Self::with(Some(speaker), handle, assets)
    }

    /// A soundtrack with no sound device.
    pub fn silent(assets: &mut Assets) -> Self {
        Self::with(None, MixerHandle::new().0, assets)
    }

    fn with(speaker: Option<Speaker>, handle: MixerHandle, assets: &mut Assets) -> Self {
        let mut music = Music::default();
        if speaker.is_some() {
            music.set_pieces(assets.pieces());
        }
        Self {
            plays_pieces: speaker.is_some(),
            speaker,
            bank: SoundBank::load(assets),
            one_shots: OneShots::new(handle),
            loops: Loops::default(),
            music,
            is_at_title: false,
            interlude: None,
            match_music: None,
        }
    }

    /// After packs have been swapped or saved. What is looping changes at once.
    pub fn reload(&mut self, assets: &mut Assets) {
        self.bank = SoundBank::load(assets);
        if self.plays_pieces {
            self.music.set_pieces(assets.pieces());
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
        self.match_music = Some(MatchMusic {
            room: scenery
                .music
                .clone()
                .filter(|name| self.bank.find(name).is_some()),
            piece: mood::piece_for(world).to_owned(),
            victory_seconds: None,
        });
    }

    pub fn leave(&mut self) {
        self.stop_world();
        (self.match_music, self.music.layer) = (None, Layer::Calm);
    }

    fn follow_mood(&mut self, world: &World, seats: &Seats) {
        let Some(own) = &mut self.match_music else {
            return;
        };
        if own.piece != mood::piece_for(world) {
            own.piece = mood::piece_for(world).to_owned();
        }
        match mood::mood_of(world, seats) {
            Mood::Playing(layer) => (self.music.layer, own.victory_seconds) = (layer, None),
            Mood::Won => _ = own.victory_seconds.get_or_insert(0.0),
        }
    }

    fn choose_music(&mut self) {
        let track = match (self.interlude, &self.match_music) {
            (Some(piece), _) => Some(Track::Piece(piece)),
            _ if self.is_at_title => Some(Track::Sound("music")),
            (_, Some(own)) => own.track(),
            (_, None) => None,
        };
        let track = track.filter(|track| self.plays_pieces || matches!(track, Track::Sound(_)));
        self.music
            .play(track, &self.bank, &mut self.one_shots.handle);
    }

    fn stop_world(&mut self) {
        self.one_shots.stop_world(LEAVING_FADE_SECONDS);
        self.loops = Loops::default();
        self.set_paused(false);
    }

    /// After each tick.
    pub fn observe(&mut self, world: &World, seats: &Seats, events: &[Event]) {
        self.loops.observe(world, events);
        self.follow_mood(world, seats);
        let mut sounds = events::EventSounds {
            world,
            seats,
            bank: &self.bank,
            one_shots: &mut self.one_shots,
            plays_interface_sounds: !self.is_at_title,
        };
        for event in events {
            sounds.play_event(event);
        }
    }

    /// In each frame of a match; `seconds` is the time since the last.
    pub fn update(&mut self, world: &World, listener: Listener, held: AimKeys, seconds: f32) {
        self.one_shots.update(world, listener, seconds);
        (self.loops).update(world, held, seconds, &self.bank, &mut self.one_shots);
        self.music.fade(seconds, &mut self.one_shots.handle);
        if let Some(since) = self
            .match_music
            .as_mut()
            .and_then(|own| own.victory_seconds.as_mut())
        {
            *since += seconds;
        }
    }

    /// Listens from a second place too, which is this far from the first.
    pub fn hear_also(&mut self, apart: Vec3) {
        self.one_shots.second_listener = apart;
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
            InterfaceSound::Bank(_) | InterfaceSound::Feat if self.is_at_title => return,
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

    /// While the title's music plays a match is only a backdrop: quieter, and with no fanfares.
    pub fn set_title_music(&mut self, wanted: bool) {
        self.is_at_title = wanted;
        self.one_shots.world_gain = if wanted { GAIN_UNDER_MUSIC } else { 1.0 };
    }

    /// A piece to play in place of all other music, until it is set to none.
    pub fn set_interlude(&mut self, piece: Option<&'static str>) {
        self.interlude = piece;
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
        self.choose_music();
        self.one_shots.handle.flush();
        self.speaker.as_ref()?.take_notice().map(str::to_owned)
    }
}
