//! The screen that sets a match up: mode, room, options and players.

use super::player_editor::{PlayerEditor, describe_controller};
use super::{Battle, page};
use crate::app::unlocks::Locks;
use crate::app::{Context, Next, Screen, fresh_seed};
use crate::assets::{Assets, Reward};
use crate::sim::{Controller, Mode, Player, Setup, Skill};
use crate::ui::{Canvas, Gesture, Menu, Pen, Response, Row, color, cycle};
use crate::view::hud::team_letter;

const MODES: [Mode; 3] = [Mode::Classic, Mode::Tournament, Mode::Practice];
pub const ROUNDS: [u32; 7] = [1, 2, 3, 5, 7, 10, 15];
/// In percent of what the room asks for.
const BLOCK_SHARES: [usize; 4] = [0, 50, 100, 150];

/// A match that is being set up.
#[derive(Clone)]
pub struct MatchDraft {
    pub setup: Setup,
    room: String,
    /// Whether each round of a Tournament is in another room.
    tours: bool,
    block_share: usize,
}

impl Default for MatchDraft {
    fn default() -> Self {
        let players = [Controller::Human, Controller::Bot(Skill::Gunner)];
        Self {
            setup: Setup::new(Mode::Tournament, &players, 0),
            room: Assets::DEFAULT_ROOM.to_owned(),
            tours: true,
            block_share: 100,
        }
    }
}

impl MatchDraft {
    fn start(&self, context: &mut Context) -> anyhow::Result<Battle> {
        let usual_blocks = context.assets.room(&self.room)?.level.blocks.count;
        let mode = self.setup.mode;
        let setup = Setup {
            seed: fresh_seed(),
            blocks: (self.block_share != 100).then_some(usual_blocks * self.block_share / 100),
            rounds: if mode == Mode::Tournament {
                self.setup.rounds
            } else {
                1
            },
            wind: self.setup.wind && mode != Mode::Classic,
            ..self.setup.clone()
        };
        match self.tours {
            true => Battle::on_tour(context, &self.room, &setup),
            false => Battle::in_room(context, &self.room, &setup),
        }
    }

    fn add_player(&mut self) {
        let players = &mut self.setup.players;
        let mut player = Player::new(players.len(), Controller::Bot(Skill::Gunner));
        let mut unused = Player::COLORS
            .iter()
            .filter(|color| players.iter().all(|other| other.color != **color));
        player.color = *unused.next().unwrap_or(&player.color);
        players.push(player);
    }
}

#[derive(Clone, Copy)]
enum Choice {
    Start,
    Mode,
    Room,
    Blocks,
    Rounds,
    Tour,
    Wind,
    Player(usize),
    AddPlayer,
    Back,
}

pub struct SetupScreen {
    menu: Menu,
    /// The chosen room's title and description.
    room: (String, String),
    locks: Locks,
}

impl SetupScreen {
    pub fn new(context: &mut Context, mode: Mode) -> Self {
        context.draft.setup = context.settings.personalised(Setup {
            mode,
            ..context.draft.setup.clone()
        });
        Self {
            menu: Menu::default(),
            room: choose_room(context, 0),
            locks: Locks::new(context),
        }
    }

    /// Why the chosen room cannot be played yet.
    fn lock(&self, draft: &MatchDraft) -> Option<String> {
        self.locks.notice(&Reward::Room(draft.room.clone()))
    }

