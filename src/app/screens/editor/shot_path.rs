//! The path of the last shot: bold where the eye can see it, and faint where something hides it.

use glam::{Vec3, Vec4};

use super::orbit::Orbit;
use super::preview::Report;
use crate::ui::{Canvas, Rect, color};
use crate::view::stage::{Dot, Marks, Patch, PatchShape};

const LOSING_COLOR: Vec3 = Vec3::new(1.0, 0.75, 0.25);
const WINNING_COLOR: Vec3 = Vec3::new(0.45, 1.0, 0.6);
/// In interface pixels.
const DOT_SIZE: f32 = 5.5;
const MAX_DOTS: usize = 1500;

fn color_of(report: &Report) -> Vec3 {
    if report.shots_win {
        WINNING_COLOR
    } else {
        LOSING_COLOR
    }
}

/// Evenly spaced places along each path.
fn dots(report: &Report, orbit: &Orbit) -> Vec<Vec3> {
    let (mut dots, gap) = (Vec::new(), orbit.metres_in(DOT_SIZE));
    for path in report.traces.iter().flat_map(|trace| &trace.paths) {
        let mut due = 0.0;
        for leg in path.points.windows(2) {
            let length = leg[0].distance(leg[1]);
            while due <= length && dots.len() < MAX_DOTS {
                dots.push(leg[0].move_towards(leg[1], due));
                due += gap;
            }
            due -= length;
        }
    }
    dots
}

/// Dots in the air with their shadows on the floor, which tell where they are, and a ring at each bounce.
pub fn mark(report: &Report, orbit: &Orbit, marks: &mut Marks) {
    let (color, size) = (color_of(report), orbit.metres_in(DOT_SIZE));
    let dots = dots(report, orbit);
    marks
        .patches
        .extend(dots.iter().step_by(2).map(|dot| Patch {
            position: dot.with_y(0.0),
            normal: Vec3::Y,
            along: Vec3::X,
            size,
            shape: PatchShape::Spot,
            color: Vec4::new(0.0, 0.0, 0.0, 0.55),
        }));
    let dots = dots.into_iter();
    marks.dots.extend(dots.map(|position| Dot {
        position,
        size,
        color,
    }));
    let paths = report.traces.iter().flat_map(|trace| &trace.paths);
    marks
        .patches
        .extend(paths.flat_map(|path| &path.bounces).map(|(_, hit)| Patch {
            position: hit.position,
            normal: hit.normal,
            along: Vec3::X,
            size: 1.8,
            shape: PatchShape::Ring,
            color: Vec4::from((color, 0.9)),
        }));
}

/// A speck for each dot, and a cross where a path ends, which is where a target should go.
pub fn draw_through_walls(report: &Report, orbit: &Orbit, canvas: &mut Canvas) {
    let color = color::from_shares(color_of(report));
    let (scale, screen) = (canvas.scale() as f32, canvas.size());
    let place = |point| {
        Some(orbit.project(point)? / scale)
            .filter(|at| at.cmplt(screen).all() && at.min_element() > 0.0)
    };
    for at in dots(report, orbit).into_iter().filter_map(place) {
        canvas.fill(Rect::around(at.as_ivec2(), 2, 2), color);
    }
    let paths = report.traces.iter().flat_map(|trace| &trace.paths);
    let ends = paths
        .filter(|path| !path.ends_in_portal)
        .filter_map(|path| place(*path.points.last()?));
    let length = (orbit.pixels_in(9.0) / scale) as i32;
    for at in ends.map(|at| at.as_ivec2()) {
        for (grown, color) in [(1, color::INK), (0, color)] {
            for arm in [Rect::around(at, length, 2), Rect::around(at, 2, length)] {
                canvas.fill(arm.inset(-grown, -grown), color);
            }
        }
    }
}
