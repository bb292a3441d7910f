//! The pointer in a puzzle or a room: placing, picking, dragging and stretching pieces.

use anyhow::Result;
use glam::{Vec2, Vec3};

use super::orbit::View;
use super::{Editor, Press, Pressed, Tool, is_ctrl_down, is_shift_down};
use crate::app::Context;
use crate::editor::snap::Snapper;
use crate::editor::{Edit, Piece, Role, Solid, arrange, bounds_of};
use crate::editor::{Spot, Stamp};
use crate::view::cutaway::Sides;
use crate::view::sight::first_fixture_seen;
use crate::view::soundtrack::InterfaceSound;

/// A block that touches a side of the room is refused.
const BLOCK_MARGIN_METRES: f32 = 0.1;
const HORIZONTAL: Vec3 = Vec3::new(1.0, 0.0, 1.0);
const SIGHT_METRES: f32 = 3000.0;

/// What a click would add.
pub struct Ghost {
    spot: Spot,
    edits: Result<Vec<Edit>>,
    pub pieces: Vec<Piece>,
}

pub enum PieceDrag {
    /// With the paths that were selected already.
    Marquee(Vec<String>),
    /// The pieces as they were at the press, and the point that was grabbed.
    Pull {
        pieces: Vec<Piece>,
        grip: Grip,
        from: Vec3,
        applied: Vec<Edit>,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Body,
    Lift,
    /// An axis of the piece's own.
    Face(Vec3),
}

impl Editor {
    /// The small squares and the arrow by which the selection is stretched and lifted.
    pub(super) fn handles(&self) -> Vec<(Grip, Vec3)> {
        let (selected, mut handles) = (self.selected(), Vec::new());
        let forward = self.orbit.camera().forward();
        // One that points at the eye cannot be pulled.
        let is_across = |way: Vec3| way.dot(forward).abs() < 0.97;
        if let [piece] = selected[..]
            && let Some(solid) = piece.solids.first()
            && piece.role.stretches()
            && piece.entry.get("model").is_none()
        {
            let top = (piece.role != Role::Spawn).then_some(Vec3::Y);
            for face in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
                .into_iter()
                .chain(top)
            {
                // It stands off from its face, so that the piece itself can still be grabbed.
                let way = solid.rotation * face;
                let reach = solid.size.dot(face.abs()) / 2.0 + self.orbit.metres_in(9.0);
                let foot = if face.y == 0.0 && self.orbit.view == View::Free {
                    solid.size.y / 2.0
                } else {
                    0.0
                };
                let place = solid.centre + way * reach - solid.rotation * Vec3::Y * foot;
                // One behind the piece would be grabbed by whoever meant to move that.
                let eye = self.orbit.camera().position;
                let is_behind = face.y == 0.0
                    && solid
                        .cast(eye, (place - eye).normalize())
                        .is_some_and(|(metres, _)| metres < place.distance(eye));
                handles.extend((is_across(way) && !is_behind).then_some((Grip::Face(face), place)));
            }
        }
        if let Some((min, max)) = bounds_of(&selected)
            && selected.iter().all(|piece| !piece.role.rests())
            && self.orbit.view == View::Free
            && is_across(Vec3::Y)
        {
            let up = self.orbit.metres_in(26.0) / (1.0 - forward.y * forward.y).sqrt().max(0.4);
            handles.push((Grip::Lift, min.midpoint(max).with_y(max.y + up)));
        }
        handles
    }

    pub(super) fn handle_under(&self, pointer: Vec2) -> Option<(Grip, Vec3)> {
        let distance = |place| {
            self.orbit
                .project(place)
                .map_or(f32::MAX, |at| at.distance(pointer))
        };
        let nearest =
            (self.handles().into_iter()).min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
        nearest.filter(|(_, place)| distance(*place) <= self.orbit.pixels_in(6.0))
    }

    /// Whether it goes with a wall or the ceiling that the camera looks in through.
    pub(super) fn is_cut_away(&self, piece: &Piece, solid: &Solid) -> bool {
        let eye = self.orbit.camera().position;
        piece.role == Role::Box
            && self.level().is_some_and(|level| {
                Sides::holding(level.size, solid.bounds()).meet(Sides::seen_through(level, eye))
            })
    }

