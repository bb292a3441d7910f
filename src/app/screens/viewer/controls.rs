//! The viewer's buttons and its bar, in the gap that the HUD leaves between its corners.

use glam::{IVec2, Vec2};

use super::seeker::ReplaySeeker;
use crate::app::actions::KeyAction;
use crate::app::views::{Edge, GameView};
use crate::ui::{Canvas, Hotspots, Pen, Rect, color};

/// What the HUD takes up at each side.
const SIDE_ROOM: i32 = 144;
const BOTTOM_ROOM: i32 = 66;
const NARROWEST: i32 = 192;
const WIDEST: i32 = 260;
const HEIGHT: i32 = 32;
const LINE_HEIGHT: i32 = 18;
const BUTTON_WIDTH: i32 = 18;

/// Where its parts were last drawn, in real pixels.
#[derive(Default)]
pub struct ReplayControls {
    buttons: Hotspots<KeyAction>,
    bar: Rect,
}

impl ReplayControls {
    pub fn button_at(&self, pointer: Vec2) -> Option<KeyAction> {
        self.buttons.at(pointer)
    }

    /// How far along the bar the pointer is, if it is on it.
    pub fn share_at(&self, pointer: Vec2) -> Option<f32> {
        let along = (pointer.x - self.bar.x as f32) / self.bar.width as f32;
        self.bar.contains(pointer).then_some(along)
    }

    /// Returns the place for a line of text next to it.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        seeker: &ReplaySeeker,
        view: &dyn GameView,
        is_playing: bool,
        speed: f32,
    ) -> Rect {
        let mut gap = canvas.bounds().inset(SIDE_ROOM, 6);
        let (panel, line) = match view.free_edge() {
            // A narrow screen has no gap between the corners, so it goes above the instruments.
            _ if gap.width < NARROWEST => {
                gap = canvas.bounds().inset(6, BOTTOM_ROOM);
                (
                    gap.cut_bottom(HEIGHT).left(NARROWEST),
                    gap.bottom(LINE_HEIGHT).left(NARROWEST),
                )
            }
            Edge::Bottom => (gap.cut_bottom(HEIGHT), gap.bottom(LINE_HEIGHT)),
            Edge::Top => (gap.cut_top(HEIGHT), gap.top(LINE_HEIGHT)),
        };
        let panel = panel.middle(WIDEST, HEIGHT);
        canvas.claimed_panel(panel, color::AMBER);
        let mut row = panel.inset(7, 3);
        let bar = row.cut_bottom(11);
        canvas.gauge(
            bar.middle(bar.width, 4),
            seeker.share_played(),
            color::AMBER,
        );
        self.bar = bar.scaled(canvas.scale());

        self.buttons = Hotspots::default();
        let speed = format!("{speed}×");
        for (action, sign, width) in [
            (KeyAction::SkipBack, "◀◀", BUTTON_WIDTH),
            (KeyAction::PlayOrPause, "▶", BUTTON_WIDTH),
            (KeyAction::SkipForward, "▶▶", BUTTON_WIDTH),
            (KeyAction::Slower, "▼", BUTTON_WIDTH / 2 + 2),
            (KeyAction::Faster, &speed, BUTTON_WIDTH * 2),
            (KeyAction::Faster, "▲", BUTTON_WIDTH / 2 + 2),
        ] {
            let place = row.cut_left(width);
            self.buttons.add(canvas, place, action);
            if action == KeyAction::PlayOrPause && is_playing {
                for aside in [-2, 2] {
                    let stroke = Rect::around(place.centre() + IVec2::X * aside, 2, 7);
                    canvas.fill(stroke, color::TEXT);
                }
            } else {
                canvas.text(place, sign, Pen::new(color::TEXT).centred());
            }
        }
        let place = view.progress(seeker.world(), seeker.playback.last_turn());
        canvas.text(row, &place, Pen::new(color::AMBER).right());
        line
    }
}
