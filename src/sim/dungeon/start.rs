//! Makes a world from a floor's plan, and carries a run from one floor to the next.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use glam::{Vec2, Vec3};

use super::plan::{BlockLook, FloorPlan, LockPlan, TileObject};
use super::{progress, upgrades};
use crate::sim::bodies::driving;
use crate::sim::physics::{BlockKey, BlockKind, Blocks, Level, at_height, bearing};
use crate::sim::rules::{DungeonRules, Rules};
use crate::sim::setup::Setup;
use crate::sim::world::dungeon::{Door, Driver, Dungeon, Grid, Lock, LockState, Pickup, TileIndex};
use crate::sim::world::{Phase, World};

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
        plan.check().map_err(|error| anyhow!(error.reason))?;
        let mut rules = rules.clone();
        rules.tuning.tank.drive_speed = dungeon_rules.tank.drive_speed;
        rules.tuning.tank.acceleration = dungeon_rules.tank.acceleration;
        let mut world = World::bare(level, Arc::new(rules), setup)?;
        let doors = plan.doors();
        let locked = Door {
            leaves: Vec::new(),
            is_locked: true,
            is_gate: false,
        };
        world.dungeon = Dungeon {
            grid: Arc::new(plan.grid.clone()),
            title: plan.title.clone(),
            hint: plan.hint.clone(),
            ending: plan.ending.clone(),
            toughness: plan.toughness,
            drivers: vec![Driver::default(); world.tanks.len()],
            doors: vec![locked; doors.len()],
            spares: dungeon_rules.tank.spares.into(),
            rules: dungeon_rules,
            ..Dungeon::default()
        };
        for (tile, object) in &plan.objects {
            place_object(&mut world, plan, *tile, object, &doors);
        }
        upgrades::equip(&mut world);
        for tank in 0..world.tanks.len() {
            // Fuel is never burnt here; a tank only needs to have some.
            world.tanks[tank].fuel = 1.0;
            progress::spawn_tank(&mut world, tank);
        }
        world.check_dungeon()?;
        driving::move_tanks(&mut world, &mut Vec::new());
        Ok(world)
    }

    /// Brings the score, the spares and what the tanks carry from the floor before. Keys stay there.
    /// The floor then waits for everyone to pick an upgrade.
    pub fn carry_on_from(&mut self, before: &World) {
        (self.revision, self.turn) = (before.revision, before.turn + 1);
        (self.dungeon.score, self.dungeon.spares) = (before.dungeon.score, before.dungeon.spares);
        upgrades::carry_on(self, before);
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
            progress::replace_tank(self, tank);
        }
    }
}

fn place_object(
    world: &mut World,
    plan: &FloorPlan,
    tile: TileIndex,
    object: &TileObject,
    doors: &[Vec<TileIndex>],
) {
    let position = world.dungeon.grid.ground(tile);
    match object {
        TileObject::Start => world.dungeon.return_tile = tile,
        TileObject::Exit => world.dungeon.exit = tile,
        TileObject::Checkpoint => world.dungeon.checkpoints.push(tile),
        &TileObject::Prize(prize) => world.dungeon.pickups.push(Pickup { prize, position }),
        TileObject::Gate(_) => {}
        TileObject::Lock(lock) => place_lock(world, plan, tile, lock),
        TileObject::Door(look) => {
            let key = place_block(&mut world.blocks, look, DOOR_SIZE, position);
            if let Some(door) = doors.iter().position(|tiles| tiles.contains(&tile)) {
                world.dungeon.doors[door].leaves.push((tile, key));
            }
        }
        TileObject::Heap(look) => {
            for way in Grid::WAYS {
                let corner = (way + way.perp()) * (HEAP_BLOCK_METRES / 2.0);
                let size = Vec3::splat(HEAP_BLOCK_METRES);
                place_block(
                    &mut world.blocks,
                    look,
                    size,
                    position + at_height(corner, 0.0),
                );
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
                world
                    .dungeon
                    .add_enemy(kind, position + at_height(offset, 0.0));
            }
        }
    }
}

/// All of its gates look like the first.
fn place_lock(world: &mut World, plan: &FloorPlan, tile: TileIndex, lock: &LockPlan) {
    let (area, gates) = plan.room_at(tile);
    let look = plan.objects.iter().find_map(|(tile, object)| match object {
        TileObject::Gate(look) if gates.contains(tile) => Some(look),
        _ => None,
    });
    let Some(look) = look else { return };
    world.dungeon.locks.push(Lock {
        tile,
        area: area.into(),
        gates: gates.into(),
        is_dare: lock.is_dare,
        waves: Arc::new(lock.waves.clone()),
        prize: lock.prize,
        state: LockState::Waiting,
        wave: 0,
        door: world.dungeon.doors.len(),
        block_kind: add_kind(&mut world.blocks, look, DOOR_SIZE),
    });
    world.dungeon.doors.push(Door {
        leaves: Vec::new(),
        is_locked: false,
        is_gate: true,
    });
}

fn add_kind(blocks: &mut Blocks, look: &BlockLook, size: Vec3) -> usize {
    blocks.add_kind(BlockKind {
        texture: look.texture.clone(),
        traits: look.traits,
        ..BlockKind::plain(look.material, size)
    })
}

fn place_block(blocks: &mut Blocks, look: &BlockLook, size: Vec3, ground: Vec3) -> BlockKey {
    let kind = add_kind(blocks, look, size);
    blocks.insert(kind, ground + Vec3::Y * (size.y / 2.0), 0.0)
}
