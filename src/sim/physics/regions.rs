//! Divides the air round a mesh into regions, between which nothing can pass.
//!
//! A grid of columns is laid over the floor, and the mesh cuts each column into spans. Two spans
//! side by side are in one region if a level ray gets from one to the other. Which way a face looks
//! plays no part in that, since exported models often have it wrong. It is only counted, as
//! evidence of which regions were meant to be seen.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::geometry::{Bounds, at_height};
use super::mesh::{Mesh, Stretch};

const FINEST_CELL_METRES: f32 = 1.0;
/// A larger room gets larger cells, so that time and memory stay bounded.
const MAX_CELLS_A_SIDE: f32 = 128.0;
/// Where a column stands in its cell: off the middle, where models tend to have their edges.
const COLUMN_OFFSET: Vec2 = Vec2::new(0.513, 0.479);
/// A lower span, or a lower opening between two, lets nothing through.
const MIN_GAP_METRES: f32 = 0.3;
/// A tank can stand and fire in a span this tall.
const STANDING_METRES: f32 = 3.0;

#[derive(Debug)]
pub struct Regions {
    origin: Vec2,
    cell_metres: f32,
    cells: IVec2,
    /// Where each column's spans start, and after them where the last one's end.
    starts: Vec<usize>,
    spans: Vec<Span>,
    pub list: Vec<Region>,
}

#[derive(Clone, Copy, Debug)]
struct Span {
    stretch: Stretch,
    /// A place in `Regions::list`. While spans are being joined, the place of another span.
    region: usize,
}

#[derive(Clone, Debug)]
pub struct Region {
    /// A point in it, from which it can be found again.
    pub seed: Vec3,
    pub bounds: Bounds,
    pub cubic_metres: f32,
    /// Square metres on which a tank has headroom: of the mesh's level parts, and of the box's own floor.
    pub mesh_ground: f32,
    pub bare_ground: f32,
    /// The height of the lowest of its `mesh_ground`.
    pub lowest_ground: f32,
    /// How many more of the faces round it look into it than away from it.
    pub facing: i32,
    pub touches_walls: bool,
    pub touches_ceiling: bool,
}

impl Regions {
    pub fn new(mesh: &Mesh, (min, max): Bounds) -> Regions {
        let size = (max - min).xz();
        let cell_metres = (size.max_element() / MAX_CELLS_A_SIDE).max(FINEST_CELL_METRES);
        let cells = (size / cell_metres).as_ivec2().max(IVec2::ONE);
        let mut regions = Regions {
            origin: min.xz().midpoint(max.xz()) - cells.as_vec2() * cell_metres / 2.0,
            cell_metres,
            cells,
            starts: vec![0],
            spans: Vec::new(),
            list: Vec::new(),
        };
        for cell in regions.all_cells() {
            for stretch in mesh.stretches_at(regions.column(cell), min.y, max.y) {
                if stretch.height() >= MIN_GAP_METRES {
                    let region = regions.spans.len();
                    regions.spans.push(Span { stretch, region });
                }
            }
            regions.starts.push(regions.spans.len());
        }
        let wall_facing = regions.join_neighbours(mesh);
        regions.describe(mesh, &wall_facing);
        regions
    }

    /// The region that a point is in, if a column close by can be reached from it.
    pub fn at(&self, mesh: &Mesh, point: Vec3) -> Option<usize> {
        let first = ((point.xz() - self.origin) / self.cell_metres - COLUMN_OFFSET).floor();
        let corners = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        corners.into_iter().find_map(|corner| {
            let cell = first.as_ivec2().saturating_add(corner);
            self.spans_in(cell).find_map(|span| {
                let Span { stretch, region } = self.spans[span];
                let margin = MIN_GAP_METRES / 2.0;
                let height = (point.y.max(stretch.bottom + margin)).min(stretch.top - margin);
                let is_close = (height - point.y).abs() < 2.0 * self.cell_metres;
                let goal = at_height(self.column(cell), height);
                (is_close && mesh.first_facing(point, goal).is_none()).then_some(region)
            })
        })
    }

    /// The points of the floor on which the columns stand, each for so many square metres.
    pub fn columns(&self) -> impl Iterator<Item = (Vec2, f32)> {
        (self.all_cells()).map(|cell| (self.column(cell), self.cell_metres * self.cell_metres))
    }

    /// The square metres of the mesh, below a height, that are under the open sky.
    pub fn open_ground_below(&self, height: f32) -> f32 {
        let stretches = self.spans.iter().map(|span| span.stretch);
        let open =
            stretches.filter(|stretch| stretch.roof_facing == 0 && stretch.floor_facing != 0);
        open.filter(|stretch| stretch.bottom < height).count() as f32
            * self.cell_metres
            * self.cell_metres
    }

