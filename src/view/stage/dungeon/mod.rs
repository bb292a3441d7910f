//! The dungeon's own cast: enemies, their warnings, shots, pickups and props. Its walls are a room
//! and its doors are blocks.

mod enemies;
mod pickups;
mod props;
mod shots;
#[cfg(test)]
mod tests;
mod warnings;

use glam::{Affine3A, Quat, Vec3};

use super::animated_model::{self, Posed};
use super::effects::Effects;
use super::lamps::Lamps;
use super::moment::Moment;
use super::render_assets::RenderAssets;
use crate::assets::{Assets, Scenery};
use crate::render::{Billboard, Instance, Light, Outline, Scene, TextureKey};
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Event, Tank, World};
use crate::view::sphere::Sphere;
use enemies::Enemies;
use pickups::Pickups;
use props::Props;
use shots::Shots;
use warnings::Warnings;

/// Whatever can hurt a player has this colour, and nothing of the players' does.
const HOSTILE_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.55);
const FRIENDLY_COLOR: Vec3 = Vec3::new(0.3, 0.6, 1.0);

pub struct Cast {
    pub shots: Shots,
    enemies: Enemies,
    pickups: Pickups,
    props: Props,
    warnings: Warnings,
    glow: TextureKey,
}

pub fn react(world: &World, event: DungeonEvent, effects: &mut Effects) {
    let mut start = |effect, position| effects.start(effect, position, Vec3::Y);
    match event {
        DungeonEvent::GunFired {
            tank: Some(_),
            position,
            direction,
        } => {
            effects.start(
                "gun_muzzle",
                position + direction * Tank::BARREL_LENGTH,
                direction,
            );
        }
        DungeonEvent::EnemyFired {
            position,
            direction,
            ..
        } => {
            effects.start("gun_muzzle", position, direction);
        }
        DungeonEvent::BulletLanded(hit) => effects.start_impact(&hit),
        DungeonEvent::EnemyHit {
            position,
            normal,
            is_shielded,
        } => {
            let effect = if is_shielded {
                "shield_hit"
            } else {
                "gun_muzzle"
            };
            effects.start(effect, position, normal);
        }
        DungeonEvent::EnemyDestroyed { kind, position, .. } => {
            start(world.dungeon.rules.enemies[kind].death(), position);
        }
        DungeonEvent::Crashed { position, .. } | DungeonEvent::PhaseBegan { position, .. } => {
            start("crash", position + Vec3::Y);
        }
        DungeonEvent::Burst { position, .. } => start("burst", position),
        DungeonEvent::PickedUp { position, .. }
        | DungeonEvent::RoomCleared { position }
        | DungeonEvent::CheckpointReached { position, .. } => start("pickup", position + Vec3::Y),
        DungeonEvent::TankReturned { tank }
        | DungeonEvent::Recalled { tank }
        | DungeonEvent::Upgraded { tank, .. }
        | DungeonEvent::ExitReached { tank, .. } => start("pickup", world.tanks[tank].pivot()),
        _ => {}
    }
}

impl Cast {
    /// None outside a dungeon, where its models need not be loaded.
    pub fn new(
        assets: &mut Assets,
        world: &World,
        scenery: &Scenery,
        render_assets: &mut RenderAssets,
    ) -> Option<Self> {
        world.is_real_time().then(|| Self {
            shots: Shots::new(assets, render_assets),
            enemies: Enemies::new(assets, world, render_assets),
            pickups: Pickups::new(assets, render_assets),
            props: Props::new(assets, scenery, render_assets),
            warnings: Warnings::new(render_assets),
            glow: render_assets.skin(assets, "spark").at(0.0),
        })
    }

    /// To be called after every tick, once its events have been reacted to.
    pub fn observe(&mut self, world: &World, events: &[Event], effects: &mut Effects) {
        self.enemies.observe(world, events);
        self.shots.observe(world, effects);
    }

