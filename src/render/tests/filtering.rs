//! Bilinear, sharpened and anisotropic filtering.

use glam::{Vec2, Vec3, Vec4};

use super::*;

fn strip(studio: &mut Studio, texels: &[[u8; 4]]) -> TextureKey {
    let texture = Texture::from_rgba(texels.len(), 1, texels.as_flattened());
    studio.library.textures.insert(Arc::new(texture))
}

fn grey(value: u8) -> [u8; 4] {
    [value, value, value, 255]
}

#[test]
fn a_surface_repeats_between_texel_centres_and_a_billboard_stops_at_them() {
    const TEXELS: [u8; 3] = [20, 240, 100];
    for is_billboard in [false, true] {
        let mut studio = Studio::new(60, 60);
        studio.features().filter = Filter::Bilinear;
        let texture = strip(&mut studio, &TEXELS.map(grey));
        match is_billboard {
            true => studio
                .scene
                .billboards
                .push(billboard(Vec3::NEG_Z, 2.0, texture, Vec4::ONE)),
            false => _ = studio.add_card(Vec3::NEG_Z, 1.0, texture),
        }
        studio.draw();
        for x in 0..60 {
            let at = (x as f32 + 0.5) / 20.0 - 0.5;
            let at = if is_billboard {
                at.clamp(0.0, 2.0)
            } else {
                at + 3.0
            };
            let [left, right] = [0, 1].map(|i| f32::from(TEXELS[(at as usize + i) % 3]));
            studio.assert_pixel(x, 30, [left + (right - left) * at.fract(); 3], 2.5);
        }
    }
}

#[test]
fn each_texel_of_a_palette_of_seven_keeps_its_colour_under_every_filter() {
    let palette: Vec<_> = (0..7)
        .map(|i| [i * 40, 250 - i * 40, i % 2 * 255, 255])
        .collect();
    for filter in [Filter::Nearest, Filter::Bilinear, Filter::Anisotropic] {
        for (index, color) in palette.iter().enumerate() {
            let mut studio = Studio::new(8, 8);
            studio.features().filter = filter;
            let texture = strip(&mut studio, &palette);
            let uv = Vec2::new((index as f32 + 0.5) / 7.0, 0.5);
            let corners =
                square(Vec3::NEG_Z, Vec3::X, Vec3::Y).map(|corner| Vertex { uv, ..corner });
            studio.add(Mesh::polygon(corners.to_vec()), texture);
            studio.draw();
            assert_eq!(studio.pixel(4, 4), color[..3]);
        }
    }
}

#[test]
fn sharpening_leaves_most_of_a_magnified_texel_flat() {
    // Two texels of 50 pixels each. The ramp between them shrinks from 50 pixels to 20.
    for (sharpening, ramp) in [(false, 50), (true, 20)] {
        let mut studio = Studio::new(100, 100);
        *studio.features() = Features {
            filter: Filter::Bilinear,
            sharpening,
            ..Features::default()
        };
        let texture = strip(&mut studio, &[grey(0), grey(255)]);
        studio.add_card(Vec3::NEG_Z, 1.0, texture);
        studio.draw();
        let between = (25..75)
            .filter(|&x| (1..255).contains(&studio.pixel(x, 50)[0]))
            .count();
        assert!(between.abs_diff(ramp) <= 2, "{between}");
    }
}

#[test]
fn lines_that_run_into_the_distance_stay_sharp_only_with_anisotropy() {
    // At 14 m, 2 m below the eye, a pixel is 0.14 m wide and 1 m long, and a stripe 0.5 m wide.
    let contrast = |filter: Filter| {
        let mut studio = Studio::new(200, 200);
        studio.features().filter = filter;
        let stripes = studio.texture(256, |x, _| grey(if x / 4 % 2 == 0 { 0 } else { 255 }));
        studio.add_floor(Vec3::new(0.0, -2.0, -16.0), 16.0, stripes);
        studio.draw();
        let row = || (80..120).map(|x| studio.pixel(x, 114)[0]);
        row().max().unwrap() - row().min().unwrap()
    };
    assert!(contrast(Filter::Bilinear) < 10);
    assert!(contrast(Filter::Anisotropic) > 200);
}

#[test]
fn the_rim_of_a_filtered_hole_is_not_dark() {
    let mut studio = Studio::new(40, 40);
    studio.features().filter = Filter::Bilinear;
    let grating = strip(&mut studio, &[grey(200), [0; 4]]);
    studio.add_card(Vec3::NEG_Z, 1.0, grating).blend = Blend::Masked;
    studio.draw();
    studio.assert_pixel(19, 20, [200.0; 3], 2.0);
    studio.assert_pixel(20, 20, [0.0; 3], 0.0);
}
