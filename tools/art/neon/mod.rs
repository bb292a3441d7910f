//! The neon pack: black, and lines of light, like a vector arcade cabinet. With no grain or grime
//! to tell materials apart, each has a hue and a pattern of its own.

mod blocks;
mod models;
mod sprites;
mod surfaces;

use glam::Vec3;

use crate::pack::Pack;
use crate::paint::{Brush, Canvas, Ink};
use crate::props::inlays;
use crate::{enemies, gadgets, icons, pickups, shots};

const VOID: u32 = 0x05030e;
const VIOLET: u32 = 0x8848ff;
const BLUE: u32 = 0x2870ff;
const CYAN: u32 = 0x10d8ff;
const MINT: u32 = 0x20ffc0;
const GREEN: u32 = 0x50ff30;
const YELLOW: u32 = 0xffe820;
const ORANGE: u32 = 0xff8818;
const RED: u32 = 0xff2840;
const PINK: u32 = 0xff30c0;
const WHITE: u32 = 0xc8e0ff;

const ICON_INKS: icons::Inks = icons::Inks {
    white: 0xf0ffff,
    silver: 0x70a0ff,
    dark_grey: 0x4030a0,
    red: PINK,
    orange: ORANGE,
    yellow: YELLOW,
    green: GREEN,
    cyan: CYAN,
    timber: 0xa02890,
    outline: 0x1c0848,
};

pub fn pack() -> Pack {
    let mut pack = Pack::new(models::paint_patch, 32);
    surfaces::add(&mut pack);
    blocks::add(&mut pack);
    sprites::add(&mut pack);
    models::add(&mut pack);
    enemies::add(&mut pack);
    pickups::add(&mut pack);
    inlays::add(&mut pack, |shape, ink| _ = shape.rim(1.5).paint(ink));
    inlays::add_prop_textures(
        &mut pack,
        0xffffff,
        |shape| _ = shape.paint(0x707070).rim(1.5).paint(0xffffff),
        Canvas::flat,
    );
    gadgets::add(&mut pack, 0x403078);
    shots::add(&mut pack);
    icons::add(&mut pack, &ICON_INKS);
    pack
}

/// Black, with a trace of the hue that will be drawn on it, which is what is left from far away.
fn dark(width: i32, height: i32, hue: u32) -> Canvas {
    Canvas::new(width, height, VOID.rgb() + hue.rgb() * 0.07)
}

/// Lights a shape like a gas tube: a pale core in a haze of its colour.
fn tube(shape: Brush, hue: impl Ink) {
    shape
        .halo(hue, 0.5, 8)
        .paint(hue)
        .inset(0.9)
        .paint(hue.rgb().lerp(Vec3::ONE, 0.55));
}

/// A thinner, dimmer line, for detail that should not compete with the tubes.
fn trace(shape: Brush, hue: u32) {
    shape.halo(hue, 0.12, 4).tint(hue, 0.5);
}
