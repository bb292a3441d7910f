//! The main menu and its two lists, over a match that bots are playing.

mod backdrop;
mod campaign_status;

pub use backdrop::Backdrop;
use campaign_status::CampaignStatus;

use super::Battle;
use super::battle::daily_row;
use super::campaign::{self, CampaignMap};
use super::dungeon::Lobby;
use super::editor::MakeScreen;
use super::keys::KeysScreen;
use super::online::{OnlineMenu, join_by_code};
use super::packs::PacksScreen;
use super::player_editor::PlayerEditor;
use super::puzzles::PuzzlesScreen;
use super::replays::ReplaysScreen;
use super::resuming::continue_match;
use super::settings::SettingsScreen;
use super::setup::SetupScreen;
use super::shared_puzzles::play_pasted;
use crate::app::{Context, Next, Screen, fresh_seed};
use crate::assets::{Assets, Code};
use crate::net::Invite;
use crate::platform::clipboard;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Controller, Mode, Setup, Skill};
use crate::ui::{Canvas, Gesture, Hotspots, Menu, Pen, Rect, Response, Row, color, font};
use crate::view::soundtrack::InterfaceSound;

const LOGO_SIZE: (i32, i32) = (256, 64);
const MENU_WIDTH: i32 = 224;
/// The longest list, which sets the size of all three.
const MAX_ROWS: i32 = 9;
const FADE_IN_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum List {
    Main,
    Modes,
    Options,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Open(List),
    Profile,
    Keys,
    Continue,
    Play,
    Map,
    QuickMatch,
    Daily,
    SetUp(Mode),
    Online,
    Puzzles,
    Make,
    Dungeon,
    Practice,
    Replays,
    Packs,
    Settings,
    Quit,
}

pub struct Title {
    list: List,
    menu: Menu,
    /// The buttons in the footer, which only the mouse needs.
    footer: Hotspots<Choice>,
    backdrop: Backdrop,
    campaign: CampaignStatus,
}

impl Default for Title {
    fn default() -> Self {
        Self {
            list: List::Main,
            menu: Menu::with_text_size(2),
            footer: Hotspots::default(),
            backdrop: Backdrop::default(),
            campaign: CampaignStatus::default(),
        }
    }
}

impl Title {
    fn rows(&self, context: &mut Context) -> Vec<Row<Choice>> {
        let row = |choice, label, help: &str| Row::new(choice, label).help(help);
        let mut rows = match self.list {
            List::Main => vec![
                row(Choice::Play, "Play", &self.campaign.play_help),
                row(
                    Choice::QuickMatch,
                    "Quick match",
                    "Classic, against a forgiving bot.",
                ),
                daily_row(context, Choice::Daily),
                row(
                    Choice::Online,
                    "Online",
                    "Play with friends by sending them a code.",
                ),
                row(
                    Choice::Make,
                    "Make",
                    "Build a puzzle, a room or a dungeon floor.",
                ),
                row(
                    Choice::Open(List::Modes),
                    "Game modes",
                    "The campaign's map, puzzles, tournaments and the dungeon.",
                )
                .note("▶"),
                row(
                    Choice::Open(List::Options),
                    "Options",
                    "Your name, settings, keys and packs.",
                )
                .note("▶"),
                Row::new(Choice::Quit, "Quit"),
            ],
            List::Modes => vec![
                row(
                    Choice::Map,
                    "Campaign map",
                    "Choose a match, and go back for its medals.",
                ),
                row(
                    Choice::Puzzles,
                    "Puzzles",
                    "Trick shots. The first five teach the game.",
                ),
                row(
                    Choice::SetUp(Mode::Tournament),
                    "Tournament",
                    "Rounds, money, and a shop full of weapons.",
                ),
                row(
                    Choice::Dungeon,
                    "Dungeon",
                    "No turns: fight hordes, alone or with a friend.",
                ),
                row(
                    Choice::Practice,
                    "Practice",
                    "Every weapon, and nobody shoots back.",
                ),
                row(
                    Choice::SetUp(Mode::Classic),
                    "Custom match",
                    "Any room, with up to eight people and bots.",
                ),
                row(
                    Choice::Replays,
                    "Replays",
                    "Watch any match again, or take it over.",
                ),
            ],
            List::Options => vec![
                row(Choice::Profile, "Name and colour", "Used in every mode."),
                row(
                    Choice::Settings,
                    "Settings",
                    "Aiming help, picture and sound.",
                ),
                row(Choice::Keys, "Keys", "See or change what each key does."),
                row(
                    Choice::Packs,
                    "Packs",
                    "Change how everything looks and sounds.",
                ),
            ],
        };
        if let (List::Main, Some(save)) = (self.list, context.storage.unfinished().first()) {
            let help = format!("{}, {}.", save.title(), save.age());
            rows.insert(0, Row::new(Choice::Continue, "Continue").help(help));
        }
        rows
    }

    /// Coming back to the main list selects the row that led away from it.
    fn open(&mut self, context: &mut Context, list: List) {
        let left = Choice::Open(std::mem::replace(&mut self.list, list));
        self.menu = Menu::with_text_size(2);
        self.menu.select_id(&self.rows(context), left);
    }

