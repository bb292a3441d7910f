//! The toybox pack: a nursery of painted wood, felt and shiny plastic. Everything is clean, and
//! every corner is round.

mod blocks;
mod models;
mod nursery;
mod playthings;
mod sprites;

use glam::Vec2;

use crate::pack::Pack;
use crate::paint::{Brush, Canvas, Ink, Picture, polar};
use crate::props::inlays;
use crate::{enemies, gadgets, icons, pickups, shots};

const CREAM: u32 = 0xf0e8d4;
const BEECH: u32 = 0xd8b484;
const CHERRY: u32 = 0xe04840;
const TANGERINE: u32 = 0xf08c34;
const LEMON: u32 = 0xf4cc40;
const APPLE: u32 = 0x68b850;
const TEAL: u32 = 0x48b8b0;
const SKY: u32 = 0x88c0e4;
const COBALT: u32 = 0x4078d0;
const GRAPE: u32 = 0x9868c8;
const ROSE: u32 = 0xf098b0;
const COCOA: u32 = 0x94643c;
const TIN: u32 = 0xb4bcc8;
const PENCIL: u32 = 0x40344c;
const RAINBOW: [u32; 6] = [CHERRY, TANGERINE, LEMON, APPLE, COBALT, GRAPE];

const ICON_INKS: icons::Inks = icons::Inks {
    white: 0xfffaf0,
    silver: 0xc8b8e8,
    dark_grey: GRAPE,
    red: 0xf86078,
    orange: 0xffa860,
    yellow: 0xffe470,
    green: 0x88dc80,
    cyan: 0x80d0f8,
    timber: COCOA,
    outline: 0x5c3068,
};

pub fn pack() -> Pack {
    let mut pack = Pack::new(models::paint_patch, 32);
    nursery::add(&mut pack);
    playthings::add(&mut pack);
    blocks::add(&mut pack);
    sprites::add(&mut pack);
    models::add(&mut pack);
    enemies::add(&mut pack);
    pickups::add(&mut pack);
    inlays::add(&mut pack, |shape, ink| {
        _ = felt(shape, ink.rgb() * 0.8 + 0.2)
    });
    inlays::add_prop_textures(
        &mut pack,
        0xd0d0d0,
        |shape| _ = shape.paint(0xffffff),
        Canvas::flat,
    );
    gadgets::add(&mut pack, 0xe8e0d0);
    shots::add(&mut pack);
    icons::add(&mut pack, &ICON_INKS);
    pack
}

/// Lamps can double a colour, and these pale ones would burn out to white.
fn under_lamps(mut canvas: Canvas) -> Picture {
    canvas.all().shade(0.8);
    canvas.lit()
}

fn plastic(shape: Brush, ink: impl Ink) -> Brush {
    shape.paint(ink).dome(3, 4).gloss(0.45)
}

fn felt(shape: Brush, ink: impl Ink) -> Brush {
    shape.paint(ink).dome(1.5, 2.5).mottle(2, 0.025)
}

/// Pale wood with a close grain.
fn beech(shape: Brush, ink: impl Ink) -> Brush {
    shape
        .paint(ink)
        .dome(2, 3)
        .grain(96, 6, 0.045)
        .grain(32, 2, 0.025)
}

/// Running stitch just inside a shape's edge.
fn stitched(shape: Brush, inset: i32) {
    shape.inset(inset).rim(1.6).stripes(CREAM, 8);
}

fn stud(canvas: &mut Canvas, at: Vec2, radius: f32) {
    canvas.disc(at, radius).shade(1.06).raise(4, 2).gloss(0.45);
}

fn daisy(canvas: &mut Canvas, at: Vec2, radius: f32, ink: u32) {
    for petal in 0..5 {
        felt(
            canvas.disc(at + polar(petal as f32 / 5.0, radius), radius * 0.7),
            ink,
        );
    }
    felt(canvas.disc(at, radius * 0.6), LEMON);
}

fn cloud(canvas: &mut Canvas, at: Vec2, size: f32) {
    for (x, y, radius) in [
        (-1.1, 0.25, 0.6),
        (1.1, 0.2, 0.65),
        (-0.3, -0.15, 1.0),
        (0.5, 0.05, 0.8),
    ] {
        canvas
            .disc(at + Vec2::new(x, y) * size, radius * size)
            .paint(0xf8f8f4);
    }
}
