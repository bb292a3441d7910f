//! The first of a view's two steps. Each thread takes a share of the scene, finds the box on the
//! screen round each instance and billboard, sixteen at a time, and files it under the bands that
//! it touches. No face is looked at yet, since most may turn out to be hidden.

use std::ops::Range;

use fearless_simd::mask32x16;
use fearless_simd::prelude::*;
use glam::{Affine3A, Vec3};

use super::camera::NEAR;
use super::geometry::{BAND_ROWS, FAR, PixelBox, Viewport};
use super::job::{Job, SetBits};
use super::scene::{Blend, Outline};
use super::simd::{Floats, LANES, Points, truncate};

/// Enough about an instance or a billboard to sort it, and to reject it without fetching it.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its place in the scene's list.
    pub index: u32,
    pub pixels: PixelBox,
    /// The 1/z of its nearest point.
    pub inverse_depth: f32,
    pub farthest_z: f32,
}

/// What one share has for one band, in the scene's order.
#[derive(Default)]
pub struct Bin {
    pub solid: Vec<Entry>,
    pub blended: Vec<Entry>,
    pub billboards: Vec<Entry>,
}

#[derive(Default)]
#[repr(align(128))] // Two threads never write to one cache line.
pub struct Share {
    pub bins: Vec<Bin>,
    pub outlined: Vec<(Outline, Entry)>,
    pub instances_in_view: usize,
    pub billboards_in_view: usize,
}

impl Share {
    /// Culls the share numbered `part` of `parts`.
    pub fn cull<S: Simd>(&mut self, simd: S, job: &Job, part: usize, parts: usize) {
        (self.bins).resize_with(job.viewport.height.div_ceil(BAND_ROWS), Bin::default);
        for bin in &mut self.bins {
            bin.solid.clear();
            bin.blended.clear();
            bin.billboards.clear();
        }
        self.outlined.clear();
        (self.instances_in_view, self.billboards_in_view) = (0, 0);
        let share_of = |count: usize| count * part / parts..count * (part + 1) / parts;
        simd.vectorize(
            #[inline(always)]
            || {
                self.cull_instances(simd, job, share_of(job.scene.instances.len()));
                self.cull_billboards(simd, job, share_of(job.scene.billboards.len()));
            },
        );
    }

    #[inline(always)]
    fn cull_instances<S: Simd>(&mut self, simd: S, job: &Job, range: Range<usize>) {
        let from_world = &job.viewport.from_world;
        let (seam, screen) = (job.seam(), 2.0 * job.viewport.centre);
        let (mut centres, mut half_axes) = (Column::default(), [Column::default(); 3]);
        let chunks = job.scene.instances[range.clone()].chunks(LANES);
        for (first, instances) in range.step_by(LANES).zip(chunks) {
            for (lane, instance) in instances.iter().enumerate() {
                let (mesh, axes) = (
                    &job.library.meshes[instance.mesh],
                    instance.transform.matrix3,
                );
                centres.set(lane, instance.transform.transform_point3(mesh.centre));
                half_axes[0].set(lane, Vec3::from(axes.x_axis) * mesh.half_size.x);
                half_axes[1].set(lane, Vec3::from(axes.y_axis) * mesh.half_size.y);
                half_axes[2].set(lane, Vec3::from(axes.z_axis) * mesh.half_size.z);
            }
            let boxes = Boxes::round_cuboids(
                &job.viewport,
                centres
                    .turned(simd, from_world)
                    .offset(from_world.translation.into()),
                [
                    half_axes[0].turned(simd, from_world),
                    half_axes[1].turned(simd, from_world),
                    half_axes[2].turned(simd, from_world),
                ],
            );
            for lane in boxes.in_view(instances.len()) {
                let (instance, entry) = (&instances[lane], boxes.entry(first, lane));
                if instance.has_contour() && job.is_mirrored()
                    || seam.is_some_and(|seam| seam.spares(entry.pixels, screen))
                {
                    continue;
                }
                let is_solid = matches!(instance.blend, Blend::Opaque | Blend::Masked);
                for bin in &mut self.bins[bands_of(entry.pixels)] {
                    match is_solid {
                        true => bin.solid.push(entry),
                        false => bin.blended.push(entry),
                    }
                }
                if let Some(outline) = instance.outline {
                    self.outlined.push((outline, entry));
                }
                self.instances_in_view += 1;
            }
        }
    }

    #[inline(always)]
    fn cull_billboards<S: Simd>(&mut self, simd: S, job: &Job, range: Range<usize>) {
        let (viewport, from_world) = (&job.viewport, &job.viewport.from_world);
        let (mut centres, mut sizes) = (Column::default(), [0.0; LANES]);
        let chunks = job.scene.billboards[range.clone()].chunks(LANES);
        for (first, billboards) in range.step_by(LANES).zip(chunks) {
            for (lane, billboard) in billboards.iter().enumerate() {
                centres.set(lane, billboard.position);
                sizes[lane] = billboard.size;
            }
            let centre = centres
                .turned(simd, from_world)
                .offset(from_world.translation.into());
            let scale = centre.z.recip();
            let half = Floats::load_array(simd, sizes) * 0.5 * scale;
            let (x, y) = (centre.x * scale, centre.y * scale);
            let is_ahead = centre.z.simd_ge(NEAR) & centre.z.simd_lt(FAR);
            let boxes = Boxes::new(viewport, [x, y], [half, half], [centre.z; 2], is_ahead);
            for lane in boxes.in_view(billboards.len()) {
                let entry = boxes.entry(first, lane);
                for bin in &mut self.bins[bands_of(entry.pixels)] {
                    bin.billboards.push(entry);
                }
                self.billboards_in_view += 1;
            }
        }
    }
}

