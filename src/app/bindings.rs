//! Which keys do each action, and how that is written in the settings.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::actions::{ACTIONS, Description, Group, KeyAction};
use crate::platform::input::Key;
use crate::ui::Gesture;

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Vec<Key>>);

/// Why an action cannot have a key.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    MenusNeedIt,
    OnlyKeyOf(KeyAction),
}

/// The game's own actions work on every screen, so one of them would take such a key from the menus.
fn is_taken_by_menus(action: KeyAction, key: Key) -> bool {
    use Key::*;
    let is_everywhere = action.description().group == Group::Game && action != KeyAction::Pause;
    is_everywhere && [Escape, Enter, Space, Up, Down, Left, Right].contains(&key)
}

impl Default for Bindings {
    fn default() -> Self {
        let keys = |action: &Description| {
            action
                .default_keys
                .split(' ')
                .flat_map(str::parse)
                .collect()
        };
        Self(ACTIONS.iter().map(keys).collect())
    }
}

impl Bindings {
    pub fn keys(&self, action: KeyAction) -> &[Key] {
        &self.0[action as usize]
    }

    pub fn set_keys(&mut self, action: KeyAction, keys: Vec<Key>) {
        self.0[action as usize] = keys;
    }

    /// Makes `key` the action's only key, and gives the actions that had it. One that would be left
    /// with no key gets an old key of this one in exchange; if none suits it, nothing changes.
    pub fn rebind(&mut self, action: KeyAction, key: Key) -> Result<Vec<KeyAction>, Refusal> {
        if is_taken_by_menus(action, key) {
            return Err(Refusal::MenusNeedIt);
        }
        let mut changed = self.clone();
        let old = std::mem::replace(&mut changed.0[action as usize], vec![key]);
        let rivals: Vec<KeyAction> = self.rivals(action, key).collect();
        for &rival in &rivals {
            changed.0[rival as usize].retain(|other| *other != key);
            if changed.keys(rival).is_empty() {
                let suits = |spare: &&Key| {
                    !is_taken_by_menus(rival, **spare)
                        && changed.rivals(rival, **spare).count() == 0
                };
                let spare = *old.iter().find(suits).ok_or(Refusal::OnlyKeyOf(rival))?;
                changed.set_keys(rival, vec![spare]);
            }
        }
        *self = changed;
        Ok(rivals)
    }

    /// The other actions that `key` does at times when `action` applies.
    fn rivals(&self, action: KeyAction, key: Key) -> impl Iterator<Item = KeyAction> {
        let group = action.description().group;
        let applying = ACTIONS
            .iter()
            .filter(move |one| one.group.applies_with(group));
        (applying.map(|one| one.action))
            .filter(move |other| *other != action && self.keys(*other).contains(&key))
    }

    /// What a gesture asks for on a screen where `group` applies.
    pub fn action(&self, gesture: Gesture, group: Group) -> Option<KeyAction> {
        let Gesture::Key { key, is_repeat } = gesture else {
            return None;
        };
        let applying = ACTIONS.iter().filter(|one| one.group.applies_with(group));
        let mut bound = applying.map(|one| one.action);
        bound.find(|action| self.keys(*action).contains(&key) && (!is_repeat || action.repeats()))
    }

    /// The actions' first keys as caps, for `Canvas::prompt`.
    pub fn caps(&self, actions: &[KeyAction]) -> String {
        let cap = |action: &KeyAction| match self.keys(*action).first() {
            Some(key) => format!("[{key}]"),
            None => "[no key]".to_owned(),
        };
        actions.iter().map(cap).collect()
    }

    /// The Keys screen allows none, but an edited file may have some.
    pub fn clashes(&self) -> Vec<String> {
        let mut clashes = Vec::new();
        for (index, one) in ACTIONS.iter().enumerate() {
            for other in ACTIONS[..index]
                .iter()
                .filter(|other| other.group.applies_with(one.group))
            {
                let shared = self
                    .keys(one.action)
                    .iter()
                    .filter(|key| self.keys(other.action).contains(key));
                clashes.extend(shared.map(|key| {
                    format!(
                        "`{}` cannot have the key {key}, which `{}` has too",
                        one.name, other.name
                    )
                }));
            }
        }
        clashes
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = |action| Vec::from_iter(self.keys(action).iter().map(Key::to_string));
        serializer.collect_map(ACTIONS.iter().map(|one| (one.name, names(one.action))))
    }
}

