//! The nursery's band, for the pieces of data/music.toml.

use super::{brick, cork, jingle_bell, kazoo};
use crate::kit::Kit;
use crate::score::{C2, C4, C5};
use crate::sources::{Shape, TINE, WOODEN_KEY};
use crate::wave::wobble;

pub fn make(kit: &mut Kit) {
    kit.once("note_lead", |_| kazoo(1.2, |_| C4).low(2500.0));
    kit.once("note_pad", |_| {
        let ocarina = Shape::Sine.glide(2.6, |time| C4 * wobble(time, 5.0, 0.004));
        ocarina.drive(1.3).attack(0.25).release(0.8)
    });
    kit.once("note_pluck", |_| WOODEN_KEY.struck(C4, 0.6));
    kit.once("note_bell", |_| TINE.struck(C5, 1.2));
    kit.once("note_bass", |rng| rng.pluck(C2, 0.9));
    kit.once("drum_low", |rng| cork(rng, 130.0));
    kit.once("drum_snare", brick);
    kit.once("drum_hat", jingle_bell);
}
