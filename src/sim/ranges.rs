//! Checks that a pack's numbers are within their limits, and names the one that is not.

use anyhow::{Result, ensure};

/// Each entry is a key, its value, and the least and the most that it may be.
pub(super) fn all_within(numbers: &[(&str, f32, f32, f32)]) -> Result<()> {
    (numbers.iter()).try_for_each(|&(key, value, min, max)| within(key, value, min, max))
}

pub(super) fn within(key: &str, value: f32, min: f32, max: f32) -> Result<()> {
    ensure!(
        (min..=max).contains(&value),
        "`{key}` is {value}, but must be from {min} to {max}"
    );
    Ok(())
}
