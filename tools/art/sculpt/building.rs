//! Rooms that are not boxes, built from flat faces that wear the pack's ordinary textures.
//!
//! An outline is a list of (x, z) that runs east, south, west, north round the space that its
//! faces look into. Every face is seen from one side only, so a camera outside looks straight in.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine3A, Vec2, Vec3, vec2};

use super::obj::TexturedTriangle;

/// A texture, and the metres that it covers.
pub type Covering = (&'static str, f32);

/// Triangles, by texture.
#[derive(Default)]
pub struct Faces(pub BTreeMap<&'static str, Vec<TexturedTriangle>>);

/// One side of an outline, from its left end to its right.
#[derive(Clone, Copy)]
pub struct Wall(pub Vec2, pub Vec2);

pub fn lifted(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

pub fn ring(outline: &[Vec2], height: f32) -> Vec<Vec3> {
    outline.iter().map(|&point| lifted(point, height)).collect()
}

/// The middle of its first side is due east.
pub fn ellipse(radii: Vec2, sides: usize) -> Vec<Vec2> {
    let corner = |index| Vec2::from_angle((index as f32 - 0.5) * TAU / sides as f32) * radii;
    (0..sides).map(corner).collect()
}

pub fn circle(radius: f32, sides: usize) -> Vec<Vec2> {
    ellipse(Vec2::splat(radius), sides)
}

/// The same outline, looking the other way: a column in place of a room.
pub fn reversed<T: Copy>(outline: &[T]) -> Vec<T> {
    outline.iter().rev().copied().collect()
}

/// An outline moved the way that it looks, with its sides kept parallel.
pub fn inset(outline: &[Vec2], metres: f32) -> Vec<Vec2> {
    let count = outline.len();
    let normal = |side: usize| {
        (outline[(side + 1) % count] - outline[side % count])
            .normalize()
            .perp()
    };
    let corner = |index: usize| {
        let (before, after) = (normal(index + count - 1), normal(index));
        outline[index] + (before + after) * metres / (1.0 + before.dot(after))
    };
    (0..count).map(corner).collect()
}

pub fn walls(outline: &[Vec2]) -> impl Iterator<Item = Wall> {
    (0..outline.len()).map(|index| Wall(outline[index], outline[(index + 1) % outline.len()]))
}

impl Wall {
    pub fn length(self) -> f32 {
        self.0.distance(self.1)
    }

    pub fn normal(self) -> Vec3 {
        lifted((self.1 - self.0).normalize().perp(), 0.0)
    }

    /// The point this far to the right of its middle.
    pub fn at(self, right: f32, height: f32) -> Vec3 {
        let way = (self.1 - self.0).normalize();
        lifted(self.0.midpoint(self.1) + way * right, height)
    }

    /// In equal parts, each about this wide.
    pub fn bays(self, metres: f32) -> impl Iterator<Item = Wall> {
        let count = (self.length() / metres).round().max(1.0);
        let end = move |index: usize| self.0.lerp(self.1, index as f32 / count);
        (0..count as usize).map(move |index| Wall(end(index), end(index + 1)))
    }

    fn rectangle(self, width: f32, [bottom, top]: [f32; 2], out: f32) -> [Vec3; 4] {
        [(-0.5, bottom), (0.5, bottom), (0.5, top), (-0.5, top)]
            .map(|(side, height)| self.at(side * width, height) + self.normal() * out)
    }
}

impl Faces {
    /// A fan from the first corner, counter-clockwise from the front.
    fn polygon(&mut self, texture: &'static str, corners: &[(Vec3, Vec2)]) {
        for pair in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], pair[0], pair[1]];
            if let Some(normal) = (b.0 - a.0).cross(c.0 - a.0).try_normalize() {
                let triangle = [a, b, c].map(|(position, uv)| (position, uv, normal));
                self.0.entry(texture).or_default().push(triangle);
            }
        }
    }

    /// A flat polygon, all of which can be seen from its first corner. Its texture is upright.
    pub fn sheet(&mut self, (texture, metres): Covering, corners: &[Vec3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        let right = Vec3::Y.cross(normal.normalize()).normalize_or(Vec3::X);
        let down = right.cross(normal.normalize());
        let mapped = |&at: &Vec3| (at, vec2(at.dot(right), at.dot(down)) / metres);
        self.polygon(texture, &Vec::from_iter(corners.iter().map(mapped)));
    }

    /// A quadrilateral from its bottom left corner, with its texture this many times across and up.
    pub fn panel(&mut self, texture: &'static str, corners: [Vec3; 4], repeats: Vec2) {
        let uvs = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| uv * repeats);
        self.polygon(texture, &Vec::from_iter(corners.into_iter().zip(uvs)));
    }

    pub fn floor(&mut self, covering: Covering, outline: &[Vec2], height: f32) {
        let mut corners = ring(outline, height);
        corners[1..].reverse();
        self.sheet(covering, &corners);
    }

    pub fn ceiling(&mut self, covering: Covering, outline: &[Vec2], height: f32) {
        self.sheet(covering, &ring(outline, height));
    }

    /// Between two rings of as many points. From an outer ring to an inner one, it looks down.
    pub fn band(&mut self, covering: Covering, from: &[Vec3], to: &[Vec3]) {
        for (here, next) in (0..from.len()).map(|index| (index, (index + 1) % from.len())) {
            self.sheet(covering, &[from[here], from[next], to[next], to[here]]);
        }
    }

    /// Upright all round an outline, with a texture that runs on round its corners.
    pub fn walls(&mut self, (texture, metres): Covering, outline: &[Vec2], heights: [f32; 2]) {
        let mut along = 0.0;
        for wall in walls(outline) {
            let corners = wall.rectangle(wall.length(), heights, 0.0);
            let ends = [0.0, wall.length(), wall.length(), 0.0];
            let mapped = |(at, end): (Vec3, f32)| (at, vec2(along + end, -at.y) / metres);
            let corners = Vec::from_iter(corners.into_iter().zip(ends).map(mapped));
            self.polygon(texture, &corners);
            along += wall.length();
        }
    }

    /// A tunnel along x, closed at both ends. Its section is (z, y), from the north wall's foot
    /// over to the south's, and `covering` is asked for each stretch of that.
    pub fn tunnel(
        &mut self,
        section: &[Vec2],
        half_length: f32,
        ends: Covering,
        covering: impl Fn(usize) -> Covering,
    ) {
        let [west, east] = [-half_length, half_length].map(|x| arch(section, x));
        for index in 0..section.len() - 1 {
            let corners = [west[index], east[index], east[index + 1], west[index + 1]];
            self.sheet(covering(index), &corners);
        }
        self.sheet(ends, &west);
        self.sheet(ends, &reversed(&east));
    }

    /// A beam that lies on a surface. Its sides are bevelled, so that it too vanishes from behind.
    pub fn rib(&mut self, covering: Covering, [from, to]: [Vec3; 2], normal: Vec3, width: f32) {
        let (texture, metres) = covering;
        let across = normal.cross(to - from).normalize() * width;
        let out = (to - from).cross(across).normalize() * width * 0.3;
        for pair in bevelled(across, out).windows(2) {
            let corners = [from + pair[0], to + pair[0], to + pair[1], from + pair[1]];
            self.panel(texture, corners, vec2(from.distance(to), width) / metres);
        }
    }

    /// Ribs along a line that bends, on the side of it where `inside` is.
    pub fn ribs(&mut self, covering: Covering, line: &[Vec3], inside: Vec3, width: f32) {
        for pair in line.windows(2) {
            self.rib(covering, [pair[0], pair[1]], inside - pair[0], width);
        }
    }

    /// A pilaster, bevelled as a rib is. `size` is its width and its height.
    pub fn pier(&mut self, covering: Covering, foot: Vec3, normal: Vec3, size: Vec2) {
        let right = Vec3::Y.cross(normal) * size.x;
        let out = normal * size.x * 0.3;
        for pair in bevelled(right, out).windows(2) {
            let [left, right] = [pair[0], pair[1]].map(|corner| foot + corner);
            let up = Vec3::Y * size.y;
            self.sheet(covering, &[left, right, right + up, left + up]);
        }
    }

    /// A picture in the middle of a wall, such as a window.
    pub fn hang(&mut self, texture: &'static str, wall: Wall, width: f32, heights: [f32; 2]) {
        self.panel(texture, wall.rectangle(width, heights, 0.09), Vec2::ONE);
    }

    /// A row of whole, square tiles along a wall.
    pub fn course(&mut self, texture: &'static str, wall: Wall, heights: [f32; 2]) {
        let tiles = (wall.length() / (heights[1] - heights[0])).round().max(1.0);
        let corners = wall.rectangle(wall.length(), heights, 0.05);
        self.panel(texture, corners, vec2(tiles, 1.0));
    }

    /// A lamp on a surface. Its light belongs about a metre out from here.
    pub fn sconce(&mut self, texture: &'static str, at: Vec3, normal: Vec3) {
        let right = Vec3::Y.cross(normal);
        let corners = |size: f32, out: f32| {
            [(-0.35, -0.55), (0.35, -0.55), (0.35, 0.55), (-0.35, 0.55)]
                .map(|(x, y)| at + (right * x + Vec3::Y * y) * size + normal * out)
        };
        self.panel(texture, corners(1.0, 0.25), Vec2::ONE);
        self.band(("girder", 1.0), &corners(1.5, 0.0), &corners(1.0, 0.25));
    }

    /// The foot of the walls from outside, which is all of them that a camera there sees.
    pub fn kerb(&mut self, covering: Covering, outline: &[Vec2]) {
        const METRES: f32 = 1.2;
        let [near, far] = [-0.05, -METRES].map(|by| inset(outline, by));
        self.band(covering, &ring(&near, METRES), &ring(&far, METRES));
        self.walls(covering, &reversed(&far), [0.0, METRES]);
    }

    /// A closed box, seen from outside.
    pub fn cuboid(&mut self, covering: Covering, size: Vec3, place: Affine3A) {
        let mut local = Faces::default();
        let outline = rectangle(vec2(size.x, size.z) / 2.0);
        local.walls(covering, &reversed(&outline), [-size.y / 2.0, size.y / 2.0]);
        local.floor(covering, &outline, size.y / 2.0);
        local.ceiling(covering, &outline, -size.y / 2.0);
        let placed = |(at, uv, normal)| {
            (
                place.transform_point3(at),
                uv,
                place.transform_vector3(normal),
            )
        };
        let triangles = local.0.into_values().flatten();
        (self.0.entry(covering.0).or_default())
            .extend(triangles.map(|corners| corners.map(placed)));
    }
}

/// The section of a rib or a pier.
fn bevelled(across: Vec3, out: Vec3) -> [Vec3; 4] {
    [
        -0.8 * across,
        out - across / 2.0,
        out + across / 2.0,
        0.8 * across,
    ]
}

/// Its sides are the north, east, south and west, in that order.
pub fn rectangle(half: Vec2) -> [Vec2; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| Vec2::from(corner) * half)
}

/// A tunnel's section, at a place along it.
pub fn arch(section: &[Vec2], x: f32) -> Vec<Vec3> {
    (section.iter().map(|point| Vec3::new(x, point.y, point.x))).collect()
}
