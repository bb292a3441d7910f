//! What a network match adds to the HUD: the ping, the timer, who is missing or waited for, and chat.

use super::connection::Connection;
use super::roster::{draw_signal, route_words};
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::game::Game;
use crate::net::{MemberId, Online, Presence, Route, Status};
use crate::sim::{Phase, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font, prompt_width};
use crate::view::hud::{player_color, player_name};

const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 13;
/// How far in from the edge the way must be clear.
const CORNER_WIDTH: i32 = 30;
const STRIP_WIDTH: i32 = 132;
const CHAT_WIDTH: i32 = 250;
const CHAT_HEIGHT: i32 = 55;
const TYPING_HEIGHT: i32 = 104;
/// The last seconds of a player's own time are counted down in large figures.
const URGENT_SECONDS: u32 = 10;
const MAX_ALERTS: usize = 3;

/// Returns the place of the button that opens the chat.
pub fn draw(
    context: &Context,
    connection: &mut Connection,
    game: &Game,
    has_result: bool,
    canvas: &mut Canvas,
) -> Rect {
    let (online, bounds) = (&connection.online, canvas.bounds());
    let is_shopping = game.world().phase == Phase::Shopping && !has_result;
    let is_in_shop = is_shopping && is_awaited(game);
    if is_shopping && !is_in_shop {
        draw_shoppers(canvas, game.world());
    }
    let mut column = match (is_in_shop, has_result) {
        // The shop's heading has room between its title and the money.
        (true, _) => bounds
            .middle(bounds.width.min(540), bounds.height.min(344))
            .inset(72, 0),
        (_, true) => bounds.bottom(bounds.height * 2 / 3).inset(MARGIN, 0),
        _ if game.world().is_real_time() => below_panels(canvas, CORNER_WIDTH),
        // The signs of tanks may stand anywhere along the strip.
        _ => below_panels(canvas, STRIP_WIDTH),
    };
    if is_in_shop {
        column.cut_top(MARGIN + 2);
    }
    let strip = column.cut_top(ROW_HEIGHT + 1);
    let button = draw_strip(context, online, game, canvas, strip);
    if is_in_shop {
        // The wares stay in view.
        column = column.inset(-60, 0).right(column.width / 2 + 30);
        column.cut_top(34);
    }
    for (text, color) in alerts(context, online).into_iter().take(MAX_ALERTS) {
        let place = column.cut_top(ROW_HEIGHT).left(font::width(&text) + 6);
        canvas.tint(place, color::PANEL, 0.8);
        canvas.text(place.inset(3, 0), &text, Pen::new(color));
    }
    column.cut_top(2);

    let middle = bounds.top(bounds.height * 3 / 5).centre();
    if matches!(online.status(), Status::Reconnecting) {
        let words = "Connection lost. Trying again.";
        let panel = Rect::around(middle, font::width(words) + 24, 24);
        canvas.claimed_panel(panel, color::BAD);
        canvas.text(panel, words, Pen::new(color::TEXT).centred());
    } else if let Some(left @ ..=URGENT_SECONDS) = online.seconds_left()
        && game.is_local_turn()
        && !game.world().is_real_time()
    {
        // At the side, since the middle is where the player aims.
        let place = column.cut_top(4 * font::LINE_HEIGHT).left(64);
        canvas.text(place, &left.to_string(), Pen::new(color::BAD).size(4));
    }

    let chat = &mut connection.chat;
    let area = match chat.is_typing() {
        true => column.left(CHAT_WIDTH.min(column.width)).top(TYPING_HEIGHT),
        false => column
            .left(CHAT_WIDTH.min(bounds.width * 2 / 5))
            .top(CHAT_HEIGHT),
    };
    chat.draw_floating(canvas, area);
    button
}

/// Whether the others are waiting for the player at this machine.
pub fn is_awaited(game: &Game) -> bool {
    let world = game.world();
    match world.phase {
        Phase::Shopping => game.seats().local().any(|tank| !world.tanks[tank].is_ready),
        _ if world.is_real_time() => {
            (game.seats().local()).any(|tank| !world.dungeon.offer(tank).is_empty())
        }
        _ => game.is_local_turn(),
    }
}

/// The left edge of the screen, from under whatever the HUD has in its top corner.
fn below_panels(canvas: &Canvas, width: i32) -> Rect {
    let area = canvas.bounds().inset(MARGIN, MARGIN);
    let first_gap = |width, height| {
        let probe = area.left(width).top(height);
        (0..area.height / 2).find(|down| canvas.claimed_within(probe.moved(0, *down)) == 0)
    };
    let down = first_gap(width, ROW_HEIGHT)
        .or_else(|| first_gap(CORNER_WIDTH, 1))
        .unwrap_or(0);
    area.bottom(area.height - down - 4)
}

