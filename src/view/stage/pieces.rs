//! Cuts a room's surfaces into lightmapped pieces, each small enough to cull and to sort.

use glam::Vec3;

use super::baking::Baker;
use super::chart::{self, facing};
use super::render_assets::{MaterialLayer, RenderAssets, geometry_of};
use crate::assets::{Assets, Scenery, Surface, bounds_of};
use crate::render::{Blend, Light, Mesh, MeshKey, Vertex};
use crate::sim::MaterialIndex;
use crate::view::cutaway::Sides;

const FINEST_LUXEL_METRES: f32 = 0.22;
/// A larger room gets larger luxels, so that time and memory stay bounded.
const MAX_LUXELS: f32 = 260_000.0;
/// Small enough to be culled well, and large enough not to cost more in the culling.
const MAX_TRIANGLES_IN_A_PIECE: usize = 160;
/// Glass is cut into panes this short, since it is sorted with smoke a whole face at a time.
const MAX_PANE_METRES: f32 = 4.0;

pub struct Piece {
    pub mesh: MeshKey,
    pub light: Light,
    pub takes_decals: bool,
    pub layer: MaterialLayer,
    pub casts_shadow: bool,
    pub fixed_to: Sides,
    /// An editor has moved it.
    pub is_hidden: bool,
}

struct Builder<'a> {
    assets: &'a mut Assets,
    render_assets: &'a mut RenderAssets,
    baker: &'a mut Baker,
    luxel_metres: f32,
    pieces: Vec<Piece>,
}

pub fn cut(
    assets: &mut Assets,
    scenery: &Scenery,
    size: Vec3,
    render_assets: &mut RenderAssets,
    baker: &mut Baker,
) -> Vec<Piece> {
    let fixtures = scenery
        .fixtures
        .iter()
        .flat_map(|fixture| &fixture.surfaces);
    let area: f64 = scenery
        .walls
        .iter()
        .chain(fixtures)
        .map(Surface::area)
        .sum();
    let mut builder = Builder {
        assets,
        render_assets,
        baker,
        luxel_metres: (area as f32 / MAX_LUXELS).sqrt().max(FINEST_LUXEL_METRES),
        pieces: Vec::new(),
    };
    // A wall faces in, so it needs no help to vanish from outside, and can shade nothing.
    for wall in &scenery.walls {
        builder.add(wall, Sides::default(), false);
    }
    for fixture in &scenery.fixtures {
        let bounds = bounds_of(&fixture.surfaces);
        let is_square = |normal: &Vec3| normal.abs().max_element() > 0.999;
        let corners = || fixture.surfaces.iter().flat_map(|surface| &surface.normals);
        if corners().count() <= 24 && corners().all(is_square) {
            builder.baker.add_box(bounds);
        }
        for surface in &fixture.surfaces {
            let fixed_to = if fixture.is_outside {
                Sides::OUTSIDE
            } else {
                Sides::holding(size, bounds)
            };
            builder.add(surface, fixed_to, true);
        }
    }
    builder.pieces
}

impl Builder<'_> {
    fn add(&mut self, surface: &Surface, fixed_to: Sides, may_cast_shadow: bool) {
        let (vertices, indices) = geometry_of(surface);
        let triangles: Vec<_> = indices
            .iter()
            .map(|corners| corners.map(|i| vertices[i as usize]))
            .collect();
        let name = surface.texture.as_ref().unwrap_or(&surface.material_name);
        let is_sky = self.assets.materials().of_texture(name) == Some(MaterialIndex::NONE);
        for layer in self.render_assets.layers(self.assets, surface) {
            let library = &mut self.render_assets.library;
            let mut patches = Vec::new();
            if layer.skin.self_lit {
                patches.push((triangles.clone(), Light::Emitted));
            } else {
                for mut chart in chart::unwrap(&triangles, self.luxel_metres) {
                    let lightmap = self.baker.add_chart(library, &mut chart, layer.tint);
                    patches.push((chart.triangles, Light::Map(lightmap)));
                }
            }
            for (mut triangles, light) in patches {
                if layer.skin.blend == Blend::Translucent {
                    triangles = panes(triangles, self.luxel_metres);
                }
                for mesh in pieces_of(&triangles) {
                    self.pieces.push(Piece {
                        mesh: library.meshes.insert(mesh),
                        light,
                        takes_decals: !is_sky && layer.skin.blend != Blend::Add,
                        casts_shadow: may_cast_shadow && layer.casts_shadow() && !is_sky,
                        layer: layer.clone(),
                        fixed_to,
                        is_hidden: false,
                    });
                }
            }
        }
    }
}

/// Halves each triangle at its longest edge until none is too long.
fn panes(mut long: Vec<[Vertex; 3]>, luxel_metres: f32) -> Vec<[Vertex; 3]> {
    let longest_allowed = MAX_PANE_METRES * luxel_metres / FINEST_LUXEL_METRES;
    let mut short = Vec::new();
    while let Some(triangle) = long.pop() {
        let turns = [0, 1, 2].map(|by| [0, 1, 2].map(|i| triangle[(i + by) % 3]));
        let length = |[a, b, _]: &[Vertex; 3]| a.position.distance(b.position);
        let longest = Vec3::from(turns.each_ref().map(length)).max_position();
        let [a, b, c] = turns[longest];
        if length(&turns[longest]) > longest_allowed && facing(&triangle) != Vec3::ZERO {
            long.extend([[a, a.lerp(&b, 0.5), c], [a.lerp(&b, 0.5), b, c]]);
        } else {
            short.push(triangle);
        }
    }
    short
}

/// Halves a set of triangles across its longest side until each part is small.
fn pieces_of(triangles: &[[Vertex; 3]]) -> Vec<Mesh> {
    let middles: Vec<_> = triangles
        .iter()
        .map(|[a, b, c]| a.position + b.position + c.position)
        .collect();
    let mut members: Vec<_> = (0..triangles.len()).collect();
    let (mut groups, mut meshes) = (vec![members.as_mut_slice()], Vec::new());
    while let Some(group) = groups.pop() {
        if group.len() <= MAX_TRIANGLES_IN_A_PIECE {
            group.sort_unstable();
            meshes.extend(
                (!group.is_empty()).then(|| Mesh::welded(group.iter().map(|&i| triangles[i]))),
            );
            continue;
        }
        let places = || group.iter().map(|&i| middles[i]);
        let axis = (places().fold(Vec3::MIN, Vec3::max) - places().fold(Vec3::MAX, Vec3::min))
            .max_position();
        let half = group.len() / 2;
        group.select_nth_unstable_by(half, |&a, &b| middles[a][axis].total_cmp(&middles[b][axis]));
        groups.extend(<[_; 2]>::from(group.split_at_mut(half)));
    }
    meshes
}