    /// Draws the way back, or the player's name, at the left of the footer.
    fn draw_footer_button(&mut self, context: &Context, canvas: &mut Canvas, footer: &mut Rect) {
        let own = context.settings.own_player();
        let (label, choice) = match self.list {
            List::Main => (own.name.as_str(), Choice::Profile),
            _ => ("Back", Choice::Open(List::Main)),
        };
        let mut button = footer.cut_left(font::width(label) + 28);
        canvas.button(button, color::STEEL, context.input.pointer());
        self.footer = Hotspots::default();
        self.footer.add(canvas, button, choice);
        let sign = button.cut_left(19).moved(1, 0).centre();
        match self.list {
            List::Main => canvas.badge(sign, 0, color::from_rgb(own.color), 1),
            _ => canvas.label(sign, "◀", Pen::new(color::AMBER)),
        }
        canvas.text(button, label, Pen::new(color::TEXT));
    }
}

fn quick_match(context: &mut Context, mode: Mode, players: &[Controller]) -> Next {
    let setup = context
        .settings
        .personalised(Setup::new(mode, players, fresh_seed()));
    let battle = Battle::in_room(context, Assets::DEFAULT_ROOM, &setup);
    Next::start(context, battle)
}

/// The clipboard may hold a host's code or a puzzle's, and a damaged one is refused as what it is.
fn follow_pasted(context: &mut Context) -> Next {
    let text = clipboard::text();
    match text.parse::<Invite>() {
        Ok(invite) => join_by_code(context, invite, false),
        Err(error) if Invite::has_piece_in(&text) && Code::given(&text).is_err() => {
            context.notices.post(format!("Cannot join: {error:#}"));
            Next::Stay
        }
        Err(_) => play_pasted(context),
    }
}

impl Screen for Title {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        use Controller::{Bot, Human, Target};
        let rows = self.rows(context);
        let response = match gesture {
            Gesture::Paste => return follow_pasted(context),
            Gesture::Click(Button::Left, at) if let Some(choice) = self.footer.at(at) => {
                context.soundtrack.play(InterfaceSound::Select);
                Some(Response::Picked(choice, 1))
            }
            _ => context.operate(&mut self.menu, &rows, gesture),
        };
        match response {
            Some(Response::Picked(choice, _)) => match choice {
                Choice::Open(list) => {
                    self.open(context, list);
                    Next::Stay
                }
                Choice::Profile => Next::open(PlayerEditor::own_profile(context)),
                Choice::Keys => Next::open(KeysScreen::default()),
                Choice::Continue => match context.storage.unfinished().first().cloned() {
                    Some(save) => continue_match(context, &save),
                    None => Next::Stay,
                },
                Choice::Play => campaign::play(context),
                Choice::Map => Next::open(CampaignMap::new(context, None)),
                Choice::QuickMatch => {
                    quick_match(context, Mode::Classic, &[Human, Bot(Skill::Rookie)])
                }
                Choice::Practice => {
                    quick_match(context, Mode::Practice, &[Human, Target, Target, Target])
                }
                Choice::SetUp(mode) => Next::open(SetupScreen::new(context, mode)),
                Choice::Online => Next::open(OnlineMenu::new(context)),
                Choice::Daily => {
                    let battle = Battle::daily(context);
                    Next::start(context, battle)
                }
                Choice::Puzzles => Next::open(PuzzlesScreen::new(context)),
                Choice::Make => Next::open(MakeScreen::new(context)),
                Choice::Dungeon => Next::open(Lobby::default()),
                Choice::Replays => Next::open(ReplaysScreen::new(context)),
                Choice::Packs => Next::open(PacksScreen::new(context)),
                Choice::Settings => Next::open(SettingsScreen::default()),
                Choice::Quit => Next::Quit,
            },
            Some(Response::Back) => {
                match self.list {
                    List::Main => self.menu.select_id(&rows, Choice::Quit),
                    _ => self.open(context, List::Main),
                }
                Next::Stay
            }
            _ => Next::Stay,
        }
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        context.storage.expire_saves();
        self.run_behind(context, seconds);
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        self.campaign.refresh(context);
        let bounds = canvas.bounds();
        if let Some(age @ ..FADE_IN_SECONDS) = self.backdrop.age_seconds() {
            canvas.tint(bounds, color::INK, 1.0 - age / FADE_IN_SECONDS);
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
        self.draw_footer_button(context, canvas, &mut footer);
        if let Some(button) = self.campaign.draw_button(context, canvas, footer) {
            self.footer.add(canvas, button, Choice::Map);
        }
        let help = area.cut_bottom(16).inset(7, 0);
        canvas.text(help, self.menu.help(&rows), Pen::new(color::QUIET));

        // Every list has the same height, so that the logo stays where it is.
        self.menu.fit(MAX_ROWS, area.height - LOGO_SIZE.1 - 8);
        let height = LOGO_SIZE.1 + 8 + MAX_ROWS * self.menu.row_height();
        let mut column = area.middle(area.width, height);
        let logo = context.assets.texture("logo");
        let place = column
            .cut_top(LOGO_SIZE.1 + 8)
            .top(LOGO_SIZE.1)
            .left(LOGO_SIZE.0);
        canvas.claim(place);
        canvas.icon(place, &context.assets[logo].frames[0]);
        self.menu.draw(canvas, column.left(MENU_WIDTH), &rows);
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.backdrop.draw(context, frame);
    }

    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        self.backdrop.update(context, seconds);
        true
    }
}
