//! Draws tanks and their wrecks, with their shadows and the smoke and dust that they give off.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec3};

use super::animated_model::tank::{Activity, TankModel, TankPose};
use super::effects::Effects;
use super::moment::Moment;
use super::render_assets::{Part, RenderAssets, Skin};
use super::wreck::Wreck;
use crate::assets::{Action, Assets};
use crate::render::{Billboard, Camera, Caster, Instance, Light, Outline, OutlineStyle, Scene};
use crate::sim::{Controller, Phase, Struck, TICK_SECONDS, Tank, TankIndex, World};
use crate::ui::color;
use crate::view::sphere::Sphere;

/// Reaches the muzzle, whichever way it points.
const BOUNDS_METRES: f32 = 3.2;
const BODY_METRES: f32 = 2.0;

/// Tanks are lit more than the room, so that they read even in a dark corner.
const EXTRA_LIGHT: Vec3 = Vec3::splat(0.15);
/// In a crowd, a tank must be the brightest thing.
const MIN_REAL_TIME_LIGHT: Vec3 = Vec3::splat(1.3);

const RECOIL_SECONDS: f32 = 0.7;
const RECOIL_METRES: f32 = 0.55;

/// Puffs a second from a tank with no life left, and for each metre driven.
const MAX_SMOKE_A_SECOND: f32 = 9.0;
const WRECK_SMOKE_A_SECOND: f32 = 2.5;
const DUST_A_METRE: f32 = 1.5;
const AIMING_SMOKE_SHARE: f32 = 0.15;

/// Where the hull, the turret and the barrel are.
pub type PartTransforms = [Affine3A; 3];

#[derive(Default)]
struct TankState {
    /// Its place in `Tanks::models`.
    model: usize,
    activity: Activity,
    wreck: Option<Wreck>,
    recoil_seconds_left: f32,
    smoke_due: f32,
    dust_due: f32,
    /// How it stood when the shadows were last drawn, if it is in them.
    shadow_pose: Option<PartTransforms>,
}

pub struct Tanks {
    models: Vec<TankModel>,
    shield: Skin,
    states: Vec<TankState>,
}

