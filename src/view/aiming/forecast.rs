//! What is shown of a shot before it is fired: its arc, its bearing, its first bounce and its danger.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::{BlockKey, Cause, Hit, ShotTrace, Struck, TankIndex, World, bearing};
use crate::view::flight::Flight;

pub const SHORT_ARC_METRES: f32 = 9.0;
/// The bearing goes this far at most, and this far past the wall that turns it.
const MAX_BEARING_METRES: f32 = 90.0;
const REBOUND_METRES: f32 = 14.0;
/// A surface whose normal points up more than this is ground.
const GROUND: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArcLength {
    Off,
    Short,
    FirstBounce,
    /// Only in Practice.
    #[serde(skip)]
    Whole,
}

impl ArcLength {
    pub const CHOICES: [ArcLength; 3] = [Self::Off, Self::Short, Self::FirstBounce];

    pub fn title(self) -> &'static str {
        match self {
            Self::Off => "Off",
            Self::Short => "Short",
            Self::FirstBounce => "To the first bounce",
            Self::Whole => "Whole",
        }
    }
}

#[derive(Default)]
pub struct Forecast {
    /// The shown part of each projectile's path. The first leaves the cannon.
    pub arcs: Vec<Arc>,
    /// The line that the cannon points along, up in the air: its start, the wall that it meets,
    /// and a point on its way back from that wall.
    pub bearing: Vec<Vec3>,
    /// On a wall or the ceiling, or wherever else the arc is shown as far as it.
    pub first_bounce: Option<Hit>,
    /// What a direct shot would destroy or bring down.
    pub blocks: Vec<BlockKey>,
    /// The shooter or the ally whom the shown part would hurt.
    pub endangered: Option<TankIndex>,
}

pub struct Arc {
    pub points: Vec<Vec3>,
    /// It belongs to the next turn: this shot leaves a limpet that will fire it.
    pub is_later: bool,
}

impl Forecast {
    /// For the active tank, as it is aimed.
    pub fn new(world: &World, length: ArcLength) -> Forecast {
        let trace = trace(world);
        let Some(path) = trace.paths.first() else {
            return Forecast::default();
        };
        let first_bounce = path.bounces.first().map(|(_, hit)| *hit);
        let bearing = trace_bearing(world, &trace, first_bounce);
        let arcs = match length {
            ArcLength::Off => {
                return Forecast {
                    bearing,
                    ..Forecast::default()
                };
            }
            ArcLength::Short => vec![Arc::new(cut(first_leg(&trace), SHORT_ARC_METRES))],
            ArcLength::FirstBounce => vec![Arc::new(first_leg(&trace).to_vec())],
            ArcLength::Whole => Vec::from_iter(trace.paths.iter().map(|path| Arc {
                points: path.points.clone(),
                is_later: path.is_later,
            })),
        };
        let shown = &arcs[0].points;
        let is_shown =
            |place: Vec3, within: f32| shown.iter().any(|at| at.distance(place) < within);
        // Where a bank shot ends is for the player to work out.
        let shows_end = length == ArcLength::Whole
            || (first_bounce.is_none() && !path.ends_in_portal)
            || path.points.last().is_some_and(|end| is_shown(*end, 1.0));
        let mut broken = trace
            .destroyed
            .iter()
            .filter_map(|key| world.blocks.get(*key));
        let shows_collapse = broken.any(|it| is_shown(it.centre, it.half_size.length() + 0.5));
        let flight = Flight::trial(world, world.tanks[world.active_tank].aim);
        let endangered = (flight.friendly_fire(world))
            .filter(|harm| {
                shows_end || shows_collapse && matches!(harm.cause, Cause::Crush | Cause::Fall)
            })
            .map(|harm| harm.tank)
            .min_by_key(|tank| *tank != world.active_tank);
        Forecast {
            first_bounce: first_bounce
                .filter(|hit| hit.normal.y < GROUND || is_shown(hit.position, 0.5)),
            blocks: match shows_end {
                true => [&trace.destroyed[..], &trace.falling].concat(),
                false => Vec::new(),
            },
            endangered,
            bearing,
            arcs,
        }
    }
}

impl Arc {
    fn new(points: Vec<Vec3>) -> Arc {
        Arc {
            points,
            is_later: false,
        }
    }
}

