//! Decides what the cameras show in turn-based play: the shooter, then the flight, then the damage.
//!
//! As a shell leaves, its shot is played ahead in a copy of the world, so the cameras know where
//! it will go and can be waiting there.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::framing::{Framing, TopDown, between, heading};
use super::placement::Placement;
use super::safe_area::SafeArea;
use super::views::{ShotView, over_shoulder, shot_views, thinned};
use crate::render::Camera;
use crate::sim::{Aim, Event, Phase, WeaponIndex, World};
use crate::view::aiming::short_arc;
use crate::view::flight::Flight;
use crate::view::sight::is_hidden;

/// The least and the most floor that the top-down camera shows, from its middle to its top.
const MIN_REACH_METRES: f32 = 13.0;
const MAX_REACH_METRES: f32 = 27.0;
/// The HUD covers the bottom of the picture, so the top-down view moves south by this share.
const UNDER_CONSOLE: f32 = 0.14;
/// In play a view turns this share of the way towards the shell, which keeps it alive.
const LEAN: f32 = 0.12;

/// All that the views of the shooter depend on within a turn.
type AimKey = (Aim, WeaponIndex, Vec3, SafeArea);

#[derive(Default)]
pub struct Director {
    aiming: Option<Aiming>,
    shot: Option<ShotPlan>,
    /// Counts the views that are over.
    view_number: u32,
}

#[derive(Clone, Copy)]
struct Aiming {
    key: AimKey,
    free: Placement,
    top_down: TopDown,
}

struct ShotPlan {
    fired_tick: u64,
    views: Vec<ShotView>,
    top_down: TopDown,
}

impl Director {
    /// After each tick. Returns true if the cameras should be taken back from the player.
    pub fn observe(&mut self, world: &World, events: &[Event], area: SafeArea) -> bool {
        let is_new_turn = (events.iter()).any(|event| matches!(event, Event::TurnStarted { .. }));
        if is_new_turn {
            self.view_number += 1 + self.shot.as_ref().map_or(0, |shot| shot.views.len() as u32);
            (self.aiming, self.shot) = (None, None);
        }
        let Some(flight) = Flight::foresee(world, events) else {
            return is_new_turn;
        };
        let aiming = self.aiming.unwrap_or_else(|| self.aim(world, area));
        let path = thinned(&Vec::from_iter(flight.points().map(|(_, at)| at)), 40);
        let all_in_view = holding_tanks(world, area, &path);
        self.shot = Some(ShotPlan {
            fired_tick: world.tick,
            views: shot_views(world, area, &flight, aiming.free.camera),
            top_down: look_down_on(world, area, &path, 1, all_in_view),
        });
        true
    }

    pub fn framing(&mut self, world: &World, tick_fraction: f32, area: SafeArea) -> Framing {
        let Some(shot) = self.shot.as_ref().filter(|_| world.phase != Phase::Aiming) else {
            let aiming = self.aim(world, area);
            return Framing {
                top_down: aiming.top_down,
                lag_seconds: 0.18,
                view_number: self.view_number,
                ..Framing::still(aiming.free.camera)
            };
        };
        let ticks = world.tick.saturating_sub(shot.fired_tick);
        let index = (shot.views).partition_point(|view| u64::from(view.start) <= ticks) - 1;
        let camera = shot.views[index].camera;
        // Of several, the oldest is followed. The view was chosen to hold them all.
        let shell = (world.projectiles.first()).map(|shell| shell.position_at(tick_fraction));
        let facing = |shell| Camera::looking_at(camera.position, shell, camera.fov_y);
        Framing {
            free: shell.map_or(camera, |shell| between(camera, facing(shell), LEAN)),
            top_down: shot.top_down,
            lag_seconds: 0.3,
            view_number: self.view_number + index as u32,
            tracked: shell.map(|shell| (shell, area)),
            leaves_ear_behind: true,
        }
    }

    fn aim(&mut self, world: &World, area: SafeArea) -> Aiming {
        let tank = &world.tanks[world.active_tank];
        let (key, before) = ((tank.aim, tank.weapon, tank.position, area), self.aiming);
        if let Some(aiming) = before.filter(|aiming| aiming.key == key) {
            return aiming;
        }
        let arc = short_arc(world);
        let points = [&[tank.pivot(), tank.muzzle()][..], &arc].concat();
        // The view from above stays as it is for as long as it shows the aim.
        let kept = before.filter(|it| (it.key.2, it.key.3) == (tank.position, area));
        let top_down = kept.map_or_else(|| holding_tanks(world, area, &[]), |it| it.top_down);
        *self.aiming.insert(Aiming {
            key,
            free: over_shoulder(world, area, &arc, before.map(|aiming| aiming.free)),
            top_down: look_down_on(world, area, &points, 0, top_down),
        })
    }
}

