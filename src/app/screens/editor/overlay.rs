//! What the editor adds to the picture: ghosts and a patch of grid within it, and outlines, lamps
//! and handles over it.

use glam::{IVec2, Vec2, Vec3};

use super::lines::Lines;
use super::piece_tools::{Grip, PieceDrag};
use super::shot_path;
use super::widgets::{self, Icon};
use super::{Editor, Pressed, Tool};
use crate::app::Context;
use crate::assets::{Assets, name};
use crate::editor::{Location, Piece, Role, Solid, Subject};
use crate::render::Frame;
use crate::ui::{Canvas, Pen, Rect, color};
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
        let lacks = |all: &[Piece], piece: &Piece| all.iter().all(|it| it.entry != piece.entry);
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
                        let hue = color::from_shares(light / light.max_element().max(0.01));
                        widgets::icon(canvas, at, Icon::Lamp, hue);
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
            if let Some(region) = region {
                outline(region, color);
            }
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
