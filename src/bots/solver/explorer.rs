//! The search for one shot. It spreads aims evenly, keeps the best of each kind of outcome, and
//! nudges those. Keeping every kind, and not only the best, is what finds the way round by a portal
//! or a switch, which at first leads away from the target.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::attempt::{Attempt, Change, attempt};
use crate::bots::Plan;
use crate::bots::guesses::guesses;
use crate::bots::skill_profile::SkillProfile;
use crate::sim::{Aim, SimRng, Skill, WeaponIndex, World};

const BATCH: usize = 200;

/// The weapon, what it changed and where it ended.
type Kind = (WeaponIndex, Vec<Change>, [i32; 3]);

pub struct Explorer {
    pub world: World,
    weapons: Vec<WeaponIndex>,
    rng: SimRng,
    best: BTreeMap<Kind, Attempt>,
    pub winners: Vec<Attempt>,
    /// How many aims of the even spread have been tried, and how many of them won.
    pub spread_tried: usize,
    pub spread_wins: usize,
    pub tried: usize,
}

impl Explorer {
    /// Starts from a bot's guesses, and from `leads` that did well before.
    pub fn new(world: World, leads: &[Plan], seed: u64) -> Explorer {
        let weapons = Vec::from_iter(world.tanks[0].weapons());
        let mut plans = Vec::from_iter(leads.iter().copied());
        plans.retain(|plan| weapons.contains(&plan.weapon));
        for &weapon in &weapons {
            let aims = guesses(&world, weapon, SkillProfile::of(Skill::Ace));
            plans.extend(aims.into_iter().map(|aim| Plan {
                weapon,
                aim: aim.limited(),
            }));
        }
        let mut explorer = Explorer {
            world,
            weapons,
            rng: SimRng::new(seed),
            best: BTreeMap::new(),
            winners: Vec::new(),
            spread_tried: 0,
            spread_wins: 0,
            tried: 0,
        };
        explorer.try_all(&plans);
        explorer
    }

    /// Tries the next batch of the even spread.
    pub fn spread(&mut self) {
        let count = self.weapons.len();
        let plans = (self.spread_tried..self.spread_tried + BATCH).map(|index| Plan {
            weapon: self.weapons[index % count],
            aim: spread_aim(index / count),
        });
        let before = self.winners.len();
        self.try_all(&Vec::from_iter(plans));
        self.spread_tried += BATCH;
        self.spread_wins += self.winners.len() - before;
    }

    /// Tries a batch of nudges, most of them to the best aims. They are whole numbers, which a
    /// player can dial, unless `by_tenths`.
    pub fn nudge(&mut self, by_tenths: bool) {
        const REACHES: [f32; 4] = [1.4, 2.5, 5.0, 12.0];
        let leaders = Vec::from_iter(self.ranked().into_iter().map(|attempt| attempt.plan));
        let rng = &mut self.rng;
        let plans = (0..BATCH).map(|_| {
            let place = rng.between(0.0, 1.0);
            let leader = leaders[(place * place * place * leaders.len() as f32) as usize];
            let reach = REACHES[rng.below(REACHES.len())];
            let is_fine = by_tenths && rng.chance(0.5);
            let mut step = |scale: f32| match is_fine {
                true => rng.either_way(reach * scale / 4.0),
                false => libm::roundf(rng.either_way(reach * scale)),
            };
            let aim = leader
                .aim
                .adjusted(Aim::new(step(1.0), step(1.0), step(2.0)));
            Plan { aim, ..leader }
        });
        let plans = Vec::from_iter(plans);
        self.try_all(&plans);
    }

    /// The best attempt of each kind, from best to worst.
    pub fn ranked(&self) -> Vec<&Attempt> {
        let worth = |attempt: &Attempt| attempt.score + attempt.promise();
        let mut ranked = Vec::from_iter(self.best.values().map(|best| (worth(best), best)));
        ranked.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        ranked.into_iter().map(|(_, attempt)| attempt).collect()
    }

    fn try_all(&mut self, plans: &[Plan]) {
        let attempts = plans.par_iter().map(|&plan| attempt(&self.world, plan));
        let attempts: Vec<Attempt> = attempts.collect();
        self.tried += plans.len();
        for attempt in attempts {
            if attempt.wins {
                self.winners.push(attempt.clone());
            }
            let kind = (attempt.plan.weapon, attempt.changes.clone(), attempt.end);
            if (self.best.get(&kind)).is_none_or(|best| attempt.score > best.score) {
                self.best.insert(kind, attempt);
            }
        }
    }
}

/// Whole-number aims that cover every pitch, yaw and power evenly, however many are taken.
pub fn spread_aim(index: usize) -> Aim {
    /// The powers of 1 / g, where g⁴ = g + 1: a golden ratio for three dimensions.
    const STRIDES: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];
    let [pitch, yaw, power] = STRIDES.map(|stride| (0.5 + stride * index as f64).fract());
    let whole =
        |share: f64, min: f32, max: f32| min + (share * f64::from(max - min + 1.0)) as u32 as f32;
    Aim {
        pitch: whole(pitch, Aim::LOWEST_PITCH, Aim::HIGHEST_PITCH),
        yaw: whole(yaw, -179.0, 180.0),
        power: whole(power, Aim::MIN_POWER, Aim::MAX_POWER),
    }
    .limited()
}
