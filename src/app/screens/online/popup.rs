//! The lobby's small menus: one player's, the invitation, and the answer to a knock.

use super::PageAction;
use super::connection::{Connection, text_color};
use super::roster::{self, Entry, route_words};
use crate::app::Context;
use crate::app::screens::dialog::DEAF_SECONDS;
use crate::app::screens::name_entry::{Entered, NameEntry};
use crate::app::screens::player_editor::{TEAMS, describe_controller};
use crate::app::settings::PlayerColor;
use crate::net::{MemberId, Occupant, Online, Request};
use crate::sim::{Controller, Mode, Player, TankIndex};
use crate::ui::{Canvas, Color, Gesture, Menu, Pen, Response, Row, color, cycle, font};
use crate::view::hud::team_letter;

const WIDTH: i32 = 280;
const PADDING: i32 = 7;
const TITLE_HEIGHT: i32 = 22;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Entry(Entry),
    Invite,
    EndMatch,
}

#[derive(Clone, Copy)]
enum Choice {
    Rename,
    Color(TankIndex),
    Team(TankIndex),
    Skill(TankIndex, Controller),
    Remove(TankIndex),
    Sit,
    Watch,
    Mute(MemberId, bool),
    Kick(MemberId),
    Admit(MemberId),
    Refuse(MemberId),
    Copy,
    Listed,
    EndMatch,
    Done,
}

pub enum Closing {
    Done,
    With(PageAction),
}

pub struct Popup {
    subject: Subject,
    menu: Menu,
    name_entry: Option<NameEntry>,
    deaf_seconds: f32,
}

impl Popup {
    pub fn new(subject: Subject) -> Self {
        Self {
            subject,
            menu: Menu::default(),
            name_entry: None,
            deaf_seconds: 0.0,
        }
    }

    /// It opens by itself, so a key that was meant for the lobby must not let a stranger in.
    pub fn knock(id: MemberId) -> Self {
        Self {
            deaf_seconds: 2.0 * DEAF_SECONDS,
            ..Self::new(Subject::Entry(Entry::Knock(id)))
        }
    }

    pub fn is_typing(&self) -> bool {
        self.name_entry.is_some()
    }

    /// Returns whether its subject is still there.
    pub fn update(&mut self, online: &Online, seconds: f32) -> bool {
        self.deaf_seconds -= seconds;
        match self.subject {
            Subject::Entry(entry) => roster::entries(online).contains(&entry),
            Subject::Invite | Subject::EndMatch => true,
        }
    }

    fn rows(&self, connection: &Connection) -> Vec<Row<Choice>> {
        let (mut rows, last) = match self.subject {
            Subject::Entry(Entry::Knock(id)) => (
                vec![
                    Row::new(Choice::Admit(id), "Let them in"),
                    Row::new(Choice::Refuse(id), "Refuse"),
                ],
                "Later",
            ),
            Subject::Entry(entry) => (entry_rows(&connection.online, entry), "Done"),
            Subject::Invite => {
                let copied = if connection.is_copied {
                    "Copied ✓"
                } else {
                    ""
                };
                let copy = Row::new(Choice::Copy, "Copy the code").note(copied);
                let listed = Row::new(Choice::Listed, "List on this network");
                (vec![copy, listed.switch(connection.is_listed())], "Done")
            }
            Subject::EndMatch => (vec![Row::new(Choice::EndMatch, "End it")], "Play on"),
        };
        rows.push(Row::new(Choice::Done, last));
        rows
    }

