//! The HUD's smaller panels: the roster, supplies, wind, and the hint.

use glam::Vec2;

use super::markers::draw_arrow;
use super::style::{
    BACKING_OPACITY, icon, is_narrow, life_color, life_share, player_color, player_name,
};
use super::{Buttons, Hud, HudButton, goal};
use crate::assets::Assets;
use crate::bots::daily;
use crate::render::Camera;
use crate::sim::{Item, Mode, World};
use crate::ui::{Canvas, Pen, Rect, color, font, prompt_width};

const ROSTER_WIDTH: i32 = 132;
const ROSTER_ROW: i32 = 11;
const SUPPLY_ROW: i32 = 17;
const DRIVE_BUTTON: i32 = 13;
const WIND_ROW: i32 = 27;
const BUTTON_ROW: i32 = 14;

/// Takes its height off the top of `area`.
pub fn draw_roster(canvas: &mut Canvas, hud: &Hud, area: &mut Rect, buttons: &mut Buttons) {
    let world = hud.world;
    // Two panels would hide the enemy on a narrow screen, and each tank's sign shows its life.
    if world.setup.campaign.is_some() && is_narrow(canvas) {
        return goal::draw_panel(canvas, world, area, ROSTER_WIDTH);
    }
    let shots_fired = world.tanks[0].shots_fired;
    let headings = match (&world.setup.puzzle, world.setup.mode) {
        (Some((name, puzzle)), _) => {
            let day =
                daily::date_in(name).map(|date| date.strftime("Daily shot, %-d %b").to_string());
            Vec::from_iter(day.into_iter().chain([
                puzzle.title.clone(),
                format!("Shots {shots_fired} · ★★★ in {}", puzzle.par),
                format!("Targets left {}", world.enemies_of(0).count()),
            ]))
        }
        (_, Mode::Tournament) => vec![format!("Round {} of {}", world.round, world.setup.rounds)],
        _ if let Some(design) = world.setup.campaign_match() => vec![design.title.clone()],
        (_, Mode::Practice) => vec!["Practice".to_owned()],
        _ => Vec::new(),
    };
    let listed = if world.setup.puzzle.is_some() {
        0
    } else {
        world.tanks.len()
    };
    let height = (headings.len() + listed) as i32 * ROSTER_ROW + 8;
    let panel = area.cut_top(height).left(ROSTER_WIDTH);
    canvas.claimed_panel(panel, color::STEEL);
    area.cut_top(2);
    goal::draw_panel(canvas, world, area, ROSTER_WIDTH);
    if world.setup.puzzle.is_some() && hud.offers_retry {
        for (key, label, button) in [
            (&hud.keys.retry, "Retry", HudButton::Retry),
            (&hud.keys.hint, "Hint", HudButton::Hint),
        ] {
            let words = format!("{key} {label}");
            let place = area.cut_top(BUTTON_ROW).left(prompt_width(&words) + 4);
            canvas.tint(place, color::PANEL, BACKING_OPACITY);
            hud.add_button(canvas, place, button, buttons);
            canvas.prompt(place.inset(2, 0), &words, color::TEXT);
        }
    }
    let mut inside = panel.inset(5, 4);
    for (index, heading) in headings.iter().enumerate() {
        let color = if index == 0 {
            color::AMBER
        } else {
            color::TEXT
        };
        canvas.text(inside.cut_top(ROSTER_ROW), heading, Pen::new(color));
    }
    for (index, tank) in world.tanks.iter().enumerate().take(listed) {
        let mut row = inside.cut_top(ROSTER_ROW);
        let (badge_color, name_color) = match tank.is_alive() {
            false => (color::STEEL, color::DISABLED),
            true if index == world.active_tank => (player_color(world, index), color::TEXT),
            true => (player_color(world, index), color::QUIET),
        };
        canvas.badge(row.cut_left(12).left(8).centre(), index, badge_color, 1);
        let gauge = row.cut_right(34).right(30).inset(0, 4);
        let share = life_share(world, index);
        canvas.gauge(gauge, share, life_color(share));
        if tank.shield > 0.0 {
            let share = tank.shield / world.rules.tuning.tank.life;
            let length = (gauge.width as f32 * share.min(1.0)).ceil() as i32;
            canvas.fill(gauge.top(1).left(length).moved(0, -2), color::COOL);
        }
        canvas.text(row, &player_name(world, index), Pen::new(name_color));
    }
}

