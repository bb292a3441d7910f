//! Bots: they read the world and give commands, as a person at the keyboard would.
//!
//! A bot searches for a shot with the real simulation (`guesses`, `search`), spoils its aim by a
//! human error that shrinks from turn to turn (`skill_profile`), and turns its turret there (`turret`).
//! Its work in a tick is bounded by a count of trial ticks, never by the clock. It remembers
//! nothing from one turn to the next, so a saved match goes on exactly as it would have.

pub mod daily;
mod dungeon;
mod evaluation;
pub mod fairness;
mod guesses;
mod lobber;
mod search;
mod shopping;
mod skill_profile;
pub mod solver;
mod style;
mod tactics;
#[cfg(test)]
mod tests;
mod turret;
mod walls;

use search::Search;
use tactics::Retreat;
use turret::Turret;

use crate::sim::{
    Action, Aim, Command, Controller, Phase, Skill, SolutionShot, TankIndex, WeaponIndex, World,
};

#[derive(Clone, Copy, Debug, PartialEq)]
struct Plan {
    weapon: WeaponIndex,
    aim: Aim,
}

impl Plan {
    /// None if the rules lack its weapon.
    fn stored(world: &World, shot: &SolutionShot) -> Option<Plan> {
        let (weapon, aim) = (
            world.rules.weapon_named(&shot.weapon)?,
            shot.aim().limited(),
        );
        Some(Plan { weapon, aim })
    }

    fn to_stored(self, world: &World) -> SolutionShot {
        let Aim { pitch, yaw, power } = self.aim;
        let weapon = world.rules.weapons[self.weapon].name.clone();
        SolutionShot {
            weapon,
            pitch,
            yaw,
            power,
        }
    }
}

/// All the bots of one match.
#[derive(Default)]
pub struct Bots {
    shows_solution: bool,
    /// The tick at which it expects to be asked next, and what it was doing.
    turn: Option<(u64, Step)>,
}

enum Step {
    Preparing(Skill),
    Retreating(Skill, Retreat),
    Searching(Box<Search>),
    Aiming(Turret),
}

impl Bots {
    /// Bots that play a puzzle's stored solution, whoever's tank it is.
    pub fn showing_solution() -> Bots {
        Bots {
            shows_solution: true,
            turn: None,
        }
    }

    /// Appends the bots' commands for the next tick. Call it before every step of the world.
    pub fn think(&mut self, world: &World, commands: &mut Vec<Command>) {
        // After a jump in time, such as a rematch, a turn that was under way is forgotten.
        let under_way = self
            .turn
            .take()
            .filter(|&(tick, _)| tick == world.tick)
            .map(|(_, step)| step);
        match world.phase {
            Phase::Shopping => {
                let waiting = (0..world.tanks.len()).filter(|&tank| !world.tanks[tank].is_ready);
                commands.extend(waiting.filter_map(|tank| {
                    Some(Command {
                        tank,
                        action: shopping::next_action(world, tank, skill_of(world, tank)?),
                    })
                }));
            }
            Phase::Aiming if world.is_real_time() => {
                for tank in 0..world.tanks.len() {
                    if let Some(skill) = skill_of(world, tank) {
                        let mut act = |action| commands.push(Command { tank, action });
                        dungeon::think(world, tank, skill, &mut act);
                    }
                }
            }
            Phase::Aiming => {
                let tank = world.active_tank;
                let mut act = |action| commands.push(Command { tank, action });
                let step = under_way.or_else(|| self.first_step(world));
                self.turn = step
                    .and_then(|step| step.take(world, &mut act))
                    .map(|next| (world.tick + 1, next));
            }
            _ => {}
        }
    }

    fn first_step(&self, world: &World) -> Option<Step> {
        let stored = || {
            let tank = &world.tanks[world.active_tank];
            let (_, puzzle) = (world.setup.puzzle.as_ref()).filter(|_| self.shows_solution)?;
            let plan = Plan::stored(world, puzzle.solution.get(tank.shots_fired as usize)?)?;
            (tank.has(plan.weapon)).then(|| Step::Aiming(Turret::showing(plan)))
        };
        stored().or_else(|| skill_of(world, world.active_tank).map(Step::Preparing))
    }
}

impl Step {
    /// One tick's work, and what comes after it; nothing once the shot is fired.
    fn take(self, world: &World, act: &mut impl FnMut(Action)) -> Option<Step> {
        let search = |skill| match skill {
            Skill::Lobber => Step::Aiming(Turret::new(lobber::plan(world))),
            _ => Step::Searching(Box::new(Search::new(world, skill))),
        };
        Some(match self {
            Step::Preparing(skill) => {
                tactics::items_to_use(world)
                    .map(Action::Use)
                    .for_each(&mut *act);
                Retreat::consider(world, skill)
                    .map_or_else(|| search(skill), |retreat| Step::Retreating(skill, retreat))
            }
            Step::Retreating(skill, mut retreat) => {
                if retreat.drive(world, act) {
                    Step::Retreating(skill, retreat)
                } else {
                    search(skill)
                }
            }
            Step::Searching(mut search) => match search.work(world) {
                Some(plan) => Step::Aiming(Turret::new(plan)),
                None => Step::Searching(search),
            },
            Step::Aiming(mut turret) => {
                let action = turret.next_action(&world.tanks[world.active_tank]);
                action.into_iter().for_each(act);
                if action == Some(Action::Fire) {
                    return None;
                }
                Step::Aiming(turret)
            }
        })
    }
}

fn skill_of(world: &World, tank: TankIndex) -> Option<Skill> {
    match world.player(tank).controller {
        Controller::Bot(skill) => Some(skill),
        Controller::Human | Controller::Target => None,
    }
}
