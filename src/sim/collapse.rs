//! Blocks that lose their support fall straight down to their first contact. Nothing topples.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::geometry::UprightBox;
use super::projectile::Shot;
use super::{BlockKey, Cause, Event, Mode, TICK_SECONDS, Weapon, World};

/// Surfaces this close are touching.
pub(super) const TOUCH_METRES: f32 = 2e-3;
/// A block that lands beside a tank, not on it, does at most this share of its harm.
const GLANCING_SHARE: f32 = 0.6;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fall {
    key: BlockKey,
    /// Where its underside started.
    from: f32,
    /// The floor or mesh below it, which cannot change and is dear to find.
    ground: f32,
}

impl World {
    pub(super) fn destroy_block(&mut self, key: BlockKey, events: &mut Vec<Event>) {
        if self.dungeon.is_door(key) {
            return;
        }
        let Some(block) = self.blocks.remove(key) else {
            return;
        };
        self.falls.retain(|fall| fall.key != key);
        self.fires.retain(|&(burning, _)| burning != key);
        self.limpets.retain(|limpet| limpet.block != Some(key));
        events.push(Event::BlockDestroyed { key, block });
        self.release_load(block.shape(), events);
    }

    /// Lets fall whatever rested only on `support`, which has gone or is going.
    pub(super) fn release_load(&mut self, support: UprightBox, events: &mut Vec<Event>) {
        for tank in &mut self.tanks {
            tank.is_loose |= tank.shape().gap(&support) < TOUCH_METRES;
        }
        let touching = self.blocks.within(TOUCH_METRES, support);
        let load: Vec<BlockKey> = touching
            .filter(|(_, block)| block.centre.y > support.top())
            .map(|(key, _)| key)
            .collect();
        for key in load {
            self.drop_if_unsupported(key, events);
        }
    }

    pub(super) fn drop_if_unsupported(&mut self, key: BlockKey, events: &mut Vec<Event>) {
        if self.is_falling(key) {
            return;
        }
        let shape = self.blocks[key].shape();
        let ground = self.ground_under(&shape);
        let (firm, _) = self.supports_under(&shape);
        if shape.bottom() - firm.max(ground) > TOUCH_METRES {
            self.falls.push(Fall {
                key,
                from: shape.bottom(),
                ground,
            });
            self.limpets.retain(|limpet| limpet.block != Some(key));
            events.push(Event::BlockFalling { key });
            self.release_load(shape, events);
        }
    }

    pub(super) fn is_falling(&self, key: BlockKey) -> bool {
        self.falls.iter().any(|fall| fall.key == key)
    }

    /// The highest floor or mesh below a shape.
    pub(super) fn ground_under(&self, shape: &UprightBox) -> f32 {
        self.level
            .mesh
            .highest_in(&column_under(shape))
            .unwrap_or(0.0)
            .max(0.0)
    }

    /// The highest top below a shape: of what is at rest, and of what is itself falling.
    pub(super) fn supports_under(&self, shape: &UprightBox) -> (f32, f32) {
        let column = column_under(shape);
        let blocks = self
            .blocks
            .within(0.0, column)
            .map(|(key, block)| (block.shape(), self.is_falling(key)));
        let tanks = self
            .living_tanks()
            .map(|(_, tank)| (tank.shape(), tank.fell_from.is_some()));
        let (mut firm, mut falling) = (0.0_f32, 0.0_f32);
        for (other, is_falling) in blocks.chain(tanks.filter(|(tank, _)| tank.gap(&column) < 0.0)) {
            if other.top() < shape.centre.y {
                let highest = if is_falling { &mut falling } else { &mut firm };
                *highest = highest.max(other.top());
            }
        }
        (firm, falling)
    }

    pub(super) fn move_blocks(&mut self, events: &mut Vec<Event>) {
        // Lowest first, so that each finds what is below it already moved.
        let blocks = &self.blocks;
        let height = |fall: &Fall| {
            blocks
                .get(fall.key)
                .map_or(0.0, |block| block.shape().bottom())
        };
        self.falls
            .sort_by(|one, other| height(one).total_cmp(&height(other)));
        let mut index = 0;
        while let Some(&fall) = self.falls.get(index) {
            let Some(&block) = self.blocks.get(fall.key) else {
                self.falls.remove(index);
                continue;
            };
            let speed = block.fall_speed + self.rules.tuning.flight.gravity * TICK_SECONDS;
            let (firm, falling) = self.supports_under(&block.shape());
            let rest = firm.max(fall.ground);
            let bottom = (block.shape().bottom() - speed * TICK_SECONDS).max(falling);
            if bottom > rest {
                self.blocks.lower(fall.key, bottom, speed);
                index += 1;
            } else {
                self.blocks.lower(fall.key, rest, 0.0);
                self.falls.remove(index);
                let position = block.centre.with_y(rest);
                events.push(Event::BlockLanded {
                    position,
                    material: block.material,
                    speed,
                });
                self.crush(self.blocks[fall.key].shape(), fall.from - rest, events);
            }
        }
    }

    /// Falling things are put down to whoever has the turn.
    pub(super) fn blame_for_falls(&self) -> Shot {
        Shot::new(self.active_tank, Weapon::SHELL)
    }

    fn crush(&mut self, block: UprightBox, metres_fallen: f32, events: &mut Vec<Event>) {
        if self.setup.mode == Mode::Classic {
            return;
        }
        let (per_metre, reach) = (
            self.rules.tuning.tournament.crush_per_metre,
            self.rules.tuning.tournament.crush_reach,
        );
        for index in 0..self.tanks.len() {
            let tank = self.tanks[index].shape();
            let gap = block.gap(&tank).max(0.0);
            let share = if block.centre.y < tank.bottom() {
                0.0
            } else if gap < TOUCH_METRES && block.centre.y > tank.top() {
                1.0
            } else if gap < reach {
                GLANCING_SHARE * (1.0 - gap / reach)
            } else {
                0.0
            };
            self.hurt(
                index,
                per_metre * metres_fallen * share,
                Cause::Crush,
                self.blame_for_falls(),
                events,
            );
        }
    }
}

/// The space from a shape's underside down to the floor, a hair narrower so that what only
/// brushes its sides is not taken for support.
fn column_under(shape: &UprightBox) -> UprightBox {
    let half_height = shape.bottom() / 2.0 + TOUCH_METRES;
    let mut column = shape.grown(-TOUCH_METRES / 2.0);
    (column.centre, column.half_size) = (
        shape.centre.with_y(shape.bottom() / 2.0),
        Vec3 {
            y: half_height,
            ..column.half_size
        },
    );
    column
}
