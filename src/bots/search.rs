//! Choosing a shot. The search is a series of batches of trial shots, each planned from the
//! results of the last:
//!
//! 1. For each weapon, its guesses; then a few rounds of random nudges to the best so far.
//! 2. The finalists again, with a shaky hand: a shot that works only when perfect is a poor one.
//! 3. The winner with this turn's error in it, in a few versions, of which the first tolerable is fired.

use super::Plan;
use super::evaluation::{Evaluation, ScoredPlan};
use super::guesses::{all_round, guesses};
use super::skill_profile::{Purpose, SkillProfile, jittered, rng_for};
use super::style::{forced_weapon, in_style, is_rival, style_of};
use crate::sim::{Aim, Mode, SimRng, Skill, Style, Weapon, WeaponIndex, World};

/// Trial ticks in one real tick.
const BUDGET: usize = 2000;
/// Even an easy shot gets a moment's thought.
const MIN_TICKS: u32 = 20;
const NUDGES_A_BATCH: usize = 8;
const WIDEST_NUDGE: Aim = Aim::new(5.0, 5.0, 8.0);
const SHAKY_TRIES: usize = 5;
/// Finalists are shaken by this many times the bot's own jitter.
const SHAKE: f32 = 1.2;
const ERROR_VERSIONS: usize = 4;
/// What a bought shot must gain over a free one.
const AMMUNITION_COST: f32 = 3.0;
/// With no shot better than this, a bot tries some at random.
const POOR_SCORE: f32 = 20.0;
/// Nobody misjudges a shot so badly that it costs them this much life.
const BLUNDER_HARM: f32 = 20.0;

pub struct Search {
    profile: &'static SkillProfile,
    rng: SimRng,
    stage: Stage,
    weapons_left: Vec<WeaponIndex>,
    /// Taken from the end.
    batch: Vec<Plan>,
    running: Option<Evaluation>,
    /// Of this stage, in the order in which they were tried.
    results: Vec<ScoredPlan>,
    /// The best few for each weapon that is done.
    shortlist: Vec<ScoredPlan>,
    /// Whether it may still try every direction, if no guess works.
    may_look_round: bool,
    ticks: u32,
}

#[derive(Clone, Copy)]
enum Stage {
    Exploring { nudges_left: usize },
    Confirming,
    AddingError,
    Decided(Plan),
}

impl Search {
    pub fn new(world: &World, skill: Skill) -> Search {
        let profile = SkillProfile::of(skill);
        let tank = &world.tanks[world.active_tank];
        let mut rng = rng_for(world, world.active_tank, Purpose::Search, world.turn);
        // What is sold by the single shot is too dear to find the range with.
        let is_saving = tank.has(Weapon::SHELL) && tank.shots_fired <= profile.ranging_shots;
        let is_saved = |weapon: WeaponIndex| is_saving && world.rules.weapons[weapon].bundle == 1;
        let mut weapons: Vec<WeaponIndex> = tank
            .weapons()
            .filter(|&weapon| weapon != Weapon::SHELL && !is_saved(weapon))
            .collect();
        while weapons.len() > profile.weapons {
            weapons.swap_remove(rng.below(weapons.len()));
        }
        if tank.has(Weapon::SHELL) || weapons.is_empty() {
            weapons.push(Weapon::SHELL);
        }
        if let Some(weapon) = forced_weapon(world) {
            weapons = vec![weapon];
        }
        Search {
            profile,
            rng,
            stage: Stage::Exploring { nudges_left: 0 },
            weapons_left: weapons,
            batch: Vec::new(),
            running: None,
            results: Vec::new(),
            shortlist: Vec::new(),
            may_look_round: world.setup.mode != Mode::Classic
                && !matches!(style_of(world), Style::Lob | Style::Flat | Style::Wrecker),
            ticks: 0,
        }
    }

    /// One tick's share of the search, and its result once there is one.
    pub fn work(&mut self, world: &World) -> Option<Plan> {
        self.ticks += 1;
        let mut budget = BUDGET;
        loop {
            if let Some(evaluation) = &mut self.running {
                self.results.push(evaluation.run(&mut budget)?);
                self.running = None;
            } else if let Some(mut plan) = self.batch.pop() {
                plan.aim = in_style(style_of(world), plan.aim);
                self.running = Some(Evaluation::start(world, plan, self.profile.uses_the_room));
            } else if let Stage::Decided(plan) = self.stage {
                return (self.ticks >= MIN_TICKS).then_some(plan);
            } else {
                self.stage = self.plan_batch(world);
            }
        }
    }

