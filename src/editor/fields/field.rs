//! One row of the inspector: what it shows, and the edit that stepping or typing it makes.

use anyhow::{Context, Result, ensure};

use crate::editor::Edit;

/// What a choice shows for a key that is left out.
pub const NO_CHOICE: &str = "none";

pub struct Field {
    pub label: String,
    pub help: &'static str,
    pub(super) path: String,
    pub input: Input,
}

pub enum Input {
    /// One number of a vector, or with one in all, a number alone.
    Number {
        numbers: Vec<f32>,
        index: usize,
        step: f32,
        range: (f32, f32),
        /// With this value, its key is left out.
        absent: Option<f32>,
    },
    Choice(String, Vec<String>),
    Text(String),
    /// With the edit that flips it.
    Switch(bool, Option<Edit>),
}

impl Field {
    pub fn shown(&self) -> String {
        match &self.input {
            Input::Number { numbers, index, .. } => (numbers[*index] + 0.0).to_string(),
            Input::Choice(text, _) | Input::Text(text) => text.clone(),
            Input::Switch(is_on, _) => if *is_on { "yes" } else { "no" }.to_owned(),
        }
    }

    pub fn is_typed(&self) -> bool {
        matches!(self.input, Input::Number { .. } | Input::Text(_))
    }

    /// So many steps up or down.
    pub fn stepped(&self, steps: i32) -> Option<Edit> {
        match &self.input {
            Input::Number {
                numbers,
                index,
                step,
                range: (min, max),
                ..
            } => self.with_number((numbers[*index] + step * steps as f32).clamp(*min, *max)),
            Input::Choice(chosen, all) => {
                let old = all.iter().position(|it| it == chosen);
                let new = old.map_or(0, |index| index as i32 + steps);
                let new = new.checked_rem_euclid(all.len() as i32)?;
                Some(match all[new as usize].as_str() {
                    NO_CHOICE => Edit::Remove(self.path.clone()),
                    name => Edit::set(&self.path, name),
                })
            }
            Input::Switch(_, flip) => flip.clone(),
            Input::Text(_) => None,
        }
    }

    pub fn typed(&self, text: &str) -> Result<Option<Edit>> {
        let Input::Number {
            range: (min, max),
            step,
            ..
        } = self.input
        else {
            return Ok(Some(Edit::set(&self.path, text)));
        };
        let label = &self.label;
        let text = text.trim().replace(',', ".").replace('−', "-");
        let number = text.parse::<f32>().ok();
        let number = number.with_context(|| format!("{label} takes a number, such as 2.5."))?;
        ensure!(
            (min..=max).contains(&number),
            "{label} is from {min} to {max}."
        );
        let is_count = step == 1.0 && min >= 0.0;
        ensure!(
            !is_count || number.fract() == 0.0,
            "{label} takes a whole number."
        );
        Ok(self.with_number(number))
    }

    fn with_number(&self, number: f32) -> Option<Edit> {
        let Input::Number {
            numbers,
            index,
            absent,
            ..
        } = &self.input
        else {
            return None;
        };
        let mut changed = numbers.clone();
        changed[*index] = number;
        (changed != *numbers).then(|| match changed[..] {
            [only] if Some(only) == *absent => Edit::Remove(self.path.clone()),
            [only] => Edit::set(&self.path, only),
            _ => Edit::set(&self.path, changed.as_slice()),
        })
    }
}
