//! One line of advice at a time, shown when it is first of use, and never again once followed.

use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::app::views::TurnView;
use crate::sim::{Item, Mode, Phase, Tank, World};
use crate::view::camera::CameraMode;

/// A hint that is not followed gives way after this long, and counts as read.
const PATIENCE_SECONDS: f32 = 14.0;
const CAMERA_HINT: &str = "camera";

struct Situation<'a> {
    world: &'a World,
    tank: &'a Tank,
    is_in_control: bool,
    could_hurry: bool,
    shows_last_shot: bool,
    is_top_down: bool,
}

struct Hint {
    /// As kept in progress.toml.
    name: &'static str,
    /// Each `{}` takes the keys of the next group of actions.
    text: &'static str,
    keys: &'static [&'static [KeyAction]],
    /// It has been followed once the player does one of these.
    followed_by: &'static [KeyAction],
    is_timely: fn(&Situation) -> bool,
}

const TURN: &[KeyAction] = &[KeyAction::TurnLeft, KeyAction::TurnRight];
const TILT: &[KeyAction] = &[KeyAction::Raise, KeyAction::Lower];
const POWER: &[KeyAction] = &[KeyAction::MorePower, KeyAction::LessPower];
const WEAPONS: &[KeyAction] = &[KeyAction::PreviousWeapon, KeyAction::NextWeapon];
const DRIVE: &[KeyAction] = &[
    KeyAction::DriveForward,
    KeyAction::DriveBack,
    KeyAction::DriveLeft,
    KeyAction::DriveRight,
];

/// The most urgent first.
const HINTS: [Hint; 9] = [
    Hint {
        name: "fire",
        text: "Aim with {} and {}, or the mouse.\n{} set the power, and {} fires.",
        keys: &[TURN, TILT, POWER, &[KeyAction::Fire]],
        followed_by: &[KeyAction::Fire],
        is_timely: |now| now.is_in_control,
    },
    Hint {
        name: "power",
        text: "The blue dots are your last shot.\nHow it went is at the bottom right.",
        keys: &[],
        followed_by: &[KeyAction::Fire],
        is_timely: |now| now.is_in_control && now.shows_last_shot,
    },
    Hint {
        name: "fast_forward",
        text: "Hold {} to fast-forward",
        keys: &[&[KeyAction::FastForward]],
        followed_by: &[KeyAction::FastForward],
        is_timely: |now| now.could_hurry,
    },
    Hint {
        name: "weapons",
        text: "Choose a weapon with {}, or click it below",
        keys: &[WEAPONS],
        followed_by: WEAPONS,
        is_timely: |now| {
            let stock = &now.tank.ammunition;
            let mut held = (0..stock.len()).filter(|weapon| stock[*weapon] != Some(0));
            // A player who has left the first weapon has found the keys already.
            now.is_in_control && held.next() == Some(now.tank.weapon) && held.next().is_some()
        },
    },
    Hint {
        name: "shield",
        text: "{} raises your shield, and you still get to fire",
        keys: &[&[KeyAction::UseShield]],
        followed_by: &[KeyAction::UseShield],
        is_timely: |now| {
            now.is_in_control && now.world.can_use(now.world.active_tank, Item::Shield)
        },
    },
    Hint {
        name: CAMERA_HINT,
        text: "{} looks from above, where angles are easier to judge",
        keys: &[&[KeyAction::SwitchCamera]],
        followed_by: &[KeyAction::SwitchCamera],
        is_timely: |now| now.is_in_control && now.tank.shots_fired > 1 && !now.is_top_down,
    },
    Hint {
        name: "bank",
        text: "Blocked? Bounce a shell off a wall or the ceiling.",
        keys: &[],
        followed_by: &[KeyAction::Fire],
        is_timely: |now| now.is_in_control && now.tank.shots_fired > 2,
    },
    Hint {
        name: "drive",
        text: "{} drive, while fuel lasts",
        keys: &[DRIVE],
        followed_by: DRIVE,
        is_timely: |now| now.is_in_control && now.tank.fuel > 0.0 && now.tank.shots_fired > 0,
    },
    Hint {
        name: "keys",
        text: "{} lists every key",
        keys: &[&[KeyAction::ShowKeys]],
        followed_by: &[KeyAction::Fire],
        is_timely: |now| now.is_in_control && now.tank.shots_fired > 4,
    },
];

#[derive(Default)]
pub struct Hints {
    /// With the seconds for which it has shown.
    shown: Option<(&'static Hint, f32)>,
}

impl Hints {
    pub fn update(&mut self, context: &mut Context, world: &World, view: &TurnView, seconds: f32) {
        let now = Situation {
            world,
            tank: &world.tanks[world.active_tank],
            is_in_control: view.is_in_control,
            could_hurry: view.can_hurry && !view.presentation.seats.is_local(world.active_tank),
            shows_last_shot: view.aids.last_shot(world).is_some(),
            is_top_down: view.presentation.rig.mode == CameraMode::TopDown,
        };
        // A player may find the view from above before its hint is due.
        if now.is_top_down && !context.progress.hints_followed.contains(CAMERA_HINT) {
            learn(context, CAMERA_HINT);
        }
        // A puzzle brings its own lesson, and only a player who has never fired needs more.
        let offered = if world.setup.mode == Mode::Puzzle {
            &HINTS[..1]
        } else {
            &HINTS[..]
        };
        let is_due = |hint: &&Hint| {
            !context.progress.hints_followed.contains(hint.name) && (hint.is_timely)(&now)
        };
        let is_wanted = context.settings.hints && world.phase != Phase::Shopping;
        let due = offered.iter().find(is_due).filter(|_| is_wanted);
        self.shown = due.map(|hint| match self.shown {
            Some((shown, age)) if shown.name == hint.name => (hint, age + seconds),
            _ => (hint, 0.0),
        });
        if let Some((hint, age)) = self.shown
            && age > PATIENCE_SECONDS
            && !hint.followed_by.contains(&KeyAction::Fire)
        {
            learn(context, hint.name);
        }
    }

    pub fn note(&mut self, context: &mut Context, action: Option<KeyAction>) {
        let Some(action) = action else { return };
        if let Some((hint, _)) = self
            .shown
            .take_if(|(hint, _)| hint.followed_by.contains(&action))
        {
            learn(context, hint.name);
        }
    }

    pub fn text(&self, context: &Context, world: &World) -> String {
        let keys = &context.settings.keys;
        let advice = self.shown.map(|(hint, _)| {
            let fill =
                |text: String, actions: &&[KeyAction]| text.replacen("{}", &keys.caps(actions), 1);
            hint.keys.iter().fold(hint.text.to_owned(), fill)
        });
        match &world.setup.puzzle {
            Some((_, puzzle)) if world.phase == Phase::Aiming => {
                format!("{}\n{}", puzzle.lesson, advice.unwrap_or_default())
            }
            _ if let Some(design) = world.setup.campaign_match()
                && world.tanks[0].shots_fired == 0 =>
            {
                format!("{}\n{}", design.briefing, advice.unwrap_or_default())
            }
            _ => advice.unwrap_or_default(),
        }
    }
}

fn learn(context: &mut Context, name: &str) {
    context.update_progress(|progress| _ = progress.hints_followed.insert(name.to_owned()));
}
