//! A room's lights and their shadows. Everything that is lit asks here, so all of it agrees.

use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use crate::assets::Scenery;
use crate::render::{AXES, Caster, Library, PointLight, Shadow, ShadowMap};
use crate::view::sphere::Sphere;

/// The share of a lamp's light that reaches even into its shadows, standing in for bounces.
const BOUNCED_SHARE: f32 = 0.09;

/// Light above this is eased towards the renderer's limit of 2, and so keeps its hue.
const KNEE: f32 = 1.1;

/// How far the sun is, in radii of the room. It must stay within the renderer's far plane.
const SUN_DISTANCE_RADII: f32 = 16.0;
const MAX_SUN_METRES: f32 = 1400.0;

pub struct Lamp {
    light: PointLight,
    shadows: ShadowMap,
    /// How far the soft edge of a shadow may spread.
    soft_edge_radians: f32,
}

impl Lamp {
    fn reaches(&self, place: &Sphere) -> bool {
        Sphere::new(self.light.position, self.light.radius).touches(place)
    }

    /// The direction to the lamp from a body, the light that would arrive, and the share of it that
    /// does. That is looked up at the body's surface, so that it is not in its own shadow.
    fn on_body(&self, body: Sphere) -> (Vec3, Vec3, f32) {
        let to_light = self.light.position - body.centre;
        let toward = to_light.normalize_or(Vec3::Y);
        let surface = body.centre + toward * body.radius.min(0.8 * to_light.length());
        let arriving = self.light.color * self.light.falloff(to_light.length_squared());
        (toward, arriving, self.shadows.visibility(surface, toward))
    }

    /// Whether something within `caster` could throw its shadow on part of `receiver`.
    fn could_shade(&self, caster: &Sphere, receiver: &Sphere) -> bool {
        let (to_caster, to_receiver) = (
            caster.centre - self.light.position,
            receiver.centre - self.light.position,
        );
        let distance = to_caster.length();
        if distance < 1.5 * caster.radius {
            return true;
        }
        let along = to_receiver.dot(to_caster) / distance;
        let spread = caster.radius / (distance * distance - caster.radius * caster.radius).sqrt()
            + self.soft_edge_radians;
        let width = (along + receiver.radius) * spread + receiver.radius;
        along + receiver.radius > distance - caster.radius
            && to_receiver.length_squared() - along * along < width * width
    }
}

pub struct Lamps {
    lamps: Vec<Lamp>,
    ambient: Vec3,
}

impl Lamps {
    pub fn new(scenery: &Scenery, (min, max): (Vec3, Vec3)) -> Self {
        let lamps = scenery.lights.iter().map(|light| Lamp {
            light: PointLight {
                position: light.position,
                color: light.color * light.intensity,
                radius: light.radius,
            },
            shadows: ShadowMap::new(light.position, light.radius, light.softness),
            soft_edge_radians: 0.06,
        });
        // The sun is a lamp so far away that its rays are nearly parallel and do not fade.
        let sun = scenery.sun.iter().map(|sun| {
            let room = Sphere::new(min.midpoint(max), min.distance(max) / 2.0);
            let distance = (SUN_DISTANCE_RADII * room.radius)
                .min(MAX_SUN_METRES)
                .max(2.0 * room.radius);
            let position = room.centre - sun.direction * distance;
            Lamp {
                light: PointLight {
                    position,
                    color: sun.color * sun.intensity,
                    radius: 100.0 * distance,
                },
                shadows: ShadowMap::distant(position, room.centre, room.radius),
                soft_edge_radians: 0.015 * room.radius / distance,
            }
        });
        Self {
            lamps: lamps.chain(sun).collect(),
            ambient: scenery.ambient,
        }
    }

    /// Brings the shadows up to date, after casters within `changes` have come, gone or moved.
    pub fn redraw_shadows(&mut self, library: &Library, casters: &[Caster], changes: &[Sphere]) {
        self.lamps.par_iter_mut().for_each(|lamp| {
            for change in changes {
                lamp.shadows.disturb(change.centre, change.radius);
            }
            lamp.shadows.refresh(library, casters);
        });
    }

