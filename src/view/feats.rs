//! Works out from a match's events what each shot achieved: its banks, its victims and its feats.
//! It knows nothing of screens or sounds, so anything that rewards a shot can use it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use crate::sim::{Cause, Event, ProjectileKey, Shot, Side, Struck, TankIndex, WeaponIndex, World};

/// A hit that takes less than this share of a tank's full life is a graze, and earns no feat.
const GRAZE_SHARE: f32 = 0.15;
const LONG_SHOT_METRES: f32 = 35.0;

/// Ordered from the least to the most impressive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feat {
    DirectHit,
    LongShot,
    Burned,
    Shocked,
    /// It banked off the floor and nothing else.
    SkipShot,
    /// It banked off one surface that was neither the floor nor the ceiling.
    BankShot,
    OffTheCeiling,
    /// The enemy was hurt by a fall.
    Dropped,
    Crushed,
    /// It banked off this many different surfaces, two or more.
    Banks(u32),
    /// It hit this many enemies, two or more.
    AtOnce(usize),
}

impl Feat {
    pub fn title(self) -> String {
        let words = match self {
            Feat::DirectHit => "Direct hit",
            Feat::LongShot => "Long shot",
            Feat::Burned => "Scorched",
            Feat::Shocked => "Shocked",
            Feat::SkipShot => "Skip shot",
            Feat::BankShot => "Bank shot",
            Feat::OffTheCeiling => "Off the ceiling",
            Feat::Dropped => "Knocked down",
            Feat::Crushed => "Crushed",
            Feat::Banks(2) => "Double bank",
            Feat::Banks(3) => "Triple bank",
            Feat::Banks(count) => return format!("{count} banks"),
            Feat::AtOnce(2) => "Two at once",
            Feat::AtOnce(3) => "Three at once",
            Feat::AtOnce(count) => return format!("{count} at once"),
        };
        words.to_owned()
    }
}

/// What one tank's shot has done so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShotReport {
    pub shooter: TankIndex,
    /// None when nothing was fired, as when an earlier fire burns on.
    pub weapon: Option<WeaponIndex>,
    /// The most different surfaces that any of its shells has banked off, whether or not it hit.
    pub banks: u32,
    /// Every tank that it destroyed, friend or enemy.
    pub destroyed: Vec<TankIndex>,
    enemies_hit: BTreeSet<TankIndex>,
    banks_before_hit: u32,
    others: BTreeSet<Feat>,
}

impl ShotReport {
    /// The most impressive first.
    pub fn feats(&self) -> Vec<Feat> {
        let mut feats = self.others.clone();
        if self.banks_before_hit > 1 {
            feats.retain(|feat| !matches!(feat, Feat::BankShot | Feat::SkipShot));
            feats.insert(Feat::Banks(self.banks_before_hit));
        }
        feats.extend((self.enemies_hit.len() > 1).then_some(Feat::AtOnce(self.enemies_hit.len())));
        feats.into_iter().rev().collect()
    }

    fn note_hit(&mut self, world: &World, victim: TankIndex, cause: Cause, shell: Option<Shot>) {
        self.enemies_hit.insert(victim);
        self.others.extend(match cause {
            Cause::Direct => Some(Feat::DirectHit),
            Cause::Crush => Some(Feat::Crushed),
            Cause::Fall => Some(Feat::Dropped),
            Cause::Shock => Some(Feat::Shocked),
            Cause::Burn => Some(Feat::Burned),
            _ => None,
        });
        let Some(shell) = shell else { return };
        let touched = |side| shell.has_banked_off(Struck::Room(side));
        self.banks_before_hit = self.banks_before_hit.max(shell.surfaces_banked());
        self.others.extend(match shell.surfaces_banked() {
            _ if touched(Side::Ceiling) => Some(Feat::OffTheCeiling),
            1 if touched(Side::Floor) => Some(Feat::SkipShot),
            1 => Some(Feat::BankShot),
            _ => None,
        });
        let metres = world.tanks[victim]
            .position
            .distance(world.tanks[self.shooter].position);
        self.others
            .extend((metres >= LONG_SHOT_METRES).then_some(Feat::LongShot));
    }
}

