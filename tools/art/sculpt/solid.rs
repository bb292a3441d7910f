//! Convex solids, all made by stretching a skin over a row of rings. Metres, y up, facing -z.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::Finish;

#[derive(Clone)]
pub struct Face {
    /// Counter-clockwise from outside.
    pub corners: Vec<Vec3>,
    /// One for each corner.
    pub normals: Vec<Vec3>,
    pub normal: Vec3,
    pub finish: Finish,
    /// Part of a curved surface, whose edges should not show.
    pub curved: bool,
    pub hidden: bool,
}

impl Face {
    fn new(mut corners: Vec<Vec3>, inside: Vec3, finish: Finish) -> Option<Self> {
        corners.dedup_by(|a, b| a.abs_diff_eq(*b, 1e-5));
        let first = corners[0];
        corners.pop_if(|last| last.abs_diff_eq(first, 1e-5));
        let area: Vec3 = corners
            .windows(2)
            .map(|edge| (edge[0] - first).cross(edge[1] - first))
            .sum();
        let mut normal = area.try_normalize()?;
        if normal.dot(first - inside) < 0.0 {
            corners.reverse();
            normal = -normal;
        }
        Some(Self {
            normals: vec![normal; corners.len()],
            corners,
            normal,
            finish,
            curved: false,
            hidden: false,
        })
    }

    /// The same face on the model's other side. Its corners now run clockwise.
    pub fn reflected(&self) -> Self {
        let flip = |points: &[Vec3]| points.iter().map(|point| point.with_x(-point.x)).collect();
        Self {
            corners: flip(&self.corners),
            normals: flip(&self.normals),
            normal: self.normal.with_x(-self.normal.x),
            ..*self
        }
    }
}

#[derive(Clone)]
pub struct Solid {
    pub faces: Vec<Face>,
    /// Whether a mirror image stands on the other side of x = 0, sharing the skin.
    pub paired: bool,
}

impl Solid {
    /// Joins rings of equally many points, and caps the first and the last.
    pub fn loft(rings: &[Vec<Vec3>], finish: Finish) -> Self {
        let (points, sides) = (rings.concat(), rings[0].len());
        let inside = points.iter().sum::<Vec3>() / points.len() as f32;
        let mut outlines = vec![rings[0].clone(), rings[rings.len() - 1].clone()];
        for pair in rings.windows(2) {
            outlines.extend((0..sides).map(|side| {
                let next = (side + 1) % sides;
                vec![pair[0][side], pair[0][next], pair[1][next], pair[1][side]]
            }));
        }
        let faces = outlines
            .into_iter()
            .filter_map(|corners| Face::new(corners, inside, finish))
            .collect();
        Self {
            faces,
            paired: false,
        }
    }

    /// A side view of `(z, y)` points, stretched from one x to another.
    pub fn profile(outline: &[(f32, f32)], from_x: f32, to_x: f32, finish: Finish) -> Self {
        let ring = |x| outline.iter().map(|&(z, y)| vec3(x, y, z)).collect();
        Self::loft(&[ring(from_x), ring(to_x)], finish)
    }

    /// A plan of `(x, z)` points, repeated at each `(y, scale)`.
    pub fn tower(plan: &[(f32, f32)], levels: &[(f32, f32)], finish: Finish) -> Self {
        let ring = |&(y, scale): &(f32, f32)| {
            plan.iter()
                .map(|&(x, z)| vec3(x * scale, y, z * scale))
                .collect()
        };
        Self::loft(&levels.iter().map(ring).collect::<Vec<_>>(), finish)
    }

    pub fn cuboid(centre: [f32; 3], size: [f32; 3], finish: Finish) -> Self {
        let plan = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
        Self::tower(&plan, &[(-0.5, 1.0), (0.5, 1.0)], finish)
            .scaled(size)
            .moved(centre)
    }

    /// Turned about the y axis, through each `(y, radius)`.
    pub fn lathe(sides: i32, levels: &[(f32, f32)], finish: Finish) -> Self {
        let corner = |side| Vec2::from_angle((side as f32 + 0.5) / sides as f32 * TAU).into();
        Self::tower(&(0..sides).map(corner).collect::<Vec<_>>(), levels, finish)
    }

