//! The views of a shot: over the shooter's shoulder, wide on the flight, and close on the hit.
//!
//! Each is a camera that stands still, which shows a bank shot's path best. Live play, the kill
//! replay and GIFs all take their cameras from here.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::Vec3;

use super::framing::heading;
use super::placement::{Placement, Subject, within_room};
use super::safe_area::{SafeArea, shortest_turn};
use crate::render::Camera;
use crate::sim::{Phase, Tank, World};
use crate::view::flight::Flight;
use crate::view::sphere::Sphere;

/// The view of the gun lasts this long after it fires.
const GUN_TICKS: u32 = 8;
/// The close view starts this long before the hit.
const TICKS_BEFORE_HIT: u32 = 16;
/// No view of a flight is shorter than this.
const MIN_VIEW_TICKS: u32 = 40;
const ARC_SIGHT_LINES: usize = 36;
const MAX_SIGHT_LINES: usize = 28;
/// Metres kept in view round a tank, for its fireball.
const BLAST_RADIUS: f32 = 4.2;
/// For each radian. A view should face much as the last one did, so that left stays left.
const COST_OF_TURNING: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViewKind {
    Gun,
    Flight,
    Hit,
}

#[derive(Clone, Copy)]
pub struct ShotView {
    pub kind: ViewKind,
    /// In ticks since the shot was fired. It lasts until the next view starts.
    pub start: u32,
    pub camera: Camera,
}

/// Shows the active tank's barrel and the start of its `arc`. `before` is what this last returned
/// in the same turn, whose place is kept until another is clearly better.
pub fn over_shoulder(
    world: &World,
    area: SafeArea,
    arc: &[Vec3],
    before: Option<Placement>,
) -> Placement {
    /// The best offset to the right, in metres. From dead behind, every arc is a straight line.
    const SIDESTEP: f32 = 1.9;
    /// Degrees round to the right.
    const SWINGS: [f32; 10] = [
        9.0, -9.0, 25.0, -25.0, 45.0, -45.0, 75.0, -75.0, 120.0, -120.0,
    ];
    /// Metres behind the turret and above it. The first of each is the best.
    const BACKS: [f32; 4] = [10.5, 8.0, 5.5, 3.0];
    const UPS: [f32; 4] = [5.0, 2.8, 7.5, 10.5];
    const BONUS_FOR_STAYING: f32 = 0.7;
    let tank = &world.tanks[world.active_tank];
    let (pivot, yaw) = (tank.pivot(), tank.aim.yaw.to_radians());
    let points = [pivot, tank.muzzle()]
        .into_iter()
        .chain(thinned(arc, ARC_SIGHT_LINES));
    // The ground ahead is where the enemies are.
    let ahead = |metres: f32| pivot + heading(yaw) * metres + Vec3::Y * 1.5;
    let subject = Subject {
        points: points.map(|point| (point, world)).collect(),
        bodies: vec![Sphere::new(tank.centre(), Tank::SIZE.z * 0.6)],
        context: vec![Sphere::new(ahead(13.0), 3.0), Sphere::new(ahead(26.0), 1.0)],
        narrowest_fov: 60f32.to_radians(),
    };
    let mut eyes = Vec::new();
    for (swing, back) in SWINGS
        .into_iter()
        .flat_map(|it| BACKS.map(|back| (it, back)))
    {
        let behind = pivot - heading(yaw + swing.to_radians()) * back;
        eyes.extend(UPS.map(|up| within_room(world, pivot, behind + Vec3::Y * up)));
    }
    subject.place_camera(world, area, &eyes, |index, camera| {
        let offset = camera.position - pivot;
        let (back, right) = (
            -offset.dot(heading(yaw)),
            offset.dot(heading(yaw).cross(Vec3::Y)),
        );
        f32::from(before.is_some_and(|before| before.index == index)) * BONUS_FOR_STAYING
            - 0.3 * (right.abs() - SIDESTEP).abs()
            - 0.5 * f32::from(right < 0.0)
            - 0.15 * (back - BACKS[0]).abs()
            - 0.1 * (offset.y - UPS[0]).abs()
            // From high above, an arc has no shape.
            - 2.5 * (-camera.pitch - 0.55).max(0.0)
            // From close by, the tank would fill the picture.
            - 0.8 * (7.0 - offset.length()).max(0.0)
    })
}

