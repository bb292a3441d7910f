//! One player of the match that is being set up: name, who plays, colour, tank and team.

use super::page;
use crate::app::{Context, Next, Screen};
use crate::assets::Assets;
use crate::render::Frame;
use crate::sim::{Controller, Player, Setup, Skill};
use crate::ui::{
    Canvas, FieldResponse, Gesture, Menu, Rect, Response, Row, TextField, color, cycle,
};
use crate::view::hud::team_letter;
use crate::view::stage::model_picture;

const LONGEST_NAME: usize = 14;
const TEAMS: [Option<u8>; 5] = [None, Some(1), Some(2), Some(3), Some(4)];
/// In the order of `Player::COLORS`.
const COLOR_NAMES: [&str; 8] = [
    "Orange",
    "Sky blue",
    "Green",
    "Red",
    "Pink",
    "Yellow",
    "Deep blue",
    "White",
];

#[derive(Clone, Copy)]
enum Choice {
    Name,
    Controller,
    Color,
    Tank,
    Team,
    Remove,
    Done,
}

pub struct PlayerEditor {
    index: usize,
    menu: Menu,
    /// The new name so far, while one is being typed.
    typed: Option<TextField>,
    /// A picture of the tank, and the model and the colour that it shows.
    portrait: Option<(Frame, Option<String>, [u8; 3])>,
}

impl PlayerEditor {
    pub fn new(index: usize) -> Self {
        Self {
            index,
            menu: Menu::default(),
            typed: None,
            portrait: None,
        }
    }

    fn rows(&self, players: &[Player], assets: &mut Assets) -> Vec<Row<Choice>> {
        let player = &players[self.index];
        let name = Row::new(Choice::Name, "Name");
        let (controller, about) = describe_controller(player.controller);
        let color = Player::COLORS
            .iter()
            .position(|color| *color == player.color);
        let team = player
            .team
            .map_or("None".to_owned(), |team| team_letter(team).to_string());
        let mut rows = vec![
            match &self.typed {
                Some(typed) => name
                    .field(typed)
                    .help("Type a name. Enter keeps it; Esc keeps the old one."),
                None => name.note(&player.name),
            },
            Row::new(Choice::Controller, "Played by")
                .choice(controller)
                .help(about),
            Row::new(Choice::Color, "Colour").choice(COLOR_NAMES[color.unwrap_or(0)]),
            Row::new(Choice::Team, "Team")
                .choice(team)
                .help("A team wins together."),
        ];
        if !assets.tank_names().is_empty() {
            let title =
                (player.tank.as_ref()).map_or("Usual".to_owned(), |tank| assets.tank_title(tank));
            let row = Row::new(Choice::Tank, "Tank").choice(title);
            rows.push(row.help("From your packs. They all drive and shoot alike."));
        }
        if players.len() > *Setup::PLAYERS.start() {
            rows.push(Row::new(Choice::Remove, "Remove this player"));
        }
        rows.push(Row::new(Choice::Done, "Done"));
        rows
    }

    fn draw_tank(
        &mut self,
        player: &Player,
        assets: &mut Assets,
        canvas: &mut Canvas,
        place: Rect,
    ) {
        (self.portrait)
            .take_if(|(_, tank, color)| (&*tank, *color) != (&player.tank, player.color));
        let (picture, ..) = self.portrait.get_or_insert_with(|| {
            let surfaces = assets.rig_of(player.tank.as_deref()).painted(player.tint());
            let [width, height] =
                [place.width, place.height].map(|side| (side * canvas.scale()).max(1) as usize);
            let picture = model_picture(assets, &surfaces, width, height);
            (picture, player.tank.clone(), player.color)
        });
        canvas.picture(place, picture);
    }