/// A moment of a shot that deserves to be shown and heard.
#[derive(Clone, Debug, PartialEq)]
pub enum Highlight {
    Bank {
        count: u32,
        position: Vec3,
        /// So far it has touched only the floor.
        is_skip: bool,
    },
    /// The shot has earned a feat or destroyed a tank. This is all that it has done so far.
    Hit(ShotReport),
}

#[derive(Default)]
pub struct FeatTracker {
    report: ShotReport,
    /// Each shell as of the last tick. One that goes off is no longer in the world to be asked.
    shells: BTreeMap<ProjectileKey, Shot>,
    /// The shell that went off last, which is also behind whatever falls afterwards.
    last_shell: Option<Shot>,
}

impl FeatTracker {
    /// Call after each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) -> Vec<Highlight> {
        let mut highlights = Vec::new();
        let mut has_news = false;
        // A shell's last events end with its `ProjectileEnded`, which says whose they were.
        for group in events.split_inclusive(|event| matches!(event, Event::ProjectileEnded { .. }))
        {
            for (index, event) in group.iter().enumerate() {
                highlights.extend(self.follow_flight(world, event, group.get(index + 1)));
            }
            if let Some(Event::ProjectileEnded { projectile, .. }) = group.last() {
                self.last_shell = self.shells.remove(projectile);
            }
            for event in group.iter().filter(|_| !world.is_real_time()) {
                has_news |= self.follow_damage(world, event);
            }
        }
        self.shells = world
            .projectiles
            .iter()
            .map(|shell| (shell.key, shell.shot))
            .collect();
        highlights.extend(has_news.then(|| Highlight::Hit(self.report.clone())));
        highlights
    }

    fn start_report(&mut self, shooter: TankIndex, weapon: Option<WeaponIndex>) {
        self.report = ShotReport {
            shooter,
            weapon,
            ..ShotReport::default()
        };
        self.last_shell = None;
    }

    fn follow_flight(
        &mut self,
        world: &World,
        event: &Event,
        next: Option<&Event>,
    ) -> Option<Highlight> {
        match *event {
            Event::TurnStarted { tank } => self.start_report(tank, None),
            Event::Fired { tank, weapon, .. } => self.start_report(tank, Some(weapon)),
            // A spent shell that explodes where it lands has not banked. A pinball flies on.
            Event::Bounced { projectile, .. }
                if matches!(next, Some(Event::Exploded { .. }))
                    && world.projectiles.iter().all(|it| it.key != projectile) => {}
            Event::Bounced {
                projectile, hit, ..
            } => {
                let shell = self.shells.get_mut(&projectile)?;
                shell.bank_off(world.level.surface_of(&hit));
                let (count, position) = (shell.surfaces_banked(), hit.position);
                if count > self.report.banks {
                    self.report.banks = count;
                    let is_skip = !shell.beats_armour();
                    return Some(Highlight::Bank {
                        count,
                        position,
                        is_skip,
                    });
                }
            }
            _ => {}
        }
        None
    }

    /// Returns whether the shot has gained a feat or a kill.
    fn follow_damage(&mut self, world: &World, event: &Event) -> bool {
        match *event {
            Event::Damaged {
                tank,
                by,
                amount,
                cause,
                ..
            } => {
                let is_graze = amount < GRAZE_SHARE * world.rules.tuning.tank.life;
                if is_graze && world.tanks[tank].is_alive() {
                    return false;
                }
                // Another tank's fire can burn on during this one's turn.
                if by != self.report.shooter {
                    self.start_report(by, None);
                }
                let before = self.report.feats();
                if !world.setup.are_allies(tank, by) {
                    self.report.note_hit(world, tank, cause, self.last_shell);
                }
                self.report.feats() != before
            }
            Event::TankDestroyed { tank, .. } => {
                self.report.destroyed.push(tank);
                true
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Assets;
    use crate::sim::{Action, Command, Controller, Phase, Puzzle, Setup};

    /// Fires from (0, 12), facing north, in a plain box 28 m wide and 12 m high. Returns the bank
    /// counts that were called out and the feats.
    fn fire(scene: &str) -> (Vec<u32>, Vec<Feat>) {
        let head = "title = ''\nlesson = ''\npar = 1\ntank = [0, 12]\nweapons = { shell = 1, prism = 1, pinball = 1 }";
        let puzzle: Puzzle = toml::from_str(&format!("{head}\n{scene}")).unwrap();
        let rules = Assets::base().rules().unwrap();
        let shot = &puzzle.solution[0];
        let weapon = rules.weapon_named(&shot.weapon).unwrap();
        let mut commands = [
            Action::Select(weapon),
            Action::Aim(shot.aim()),
            Action::Fire,
        ]
        .map(|action| Command { tank: 0, action })
        .to_vec();
        let level = puzzle.plain_level(&rules).unwrap().into();
        let mut world = World::new(
            level,
            rules,
            &Setup::for_puzzle("", puzzle, Controller::Human),
        )
        .unwrap();
        let (mut tracker, mut banks, mut feats) = (FeatTracker::default(), Vec::new(), Vec::new());
        while matches!(world.phase, Phase::Aiming | Phase::Flying) {
            let mut events = Vec::new();
            world.step(&std::mem::take(&mut commands), &mut events);
            for highlight in tracker.observe(&world, &events) {
                match highlight {
                    Highlight::Bank { count, .. } => banks.push(count),
                    Highlight::Hit(report) => feats = report.feats(),
                }
            }
        }
        (banks, feats)
    }

    /// A beam between metal surfaces goes straight and loses nothing, so mirror images place the targets.
    fn beam(pitch: f32, yaw: f32, targets: &str) -> (Vec<u32>, Vec<Feat>) {
        fire(&format!(
            "surfaces = {{ walls = 'metal', ceiling = 'metal' }}\ntargets = {targets}\n\
             solution = [{{ weapon = 'prism', pitch = {pitch}, yaw = {yaw}, power = 50 }}]"
        ))
    }

    #[test]
    fn banks_count_up_and_name_the_hit() {
        use Feat::*;
        assert_eq!(beam(0.0, 0.0, "[[0, -10]]"), (vec![], vec![DirectHit]));
        // At 60 degrees, it goes 0.577 m north for each metre sideways: 27.6 m for one wall and
        // back to the middle, and 55.2 m for both.
        assert_eq!(
            beam(0.0, 60.0, "[[0, -4]]"),
            (vec![1], vec![BankShot, DirectHit])
        );
        assert_eq!(
            beam(0.0, 64.0, "[[0, -15]]"),
            (vec![1, 2], vec![Banks(2), DirectHit])
        );
        // At 45 degrees, it climbs 10.2 m to the ceiling and comes down 10.8 m.
        assert_eq!(
            beam(45.0, 0.0, "[[0, -9]]"),
            (vec![1], vec![OffTheCeiling, DirectHit])
        );
    }

    #[test]
    fn a_miss_counts_its_banks_but_earns_nothing() {
        assert_eq!(beam(0.0, 80.0, "[[10, 17]]"), (vec![1, 2], vec![]));
    }

    #[test]
    fn a_pinballs_banks_count_though_it_explodes_at_each() {
        let shot = "{ weapon = 'pinball', pitch = 10, yaw = 90, power = 100 }";
        let (banks, _) = fire(&format!("targets = [[0, -15]]\nsolution = [{shot}]"));
        assert!(banks.starts_with(&[1, 2]), "{banks:?}");
    }

    #[test]
    fn a_blast_that_reaches_a_second_enemy_is_two_at_once() {
        // Splash of 60 at about 3.6 m is 16, which is more than a graze.
        assert_eq!(
            beam(0.0, 0.0, "[[0, -10], [3.2, -9]]").1,
            [Feat::AtOnce(2), Feat::DirectHit]
        );
    }

    #[test]
    fn a_roof_brought_down_on_an_enemy_crushes_it() {
        let (_, feats) = fire(
            "targets = [[6, -6]]\ntarget_life = 100\n\
             blocks = [{ material = 'wood', at = [0, -6], size = [2, 6, 2] }, { material = 'stone', at = [0.5, -6], size = [14, 1, 4] }]\n\
             solution = [{ pitch = 5, yaw = 0, power = 100 }]",
        );
        assert_eq!(feats, [Feat::Crushed]);
    }
}
