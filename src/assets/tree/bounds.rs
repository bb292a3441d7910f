//! Functions for serde's attributes: defaults, and readers that refuse a value out of range, so that
//! the message has the value's own line.

use std::fmt;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec4};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

pub fn yes() -> bool {
    true
}

pub fn one<T: From<u8>>() -> T {
    T::from(1)
}

pub fn ones() -> Vec3 {
    Vec3::ONE
}

/// A value made of numbers, each of which can be held against a range.
pub trait Numbers {
    fn numbers(&self) -> Vec<f32>;
}

impl Numbers for f32 {
    fn numbers(&self) -> Vec<f32> {
        vec![*self]
    }
}

impl Numbers for u32 {
    fn numbers(&self) -> Vec<f32> {
        vec![*self as f32]
    }
}

impl Numbers for Vec2 {
    fn numbers(&self) -> Vec<f32> {
        self.to_array().into()
    }
}

impl Numbers for Vec3 {
    fn numbers(&self) -> Vec<f32> {
        self.to_array().into()
    }
}

impl<T: Numbers> Numbers for Option<T> {
    fn numbers(&self) -> Vec<f32> {
        self.iter().flat_map(T::numbers).collect()
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn numbers(&self) -> Vec<f32> {
        self.iter().flat_map(T::numbers).collect()
    }
}

pub fn check<E: Error>(numbers: &[f32], range: RangeInclusive<f32>) -> Result<(), E> {
    let (min, max) = (range.start(), range.end());
    match numbers.iter().find(|number| !range.contains(*number)) {
        Some(number) => Err(E::custom(format!(
            "{number} is out of range; use {min} to {max}"
        ))),
        None => Ok(()),
    }
}

/// Use as `deserialize_with = "within::<0, 1, _, _>"`.
pub fn within<'de, const MIN: i32, const MAX: i32, T, D>(input: D) -> Result<T, D::Error>
where
    T: Numbers + Deserialize<'de>,
    D: Deserializer<'de>,
{
    let value = T::deserialize(input)?;
    check(&value.numbers(), MIN as f32..=MAX as f32).map(|()| value)
}

/// Above zero, and at most `MAX`.
pub fn positive<'de, const MAX: i32, T, D>(input: D) -> Result<T, D::Error>
where
    T: Numbers + Deserialize<'de>,
    D: Deserializer<'de>,
{
    const MIN: f32 = 1e-3;
    let value = T::deserialize(input)?;
    check(&value.numbers(), MIN..=MAX as f32).map(|()| value)
}

/// Two numbers from zero to `MAX`, or one that stands for both.
pub fn pair<'de, const MAX: i32, D: Deserializer<'de>>(input: D) -> Result<[f32; 2], D::Error> {
    let numbers = input.deserialize_bytes(AnyCount)?;
    check(&numbers, 0.0..=MAX as f32)?;
    match numbers[..] {
        [both] => Ok([both; 2]),
        [first, second] => Ok([first, second]),
        _ => Err(D::Error::custom("expected one number or two")),
    }
}

/// Three numbers, or one that stands for all, none of them zero.
pub fn scale<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    const MAX: f32 = 100_000.0;
    let numbers = input.deserialize_bytes(AnyCount)?;
    check(&numbers, -MAX..=MAX)?;
    match numbers[..] {
        _ if numbers.contains(&0.0) => Err(D::Error::custom("a scale cannot be 0")),
        [all] => Ok(Vec3::splat(all)),
        [x, y, z] => Ok(Vec3::new(x, y, z)),
        _ => Err(D::Error::custom("expected one number or three")),
    }
}

/// Red, green, blue and perhaps alpha, where 1 is full and a little more is overbright.
pub fn color<'de, T: From<Vec4>, D: Deserializer<'de>>(input: D) -> Result<T, D::Error> {
    const BRIGHTEST: f32 = 8.0;
    let numbers = input.deserialize_bytes(AnyCount)?;
    check(&numbers, 0.0..=BRIGHTEST)?;
    match numbers[..] {
        [red, green, blue] => Ok(Vec4::new(red, green, blue, 1.0).into()),
        [red, green, blue, alpha] => Ok(Vec4::new(red, green, blue, alpha.min(1.0)).into()),
        _ => Err(D::Error::custom(
            "expected red, green, blue and perhaps alpha, such as [1.0, 0.5, 0.0]",
        )),
    }
}

struct AnyCount;

impl<'de> Visitor<'de> for AnyCount {
    type Value = Vec<f32>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a number or a list of numbers")
    }

    fn visit_i64<E>(self, number: i64) -> Result<Vec<f32>, E> {
        Ok(vec![number as f32])
    }

    fn visit_f64<E>(self, number: f64) -> Result<Vec<f32>, E> {
        Ok(vec![number as f32])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<f32>, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }
}
