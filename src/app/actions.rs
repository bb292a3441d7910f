//! Everything that a key can do, and which keys do it.

use std::collections::BTreeMap;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::platform::input::Key;
use crate::ui::Gesture;

/// When an action applies. Groups that never apply together may use the same keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Turn,
    Dungeon,
    Replay,
    Camera,
    Game,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Group::Turn => "Your turn",
            Group::Dungeon => "Dungeon",
            Group::Replay => "Replays",
            Group::Camera => "Camera",
            Group::Game => "Game",
        }
    }

    fn applies_with(self, other: Group) -> bool {
        let is_always = |group| matches!(group, Group::Camera | Group::Game);
        self == other || is_always(self) || is_always(other)
    }
}

pub struct Description {
    pub action: Action,
    pub group: Group,
    /// Its key in the settings file.
    pub name: &'static str,
    pub label: &'static str,
    default_keys: &'static str,
}

macro_rules! actions {
    ($($group:ident { $($action:ident $name:literal $label:literal $keys:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Action { $($($action,)*)* }

        /// In the order of `Action`.
        pub const ACTIONS: &[Description] = &[$($(Description {
            action: Action::$action,
            group: Group::$group,
            name: $name,
            label: $label,
            default_keys: $keys,
        },)*)*];
    };
}

// `'` and `-` are where AZERTY has 4 and 6.
actions! {
    Turn {
        Raise "raise" "Raise the cannon" "W",
        Lower "lower" "Lower the cannon" "S",
        TurnLeft "turn_left" "Turn left" "A",
        TurnRight "turn_right" "Turn right" "D",
        MorePower "more_power" "More power" "R",
        LessPower "less_power" "Less power" "F",
        Fire "fire" "Fire" "Space",
        NextWeapon "next_weapon" "Next weapon" "E",
        PreviousWeapon "previous_weapon" "Previous weapon" "Q",
        UseShield "shield" "Raise a shield" "Z",
        UseRepair "repair" "Repair" "X",
        DriveForward "drive_forward" "Drive forward" "Up",
        DriveBack "drive_back" "Drive back" "Down",
        DriveLeft "drive_left" "Drive left" "Left",
        DriveRight "drive_right" "Drive right" "Right",
        FastForward "fast_forward" "Fast-forward (hold)" "Enter",
        ShowMe "show_me" "Puzzles: show me" "H",
        Retry "retry" "Puzzles: start again" "Backspace",
    }
    Dungeon {
        FirstDriveUp "first_drive_up" "Player 1: drive up" "W",
        FirstDriveDown "first_drive_down" "Player 1: drive down" "S",
        FirstDriveLeft "first_drive_left" "Player 1: drive left" "A",
        FirstDriveRight "first_drive_right" "Player 1: drive right" "D",
        FirstShootUp "first_shoot_up" "Player 1: shoot up" "T",
        FirstShootDown "first_shoot_down" "Player 1: shoot down" "G",
        FirstShootLeft "first_shoot_left" "Player 1: shoot left" "F",
        FirstShootRight "first_shoot_right" "Player 1: shoot right" "H",
        FirstCannon "first_cannon" "Player 1: cannon" "Space",
        FirstWeapon "first_weapon" "Player 1: next weapon" "E Q",
        SecondDriveUp "second_drive_up" "Player 2: drive up" "I",
        SecondDriveDown "second_drive_down" "Player 2: drive down" "K",
        SecondDriveLeft "second_drive_left" "Player 2: drive left" "J",
        SecondDriveRight "second_drive_right" "Player 2: drive right" "L",
        SecondShootUp "second_shoot_up" "Player 2: shoot up" "Up",
        SecondShootDown "second_shoot_down" "Player 2: shoot down" "Down",
        SecondShootLeft "second_shoot_left" "Player 2: shoot left" "Left",
        SecondShootRight "second_shoot_right" "Player 2: shoot right" "Right",
        SecondCannon "second_cannon" "Player 2: cannon" "Enter RightCtrl",
        SecondWeapon "second_weapon" "Player 2: next weapon" "O U",
    }
    Replay {
        PlayOrHold "replay_pause" "Play or pause" "Space",
        SkipBack "replay_back" "Skip back" "Left",
        SkipForward "replay_forward" "Skip forward" "Right",
        Faster "replay_faster" "Faster" "Up",
        Slower "replay_slower" "Slower" "Down",
        TakeOver "replay_take_over" "Take over from here" "T",
        FilmTurn "replay_gif" "GIF of this turn" "G",
        KeepReplay "replay_keep" "Keep this replay" "K",
    }
    Camera {
        SwitchCamera "switch_camera" "Switch camera" "Tab",
        LookUp "look_up" "Look or pan up" "8 Num8",
        LookDown "look_down" "Look or pan down" "2 Num2",
        LookLeft "look_left" "Look or pan left" "4 Num4 '",
        LookRight "look_right" "Look or pan right" "6 Num6 -",
        FlyForward "fly_forward" "Fly forward, zoom in" "7 Num7",
        FlyBack "fly_back" "Fly back, zoom out" "1 Num1",
        ResetCamera "reset_camera" "Follow the action" "5 Num5",
    }
    Game {
        Pause "pause" "Pause" "Esc Pause",
        Mute "mute" "Mute" "M",
        ShowKeys "show_keys" "List the keys" "F1",
        SwapPack "swap_pack" "Next pack" "F2",
        ShowTimings "show_timings" "Frame timings" "F3",
        FullScreen "full_screen" "Full screen" "F11",
        ExportGif "gif" "GIF of the deciding shot" "F9",
        Screenshot "screenshot" "Screenshot" "F12",
    }
}

impl Action {
    /// Whether holding the key is the same as tapping it again and again.
    fn repeats(self) -> bool {
        use Action::*;
        matches!(
            self,
            Raise | Lower | TurnLeft | TurnRight | MorePower | LessPower
        )
    }

    pub fn description(self) -> &'static Description {
        &ACTIONS[self as usize]
    }
}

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
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action as usize]
    }

    pub fn set_keys(&mut self, action: Action, keys: Vec<Key>) {
        self.0[action as usize] = keys;
    }

    /// Makes `key` the action's only key. An action that had it gets this one's old key in
    /// exchange if it would be left with none, and is returned.
    pub fn rebind(&mut self, action: Action, key: Key) -> Option<Action> {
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
    pub fn action(&self, gesture: Gesture, group: Group) -> Option<Action> {
        let Gesture::Key { key, is_repeat } = gesture else {
            return None;
        };
        let applying = ACTIONS.iter().filter(|one| one.group.applies_with(group));
        let mut bound = applying.map(|one| one.action);
        bound.find(|action| self.keys(*action).contains(&key) && (!is_repeat || action.repeats()))
    }

    /// The actions' first keys as caps, for `Canvas::prompt`.
    pub fn caps(&self, actions: &[Action]) -> String {
        let cap = |action: &Action| match self.keys(*action).first() {
            Some(key) => format!("[{key}]"),
            None => "[no key]".to_owned(),
        };
        actions.iter().map(cap).collect()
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
        let rival = bindings.rebind(Action::Raise, Key::Char('z'));
        assert_eq!(rival, Some(Action::UseShield));
        assert_eq!(bindings.caps(&[Action::Raise, Action::UseShield]), "[Z][W]");
    }

    #[test]
    fn holding_a_key_aims_but_never_fires_twice() {
        let held = |key| {
            let is_repeat = true;
            Bindings::default().action(Gesture::Key { key, is_repeat }, Group::Turn)
        };
        assert_eq!(held(Key::Char('w')), Some(Action::Raise));
        assert_eq!(held(Key::Space), None);
    }
}
