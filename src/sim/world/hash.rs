//! Two hashes of a world, to tell whether two runs agree.
//!
//! `World::hash` is printed and stored in recordings, so it covers a fixed list of values and never
//! changes. `StateHasher` covers all that is stored, whatever is added later, and is for comparing
//! two copies of one version of the game.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::World;
use super::dungeon::Dungeon;
use crate::sim::physics::Level;
use crate::sim::rules::Rules;

/// Hashes the whole state of a world, with its level and rules. It remembers the hashes of the last
/// level and rules that it saw, so keep one for a whole match.
#[derive(Default)]
pub struct StateHasher {
    level: Option<(Arc<Level>, u64)>,
    rules: Option<(Arc<Rules>, u64)>,
    tour: Option<(Arc<[Arc<Level>]>, u64)>,
}

impl StateHasher {
    pub fn hash(&mut self, world: &World) -> u64 {
        let level = cached_hash(&mut self.level, &world.level);
        let rules = cached_hash(&mut self.rules, &world.rules);
        let tour = cached_hash(&mut self.tour, &world.tour);
        hash_stored(&(level, rules, tour, world))
    }
}

/// The cache holds on to the value, so the same pointer means the same content.
fn cached_hash<T: Serialize + ?Sized>(cache: &mut Option<(Arc<T>, u64)>, value: &Arc<T>) -> u64 {
    cache.take_if(|(cached, _)| !Arc::ptr_eq(cached, value));
    cache
        .get_or_insert_with(|| (Arc::clone(value), hash_stored(value)))
        .1
}

fn hash_stored(value: &impl Serialize) -> u64 {
    let mut hasher = Fnv::default();
    value
        .serialize(&mut Serializer::with_formatter(&mut hasher, FloatsAsBits))
        .expect("a world is stored as JSON, and a hasher takes any bytes");
    hasher.0
}

/// JSON, without the cost of printing floats.
struct FloatsAsBits;

impl Formatter for FloatsAsBits {
    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, value: f32) -> io::Result<()> {
        out.write_all(&float_bits(value).to_le_bytes())
    }
}

/// Adding 0 turns -0 into 0: `min` and `max` may return either, depending on the processor.
fn float_bits(value: f32) -> u32 {
    (value + 0.0).to_bits()
}

/// 64-bit FNV-1a.
struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Fnv {
        Fnv(0xcbf2_9ce4_8422_2325)
    }
}

impl Fnv {
    fn add_bytes(&mut self, bytes: &[u8]) {
        const PRIME: u64 = 0x0100_0000_01b3;
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }

    fn add_integer(&mut self, number: impl Into<u64>) {
        self.add_bytes(&number.into().to_le_bytes());
    }

    fn add_floats<const N: usize>(&mut self, values: impl Into<[f32; N]>) {
        for value in values.into() {
            self.add_integer(float_bits(value));
        }
    }
}

impl Write for Fnv {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add_bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl World {
    pub fn hash(&self) -> u64 {
        let mut hasher = Fnv::default();
        for count in [
            self.tick,
            self.mover_ticks,
            self.round.into(),
            self.turn.into(),
            self.active_tank as u64,
        ] {
            hasher.add_integer(count);
        }
        hasher.add_integer(self.rng.clone().bits());
        hasher.add_floats(self.wind);
        for tank in &self.tanks {
            hasher.add_floats(tank.position);
            hasher.add_floats(tank.forward);
            hasher.add_floats([
                tank.aim.pitch,
                tank.aim.yaw,
                tank.aim.power,
                tank.life,
                tank.shield,
                tank.fuel,
                tank.score.damage,
            ]);
            let stock = tank
                .ammunition
                .iter()
                .map(|shots| shots.unwrap_or(u32::MAX));
            stock
                .chain([
                    tank.money,
                    tank.shields,
                    tank.repairs,
                    tank.score.rounds_won,
                ])
                .for_each(|count| hasher.add_integer(count));
        }
        for (_, block) in self.blocks.iter() {
            hasher.add_floats(block.centre);
            hasher.add_floats([block.yaw]);
            hasher.add_integer(block.material.0);
        }
        for projectile in &self.projectiles {
            hasher.add_floats(projectile.position);
            hasher.add_floats(projectile.velocity);
        }
        self.limpets
            .iter()
            .for_each(|limpet| hasher.add_floats(limpet.position));
        self.fires
            .iter()
            .for_each(|(_, fire)| hasher.add_integer(fire.turns_left));
        if !self.dungeon.is_unused() {
            hash_dungeon(&self.dungeon, &mut hasher);
        }
        hasher.0
    }
}

fn hash_dungeon(dungeon: &Dungeon, hasher: &mut Fnv) {
    for count in [
        dungeon.score,
        dungeon.keys,
        dungeon.spares,
        dungeon.pickups.len() as u32,
    ] {
        hasher.add_integer(count);
    }
    for enemy in &dungeon.enemies {
        hasher.add_floats(enemy.position);
        hasher.add_floats([enemy.yaw, enemy.life]);
    }
    for bullet in &dungeon.bullets {
        hasher.add_floats(bullet.position);
    }
}
