//! Compares the packs that a stored match was made with to those that are on now.

use super::library::Library;
use super::{Assets, printable};
use crate::sim::PackVersion;

/// One of a match's packs that is not on as it was.
pub struct AbsentPack {
    /// Whether this machine has no pack of that name at all.
    pub is_missing: bool,
    /// Safe to show.
    pub notice: String,
}

impl Assets {
    pub fn absent_packs<'a>(
        &self,
        wanted: impl Iterator<Item = &'a PackVersion>,
    ) -> Vec<AbsentPack> {
        /// More would only bury the screen.
        const MAX_TOLD: usize = 8;
        let library = Library::default();
        let absence = |PackVersion { name, version }: &PackVersion| {
            let on = self.pack_versions().find(|(other, _)| other == name);
            let is_missing = on.is_none() && !library.has(name);
            let state = match on {
                Some((_, ours)) if ours == version => return None,
                Some((_, "")) => "but another version is on".to_owned(),
                Some((_, ours)) => format!("but version {ours:.20} is on"),
                None if is_missing => "which is missing".to_owned(),
                None => "which is installed but not on".to_owned(),
            };
            let pack = format!("`{name:.40}` {version:.20}");
            let notice = printable(&format!(
                "This match was made with the pack {}, {state}. It plays the same, but may look different.",
                pack.trim_end()
            ));
            Some(AbsentPack { is_missing, notice })
        };
        wanted.filter_map(absence).take(MAX_TOLD).collect()
    }
}
