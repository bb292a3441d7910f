//! The dungeon: the machine gun, the machines that come for you, and what lies about.

use super::signals::{coin, latch};
use super::{blast, buzz, clank, horn, spark};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::{BAR, BELL, GOBLET, SeededRng, Shape, series, thump};
use crate::wave::{Pass, settle, slide, wobble};

pub fn make(kit: &mut Kit) {
    kit.once("gun", |d| {
        let bolt = clank(d, 680.0, 0.05).at(0.045) * 0.2;
        blast(d, 0.16) + thump(210.0, 75.0, 0.14) * 0.6 + bolt
    });
    kit.once("enemy_shot", |d| {
        let bolt = Shape::Saw.glide(0.3, settle(1700.0, 210.0, 0.16)).decay();
        let bolt = bolt.sweep(Pass::Low, settle(6000.0, 700.0, 0.2), 4.0);
        bolt.drive(2.0) + spark(d).level(0.6)
    });
    kit.once("enemy_hit", |d| {
        (clank(d, 430.0, 0.13) + thump(300.0, 140.0, 0.08) * 0.8).drive(2.0)
    });
    kit.once("enemy_death", |d| {
        let dying = |time| slide(760.0, 70.0, 0.45)(time) * wobble(time, 31.0, 0.12);
        let motor = Shape::Saw.glide(0.45, dying).release(0.35).low(2400.0);
        let parts = |d: &SeededRng| clank(d, d.pitch(500.0, 1300.0), 0.1);
        blast(d, 0.28) + motor * 0.35 + d.debris(0.4, 7, parts).at(0.1) * 0.3
    });
    kit.once("generator", |d| {
        let charge = Shape::Saw.glide(0.32, slide(55.0, 190.0, 0.32));
        let charge = charge.attack(0.2).release(0.03).low(900.0) + buzz(d, 0.32).swell() * 0.3;
        let steam = d.hiss(0.45).attack(0.02).band(3200.0, 1.2).level(0.45);
        charge * 0.7 + (clank(d, 170.0, 0.25) + steam).at(0.3)
    });
    kit.once("boss", |d| {
        // A throat of iron: clashing low reeds, through the resonances of an open mouth.
        let reed = |hertz: f32| {
            let pitch = |time: f32| hertz * (0.75 + 0.7 * time - 0.45 * time * time);
            Shape::Saw.glide(1.6, pitch)
        };
        let throat = reed(58.0) + reed(61.5) + reed(87.0) + d.noise(1.6) * 0.6;
        let throat = throat.rough(d, 38.0, 0.5).drive(3.0);
        let mouth = [(110.0, 0.7), (480.0, 1.0), (860.0, 0.8), (2300.0, 0.3)];
        let roar = throat.formants(&mouth, 4.0).low(3500.0);
        roar.attack(0.15).release(0.8).level(1.0) + clank(d, 70.0, 1.2) * 0.4
    });
    kit.once("door", |d| {
        let slab = d.noise(0.75).rough(d, 45.0, 0.8).swell();
        let slab = slab.formants(&[(120.0, 1.0), (340.0, 0.6), (900.0, 0.2)], 3.0);
        let chain = series(11, 0.058, |_| clank(d, d.pitch(560.0, 680.0), 0.06));
        let stop = clank(d, 105.0, 0.5) * 0.7 + thump(120.0, 50.0, 0.35) * 0.7;
        latch(d) + (slab.level(0.7) + chain * 0.2).at(0.08) + stop.at(0.76)
    });
    kit.once("key", |d| {
        let chime = play("D6 A6", 0.09, |hertz, _| BAR.struck(hertz, 0.55));
        d.patter(0.14, 6, coin) * 0.7 + chime.at(0.05) * 0.7
    });
    kit.once("pickup", |d| {
        let rise = Shape::Triangle
            .glide(0.2, slide(294.0, 880.0, 0.12))
            .swell();
        latch(d) + rise * 0.4 + latch(d).faster(1.3).at(0.13)
    });
    kit.once("treasure", |d| {
        let chime = play("D5 F#5 A5 D6", 0.055, |hertz, _| BAR.struck(hertz, 0.55));
        d.debris(0.45, 16, coin) * 0.6 + chime * 0.6
    });
    kit.once("checkpoint", |_| {
        play("D4 A4 D5", 0.12, |hertz, _| {
            GOBLET.struck(hertz, 1.1).attack(0.008)
        })
    });
    kit.once("exit", |d| {
        let call = play("D3 A3 D4 A4+D4+F#4 - - - -", 0.13, horn).level(1.0);
        let wind = d.noise(1.2).swell();
        let wind = wind.sweep(Pass::Band, slide(250.0, 3000.0, 1.2), 3.0);
        call + wind.level(0.3) + BELL.struck(587.3, 1.4).at(0.39) * 0.3
    });
}
