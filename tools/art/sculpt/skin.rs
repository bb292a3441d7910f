//! Unwraps a model face by face, has each patch painted, and darkens it where solids crowd in.

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2};

use super::solid::Face;
use super::{Finish, Part, Solid};
use crate::paint::{Canvas, Picture};

/// Texels round each patch, so that neighbours do not bleed into it.
const GUTTER: f32 = 1.5;

/// A face laid flat, upright where it has an up, and ready to paint.
pub struct Patch {
    pub canvas: Canvas,
    pub outline: Vec<Vec2>,
    pub finish: Finish,
    pub curved: bool,
    pub normal: Vec3,
    origin: Vec3,
    right: Vec3,
    down: Vec3,
}

impl Patch {
    fn new(face: &Face, texels_a_metre: f32) -> Self {
        let normal = face.normal;
        let down = if normal.y.abs() > 0.95 {
            Vec3::Z
        } else {
            Vec3::NEG_Y
        };
        let down = down.reject_from(normal).normalize();
        let right = normal.cross(down);
        let flatten = |corner: &Vec3| {
            let offset = *corner - face.corners[0];
            vec2(offset.dot(right), offset.dot(down)) * texels_a_metre
        };
        let min = face.corners.iter().map(flatten).fold(Vec2::MAX, Vec2::min) - GUTTER;
        let outline: Vec<Vec2> = face
            .corners
            .iter()
            .map(|corner| flatten(corner) - min)
            .collect();
        let size = (outline.iter().copied().fold(Vec2::MIN, Vec2::max) + GUTTER)
            .round()
            .as_ivec2();
        let (right, down) = (right / texels_a_metre, down / texels_a_metre);
        Self {
            canvas: Canvas::panel(size.x, size.y, 0),
            outline,
            finish: face.finish,
            curved: face.curved,
            normal,
            origin: face.corners[0] + right * min.x + down * min.y,
            right,
            down,
        }
    }

    /// Tells where on the model a texel lies.
    pub fn placement(&self) -> impl Fn(Vec2) -> Vec3 + use<> {
        let Self {
            origin,
            right,
            down,
            ..
        } = *self;
        move |at| origin + right * at.x + down * at.y
    }
}

pub struct Skin {
    pub picture: Picture,
    /// For each face in order, its corners' places in the picture, if it is in this skin.
    pub texels: Vec<Option<Vec<Vec2>>>,
}

impl Skin {
    /// Skins the faces whose finish is `wanted`, as finely as `size` has room for.
    pub fn new(
        parts: &[Part],
        size: IVec2,
        wanted: impl Fn(Finish) -> bool,
        painter: fn(&mut Patch),
    ) -> Self {
        let faces: Vec<(&Face, &[Solid])> = parts
            .iter()
            .flat_map(|(_, solids)| {
                solids
                    .iter()
                    .flat_map(|solid| &solid.faces)
                    .map(|face| (face, &solids[..]))
            })
            .collect();
        let chosen: Vec<usize> = (0..faces.len())
            .filter(|&face| !faces[face].0.hidden && wanted(faces[face].0.finish))
            .collect();
        let (patches, corners) = (2..=32)
            .rev()
            .find_map(|fineness| {
                let patch = |&face: &usize| Patch::new(faces[face].0, 2.0 * fineness as f32);
                let patches: Vec<Patch> = chosen.iter().map(patch).collect();
                shelve(&patches, size).map(|corners| (patches, corners))
            })
            .expect("the model has too many faces for its skin");

        let mut painted = Vec::new();
        let mut texels = vec![None; faces.len()];
        for ((mut patch, corner), face) in patches.into_iter().zip(corners).zip(chosen) {
            patch.canvas.rng.0 = face as u32;
            painter(&mut patch);
            occlude(&mut patch, faces[face].1);
            texels[face] = Some(
                patch
                    .outline
                    .iter()
                    .map(|at| *at + corner.as_vec2())
                    .collect(),
            );
            painted.push((patch.canvas.lit(), corner));
        }
        // The gaps show in small mipmaps, so they get the skin's average colour.
        let average = painted
            .iter()
            .map(|(patch, _)| patch.pixel(patch.size / 2))
            .sum::<Vec4>()
            / painted.len() as f32;
        let mut picture = Picture::from_fn(size, |_| average);
        for (patch, corner) in &painted {
            picture.paste(patch, *corner);
        }
        Self { picture, texels }
    }
}

/// Places patches in rows, tallest first, if they fit.
fn shelve(patches: &[Patch], size: IVec2) -> Option<Vec<IVec2>> {
    let mut order: Vec<usize> = (0..patches.len()).collect();
    order.sort_by_key(|&patch| (-patches[patch].canvas.size.y, patches[patch].finish));
    let mut corners = vec![IVec2::ZERO; patches.len()];
    let (mut shelves, mut bottom) = (Vec::<IVec2>::new(), 0);
    for patch in order {
        let needed = patches[patch].canvas.size;
        let shelf = shelves
            .iter()
            .position(|free| free.x + needed.x <= size.x)
            .unwrap_or_else(|| {
                shelves.push(ivec2(0, bottom));
                bottom += needed.y;
                shelves.len() - 1
            });
        corners[patch] = shelves[shelf];
        shelves[shelf].x += needed.x;
    }
    (bottom <= size.y && shelves.iter().all(|free| free.x <= size.x)).then_some(corners)
}

/// Steps out from the surface: where something is nearer than the step is long, less light gets in.
fn occlude(patch: &mut Patch, neighbours: &[Solid]) {
    let (place, normal) = (patch.placement(), patch.normal);
    patch.canvas.all().each(|texel, spot| {
        let crowding = [0.05, 0.12, 0.25].map(|step| {
            let probe = place(spot.at) + normal * step;
            let room = neighbours
                .iter()
                .map(|solid| solid.distance(probe))
                .fold(step, f32::min);
            (1.0 - room / step).min(1.0)
        });
        texel.color *= 1.0 - 0.15 * crowding.iter().sum::<f32>() * (1.0 - texel.glow);
    });
}

/// A triangle's corner, as the file formats want it.
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub texel: Vec2,
}

impl Skin {
    /// The triangles of each part that wear this skin, counter-clockwise from outside.
    pub fn triangles(&self, parts: &[Part]) -> Vec<Vec<[Corner; 3]>> {
        let mut texels = self.texels.iter();
        let of_part = |(_, solids): &Part| {
            let mut triangles = Vec::new();
            for solid in solids {
                for (face, texels) in solid.faces.iter().zip(&mut texels) {
                    let Some(texels) = texels else { continue };
                    let corner = |face: &Face, index: usize| Corner {
                        position: face.corners[index],
                        normal: face.normals[index],
                        texel: texels[index],
                    };
                    for last in 2..texels.len() {
                        triangles.push([0, last - 1, last].map(|index| corner(face, index)));
                        if solid.paired {
                            triangles.push(
                                [0, last, last - 1].map(|index| corner(&face.reflected(), index)),
                            );
                        }
                    }
                }
            }
            triangles
        };
        parts.iter().map(of_part).collect()
    }
}
