//! The tank's clockwork, and the nursery's clock.

use super::{glockenspiel, ratchet};
use crate::kit::Kit;
use crate::sources::{GOBLET, PLANK, Shape, TINE, bubble, series, thump};
use crate::wave::wobble;

pub fn make(kit: &mut Kit) {
    kit.looped("turret_turn", 0.36, |d, span| {
        ratchet(d, 8, span / 8.0, 850.0)
    });
    kit.looped("turret_tilt", 0.3, |d, span| {
        ratchet(d, 10, span / 10.0, 1600.0)
    });
    kit.once("turret_stop", |_| PLANK.struck(520.0, 0.06));
    kit.looped("power", 0.3, |_, span| {
        // A roll on one tooth of a music box.
        series(6, span / 6.0, |_| TINE.struck(440.0, 0.2))
    });
    kit.looped("engine", 0.4, |d, span| {
        let gears = Shape::Saw.glide(span, |time| 135.0 * wobble(time, 5.0, 0.04));
        gears.band(800.0, 2.5).low(2000.0).level(0.5) + ratchet(d, 12, span / 12.0, 600.0) * 0.6
    });
    kit.once("shield_up", |_| {
        series(7, 0.055, |along| bubble(350.0 + 900.0 * along))
    });
    kit.once("shield_hit", |_| {
        // A beach ball.
        thump(330.0, 180.0, 0.25) + GOBLET.struck(590.0, 0.35) * 0.5
    });
    kit.once("repair", |d| {
        ratchet(d, 8, 0.03, 1200.0) + glockenspiel("G6", 0.1).at(0.27)
    });
    kit.looped("room_tone", 2.0, |d, span| {
        // The nursery clock.
        let clock = PLANK.struck(620.0, 0.06).at(0.2) + PLANK.struck(470.0, 0.07).at(1.2);
        clock.low(2000.0) + d.noise(span).low(220.0).level(0.2)
    });
}
