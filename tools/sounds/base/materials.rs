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
    link: |rng| rng.lump(700.0, 2400.0, 5, 0.05) * 0.16,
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
fn tick(rng: &SeededRng, hertz: f32, level: f32) -> Wave {
    rng.hiss(0.02).band(hertz, 0.7).low(9000.0).level(level)
}

fn masonry(kit: &mut Kit) {
    let stone = |rng: &SeededRng| {
        let grit = rng.hiss(0.16).rough(rng, 400.0, 1.0).band(1900.0, 0.8);
        rng.lump(260.0, 2400.0, 24, 0.11) + grit.level(0.6) + thud(95.0, 0.6)
    };
    ARRANGEMENT.add(kit, "stone", stone, pebble);

    let brick = |rng: &SeededRng| {
        let scrape = rng.hiss(0.22).rough(rng, 180.0, 1.2).band(1100.0, 1.5);
        PLANK.struck(560.0, 0.15) + scrape.level(0.5) + thud(125.0, 0.4)
    };
    ARRANGEMENT.add(kit, "brick", brick, |rng| {
        PLANK.struck(rng.pitch(520.0, 1300.0), 0.06)
    });

    let tile = |rng: &SeededRng| {
        let clink = rng.lump(1250.0, 6000.0, 9, 0.24);
        clink.clone() + clink.at(0.045) * 0.3 + tick(rng, 4500.0, 0.6) + thud(170.0, 0.25)
    };
    ARRANGEMENT.add(kit, "tile", tile, |rng| rng.lump(1900.0, 6500.0, 3, 0.09));
}

fn ringing(kit: &mut Kit) {
    let metal = |rng: &SeededRng| clank(rng, 205.0, 1.15) + thud(110.0, 0.2);
    ARRANGEMENT.add(kit, "metal", metal, |rng| {
        BAR.struck(rng.pitch(800.0, 2600.0), 0.22)
    });

    let wood = |rng: &SeededRng| PLANK.struck(196.0, 0.24) + tick(rng, 1800.0, 0.3);
    ARRANGEMENT.add(kit, "wood", wood, |rng| {
        // Fibres let go one after another.
        let splinter = rng.hiss(0.05).rough(rng, 600.0, 2.0);
        let splinter = splinter.band(rng.pitch(1200.0, 3600.0), 2.0).level(1.0);
        splinter + PLANK.struck(rng.pitch(300.0, 700.0), 0.07) * 0.6
    });

    let glass = |rng: &SeededRng| GOBLET.struck(1560.0, 0.75) + tick(rng, 6000.0, 0.35);
    ARRANGEMENT.add(kit, "glass", glass, |rng| {
        rng.lump(2600.0, 11_000.0, 4, 0.2) + tick(rng, 7000.0, 0.5)
    });

    // High waves run through a sheet of ice faster than low ones, so a knock arrives as a chirp.
    let chirp = |hertz: f32, seconds: f32| {
        let pitch = move |time: f32| hertz / (1.0 + 7.0 * time / seconds);
        Shape::Sine.glide(seconds, pitch).decay()
    };
    let ice = |rng: &SeededRng| {
        let chirps = chirp(4200.0, 0.36) + chirp(3100.0, 0.3).at(0.035) * 0.45;
        chirps * 0.7 + rng.lump(900.0, 5200.0, 12, 0.07) + tick(rng, 5000.0, 0.6)
    };
    ARRANGEMENT.add(kit, "ice", ice, |rng| {
        chirp(rng.pitch(3000.0, 7500.0), 0.07) + spark(rng).level(0.9)
    });

    let electric = |rng: &SeededRng| {
        let discharge = Shape::Saw.glide(0.14, settle(3400.0, 260.0, 0.08)).decay();
        buzz(rng, 0.5).decay().drive(2.5) + discharge * 0.5 + clank(rng, 330.0, 0.14) * 0.6
    };
    ARRANGEMENT.add(kit, "electric", electric, |rng| {
        spark(rng).level(1.0) + buzz(rng, 0.04).release(0.02) * rng.between(0.0, 0.6)
    });
}

