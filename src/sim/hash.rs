//! A fingerprint of the world, to tell whether two runs agree.
//!
//! It is spelled out rather than derived, so that a field added later need not change the hashes
//! in old recordings.

use super::World;

/// 64-bit FNV-1a.
pub(super) struct Fingerprint(u64);

impl Fingerprint {
    const START: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;

    pub fn count(&mut self, number: impl Into<u64>) {
        for byte in number.into().to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(Self::PRIME);
        }
    }

    pub fn measure<const N: usize>(&mut self, values: impl Into<[f32; N]>) {
        // Adding 0 turns -0 into 0: `min` and `max` may return either, depending on the processor.
        values
            .into()
            .into_iter()
            .for_each(|value| self.count((value + 0.0).to_bits()));
    }
}

impl World {
    pub fn hash(&self) -> u64 {
        let mut print = Fingerprint(Fingerprint::START);
        for count in [
            self.tick,
            self.mover_ticks,
            self.round.into(),
            self.turn.into(),
            self.active_tank as u64,
        ] {
            print.count(count);
        }
        print.count(self.rng.clone().bits());
        print.measure(self.wind);
        for tank in &self.tanks {
            print.measure(tank.position);
            print.measure(tank.forward);
            print.measure([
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
                .for_each(|count| print.count(count));
        }
        for (_, block) in self.blocks.iter() {
            print.measure(block.centre);
            print.measure([block.yaw]);
            print.count(block.material.0);
        }
        for projectile in &self.projectiles {
            print.measure(projectile.position);
            print.measure(projectile.velocity);
        }
        self.limpets
            .iter()
            .for_each(|limpet| print.measure(limpet.position));
        self.fires
            .iter()
            .for_each(|(_, fire)| print.count(fire.turns_left));
        self.dungeon.fingerprint(&mut print);
        print.0
    }
}
