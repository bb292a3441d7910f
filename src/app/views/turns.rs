//! All that is shown of a turn-based world, whoever plays it: a presentation, with the automatic
//! camera, the aiming aids and the HUD. A match and a replay differ only in how they step the world.

use super::{Edge, GameView, Presentation};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::app::bindings::Bindings;
use crate::game::Seats;
use crate::render::Frame;
use crate::sim::{Event, Mode, World};
use crate::ui::{Canvas, color};
use crate::view::aiming::{AimingAids, ArcLength};
use crate::view::camera::{CameraRig, Director, Framing};
use crate::view::hud::{Buttons, Hud, KeyCaps, player_color};
use crate::view::soundtrack::AimKeys;

pub struct TurnView {
    pub presentation: Presentation,
    pub aids: AimingAids,
    /// Whether the tank whose turn it is obeys the keys now.
    pub is_in_control: bool,
    director: Director,
}

impl TurnView {
    pub fn new(context: &mut Context, world: &World, seats: &Seats) -> Self {
        let mode = context.settings.camera;
        let director = Director::default();
        let opening = opening(director.framing(world, 1.0, aspect(context)));
        Self {
            presentation: Presentation::new(context, world, seats, mode, opening),
            aids: AimingAids::default(),
            is_in_control: false,
            director,
        }
    }

    fn framing(&self, context: &Context, world: &World) -> Framing {
        self.director.framing(
            world,
            self.presentation.clock.tick_fraction(),
            aspect(context),
        )
    }

    fn cut(&mut self, context: &Context, world: &World) {
        let framing = opening(self.framing(context, world));
        let rig = &mut self.presentation.rig;
        *rig = CameraRig::new(rig.mode, framing, world.level.size);
    }
}

impl GameView for TurnView {
    fn presentation(&mut self) -> &mut Presentation {
        &mut self.presentation
    }

    fn jump_to(&mut self, context: &Context, world: &World) {
        self.presentation.jump_to(world);
        (self.aids, self.director) = Default::default();
        self.cut(context, world);
    }

    fn observe(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.presentation.observe(context, world, events);
        self.director.observe(world, events);
        self.aids.observe(world, events);
        for event in events {
            let popups = &mut self.presentation.popups;
            match *event {
                Event::RoundStarted { round } => {
                    popups
                        .banner
                        .announce(format!("Round {round}"), color::AMBER);
                    self.cut(context, world);
                }
                Event::TurnStarted { tank } => {
                    let seats = &self.presentation.seats;
                    if seats.is_local(tank) && seats.local().count() > 1 {
                        popups
                            .banner
                            .announce(&world.player(tank).name, player_color(world, tank));
                    }
                    self.presentation.rig.follow();
                }
                Event::TankDestroyed { tank, .. } => {
                    let words = format!("{} destroyed", world.player(tank).name);
                    popups.banner.announce(words, player_color(world, tank));
                }
                _ => {}
            }
        }
    }

    fn update(&mut self, context: &mut Context, world: &World, seconds: f32) {
        let is_held = |less, more| self.is_in_control && context.axis(less, more) != 0.0;
        let held = AimKeys {
            turning: is_held(KeyAction::TurnRight, KeyAction::TurnLeft),
            tilting: is_held(KeyAction::Lower, KeyAction::Raise),
            powering: is_held(KeyAction::LessPower, KeyAction::MorePower),
        };
        let framing = self.framing(context, world);
        self.presentation
            .update(context, world, framing, held, seconds);
        self.aids.advance(seconds);
    }

    fn draw_picture(&mut self, context: &mut Context, world: &World, frame: &mut Frame) {
        let arc = match world.setup.mode {
            _ if !self.is_in_control => ArcLength::Off,
            Mode::Practice => ArcLength::Whole,
            _ => context.settings.aiming_arc,
        };
        let marks = self.aids.marks(world, arc, &self.presentation.camera());
        let tick_fraction = self.presentation.clock.tick_fraction();
        (self.presentation).draw(context, world, tick_fraction, &marks, frame);
    }

    fn draw_hud(
        &self,
        context: &mut Context,
        world: &World,
        canvas: &mut Canvas,
        hint: &str,
    ) -> Buttons {
        let camera = self.presentation.camera();
        let hud = Hud {
            world,
            tick_fraction: self.presentation.clock.tick_fraction(),
            camera: &camera,
            keys: &key_caps(&context.settings.keys),
            is_in_control: self.is_in_control,
            last_shot: self.aids.last_shot(world),
            shows_map: context.settings.overhead_map,
            hint,
        };
        let buttons = hud.draw(canvas, &mut context.assets);
        self.presentation.popups.draw(canvas, &camera);
        buttons
    }

    fn free_edge(&self) -> Edge {
        Edge::Top
    }

    fn progress(&self, world: &World, last_turn: u32) -> String {
        format!("Turn {}/{last_turn}", world.turn)
    }
}

/// Where the camera starts, a little further out, so that it settles into place.
fn opening(mut framing: Framing) -> Framing {
    framing.vantage.back *= 1.6;
    framing.overhead_reach *= 1.2;
    framing
}

fn aspect(context: &Context) -> f32 {
    context.screen_size.x / context.screen_size.y
}

pub fn key_caps(keys: &Bindings) -> KeyCaps {
    KeyCaps {
        pitch: keys.caps(&[KeyAction::Raise, KeyAction::Lower]),
        yaw: keys.caps(&[KeyAction::TurnLeft, KeyAction::TurnRight]),
        power: keys.caps(&[KeyAction::MorePower, KeyAction::LessPower]),
        fire: keys.caps(&[KeyAction::Fire]),
        fast_forward: keys.caps(&[KeyAction::FastForward]),
        weapons: keys.caps(&[KeyAction::PreviousWeapon, KeyAction::NextWeapon]),
        shield: keys.caps(&[KeyAction::UseShield]),
        repair: keys.caps(&[KeyAction::UseRepair]),
        camera: keys.caps(&[KeyAction::SwitchCamera]),
        pause: keys.caps(&[KeyAction::Pause]),
    }
}