    /// The nearest of the wanted pieces under a pixel, with the solid and the spot that it shows.
    fn cast(
        &self,
        pixel: Vec2,
        is_wanted: impl Fn(&Piece) -> bool,
    ) -> Option<(&Piece, Solid, Spot)> {
        let (eye, ray) = self.orbit.ray(pixel);
        let wanted = self.pieces.iter().filter(|piece| is_wanted(piece));
        let solids = wanted.flat_map(|piece| piece.solids.iter().map(move |solid| (piece, *solid)));
        let hits = solids.filter_map(|(piece, solid)| Some((piece, solid, solid.cast(eye, ray)?)));
        let seen = hits.filter(|(piece, solid, _)| !self.is_cut_away(piece, solid));
        let (piece, solid, (metres, normal)) = seen.min_by(|a, b| a.2.0.total_cmp(&b.2.0))?;
        let position = eye + ray * metres;
        Some((piece, solid, Spot { position, normal }))
    }

    pub(super) fn piece_under(&self, pixel: Vec2) -> Option<(&Piece, Vec3)> {
        // A lamp is drawn over everything, and a tank shows through walls.
        let is_tank =
            |(piece, ..): &(&Piece, _, _)| matches!(piece.role, Role::Tank | Role::Target);
        let found = (self.cast(pixel, |piece| piece.role == Role::Light))
            .or_else(|| self.cast(pixel, |piece| piece.role.rests()).filter(is_tank))
            .or_else(|| self.cast(pixel, |_| true));
        found.map(|(piece, _, spot)| (piece, spot.position))
    }

    /// The surface under a pixel that a piece of this role could be put on.
    fn spot_under(&self, pixel: Vec2, role: Role) -> Option<Spot> {
        let (eye, ray) = self.orbit.ray(pixel);
        let on_piece = self.cast(pixel, |piece| match piece.role {
            Role::Wall | Role::Box => piece.entry.boolean("solid") != Some(false),
            Role::Pile => role.rests(),
            _ => false,
        });
        let (min, max) = self.room();
        let hit = self
            .level()
            .and_then(|it| first_fixture_seen(it, eye, eye + ray * SIGHT_METRES));
        let hit = hit.filter(|hit| hit.position.distance(hit.position.clamp(min, max)) < 0.05);
        let on_level = hit.map(|hit| Spot {
            position: hit.position,
            normal: hit.normal,
        });
        let depth = |spot: &Spot| spot.position.distance(eye);
        match on_piece {
            Some((piece, solid, spot))
                if on_level.is_none_or(|it| depth(&spot) < depth(&it) + 0.05) =>
            {
                // Blocks stack squarely, as a player would have them.
                let is_cube =
                    piece.role == Role::Pile && (solid.size * HORIZONTAL).max_element() <= 2.0;
                let middle = solid.centre + spot.normal * solid.size / 2.0;
                let position = if is_cube { middle } else { spot.position };
                Some(Spot { position, ..spot })
            }
            _ => on_level,
        }
    }

    /// For moving these pieces among the rest.
    pub(super) fn snapper(&self, moving: &[&Piece]) -> Snapper {
        let (min, max) = self.room();
        let has_blocks = moving.iter().any(|piece| piece.role == Role::Pile);
        let margin = HORIZONTAL * if has_blocks { BLOCK_MARGIN_METRES } else { 0.0 };
        let others = self.pieces.iter().filter(|piece| {
            piece.role.stretches()
                && piece.role != Role::Spawn
                && piece.entry.boolean("solid") != Some(false)
                && moving.iter().all(|own| own.path != piece.path)
        });
        Snapper {
            grid: self.grid,
            room: (min + margin, max - margin),
            others: others
                .flat_map(|piece| &piece.solids)
                .map(Solid::bounds)
                .collect(),
        }
    }

