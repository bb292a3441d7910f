//! Turns the keys and the mouse into commands for the tank whose turn it is.

use glam::{Vec2, Vec3Swizzles};

use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::game::Game;
use crate::platform::input::Button;
use crate::render::Camera;
use crate::sim::{Action, Aim, Command, Item, Mode, WeaponIndex, World, yaw_of};
use crate::ui::Gesture;
use crate::view::hud::{Buttons, HudButton};
use crate::view::sight::first_seen;
use crate::view::soundtrack::InterfaceSound;

/// For a drag as long as the window is high.
const DRAG_DEGREES: f32 = 110.0;
/// A press that moves no further than this many pixels is a click.
const CLICK_SLOP: f32 = 4.0;
const SIGHT_METRES: f32 = 1000.0;
const FIRST_REPEAT_SECONDS: f32 = 0.35;
const REPEAT_SECONDS: f32 = 0.05;
/// The picker shows for this long after a key has changed the weapon.
const PICKER_SECONDS: f32 = 2.5;

#[derive(Default)]
pub struct Controls {
    press: Option<Press>,
    /// The HUD button that the left button is holding down, and the seconds until it repeats.
    held: Option<(HudButton, f32)>,
    /// Infinite while the picker waits for a click.
    picker_seconds: f32,
}

/// The left button, while it is down.
struct Press {
    at: Vec2,
    is_drag: bool,
    /// Degrees dragged that are less than the tenth that an aim can take.
    remainder: Vec2,
}

impl Controls {
    pub fn holds(&self, button: HudButton) -> bool {
        self.held.is_some_and(|(held, _)| held == button)
    }

    pub fn shows_picker(&self) -> bool {
        self.picker_seconds > 0.0
    }

    /// `button` is what the gesture clicked on the HUD, and `action` is what it or its key does.
    pub fn handle(
        &mut self,
        context: &mut Context,
        game: &mut Game,
        gesture: Gesture,
        button: Option<HudButton>,
        action: Option<KeyAction>,
    ) {
        self.held = button
            .map(|button| (button, FIRST_REPEAT_SECONDS))
            .or(self.held);
        if !game.is_local_turn() {
            return;
        }
        let was_picking = self.shows_picker();
        if action.is_some() || matches!(gesture, Gesture::Click(..)) {
            self.picker_seconds = match (button, action) {
                (Some(HudButton::TogglePicker), _) if !was_picking => f32::INFINITY,
                (_, Some(KeyAction::NextWeapon | KeyAction::PreviousWeapon))
                    if game.world().setup.mode != Mode::Classic =>
                {
                    PICKER_SECONDS
                }
                _ => 0.0,
            };
        }
        match (button, action) {
            (_, Some(action)) => obey(context, game, action),
            (Some(HudButton::Adjust(step)), _) => act(game, Action::Adjust(step)),
            (Some(HudButton::Select(weapon)), _) => {
                context.soundtrack.play(InterfaceSound::Select);
                act(game, Action::Select(weapon));
            }
            (Some(HudButton::TogglePicker), _) => context.soundtrack.play(InterfaceSound::Move),
            // A click that puts the picker away must not turn the tank as well.
            (None, _) if was_picking == self.shows_picker() => {
                self.handle_mouse(context, game, gesture)
            }
            _ => {}
        }
    }

    fn handle_mouse(&mut self, context: &Context, game: &mut Game, gesture: Gesture) {
        match (gesture, &mut self.press) {
            (Gesture::Click(Button::Left, at), _) => {
                self.press = Some(Press {
                    at,
                    is_drag: false,
                    remainder: Vec2::ZERO,
                });
            }
            (Gesture::Pointer { at, moved }, Some(press)) => {
                press.is_drag |= at.distance(press.at) > CLICK_SLOP;
                if press.is_drag {
                    press.remainder -= moved * DRAG_DEGREES / context.screen_size.y;
                    let degrees = (press.remainder * 10.0).trunc() / 10.0;
                    press.remainder -= degrees;
                    act(game, adjust(degrees.y, degrees.x, 0.0));
                }
            }
            (Gesture::Wheel(notches), _) if !context.input.is_button_down(Button::Right) => {
                act(game, adjust(0.0, 0.0, notches as f32))
            }
            _ => {}
        }
    }

    /// Once a frame: what is held, and what has been let go.
    pub fn update(&mut self, context: &Context, game: &mut Game, camera: &Camera, seconds: f32) {
        self.held
            .take_if(|_| !context.input.is_button_down(Button::Left));
        if !game.is_local_turn() {
            (self.press, self.picker_seconds) = (None, 0.0);
            return;
        }
        self.picker_seconds -= seconds;
        if let Some((HudButton::Adjust(step), wait)) = &mut self.held {
            *wait -= seconds;
            while *wait <= 0.0 {
                *wait += REPEAT_SECONDS;
                act(game, Action::Adjust(*step));
            }
        }
        let released = self
            .press
            .take_if(|_| !context.input.is_button_down(Button::Left));
        if let Some(click) = released.filter(|press| !press.is_drag) {
            let world = game.world();
            let tank = &world.tanks[world.active_tank];
            let place = place_under(world, camera, click.at, context.screen_size);
            let yaw = yaw_of(place - tank.position.xz());
            act(game, adjust(0.0, yaw - tank.aim.yaw, 0.0));
        }

        // Forward is up the screen, in either camera.
        let keys = Vec2::new(
            context.axis(KeyAction::DriveLeft, KeyAction::DriveRight),
            context.axis(KeyAction::DriveForward, KeyAction::DriveBack),
        );
        let way = match self.held {
            Some((HudButton::Drive(way), _)) => way,
            _ => keys.normalize_or_zero(),
        };
        let steering = Vec2::from_angle(-camera.yaw).rotate(way);
        let tank = &game.world().tanks[game.world().active_tank];
        if tank.fuel > 0.0 && steering.distance(tank.steering) > 0.05 {
            act(game, Action::Drive(steering));
        }
    }
}

