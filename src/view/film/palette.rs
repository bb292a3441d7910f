//! Chooses the 255 colours that suit some frames best, by splitting the colour space where the
//! error is greatest.

use glam::{IVec3, Vec3};

use crate::render::Frame;

/// The last of a GIF's 256 is left to mean "as before".
pub const COLORS: usize = 255;
/// Colours are counted in cells of 6 bits a channel; with 5, dark rooms show bands.
const CELLS: usize = 1 << 18;

pub struct Palette {
    pub colors: Vec<IVec3>,
    /// The nearest colour to each cell, found when it is first asked for.
    nearest: Vec<Option<u8>>,
}

pub fn channels(pixel: u32) -> IVec3 {
    IVec3::new((pixel >> 16) as i32, (pixel >> 8) as i32, pixel as i32) & 0xff
}

fn cell_of(color: IVec3) -> usize {
    let cell: IVec3 = color >> 2;
    (cell.x << 12 | cell.y << 6 | cell.z) as usize
}

fn middle_of(cell: usize) -> IVec3 {
    (IVec3::new(cell as i32 >> 12, cell as i32 >> 6, cell as i32) & 0x3f) * 4 + 1
}

/// Some colours, each with its weight, that one entry of the palette stands for.
struct Group {
    members: Vec<(Vec3, f32)>,
    mean: Vec3,
    error: Vec3,
}

impl Group {
    fn new(members: Vec<(Vec3, f32)>) -> Self {
        let weight: f32 = members.iter().map(|(_, weight)| weight).sum();
        let sum: Vec3 = members.iter().map(|(color, weight)| color * weight).sum();
        let mean = sum / weight.max(1.0);
        let error = |(color, weight): &(Vec3, f32)| (color - mean) * (color - mean) * weight;
        Self {
            error: members.iter().map(error).sum(),
            members,
            mean,
        }
    }
}

impl Palette {
    pub fn of(frames: &[Frame]) -> Self {
        const FRAMES_SAMPLED: usize = 12;
        let mut counts = vec![0u32; CELLS];
        let stride = frames.len().div_ceil(FRAMES_SAMPLED).max(1);
        for pixel in frames.iter().step_by(stride).flat_map(|f| &f.pixels) {
            counts[cell_of(channels(*pixel))] += 1;
        }
        // Weighing by less than the count leaves colours for a small tank in a large grey room.
        let used = counts.iter().enumerate().filter(|(_, count)| **count > 0);
        let member = |(cell, &count)| (middle_of(cell).as_vec3(), (count as f32).powf(0.7));
        let mut groups = vec![Group::new(used.map(member).collect())];
        while groups.len() < COLORS {
            groups.sort_by(|a, b| a.error.max_element().total_cmp(&b.error.max_element()));
            let Some(worst) = groups.pop_if(|group| group.error.max_element() > 1.0) else {
                break;
            };
            let axis = worst.error.max_position();
            let is_lower = |(color, _): &(Vec3, f32)| color[axis] < worst.mean[axis];
            let (lower, upper) = worst.members.iter().copied().partition(is_lower);
            groups.extend([Group::new(lower), Group::new(upper)]);
        }
        Self {
            colors: (groups.iter().map(|group| group.mean.round().as_ivec3())).collect(),
            nearest: vec![None; CELLS],
        }
    }

    pub fn index_of(&mut self, color: IVec3) -> u8 {
        let cell = cell_of(color);
        *self.nearest[cell].get_or_insert_with(|| {
            let distance = |index: &usize| self.colors[*index].distance_squared(middle_of(cell));
            (0..self.colors.len()).min_by_key(distance).unwrap_or(0) as u8
        })
    }
}
