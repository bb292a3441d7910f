//! Upright boxes and swept balls.
//!
//! Blocks and tanks only ever turn about the vertical axis, so most questions about them are
//! questions about rectangles on the floor. On the floor, a `Vec2` is (x, z).

use glam::{Vec2, Vec3, Vec3Swizzles};

/// The way that a yaw in degrees faces, on the floor.
pub fn bearing(yaw: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(yaw.to_radians());
    Vec2::new(-sin, -cos)
}

/// The yaw in degrees that faces along `direction`.
pub fn yaw_of(direction: Vec2) -> f32 {
    libm::atan2f(-direction.x, -direction.y).to_degrees()
}

/// The same angle, above -180 and up to 180 degrees.
pub fn wrap_degrees(angle: f32) -> f32 {
    angle - 360.0 * libm::ceilf((angle - 180.0) / 360.0)
}

/// A point on the floor, lifted to a height.
pub fn at_height(point: Vec2, y: f32) -> Vec3 {
    Vec3::new(point.x, y, point.y)
}

/// A ball that moves in a straight line. With no radius it is a ray.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub from: Vec3,
    pub travel: Vec3,
    pub radius: f32,
}

impl Sweep {
    pub fn at(&self, fraction: f32) -> Vec3 {
        self.from + self.travel * fraction
    }

    /// The least and the greatest corner of all that it passes through.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let to = self.at(1.0);
        (
            self.from.min(to) - self.radius,
            self.from.max(to) + self.radius,
        )
    }
}

/// Where a sweep first touches something.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// How much of the sweep came before it, from 0 to 1.
    pub fraction: f32,
    /// Points away from what was touched.
    pub normal: Vec3,
}

/// A box turned about the vertical axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UprightBox {
    pub centre: Vec3,
    pub half_size: Vec3,
    /// Its own x axis, on the floor.
    right: Vec2,
}

impl UprightBox {
    pub fn new(centre: Vec3, half_size: Vec3, yaw: f32) -> Self {
        Self::facing(centre, half_size, bearing(yaw))
    }

    /// `forward` has length 1.
    pub fn facing(centre: Vec3, half_size: Vec3, forward: Vec2) -> Self {
        Self {
            centre,
            half_size,
            right: forward.perp(),
        }
    }

    /// The unturned box from a least to a greatest corner.
    pub fn between((least, most): (Vec3, Vec3)) -> Self {
        Self::facing(least.midpoint(most), (most - least) / 2.0, Vec2::NEG_Y)
    }

    pub fn top(&self) -> f32 {
        self.centre.y + self.half_size.y
    }

    pub fn bottom(&self) -> f32 {
        self.centre.y - self.half_size.y
    }

    /// The same box, larger by `margin` on every side.
    pub fn grown(&self, margin: f32) -> Self {
        Self {
            half_size: self.half_size + margin,
            ..*self
        }
    }

    /// The least and the greatest corner of an unturned box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let reach = Vec3::new(
            self.reach_along(Vec2::X),
            self.half_size.y,
            self.reach_along(Vec2::Y),
        );
        (self.centre - reach, self.centre + reach)
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.turn_in(point - self.centre)
    }

    fn turn_in(&self, vector: Vec3) -> Vec3 {
        let flat = vector.xz();
        Vec3::new(flat.dot(self.right), vector.y, flat.dot(self.right.perp()))
    }

    fn turn_out(&self, vector: Vec3) -> Vec3 {
        at_height(
            self.right * vector.x + self.right.perp() * vector.z,
            vector.y,
        )
    }

    fn reach_along(&self, axis: Vec2) -> f32 {
        self.half_size.x * axis.dot(self.right).abs()
            + self.half_size.z * axis.dot(self.right.perp()).abs()
    }

    /// Whether a point of the floor is inside its footprint.
    pub fn covers(&self, point: Vec2) -> bool {
        let local = self.to_local(at_height(point, 0.0));
        local.xz().abs().cmple(self.half_size.xz()).all()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.to_local(point).abs().cmple(self.half_size).all()
    }

    pub fn closest_point(&self, point: Vec3) -> Vec3 {
        self.centre + self.turn_out(self.to_local(point).clamp(-self.half_size, self.half_size))
    }

    /// The widest gap between two footprints along any of their sides; negative if they overlap.
    pub fn footprint_gap(&self, other: &Self) -> f32 {
        let offset = (other.centre - self.centre).xz();
        [
            self.right,
            self.right.perp(),
            other.right,
            other.right.perp(),
        ]
        .into_iter()
        .map(|axis| offset.dot(axis).abs() - self.reach_along(axis) - other.reach_along(axis))
        .fold(f32::MIN, f32::max)
    }

    /// As `footprint_gap`, with height counted too.
    pub fn gap(&self, other: &Self) -> f32 {
        let vertical = (self.bottom() - other.top()).max(other.bottom() - self.top());
        vertical.max(self.footprint_gap(other))
    }

    /// The ball is treated as a cube that is turned like the box, which errs by less than its
    /// radius, at edges. A sweep that starts inside touches at once, unless it is on its way out.
    pub fn cast(&self, sweep: &Sweep) -> Option<Contact> {
        let from = self.to_local(sweep.from);
        let travel = self.turn_in(sweep.travel);
        let half_size = self.half_size + sweep.radius;
        let (start, end) = (from, from + travel);
        if (start.min(end).cmpgt(half_size) | start.max(end).cmplt(-half_size)).any() {
            return None;
        }
        let depth = half_size - from.abs();
        let (mut enter, mut leave, mut face) = (0.0, 1.0_f32, depth.min_position());
        for axis in (0..3).filter(|&axis| travel[axis] != 0.0) {
            let far_side = half_size[axis].copysign(travel[axis]);
            let near = (-far_side - from[axis]) / travel[axis];
            if near > enter {
                (enter, face) = (near, axis);
            }
            leave = leave.min((far_side - from[axis]) / travel[axis]);
        }
        let normal = Vec3::AXES[face] * from[face].signum();
        (enter <= leave && travel.dot(normal) < 0.0).then(|| Contact {
            fraction: enter,
            normal: self.turn_out(normal),
        })
    }
}