/// The view from above that holds the shooter, and as much of its enemies and the `path` as it can.
fn holding_tanks(world: &World, area: SafeArea, path: &[Vec3]) -> TopDown {
    /// Metres of floor kept in view around the tanks, also for the HUD to cover.
    const MARGIN: f32 = 7.5;
    let shooter = world.tanks[world.active_tank].pivot();
    let enemies = (world.enemies_of(world.active_tank)).map(|(_, enemy)| &enemy.position);
    let (low, high) = (enemies.chain(path)).fold((shooter, shooter), |(low, high), place| {
        (low.min(*place), high.max(*place))
    });
    let needed = ((high - low).xz() / 2.0 + MARGIN) / Vec2::new(area.aspect, 1.0);
    let reach = (needed.max_element()).clamp(MIN_REACH_METRES, MAX_REACH_METRES);
    let shown = Vec3::new(area.aspect, 0.0, 1.0) * reach;
    // In a room too large to show, the shooter comes first.
    let slack = (shown - MARGIN).max(Vec3::ZERO);
    // It goes far enough over a wall to bring a tank there out from under the HUD, and no further.
    let (min, max) = world.level.playable_bounds();
    let within = ((max - min) / 2.0 - shown * 0.45).max(Vec3::ZERO);
    let centre = (low.midpoint(high))
        .clamp(shooter - slack, shooter + slack)
        .clamp(min.midpoint(max) - within, min.midpoint(max) + within);
    let south = Vec3::Z * reach * UNDER_CONSOLE;
    TopDown::new(centre.with_y(shooter.y) + south, reach)
}

/// The view from above that shows the most of these points, with the least change from `usual`.
/// A steeper one sees past stacks, and so does one that is right over the points. So few hidden
/// points as `tolerance` are not worth moving for.
fn look_down_on(
    world: &World,
    area: SafeArea,
    points: &[Vec3],
    tolerance: usize,
    usual: TopDown,
) -> TopDown {
    /// Past 90 degrees it looks from the north, with north still up.
    const DIPS: [f32; 6] = [72.0, 81.0, 90.0, 52.0, 100.0, 43.0];
    const SWAY_METRES: f32 = 0.8;
    let ceiling = world.level.size.y;
    let middle = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    let moved_to_hold = |mut view: TopDown| {
        for point in points.iter().chain(points.last()) {
            // Overshooting a little leaves the point clear of the edge.
            view.centre += 1.05 * area.shift_to_hold(&view.camera(ceiling), *point);
        }
        view
    };
    let dips = [usual.dip].into_iter().chain(DIPS.map(f32::to_radians));
    let middle = middle.with_y(usual.centre.y);
    // Last come views from a little to each side, which see under an overhang.
    let aside = Vec3::new(area.aspect, 0.0, 1.0) * usual.reach * 0.6;
    let asides = (0..8).map(|step| middle + heading(step as f32 * FRAC_PI_4) * aside);
    let centres = [usual.centre, usual.centre.midpoint(middle), middle].into_iter();
    let views = centres.chain(asides).flat_map(|centre| {
        (dips.clone()).map(move |dip| {
            moved_to_hold(TopDown {
                centre,
                dip,
                ..usual
            })
        })
    });
    // A view that only just sees past something loses it while the camera is still settling.
    let sways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|way| way * SWAY_METRES);
    let (mut best, mut fewest_hidden) = (usual, usize::MAX);
    for view in views {
        let eye = view.camera(ceiling).position;
        let hidden_from = |eye| points.iter().filter(move |at| is_hidden(world, **at, eye));
        let limit = fewest_hidden.saturating_add(tolerance + 1);
        let hidden = hidden_from(eye)
            .take(limit)
            .count()
            .saturating_sub(tolerance);
        let loses_more = |sway: &Vec3| hidden_from(eye + *sway).nth(tolerance).is_some();
        if hidden == 0 && !sways.iter().any(loses_more) {
            return view;
        }
        if hidden < fewest_hidden {
            (best, fewest_hidden) = (view, hidden);
        }
    }
    best
}
