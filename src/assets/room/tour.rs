//! The rooms that a Tournament moves through.

use anyhow::Result;

use crate::assets::{Assets, name};
use crate::sim::{Setup, SimRng, World};

/// A room wider than this is for crowds, and would make a long round of a duel.
const WIDEST_METRES: f32 = 80.0;

impl Assets {
    /// A match that starts in one room. If it has more rounds, they are in some of the `others`, in
    /// an order that its seed decides.
    pub fn tour(&mut self, first: &str, others: &[String], setup: &Setup) -> Result<World> {
        let world = World::new(self.room(first)?.level, self.rules()?, setup)?;
        let mut left = Vec::from_iter(others.iter().filter(|other| **other != name::bare(first)));
        let mut rng = SimRng::new(!setup.seed);
        let names = std::iter::from_fn(|| {
            (!left.is_empty()).then(|| left.swap_remove(rng.below(left.len())))
        });
        let levels = names.filter_map(|name| Some(self.room(name).ok()?.level));
        Ok(world.touring(levels.filter(|level| level.size.x.max(level.size.z) <= WIDEST_METRES)))
    }
}
