//! Trying a work from the editor. It is played on the game's own screen, which this one wraps, so
//! that it ends in the editor and leaves no save, stars or score behind.

use std::cell::Cell;
use std::rc::Rc;

use crate::app::actions::{Group, KeyAction};
use crate::app::screens::game_screen;
use crate::app::session::GameScreen;
use crate::app::{Context, Next, Screen, Session};
use crate::editor::proof;
use crate::game::Game;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Action, Command, Event, Recording, Setup, SolutionShot, World};
use crate::ui::{Canvas, Gesture, Hotspots, Rect, color, prompt_width};

/// From the end of the game to the editor, to see how it ended.
const LINGER_SECONDS: f32 = 1.0;

/// The player's shots since the game last began.
#[derive(Default)]
pub struct Attempt {
    pub shots: Vec<SolutionShot>,
    pub is_won: bool,
}

pub struct TestPlay {
    screen: Box<dyn Screen>,
    attempt: Attempt,
    /// Where the attempt is left for the editor.
    outbox: Rc<Cell<Option<Attempt>>>,
    button: Hotspots<()>,
    seconds_since_end: f32,
}

impl TestPlay {
    /// The assets' draft must be the work, and is put away when the test ends. The tank starts
    /// aimed as for `shot`.
    pub fn new(
        context: &mut Context,
        mut world: World,
        shot: Option<&SolutionShot>,
        outbox: Rc<Cell<Option<Attempt>>>,
    ) -> Self {
        world.setup = context
            .settings
            .personalised(Setup::clone(&world.setup))
            .into();
        let mut game = Game::new(world);
        if let Some(shot) = shot.filter(|_| !game.world().is_real_time()) {
            let weapon = game
                .world()
                .rules
                .weapon_named(&shot.weapon)
                .map(Action::Select);
            for action in weapon.into_iter().chain([Action::Aim(shot.aim())]) {
                game.submit(Command { tank: 0, action });
            }
            game.tick();
        }
        Self {
            screen: game_screen(context, Session::unkept(game), None),
            attempt: Attempt::default(),
            outbox,
            button: Hotspots::default(),
            seconds_since_end: 0.0,
        }
    }

    fn inner(&mut self) -> &mut dyn GameScreen {
        self.screen.as_game().expect("a game's screen has a game")
    }

    /// A puzzle that is lost can be tried again at once, and one that a hint has won is no proof.
    fn is_over(&mut self) -> bool {
        let game = &self.inner().session().game;
        let (world, is_played) = (game.world(), game.seats().is_local(0));
        let is_won = world.outcome().is_some_and(|it| it.winner == Some(0)) && is_played;
        let is_over = is_won || (world.outcome().is_some() && world.setup.puzzle.is_none());
        self.attempt.is_won = is_won;
        is_over
    }
}

impl GameScreen for TestPlay {
    fn session(&mut self) -> &mut Session {
        // Trying again begins a new session.
        let session = self.inner().session();
        session.keep_no_file();
        session
    }

    fn ticks_due(&mut self, context: &mut Context, seconds: f32) -> u32 {
        self.inner().ticks_due(context, seconds)
    }

    fn before_tick(&mut self, context: &mut Context) -> bool {
        self.inner().before_tick(context)
    }

    fn after_tick(&mut self, context: &mut Context) {
        self.inner().after_tick(context);
        let game = &self.inner().session().game;
        let (world, is_played) = (game.world(), game.seats().is_local(0));
        let fired = game.events().iter().find_map(|event| match *event {
            Event::Fired {
                tank: 0,
                weapon,
                aim,
                ..
            } if is_played => Some(proof::shot(&world.rules.weapons[weapon].name, aim)),
            _ => None,
        });
        let earlier = (world.tanks[0].shots_fired as usize).saturating_sub(1);
        if let Some(shot) = fired {
            self.attempt.shots.truncate(earlier);
            self.attempt.shots.push(shot);
        }
    }

    fn follow_chapter(&mut self, context: &mut Context) {
        self.inner().follow_chapter(context);
    }
}

impl Screen for TestPlay {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        match (gesture, context.settings.keys.action(gesture, Group::Game)) {
            (_, Some(KeyAction::TestPlay | KeyAction::Pause)) => Next::Close,
            (Gesture::Click(Button::Left, at), _) if self.button.at(at).is_some() => Next::Close,
            (Gesture::FocusLost, _) => Next::Stay,
            _ if self.is_over() => Next::Stay,
            (_, action) => {
                let next = self.screen.handle(context, gesture);
                self.session();
                // The game's menu would lead away from the editor.
                match next {
                    Next::Open(_) if action != Some(KeyAction::ShowKeys) => Next::Close,
                    other => other,
                }
            }
        }
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        // What is being tried is the document, and not its file.
        if std::mem::take(&mut context.packs_were_edited) {
            context.notices.drop_state("Pack");
        }
        if !self.is_over() {
            return self.screen.update(context, seconds);
        }
        self.screen.run_behind(context, seconds);
        self.seconds_since_end += seconds;
        if self.seconds_since_end < LINGER_SECONDS {
            return Next::Stay;
        }
        if self.session().game.world().setup.puzzle.is_none() {
            context.notices.post(if self.attempt.is_won {
                "You won."
            } else {
                "You lost."
            });
        }
        Next::Close
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.screen.draw(context, canvas);
        let label = format!(
            "{} Edit",
            context.settings.keys.caps(&[KeyAction::TestPlay])
        );
        // At the left edge, as near to half way up as the game's own panels allow.
        let first = Rect::new(
            4,
            canvas.bounds().height * 2 / 5,
            prompt_width(&label) + 14,
            20,
        );
        let mut places = (0..12).map(|step| first.moved(0, step * 8));
        let place = places
            .find(|it| canvas.claimed_within(*it) == 0)
            .unwrap_or(first);
        canvas.button(place, color::GOOD, context.input.pointer());
        canvas.centred_prompt(place, &label, color::GOOD);
        self.button = Hotspots::default();
        self.button.add(canvas, place, ());
    }

    fn reads_pads(&self) -> bool {
        self.screen.reads_pads()
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.screen.draw_picture(context, frame);
    }

    fn as_game(&mut self) -> Option<&mut dyn GameScreen> {
        Some(self)
    }

    fn recording(&self) -> Option<&Recording> {
        self.screen.recording()
    }

    fn close(&mut self, context: &mut Context) {
        self.is_over();
        self.outbox.set(Some(std::mem::take(&mut self.attempt)));
        context.assets.set_draft(None);
        context.soundtrack.leave();
    }
}
