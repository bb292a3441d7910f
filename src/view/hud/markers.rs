//! Signs that are pinned to places in the room: over tanks, at the screen's edge for tanks that are
//! out of sight, and along the bearing and the last shot. No sign of a tank covers another.

use glam::{IVec2, Vec2, Vec3};

use super::style::{MARGIN, life_color, life_share, player_color};
use super::{Hud, console};
use crate::render::Camera;
use crate::sim::{Tank, TankIndex, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};
use crate::view::aiming::LastShot;
use crate::view::sight::is_hidden;

const MAX_NUMBERED_BOUNCES: usize = 9;
/// How far inside the picture an off-screen marker stands, clear of the panels in the corners.
const EDGE_MARGIN: f32 = 20.0;
const HIDDEN_ARC: Color = 0xff_eb_5a;
const SIGN_HEIGHT: i32 = 15;
/// A pointer, with its arrow and its label.
const POINTER_SIZE: IVec2 = IVec2::new(30, 36);

/// Where a point is on the canvas, if it is within `area`.
pub fn place_of(canvas: &Canvas, camera: &Camera, point: Vec3, area: Rect) -> Option<IVec2> {
    let at = camera.project(point, canvas.size())?;
    area.contains(at).then(|| at.as_ivec2())
}

/// The square round a tank, if its middle is on the canvas.
pub(super) fn place_of_tank(canvas: &Canvas, camera: &Camera, tank: &Tank) -> Option<Rect> {
    const SIDE_METRES: f32 = Tank::SIZE.z * 1.7;
    let at = place_of(canvas, camera, tank.centre(), canvas.bounds())?;
    let metre = camera.focal_pixels(canvas.size().y) / camera.position.distance(tank.centre());
    let side = (SIDE_METRES * metre).clamp(24.0, 80.0) as i32;
    Some(Rect::around(at, side, side))
}

/// A pointer to a place out of sight, with its name. It keeps off panels, signs and tanks.
pub fn draw_named_pointer(
    canvas: &mut Canvas,
    (world, camera): (&World, &Camera),
    point: Vec3,
    name: &str,
    color: Color,
) {
    let tanks = world.living_tanks();
    let tanks = Vec::from_iter(tanks.filter_map(|(_, tank)| place_of_tank(canvas, camera, tank)));
    let direction = direction_to(camera, point);
    let mut area = canvas.bounds().inset(MARGIN, MARGIN);
    area.cut_bottom(console::HEIGHT);
    let at = claim_on_rim(canvas, direction, area, &tanks).unwrap_or(on_rim(area, direction));
    draw_pointer_at(canvas, at, direction, color);
    canvas.label(at, "?", Pen::new(color));
    canvas.label(behind_pointer(at, direction), name, Pen::new(color));
}

/// The free place on the rim that is nearest to a direction.
fn claim_on_rim(
    canvas: &mut Canvas,
    direction: Vec2,
    area: Rect,
    avoided: &[Rect],
) -> Option<IVec2> {
    const STEP_RADIANS: f32 = 0.05;
    let turns = (0..60).flat_map(|step| [step, -step]);
    let places = turns.map(|step| {
        let way = Vec2::from_angle(step as f32 * STEP_RADIANS).rotate(direction);
        Rect::around(on_rim(area, way), POINTER_SIZE.x, POINTER_SIZE.y)
    });
    let places = places.filter(|place| avoided.iter().all(|it| place.shared_area(*it) == 0));
    claim_first_free(canvas, places).map(Rect::centre)
}

/// Where a pointer's label goes, clear of its arrow.
fn behind_pointer(at: IVec2, direction: Vec2) -> IVec2 {
    at + IVec2::Y * if direction.y < 0.0 { 14 } else { -14 }
}

/// Points at something out of sight from the rim of an oval within `area`. Returns a place just
/// inside the arrow, for a sign that says what it is.
pub fn draw_pointer(
    canvas: &mut Canvas,
    camera: &Camera,
    point: Vec3,
    area: Rect,
    color: Color,
) -> IVec2 {
    let direction = direction_to(camera, point);
    let at = on_rim(area, direction);
    draw_pointer_at(canvas, at, direction, color);
    at
}

fn direction_to(camera: &Camera, point: Vec3) -> Vec2 {
    let to = point - camera.position;
    let mut across = Vec2::new(to.dot(camera.right()), -to.dot(camera.up()));
    // What is behind the camera is reached by turning round, not by looking up.
    across.y += (-to.dot(camera.forward())).max(0.0);
    across.normalize_or(Vec2::Y)
}

fn on_rim(area: Rect, direction: Vec2) -> IVec2 {
    let radii =
        (Vec2::new(area.width as f32, area.height as f32) / 2.0 - EDGE_MARGIN).max(Vec2::ONE);
    area.centre() + (direction / (direction / radii).length()).as_ivec2()
}

