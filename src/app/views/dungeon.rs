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
use crate::sim::dungeon::Enemy;
use crate::sim::{Event, Tank, TankIndex, World};
use crate::ui::{Canvas, Color, color};
use crate::view::aiming::ArcLength;
use crate::view::camera::{CameraMode, Framing, Panes, Split, views_of};
use crate::view::hud::dungeon::{DungeonHud, HudMessages, enemy_colors};
use crate::view::hud::{Buttons, bank_color};
use crate::view::soundtrack::AimKeys;
use crate::view::stage::{Dot, Marks};

const BANK_LINE_METRES: f32 = 42.0;

pub struct DungeonView {
    pub presentation: Presentation,
    /// In real pixels, if the mouse is aiming.
    pub pointer: Option<Vec2>,
    messages: HudMessages,
    split: Split,
    enemy_colors: Vec<Color>,
}

impl DungeonView {
    /// A run starts from above, whichever camera the settings name.
    pub const CAMERA: CameraMode = CameraMode::TopDown;

    pub fn new(context: &mut Context, world: &World, seats: &Seats, mode: CameraMode) -> Self {
        let (mut opening, apart) = framing(context, world, seats, 1.0, mode);
        opening.top_down.reach *= 1.5;
        Self {
            presentation: Presentation::new(context, world, seats, mode, opening),
            pointer: None,
            messages: HudMessages::new(world),
            split: Split::new(apart),
            enemy_colors: enemy_colors(&mut context.assets, world),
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

    /// Whether an enemy is well inside the picture, and not at the rim, where the HUD is.
    pub fn shows(&self, world: &World, enemy: &Enemy, screen: Vec2) -> bool {
        let place = self.panes(world).place_of(enemy.position, screen);
        place.is_some_and(|at| (at / screen - 0.5).abs().max_element() < 0.42)
    }

    /// Names an enemy where it stands.
    pub fn introduce(&mut self, world: &World, enemy: &Enemy) {
        (self.messages).introduce(world, enemy, self.enemy_colors[enemy.kind]);
    }

    fn panes(&self, world: &World) -> Panes {
        let tanks = followed(world, &self.presentation.seats, self.tick_fraction(world));
        self.split.panes(self.presentation.camera(), tanks)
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
        let (framing, apart) = framing(
            context,
            world,
            &self.presentation.seats,
            self.tick_fraction(world),
            self.presentation.rig.mode,
        );
        self.split.update(apart, framing.lag_seconds, seconds);
        (self.presentation).update(context, world, framing, AimKeys::default(), seconds);
        context.soundtrack.hear_also(self.panes(world).apart());
        // The floor's name waits until it can be seen.
        if !world.dungeon.is_picking() {
            self.messages.advance(seconds);
        }
    }

    fn draw_picture(&mut self, context: &mut Context, world: &World, frame: &mut Frame) {
        let mut marks = Marks::default();
        let is_aided = |&(tank, _): &(TankIndex, &Tank)| {
            self.presentation.seats.is_local(tank)
                && context.settings.aiming_arc != ArcLength::Off
                && self.sighting(world) != Some(tank)
                && world.outcome().is_none()
        };
        for (tank, _) in world.living_tanks().filter(is_aided) {
            add_bank_line(world, tank, self.tick_fraction(world), &mut marks.dots);
        }
        let tick_fraction = self.tick_fraction(world);
        let panes = self.panes(world);
        (self.presentation).draw_panes(context, world, tick_fraction, &marks, &panes, frame);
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
            panes: &self.panes(world),
            messages: &self.messages,
            colors: &self.enemy_colors,
            viewpoint: viewpoint(world, &self.presentation.seats),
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

/// The places of the two tanks that the view follows, which are one if it follows only one.
fn followed(world: &World, seats: &Seats, tick_fraction: f32) -> [Vec3; 2] {
    let own = viewpoint(world, seats);
    // A bot or a distant player that wanders off must not take half of the person's view.
    let is_companion = |&other: &TankIndex| {
        other != own
            && (world.tanks[other].is_alive() || world.dungeon.spares > 0)
            && seats.is_local(other) == seats.is_local(own)
    };
    let other = (0..world.tanks.len()).find(is_companion).unwrap_or(own);
    [own.min(other), own.max(other)].map(|tank| world.tanks[tank].position_at(tick_fraction))
}

/// With the way from its top-down view to the second tank's.
fn framing(
    context: &Context,
    world: &World,
    seats: &Seats,
    tick_fraction: f32,
    mode: CameraMode,
) -> (Framing, Vec3) {
    let aspect = context.screen_size.x / context.screen_size.y;
    let tanks = followed(world, seats, tick_fraction);
    let boss = (world.dungeon.enemies.iter())
        .filter(|enemy| enemy.is_awake && world.dungeon.kind_of(enemy).boss)
        .map(|boss| boss.position_at(tick_fraction))
        .min_by_key(|boss| boss.distance(tanks[0]).to_bits());
    let [first, second] = views_of(tanks, boss, world.level.size.xz(), aspect);
    let tank = &world.tanks[viewpoint(world, seats)];
    let eye = tank.position_at(tick_fraction) + Vec3::Y * Tank::PIVOT_HEIGHT;
    let free = Camera::looking_at(eye, eye + tank.aim.direction(), Framing::FREE_FOV);
    let framing = Framing {
        top_down: first,
        // A sight that lagged would not be where the gun points.
        lag_seconds: if mode == CameraMode::Free { 1e-4 } else { 0.2 },
        ..Framing::still(Camera {
            yaw: tank.aim.yaw.to_radians(),
            ..free
        })
    };
    let is_above = f32::from(mode == CameraMode::TopDown);
    (framing, (second.centre - first.centre) * is_above)
}

/// Dots along the shell's course. They start in the player's colour, grow and change colour with each
/// wall's charge, and are small while the cannon loads.
fn add_bank_line(world: &World, tank: TankIndex, tick_fraction: f32, dots: &mut Vec<Dot>) {
    const SPACING_METRES: f32 = 1.3;
    let lag = world.tanks[tank].position_at(tick_fraction) - world.tanks[tank].position;
    let readiness = if world.dungeon.cannon_readiness(tank) < 1.0 {
        0.65
    } else {
        1.0
    };
    let mut along = Tank::BARREL_LENGTH + SPACING_METRES;
    for (walls, leg) in (0..).zip(world.bank_line(tank, BANK_LINE_METRES).windows(2)) {
        let (color, size) = match walls {
            0 => (world.player(tank).tint().lerp(Vec3::ONE, 0.3), 0.6),
            1 => (color::shares_of(bank_color(1)), 0.7),
            _ => (color::shares_of(bank_color(2)), 0.8),
        };
        let mut dot = |place: Vec3, size| {
            dots.push(Dot {
                position: place + lag,
                size,
                color,
            })
        };
        if walls > 0 {
            // Clear of the wall, which would cut it.
            dot(
                leg[0].move_towards(leg[1], 0.3) + Vec3::Y * 0.4,
                1.5 * readiness,
            );
        }
        let length = leg[0].distance(leg[1]);
        while along < length {
            dot(leg[0].lerp(leg[1], along / length), size * readiness);
            along += SPACING_METRES;
        }
        along -= length;
    }
}
