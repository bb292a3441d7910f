//! Values for `#[serde(default = "...")]`, which takes only the name of a function.

use glam::Vec3;

pub fn yes() -> bool {
    true
}

pub fn one<T: From<u8>>() -> T {
    T::from(1)
}

pub fn ones() -> Vec3 {
    Vec3::ONE
}
