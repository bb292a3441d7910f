//! Gathers the fields of the table at one path of a file, each with the value that it has there.

use super::field::{Field, Input, NO_CHOICE};
use crate::editor::{Edit, Value};

/// The range of a position, in metres.
pub const FAR: (f32, f32) = (-4000.0, 4000.0);

pub struct Sheet<'a> {
    pub file: &'a Value,
    pub path: &'a str,
    pub fields: Vec<Field>,
}

impl Sheet<'_> {
    fn path_to(&self, key: &str) -> String {
        format!("{}.{key}", self.path).trim_matches('.').to_owned()
    }

    pub fn add(&mut self, label: &str, key: &str, input: Input) -> &mut Self {
        let (label, path) = (label.to_owned(), self.path_to(key));
        self.fields.push(Field {
            label,
            help: "",
            path,
            input,
        });
        self
    }

    /// For the fields that have none yet.
    pub fn help(&mut self, help: &'static str) {
        let bare = self
            .fields
            .iter_mut()
            .rev()
            .take_while(|it| it.help.is_empty());
        bare.for_each(|field| field.help = help);
    }

    pub fn vector(
        &mut self,
        labels: &[&str],
        key: &str,
        default: &[f32],
        step: f32,
        range: (f32, f32),
    ) -> &mut Self {
        let written = self
            .file
            .numbers(&self.path_to(key))
            .filter(|it| it.len() == default.len());
        for (index, label) in labels.iter().enumerate() {
            let numbers = written.clone().unwrap_or(default.to_vec());
            let input = Input::Number {
                numbers,
                index,
                step,
                range,
                absent: None,
            };
            self.add(label, key, input);
        }
        self
    }

    /// A `step` of 1 with no negative values makes it a count.
    pub fn number(
        &mut self,
        label: &str,
        key: &str,
        default: f32,
        step: f32,
        range: (f32, f32),
    ) -> &mut Self {
        let numbers = vec![self.file.number(&self.path_to(key)).unwrap_or(default)];
        let absent = (default == 0.0).then_some(0.0);
        let input = Input::Number {
            numbers,
            index: 0,
            step,
            range,
            absent,
        };
        self.add(label, key, input)
    }

    pub fn choice(&mut self, label: &str, key: &str, default: &str, all: &[String]) -> &mut Self {
        // A room's surface may be a table that holds its texture's name.
        let nested = format!("{key}.texture");
        let key = if self.file.get(&self.path_to(&nested)).is_some() {
            &nested
        } else {
            key
        };
        let chosen = self
            .file
            .text(&self.path_to(key))
            .unwrap_or(default)
            .to_lowercase();
        let none = (default == NO_CHOICE).then(|| NO_CHOICE.to_owned());
        let all = none.into_iter().chain(all.iter().cloned()).collect();
        self.add(label, key, Input::Choice(chosen, all))
    }

    pub fn text(&mut self, label: &str, key: &str) -> &mut Self {
        let text = self.file.text(&self.path_to(key)).unwrap_or("").to_owned();
        self.add(label, key, Input::Text(text))
    }

    pub fn switch(&mut self, label: &str, key: &str, default: bool) -> &mut Self {
        let is_on = self.file.boolean(&self.path_to(key)).unwrap_or(default);
        let flip = Edit::set(self.path_to(key), !is_on);
        self.add(label, key, Input::Switch(is_on, Some(flip)))
    }

    pub fn place(&mut self, key: &str) {
        (self.vector(&["X", "Y", "Z"], key, &[0.0; 3], 0.5, FAR))
            .help("Metres east, up and south from the middle of the floor.");
    }

    pub fn place_on_floor(&mut self, labels: [&str; 2], key: &str) {
        (self.vector(&labels, key, &[0.0; 2], 0.5, FAR))
            .help("Metres east and south from the middle of the floor.");
    }

    pub fn size(&mut self, default: [f32; 3], step: f32, range: (f32, f32)) {
        (self.vector(&["Width", "Height", "Depth"], "size", &default, step, range))
            .help("In metres.");
    }

    pub fn row(&mut self, steps: &[&str]) {
        (self.number("Copies", "copies", 1.0, 1.0, (1.0, 255.0)))
            .help("A row of the same. Set a step too.");
        (self.vector(steps, "step", &[0.0; 3][..steps.len()], 0.5, FAR))
            .help("Metres from one copy to the next.");
    }

    pub fn rotation(&mut self) {
        let labels = ["Pitch", "Turn", "Roll"];
        (self.vector(&labels, "rotation", &[0.0; 3], 15.0, (-360.0, 360.0))).help("In degrees.");
    }

    pub fn color(
        &mut self,
        labels: [&str; 3],
        key: &str,
        default: [f32; 3],
        most: f32,
    ) -> &mut Self {
        self.vector(&labels, key, &default, 0.05, (0.0, most))
    }
}
