//! The main menu, over a match that bots are playing.

mod backdrop;

use anyhow::Result;
use backdrop::Backdrop;

use super::Battle;
use super::dungeon::Lobby;
use super::packs::PacksScreen;
use super::puzzles::PuzzlesScreen;
use super::replays::ReplaysScreen;
use super::resuming::continue_match;
use super::settings::SettingsScreen;
use super::setup::SetupScreen;
use crate::app::{Context, Next, Screen, fresh_seed};
use crate::assets::Assets;
use crate::render::Frame;
use crate::sim::{Controller, Mode, Setup, Skill};
use crate::ui::{Canvas, Gesture, Menu, Pen, Response, Row, color};

const LOGO_SIZE: (i32, i32) = (256, 64);
const MENU_WIDTH: i32 = 190;
const FADE_IN_SECONDS: f32 = 0.6;

#[derive(Clone, Copy)]
enum Choice {
    Continue,
    Play,
    SetUp(Mode),
    Puzzles,
    Dungeon,
    Practice,
    Replays,
    Packs,
    Settings,
    Quit,
}

pub struct Title {
    menu: Menu,
    /// The menu is drawn once before the match behind it is made, so that it is up at once.
    has_been_drawn: bool,
    backdrop: Option<Result<Backdrop>>,
}

impl Default for Title {
    fn default() -> Self {
        Self {
            menu: Menu::with_text_size(2),
            has_been_drawn: false,
            backdrop: None,
        }
    }
}

impl Title {
    pub fn start() -> Next {
        Next::Start(Box::new(Self::default()))
    }

    fn rows(&self, context: &mut Context) -> Vec<Row<Choice>> {
        let unfinished = context.storage.unfinished().first().map(|save| {
            Row::new(Choice::Continue, "Continue").help(format!(
                "{}, {}.",
                save.title(),
                save.age()
            ))
        });
        let others = [
            Row::new(Choice::Play, "Play").help("A quick match against a forgiving bot."),
            Row::new(Choice::SetUp(Mode::Tournament), "Tournament")
                .help("Rounds, money, and a shop of twelve weapons."),
            Row::new(Choice::Puzzles, "Puzzles")
                .help("Trick shots. The first five teach the game."),
            Row::new(Choice::Dungeon, "Dungeon").help("Real time, against hordes. For one or two."),
            Row::new(Choice::Practice, "Practice")
                .help("Every weapon, the whole arc, and nobody shoots back."),
            Row::new(Choice::SetUp(Mode::Classic), "Custom match")
                .help("Any room, with up to eight people and bots."),
            Row::new(Choice::Replays, "Replays").help("Watch any match again, or take it over."),
            Row::new(Choice::Packs, "Packs").help("Change how everything looks and sounds."),
            Row::new(Choice::Settings, "Settings").help("Keys, picture and sound."),
            Row::new(Choice::Quit, "Quit"),
        ];
        unfinished.into_iter().chain(others).collect()
    }
}

fn quick_match(context: &mut Context, mode: Mode, players: &[Controller]) -> Next {
    let setup = Setup::new(mode, players, fresh_seed());
    let battle = Battle::in_room(context, Assets::DEFAULT_ROOM, &setup);
    Next::start(context, battle)
}

impl Screen for Title {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        use Controller::{Bot, Human, Target};
        let rows = self.rows(context);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(choice, _)) => match choice {
                Choice::Continue => match context.storage.unfinished().first().cloned() {
                    Some(save) => continue_match(context, &save),
                    None => Next::Stay,
                },
                Choice::Play => quick_match(context, Mode::Classic, &[Human, Bot(Skill::Rookie)]),
                Choice::Practice => {
                    quick_match(context, Mode::Practice, &[Human, Target, Target, Target])
                }
                Choice::SetUp(mode) => Next::open(SetupScreen::new(context, mode)),
                Choice::Puzzles => Next::open(PuzzlesScreen::new(context)),
                Choice::Dungeon => Next::open(Lobby::default()),
                Choice::Replays => Next::open(ReplaysScreen::new(context)),
                Choice::Packs => Next::open(PacksScreen::new(context)),
                Choice::Settings => Next::open(SettingsScreen::default()),
                Choice::Quit => Next::Quit,
            },
            Some(Response::Back) => {
                self.menu.select(rows.len() - 1);
                Next::Stay
            }
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        self.run_behind(context, seconds);
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.has_been_drawn = true;
        let bounds = canvas.bounds();
        if let Some(Ok(backdrop)) = &self.backdrop
            && backdrop.age_seconds < FADE_IN_SECONDS
        {
            canvas.tint(
                bounds,
                color::INK,
                1.0 - backdrop.age_seconds / FADE_IN_SECONDS,
            );
        }
        canvas.tint_fading(bounds.left(LOGO_SIZE.0 * 3 / 2), color::INK, 0.85);
        let rows = self.rows(context);
        let mut area = bounds.inset(20, 4);
        let mut footer = area.cut_bottom(16);
        let version = concat!("v", env!("CARGO_PKG_VERSION"));
        canvas.text(
            footer.cut_right(60),
            version,
            Pen::new(color::DISABLED).right(),
        );
        canvas.text(
            footer.inset(7, 0),
            self.menu.help(&rows),
            Pen::new(color::QUIET),
        );

        let height = LOGO_SIZE.1 + 8 + rows.len() as i32 * self.menu.row_height();
        let mut column = area.middle(area.width, height);
        let logo = context.assets.texture("logo");
        let place = column
            .cut_top(LOGO_SIZE.1 + 8)
            .top(LOGO_SIZE.1)
            .left(LOGO_SIZE.0);
        canvas.icon(place, &context.assets[logo].frames[0]);
        self.menu.draw(canvas, column.left(MENU_WIDTH), &rows);
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        match &mut self.backdrop {
            Some(Ok(backdrop)) => backdrop.draw(context, frame),
            _ => frame.pixels.fill(color::INK),
        }
    }

    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        context.soundtrack.set_music(true);
        match &mut self.backdrop {
            Some(Ok(backdrop)) if !backdrop.is_over() => backdrop.update(context, seconds),
            // With a broken room, Play says what is wrong.
            Some(Err(_)) => {}
            _ if self.has_been_drawn => self.backdrop = Some(Backdrop::new(context)),
            _ => {}
        }
        true
    }
}
