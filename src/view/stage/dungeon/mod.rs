//! The dungeon's own cast: enemies, bullets and pickups. Its walls are a room and its doors are blocks.

mod enemies;
mod props;

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::animated_model::AnimatedModel;
use super::effects::Effects;
use super::lamps::Lamps;
use super::moment::Moment;
use super::render_assets::{RenderAssets, Skin};
use crate::assets::{Action, Assets, Scenery};
use crate::render::{Billboard, Instance, Scene};
use crate::sim::dungeon::{Bullet, DungeonEvent, Enemy, Pickup, Prize};
use crate::sim::{Tank, World};
use enemies::{Enemies, show_figure, standing_at};
use props::Props;

/// Nothing of the players' has this colour.
const HOSTILE_COLOR: Vec3 = Vec3::new(1.0, 0.2, 0.55);
const PICKUP_SCALE: f32 = 1.7;

pub struct Cast {
    pub enemies: Enemies,
    props: Props,
    /// Key, repair, treasure and weapon.
    pickups: [AnimatedModel; 4],
    tracer: Skin,
    glow: Skin,
}

pub fn react(world: &World, event: DungeonEvent, effects: &mut Effects) {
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
        DungeonEvent::BulletLanded(hit) => effects.strike(&hit),
        DungeonEvent::EnemyHit {
            position,
            normal,
            is_shielded,
        } => {
            effects.start(
                if is_shielded {
                    "shield_hit"
                } else {
                    "gun_muzzle"
                },
                position,
                normal,
            );
        }
        DungeonEvent::EnemyDestroyed { kind, position, .. } => {
            let effect = world.dungeon.rules.enemies[kind].death();
            effects.start(effect, position, Vec3::Y);
        }
        DungeonEvent::PickedUp { position, .. }
        | DungeonEvent::CheckpointReached { position, .. } => {
            effects.start("pickup", position + Vec3::Y, Vec3::Y);
        }
        DungeonEvent::TankReturned { tank } | DungeonEvent::ExitReached { tank, .. } => {
            effects.start("pickup", world.tanks[tank].pivot(), Vec3::Y);
        }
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
            enemies: Enemies::new(assets, world, render_assets),
            props: Props::new(assets, scenery, render_assets),
            pickups: ["key", "repair", "treasure", "ammo"]
                .map(|model| AnimatedModel::new(assets, render_assets, model)),
            tracer: render_assets.skin(assets, "tracer"),
            glow: render_assets.skin(assets, "spark"),
        })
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
        self.props.show(moment, scene);
        for enemy in dungeon
            .enemies
            .iter()
            .filter(|enemy| may_be_seen(moment, enemy.position))
        {
            self.show_enemy(enemy, flashes, moment, lamps, scene);
            let feet = enemy.position_at(moment.tick_fraction);
            scene.instances.push(shadow(
                moment,
                render_assets,
                feet,
                1.3 * dungeon.kind_of(enemy).radius,
            ));
        }
        for pickup in dungeon
            .pickups
            .iter()
            .filter(|pickup| may_be_seen(moment, pickup.position))
        {
            self.show_pickup(pickup, moment, lamps, scene);
            scene
                .instances
                .push(shadow(moment, render_assets, pickup.position, 1.0));
        }
        self.enemies.show_bodies(moment, lamps, scene);
        for bullet in &dungeon.bullets {
            self.show_bullet(bullet, moment, scene);
        }
        // The exit's seal, and a spare tank's grace.
        let seal = (dungeon.boss()).map(|_| (dungeon.exit_position() + Vec3::Y, HOSTILE_COLOR));
        let graced = (moment.world.living_tanks())
            .filter(|(index, _)| dungeon.drivers[*index].grace_ticks > 0);
        let graced = graced.map(|(_, tank)| {
            (
                tank.position_at(moment.tick_fraction) + Vec3::Y * 2.0,
                Vec3::new(0.3, 0.6, 1.0),
            )
        });
        for (position, color) in graced
            .chain(seal)
            .filter(|(position, _)| position.distance(moment.camera.position) > 2.0)
        {
            scene.billboards.push(self.halo(position, 7.0, color, 0.7));
        }
    }

    fn show_enemy(
        &self,
        enemy: &Enemy,
        flashes: bool,
        moment: &Moment,
        lamps: &Lamps,
        scene: &mut Scene,
    ) {
        let (world, kind) = (moment.world, moment.world.dungeon.kind_of(enemy));
        let feet = enemy.position_at(moment.tick_fraction);
        self.enemies.show(enemy, flashes, moment, lamps, scene);
        if enemy.warning() > 0.0 {
            let muzzle = enemy.muzzle(kind) + Vec3::Y * 0.6;
            scene.billboards.push(self.halo(
                muzzle,
                3.5 * kind.radius.sqrt() * enemy.warning(),
                HOSTILE_COLOR,
                1.0,
            ));
        }
        // A generator carries a likeness of what it makes.
        if let Some(brood) = kind.brood.as_ref().filter(|_| kind.is_generator())
            && let Ok(child) = world.dungeon.rules.enemy_named(&brood.enemy)
        {
            let above = feet + Vec3::Y * (kind.height + 0.5);
            self.enemies
                .show_likeness(child, above, moment, lamps, scene);
            let strength = if enemy.is_awake { 0.4 } else { 0.2 };
            scene.billboards.push(self.halo(
                feet + Vec3::Y * kind.height,
                7.0,
                HOSTILE_COLOR,
                strength,
            ));
        }
    }

    fn show_pickup(&self, pickup: &Pickup, moment: &Moment, lamps: &Lamps, scene: &mut Scene) {
        let (model, color) = match pickup.prize {
            Prize::Key => (0, Vec3::new(1.0, 0.85, 0.3)),
            Prize::Repair => (1, Vec3::new(0.2, 0.9, 0.4)),
            Prize::Treasure => (2, Vec3::new(0.5, 0.35, 0.1)),
            Prize::Weapon(_) | Prize::Spare | Prize::Upgrade => (3, Vec3::new(0.3, 0.6, 1.0)),
        };
        let radians = (2.0 * moment.seconds % f64::from(TAU)) as f32 + pickup.position.x;
        let feet = pickup.position + Vec3::Y * (0.7 + 0.2 * radians.sin());
        let scale = if pickup.prize == Prize::Key { 1.4 } else { 1.0 } * PICKUP_SCALE;
        let model = &self.pickups[model];
        let posed = (model.cycle(Action::Stand)).map_or(&model.rest, |idle| {
            idle.looping(moment.seconds / f64::from(idle.seconds))
        });
        show_figure(
            posed,
            standing_at(feet, radians, scale),
            0.0,
            moment,
            lamps,
            scene,
        );
        scene.billboards.push(self.halo(feet, 5.0, color, 0.3));
    }

    fn show_bullet(&self, bullet: &Bullet, moment: &Moment, scene: &mut Scene) {
        const BEADS: u8 = 9;
        let head = bullet.position_at(moment.tick_fraction);
        let (length, size) = if bullet.tank.is_some() {
            (2.4, 0.7)
        } else {
            (2.0, 1.7)
        };
        // It starts inside its gun, and must not be seen there.
        let clear = bullet.flown_metres
            - head.distance(bullet.position)
            - if bullet.tank.is_some() {
                Tank::BARREL_LENGTH
            } else {
                0.0
            };
        for share in (0..BEADS)
            .map(|bead| f32::from(bead) / f32::from(BEADS))
            .take_while(|share| share * length < clear)
        {
            let (position, size) = (
                head - bullet.direction * (share * length),
                size * (1.0 - 0.7 * share),
            );
            scene.billboards.push(match bullet.tank {
                Some(_) => Billboard {
                    texture: self.tracer.at(moment.seconds),
                    ..self.halo(position, size, Vec3::ONE, 1.0 - share)
                },
                // Light that is added would be lost against a bright floor.
                None => Billboard {
                    additive: false,
                    ..self.halo(position, size, HOSTILE_COLOR, 1.0 - share)
                },
            });
        }
    }

    fn halo(&self, position: Vec3, size: f32, color: Vec3, strength: f32) -> Billboard {
        Billboard {
            position,
            size,
            texture: self.glow.at(0.0),
            color: color.extend(strength),
            additive: true,
        }
    }
}

fn shadow(moment: &Moment, render_assets: &RenderAssets, ground: Vec3, radius: f32) -> Instance {
    let under = Affine3A::from_scale_rotation_translation(
        Vec3::splat(radius),
        Quat::IDENTITY,
        ground + Vec3::Y * 0.08,
    );
    render_assets.blob_shadow(under, moment.blob_opacity(0.6))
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