/// The views of a whole shot in order, from the camera that watched it being fired. `world` is as
/// it was then.
pub fn shot_views(world: &World, area: SafeArea, flight: &Flight, gun: Camera) -> Vec<ShotView> {
    let mut views = vec![ShotView {
        kind: ViewKind::Gun,
        start: 0,
        camera: gun,
    }];
    let last_tick = flight.last_flying_tick();
    // A close view would lose the projectiles that fly on.
    let hit = (flight.climax()).filter(|harm| harm.tick + TICKS_BEFORE_HIT >= last_tick);
    let hit_start = hit.map(|harm| harm.tick.saturating_sub(TICKS_BEFORE_HIT));
    let hit = hit.zip(hit_start.filter(|start| *start >= GUN_TICKS + MIN_VIEW_TICKS / 2));
    let end = hit
        .map_or(flight.ticks, |(_, start)| start)
        .max(GUN_TICKS + 1);

    let planner = Planner::new(world, area, flight);
    let whole = planner.wide(GUN_TICKS..end, &gun);
    planner.divide(GUN_TICKS..end, whole, &mut views);
    if let Some((harm, start)) = hit {
        let yaw = views[views.len() - 1].camera.yaw;
        let path = planner.path(start..flight.ticks);
        let path = Vec::from_iter(path.into_iter().map(|(place, _)| place));
        views.push(ShotView {
            kind: ViewKind::Hit,
            start,
            camera: close_up(planner.world_at(start), area, harm.position, &path, yaw),
        });
    }
    views
}

/// Shows a tank and the last of the `path` that leads to it, facing near to `yaw` if it can.
pub fn close_up(world: &World, area: SafeArea, tank: Vec3, path: &[Vec3], yaw: f32) -> Camera {
    let subject = Subject {
        points: Vec::from_iter(
            thinned(path, MAX_SIGHT_LINES / 2)
                .into_iter()
                .map(|at| (at, world)),
        ),
        bodies: vec![Sphere::new(tank, BLAST_RADIUS)],
        context: Vec::new(),
        narrowest_fov: 45f32.to_radians(),
    };
    let eyes = eyes_round(world, &subject, tank + Vec3::Y);
    let style = |_, camera: &Camera| {
        composition_score(&subject, camera) - COST_OF_TURNING * shortest_turn(yaw, camera.yaw).abs()
    };
    subject.place_camera(world, area, &eyes, style).camera
}

struct Planner<'a> {
    /// One for each few ticks, since movers move and blocks fall during a flight.
    worlds: Vec<World>,
    area: SafeArea,
    flight: &'a Flight,
    /// What else is worth seeing, and when.
    bodies: Vec<(u32, Sphere)>,
}

impl<'a> Planner<'a> {
    const TICKS_BETWEEN_WORLDS: u32 = 8;

    fn new(world: &World, area: SafeArea, flight: &'a Flight) -> Self {
        /// A miss teaches nothing unless its target is in the picture.
        const NEAR_MISS_METRES: f32 = 14.0;
        let near_miss = (flight.closest_approach(world)).filter(|it| it.metres < NEAR_MISS_METRES);
        let target = near_miss.map(|approach| {
            let (tick, _) = flight.tracks[approach.track].points[approach.point];
            (tick, Sphere::new(world.tanks[approach.enemy].centre(), 2.5))
        });
        let end = (flight.points().max_by_key(|(tick, _)| *tick))
            .map(|(tick, place)| (tick, Sphere::new(place, 3.0)));
        let climax = (flight.climax()).map(|it| (it.tick, Sphere::new(it.position, BLAST_RADIUS)));
        let mut later = world.clone();
        let worlds = (0..=flight.last_flying_tick() / Self::TICKS_BETWEEN_WORLDS).map(|_| {
            let now = later.clone();
            for _ in 0..Self::TICKS_BETWEEN_WORLDS {
                if later.phase == Phase::Flying {
                    later.step(&[], &mut Vec::new());
                }
            }
            now
        });
        Self {
            worlds: worlds.collect(),
            area,
            flight,
            bodies: [target, end, climax].into_iter().flatten().collect(),
        }
    }

    fn world_at(&self, tick: u32) -> &World {
        let index = (tick / Self::TICKS_BETWEEN_WORLDS) as usize;
        &self.worlds[index.min(self.worlds.len() - 1)]
    }

    fn path(&self, ticks: Range<u32>) -> Vec<(Vec3, &World)> {
        let within = (self.flight.points()).filter(|(tick, _)| ticks.contains(tick));
        within
            .map(|(tick, place)| (place, self.world_at(tick)))
            .collect()
    }

