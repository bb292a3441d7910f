//! From keys, a mouse and gamepads to one tank's commands.
//!
//! Driving and aiming are separate. Whichever way of aiming was used last stays in charge, so a
//! mouse that lies still never fights the keys. Until a key or a stick is used, the mouse does
//! everything: its left button drives towards the pointer, while the gun picks its own targets.

use glam::{Vec2, Vec3Swizzles};

use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::platform::gamepad::Pad;
use crate::platform::input::Button;
use crate::render::Camera;
use crate::sim::{Action, Aim, Command, TankIndex, World, bearing, wrap_degrees, yaw_of};
use crate::ui::Gesture;

/// A tap of an aiming key turns the turret only part of the way, for a bank shot.
const KEY_DEGREES_A_SECOND: f32 = 900.0;
/// Half of the angle between two of the keys' eight directions, and a little more.
const KEY_SNAP_DEGREES: f32 = 24.0;
/// With the pointer this near the tank, the mouse shoots without driving.
const MOUSE_DEAD_ZONE_METRES: f32 = 3.0;
const STICK_SNAP_DEGREES: f32 = 8.0;
const SIGHT_DEGREES_A_SECOND: f32 = 150.0;
/// For a pointer that crosses the window's height.
const SIGHT_DEGREES_A_SCREEN: f32 = 150.0;
const SIGHT_PITCH_A_SCREEN: f32 = 40.0;
/// Enough for a deck, and never so high that the floor is out of view.
const HIGHEST_SIGHT_DEGREES: f32 = 12.0;

/// One player's keys. Directions are left, right, up and down.
#[derive(Clone, Copy)]
pub struct Keys {
    pub drive: [KeyAction; 4],
    pub aim: [KeyAction; 4],
    pub cannon: KeyAction,
    pub weapon: KeyAction,
}

pub const KEYS: [Keys; 2] = [
    Keys {
        drive: [
            KeyAction::Player1DriveLeft,
            KeyAction::Player1DriveRight,
            KeyAction::Player1DriveUp,
            KeyAction::Player1DriveDown,
        ],
        aim: [
            KeyAction::Player1ShootLeft,
            KeyAction::Player1ShootRight,
            KeyAction::Player1ShootUp,
            KeyAction::Player1ShootDown,
        ],
        cannon: KeyAction::Player1Cannon,
        weapon: KeyAction::Player1Weapon,
    },
    Keys {
        drive: [
            KeyAction::Player2DriveLeft,
            KeyAction::Player2DriveRight,
            KeyAction::Player2DriveUp,
            KeyAction::Player2DriveDown,
        ],
        aim: [
            KeyAction::Player2ShootLeft,
            KeyAction::Player2ShootRight,
            KeyAction::Player2ShootUp,
            KeyAction::Player2ShootDown,
        ],
        cannon: KeyAction::Player2Cannon,
        weapon: KeyAction::Player2Weapon,
    },
];

pub struct Controls {
    pub tank: TankIndex,
    /// Someone who plays alone has both players' keys.
    pub keys: &'static [Keys],
    has_mouse: bool,
    pub pad: usize,
    pub is_mouse_aiming: bool,
    pub is_mouse_driving: bool,
    /// Degrees, before any help.
    yaw: f32,
    /// The keys have not yet brought the turret round, so the cannon waits.
    is_turning: bool,
    pointer_moved: Vec2,
    /// These wait for the next tick, however short the tap was.
    wants_gun: bool,
    wants_cannon: bool,
    wants_next_weapon: bool,
    was_weapon_button_down: bool,
    steering: Vec2,
    aim: Aim,
}

impl Controls {
    /// For the person who is `place` among so many. The first has the mouse, so the last has the first pad.
    pub fn new(world: &World, tank: TankIndex, place: usize, people: usize) -> Self {
        let aim = world.tanks[tank].aim;
        Self {
            tank,
            keys: if people == 1 {
                &KEYS
            } else {
                &KEYS[place..=place]
            },
            has_mouse: place == 0,
            pad: people - 1 - place,
            is_mouse_aiming: false,
            is_mouse_driving: place == 0,
            yaw: aim.yaw,
            is_turning: false,
            pointer_moved: Vec2::ZERO,
            wants_gun: false,
            wants_cannon: false,
            wants_next_weapon: false,
            was_weapon_button_down: false,
            steering: Vec2::ZERO,
            aim,
        }
    }