    fn rows(&self, draft: &MatchDraft) -> Vec<Row<Choice>> {
        let setup = &draft.setup;
        let (mode, about) = match setup.mode {
            Mode::Tournament => (
                "Tournament",
                "Rounds, money and a shop. Plates stop shots from the front, so bank them.",
            ),
            Mode::Practice => (
                "Practice",
                "Every weapon, without limit, and the whole arc while you aim.",
            ),
            _ => ("Classic", "One round, one weapon, and a direct hit kills."),
        };
        let blocks = match draft.block_share {
            0 => "None",
            1..100 => "Few",
            100 => "Usual",
            _ => "Many",
        };
        let lock = self.lock(draft);
        let start = Row::new(Choice::Start, "Start")
            .note("▶")
            .dimmed(lock.is_some());
        let mut rows = vec![
            start.help(lock.as_deref().unwrap_or(about)),
            Row::new(Choice::Mode, "Mode").choice(mode).help(about),
            Row::new(Choice::Room, "Room")
                .choice(&self.room.0)
                .dimmed(lock.is_some())
                .help(lock.unwrap_or_default()),
            Row::new(Choice::Blocks, "Blocks").choice(blocks),
        ];
        if setup.mode == Mode::Tournament {
            rows.push(Row::new(Choice::Rounds, "Rounds").choice(setup.rounds));
            let tour = Row::new(Choice::Tour, "Tour").switch(draft.tours);
            rows.push(tour.help("After the first round, each is in another room."));
        }
        if setup.mode != Mode::Classic {
            let wind = Row::new(Choice::Wind, "Wind").switch(setup.wind);
            rows.push(
                wind.help("It holds steady for a round, so one shot still teaches the next."),
            );
        }
        rows.push(Row::heading("Players"));
        for (index, player) in setup.players.iter().enumerate() {
            let team = player
                .team
                .map(|team| format!(" · Team {}", team_letter(team)));
            let note = format!(
                "{}{}",
                describe_controller(player.controller).0,
                team.unwrap_or_default()
            );
            let row = Row::new(Choice::Player(index), &player.name).note(note);
            let row = row.badge(index, color::from_rgb(player.color));
            rows.push(row.help("Choose to change the name, the colour, the team, or who plays."));
        }
        if setup.players.len() < *Setup::PLAYERS.end() {
            rows.push(Row::new(Choice::AddPlayer, "+ Add a player"));
        }
        rows.push(Row::new(Choice::Back, "Back"));
        rows
    }
}

/// Moves the draft so many rooms on, and describes the one that it comes to.
fn choose_room(context: &mut Context, step: i32) -> (String, String) {
    let room = cycle(&context.assets.room_names(), &context.draft.room, step);
    context.draft.room.clone_from(&room);
    match context.assets.room(&room) {
        Ok(room) => (room.title, room.description),
        Err(_) => (room, String::new()),
    }
}

impl Screen for SetupScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows(&context.draft);
        let (choice, step) = match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(choice, step)) => (choice, step),
            Some(Response::Back) => return Next::Close,
            _ => return Next::Stay,
        };
        let draft = &mut context.draft;
        match choice {
            Choice::Start if let Some(lock) = self.lock(draft) => context.notices.post(lock),
            Choice::Start => {
                let battle = draft.clone().start(context);
                return Next::start(context, battle);
            }
            Choice::Mode => draft.setup.mode = cycle(&MODES, &draft.setup.mode, step),
            Choice::Room => self.room = choose_room(context, step),
            Choice::Blocks => draft.block_share = cycle(&BLOCK_SHARES, &draft.block_share, step),
            Choice::Rounds => draft.setup.rounds = cycle(&ROUNDS, &draft.setup.rounds, step),
            Choice::Tour => draft.tours ^= true,
            Choice::Wind => draft.setup.wind ^= true,
            Choice::Player(index) => return Next::open(PlayerEditor::in_match(context, index)),
            Choice::AddPlayer => draft.add_player(),
            Choice::Back => return Next::Close,
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(&context.draft);
        let height = rows.len().max(11) as i32 * self.menu.row_height();
        let title = match context.draft.setup.mode {
            Mode::Classic => "Custom match",
            mode => mode.title(),
        };
        let mut inside = page::draw_around(canvas, (500, height), title, self.menu.help(&rows));
        let (picture, mut caption) = page::cut_picture(&mut inside, 216);
        let packs = context.packs().to_vec();
        context
            .previews
            .draw(canvas, picture, &packs, &context.draft.room);
        if let Some(medals) = self.locks.price(&Reward::Room(context.draft.room.clone())) {
            page::draw_lock(canvas, picture, medals);
        }
        canvas.text(caption.cut_top(14), &self.room.0, Pen::new(color::AMBER));
        canvas.paragraph(caption, &self.room.1, Pen::new(color::TEXT));
        self.menu.draw(canvas, inside, &rows);
    }
}