impl Tanks {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let (mut models, mut numbers) = (Vec::new(), HashMap::new());
        let state = |index: TankIndex| TankState {
            model: *(numbers.entry((&world.player(index).tank, &world.player(index).look)))
                .or_insert_with(|| {
                    let rig = assets.player_rig(world.player(index));
                    models.push(TankModel::new(assets, render_assets, &rig));
                    models.len() - 1
                }),
            ..TankState::default()
        };
        Self {
            states: (0..world.tanks.len()).map(state).collect(),
            models,
            shield: render_assets.skin(assets, "shield"),
        }
    }

    fn model(&self, tank: TankIndex) -> &TankModel {
        &self.models[self.states[tank].model]
    }

    pub fn recoil(&mut self, tank: TankIndex) {
        self.states[tank].recoil_seconds_left = RECOIL_SECONDS;
        self.states[tank].activity.seconds_since_firing = Some(0.0);
    }

    pub fn advance(&mut self, seconds: f32) {
        for state in &mut self.states {
            state.recoil_seconds_left = (state.recoil_seconds_left - seconds).max(0.0);
            if let Some(since) = &mut state.activity.seconds_since_firing {
                *since += seconds;
            }
        }
    }

    /// Gives each destroyed tank a wreck, and lets the wrecks' parts fall.
    pub fn advance_wrecks(&mut self, world: &World, seconds: f32) {
        for (tank, state) in world.tanks.iter().zip(&mut self.states) {
            state
                .wreck
                .take_if(|wreck| tank.is_alive() || wreck.origin != tank.position);
            if !tank.is_alive() {
                let wreck = state.wreck.get_or_insert_with(|| Wreck::new(tank));
                wreck.advance(world, seconds);
            }
        }
    }

    /// One tick's smoke, fire and dust.
    pub fn emit(&mut self, world: &World, effects: &mut Effects) {
        for (index, (tank, state)) in world.tanks.iter().zip(&mut self.states).enumerate() {
            state.activity.follow(tank);
            state.smoke_due += TICK_SECONDS * smoke_a_second(world, index);
            if state.smoke_due >= 1.0 {
                state.smoke_due -= 1.0;
                let behind = Vec3::new(tank.forward.x, 0.0, tank.forward.y) * -1.1;
                let vent = match &state.wreck {
                    Some(wreck) => wreck.hull.position + Vec3::Y * 0.8,
                    None => tank.position + behind + Vec3::Y * 1.3,
                };
                effects.start("tank_smoke", vent, Vec3::Y);
            }
            if let Some(wreck) = &state.wreck {
                wreck.emit_fire(world, effects);
            }
            if tank.steering != glam::Vec2::ZERO {
                state.dust_due += tank.position.distance(tank.previous_position) * DUST_A_METRE;
            }
            if state.dust_due >= 1.0 {
                state.dust_due = 0.0;
                for side in [-1.0, 1.0] {
                    let track = Quat::from_rotation_y(tank.heading().to_radians())
                        * Vec3::new(side, 0.15, 1.5);
                    effects.start_dust(tank.ground_material, tank.position + track);
                }
            }
        }
    }

    /// Notes where a tank's shadow has changed. One that is always on the move has only a blob.
    pub fn follow(&mut self, world: &World, changes: &mut Vec<Sphere>) {
        for (index, tank) in world.tanks.iter().enumerate() {
            let casts = tank.is_alive() && !world.is_real_time();
            let transforms = casts.then(|| Self::place(self.model(index), tank, 1.0, 0.0));
            let old = std::mem::replace(&mut self.states[index].shadow_pose, transforms);
            if old != transforms {
                let bounds = |[hull, ..]: PartTransforms| {
                    Sphere::new(Vec3::from(hull.translation) + Vec3::Y, BOUNDS_METRES)
                };
                changes.extend(old.into_iter().chain(transforms).map(bounds));
            }
        }
    }

    pub fn casters(&self) -> impl Iterator<Item = Caster> {
        let parts =
            |state: &TankState| Some(parts_at(&self.models[state.model].rest, state.shadow_pose?));
        (self.states.iter().filter_map(parts).flatten())
            .filter(|(part, _)| part.layer.casts_shadow())
            .map(|(part, transform)| Caster {
                mesh: part.mesh,
                transform,
            })
    }

    fn place(model: &TankModel, tank: &Tank, tick_fraction: f32, recoil: f32) -> PartTransforms {
        let about = |pivot: Vec3, turn: Quat| {
            Affine3A::from_rotation_translation(turn, pivot - turn * pivot)
        };
        let (position, yaw) = (
            tank.position_at(tick_fraction),
            Quat::from_rotation_y(tank.aim.yaw.to_radians()),
        );
        let rock = Quat::from_axis_angle(yaw * Vec3::X, 0.06 * recoil);
        let lean = rock * Quat::from_rotation_arc(Vec3::Y, tank.up);
        let hull = Affine3A::from_rotation_translation(
            lean * Quat::from_rotation_y(tank.heading().to_radians()),
            position,
        );
        // The turret stays level, so that the barrel points just where the shell will go.
        let seat = hull.transform_point3(model.turret_pivot);
        let turret = Affine3A::from_rotation_translation(rock * yaw, seat)
            * Affine3A::from_translation(-model.turret_pivot);
        let barrel = turret
            * about(
                model.barrel_pivot,
                Quat::from_rotation_x(tank.aim.pitch.to_radians()),
            )
            * Affine3A::from_translation(Vec3::Z * (RECOIL_METRES * recoil));
        [hull, turret, barrel]
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let (world, eye) = (moment.world, moment.camera.position);
        for (index, (tank, state)) in world.tanks.iter().zip(&self.states).enumerate() {
            if tank.shape().grown(0.3).contains(eye) {
                continue;
            }
            let model = self.model(index);
            let recoil = (state.recoil_seconds_left / RECOIL_SECONDS).powi(3);
            let (transforms, tint) = match &state.wreck {
                None => (
                    Self::place(model, tank, moment.tick_fraction, recoil),
                    Vec3::ONE,
                ),
                // Its own clip lays it low, in one piece.
                Some(wreck) if model.has_clip(Action::Die) => {
                    let fallen = Affine3A::from_translation(wreck.hull.position - tank.position);
                    let transforms = Self::place(model, tank, 1.0, 0.0).map(|part| fallen * part);
                    (transforms, Vec3::splat(0.5))
                }
                Some(wreck) => {
                    let under = Affine3A::from_translation(wreck.turret.position);
                    if wreck.turret.is_resting() {
                        scene.instances.push(
                            moment
                                .render_assets
                                .blob_shadow(under * Affine3A::from_scale(Vec3::splat(1.3)), 0.7),
                        );
                    }
                    (wreck.place(model), wreck.tint())
                }
            };
            let bleached = if state.wreck.is_some() { 0.45 } else { 0.0 };
            let team_color = world.player(index).tint().lerp(Vec3::ONE, bleached);
            let centre = tank.position_at(moment.tick_fraction) + Vec3::Y * (Tank::SIZE.y / 2.0);
            let body = Sphere::new(centre, BODY_METRES);
            let lights = moment.lamps.around(body);
            let least = MIN_REAL_TIME_LIGHT * f32::from(world.is_real_time());
            let lights = lights.map(|light| (light + EXTRA_LIGHT).max(least));
            let light = Light::Around(scene.add_light_colors(lights));
            let outline = outline_of(world, index, moment.camera);
            let first = scene.instances.len();
            let wrecked = state.wreck.as_ref().map(|wreck| wreck.age_seconds);
            let pose = model.pose(&state.activity, wrecked, moment.seconds);
            for (part, transform) in parts_at(pose, transforms) {
                let paint = if part.takes_team_color {
                    team_color
                } else {
                    Vec3::ONE
                };
                scene.instances.push(Instance {
                    tint: part.layer.tint * tint * paint,
                    outline,
                    ..part.layer.on(part.mesh, transform, light, moment.seconds)
                });
            }
            scene
                .shadows
                .push(moment.lamps.shadow(first..scene.instances.len(), body));
            let under = Affine3A::from_scale_rotation_translation(
                Tank::SIZE * 0.72,
                Quat::IDENTITY,
                Vec3::Y * 0.06,
            );
            scene.instances.push(
                moment
                    .render_assets
                    .blob_shadow(transforms[0] * under, moment.blob_opacity(0.7)),
            );
            if tank.is_alive() && tank.shield > 0.0 {
                scene.billboards.push(Billboard {
                    position: centre.move_towards(eye, BODY_METRES),
                    size: 2.6 * BODY_METRES * (1.0 - BODY_METRES / centre.distance(eye)).max(0.0),
                    texture: self.shield.at(moment.seconds),
                    color: Vec3::ONE.extend(0.5 + 0.12 * (moment.seconds * 4.0).sin() as f32),
                    additive: true,
                });
            }
        }
    }
}

