//! Filling a room with blocks, from the seed.
//!
//! A block is tried at a place, turned about the vertical. If it overlaps another it moves up
//! until it is free, and it stays only with its centre over the block below. Places are random,
//! but often on or beside the last few blocks, so that there are towers and walls to bring down.

use anyhow::{Result, bail, ensure};
use glam::{Vec2, Vec3Swizzles};

use super::collapse::TOUCH_METRES;
use super::geometry::{UprightBox, at_height};
use super::{Area, Block, BlockKey, Mode, Setup, Tank, TankIndex, World, bearing, yaw_of};

/// Between a block and a tank: room for the barrel to swing.
const TANK_CLEARANCE_METRES: f32 = 1.2;
/// A block may stand where the ground under it rises by no more than this.
const ROUGHEST_GROUND_METRES: f32 = 0.6;
const COVER_DISTANCE_METRES: f32 = 6.5;
/// After this many failures in a row, the room is full.
const MAX_FAILURES: usize = 2000;
const STACK_CHANCE: f32 = 0.5;
const ROW_CHANCE: f32 = 0.25;
const SAME_KIND_CHANCE: f32 = 0.75;
/// Towers are not built on past this share of the room's height, to leave a sky for shells.
const TOWER_HEIGHT_SHARE: f32 = 0.5;

#[derive(Clone, Copy)]
struct Site {
    kind: usize,
    point: Vec2,
    yaw: f32,
}

impl World {
    pub(super) fn place_blocks(&mut self) -> Result<()> {
        let wanted = self.setup.blocks.unwrap_or(self.level.blocks.count);
        ensure!(
            wanted == 0 || !self.level.blocks.mix.is_empty(),
            "this room has no kinds of block, so it takes only 0 blocks"
        );
        for tank in 0..self.tanks.len() {
            self.place_cover(tank, wanted);
        }
        if self.setup.mode != Mode::Classic {
            for tank in 0..self.tanks.len() {
                self.place_tower_beside(tank, wanted);
            }
        }
        let floor = self.floor_within(0.0);
        let area = self
            .level
            .blocks
            .area
            .map_or(floor, |area| area.within(floor));
        let mut cluster: Vec<BlockKey> = Vec::new();
        let mut failures = 0;
        while self.blocks.len() < wanted.min(Setup::MAX_BLOCKS) && failures < MAX_FAILURES {
            let site = self.next_site(area, &mut cluster);
            match Some(site)
                .filter(|site| area.contains(site.point))
                .and_then(|site| self.try_site(site))
            {
                Some(key) => {
                    cluster.push(key);
                    failures = 0;
                }
                None => failures += 1,
            }
        }
        if self.blocks.len() < wanted {
            bail!(
                "{wanted} blocks do not fit in this room; with this seed, up to {} do",
                self.blocks.len()
            );
        }
        Ok(())
    }

    /// On or beside a block of the cluster, or anywhere, as the start of a new one.
    fn next_site(&mut self, area: Area, cluster: &mut Vec<BlockKey>) -> Site {
        let roll = self.rng.between(0.0, 1.0);
        if !cluster.is_empty() && roll < STACK_CHANCE + ROW_CHANCE {
            let block =
                self.blocks[cluster[cluster.len() - 1 - self.rng.below(cluster.len().min(2))]];
            let kind = if self.rng.chance(SAME_KIND_CHANCE) {
                block.kind
            } else {
                self.pick_kind()
            };
            if roll >= STACK_CHANCE {
                const JOINT_METRES: f32 = 0.05;
                let spacing =
                    block.half_size.x + self.blocks.kinds()[kind].size.x / 2.0 + JOINT_METRES;
                let side = if self.rng.chance(0.5) { 1.0 } else { -1.0 };
                return Site {
                    kind,
                    point: block.centre.xz() + bearing(block.yaw).perp() * spacing * side,
                    yaw: block.yaw,
                };
            }
            let top = self.blocks[cluster[cluster.len() - 1]].shape().top();
            if top < self.level.size.y * TOWER_HEIGHT_SHARE {
                return self.site_on(&block, kind);
            }
        }
        cluster.clear();
        Site {
            kind: self.pick_kind(),
            point: self.rng.point_in(area),
            yaw: self.rng.either_way(180.0),
        }
    }

    fn site_on(&mut self, block: &Block, kind: usize) -> Site {
        const OFFSET_SHARE: f32 = 0.35;
        const TWIST_DEGREES: f32 = 25.0;
        let reach = Vec2::splat(block.half_size.xz().min_element() * OFFSET_SHARE);
        let point = block.centre.xz()
            + self.rng.point_in(Area {
                min: -reach,
                max: reach,
            });
        Site {
            kind,
            point,
            yaw: block.yaw + self.rng.either_way(TWIST_DEGREES),
        }
    }

    fn pick_kind(&mut self) -> usize {
        let mix = &self.level.blocks.mix;
        let mut roll = self
            .rng
            .between(0.0, mix.iter().map(|kind| kind.weight).sum());
        let is_picked = |kind: &super::BlockKind| {
            roll -= kind.weight;
            roll < 0.0
        };
        mix.iter().position(is_picked).unwrap_or(0)
    }