    pub fn handle(
        &mut self,
        context: &mut Context,
        connection: &mut Connection,
        gesture: Gesture,
    ) -> Option<Closing> {
        if let Some(entry) = &mut self.name_entry {
            if let Entered::Name(name) = entry.handle(gesture)? {
                context.settings.name.clone_from(&name);
                connection.online.request(Request::Rename(name));
            }
            self.name_entry = None;
            return None;
        }
        if self.deaf_seconds > 0.0 {
            return None;
        }
        let rows = self.rows(connection);
        let (choice, step) = match context.operate(&mut self.menu, &rows, gesture)? {
            Response::Picked(choice, step) => (choice, step),
            Response::Back => return Some(Closing::Done),
            Response::Moved => return None,
        };
        let online = &connection.online;
        let places = &online.lobby().places;
        let request = match choice {
            Choice::Rename => {
                let name = roster::name(online, Entry::Person(online.me()));
                self.name_entry = Some(NameEntry::new(&name));
                return None;
            }
            Choice::Color(place) => {
                let old = places[place].color;
                let is_free =
                    |color: &[u8; 3]| *color == old || online.lobby().is_color_free(*color);
                let free: Vec<_> = Player::COLORS.into_iter().filter(is_free).collect();
                let color = cycle(&free, &old, step);
                if self.subject == Subject::Entry(Entry::Person(online.me())) {
                    context.settings.color = PlayerColor::of(color).0;
                }
                Request::Color { place, color }
            }
            Choice::Team(place) => {
                let team = cycle(&TEAMS, &places[place].team, step);
                Request::Team { place, team }
            }
            Choice::Skill(place, controller) => {
                let is_bot = |one: &Controller| matches!(one, Controller::Bot(_));
                let bots: Vec<_> = Controller::ALL.into_iter().filter(is_bot).collect();
                let occupant = Occupant::Computer(cycle(&bots, &controller, step));
                Request::SetPlace { place, occupant }
            }
            Choice::Remove(place) => Request::RemovePlace(place),
            Choice::Sit => Request::Sit,
            Choice::Watch => Request::Watch,
            Choice::Mute(id, is_muted) => Request::Mute(id, !is_muted),
            Choice::Kick(id) => Request::Kick(id),
            Choice::Admit(id) => Request::Admit(id),
            Choice::Refuse(id) => Request::Refuse(id),
            Choice::Copy => {
                connection.copy_code(context);
                return None;
            }
            Choice::Listed => {
                connection.set_listed(context, !connection.is_listed());
                return None;
            }
            Choice::EndMatch => return Some(Closing::With(PageAction::BackToLobby)),
            Choice::Done => return Some(Closing::Done),
        };
        connection.online.request(request);
        let is_adjustment = matches!(
            choice,
            Choice::Color(_) | Choice::Team(_) | Choice::Skill(..) | Choice::Mute(..)
        );
        (!is_adjustment).then_some(Closing::Done)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, connection: &Connection) {
        if let Some(entry) = &mut self.name_entry {
            return entry.draw(canvas);
        }
        let rows = self.rows(connection);
        let (title, accent, about) = self.words(&connection.online);
        let menu_height = rows.len() as i32 * self.menu.row_height();
        let lines = font::wrap(&about, WIDTH - 4 * PADDING).len() as i32;
        let height = TITLE_HEIGHT + lines * font::LINE_HEIGHT + 4 + menu_height + 2 * PADDING;
        let panel = canvas.bounds().middle(WIDTH, height);
        canvas.tint(canvas.bounds(), color::INK, 0.55);
        canvas.claimed_panel(panel, accent);
        let mut inside = panel.inset(PADDING, PADDING);
        self.menu
            .draw(canvas, inside.cut_bottom(menu_height), &rows);
        inside = inside.inset(PADDING, 0);
        let heading = inside.cut_top(TITLE_HEIGHT).top(18);
        canvas.text(heading, &title, Pen::new(accent).size(2));
        canvas.paragraph(inside, &about, Pen::new(color::QUIET));
    }

    /// A title, its colour, and a few lines.
    fn words(&self, online: &Online) -> (String, Color, String) {
        let lobby = online.lobby();
        let entry = match self.subject {
            Subject::Entry(entry) => entry,
            Subject::EndMatch => {
                let about = "Everyone goes back to the lobby.";
                return ("END THE MATCH?".to_owned(), color::BAD, about.to_owned());
            }
            Subject::Invite => {
                let code = online.invite().map(ToString::to_string).unwrap_or_default();
                let reach = match online.has_relay() {
                    true => "Anyone who has this code can join.",
                    false => "With no relay, this code works only on your own network.",
                };
                return (
                    "INVITE".to_owned(),
                    color::AMBER,
                    format!("{reach}\n{code}"),
                );
            }
        };
        let about = match entry {
            Entry::Knock(_) => "Asks to join from your network, with no code.".to_owned(),
            Entry::Person(MemberId::HOST) => "Hosts this game.".to_owned(),
            Entry::Person(id) => match lobby.member(id).and_then(|member| member.route) {
                Some(route) => format!("Round trip to the host: {}.", route_words(route)),
                None => "Not connected.".to_owned(),
            },
            _ => match entry.place(lobby).map(|place| lobby.places[place].occupant) {
                Some(Occupant::Computer(controller)) => {
                    describe_controller(controller).1.to_owned()
                }
                _ => "Kept for the next to join.".to_owned(),
            },
        };
        let accent =
            (entry.place(lobby)).map_or(color::COOL, |place| text_color(lobby.places[place].color));
        (roster::name(online, entry), accent, about)
    }
}

/// People arrange themselves, and the host arranges everyone.
fn entry_rows(online: &Online, entry: Entry) -> Vec<Row<Choice>> {
    let (lobby, mut rows) = (online.lobby(), Vec::new());
    let is_own = entry == Entry::Person(online.me());
    let may_change = lobby.is_open() && (is_own || online.is_host());
    if is_own && may_change {
        rows.push(Row::new(Choice::Rename, "Name").note(roster::name(online, entry)));
    }
    match entry.place(lobby).filter(|_| may_change) {
        Some(index) => {
            let place = &lobby.places[index];
            if let Occupant::Computer(controller) = place.occupant {
                let row = Row::new(Choice::Skill(index, controller), "Skill");
                rows.push(row.choice(describe_controller(controller).0));
            }
            rows.push(
                Row::new(Choice::Color(index), "Colour").choice(PlayerColor::of(place.color).1),
            );
            if lobby.settings.mode != Mode::Dungeon {
                let team = place
                    .team
                    .map_or("None".to_owned(), |team| team_letter(team).to_string());
                rows.push(Row::new(Choice::Team(index), "Team").choice(team));
            }
            match entry {
                Entry::Place(_) => rows.push(Row::new(Choice::Remove(index), "Remove")),
                _ if is_own => rows.push(Row::new(Choice::Watch, "Watch instead")),
                _ => {}
            }
        }
        None if is_own && may_change => rows.push(Row::new(Choice::Sit, "Take a tank")),
        None => {}
    }
    if let Entry::Person(id) = entry
        && let Some(member) = lobby.member(id).filter(|_| online.is_host() && !is_own)
    {
        rows.push(Row::new(Choice::Mute(id, member.is_muted), "Muted").switch(member.is_muted));
        rows.push(Row::new(Choice::Kick(id), "Kick"));
    }
    rows
}
