//! Before a run: who plays, from which floor, and the scores to beat.

use super::{DungeonScreen, scores};
use crate::app::screens::page;
use crate::app::{Context, Next, Screen, Session, fresh_seed};
use crate::game::Game;
use crate::sim::{Controller, Mode, Setup, Skill};
use crate::ui::{Canvas, Gesture, Menu, Response, Row};

const PARTIES: [(&str, &[Controller]); 3] = [
    ("One", &[Controller::Human]),
    ("Two", &[Controller::Human, Controller::Human]),
    (
        "One and a bot",
        &[Controller::Human, Controller::Bot(Skill::Gunner)],
    ),
];

#[derive(Clone, Copy)]
enum Choice {
    Start,
    Players,
    Floor,
    Back,
}

#[derive(Default)]
pub struct Lobby {
    menu: Menu,
    party: usize,
    floors_skipped: u32,
}

impl Lobby {
    fn rows(&self) -> Vec<Row<Choice>> {
        vec![
            Row::new(Choice::Start, "Start").help(
                "Fight through the halls, find the keys and reach the exit, floor after floor.",
            ),
            (Row::new(Choice::Players, "Players").choice(PARTIES[self.party].0))
                .help("Two share the keyboard, the score and the lives."),
            (Row::new(Choice::Floor, "Floor").choice(self.floors_skipped + 1))
                .help("Start on any floor that you have reached."),
            Row::new(Choice::Back, "Back"),
        ]
    }
}

impl Screen for Lobby {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows();
        let round = |at: u32, step: i32, count: u32| {
            (i64::from(at) + i64::from(step)).rem_euclid(count.max(1).into()) as u32
        };
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Start, _)) => {
                let setup = Setup {
                    floor: self.floors_skipped + 1,
                    ..Setup::new(Mode::Dungeon, PARTIES[self.party].1, fresh_seed())
                };
                let setup = context.settings.personalised(setup);
                let screen = (context.assets.dungeon(&setup))
                    .map(|world| DungeonScreen::new(context, Session::new(Game::new(world)), None));
                return Next::start(context, screen);
            }
            Some(Response::Picked(Choice::Players, step)) => {
                self.party = round(self.party as u32, step, PARTIES.len() as u32) as usize
            }
            Some(Response::Picked(Choice::Floor, step)) => {
                self.floors_skipped = round(
                    self.floors_skipped,
                    step,
                    context.progress.dungeon.deepest_floor,
                );
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows();
        let mut inside = page::draw(canvas, 300, "Dungeon", self.menu.help(&rows));
        let menu = inside.cut_top(rows.len() as i32 * self.menu.row_height());
        self.menu.draw(canvas, menu, &rows);
        let (width, height) = scores::TABLE_SIZE;
        scores::draw_table(
            &context.progress.dungeon,
            canvas,
            inside.middle(width, height),
            None,
        );
    }
}
