//! The screen that shows a replay, and lets the player take over from any moment of it.

mod controls;
mod seeker;
mod view;

use anyhow::Result;
use controls::ReplayControls;
use seeker::ReplaySeeker;
use view::ReplayView;

use super::dialog::Dialog;
use super::keys::KeysScreen;
use super::resuming::game_screen;
use crate::app::actions::{Group, KeyAction};
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Playback, Recording};
use crate::ui::{Canvas, Gesture, Pen, color};
use crate::view::hud::HudButton;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// While a player only thought or shopped, each tick that is shown passes this many.
const IDLE_TICKS_AT_ONCE: u32 = 60;
/// The main keys are named for this long at first.
const KEYS_SECONDS: f32 = 6.0;

pub struct Viewer {
    seeker: ReplaySeeker,
    view: ReplayView,
    controls: ReplayControls,
    is_paused: bool,
    /// A place in `SPEEDS`.
    speed: usize,
    age_seconds: f32,
}

impl Viewer {
    pub fn new(context: &mut Context, recording: Recording) -> Result<Self> {
        super::resuming::tell_of_absent_packs(context, &recording);
        let seeker = ReplaySeeker::new(recording)?;
        Ok(Self {
            view: ReplayView::new(context, &seeker.playback),
            seeker,
            controls: ReplayControls::default(),
            is_paused: false,
            speed: NORMAL_SPEED,
            age_seconds: 0.0,
        })
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.seeker.has_ended()
    }

    fn tick(&mut self, context: &mut Context) {
        let mut events = Vec::new();
        for _ in 0..IDLE_TICKS_AT_ONCE {
            if !self.seeker.step(&mut events) {
                return;
            }
            if !self.seeker.is_idle() || !events.is_empty() {
                break;
            }
        }
        self.view.observe(context, &self.seeker.playback, &events);
    }

    fn menu(&self) -> Dialog {
        let [here, to_film, to_keep] = [(); 3].map(|()| self.seeker.playback.clone());
        Dialog::pause()
            .button("Take over from here", move |context| {
                take_over(context, &here)
            })
            .button("GIF of the deciding shot", move |context| {
                context.export_gif(to_film.recording(), None);
                Next::Close
            })
            .button("Keep this replay", move |context| {
                context.storage.keep(to_keep.world(), to_keep.recording());
                Next::Close
            })
            .button("All replays", |_| Next::AllReplays)
            .with_options()
    }

    fn hint(&self, context: &Context) -> String {
        use KeyAction::*;
        let caps = |actions: &[KeyAction]| context.settings.keys.caps(actions);
        if self.seeker.has_ended() {
            let (again, gif) = (caps(&[PlayOrPause]), caps(&[ExportGif]));
            format!("The end  {again} Again  {gif} GIF")
        } else if self.is_paused {
            let (take_over, gif) = (caps(&[TakeOver]), caps(&[FilmTurn]));
            format!("{take_over} Take over  {gif} GIF")
        } else if self.age_seconds < KEYS_SECONDS {
            let (hold, skip) = (caps(&[PlayOrPause]), caps(&[SkipForward]));
            format!("{hold} Pause  {skip} Skip")
        } else {
            String::new()
        }
    }
}

/// Plays on from here as a new match; the replay stays as it is.
fn take_over(context: &mut Context, playback: &Playback) -> Next {
    let Some(game) = Game::take_over(playback) else {
        context.notices.post("It is over by now: skip back first");
        return Next::Stay;
    };
    Next::Start(game_screen(context, Session::new(game), None))
}

impl Screen for Viewer {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        self.view.presentation().handle(context, gesture);
        let action = match gesture {
            Gesture::Click(Button::Left, at) => {
                if let Some(share) = self.controls.share_at(at) {
                    self.seeker.go_to_share(share);
                }
                match self.view.button_at(at) {
                    Some(HudButton::Pause) => Some(KeyAction::Pause),
                    Some(HudButton::FastForward) => Some(KeyAction::Faster),
                    Some(HudButton::SwitchCamera) => {
                        self.view.presentation().rig.switch();
                        None
                    }
                    _ => self.controls.button_at(at),
                }
            }
            _ => context.settings.keys.action(gesture, Group::Replay),
        };
        let playback = &self.seeker.playback;
        match action {
            Some(KeyAction::PlayOrPause) if self.seeker.has_ended() => {
                self.seeker.go_to_share(0.0);
                self.is_paused = false;
            }
            Some(KeyAction::PlayOrPause) => self.is_paused ^= true,
            Some(KeyAction::Faster) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Some(KeyAction::Slower) => self.speed = self.speed.saturating_sub(1),
            Some(KeyAction::SkipForward) => self.seeker.skip_forward(),
            Some(KeyAction::SkipBack) => self.seeker.skip_back(),
            Some(KeyAction::TakeOver) => return take_over(context, playback),
            Some(KeyAction::KeepReplay) => {
                (context.storage).keep(playback.world(), playback.recording())
            }
            Some(KeyAction::FilmTurn) => {
                context.export_gif(playback.recording(), Some(playback.world().turn));
            }
            Some(KeyAction::ShowKeys) => return Next::open(KeysScreen::default()),
            Some(KeyAction::Pause) => return Next::open(self.menu()),
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        self.age_seconds += seconds;
        if self.seeker.is_winding() {
            self.seeker.wind();
            if self.seeker.is_winding() {
                return Next::Stay;
            }
            self.view.jump_to(context, &self.seeker.playback);
        }
        let speed = if self.is_paused {
            0.0
        } else if context.is_held(KeyAction::FastForward) {
            SPEEDS[SPEEDS.len() - 1]
        } else {
            SPEEDS[self.speed]
        };
        self.view.presentation().speed = speed;
        if self.is_playing() {
            for _ in 0..self.view.presentation().ticks_due(seconds) {
                self.tick(context);
            }
        }
        context.soundtrack.set_paused(self.is_paused);
        self.view.update(context, seconds);
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.view.draw_hud(context, canvas);
        let is_playing = self.is_playing();
        let line = (self.controls).draw(
            canvas,
            &self.seeker,
            self.view.game_view(),
            is_playing,
            SPEEDS[self.speed],
        );
        match &self.seeker.mismatch {
            Some(mismatch) => {
                let bounds = canvas.bounds();
                let band = bounds.middle(bounds.width, line.height);
                canvas.tint(band, color::INK, 0.8);
                let words = format!("Stopped: {mismatch}");
                canvas.text(band, &words, Pen::new(color::BAD).centred());
            }
            None => canvas.centred_prompt(line, &self.hint(context), color::TEXT),
        }
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.view.draw_picture(context, frame);
    }

    fn recording(&self) -> Option<&Recording> {
        Some(self.seeker.playback.recording())
    }
}
