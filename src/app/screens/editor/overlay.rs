//! What the editor adds to the picture: ghosts and a patch of grid within it, and outlines, lamps
//! and handles over it.

use glam::{IVec2, Vec2, Vec3};

use super::orbit::{Orbit, View};
use super::piece_tools::{Grip, PieceDrag};
use super::shot_path;
use super::widgets::{self, Icon};
use super::{Editor, Pressed, Tool};
use crate::app::Context;
use crate::assets::{Assets, name};
use crate::editor::{Location, Piece, Role, Solid, Subject, bounds_around};
use crate::render::Frame;
use crate::ui::{Canvas, Color, Pen, Rect, color};
use crate::view::stage::{Dot, Marks, Sketch, SketchedBox};

const GHOST_OPACITY: f32 = 0.7;
const FAULT_TINT: Vec3 = Vec3::new(1.6, 0.45, 0.35);
/// The grid shows for this many of its steps round what is being moved.
const GRID_REACH: i32 = 7;

impl Editor {
    fn is_at_fault(&self, piece: &Piece) -> bool {
        self.preview.report().draft.findings.iter().any(|finding| {
            finding.is_error
                && matches!(&finding.location, Some(Location::Piece(path)) if *path == piece.path)
        })
    }

    /// What the stage lacks, or has in the wrong place.
    pub(super) fn sketch(&self, context: &Context) -> (Sketch, Marks) {
        let (mut sketch, assets) = (Sketch::default(), &context.assets);
        let is_built_in = |piece: &&Piece| matches!(piece.role, Role::Wall | Role::Box);
        let lacks =
            |all: &[Piece], piece: &Piece| all.iter().all(|other| other.entry != piece.entry);
        let staged = self.preview.staged().unwrap_or_default();
        for gone in staged
            .iter()
            .filter(is_built_in)
            .filter(|it| lacks(&self.pieces, it))
        {
            sketch.hidden.extend(
                gone.solids
                    .iter()
                    .map(|solid| (solid.placement(), solid.size)),
            );
        }
        for piece in &self.pieces {
            if self.is_at_fault(piece) {
                sketch
                    .boxes
                    .extend(boxes_of(assets, piece, FAULT_TINT, GHOST_OPACITY));
            } else if is_built_in(&piece) && lacks(staged, piece) {
                sketch.boxes.extend(boxes_of(assets, piece, Vec3::ONE, 1.0));
            }
        }
        let ghosts = Vec::from_iter(self.ghost.iter().flat_map(|ghost| &ghost.pieces));
        for ghost in &ghosts {
            sketch
                .boxes
                .extend(boxes_of(assets, ghost, Vec3::splat(1.2), GHOST_OPACITY));
        }
        let is_pulling = |press: &super::Press| {
            press.is_drag && matches!(press.on, Pressed::Pieces(PieceDrag::Pull { .. }))
        };
        let moving = if self.press.as_ref().is_some_and(is_pulling) {
            self.selected()
        } else {
            ghosts
        };
        let dots = moving
            .first()
            .and_then(|it| it.solids.first())
            .map(|it| self.grid_round(it.centre));
        let mut marks = Marks {
            dots: dots.unwrap_or_default(),
            ..Marks::default()
        };
        shot_path::mark(self.preview.report(), &self.orbit, &mut marks);
        (sketch, marks)
    }

    fn grid_round(&self, centre: Vec3) -> Vec<Dot> {
        let (step, (min, max)) = (self.grid.max(1.0), self.room());
        let middle = ((centre / step).round() * step).with_y(0.1);
        let offsets = (-GRID_REACH..=GRID_REACH)
            .flat_map(|x| (-GRID_REACH..=GRID_REACH).map(move |z| IVec2::new(x, z)));
        let dots = offsets.map(|offset| Dot {
            position: middle + Vec3::new(offset.x as f32, 0.0, offset.y as f32) * step,
            size: self.orbit.metres_in(2.6).min(0.4)
                * (1.1 - offset.as_vec2().length() / GRID_REACH as f32).min(0.8),
            color: Vec3::new(0.6, 0.85, 1.0),
        });
        dots.filter(|dot| dot.size > 0.03 && dot.position.max(min).min(max) == dot.position)
            .collect()
    }