fn smoke_a_second(world: &World, index: TankIndex) -> f32 {
    let tank = &world.tanks[index];
    if !tank.is_alive() {
        return WRECK_SMOKE_A_SECOND;
    }
    let full_life = match (&world.setup.puzzle, world.player(index).controller) {
        (Some((_, puzzle)), Controller::Target) => puzzle.target_life,
        _ => world.full_life(index),
    };
    let damage = (1.0 - tank.life / full_life).clamp(0.0, 1.0);
    // Smoke from the tank that is aiming would hide its own barrel and arc.
    let is_aiming =
        world.phase == Phase::Aiming && index == world.active_tank && !world.is_real_time();
    MAX_SMOKE_A_SECOND * damage * if is_aiming { AIMING_SMOKE_SHARE } else { 1.0 }
}

fn parts_at(
    pose: &TankPose,
    transforms: PartTransforms,
) -> impl Iterator<Item = (&Part, Affine3A)> {
    (pose.iter().zip(transforms))
        .flat_map(|(parts, transform)| parts.iter().map(move |part| (part, transform)))
}

/// In a real-time fight a tank must be found at a glance, whatever is in front of it.
fn outline_of(world: &World, index: TankIndex, camera: &Camera) -> Option<Outline> {
    let (tank, own) = (
        &world.tanks[index],
        color::from_rgb(world.player(index).color),
    );
    let (style, color) = match world.is_real_time() {
        _ if !tank.is_alive() => return None,
        true => (OutlineStyle::Foremost, color::mix(own, color::WHITE, 0.7)),
        false if is_occluded(world, tank, camera) => (OutlineStyle::WhereHidden, own),
        false => return None,
    };
    Some(Outline { style, color })
}

/// Whether anything but the room's own sides hides much of a tank. Outlines cost time, so only
/// such a tank is given one.
fn is_occluded(world: &World, tank: &Tank, camera: &Camera) -> bool {
    let eye = camera.position;
    if (tank.centre() - eye).dot(camera.forward()) < -BOUNDS_METRES {
        return false;
    }
    let across = (eye - tank.position).cross(Vec3::Y).normalize_or(Vec3::X);
    [Vec3::Y * 0.7, across * 0.8, across * -0.8]
        .into_iter()
        .any(|offset| {
            let hit = world.cast_ray(tank.centre() + offset, eye);
            hit.is_some_and(|hit| !matches!(hit.struck, Struck::Room(_)))
        })
}
