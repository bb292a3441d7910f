//! The view that shows a whole puzzle at a glance, as a model with its near walls taken off.

use glam::Vec3;

use super::placement::Subject;
use super::safe_area::SafeArea;
use crate::render::Camera;
use crate::sim::{World, bearing};
use crate::view::sphere::Sphere;

/// Degrees round from straight behind the player, and up. The best come first.
const TURNS: [f32; 6] = [28.0, -28.0, 55.0, -55.0, 85.0, -85.0];
const RISES: [f32; 3] = [27.0, 40.0, 56.0];

pub fn portrait(world: &World, area: SafeArea) -> Camera {
    let tanks = Vec::from_iter(
        world
            .tanks
            .iter()
            .map(|tank| Sphere::new(tank.centre(), 3.0)),
    );
    let discs = (world.gadgets().discs()).map(|(_, disc)| Sphere::new(disc.position, disc.radius));
    let subject = Subject {
        points: Vec::from_iter(tanks.iter().map(|tank| (tank.centre + Vec3::Y, world))),
        bodies: tanks.clone(),
        context: discs.collect(),
        narrowest_fov: 0.55,
    };
    let middle = tanks[0].centre.midpoint(tanks[tanks.len() - 1].centre);
    let spread = tanks.iter().map(|tank| tank.centre.distance(middle));
    let metres = 14.0 + 1.6 * spread.fold(0.0, f32::max);
    let eye = |rise: f32, turn: f32| {
        let (way, (up, out)) = (bearing(180.0 + turn), rise.to_radians().sin_cos());
        middle + Vec3::new(way.x * out, up, way.y * out) * metres
    };
    let eyes = Vec::from_iter(
        RISES
            .iter()
            .flat_map(|&rise| TURNS.map(|turn| eye(rise, turn))),
    );
    let style = |index: usize, _: &Camera| {
        -1.5 * (index / TURNS.len()) as f32 - 0.6 * (index % TURNS.len() / 2) as f32
    };
    subject.place_camera(world, area, &eyes, style).camera
}
