//! The sixteen materials. Hard ones are sums of their modes of vibration, and differ in where
//! those lie and how long they ring; soft ones are shaped noise; liquids are bubbles.

use super::{buzz, clank, pebble, spark};
use crate::kit::Kit;
use crate::materials::Arrangement;
use crate::sources::{BAR, GOBLET, PLANK, SeededRng, Shape, bubble, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

const ARRANGEMENT: Arrangement = Arrangement {
    debris_seconds: 0.55,
    debris_count: 26,
    tracks_seconds: 0.56,
    links: 7,
    link: |d| d.lump(700.0, 2400.0, 5, 0.05) * 0.16,
};

pub fn make(kit: &mut Kit) {
    masonry(kit);
    ringing(kit);
    soft(kit);
    liquid(kit);
}

/// The weight of the shell, under every knock.
fn thud(hertz: f32, level: f32) -> Wave {
    thump(hertz * 1.9, hertz, 0.16) * level
}

/// The instant of contact with something hard.
fn tick(d: &SeededRng, hertz: f32, level: f32) -> Wave {
    d.hiss(0.02).band(hertz, 0.7).low(9000.0).level(level)
}

fn masonry(kit: &mut Kit) {
    let stone = |d: &SeededRng| {
        let grit = d.hiss(0.16).rough(d, 400.0, 1.0).band(1900.0, 0.8);
        d.lump(260.0, 2400.0, 24, 0.11) + grit.level(0.6) + thud(95.0, 0.6)
    };
    ARRANGEMENT.add(kit, "stone", stone, pebble);

    let brick = |d: &SeededRng| {
        let scrape = d.hiss(0.22).rough(d, 180.0, 1.2).band(1100.0, 1.5);
        PLANK.struck(560.0, 0.15) + scrape.level(0.5) + thud(125.0, 0.4)
    };
    ARRANGEMENT.add(kit, "brick", brick, |d| {
        PLANK.struck(d.pitch(520.0, 1300.0), 0.06)
    });

    let tile = |d: &SeededRng| {
        let clink = d.lump(1250.0, 6000.0, 9, 0.24);
        clink.clone() + clink.at(0.045) * 0.3 + tick(d, 4500.0, 0.6) + thud(170.0, 0.25)
    };
    ARRANGEMENT.add(kit, "tile", tile, |d| d.lump(1900.0, 6500.0, 3, 0.09));
}

fn ringing(kit: &mut Kit) {
    let metal = |d: &SeededRng| clank(d, 205.0, 1.15) + thud(110.0, 0.2);
    ARRANGEMENT.add(kit, "metal", metal, |d| {
        BAR.struck(d.pitch(800.0, 2600.0), 0.22)
    });

    let wood = |d: &SeededRng| PLANK.struck(196.0, 0.24) + tick(d, 1800.0, 0.3);
    ARRANGEMENT.add(kit, "wood", wood, |d| {
        // Fibres let go one after another.
        let splinter = d.hiss(0.05).rough(d, 600.0, 2.0);
        let splinter = splinter.band(d.pitch(1200.0, 3600.0), 2.0).level(1.0);
        splinter + PLANK.struck(d.pitch(300.0, 700.0), 0.07) * 0.6
    });

    let glass = |d: &SeededRng| GOBLET.struck(1560.0, 0.75) + tick(d, 6000.0, 0.35);
    ARRANGEMENT.add(kit, "glass", glass, |d| {
        d.lump(2600.0, 11_000.0, 4, 0.2) + tick(d, 7000.0, 0.5)
    });

    // High waves run through a sheet of ice faster than low ones, so a knock arrives as a chirp.
    let chirp = |hertz: f32, seconds: f32| {
        let pitch = move |time: f32| hertz / (1.0 + 7.0 * time / seconds);
        Shape::Sine.glide(seconds, pitch).decay()
    };
    let ice = |d: &SeededRng| {
        let chirps = chirp(4200.0, 0.36) + chirp(3100.0, 0.3).at(0.035) * 0.45;
        chirps * 0.7 + d.lump(900.0, 5200.0, 12, 0.07) + tick(d, 5000.0, 0.6)
    };
    ARRANGEMENT.add(kit, "ice", ice, |d| {
        chirp(d.pitch(3000.0, 7500.0), 0.07) + spark(d).level(0.9)
    });

    let electric = |d: &SeededRng| {
        let discharge = Shape::Saw.glide(0.14, settle(3400.0, 260.0, 0.08)).decay();
        buzz(d, 0.5).decay().drive(2.5) + discharge * 0.5 + clank(d, 330.0, 0.14) * 0.6
    };
    ARRANGEMENT.add(kit, "electric", electric, |d| {
        spark(d).level(1.0) + buzz(d, 0.04).release(0.02) * d.between(0.0, 0.6)
    });
}

fn soft(kit: &mut Kit) {
    let clod = |d: &SeededRng| d.hiss(0.05).attack(0.002).band(d.pitch(300.0, 1100.0), 1.0);
    let dirt = |d: &SeededRng| {
        let crunch = d.hiss(0.24).rough(d, 260.0, 1.3).low(1100.0);
        thud(72.0, 0.8) + crunch.level(0.9) + d.debris(0.16, 5, clod).at(0.05) * 0.3
    };
    ARRANGEMENT.add(kit, "dirt", dirt, clod);

    let grains = |d: &SeededRng, seconds| {
        let grains = d.hiss(seconds).rough(d, 3000.0, 1.0).attack(seconds / 14.0);
        grains.band(4600.0, 0.9).level(1.0)
    };
    let sand = |d: &SeededRng| grains(d, 0.55) * 0.55 + d.hiss(0.12).low(320.0).level(0.8);
    ARRANGEMENT.add(kit, "sand", sand, |d| grains(d, 0.16));

    let rustle = |d: &SeededRng, seconds| {
        let blades = d.hiss(seconds).rough(d, 130.0, 1.5).attack(0.015);
        blades.sweep(Pass::Band, slide(3000.0, 1500.0, seconds), 1.6)
    };
    let grass = |d: &SeededRng| rustle(d, 0.42).level(0.8) + thud(88.0, 0.6).attack(0.006);
    ARRANGEMENT.add(kit, "grass", grass, |d| rustle(d, 0.1));

    let cloth = |d: &SeededRng| {
        let flap = |seconds| d.hiss(seconds).attack(0.014).low(420.0).low(900.0);
        flap(0.26).level(1.0) + flap(0.16).level(0.5).at(0.09)
    };
    ARRANGEMENT.add(kit, "cloth", cloth, |d| {
        // Threads snap in a row.
        let rip = Shape::Pulse(0.1).glide(0.07, |_| d.between(40.0, 420.0));
        rip.swell().band(d.pitch(900.0, 2000.0), 1.5).low(3000.0)
    });

    let rubber = |d: &SeededRng| {
        let pitch = |time| settle(120.0, 310.0, 0.3)(time) * wobble(time, 19.0, 0.09);
        let boing = Shape::Triangle.glide(0.55, pitch).decay().drive(1.5);
        boing.low(1500.0) + d.hiss(0.03).low(900.0).level(0.4)
    };
    ARRANGEMENT.add(kit, "rubber", rubber, |d| {
        let hertz = d.pitch(260.0, 700.0);
        let squeak = Shape::Triangle.glide(0.08, slide(hertz, hertz * 1.4, 0.08));
        squeak.decay().attack(0.004)
    });
}

fn liquid(kit: &mut Kit) {
    let drop = |d: &SeededRng| bubble(d.pitch(650.0, 2600.0));
    let water = |d: &SeededRng| {
        let spray = d.hiss(0.5).rough(d, 160.0, 0.9).attack(0.03);
        let slap = d.hiss(0.05).band(1300.0, 0.8).level(0.8);
        let plunge = bubble(290.0).at(0.035) * 0.8 + d.debris(0.25, 9, drop).at(0.06) * 0.45;
        slap + spray.band(3300.0, 0.8).level(0.4) + plunge
    };
    ARRANGEMENT.add(kit, "water", water, drop);

    let lava = |d: &SeededRng| {
        let sizzle = d.hiss(0.8).rough(d, 900.0, 1.4).attack(0.09);
        let gulp = (bubble(85.0) + bubble(135.0).at(0.11) * 0.6).drive(2.2);
        gulp.low(900.0) + sizzle.band(5600.0, 1.3).level(0.4)
    };
    ARRANGEMENT.add(kit, "lava", lava, |d| {
        bubble(d.pitch(150.0, 380.0)).choke(0.14) * 0.6 + spark(d).level(0.8)
    });

    let squelch = |d: &SeededRng, from: f32, seconds| {
        let suck = d
            .hiss(seconds)
            .rough(d, 150.0, 1.3)
            .drive(3.0)
            .attack(0.004);
        let suck = suck.sweep(Pass::Band, slide(from, from * 5.0, seconds * 0.7), 8.0);
        suck.level(1.0)
    };
    let slime = |d: &SeededRng| {
        let splat = d.hiss(0.06).low(1500.0).level(0.7);
        splat + squelch(d, 320.0, 0.36) + bubble(240.0).at(0.15) * 0.45
    };
    ARRANGEMENT.add(kit, "slime", slime, |d| {
        squelch(d, d.pitch(240.0, 520.0), 0.1)
    });
}
