//! Turns the aids into dots in the air and marks on the ground.

use glam::{Vec3, Vec4};

use super::forecast::{Forecast, SHORT_ARC_METRES};
use crate::render::Camera;
use crate::sim::{Hit, Struck, Tank, World};
use crate::view::flight::Flight;
use crate::view::sight::obstacles;
use crate::view::stage::{Dot, Marks, Patch, PatchShape};

pub const DOT_SPACING_METRES: f32 = 0.85;
const DASH_SPACING_METRES: f32 = 1.25;
const ARC_COLOR: Vec3 = Vec3::new(1.0, 0.92, 0.35);
const LATER_ARC_COLOR: Vec3 = Vec3::new(0.5, 1.0, 0.6);
const DANGER_COLOR: Vec3 = Vec3::new(1.0, 0.25, 0.18);
const LAST_SHOT_COLOR: Vec3 = Vec3::new(0.25, 0.62, 1.0);
/// Before the wall that turns it, and after.
const BEARING_COLORS: [Vec4; 2] = [
    Vec4::new(1.0, 0.98, 0.9, 1.0),
    Vec4::new(1.0, 0.72, 0.22, 0.9),
];
const SHADOW_COLOR: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.5);

/// One step of the bearing, on the ground under it.
#[derive(Clone, Copy)]
pub struct Dash {
    pub ground: Hit,
    pub direction: Vec3,
    /// It comes after the wall.
    pub is_turned: bool,
}

/// The bearing as it lies on the room's own ground, under any blocks.
pub fn dashes(world: &World, bearing: &[Vec3]) -> Vec<Dash> {
    let mut dashes = Vec::new();
    for (index, leg) in bearing.windows(2).enumerate() {
        let first = if index == 0 { Tank::SIZE.z * 0.8 } else { 0.7 };
        for above in spaced(leg.iter().copied(), first, DASH_SPACING_METRES) {
            let ground = world.level.cast_ray(above, above.with_y(-1.0));
            dashes.extend(ground.map(|ground| Dash {
                ground,
                direction: (leg[1] - leg[0]).normalize(),
                is_turned: index > 0,
            }));
        }
    }
    dashes
}

pub struct MarkBuilder<'a> {
    pub world: &'a World,
    pub camera: &'a Camera,
    pub marks: Marks,
}

impl MarkBuilder<'_> {
    /// The path of a shot that is over, or of one in the air as far as it has come. It is left out
    /// where the `arc` lies on it.
    pub fn add_path(&mut self, flight: &Flight, arc: &[Vec3]) {
        /// The dots keep this many ticks behind a shell, clear of its glow.
        const LAG_TICKS: u32 = 5;
        const ON_ARC_METRES: f32 = 0.32;
        let size = if flight.is_over { 0.28 } else { 0.32 };
        for track in &flight.tracks {
            let points = track.points.iter();
            let shown =
                points.take_while(|(tick, _)| flight.is_over || tick + LAG_TICKS < flight.ticks);
            for position in spaced(shown.map(|(_, at)| *at), 0.0, DOT_SPACING_METRES) {
                if arc.iter().all(|at| at.distance(position) > ON_ARC_METRES) {
                    self.add_dot(position, size, LAST_SHOT_COLOR);
                }
            }
        }
    }

    pub fn add_bearing(&mut self, dashes: &[Dash]) {
        for dash in dashes {
            let color = BEARING_COLORS[usize::from(dash.is_turned)];
            self.add_patch(&dash.ground, dash.direction, PatchShape::Arrow, 0.8, color);
        }
    }

    /// The dots start `march_metres` along each arc.
    pub fn add_forecast(&mut self, forecast: &Forecast, march_metres: f32) {
        let color = match forecast.endangered {
            Some(_) => DANGER_COLOR,
            None => ARC_COLOR,
        };
        for arc in &forecast.arcs {
            let color = if arc.is_later { LATER_ARC_COLOR } else { color };
            let points = arc.points.iter().copied();
            for position in spaced(points, march_metres, DOT_SPACING_METRES) {
                self.add_dot(position, 0.33, color);
                if let Some(ground) = self.world.cast_ray(position, position.with_y(-1.0)) {
                    self.add_patch(&ground, Vec3::X, PatchShape::Spot, 0.6, SHADOW_COLOR);
                }
            }
        }
        if let Some(hit) = &forecast.first_bounce {
            let along = hit.normal.any_orthonormal_vector();
            self.add_patch(hit, along, PatchShape::Ring, 1.5, color.extend(1.0));
        }
        self.marks.highlighted.extend(&forecast.blocks);
    }

    /// Fades the blocks that hide the active tank's barrel or the start of its `arc`. The cameras
    /// avoid them where they can, but a block may lie on the tank or hang over the arc.
    pub fn fade_obstacles(&mut self, arc: &[Vec3]) {
        let tank = &self.world.tanks[self.world.active_tank];
        let start = arc
            .iter()
            .copied()
            .take_while(|at| at.distance(arc[0]) <= SHORT_ARC_METRES);
        for point in [tank.pivot(), tank.muzzle()].into_iter().chain(start) {
            for hit in obstacles(self.world, point, self.camera.position) {
                if let Struck::Block(key) = hit.struck
                    && !self.marks.faded.contains(&key)
                {
                    self.marks.faded.push(key);
                }
            }
        }
    }

    fn add_dot(&mut self, position: Vec3, size: f32, color: Vec3) {
        self.marks.dots.push(Dot {
            position,
            size: size * self.enlargement(position),
            color,
        });
    }

    fn add_patch(&mut self, on: &Hit, along: Vec3, shape: PatchShape, size: f32, color: Vec4) {
        self.marks.patches.push(Patch {
            position: on.position,
            normal: on.normal,
            along,
            size: size * self.enlargement(on.position),
            shape,
            color,
        });
    }

    /// Far marks shrink less than they should, so that they show from above too.
    fn enlargement(&self, position: Vec3) -> f32 {
        /// Where the picture is this many metres high, a mark has its own size.
        const USUAL_VIEW_METRES: f32 = 14.0;
        let view_metres = self.camera.position.distance(position) / self.camera.focal_pixels(1.0);
        (view_metres / USUAL_VIEW_METRES).sqrt()
    }
}

/// Evenly spaced places on a path, from `first` metres along it.
pub fn spaced(path: impl Iterator<Item = Vec3> + Clone, first: f32, spacing: f32) -> Vec<Vec3> {
    let (mut places, mut along) = (Vec::new(), first);
    for (from, to) in path.clone().zip(path.skip(1)) {
        let length = from.distance(to);
        while along < length {
            places.push(from.lerp(to, along / length));
            along += spacing;
        }
        along -= length;
    }
    places
}
