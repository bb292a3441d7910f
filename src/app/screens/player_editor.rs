//! Edits one player: the name and colour that are used in every mode, or a player of the match
//! that is being set up.

use super::name_entry::{Entered, NameEntry};
use super::page;
use crate::app::settings::PlayerColor;
use crate::app::unlocks::Locks;
use crate::app::{Context, Next, Screen};
use crate::assets::{Assets, Reward};
use crate::render::Frame;
use crate::sim::{Controller, Player, Setup, Skill};
use crate::ui::{Canvas, Gesture, Menu, Pen, Rect, Response, Row, color, cycle};
use crate::view::hud::team_letter;
use crate::view::stage::tank_picture;

pub const TEAMS: [Option<u8>; 5] = [None, Some(1), Some(2), Some(3), Some(4)];

#[derive(Clone, Copy)]
enum Choice {
    Name,
    Controller,
    Color,
    Tank,
    Look,
    Team,
    Remove,
    Done,
}

pub struct PlayerEditor {
    /// A copy, which is written back after each change.
    players: Vec<Player>,
    index: usize,
    is_in_match: bool,
    menu: Menu,
    name_entry: Option<NameEntry>,
    /// The tank and the look on show. The player gets each only if it is not locked.
    tank: Option<String>,
    look: Option<String>,
    locks: Locks,
    /// A picture of the tank, and who it shows.
    portrait: Option<(Frame, Player)>,
}

impl PlayerEditor {
    pub fn in_match(context: &mut Context, index: usize) -> Self {
        Self::of(context, context.draft.setup.players.clone(), index, true)
    }

    pub fn own_profile(context: &mut Context) -> Self {
        Self::of(context, vec![context.settings.own_player()], 0, false)
    }

    fn of(context: &mut Context, players: Vec<Player>, index: usize, is_in_match: bool) -> Self {
        Self {
            tank: players[index].tank.clone(),
            look: players[index].look.clone(),
            locks: Locks::new(context),
            players,
            index,
            is_in_match,
            menu: Menu::default(),
            name_entry: None,
            portrait: None,
        }
    }

    /// The tank and the look on show, where they are not the usual ones.
    fn rewards(&self) -> [Option<Reward>; 2] {
        [
            self.tank.clone().map(Reward::Tank),
            self.look.clone().map(Reward::Look),
        ]
    }

    fn prices(&self) -> [Option<u32>; 2] {
        self.rewards().map(|reward| self.locks.price(&reward?))
    }

    /// Steps through the usual one and then these, the open ones first and the rest by their price.
    fn cycle_by_price(
        &self,
        mut names: Vec<String>,
        reward: fn(String) -> Reward,
        current: &Option<String>,
        step: i32,
    ) -> Option<String> {
        names.sort_by_key(|name| self.locks.price(&reward(name.clone())));
        let choices = Vec::from_iter([None].into_iter().chain(names.into_iter().map(Some)));
        cycle(&choices, current, step)
    }

    /// The first person in a match is the one whose name and colour the settings keep.
    fn is_own(&self) -> bool {
        self.players
            .iter()
            .position(|player| player.controller == Controller::Human)
            == Some(self.index)
    }

    fn rows(&self, assets: &mut Assets) -> Vec<Row<Choice>> {
        let player = &self.players[self.index];
        let (controller, about) = describe_controller(player.controller);
        let team = player
            .team
            .map_or("None".to_owned(), |team| team_letter(team).to_string());
        let kept = if self.is_own() {
            "Your name and colour are used in every mode."
        } else {
            ""
        };
        let titles = [
            self.tank.as_ref().and_then(|tank| assets.tank_title(tank)),
            self.look.as_ref().and_then(|look| assets.look_title(look)),
        ];
        let [tank, look] = titles.map(|title| title.unwrap_or("Usual".to_owned()));
        let [tank_lock, look_lock] = self.rewards().map(|reward| self.locks.notice(&reward?));

        let lockable = |row: Row<Choice>, lock: Option<String>, help: &str| {
            row.dimmed(lock.is_some())
                .help(lock.as_deref().unwrap_or(help))
        };

        let mut rows = vec![Row::new(Choice::Name, "Name").note(&player.name).help(kept)];
        if self.is_in_match {
            rows.push(
                Row::new(Choice::Controller, "Played by")
                    .choice(controller)
                    .help(about),
            );
        }
        let color = PlayerColor::of(player.color).1;
        rows.push(Row::new(Choice::Color, "Colour").choice(color).help(kept));
        if self.is_in_match {
            let row = Row::new(Choice::Team, "Team").choice(team);
            rows.push(row.help("A team wins together."));
        }
        if !assets.tank_names().is_empty() {
            let row = Row::new(Choice::Tank, "Tank").choice(tank);
            rows.push(lockable(row, tank_lock, "They all drive and shoot alike."));
        }
        if !assets.look_names().is_empty() {
            let row = Row::new(Choice::Look, "Look").choice(look);
            rows.push(lockable(
                row,
                look_lock,
                "A finish for whichever tank you drive.",
            ));
        }
        if self.players.len() > *Setup::PLAYERS.start() {
            rows.push(Row::new(Choice::Remove, "Remove this player"));
        }
        rows.push(Row::new(Choice::Done, "Done"));
        rows
    }

