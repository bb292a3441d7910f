//! Every sound of the packs, decoded beforehand so that no shot waits for a file.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use crate::assets::{Assets, Material, Sound, SoundTuning, WeaponLooks};
use crate::audio::{Cue, Emitter};
use crate::sim::{MaterialIndex, Weapon};

/// A sound, with its entry in sounds.toml.
#[derive(Clone)]
pub struct Clip {
    pub sound: Arc<Sound>,
    pub tuning: SoundTuning,
}

impl Clip {
    pub fn load(assets: &mut Assets, name: &str) -> Self {
        let key = assets.sound(name);
        Self {
            sound: assets[key].clone(),
            tuning: assets.sound_tuning(name),
        }
    }

    /// The cue as its pack tunes it, with no random variation.
    pub fn cue(&self, emitter: Option<Emitter>) -> Cue {
        Cue {
            gain: self.tuning.gain,
            pitch: self.tuning.pitch,
            reverb: self.tuning.reverb,
            emitter,
        }
    }

    pub fn seconds(&self) -> f32 {
        self.sound.frames() as f32 / self.sound.rate as f32
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.sound, &other.sound) && self.tuning == other.tuning
    }
}

/// A material with no sound for something is silent, as sky is.
#[derive(Default)]
pub(super) struct MaterialClips {
    pub impact: Option<Clip>,
    pub bounce: Option<Clip>,
    pub tracks: Option<Clip>,
}

pub struct SoundBank {
    clips: BTreeMap<String, Clip>,
    materials: BTreeMap<MaterialIndex, MaterialClips>,
    /// For an index that no pack defines, as in another machine's replay.
    default_material: MaterialClips,
    pub weapon_looks: WeaponLooks,
}

impl SoundBank {
    pub fn load(assets: &mut Assets) -> Self {
        let mut clips = BTreeMap::new();
        for name in assets.sound_names() {
            let clip = Clip::load(assets, &name);
            clips.insert(name, clip);
        }
        let indices: Vec<_> = assets.materials().iter().map(|m| m.index).collect();
        let mut of_material = |index| {
            let Material {
                impact_sound,
                bounce_sound,
                track_sound,
                ..
            } = assets.materials().get(index);
            let names = [impact_sound, bounce_sound, track_sound].map(Clone::clone);
            let [impact, bounce, tracks] = names.map(|name| Some(Clip::load(assets, &name?)));
            MaterialClips {
                impact,
                bounce,
                tracks,
            }
        };
        Self {
            clips,
            default_material: of_material(MaterialIndex::STONE),
            materials: indices.into_iter().map(|i| (i, of_material(i))).collect(),
            weapon_looks: assets.weapon_looks().clone(),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Clip> {
        let clip = self.clips.get(name);
        assert!(
            clip.is_some() || !cfg!(test),
            "the base pack lacks the sound {name}"
        );
        clip
    }

    /// For a name that the packs need not have.
    pub fn find(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name)
    }

    /// A sound that a weapon's look names. `fire` stands for `fire_drill` if a pack has that.
    pub fn for_weapon(&self, name: &str, weapon: &Weapon) -> Option<&Clip> {
        let after = (self.clips).range::<str, _>((Bound::Excluded(name), Bound::Unbounded));
        after
            .map_while(|(longer, clip)| Some((longer.strip_prefix(name)?, clip)))
            .find(|(rest, _)| rest.strip_prefix('_') == Some(&weapon.name))
            .map_or_else(|| self.clips.get(name), |(_, clip)| Some(clip))
    }

    pub(super) fn material(&self, index: MaterialIndex) -> &MaterialClips {
        self.materials.get(&index).unwrap_or(&self.default_material)
    }
}
