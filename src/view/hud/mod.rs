//! The HUD of a turn-based match.
//!
//! ```text
//! roster           a hint         overhead map
//!                                 wind, buttons
//!          markers over tanks and at the edges
//! supplies                        last shot, advice
//!          whose turn
//!          pitch  yaw  power  life  weapon  fire
//! ```

mod banner;
mod console;
pub mod dungeon;
mod floor_plan;
pub mod markers;
mod overhead;
mod panels;
mod popups;
mod report;
mod style;

pub use floor_plan::FloorPlan;
pub use popups::Popups;
use style::MARGIN;
pub use style::{icon, player_color, player_name, team_letter};

use super::aiming::AimingAids;
use crate::assets::Assets;
use crate::render::Camera;
use crate::sim::{Item, TankIndex, World};
use crate::ui::{Canvas, Hotspots};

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
    /// The key that makes the advised change.
    pub advised: String,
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
    /// The tank whose allies and enemies are marked as such.
    pub viewer: TankIndex,
    pub aids: &'a AimingAids,
    pub floor_plan: &'a FloorPlan,
    pub shows_map: bool,
    /// A line of advice, which may hold key caps.
    pub hint: &'a str,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, assets: &mut Assets) -> Buttons {
        let mut buttons = Buttons::default();
        let mut area = canvas.bounds().inset(MARGIN, MARGIN);
        let console = area.cut_bottom(console::HEIGHT);
        let open = area;
        markers::draw_aids(canvas, self);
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
        report::draw(canvas, self, area);
        markers::draw_tanks(canvas, self, open);
        buttons
    }
}