/// A guest's own route, and for the host the slowest player's.
fn slowest_route(online: &Online) -> Option<Route> {
    let lobby = online.lobby();
    let guests = (lobby.members.iter())
        .filter(|member| member.id != MemberId::HOST && member.presence == Presence::Here);
    let slowest = guests
        .filter_map(|member| Some((lobby.place_of(member.id).is_some(), member.route?)))
        .max_by_key(|(is_playing, route)| (*is_playing, route.ping_ms));
    match online.is_host() {
        true => slowest.map(|(_, route)| route),
        false => online.route(),
    }
}

/// The timer, the ping and the chat's button in one line. Returns the button's place.
fn draw_strip(
    context: &Context,
    online: &Online,
    game: &Game,
    canvas: &mut Canvas,
    mut area: Rect,
) -> Rect {
    let mut cell = |canvas: &mut Canvas, width: i32| {
        let place = area.cut_left(width + 7).left(width + 6).top(ROW_HEIGHT);
        canvas.tint(place, color::PANEL, 0.8);
        canvas.claim(place);
        place.inset(3, 0)
    };
    if let Some(left) = online.seconds_left() {
        let color = match left {
            _ if !is_awaited(game) => color::QUIET,
            ..=URGENT_SECONDS => color::BAD,
            _ => color::AMBER,
        };
        let place = cell(canvas, font::width("0:00"));
        let time = format!("{}:{:02}", left / 60, left % 60);
        canvas.text(place, &time, Pen::new(color));
    }
    if let Some(route) = slowest_route(online) {
        let words = route_words(route);
        let mut place = cell(canvas, font::width(&words) + 14);
        draw_signal(canvas, place.cut_left(14), route);
        canvas.text(place, &words, Pen::new(color::QUIET));
    }
    let keys = &context.settings.keys;
    // A gamepad has no button to spare, and reaches the chat through the menu.
    if keys.shows_pad() {
        return Rect::default();
    }
    let words = format!("Chat {}", keys.caps(&[KeyAction::Chat]));
    let button = cell(canvas, prompt_width(&words));
    canvas.prompt(button, &words, color::QUIET);
    button
}

/// What holds for now, as against the news that the chat tells once.
fn alerts(context: &Context, online: &Online) -> Vec<(String, Color)> {
    let lobby = online.lobby();
    let mut alerts = Vec::new();
    if let Some(knock) = online.knocks().first() {
        let menu = context.settings.keys.caps(&[KeyAction::Pause]);
        let key = menu.trim_matches(['[', ']']);
        let words = format!("{} asks to join. Press {key}.", knock.name);
        alerts.push((words, color::AMBER));
    }
    if lobby.place_of(online.me()).is_none() {
        alerts.push(("You are watching".to_owned(), color::COOL));
    }
    let players = (lobby.members.iter()).filter(|member| lobby.place_of(member.id).is_some());
    alerts.extend(players.filter_map(|member| match member.presence {
        Presence::Here => None,
        Presence::Silent => Some((format!("No signal from {}", member.name), color::AMBER)),
        Presence::Gone => Some((format!("A bot covers for {}", member.name), color::BAD)),
    }));
    alerts
}

fn draw_shoppers(canvas: &mut Canvas, world: &World) {
    let height = (world.tanks.len() as i32 + 1) * ROW_HEIGHT + 16;
    let panel = canvas.bounds().middle(200, height);
    canvas.claimed_panel(panel, color::AMBER);
    let mut inside = panel.inset(8, 6);
    let heading = format!("WAITING FOR ROUND {}", world.round + 1);
    let top = inside.cut_top(ROW_HEIGHT + 4);
    canvas.text(top, &heading, Pen::new(color::AMBER).centred());
    for (index, tank) in world.tanks.iter().enumerate() {
        let (mut row, own_color) = (inside.cut_top(ROW_HEIGHT), player_color(world, index));
        let (state, color) = match tank.is_ready {
            true => ("Ready ✓", color::GOOD),
            false => ("Shopping", color::TEXT),
        };
        canvas.text(row.cut_right(56), state, Pen::new(color).right());
        canvas.badge(row.cut_left(13).left(9).centre(), index, own_color, 1);
        canvas.text(row, &player_name(world, index), Pen::new(own_color));
    }
}
