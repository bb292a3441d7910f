//! The weapon picker: everything that a tank holds, with what the chosen thing does.

use super::style::{describe, icon};
use super::{Buttons, Hud, HudButton};
use crate::assets::Assets;
use crate::sim::{Item, Ware};
use crate::ui::{Canvas, Pen, Rect, color, font};

const CELL_WIDTH: i32 = 26;
const CELL_HEIGHT: i32 = 32;
const PADDING: i32 = 6;
const MIN_WIDTH: i32 = 250;
/// For a title and two lines of description.
const TEXT_HEIGHT: i32 = 3 * font::LINE_HEIGHT + 2;

/// Takes its height off the bottom of `area`.
pub fn draw(
    canvas: &mut Canvas,
    assets: &mut Assets,
    hud: &Hud,
    area: &mut Rect,
    buttons: &mut Buttons,
) {
    let (rules, tank) = (&hud.world.rules, &hud.world.tanks[hud.world.active_tank]);
    let weapons =
        (0..rules.weapons.len()).map(|weapon| (Ware::Weapon(weapon), HudButton::Select(weapon)));
    let items = [Item::Shield, Item::Repair].map(|item| (Ware::Item(item), HudButton::Use(item)));
    let held: Vec<_> = weapons
        .chain(items)
        .filter(|(ware, _)| ware.owned_by(tank) != Some(0.0))
        .collect();

    let columns = ((area.width - 2 * PADDING) / CELL_WIDTH)
        .min(held.len() as i32)
        .max(1);
    let rows = held.chunks(columns as usize);
    let width = (columns * CELL_WIDTH).max(MIN_WIDTH) + 2 * PADDING;
    let height = rows.len() as i32 * CELL_HEIGHT + TEXT_HEIGHT + 2 * PADDING;
    let panel = area.cut_bottom(height).middle(width, height);
    area.cut_bottom(2);
    // It may lie over other panels, whose text must not show through.
    canvas.fill(panel.inset(2, 2), color::PANEL);
    canvas.claimed_panel(panel, color::AMBER);
    let mut inside = panel.inset(PADDING, PADDING);
    let mut text = inside.cut_top(TEXT_HEIGHT);

    let chosen = Ware::Weapon(tank.weapon);
    let mut described = chosen;
    for row in rows {
        let mut cells = inside
            .cut_top(CELL_HEIGHT)
            .middle(columns * CELL_WIDTH, CELL_HEIGHT);
        for &(ware, button) in row {
            let cell = cells.cut_left(CELL_WIDTH);
            let is_hovered = cell.contains(hud.pointer);
            if is_hovered {
                described = ware;
            }
            buttons.add(canvas, cell, button);
            let (rim, ground) = match (ware == chosen, is_hovered) {
                (true, _) => (color::AMBER, color::mix(color::PANEL, color::AMBER, 0.35)),
                (false, true) => (color::TEXT, color::STEEL),
                (false, false) => (color::STEEL, color::INK),
            };
            canvas.fill(cell.inset(1, 1), rim);
            canvas.fill(cell.inset(2, 2), ground);
            canvas.icon(cell.top(22).middle(16, 16), &icon(assets, ware.name(rules)));
            let count = ware
                .owned_by(tank)
                .map_or("∞".to_owned(), |count| count.to_string());
            canvas.text(cell.bottom(15), &count, Pen::new(color::TEXT).centred());
        }
    }
    let (title, description) = describe(rules, described);
    canvas.text(
        text.cut_top(font::LINE_HEIGHT),
        title,
        Pen::new(color::AMBER).centred(),
    );
    canvas.paragraph(text, &description, Pen::new(color::TEXT).centred());
}
