//! What sets the three bots apart: how hard they look, and how they miss.

use crate::sim::{Aim, SimRng, Skill, World};

/// What a bot's random numbers are for, so that each use gets its own sequence.
#[derive(Clone, Copy)]
pub enum Purpose {
    Search,
    Misjudgement,
    Shopping,
}

/// Random numbers that depend only on the match, the round, the tank and the `occasion`.
pub fn rng_for(world: &World, tank: usize, purpose: Purpose, occasion: u32) -> SimRng {
    let stream = (u64::from(occasion) << 32)
        | (u64::from(world.round) << 16)
        | ((tank as u64) << 8)
        | purpose as u64;
    SimRng::stream(world.setup.seed, stream)
}

pub struct SkillProfile {
    /// How many enemies it considers, nearest first.
    pub enemies: usize,
    /// How many weapons it considers, besides the shell.
    pub weapons: usize,
    /// Whether it thinks of walls to bank off and stacks to drop.
    pub uses_the_room: bool,
    /// Trial shots that it spends on improving its guesses, for each weapon.
    pub refinements: usize,
    /// Shots in every direction that it tries, outside Classic, when none of its guesses works.
    pub blind_tries: usize,
    /// How many of its best shots it tries again with a shaky hand, to find a safe one.
    pub finalists: usize,
    /// Its first shots of a round only find the range, and are not meant to kill.
    pub ranging_shots: u32,
    /// How far out its first shot is.
    first_error: Aim,
    /// The share of that error which is left after each shot.
    error_kept: f32,
    /// The error that no practice removes.
    pub jitter: Aim,
}

const ROOKIE: SkillProfile = SkillProfile {
    enemies: 1,
    weapons: 1,
    uses_the_room: false,
    refinements: 8,
    blind_tries: 0,
    finalists: 1,
    ranging_shots: 6,
    first_error: Aim::new(6.0, 24.0, 16.0),
    error_kept: 0.9,
    jitter: Aim::new(4.0, 7.0, 7.0),
};

const GUNNER: SkillProfile = SkillProfile {
    enemies: 2,
    weapons: 3,
    uses_the_room: false,
    refinements: 24,
    blind_tries: 100,
    finalists: 3,
    ranging_shots: 2,
    first_error: Aim::new(4.0, 18.0, 13.0),
    error_kept: 0.8,
    jitter: Aim::new(2.5, 4.5, 4.5),
};

const ACE: SkillProfile = SkillProfile {
    enemies: 2,
    weapons: 4,
    uses_the_room: true,
    refinements: 40,
    blind_tries: 300,
    finalists: 6,
    ranging_shots: 1,
    first_error: Aim::new(3.0, 12.0, 9.0),
    error_kept: 0.6,
    jitter: Aim::new(1.5, 3.0, 3.0),
};

impl SkillProfile {
    pub fn of(skill: Skill) -> &'static SkillProfile {
        match skill {
            // The lobber does not search. Where it must be scored, it counts as the plainest bot.
            Skill::Rookie | Skill::Lobber => &ROOKIE,
            Skill::Gunner => &GUNNER,
            Skill::Ace => &ACE,
        }
    }

    /// How it misjudges this shot. Each miss is over-corrected by less than itself, so its shots
    /// bracket the target: long, then short, then less long.
    pub fn misjudgement(&self, world: &World) -> Aim {
        const MIN_SHARE: f32 = 0.5;
        let tank = world.active_tank;
        let mut rng = rng_for(world, tank, Purpose::Misjudgement, 0);
        let left = (0..world.tanks[tank].shots_fired).fold(1.0, |left, _| left * -self.error_kept);
        let mut error = |first: f32| {
            first * left * rng.between(MIN_SHARE, 1.0) * if rng.chance(0.5) { 1.0 } else { -1.0 }
        };
        Aim {
            pitch: error(self.first_error.pitch),
            yaw: error(self.first_error.yaw),
            power: error(self.first_error.power),
        }
    }
}

/// An aim moved at random, by up to `max` times `scale`.
pub fn jittered(aim: Aim, max: Aim, scale: f32, rng: &mut SimRng) -> Aim {
    let mut by = |max: f32| rng.either_way(max * scale);
    whole(aim.adjusted(Aim::new(by(max.pitch), by(max.yaw), by(max.power))))
}

/// Bots keep to the steps that the keys give.
pub fn whole(aim: Aim) -> Aim {
    Aim {
        pitch: libm::roundf(aim.pitch),
        yaw: libm::roundf(aim.yaw),
        power: libm::roundf(aim.power),
    }
    .limited()
}
