//! The HUD's smaller panels: the roster, supplies, wind, and the hint.

use glam::Vec2;

use super::markers::draw_arrow;
use super::style::{icon, life_color, life_share, player_color, player_name};
use super::{Buttons, Hud, HudButton};
use crate::assets::Assets;
use crate::render::Camera;
use crate::sim::{Item, Mode, World};
use crate::ui::{Canvas, Pen, Rect, color, font, prompt_width};

const ROSTER_WIDTH: i32 = 132;
const ROSTER_ROW: i32 = 11;
const SUPPLY_ROW: i32 = 17;

pub fn draw_roster(canvas: &mut Canvas, world: &World, area: Rect) {
    let shots_fired = world.tanks[0].shots_fired;
    let headings = match (&world.setup.puzzle, world.setup.mode) {
        (Some((_, puzzle)), _) => vec![
            puzzle.title.clone(),
            format!("Shots {shots_fired} · Par {}", puzzle.par),
            format!("Targets left {}", world.enemies_of(0).count()),
        ],
        (_, Mode::Tournament) => vec![format!("Round {} of {}", world.round, world.setup.rounds)],
        (_, Mode::Practice) => vec!["Practice".to_owned()],
        _ => Vec::new(),
    };
    let listed = if world.setup.puzzle.is_some() {
        0
    } else {
        world.tanks.len()
    };
    let height = (headings.len() + listed) as i32 * ROSTER_ROW + 8;
    let panel = area.left(ROSTER_WIDTH).top(height);
    canvas.panel(panel);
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

/// Money, fuel and items, in the bottom left corner of `area`.
pub fn draw_supplies(
    canvas: &mut Canvas,
    assets: &mut Assets,
    hud: &Hud,
    area: Rect,
    buttons: &mut Buttons,
) {
    let tank = &hud.world.tanks[hud.world.active_tank];
    let item = |name, count: u32, key: &str, item| {
        (count > 0).then(|| (name, format!("{count} {key}"), Some(HudButton::Use(item))))
    };
    let is_tournament = hud.world.setup.mode == Mode::Tournament;
    let lines = [
        item("shield", tank.shields, &hud.keys.shield, Item::Shield),
        item("repair", tank.repairs, &hud.keys.repair, Item::Repair),
        (tank.fuel > 0.0).then(|| ("fuel", format!("{:.0} m", tank.fuel.ceil()), None)),
        is_tournament.then(|| ("money", format!("${}", tank.money), None)),
    ];
    let lines: Vec<_> = lines
        .into_iter()
        .flatten()
        .filter(|_| hud.is_in_control)
        .collect();
    let Some(widest) = lines.iter().map(|(_, words, _)| prompt_width(words)).max() else {
        return;
    };
    let panel = area
        .left(widest + 29)
        .bottom(lines.len() as i32 * SUPPLY_ROW + 6);
    canvas.panel(panel);
    let mut inside = panel.inset(4, 3);
    for (name, words, button) in lines {
        let mut row = inside.cut_top(SUPPLY_ROW);
        if let Some(button) = button {
            buttons.add(canvas, row, button);
        }
        canvas.icon(row.cut_left(20).left(16).top(16), &icon(assets, name));
        canvas.prompt(row, &words, color::TEXT);
    }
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
        let mut panel = area.cut_top(27).top(24).right(96);
        canvas.panel(panel);
        panel = panel.inset(4, 4);
        canvas.icon(panel.cut_left(16), &icon(assets, "wind"));
        let middle = panel.cut_left(22).centre().as_vec2();
        let direction = on_screen(hud.camera, wind.normalize());
        canvas.line(middle - direction * 8.0, middle, color::COOL);
        draw_arrow(canvas, middle + direction * 9.0, direction, color::COOL);
        canvas.text(
            panel,
            &format!("{:.1} m/s²", wind.length()),
            Pen::new(color::TEXT).right(),
        );
    }
    let keys = hud.keys;
    for (key, label, button) in [
        (&keys.camera, "Camera", HudButton::SwitchCamera),
        (&keys.pause, "Menu", HudButton::Pause),
    ] {
        let words = format!("{label} {key}");
        let place = area.cut_top(14).right(prompt_width(&words));
        canvas.prompt(place, &words, color::QUIET);
        buttons.add(canvas, place, button);
    }
}

/// A few lines in a box at the top of `area`, between the roster and the map.
pub fn draw_hint(canvas: &mut Canvas, hint: &str, area: Rect) {
    const PADDING: i32 = 7;
    let column = area.inset(ROSTER_WIDTH + 4, 0);
    let lines = font::wrap(hint, column.width - 2 * PADDING);
    let Some(width) = lines.iter().map(|line| prompt_width(line)).max() else {
        return;
    };
    let height = lines.len() as i32 * (font::LINE_HEIGHT + 1) + PADDING;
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
