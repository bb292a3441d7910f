//! The paths of a trial shot, for drawing it before it is fired.

use glam::Vec3;

use super::event::{Event, Reaction};
use super::physics::{Aim, BlockKey, Hit};
use super::rules::WeaponIndex;
use super::setup::TankIndex;
use super::trial::Trial;
use super::world::{Limpet, Projectile, ProjectileKey, World};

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
    pub fn trace_shot(&self, tank: TankIndex, weapon: WeaponIndex, aim: Aim) -> ShotTrace {
        let mut trial = Trial::fire(self, tank, weapon, aim);
        let mut trace = ShotTrace::default();
        trace.follow(&mut trial, false);
        let is_own = |limpet: &Limpet| limpet.shot.tank == tank;
        if trial.world.limpets.iter().any(is_own) && trial.linger() {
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
