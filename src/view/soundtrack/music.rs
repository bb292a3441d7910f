//! Plays one piece of music at a time, and fades its layers in and out.
//!
//! A piece's layers are loops of one length that start together and never stop, so however they
//! are faded they stay on the beat. They are rendered from their notes on another thread.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use super::bank::{Clip, SoundBank};
use crate::assets::{Layer, Piece, SoundTuning};
use crate::audio::{Bus, Cue, MixerHandle, Sequencer, VoiceId};

const CHANGE_SECONDS: f32 = 0.6;
const RISE_SECONDS: f32 = 1.5;
/// Slow, so that a lull between two enemies is not heard as one.
const FALL_SECONDS: f32 = 5.0;
/// A match and its victory, or a Tournament's two.
const PIECES_KEPT: usize = 3;

/// In the order of `Layer::ALL`.
pub type Layers = [Option<Clip>; 3];

#[derive(Clone, Copy, PartialEq)]
pub enum Track<'a> {
    /// A recording, by the name of its sound.
    Sound(&'a str),
    Piece(&'a str),
}

struct Voice {
    id: VoiceId,
    clip: Clip,
    level: f32,
}

#[derive(Default)]
pub struct Music {
    pieces: BTreeMap<String, Piece>,
    rendered: VecDeque<(String, Layers)>,
    rendering: Option<(String, JoinHandle<Layers>)>,
    voices: [Option<Voice>; 3],
    /// The highest that is to be heard.
    pub layer: Layer,
}

impl Music {
    /// What was rendered from other notes or other sounds is forgotten.
    pub fn set_pieces(&mut self, pieces: BTreeMap<String, Piece>) {
        (self.pieces, self.rendered, self.rendering) = (pieces, VecDeque::new(), None);
    }

    /// To be called in every frame. Until a piece has been rendered, there is silence.
    pub fn play(&mut self, track: Option<Track>, bank: &SoundBank, handle: &mut MixerHandle) {
        let wanted = match track {
            Some(Track::Sound(name)) => [bank.find(name).cloned(), None, None],
            Some(Track::Piece(name)) => self.layers_of(name, bank).unwrap_or_default(),
            None => Layers::default(),
        };
        let playing = self
            .voices
            .iter()
            .map(|voice| voice.as_ref().map(|voice| &voice.clip));
        if playing.eq(wanted.iter().map(Option::as_ref)) {
            return;
        }
        for ((voice, clip), layer) in self.voices.iter_mut().zip(wanted).zip(Layer::ALL) {
            if let Some(old) = voice.take() {
                handle.stop(old.id, CHANGE_SECONDS);
            }
            let level = f32::from(layer <= self.layer);
            *voice = clip.map(|clip| Voice {
                id: handle.repeat(&clip.sound, Bus::Music, cue(&clip, level), CHANGE_SECONDS),
                clip,
                level,
            });
        }
    }

    /// Moves each layer towards being heard or not.
    pub fn fade(&mut self, seconds: f32, handle: &mut MixerHandle) {
        for (voice, layer) in self.voices.iter_mut().zip(Layer::ALL) {
            let Some(voice) = voice else { continue };
            let change = if layer <= self.layer {
                seconds / RISE_SECONDS
            } else {
                -seconds / FALL_SECONDS
            };
            let level = (voice.level + change).clamp(0.0, 1.0);
            if std::mem::replace(&mut voice.level, level) != level {
                handle.change(voice.id, cue(&voice.clip, level));
            }
        }
    }

    fn layers_of(&mut self, name: &str, bank: &SoundBank) -> Option<Layers> {
        if let Some((name, worker)) = self.rendering.take_if(|(_, worker)| worker.is_finished()) {
            let layers = worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            self.rendered.truncate(PIECES_KEPT - 1);
            self.rendered.push_front((name, layers));
        }
        let found = self.rendered.iter().find(|(own, _)| own == name);
        if found.is_none() && self.rendering.is_none() {
            let render = arrange(name, self.pieces.get(name), bank);
            self.rendering = Some((name.to_owned(), thread::spawn(render)));
        }
        found.map(|(_, layers)| layers.clone())
    }

    #[cfg(test)]
    pub fn is_rendering(&self) -> bool {
        self.rendering.is_some()
    }
}

fn cue(clip: &Clip, level: f32) -> Cue {
    let cue = clip.cue(None);
    Cue {
        gain: cue.gain * level * level,
        ..cue
    }
}

/// Gathers a piece's sounds, and gives the slow work of rendering it. A pack's recording of it
/// comes before its notes.
pub fn arrange(
    name: &str,
    piece: Option<&Piece>,
    bank: &SoundBank,
) -> impl FnOnce() -> Layers + Send + use<> {
    let recordings = Layer::ALL.map(|layer| bank.find(&layer.recording(name)).cloned());
    let piece = piece.filter(|_| recordings[0].is_none()).cloned();
    let parts = piece.iter().flat_map(|piece| &piece.parts);
    let instruments = Vec::from_iter(parts.map(|part| bank.find(&part.sound).cloned()));
    move || {
        let Some(piece) = piece else {
            return recordings;
        };
        Layer::ALL.map(|layer| {
            let mut sequencer = None;
            for (part, instrument) in piece.parts.iter().zip(&instruments) {
                let Some(Clip { sound, tuning }) =
                    instrument.as_ref().filter(|_| part.layer == layer)
                else {
                    continue;
                };
                let sequencer = sequencer.get_or_insert_with(|| Sequencer::new(piece.seconds));
                sequencer.play(sound, *tuning, &part.notes, part.pan);
            }
            sequencer.map(|sequencer| Clip {
                sound: Arc::new(sequencer.finish()),
                tuning: SoundTuning::default(),
            })
        })
    }
}

#[cfg(test)]
mod benchmarks {
    use std::time::Instant;

    use super::*;
    use crate::assets::Assets;

    /// There is silence meanwhile, which should be no longer than a change of piece takes anyway.
    #[test]
    #[ignore = "a benchmark"]
    fn every_piece_renders_within_a_fade() {
        let mut assets = Assets::base();
        let bank = SoundBank::load(&mut assets);
        for (name, piece) in assets.pieces() {
            let time = |_| {
                let began = Instant::now();
                arrange(&name, Some(&piece), &bank)();
                began.elapsed()
            };
            let best = (0..3).map(time).min().unwrap();
            println!("{name}: {:.0} s of music in {best:.0?}", piece.seconds);
            assert!(best.as_secs_f32() < CHANGE_SECONDS);
        }
    }
}
