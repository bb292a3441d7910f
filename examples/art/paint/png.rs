//! Saves a picture with a palette of its own. Few colours keep the files small and give the banded
//! ramps of the period; the `image` crate writes no indexed PNGs, so the chunks are written here.

use std::io::Write;

use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};
use glam::Vec4;

use super::Picture;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Eight bits a pixel, indexed, deflated, not interlaced.
const FORMAT: [u8; 5] = [8, 3, 0, 0, 0];
const UNFILTERED: u8 = 0;

/// Pixels that will share one palette entry, each with its place in the picture.
struct Group {
    members: Vec<(usize, Vec4)>,
    mean: Vec4,
    squared_error: Vec4,
}

impl Group {
    fn new(members: Vec<(usize, Vec4)>) -> Self {
        let colors = || members.iter().map(|(_, color)| *color);
        let mean = colors().sum::<Vec4>() / members.len() as f32;
        let squared_error = colors().map(|color| (color - mean) * (color - mean)).sum();
        Self {
            members,
            mean,
            squared_error,
        }
    }
}

impl Picture {
    /// Splits the worst group along its widest channel until there are enough.
    fn groups(&self, max: usize) -> Vec<Group> {
        // Clear, solid and partial pixels never share an entry: the game reads meaning into alpha.
        let mut classes = [Vec::new(), Vec::new(), Vec::new()];
        for (place, pixel) in self.pixels.iter().enumerate() {
            let color = (pixel.clamp(Vec4::ZERO, Vec4::ONE) * 255.0).round();
            match color.w as u8 {
                0..=2 => classes[0].push((place, Vec4::ZERO)),
                255 => classes[1].push((place, color)),
                _ => classes[2].push((place, color)),
            }
        }
        let mut groups: Vec<Group> = classes
            .into_iter()
            .filter(|class| !class.is_empty())
            .map(Group::new)
            .collect();
        while groups.len() < max {
            // Error counts for less in a large group, so that a small bright detail keeps its hue.
            let badness = |group: &Group| {
                group.squared_error.max_element() / (group.members.len() as f32).powf(0.3)
            };
            groups.sort_by(|a, b| badness(a).total_cmp(&badness(b)));
            let Some(worst) = groups.pop_if(|group| badness(group) > 4.0) else {
                break;
            };
            let channel = worst.squared_error.max_position();
            let (low, high) = worst
                .members
                .iter()
                .partition(|(_, color)| color[channel] < worst.mean[channel]);
            groups.extend([low, high].map(Group::new));
        }
        groups
    }

    pub fn png(&self, max_colors: usize) -> std::io::Result<Vec<u8>> {
        let mut indices = vec![0; self.pixels.len()];
        let (mut palette, mut alphas) = (Vec::new(), Vec::new());
        for (index, group) in self.groups(max_colors).iter().enumerate() {
            let [red, green, blue, alpha] = group.mean.round().to_array().map(|level| level as u8);
            palette.extend([red, green, blue]);
            alphas.push(alpha);
            for (place, _) in &group.members {
                indices[*place] = index as u8;
            }
        }
        let mut rows = ZlibEncoder::new(Vec::new(), Compression::best());
        for row in indices.chunks(self.size.x as usize) {
            rows.write_all(&[UNFILTERED])?;
            rows.write_all(row)?;
        }

        let header = [
            &self.size.x.to_be_bytes()[..],
            &self.size.y.to_be_bytes(),
            &FORMAT,
        ]
        .concat();
        let mut file = [
            SIGNATURE,
            &chunk(b"IHDR", &header),
            &chunk(b"PLTE", &palette),
        ]
        .concat();
        if alphas.iter().any(|&alpha| alpha < u8::MAX) {
            file.extend(chunk(b"tRNS", &alphas));
        }
        file.extend(chunk(b"IDAT", &rows.finish()?));
        file.extend(chunk(b"IEND", &[]));
        Ok(file)
    }
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let mut checksum = Crc::new();
    checksum.update(name);
    checksum.update(data);
    [
        &(data.len() as u32).to_be_bytes(),
        name,
        data,
        &checksum.sum().to_be_bytes(),
    ]
    .concat()
}
