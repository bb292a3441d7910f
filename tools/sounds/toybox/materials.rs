//! Each material is played by the toy that is most like it.

use super::{boing, brick, click, cork, jingle_bell, kazoo, squeak};
use crate::kit::Kit;
use crate::materials::Arrangement;
use crate::sources::{
    BAR, GOBLET, PLANK, SeededRng, Shape, TINE, WOODEN_KEY, bubble, plate, series, thump,
};
use crate::wave::{Pass, slide};

const ARRANGEMENT: Arrangement = Arrangement {
    debris_seconds: 0.26,
    debris_count: 8,
    tracks_seconds: 0.3,
    links: 3,
    link: |rng| click(rng, 1100.0) * 0.25,
};

pub fn make(kit: &mut Kit) {
    hard(kit);
    soft(kit);
}

fn hard(kit: &mut Kit) {
    // Marbles on a floor.
    let marble = |rng: &SeededRng| rng.lump(2000.0, 4200.0, 3, 0.03);
    let stone =
        |rng: &SeededRng| rng.lump(620.0, 2600.0, 9, 0.14) + thump(300.0, 170.0, 0.16) * 0.7;
    ARRANGEMENT.add(kit, "stone", stone, marble);

    // Plastic bricks.
    let stud =
        |rng: &SeededRng| rng.lump(800.0, 2200.0, 6, 0.09) + click(rng, 1400.0).at(0.03) * 0.7;
    ARRANGEMENT.add(kit, "brick", stud, |rng| {
        click(rng, rng.pitch(900.0, 2200.0))
    });

    // Dominoes.
    let domino = |rng: &SeededRng| PLANK.struck(rng.pitch(1150.0, 1400.0), 0.06);
    let tile = |rng: &SeededRng| series(3, 0.04, |along| domino(rng) * (1.0 - 0.7 * along));
    ARRANGEMENT.add(kit, "tile", tile, domino);

    // A tin drum.
    let tin = |rng: &SeededRng| plate(rng, 440.0, 0.42).low(4500.0);
    ARRANGEMENT.add(kit, "metal", tin, jingle_bell);

    // A temple block.
    let wood = |rng: &SeededRng| WOODEN_KEY.struck(392.0, 0.2) + brick(rng) * 0.3;
    ARRANGEMENT.add(kit, "wood", wood, brick);

    // A glockenspiel, and a music box.
    let glass = |_: &SeededRng| BAR.struck(2093.0, 0.42);
    ARRANGEMENT.add(kit, "glass", glass, |rng| {
        TINE.struck(rng.pitch(2100.0, 4200.0), 0.14)
    });

    // Cubes in a beaker.
    let cube = |rng: &SeededRng| GOBLET.struck(rng.pitch(1150.0, 1700.0), 0.11);
    ARRANGEMENT.add(kit, "ice", |rng| rng.debris(0.12, 4, cube), cube);

    // A board game's buzzer.
    let buzzer = |seconds, hertz| kazoo(seconds, move |_| hertz);
    let electric = |_: &SeededRng| buzzer(0.16, 131.0);
    ARRANGEMENT.add(kit, "electric", electric, |rng| {
        buzzer(0.05, rng.pitch(130.0, 390.0))
    });
}

fn soft(kit: &mut Kit) {
    // A bean bag.
    let bean = |rng: &SeededRng| rng.hiss(0.025).band(rng.pitch(600.0, 1300.0), 2.0);
    let bag = |rng: &SeededRng| thump(170.0, 95.0, 0.13) + rng.debris(0.09, 12, bean) * 0.6;
    ARRANGEMENT.add(kit, "dirt", bag, bean);

    // A maraca.
    let shake = |rng: &SeededRng, seconds| {
        let seeds = rng.hiss(seconds).rough(rng, 1500.0, 1.0).attack(0.015);
        seeds.band(4400.0, 2.0).level(1.0)
    };
    let sand = |rng: &SeededRng| shake(rng, 0.16) + shake(rng, 0.14).at(0.08) * 0.5;
    ARRANGEMENT.add(kit, "sand", sand, |rng| shake(rng, 0.07));

    // Crepe paper.
    let crinkle = |rng: &SeededRng| rng.hiss(0.015).band(rng.pitch(1400.0, 3000.0), 3.0);
    ARRANGEMENT.add(kit, "grass", |rng| rng.debris(0.17, 24, crinkle), crinkle);

    // A pillow.
    let pat = |rng: &SeededRng, seconds| rng.hiss(seconds).attack(0.012).low(380.0).low(700.0);
    ARRANGEMENT.add(kit, "cloth", |rng| pat(rng, 0.24), |rng| pat(rng, 0.09));

    // A spring, and a rubber duck.
    let duck = |rng: &SeededRng| squeak(rng.pitch(800.0, 1400.0), 0.07);
    ARRANGEMENT.add(kit, "rubber", |_| boing(165.0, 0.4), duck);

    // The bath.
    let water = |_: &SeededRng| bubble(480.0) + bubble(820.0).at(0.07) * 0.6;
    ARRANGEMENT.add(kit, "water", water, |rng| bubble(rng.pitch(700.0, 1800.0)));

    // Porridge on the boil, and popcorn.
    let porridge = |_: &SeededRng| (bubble(140.0) + bubble(190.0).at(0.09) * 0.7).drive(2.0);
    ARRANGEMENT.add(kit, "lava", porridge, |rng| {
        cork(rng, rng.pitch(400.0, 900.0)).choke(0.06)
    });

    // A whoopee cushion.
    let raspberry = |rng: &SeededRng, hertz: f32, seconds| {
        let lips = Shape::Pulse(0.15).glide(seconds, slide(hertz, hertz * 0.6, seconds));
        let lips = lips
            .rough(rng, 90.0, 0.5)
            .attack(0.005)
            .release(seconds * 0.7);
        lips.sweep(Pass::Low, slide(1500.0, 500.0, seconds), 4.0)
    };
    let slime = |rng: &SeededRng| raspberry(rng, 95.0, 0.2);
    ARRANGEMENT.add(kit, "slime", slime, |rng| {
        raspberry(rng, rng.pitch(120.0, 260.0), 0.06)
    });
}