    /// A bar between two points, with a radius at each.
    pub fn rod(sides: i32, from: [f32; 3], to: [f32; 3], radii: [f32; 2], finish: Finish) -> Self {
        let (direction, length) = (Vec3::from(to) - Vec3::from(from)).normalize_and_length();
        let turn = Quat::from_rotation_arc(Vec3::Y, direction);
        Self::lathe(sides, &[(0.0, radii[0]), (length, radii[1])], finish)
            .transformed(Affine3A::from_rotation_translation(turn, from.into()))
    }

    pub fn ball(sides: i32, centre: [f32; 3], radius: f32, finish: Finish) -> Self {
        let bands = sides / 2;
        let level = |band| {
            let angle = band as f32 / bands as f32 * PI;
            (-angle.cos() * radius, angle.sin().max(0.0) * radius)
        };
        Self::lathe(sides, &(0..=bands).map(level).collect::<Vec<_>>(), finish)
            .moved(centre)
            .smooth()
    }

    /// A ball of radius 1 stretched to these radii.
    pub fn egg(sides: i32, centre: [f32; 3], radii: [f32; 3], finish: Finish) -> Self {
        Self::ball(sides, [0.0; 3], 1.0, finish)
            .scaled(radii)
            .moved(centre)
    }

    fn transformed(mut self, transform: Affine3A) -> Self {
        let for_normals = transform.matrix3.inverse().transpose();
        for face in &mut self.faces {
            for corner in &mut face.corners {
                *corner = transform.transform_point3(*corner);
            }
            for normal in face.normals.iter_mut().chain([&mut face.normal]) {
                *normal = for_normals.mul_vec3(*normal).normalize();
            }
        }
        self
    }

    pub fn moved(self, offset: [f32; 3]) -> Self {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    pub fn scaled(self, scale: [f32; 3]) -> Self {
        self.transformed(Affine3A::from_scale(scale.into()))
    }

    /// Turned about an axis through the origin.
    pub fn turned(self, axis: Vec3, degrees: f32) -> Self {
        self.transformed(Affine3A::from_axis_angle(axis, degrees.to_radians()))
    }

    pub fn pair(self) -> Self {
        Self {
            paired: true,
            ..self
        }
    }

    /// Gives another finish to the faces that look roughly this way.
    pub fn facing(mut self, direction: Vec3, finish: Finish) -> Self {
        for face in self
            .faces
            .iter_mut()
            .filter(|face| face.normal.dot(direction) > 0.9)
        {
            face.finish = finish;
        }
        self
    }

    /// Leaves out the faces that look roughly this way, where nobody will see them.
    pub fn without(mut self, direction: Vec3) -> Self {
        for face in &mut self.faces {
            face.hidden |= face.normal.dot(direction) > 0.9;
        }
        self
    }

    /// Blends the normals of faces that meet at a shallow angle.
    pub fn smooth(mut self) -> Self {
        let faceted = self.faces.clone();
        for face in &mut self.faces {
            for (corner, normal) in face.corners.iter().zip(&mut face.normals) {
                let touches =
                    |other: &&Face| other.corners.iter().any(|at| at.abs_diff_eq(*corner, 1e-4));
                let neighbours = faceted.iter().filter(touches).map(|other| other.normal);
                *normal = neighbours
                    .filter(|other| other.dot(face.normal) > 0.4)
                    .sum::<Vec3>()
                    .normalize();
                face.curved |= normal.dot(face.normal) < 0.999;
            }
        }
        self
    }

    /// No more than the distance to the solid or its twin; negative inside.
    pub fn distance(&self, at: Vec3) -> f32 {
        let to = |at: Vec3| {
            self.faces
                .iter()
                .map(|face| face.normal.dot(at - face.corners[0]))
                .fold(f32::MIN, f32::max)
        };
        if self.paired {
            to(at).min(to(at.with_x(-at.x)))
        } else {
            to(at)
        }
    }
}