fn obey(context: &mut Context, game: &mut Game, action: KeyAction) {
    let world = game.world();
    let using = |item| {
        world
            .can_use(world.active_tank, item)
            .then_some(Action::Use(item))
    };
    let order = match action {
        KeyAction::Raise => Some(adjust(1.0, 0.0, 0.0)),
        KeyAction::Lower => Some(adjust(-1.0, 0.0, 0.0)),
        KeyAction::TurnLeft => Some(adjust(0.0, 1.0, 0.0)),
        KeyAction::TurnRight => Some(adjust(0.0, -1.0, 0.0)),
        KeyAction::MorePower => Some(adjust(0.0, 0.0, 1.0)),
        KeyAction::LessPower => Some(adjust(0.0, 0.0, -1.0)),
        KeyAction::Fire => Some(Action::Fire),
        KeyAction::NextWeapon => other_weapon(world, game.pending(), 1).map(Action::Select),
        KeyAction::PreviousWeapon => other_weapon(world, game.pending(), -1).map(Action::Select),
        KeyAction::UseShield => using(Item::Shield),
        KeyAction::UseRepair => using(Item::Repair),
        _ => return,
    };
    match order {
        Some(Action::Select(_)) => context.soundtrack.play(InterfaceSound::Move),
        None => context.soundtrack.play(InterfaceSound::Refuse),
        Some(_) => {}
    }
    if let Some(order) = order {
        act(game, order);
    }
}

pub fn clicked(buttons: &Buttons, gesture: Gesture) -> Option<HudButton> {
    match gesture {
        Gesture::Click(Button::Left, at) => buttons.at(at),
        _ => None,
    }
}

/// The action whose key does what the button does, if there is one.
pub fn action_of(button: HudButton) -> Option<KeyAction> {
    Some(match button {
        HudButton::Fire => KeyAction::Fire,
        HudButton::FastForward => KeyAction::FastForward,
        HudButton::Use(Item::Shield) => KeyAction::UseShield,
        HudButton::Use(Item::Repair) => KeyAction::UseRepair,
        HudButton::Retry => KeyAction::Retry,
        HudButton::Hint => KeyAction::Hint,
        HudButton::SwitchCamera => KeyAction::SwitchCamera,
        HudButton::Pause => KeyAction::Pause,
        HudButton::Adjust(_)
        | HudButton::Drive(_)
        | HudButton::TogglePicker
        | HudButton::Select(_) => return None,
    })
}

fn act(game: &mut Game, action: Action) {
    let tank = game.world().active_tank;
    game.submit(Command { tank, action });
}

fn adjust(pitch: f32, yaw: f32, power: f32) -> Action {
    Action::Adjust(Aim { pitch, yaw, power })
}

/// Counts from a choice that is still waiting for its tick, so that quick taps all count.
fn other_weapon(world: &World, waiting: &[Command], step: i32) -> Option<WeaponIndex> {
    let tank = &world.tanks[world.active_tank];
    let chosen = waiting
        .iter()
        .rev()
        .find_map(|command| match command.action {
            Action::Select(weapon) => Some(weapon),
            _ => None,
        });
    let owned: Vec<_> = (0..world.rules.weapons.len())
        .filter(|weapon| tank.has(*weapon))
        .collect();
    (owned.len() > 1).then(|| crate::ui::cycle(&owned, &chosen.unwrap_or(tank.weapon), step))
}

/// The (x, z) of what a pixel shows. A tank counts even through cover, as its outline does.
fn place_under(world: &World, camera: &Camera, pixel: Vec2, screen: Vec2) -> Vec2 {
    const TANK_REACH_METRES: f32 = 1.8;
    let ray = camera.ray(pixel, screen);
    let mut enemies = world
        .enemies_of(world.active_tank)
        .map(|(_, tank)| tank.centre());
    let is_pointed_at = |centre: &glam::Vec3| {
        let to = *centre - camera.position;
        to.dot(ray) > 0.0 && to.reject_from_normalized(ray).length() < TANK_REACH_METRES
    };
    let far = camera.position + ray * SIGHT_METRES;
    let struck = || Some(first_seen(world, camera.position, far)?.position);
    enemies
        .find(is_pointed_at)
        .or_else(struck)
        .unwrap_or(far)
        .xz()
}