    /// A gadget keeps to its surface, and goes by the grid along it.
    fn on_grid(&self, Spot { position, normal }: Spot) -> Spot {
        let ((min, max), snapper) = (self.room(), self.snapper(&[]));
        let rounded = position.map(|metres| snapper.rounded(metres));
        let position = Vec3::select(normal.abs().cmplt(Vec3::splat(1e-3)), rounded, position);
        Spot {
            position: position.max(min).min(max),
            normal,
        }
    }

    fn as_written(&self, spot: Spot) -> Spot {
        let position = spot.position - Vec3::Y * self.preview.lift();
        Spot { position, ..spot }
    }

    fn ghost_at(&self, stamp: &Stamp, spot: Spot) -> Ghost {
        let edits = stamp.edits(self.file(), self.as_written(spot), self.turns);
        let (mut scratch, mut pieces) = (self.work.document.scratch(), Vec::new());
        if edits
            .as_ref()
            .is_ok_and(|edits| scratch.apply(edits).is_ok())
        {
            pieces = self.pieces_in(scratch.value());
            pieces.retain(|new| self.pieces.iter().all(|old| old.path != new.path));
        }
        Ghost {
            spot,
            edits,
            pieces,
        }
    }

    /// Keeps the ghost under the pointer.
    pub(super) fn follow_pointer(&mut self, pointer: Vec2) {
        let is_in_view = self.hotspots.at(pointer).is_none();
        let (stamp, spot) = match &self.tool {
            Tool::Place(stamp) if is_in_view => (
                stamp,
                stamp.role().and_then(|it| self.spot_under(pointer, it)),
            ),
            _ => return self.ghost = None,
        };
        if spot == self.ghost.as_ref().map(|ghost| ghost.spot) {
            return;
        }
        self.ghost = spot.map(|spot| {
            let loose = self.ghost_at(stamp, spot);
            let snapped = match loose.pieces.first() {
                Some(piece) if piece.role.is_gadget() => self.on_grid(spot),
                Some(piece) if let Some(solid) = piece.solids.first() => {
                    let (snapper, (min, max)) = (self.snapper(&[piece]), solid.bounds());
                    let inwards = snapper.inwards((min, max));
                    let inside = (min + inwards, max + inwards);
                    let offset =
                        snapper.offset(inside, solid.centre + inwards, Vec3::ZERO, HORIZONTAL);
                    let position = spot.position + inwards + offset;
                    Spot { position, ..spot }
                }
                _ => return loose,
            };
            Ghost {
                spot,
                ..self.ghost_at(stamp, snapped)
            }
        });
    }

    pub(super) fn press_on_pieces(&mut self, context: &mut Context, at: Vec2) -> Option<PieceDrag> {
        if self.tool != Tool::Select {
            self.place(context, at);
            return None;
        }
        let adds = is_shift_down(context) || is_ctrl_down(context);
        let under = self
            .piece_under(at)
            .map(|(piece, point)| (piece.path.clone(), point));
        let (grip, from) = match (self.handle_under(at), under) {
            (Some(handle), _) => handle,
            (None, Some((path, _))) if adds => {
                let mut paths = self.selection.clone();
                match paths.iter().position(|own| *own == path) {
                    Some(index) => _ = paths.remove(index),
                    None => paths.push(path),
                }
                self.select(paths);
                return None;
            }
            (None, Some((path, point))) => {
                if !self.selection.contains(&path) {
                    self.select(vec![path]);
                }
                (Grip::Body, point)
            }
            (None, None) => {
                let kept = if adds {
                    self.selection.clone()
                } else {
                    Vec::new()
                };
                return Some(PieceDrag::Marquee(kept));
            }
        };
        Some(PieceDrag::Pull {
            pieces: self.selected().into_iter().cloned().collect(),
            grip,
            from,
            applied: Vec::new(),
        })
    }

    fn place(&mut self, context: &mut Context, at: Vec2) {
        self.follow_pointer(at);
        let Some(Ghost { edits, pieces, .. }) = self.ghost.take() else {
            return;
        };
        if !self.edit(context, edits) {
            return;
        }
        context.soundtrack.play(InterfaceSound::Select);
        // Blocks come in numbers. Anything else is most often stretched or moved next.
        if let Some(piece) = pieces
            .first()
            .filter(|it| it.role != Role::Pile && !is_shift_down(context))
        {
            self.tool = Tool::Select;
            self.select(vec![piece.path.clone()]);
        }
    }

