//! Which keys do each action, and how that is written in the settings.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::actions::{ACTIONS, Description, Group, KeyAction};
use crate::platform::input::Key;
use crate::ui::Gesture;

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<Vec<Key>>);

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

    /// Makes `key` the action's only key. An action that had it gets this one's old key in
    /// exchange if it would be left with none, and is returned.
    pub fn rebind(&mut self, action: KeyAction, key: Key) -> Option<KeyAction> {
        let old = std::mem::replace(&mut self.0[action as usize], vec![key]);
        let group = action.description().group;
        let rival = ACTIONS.iter().find(|other| {
            let is_rival = other.action != action && other.group.applies_with(group);
            is_rival && self.keys(other.action).contains(&key)
        })?;
        let rivals_keys = &mut self.0[rival.action as usize];
        rivals_keys.retain(|other| *other != key);
        if rivals_keys.is_empty() {
            rivals_keys.extend(old.first());
        }
        Some(rival.action)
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
        let mut bindings = Self::default();
        for (name, keys) in BTreeMap::<String, Names>::deserialize(deserializer)? {
            let known = ACTIONS.iter().find(|one| one.name == name);
            let known = known.ok_or_else(|| Error::custom("there is no such action"))?;
            let names = match keys {
                Names::One(name) => vec![name],
                Names::Several(names) => names,
            };
            let keys: Result<_, _> = names.iter().map(|name| name.parse()).collect();
            bindings.set_keys(known.action, keys.map_err(Error::custom)?);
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
                assert_eq!(bindings.clone().rebind(one.action, *key), None, "{key}");
            }
        }
    }

    #[test]
    fn taking_a_key_leaves_no_action_without_one() {
        let mut bindings = Bindings::default();
        let rival = bindings.rebind(KeyAction::Raise, Key::Char('z'));
        assert_eq!(rival, Some(KeyAction::UseShield));
        assert_eq!(
            bindings.caps(&[KeyAction::Raise, KeyAction::UseShield]),
            "[Z][W]"
        );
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
