//! A material has three sounds, all built from two recipes, so that they are plainly related.

use crate::kit::Kit;
use crate::sources::{SeededRng, series};
use crate::wave::Wave;

/// How a pack arranges its materials' recipes into sounds.
pub struct Arrangement {
    /// How long the pieces of something broken go on falling, and how many there are.
    pub debris_seconds: f32,
    pub debris_count: usize,
    /// The length of the loop under a tank's tracks, and the links that come down in it.
    pub tracks_seconds: f32,
    pub links: usize,
    /// The sound of one link itself, on any floor.
    pub link: fn(&SeededRng) -> Wave,
}

impl Arrangement {
    /// `knock` is the material struck once, and `crumb` is one small loose piece of it.
    pub fn add(
        &self,
        kit: &mut Kit,
        name: &str,
        knock: impl Fn(&SeededRng) -> Wave,
        crumb: impl Fn(&SeededRng) -> Wave,
    ) {
        kit.once(&format!("bounce_{name}"), |rng| knock(rng).drive(1.8));
        kit.once(&format!("impact_{name}"), |rng| {
            // A heavier blow, a second as it gives way, and then the pieces.
            let blow =
                knock(rng).faster(0.8).level(1.0) + knock(rng).faster(1.23).level(0.5).at(0.028);
            let pieces = rng.debris(self.debris_seconds, self.debris_count, &crumb);
            (blow + pieces.level(0.9).at(0.012)).drive(2.0)
        });
        kit.looped(
            &format!("tracks_{name}"),
            self.tracks_seconds,
            |rng, span| {
                let gap = span / self.links as f32;
                let steps = series(self.links, gap, |_| {
                    // The tank's weight deepens the floor's note, and stops it ringing.
                    let tread = knock(rng).faster(rng.pitch(0.62, 0.8)).choke(gap * 1.4);
                    let step = tread.attack(0.003).level(rng.between(0.5, 1.0)) + (self.link)(rng);
                    step.at(rng.between(0.0, gap / 6.0))
                });
                steps + rng.patter(span, self.links * 2, &crumb).level(0.4)
            },
        );
    }
}
