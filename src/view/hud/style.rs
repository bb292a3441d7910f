//! The icons, colours and names that every HUD and menu gives to the same things.

use std::sync::Arc;

use crate::assets::Assets;
use crate::render::Texture;
use crate::sim::{Item, Rules, TankIndex, Ware, World};
use crate::ui::{Canvas, Color, color};

/// The gap between the HUD and the edge of the screen.
pub const MARGIN: i32 = 6;
/// Of the dark strip behind a button that has no panel.
pub const BACKING_OPACITY: f32 = 0.8;
/// Marks enemies in the dungeon. It matches their shots.
pub const HOSTILE: Color = 0xff_4a_a0;

/// On a narrow screen the HUD leaves out its ornaments.
pub fn is_narrow(canvas: &Canvas) -> bool {
    canvas.bounds().width < 512
}

/// A weapon's or an item's title, and what it does.
pub fn describe(rules: &Rules, ware: Ware) -> (&str, String) {
    let tuning = &rules.tuning;
    match ware {
        Ware::Weapon(weapon) => (
            &rules.weapons[weapon].title,
            rules.weapons[weapon].description.clone(),
        ),
        Ware::Item(Item::Shield) => (
            "Shield",
            format!(
                "Blocks {} damage. You still get to fire.",
                tuning.shield.amount
            ),
        ),
        Ware::Item(Item::Repair) => (
            "Repair",
            format!("Restores {} life, and puts out fire.", tuning.repair.amount),
        ),
        Ware::Fuel => (
            "Fuel",
            format!("Drives you {} m before you fire.", tuning.fuel.amount),
        ),
    }
}

/// The texture `icon_<name>`. A pack's new weapon may have none, and then looks like a shell.
pub fn icon(assets: &mut Assets, name: &str) -> Arc<Texture> {
    let name = format!("icon_{name}");
    let key = assets.texture(if assets.has_texture(&name) {
        &name
    } else {
        "icon_shell"
    });
    Arc::clone(&assets[key].frames[0])
}

/// A player's colour, lifted a little so that the darker ones read as text.
pub fn player_color(world: &World, tank: TankIndex) -> Color {
    color::mix(
        color::from_rgb(world.player(tank).color),
        color::WHITE,
        0.15,
    )
}

/// A player's name, followed by their team's letter if they have one. A campaign's sides need none.
pub fn player_name(world: &World, tank: TankIndex) -> String {
    let player = world.player(tank);
    match player.team.filter(|_| world.setup.campaign.is_none()) {
        Some(team) => format!("{} ({})", player.name, team_letter(team)),
        None => player.name.clone(),
    }
}

/// Teams are numbered from 1.
pub fn team_letter(team: u8) -> char {
    char::from(b'A' + team.wrapping_sub(1) % 26)
}

pub fn life_share(world: &World, tank: TankIndex) -> f32 {
    world.tanks[tank].life / world.full_life(tank).max(world.rules.tuning.tank.life)
}

pub fn life_color(share: f32) -> Color {
    match share {
        0.6.. => color::GOOD,
        0.3.. => color::AMBER,
        _ => color::BAD,
    }
}
