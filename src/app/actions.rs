//! Everything that a key can do, with the keys that do it at first.

/// When an action applies. Groups that never apply together may use the same keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Turn,
    Dungeon,
    Replay,
    Camera,
    Game,
    Online,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Group::Turn => "Your turn",
            Group::Dungeon => "Dungeon",
            Group::Replay => "Replays",
            Group::Camera => "Camera",
            Group::Game => "Game",
            Group::Online => "Online",
        }
    }

    pub fn applies_with(self, other: Group) -> bool {
        let is_always = |group| matches!(group, Group::Camera | Group::Game);
        let is_played_online = |pair| matches!(pair, (Group::Online, Group::Turn | Group::Dungeon));
        self == other
            || is_always(self)
            || is_always(other)
            || is_played_online((self, other))
            || is_played_online((other, self))
    }
}

pub struct Description {
    pub action: KeyAction,
    pub group: Group,
    /// Its key in the settings file.
    pub name: &'static str,
    pub label: &'static str,
    pub default_keys: &'static str,
}

macro_rules! actions {
    ($($group:ident { $($action:ident $name:literal $label:literal $keys:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum KeyAction { $($($action,)*)* }

        /// In the order of `KeyAction`.
        pub const ACTIONS: &[Description] = &[$($(Description {
            action: KeyAction::$action,
            group: Group::$group,
            name: $name,
            label: $label,
            default_keys: $keys,
        },)*)*];
    };
}

// Letters and digits stand for their places on a US keyboard.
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
        UseShield "use_shield" "Raise a shield" "Z",
        UseRepair "use_repair" "Repair" "X",
        DriveForward "drive_forward" "Drive forward" "Up",
        DriveBack "drive_back" "Drive back" "Down",
        DriveLeft "drive_left" "Drive left" "Left",
        DriveRight "drive_right" "Drive right" "Right",
        FastForward "fast_forward" "Fast-forward (hold)" "Enter",
        Hint "puzzle_show_me" "Puzzles: next hint" "H",
        Retry "puzzle_retry" "Puzzles, campaign: retry" "Backspace",
    }
    Dungeon {
        Player1DriveUp "player1_drive_up" "Player 1: drive up" "W",
        Player1DriveDown "player1_drive_down" "Player 1: drive down" "S",
        Player1DriveLeft "player1_drive_left" "Player 1: drive left" "A",
        Player1DriveRight "player1_drive_right" "Player 1: drive right" "D",
        Player1ShootUp "player1_shoot_up" "Player 1: shoot up" "T",
        Player1ShootDown "player1_shoot_down" "Player 1: shoot down" "G",
        Player1ShootLeft "player1_shoot_left" "Player 1: shoot left" "F",
        Player1ShootRight "player1_shoot_right" "Player 1: shoot right" "H",
        Player1Cannon "player1_cannon" "Player 1: cannon" "Space",
        Player1Weapon "player1_next_weapon" "Player 1: next weapon" "E Q",
        Player2DriveUp "player2_drive_up" "Player 2: drive up" "I",
        Player2DriveDown "player2_drive_down" "Player 2: drive down" "K",
        Player2DriveLeft "player2_drive_left" "Player 2: drive left" "J",
        Player2DriveRight "player2_drive_right" "Player 2: drive right" "L",
        Player2ShootUp "player2_shoot_up" "Player 2: shoot up" "Up",
        Player2ShootDown "player2_shoot_down" "Player 2: shoot down" "Down",
        Player2ShootLeft "player2_shoot_left" "Player 2: shoot left" "Left",
        Player2ShootRight "player2_shoot_right" "Player 2: shoot right" "Right",
        Player2Cannon "player2_cannon" "Player 2: cannon" "Enter RightCtrl",
        Player2Weapon "player2_next_weapon" "Player 2: next weapon" "O U",
    }
    Replay {
        PlayOrPause "replay_pause" "Play or pause" "Space",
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
        LookLeft "look_left" "Look or pan left" "4 Num4",
        LookRight "look_right" "Look or pan right" "6 Num6",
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
        TestPlay "test_play" "Editor: play or edit" "F5",
        FullScreen "full_screen" "Full screen" "F11",
        ExportGif "export_gif" "GIF of the deciding shot" "F9",
        Screenshot "screenshot" "Screenshot" "F12",
    }
    Online {
        Chat "chat" "Chat" "C",
    }
}

impl KeyAction {
    /// Whether holding the key is the same as tapping it again and again.
    pub fn repeats(self) -> bool {
        use KeyAction::*;
        matches!(
            self,
            Raise | Lower | TurnLeft | TurnRight | MorePower | LessPower
        )
    }

    pub fn description(self) -> &'static Description {
        &ACTIONS[self as usize]
    }
}
