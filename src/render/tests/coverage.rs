//! Which pixels a polygon takes. Faces add 10 each, so a crack shows as 0 and a doubled edge as 20.

use glam::{Affine3A, Quat, Vec2, Vec3};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn add_counted(studio: &mut Studio, corners: &[Vec3]) {
    let texture = studio.plain([10, 10, 10, 255]);
    let corners = corners
        .iter()
        .map(|&at| Vertex::new(at, Vec3::Z, Vec2::ZERO));
    studio.add(Mesh::polygon(corners.collect()), texture).blend = Blend::Add;
}

fn counts(studio: &Studio) -> Vec<String> {
    let digit = |x, y| b".123456789"[usize::from(studio.pixel(x, y)[0] / 10)] as char;
    let row = |y| (0..studio.frame.width).map(|x| digit(x, y)).collect();
    (0..studio.frame.height).map(row).collect()
}

#[test]
fn a_pixel_centre_on_an_edge_belongs_to_the_left_and_top() {
    let mut studio = Studio::new(8, 8);
    let corners = [(1.5, 1.5), (1.5, 6.5), (6.5, 1.5)].map(|at| studio.behind(at.into(), 4.0));
    add_counted(&mut studio, &corners);
    studio.draw();
    #[rustfmt::skip]
    assert_eq!(counts(&studio), [
        "........",
        ".11111..",
        ".1111...",
        ".111....",
        ".11.....",
        ".1......",
        "........",
        "........",
    ]);
}

#[test]
fn a_face_seen_from_behind_is_not_drawn() {
    let mut studio = Studio::new(8, 8);
    let corners = [(0.0, 0.0), (8.0, 0.0), (0.0, 8.0)].map(|at| studio.behind(at.into(), 4.0));
    add_counted(&mut studio, &corners);
    studio.draw();
    assert_eq!(counts(&studio), ["........"; 8]);
}

/// From inside a closed surface, every pixel sees exactly one face, however it is cut or clipped.
#[test]
fn a_closed_surface_covers_every_pixel_once() {
    const RINGS: usize = 9;
    const SEGMENTS: usize = 14;
    for seed in 0..60 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut studio = Studio::new(random.random_range(1..200), random.random_range(1..120));
        let mut ring = |ring: usize| -> Vec<Vec3> {
            let pole = random.random_range(1.0..30.0);
            let at_pole = ring == 0 || ring == RINGS;
            (0..SEGMENTS)
                .map(|segment| {
                    let turn = Quat::from_rotation_y(
                        segment as f32 / SEGMENTS as f32 * std::f32::consts::TAU,
                    );
                    let down =
                        Quat::from_rotation_x(ring as f32 / RINGS as f32 * std::f32::consts::PI);
                    match at_pole {
                        true => Vec3::Y * if ring == 0 { pole } else { -pole },
                        false => turn * down * Vec3::Y * random.random_range(1.0..30.0),
                    }
                })
                .collect()
        };
        let rings: Vec<_> = (0..=RINGS).map(&mut ring).collect();
        for pair in rings.windows(2) {
            for segment in 0..SEGMENTS {
                let next = (segment + 1) % SEGMENTS;
                add_counted(
                    &mut studio,
                    &[pair[0][segment], pair[1][next], pair[1][segment]],
                );
                add_counted(
                    &mut studio,
                    &[pair[0][segment], pair[0][next], pair[1][next]],
                );
            }
        }
        studio.draw_from(&Camera {
            yaw: random.random_range(-3.0..3.0),
            pitch: random.random_range(-1.5..1.5),
            ..CAMERA
        });
        let rows = counts(&studio);
        assert!(
            rows.concat().chars().all(|count| count == '1'),
            "seed {seed}: {rows:#?}"
        );
    }
}