    fn draw_tank(&mut self, assets: &mut Assets, canvas: &mut Canvas, place: Rect) {
        let player = Player {
            tank: self.tank.clone(),
            look: self.look.clone(),
            ..self.players[self.index].clone()
        };
        self.portrait.take_if(|(_, shown)| *shown != player);
        let (picture, _) = self.portrait.get_or_insert_with(|| {
            let (width, height) = canvas.picture_size(place);
            let picture = tank_picture(assets, &player, width, height);
            (picture, player)
        });
        canvas.picture(place, picture);
        if let Some(medals) = self.prices().into_iter().max().flatten() {
            page::draw_lock(canvas, place, medals);
        }
    }

    fn enter_name(&mut self, context: &mut Context, gesture: Gesture) {
        let Some(entered) = self
            .name_entry
            .as_mut()
            .and_then(|entry| entry.handle(gesture))
        else {
            return;
        };
        self.name_entry = None;
        if let Entered::Name(name) = entered {
            if self.is_own() {
                context.settings.name.clone_from(&name);
            }
            self.players[self.index].name = name;
        }
    }

    fn change(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if self.name_entry.is_some() {
            self.enter_name(context, gesture);
            return Next::Stay;
        }
        let (index, is_own, rows) = (self.index, self.is_own(), self.rows(&mut context.assets));
        let player = &mut self.players[index];
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Name, _)) => {
                self.name_entry = Some(NameEntry::new(&player.name))
            }
            Some(Response::Picked(Choice::Controller, step)) => {
                let has_usual_name = player.name == Player::new(index, player.controller).name;
                player.controller = cycle(&Controller::ALL, &player.controller, step);
                if has_usual_name || is_own {
                    player.name = Player::new(index, player.controller).name;
                }
                if self.is_own() && !context.settings.name.is_empty() {
                    self.players[index].name.clone_from(&context.settings.name);
                }
            }
            Some(Response::Picked(Choice::Color, step)) => {
                let old = player.color;
                let is_free = |color: &[u8; 3]| {
                    *color == old || self.players.iter().all(|other| other.color != *color)
                };
                let free: Vec<_> = Player::COLORS.into_iter().filter(is_free).collect();
                let new = cycle(&free, &old, step);
                self.players[index].color = new;
                if is_own {
                    context.settings.color = PlayerColor::of(new).0;
                }
            }
            Some(Response::Picked(Choice::Tank, step)) => {
                self.tank = self.cycle_by_price(
                    context.assets.tank_names(),
                    Reward::Tank,
                    &self.tank,
                    step,
                );
                if let [None, _] = self.prices() {
                    self.players[index].tank.clone_from(&self.tank);
                    if is_own {
                        context.settings.tank = self.tank.clone().unwrap_or_default();
                    }
                }
            }
            Some(Response::Picked(Choice::Look, step)) => {
                self.look = self.cycle_by_price(
                    context.assets.look_names(),
                    Reward::Look,
                    &self.look,
                    step,
                );
                if let [_, None] = self.prices() {
                    self.players[index].look.clone_from(&self.look);
                    if is_own {
                        context.settings.look = self.look.clone().unwrap_or_default();
                    }
                }
            }
            Some(Response::Picked(Choice::Team, step)) => {
                player.team = cycle(&TEAMS, &player.team, step)
            }
            Some(Response::Picked(Choice::Remove, _)) => {
                remove(&mut self.players, index);
                return Next::Close;
            }
            Some(Response::Picked(Choice::Done, _) | Response::Back) => return Next::Close,
            Some(Response::Moved) | None => {}
        }
        Next::Stay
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
        Controller::Bot(Skill::Lobber) => (
            "Lobber",
            "A bot that lobs straight at you and soon finds the range. It never banks.",
        ),
        Controller::Target => ("Target", "Stands still and never fires."),
    }
}

impl Screen for PlayerEditor {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let next = self.change(context, gesture);
        if self.is_in_match {
            context.draft.setup.players.clone_from(&self.players);
        }
        next
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        const PORTRAIT_HEIGHT: i32 = 84;
        let (player, rows) = (&self.players[self.index], self.rows(&mut context.assets));
        let own_color = color::from_rgb(player.color);
        if let Some(entry) = &mut self.name_entry {
            return entry.draw(canvas);
        }
        let title = if self.is_in_match {
            format!("Player {}", self.index + 1)
        } else {
            "You".to_owned()
        };
        let height = PORTRAIT_HEIGHT + rows.len() as i32 * self.menu.row_height();
        let mut inside = page::draw_around(canvas, (340, height), &title, self.menu.help(&rows));
        let mut portrait = inside.cut_top(PORTRAIT_HEIGHT);
        let picture = portrait.cut_right(130).inset(4, 3);
        canvas.badge(portrait.cut_left(36).centre(), self.index, own_color, 3);
        canvas.text(portrait, &player.name, Pen::new(own_color).size(2));
        self.draw_tank(&mut context.assets, canvas, picture);
        self.menu.draw(canvas, inside, &rows);
    }

    fn wants_every_key(&self) -> bool {
        self.name_entry.is_some()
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
