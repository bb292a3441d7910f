//! Which keys do each action, and how that is written in the settings.
//!
//! A key is bound by its place, and written as `KeyW` or `Digit1`. The settings may also give a
//! bare character, whose key depends on the layout.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::actions::{ACTIONS, Description, Group, KeyAction};
use super::pad_bindings::pad_buttons;
use crate::platform::input::Key;
use crate::platform::layout::{Layout, place_name, place_named};
use crate::ui::Gesture;

/// A key as the settings name it.
#[derive(Clone, Copy, Debug)]
enum KeyName {
    Fixed(Key),
    Character(char),
}

#[derive(Clone, Debug)]
pub struct Bindings {
    /// Both lists are in the order of `KeyAction`.
    names: Vec<Vec<KeyName>>,
    /// What the names mean on `layout`.
    keys: Vec<Vec<Key>>,
    layout: Layout,
    shows_pad: bool,
}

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
        let defaults = |action: &Description| {
            Vec::from_iter(action.default_keys.split(' ').flat_map(str::parse))
        };
        let keys: Vec<_> = ACTIONS.iter().map(defaults).collect();
        Self {
            names: keys.iter().map(|keys| KeyName::fixed(keys)).collect(),
            keys,
            layout: Layout::default(),
            shows_pad: false,
        }
    }
}

impl PartialEq for Bindings {
    fn eq(&self, other: &Self) -> bool {
        self.keys == other.keys
    }
}

impl Bindings {
    /// Sets the keyboard's layout, and whether prompts show a gamepad's buttons. Returns whether
    /// either has changed.
    pub fn set_devices(&mut self, layout: &Layout, shows_pad: bool) -> bool {
        let has_changed = (&self.layout, self.shows_pad) != (layout, shows_pad);
        if has_changed {
            (self.layout, self.shows_pad) = (*layout, shows_pad);
            self.resolve_names();
        }
        has_changed
    }

    pub fn shows_pad(&self) -> bool {
        self.shows_pad
    }

    /// The keyboard's.
    pub fn keys(&self, action: KeyAction) -> &[Key] {
        &self.keys[action as usize]
    }

    pub fn keys_and_buttons(&self, action: KeyAction) -> impl Iterator<Item = Key> {
        let buttons = pad_buttons(action).iter().map(|button| Key::Pad(*button));
        self.keys(action).iter().copied().chain(buttons)
    }

    /// What the player sees on the key.
    pub fn label(&self, key: Key) -> String {
        self.layout.label(key)
    }

    pub fn set_keys(&mut self, action: KeyAction, keys: Vec<Key>) {
        // The settings are checked for clashes before the layout is known. A name that means
        // another key on this layout could seem to clash with the new one, so it is fixed too.
        let us = Layout::default();
        for name in self.names.iter_mut().flatten() {
            if name.key(&self.layout) != name.key(&us) {
                *name = KeyName::Fixed(name.key(&self.layout));
            }
        }
        self.names[action as usize] = KeyName::fixed(&keys);
        self.resolve_names();
    }

    fn resolve_names(&mut self) {
        let keys = |names: &Vec<KeyName>| names.iter().map(|name| name.key(&self.layout)).collect();
        self.keys = self.names.iter().map(keys).collect();
    }

