//! What sets the three bots apart: how hard they look, and how they miss.

use crate::sim::{Aim, Dice, Skill, World};

/// What a bot's dice are for, so that each use gets its own sequence.
#[derive(Clone, Copy)]
pub enum Purpose {
    Search,
    Misjudgement,
    Shopping,
}

/// Dice that depend only on the match, the round, the tank and the `occasion`.
pub fn dice_for(world: &World, tank: usize, purpose: Purpose, occasion: u32) -> Dice {
    let stream = (u64::from(occasion) << 32)
        | (u64::from(world.round) << 16)
        | ((tank as u64) << 8)
        | purpose as u64;
    Dice::stream(world.setup.seed, stream)
}

pub struct Temper {
    /// How many enemies it considers, nearest first.
    pub enemies: usize,
    /// How many weapons it considers, besides the shell.
    pub weapons: usize,
    /// Whether it thinks of walls to bank off and stacks to drop.
    pub is_cunning: bool,
    /// Trial shots that it spends on improving its guesses, for each weapon.
    pub refinements: usize,
    /// How many of its best shots it tries again with a shaky hand, to find a safe one.
    pub finalists: usize,
    /// Its first shots of a round only find the range, and are not meant to kill.
    pub ranging_shots: u32,
    /// How far out its first shot is.
    first_error: Aim,
    /// The share of that error which is left after each shot.
    error_kept: f32,
    /// The error that no practice removes.
    pub tremor: Aim,
}

impl Temper {
    pub fn of(skill: Skill) -> &'static Temper {
        match skill {
            Skill::Rookie => &Temper {
                enemies: 1,
                weapons: 1,
                is_cunning: false,
                refinements: 8,
                finalists: 1,
                ranging_shots: 6,
                first_error: Aim {
                    pitch: 6.0,
                    yaw: 24.0,
                    power: 16.0,
                },
                error_kept: 0.9,
                tremor: Aim {
                    pitch: 4.0,
                    yaw: 7.0,
                    power: 7.0,
                },
            },
            Skill::Gunner => &Temper {
                enemies: 2,
                weapons: 3,
                is_cunning: false,
                refinements: 24,
                finalists: 3,
                ranging_shots: 2,
                first_error: Aim {
                    pitch: 4.0,
                    yaw: 18.0,
                    power: 13.0,
                },
                error_kept: 0.8,
                tremor: Aim {
                    pitch: 2.5,
                    yaw: 4.5,
                    power: 4.5,
                },
            },
            Skill::Ace => &Temper {
                enemies: 2,
                weapons: 4,
                is_cunning: true,
                refinements: 40,
                finalists: 6,
                ranging_shots: 1,
                first_error: Aim {
                    pitch: 3.0,
                    yaw: 12.0,
                    power: 9.0,
                },
                error_kept: 0.6,
                tremor: Aim {
                    pitch: 1.5,
                    yaw: 3.0,
                    power: 3.0,
                },
            },
        }
    }

    /// How it misjudges this shot. Each miss is over-corrected by less than itself, so its shots
    /// bracket the target: long, then short, then less long.
    pub fn misjudgement(&self, world: &World) -> Aim {
        const LEAST_SHARE: f32 = 0.5;
        let tank = world.active_tank;
        let mut dice = dice_for(world, tank, Purpose::Misjudgement, 0);
        let left = (0..world.tanks[tank].shots_fired).fold(1.0, |left, _| left * -self.error_kept);
        let mut error = |first: f32| {
            first
                * left
                * dice.between(LEAST_SHARE, 1.0)
                * if dice.chance(0.5) { 1.0 } else { -1.0 }
        };
        Aim {
            pitch: error(self.first_error.pitch),
            yaw: error(self.first_error.yaw),
            power: error(self.first_error.power),
        }
    }
}

/// An aim moved at random, by up to `most` times `scale`.
pub fn shaken(aim: Aim, most: Aim, scale: f32, dice: &mut Dice) -> Aim {
    let mut by = |most: f32| dice.either_way(most * scale);
    whole(aim.adjusted(Aim {
        pitch: by(most.pitch),
        yaw: by(most.yaw),
        power: by(most.power),
    }))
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
