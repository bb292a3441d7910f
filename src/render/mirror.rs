//! The view in a level mirror is what a camera as far below it would see, turned upside down.
//! It is drawn at half size and without effects, and only where the mirror is on the screen.

use fearless_simd::{Level, dispatch};
use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::bilinear::{PairedImage, pair_rows};
use super::camera::Camera;
use super::frame::Frame;
use super::geometry::{PixelBox, Viewport};
use super::job::Job;
use super::quality::{Features, Filter};
use super::scene::Mirror;
use super::view::ViewPainter;

/// Ripples reach this share of the screen beyond the mirror's own pixels.
const MARGIN: f32 = 0.04;

/// The underside of what stands on the mirror is left out. Right on the clipping plane, rounding would
/// show it in one frame and not the next.
const SKIN_METRES: f32 = 0.01;

pub struct MirrorView {
    frame: Frame,
    image: PairedImage,
}

impl Default for MirrorView {
    fn default() -> Self {
        Self {
            frame: Frame::default(),
            image: PairedImage::black(1, 1),
        }
    }
}

impl MirrorView {
    /// Gives nothing if no mirror is in view from above.
    pub fn draw(
        &mut self,
        level: Level,
        main: &Job,
        camera: &Camera,
        painter: &mut ViewPainter,
    ) -> Option<&PairedImage> {
        let mirror = main
            .scene
            .mirror
            .filter(|mirror| main.features.reflections && camera.position.y > mirror.height)?;
        let (width, height) = (
            main.viewport.width.div_ceil(2),
            main.viewport.height.div_ceil(2),
        );
        let viewport = mirrored_viewport(&mirror, camera, width, height)?;
        let rows = usize::from(viewport.scissor.top)..usize::from(viewport.scissor.bottom);
        let features = Features {
            filter: Filter::Bilinear,
            ..Features::default()
        };
        self.frame.resize(width, height);
        painter.draw(
            level,
            &Job::new(main.scene, main.library, viewport, features),
            &mut self.frame,
        );

        if self.image.size() != (width, height) {
            self.image = PairedImage::black(width, height);
        }
        let row = |y: usize| &self.frame.pixels[y.min(rows.end - 1) * width..][..width];
        let entries = self
            .image
            .entries_mut()
            .par_chunks_mut(width + 1)
            .enumerate();
        entries
            .skip(rows.start)
            .take(rows.len())
            .with_min_len(32)
            .for_each(|(y, entries)| {
                dispatch!(level, _ => pair_rows(row(y), row(y + 1), entries));
            });
        Some(&self.image)
    }
}

fn mirrored_viewport(
    mirror: &Mirror,
    camera: &Camera,
    width: usize,
    height: usize,
) -> Option<Viewport> {
    let below = Camera {
        position: camera
            .position
            .with_y(2.0 * mirror.height - camera.position.y),
        pitch: -camera.pitch,
        ..*camera
    };
    let mut viewport = Viewport::new(&below, width, height);
    let in_camera = |point: Vec3| viewport.from_world.transform_point3(point);
    let corners: [Vec3; 8] = std::array::from_fn(|i| {
        let y = mirror.height + Mirror::THICKNESS * if i < 4 { 1.0 } else { -1.0 };
        in_camera(Vec3::new(
            mirror.bounds[i & 1].x,
            y,
            mirror.bounds[i >> 1 & 1].y,
        ))
    });
    let lowest_shown = in_camera(Vec3::Y * (mirror.height + SKIN_METRES));
    let up = viewport.up();
    let pixels = viewport.pixels_round(&corners)?;
    let (across, down) = (
        (width as f32 * MARGIN) as u16 + 2,
        (height as f32 * MARGIN) as u16 + 2,
    );
    viewport.scissor = PixelBox {
        left: pixels.left.saturating_sub(across),
        right: (pixels.right + across).min(width as u16),
        top: pixels.top.saturating_sub(down),
        bottom: (pixels.bottom + down).min(height as u16),
    };
    viewport.clip_plane = Vec4::from((up, -up.dot(lowest_shown)));
    Some(viewport)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    #[test]
    fn what_lies_on_the_mirror_is_clipped_wherever_the_camera_is() {
        let mirror = Mirror {
            height: 0.0,
            bounds: [Vec2::splat(-20.0), Vec2::splat(20.0)],
        };
        for step in 0..100 {
            let eye = Vec3::new(-15.0 + 0.06 * step as f32, 7.0, 14.0);
            let camera = Camera::looking_at(eye, Vec3::ZERO, 1.0);
            let viewport = mirrored_viewport(&mirror, &camera, 320, 180).unwrap();
            let is_shown = |height| {
                let point = (viewport.from_world).transform_point3(Vec3::new(4.0, height, -4.0));
                viewport.clip_plane.dot(point.extend(1.0)) >= 0.0
            };
            assert!(!is_shown(0.0) && is_shown(0.05));
        }
    }
}
