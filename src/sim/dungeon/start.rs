//! Makes a world from a floor's plan, and carries a run from one floor to the next.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Door, Driver, Dungeon, DungeonRules, FloorPlan, Grid, Pickup, Skin, TileIndex, TileObject,
};
use crate::sim::geometry::at_height;
use crate::sim::{
    BlockKey, BlockKind, Level, Phase, Rules, Setup, TankIndex, World, bearing, yaw_of,
};

const DOOR_SIZE: Vec3 = Vec3::new(Grid::TILE_METRES, 2.6, Grid::TILE_METRES);
const HEAP_BLOCK_METRES: f32 = Grid::TILE_METRES / 2.0;

impl World {
    /// `level` is the plan's tiles as a mesh.
    pub fn on_floor(
        level: Arc<Level>,
        rules: &Rules,
        dungeon_rules: Arc<DungeonRules>,
        plan: &FloorPlan,
        setup: &Setup,
    ) -> Result<World> {
        plan.check().map_err(|flaw| anyhow!(flaw.reason))?;
        let mut rules = rules.clone();
        rules.tuning.tank.drive_speed = dungeon_rules.tank.drive_speed;
        rules.tuning.tank.acceleration = dungeon_rules.tank.acceleration;
        let mut world = World::bare(level, Arc::new(rules), setup)?;
        let doors = plan.doors();
        let locked = Door {
            leaves: Vec::new(),
            is_locked: true,
        };
        world.dungeon = Dungeon {
            grid: Arc::new(plan.grid.clone()),
            title: plan.title.clone(),
            hint: plan.hint.clone(),
            toughness: plan.toughness,
            drivers: vec![Driver::default(); world.tanks.len()],
            doors: vec![locked; doors.len()],
            spares: dungeon_rules.tank.spares.into(),
            rules: dungeon_rules,
            ..Dungeon::default()
        };
        for (tile, thing) in &plan.things {
            world.set_out(*tile, thing, &doors);
        }
        for tank in 0..world.tanks.len() {
            // Fuel is never burnt here; a tank only needs to have some.
            world.tanks[tank].fuel = 1.0;
            world.bring_in(tank);
        }
        world.check_dungeon()?;
        world.move_tanks(&mut Vec::new());
        Ok(world)
    }

    /// Brings the score, the spares and what the tanks carry from the floor before. Keys stay there.
    pub fn carry_on_from(&mut self, before: &World) {
        (self.revision, self.turn) = (before.revision, before.turn + 1);
        (self.dungeon.score, self.dungeon.spares) = (before.dungeon.score, before.dungeon.spares);
        for (tank, earlier) in self.tanks.iter_mut().zip(&before.tanks) {
            tank.score = earlier.score;
            tank.life = earlier.life.max(tank.life / 2.0);
            // By name, since the packs may have changed on the way.
            for (weapon, shots) in before.rules.weapons.iter().zip(&earlier.ammunition) {
                if let Some(weapon) = self.rules.weapon_named(&weapon.name) {
                    tank.ammunition[weapon] = *shots;
                }
            }
        }
    }

    /// After a run is lost: new tanks at the last checkpoint, for the price of the whole score.
    pub fn continue_run(&mut self) {
        self.phase = Phase::Aiming;
        self.turn += 1;
        self.dungeon.score = 0;
        self.dungeon.spares = self.dungeon.rules.tank.spares.into();
        for tank in 0..self.tanks.len() {
            self.replace_tank(tank);
        }
    }

    /// Sets a tank down at the start or the last checkpoint, or beside it if that is taken.
    pub(super) fn bring_in(&mut self, index: TankIndex) {
        let Dungeon {
            grid, return_tile, ..
        } = &self.dungeon;
        let is_free = |&tile: &TileIndex| {
            let is_clear = |(other, tank): (_, &crate::sim::Tank)| {
                other == index
                    || tank.position.xz().distance(grid.centre(tile)) >= Grid::TILE_METRES / 2.0
            };
            let centre = grid.ground(tile) + Vec3::Y;
            let mut blocks = self.blocks.near(centre, centre);
            self.living_tanks().all(is_clear)
                && grid.tiles[tile].harm == 0.0
                && !blocks.any(|(_, block)| block.shape().grown(0.1).contains(centre))
        };
        let beside = (0..Grid::WAYS.len()).filter(|&way| grid.joins(*return_tile, way));
        let mut tiles =
            std::iter::once(*return_tile).chain(beside.map(|way| grid.beside(*return_tile, way)));
        let position = grid.ground(tiles.find(is_free).unwrap_or(*return_tile));
        let tank = &mut self.tanks[index];
        // The middle of the floor is the likeliest way on.
        tank.place(position, libm::roundf(yaw_of(-position.xz()) / 90.0) * 90.0);
        (tank.aim.pitch, tank.aim.power) = (0.0, self.dungeon.rules.cannon.power);
    }

    fn set_out(&mut self, tile: TileIndex, thing: &TileObject, doors: &[Vec<TileIndex>]) {
        let position = self.dungeon.grid.ground(tile);
        match thing {
            TileObject::Start => self.dungeon.return_tile = tile,
            TileObject::Exit => self.dungeon.exit = tile,
            TileObject::Checkpoint => self.dungeon.checkpoints.push(tile),
            &TileObject::Prize(prize) => self.dungeon.pickups.push(Pickup { prize, position }),
            TileObject::Door(skin) => {
                let key = self.stand_block(skin, DOOR_SIZE, position);
                if let Some(door) = doors.iter().position(|tiles| tiles.contains(&tile)) {
                    self.dungeon.doors[door].leaves.push((tile, key));
                }
            }
            TileObject::Heap(skin) => {
                for way in Grid::WAYS {
                    let corner = (way + way.perp()) * (HEAP_BLOCK_METRES / 2.0);
                    let size = Vec3::splat(HEAP_BLOCK_METRES);
                    self.stand_block(skin, size, position + at_height(corner, 0.0));
                }
            }
            &TileObject::Enemies { kind, count } => {
                let ring = if count > 1 {
                    Grid::TILE_METRES / 4.0
                } else {
                    0.0
                };
                for member in 0..count {
                    let offset: Vec2 = bearing(360.0 * f32::from(member) / f32::from(count)) * ring;
                    self.dungeon
                        .add_enemy(kind, position + at_height(offset, 0.0));
                }
            }
        }
    }

    fn stand_block(&mut self, skin: &Skin, size: Vec3, ground: Vec3) -> BlockKey {
        let kind = self.blocks.add_kind(BlockKind {
            texture: skin.texture.clone(),
            material: skin.material,
            size,
            weight: 1.0,
        });
        self.blocks
            .insert(kind, ground + Vec3::Y * (size.y / 2.0), 0.0)
    }
}