#[test]
fn objects_outside_any_of_the_six_planes_are_culled() {
    let mut studio = Studio::new(32, 32);
    let white = studio.plain([255; 4]);
    // A cube 10 m away reaches 11 m, where a 45 degree side touches it when it is 12 m out.
    let outside = [
        (12.1, 0.0, -10.0),
        (-12.1, 0.0, -10.0),
        (0.0, 12.1, -10.0),
        (0.0, -12.1, -10.0),
        (0.0, 0.0, 1.0),
        (0.0, 0.0, -2002.0),
    ];
    let touching = [(11.8, 0.0, -10.0), (0.0, -11.8, -10.0), (0.0, 0.0, 0.8)];
    for at in outside.into_iter().chain(touching) {
        studio.add(Mesh::cube(), white).transform = Affine3A::from_translation(at.into());
    }
    studio.draw();
    assert_eq!(studio.renderer.stats().culled, outside.len());
}

#[test]
fn a_hidden_instance_shows_as_an_outline_only_where_it_is_hidden() {
    let mut studio = Studio::new(40, 40);
    let (white, grey) = (studio.plain([255; 4]), studio.plain([80, 80, 80, 255]));
    // The far card covers pixels 10 to 29, and the near one all columns left of 20.
    studio
        .add_card(Vec3::new(0.0, 0.0, -10.0), 5.0, white)
        .outline = Some(Outline {
        style: OutlineStyle::WhereHidden,
        color: 0xff0000,
    });
    studio.add_card(Vec3::new(-5.0, 0.0, -5.0), 5.0, grey);
    studio.draw();
    assert_eq!(studio.pixel(9, 20), [80; 3]);
    assert_eq!(studio.pixel(10, 20), [255, 0, 0]);
    assert_eq!(studio.pixel(15, 10), [255, 0, 0]);
    assert_eq!(
        studio.pixel(15, 16),
        [60 + 63, 60, 60],
        "no rim where bands meet"
    );
    assert_eq!(studio.pixel(29, 20), [255; 3]);
}

#[test]
fn a_contour_goes_all_round_and_only_a_foremost_thing_shows_through_smoke() {
    for (style, shows_through) in [
        (OutlineStyle::Contour, false),
        (OutlineStyle::Foremost, true),
    ] {
        let mut studio = Studio::new(40, 40);
        let (white, black) = (studio.plain([255; 4]), studio.plain([0, 0, 0, 255]));
        let color = 0x00ff00;
        // The card covers pixels 10 to 29, and the smoke covers all.
        studio.add_card(Vec3::NEG_Z * 10.0, 5.0, white).outline = Some(Outline { style, color });
        studio.add_card(Vec3::NEG_Z * 5.0, 9.0, black).blend = Blend::Translucent;
        studio.draw();
        for (x, y) in [(9, 20), (30, 20), (20, 9), (20, 30), (9, 16)] {
            assert_eq!(studio.pixel(x, y), [0, 255, 0], "at {x}, {y}");
        }
        assert_eq!(studio.pixel(7, 20), [0; 3]);
        assert_eq!(studio.pixel(20, 20)[0] > 200, shows_through);
    }
}

#[test]
fn the_two_sides_of_a_seam_make_up_the_whole_picture() {
    let mut studio = Studio::new(64, 48);
    let (white, grey) = (studio.plain([255; 4]), studio.plain([80, 80, 80, 255]));
    studio.add_card(Vec3::NEG_Z * 10.0, 50.0, grey);
    studio.add_card(Vec3::NEG_Z * 5.0, 2.0, white);
    studio.draw();
    let whole = studio.frame.to_rgb();
    for normal in [Vec2::X, Vec2::Y, Vec2::NEG_Y, Vec2::new(-0.6, 0.8)] {
        let seam = Seam {
            point: Vec2::new(0.1, -0.1),
            normal,
        };
        let [mut near, far] = [seam, seam.reversed()].map(|seam| {
            studio.scene.seam = Some(seam);
            studio.draw();
            studio.frame.clone()
        });
        assert_ne!(near.to_rgb(), whole, "the far side is spared");
        seam.join(&mut near, &far);
        assert_eq!(near.to_rgb(), whole);
    }
}

#[test]
fn a_hidden_instance_is_never_set_up() {
    let mut studio = Studio::new(64, 64);
    let white = studio.plain([255; 4]);
    studio.add(Mesh::cube(), white).transform = Affine3A::from_translation(Vec3::NEG_Z * 10.0);
    studio.add_card(Vec3::NEG_Z * 4.0, 2.0, white);
    studio.draw();
    assert_eq!(studio.renderer.stats().polygons, 1);
}