impl<'de> Deserialize<'de> for Bindings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "it must be a key's name in quotes, or a list of them"
        )]
        enum Names {
            One(String),
            Several(Vec<String>),
        }
        static ACTION_NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| ACTIONS.iter().map(|one| one.name).collect());
        let mut bindings = Self::default();
        for (name, keys) in BTreeMap::<String, Names>::deserialize(deserializer)? {
            let known = ACTIONS.iter().find(|one| one.name == name);
            let known = known.ok_or_else(|| Error::unknown_field(&name, &ACTION_NAMES))?;
            let names = match keys {
                Names::One(name) => vec![name],
                Names::Several(names) => names,
            };
            let key = |name: &String| name.parse().map_err(|_| Error::unknown_variant(name, &[]));
            let keys: Result<_, D::Error> = names.iter().map(key).collect();
            bindings.set_keys(known.action, keys?);
        }
        Ok(bindings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_exists_and_has_one_job() {
        let bindings = Bindings::default();
        for one in ACTIONS {
            let keys = bindings.keys(one.action);
            assert_eq!(keys.len(), one.default_keys.split(' ').count());
            for key in keys {
                assert_eq!(
                    bindings.clone().rebind(one.action, *key),
                    Ok(vec![]),
                    "{key}"
                );
            }
        }
    }

    #[test]
    fn taking_a_key_leaves_no_action_without_one() {
        let mut bindings = Bindings::default();
        let rival = bindings.rebind(KeyAction::Raise, Key::Char('z'));
        assert_eq!(rival, Ok(vec![KeyAction::UseShield]));
        assert_eq!(
            bindings.caps(&[KeyAction::Raise, KeyAction::UseShield]),
            "[Z][W]"
        );
    }

    #[test]
    fn no_choice_of_key_leaves_a_clash_an_action_with_no_key_or_a_menu_that_is_stuck() {
        let all = Bindings::default().0.concat();
        let (mut rng, mut bindings) = (crate::sim::SimRng::new(1), Bindings::default());
        for _ in 0..2000 {
            let (action, key) = (
                ACTIONS[rng.below(ACTIONS.len())].action,
                all[rng.below(all.len())],
            );
            let before = bindings.clone();
            match bindings.rebind(action, key) {
                Ok(_) => assert_eq!(bindings.keys(action), [key]),
                Err(_) => assert_eq!(bindings, before),
            }
            assert_eq!(bindings.clashes(), [""; 0]);
            assert!(bindings.0.iter().all(|keys| !keys.is_empty()));
            for key in [Key::Enter, Key::Escape, Key::Down] {
                let is_repeat = false;
                let taker = bindings.action(Gesture::Key { key, is_repeat }, Group::Game);
                let taker = taker.filter(|action| action.description().group == Group::Game);
                assert!(matches!(taker, None | Some(KeyAction::Pause)), "{taker:?}");
            }
        }
    }

    #[test]
    fn a_key_that_cannot_be_swapped_for_is_refused() {
        let mut bindings = Bindings::default();
        // F1's action would get Space, which also fires the dungeon's cannon.
        let refusal = bindings.rebind(KeyAction::Fire, Key::Function(1));
        assert_eq!(refusal, Err(Refusal::OnlyKeyOf(KeyAction::ShowKeys)));
        let refusal = bindings.rebind(KeyAction::Mute, Key::Enter);
        assert_eq!(refusal, Err(Refusal::MenusNeedIt));
        bindings.rebind(KeyAction::Pause, Key::Char('m')).unwrap();
        assert_eq!(bindings.caps(&[KeyAction::Mute]), "[Pause]");
    }

    #[test]
    fn holding_a_key_aims_but_never_fires_twice() {
        let held = |key| {
            let is_repeat = true;
            Bindings::default().action(Gesture::Key { key, is_repeat }, Group::Turn)
        };
        assert_eq!(held(Key::Char('w')), Some(KeyAction::Raise));
        assert_eq!(held(Key::Space), None);
    }
}
