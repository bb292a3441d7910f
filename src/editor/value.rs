//! A value of a TOML file, apart from how it is written.
//!
//! A path names one inside another, with dots between keys and indices: `blocks.2.at`.

use glam::{Vec2, Vec3};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    Text(String),
    Boolean(bool),
    List(Vec<Value>),
    /// With lower-case keys, in the file's order.
    Table(Vec<(String, Value)>),
}

impl Value {
    pub fn table<'a>(entries: impl IntoIterator<Item = (&'a str, Value)>) -> Self {
        let entry = |(key, value): (&str, Value)| (key.to_owned(), value);
        Self::Table(entries.into_iter().map(entry).collect())
    }

    pub fn get(&self, path: &str) -> Option<&Value> {
        steps(path).try_fold(self, |value, step| match value {
            Self::List(items) => items.get(step.parse::<usize>().ok()?),
            Self::Table(entries) => (entries.iter())
                .find(|(key, _)| key == step)
                .map(|(_, value)| value),
            _ => None,
        })
    }

    /// Gives a key of this table a value.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        let Self::Table(entries) = self else { return };
        match entries.iter_mut().find(|(own, _)| own == key) {
            Some((_, old)) => *old = value.into(),
            None => entries.push((key.to_owned(), value.into())),
        }
    }

    pub fn number(&self, path: &str) -> Option<f32> {
        match self.get(path)? {
            Self::Number(number) => Some(*number as f32),
            _ => None,
        }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        match self.get(path)? {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn boolean(&self, path: &str) -> Option<bool> {
        match self.get(path)? {
            Self::Boolean(truth) => Some(*truth),
            _ => None,
        }
    }

    /// Empty if there is no list.
    pub fn items(&self, path: &str) -> &[Value] {
        match self.get(path) {
            Some(Self::List(items)) => items,
            _ => &[],
        }
    }

    /// A vector, which packs may write as `[0, 0, 64]` or as `"0 0 64"`.
    pub fn numbers(&self, path: &str) -> Option<Vec<f32>> {
        match self.get(path)? {
            Self::List(items) => items.iter().map(|item| item.number("")).collect(),
            Self::Text(text) => (text.split([' ', ',', '\t']))
                .filter(|part| !part.is_empty())
                .map(|part| part.parse().ok().filter(|part: &f32| part.is_finite()))
                .collect(),
            _ => None,
        }
    }

    pub fn vec2(&self, path: &str) -> Option<Vec2> {
        Some(Vec2::from_array(self.numbers(path)?.try_into().ok()?))
    }

    pub fn vec3(&self, path: &str) -> Option<Vec3> {
        Some(Vec3::from_array(self.numbers(path)?.try_into().ok()?))
    }
}

pub fn steps(path: &str) -> impl Iterator<Item = &str> {
    path.split('.').filter(|step| !step.is_empty())
}

/// The path of what holds a value, and the value's key or index in that.
pub fn split_last(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

impl From<f32> for Value {
    /// Rounded to thousandths, so that a file is not filled with the dust of arithmetic.
    fn from(number: f32) -> Self {
        // Adding 0 turns -0 into 0.
        Self::Number((f64::from(number) * 1000.0).round() / 1000.0 + 0.0)
    }
}

impl From<&[f32]> for Value {
    fn from(numbers: &[f32]) -> Self {
        Self::List(numbers.iter().copied().map(Self::from).collect())
    }
}

impl From<Vec2> for Value {
    fn from(vector: Vec2) -> Self {
        vector.to_array().as_slice().into()
    }
}

impl From<Vec3> for Value {
    fn from(vector: Vec3) -> Self {
        vector.to_array().as_slice().into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Boolean(truth)
    }
}