fn draw_pointer_at(canvas: &mut Canvas, at: IVec2, direction: Vec2, color: Color) {
    draw_arrow(canvas, at.as_vec2() + direction * 17.0, direction, color);
    canvas.disc(at, 8, color);
    canvas.disc(at, 7, color::PANEL);
}

/// An outlined arrowhead.
pub fn draw_arrow(canvas: &mut Canvas, tip: Vec2, direction: Vec2, color: Color) {
    for (grown, color) in [(1.5, color::INK), (0.0, color)] {
        let (base, side) = (
            tip - direction * (8.0 + grown),
            direction.perp() * (4.5 + 1.5 * grown),
        );
        canvas.polygon(
            &[tip + direction * 1.5 * grown, base + side, base - side],
            color,
        );
    }
}

pub(super) fn side_color(is_ally: bool) -> Color {
    if is_ally { color::GOOD } else { color::BAD }
}

/// Drawn after the panels, which the signs keep off.
pub(super) fn draw_tanks(canvas: &mut Canvas, hud: &Hud, area: Rect) {
    let (world, height) = (hud.world, canvas.size().y);
    let shooter = world.tanks[world.active_tank].position;
    let mut tanks = Vec::from_iter(world.living_tanks());
    // The nearest gets the place right over its tank.
    tanks.sort_by_key(|(_, tank)| tank.position.distance(hud.camera.position).to_bits());
    let top_of = |tank: &Tank| tank.position_at(hud.tick_fraction) + Vec3::Y * Tank::SIZE.y;
    let metre_at =
        |point: Vec3| hud.camera.focal_pixels(height) / hud.camera.position.distance(point);
    // The player sees a tank through any panel but the console. To a watcher it is out of sight.
    let places = Vec::from_iter(tanks.iter().map(|(_, tank)| {
        let place = place_of(canvas, hud.camera, top_of(tank), canvas.bounds());
        let shows_through = |at: &IVec2| hud.is_in_control && at.y < area.end_y();
        place.filter(|at| shows_through(at) || canvas.is_unclaimed(Rect::around(*at, 1, 1)))
    }));
    let side = (Tank::SIZE.z * metre_at(shooter)).min(height) as i32;
    let own_tank = place_of(canvas, hud.camera, shooter + Vec3::Y, canvas.bounds())
        .map_or(Rect::new(0, 0, 0, 0), |at| Rect::around(at, side, side));
    for ((index, tank), place) in tanks.into_iter().zip(places) {
        let is_ally = world.setup.are_allies(index, hud.viewer);
        let label = match is_ally {
            true if index == hud.viewer => String::new(),
            true if world.is_key_tank(index) => "protect".to_owned(),
            true => "ally".to_owned(),
            false if world.is_key_tank(index) => {
                format!("★ {:.0} m", tank.position.distance(shooter))
            }
            false if hud.is_in_control => format!("{:.0} m", tank.position.distance(shooter)),
            false => String::new(),
        };
        let sign = Sign {
            hud,
            tank: index,
            is_ally,
            label,
        };
        let top = top_of(tank);
        let is_shooter = index == world.active_tank;
        let metre = metre_at(top).min(40.0) as i32;
        // Its own sign would hide the barrel and the arc.
        let is_marked = place.is_some_and(|at| {
            (is_shooter && hud.is_in_control) || sign.draw_over(canvas, at, metre, area)
        });
        // While a shot is watched, only what is in the picture matters.
        if !is_marked && hud.is_in_control {
            sign.draw_at_rim(canvas, direction_to(hud.camera, top), area, own_tank);
        }
    }
}

struct Sign<'a> {
    hud: &'a Hud<'a>,
    tank: TankIndex,
    is_ally: bool,
    label: String,
}