    pub(super) fn draw_overlay(&self, context: &Context, frame: &mut Frame) {
        let (pointer, interface) = (context.input.pointer(), context.settings.interface_scale);
        let is_idle = self.press.is_none()
            && self.tool == Tool::Select
            && self.hotspots.at(pointer).is_none();
        let thin = (frame.height / 1000 + 1) as u8;
        let mut lines = Lines {
            canvas: Canvas::new(frame, thin),
            orbit: &self.orbit,
        };
        if self.work.subject == Subject::Floor {
            return self.outline_tiles(&mut lines, pointer);
        }
        shot_path::draw_through_walls(self.preview.report(), &self.orbit, &mut lines.canvas);
        let handle = self.handle_under(pointer).filter(|_| is_idle);
        let hovered = self
            .piece_under(pointer)
            .filter(|_| is_idle && handle.is_none());
        for piece in &self.pieces {
            let color = match piece.role {
                _ if self.is_at_fault(piece) => color::BAD,
                _ if self.selection.contains(&piece.path) => color::AMBER,
                _ if hovered.is_some_and(|(it, _)| it.path == piece.path) => color::WHITE,
                Role::Spawn => color::GOOD,
                Role::Mesh => color::QUIET,
                // From the front or the side, one piece hides another.
                _ if self.orbit.view.depth_axis() != Vec3::Y && piece.role != Role::Light => {
                    color::DISABLED
                }
                _ => continue,
            };
            lines.piece(piece, color);
        }
        for ghost in self.ghost.iter().flat_map(|ghost| &ghost.pieces) {
            lines.piece(ghost, color::COOL);
        }
        if let Some(press) = &self.press
            && matches!(press.on, Pressed::Pieces(PieceDrag::Marquee(_)))
        {
            lines.marquee(press.at, pointer);
        }
        self.draw_signs(
            &mut Canvas::new(frame, interface),
            handle.map(|(grip, _)| grip),
        );
    }

    /// Lamps, the names of what has no looks, and handles.
    fn draw_signs(&self, canvas: &mut Canvas, hovered: Option<Grip>) {
        let scale = canvas.scale() as f32;
        let place = |point| {
            Some(
                (self.orbit.project(point)? / scale)
                    .clamp_length_max(1e5)
                    .as_ivec2(),
            )
        };
        let ghosts = self.ghost.iter().flat_map(|ghost| &ghost.pieces);
        for piece in self.pieces.iter().chain(ghosts) {
            for at in piece.solids.iter().filter_map(|solid| place(solid.centre)) {
                match (piece.role, piece.item()) {
                    (Role::Light, _) => {
                        let light = piece.entry.vec3("color").unwrap_or(Vec3::ONE);
                        let light = (light / light.max_element().max(0.01) * 255.0).to_array();
                        widgets::icon(
                            canvas,
                            at,
                            Icon::Lamp,
                            color::from_rgb(light.map(|it| it as u8)),
                        );
                    }
                    (Role::Spawn, Some((_, index))) => {
                        canvas.label(at, &format!("Start {}", index + 1), Pen::new(color::GOOD));
                    }
                    _ => {}
                }
            }
        }
        if self.tool != Tool::Select {
            return;
        }
        for (grip, at) in self
            .handles()
            .into_iter()
            .filter_map(|(grip, it)| Some((grip, place(it)?)))
        {
            let color = if hovered == Some(grip) {
                color::WHITE
            } else {
                color::AMBER
            };
            if grip == Grip::Lift {
                widgets::icon(canvas, at, Icon::Lift, color);
            } else {
                canvas.fill(Rect::around(at, 7, 7), color::INK);
                canvas.fill(Rect::around(at, 5, 5), color);
            }
        }
    }

    fn outline_tiles(&self, lines: &mut Lines, pointer: Vec2) {
        let mut outline = |region, color| lines.solid(&self.solid_of_tiles(region), color);
        for finding in &self.preview.report().draft.findings {
            if let Some(Location::Tile(tile)) = finding.location {
                outline((tile, tile), color::BAD);
            }
        }
        let loose = self
            .loose_signs(pointer)
            .into_iter()
            .map(|(tile, _)| (tile, tile));
        let loose = loose.reduce(|(a, b), (c, d)| (a.min(c), b.max(d)));
        let hovered = self.brush_under(pointer).map(|tile| (tile, tile));
        for (region, color) in [
            (hovered, color::WHITE),
            (self.region, color::AMBER),
            (loose, color::COOL),
        ] {
            region.inspect(|region| outline(*region, color));
        }
    }
}

