//! The interface and the verdicts.

use super::{burst, glockenspiel, jingle_bell, kazoo, xylophone};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::{GOBLET, series};
use crate::wave::{slide, wobble};

pub fn make(kit: &mut Kit) {
    kit.once("menu_move", |_| xylophone("G5", 0.1).choke(0.12));
    kit.once("menu_select", |_| xylophone("C5 G5 C6", 0.045));
    kit.once("menu_back", |_| xylophone("G4 C4", 0.06));
    kit.once("menu_refuse", |_| {
        play("Eb3 . C3 -", 0.07, |hertz, held| kazoo(held, |_| hertz))
    });
    kit.once("turn", |_| {
        // A bicycle's bell.
        series(3, 0.05, |_| GOBLET.struck(1760.0, 0.45))
    });
    kit.once("money", |d| {
        d.debris(0.14, 5, jingle_bell) * 0.7 + glockenspiel("C7", 0.1).at(0.08)
    });
    kit.once("star", |_| glockenspiel("G6 C7+E6", 0.07));
    kit.once("victory", |d| {
        let tune = "G4 C5 E5 G5 - E5 G5+E5+C5 - - -";
        let band = play(tune, 0.11, |hertz, held| kazoo(held, |_| hertz / 2.0));
        band.level(1.0) + xylophone(tune, 0.11) * 0.3 + burst(d, 0.15).at(0.66) * 0.5
    });
    kit.once("defeat", |_| {
        play("G3 - F#3 - F3 - E3 - - - -", 0.12, |hertz, held| {
            let sob =
                |time| slide(hertz, hertz * 0.95, held)(time) * wobble(time, 6.0, 0.03 * held);
            kazoo(held, sob).release(held / 2.0).low(2200.0)
        })
    });
}