impl Sign<'_> {
    /// A badge, a label and a gauge. An enemy's has a red point below, and an ally's a green foot.
    /// Returns whether there was room.
    fn draw_over(&self, canvas: &mut Canvas, top: IVec2, metre: i32, area: Rect) -> bool {
        const ROWS: [i32; 9] = [0, 1, 2, 3, -2, -3, 4, -4, -5];
        let anchor = top - IVec2::Y * metre;
        let (world, side) = (self.hud.world, side_color(self.is_ally));
        let width = (font::width(&self.label) + 12).max(19);
        let places = [0, 1, -1, 2, -2].into_iter().flat_map(|column| {
            ROWS.map(|row| {
                let step = IVec2::new(column * (width + 4), -row * (SIGN_HEIGHT + 2));
                let middle = anchor - IVec2::Y * (5 + SIGN_HEIGHT / 2) + step;
                let x = middle
                    .x
                    .min(area.end_x() - width / 2)
                    .max(area.x + width / 2);
                Rect::around(middle.with_x(x), width + 2, SIGN_HEIGHT)
            })
        });
        // A sign that must go below goes right past the tank.
        let is_allowed =
            |rect: &Rect| (0..anchor.y).contains(&rect.y) || rect.y > top.y + 3 * metre;
        let Some(rect) = claim_first_free(canvas, places.filter(is_allowed)) else {
            return false;
        };
        let foot = IVec2::new(rect.centre().x, rect.end_y());
        if foot.distance_squared(anchor) > 64 {
            canvas.line(foot.as_vec2(), anchor.as_vec2(), side);
        }
        for (grown, color) in [(1, color::INK), (0, side)] {
            let widths = if self.is_ally {
                [7, 0, 0, 0]
            } else {
                [7, 5, 3, 1]
            };
            for (row, width) in (0..).zip(widths).filter(|(_, width)| *width > 0) {
                let bar = Rect::around(foot + IVec2::Y * row, width, 1);
                canvas.fill(bar.inset(-grown, -grown), color);
            }
        }
        let (mut row, share) = (rect.inset(1, 0).top(10), life_share(world, self.tank));
        canvas.gauge(rect.inset(1, 2).bottom(2), share, life_color(share));
        let badge = match self.label.is_empty() {
            true => row,
            false => row.cut_left(10).left(8),
        };
        canvas.badge(badge.centre(), self.tank, player_color(world, self.tank), 1);
        canvas.label(row.centre(), &self.label, self.pen());
        true
    }

    /// It slides along the rim to a free place, and still points the true way.
    fn draw_at_rim(&self, canvas: &mut Canvas, direction: Vec2, area: Rect, avoided: Rect) {
        let Some(at) = claim_on_rim(canvas, direction, area, &[avoided]) else {
            return;
        };
        draw_pointer_at(canvas, at, direction, side_color(self.is_ally));
        canvas.badge(at, self.tank, player_color(self.hud.world, self.tank), 1);
        canvas.label(behind_pointer(at, direction), &self.label, self.pen());
    }

    fn pen(&self) -> Pen {
        Pen::new(if self.is_ally {
            color::GOOD
        } else {
            color::TEXT
        })
    }
}

fn claim_first_free(canvas: &mut Canvas, mut places: impl Iterator<Item = Rect>) -> Option<Rect> {
    let free = places.find(|place| canvas.is_unclaimed(*place))?;
    canvas.claim(free);
    Some(free)
}

/// Drawn before the panels.
pub(super) fn draw_aids(canvas: &mut Canvas, hud: &Hud) {
    let bounds = canvas.bounds();
    // The bearing and the arc show faintly through whatever hides them.
    let bearing = hud.aids.dashes.iter().map(|dash| {
        let color = [color::WHITE, color::AMBER][usize::from(dash.is_turned)];
        (dash.ground.position + dash.ground.normal * 0.1, color)
    });
    let arc = hud.aids.arc_dots().into_iter().map(|at| (at, HIDDEN_ARC));
    for (place, color) in bearing.chain(arc) {
        if let Some(at) = place_of(canvas, hud.camera, place, bounds)
            && is_hidden(hud.world, place, hud.camera.position)
        {
            canvas.tint(Rect::around(at, 4, 4), color::INK, 0.45);
            canvas.tint(Rect::around(at, 2, 2), color, 0.85);
        }
    }
    if let Some(shot) = hud.aids.last_shot(hud.world) {
        draw_last_shot(canvas, hud, shot);
    }
}

fn draw_last_shot(canvas: &mut Canvas, hud: &Hud, shot: &LastShot) {
    const RADIUS: i32 = 6;
    const NEAR_MISS_METRES: f32 = 8.0;
    let bounds = canvas.bounds();
    let place = |canvas: &Canvas, point| place_of(canvas, hud.camera, point, bounds);
    let Some(first) = shot.flight.tracks.first() else {
        return;
    };
    let nearest = (shot.verdict.approach).map_or(first, |it| &shot.flight.tracks[it.track]);
    let end = (nearest.places().last()).and_then(|end| place(canvas, end));
    let mut taken = Vec::from_iter(end);
    for (number, (_, bounce)) in (1..=MAX_NUMBERED_BOUNCES).zip(&first.bounces) {
        let is_free = |at: &IVec2| {
            (taken.iter()).all(|other| other.distance_squared(*at) > 4 * RADIUS * RADIUS)
        };
        if let Some(at) = place(canvas, bounce.position).filter(is_free) {
            canvas.disc(at, RADIUS + 1, color::INK);
            canvas.disc(at, RADIUS, color::COOL);
            canvas.label(at + IVec2::X, &number.to_string(), Pen::new(color::INK));
            taken.push(at);
        }
    }
    // A line shows the gap that the verdict gives.
    if let Some(approach) = shot.verdict.approach
        && approach.metres < NEAR_MISS_METRES
        && let Some(from) = place(canvas, approach.position)
        && let Some(to) = place(canvas, approach.on_hull)
    {
        canvas.line(from.as_vec2(), to.as_vec2(), color::COOL);
        canvas.disc(from, 3, color::INK);
        canvas.disc(from, 2, color::WHITE);
    }
    if let Some(at) = end {
        canvas.label(at, "×", Pen::new(color::COOL).size(2));
    }
}
