//! The interface's palette, and the arithmetic of mixing colours.

/// `0xRRGGBB`, as in a frame.
pub type Color = u32;

/// Outlines, and text on a bright ground.
pub const INK: Color = 0x07_08_0d;
pub const PANEL: Color = 0x0e_12_1d;
/// The rim of a panel, and the empty part of a gauge.
pub const STEEL: Color = 0x39_43_5a;
pub const TEXT: Color = 0xf2_ee_e2;
pub const QUIET: Color = 0xa3_ae_c4;
pub const DISABLED: Color = 0x66_6f_85;
/// Whatever is selected, or wants attention.
pub const AMBER: Color = 0xff_b8_38;
pub const GOOD: Color = 0x74_e0_a0;
pub const BAD: Color = 0xff_64_50;
pub const COOL: Color = 0x7c_d4_ff;
pub const WHITE: Color = 0xff_ff_ff;
/// Wholly transparent, in a layer.
pub(super) const CLEAR: Color = 0xff_00_00_00;

pub fn from_rgb([red, green, blue]: [u8; 3]) -> Color {
    u32::from_be_bytes([0, red, green, blue])
}

/// From red, green and blue that run from 0 to 1.
pub fn from_shares(shares: glam::Vec3) -> Color {
    from_rgb(shares.to_array().map(|share| (share * 255.0) as u8))
}

pub fn shares_of(color: Color) -> glam::Vec3 {
    let [_, red, green, blue] = color.to_be_bytes().map(f32::from);
    glam::Vec3::new(red, green, blue) / 255.0
}

/// Goes from one colour at `share` 0 to the other at 1.
pub fn mix(from: Color, to: Color, share: f32) -> Color {
    let mut mixed = [from];
    cover(&mut mixed, to, weight(share));
    mixed[0]
}

/// An opacity in 256ths.
pub(super) fn weight(opacity: f32) -> u32 {
    (opacity.clamp(0.0, 1.0) * 256.0) as u32
}

#[inline(always)]
pub(super) fn cover(pixels: &mut [u32], color: Color, weight: u32) {
    let added = dimmed(color, weight);
    for pixel in pixels {
        *pixel = dimmed(*pixel, 256 - weight) + added;
    }
}

/// Lays a layer's pixel, whose colour is already multiplied by its opacity, over a frame's.
#[inline(always)]
pub(super) fn over(top: u32, pixel: u32) -> Color {
    // From 255ths to 256ths.
    let transparency = (top >> 24) + (top >> 31);
    (top & WHITE) + dimmed(pixel, transparency)
}

/// Red and blue are far enough apart to share one multiplication.
#[inline(always)]
fn dimmed(color: Color, weight: u32) -> Color {
    let red_and_blue = (color & 0xff_00_ff).wrapping_mul(weight) & 0xff_00_ff_00;
    let green = (color & 0x00_ff_00).wrapping_mul(weight) & 0x00_ff_00_00;
    (red_and_blue | green) >> 8
}