    pub fn show(
        &self,
        moment: &Moment,
        flashes: bool,
        render_assets: &RenderAssets,
        lamps: &Lamps,
        scene: &mut Scene,
    ) {
        let dungeon = &moment.world.dungeon;
        let mut painter = Painter {
            moment,
            render_assets,
            lamps,
            glow: self.glow,
            scene,
        };
        self.props.show(moment, painter.scene);
        self.enemies.show(flashes, &mut painter);
        self.pickups.show(&mut painter);
        self.shots.show(&mut painter);
        self.warnings.show(moment, painter.scene);
        // The exit's seal, and a spare tank's grace.
        let seal =
            (dungeon.is_exit_sealed()).then(|| (dungeon.exit_position() + Vec3::Y, HOSTILE_COLOR));
        let graced = (moment.world.living_tanks())
            .filter(|(index, _)| dungeon.drivers[*index].grace_ticks > 0)
            .map(|(_, tank)| {
                (
                    tank.position_at(moment.tick_fraction) + Vec3::Y * 2.0,
                    FRIENDLY_COLOR,
                )
            });
        for (position, color) in graced.chain(seal) {
            if position.distance(moment.camera.position) > 2.0 {
                painter.halo(position, 7.0, color, 0.7);
            }
        }
    }
}

/// Adds figures and glows to one frame's scene.
struct Painter<'a> {
    moment: &'a Moment<'a>,
    render_assets: &'a RenderAssets,
    lamps: &'a Lamps,
    glow: TextureKey,
    scene: &'a mut Scene,
}

/// How a figure is lit and outlined.
#[derive(Clone, Copy, Default)]
struct Look {
    /// Added to the light on it.
    flash: Vec3,
    outline: Option<Outline>,
    /// Whether its shadow has its shape. A crowd's would cost more than the crowd.
    has_shadow: bool,
}

impl Painter<'_> {
    fn figure<'a>(
        &mut self,
        feet: Vec3,
        parts: impl IntoIterator<Item = (&'a Posed, Affine3A)>,
        look: Look,
    ) {
        /// So that they read even in a dark corner. Above 1, a pale skin would clip to white.
        const LIGHT_RANGE: [Vec3; 2] = [Vec3::splat(0.8), Vec3::ONE];
        let (scene, body) = (&mut *self.scene, Sphere::new(feet + Vec3::Y, 1.0));
        let lights = self.lamps.around(body);
        let light = scene.add_light_colors(
            lights.map(|light| light.clamp(LIGHT_RANGE[0], LIGHT_RANGE[1]) + look.flash),
        );
        let first = scene.instances.len();
        for (posed, transform) in parts {
            animated_model::show(posed, transform, Light::Around(light), self.moment, scene);
        }
        for instance in &mut scene.instances[first..] {
            instance.outline = look.outline;
        }
        if look.has_shadow {
            (scene.shadows).push(self.lamps.shadow(first..scene.instances.len(), body));
        }
    }

    fn halo(&mut self, position: Vec3, size: f32, color: Vec3, strength: f32) {
        self.scene.billboards.push(Billboard {
            position,
            size,
            texture: self.glow,
            color: color.extend(strength),
            additive: true,
        });
    }

    fn blob_shadow(&mut self, ground: Vec3, radius: f32) {
        let under = standing_at(ground + Vec3::Y * 0.08, 0.0, radius);
        let shadow: Instance = self.render_assets.blob_shadow(under, 0.55);
        self.scene.instances.push(shadow);
    }
}

fn standing_at(feet: Vec3, yaw_radians: f32, scale: f32) -> Affine3A {
    let turn = Quat::from_rotation_y(yaw_radians);
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, feet)
}

/// An angle that turns at so many radians a second.
fn spin(moment: &Moment, rate: f64) -> f32 {
    (rate * moment.seconds % std::f64::consts::TAU) as f32
}

/// A rough test that spares lighting most of a floor. The renderer does the exact one.
fn may_be_seen(moment: &Moment, point: Vec3) -> bool {
    const WIDEST_ASPECT: f32 = 3.6;
    const MARGIN_METRES: f32 = 8.0;
    let (camera, offset) = (moment.camera, point - moment.camera.position);
    let half_height = offset.dot(camera.forward()) * (camera.fov_y / 2.0).tan();
    offset.dot(camera.up()).abs() < half_height + MARGIN_METRES
        && offset.dot(camera.right()).abs() < half_height * WIDEST_ASPECT + MARGIN_METRES
}
