//! Shots that have not been fired. Each is played by the real rules in a clone of the world, so
//! the aiming arc and a bot's forecast cannot disagree with the flight.

use super::event::Event;
use super::physics::Aim;
use super::rules::WeaponIndex;
use super::setup::{SolutionShot, TankIndex};
use super::world::{Phase, World};
use super::{motion, turns};

/// A shot being played out in a world of its own.
pub struct Trial {
    pub world: World,
    /// Since it was fired.
    pub events: Vec<Event>,
}

impl Trial {
    /// As if it were this tank's turn and it had the weapon.
    pub fn fire(world: &World, tank: TankIndex, weapon: WeaponIndex, aim: Aim) -> Trial {
        let mut trial = Trial {
            world: world.clone(),
            events: Vec::new(),
        };
        let world = &mut trial.world;
        world.projectiles.clear();
        world.active_tank = tank;
        (world.tanks[tank].weapon, world.tanks[tank].aim) = (weapon, aim.limited());
        turns::take_shot(world, tank, &mut trial.events);
        trial
    }

    /// As `fire`, and then played until everything has come to rest.
    pub fn played(world: &World, tank: TankIndex, weapon: WeaponIndex, aim: Aim) -> Trial {
        let mut trial = Trial::fire(world, tank, weapon, aim);
        while trial.step() {}
        trial
    }

    /// Plays a tick, unless everything has come to rest.
    pub fn step(&mut self) -> bool {
        let world = &mut self.world;
        if world.is_still() && world.phase != Phase::Flying {
            return false;
        }
        motion::move_bodies(world, &mut self.events);
        if world.phase == Phase::Flying {
            turns::advance_phase(world, &mut self.events);
        }
        true
    }

    /// Roughly the work of its next tick, where one projectile's is 1.
    pub fn cost(&self) -> usize {
        const BLAST_COST: usize = 8;
        self.world.projectiles.len().max(1) + BLAST_COST * self.world.blasts.len()
    }

    /// Starts a further turn for the fires and limpets that the shot left, if it left any.
    pub fn linger(&mut self) -> bool {
        let lingers = turns::has_lingering_effects(&self.world, self.world.active_tank);
        if lingers {
            turns::pass_turn(&mut self.world, &mut self.events);
        }
        lingers
    }
}

impl World {
    /// Whether a puzzle's stored solution wins it from here. False in any other mode.
    pub fn solution_wins(&self) -> bool {
        (self.setup.puzzle.as_ref()).is_some_and(|(_, puzzle)| self.is_won_by(&puzzle.solution))
    }

    /// The fewest of the stored solution's last shots that win from here.
    pub fn rest_of_solution(&self) -> Option<&[SolutionShot]> {
        let (_, puzzle) = self.setup.puzzle.as_ref()?;
        let starts = (0..puzzle.solution.len()).rev();
        (starts.map(|start| &puzzle.solution[start..])).find(|shots| self.is_won_by(shots))
    }

    /// Whether these shots win a puzzle from here.
    pub fn is_won_by(&self, shots: &[SolutionShot]) -> bool {
        let mut world = self.clone();
        for shot in shots {
            let weapon = self.rules.weapon_named(&shot.weapon);
            let Some(weapon) = weapon.filter(|&weapon| world.tanks[0].has(weapon)) else {
                break;
            };
            world.play_turn(weapon, shot.aim(), |_| {});
        }
        world
            .outcome()
            .is_some_and(|outcome| outcome.winner == Some(0))
    }
}
