//! Shots that have not been fired. Each is played by the real rules in a clone of the world, so
//! the aiming arc and a bot's forecast cannot disagree with the flight.

use glam::Vec3;

use super::command::{Action, Command};
use super::event::{Event, Reaction};
use super::physics::{Aim, BlockKey, Hit};
use super::rules::WeaponIndex;
use super::setup::{SolutionShot, TankIndex};
use super::world::{Phase, Projectile, ProjectileKey, World};
use super::{tick, turns};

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

    /// Plays a tick, unless everything has come to rest.
    pub fn step(&mut self) -> bool {
        let world = &mut self.world;
        if world.is_still() && world.phase != Phase::Flying {
            return false;
        }
        tick::move_bodies(world, &mut self.events);
        if world.phase == Phase::Flying {
            turns::advance_phase(world, &mut self.events);
        }
        true
    }

    /// Roughly the work of its next tick, where one projectile's is 1.
    pub fn cost(&self) -> usize {
        const A_BLAST: usize = 8;
        self.world.projectiles.len().max(1) + A_BLAST * self.world.blasts.len()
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

/// What a shot would do.
#[derive(Clone, Debug, Default)]
pub struct ShotTrace {
    /// One for each projectile, and another each time that it leaves a portal. The first
    /// is the one that leaves the cannon.
    pub paths: Vec<Path>,
    pub destroyed: Vec<BlockKey>,
    /// The blocks that would fall.
    pub falling: Vec<BlockKey>,
}

#[derive(Clone, Debug, Default)]
pub struct Path {
    /// Its start, then its place at each bounce and after each tick, then its end.
    pub points: Vec<Vec3>,
    /// Each with its place in `points`.
    pub bounces: Vec<(usize, Hit)>,

    /// It belongs to the next turn: this shot leaves a limpet that will fire it.
    pub is_later: bool,
    pub ends_in_portal: bool,
    key: ProjectileKey,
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
        let (mut world, mut events) = (self.clone(), Vec::new());
        for shot in shots {
            let weapon = self.rules.weapon_named(&shot.weapon);
            let Some(weapon) = weapon.filter(|&weapon| world.tanks[0].has(weapon)) else {
                break;
            };
            let actions = [
                Action::Select(weapon),
                Action::Aim(shot.aim()),
                Action::Fire,
            ];
            world.step(
                &actions.map(|action| Command { tank: 0, action }),
                &mut events,
            );
            while matches!(world.phase, Phase::Flying | Phase::Aftermath { .. }) {
                world.step(&[], &mut events);
            }
        }
        world
            .outcome()
            .is_some_and(|outcome| outcome.winner == Some(0))
    }

    pub fn trace_shot(&self, tank: TankIndex, weapon: WeaponIndex, aim: Aim) -> ShotTrace {
        let mut trial = Trial::fire(self, tank, weapon, aim);
        let mut trace = ShotTrace::default();
        trace.follow(&mut trial, false);
        if trial
            .world
            .limpets
            .iter()
            .any(|limpet| limpet.shot.tank == tank)
            && trial.linger()
        {
            trace.follow(&mut trial, true);
        }
        trace
    }
}

impl ShotTrace {
    fn follow(&mut self, trial: &mut Trial, is_later: bool) {
        loop {
            for event in trial.events.drain(..) {
                self.note(event, is_later);
            }
            for projectile in &trial.world.projectiles {
                match self.path(projectile.key) {
                    Some(path) => path.points.push(projectile.position),
                    None => self.paths.push(Path {
                        points: vec![projectile.position],
                        key: projectile.key,
                        is_later,
                        ..Path::default()
                    }),
                }
            }
            if !trial.step() {
                return;
            }
        }
    }

    fn note(&mut self, event: Event, is_later: bool) {
        match event {
            Event::Bounced {
                projectile, hit, ..
            } if let Some(path) = self.path(projectile) => {
                path.bounces.push((path.points.len(), hit));
                path.points
                    .push(hit.position + hit.normal * Projectile::RADIUS);
            }

            Event::Reacted {
                reaction: Reaction::EnteredPortal { projectile, .. },
                position,
                ..
            } if let Some(path) = self.path(projectile) => {
                path.points.push(position);
                path.ends_in_portal = true;
            }
            Event::Reacted {
                reaction: Reaction::LeftPortal { projectile, .. },
                position,
                ..
            } => self.paths.push(Path {
                points: vec![position],
                key: projectile,
                is_later,
                ..Path::default()
            }),
            Event::ProjectileEnded {
                projectile,
                position,
            } if let Some(path) = self.path(projectile) => path.points.push(position),
            _ if is_later => {}

            Event::BlockDestroyed { key, .. } => self.destroyed.push(key),
            Event::BlockFalling { key } if !self.falling.contains(&key) => self.falling.push(key),
            _ => {}
        }
    }

    fn path(&mut self, key: ProjectileKey) -> Option<&mut Path> {
        self.paths.iter_mut().rfind(|path| path.key == key)
    }
}
