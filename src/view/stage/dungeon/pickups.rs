//! What lies about to be picked up, and the prizes that hang over side rooms' signs.

use glam::Vec3;

use super::{FRIENDLY_COLOR, Look, Painter, may_be_seen, spin, standing_at};
use crate::assets::{Action, Assets};
use crate::sim::dungeon::{LockState, Prize};
use crate::view::stage::animated_model::AnimatedModel;
use crate::view::stage::render_assets::RenderAssets;

const MODELS: [&str; 6] = ["key", "repair", "treasure", "ammo", "spare", "upgrade"];
/// A prize that has yet to be won hangs out of a tank's reach.
const HANGING_METRES: f32 = 2.8;

pub struct Pickups([AnimatedModel; MODELS.len()]);

impl Pickups {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets) -> Self {
        Self(MODELS.map(|model| AnimatedModel::new(assets, render_assets, model)))
    }

    pub(super) fn show(&self, painter: &mut Painter) {
        let moment = painter.moment;
        let dungeon = &moment.world.dungeon;
        let lying = (dungeon.pickups.iter()).map(|pickup| (pickup.prize, pickup.position, 0.7));
        let hanging = (dungeon.locks.iter())
            .filter(|lock| lock.is_dare && lock.state == LockState::Waiting)
            .filter_map(|lock| Some((lock.prize?, dungeon.grid.ground(lock.tile), HANGING_METRES)));
        for (prize, ground, height) in lying.chain(hanging) {
            if !may_be_seen(moment, ground) {
                continue;
            }
            let (model, scale, color) = match prize {
                Prize::Key => (0, 2.4, Vec3::new(1.0, 0.85, 0.3)),
                Prize::Repair => (1, 1.7, Vec3::new(0.2, 0.9, 0.4)),
                Prize::Treasure => (2, 1.7, Vec3::new(0.5, 0.35, 0.1)),
                Prize::Weapon(_) => (3, 1.7, FRIENDLY_COLOR),
                Prize::Spare => (4, 1.9, Vec3::new(0.2, 0.9, 0.4)),
                Prize::Upgrade => (5, 1.9, FRIENDLY_COLOR),
            };
            let radians = spin(moment, 2.0) + ground.x;
            let feet = ground + Vec3::Y * (height + 0.2 * radians.sin());
            let model = &self.0[model];
            let posed = (model.cycle(Action::Stand)).map_or(&model.rest, |idle| {
                idle.looping(moment.seconds / f64::from(idle.seconds))
            });
            let look = Look {
                flash: Vec3::splat(0.15),
                has_shadow: true,
                ..Look::default()
            };
            painter.figure(feet, [(posed, standing_at(feet, radians, scale))], look);
            painter.halo(feet, 5.0, color, 0.3);
            painter.blob_shadow(ground, 0.9);
        }
    }
}