    /// A test for the places whose light may differ after these changes.
    pub fn affected_by<'a>(&'a self, changes: &'a [Sphere]) -> impl Fn(&Sphere) -> bool + 'a {
        let pairs = changes
            .iter()
            .flat_map(|change| self.reaching(*change).map(move |lamp| (lamp, change)));
        let pairs: Vec<_> = pairs.collect();
        move |place| {
            changes.iter().any(|change| change.touches(place))
                || (pairs.iter())
                    .any(|(lamp, change)| lamp.reaches(place) && lamp.could_shade(change, place))
        }
    }

    pub fn reaching(&self, place: Sphere) -> impl Iterator<Item = &Lamp> {
        self.lamps.iter().filter(move |lamp| lamp.reaches(&place))
    }

    /// The light on a surface, from those lamps that [`Self::reaching`] found for its place.
    pub fn on_surface(&self, near: &[&Lamp], point: Vec3, normal: Vec3) -> Vec3 {
        let mut sum = self.ambient_on(normal);
        for Lamp { light, shadows, .. } in near {
            sum += light.color
                * (BOUNCED_SHARE * light.falloff(light.position.distance_squared(point)));
            let direct = light.on(point, normal);
            if direct != Vec3::ZERO {
                sum += direct * shadows.visibility(point, normal);
            }
        }
        eased(sum)
    }

    /// The light from each of six sides on a body, for `Light::Around`.
    pub fn around(&self, body: Sphere) -> [Vec3; 6] {
        let mut sides = AXES.map(|axis| self.ambient_on(axis));
        for lamp in self.reaching(Sphere::new(body.centre, 0.0)) {
            let (toward, arriving, visible) = lamp.on_body(body);
            for (side, axis) in sides.iter_mut().zip(AXES) {
                let facing =
                    (axis.dot(toward) * (1.0 - PointLight::WRAP) + PointLight::WRAP).max(0.0);
                *side += arriving * (BOUNCED_SHARE + visible * facing);
            }
        }
        sides.map(eased)
    }

    /// The shadow of the instances of a body, which falls away from the lamp that lights it most.
    /// Lamps are blended rather than chosen, so that it swings and never jumps.
    pub fn shadow(&self, instances: Range<usize>, body: Sphere) -> Shadow {
        const STRENGTH: f32 = 0.58;
        const MIN_HEIGHT_OVER_REACH: f32 = 0.9;
        let mut toward = Vec3::Y * 1e-5;
        for lamp in self.reaching(Sphere::new(body.centre, 0.0)) {
            let (direction, arriving, visible) = lamp.on_body(body);
            toward += direction * (arriving.max_element() * (0.3 + 0.7 * visible)).powi(4);
        }
        toward.y = toward
            .y
            .max(MIN_HEIGHT_OVER_REACH * toward.with_y(0.0).length());
        Shadow {
            instances,
            toward_light: toward.normalize_or(Vec3::Y),
            strength: STRENGTH,
        }
    }

    /// The light on smoke or dust, which faces every way.
    pub fn in_air(&self, point: Vec3) -> Vec3 {
        let sides = self.around(Sphere::new(point, 0.5));
        (sides.iter().sum::<Vec3>() / 6.0).lerp(sides.into_iter().fold(Vec3::ZERO, Vec3::max), 0.6)
    }

    /// More comes from above, and a little more along x than z, so that neighbouring faces differ.
    fn ambient_on(&self, normal: Vec3) -> Vec3 {
        self.ambient * (0.95 + 0.25 * normal.y + 0.15 * (normal.x * normal.x - normal.z * normal.z))
    }
}

fn eased(light: Vec3) -> Vec3 {
    let (over, room) = (light.max_element() - KNEE, 2.0 - KNEE);
    if over <= 0.0 {
        return light;
    }
    light * ((KNEE + room * over / (room + over)) / (KNEE + over))
}
