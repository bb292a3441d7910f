//! The base pack: industrial gothic, in a few muted ramps of stone, iron, rust and timber.
//! Surfaces have 64 texels a metre, and middle tones that leave room for the lamps.

mod blocks;
mod creatures;
mod decals;
mod gorge;
mod masonry;
mod metalwork;
mod nature;
mod rooms;
mod signs;
mod sprites;
mod tank;
mod terrain;

pub use tank::paint_patch;

use crate::pack::Pack;
use crate::paint::Canvas;
use crate::props::inlays;
use crate::{enemies, gadgets, icons, pickups, props, shots};

const STONE: u32 = 0x968c7c;
const MORTAR: u32 = 0x544c43;
const GRIME: u32 = 0x3d3429;
const MOSS: u32 = 0x5a6340;
const IRON: u32 = 0x6c6e72;
const STEEL: u32 = 0x8a939c;
const BRIGHT_STEEL: u32 = 0xd4d8dc;
const RUST: u32 = 0x85502e;
const BRASS: u32 = 0xb08f4c;
const TIMBER: u32 = 0xac8050;
const WARNING: u32 = 0xcca232;
const SOOT: u32 = 0x1f1d1c;

const ICON_INKS: icons::Inks = icons::Inks {
    white: 0xf4f0e4,
    silver: 0xaab0b8,
    dark_grey: 0x626872,
    red: 0xe04434,
    orange: 0xf08c28,
    yellow: 0xf8d448,
    green: 0x62c050,
    cyan: 0x58c0f0,
    timber: 0xa87444,
    outline: 0x14100e,
};

pub fn pack() -> Pack {
    let mut pack = Pack::new(paint_patch, 48);
    masonry::add(&mut pack);
    metalwork::add(&mut pack);
    nature::add(&mut pack);
    blocks::add(&mut pack);
    signs::add(&mut pack);
    sprites::add(&mut pack);
    decals::add(&mut pack);
    creatures::add(&mut pack);
    enemies::add(&mut pack);
    pickups::add(&mut pack);
    props::add(&mut pack);
    inlays::add(&mut pack, |shape, ink| {
        _ = shape.rough(0.8).paint(ink).dome(1, 2).mottle(16, 0.12)
    });
    inlays::add_prop_textures(
        &mut pack,
        0x808080,
        |shape| {
            _ = shape
                .paint(0xe8e8e8)
                .vary(0.06)
                .mottle(16, 0.1)
                .mottle(4, 0.06)
        },
        Canvas::lit,
    );
    gorge::add(&mut pack);
    rooms::add(&mut pack);
    gadgets::add(&mut pack, IRON);
    shots::add(&mut pack);
    terrain::add(&mut pack);
    pack.model("tank", &tank::tank(), 256);

    icons::add(&mut pack, &ICON_INKS);
    pack
}
