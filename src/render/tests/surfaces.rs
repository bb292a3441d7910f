//! Depth, textures and blending.

use glam::{Vec2, Vec3, Vec4};

use super::*;

#[test]
fn crossing_faces_meet_where_their_depths_are_equal() {
    let mut studio = Studio::new(64, 64);
    let (red, green) = (
        studio.plain([255, 0, 0, 255]),
        studio.plain([0, 255, 0, 255]),
    );
    for (slope, texture) in [(3.0, red), (-3.0, green)] {
        let corners = square(
            Vec3::NEG_Z * 10.0,
            Vec3::new(6.0, 0.0, slope),
            Vec3::Y * 6.0,
        );
        studio.add(Mesh::polygon(corners.to_vec()), texture);
    }
    studio.draw();
    assert_eq!(
        [studio.pixel(31, 32), studio.pixel(32, 32)],
        [[0, 255, 0], [255, 0, 0]]
    );
}

#[test]
fn a_floor_that_runs_behind_the_eye_has_its_texels_where_rays_meet_it() {
    let mut studio = Studio::new(200, 200);
    let texture = studio.texture(16, |x, y| [x as u8 * 16, y as u8 * 16, 0, 255]);
    // One metre a texel, from x = -8 and z = -12, two metres below the eye.
    let corners = square(Vec3::new(0.0, -2.0, -4.0), Vec3::X * 8.0, Vec3::NEG_Z * 8.0);
    studio.add(Mesh::polygon(corners.to_vec()), texture);
    studio.draw();
    for (x, y) in (0..200).flat_map(|x| (130..200).map(move |y| (x, y))) {
        let ray = studio.behind(Vec2::new(x as f32, y as f32) + 0.5, 1.0);
        let hit = ray * (-2.0 / ray.y);
        let texel = Vec2::new(hit.x + 8.0, hit.z + 12.0);
        // Perspective is linear within a tile, which may move a border by a fraction of a pixel.
        if (texel - texel.round()).abs().min_element() > 0.04 {
            studio.assert_pixel(x, y, (texel.floor() * 16.0).extend(0.0).into(), 0.0);
        }
    }
}

#[test]
fn a_distant_chequerboard_is_grey_and_a_near_one_is_not() {
    for (depth, expected) in [(1.0, 0.0), (4.0, 127.5)] {
        let mut studio = Studio::new(64, 64);
        let texture = studio.texture(64, |x, y| {
            if (x + y) % 2 == 0 {
                [0, 0, 0, 255]
            } else {
                [255; 4]
            }
        });
        studio.add_card(Vec3::NEG_Z * depth, 1.0, texture);
        studio.draw();
        studio.assert_pixel(32, 32, [expected; 3], 0.5);
    }
}

#[test]
fn a_masked_face_hides_only_what_is_behind_its_solid_texels() {
    let mut studio = Studio::new(32, 32);
    let grating = studio.texture(2, |x, _| [255, 0, 0, if x == 0 { 255 } else { 100 }]);
    let blue = studio.plain([0, 0, 255, 255]);
    studio.add_card(Vec3::NEG_Z * 2.0, 2.0, grating).blend = Blend::Masked;
    studio.add_card(Vec3::NEG_Z * 4.0, 4.0, blue);
    studio.draw();
    assert_eq!(
        [studio.pixel(8, 16), studio.pixel(24, 16)],
        [[255, 0, 0], [0, 0, 255]]
    );
}

#[test]
fn glass_between_two_puffs_of_smoke_is_blended_between_them() {
    let mut studio = Studio::new(32, 32);
    let (white, glass) = (studio.plain([255; 4]), studio.plain([0, 255, 0, 128]));
    let near = billboard(Vec3::NEG_Z * 2.0, 2.0, white, Vec4::new(1.0, 0.0, 0.0, 0.5));
    let far = billboard(Vec3::NEG_Z * 6.0, 6.0, white, Vec4::new(0.0, 0.0, 1.0, 0.5));
    studio.scene.billboards.extend([near, far]);
    studio.add_card(Vec3::NEG_Z * 4.0, 4.0, glass).blend = Blend::Translucent;
    studio.draw();
    studio.assert_pixel(16, 16, [127.5, 63.75, 31.9], 1.5);
}

#[test]
fn a_billboard_faces_any_camera_and_is_hidden_by_nearer_faces() {
    let mut studio = Studio::new(40, 40);
    let texture = studio.texture(2, |x, y| [x as u8 * 255, y as u8 * 255, 255, 255]);
    let camera = Camera {
        yaw: 2.0,
        pitch: -0.7,
        ..CAMERA
    };
    // 10 m wide at 10 m is half of the screen.
    (studio.scene.billboards).push(billboard(camera.forward() * 10.0, 10.0, texture, Vec4::ONE));
    studio.draw_from(&camera);
    assert_eq!(
        [studio.pixel(9, 10), studio.pixel(10, 10)],
        [[0; 3], [0, 0, 255]]
    );
    assert_eq!(
        [studio.pixel(29, 29), studio.pixel(29, 30)],
        [[255; 3], [0; 3]]
    );

    let grey = studio.plain([9, 9, 9, 255]);
    let cover = square(
        camera.forward() * 9.0,
        camera.right() * 2.0,
        camera.up() * 2.0,
    );
    studio.add(Mesh::polygon(cover.to_vec()), grey);
    studio.draw_from(&camera);
    assert_eq!(
        [studio.pixel(20, 20), studio.pixel(29, 29)],
        [[9; 3], [255; 3]]
    );
}

#[test]
fn a_decal_shows_on_every_pixel_of_a_sloping_surface() {
    let mut studio = Studio::new(120, 120);
    let (white, black) = (studio.plain([255; 4]), studio.plain([0, 0, 0, 255]));
    let (centre, right, up) = (
        Vec3::new(1.0, -3.0, -40.0),
        Vec3::new(9.0, 1.0, 2.0),
        Vec3::new(1.0, 2.0, -9.0),
    );
    studio.add(Mesh::polygon(square(centre, right, up).to_vec()), white);
    studio
        .add(
            Mesh::polygon(square(centre, right * 1.3, up * 1.3).to_vec()),
            black,
        )
        .blend = Blend::Decal;
    studio.draw();
    assert!(studio.frame.to_rgb().iter().all(|&byte| byte == 0));
    studio.scene.instances.pop();
    studio.draw();
    assert!(studio.frame.to_rgb().contains(&255));
}

#[test]
fn chunky_pixels_are_squares_whose_dither_keeps_the_mean() {
    let mut studio = Studio::new(64, 64);
    let grey = studio.plain([120, 120, 120, 255]);
    studio.add_card(Vec3::NEG_Z, 2.0, grey);
    studio.renderer.quality.chunky = true;
    studio.draw();
    let bytes = studio.frame.to_rgb();
    let mean = bytes.iter().map(|&byte| f32::from(byte)).sum::<f32>() / bytes.len() as f32;
    assert!(
        (mean - 120.0).abs() < 2.0 && !bytes.contains(&120),
        "{mean}"
    );
    assert!((0..64).all(|i| studio.pixel(i, i) == studio.pixel(i ^ 1, i ^ 1)));
}
