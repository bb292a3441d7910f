//! All that is shown of a dungeon's floor, whoever plays it: a presentation, with the cameras'
//! framing, the line of a bank shot and the HUD.
//!
//! The free camera sits at the first tank's pivot and looks along its barrel, so what it shows is
//! the gun's sight.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Edge, GameView, Presentation};
use crate::app::Context;
use crate::game::Seats;
use crate::render::{Camera, Frame};
use crate::sim::{Event, Tank, TankIndex, World};
use crate::ui::Canvas;
use crate::view::aiming::ArcLength;
use crate::view::camera::{CameraMode, Framing, TopDown};
use crate::view::hud::Buttons;
use crate::view::hud::dungeon::{DungeonHud, HudMessages};
use crate::view::soundtrack::AimKeys;
use crate::view::stage::{Dot, Marks};

/// Metres of floor from the middle of the top-down view to its top, for one tank.
const REACH_METRES: f32 = 17.0;
const BANK_LINE_METRES: f32 = 30.0;

pub struct DungeonView {
    pub presentation: Presentation,
    /// In real pixels, if the mouse is aiming.
    pub pointer: Option<Vec2>,
    messages: HudMessages,
}

impl DungeonView {
    /// A run starts from above, whichever camera the settings name.
    pub const CAMERA: CameraMode = CameraMode::TopDown;

    pub fn new(context: &mut Context, world: &World, seats: &Seats, mode: CameraMode) -> Self {
        let mut opening = framing(context, world, seats, 1.0, mode);
        opening.top_down.reach *= 1.5;
        Self {
            presentation: Presentation::new(context, world, seats, mode, opening),
            pointer: None,
            messages: HudMessages::new(world),
        }
    }

    /// The tank whose sight is being looked through, unless the camera has been flown out of it.
    pub fn sighting(&self, world: &World) -> Option<TankIndex> {
        let tank = viewpoint(world, &self.presentation.seats);
        let is_inside = self
            .presentation
            .camera()
            .position
            .distance(world.tanks[tank].pivot())
            < 1.0;
        (is_inside && self.presentation.rig.mode == CameraMode::Free).then_some(tank)
    }

    /// A world that is over no longer ticks, and must not be drawn between its last two.
    fn tick_fraction(&self, world: &World) -> f32 {
        if world.outcome().is_some() {
            1.0
        } else {
            self.presentation.clock.tick_fraction()
        }
    }
}

impl GameView for DungeonView {
    fn presentation(&mut self) -> &mut Presentation {
        &mut self.presentation
    }

    fn jump_to(&mut self, _: &Context, world: &World) {
        self.presentation.jump_to(world);
    }

    fn observe(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.presentation.observe(context, world, events);
        self.messages.observe(world, events);
    }

    fn update(&mut self, context: &mut Context, world: &World, seconds: f32) {
        let framing = framing(
            context,
            world,
            &self.presentation.seats,
            self.tick_fraction(world),
            self.presentation.rig.mode,
        );
        (self.presentation).update(context, world, framing, AimKeys::default(), seconds);
        self.messages.advance(seconds);
    }

    fn draw_picture(&mut self, context: &mut Context, world: &World, frame: &mut Frame) {
        let mut marks = Marks::default();
        let is_aided = |&(tank, _): &(TankIndex, &Tank)| {
            self.presentation.seats.is_local(tank)
                && context.settings.aiming_arc != ArcLength::Off
                && self.sighting(world) != Some(tank)
        };
        for (tank, _) in world.living_tanks().filter(is_aided) {
            add_bank_line(world, tank, self.tick_fraction(world), &mut marks.dots);
        }
        let tick_fraction = self.tick_fraction(world);
        (self.presentation).draw(context, world, tick_fraction, &marks, frame);
    }

    fn draw_hud(
        &self,
        context: &mut Context,
        world: &World,
        canvas: &mut Canvas,
        hint: &str,
    ) -> Buttons {
        let hud = DungeonHud {
            world,
            tick_fraction: self.tick_fraction(world),
            camera: &self.presentation.camera(),
            messages: &self.messages,
            sight: match self.sighting(world) {
                Some(_) => Some(canvas.size() / 2.0),
                None => self.pointer.map(|pointer| pointer / canvas.scale() as f32),
            },
            shows_map: context.settings.overhead_map,
            flashes: context.settings.flashes,
            keys: &super::key_caps(&context.settings.keys),
            hint,
        };
        hud.draw(canvas, &mut context.assets)
    }

