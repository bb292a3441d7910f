//! The HUD of a turn-based match.
//!
//! ```text
//! roster           a hint         overhead map
//!                                 wind, buttons
//!          markers over tanks and at the edges
//! a rival's words
//! supplies                        last shot, advice
//!          whose turn
//!          angle  direction  power  life  weapon  fire
//! ```

mod banner;
mod console;
pub mod dungeon;
mod floor_plan;
pub mod goal;
pub mod markers;
mod overhead;
mod panels;
mod peephole;
mod picker;
mod popups;
mod report;
mod speech;
mod style;

pub use banner::bank_color;
pub use floor_plan::FloorPlan;
use glam::Vec2;
use peephole::Peephole;
pub use popups::Popups;
pub use speech::{PORTRAIT_SIDE, Speech, draw_portrait};
use style::MARGIN;
pub use style::{describe, icon, player_color, player_name, team_letter};

use super::aiming::AimingAids;
use crate::assets::Assets;
use crate::render::Camera;
use crate::sim::{Aim, Item, TankIndex, WeaponIndex, World};
use crate::ui::{Canvas, Hotspots, Rect, color};

/// The keys as they are bound, written as `Canvas::prompt` takes them.
#[derive(Default)]
pub struct KeyCaps {
    pub pitch: String,
    pub yaw: String,
    pub power: String,
    pub fire: String,
    /// Empty if there is no fast-forward.
    pub fast_forward: String,
    pub weapons: String,
    pub shield: String,
    pub repair: String,
    pub camera: String,
    pub pause: String,
    /// The key that makes the advised change.
    pub advised: String,
    pub retry: String,
    pub hint: String,
}

/// Something on the HUD that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HudButton {
    Fire,
    FastForward,
    /// Steps the aim by this much, again and again while it is held.
    Adjust(Aim),
    /// Drives this way across the screen while it is held.
    Drive(Vec2),
    TogglePicker,
    Select(WeaponIndex),
    Use(Item),
    Retry,
    Hint,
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
    pub shows_picker: bool,
    /// Whether a puzzle offers its buttons, which a replay of one does not.
    pub offers_retry: bool,
    /// In interface pixels.
    pub pointer: Vec2,
    /// A line of advice, which may hold key caps.
    pub hint: &'a str,
    pub speech: &'a Speech,
}

impl Hud<'_> {
    pub fn draw(&self, canvas: &mut Canvas, assets: &mut Assets) -> Buttons {
        let mut buttons = Buttons::default();
        let mut area = canvas.bounds().inset(MARGIN, MARGIN);
        let console = area.cut_bottom(console::HEIGHT);
        let open = area;
        markers::draw_aids(canvas, self);
        console::draw(canvas, assets, self, console, &mut buttons);
        let others = (self.world.living_tanks())
            .filter(|(index, _)| self.is_in_control && *index != self.world.active_tank);
        let peepholes = Vec::from_iter(others.filter_map(|(_, tank)| {
            let place = markers::place_of_tank(canvas, self.camera, tank)?;
            Some(Peephole::keep(canvas, place))
        }));
        area.cut_bottom(MARGIN / 2);
        // What hangs from the top must not squeeze what stands at the bottom.
        let (mut left, mut bottom) = (area, area);
        panels::draw_roster(canvas, self, &mut left, &mut buttons);
        let supplies_height = panels::draw_supplies(canvas, assets, self, area, &mut buttons);
        left.cut_bottom(supplies_height);
        self.speech.draw(canvas, assets, self.world, left);
        panels::draw_hint(canvas, self.hint, &mut area);
        let map = self.shows_map.then(|| overhead::draw(canvas, self, area));
        if !self.shows_picker {
            report::draw_last_shot(canvas, self, &mut bottom);
            report::draw_warning(canvas, self, &mut bottom);
        }
        // The wind and the buttons go under the map, or beside it if the report has taken that room.
        match map {
            Some(map) if map.end_y() + panels::corner_height(self.world) > bottom.end_y() => {
                area.cut_right(map.width + 4)
            }
            Some(map) => area.cut_top(map.height + 3),
            None => area,
        };
        panels::draw_corner(canvas, assets, self, area, &mut buttons);
        if self.shows_picker {
            picker::draw(canvas, assets, self, &mut bottom, &mut buttons);
            report::draw_warning(canvas, self, &mut bottom);
        } else {
            peepholes.into_iter().for_each(|it| it.open(canvas));
        }
        markers::draw_tanks(canvas, self, open);
        buttons
    }

    /// Makes a place clickable, and lights it while the pointer is over it. Returns whether it is.
    fn add_button(
        &self,
        canvas: &mut Canvas,
        place: Rect,
        button: HudButton,
        buttons: &mut Buttons,
    ) -> bool {
        buttons.add(canvas, place, button);
        let is_hovered = place.contains(self.pointer);
        if is_hovered {
            canvas.tint(place, color::COOL, 0.25);
        }
        is_hovered
    }
}
