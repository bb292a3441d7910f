//! The HUD of the dungeon.
//!
//! ```text
//! score, floor    bosses, or a locked room    map
//! keys, spares
//!        life bars, scores and warnings in the room
//! its upgrades                        its upgrades
//! first tank           a hint          second tank
//! ```

mod map;
mod marks;
mod messages;
mod status;

use glam::{IVec2, Vec2};
pub use messages::HudMessages;

use super::style::{BACKING_OPACITY, HOSTILE, MARGIN, icon, life_color, life_share, player_color};
use super::{Buttons, HudButton, KeyCaps};
use crate::assets::Assets;
use crate::sim::{TankIndex, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font, prompt_width};
use crate::view::camera::Panes;

const ICON: i32 = 16;
const TANK_PANEL: IVec2 = IVec2::new(150, 42);
const SCORE_PANEL: IVec2 = IVec2::new(112, 56);
const HINT_HEIGHT: i32 = 18;

pub struct DungeonHud<'a> {
    pub world: &'a World,
    pub tick_fraction: f32,
    pub panes: &'a Panes,
    pub messages: &'a HudMessages,
    /// Of each kind of enemy.
    pub colors: &'a [Color],
    /// The tank round which a large floor's map is shown.
    pub viewpoint: TankIndex,
    /// Where to draw cross-hairs.
    pub sight: Option<Vec2>,
    pub keys: &'a KeyCaps,
    pub shows_map: bool,
    /// Whether the picture's rim may flash at a hit.
    pub flashes: bool,
    /// Lines of advice, which may hold key caps.
    pub hint: &'a str,
}

impl DungeonHud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, assets: &mut Assets) -> Buttons {
        let mut area = canvas.bounds().inset(MARGIN, MARGIN);
        self.draw_seam(canvas);
        self.draw_marks(canvas, area);
        self.draw_score(canvas, assets, area);
        let map_width = match self.shows_map {
            true => map::draw(canvas, self.world, self.colors, self.viewpoint, area),
            false => 0,
        };
        // After the map, or the name of an enemy in that corner would be lost.
        self.messages.draw(canvas, self.panes, self.flashes);
        if let Some(at) = self.sight {
            draw_crosshair(canvas, at.as_ivec2());
        }
        let bottom = area.cut_bottom(TANK_PANEL.y);
        let panels = [bottom.left(TANK_PANEL.x), bottom.right(TANK_PANEL.x)];
        for (tank, panel) in (0..self.world.tanks.len()).zip(panels) {
            self.draw_tank(canvas, assets, tank, panel);
            draw_upgrades(canvas, assets, self.world, tank, panel.moved(0, -ICON - 1));
        }
        let has_upgrades =
            (0..self.world.tanks.len()).any(|tank| !self.world.dungeon.upgrades(tank).is_empty());
        area.cut_bottom(if has_upgrades { ICON + 2 } else { 2 });
        let mut beside = bottom;
        beside.cut_left(TANK_PANEL.x + 2);
        beside.cut_right((self.world.tanks.len() as i32 - 1) * (TANK_PANEL.x + 2));
        self.draw_hint(canvas, beside, area);
        status::draw(
            canvas,
            self.world,
            self.panes,
            area.inset(map_width.max(SCORE_PANEL.x) + 4, 0),
        );
        self.draw_badges(canvas);
        let mut buttons = Buttons::default();
        area.cut_top(SCORE_PANEL.y + 2);
        for (key, label, button) in [
            (&self.keys.camera, "Camera", HudButton::SwitchCamera),
            (&self.keys.pause, "Menu", HudButton::Pause),
        ] {
            let words = format!("{key} {label}");
            let place = area.cut_top(14).left(prompt_width(&words));
            canvas.tint(place.inset(-2, 0), color::PANEL, BACKING_OPACITY);
            canvas.prompt(place, &words, color::QUIET);
            buttons.add(canvas, place, button);
        }
        // Last, since in a small window it reaches the map and the buttons.
        self.messages.draw_banner(canvas, self.flashes);
        buttons
    }

    /// Beside the tanks' panels, out of the fight. Key caps, or a narrow window, put it above them.
    fn draw_hint(&self, canvas: &mut Canvas, beside: Rect, above: Rect) {
        const MIN_WIDTH: i32 = 150;
        let (area, height) = match beside.width >= MIN_WIDTH && !self.hint.contains('[') {
            true => (beside, font::LINE_HEIGHT + 1),
            false => (above, HINT_HEIGHT),
        };
        let lines = (self.hint.lines()).flat_map(|line| wrap_hint(line, area.width - 12));
        for (row, line) in (0..).zip(lines.rev()) {
            let place = (area.bottom(height).moved(0, -row * height))
                .middle(prompt_width(line) + 12, height);
            canvas.claim(place);
            canvas.tint(place, color::INK, 0.65);
            canvas.centred_prompt(place, line, color::TEXT);
        }
    }

    /// The line between two players' views. It widens as they part, and takes each one's colour.
    fn draw_seam(&self, canvas: &mut Canvas) {
        const MAX_HALF_WIDTH: f32 = 3.0;
        let Some((_, seam)) = self.panes.second else {
            return;
        };
        let size = canvas.size();
        let (middle, along) = (
            size / 2.0 + seam.point * size.y,
            seam.normal.perp() * size.length(),
        );
        let half = (0.5 + self.panes.apart().length() / 2.0).min(MAX_HALF_WIDTH);
        let mut stripe = |from: f32, to: f32, color| {
            let [near, far] = [from, to].map(|pixels| middle + seam.normal * pixels);
            canvas.polygon(
                &[near - along, near + along, far + along, far - along],
                color,
            );
        };
        stripe(-half, half, color::INK);
        if half == MAX_HALF_WIDTH {
            stripe(-half, 1.0 - half, player_color(self.world, 0));
            stripe(
                half - 1.0,
                half,
                player_color(self.world, self.world.tanks.len() - 1),
            );
        }
    }

    fn draw_score(&self, canvas: &mut Canvas, assets: &mut Assets, area: Rect) {
        let dungeon = &self.world.dungeon;
        let panel = area.left(SCORE_PANEL.x).top(SCORE_PANEL.y);
        canvas.claimed_panel(panel, color::STEEL);
        let mut inside = panel.inset(6, 3);
        canvas.text(
            inside.cut_top(20),
            &dungeon.score.to_string(),
            Pen::new(color::AMBER).size(2),
        );
        let floor = format!("Floor {}", self.world.setup.floor);
        canvas.text(
            inside.cut_top(font::LINE_HEIGHT),
            &floor,
            Pen::new(color::QUIET),
        );
        let mut row = inside.bottom(ICON);
        canvas.icon(row.cut_left(ICON), &icon(assets, "key"));
        let color = if dungeon.keys > 0 {
            color::AMBER
        } else {
            color::DISABLED
        };
        canvas.text(
            row.cut_left(24).inset(2, 0),
            &dungeon.keys.to_string(),
            Pen::new(color),
        );
        let color = if dungeon.spares > 0 {
            color::TEXT
        } else {
            color::BAD
        };
        canvas.text(
            row,
            &format!("Lives {}", dungeon.spares),
            Pen::new(color).right(),
        );
    }

    fn draw_tank(&self, canvas: &mut Canvas, assets: &mut Assets, index: TankIndex, panel: Rect) {
        let (world, tank) = (self.world, &self.world.tanks[index]);
        canvas.claimed_panel(panel, player_color(world, index));
        let mut inside = panel.inset(6, 4);
        let (mut upper, mut lower) = (inside.cut_top(ICON), inside.bottom(ICON));
        canvas.badge(
            upper.cut_left(ICON).centre(),
            index,
            player_color(world, index),
            1,
        );
        if !tank.is_alive() {
            let words = if world.dungeon.spares > 0 {
                "Back in a moment"
            } else {
                "Destroyed"
            };
            canvas.text(upper.inset(3, 0), words, Pen::new(color::BAD));
            return;
        }
        let share = life_share(world, index);
        canvas.text(
            upper.cut_right(24),
            &tank.life.ceil().to_string(),
            Pen::new(life_color(share)).right(),
        );
        canvas.gauge(upper.inset(3, 4), share, life_color(share));

        let weapon = &world.rules.weapons[tank.weapon];
        canvas.icon(lower.cut_left(ICON), &icon(assets, &weapon.name));
        let readiness = world.dungeon.cannon_readiness(index);
        let color = if readiness < 1.0 {
            color::DISABLED
        } else {
            color::COOL
        };
        let gauges = lower.cut_right(40).inset(1, 3);
        canvas.gauge(gauges.top(4), readiness, color);
        let driver = &world.dungeon.drivers[index];
        canvas.gauge(
            gauges.bottom(3),
            driver.heat,
            marks::heat_color(driver.is_overheated),
        );
        let shots =
            tank.ammunition[tank.weapon].map_or(String::new(), |shots| format!(" ×{shots}"));
        canvas.text(
            lower.inset(3, 0),
            &format!("{}{shots}", weapon.title),
            Pen::new(color::TEXT),
        );
    }
}

