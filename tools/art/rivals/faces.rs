//! The rivals' portraits: flat shapes with an outline and one shadow, bold enough to read at half size.

use glam::Vec2;

use super::{BRASS, WALNUT};
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, point, polar};

const SIDE: i32 = 48;
const OUTLINE: u32 = 0x16100e;
const WHITE: u32 = 0xf4f0e4;
const LIPS: u32 = 0xb82c3c;

type Recipe = fn(&mut Face);

pub fn add(pack: &mut Pack) {
    let recipes: [(_, u32, Recipe); 8] = [
        ("dobbs", 0x96a854, dobbs),
        ("flint", 0xe2463a, flint),
        ("carom", 0xb068e0, carom),
        ("belfry", 0x48c4be, belfry),
        ("rubble", 0xf0be28, rubble),
        ("skitter", 0x78e260, skitter),
        ("fuse", 0xf480b0, fuse),
        ("baron", 0x8890b0, baron),
    ];
    for (name, ground, recipe) in recipes {
        let mut face = Face(Canvas::panel(SIDE, SIDE, ground.rgb() * 0.3));
        face.0
            .disc(point(24, 22), 30)
            .airbrush(ground.rgb() * 0.8, 1.0, 16);
        recipe(&mut face);
        pack.texture(&format!("portrait_{name}"), face.0.flat());
    }
}

fn points(corners: &[(i32, i32)]) -> Vec<Vec2> {
    corners.iter().map(|&(x, y)| point(x, y)).collect()
}

/// The corners and, in the opposite order, their images across the middle.
fn mirrored(left: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let right = left.iter().rev().map(|&(x, y)| (SIDE - x, y));
    left.iter().copied().chain(right).collect()
}

struct Face(Canvas);

impl Face {
    /// Lit from the upper left.
    fn solid(&mut self, corners: &[Vec2], ink: u32) {
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let shadeward = |at: Vec2| (at - middle).dot(Vec2::new(0.85, 0.5));
        self.0
            .polygon(corners)
            .inset(-1)
            .paint(OUTLINE)
            .inset(1)
            .paint(ink);
        self.0
            .polygon(corners)
            .rim(2.5)
            .clip(|at| shadeward(at) - 1.0)
            .shade(0.76);
        self.0
            .polygon(corners)
            .rim(1.2)
            .clip(|at| -shadeward(at) - 2.0)
            .tint(WHITE, 0.28);
    }

    fn shape(&mut self, corners: &[(i32, i32)], ink: u32) {
        self.solid(&points(corners), ink);
    }

    /// A shape that is alike on both sides, from its left half.
    fn even(&mut self, left: &[(i32, i32)], ink: u32) {
        self.shape(&mirrored(left), ink);
    }

    fn oval(&mut self, (x, y): (i32, i32), (across, down): (i32, i32), ink: u32) {
        let corner = |step| point(x, y) + polar(step as f32 / 20.0, 1) * point(across, down);
        self.solid(&Vec::from_iter((0..20).map(corner)), ink);
    }

    fn stroke(&mut self, path: &[(i32, i32)], width: f32, ink: u32) {
        self.0.strokes(&[points(path)], width).paint(ink);
    }

    /// On the left, and again on the right.
    fn strokes(&mut self, left: &[(i32, i32)], width: f32, ink: u32) {
        let both = mirrored(left);
        both.chunks(left.len())
            .for_each(|path| self.stroke(path, width, ink));
    }

    fn dot(&mut self, (x, y): (i32, i32), radius: f32, ink: u32) {
        self.0.disc(point(x, y), radius).paint(ink);
    }

    fn patch(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), ink: u32) {
        self.0.rect(x, y, width, height).paint(ink);
    }

    /// `x` is the left edge of the left one.
    fn eyes(&mut self, (x, y): (i32, i32), height: i32) {
        for x in [x, SIDE - x - 5] {
            self.patch((x, y - 1), (5, 1), OUTLINE);
            self.patch((x, y), (5, height), WHITE);
            self.patch((x + 2, y), (2, height), OUTLINE);
        }
    }

    fn shoulders(&mut self, ink: u32) {
        self.even(&[(2, 50), (6, 42), (18, 38)], ink);
    }
}

/// A tin hat, red cheeks and a walrus moustache.
fn dobbs(face: &mut Face) {
    let skin = 0xecb08c;
    face.shoulders(0x7c7844);
    face.strokes(&[(7, 44), (13, 42)], 2.0, BRASS);
    face.oval((11, 26), (3, 4), skin);
    face.oval((37, 26), (3, 4), skin);
    face.oval((24, 27), (13, 14), skin);
    face.strokes(&[(15, 29), (16, 29)], 5.0, 0xe4846c);
    face.eyes((16, 22), 3);
    face.even(
        &[(12, 37), (15, 31), (22, 29), (24, 30), (24, 34), (18, 36)],
        0xa85c28,
    );
    face.oval((24, 28), (3, 3), 0xe88c74);
    face.patch((22, 37), (4, 1), OUTLINE);
    face.even(&[(11, 15), (13, 8), (19, 4)], 0x6c7c3c);
    face.even(&[(4, 18), (11, 13)], 0x5c6c30);
    face.dot((24, 9), 2.2, BRASS);
}