fn boxes_of(assets: &Assets, piece: &Piece, tint: Vec3, opacity: f32) -> Vec<SketchedBox> {
    let material = piece
        .entry
        .text("material")
        .and_then(|it| assets.materials().named(it));
    let (texture, repeat) = match piece.role {
        Role::Pile => (material.map(|it| format!("block_{}", it.name)), 2.0),
        Role::Wall | Role::Door => (material.and_then(|it| it.texture.clone()), 4.0),
        Role::Box | Role::Mover => (piece.entry.text("texture").map(name::bare), 4.0),
        Role::Tank | Role::Target => (Some("hazard".into()), 2.0),
        Role::Bumper => (Some("bumper".into()), 0.0),
        Role::Switch => (Some("switch".into()), 0.0),
        Role::PortalEnd => (Some("portal".into()), 0.0),
        Role::Mesh | Role::Light | Role::Spawn => return Vec::new(),
    };
    let texture = texture
        .filter(|it| assets.has_texture(it))
        .unwrap_or("stone".into());
    let sketched = |solid: &Solid| SketchedBox {
        texture: texture.clone(),
        repeat_metres: piece.entry.number("repeat").unwrap_or(repeat),
        size: solid.size,
        placement: solid.placement(),
        tint,
        opacity,
    };
    piece.solids.iter().map(sketched).collect()
}

struct Lines<'a> {
    canvas: Canvas<'a>,
    orbit: &'a Orbit,
}

impl Lines<'_> {
    fn piece(&mut self, piece: &Piece, color: Color) {
        piece
            .solids
            .iter()
            .for_each(|solid| self.solid(solid, color));
        let Some((min, max)) = bounds_around(&piece.solids[..piece.solids.len().min(1)]) else {
            return;
        };
        let (middle, faint) = (min.midpoint(max), color::mix(color, color::INK, 0.35));
        // A plumb line tells how high a thing hangs, and over what.
        if min.y > 0.2 && !piece.role.rests() && self.orbit.view == View::Free {
            self.line(middle.with_y(min.y), middle.with_y(0.0), faint);
            self.solid(
                &Solid::new(middle.with_y(0.0), Vec3::new(0.6, 0.0, 0.6)),
                faint,
            );
        }
        if let Some(slide) = piece.entry.vec3("slide").or(piece.entry.vec3("path.0")) {
            let solid = piece.solids[0];
            self.solid(
                &Solid {
                    centre: solid.centre + slide,
                    ..solid
                },
                faint,
            );
        }
    }

    fn solid(&mut self, solid: &Solid, color: Color) {
        solid
            .edges()
            .for_each(|(from, to)| self.line(from, to, color));
    }

    /// Only the part that is on the screen is drawn.
    fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        let camera = self.orbit.camera();
        let [near, far] = [from, to].map(|it| (it - camera.position).dot(camera.forward()) - 0.2);
        let cut = from.lerp(to, near / (near - far));
        let ends = [(from, near), (to, far)]
            .map(|(end, depth)| self.orbit.project(if depth < 0.0 { cut } else { end }));
        let ([Some(from), Some(to)], false) = (ends, near.max(far) < 0.0) else {
            return;
        };
        let [from, to] = [from, to].map(|it| it / self.canvas.scale() as f32);
        let [one, other] = [Vec2::ZERO, self.canvas.size()].map(|edge| (edge - from) / (to - from));
        let (start, end) = (
            one.min(other).max_element().max(0.0),
            one.max(other).min_element().min(1.0),
        );
        if start <= end {
            let (from, to) = (from.lerp(to, start), from.lerp(to, end));
            self.canvas.line(from, to, color);
            self.canvas
                .line(from + 1.0, to + 1.0, color::mix(color, color::INK, 0.6));
        }
    }

    fn marquee(&mut self, one: Vec2, other: Vec2) {
        let [min, max] =
            [one.min(other), one.max(other)].map(|it| it.as_ivec2() / self.canvas.scale());
        let rect = Rect::new(min.x, min.y, max.x - min.x, max.y - min.y);
        self.canvas.tint(rect, color::COOL, 0.12);
        widgets::rim(&mut self.canvas, rect, color::COOL);
    }
}
