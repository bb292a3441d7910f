//! The dungeon's enemies, doors and prizes.

use super::{
    boing, brick, burst, click, cork, glockenspiel, jingle_bell, kazoo, ratchet, slide_whistle,
    squeak, xylophone,
};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::{PLANK, Shape, TINE, bubble};
use crate::wave::{slide, wobble};

pub fn make(kit: &mut Kit) {
    kit.once("gun", |d| cork(d, 880.0).choke(0.08) + burst(d, 0.05) * 0.6);
    kit.once("enemy_shot", |_| boing(330.0, 0.22));
    kit.once("enemy_hit", |_| PLANK.struck(660.0, 0.09));
    kit.once("enemy_death", |d| {
        squeak(1150.0, 0.16) + burst(d, 0.12).at(0.1) + d.debris(0.2, 5, brick).at(0.15) * 0.4
    });
    kit.once("generator", |d| {
        // A jack-in-the-box.
        ratchet(d, 4, 0.045, 900.0) * 0.6 + boing(196.0, 0.35).at(0.18)
    });
    kit.once("boss", |d| {
        // The growler in a teddy bear.
        let growl = |hertz: f32| kazoo(0.9, move |time| hertz * wobble(time, 0.6, 0.35));
        let growls = (growl(62.0) + growl(66.0)).rough(d, 25.0, 0.4);
        growls.attack(0.1).release(0.4).low(1600.0)
    });
    kit.once("door", |d| {
        let hinge = Shape::Pulse(0.05).glide(0.36, slide(45.0, 170.0, 0.36));
        let creak = hinge.swell().formants(&[(780.0, 1.0), (1650.0, 0.7)], 12.0);
        click(d, 1000.0) + creak.level(0.8).at(0.04) + PLANK.struck(220.0, 0.15).at(0.4)
    });
    kit.once("key", |d| d.patter(0.2, 7, jingle_bell));
    kit.once("pickup", |_| bubble(520.0) + xylophone(". C6", 0.06) * 0.7);
    kit.once("treasure", |_| glockenspiel("C6 E6 G6 C7 E7", 0.045));
    kit.once("checkpoint", |_| {
        play("G5 E5 C6", 0.12, |hertz, _| TINE.struck(hertz, 0.6))
    });
    kit.once("exit", |d| {
        slide_whistle(d, 400.0, 1570.0, 0.45) * 0.6 + glockenspiel("C6+E6+G6", 0.1).at(0.42) * 0.5
    });
}