/// A red crest, an eye patch and a sneer.
fn flint(face: &mut Face) {
    let skin = 0xc88c60;
    face.shoulders(0x34343c);
    face.even(&[(13, 36), (14, 45), (22, 49), (20, 38)], 0xa82420);
    face.even(&[(21, 41), (14, 33), (12, 20), (15, 11), (21, 9)], skin);
    face.shape(
        &[
            (17, 15),
            (13, 5),
            (19, 7),
            (20, 0),
            (25, 5),
            (30, 0),
            (30, 7),
            (37, 5),
            (31, 15),
            (24, 17),
        ],
        0xff6030,
    );
    face.eyes((16, 24), 2);
    face.stroke(&[(15, 20), (22, 23)], 1.8, OUTLINE);
    face.stroke(&[(18, 16), (36, 27)], 1.2, OUTLINE);
    face.dot((30, 24), 4.2, OUTLINE);
    face.stroke(&[(24, 26), (23, 30), (25, 30)], 1.0, 0x8c5838);
    face.stroke(&[(19, 35), (26, 35), (29, 33)], 1.5, 0x581c1c);
    face.stroke(&[(16, 28), (18, 32)], 1.0, 0xecc0a0);
    face.dot((11, 29), 1.8, 0xd4d8dc);
}

/// A wide hat with a plume, half-shut eyes and pearls.
fn carom(face: &mut Face) {
    let skin = 0xf4d4bc;
    face.oval((24, 26), (15, 13), 0x282030);
    face.shoulders(0x7c3ca8);
    face.even(&[(20, 36), (17, 42), (22, 48)], skin);
    face.even(&[(22, 39), (16, 34), (14, 25), (16, 16)], skin);
    face.strokes(&[(17, 24), (21, 24)], 2.4, 0xa860d0);
    face.eyes((16, 26), 1);
    face.strokes(&[(14, 24), (16, 26)], 1.0, OUTLINE);
    face.stroke(&[(24, 27), (25, 30)], 1.0, 0xc89c88);
    face.stroke(&[(21, 33), (24, 35), (28, 33)], 2.4, LIPS);
    face.dot((30, 31), 0.9, OUTLINE);
    for bead in [
        (17, 42),
        (20, 44),
        (24, 45),
        (28, 44),
        (31, 42),
        (12, 32),
        (36, 32),
    ] {
        face.dot(bead, 2.2, OUTLINE);
        face.dot(bead, 1.5, WHITE);
    }
    face.shape(&[(14, 14), (15, 5), (30, 3), (33, 12)], 0x5c2c84);
    face.shape(
        &[(2, 22), (12, 13), (34, 10), (46, 13), (34, 17), (14, 20)],
        0x8444b8,
    );
    face.shape(
        &[(30, 11), (32, 4), (39, 0), (46, 2), (40, 5), (36, 10)],
        0xf8c8e8,
    );
    face.dot((31, 11), 2.0, BRASS);
}

/// Only two lights inside a hood, and a bell at the throat.
fn belfry(face: &mut Face) {
    face.shoulders(0x245c60);
    face.even(&[(20, 42), (9, 36), (9, 22), (15, 9), (24, 0)], 0x348488);
    face.even(
        &[(22, 38), (15, 33), (14, 23), (19, 14), (24, 10)],
        0x0c1418,
    );
    for x in [19, 29] {
        face.0
            .disc(point(x, 24), 2.4)
            .halo(0x50e8e0, 0.7, 4)
            .paint(0xc8fff8);
        face.dot((x, 23), 1.0, 0x0c3438);
    }
    face.stroke(&[(21, 32), (24, 33), (27, 32)], 1.0, 0x3c9894);
    face.even(&[(18, 46), (20, 44), (21, 39), (23, 38)], BRASS);
    face.dot((24, 47), 1.4, OUTLINE);
}

/// A hard hat on a jaw like a shovel.
fn rubble(face: &mut Face) {
    let skin = 0xe0a080;
    face.even(&[(-2, 50), (0, 37), (14, 33)], 0xf07820);
    face.strokes(&[(6, 37), (7, 49)], 3.0, 0xe8e8d8);
    face.even(&[(15, 44), (9, 39), (9, 28), (13, 15)], skin);
    face.0.rect(10, 31, 28, 12).inset(1).tint(0x38281c, 0.35);
    face.eyes((16, 23), 2);
    face.stroke(&[(15, 21), (24, 22), (33, 21)], 2.2, 0x281c14);
    face.oval((24, 28), (4, 2), 0xe08870);
    face.even(&[(15, 33), (18, 38)], WHITE);
    face.patch((26, 33), (3, 3), OUTLINE);
    face.patch((19, 33), (3, 3), BRASS);
    face.patch((31, 27), (6, 3), 0xecd0a8);
    face.even(&[(11, 16), (13, 8), (19, 4)], 0xffd030);
    face.even(&[(21, 15), (21, 3)], 0xffe070);
    face.even(&[(8, 18), (9, 15)], 0xf0b820);
}

