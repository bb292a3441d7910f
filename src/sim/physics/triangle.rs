//! Balls swept against triangles and points, and triangles cut by planes.

use glam::Vec3;

use super::geometry::{Contact, Sweep};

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
    corners: [Vec3; Self::MAX_CORNERS],
    count: usize,
}

impl Polygon {
    const MAX_CORNERS: usize = 10;

    pub fn from_triangle(triangle: [Vec3; 3]) -> Self {
        let mut corners = [Vec3::ZERO; Self::MAX_CORNERS];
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
            if kept.count < Self::MAX_CORNERS {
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

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn a_ball_is_stopped_by_an_edge_and_by_a_corner() {
        let triangle = [Vec3::ZERO, vec3(4.0, 0.0, 0.0), vec3(0.0, 0.0, 4.0)];
        let drop_at = |x, z| {
            cast_at_triangle(
                &Sweep {
                    from: vec3(x, 2.0, z),
                    travel: Vec3::NEG_Y * 4.0,
                    radius: 1.0,
                },
                triangle,
            )
        };
        // 0.6 m to the side, a ball of radius 1 touches with its centre 0.8 m up.
        assert!((drop_at(2.0, -0.6).unwrap().fraction - 0.3).abs() < 1e-5);
        assert!((drop_at(-0.36, -0.48).unwrap().fraction - 0.3).abs() < 1e-5);
        assert!(drop_at(-0.8, -0.8).is_none());
    }
}
