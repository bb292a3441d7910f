//! Turns a shaped room's faces towards its playable space.
//!
//! A face that is drawn only from inside vanishes for a camera outside, as a box's own walls do.
//! That also mends a model whose faces were exported looking the wrong way.

use glam::Vec3;

use super::scenery::Fixture;
use crate::assets::Surface;
use crate::sim::Level;

/// How far off a face the air is tested.
const PROBE_METRES: f32 = 0.05;
/// A large face is tested at one point for about this much of it.
const SQUARE_METRES_A_PROBE: f32 = 16.0;
const MAX_PROBES_A_SIDE: f32 = 12.0;

/// The part of a solid fixture that is seen from inside, and the part that is not.
pub fn split(fixture: &Fixture, level: &Level) -> [Fixture; 2] {
    let (mut inner, mut outer) = (Vec::new(), Vec::new());
    for surface in &fixture.surfaces {
        let (mut front, mut back, mut hidden) = (Vec::new(), Vec::new(), Vec::new());
        for &corners in &surface.indices {
            let triangle = corners.map(|corner| surface.positions[corner as usize]);
            match [1.0, -1.0].map(|side| borders_air(level, triangle, side)) {
                [true, true] if surface.double_sided => {
                    front.push(corners);
                    back.push(corners);
                }
                [true, _] => front.push(corners),
                [false, true] => back.push(corners),
                [false, false] => hidden.push(corners),
            }
        }
        let part = |indices: Vec<_>, double_sided| {
            (!indices.is_empty()).then(|| Surface {
                indices,
                double_sided,
                ..surface.clone()
            })
        };
        inner.extend(part(front, false));
        inner.extend(part(back, false).map(flipped));
        outer.extend(part(hidden, surface.double_sided));
    }
    [(inner, false), (outer, true)].map(|(surfaces, is_outside)| Fixture {
        surfaces,
        is_outside,
    })
}

/// `side` is 1 for the triangle's front, and -1 for its back.
fn borders_air(level: &Level, [a, b, c]: [Vec3; 3], side: f32) -> bool {
    let (normal, doubled_area) = (b - a).cross(c - a).normalize_and_length();
    let steps = (doubled_area / SQUARE_METRES_A_PROBE)
        .sqrt()
        .clamp(1.0, MAX_PROBES_A_SIDE) as u32;
    let share = |step: u32| (step as f32 + 1.0 / 3.0) / steps as f32;
    (0..steps).any(|u| {
        (0..steps - u).any(|v| {
            let point = a + (b - a) * share(u) + (c - a) * share(v);
            level.contains(point + normal * side * PROBE_METRES)
        })
    })
}

fn flipped(mut surface: Surface) -> Surface {
    surface
        .indices
        .iter_mut()
        .for_each(|corners| corners.swap(1, 2));
    surface
        .normals
        .iter_mut()
        .for_each(|normal| *normal = -*normal);
    surface
}
