//! The wall that a Mason shell builds where it lands.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::geometry::{UprightBox, at_height};
use super::{Behaviour, Event, Projectile, World, bearing, yaw_of};

impl World {
    /// A mason's wall, across its line of flight. Blocks that would not fit are left out.
    pub(super) fn build_wall(&mut self, projectile: &Projectile, events: &mut Vec<Event>) {
        const JOINT_METRES: f32 = 0.02;
        let rules = Arc::clone(&self.rules);
        let Behaviour::Mason {
            ref builds,
            wide,
            high,
            block_size,
            drop,
        } = rules.weapons[projectile.shot.weapon].behaviour
        else {
            return;
        };
        let kind = self.blocks.kind_for(
            rules.material_named(builds).unwrap_or_default(),
            Vec3::splat(block_size),
        );
        let yaw = libm::roundf(yaw_of(projectile.velocity.xz()));
        let half_size = Vec3::splat(block_size / 2.0);
        for _ in 0..high {
            for column in 0..wide {
                let across =
                    (f32::from(column) - f32::from(wide - 1) / 2.0) * (block_size + JOINT_METRES);
                let place = projectile.position.xz() + bearing(yaw).perp() * across;
                let centre = at_height(place, projectile.position.y + half_size.y);
                let (mut shape, _) = self.lift_until_free(UprightBox::new(centre, half_size, yaw));
                let lowest = shape.centre.y;
                shape.centre.y += drop;
                if !self.is_free(&shape) {
                    shape.centre.y = lowest;
                }
                if self.is_free(&shape) {
                    let key = self.blocks.insert(kind, shape.centre, yaw);
                    events.push(Event::BlockBuilt {
                        position: shape.centre,
                    });
                    self.drop_if_unsupported(key, events);
                }
            }
        }
    }
}
