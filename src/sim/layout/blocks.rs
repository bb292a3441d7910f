//! Filling a room with blocks, from the seed.
//!
//! A block is tried at a place, turned about the vertical. If it overlaps another it moves up
//! until it is free, and it stays only with its centre over the block below. Places are random,
//! but often on or beside the last few blocks, so that there are towers and walls to bring down.
//!
//! In a crowded room nearly every random place is taken, so most blocks are packed in: on a grid
//! wherever the floor is still free, and then straight on top of one another. Each block then costs
//! about the same, however full the room is.

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::physics::{
    Area, Block, BlockKey, BlockKind, Blocks, Space, TOUCH_METRES, UprightBox, at_height, bearing,
    yaw_of,
};
use crate::sim::rng::SimRng;
use crate::sim::setup::{Mode, Setup, TankIndex};
use crate::sim::world::{Tank, World};

/// Between a block and a tank: room for the barrel to swing.
const TANK_CLEARANCE_METRES: f32 = 1.2;
/// A block may stand where the ground under it rises by no more than this.
const ROUGHEST_GROUND_METRES: f32 = 0.6;
const COVER_DISTANCE_METRES: f32 = 6.5;
/// After this many failures in a row, the room is full.
const MAX_FAILURES: usize = 2000;
/// Fewer blocks than this are always scattered.
const FEW_BLOCKS: usize = 200;
/// A floor is crowded when its blocks, side by side, would cover this share of it.
const CROWDED_SHARE: f32 = 0.6;
/// Between two blocks that stand in a row.
const JOINT_METRES: f32 = 0.05;
const STACK_CHANCE: f32 = 0.5;
const ROW_CHANCE: f32 = 0.25;
const SAME_KIND_CHANCE: f32 = 0.75;
/// Towers are not built on past this share of the room's height, to leave a sky for shells.
const TOWER_HEIGHT_SHARE: f32 = 0.5;

/// A block to try, at a point of the floor.
#[derive(Clone, Copy)]
struct Candidate {
    kind: usize,
    point: Vec2,
    yaw: f32,
}

/// It reads the world, and changes only its own blocks and random numbers.
struct Placer<'a> {
    world: &'a World,
    tanks: Vec<UprightBox>,
    blocks: Blocks,
    rng: SimRng,
}

/// If the room cannot take as many as are wanted, it is left with those that fit.
pub fn place_blocks(world: &mut World) -> Result<()> {
    fill_room(
        world,
        world.setup.blocks.unwrap_or(world.level.blocks.count),
    )
}

/// Adds blocks until there are this many in all.
pub fn fill_room(world: &mut World, wanted: usize) -> Result<()> {
    ensure!(
        wanted == 0 || !world.level.blocks.mix.is_empty(),
        "this room has no kinds of block, so it takes only 0 blocks"
    );
    let mut placer = Placer {
        world,
        tanks: world.tank_shapes(),
        blocks: world.blocks.clone(),
        rng: world.rng.clone(),
    };
    for tank in 0..world.tanks.len() {
        placer.place_cover(tank, wanted);
    }
    if world.setup.mode != Mode::Classic {
        for tank in 0..world.tanks.len() {
            placer.place_tower_beside(tank, wanted);
        }
    }
    placer.fill(wanted.min(Setup::MAX_BLOCKS));
    (world.blocks, world.rng) = (placer.blocks, placer.rng);
    ensure!(
        world.blocks.len() >= wanted,
        "{wanted} blocks do not fit in this room; with this seed, up to {} do",
        world.blocks.len()
    );
    Ok(())
}