/// Great goggles, bunches and a grin.
fn skitter(face: &mut Face) {
    let (skin, hair) = (0xf0c098, 0xf08c28);
    face.even(&[(8, 50), (12, 43), (19, 40)], 0x3c8c3c);
    face.shape(
        &[
            (13, 20),
            (3, 12),
            (5, 19),
            (0, 22),
            (6, 25),
            (3, 30),
            (13, 26),
        ],
        hair,
    );
    face.shape(
        &[
            (35, 20),
            (45, 12),
            (43, 19),
            (48, 22),
            (42, 25),
            (45, 30),
            (35, 26),
        ],
        hair,
    );
    face.shape(
        &[(15, 39), (33, 39), (45, 36), (42, 42), (32, 44), (17, 44)],
        WHITE,
    );
    face.oval((24, 26), (12, 13), skin);
    face.even(&[(11, 24), (12, 13), (18, 7)], WALNUT);
    face.even(&[(22, 15), (22, 7)], 0x78e260);
    for x in [18, 30] {
        face.oval((x, 23), (6, 6), BRASS);
        face.dot((x, 23), 4.2, 0xc8f0f8);
        face.dot((x + 1, 23), 2.2, OUTLINE);
        face.patch((x - 2, 20), (2, 2), 0xffffff);
    }
    face.even(&[(18, 32), (21, 36)], 0x781c28);
    face.patch((21, 32), (6, 2), WHITE);
}

/// Tufts of hair, one of them alight, odd lenses and soot.
fn fuse(face: &mut Face) {
    let skin = 0xe8bca0;
    for (x, y, radius) in [(10, 27, 5), (8, 20, 6), (13, 14, 5)] {
        face.oval((x, y), (radius, radius), 0xb8b4ac);
        face.oval((SIDE - x, y), (radius, radius), 0xb8b4ac);
    }
    face.stroke(&[(24, 10), (23, 6), (27, 4)], 1.6, 0x54483c);
    face.0
        .disc(point(28, 3), 1.6)
        .halo(0xffc040, 0.9, 4)
        .paint(WHITE);
    face.shoulders(0xdce0e4);
    face.even(&[(21, 40), (15, 33), (13, 19), (16, 11), (21, 9)], skin);
    face.0.disc(point(30, 31), 5).airbrush(0x383030, 0.55, 3);
    face.strokes(&[(19, 13), (24, 12)], 1.0, 0xb88c74);
    face.oval((18, 22), (5, 5), 0x54565c);
    face.dot((18, 22), 3.8, WHITE);
    face.dot((19, 22), 1.2, OUTLINE);
    face.oval((30, 23), (4, 4), 0x54565c);
    face.dot((30, 23), 2.8, 0x68f070);
    face.stroke(&[(26, 18), (34, 16)], 2.0, WHITE);
    face.shape(&[(24, 24), (22, 30), (26, 30)], 0xe0a088);
    face.shape(&[(18, 32), (24, 34), (30, 32), (27, 37), (21, 37)], WHITE);
    face.even(&[(17, 47), (17, 41), (24, 44)], 0xe84890);
}

/// A spiked helmet, a monocle and a waxed moustache.
fn baron(face: &mut Face) {
    let skin = 0xdcc4b4;
    face.even(&[(16, 42), (4, 26), (8, 44)], 0xa01c2c);
    face.shoulders(0x2c2c38);
    face.strokes(&[(4, 44), (13, 41)], 3.5, BRASS);
    face.even(&[(22, 41), (16, 34), (14, 20)], skin);
    face.eyes((16, 24), 2);
    face.strokes(&[(15, 20), (22, 23)], 1.5, 0x585860);
    face.0
        .disc(point(29.5, 25), 4.5)
        .tint(0xc8f0f8, 0.3)
        .rim(1.2)
        .paint(BRASS);
    face.stroke(&[(34, 26), (35, 34), (33, 41)], 0.9, BRASS);
    face.stroke(&[(24, 25), (25, 30)], 1.0, 0xa08878);
    face.strokes(&[(24, 32), (18, 33), (13, 31), (12, 28)], 2.2, 0x3c3c44);
    face.patch((22, 35), (5, 1), 0x783c3c);
    face.even(&[(22, 38), (24, 44)], 0x3c3c44);
    face.even(&[(22, 8), (24, -1)], BRASS);
    face.even(&[(12, 21), (13, 12), (19, 7), (24, 7), (24, 19)], 0x34343e);
    face.strokes(&[(12, 20), (24, 18)], 1.6, BRASS);
    face.even(&[(24, 16), (20, 12), (24, 9)], BRASS);
}
