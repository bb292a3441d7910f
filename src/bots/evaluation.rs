//! Playing one trial shot, a slice at a time, and scoring it.

use glam::Vec3;

use super::Plan;
use super::style::{Route, goal_blocks, harm_shares, style_of, targets};
use crate::sim::{Event, HERO, Reaction, Trial, World};

/// A score is in points of damage to an enemy.
const KILL_SCORE: f32 = 30.0;
/// Opening a door beats any miss, since the enemy may be behind it, but not a good hit.
const DOOR_SCORE: f32 = 20.0;
/// For each block that a campaign match asks to have broken.
const GOAL_BLOCK_SCORE: f32 = 30.0;
/// Harm to itself or an ally counts this many times over.
const OWN_HARM_WEIGHT: f32 = 1.5;
/// For each surface banked, to a bot that cares for the bonus and the style.
const BANK_BONUS: f32 = 0.2;
const MAX_BANKS_VALUED: u32 = 2;
/// What comes a turn later counts for less, since the enemy may be gone by then.
const LATER_SHARE: f32 = 0.85;
const MAX_LATER_TURNS: u32 = 3;
/// Of two misses the nearer is better, which gives the search a slope to climb.
const MISS_PENALTY_PER_METRE: f32 = 0.4;
const FURTHEST_MISS_METRES: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub struct ScoredPlan {
    pub plan: Plan,
    pub score: f32,
    pub kills_enemy: bool,
    pub own_harm: f32,
}

pub struct Evaluation {
    trial: Trial,
    result: ScoredPlan,
    likes_banks: bool,
    /// Or the blocks that it has to break.
    enemies: Vec<Vec3>,
    harm_shares: Vec<f32>,
    route: Route,
    /// Squared metres, from any enemy to any projectile and to any explosion.
    nearest_pass: f32,
    nearest_blast: f32,
    later_turns: u32,
    share: f32,
    banks: u32,
}

impl Evaluation {
    pub fn start(world: &World, plan: Plan, likes_banks: bool) -> Evaluation {
        let shooter = world.active_tank;
        let furthest = FURTHEST_MISS_METRES * FURTHEST_MISS_METRES;
        let mut enemies = goal_blocks(world);
        if enemies.is_empty() {
            enemies.extend(
                targets(world)
                    .into_iter()
                    .map(|enemy| world.tanks[enemy].centre()),
            );
        }
        Evaluation {
            trial: Trial::fire(world, shooter, plan.weapon, plan.aim),
            result: ScoredPlan {
                plan,
                score: 0.0,
                kills_enemy: false,
                own_harm: 0.0,
            },
            likes_banks,
            enemies,
            harm_shares: harm_shares(world),
            route: Route::default(),
            nearest_pass: furthest,
            nearest_blast: furthest,
            later_turns: 0,
            share: 1.0,
            banks: 0,
        }
    }

    /// Plays on until the shot is over or `budget` is spent, at `Trial::cost` for each tick.
    pub fn run(&mut self, budget: &mut usize) -> Option<ScoredPlan> {
        while *budget > 0 {
            *budget = budget.saturating_sub(self.trial.cost());
            for projectile in &self.trial.world.projectiles {
                self.nearest_pass = self
                    .nearest_pass
                    .min(self.squared_miss(projectile.position));
            }
            if self.trial.step() {
                continue;
            }
            self.count_events();
            if self.later_turns == MAX_LATER_TURNS || !self.trial.linger() {
                let miss = self.nearest_pass.sqrt() + self.nearest_blast.sqrt();
                let score = self.result.score
                    - self.result.own_harm * OWN_HARM_WEIGHT
                    - miss * MISS_PENALTY_PER_METRE;
                return Some(ScoredPlan {
                    score: self.route.styled_score(style_of(&self.trial.world), score),
                    ..self.result
                });
            }
            self.later_turns += 1;
            self.share *= LATER_SHARE;
        }
        None
    }

    fn squared_miss(&self, position: Vec3) -> f32 {
        self.enemies
            .iter()
            .map(|enemy| enemy.distance_squared(position))
            .fold(f32::MAX, f32::min)
    }

    fn count_events(&mut self) {
        let world = &self.trial.world;
        let is_ally = |tank| world.setup.are_allies(tank, world.active_tank);
        let (mut harm, mut own_harm) = (0.0, 0.0);
        for event in &self.trial.events {
            self.route.follow(event);
            match *event {
                Event::BlockDestroyed { block, .. } if world.must_demolish(&block) => {
                    self.result.score += if is_ally(HERO) {
                        GOAL_BLOCK_SCORE
                    } else {
                        -GOAL_BLOCK_SCORE
                    }
                }
                Event::Bounced { .. } if harm == 0.0 && self.likes_banks => self.banks += 1,
                Event::Exploded { position, .. } => {
                    self.nearest_blast = self.nearest_blast.min(self.squared_miss(position))
                }
                Event::Reacted {
                    reaction: Reaction::Switched { is_on, .. },
                    ..
                } => self.result.score += if is_on { DOOR_SCORE } else { -DOOR_SCORE },
                Event::Damaged { tank, amount, .. } if is_ally(tank) => own_harm += amount,
                Event::Damaged { tank, amount, .. } => harm += amount * self.harm_shares[tank],
                Event::TankDestroyed { tank, .. } if is_ally(tank) => own_harm += KILL_SCORE,
                Event::TankDestroyed { tank, .. } => {
                    harm += KILL_SCORE * self.harm_shares[tank];
                    self.result.kills_enemy = true;
                }
                _ => {}
            }
        }
        self.trial.events.clear();
        self.result.score +=
            self.share * harm * (1.0 + BANK_BONUS * self.banks.min(MAX_BANKS_VALUED) as f32);
        self.result.own_harm += self.share * own_harm;
    }
}
