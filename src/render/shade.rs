//! The light on each pixel of a span, for the two ways in which a polygon is lit.
//!
//! Blending four luxels and adding every flash would cost far more than the texture does, and light
//! changes slowly. So a lightmapped polygon works it out only at nodes, on a grid a few pixels
//! wide that is fixed to the screen, and its pixels blend the nodes round them.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;

use super::PointLight;
use super::lanes::{
    Channels, MAX_LANES, add_up_to_white, gather, in_both_halves, lane_count, lane_numbers, load,
    store, whole, word_picker,
};
use super::lightmap::FULL_LIGHT;
use super::polygon::{Job, MappedLight};
use super::scan::{BAND_ROWS, Gradient, Spans};

pub trait Shader<S: Simd> {
    /// Makes ready for a span, and returns the column at or before `start` to begin at.
    fn begin_span(&mut self, simd: S, row: usize, y: f32, start: usize, end: usize) -> usize;

    /// What the inner loop needs of the span in hand, by value, so that it stays in registers.
    fn on_span(&self, simd: S) -> impl SpanLight<S>;
}

pub trait SpanLight<S: Simd> {
    /// The light on the pixels from `column` on, whose centres and depths are `x` and `z`.
    fn light(&self, simd: S, column: usize, x: S::f32s, z: S::f32s) -> Channels<S>;
}

#[derive(Clone, Copy)]
pub struct SmoothShader {
    pub gradients: [Gradient; 3],
    pub y: f32,
}

impl<S: Simd> Shader<S> for SmoothShader {
    #[inline(always)]
    fn begin_span(&mut self, _: S, _: usize, y: f32, start: usize, _: usize) -> usize {
        self.y = y;
        start
    }

    #[inline(always)]
    fn on_span(&self, _: S) -> impl SpanLight<S> {
        *self
    }
}

impl<S: Simd> SpanLight<S> for SmoothShader {
    #[inline(always)]
    fn light(&self, _: S, _: usize, x: S::f32s, z: S::f32s) -> Channels<S> {
        let [red, green, blue] = &self.gradients;
        let y = self.y;
        Channels::from_floats([red.at(x, y) * z, green.at(x, y) * z, blue.at(x, y) * z])
    }
}

const ROWS_PER_NODE: usize = 4;
const NODE_ROWS: usize = BAND_ROWS / ROWS_PER_NODE + 1;

/// On a screen this high or higher, nodes are 8 columns apart and not 4.
const FINE_SCREEN_ROWS: usize = 700;

/// The light at the nodes of one polygon in one band. Reused from polygon to polygon.
#[derive(Default)]
pub struct LightGrid {
    nodes: [Vec<u32>; NODE_ROWS],
    /// The nodes of the row in hand, blended from those above and below it.
    on_row: Vec<u32>,
    /// Nodes are `1 << shift` columns apart.
    shift: u32,
}

impl LightGrid {
    #[inline(always)]
    pub fn light_polygon<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        (light, inverse_depth): (&MappedLight, &Gradient),
        spans: &Spans<S>,
    ) {
        self.shift = if job.viewport.height >= FINE_SCREEN_ROWS {
            3
        } else {
            2
        };
        let length = (job.viewport.width >> self.shift) + 2 * MAX_LANES;
        self.on_row.resize(length, 0);
        let mut needed = [(usize::MAX, 0); NODE_ROWS];
        for (row, start, end) in spans.rows() {
            for (first, last) in &mut needed[row / ROWS_PER_NODE..][..2] {
                *first = (*first).min(start >> self.shift);
                *last = (*last).max((end >> self.shift) + 1);
            }
        }
        let spacing = (1 << self.shift) as f32;
        for (index, (nodes, (mut node, last))) in self.nodes.iter_mut().zip(needed).enumerate() {
            nodes.resize(length, 0);
            let y = spans.y[0] + (index * ROWS_PER_NODE) as f32;
            while node <= last {
                let numbers: S::i32s = (lane_numbers(simd) + node as u32).bitcast();
                let x = numbers.to_float::<S::f32s>() * spacing + 0.5;
                // A node may lie outside the polygon, and even past its horizon.
                let z = inverse_depth
                    .at(x, y)
                    .max(light.min_inverse_depth * 0.5)
                    .recip();
                let mut color = baked_light(simd, job, light, x, y, z);
                if light.lights != 0 {
                    color = add_up_to_white::<S>(color, flashes(simd, job, light, x, y, z));
                }
                store(color, nodes, node);
                node += lane_count::<S>();
            }
        }
    }
}

