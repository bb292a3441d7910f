//! All that is shown of a turn-based world, whoever plays it: a presentation, with the automatic
//! camera, the aiming aids and the HUD. A match and a replay differ only in how they step the world.

use super::{Edge, GameView, Presentation};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::app::bindings::Bindings;
use crate::game::Seats;
use crate::render::Frame;
use crate::sim::{Event, Mode, TankIndex, World};
use crate::ui::{Canvas, color};
use crate::view::aiming::{Advice, AimingAids, ArcLength, Change};
use crate::view::camera::{CameraRig, Director, Framing};
use crate::view::hud::{Buttons, FloorPlan, Hud, KeyCaps, Speech, player_color};
use crate::view::soundtrack::AimKeys;

pub struct TurnView {
    pub presentation: Presentation,
    pub aids: AimingAids,
    /// Whether the tank whose turn it is obeys the keys now.
    pub is_in_control: bool,
    pub shows_picker: bool,
    /// Whether a puzzle's Retry and Hint buttons show.
    pub offers_retry: bool,
    /// A network match cannot be fast-forwarded.
    pub can_hurry: bool,
    pub speech: Speech,
    director: Director,
    floor_plan: FloorPlan,
    /// The local tank that last had a turn, from whose side the match is seen.
    viewer: Option<TankIndex>,
}

impl TurnView {
    pub fn new(context: &mut Context, world: &World, seats: &Seats) -> Self {
        let mode = context.settings.camera;
        let mut director = Director::default();
        let opening = opening(director.framing(world, 1.0, context.safe_area()));
        Self {
            presentation: Presentation::new(context, world, seats, mode, opening),
            aids: AimingAids::default(),
            is_in_control: false,
            shows_picker: false,
            offers_retry: false,
            can_hurry: true,
            speech: Speech::new(&mut context.assets, world),
            director,
            floor_plan: FloorPlan::new(world),
            viewer: seats.local().next(),
        }
    }

    fn framing(&mut self, context: &Context, world: &World) -> Framing {
        self.director.framing(
            world,
            self.presentation.clock.tick_fraction(),
            context.safe_area(),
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
        self.floor_plan.follow(world);
        self.speech.jump_to(world);
        self.cut(context, world);
    }

    fn observe(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.presentation.observe(context, world, events);
        if self.director.observe(world, events, context.safe_area()) {
            self.presentation.rig.follow();
        }
        self.aids.observe(world, events);
        self.speech.observe(world, events);
        for event in events {
            let popups = &mut self.presentation.popups;
            match *event {
                Event::RoundStarted { round } => {
                    let room = (!world.tour.is_empty())
                        .then(|| context.assets.room_title(&world.level.name));
                    let title = match room {
                        Some(room) => format!("Round {round}: {room}"),
                        None => format!("Round {round}"),
                    };
                    popups.banner.announce(title, color::AMBER);
                    self.floor_plan.follow(world);
                    self.cut(context, world);
                }
                Event::TurnStarted { tank } => {
                    let seats = &self.presentation.seats;
                    if seats.is_local(tank) && seats.local().count() > 1 {
                        popups
                            .banner
                            .announce(&world.player(tank).name, player_color(world, tank));
                    }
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
        let has_banner = self.presentation.popups.banner.has_ribbon();
        self.speech.advance(seconds, has_banner);
        let arc = match world.setup.mode {
            Mode::Practice => ArcLength::Whole,
            _ => context.settings.aiming_arc,
        };
        (self.aids).update(world, self.is_in_control.then_some(arc), seconds);
        if self.presentation.seats.is_local(world.active_tank) {
            self.viewer = Some(world.active_tank);
        }
    }

    fn draw_picture(&mut self, context: &mut Context, world: &World, frame: &mut Frame) {
        let marks = self.aids.marks(world, &self.presentation.camera());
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
        let keys = &context.settings.keys;
        let advised = self.aids.advice().map(key_for);
        let mut caps = key_caps(keys);
        caps.advised = keys.caps(advised.as_slice());
        if !self.can_hurry {
            caps.fast_forward.clear();
        }
        let hud = Hud {
            world,
            tick_fraction: self.presentation.clock.tick_fraction(),
            camera: &camera,
            keys: &caps,
            is_in_control: self.is_in_control,
            viewer: self.viewer.unwrap_or(world.active_tank),
            aids: &self.aids,
            floor_plan: &self.floor_plan,
            shows_map: context.settings.overhead_map,
            shows_picker: self.shows_picker,
            offers_retry: self.offers_retry,
            pointer: context.input.pointer() / canvas.scale() as f32,
            hint,
            speech: &self.speech,
        };
        let buttons = hud.draw(canvas, &mut context.assets);
        self.presentation
            .popups
            .draw(canvas, &camera, context.settings.flashes);
        buttons
    }

    fn free_edge(&self) -> Edge {
        Edge::Top
    }

    fn progress(&self, world: &World, last_turn: u32) -> String {
        // An unfinished match ends in a turn in which nothing was recorded.
        format!("Turn {}/{}", world.turn, last_turn.max(world.turn))
    }
}

/// The cameras start a little wider, and settle into place.
fn opening(mut framing: Framing) -> Framing {
    framing.free.fov_y *= 1.15;
    framing.top_down.reach *= 1.2;
    framing
}

fn key_for(advice: Advice) -> KeyAction {
    match advice {
        Advice::Repeat => KeyAction::Fire,
        Advice::Adjust(Change::TurnLeft, _) => KeyAction::TurnLeft,
        Advice::Adjust(Change::TurnRight, _) => KeyAction::TurnRight,
        Advice::Adjust(Change::Raise, _) => KeyAction::Raise,
        Advice::Adjust(Change::Lower, _) => KeyAction::Lower,
        Advice::Adjust(Change::MorePower, _) => KeyAction::MorePower,
        Advice::Adjust(Change::LessPower, _) => KeyAction::LessPower,
    }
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
        advised: String::new(),
        retry: keys.caps(&[KeyAction::Retry]),
        hint: keys.caps(&[KeyAction::Hint]),
    }
}