/// For each kind of enemy.
pub fn enemy_colors(assets: &mut Assets, world: &World) -> Vec<Color> {
    let colors = assets.enemy_colors(&world.dungeon.rules).into_iter();
    colors
        .map(|own| own.map_or(HOSTILE, color::from_shares))
        .collect()
}

/// A tank's upgrades in a row, each once, with a pip for each more of it.
pub fn draw_upgrades(
    canvas: &mut Canvas,
    assets: &mut Assets,
    world: &World,
    tank: TankIndex,
    area: Rect,
) {
    let held = world.dungeon.upgrades(tank);
    let firsts = held
        .iter()
        .enumerate()
        .filter(|(place, own)| !held[..*place].contains(own));
    // A long row overlaps, like a hand of cards.
    let step = ((area.width - ICON) / (firsts.clone().count() as i32 - 1).max(1)).min(ICON);
    for (column, (_, &upgrade)) in (0..).zip(firsts) {
        let place = area.left(ICON).top(ICON).moved(column * step, 0);
        canvas.claim(place);
        canvas.icon(
            place,
            &icon(assets, &world.dungeon.rules.upgrades[upgrade].name),
        );
        for more in 1..held.iter().filter(|&&own| own == upgrade).count().min(5) as i32 {
            let pip = place.bottom(2).left(2).moved(3 * more - 2, -1);
            canvas.fill(pip.inset(-1, -1), color::INK);
            canvas.fill(pip, color::WHITE);
        }
    }
}

/// A line with key caps is short, and must not be broken inside one.
fn wrap_hint(line: &str, width: i32) -> Vec<&str> {
    if line.contains('[') {
        vec![line]
    } else {
        font::wrap(line, width)
    }
}

fn draw_crosshair(canvas: &mut Canvas, at: IVec2) {
    for (grown, color) in [(2, color::INK), (0, color::TEXT)] {
        for way in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let size = way.abs() * 4 + 1 + grown;
            canvas.fill(Rect::around(at + way * 6, size.x, size.y), color);
        }
    }
}
