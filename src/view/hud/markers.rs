//! Signs that are pinned to places in the room: over tanks, at the screen's edge for tanks that are
//! out of sight, and at the last shot's bounces.

use glam::{IVec2, Vec2, Vec3};

use super::{Hud, life_color, life_share, player_color};
use crate::render::Camera;
use crate::sim::Tank;
use crate::ui::{Canvas, Color, Pen, Rect, color};
use crate::view::aiming::LastShot;

const MAX_NUMBERED_BOUNCES: usize = 9;
/// How far inside the picture an off-screen marker stands, clear of the panels in the corners.
const EDGE_MARGIN: f32 = 20.0;

/// Where a point is on the canvas, if it is within `area`.
pub fn place_of(canvas: &Canvas, camera: &Camera, point: Vec3, area: Rect) -> Option<IVec2> {
    let at = camera.project(point, canvas.size())?;
    area.contains(at).then(|| at.as_ivec2())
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
    let to = point - camera.position;
    let mut across = Vec2::new(to.dot(camera.right()), -to.dot(camera.up()));
    // What is behind the camera is reached by turning round, not by looking up.
    across.y += (-to.dot(camera.forward())).max(0.0);
    let direction = across.normalize_or(Vec2::Y);
    let radii =
        (Vec2::new(area.width as f32, area.height as f32) / 2.0 - EDGE_MARGIN).max(Vec2::ONE);
    let at = area.centre().as_vec2() + direction / (direction / radii).length();
    draw_arrow(canvas, at + direction * 17.0, direction, color);
    canvas.disc(at.as_ivec2(), 8, color);
    canvas.disc(at.as_ivec2(), 7, color::PANEL);
    at.as_ivec2()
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

pub(super) fn draw_tanks(canvas: &mut Canvas, hud: &Hud, area: Rect) {
    let world = hud.world;
    let shooter = world.tanks[world.active_tank].position;
    for (index, tank) in world.living_tanks() {
        let is_shooter = index == world.active_tank;
        let color = player_color(world, index);
        let top = tank.position_at(hud.tick_fraction) + Vec3::Y * Tank::SIZE.y;
        let at = match place_of(canvas, hud.camera, top, canvas.bounds()) {
            // Its own sign would hide the barrel and the arc.
            Some(_) if is_shooter && hud.is_in_control => continue,
            Some(at) => {
                let metre =
                    hud.camera.focal_pixels(canvas.size().y) / hud.camera.position.distance(top);
                let at = at - IVec2::Y * (14 + metre.min(40.0) as i32);
                let share = life_share(world, index);
                canvas.gauge(
                    Rect::around(at + IVec2::Y * 8, 19, 2),
                    share,
                    life_color(share),
                );
                at
            }
            None if is_shooter && !hud.is_in_control => continue,
            None => draw_pointer(canvas, hud.camera, top, area, color),
        };
        canvas.badge(at, index, color, 1);
        if hud.is_in_control && !is_shooter {
            let metres = format!("{:.0} m", tank.position.distance(shooter));
            let is_pointer = place_of(canvas, hud.camera, top, canvas.bounds()).is_none();
            let down = match is_pointer {
                true if at.y < area.centre().y => 15,
                true => -15,
                false => -11,
            };
            canvas.label(at + IVec2::Y * down, &metres, Pen::new(color::TEXT));
        }
    }
}

pub(super) fn draw_last_shot(canvas: &mut Canvas, camera: &Camera, shot: &LastShot) {
    let bounds = canvas.bounds();
    for (number, bounce) in (1..=MAX_NUMBERED_BOUNCES).zip(&shot.bounces) {
        if let Some(at) = place_of(canvas, camera, *bounce, bounds) {
            canvas.disc(at, 7, color::INK);
            canvas.disc(at, 6, color::COOL);
            canvas.label(at + IVec2::X, &number.to_string(), Pen::new(color::INK));
        }
    }
    if let Some(at) = place_of(canvas, camera, shot.end, bounds) {
        canvas.label(at, "×", Pen::new(color::COOL).size(2));
    }
}
