//! What only a puzzle needs of the match screen: retrying in place, and asking for hints.

use anyhow::Result;

use super::Battle;
use super::puzzle_hints::{HintedShot, PuzzleHints, Step};
use crate::app::actions::KeyAction;

use crate::app::{Context, Session};
use crate::assets::{Code, DRAFT};
use crate::bots::daily;
use crate::game::Game;
use crate::sim::{Action, Aim, Command, Controller, Setup, Weapon, WeaponIndex, World};

const NO_HINTS: &str = "There are no hints: this puzzle has no stored solution that wins";

/// What lasts from one attempt at a puzzle to the next.
#[derive(Default)]
pub struct Attempts {
    pub hints: PuzzleHints,
    /// The stored solution is playing.
    pub is_demonstrating: bool,
    /// The weapon that was last fired, which the tank may have run out of since.
    pub last_weapon: Option<WeaponIndex>,
    assets_version: u32,
}

impl Attempts {
    /// Leaving an unsolved puzzle and coming back does not undo having seen its solution.
    pub fn new(context: &Context, world: &World) -> Self {
        let progress = &context.progress;
        let mut attempts = Self {
            assets_version: context.assets_version,
            ..Self::default()
        };
        if let Some((name, _)) = &world.setup.puzzle
            && progress.solutions_seen.contains(name)
            && progress.stars_of(name).is_none()
        {
            attempts.hints.step = Step::WholeShot;
            attempts.hints.refresh(world);
        }
        attempts
    }
}

/// Whether a puzzle is in no pack, so that a change of packs leaves it as it is.
pub fn stands_alone(name: &str) -> bool {
    name == DRAFT || Code::id_in(name).is_some() || daily::date_in(name).is_some()
}

pub fn puzzle_world(context: &mut Context, name: &str) -> Result<World> {
    let (puzzle, level) = context.assets.puzzle(name)?;
    let setup = context
        .settings
        .personalised(Setup::for_puzzle(name, puzzle, Controller::Human));
    World::new(level, context.assets.rules()?, &setup)
}

impl Battle {
    pub(super) fn has_missed_puzzle(&self) -> bool {
        let world = self.session.game.world();
        world.setup.puzzle.is_some()
            && world
                .outcome()
                .is_some_and(|outcome| outcome.winner.is_none())
    }

    /// Starts the puzzle again with the aim, the weapon and the last shot's marks kept. After a
    /// demonstration, the aim is the solution's.
    pub(super) fn retry(&mut self, context: &mut Context) {
        let Some((world, is_new_room)) = self.fresh_world(context) else {
            return;
        };
        let tank = &self.session.game.world().tanks[0];
        let shown =
            std::mem::take(&mut self.attempts.is_demonstrating).then(|| HintedShot::find(&world));
        let (weapon, aim): (WeaponIndex, Aim) = match shown.flatten() {
            Some(shot) => (shot.weapon, shot.aim),
            None if is_new_room => (Weapon::SHELL, tank.aim),
            None => (
                self.attempts.last_weapon.take().unwrap_or(tank.weapon),
                tank.aim,
            ),
        };
        let mut game = Game::new(world);
        for action in [Action::Select(weapon), Action::Aim(aim)] {
            game.submit(Command { tank: 0, action });
        }
        game.tick();
        self.replace_session(context, Session::new(game), is_new_room);
    }

    pub(super) fn next_hint(&mut self, context: &mut Context) {
        let now = self.session.game.world();
        let start = World::new(now.level.clone(), now.rules.clone(), &now.setup);
        if !start.is_ok_and(|start| start.solution_wins()) {
            return context.notices.post(NO_HINTS);
        }
        self.attempts.hints.step = match self.attempts.hints.step {
            Step::None => Step::WhereToLook,
            Step::WhereToLook => Step::FirstBounce,
            Step::FirstBounce | Step::WholeShot => return self.demonstrate(context),
        };
        let world = self.session.game.world();
        self.attempts.hints.refresh(world);
        // A hint is of no use once the shots that it needs are spent.
        if world.outcome().is_some() || HintedShot::find(world).is_none() {
            self.retry(context);
        }
    }

    fn demonstrate(&mut self, context: &mut Context) {
        let Some((world, is_new_room)) = self.fresh_world(context) else {
            return;
        };
        if !world.solution_wins() {
            return context.notices.post(NO_HINTS);
        }
        let name = world.setup.puzzle.iter().map(|(name, _)| name.clone());
        let name = name.filter(|name| name != DRAFT);
        context.update_progress(|progress| progress.solutions_seen.extend(name));
        (self.attempts.hints.step, self.attempts.is_demonstrating) = (Step::WholeShot, true);
        self.replace_session(
            context,
            Session::unkept(Game::showing_solution(world)),
            is_new_room,
        );
    }

    /// The puzzle as it starts, and whether it had to be read again because the packs have changed.
    fn fresh_world(&mut self, context: &mut Context) -> Option<(World, bool)> {
        let now = self.session.game.world();
        let (name, _) = now.setup.puzzle.as_ref()?;
        let has_changed =
            self.attempts.assets_version != context.assets_version && !stands_alone(name);
        let world = match has_changed {
            true => puzzle_world(context, name),
            false => World::new(now.level.clone(), now.rules.clone(), &now.setup),
        };
        let world = context.report(world)?;
        self.attempts.assets_version = context.assets_version;
        Some((world, has_changed))
    }

    /// What a puzzle has to say in place of the usual advice.
    pub(super) fn puzzle_hint(&self, context: &Context) -> Option<String> {
        let cap = |action| context.settings.keys.caps(&[action]);
        let world = self.session.game.world();
        if self.attempts.is_demonstrating {
            Some("This is the whole shot. Any key skips it.".to_owned())
        } else if self.has_missed_puzzle() {
            let why = if world.tanks[0].is_alive() {
                "Out of shots"
            } else {
                "That was your own tank"
            };
            Some(format!(
                "{why}.\n{} tries again with the same aim",
                cap(KeyAction::Retry)
            ))
        } else {
            (self.attempts.hints.text(world, &cap(KeyAction::Hint)))
                .filter(|_| self.view.is_in_control)
        }
    }
}
