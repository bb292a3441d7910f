//! Chooses a model's clip for each thing that an enemy or a tank does, by the clips' names.

use serde::{Deserialize, Serialize};

use super::{Clip, Model};
use crate::assets::name::Fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Stand,
    Move,
    Attack,
    Die,
}

impl Action {
    pub const ALL: [Self; 4] = [Self::Stand, Self::Move, Self::Attack, Self::Die];

    /// How the words in its clip's name begin, the likeliest first.
    fn stems(self) -> &'static [&'static str] {
        match self {
            Self::Stand => &["idle", "stand", "breath", "hover", "wait"],
            Self::Move => &[
                "walk", "run", "mov", "forward", "driv", "crawl", "fly", "swim", "gallop",
            ],
            Self::Attack => &[
                "attack", "attak", "bit", "shoot", "fir", "punch", "slash", "melee",
            ],
            Self::Die => &["death", "die", "dying", "dead", "destroy"],
        }
    }

    /// Lower is better: a clip with no word of a special case, then the likeliest word, then the
    /// fewest other words.
    fn rank(self, clip: &Clip) -> Option<(bool, usize, usize)> {
        const SPECIAL_CASES: [&str; 11] = [
            "back", "left", "right", "pose", "sit", "lie", "jump", "crouch", "block", "hit", "up",
        ];
        let words = words(short_name(&clip.name));
        let has = |stem: &&str| words.iter().any(|word| word.starts_with(stem));
        let stem = self.stems().iter().position(has)?;
        Some((SPECIAL_CASES.iter().any(has), stem, words.len()))
    }
}

/// Exporters put the armature's name and a bar before the clip's own.
fn short_name(name: &str) -> &str {
    let mut parts = name.rsplit('|');
    // Some add the name of the only layer after it.
    (parts.find(|part| !part.eq_ignore_ascii_case("BaseLayer"))).unwrap_or(name)
}

/// `Spider_WalkFast2` is `spider`, `walk` and `fast`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

impl Model {
    /// In any letter case, with or without its armature's name.
    pub fn clip_named(&self, name: &str) -> Option<&Clip> {
        let (clips, folded) = (|| self.clips.iter(), name.folded());
        (clips().find(|clip| clip.name == name))
            .or_else(|| clips().find(|clip| clip.name.folded() == folded))
            .or_else(|| clips().find(|clip| short_name(&clip.name).folded() == folded))
    }

    /// The one that the model's settings name, or else a guess. If no name tells of any action,
    /// the first clip is for moving.
    pub fn clip_for(&self, action: Action) -> Option<&Clip> {
        if let Some(name) = self.settings.clips.get(&action) {
            return self.clip_named(name);
        }
        let best = |action: Action| {
            let ranked = (self.clips.iter()).filter_map(|clip| Some((action.rank(clip)?, clip)));
            ranked.min_by_key(|(rank, _)| *rank).map(|(_, clip)| clip)
        };
        if action == Action::Move && Action::ALL.into_iter().all(|any| best(any).is_none()) {
            return self.clips.first();
        }
        best(action)
    }

    /// What to say of a name that no clip has.
    pub fn missing_clip_message(&self, name: &str) -> String {
        let names: Vec<_> = (self.clips.iter().map(|clip| short_name(&clip.name))).collect();
        let advice = crate::assets::name::advice(name, &names);
        format!("the model has no clip `{name}`; {advice}")
    }
}
