//! Guesses at a model that was not made for the game: which nodes move, which way it faces, and
//! where its joints are. Names decide what they can, and shapes the rest.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::BARREL_PIVOT;
use crate::assets::model::Node;
use crate::assets::{Model, Surface, bounds_of, name};

const TURRET_WORDS: [&str; 7] = [
    "turret", "turel", "tourelle", "torret", "turm", "tower", "cupola",
];
const BARREL_WORDS: [&str; 8] = [
    "barrel", "gun", "cannon", "canon", "kanone", "rohr", "muzzle", "mantlet",
];

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Hull,
    Turret,
    Barrel,
}

#[derive(Default)]
pub struct Parts {
    pub hull: Vec<Surface>,
    pub turret: Vec<Surface>,
    pub barrel: Vec<Surface>,
}

fn centre((least, most): (Vec3, Vec3)) -> Vec3 {
    (least + most) / 2.0
}

/// In `gun_turret` and `turret_gun` alike, the last word says what the thing is.
fn part_named(node: &Node, turret: Option<&[String]>, barrel: Option<&[String]>) -> Option<Part> {
    let name = node.name.to_lowercase();
    let found = |listed: Option<&[String]>, words: &[&str]| match listed {
        Some(listed) => (listed.iter().any(|own| own.to_lowercase() == name)).then_some(usize::MAX),
        None => words.iter().filter_map(|word| name.rfind(word)).max(),
    };
    match (found(turret, &TURRET_WORDS), found(barrel, &BARREL_WORDS)) {
        (None, None) => (name.contains("hull") || name.contains("track")).then_some(Part::Hull),
        (turret, barrel) if turret > barrel => Some(Part::Turret),
        _ => Some(Part::Barrel),
    }
}

impl Parts {
    /// A node is what its name says, or else what its nearest telling ancestor is.
    pub fn of(model: &Model, turret: Option<&[String]>, barrel: Option<&[String]>) -> Self {
        let mut parts = Self::default();
        let mut guns = Vec::new();
        for node in model.nodes.iter().filter(|node| !node.surfaces.is_empty()) {
            let mut lineage = [node].into_iter().chain(model.ancestors(node));
            match lineage.find_map(|node| part_named(node, turret, barrel)) {
                None | Some(Part::Hull) => parts.hull.extend(node.placed()),
                Some(Part::Turret) => parts.turret.extend(node.placed()),
                Some(Part::Barrel) if barrel.is_some() => parts.barrel.extend(node.placed()),
                Some(Part::Barrel) => guns.push(node.placed()),
            }
        }
        parts.sort_guns(guns);
        if parts.hull.is_empty() && parts.turret.is_empty() {
            std::mem::swap(&mut parts.turret, &mut parts.barrel);
        } else if parts.turret.is_empty() && parts.barrel.is_empty() {
            std::mem::swap(&mut parts.turret, &mut parts.hull);
        }
        parts
    }

    /// The longest gun is the barrel, with whatever touches it or twins it. A machine gun or a
    /// barrel of fuel rides on the turret or on the hull, by its height.
    fn sort_guns(&mut self, mut guns: Vec<Vec<Surface>>) {
        const TWIN_SHARE: f32 = 0.95;
        let length = |gun: &[Surface]| {
            let (least, most) = bounds_of(gun);
            (most - least).max_element()
        };
        guns.sort_by(|one, other| length(other).total_cmp(&length(one)));
        let Some((main, main_length)) = guns.first().map(|gun| (bounds_of(gun), length(gun)))
        else {
            return;
        };
        let reach = main_length / 50.0;
        let deck = match self.turret.is_empty() {
            true => f32::MAX,
            false => bounds_of(&self.turret).0.y,
        };
        for gun in guns {
            let (least, most) = bounds_of(&gun);
            let touches = least.cmple(main.1 + reach).all() && most.cmpge(main.0 - reach).all();
            if touches || length(&gun) > main_length * TWIN_SHARE {
                self.barrel.extend(gun);
            } else if least.y >= deck {
                self.turret.extend(gun);
            } else {
                self.hull.extend(gun);
            }
        }
    }

    pub fn transform(&mut self, transform: Affine3A) {
        for surface in self
            .hull
            .iter_mut()
            .chain(&mut self.turret)
            .chain(&mut self.barrel)
        {
            *surface = surface.transformed(transform);
        }
    }

    fn body(&self) -> impl Iterator<Item = &Surface> {
        self.hull.iter().chain(&self.turret)
    }

