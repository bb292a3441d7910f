//! Every sound but the weapons, the materials and the music.

use super::{
    boing, brick, burst, click, cork, glockenspiel, jingle_bell, kazoo, ratchet, slide_whistle,
    squeak, xylophone,
};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::{GOBLET, PLANK, Shape, TINE, bubble, series, thump};
use crate::wave::{slide, wobble};

pub fn make(kit: &mut Kit) {
    signals(kit);
    machines(kit);
    dungeon(kit);
}

/// The interface and the verdicts.
fn signals(kit: &mut Kit) {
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
    kit.once("money", |rng| {
        rng.debris(0.14, 5, jingle_bell) * 0.7 + glockenspiel("C7", 0.1).at(0.08)
    });
    kit.once("star", |_| glockenspiel("G6 C7+E6", 0.07));
    kit.once("feat", |_| {
        xylophone("C5 E5 G5 C6+E6", 0.06) + glockenspiel("C7", 0.1).at(0.18) * 0.5
    });
    kit.once("slow_motion", |_| {
        kazoo(0.8, slide(330.0, 80.0, 0.8)).release(0.4).low(1200.0)
    });
    kit.once("victory", |rng| {
        let tune = "G4 C5 E5 G5 - E5 G5+E5+C5 - - -";
        let band = play(tune, 0.11, |hertz, held| kazoo(held, |_| hertz / 2.0));
        band.level(1.0) + xylophone(tune, 0.11) * 0.3 + burst(rng, 0.15).at(0.66) * 0.5
    });
    kit.once("defeat", |_| {
        play("G3 - F#3 - F3 - E3 - - - -", 0.12, |hertz, held| {
            let sob =
                |time| slide(hertz, hertz * 0.95, held)(time) * wobble(time, 6.0, 0.03 * held);
            kazoo(held, sob).release(held / 2.0).low(2200.0)
        })
    });
}

/// The tank's clockwork, and the nursery's clock.
fn machines(kit: &mut Kit) {
    kit.looped("turret_turn", 0.36, |rng, span| {
        ratchet(rng, 8, span / 8.0, 850.0)
    });
    kit.looped("turret_tilt", 0.3, |rng, span| {
        ratchet(rng, 10, span / 10.0, 1600.0)
    });
    kit.once("turret_stop", |_| PLANK.struck(520.0, 0.06));
    kit.looped("power", 0.3, |_, span| {
        // A roll on one tooth of a music box.
        series(6, span / 6.0, |_| TINE.struck(440.0, 0.2))
    });
    kit.looped("engine", 0.4, |rng, span| {
        let gears = Shape::Saw.glide(span, |time| 135.0 * wobble(time, 5.0, 0.04));
        gears.band(800.0, 2.5).low(2000.0).level(0.5) + ratchet(rng, 12, span / 12.0, 600.0) * 0.6
    });
    kit.once("shield_up", |_| {
        series(7, 0.055, |along| bubble(350.0 + 900.0 * along))
    });
    kit.once("shield_hit", |_| {
        // A beach ball.
        thump(330.0, 180.0, 0.25) + GOBLET.struck(590.0, 0.35) * 0.5
    });
    kit.once("repair", |rng| {
        ratchet(rng, 8, 0.03, 1200.0) + glockenspiel("G6", 0.1).at(0.27)
    });
    kit.looped("room_tone", 2.0, |rng, span| {
        // The nursery clock.
        let clock = PLANK.struck(620.0, 0.06).at(0.2) + PLANK.struck(470.0, 0.07).at(1.2);
        clock.low(2000.0) + rng.noise(span).low(220.0).level(0.2)
    });
}

/// The dungeon's enemies, doors and prizes.
fn dungeon(kit: &mut Kit) {
    kit.once("gun", |rng| {
        cork(rng, 880.0).choke(0.08) + burst(rng, 0.05) * 0.6
    });
    kit.once("enemy_shot", |_| boing(330.0, 0.22));
    kit.once("enemy_hit", |_| PLANK.struck(660.0, 0.09));
    kit.once("enemy_death", |rng| {
        squeak(1150.0, 0.16) + burst(rng, 0.12).at(0.1) + rng.debris(0.2, 5, brick).at(0.15) * 0.4
    });
    kit.once("generator", |rng| {
        // A jack-in-the-box.
        ratchet(rng, 4, 0.045, 900.0) * 0.6 + boing(196.0, 0.35).at(0.18)
    });
    kit.once("boss", |rng| {
        // The growler in a teddy bear.
        let growl = |hertz: f32| kazoo(0.9, move |time| hertz * wobble(time, 0.6, 0.35));
        let growls = (growl(62.0) + growl(66.0)).rough(rng, 25.0, 0.4);
        growls.attack(0.1).release(0.4).low(1600.0)
    });
    kit.once("door", |rng| {
        let hinge = Shape::Pulse(0.05).glide(0.36, slide(45.0, 170.0, 0.36));
        let creak = hinge.swell().formants(&[(780.0, 1.0), (1650.0, 0.7)], 12.0);
        click(rng, 1000.0) + creak.level(0.8).at(0.04) + PLANK.struck(220.0, 0.15).at(0.4)
    });
    kit.once("key", |rng| rng.patter(0.2, 7, jingle_bell));
    kit.once("pickup", |_| bubble(520.0) + xylophone(". C6", 0.06) * 0.7);
    kit.once("treasure", |_| glockenspiel("C6 E6 G6 C7 E7", 0.045));
    kit.once("checkpoint", |_| {
        play("G5 E5 C6", 0.12, |hertz, _| TINE.struck(hertz, 0.6))
    });
    kit.once("exit", |rng| {
        slide_whistle(rng, 400.0, 1570.0, 0.45) * 0.6 + glockenspiel("C6+E6+G6", 0.1).at(0.42) * 0.5
    });
}
