//! Whole frames, checked against geometry and arithmetic worked out apart from the renderer.

mod coverage;
mod effects;
mod filtering;
mod light;
mod references;
mod sameness;
mod surfaces;

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec4};

use super::*;

/// At the origin, looking along -z, with a right angle from top to bottom.
const CAMERA: Camera = Camera {
    position: Vec3::ZERO,
    yaw: 0.0,
    pitch: 0.0,
    fov_y: FRAC_PI_2,
};

fn billboard(position: Vec3, size: f32, texture: TextureKey, color: Vec4) -> Billboard {
    Billboard {
        position,
        size,
        texture,
        color,
        additive: false,
    }
}

struct Studio {
    scene: Scene,
    library: Library,
    renderer: Renderer,
    frame: Frame,
}

impl Studio {
    fn new(width: usize, height: usize) -> Self {
        let mut renderer = Renderer::new(1);
        renderer.quality.features = Features::default();
        Self {
            scene: Scene::default(),
            library: Library::default(),
            renderer,
            frame: Frame::new(width, height),
        }
    }

    fn texture(
        &mut self,
        side: usize,
        mut texel: impl FnMut(usize, usize) -> [u8; 4],
    ) -> TextureKey {
        let rgba: Vec<u8> = (0..side * side)
            .flat_map(|i| texel(i % side, i / side))
            .collect();
        (self.library.textures).insert(Arc::new(Texture::from_rgba(side, side, &rgba)))
    }

    fn features(&mut self) -> &mut Features {
        &mut self.renderer.quality.features
    }

    fn finish(&mut self, texture: TextureKey) -> &mut Finish {
        self.library.finishes.entry(texture).unwrap().or_default()
    }

    /// A level square, seen from above.
    fn add_floor(&mut self, centre: Vec3, half_side: f32, texture: TextureKey) -> &mut Instance {
        let corners = square(centre, Vec3::X * half_side, Vec3::NEG_Z * half_side);
        self.add(Mesh::polygon(corners.to_vec()), texture)
    }

    fn plain(&mut self, rgba: [u8; 4]) -> TextureKey {
        self.texture(1, |_, _| rgba)
    }

    fn add(&mut self, mesh: Mesh, texture: TextureKey) -> &mut Instance {
        let mesh = self.library.meshes.insert(mesh);
        (self.scene.instances).push_mut(Instance::new(mesh, texture, Light::Painted))
    }

    /// A square that faces the camera.
    fn add_card(&mut self, centre: Vec3, half_side: f32, texture: TextureKey) -> &mut Instance {
        let corners = square(centre, Vec3::X * half_side, Vec3::Y * half_side);
        self.add(Mesh::polygon(corners.to_vec()), texture)
    }

    /// The point at a depth that falls on a place on the screen.
    fn behind(&self, pixel: Vec2, depth: f32) -> Vec3 {
        let half = Vec2::new(self.frame.width as f32, self.frame.height as f32) / 2.0;
        ((pixel - half) * Vec2::new(1.0, -1.0) / half.y).extend(-1.0) * depth
    }

    fn draw_from(&mut self, camera: &Camera) {
        (self.renderer).draw(&self.scene, &self.library, camera, &mut self.frame);
    }

    fn draw(&mut self) {
        self.draw_from(&CAMERA);
    }

    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let [_, red, green, blue] = self.frame.pixels[y * self.frame.width + x].to_be_bytes();
        [red, green, blue]
    }

    #[track_caller]
    fn assert_pixel(&self, x: usize, y: usize, expected: [f32; 3], slack: f32) {
        let found = self.pixel(x, y);
        let error = Vec3::from(found.map(f32::from)) - Vec3::from(expected);
        assert!(
            error.abs().max_element() <= slack,
            "({x}, {y}) is {found:?}, not {expected:?}"
        );
    }
}
