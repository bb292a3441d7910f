//! One shot played to its end by the real rules, and what came of it.

use glam::Vec3;

use crate::bots::Plan;
use crate::sim::{Event, Phase, Reaction, World};

/// A score is in points of damage to a target.
const KILL_SCORE: f32 = 30.0;
/// A target that the shell never had in sight is missed by this much more.
const HIDDEN_METRES: f32 = 15.0;
const FURTHEST_MISS_METRES: f32 = 100.0;
const TICKS_BETWEEN_LOOKS: u64 = 4;

/// A lasting change that a shot made. Places and life are coarse, so that like shots have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Hurt { tank: usize, life_left: i32 },
    Switched { switch: usize, is_on: bool },
    Cracked { cell: [i32; 3], hits_left: u8 },
    Broke { cell: [i32; 3] },
    Built { cell: [i32; 3] },
}

impl Change {
    /// A guess at how much it helps a later shot, in the score's points.
    fn promise(self) -> f32 {
        match self {
            Change::Switched { is_on: true, .. } => 25.0,
            Change::Switched { is_on: false, .. } => -25.0,
            Change::Cracked { hits_left, .. } => 12.0 / f32::from(hits_left.max(1)),
            Change::Broke { .. } | Change::Built { .. } | Change::Hurt { .. } => 0.0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub plan: Plan,
    pub wins: bool,
    /// The player can fire again.
    pub goes_on: bool,
    /// Higher is nearer to winning.
    pub score: f32,
    /// How near it came to a target that is still there.
    pub miss_metres: f32,
    /// Sorted.
    pub changes: Vec<Change>,
    /// Where its last projectile ended, coarsely.
    pub end: [i32; 3],
    /// How often it came off a wall or the ceiling, or went through a portal, before it first did harm.
    pub banks: u32,
}

impl Attempt {
    /// What it did towards a later shot.
    pub fn promise(&self) -> f32 {
        const BROKEN_BLOCKS: f32 = 6.0;
        let broke = (self.changes.iter()).any(|change| matches!(change, Change::Broke { .. }));
        let others: f32 = self.changes.iter().map(|change| change.promise()).sum();
        others + f32::from(broke) * BROKEN_BLOCKS
    }
}

pub fn is_won(world: &World) -> bool {
    let has_lost = (world.outcome()).is_some_and(|outcome| outcome.winner.is_none());
    world.tanks[0].is_alive() && world.enemies_of(0).next().is_none() && !has_lost
}

/// The world after some shots.
pub fn after(world: &World, plans: &[Plan]) -> World {
    let mut world = world.clone();
    for &plan in plans {
        world.play_turn(plan.weapon, plan.aim, |_| {});
    }
    world
}

pub fn attempt(before: &World, plan: Plan) -> Attempt {
    let mut world = before.clone();
    let mut misses = vec![FURTHEST_MISS_METRES; world.tanks.len()];
    let events = world.play_turn(plan.weapon, plan.aim, |world| {
        if world.tick.is_multiple_of(TICKS_BETWEEN_LOOKS) {
            for projectile in &world.projectiles {
                note_pass(world, projectile.position, &mut misses);
            }
        }
    });
    let mut attempt = Attempt {
        plan,
        wins: is_won(&world),
        goes_on: world.phase == Phase::Aiming && world.tanks[0].is_alive(),
        score: 0.0,
        miss_metres: FURTHEST_MISS_METRES,
        changes: Vec::new(),
        end: [0; 3],
        banks: 0,
    };
    let mut has_harmed = false;
    for event in &events {
        match *event {
            Event::ProjectileEnded { position, .. } => attempt.end = cell(position, 4.0),
            Event::Damaged { .. } => has_harmed = true,
            Event::Bounced { hit, .. } if !has_harmed && !hit.is_ground() => attempt.banks += 1,
            Event::Reacted {
                reaction: Reaction::LeftPortal { .. },
                ..
            } if !has_harmed => attempt.banks += 1,
            _ => attempt.changes.extend(change_in(event)),
        }
    }
    for tank in (1..world.tanks.len()).filter(|&tank| !world.setup.are_allies(0, tank)) {
        let life = world.tanks[tank].life;
        if life < before.tanks[tank].life {
            let life_left = (life / 5.0).ceil() as i32;
            attempt.changes.push(Change::Hurt { tank, life_left });
        }
        if world.tanks[tank].is_alive() {
            attempt.score -= KILL_SCORE + life + misses[tank] / 4.0;
            attempt.miss_metres = attempt.miss_metres.min(misses[tank]);
        }
    }
    // Capped, so that destroying the only target in reach is never a step back.
    attempt.score -= attempt.miss_metres.min(KILL_SCORE) * f32::from(!attempt.wins) * 0.75;
    attempt.changes.sort();
    attempt.changes.dedup();
    attempt
}

fn note_pass(world: &World, position: Vec3, misses: &mut [f32]) {
    for (index, enemy) in world.enemies_of(0) {
        let metres = position.distance(enemy.centre());
        if metres < misses[index] {
            let is_hidden = world.cast_ray(position, enemy.centre()).is_some();
            misses[index] = misses[index].min(metres + f32::from(is_hidden) * HIDDEN_METRES);
        }
    }
}

fn change_in(event: &Event) -> Option<Change> {
    Some(match *event {
        Event::BlockDestroyed { block, .. } => Change::Broke {
            cell: cell(block.centre, 0.5),
        },
        Event::BlockBuilt { position } => Change::Built {
            cell: cell(position, 3.0),
        },
        Event::Reacted {
            reaction: Reaction::BlockCracked { hits_left },
            position,
            ..
        } => Change::Cracked {
            cell: cell(position, 4.0),
            hits_left,
        },
        Event::Reacted {
            reaction: Reaction::Switched { switch, is_on },
            ..
        } => Change::Switched { switch, is_on },
        _ => return None,
    })
}

fn cell(position: Vec3, metres: f32) -> [i32; 3] {
    (position / metres).round().as_ivec3().to_array()
}
