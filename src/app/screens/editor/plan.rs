//! A floor from above, as flat tiles. It needs no world, so it shows a floor that cannot be played
//! yet, as most are while they are being drawn.

use glam::IVec2;

use super::Editor;
use crate::app::Context;
use crate::editor::Stamp;
use crate::editor::palette::Picture;
use crate::editor::tiles::tiles_in;
use crate::ui::{Canvas, Color, Pen, Rect, color};

const OUTSIDE_COLOR: Color = 0x0d_0f18;
const WALL_SHADE: f32 = 0.66;

impl Editor {
    pub(super) fn draw_plan(&mut self, context: &mut Context, canvas: &mut Canvas) {
        canvas.fill(canvas.bounds(), OUTSIDE_COLOR);
        let screen = canvas.size() * canvas.scale() as f32;
        let (Some(first), Some(last)) = (self.tile_under(screen * 0.0), self.tile_under(screen))
        else {
            return;
        };
        let (min, max) = self.map.whole();
        for tile in tiles_in((min.max(first), max.min(last))) {
            self.draw_tile(context, canvas, tile, self.map.sign(tile));
        }
        for (tile, sign) in self.loose_signs(context.input.pointer()) {
            let place = self.draw_tile(context, canvas, tile, sign);
            canvas.tint(place, color::COOL, 0.25);
        }
    }

    fn draw_tile(
        &mut self,
        context: &mut Context,
        canvas: &mut Canvas,
        tile: IVec2,
        sign: char,
    ) -> Rect {
        let (min, max) = self.solid_of_tiles((tile, tile)).bounds();
        let scale = canvas.scale() as f32;
        let [min, max] = [min, max].map(|it| {
            (self.orbit.project(it).unwrap_or_default() / scale)
                .round()
                .as_ivec2()
        });
        let place = Rect::new(min.x, min.y, max.x - min.x, max.y - min.y);
        let entry = |sign: char| self.legend.iter().find(|it| it.sign == sign);
        let Some(own) = entry(sign) else {
            canvas.fill(place, color::STEEL);
            canvas.label(place.centre(), &sign.to_string(), Pen::new(color::BAD));
            return place;
        };
        let ground = if own.is_ground {
            Some(own)
        } else {
            entry(self.map.ground(tile, &self.legend))
        };
        // What is set in a wall shows as a picture on plain wall.
        let is_thing = !own.is_ground || own.is_fitting;
        match ground
            .and_then(|it| it.texture.as_deref())
            .filter(|_| !own.is_fitting)
        {
            Some(texture) => self
                .thumbnails
                .draw_flat(&mut context.assets, canvas, place, texture),
            None => canvas.fill(place, color::STEEL),
        }
        if own.is_wall {
            canvas.tint(place, color::INK, WALL_SHADE);
            let sides = [
                (IVec2::NEG_Y, place.top(1)),
                (IVec2::Y, place.bottom(1)),
                (IVec2::NEG_X, place.left(1)),
                (IVec2::X, place.right(1)),
            ];
            for (way, edge) in sides {
                if !entry(self.map.sign(tile + way)).is_some_and(|it| it.is_wall) {
                    canvas.fill(edge, color::QUIET);
                }
            }
        } else {
            canvas.tint(place.top(1), color::INK, 0.35);
            canvas.tint(place.left(1), color::INK, 0.35);
        }
        let item = self
            .items
            .iter()
            .find(|item| item.stamp == Stamp::Sign(sign));
        if let Some(picture) = item.map(|item| &item.picture).filter(|_| is_thing) {
            let margin = if matches!(picture, Picture::Flat(_)) {
                place.width / 8
            } else {
                -place.width / 6
            };
            (self.thumbnails).draw_cut_out(
                &mut context.assets,
                canvas,
                place.inset(margin, margin),
                picture,
            );
        }
        if own.needs_letter && place.width >= 12 {
            canvas.label(
                IVec2::new(place.end_x() - 4, place.end_y() - 5),
                &sign.to_string(),
                Pen::new(color::TEXT),
            );
        }
        place
    }
}
