//! Plays the packs' effects: particles, a flash, a decal and a shake, by name or by material.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Vec3, Vec4};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::decals::Stamp;
use super::lamps::Lamps;
use super::particles::{Origin, Particles, Recipe, direction_within};
use super::render_assets::{RenderAssets, Skin};
use crate::assets::{self, Assets, DebrisShape, Flash, ParticleBlend};
use crate::render::{Camera, PointLight, Scene};
use crate::sim::{Hit, MaterialIndex, World};

const MAX_FLASHES: usize = 12;

/// What is left of each flash for a player who has turned them off.
const DIMMED_FLASH: f32 = 0.15;

const SHAKE_METRES: f32 = 0.3;
const SHAKE_HALF_LIFE_SECONDS: f32 = 0.09;

/// A blast this far from the camera shakes it half as much as one beside it.
const HALF_SHAKE_METRES: f32 = 18.0;

struct Effect {
    shake: f32,
    flash: Option<Flash>,
    decal: Option<(Skin, f32)>,
    debris: DebrisShape,
    recipes: Vec<Arc<Recipe>>,
}

#[derive(Default)]
struct MaterialEffects {
    impact: Option<Arc<Effect>>,
    breaking: Option<Arc<Effect>>,
    dust: Option<Arc<Effect>>,
}

struct ActiveFlash {
    flash: Flash,
    position: Vec3,
    age: f32,
}

pub struct Effects {
    by_name: HashMap<String, Arc<Effect>>,
    by_material: BTreeMap<MaterialIndex, MaterialEffects>,
    streak: Arc<Recipe>,
    /// The effects requested in this tick, each with its position and normal.
    pending: Vec<(Arc<Effect>, Vec3, Vec3)>,
    /// Delayed bursts, each with the seconds left until it starts.
    delayed: Vec<(f32, Arc<Recipe>, Origin)>,
    particles: Particles,
    flashes: Vec<ActiveFlash>,
    shake: f32,
    /// Separate from the simulation's generator, so that looks never affect the rules.
    random: Xoshiro256PlusPlus,
}