    pub(super) fn drag_pieces(
        &mut self,
        context: &mut Context,
        press: &mut Press,
        pointer: Vec2,
        is_over: bool,
    ) {
        let Pressed::Pieces(drag) = &mut press.on else {
            return;
        };
        match drag {
            PieceDrag::Marquee(kept) => {
                let (min, max) = (press.at.min(pointer), press.at.max(pointer));
                let is_caught = |piece: &&Piece| {
                    let seen = piece
                        .solids
                        .iter()
                        .filter(|solid| !self.is_cut_away(piece, solid));
                    let mut middles = seen.filter_map(|solid| self.orbit.project(solid.centre));
                    kept.contains(&piece.path) || middles.any(|at| at.clamp(min, max) == at)
                };
                let caught = self.pieces.iter().filter(is_caught);
                self.select(caught.map(|piece| piece.path.clone()).collect());
            }
            PieceDrag::Pull {
                pieces,
                grip,
                from,
                applied,
            } if press.is_drag => {
                let pieces = Vec::from_iter(pieces.iter());
                let edits = self.pulled(&pieces, *grip, *from, (press.at, pointer));
                if let Some(edits) = edits.filter(|edits| edits != applied) {
                    applied.clone_from(&edits);
                    // Each place is tried from where the drag began, so one that ends there leaves no trace.
                    if press.has_step {
                        self.work.document.take_back();
                    }
                    press.has_step = self.edit(context, Ok(edits));
                }
            }
            // A click on one of several leaves that one alone selected.
            PieceDrag::Pull {
                grip: Grip::Body, ..
            } if is_over => {
                let under = self
                    .piece_under(press.at)
                    .map(|(piece, _)| piece.path.clone());
                self.select(Vec::from_iter(under));
            }
            PieceDrag::Pull { .. } => {}
        }
    }

    fn pulled(
        &self,
        pieces: &[&Piece],
        grip: Grip,
        from: Vec3,
        (pressed, pointer): (Vec2, Vec2),
    ) -> Option<Vec<Edit>> {
        let (first, snapper) = (*pieces.first()?, self.snapper(pieces));
        let solid = first.solids.first()?;
        let bounds = bounds_of(pieces)?;
        let along = |way| {
            Some(
                self.orbit.along_line(pointer, from, way)?
                    - self.orbit.along_line(pressed, from, way)?,
            )
        };
        let anchor = first.entry.vec3("position").unwrap_or(solid.centre);
        let by = match grip {
            Grip::Body
                if pieces.len() == 1 && first.role.is_gadget() && self.orbit.view == View::Free =>
            {
                let spot = self.as_written(self.on_grid(self.spot_under(pointer, first.role)?));
                return Some(arrange::mounted(first, spot.position, spot.normal));
            }
            Grip::Body => {
                let normal = self.orbit.view.depth_axis();
                let mut free = Vec3::ONE - normal;
                free.y *= f32::from(pieces.iter().all(|piece| !piece.role.rests()));
                let wanted = self.orbit.on_plane(pointer, from, normal)? - from;
                snapper.offset(bounds, anchor, wanted * free, free)
            }
            Grip::Lift => snapper.offset(bounds, Vec3::ZERO, Vec3::Y * along(Vec3::Y)?, Vec3::Y),
            Grip::Face(face) => {
                let way = solid.rotation * face;
                let side = Solid {
                    centre: solid.centre + way * solid.size.dot(face.abs()) / 2.0,
                    size: solid.size * (1.0 - face.abs()),
                    ..*solid
                };
                // A face that is askew cannot be flush with anything.
                let (axis, wanted) = (way.round(), along(way)?);
                let metres = match way.abs().max_element() > 0.999 {
                    true => (snapper.offset(side.bounds(), Vec3::ZERO, axis * wanted, axis.abs()))
                        .dot(axis),
                    false => snapper.rounded(wanted),
                };
                return Some(arrange::stretched(first, face, metres));
            }
        };
        Some(arrange::moved(pieces, by))
    }
}
