//! Limpets: shells that stick where they land, and fire along with their owner's next shot.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::impact::veered;
use super::projectile::Shot;
use super::{Behaviour, BlockKey, Course, Event, Hit, Projectile, Struck, TankIndex, World};

/// Stuck to a surface, waiting for its owner's next shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limpet {
    pub position: Vec3,
    pub normal: Vec3,
    pub shot: Shot,
    /// It is lost if this block falls or goes.
    pub(super) block: Option<BlockKey>,
}

impl World {
    pub(super) fn stick_limpet(&mut self, projectile: &Projectile, hit: Hit) {
        let mut shot = projectile.shot;
        shot.bank_off(hit.struck);
        let block = if let Struck::Block(key) = hit.struck {
            Some(key)
        } else {
            None
        };
        self.limpets.push(Limpet {
            position: projectile.position,
            normal: hit.normal,
            shot,
            block,
        });
    }

    /// Each of a tank's limpets fires a fan of darts, and is gone.
    pub(super) fn fire_limpets(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        while let Some(index) = self
            .limpets
            .iter()
            .position(|limpet| limpet.shot.tank == tank)
        {
            let Limpet {
                position,
                normal,
                shot,
                ..
            } = self.limpets.remove(index);
            let Behaviour::Limpet {
                shots,
                angle,
                speed,
            } = self.rules.weapons[shot.weapon].behaviour
            else {
                continue;
            };
            events.push(Event::LimpetFired {
                position,
                direction: normal,
            });
            for dart in 0..shots {
                let velocity = veered(
                    normal * speed,
                    (f32::from(dart) - f32::from(shots - 1) / 2.0) * angle,
                );
                let projectile = self.new_projectile(shot, position, velocity);
                self.projectiles.push(Projectile {
                    course: Course::Dart,
                    ..projectile
                });
            }
        }
    }
}