    /// A boss's life is at the top.
    fn free_edge(&self) -> Edge {
        Edge::Bottom
    }

    fn progress(&self, world: &World, _: u32) -> String {
        format!("Floor {}", world.setup.floor)
    }
}

/// A local tank before any other, and a living one before a wreck.
fn viewpoint(world: &World, seats: &Seats) -> TankIndex {
    let rank = |&tank: &TankIndex| (!seats.is_local(tank), !world.tanks[tank].is_alive());
    (0..world.tanks.len()).min_by_key(rank).unwrap_or(0)
}

fn framing(
    context: &Context,
    world: &World,
    seats: &Seats,
    tick_fraction: f32,
    mode: CameraMode,
) -> Framing {
    /// Metres of floor kept in view beyond each of two tanks.
    const MARGIN: f32 = 12.0;
    /// The top-down camera sees less to the south of what it looks at than to the north.
    const SOUTHWARD: Vec3 = Vec3::new(0.0, 0.0, 1.5);
    /// Metres shown past the floor's edge, which keeps a tank there clear of the HUD.
    const BEYOND_EDGE: f32 = 6.0;
    let own = viewpoint(world, seats);
    let tank = &world.tanks[own];
    let here = tank.position_at(tick_fraction);
    // A bot that wanders off must not pull the view away from the person.
    let is_companion = |&(other, _): &(TankIndex, &Tank)| {
        world.player(other).controller == world.player(own).controller
            && seats.get(other) == seats.get(own)
    };
    let places = world
        .living_tanks()
        .filter(is_companion)
        .map(|(_, other)| other.position_at(tick_fraction));
    let (min, max) = places.fold((here, here), |(min, max), place| {
        (min.min(place), max.max(place))
    });
    let aspect = context.screen_size.x / context.screen_size.y;
    let needed = ((max - min).xz() / 2.0 + MARGIN) / Vec2::new(aspect.max(0.5), 0.9);

    let reach = needed.max_element().max(REACH_METRES);
    // Near the floor's edge the view stops, rather than fill with the dark outside.
    let slack = (world.level.size.xz() / 2.0 + BEYOND_EDGE - Vec2::new(aspect, 1.0) * reach)
        .max(Vec2::ZERO);
    let slack = Vec3::new(slack.x, f32::MAX, slack.y);

    let eye = here + Vec3::Y * Tank::PIVOT_HEIGHT;
    let free = Camera::looking_at(eye, eye + tank.aim.direction(), Framing::FREE_FOV);
    Framing {
        top_down: TopDown::new((min.midpoint(max) + SOUTHWARD).clamp(-slack, slack), reach),
        // A sight that lagged would not be where the gun points.
        lag_seconds: if mode == CameraMode::Free { 1e-4 } else { 0.2 },
        ..Framing::still(Camera {
            yaw: tank.aim.yaw.to_radians(),
            ..free
        })
    }
}

/// Dots along the shell's course, in the player's colour and smaller while the cannon loads.
fn add_bank_line(world: &World, tank: TankIndex, tick_fraction: f32, dots: &mut Vec<Dot>) {
    const SPACING_METRES: f32 = 1.3;
    let color = world.player(tank).tint();
    let lag = world.tanks[tank].position_at(tick_fraction) - world.tanks[tank].position;
    let size = if world.dungeon.cannon_readiness(tank) < 1.0 {
        0.25
    } else {
        0.5
    };
    let mut along = Tank::BARREL_LENGTH + SPACING_METRES;
    for leg in world.bank_line(tank, BANK_LINE_METRES).windows(2) {
        let length = leg[0].distance(leg[1]);
        while along < length {
            let position = leg[0].lerp(leg[1], along / length) + lag;
            dots.push(Dot {
                position,
                size,
                color: color.lerp(Vec3::ONE, 0.3),
            });
            along += SPACING_METRES;
        }
        along -= length;
    }
}
