//! The flat faces of a room that a bot thinks of banking off.

use glam::Vec3;

use crate::sim::{Level, Side, bearing};

/// Rays are cast round each end of a shot, this far above it, to find a shaped room's walls.
const RAYS: u16 = 24;
const RAY_LIFT: Vec3 = Vec3::new(0.0, 2.0, 0.0);
const MAX_WALLS: usize = 5;

/// A plane that mirrors a shell.
#[derive(Clone, Copy)]
pub struct Wall {
    point: Vec3,
    /// Into the room.
    normal: Vec3,
}

impl Wall {
    pub fn of_box(level: &Level, side: Side) -> Wall {
        let normal = side.normal();
        let point = (Vec3::Y - normal) * level.size / 2.0;
        Wall { point, normal }
    }

    /// The ceiling over a point, taken to be level.
    pub fn above(level: &Level, point: Vec3) -> Wall {
        let top = Wall::of_box(level, Side::Ceiling);
        let roof = (level.interior.as_ref())
            .and_then(|_| level.cast_ray(point, point + Vec3::Y * level.size.y));
        roof.map_or(top, |hit| Wall {
            point: hit.position,
            ..top
        })
    }

    /// A box's four walls, or those of a shaped room that lead from one point to the other.
    pub fn between(level: &Level, from: Vec3, to: Vec3) -> Vec<Wall> {
        if level.interior.is_none() {
            let sides = [Side::North, Side::South, Side::East, Side::West];
            return sides.map(|side| Wall::of_box(level, side)).into();
        }
        let (from, to) = (from + RAY_LIFT, to + RAY_LIFT);
        let mut found: Vec<(f32, Wall)> = Vec::new();
        for (eye, ray) in [from, to]
            .into_iter()
            .flat_map(|eye| (0..RAYS).map(move |ray| (eye, ray)))
        {
            let way = bearing(360.0 * f32::from(ray) / f32::from(RAYS)) * level.size.length();
            let Some(hit) = level.cast_ray(eye, eye + Vec3::new(way.x, 0.0, way.y)) else {
                continue;
            };
            let wall = Wall {
                point: hit.position,
                normal: hit.normal.with_y(0.0).normalize_or_zero(),
            };
            if !found.iter().any(|(_, known)| known.is_like(wall)) {
                found.extend(
                    wall.path_metres(level, from, to)
                        .map(|metres| (metres, wall)),
                );
            }
        }
        found.sort_by(|one, other| one.0.total_cmp(&other.0));
        found
            .into_iter()
            .take(MAX_WALLS)
            .map(|(_, wall)| wall)
            .collect()
    }

    pub fn height(self) -> f32 {
        self.point.y
    }

    /// How far a point is in front of it.
    pub fn depth(self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }

    pub fn mirror(self, point: Vec3) -> Vec3 {
        point - self.normal * self.depth(point) * 2.0
    }

    fn is_like(self, other: Wall) -> bool {
        self.normal.dot(other.normal) > 0.99 && self.depth(other.point).abs() < 0.5
    }

    /// The length of a straight bank off it, if the wall is there and nothing else is in the way.
    fn path_metres(self, level: &Level, from: Vec3, to: Vec3) -> Option<f32> {
        const SLACK_METRES: f32 = 1.0;
        let [near, far] = [from, to].map(|point| self.depth(point));
        let image = self.mirror(to);
        let spot = from.lerp(image, near / (near + far));
        let reaches = |end: Vec3| {
            let hit = level.cast_ray(end, spot + (spot - end).normalize() * SLACK_METRES);
            hit.is_some_and(|hit| hit.position.distance(spot) <= SLACK_METRES)
        };
        (near > 0.0 && far > 0.0 && reaches(from) && reaches(to)).then(|| from.distance(image))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Interior, MaterialIndex};

    #[test]
    fn round_the_corner_of_an_l_only_the_outer_walls_lead_anywhere() {
        // The north-east quarter of a 40 m square is filled in.
        let mut level = Level::empty(Vec3::new(40.0, 10.0, 40.0));
        let (centre, size) = (Vec3::new(10.0, 5.0, -10.0), Vec3::new(20.0, 10.0, 20.0));
        level.mesh.add_box(centre, size, MaterialIndex::STONE);
        level.interior = Some(Interior::new(vec![Vec3::new(-10.0, 5.0, 10.0)], true, 10.0));
        let walls = Wall::between(
            &level,
            Vec3::new(-12.0, 1.0, -15.0),
            Vec3::new(15.0, 1.0, 12.0),
        );
        let mut normals = Vec::from_iter(
            walls
                .iter()
                .map(|wall| wall.normal.round().as_ivec3().to_array()),
        );
        normals.sort();
        // The south wall, and the west.
        assert_eq!(normals, [[0, 0, -1], [1, 0, 0]]);
    }
}
