//! What keeps tanks and enemies out of walls and above the ground.
//!
//! To walls a body is an upright cylinder. It moves freely, then is pushed out of whatever it has
//! entered above the height that it can step over, which is what makes it slide.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::geometry::{Bounds, TOUCH_METRES, UprightBox, at_height};
use super::space::{Hit, Space};
use super::triangle::Polygon;

/// The tallest ledge that is driven over rather than into.
pub const STEP_METRES: f32 = 0.6;

/// An upright cylinder that stands on `position`.
#[derive(Clone, Copy)]
pub struct Body {
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Body {
    /// The least and the greatest corner of the part that walls stop.
    fn bounds(&self) -> Bounds {
        let reach = Vec2::splat(self.radius);
        (
            self.position + at_height(-reach, STEP_METRES),
            self.position + at_height(reach, self.height - 2.0 * TOUCH_METRES),
        )
    }

    /// Moves it until it is `clearance` from `point`.
    pub fn keep_from(&mut self, point: Vec2, clearance: f32) {
        let offset = self.position.xz() - point;
        let distance = offset.length();
        if distance < clearance && distance > 0.0 {
            self.position += at_height(offset * (clearance / distance - 1.0), 0.0);
        }
    }

    fn leave_box(&mut self, shape: UprightBox) {
        let (min, max) = self.bounds();
        if shape.top() > min.y && shape.bottom() < max.y {
            self.keep_from(shape.closest_point(self.position).xz(), self.radius);
        }
    }

    /// The nearest point of a triangle that is a wall to this body, if it is one.
    fn nearest_on_wall(&self, triangle: [Vec3; 3]) -> Option<Vec2> {
        let [a, b, c] = triangle;
        if (b - a).cross(c - a).try_normalize()?.y > Hit::LEVEL_NORMAL_Y {
            return None;
        }
        let (min, max) = self.bounds();
        let here = self.position.xz();
        let nearest_on_edge = |(start, end): (Vec3, Vec3)| {
            let edge = (end - start).xz();
            let along =
                (here - start.xz()).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
            start.xz() + edge * along.clamp(0.0, 1.0)
        };
        let part = Polygon::from_triangle(triangle)
            .cut(Vec3::Y, max.y)
            .cut(Vec3::NEG_Y, -min.y);
        part.edges().map(nearest_on_edge).min_by(|one, other| {
            one.distance_squared(here)
                .total_cmp(&other.distance_squared(here))
        })
    }

    /// Where it ends up once it is out of the room's walls, mesh, movers and blocks, and out of
    /// each of the boxes that are `off_limits`.
    pub fn push_out(
        mut self,
        space: Space,
        off_limits: impl Iterator<Item = Bounds> + Clone,
    ) -> Vec3 {
        // In a corner, leaving one wall can mean entering the other.
        const PASSES: usize = 3;
        for _ in 0..PASSES {
            let before = self.position;
            let (min, max) = self.bounds();
            for (_, block) in space.blocks.near(min, max) {
                self.leave_box(block.shape());
            }
            for bounds in off_limits.clone() {
                self.leave_box(UprightBox::between(bounds));
            }
            if let Some(point) = self.nearest_wall(space) {
                self.keep_from(point, self.radius);
            }
            let limit = space.level.size.xz() / 2.0 - self.radius;
            self.position = at_height(self.position.xz().min(limit).max(-limit), self.position.y);
            if self.position == before {
                break;
            }
        }
        self.position
    }

    /// Only the nearest pushes, or the seams of a flat wall would catch a body sliding along it.
    fn nearest_wall(&self, space: Space) -> Option<Vec2> {
        let (min, max) = self.bounds();
        let fixed = space
            .level
            .mesh
            .triangles_near(min, max)
            .map(|(_, triangle)| triangle);
        let moving = space.movers.near(min, max).flat_map(|(index, mover)| {
            let pose = space.movers.pose(index);
            let (middle, reach) = (pose.to_local(min.midpoint(max)), min.distance(max) / 2.0);
            let triangles = mover.mesh.triangles_near(middle - reach, middle + reach);
            triangles.map(move |(_, triangle)| triangle.map(|corner| pose.to_world(corner)))
        });
        let here = self.position.xz();
        // Triangles come in no fixed order, so the point itself settles a tie.
        let rank =
            |point: &Vec2| [point.distance_squared(here), point.x, point.y].map(f32::to_bits);
        fixed
            .chain(moving)
            .filter_map(|triangle| self.nearest_on_wall(triangle))
            .min_by_key(rank)
    }
}