/// Sweeps a ball against both sides of a triangle: its face, then its edges and corners.
pub fn cast_at_triangle(sweep: &Sweep, corners: [Vec3; 3]) -> Option<Contact> {
    // A ray has no width to close the crack that rounding leaves between two triangles.
    const SEAM_METRES: f32 = 1e-4;
    let [a, b, c] = corners;
    let front = (b - a).cross(c - a).try_normalize()?;
    let normal = front * (sweep.from - a).dot(front).signum();
    let clearance = (sweep.from - a).dot(normal) - sweep.radius;
    let approach = -sweep.travel.dot(normal);
    if clearance > approach.max(0.0) {
        return None;
    }
    let edges = [(a, b), (b, c), (c, a)];
    if approach > 0.0 {
        let fraction = clearance.max(0.0) / approach;
        let point = sweep.at(fraction);
        let inside = |&(start, end): &(Vec3, Vec3)| {
            (end - start).cross(point - start).dot(front) >= -SEAM_METRES * start.distance(end)
        };
        if edges.iter().all(inside) {
            return Some(Contact { fraction, normal });
        }
    }
    if sweep.radius == 0.0 {
        return None;
    }
    let at_edges = edges.into_iter().filter_map(|(start, end)| {
        let edge = end - start;
        let offset = sweep.from - start;
        let contact = cast_at_point(
            offset.reject_from(edge),
            sweep.travel.reject_from(edge),
            sweep.radius,
        )?;
        let along = (sweep.at(contact.fraction) - start).dot(edge);
        (0.0..=edge.length_squared())
            .contains(&along)
            .then_some(contact)
    });
    let at_corners = corners
        .into_iter()
        .filter_map(|corner| cast_at_point(sweep.from - corner, sweep.travel, sweep.radius));
    at_edges
        .chain(at_corners)
        .min_by(|one, other| one.fraction.total_cmp(&other.fraction))
}

/// Where a ball that starts at `offset` from a point first touches it.
pub fn cast_at_point(offset: Vec3, travel: Vec3, radius: f32) -> Option<Contact> {
    let closing = -offset.dot(travel);
    let excess = offset.length_squared() - radius * radius;
    let discriminant = closing * closing - travel.length_squared() * excess;
    if closing <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let fraction = (excess / (closing + discriminant.sqrt())).max(0.0);
    let normal = (offset + travel * fraction).try_normalize()?;
    (fraction <= 1.0).then_some(Contact { fraction, normal })
}

/// A convex polygon: a triangle after as many as six cuts.
#[derive(Clone, Copy)]
pub struct Polygon {
    corners: [Vec3; Self::MOST_CORNERS],
    count: usize,
}

impl Polygon {
    const MOST_CORNERS: usize = 10;

    pub fn from_triangle(triangle: [Vec3; 3]) -> Self {
        let mut corners = [Vec3::ZERO; Self::MOST_CORNERS];
        corners[..3].copy_from_slice(&triangle);
        Self { corners, count: 3 }
    }

    pub fn corners(&self) -> &[Vec3] {
        &self.corners[..self.count]
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        (0..self.count).map(|index| (self.corners[index], self.corners[(index + 1) % self.count]))
    }

    /// The part where `point.dot(axis) <= limit`.
    pub fn cut(&self, axis: Vec3, limit: f32) -> Self {
        let mut kept = Self { count: 0, ..*self };
        let mut keep = |corner| {
            if kept.count < Self::MOST_CORNERS {
                kept.corners[kept.count] = corner;
                kept.count += 1;
            }
        };
        for (start, end) in self.edges() {
            let (start_over, end_over) = (start.dot(axis) - limit, end.dot(axis) - limit);
            if start_over <= 0.0 {
                keep(start);
            }
            if (start_over <= 0.0) != (end_over <= 0.0) {
                keep(start.lerp(end, start_over / (start_over - end_over)));
            }
        }
        kept
    }
}
