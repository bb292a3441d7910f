//! Which gamepad buttons do each action.
//!
//! Menus read a pad through `Key::in_menus`, and the dungeon reads its sticks as they stand.

use super::actions::KeyAction;
use crate::platform::input::Direction::{Down, Left, Right, Up};
use crate::platform::input::PadButton::{self, *};

pub fn pad_buttons(action: KeyAction) -> &'static [PadButton] {
    match action {
        KeyAction::Raise => &[LeftStick(Up)],
        KeyAction::Lower => &[LeftStick(Down)],
        KeyAction::TurnLeft => &[LeftStick(Left)],
        KeyAction::TurnRight => &[LeftStick(Right)],
        KeyAction::MorePower => &[RightTrigger],
        KeyAction::LessPower => &[LeftTrigger],
        KeyAction::Fire => &[South],
        KeyAction::NextWeapon => &[RightBumper],
        KeyAction::PreviousWeapon => &[LeftBumper],
        KeyAction::UseShield => &[West],
        KeyAction::UseRepair => &[North],
        KeyAction::DriveForward => &[DPad(Up)],
        KeyAction::DriveBack => &[DPad(Down)],
        KeyAction::DriveLeft => &[DPad(Left)],
        KeyAction::DriveRight => &[DPad(Right)],
        KeyAction::FastForward => &[East],
        KeyAction::Hint => &[LeftStickClick],

        KeyAction::PlayOrPause => &[South],
        KeyAction::SkipBack => &[DPad(Left), LeftStick(Left)],
        KeyAction::SkipForward => &[DPad(Right), LeftStick(Right)],
        KeyAction::Faster => &[DPad(Up), LeftStick(Up)],
        KeyAction::Slower => &[DPad(Down), LeftStick(Down)],
        KeyAction::TakeOver => &[North],
        KeyAction::KeepReplay => &[West],
        KeyAction::FilmTurn => &[RightBumper],

        KeyAction::SwitchCamera => &[Select],
        KeyAction::LookUp => &[RightStick(Up)],
        KeyAction::LookDown => &[RightStick(Down)],
        KeyAction::LookLeft => &[RightStick(Left)],
        KeyAction::LookRight => &[RightStick(Right)],
        KeyAction::ResetCamera => &[RightStickClick],

        KeyAction::Pause => &[Start],
        _ => &[],
    }
}

#[test]
fn no_button_has_two_jobs_at_once() {
    use super::actions::ACTIONS;
    for (index, one) in ACTIONS.iter().enumerate() {
        for other in ACTIONS[..index]
            .iter()
            .filter(|other| other.group.applies_with(one.group))
        {
            let is_shared = |button| pad_buttons(other.action).contains(button);
            assert!(
                !pad_buttons(one.action).iter().any(is_shared),
                "{}",
                one.name
            );
        }
    }
}
