//! Upright boxes and swept balls.
//!
//! Blocks and tanks only ever turn about the vertical axis, so most questions about them are
//! questions about rectangles on the floor. On the floor, a `Vec2` is (x, z).

use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

/// Surfaces this close are touching.
pub const TOUCH_METRES: f32 = 2e-3;

/// The least and the greatest corner of an unturned box.
pub type Bounds = (Vec3, Vec3);

/// Whether two boxes overlap or touch.
pub fn bounds_meet((low, high): Bounds, (min, max): Bounds) -> bool {
    low.cmple(max).all() && high.cmpge(min).all()
}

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

/// A velocity turned to its own left by some degrees.
pub fn veered(velocity: Vec3, degrees: f32) -> Vec3 {
    let overhead = Vec3::Y
        .reject_from(velocity)
        .try_normalize()
        .unwrap_or(Vec3::Z);
    Quat::from_axis_angle(overhead, degrees.to_radians()) * velocity
}

/// A velocity after a bounce that takes nothing from it. One that is already leaving is kept.
pub fn mirrored(velocity: Vec3, normal: Vec3) -> Vec3 {
    velocity - normal * (2.0 * velocity.dot(normal).min(0.0))
}

/// A ball that moves in a straight line. With no radius it is a ray.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    pub from: Vec3,
    pub travel: Vec3,
    pub radius: f32,
}

impl Sweep {
    pub fn ray(from: Vec3, to: Vec3) -> Sweep {
        Sweep {
            from,
            travel: to - from,
            radius: 0.0,
        }
    }

    pub fn at(&self, fraction: f32) -> Vec3 {
        self.from + self.travel * fraction
    }

    /// The least and the greatest corner of all that it passes through.
    pub fn bounds(&self) -> Bounds {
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
    pub fn between((min, max): Bounds) -> Self {
        Self::facing(min.midpoint(max), (max - min) / 2.0, Vec2::NEG_Y)
    }

    /// A box with no size.
    pub fn point(position: Vec3) -> Self {
        Self::new(position, Vec3::ZERO, 0.0)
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

    /// The space from its underside down to the floor. It is a hair narrower, so that what only
    /// brushes the sides is not taken for support.
    pub fn column_under(&self) -> Self {
        let mut column = self.grown(-TOUCH_METRES / 2.0);
        column.centre.y = self.bottom() / 2.0;
        column.half_size.y = self.bottom() / 2.0 + TOUCH_METRES;
        column
    }

    /// The least and the greatest corner of an unturned box round it.
    pub fn bounds(&self) -> Bounds {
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
        self.vertical_gap(other).max(self.footprint_gap(other))
    }

    /// Whether `gap` would be less than this. Most of a stack is ruled out by height alone.
    pub fn is_within(&self, gap: f32, other: &Self) -> bool {
        self.vertical_gap(other) < gap && self.footprint_gap(other) < gap
    }

    fn vertical_gap(&self, other: &Self) -> f32 {
        (self.bottom() - other.top()).max(other.bottom() - self.top())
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