    /// Makes `key` the action's only key, and gives the actions that had it. One that would be left
    /// with no key gets an old key of this one in exchange; if none suits it, nothing changes.
    pub fn rebind(&mut self, action: KeyAction, key: Key) -> Result<Vec<KeyAction>, Refusal> {
        if is_taken_by_menus(action, key) {
            return Err(Refusal::MenusNeedIt);
        }
        let mut changed = self.clone();
        let old = self.keys(action);
        changed.set_keys(action, vec![key]);
        let rivals: Vec<KeyAction> = self.rivals(action, key).collect();
        for &rival in &rivals {
            let others = self.keys(rival).iter().filter(|other| **other != key);
            changed.set_keys(rival, others.copied().collect());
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
        let has_key = |action| self.keys_and_buttons(action).any(|own| own == key);
        bound.find(|action| has_key(*action) && (!is_repeat || action.repeats()))
    }

    /// The actions' first keys as caps, for `Canvas::prompt`.
    pub fn caps(&self, actions: &[KeyAction]) -> String {
        let cap =
            |action: &KeyAction| match (pad_buttons(*action).first(), self.keys(*action).first()) {
                (Some(button), _) if self.shows_pad => format!("[{button}]"),
                (_, Some(key)) => format!("[{}]", self.label(*key)),
                (_, None) => "[no key]".to_owned(),
            };
        actions.iter().map(cap).collect()
    }

    /// The Keys screen allows none, but an edited file may have some. Chat gives way in silence,
    /// since settings from before it existed may use its key.
    pub fn clashes(&self) -> Vec<String> {
        let mut clashes = Vec::new();
        let actions = ACTIONS.iter().enumerate();
        for (index, one) in actions.filter(|(_, one)| one.action != KeyAction::Chat) {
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

impl KeyName {
    fn fixed(keys: &[Key]) -> Vec<Self> {
        keys.iter().copied().map(Self::Fixed).collect()
    }

    fn key(self, layout: &Layout) -> Key {
        match self {
            Self::Fixed(key) => key,
            Self::Character(character) => layout.key_named(character),
        }
    }
}

impl fmt::Display for KeyName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Fixed(Key::Char(place)) if let Some(name) = place_name(place) => {
                out.write_str(&name)
            }
            Self::Fixed(key) => key.fmt(out),
            Self::Character(character) => Key::Char(character).fmt(out),
        }
    }
}

impl FromStr for KeyName {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if let Some(place) = place_named(name.trim()) {
            return Ok(Self::Fixed(Key::Char(place)));
        }
        Ok(match name.parse()? {
            Key::Char(character) => Self::Character(character),
            key => Self::Fixed(key),
        })
    }
}

impl Serialize for Bindings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names =
            |action| Vec::from_iter(self.names[action as usize].iter().map(KeyName::to_string));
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
            bindings.names[known.action as usize] = keys?;
        }
        bindings.resolve_names();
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

    fn on_azerty(settings: &str) -> Bindings {
        use crate::platform::layout::tests::{FRENCH, layout};
        let mut bindings: Bindings = toml::from_str(settings).unwrap();
        bindings.set_devices(&layout(FRENCH), false);
        bindings
    }

    #[test]
    fn defaults_keep_their_places_and_stored_letters_keep_their_keys() {
        let shown = [KeyAction::Raise, KeyAction::TurnLeft, KeyAction::Mute];
        assert_eq!(on_azerty("").caps(&shown), "[Z][Q][,]");
        let stored = on_azerty("raise = 'W'\nturn_left = 'KeyA'\nmute = 'M'");
        assert_eq!(stored.caps(&shown), "[W][Q][M]");
        assert_eq!(stored.keys(KeyAction::Mute), [Key::Char(';')]);
    }

    #[test]
    fn a_new_key_beside_stored_letters_reads_back_with_no_clash() {
        let mut bindings = on_azerty("mute = 'M'");
        assert_eq!(bindings.rebind(KeyAction::Fire, Key::Char('m')), Ok(vec![]));
        let written = toml::to_string(&bindings).unwrap();
        assert!(
            toml::from_str::<Bindings>(&written)
                .unwrap()
                .clashes()
                .is_empty()
        );
        assert_eq!(on_azerty(&written), bindings);
    }

    #[test]
    fn no_choice_of_key_leaves_a_clash_an_action_with_no_key_or_a_menu_that_is_stuck() {
        let all = Bindings::default().keys.concat();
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
            assert!(bindings.keys.iter().all(|keys| !keys.is_empty()));
            for key in [Key::Enter, Key::Escape, Key::Down] {
                let taker = bindings.action(Gesture::tap(key), Group::Game);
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
