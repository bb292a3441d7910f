//! What is written over a turn-based match.
//!
//! ```text
//! roster           a hint         overhead map
//!                                 wind, buttons
//!          markers over tanks and at the edges
//! supplies
//!          whose turn        last shot
//!          pitch  yaw  power  life  weapon  fire
//! ```

mod banner;
mod console;
pub mod dungeon;
pub mod markers;
mod overhead;
mod panels;
mod popups;

use std::sync::Arc;

use glam::Vec2;
pub use popups::Popups;

use super::aiming::LastShot;
use crate::assets::Assets;
use crate::render::{Camera, Texture};
use crate::sim::{Item, TankIndex, World};
use crate::ui::{Canvas, Color, Hotspots, color};

const MARGIN: i32 = 6;

/// The keys as they are bound, written as `Canvas::prompt` takes them.
#[derive(Default)]
pub struct KeyCaps {
    pub pitch: String,
    pub yaw: String,
    pub power: String,
    pub fire: String,
    pub fast_forward: String,
    pub weapons: String,
    pub shield: String,
    pub repair: String,
    pub camera: String,
    pub pause: String,
}

/// Something on the HUD that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HudButton {
    Fire,
    FastForward,
    NextWeapon,
    Use(Item),
    SwitchCamera,
    Pause,
}

pub type Buttons = Hotspots<HudButton>;

pub struct Hud<'a> {
    pub world: &'a World,
    pub tick_fraction: f32,
    pub camera: &'a Camera,
    pub keys: &'a KeyCaps,
    /// Whether the tank whose turn it is obeys the keys now.
    pub is_in_control: bool,
    pub last_shot: Option<&'a LastShot>,
    pub shows_map: bool,
    /// A line of advice, which may hold key caps.
    pub hint: &'a str,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, assets: &mut Assets) -> Buttons {
        let mut buttons = Buttons::default();
        let mut area = canvas.bounds().inset(MARGIN, MARGIN);
        let console = area.cut_bottom(console::HEIGHT);
        if let Some(shot) = self.last_shot {
            markers::draw_last_shot(canvas, self.camera, shot);
        }
        markers::draw_tanks(canvas, self, area);
        console::draw(canvas, assets, self, console, &mut buttons);
        panels::draw_hint(canvas, self.hint, area);
        area.cut_bottom(MARGIN / 2);
        panels::draw_roster(canvas, self.world, area);
        panels::draw_supplies(canvas, assets, self, area, &mut buttons);
        if self.shows_map {
            let height = overhead::draw(canvas, self, area);
            area.cut_top(height + 3);
        }
        panels::draw_corner(canvas, assets, self, area, &mut buttons);
        buttons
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

/// With the letter of their team, if they are in one.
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

fn life_share(world: &World, tank: TankIndex) -> f32 {
    world.tanks[tank].life / world.rules.tuning.tank.life
}

fn life_color(share: f32) -> Color {
    match share {
        0.6.. => color::GOOD,
        0.3.. => color::AMBER,
        _ => color::BAD,
    }
}

/// A level direction as an arrow on the screen, where up is the way that the camera faces.
fn on_screen(camera: &Camera, direction: Vec2) -> Vec2 {
    Vec2::from_angle(camera.yaw).rotate(direction)
}
