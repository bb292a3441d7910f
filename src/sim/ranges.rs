//! Checks that a pack's numbers are within their limits, and names the one that is not.

use anyhow::{Result, ensure};

/// Each entry is a key, its value, and the least and the most that it may be.
pub(super) fn all_within(numbers: &[(&str, f32, f32, f32)]) -> Result<()> {
    (numbers.iter()).try_for_each(|&(key, value, least, most)| within(key, value, least, most))
}

pub(super) fn within(key: &str, value: f32, least: f32, most: f32) -> Result<()> {
    ensure!(
        (least..=most).contains(&value),
        "`{key}` is {value}, but must be from {least} to {most}"
    );
    Ok(())
}
