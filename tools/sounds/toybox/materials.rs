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
    link: |d| click(d, 1100.0) * 0.25,
};

pub fn make(kit: &mut Kit) {
    hard(kit);
    soft(kit);
}

fn hard(kit: &mut Kit) {
    // Marbles on a floor.
    let marble = |d: &SeededRng| d.lump(2000.0, 4200.0, 3, 0.03);
    let stone = |d: &SeededRng| d.lump(620.0, 2600.0, 9, 0.14) + thump(300.0, 170.0, 0.16) * 0.7;
    ARRANGEMENT.add(kit, "stone", stone, marble);

    // Plastic bricks.
    let stud = |d: &SeededRng| d.lump(800.0, 2200.0, 6, 0.09) + click(d, 1400.0).at(0.03) * 0.7;
    ARRANGEMENT.add(kit, "brick", stud, |d| click(d, d.pitch(900.0, 2200.0)));

    // Dominoes.
    let domino = |d: &SeededRng| PLANK.struck(d.pitch(1150.0, 1400.0), 0.06);
    let tile = |d: &SeededRng| series(3, 0.04, |along| domino(d) * (1.0 - 0.7 * along));
    ARRANGEMENT.add(kit, "tile", tile, domino);

    // A tin drum.
    let tin = |d: &SeededRng| plate(d, 440.0, 0.42).low(4500.0);
    ARRANGEMENT.add(kit, "metal", tin, jingle_bell);

    // A temple block.
    let wood = |d: &SeededRng| WOODEN_KEY.struck(392.0, 0.2) + brick(d) * 0.3;
    ARRANGEMENT.add(kit, "wood", wood, brick);

    // A glockenspiel, and a music box.
    let glass = |_: &SeededRng| BAR.struck(2093.0, 0.42);
    ARRANGEMENT.add(kit, "glass", glass, |d| {
        TINE.struck(d.pitch(2100.0, 4200.0), 0.14)
    });

    // Cubes in a beaker.
    let cube = |d: &SeededRng| GOBLET.struck(d.pitch(1150.0, 1700.0), 0.11);
    ARRANGEMENT.add(kit, "ice", |d| d.debris(0.12, 4, cube), cube);

    // A board game's buzzer.
    let buzzer = |seconds, hertz| kazoo(seconds, move |_| hertz);
    let electric = |_: &SeededRng| buzzer(0.16, 131.0);
    ARRANGEMENT.add(kit, "electric", electric, |d| {
        buzzer(0.05, d.pitch(130.0, 390.0))
    });
}

fn soft(kit: &mut Kit) {
    // A bean bag.
    let bean = |d: &SeededRng| d.hiss(0.025).band(d.pitch(600.0, 1300.0), 2.0);
    let bag = |d: &SeededRng| thump(170.0, 95.0, 0.13) + d.debris(0.09, 12, bean) * 0.6;
    ARRANGEMENT.add(kit, "dirt", bag, bean);

    // A maraca.
    let shake = |d: &SeededRng, seconds| {
        let seeds = d.hiss(seconds).rough(d, 1500.0, 1.0).attack(0.015);
        seeds.band(4400.0, 2.0).level(1.0)
    };
    let sand = |d: &SeededRng| shake(d, 0.16) + shake(d, 0.14).at(0.08) * 0.5;
    ARRANGEMENT.add(kit, "sand", sand, |d| shake(d, 0.07));

    // Crepe paper.
    let crinkle = |d: &SeededRng| d.hiss(0.015).band(d.pitch(1400.0, 3000.0), 3.0);
    ARRANGEMENT.add(kit, "grass", |d| d.debris(0.17, 24, crinkle), crinkle);

    // A pillow.
    let pat = |d: &SeededRng, seconds| d.hiss(seconds).attack(0.012).low(380.0).low(700.0);
    ARRANGEMENT.add(kit, "cloth", |d| pat(d, 0.24), |d| pat(d, 0.09));

    // A spring, and a rubber duck.
    let duck = |d: &SeededRng| squeak(d.pitch(800.0, 1400.0), 0.07);
    ARRANGEMENT.add(kit, "rubber", |_| boing(165.0, 0.4), duck);

    // The bath.
    let water = |_: &SeededRng| bubble(480.0) + bubble(820.0).at(0.07) * 0.6;
    ARRANGEMENT.add(kit, "water", water, |d| bubble(d.pitch(700.0, 1800.0)));

    // Porridge on the boil, and popcorn.
    let porridge = |_: &SeededRng| (bubble(140.0) + bubble(190.0).at(0.09) * 0.7).drive(2.0);
    ARRANGEMENT.add(kit, "lava", porridge, |d| {
        cork(d, d.pitch(400.0, 900.0)).choke(0.06)
    });

    // A whoopee cushion.
    let raspberry = |d: &SeededRng, hertz: f32, seconds| {
        let lips = Shape::Pulse(0.15).glide(seconds, slide(hertz, hertz * 0.6, seconds));
        let lips = lips
            .rough(d, 90.0, 0.5)
            .attack(0.005)
            .release(seconds * 0.7);
        lips.sweep(Pass::Low, slide(1500.0, 500.0, seconds), 4.0)
    };
    let slime = |d: &SeededRng| raspberry(d, 95.0, 0.2);
    ARRANGEMENT.add(kit, "slime", slime, |d| {
        raspberry(d, d.pitch(120.0, 260.0), 0.06)
    });
}