    /// The level axis that the barrel points along. With no barrel it is the long axis, towards a
    /// gun that is modelled as part of the body, or else towards +z, which is glTF's front.
    pub fn forward(&self) -> Vec3 {
        let (least, most) = bounds_of(self.body());
        let along = |(least, most): (Vec3, Vec3)| match (most - least).x > (most - least).z * 1.05 {
            true => Vec3::X,
            false => Vec3::Z,
        };
        if self.barrel.is_empty() {
            let axis = along((least, most));
            let reach = |direction| self.protrusion(direction).map_or(0.0, |gun| gun.length);
            return if reach(-axis) > reach(axis) {
                -axis
            } else {
                axis
            };
        }
        let barrel = bounds_of(&self.barrel);
        let mount = centre(bounds_of(if self.turret.is_empty() {
            &self.hull
        } else {
            &self.turret
        }));
        let axis = along(barrel);
        axis * (centre(barrel) - mount).dot(axis).signum()
    }

    /// A thin part that sticks out of the body in some direction.
    fn protrusion(&self, direction: Vec3) -> Option<Protrusion> {
        const THICKEST_SHARE: f32 = 0.2;
        const SHORTEST_SHARE: f32 = 0.06;
        let (least, most) = bounds_of(self.body());
        let across = Vec3::ONE - direction.abs();
        let thickest = ((most - least) * across).max_element() * THICKEST_SHARE;
        let mut points: Vec<Vec3> = self
            .body()
            .flat_map(|surface| surface.positions.clone())
            .collect();
        points.sort_by(|one, other| other.dot(direction).total_cmp(&one.dot(direction)));
        let tip = *points.first()?;
        let mut thin = (tip, tip);
        let root = points.into_iter().find(|point| {
            let grown = (thin.0.min(*point), thin.1.max(*point));
            let is_thick = ((grown.1 - grown.0) * across).max_element() > thickest;
            thin = if is_thick { thin } else { grown };
            is_thick
        })?;
        let length = (tip - root).dot(direction);
        (length > (most - least).dot(direction.abs()) * SHORTEST_SHARE).then_some(Protrusion {
            length,
            centre: centre(thin),
        })
    }

    /// Of a model that faces north, without a gun that is modelled as part of the body.
    pub fn body_bounds(&self) -> (Vec3, Vec3) {
        let (mut least, most) = bounds_of(self.body());
        least.z += self.protrusion(Vec3::NEG_Z).map_or(0.0, |gun| gun.length);
        (least, most)
    }

    /// The turret's and the barrel's, for a model that has been fitted.
    pub fn pivots(&self) -> (Vec3, Vec3) {
        const HEIGHT_SHARE_OF_A_MOUNT: f32 = 0.8;
        let barrel = bounds_of(&self.barrel);
        let breech = centre(barrel).with_z(barrel.1.z);
        let turret = match (self.hull.is_empty(), self.turret.is_empty()) {
            (true, _) => Vec3::ZERO,
            (false, true) => breech.with_y(0.0),
            (false, false) => self.turret_ring(),
        };
        if !self.barrel.is_empty() {
            // A gun that reaches back past the turret's middle hinges there.
            return (turret, breech.with_z(breech.z.min(turret.z)));
        }
        // An added barrel lies over the modelled one, so that there seems to be only one.
        let mount = match self.protrusion(Vec3::NEG_Z) {
            Some(gun) => gun.centre.xy(),
            None => {
                let height = bounds_of(self.body()).1.y * HEIGHT_SHARE_OF_A_MOUNT;
                turret.xy().with_y(height.min(BARREL_PIVOT.y))
            }
        };
        (turret, mount.extend(turret.z))
    }

    /// The middle of the turret's foot, which a bustle or a built-in gun does not shift.
    fn turret_ring(&self) -> Vec3 {
        const FOOT_SHARE: f32 = 0.2;
        let (least, most) = bounds_of(&self.turret);
        let top_of_foot = least.y + (most.y - least.y) * FOOT_SHARE;
        let points = self.turret.iter().flat_map(|surface| &surface.positions);
        let foot = (points.filter(|point| point.y <= top_of_foot))
            .fold((most, least), |(low, high), point| {
                (low.min(*point), high.max(*point))
            });
        centre(foot).with_y(0.0)
    }
}

struct Protrusion {
    length: f32,
    centre: Vec3,
}

/// Of the turret's materials, the one that shows most from above, as a list of none or one.
pub fn main_paint(hull: &[Surface], turret: &[Surface]) -> Vec<String> {
    let candidates = if turret.is_empty() { hull } else { turret };
    let paint = |surface: &Surface| name::bare(&surface.material_name);
    let mut areas: BTreeMap<_, f64> = candidates
        .iter()
        .map(|surface| (paint(surface), 0.0))
        .collect();
    // Height counts, since what is low is mostly hidden: wheels, and the lower run of a track.
    let showing =
        |[a, b, c]: [Vec3; 3]| f64::from((b - a).cross(c - a).y.max(0.0) * (a + b + c).y.powi(2));
    for surface in hull.iter().chain(turret) {
        areas
            .entry(paint(surface))
            .and_modify(|area| *area += surface.triangles().map(showing).sum::<f64>());
    }
    let largest = areas
        .into_iter()
        .max_by(|one, other| one.1.total_cmp(&other.1));
    largest.into_iter().map(|(paint, _)| paint).collect()
}
