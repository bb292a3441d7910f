//! Saves a picture with a palette of its own. Few colours keep the files small and give the banded
//! ramps of the period.

use glam::Vec4;

use super::Picture;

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

    pub fn png(&self, max_colors: usize) -> Result<Vec<u8>, png::EncodingError> {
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
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size.x as u32, self.size.y as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
        if alphas.iter().any(|&alpha| alpha < u8::MAX) {
            encoder.set_trns(alphas);
        }
        encoder.set_compression(png::Compression::High);
        // The difference between two palette indices means nothing, so filters would only hurt.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        writer.finish()?;
        Ok(file)
    }
}
