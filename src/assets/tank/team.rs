//! Which surfaces take the player's colour. Players must be told apart, so a model that marks none
//! has its turret's main paint marked.

use std::collections::BTreeMap;

use glam::Vec3;

use super::parts::{Parts, Role};
use crate::assets::{Surface, name};

pub fn mark(parts: &mut Parts, named: Option<&[String]>) {
    let names: Vec<String> = match named {
        Some(names) => names.iter().map(|paint| name::bare(paint)).collect(),
        None if parts.all_mut().any(|surface| surface.takes_team_color()) => return,
        None => main_paint(parts).into_iter().collect(),
    };
    for surface in parts.all_mut() {
        if surface.paint_names().any(|paint| names.contains(&paint)) {
            surface.material_name = "team".to_owned();
            // The player's colour multiplies this one, and green times red is black.
            let brightness = if surface.texture.is_some() { 1.0 } else { 0.8 };
            surface.color = Vec3::splat(brightness).extend(surface.color.w);
        }
    }
}

/// Of the turret's materials, the one that shows most from above.
fn main_paint(parts: &Parts) -> Option<String> {
    let top = if parts.has(Role::Turret) {
        Role::Turret
    } else {
        Role::Hull
    };
    let paint = |surface: &Surface| name::bare(&surface.material_name);
    let mut areas: BTreeMap<_, f64> = parts
        .surfaces(top)
        .map(|surface| (paint(surface), 0.0))
        .collect();
    // Height counts, since what is low is mostly hidden: wheels, and the lower run of a track.
    let showing =
        |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).y.max(0.0) * (a + b + c).y.powi(2));
    for surface in parts.body() {
        if let Some(area) = areas.get_mut(&paint(surface)) {
            *area += surface.triangles().map(showing).sum::<f64>();
        }
    }
    let largest = (areas.into_iter()).max_by(|one, other| one.1.total_cmp(&other.1));
    largest.map(|(paint, _)| paint)
}