    fn all_cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let cells = self.cells;
        (0..cells.y).flat_map(move |row| (0..cells.x).map(move |column| IVec2::new(column, row)))
    }

    fn column(&self, cell: IVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + COLUMN_OFFSET) * self.cell_metres
    }

    fn spans_in(&self, cell: IVec2) -> std::ops::Range<usize> {
        if cell.min_element() < 0 || cell.cmpge(self.cells).any() {
            return 0..0;
        }
        let index = (cell.y * self.cells.x + cell.x) as usize;
        self.starts[index]..self.starts[index + 1]
    }

    /// Union-find: leaves each span pointing at an earlier one of its region, or at itself. Gives,
    /// for each span, the facing of the walls that stopped its rays.
    fn join_neighbours(&mut self, mesh: &Mesh) -> Vec<i32> {
        let mut facing = vec![0; self.spans.len()];
        for cell in self.all_cells() {
            for next in [cell + IVec2::X, cell + IVec2::Y] {
                let (mut here, mut there) = (self.spans_in(cell), self.spans_in(next));
                // Both columns run upward, so one pass meets every pair that overlaps.
                while !here.is_empty() && !there.is_empty() {
                    let pair = [(here.start, cell), (there.start, next)];
                    self.try_to_join(mesh, pair, &mut facing);
                    let [own, other] = pair.map(|(span, _)| self.spans[span].stretch.top);
                    if own < other {
                        here.start += 1;
                    } else {
                        there.start += 1;
                    }
                }
            }
        }
        facing
    }

    fn try_to_join(&mut self, mesh: &Mesh, pair: [(usize, IVec2); 2], facing: &mut [i32]) {
        let [one, other] = pair.map(|(span, _)| self.spans[span].stretch);
        let (bottom, top) = (one.bottom.max(other.bottom), one.top.min(other.top));
        let roots = pair.map(|(span, _)| self.root(span));
        if top - bottom < MIN_GAP_METRES || roots[0] == roots[1] {
            return;
        }
        let ends = |height| pair.map(|(_, cell)| at_height(self.column(cell), height));
        // Through a doorway, through a window, or over a wall.
        let inset = ((top - bottom) / 4.0).min(1.0);
        let heights = [bottom + inset, bottom.midpoint(top), top - inset];
        let is_open = |[from, to]: [Vec3; 2]| mesh.first_facing(from, to).is_none();
        if heights.into_iter().map(ends).any(is_open) {
            self.spans[roots[0].max(roots[1])].region = roots[0].min(roots[1]);
        } else {
            let [from, to] = ends(heights[1]);
            facing[pair[0].0] += mesh.first_facing(from, to).unwrap_or(0);
            facing[pair[1].0] += mesh.first_facing(to, from).unwrap_or(0);
        }
    }

    fn root(&mut self, mut span: usize) -> usize {
        while self.spans[span].region != span {
            self.spans[span].region = self.spans[self.spans[span].region].region;
            span = self.spans[span].region;
        }
        span
    }

    /// Numbers the regions, and measures each.
    fn describe(&mut self, mesh: &Mesh, wall_facing: &[i32]) {
        let area = self.cell_metres * self.cell_metres;
        let mut seed_heights = Vec::new();
        for cell in self.all_cells() {
            let column = self.column(cell);
            let is_outermost = cell.min_element() == 0 || (cell + 1).cmpeq(self.cells).any();
            for span in self.spans_in(cell) {
                let Span {
                    stretch,
                    region: earlier,
                } = self.spans[span];
                let index = if earlier == span {
                    self.list.push(Region::EMPTY);
                    seed_heights.push(0.0);
                    self.list.len() - 1
                } else {
                    self.spans[earlier].region
                };
                self.spans[span].region = index;

                let region = &mut self.list[index];
                region.add(mesh, column, stretch, area);
                region.facing += wall_facing[span];
                region.touches_walls |= is_outermost;
                // The tallest span is the one that another grid is surest to find.
                if stretch.height() > seed_heights[index] {
                    seed_heights[index] = stretch.height();
                    region.seed = at_height(column, stretch.bottom.midpoint(stretch.top));
                }
            }
        }
        for region in &mut self.list {
            let half_cell = at_height(Vec2::splat(self.cell_metres / 2.0), 0.0);
            region.bounds = (region.bounds.0 - half_cell, region.bounds.1 + half_cell);
        }
    }
}

impl Region {
    const EMPTY: Region = Region {
        seed: Vec3::ZERO,
        bounds: (Vec3::MAX, Vec3::MIN),
        cubic_metres: 0.0,
        mesh_ground: 0.0,
        bare_ground: 0.0,
        lowest_ground: f32::MAX,
        facing: 0,
        touches_walls: false,
        touches_ceiling: false,
    };

    fn add(&mut self, mesh: &Mesh, column: Vec2, stretch: Stretch, area: f32) {
        self.bounds = (
            self.bounds.0.min(at_height(column, stretch.bottom)),
            self.bounds.1.max(at_height(column, stretch.top)),
        );
        self.cubic_metres += stretch.height() * area;
        self.facing += stretch.floor_facing + stretch.roof_facing;
        self.touches_ceiling |= stretch.roof_facing == 0;
        if stretch.height() < STANDING_METRES {
            return;
        }
        if stretch.floor_facing == 0 {
            self.bare_ground += area;
        } else if mesh.is_level_at(at_height(column, stretch.bottom)) {
            self.mesh_ground += area;
            self.lowest_ground = self.lowest_ground.min(stretch.bottom);
        }
    }

    /// Square metres on which a tank has headroom.
    pub fn ground(&self) -> f32 {
        self.mesh_ground + self.bare_ground
    }
}
