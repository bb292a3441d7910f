//! The lobby's list of tanks and watchers, each with how well they are connected.

use super::connection::text_color;
use crate::app::screens::player_editor::describe_controller;
use crate::net::{Lobby, Member, MemberId, Occupant, Online, Presence, Route};
use crate::sim::TankIndex;
use crate::ui::{Canvas, Color, Hotspots, Pen, Rect, color, font};
use crate::view::hud::team_letter;

const ROW_HEIGHT: i32 = 13;
const TALL_ROW_HEIGHT: i32 = 22;
const WATCHER_HEIGHT: i32 = 11;
const HEADING_HEIGHT: i32 = 12;

/// A person goes by their id, which stays the same as others come and go.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Person(MemberId),
    /// A bot's place, or one that is kept for someone.
    Place(TankIndex),
    AddBot,
    Knock(MemberId),
}

impl Entry {
    pub fn place(self, lobby: &Lobby) -> Option<TankIndex> {
        match self {
            Entry::Person(id) => lobby.place_of(id),
            Entry::Place(place) => (place < lobby.places.len()).then_some(place),
            Entry::AddBot | Entry::Knock(_) => None,
        }
    }
}

fn players(online: &Online) -> Vec<Entry> {
    let lobby = online.lobby();
    let mut entries: Vec<_> = (lobby.places.iter().enumerate())
        .map(|(index, place)| match place.occupant {
            Occupant::Member(id) => Entry::Person(id),
            _ => Entry::Place(index),
        })
        .collect();
    if online.can_arrange() && entries.len() < lobby.max_places() {
        entries.push(Entry::AddBot);
    }
    entries
}

fn watchers(online: &Online) -> Vec<Entry> {
    let lobby = online.lobby();
    let members = lobby.members.iter().map(|member| member.id);
    let watching = members.filter(|id| lobby.place_of(*id).is_none());
    let knocks = online.knocks().into_iter().map(|it| Entry::Knock(it.id));
    watching.map(Entry::Person).chain(knocks).collect()
}

/// In the order that they are drawn.
pub fn entries(online: &Online) -> Vec<Entry> {
    [players(online), watchers(online)].concat()
}

fn watcher_columns(count: usize) -> usize {
    if count > 8 { 3 } else { 2 }
}

pub fn height(online: &Online) -> i32 {
    let watchers = match watchers(online).len() {
        0 => 0,
        count => HEADING_HEIGHT + count.div_ceil(watcher_columns(count)) as i32 * WATCHER_HEIGHT,
    };
    HEADING_HEIGHT + players(online).len() as i32 * ROW_HEIGHT + watchers
}

pub fn draw(
    canvas: &mut Canvas,
    mut area: Rect,
    online: &Online,
    selected: Option<Entry>,
) -> Hotspots<Entry> {
    let (lobby, mut hotspots) = (online.lobby(), Hotspots::default());
    let mut start_row = |canvas: &mut Canvas, row: Rect, entry| {
        hotspots.add(canvas, row, entry);
        if selected == Some(entry) {
            canvas.tint(row, color::AMBER, 0.3);
            canvas.fill(row.left(2), color::AMBER);
        } else if entry == Entry::Person(online.me()) {
            canvas.tint(row, color::COOL, 0.12);
        }
        row.inset(4, 0)
    };
    let heading = format!("TANKS {}/{}", lobby.places.len(), lobby.max_places());
    draw_heading(canvas, area.cut_top(HEADING_HEIGHT), &heading);
    // With room to spare the rows are taller, and the seats that are still free show too.
    let (players, seats) = (players(online), lobby.max_places());
    let spare = area.height + HEADING_HEIGHT - height(online) + players.len() as i32 * ROW_HEIGHT;
    let is_roomy = lobby.is_open() && spare >= seats as i32 * TALL_ROW_HEIGHT;
    let mut cut_row = |canvas: &mut Canvas, opacity| match is_roomy {
        true => {
            let row = area.cut_top(TALL_ROW_HEIGHT).inset(2, 1);
            canvas.tint(row, color::STEEL, opacity);
            row
        }
        false => area.cut_top(ROW_HEIGHT),
    };
    for &entry in &players {
        let row = cut_row(canvas, 0.45);
        let row = start_row(canvas, row, entry);
        match entry.place(lobby) {
            Some(place) => draw_place(canvas, row, lobby, place),
            None => _ = canvas.text(row.inset(1, 0), "+ Add a bot", Pen::new(color::QUIET)),
        }
    }
    for _ in (players.len()..seats).filter(|_| is_roomy) {
        let row = cut_row(canvas, 0.2).inset(17, 0);
        canvas.text(row, "Free seat", Pen::new(color::STEEL));
    }
    let watchers = watchers(online);
    if !watchers.is_empty() {
        draw_heading(canvas, area.cut_top(HEADING_HEIGHT), "WATCHING");
    }
    let columns = watcher_columns(watchers.len());
    for entries in watchers.chunks(columns) {
        let mut row = area.cut_top(WATCHER_HEIGHT);
        for &entry in entries {
            let cell = start_row(canvas, row.cut_left(area.width / columns as i32), entry);
            let is_muted = |id| lobby.member(id).is_some_and(|member| member.is_muted);
            let (mark, color) = match entry {
                Entry::Person(id) if is_muted(id) => ("", color::DISABLED),
                Entry::Person(_) => ("", color::COOL),
                _ => ("? ", color::AMBER),
            };
            let words = format!("{mark}{}", name(online, entry));
            canvas.text(cell, &words, Pen::new(color));
        }
    }
    hotspots
}