    pub fn handle(&mut self, gesture: Gesture, key: Option<KeyAction>) {
        self.wants_next_weapon |= self.keys.iter().any(|keys| Some(keys.weapon) == key);
        match gesture {
            _ if !self.has_mouse => {}
            Gesture::Pointer { moved, .. } => {
                self.pointer_moved += moved;
                self.is_mouse_aiming = true;
            }
            Gesture::Click(button, _) => {
                self.is_mouse_aiming = true;
                self.wants_gun |= button == Button::Left;
                self.wants_cannon |= button == Button::Right;
            }
            Gesture::Wheel(_) => self.wants_next_weapon = true,
            _ => {}
        }
    }

    /// Once a frame. With no camera, the player is looking through this tank's sight.
    pub fn read(
        &mut self,
        context: &Context,
        world: &World,
        camera: Option<&Camera>,
        seconds: f32,
    ) {
        let pad = context.pads[self.pad];
        let held = |pick: fn(&Keys) -> [KeyAction; 4]| {
            let way = |[left, right, up, down]: [KeyAction; 4]| {
                Vec2::new(context.axis(left, right), context.axis(up, down))
            };
            let sum: Vec2 = self.keys.iter().map(pick).map(way).sum();
            sum.clamp(Vec2::NEG_ONE, Vec2::ONE)
        };
        let (drive, aim_keys) = (held(|keys| keys.drive) + pad.drive, held(|keys| keys.aim));
        let is_down = |button| self.has_mouse && context.input.is_button_down(button);
        self.wants_gun |= is_down(Button::Left) || pad.gun;
        self.wants_cannon |= is_down(Button::Right)
            || pad.cannon
            || self.keys.iter().any(|keys| context.is_held(keys.cannon));
        self.wants_next_weapon |= pad.weapon && !self.was_weapon_button_down;
        self.was_weapon_button_down = pad.weapon;
        self.is_mouse_aiming &= aim_keys == Vec2::ZERO && pad.aim == Vec2::ZERO;
        self.is_mouse_driving &= [drive, aim_keys, pad.aim] == [Vec2::ZERO; 3];
        let follows_pointer = self.is_mouse_driving && is_down(Button::Left);

        self.is_turning = false;
        let moved = std::mem::take(&mut self.pointer_moved);
        let up_screen = match camera {
            Some(camera) => {
                self.aim_from_above(context, world, camera, aim_keys, pad, seconds);
                camera.yaw.to_degrees()
            }
            None => {
                self.wants_gun |= aim_keys.y < 0.0;
                self.aim_through_sight(context, world, aim_keys.x + pad.aim.x, moved, seconds);
                self.yaw
            }
        };
        let forward = bearing(up_screen);
        self.steering = (forward.perp() * drive.x - forward * drive.y).clamp_length_max(1.0);
        if follows_pointer {
            self.follow_pointer(context, world, camera);
        }
    }

    fn follow_pointer(&mut self, context: &Context, world: &World, camera: Option<&Camera>) {
        self.steering = bearing(self.yaw);
        let Some(camera) = camera else { return };
        if self.way_to_pointer(context, world, camera).length() < MOUSE_DEAD_ZONE_METRES {
            self.steering = Vec2::ZERO;
        }
        // The cannon still goes where the pointer is.
        if !self.wants_cannon {
            self.aim = world.assisted_aim(self.tank, self.yaw, 180.0);
        }
    }

    /// To where the pointer's ray crosses the level of the tank's middle, as enemies' bodies do.
    fn way_to_pointer(&self, context: &Context, world: &World, camera: &Camera) -> Vec2 {
        let tank = world.tanks[self.tank].centre();
        let ray = camera.ray(context.input.pointer(), context.screen_size);
        let point = camera.position + ray * ((tank.y - camera.position.y) / ray.y.min(-0.01)).abs();
        (point - tank).xz()
    }

