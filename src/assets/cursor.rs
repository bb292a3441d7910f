//! Reads little-endian binary data, with an error and never a panic at its end.

use anyhow::{Context, Result};
use glam::Vec3;

use super::text;

#[derive(Clone, Copy)]
pub struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        (self.0.split_off(..count)).context("the file is cut off or damaged; save it again")
    }

    pub fn array<const COUNT: usize>(&mut self) -> Result<[u8; COUNT]> {
        Ok(self.take(COUNT)?.try_into()?)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn f32(&mut self) -> Result<f32> {
        self.array().map(f32::from_le_bytes)
    }

    pub fn vec3(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.f32()?, self.f32()?, self.f32()?))
    }

    /// Text in a field of fixed length, ended by a zero if it is shorter.
    pub fn padded_text(&mut self, length: usize) -> Result<String> {
        let mut parts = self.take(length)?.split(|byte| *byte == 0);
        Ok(text::decode(parts.next().unwrap_or_default()))
    }

    /// Text ended by a zero.
    pub fn text(&mut self) -> Result<String> {
        let length = self.0.iter().take_while(|byte| **byte != 0).count();
        self.padded_text(length + 1)
    }
}