pub fn name(online: &Online, entry: Entry) -> String {
    let lobby = online.lobby();
    let name = match entry {
        Entry::Person(id) => lobby.member(id).map(|member| member.name.clone()),
        Entry::Place(place) => lobby.places.get(place).map(|place| place.name.clone()),
        Entry::Knock(id) => (online.knocks().into_iter())
            .find(|knock| knock.id == id)
            .map(|knock| knock.name),
        Entry::AddBot => None,
    };
    name.unwrap_or_default()
}

fn draw_heading(canvas: &mut Canvas, row: Rect, text: &str) {
    let mut row = row.inset(4, 0);
    let words = canvas.text(row, text, Pen::new(color::AMBER));
    row.cut_left(words.width + 5);
    canvas.fill(row.middle(row.width, 1), color::STEEL);
}

fn draw_place(canvas: &mut Canvas, mut row: Rect, lobby: &Lobby, index: TankIndex) {
    let place = &lobby.places[index];
    let (mut name, mut own_color) = (place.name.as_str(), text_color(place.color));
    let member = match place.occupant {
        Occupant::Member(id) => lobby.member(id),
        _ => None,
    };
    if let Some(route) = member.and_then(working_route) {
        draw_signal(canvas, row.cut_right(14).right(11), route);
    }
    let (state, state_color) = match (place.occupant, member) {
        (_, Some(member)) => state_of(member),
        (Occupant::Computer(controller), _) => (
            format!("{} bot", describe_controller(controller).0),
            color::DISABLED,
        ),
        _ => {
            (name, own_color) = ("Free", color::DISABLED);
            ("Waiting".to_owned(), color::DISABLED)
        }
    };
    let corner = row.cut_right(font::width(&state) + 3);
    canvas.text(corner, &state, Pen::new(state_color).right());
    canvas.badge(row.cut_left(13).left(9).centre(), index, own_color, 1);
    if let Some(team) = place.team {
        let chip = row.cut_left(13).left(11).middle(11, 11);
        canvas.fill(chip, color::STEEL);
        let letter = team_letter(team).to_string();
        canvas.text(chip, &letter, Pen::new(color::TEXT).centred());
    }
    let is_ready = !lobby.is_playing && member.is_some_and(|member| member.is_ready);
    let mark = row.cut_right(if is_ready { 11 } else { 0 });
    let written = canvas.text(row, name, Pen::new(own_color));
    if is_ready {
        let after_name = Rect {
            x: written.end_x(),
            ..mark
        };
        canvas.text(after_name, "✓", Pen::new(color::GOOD).right());
    }
}

fn working_route(member: &Member) -> Option<Route> {
    member
        .route
        .filter(|_| member.presence == Presence::Here && member.id != MemberId::HOST)
}

fn state_of(member: &Member) -> (String, Color) {
    let route = member.route.map(route_words).unwrap_or_default();
    let (words, color) = match member.presence {
        Presence::Gone => ("Away", color::BAD),
        Presence::Silent => ("No signal", color::AMBER),
        _ if member.id == MemberId::HOST => ("Host", color::QUIET),
        _ if member.is_muted => ("Muted", color::BAD),
        _ => (route.as_str(), color::QUIET),
    };
    (words.to_owned(), color)
}

pub fn route_words(route: Route) -> String {
    let relayed = if route.is_relayed { " relayed" } else { "" };
    format!("{} ms{relayed}", route.ping_ms)
}

/// Four rising bars, of which fewer are lit as the round trip grows.
pub fn draw_signal(canvas: &mut Canvas, place: Rect, route: Route) {
    let (lit, color) = match route.ping_ms {
        ..80 => (4, color::GOOD),
        80..180 => (3, color::GOOD),
        180..350 => (2, color::AMBER),
        _ => (1, color::BAD),
    };
    let base = place.middle(place.width, 8).left(2);
    for bar in 0..4 {
        let color = if bar < lit { color } else { color::STEEL };
        canvas.fill(base.bottom(2 * bar + 2).moved(3 * bar, 0), color);
    }
}