impl Placer<'_> {
    fn space(&self) -> Space<'_> {
        Space {
            blocks: &self.blocks,
            ..self.world.space()
        }
    }

    fn fill(&mut self, wanted: usize) {
        let level = &self.world.level;
        let floor = level.floor_within(0.0);
        let area = level.blocks.area.map_or(floor, |area| area.within(floor));
        if self.world.revision.is_first() {
            return self.scatter(area, wanted, usize::MAX);
        }
        let mix = &level.blocks.mix;
        let total_weight: f32 = mix.iter().map(|kind| kind.weight).sum();
        let footprints = mix
            .iter()
            .map(|kind| kind.size.x * kind.size.z * (kind.weight / total_weight));
        let side_by_side = (area.max - area.min).element_product() / footprints.sum::<f32>();
        let crowd = FEW_BLOCKS.max((side_by_side * CROWDED_SHARE) as usize);
        // The further beyond a crowd, the more floor is left clear for packing.
        let scattered = if wanted <= crowd {
            wanted
        } else {
            crowd * crowd / wanted
        };
        // A low ceiling or a cluttered floor makes a crowd sooner, which shows as failures.
        let max_failures = if wanted <= FEW_BLOCKS {
            usize::MAX
        } else {
            MAX_FAILURES + 2 * scattered
        };
        let start = (self.blocks.clone(), self.rng.clone());
        self.scatter(area, scattered, max_failures);
        self.pack(area, wanted);
        // Scattered blocks waste the space between them, so the fullest rooms do without.
        if self.blocks.len() < wanted {
            (self.blocks, self.rng) = start.clone();
            self.pack(area, wanted);
        }
        // With mixed sizes, chance can slowly find room for some more than a grid does.
        let is_mixed = mix.iter().any(|kind| kind.size != mix[0].size);
        if is_mixed && self.blocks.len() < wanted && wanted <= 2 * self.blocks.len() {
            let packed = std::mem::replace(&mut self.blocks, start.0);
            self.rng = start.1;
            self.scatter(area, wanted, usize::MAX);
            if self.blocks.len() < packed.len() {
                self.blocks = packed;
            }
        }
    }

    /// Each pass shifts the grid by a share of its spacing, to find the gaps that the last one left.
    fn pack(&mut self, area: Area, wanted: usize) {
        for shift in [0.0, 0.5, 0.25, 0.75] {
            if self.blocks.len() < wanted {
                self.pack_floor(area, wanted, shift);
                self.stack_up(wanted);
            }
        }
    }

    /// Stands blocks on the free places of a grid, which it visits in an even spread.
    fn pack_floor(&mut self, area: Area, wanted: usize, shift: f32) {
        /// A prime above any number of places, so that its multiples visit each place once.
        const STRIDE: u64 = 2_654_435_761;
        let sizes = self
            .world
            .level
            .blocks
            .mix
            .iter()
            .map(|kind| kind.size.xz());
        let spacing = sizes.fold(Vec2::MAX, Vec2::min) + JOINT_METRES;
        let grid = ((area.max - area.min) / spacing).as_uvec2() + 1;
        let (columns, places) = (u64::from(grid.x), u64::from(grid.element_product()));
        let mut failures = 0;
        for place in (0..places).map(|step| step * STRIDE % places) {
            if self.blocks.len() >= wanted || failures >= MAX_FAILURES {
                return;
            }
            let cell = Vec2::new((place % columns) as f32, (place / columns) as f32);
            let candidate = Candidate {
                kind: self.pick_kind(),
                point: (area.min + (cell + shift) * spacing).min(area.max),
                yaw: 0.0,
            };
            failures = match self.try_to_place(candidate) {
                Some(_) => 0,
                None => failures + 1,
            };
        }
    }

    /// Puts blocks straight on those that have room above them, picked by chance so that the towers
    /// differ in height.
    fn stack_up(&mut self, wanted: usize) {
        let mut waiting: Vec<BlockKey> = self.blocks.iter().map(|(key, _)| key).collect();
        while self.blocks.len() < wanted && !waiting.is_empty() {
            let below = self.blocks[waiting.swap_remove(self.rng.below(waiting.len()))];
            // Its own kind may fit where another is too wide.
            let picked = self.pick_kind();
            let fitting = [picked, below.kind].into_iter().find_map(|kind| {
                let mut shape = below.shape();
                shape.half_size = self.blocks.kinds()[kind].size / 2.0;
                shape.centre.y = below.shape().top() + shape.half_size.y;
                (self.is_clear_of_tanks(&shape) && self.space().is_free(&shape, &[]))
                    .then_some((kind, shape.centre))
            });
            waiting
                .extend(fitting.map(|(kind, centre)| self.blocks.insert(kind, centre, below.yaw)));
        }
    }

    fn is_clear_of_tanks(&self, shape: &UprightBox) -> bool {
        (self.tanks.iter()).all(|tank| tank.footprint_gap(shape) >= TANK_CLEARANCE_METRES)
    }

    fn scatter(&mut self, area: Area, wanted: usize, mut failures_left: usize) {
        let mut cluster: Vec<BlockKey> = Vec::new();
        let mut failures = 0;
        while self.blocks.len() < wanted && failures < MAX_FAILURES && failures_left > 0 {
            let candidate = self.next_candidate(area, &mut cluster);
            match Some(candidate)
                .filter(|candidate| area.contains(candidate.point))
                .and_then(|candidate| self.try_to_place(candidate))
            {
                Some(key) => {
                    cluster.push(key);
                    failures = 0;
                }
                None => (failures, failures_left) = (failures + 1, failures_left - 1),
            }
        }
    }

    /// On or beside a block of the cluster, or anywhere, as the start of a new one.
    fn next_candidate(&mut self, area: Area, cluster: &mut Vec<BlockKey>) -> Candidate {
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
                let spacing =
                    block.half_size.x + self.blocks.kinds()[kind].size.x / 2.0 + JOINT_METRES;
                let side = if self.rng.chance(0.5) { 1.0 } else { -1.0 };
                return Candidate {
                    kind,
                    point: block.centre.xz() + bearing(block.yaw).perp() * spacing * side,
                    yaw: block.yaw,
                };
            }
            let top = self.blocks[cluster[cluster.len() - 1]].shape().top();
            let level = &self.world.level;
            let rim =
                (level.interior.as_ref()).map_or(f32::MAX, |interior| interior.highest_ground);
            if top < rim.min(level.size.y * TOWER_HEIGHT_SHARE) {
                return self.candidate_on(&block, kind);
            }
        }
        cluster.clear();
        Candidate {
            kind: self.pick_kind(),
            point: self.rng.point_in(area),
            yaw: self.rng.either_way(180.0),
        }
    }

    fn candidate_on(&mut self, block: &Block, kind: usize) -> Candidate {
        const OFFSET_SHARE: f32 = 0.35;
        const TWIST_DEGREES: f32 = 25.0;
        let reach = Vec2::splat(block.half_size.xz().min_element() * OFFSET_SHARE);
        let point = block.centre.xz()
            + self.rng.point_in(Area {
                min: -reach,
                max: reach,
            });
        Candidate {
            kind,
            point,
            yaw: block.yaw + self.rng.either_way(TWIST_DEGREES),
        }
    }

    fn pick_kind(&mut self) -> usize {
        let mix = &self.world.level.blocks.mix;
        let mut roll = self
            .rng
            .between(0.0, mix.iter().map(|kind| kind.weight).sum());
        let is_picked = |kind: &BlockKind| {
            roll -= kind.weight;
            roll < 0.0
        };
        mix.iter().position(is_picked).unwrap_or(0)
    }

    /// Stacks blocks between a tank and each enemy that could see it.
    fn place_cover(&mut self, tank: TankIndex, max_blocks: usize) {
        const TRIES: usize = 24;
        const SHIFT_METRES: f32 = 0.5;
        let eye = |tank: &Tank| tank.position + Vec3::Y * (Tank::SIZE.y + SHIFT_METRES);
        for enemy in self.world.enemies_by_distance(tank) {
            let (from, to) = (eye(&self.world.tanks[tank]), eye(&self.world.tanks[enemy]));
            let (way, apart) = (to - from).xz().normalize_and_length();
            let mut distance = COVER_DISTANCE_METRES.min(apart / 2.0);
            // Each tank gets its own cover from its nearest enemy; from the rest, any will do.
            let is_nearest = self.world.enemies_by_distance(tank)[0] == enemy;
            let to = if is_nearest { from.midpoint(to) } else { to };
            for _ in 0..TRIES {
                if self.blocks.len() >= max_blocks || self.space().cast_ray(from, to).is_some() {
                    break;
                }
                let yaw = yaw_of(way) + self.rng.either_way(20.0);
                let candidate = Candidate {
                    kind: self.pick_kind(),
                    point: from.xz() + way * distance,
                    yaw,
                };
                if self.try_to_place(candidate).is_none() {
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
            self.world.tanks[tank].position.xz(),
            self.world.tanks[tank].forward.perp(),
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
            let candidate = Candidate {
                kind,
                point: position + right * spacing * side,
                yaw: self.world.tanks[tank].heading(),
            };
            let before = self.blocks.len();
            for _ in 0..STOREYS {
                let yaw = candidate.yaw + self.rng.either_way(10.0);
                self.try_to_place(Candidate { yaw, ..candidate });
            }
            if self.blocks.len() > before {
                return;
            }
        }
    }

    fn try_to_place(&mut self, candidate: Candidate) -> Option<BlockKey> {
        // Whole centimetres and degrees are short to store.
        let point = candidate
            .point
            .map(|metres| libm::roundf(metres * 100.0) / 100.0);
        let yaw = libm::roundf(candidate.yaw);
        let size = self.blocks.kinds()[candidate.kind].size;
        let space = self.space();
        let (ground, _) = space.level.open_air_at(point, size.y)?;
        let mut shape = UprightBox::new(
            at_height(point, ground + ROUGHEST_GROUND_METRES + size.y / 2.0),
            size / 2.0,
            yaw,
        );
        if !self.is_clear_of_tanks(&shape) {
            return None;
        }
        shape.centre.y = space.ground_under(&shape) + size.y / 2.0;
        let lowest = shape.centre.y;
        let shape = space.lift_until_free(shape, &self.tanks);
        let was_lifted = shape.centre.y > lowest;
        let holds_centre = |(_, below): (BlockKey, &Block)| {
            below.centre.y < shape.bottom() && below.shape().covers(point)
        };
        let is_balanced = !was_lifted || self.blocks.within(TOUCH_METRES, shape).any(holds_centre);
        (is_balanced && space.is_free(&shape, &self.tanks))
            .then(|| self.blocks.insert(candidate.kind, shape.centre, yaw))
    }
}