    /// Stacks blocks between a tank and each enemy that could see it.
    fn place_cover(&mut self, tank: TankIndex, max_blocks: usize) {
        const TRIES: usize = 24;
        const SHIFT_METRES: f32 = 0.5;
        let eye = |tank: &Tank| tank.position + glam::Vec3::Y * (Tank::SIZE.y + SHIFT_METRES);
        for enemy in self.enemies_by_distance(tank) {
            let (from, to) = (eye(&self.tanks[tank]), eye(&self.tanks[enemy]));
            let (way, apart) = (to - from).xz().normalize_and_length();
            let mut distance = COVER_DISTANCE_METRES.min(apart / 2.0);
            // Each tank gets its own cover from its nearest enemy; from the rest, any will do.
            let is_nearest = self.enemies_by_distance(tank)[0] == enemy;
            let to = if is_nearest { from.midpoint(to) } else { to };
            for _ in 0..TRIES {
                if self.blocks.len() >= max_blocks || self.cast_ray(from, to).is_some() {
                    break;
                }
                let yaw = yaw_of(way) + self.rng.either_way(20.0);
                let site = Site {
                    kind: self.pick_kind(),
                    point: from.xz() + way * distance,
                    yaw,
                };
                if self.try_site(site).is_none() {
                    distance = self.rng.between(TANK_CLEARANCE_METRES, apart / 2.0);
                }
            }
        }
    }

    /// Where blocks crush, every tank starts with a reason to worry, and to buy fuel.
    fn place_tower_beside(&mut self, tank: TankIndex, max_blocks: usize) {
        const STOREYS: usize = 3;
        const SLACK_METRES: f32 = 0.3;
        let (position, right) = (
            self.tanks[tank].position.xz(),
            self.tanks[tank].forward.perp(),
        );
        let first_side = if self.rng.chance(0.5) { 1.0 } else { -1.0 };
        for side in [first_side, -first_side] {
            if self.blocks.len() + STOREYS > max_blocks {
                return;
            }
            let kind = self.pick_kind();
            let spacing = (Tank::SIZE.x + self.blocks.kinds()[kind].size.x) / 2.0
                + TANK_CLEARANCE_METRES
                + SLACK_METRES;
            let site = Site {
                kind,
                point: position + right * spacing * side,
                yaw: self.tanks[tank].heading(),
            };
            let twisted = |world: &mut World| Site {
                yaw: site.yaw + world.rng.either_way(10.0),
                ..site
            };
            let built = (0..STOREYS).filter(|_| {
                let site = twisted(self);
                self.try_site(site).is_some()
            });
            if built.count() > 0 {
                return;
            }
        }
    }

    fn try_site(&mut self, site: Site) -> Option<BlockKey> {
        // Whole centimetres and degrees are short to store.
        let point = site
            .point
            .map(|metres| libm::roundf(metres * 100.0) / 100.0);
        let yaw = libm::roundf(site.yaw);
        let size = self.blocks.kinds()[site.kind].size;
        let (ground, _) = self
            .level
            .mesh
            .open_air_at(point, size.y, self.level.size.y)?;
        let mut shape = UprightBox::new(
            at_height(point, ground + ROUGHEST_GROUND_METRES + size.y / 2.0),
            size / 2.0,
            yaw,
        );
        if self
            .tanks
            .iter()
            .any(|tank| tank.shape().footprint_gap(&shape) < TANK_CLEARANCE_METRES)
        {
            return None;
        }
        shape.centre.y = self.ground_under(&shape) + size.y / 2.0;
        let (shape, was_lifted) = self.lift_until_free(shape);
        let holds_centre = |(_, below): (BlockKey, &Block)| {
            below.centre.y < shape.bottom() && below.shape().covers(point)
        };
        let is_balanced = !was_lifted || self.blocks.within(TOUCH_METRES, shape).any(holds_centre);
        (is_balanced && self.is_free(&shape))
            .then(|| self.blocks.insert(site.kind, shape.centre, yaw))
    }

    /// Moves a shape up until it overlaps no block and no tank, and tells whether it had to.
    pub(super) fn lift_until_free(&self, mut shape: UprightBox) -> (UprightBox, bool) {
        let start = shape.centre.y;
        while let Some(top) = self.overlapped_tops(shape).reduce(f32::max) {
            shape.centre.y = top + shape.half_size.y;
        }
        (shape, shape.centre.y > start)
    }

    fn overlapped_tops(&self, shape: UprightBox) -> impl Iterator<Item = f32> {
        const OVERLAP_METRES: f32 = -TOUCH_METRES / 4.0;
        let tanks = self
            .living_tanks()
            .map(|(_, tank)| tank.shape())
            .filter(move |tank| tank.gap(&shape) < OVERLAP_METRES);
        self.blocks
            .within(OVERLAP_METRES, shape)
            .map(|(_, block)| block.shape())
            .chain(tanks)
            .map(|other| other.top())
    }

    /// Whether a block could be here: inside the room, in nothing, and never in a mover's way
    /// however far it falls.
    pub(super) fn is_free(&self, shape: &UprightBox) -> bool {
        let ((min, max), (room_least, room_most)) = (shape.bounds(), self.level.bounds());
        min.cmpge(room_least - TOUCH_METRES).all()
            && max.cmplt(room_most).all()
            && self.overlapped_tops(*shape).next().is_none()
            && !self.meets_territory(&UprightBox::between((min.with_y(0.0), max)))
            && self
                .level
                .mesh
                .highest_in(&shape.grown(-TOUCH_METRES))
                .is_none()
    }

    pub(super) fn meets_territory(&self, shape: &UprightBox) -> bool {
        self.territories
            .iter()
            .any(|&territory| UprightBox::between(territory).gap(shape) < 0.0)
    }
}