    /// One view of these ticks, as like the one `before` as it can be.
    fn wide(&self, ticks: Range<u32>, before: &Camera) -> Placement {
        const BONUS_FOR_STAYING: f32 = 0.3;
        const COST_OF_A_METRE: f32 = 0.03;
        let world = self.world_at(ticks.start);
        let is_first = ticks.start == GUN_TICKS;
        let from = if is_first { 0 } else { ticks.start };
        let soon = from..=ticks.end + TICKS_BEFORE_HIT;
        let bodies = self.bodies.iter().filter(|(tick, _)| soon.contains(tick));
        let gun = Sphere::new(world.tanks[self.flight.shooter].centre(), 2.0);
        let subject = Subject {
            points: thinned(&self.path(from..ticks.end + 1), MAX_SIGHT_LINES),
            bodies: bodies.map(|(_, sphere)| *sphere).collect(),
            context: Vec::from_iter(is_first.then_some(gun)),
            narrowest_fov: 50f32.to_radians(),
        };
        let middle = subject.points.get(subject.points.len() / 2);
        let mut eyes = eyes_round(world, &subject, middle.map_or(gun.centre, |(at, _)| *at));
        eyes.push(before.position);
        subject.place_camera(world, self.area, &eyes, |index, camera| {
            // From behind the gun a flight is a straight line, so the first view steps aside.
            let aside = if is_first { 0.55 } else { 0.0 };
            let turn = shortest_turn(before.yaw, camera.yaw).abs();
            composition_score(&subject, camera) - COST_OF_TURNING * (turn - aside).abs()
                + f32::from(index == eyes.len() - 1) * BONUS_FOR_STAYING
                - COST_OF_A_METRE * camera.position.distance(before.position)
        })
    }

    /// Adds the `whole` view of these ticks, or views of their halves if those show clearly more.
    fn divide(&self, ticks: Range<u32>, whole: Placement, views: &mut Vec<ShotView>) {
        const WORTH_A_CUT: f32 = 0.04;
        let middle = (ticks.start).midpoint(ticks.end.min(self.flight.last_flying_tick()));
        if whole.seen < 1.0 - WORTH_A_CUT && middle >= ticks.start + MIN_VIEW_TICKS {
            let (early, late) = (ticks.start..middle, middle..ticks.end);
            let first = self.wide(early.clone(), &views[views.len() - 1].camera);
            let second = self.wide(late.clone(), &first.camera);
            if first.seen.midpoint(second.seen) > whole.seen + WORTH_A_CUT {
                self.divide(early, first, views);
                return self.divide(late, second, views);
            }
        }
        views.push(ShotView {
            kind: ViewKind::Flight,
            start: ticks.start,
            camera: whole.camera,
        });
    }
}

/// Places all round a subject, within the room. `origin` is a place in the open near its middle.
fn eyes_round(world: &World, subject: &Subject, origin: Vec3) -> Vec<Vec3> {
    const BEARINGS: u32 = 16;
    /// As multiples of the subject's radius.
    const DISTANCES: [f32; 3] = [1.4, 2.1, 3.2];
    /// Metres up for each metre back.
    const SLOPES: [f32; 3] = [0.2, 0.5, 1.1];
    let spheres = subject.bodies.iter().chain(&subject.context);
    let corners =
        spheres.flat_map(|sphere| [sphere.centre - sphere.radius, sphere.centre + sphere.radius]);
    let (low, high) = (corners.chain(subject.points.iter().map(|(at, _)| *at)))
        .fold((origin, origin), |(low, high), at| {
            (low.min(at), high.max(at))
        });
    let (centre, radius) = (low.midpoint(high), (high - low).max_element() / 2.0);
    let ways = (0..BEARINGS).flat_map(|step| {
        let back = heading(step as f32 * TAU / BEARINGS as f32);
        SLOPES.map(|slope| (back + Vec3::Y * slope).normalize())
    });
    ways.flat_map(|way| DISTANCES.map(|far| centre + way * far * radius.max(BLAST_RADIUS)))
        .map(|wanted| within_room(world, origin, wanted))
        .collect()
}

/// A good view shows its subject large, with walls and lamps behind it rather than floor.
fn composition_score(subject: &Subject, camera: &Camera) -> f32 {
    let places = (subject.bodies.iter().map(|body| &body.centre))
        .chain(subject.points.iter().map(|(at, _)| at));
    let distances = places.map(|place| place.distance(camera.position));
    let (nearest, farthest) = distances.fold((f32::MAX, 1.0f32), |(min, max), metres| {
        (min.min(metres), max.max(metres))
    });
    -1.5 * (farthest * (camera.fov_y / 2.0).tan()).ln()
        - 1.5 * camera.pitch.abs()
        - 0.6 * (5.0 - nearest).max(0.0)
}

/// At most `count` of the points, evenly chosen, with the first and the last.
pub fn thinned<T: Copy>(points: &[T], count: usize) -> Vec<T> {
    match points.len() {
        all if all <= count => points.to_vec(),
        all => Vec::from_iter((0..count).map(|n| points[n * (all - 1) / (count - 1)])),
    }
}