impl<S: Simd> Shader<S> for LightGrid {
    #[inline(always)]
    fn begin_span(&mut self, simd: S, row: usize, _: f32, start: usize, end: usize) -> usize {
        let (above, below) = (
            &self.nodes[row / ROWS_PER_NODE],
            &self.nodes[row / ROWS_PER_NODE + 1],
        );
        let share = S::u16s::splat(simd, (row % ROWS_PER_NODE * 256 / ROWS_PER_NODE) as u16);
        let mut node = start >> self.shift;
        while node <= (end >> self.shift) + 1 {
            let above = Channels::<S>::of(load(simd, above, node));
            let mixed = above.mixed(Channels::of(load(simd, below, node)), share);
            store(mixed.packed(), &mut self.on_row, node);
            node += lane_count::<S>();
        }
        start >> self.shift << self.shift
    }

    #[inline(always)]
    fn on_span(&self, simd: S) -> impl SpanLight<S> {
        NodeRow::<S> {
            nodes: &self.on_row,
            shift: self.shift,
            picker: word_picker::<S>(lane_numbers(simd) >> self.shift),
            shares: in_both_halves::<S>(lane_numbers(simd)) << (8 - self.shift),
        }
    }
}

struct NodeRow<'a, S: Simd> {
    nodes: &'a [u32],
    shift: u32,
    /// No vector of pixels spans more than four nodes, so one small shuffle deals them out.
    picker: S::u8s,
    /// How far each lane is from the first, where 256 is from one node to the next.
    shares: S::u16s,
}

impl<S: Simd> SpanLight<S> for NodeRow<'_, S> {
    #[inline(always)]
    fn light(&self, simd: S, column: usize, _: S::f32s, _: S::f32s) -> Channels<S> {
        let nodes = &self.nodes[column >> self.shift..][..5];
        let left = S::u32s::block_splat(u32x4::from_slice(simd, &nodes[..4]));
        let right = S::u32s::block_splat(u32x4::from_slice(simd, &nodes[1..]));
        // Only a vector of 4 can start between two nodes.
        let first = if lane_count::<S>() == 4 {
            column << (8 - self.shift)
        } else {
            0
        };
        Channels::<S>::of(left.swizzle_dyn_within_blocks(self.picker)).mixed(
            Channels::of(right.swizzle_dyn_within_blocks(self.picker)),
            (self.shares + first as u16) & 0xff,
        )
    }
}

#[inline(always)]
fn baked_light<S: Simd>(
    simd: S,
    job: &Job,
    light: &MappedLight,
    x: S::f32s,
    y: f32,
    z: S::f32s,
) -> S::u32s {
    let lightmap = &job.library.lightmaps[light.lightmap];
    let [low, high] = light.uv_bounds;
    // In 256ths of a luxel.
    let u = whole::<S>((light.uv[0].at(x, y) * z).max(low.x).min(high.x) * 256.0);
    let v = whole::<S>((light.uv[1].at(x, y) * z).max(low.y).min(high.y) * 256.0);
    let (across, down) = (in_both_halves::<S>(u & 0xff), in_both_halves::<S>(v & 0xff));
    let above = (v >> 8) * lightmap.width as u32 + (u >> 8);
    let below = above + lightmap.width as u32;
    let luxels = &lightmap.luxels;
    let upper = Channels::<S>::of(gather(simd, luxels, above))
        .mixed(Channels::of(gather(simd, luxels, above + 1)), across);
    let lower = Channels::<S>::of(gather(simd, luxels, below))
        .mixed(Channels::of(gather(simd, luxels, below + 1)), across);
    upper.mixed(lower, down).packed()
}

/// [`PointLight::on`], for a vector of nodes.
#[inline(always)]
fn flashes<S: Simd>(
    simd: S,
    job: &Job,
    light: &MappedLight,
    x: S::f32s,
    y: f32,
    z: S::f32s,
) -> S::u32s {
    let (centre, per_pixel) = (job.viewport.centre, job.viewport.focal.recip());
    let point = [
        (x - centre.x) * per_pixel * z,
        z * ((y - centre.y) * per_pixel),
        z,
    ];
    let zero = S::f32s::splat(simd, 0.0);
    let mut sum = [zero; 3];
    for flash in job.lights_in(light.lights) {
        let (at, normal) = (flash.position, light.normal);
        let (dx, dy, dz) = (point[0] - at.x, point[1] - at.y, point[2] - at.z);
        let distance_squared = dx * dx + dy * dy + dz * dz;
        let left = (distance_squared * -flash.radius.powi(-2) + 1.0).max(0.0);
        if left.simd_eq(0.0).all_true() {
            continue;
        }
        let height = -(dx * normal.x + dy * normal.y + dz * normal.z);
        let facing = height / (distance_squared + 1e-6).sqrt();
        let share = left * left * (facing * (1.0 - PointLight::WRAP) + PointLight::WRAP);
        let share = facing.simd_gt(0.0).select(share, zero);
        for (sum, channel) in sum.iter_mut().zip(flash.color.to_array()) {
            *sum += share * (channel * FULL_LIGHT);
        }
    }
    Channels::<S>::from_floats(sum).packed()
}
