//! Small pictures of the palette's items, drawn by the game's renderer when they are first shown.

use std::collections::HashMap;

use glam::{IVec2, Vec3};

use super::widgets::{self, Icon};
use crate::assets::{Assets, Surface};
use crate::editor::palette::Picture;
use crate::render::{Frame, Texture};
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::stage::{MODEL_BACKDROP, model_picture};

const SIDE_PIXELS: usize = 112;

#[derive(Default)]
pub struct Thumbnails {
    /// Each on its backdrop, and cut out from it.
    made: HashMap<Picture, (Frame, Texture)>,
}

impl Thumbnails {
    /// On its backdrop, as sharp as the screen allows.
    pub fn draw(
        &mut self,
        assets: &mut Assets,
        canvas: &mut Canvas,
        place: Rect,
        picture: &Picture,
    ) {
        match self.rendered(assets, picture) {
            Some((frame, _)) => canvas.picture(place, frame),
            None => {
                canvas.fill(place, MODEL_BACKDROP);
                self.draw_cut_out(assets, canvas, place.inset(2, 2), picture);
            }
        }
        let mark = match picture {
            Picture::Block(_, mark) | Picture::Slab(_, mark) => *mark,
            Picture::Tank(_, is_armoured) => is_armoured.then_some("armour"),
            _ => None,
        };
        if let Some(mark) = mark {
            let corner = place.right(place.width / 2).bottom(place.height / 2);
            canvas.fill(corner, color::INK);
            self.draw_flat(assets, canvas, corner, mark);
        }
    }

    pub fn draw_cut_out(
        &mut self,
        assets: &mut Assets,
        canvas: &mut Canvas,
        place: Rect,
        picture: &Picture,
    ) {
        match picture {
            Picture::Flat(texture) => self.draw_flat(assets, canvas, place, texture),
            Picture::Lamp(light) => {
                let (light, most) = (color::from_rgb(*light), place.width / 2);
                for radius in (1..most).rev() {
                    let share = (1.0 - radius as f32 / most as f32).powi(2);
                    canvas.disc(
                        place.centre(),
                        radius,
                        color::mix(MODEL_BACKDROP, light, 2.0 * share),
                    );
                }
                widgets::icon(
                    canvas,
                    place.centre(),
                    Icon::Lamp,
                    color::mix(light, color::WHITE, 0.6),
                );
            }
            Picture::Letter(letter) => {
                canvas.disc(place.centre(), place.width * 2 / 5, color::STEEL);
                canvas.label(
                    place.centre() + IVec2::X,
                    &letter.to_string(),
                    Pen::new(color::AMBER),
                );
            }
            _ => {
                if let Some((_, cut_out)) = self.rendered(assets, picture) {
                    canvas.icon(place, cut_out);
                }
            }
        }
    }

    pub fn draw_flat(&self, assets: &mut Assets, canvas: &mut Canvas, place: Rect, texture: &str) {
        let key = assets.texture(texture);
        if place.width.min(place.height) > 0 {
            canvas.icon(place, &assets[key].frames[0]);
        }
    }

    fn rendered(&mut self, assets: &mut Assets, picture: &Picture) -> Option<&(Frame, Texture)> {
        if !self.made.contains_key(picture) {
            let surfaces = surfaces_of(assets, picture)?;
            let frame = model_picture(assets, &surfaces, SIDE_PIXELS, SIDE_PIXELS);
            let texel = |pixel: &u32| {
                let [_, red, green, blue] = pixel.to_be_bytes();
                let is_backdrop = pixel & color::WHITE == MODEL_BACKDROP;
                [red, green, blue, if is_backdrop { 0 } else { 255 }]
            };
            let rgba = Vec::from_iter(frame.pixels.iter().flat_map(texel));
            let cut_out = Texture::from_rgba(SIDE_PIXELS, SIDE_PIXELS, &rgba);
            self.made.insert(picture.clone(), (frame, cut_out));
        }
        self.made.get(picture)
    }
}

fn surfaces_of(assets: &mut Assets, picture: &Picture) -> Option<Vec<Surface>> {
    let cuboid = |texture: &str, size: Vec3, repeat_metres| {
        let mut surface = Surface::textured(texture);
        for side in crate::sim::Side::ALL {
            surface.add_box_face(size, side.normal(), repeat_metres);
        }
        vec![surface]
    };
    let mut model = |name: &str| {
        let key = assets.model(name);
        assets[key].surfaces()
    };
    Some(match picture {
        Picture::Block(texture, _) => cuboid(texture, Vec3::ONE, 0.0),
        Picture::Slab(texture, _) => cuboid(texture, Vec3::new(3.0, 3.0, 0.6), 4.0),
        Picture::Model(name) => model(name),
        Picture::Tank(paint, _) => {
            let mut surfaces = model("tank");
            for surface in surfaces.iter_mut().filter(|it| it.takes_team_color()) {
                surface.color = (Vec3::from(paint.map(f32::from)) / 255.0).extend(1.0);
            }
            surfaces
        }
        Picture::Flat(_) | Picture::Lamp(_) | Picture::Letter(_) => return None,
    })
}