    fn plan_batch(&mut self, world: &World) -> Stage {
        match self.stage {
            Stage::Exploring { nudges_left: 0 } if self.is_stuck() => {
                self.may_look_round = false;
                let weapon = self.results[0].plan.weapon;
                let aims = all_round(self.profile.blind_tries, &mut self.rng);
                self.batch.extend(aims.map(|aim| Plan { weapon, aim }));
                Stage::Exploring {
                    nudges_left: self.profile.refinements,
                }
            }
            Stage::Exploring { nudges_left: 0 } => {
                self.shortlist_the_best();
                let Some(weapon) = self.weapons_left.pop() else {
                    return self.plan_finals();
                };
                self.batch.extend(
                    guesses(world, weapon, self.profile)
                        .into_iter()
                        .map(|aim| Plan { weapon, aim }),
                );
                Stage::Exploring {
                    nudges_left: self.profile.refinements,
                }
            }
            Stage::Exploring { nudges_left } => self.plan_nudges(nudges_left),
            Stage::Confirming => self.plan_errors(world),
            Stage::AddingError | Stage::Decided(_) => Stage::Decided(self.first_tolerable(world)),
        }
    }

    fn is_stuck(&self) -> bool {
        let best = (self.results.iter().map(|result| result.score)).reduce(f32::max);
        self.may_look_round && best.is_some_and(|best| best < POOR_SCORE)
    }

    /// The nudges narrow as they run out.
    fn plan_nudges(&mut self, nudges_left: usize) -> Stage {
        const LEADERS: usize = 4;
        const NARROWEST: f32 = 0.3;
        sort_best_first(&mut self.results);
        let scale = (nudges_left as f32 / self.profile.refinements as f32).max(NARROWEST);
        for leader in self
            .results
            .iter()
            .take(LEADERS)
            .cycle()
            .take(NUDGES_A_BATCH)
        {
            self.batch.push(Plan {
                aim: jittered(leader.plan.aim, WIDEST_NUDGE, scale, &mut self.rng),
                ..leader.plan
            });
        }
        Stage::Exploring {
            nudges_left: nudges_left.saturating_sub(NUDGES_A_BATCH),
        }
    }

    fn shortlist_the_best(&mut self) {
        sort_best_first(&mut self.results);
        let first = self.shortlist.len();
        for result in self.results.drain(..) {
            let listed = &self.shortlist[first..];
            let is_new = listed
                .iter()
                .all(|other| !are_alike(other.plan.aim, result.plan.aim));
            // The shell is searched first, and has the most ways to be used.
            let places = if first == 0 {
                self.profile.finalists
            } else {
                self.profile.finalists.div_ceil(3)
            };
            if is_new && listed.len() < places {
                self.shortlist.push(result);
            }
        }
    }

    fn plan_finals(&mut self) -> Stage {
        for finalist in self.shortlist.iter().rev() {
            for _ in 0..SHAKY_TRIES {
                let aim = jittered(finalist.plan.aim, self.profile.jitter, SHAKE, &mut self.rng);
                self.batch.push(Plan {
                    aim,
                    ..finalist.plan
                });
            }
        }
        Stage::Confirming
    }

    fn plan_errors(&mut self, world: &World) -> Stage {
        for (finalist, tries) in self
            .shortlist
            .iter_mut()
            .zip(self.results.chunks(SHAKY_TRIES))
        {
            let total = tries
                .iter()
                .fold(finalist.score, |total, shaky| total + shaky.score);
            let cost = if finalist.plan.weapon == Weapon::SHELL {
                0.0
            } else {
                AMMUNITION_COST
            };
            finalist.score = total / (SHAKY_TRIES + 1) as f32 - cost;
        }
        self.results.clear();
        sort_best_first(&mut self.shortlist);
        let best = self.shortlist[0].plan;
        let misjudged = best.aim.adjusted(self.profile.misjudgement(world));
        // The perfect shot is tried last, for a bot so hemmed in that any error would be a blunder.
        self.batch.push(best);
        for version in (1..=ERROR_VERSIONS).rev() {
            let aim = jittered(
                misjudged,
                self.profile.jitter,
                version as f32,
                &mut self.rng,
            );
            self.batch.push(Plan { aim, ..best });
        }
        Stage::AddingError
    }

    fn first_tolerable(&self, world: &World) -> Plan {
        let is_ranging = world.tanks[world.active_tank].shots_fired < self.profile.ranging_shots;
        let is_too_soon = |result: &ScoredPlan| is_ranging && result.kills_enemy;
        // A rival has little life, and one that spent it on itself would win the match for the player.
        let cost = |result: &&ScoredPlan| (is_too_soon(result), result.own_harm.ceil() as u32);
        let chosen = match is_rival(world) {
            true => self.results.iter().min_by_key(cost),
            false => (self.results.iter())
                .find(|result| result.own_harm < BLUNDER_HARM && !is_too_soon(result)),
        };
        chosen.unwrap_or(&self.results[0]).plan
    }
}

fn sort_best_first(results: &mut [ScoredPlan]) {
    results.sort_by(|one, other| other.score.total_cmp(&one.score));
}

fn are_alike(one: Aim, other: Aim) -> bool {
    (one.pitch - other.pitch).abs() < WIDEST_NUDGE.pitch
        && (one.yaw - other.yaw).abs() < WIDEST_NUDGE.yaw
}
