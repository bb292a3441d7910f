//! What is left of a destroyed tank.

use glam::{Affine3A, Quat, Vec3};

use super::animated_model::tank::TankModel;
use super::effects::Effects;
use super::rigid_body::RigidBody;
use super::tanks::PartTransforms;
use crate::sim::{Tank, World};

/// A wreck burns for this long, and then only smokes.
const FIRE_SECONDS: f32 = 9.0;
const TICKS_BETWEEN_FLAMES: u64 = 5;

/// A burnt-out hull, and the turret that the blast threw off it.
pub struct Wreck {
    /// Where the tank was destroyed.
    pub origin: Vec3,
    pub hull: RigidBody,
    pub turret: RigidBody,
    pub age_seconds: f32,
}

impl Wreck {
    pub fn new(tank: &Tank) -> Self {
        let heading = Quat::from_rotation_y(tank.heading().to_radians());
        let yaw = Quat::from_rotation_y(tank.aim.yaw.to_radians());
        // The place decides the side, so that a replay throws the turret the same way.
        let side = (tank.position.element_sum() * 7.0).sin().signum();
        let slumped = heading * Quat::from_scaled_axis(Vec3::new(0.06, 0.15, 0.1) * side);
        let on_its_side =
            yaw * Quat::from_rotation_y(2.2 * side) * Quat::from_rotation_z(0.45 * side);
        let thrown = heading * Vec3::new(1.9 * side, 10.0, 0.5);
        let tumble = yaw * Vec3::new(4.0, 2.0 * side, 1.0);
        Self {
            origin: tank.position,
            hull: RigidBody::new(
                tank.position + Vec3::Y * 0.05,
                Vec3::Y * 3.5,
                Vec3::ZERO,
                heading,
                slumped,
            ),
            turret: RigidBody::new(tank.centre(), thrown, tumble, yaw, on_its_side),
            age_seconds: 0.0,
        }
    }

    pub fn advance(&mut self, world: &World, seconds: f32) {
        self.hull.advance(world, seconds);
        self.turret.advance(world, seconds);
        self.age_seconds += seconds;
    }

    /// One tick's flames.
    pub fn emit_fire(&self, world: &World, effects: &mut Effects) {
        if self.age_seconds < FIRE_SECONDS && world.tick.is_multiple_of(TICKS_BETWEEN_FLAMES) {
            effects.start("wreck_fire", self.hull.position + Vec3::Y, Vec3::Y);
        }
    }

    /// It glows red at first, and cools to charcoal.
    pub fn tint(&self) -> Vec3 {
        let heat = (-self.age_seconds / 1.5).exp();
        Vec3::splat(0.3).lerp(Vec3::new(1.3, 0.55, 0.3), heat)
    }

    /// The hull sits low, because shells pass through a wreck.
    pub fn place(&self, model: &TankModel) -> PartTransforms {
        const SAGGING: Vec3 = Vec3::new(1.0, 0.75, 1.0);
        let (hull, turret, lift) = (&self.hull, &self.turret, Vec3::Y * 0.1);
        let hull =
            Affine3A::from_scale_rotation_translation(SAGGING, hull.rotation, hull.position - lift);
        let turret = Affine3A::from_rotation_translation(turret.rotation, turret.position + lift)
            * Affine3A::from_translation(-model.turret_base);
        [hull, turret, turret]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Assets;
    use crate::sim::{Controller, Mode, Setup, TICK_SECONDS};

    #[test]
    fn in_every_room_a_thrown_turret_comes_to_rest_on_something() {
        let mut assets = Assets::base();
        for room in assets.room_names() {
            let setup = Setup::new(Mode::Classic, &[Controller::Human; 4], 1);
            let level = assets.room(&room).unwrap().level;
            let mut world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
            world.tanks.iter_mut().for_each(|tank| tank.life = 0.0);
            for tank in &world.tanks {
                let mut wreck = Wreck::new(tank);
                (0..240).for_each(|_| wreck.advance(&world, TICK_SECONDS));
                let turret = wreck.turret.position;
                let ground = world.cast_ray(turret, turret - Vec3::Y * 0.1);
                assert!(
                    wreck.turret.is_resting() && ground.is_some(),
                    "{room}: {turret}"
                );
            }
        }
    }
}