impl Effects {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets) -> Self {
        let mut by_name = HashMap::new();
        for (name, effect) in assets.effects() {
            let recipes = effect.particles.iter().map(|settings| Recipe {
                settings: settings.clone(),
                skin: render_assets.skin(assets, &settings.texture),
            });
            let effect = Effect {
                shake: effect.shake,
                flash: effect.light,
                debris: effect.debris,
                recipes: recipes.map(Arc::new).collect(),
                decal: (effect.decal.as_ref())
                    .map(|decal| (render_assets.skin(assets, &decal.texture), decal.size)),
            };
            by_name.insert(name, Arc::new(effect));
        }
        let find = |name: &Option<String>| by_name.get(&name.as_ref()?.to_lowercase()).cloned();
        let by_material = assets.materials().iter().map(|material| {
            let effects = MaterialEffects {
                impact: find(&material.impact),
                breaking: find(&material.breaking),
                dust: find(&material.dust),
            };
            (material.index, effects)
        });
        Self {
            by_material: by_material.collect(),
            streak: Arc::new(streak_recipe(render_assets.skin(assets, "spark"))),
            by_name,
            pending: Vec::new(),
            delayed: Vec::new(),
            particles: Particles::default(),
            flashes: Vec::new(),
            shake: 0.0,
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    /// A name that no pack has does nothing.
    pub fn start(&mut self, name: &str, position: Vec3, normal: Vec3) {
        self.queue(self.by_name.get(name).cloned(), position, normal);
    }

    pub fn start_impact(&mut self, hit: &Hit) {
        self.queue(
            self.of_material(hit.material, |effects| &effects.impact),
            hit.position,
            hit.normal,
        );
    }

    /// Plays a material's breaking effect, and returns the debris that it asks for.
    pub fn start_breaking(&mut self, material: MaterialIndex, centre: Vec3) -> Option<DebrisShape> {
        let effect = self.of_material(material, |effects| &effects.breaking)?;
        let debris = effect.debris;
        self.queue(Some(effect), centre, Vec3::Y);
        Some(debris)
    }

    pub fn start_dust(&mut self, material: MaterialIndex, position: Vec3) {
        self.queue(
            self.of_material(material, |effects| &effects.dust),
            position,
            Vec3::Y,
        );
    }

    /// A glowing line that fades.
    pub fn streak(&mut self, from: Vec3, to: Vec3, color: Vec3, seconds: f32) {
        let count = (from.distance(to) / (0.35 * self.streak.settings.size[0])).ceil() as usize;
        for step in 0..count {
            (self.particles).place(
                &self.streak,
                from.lerp(to, step as f32 / count as f32),
                color,
                seconds,
            );
        }
    }

    pub fn lightning(&mut self, mut from: Vec3, to: Vec3) {
        const LEGS: usize = 5;
        for legs_left in (1..=LEGS).rev() {
            let stray = direction_within(&mut self.random, Vec3::Y, 180.0)
                * if legs_left > 1 { 0.6 } else { 0.0 };
            let next = from.lerp(to, 1.0 / legs_left as f32) + stray;
            self.streak(from, next, Vec3::new(0.5, 0.7, 1.0), 0.5);
            from = next;
        }
    }

    /// Rounds up or down at random, so that the result is `mean` on average.
    pub fn round_randomly(&mut self, mean: f32) -> usize {
        (mean + self.random.random::<f32>()) as usize
    }

    fn of_material(
        &self,
        material: MaterialIndex,
        pick: fn(&MaterialEffects) -> &Option<Arc<Effect>>,
    ) -> Option<Arc<Effect>> {
        // A replay may name a material that only its own packs had.
        let effects =
            (self.by_material.get(&material)).or(self.by_material.get(&MaterialIndex::STONE));
        pick(effects?).clone()
    }

    fn queue(&mut self, effect: Option<Arc<Effect>>, position: Vec3, normal: Vec3) {
        self.pending
            .extend(effect.map(|effect| (effect, position, normal.normalize_or(Vec3::Y))));
    }

    /// Starts all that was asked for, and hands over the decals that it leaves.
    pub fn launch(
        &mut self,
        world: &World,
        lamps: &Lamps,
        eye: Vec3,
        mut stamp: impl FnMut(Stamp),
    ) {
        for (effect, position, normal) in self.pending.drain(..) {
            let clear_of_surface = position + normal * 0.15;
            let falls = effect
                .recipes
                .iter()
                .any(|recipe| recipe.settings.gravity > 0.0);
            let ground =
                falls.then(|| world.cast_ray(clear_of_surface, clear_of_surface.with_y(-1.0)));
            let origin = Origin {
                position: clear_of_surface,
                normal,
                light: lamps.in_air(position + normal * 0.5).min(Vec3::splat(1.2)),
                ground: ground.flatten().map_or(0.0, |hit| hit.position.y),
            };
            for recipe in &effect.recipes {
                match recipe.settings.delay {
                    0.0 => self.particles.burst(recipe, &origin, &mut self.random),
                    delay => self.delayed.push((delay, recipe.clone(), origin)),
                }
            }
            if let Some(flash) = effect.flash {
                if self.flashes.len() == MAX_FLASHES {
                    self.flashes.remove(0);
                }
                self.flashes.push(ActiveFlash {
                    flash,
                    position: position + normal * (0.08 * flash.radius),
                    age: 0.0,
                });
            }
            if let Some((skin, size)) = &effect.decal {
                stamp(Stamp {
                    skin: skin.clone(),
                    position,
                    normal,
                    size: size * self.random.random_range(0.85..1.15),
                    turn: self.random.random_range(0.0..std::f32::consts::TAU),
                });
            }
            self.shake = self
                .shake
                .max(effect.shake / (1.0 + position.distance(eye) / HALF_SHAKE_METRES));
        }
    }

    pub fn advance(&mut self, seconds: f32, room: (Vec3, Vec3)) {
        self.particles.advance(seconds, room);
        self.delayed.retain_mut(|(wait, recipe, origin)| {
            *wait -= seconds;
            if *wait <= 0.0 {
                self.particles.burst(recipe, origin, &mut self.random);
            }
            *wait > 0.0
        });
        self.flashes.retain_mut(|active| {
            active.age += seconds;
            active.age < active.flash.seconds
        });
        self.shake *= 0.5_f32.powf(seconds / SHAKE_HALF_LIFE_SECONDS);
    }

    pub fn stop_all(&mut self) {
        self.particles.clear();
        self.delayed.clear();
        self.flashes.clear();
        self.shake = 0.0;
    }

    /// How far the camera is thrown at a time.
    pub fn shake(&self, seconds: f64) -> Vec3 {
        let wave = |radians_a_second: f64| (seconds * radians_a_second).sin() as f32;
        Vec3::new(wave(71.0), wave(89.0), wave(59.0)) * (self.shake.min(2.0) * SHAKE_METRES)
    }

    pub fn show(&self, camera: &Camera, full_flashes: bool, scene: &mut Scene) {
        let strength = if full_flashes { 1.0 } else { DIMMED_FLASH };
        self.particles.show(camera, strength, scene);
        scene
            .lights
            .extend(self.flashes.iter().map(|active| PointLight {
                position: active.position,
                color: active.flash.color
                    * (strength * (1.0 - active.age / active.flash.seconds).powi(2)),
                radius: active.flash.radius,
            }));
    }
}

fn streak_recipe(skin: Skin) -> Recipe {
    let settings = assets::Particles {
        texture: String::new(),
        count: 1,
        delay: 0.0,
        blend: ParticleBlend::Add,
        self_lit: true,
        life: [0.0; 2],
        speed: [0.0; 2],
        spread: 0.0,
        radius: 0.0,
        size: [0.45, 0.3],
        color: Vec4::ONE,
        end_color: Some(Vec4::ONE.with_w(0.0)),
        gravity: 0.0,
        drag: 0.0,
        sway: 0.0,
        streak: 0.0,
    };
    Recipe { settings, skin }
}
