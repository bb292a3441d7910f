//! The gorge: a bend between cliffs, whose faces are large and flat so that they can be banked off.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use crate::pack::Pack;
use crate::paint::Noise;
use crate::sculpt::GroundTriangle;
use crate::sculpt::building::{inset, lifted};

const HALF_SIZE_METRES: Vec2 = vec2(38.0, 30.0);
/// The foot of the western cliffs, from the spur round to the outside of the bend. The eastern
/// ones mirror them.
const FOOT: [[f32; 2]; 7] = [
    [-3.0, 5.0],
    [-14.0, -22.0],
    [-28.0, -22.0],
    [-33.0, -13.0],
    [-30.0, -1.0],
    [-19.0, 15.0],
    [-8.0, 22.0],
];
/// Every cliff can be seen from here, so the ground is made of triangles that fan out from it.
const ELBOW: Vec2 = vec2(0.0, 17.0);
/// Up the cliff: how far back each ring stands, its height, how much that varies, and the texture
/// of the band below it.
const TIERS: [(f32, f32, f32, &str); 5] = [
    (0.7, 0.6, 0.0, "dirt"),
    (0.9, 7.0, 1.2, "rock"),
    (1.9, 7.3, 1.2, "dirt"),
    (2.2, 12.5, 2.2, "rock"),
    (3.4, 13.2, 2.2, "dirt"),
];
/// Towers of rock: x, z, radius and height.
const STACKS: [[f32; 4]; 2] = [[-19.0, 3.0, 2.0, 9.5], [19.0, 3.0, 2.0, 8.0]];

#[derive(Default)]
struct Layers(Vec<(&'static str, Vec<GroundTriangle>)>);

impl Layers {
    /// A flat-shaded fan, counter-clockwise from the front.
    fn add(&mut self, texture: &'static str, corners: &[Vec3]) {
        let index = (self.0.iter().position(|(own, _)| *own == texture)).unwrap_or_else(|| {
            self.0.push((texture, Vec::new()));
            self.0.len() - 1
        });
        for pair in corners[1..].windows(2) {
            let [a, b, c] = [corners[0], pair[0], pair[1]];
            if let Some(normal) = (b - a).cross(c - a).try_normalize() {
                self.0[index]
                    .1
                    .push([a, b, c].map(|corner| (corner, normal)));
            }
        }
    }

    /// Between two rings of as many points.
    fn add_band(&mut self, texture: &'static str, lower: &[Vec3], upper: &[Vec3]) {
        for (here, next) in (0..lower.len()).map(|index| (index, (index + 1) % lower.len())) {
            self.add(
                texture,
                &[lower[here], upper[here], upper[next], lower[next]],
            );
        }
    }
}

fn add_cliffs(layers: &mut Layers) {
    let east = FOOT.iter().rev().map(|&[x, z]| vec2(-x, z));
    let foot = Vec::from_iter(FOOT.map(Vec2::from).into_iter().chain(east));
    let noise = Noise::new(11, 5, 4, 2);
    let mut lower = Vec::from_iter(foot.iter().map(|&point| lifted(point, 0.0)));
    for (index, &corner) in lower.iter().enumerate() {
        layers.add(
            "sand",
            &[lifted(ELBOW, 0.0), corner, lower[(index + 1) % lower.len()]],
        );
    }
    for (back, height, variation, texture) in TIERS {
        let ring = inset(&foot, back).into_iter().zip(&foot);
        let rise = |foot: &Vec2| height + variation * noise.at(foot / HALF_SIZE_METRES / 2.0);
        let upper = Vec::from_iter(ring.map(|(point, foot)| lifted(point, rise(foot))));
        layers.add_band(texture, &lower, &upper);
        lower = upper;
    }
    // The plateau runs out to the edges, and round their corners.
    let to_edge = |rim: &Vec3| {
        let way = rim.xz() - ELBOW;
        let reach = ((HALF_SIZE_METRES * way.signum() - ELBOW) / way).min_element();
        lifted(ELBOW + way * reach, 13.6)
    };
    let edge = Vec::from_iter(lower.iter().map(to_edge));
    layers.add_band("grass", &lower, &edge);
    for (index, &here) in edge.iter().enumerate() {
        let next = edge[(index + 1) % edge.len()];
        let corner = lifted((here + next).xz().signum() * HALF_SIZE_METRES, here.y);
        if (here - next).xz().abs().min_element() > 0.01 {
            layers.add("grass", &[here, corner, next]);
        }
    }
}

fn add_stack(layers: &mut Layers, [x, z, radius, height]: [f32; 4]) {
    const SIDES: usize = 5;
    let ring = |scale: f32, height: f32| {
        let corner =
            |side| Vec2::from_angle(side as f32 * std::f32::consts::TAU / SIDES as f32 + x);
        Vec::from_iter(
            (0..SIDES).map(|side| lifted(vec2(x, z) + corner(side) * radius * scale, height)),
        )
    };
    let rings = [
        ring(1.25, 0.0),
        ring(1.0, 0.5),
        ring(0.9, height - 1.4),
        ring(1.1, height - 1.0),
        ring(0.95, height),
    ];
    for (pair, texture) in rings.windows(2).zip(["dirt", "rock", "rock", "rock"]) {
        layers.add_band(texture, &pair[0], &pair[1]);
    }
    layers.add("grass", &Vec::from_iter(rings[4].iter().rev().copied()));
}

pub fn add(pack: &mut Pack) {
    let mut layers = Layers::default();
    add_cliffs(&mut layers);
    STACKS
        .into_iter()
        .for_each(|stack| add_stack(&mut layers, stack));
    pack.ground("gorge", &layers.0);
}