/// The arc that the usual setting shows for the active tank, which the camera keeps in view.
pub fn short_arc(world: &World) -> Vec<Vec3> {
    cut(first_leg(&trace(world)), SHORT_ARC_METRES)
}

fn trace(world: &World) -> ShotTrace {
    let tank = &world.tanks[world.active_tank];
    world.trace_shot(world.active_tank, tank.weapon, tank.aim)
}

/// From the muzzle to the first bounce, or to the end.
fn first_leg(trace: &ShotTrace) -> &[Vec3] {
    let Some(path) = trace.paths.first() else {
        return &[];
    };
    let bounce = path.bounces.first();
    &path.points[..bounce.map_or(path.points.len(), |(index, _)| index + 1)]
}

/// The first so many metres of a path.
fn cut(points: &[Vec3], mut metres: f32) -> Vec<Vec3> {
    let mut kept = Vec::from_iter(points.first().copied());
    for leg in points.windows(2) {
        kept.push(leg[0].move_towards(leg[1], metres));
        metres -= leg[0].distance(leg[1]);
        if metres <= 0.0 {
            break;
        }
    }
    kept
}

/// How high the shot is as it crosses a wall's plane, if it does before any wall has turned it.
fn passing_height(trace: &ShotTrace, wall: Hit) -> Option<f32> {
    let path = trace.paths.first()?;
    let turn = (path.bounces.iter()).find(|(_, hit)| hit.normal.y.abs() < GROUND);
    let unturned = &path.points[..turn.map_or(path.points.len(), |(index, _)| *index)];
    let is_past = |at: &&Vec3| (**at - wall.position).dot(wall.normal) < 0.0;
    unturned.iter().find(is_past).map(|at| at.y)
}

/// The line is level, and as high as the shell gets, so that it passes over what the shell would.
fn trace_bearing(world: &World, trace: &ShotTrace, first_bounce: Option<Hit>) -> Vec<Vec3> {
    /// Beams and lamps hang in the rest of a room's height.
    const CLEAR_SHARE: f32 = 0.7;
    let tank = &world.tanks[world.active_tank];
    let pivot = tank.pivot();
    let heights = match first_bounce {
        Some(hit) if hit.normal.y.abs() < GROUND && !matches!(hit.struck, Struck::Mover(_)) => {
            [hit.position.y; 2]
        }
        _ => {
            let apex = first_leg(trace)
                .iter()
                .fold(pivot.y, |top, at| top.max(at.y));
            let roof = (world.level).cast_ray(pivot, pivot.with_y(apex / CLEAR_SHARE));
            let top = roof.map_or(apex, |roof| pivot.y.max(roof.position.y * CLEAR_SHARE));
            [top, top + (pivot.y - top) / 4.0]
        }
    };
    let ahead = bearing(tank.aim.yaw);
    let ahead = Vec3::new(ahead.x, 0.0, ahead.y);
    // A beam or a bridge stops only one of two lines, and is no wall.
    let line_at = |height| {
        let start = pivot.with_y(height);
        let wall = (world.level).cast_ray(start, start + ahead * MAX_BEARING_METRES);
        (wall.map_or(1.0, |hit| hit.fraction), start, wall)
    };
    let longer = |one: (f32, _, _), other: (f32, _, _)| if other.0 > one.0 { other } else { one };
    let line = longer(line_at(heights[0]), line_at(heights[1]));
    // Nor is what the real shot gets past, as a bowler rolls under a pane.
    let passing = line.2.and_then(|wall| passing_height(trace, wall));
    let (_, start, wall) = passing.map_or(line, |height| longer(line, line_at(height)));
    let Some(wall) = wall else {
        return vec![start, start + ahead * MAX_BEARING_METRES];
    };
    let turn = wall.position - ahead * 0.05;
    let Some(normal) = (wall.normal.xz().try_normalize()).filter(|_| wall.normal.y < GROUND) else {
        return vec![start, turn];
    };
    let back = turn + ahead.reflect(Vec3::new(normal.x, 0.0, normal.y)) * REBOUND_METRES;
    let end = world.level.cast_ray(turn, back);
    vec![start, turn, end.map_or(back, |hit| hit.position)]
}