    fn aim_from_above(
        &mut self,
        context: &Context,
        world: &World,
        camera: &Camera,
        keys: Vec2,
        pad: Pad,
        seconds: f32,
    ) {
        let on_screen = |way: Vec2| yaw_of(way) + camera.yaw.to_degrees();
        let mut snap_degrees = 0.0;
        if pad.aim != Vec2::ZERO {
            (self.yaw, snap_degrees, self.wants_gun) =
                (on_screen(pad.aim), STICK_SNAP_DEGREES, true);
        } else if keys != Vec2::ZERO {
            let max = KEY_DEGREES_A_SECOND * seconds;
            let left = wrap_degrees(on_screen(keys) - self.yaw);
            self.yaw += left.clamp(-max, max);
            self.is_turning = left.abs() > max;
            (snap_degrees, self.wants_gun) = (KEY_SNAP_DEGREES, true);
        } else if self.is_mouse_aiming {
            self.yaw = yaw_of(self.way_to_pointer(context, world, camera));
        }
        self.aim = world.assisted_aim(self.tank, self.yaw, snap_degrees);
    }

    /// The window cannot hold the pointer, so near either side it keeps the sight turning.
    fn aim_through_sight(
        &mut self,
        context: &Context,
        world: &World,
        mut turn: f32,
        moved: Vec2,
        seconds: f32,
    ) {
        const PITCH_DEGREES_A_SECOND: f32 = 40.0;
        let off_centre = context.input.pointer() / context.screen_size - 0.5;
        let pitch = if self.is_mouse_aiming {
            turn += ((off_centre.x.abs() - 0.25) * 6.0)
                .clamp(0.0, 1.5)
                .copysign(off_centre.x);
            self.yaw -= moved.x / context.screen_size.y * SIGHT_DEGREES_A_SCREEN;
            // By movement and not by place, so that the sight opens level wherever the pointer is.
            let lowered = moved.y / context.screen_size.y * SIGHT_PITCH_A_SCREEN;
            (self.aim.pitch - lowered).min(HIGHEST_SIGHT_DEGREES)
        } else {
            let max = PITCH_DEGREES_A_SECOND * seconds;
            self.aim.pitch
                + (world.assisted_aim(self.tank, self.yaw, 0.0).pitch - self.aim.pitch)
                    .clamp(-max, max)
        };
        self.yaw = wrap_degrees(self.yaw - turn * SIGHT_DEGREES_A_SECOND * seconds);
        self.aim = Aim {
            pitch,
            yaw: self.yaw,
            ..self.aim
        }
        .limited();
    }

    /// Before each tick. Only what has changed is sent, which keeps a recording small.
    pub fn commands(&mut self, world: &World) -> Vec<Command> {
        let mut commands = Vec::new();
        let (tank, driver) = (&world.tanks[self.tank], &world.dungeon.drivers[self.tank]);
        let mut act = |action| {
            commands.push(Command {
                tank: self.tank,
                action,
            })
        };
        if (self.aim.yaw, self.aim.pitch) != (tank.aim.yaw, tank.aim.pitch) {
            act(Action::Aim(self.aim));
        }
        // Steering is kept to hundredths.
        if !self.steering.abs_diff_eq(tank.steering, 0.02) {
            act(Action::Drive(self.steering));
        }
        if self.wants_gun != driver.is_firing {
            act(Action::Trigger(self.wants_gun));
        }
        if std::mem::take(&mut self.wants_next_weapon) {
            let weapons = tank.ammunition.len();
            let mut later = (1..=weapons).map(|step| (tank.weapon + step) % weapons);
            later
                .find(|&weapon| tank.has(weapon))
                .map(Action::Select)
                .into_iter()
                .for_each(&mut act);
        }
        if self.wants_cannon && !self.is_turning && driver.cannon_ticks == 0 {
            act(Action::Fire);
        }
        commands
    }

    /// After a frame that had at least one tick.
    pub fn release(&mut self) {
        self.wants_gun = false;
        self.wants_cannon &= self.is_turning;
    }
}
