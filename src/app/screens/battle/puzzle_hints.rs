//! A puzzle's hints, which give its stored solution away in steps: where to look, the first
//! bounce, and the whole shot.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3};

use crate::render::Camera;
use crate::sim::{Aim, Event, Reaction, Trial, WeaponIndex, World, wrap_degrees};
use crate::ui::{Canvas, Rect, color};
use crate::view::hud::markers::draw_named_pointer;

/// The first hint's ring is this wide, and its centre is rounded to this, so it gives no exact aim.
const RING_METRES: f32 = 3.0;
/// A ring this near the edge of the screen is easily missed, and gets a pointer.
const EDGE_PIXELS: i32 = 16;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub enum Step {
    #[default]
    None,
    WhereToLook,
    FirstBounce,
    WholeShot,
}

/// The shot of the solution that would help now, played out in a copy of the world.
pub struct HintedShot {
    pub weapon: WeaponIndex,
    pub aim: Aim,
    /// The place of its first shell after each tick.
    path: Vec<Vec3>,
    /// How many points of the path come before it first touches something.
    first_leg: usize,
    does_something: bool,
}

impl HintedShot {
    /// Of the stored shots that are still needed, the first that the tank can fire and that would
    /// change something.
    pub fn find(world: &World) -> Option<Self> {
        let (_, puzzle) = world.setup.puzzle.as_ref()?;
        let needed = world.rest_of_solution().unwrap_or(&puzzle.solution);
        let shots = needed.iter().filter_map(|shot| {
            let weapon = world.rules.weapon_named(&shot.weapon)?;
            world.tanks[0]
                .has(weapon)
                .then(|| Self::play(world, weapon, shot.aim()))
        });
        shots.min_by_key(|shot| !shot.does_something)
    }

    fn play(world: &World, weapon: WeaponIndex, aim: Aim) -> Self {
        let mut trial = Trial::fire(world, 0, weapon, aim);
        let key = trial.world.projectiles.first().map(|shell| shell.key);
        let (mut path, mut first_leg, mut does_something) =
            (vec![world.tanks[0].pivot()], None, false);
        while trial.step() {
            for event in trial.events.drain(..) {
                match event {
                    Event::Bounced { hit, .. } | Event::Impact { hit, .. }
                        if first_leg.is_none() =>
                    {
                        path.push(hit.position);
                        first_leg = Some(path.len());
                    }
                    Event::Reacted {
                        reaction: Reaction::EnteredPortal { .. },
                        position,
                        ..
                    } if first_leg.is_none() => {
                        path.push(position);
                        first_leg = Some(path.len());
                    }
                    Event::Damaged { tank: 1.., .. }
                    | Event::BlockDestroyed { .. }
                    | Event::BlockBuilt { .. }
                    | Event::Reacted { .. } => does_something = true,
                    _ => {}
                }
            }
            let shell = trial
                .world
                .projectiles
                .iter()
                .find(|shell| Some(shell.key) == key);
            path.extend(shell.map(|shell| shell.position));
        }
        Self {
            weapon,
            aim,
            first_leg: first_leg.unwrap_or(path.len()),
            path,
            does_something: does_something || trial.linger(),
        }
    }

    fn first_contact(&self) -> Vec3 {
        self.path[self.first_leg - 1]
    }
}

#[derive(Default)]
pub struct PuzzleHints {
    pub step: Step,
    shot: Option<HintedShot>,
}

impl PuzzleHints {
    /// Call when a hint is asked for, and whenever a turn starts.
    pub fn refresh(&mut self, world: &World) {
        self.shot = (self.step != Step::None)
            .then(|| HintedShot::find(world))
            .flatten();
    }

    /// `key` is the hint key's cap.
    pub fn text(&self, world: &World, key: &str) -> Option<String> {
        let shot = self.shot.as_ref()?;
        let weapon = &world.rules.weapons[shot.weapon].title;
        let Aim { pitch, yaw, power } = shot.aim;
        let way = match wrap_degrees(yaw - world.tanks[0].aim.yaw) {
            turn if turn.abs() > 135.0 => "behind you",
            8.0.. => "on the left",
            ..-8.0 => "on the right",
            _ => "ahead",
        };
        Some(match self.step {
            Step::None | Step::WhereToLook => {
                format!("Fire the {weapon} at the ring {way}.\n{key} shows the first bounce")
            }
            Step::FirstBounce => format!(
                "The {weapon} first hits the green mark.\n{key} shows it all, but leaves one star"
            ),
            Step::WholeShot => format!("{weapon}: angle {pitch}°, direction {yaw}°, power {power}"),
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, camera: &Camera, seconds: f32) {
        let Some(shot) = &self.shot else { return };
        let place = |canvas: &Canvas, point| {
            camera
                .project(point, canvas.size())
                .filter(|at| canvas.bounds().contains(*at))
        };
        let (goal, dots) = match self.step {
            Step::None | Step::WhereToLook => (
                (shot.first_contact() / RING_METRES).round() * RING_METRES,
                0,
            ),
            Step::FirstBounce => (shot.first_contact(), shot.first_leg),
            Step::WholeShot => (shot.first_contact(), shot.path.len()),
        };
        for point in shot.path[..dots].iter().skip(3).step_by(3) {
            if let Some(at) = place(canvas, *point) {
                draw_dot(canvas, at.as_ivec2(), 2);
            }
        }
        let is_clear = |at: Vec2| {
            let inside = canvas.bounds().inset(EDGE_PIXELS, EDGE_PIXELS);
            inside.contains(at) && canvas.is_unclaimed(Rect::around(at.as_ivec2(), 1, 1))
        };
        let at = place(canvas, goal);
        if !at.is_some_and(is_clear) {
            let name = if dots == 0 { "ring" } else { "mark" };
            draw_named_pointer(canvas, (world, camera), goal, name, color::GOOD);
        }
        let Some(at) = at else { return };
        let (radius, count) = match dots {
            0 => (
                RING_METRES * camera.focal_pixels(canvas.size().y) / camera.position.distance(goal),
                20,
            ),
            _ => (9.0, 8),
        };
        for dot in 0..count {
            let turn = Vec2::from_angle((dot as f32 + seconds * 2.0) / count as f32 * TAU);
            draw_dot(canvas, (at + turn * radius).as_ivec2(), 3);
        }
    }
}

/// It keeps off the HUD's panels.
fn draw_dot(canvas: &mut Canvas, at: IVec2, size: i32) {
    let dot = Rect::around(at, size, size);
    if canvas.claimed_within(dot) == 0 {
        canvas.fill(dot.inset(-1, -1), color::INK);
        canvas.fill(dot, color::GOOD);
    }
}
