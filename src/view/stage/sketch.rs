//! What an editor shows until a room has been lit again: boxes in places where the stage has none,
//! and none of the stage's own where they have gone.

use std::collections::HashMap;

use glam::{Affine3A, Vec3};

use super::moment::Moment;
use super::render_assets::{Part, RenderAssets, fade};
use super::room::Room;
use crate::assets::{Assets, Surface};
use crate::render::Scene;
use crate::sim::Side;
use crate::view::sphere::Sphere;

/// Trim that stands out this far from a hidden box goes with it.
const TRIM_METRES: f32 = 0.3;

#[derive(Default)]
pub struct Sketch {
    pub boxes: Vec<SketchedBox>,
    /// Boxes of the room to leave out: where each is, and its size.
    pub hidden: Vec<(Affine3A, Vec3)>,
}

pub struct SketchedBox {
    pub texture: String,
    /// With 0, the texture is stretched to fit.
    pub repeat_metres: f32,
    pub size: Vec3,
    pub placement: Affine3A,
    pub tint: Vec3,
    pub opacity: f32,
}

#[derive(Default)]
pub struct Sketcher {
    sketch: Sketch,
    /// By texture, and the bits of the size and the repeat.
    parts: HashMap<(String, [u32; 4]), Vec<Part>>,
}

impl SketchedBox {
    fn key(&self) -> (String, [u32; 4]) {
        let numbers = self.size.extend(self.repeat_metres).to_array();
        (self.texture.clone(), numbers.map(f32::to_bits))
    }
}

impl Sketcher {
    pub fn set(
        &mut self,
        assets: &mut Assets,
        sketch: Sketch,
        room: &mut Room,
        render_assets: &mut RenderAssets,
    ) {
        for sketched in &sketch.boxes {
            self.parts.entry(sketched.key()).or_insert_with(|| {
                let mut surface = Surface::textured(&sketched.texture);
                for side in Side::ALL {
                    surface.add_box_face(sketched.size, side.normal(), sketched.repeat_metres);
                }
                render_assets.parts(assets, &[surface])
            });
        }
        if sketch.hidden != self.sketch.hidden {
            let boxes = Vec::from_iter(
                sketch
                    .hidden
                    .iter()
                    .map(|(place, size)| (place.inverse(), *size / 2.0 + TRIM_METRES)),
            );
            for piece in &mut room.pieces {
                let corners = render_assets.library.meshes[piece.mesh].vertices();
                piece.is_hidden = boxes.iter().any(|(back, reach)| {
                    (corners.iter())
                        .all(|it| back.transform_point3(it.position).abs().cmple(*reach).all())
                });
            }
        }
        self.sketch = sketch;
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        for sketched in &self.sketch.boxes {
            let body = Sphere::new(
                sketched.placement.translation.into(),
                sketched.size.length() / 2.0,
            );
            let light = moment.light_on(body, scene);
            for part in &self.parts[&sketched.key()] {
                let mut instance =
                    part.layer
                        .on(part.mesh, sketched.placement, light, moment.seconds);
                instance.tint *= sketched.tint;
                fade(&mut instance, sketched.opacity);
                scene.instances.push(instance);
            }
        }
    }
}