    fn type_name(&mut self, player: &mut Player, gesture: Gesture) {
        let Some(typed) = &mut self.typed else { return };
        let Some(response) = typed.handle(gesture) else {
            return;
        };
        if response == FieldResponse::Accepted && !typed.text().is_empty() {
            player.name = typed.text();
        }
        self.typed = None;
    }
}

pub fn describe_controller(controller: Controller) -> (&'static str, &'static str) {
    match controller {
        Controller::Human => ("Person", "People take turns at the one keyboard."),
        Controller::Bot(Skill::Rookie) => (
            "Rookie",
            "A forgiving bot that takes a while to find its range.",
        ),
        Controller::Bot(Skill::Gunner) => ("Gunner", "A bot that plays a fair game."),
        Controller::Bot(Skill::Ace) => (
            "Ace",
            "A bot that banks shots round cover and drops stacks on you.",
        ),
        Controller::Target => ("Target", "Stands still and never fires."),
    }
}

impl Screen for PlayerEditor {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if self.typed.is_some() {
            self.type_name(&mut context.draft.setup.players[self.index], gesture);
            return Next::Stay;
        }
        let rows = self.rows(&context.draft.setup.players, &mut context.assets);
        let response = context.operate(&mut self.menu, &rows, gesture);
        let players = &mut context.draft.setup.players;
        let player = &mut players[self.index];
        match response {
            Some(Response::Picked(Choice::Name, _)) => {
                self.typed = Some(TextField::new(&player.name, LONGEST_NAME))
            }
            Some(Response::Picked(Choice::Controller, step)) => {
                let has_usual_name = player.name == Player::new(self.index, player.controller).name;
                player.controller = cycle(&Controller::ALL, &player.controller, step);
                if has_usual_name {
                    player.name = Player::new(self.index, player.controller).name;
                }
            }
            Some(Response::Picked(Choice::Color, step)) => {
                let own = player.color;
                let is_free = |color: &[u8; 3]| {
                    *color == own || players.iter().all(|other| other.color != *color)
                };
                let free: Vec<_> = Player::COLORS.into_iter().filter(is_free).collect();
                players[self.index].color = cycle(&free, &own, step);
            }
            Some(Response::Picked(Choice::Tank, step)) => {
                let names = context.assets.tank_names().into_iter().map(Some);
                let choices = Vec::from_iter([None].into_iter().chain(names));
                player.tank = cycle(&choices, &player.tank, step);
            }
            Some(Response::Picked(Choice::Team, step)) => {
                player.team = cycle(&TEAMS, &player.team, step)
            }
            Some(Response::Picked(Choice::Remove, _)) => {
                remove(players, self.index);
                return Next::Close;
            }
            Some(Response::Picked(Choice::Done, _) | Response::Back) => return Next::Close,
            Some(Response::Moved) | None => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let players = &context.draft.setup.players;
        let rows = self.rows(players, &mut context.assets);
        let has_tanks = !context.assets.tank_names().is_empty();
        let mut inside = page::draw_around(
            canvas,
            (320, if has_tanks { 206 } else { 166 }),
            &format!("Player {}", self.index + 1),
            self.menu.help(&rows),
        );
        let color = color::from_rgb(players[self.index].color);
        let mut top = inside.cut_top(if has_tanks { 88 } else { 64 });
        if has_tanks {
            let place = top.cut_right(top.width / 2).inset(4, 4);
            self.draw_tank(&players[self.index], &mut context.assets, canvas, place);
        }
        canvas.badge(top.centre(), self.index, color, 6);
        self.menu.draw(canvas, inside, &rows);
    }

    fn wants_every_key(&self) -> bool {
        self.typed.is_some()
    }
}

/// Those who move up, and have not been named, are numbered again.
fn remove(players: &mut Vec<Player>, removed: usize) {
    players.remove(removed);
    for (index, player) in players.iter_mut().enumerate().skip(removed) {
        if player.name == Player::new(index + 1, player.controller).name {
            player.name = Player::new(index, player.controller).name;
        }
    }
}
