//! Lays any triangles out flat, so that a grid of luxels can be put over them.
//!
//! A chart is a connected patch of triangles that all face roughly one way, so that they can be
//! pressed onto one plane without overlapping. Each gets a lightmap of its own; with no atlas
//! there is no packing, and no light bleeds from one to the next.

use std::collections::HashMap;

use glam::{Vec2, Vec3};

use crate::render::Vertex;

/// A triangle joins a chart if it leans less than 55 degrees from the first.
const MIN_ALIGNMENT: f32 = 0.57;

/// How far a luxel is moved in from an edge and out from its surface, to be clear of both.
const CLEARANCE_METRES: f32 = 0.02;

/// The place on a surface that a luxel stands for. Unused luxels have no normal.
#[derive(Clone, Copy, Default)]
pub struct SurfacePoint {
    pub position: Vec3,
    pub normal: Vec3,
}

pub struct Chart {
    pub triangles: Vec<[Vertex; 3]>,
    pub width: usize,
    pub height: usize,
    pub points: Vec<SurfacePoint>,
}

/// The direction of a triangle's front, with twice its area as its length.
pub fn facing([a, b, c]: &[Vertex; 3]) -> Vec3 {
    (b.position - a.position).cross(c.position - a.position)
}

pub fn unwrap(triangles: &[[Vertex; 3]], luxel_metres: f32) -> Vec<Chart> {
    let place = |vertex: &Vertex| vertex.position.to_array().map(f32::to_bits);
    let mut meeting: HashMap<_, Vec<usize>> = HashMap::new();
    for (index, triangle) in triangles.iter().enumerate() {
        for vertex in triangle {
            meeting.entry(place(vertex)).or_default().push(index);
        }
    }
    let normals: Vec<_> = triangles
        .iter()
        .map(|t| facing(t).normalize_or_zero())
        .collect();
    let mut is_taken: Vec<_> = normals.iter().map(|&normal| normal == Vec3::ZERO).collect();
    // The most level first, so that hilly ground is pressed straight down into one chart.
    let mut seeds: Vec<_> = (0..triangles.len()).collect();
    seeds.sort_by(|&a, &b| normals[b].y.total_cmp(&normals[a].y));

    let mut charts = Vec::new();
    for seed in seeds {
        if std::mem::replace(&mut is_taken[seed], true) {
            continue;
        }
        let (mut members, mut visited) = (vec![seed], 0);
        while let Some(&member) = members.get(visited) {
            visited += 1;
            for &other in triangles[member]
                .iter()
                .flat_map(|vertex| &meeting[&place(vertex)])
            {
                if !is_taken[other] && normals[other].dot(normals[seed]) > MIN_ALIGNMENT {
                    is_taken[other] = true;
                    members.push(other);
                }
            }
        }
        // In their first order, the two halves of a rectangle stay together.
        members.sort_unstable();
        let members = members
            .into_iter()
            .map(|member| triangles[member])
            .collect();
        charts.push(Chart::new(members, normals[seed], luxel_metres));
    }
    charts
}

/// Two unit directions in the plane with this normal, the first of them level.
pub fn plane_axes(normal: Vec3) -> (Vec3, Vec3) {
    let right = match normal.y.abs() < 0.99 {
        true => Vec3::Y.cross(normal),
        false => Vec3::X.reject_from(normal),
    };
    (right.normalize(), normal.cross(right.normalize()))
}

impl Chart {
    fn new(mut triangles: Vec<[Vertex; 3]>, normal: Vec3, luxel_metres: f32) -> Self {
        const MAX_LUXELS_ACROSS: f32 = 1024.0;
        let (right, up) = plane_axes(normal);
        let flat = |vertex: &Vertex| Vec2::new(vertex.position.dot(right), vertex.position.dot(up));
        let low = triangles
            .as_flattened()
            .iter()
            .map(flat)
            .fold(Vec2::MAX, Vec2::min);
        let high = triangles
            .as_flattened()
            .iter()
            .map(flat)
            .fold(Vec2::MIN, Vec2::max);
        let size = (high - low).max(Vec2::splat(1e-4));
        let steps = (size / luxel_metres)
            .ceil()
            .min(Vec2::splat(MAX_LUXELS_ACROSS));
        for vertex in triangles.as_flattened_mut() {
            vertex.lightmap_uv = (flat(vertex) - low) / size * steps;
        }

        let (width, height) = (steps.x as usize + 1, steps.y as usize + 1);
        let mut points = vec![SurfacePoint::default(); width * height];
        let mut misses = vec![f32::MAX; points.len()];
        // The renderer may read anywhere in the rectangle round a triangle. A luxel there that no
        // triangle covers takes the nearest place on one.
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|vertex| vertex.lightmap_uv);
            let (first, last) = (a.min(b).min(c).floor(), a.max(b).max(c).ceil().min(steps));
            for y in first.y as usize..=last.y as usize {
                for x in first.x as usize..=last.x as usize {
                    let (index, luxel) = (y * width + x, Vec2::new(x as f32, y as f32));
                    if misses[index] < 1e-6 {
                        continue;
                    }
                    let shares = nearest_shares([a, b, c], luxel);
                    let miss = luxel.distance_squared(a * shares.x + b * shares.y + c * shares.z);
                    if miss < misses[index] {
                        (misses[index], points[index]) = (miss, SurfacePoint::on(triangle, shares));
                    }
                }
            }
        }
        Self {
            triangles,
            width,
            height,
            points,
        }
    }
}

impl SurfacePoint {
    fn on([a, b, c]: &[Vertex; 3], shares: Vec3) -> Self {
        let blend = |a: Vec3, b: Vec3, c: Vec3| a * shares.x + b * shares.y + c * shares.z;
        let position = blend(a.position, b.position, c.position);
        let normal = blend(a.normal, b.normal, c.normal).normalize_or(Vec3::Y);
        let middle = (a.position + b.position + c.position) / 3.0;
        Self {
            position: position.move_towards(middle, CLEARANCE_METRES) + normal * CLEARANCE_METRES,
            normal,
        }
    }
}

/// The share of each corner in the point of a triangle that is nearest to `point`.
fn nearest_shares(corners: [Vec2; 3], point: Vec2) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let shares = areas / areas.element_sum();
    if shares.cmpge(Vec3::ZERO).all() {
        return shares;
    }
    let mut nearest = (f32::MAX, Vec3::X);
    for (from, to, start, end) in [
        (a, b, Vec3::X, Vec3::Y),
        (b, c, Vec3::Y, Vec3::Z),
        (c, a, Vec3::Z, Vec3::X),
    ] {
        let along = (from.dot(from - to) / from.distance_squared(to)).clamp(0.0, 1.0);
        let distance = from.lerp(to, along).length_squared();
        if distance < nearest.0 {
            nearest = (distance, start.lerp(end, along));
        }
    }
    nearest.1
}