/// Money, fuel and items, in the bottom left corner of `area`. Returns their height.
pub fn draw_supplies(
    canvas: &mut Canvas,
    assets: &mut Assets,
    hud: &Hud,
    area: Rect,
    buttons: &mut Buttons,
) -> i32 {
    let tank = &hud.world.tanks[hud.world.active_tank];
    let item = |name, count: u32, key: &str, item| {
        (count > 0).then(|| (name, format!("{count} {key}"), Supply::Item(item)))
    };
    let mode = hud.world.setup.mode;
    let shows_life = is_narrow(canvas) && mode != Mode::Puzzle;
    let lines = [
        shows_life.then(|| ("life", tank.life.ceil().to_string(), Supply::Plain)),
        item("shield", tank.shields, &hud.keys.shield, Item::Shield),
        item("repair", tank.repairs, &hud.keys.repair, Item::Repair),
        (mode == Mode::Tournament).then(|| ("money", format!("${}", tank.money), Supply::Plain)),
        (tank.fuel > 0.0).then(|| ("fuel", format!("{:.0} m", tank.fuel.ceil()), Supply::Fuel)),
    ];
    let lines: Vec<_> = lines
        .into_iter()
        .flatten()
        .filter(|_| hud.is_in_control)
        .collect();
    let Some(widest) = lines.iter().map(|(_, words, _)| prompt_width(words)).max() else {
        return 0;
    };
    let pad_height = if tank.fuel > 0.0 { DRIVE_BUTTON + 1 } else { 0 };
    let panel = area
        .left((widest + 21).max(4 * pad_height) + 8)
        .bottom(lines.len() as i32 * SUPPLY_ROW + pad_height + 6);
    canvas.claimed_panel(panel, color::STEEL);
    let mut inside = panel.inset(4, 3);
    for (name, words, supply) in lines {
        let mut row = inside.cut_top(SUPPLY_ROW);
        match supply {
            Supply::Plain => {}
            Supply::Item(item) => _ = hud.add_button(canvas, row, HudButton::Use(item), buttons),
            Supply::Fuel => draw_drive_buttons(canvas, hud, inside.cut_top(DRIVE_BUTTON), buttons),
        }
        canvas.icon(row.cut_left(20).left(16).top(16), &icon(assets, name));
        canvas.prompt(row, &words, color::TEXT);
    }
    panel.height
}

enum Supply {
    Plain,
    Item(Item),
    Fuel,
}

fn draw_drive_buttons(canvas: &mut Canvas, hud: &Hud, mut row: Rect, buttons: &mut Buttons) {
    let width = row.width / 4;
    for (arrow, way) in [
        ("◀", Vec2::NEG_X),
        ("▲", Vec2::NEG_Y),
        ("▼", Vec2::Y),
        ("▶", Vec2::X),
    ] {
        let place = row.cut_left(width).left(width - 1);
        canvas.fill(place, color::STEEL);
        let is_hovered = hud.add_button(canvas, place, HudButton::Drive(way), buttons);
        canvas.label(
            place.centre(),
            arrow,
            Pen::new(if is_hovered {
                color::AMBER
            } else {
                color::TEXT
            }),
        );
    }
}

pub fn corner_height(world: &World) -> i32 {
    WIND_ROW * i32::from(world.wind != Vec2::ZERO) + 2 * BUTTON_ROW
}

/// The wind and the buttons, down from the top right corner of `area`.
pub fn draw_corner(
    canvas: &mut Canvas,
    assets: &mut Assets,
    hud: &Hud,
    mut area: Rect,
    buttons: &mut Buttons,
) {
    let wind = hud.world.wind;
    if wind != Vec2::ZERO {
        let mut panel = area.cut_top(WIND_ROW).top(24).right(96);
        canvas.claimed_panel(panel, color::STEEL);
        panel = panel.inset(4, 4);
        canvas.icon(panel.cut_left(16), &icon(assets, "wind"));
        let middle = panel.cut_left(22).centre().as_vec2();
        let direction = on_screen(hud.camera, wind.normalize());
        canvas.line(middle - direction * 8.0, middle, color::COOL);
        draw_arrow(canvas, middle + direction * 9.0, direction, color::COOL);
        let strength = wind.length() / hud.world.rules.tuning.tournament.strongest_wind;
        canvas.text(panel.top(8), "Wind", Pen::new(color::TEXT).centred());
        canvas.gauge(panel.bottom(4).inset(3, 0), strength, color::COOL);
    }
    let keys = hud.keys;
    for (key, label, button) in [
        (&keys.camera, "Camera", HudButton::SwitchCamera),
        (&keys.pause, "Menu", HudButton::Pause),
    ] {
        let words = format!("{label} {key}");
        let place = area.cut_top(BUTTON_ROW).right(prompt_width(&words));
        canvas.tint(place.inset(-2, 0), color::PANEL, BACKING_OPACITY);
        hud.add_button(canvas, place.inset(-2, 0), button, buttons);
        canvas.prompt(place, &words, color::QUIET);
    }
}

/// A few lines in a box at the top of `area`, between the roster and the map. A narrow screen has no
/// room there, so the box reaches to the right edge and takes its height off the top of `area`.
pub fn draw_hint(canvas: &mut Canvas, hint: &str, area: &mut Rect) {
    const PADDING: i32 = 7;
    let column = match is_narrow(canvas) {
        true => area.right(area.width - ROSTER_WIDTH - 4),
        false => area.inset(ROSTER_WIDTH + 4, 0),
    };
    let lines = font::wrap(hint, column.width - 2 * PADDING);
    let Some(width) = lines.iter().map(|line| prompt_width(line)).max() else {
        return;
    };
    let height = lines.len() as i32 * (font::LINE_HEIGHT + 1) + PADDING;
    if is_narrow(canvas) {
        area.cut_top(height + 3);
    }
    let panel = column.top(height).middle(width + 2 * PADDING, height);
    canvas.claimed_panel(panel, color::AMBER);
    let mut inside = panel.inset(0, 4);
    for line in lines {
        canvas.centred_prompt(inside.cut_top(font::LINE_HEIGHT + 1), line, color::TEXT);
    }
}

/// A level direction as an arrow on the screen, where up is the way that the camera faces.
fn on_screen(camera: &Camera, direction: Vec2) -> Vec2 {
    Vec2::from_angle(camera.yaw).rotate(direction)
}