#[inline(always)]
fn bands_of(pixels: PixelBox) -> Range<usize> {
    usize::from(pixels.top) / BAND_ROWS..usize::from(pixels.bottom).div_ceil(BAND_ROWS)
}

/// Sixteen vectors, collected one at a time.
#[derive(Clone, Copy, Default)]
struct Column([[f32; LANES]; 3]);

impl Column {
    #[inline(always)]
    fn set(&mut self, lane: usize, vector: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = vector.to_array();
    }

    #[inline(always)]
    fn turned<S: Simd>(&self, simd: S, transform: &Affine3A) -> Points<S> {
        let vectors = Points::new(
            Floats::load_array_ref(simd, &self.0[0]),
            Floats::load_array_ref(simd, &self.0[1]),
            Floats::load_array_ref(simd, &self.0[2]),
        );
        let row = |index: usize| Vec3::from(transform.matrix3.row(index));
        Points::new(
            vectors.dot(row(0)),
            vectors.dot(row(1)),
            vectors.dot(row(2)),
        )
    }
}

/// Sixteen boxes on the screen.
struct Boxes {
    /// The first pixel in the low half, and the one after the last in the high half.
    columns: [u32; LANES],
    rows: [u32; LANES],
    inverse_depth: [f32; LANES],
    farthest_z: [f32; LANES],
    in_view: u32,
}

impl Boxes {
    /// Takes each cuboid's centre and half of each of its sides, in camera space.
    #[inline(always)]
    fn round_cuboids<S: Simd>(
        viewport: &Viewport,
        centre: Points<S>,
        [a, b, c]: [Points<S>; 3],
    ) -> Self {
        let reach_z = a.z.abs() + b.z.abs() + c.z.abs();
        let (nearest, farthest) = (centre.z - reach_z, centre.z + reach_z);
        let mut in_view = farthest.simd_gt(NEAR) & nearest.simd_lt(FAR);
        let (zero, is_ahead) = (Floats::splat(centre.x.simd, 0.0), nearest.simd_gt(NEAR));
        let (mut middles, mut reaches) = ([zero; 2], [zero; 2]);
        for axis in 0..2 {
            let [middle, along_a, along_b, along_c] = match axis {
                0 => [centre.x, a.x, b.x, c.x],
                _ => [centre.y, a.y, b.y, c.y],
            };
            let reach = along_a.abs() + along_b.abs() + along_c.abs();
            let widest_slope = viewport.centre[axis] / viewport.focal;
            in_view &= (middle.abs() - reach).simd_lt(farthest * widest_slope);
            // Sheared so that the ray to the centre runs along z, the cuboid's bounds are tight.
            let slope = middle / centre.z;
            let sheared = (along_a - slope * a.z).abs()
                + (along_b - slope * b.z).abs()
                + (along_c - slope * c.z).abs();
            // One that reaches behind the eye may be anywhere on the screen.
            middles[axis] = is_ahead.select(slope, zero);
            reaches[axis] = is_ahead.select(sheared / nearest + 1e-5, zero + widest_slope);
        }
        Self::new(
            viewport,
            middles,
            reaches,
            [nearest.max(NEAR), farthest],
            in_view,
        )
    }

    /// Takes each box's middle and half its size, as they would be at a depth of 1.
    #[inline(always)]
    fn new<S: Simd>(
        viewport: &Viewport,
        middles: [Floats<S>; 2],
        reaches: [Floats<S>; 2],
        [nearest_z, farthest_z]: [Floats<S>; 2],
        mut in_view: mask32x16<S>,
    ) -> Self {
        let PixelBox {
            left,
            right,
            top,
            bottom,
        } = viewport.scissor;
        let (limits, mut ranges) = ([[left, right], [top, bottom]], [[0; LANES]; 2]);
        for axis in 0..2 {
            let (min, max) = (f32::from(limits[axis][0]), f32::from(limits[axis][1]));
            let middle = middles[axis] * viewport.focal + (viewport.centre[axis] - 0.5);
            let reach = reaches[axis] * viewport.focal;
            let (start, end) = ((middle - reach).ceil(), (middle + reach).ceil());
            in_view &= start.simd_lt(end) & start.simd_lt(max) & end.simd_gt(min);
            ranges[axis] = (truncate(end.min(max)) << 16 | truncate(start.max(min))).to_array();
        }
        Self {
            columns: ranges[0],
            rows: ranges[1],
            inverse_depth: nearest_z.recip().to_array(),
            farthest_z: farthest_z.to_array(),
            in_view: in_view.to_bitmask() as u32,
        }
    }

    /// The lanes that are in view, among the first `count`.
    #[inline(always)]
    fn in_view(&self, count: usize) -> SetBits {
        SetBits(self.in_view & ((1 << count) - 1))
    }

    #[inline(always)]
    fn entry(&self, first: usize, lane: usize) -> Entry {
        let (columns, rows) = (self.columns[lane], self.rows[lane]);
        Entry {
            index: (first + lane) as u32,
            pixels: PixelBox {
                left: columns as u16,
                right: (columns >> 16) as u16,
                top: rows as u16,
                bottom: (rows >> 16) as u16,
            },
            inverse_depth: self.inverse_depth[lane],
            farthest_z: self.farthest_z[lane],
        }
    }
}
