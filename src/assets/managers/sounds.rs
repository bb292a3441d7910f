//! Sounds by name: each is decoded when first asked for, and then kept.

use std::ops::Index;
use std::sync::Arc;

use crate::assets::kind::Kind;
use crate::assets::sound::{Sound, SoundTuning};
use crate::assets::store::Key;
use crate::assets::{Assets, formats, name};

pub type SoundKey = Key<Sound>;

impl Assets {
    pub fn sound(&mut self, name: &str) -> SoundKey {
        let name = name::bare(name);
        self.sounds.key(&name).unwrap_or_else(|| {
            self.warn_if_missing(Kind::Sound, &name);
            self.load_sound(&name)
        })
    }

    pub fn sound_names(&self) -> Vec<String> {
        self.stack.names(Kind::Sound)
    }

    pub fn sound_tuning(&self, name: &str) -> SoundTuning {
        let tuning = self.tables.sounds.get(&name::bare(name));
        tuning.copied().unwrap_or_default()
    }

    pub(super) fn load_sound(&mut self, name: &str) -> SoundKey {
        let old = self.sounds.get(name);
        let found = self.fetch(Kind::Sound, name, old, |assets, _, file, bytes| {
            (assets.sounds).share(bytes, || formats::decode_sound(bytes, &file.extension()))
        });
        (self.sounds).set(name, found.unwrap_or_else(|| Arc::new(Sound::silence())))
    }
}

impl Index<SoundKey> for Assets {
    type Output = Arc<Sound>;

    fn index(&self, key: SoundKey) -> &Arc<Sound> {
        &self.sounds[key]
    }
}