fn soft(kit: &mut Kit) {
    let clod = |rng: &SeededRng| {
        rng.hiss(0.05)
            .attack(0.002)
            .band(rng.pitch(300.0, 1100.0), 1.0)
    };
    let dirt = |rng: &SeededRng| {
        let crunch = rng.hiss(0.24).rough(rng, 260.0, 1.3).low(1100.0);
        thud(72.0, 0.8) + crunch.level(0.9) + rng.debris(0.16, 5, clod).at(0.05) * 0.3
    };
    ARRANGEMENT.add(kit, "dirt", dirt, clod);

    let grains = |rng: &SeededRng, seconds| {
        let grains = rng
            .hiss(seconds)
            .rough(rng, 3000.0, 1.0)
            .attack(seconds / 14.0);
        grains.band(4600.0, 0.9).level(1.0)
    };
    let sand = |rng: &SeededRng| grains(rng, 0.55) * 0.55 + rng.hiss(0.12).low(320.0).level(0.8);
    ARRANGEMENT.add(kit, "sand", sand, |rng| grains(rng, 0.16));

    let rustle = |rng: &SeededRng, seconds| {
        let blades = rng.hiss(seconds).rough(rng, 130.0, 1.5).attack(0.015);
        blades.sweep(Pass::Band, slide(3000.0, 1500.0, seconds), 1.6)
    };
    let grass = |rng: &SeededRng| rustle(rng, 0.42).level(0.8) + thud(88.0, 0.6).attack(0.006);
    ARRANGEMENT.add(kit, "grass", grass, |rng| rustle(rng, 0.1));

    let cloth = |rng: &SeededRng| {
        let flap = |seconds| rng.hiss(seconds).attack(0.014).low(420.0).low(900.0);
        flap(0.26).level(1.0) + flap(0.16).level(0.5).at(0.09)
    };
    ARRANGEMENT.add(kit, "cloth", cloth, |rng| {
        // Threads snap in a row.
        let rip = Shape::Pulse(0.1).glide(0.07, |_| rng.between(40.0, 420.0));
        rip.swell().band(rng.pitch(900.0, 2000.0), 1.5).low(3000.0)
    });

    let rubber = |rng: &SeededRng| {
        let pitch = |time| settle(120.0, 310.0, 0.3)(time) * wobble(time, 19.0, 0.09);
        let boing = Shape::Triangle.glide(0.55, pitch).decay().drive(1.5);
        boing.low(1500.0) + rng.hiss(0.03).low(900.0).level(0.4)
    };
    ARRANGEMENT.add(kit, "rubber", rubber, |rng| {
        let hertz = rng.pitch(260.0, 700.0);
        let squeak = Shape::Triangle.glide(0.08, slide(hertz, hertz * 1.4, 0.08));
        squeak.decay().attack(0.004)
    });
}

fn liquid(kit: &mut Kit) {
    let drop = |rng: &SeededRng| bubble(rng.pitch(650.0, 2600.0));
    let water = |rng: &SeededRng| {
        let spray = rng.hiss(0.5).rough(rng, 160.0, 0.9).attack(0.03);
        let slap = rng.hiss(0.05).band(1300.0, 0.8).level(0.8);
        let plunge = bubble(290.0).at(0.035) * 0.8 + rng.debris(0.25, 9, drop).at(0.06) * 0.45;
        slap + spray.band(3300.0, 0.8).level(0.4) + plunge
    };
    ARRANGEMENT.add(kit, "water", water, drop);

    let lava = |rng: &SeededRng| {
        let sizzle = rng.hiss(0.8).rough(rng, 900.0, 1.4).attack(0.09);
        let gulp = (bubble(85.0) + bubble(135.0).at(0.11) * 0.6).drive(2.2);
        gulp.low(900.0) + sizzle.band(5600.0, 1.3).level(0.4)
    };
    ARRANGEMENT.add(kit, "lava", lava, |rng| {
        bubble(rng.pitch(150.0, 380.0)).choke(0.14) * 0.6 + spark(rng).level(0.8)
    });

    let squelch = |rng: &SeededRng, from: f32, seconds| {
        let suck = rng
            .hiss(seconds)
            .rough(rng, 150.0, 1.3)
            .drive(3.0)
            .attack(0.004);
        let suck = suck.sweep(Pass::Band, slide(from, from * 5.0, seconds * 0.7), 8.0);
        suck.level(1.0)
    };
    let slime = |rng: &SeededRng| {
        let splat = rng.hiss(0.06).low(1500.0).level(0.7);
        splat + squelch(rng, 320.0, 0.36) + bubble(240.0).at(0.15) * 0.45
    };
    ARRANGEMENT.add(kit, "slime", slime, |rng| {
        squelch(rng, rng.pitch(240.0, 520.0), 0.1)
    });
}
