//! The icons, colours and names that every HUD and menu gives to the same things.

use std::sync::Arc;

use crate::assets::Assets;
use crate::render::Texture;
use crate::sim::{TankIndex, World};
use crate::ui::{Color, color};

/// The gap between the HUD and the edge of the screen.
pub const MARGIN: i32 = 6;
/// Marks enemies in the dungeon. It matches their shots.
pub const HOSTILE: Color = 0xff_4a_a0;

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

/// A player's name, followed by their team's letter if they have one.
pub fn player_name(world: &World, tank: TankIndex) -> String {
    let player = world.player(tank);
    match player.team {
        Some(team) => format!("{} ({})", player.name, team_letter(team)),
        None => player.name.clone(),
    }
}

/// Teams are numbered from 1.
pub fn team_letter(team: u8) -> char {
    char::from(b'A' + team.wrapping_sub(1) % 26)
}

pub fn life_share(world: &World, tank: TankIndex) -> f32 {
    world.tanks[tank].life / world.rules.tuning.tank.life
}

pub fn life_color(share: f32) -> Color {
    match share {
        0.6.. => color::GOOD,
        0.3.. => color::AMBER,
        _ => color::BAD,
    }
}
