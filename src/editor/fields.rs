//! The numbers and names of a piece, or of a whole file, as rows that can be stepped or typed.

use anyhow::{Context, Result, ensure};

use super::pieces::{BLOCK_SIZE, GADGET_RADIUS};
use super::value::split_last;
use super::{Edit, Piece, Role, Subject, Value, arrange};
use crate::assets::Assets;
use crate::sim::{MaterialIndex, Rules};

/// What a choice shows for a key that is left out.
const NO_CHOICE: &str = "none";
const FAR: (f32, f32) = (-4000.0, 4000.0);

/// The names that the packs offer.
#[derive(Default)]
pub struct Choices {
    materials: Vec<String>,
    textures: Vec<String>,
    rooms: Vec<String>,
    box_themes: Vec<String>,
    floor_themes: Vec<String>,
    /// Each one's name and title.
    weapons: Vec<(String, String)>,
}

impl Choices {
    pub fn new(assets: &mut Assets, rules: &Rules) -> Self {
        let materials = assets
            .materials()
            .iter()
            .filter(|it| it.index != MaterialIndex::NONE);
        Self {
            materials: materials.map(|material| material.name.clone()).collect(),
            textures: assets.materials().listed_textures(),
            rooms: assets.room_names(),
            box_themes: assets.theme_names(),
            floor_themes: assets.floor_themes(),
            weapons: Vec::from_iter(
                rules
                    .weapons
                    .iter()
                    .map(|it| (it.name.clone(), it.title.clone())),
            ),
        }
    }
}

pub struct Field {
    pub label: String,
    pub help: &'static str,
    path: String,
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
                let index = all
                    .iter()
                    .position(|it| it == chosen)
                    .map_or(0, |it| it as i32 + steps);
                Some(
                    match all
                        .get(index.checked_rem_euclid(all.len() as i32)? as usize)?
                        .as_str()
                    {
                        NO_CHOICE => Edit::Remove(self.path.clone()),
                        name => Edit::set(&self.path, name),
                    },
                )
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
        let number = text
            .trim()
            .replace(',', ".")
            .replace('−', "-")
            .parse::<f32>()
            .ok();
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

/// Gathers the fields of the table at a path.
struct Sheet<'a> {
    file: &'a Value,
    path: &'a str,
    fields: Vec<Field>,
}

impl Sheet<'_> {
    fn path_to(&self, key: &str) -> String {
        format!("{}.{key}", self.path).trim_matches('.').to_owned()
    }

    fn add(&mut self, label: &str, key: &str, input: Input) -> &mut Self {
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
    fn help(&mut self, help: &'static str) {
        let bare = self
            .fields
            .iter_mut()
            .rev()
            .take_while(|it| it.help.is_empty());
        bare.for_each(|field| field.help = help);
    }

    fn vector(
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
            self.add(
                label,
                key,
                Input::Number {
                    numbers,
                    index,
                    step,
                    range,
                    absent: None,
                },
            );
        }
        self
    }

    /// A `step` of 1 with no negative values makes it a count.
    fn number(
        &mut self,
        label: &str,
        key: &str,
        default: f32,
        step: f32,
        range: (f32, f32),
    ) -> &mut Self {
        let numbers = vec![self.file.number(&self.path_to(key)).unwrap_or(default)];
        let absent = (default == 0.0).then_some(0.0);
        self.add(
            label,
            key,
            Input::Number {
                numbers,
                index: 0,
                step,
                range,
                absent,
            },
        )
    }

    fn choice(&mut self, label: &str, key: &str, default: &str, all: &[String]) -> &mut Self {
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

    fn text(&mut self, label: &str, key: &str) -> &mut Self {
        let text = self.file.text(&self.path_to(key)).unwrap_or("").to_owned();
        self.add(label, key, Input::Text(text))
    }

    fn switch(&mut self, label: &str, key: &str, default: bool) -> &mut Self {
        let is_on = self.file.boolean(&self.path_to(key)).unwrap_or(default);
        let flip = Edit::set(self.path_to(key), !is_on);
        self.add(label, key, Input::Switch(is_on, Some(flip)))
    }

    fn place(&mut self, key: &str) {
        (self.vector(&["X", "Y", "Z"], key, &[0.0; 3], 0.5, FAR))
            .help("Metres east, up and south from the middle of the floor.");
    }

    fn place_on_floor(&mut self, labels: [&str; 2], key: &str) {
        (self.vector(&labels, key, &[0.0; 2], 0.5, FAR))
            .help("Metres east and south from the middle of the floor.");
    }

    fn size(&mut self, default: [f32; 3], step: f32, range: (f32, f32)) {
        (self.vector(&["Width", "Height", "Depth"], "size", &default, step, range))
            .help("In metres.");
    }

    fn row(&mut self, steps: &[&str]) {
        (self.number("Copies", "copies", 1.0, 1.0, (1.0, 255.0)))
            .help("A row of the same. Set a step too.");
        (self.vector(steps, "step", &[0.0; 3][..steps.len()], 0.5, FAR))
            .help("Metres from one copy to the next.");
    }

    fn rotation(&mut self) {
        (self.vector(
            &["Pitch", "Turn", "Roll"],
            "rotation",
            &[0.0; 3],
            15.0,
            (-360.0, 360.0),
        ))
        .help("In degrees.");
    }

    fn color(&mut self, labels: [&str; 3], key: &str, default: [f32; 3], most: f32) -> &mut Self {
        self.vector(&labels, key, &default, 0.05, (0.0, most))
    }
}

pub fn of_piece(file: &Value, piece: &Piece, choices: &Choices) -> Vec<Field> {
    let (path, fields) = (piece.path.as_str(), Vec::new());
    let mut sheet = Sheet { file, path, fields };
    let is_model = piece.entry.get("model").is_some();
    match piece.role {
        Role::Tank | Role::Target => sheet.place_on_floor(["X", "Z"], ""),
        Role::Spawn => {
            sheet.place_on_floor(["West", "North"], "min");
            sheet.place_on_floor(["East", "South"], "max");
        }
        Role::Pile | Role::Wall | Role::Door => {
            (sheet.choice("Made of", "material", "", &choices.materials))
                .help("This sets how shells bounce, and what weapons do.");
        }
        Role::Box | Role::Mover if !is_model => {
            (sheet.choice("Texture", "texture", "", &choices.textures))
                .help("Its texture says what it is made of.");
        }
        _ => {}
    }
    if !piece.role.rests() {
        sheet.place("position");
    }
    match piece.role {
        Role::Tank | Role::Spawn => {}
        Role::Target => {
            let (mut armoured, index) = (
                arrange::armoured_targets(file),
                piece.item().map_or(0, |it| it.1),
            );
            let is_on = !armoured.insert(index) && armoured.remove(&index);
            (sheet.add(
                "Armour",
                "",
                Input::Switch(is_on, arrange::armour(file, &armoured)),
            ))
            .help("Only a banked shot harms it.");
        }
        Role::Pile => pile(&mut sheet),
        Role::Wall | Role::Door | Role::Box | Role::Mover | Role::Mesh => {
            fixture(&mut sheet, piece, is_model)
        }
        Role::Light => {
            (sheet.color(["Red", "Green", "Blue"], "color", [1.0; 3], 8.0))
                .help("The colour of its light.");
            (sheet.number("Bright", "intensity", 1.0, 0.1, (0.0, 16.0)))
                .help("At 1 a texture shows as it was painted.");
            (sheet.number("Reach", "radius", 20.0, 2.0, (0.5, 4000.0)))
                .help("The metres at which it has faded to nothing.");
            (sheet.number("Glow", "corona", 0.0, 0.5, (0.0, 100.0)))
                .help("The size of the glow round it.");
            sheet.row(&["Step X", "Step Y", "Step Z"]);
        }
        Role::Bumper | Role::Switch | Role::PortalEnd => gadget(&mut sheet, piece.role),
    }
    sheet.fields
}

fn pile(sheet: &mut Sheet) {
    sheet.place_on_floor(["X", "Z"], "at");
    (sheet.number("Stacked", "high", 1.0, 1.0, (1.0, 255.0))).help("Blocks in the pile.");
    sheet.size(BLOCK_SIZE.to_array(), 0.5, (0.25, 50.0));
    (sheet.number("Turn", "yaw", 0.0, 15.0, (-360.0, 360.0))).help("In degrees, to the left.");
    (sheet.number("Hits", "traits.hits", 1.0, 1.0, (1.0, 9.0)))
        .help("The hits that break a block.");
    (sheet.number("Blast", "traits.blast", 0.0, 20.0, (0.0, 1e5)))
        .help("The damage at 1 m when a block breaks.");
    (sheet.switch("Armour", "traits.armoured", false)).help("Only a banked shot harms it.");
    sheet.row(&["Step X", "Step Z"]);
}

fn fixture(sheet: &mut Sheet, piece: &Piece, is_model: bool) {
    if !is_model {
        sheet.size([1.0; 3], 0.5, (0.05, 2000.0));
    }
    if !matches!(piece.role, Role::Wall | Role::Door) {
        sheet.rotation();
    }
    let slide = ["Slide X", "Slide Y", "Slide Z"];
    match piece.role {
        Role::Box | Role::Mesh => {
            (sheet.switch("Solid", "solid", true)).help("What is not solid is only for looks.");
            sheet.row(&["Step X", "Step Y", "Step Z"]);
        }
        Role::Door => sheet
            .vector(&slide, "slide", &[0.0; 3], 0.5, FAR)
            .help("How far it goes, in metres."),
        Role::Mover if !piece.entry.items("path").is_empty() => {
            sheet
                .vector(&slide, "path.0", &[0.0; 3], 0.5, FAR)
                .help("How far it goes, in metres.");
        }
        _ => {}
    }
    if matches!(piece.role, Role::Door | Role::Mover) {
        (sheet.number("Seconds", "seconds", 0.8, 0.2, (0.1, 3600.0)))
            .help("The time that it takes.");
    }
    if piece.circuit().is_some() {
        sheet
            .text("Switch", "switch")
            .help("It obeys every switch of this name.");
    }
}

fn gadget(sheet: &mut Sheet, role: Role) {
    (sheet.vector(
        &["Face X", "Face Y", "Face Z"],
        "facing",
        &[0.0, 0.0, 1.0],
        0.25,
        FAR,
    ))
    .help("The way that its front looks.");
    match role {
        Role::Bumper => (sheet.number("Boost", "boost", 8.0, 2.0, (0.0, 50.0)))
            .help("The speed that it adds, in metres a second."),
        Role::Switch => sheet
            .text("Name", "name")
            .help("It works every door that gives this name."),
        _ => sheet.path = split_last(sheet.path).0,
    }
    (sheet.number("Radius", "radius", GADGET_RADIUS, 0.2, (0.3, 20.0))).help("In metres.");
}

pub fn of_file(subject: Subject, file: &Value, choices: &Choices) -> Vec<Field> {
    let (path, fields) = ("", Vec::new());
    let mut sheet = Sheet { file, path, fields };
    sheet
        .text("Title", "title")
        .help("Its name in the menus. Click to type.");
    match subject {
        Subject::Puzzle => puzzle(&mut sheet, choices),
        Subject::Room => room(&mut sheet, choices),
        Subject::Floor => {
            sheet
                .text("Hint", "hint")
                .help("One line, shown as the floor begins.");
            (sheet.choice("Theme", "theme", "", &choices.floor_themes))
                .help("Its textures and its light.");
            (sheet.number("Tough", "toughness", 1.0, 0.1, (0.1, 100.0)))
                .help("This multiplies every enemy's life.");
        }
    }
    sheet.fields
}

fn puzzle(sheet: &mut Sheet, choices: &Choices) {
    sheet
        .text("Lesson", "lesson")
        .help("One line, shown while the player aims.");
    (sheet.number("Par", "par", 1.0, 1.0, (1.0, 999.0))).help("The shots that earn three stars.");
    (sheet.number("Life", "target_life", 30.0, 5.0, (1.0, 1e5)))
        .help("The damage that destroys a target.");
    if ["walls", "doors"]
        .iter()
        .all(|list| sheet.file.items(list).is_empty())
        && sheet.file.get("surfaces").is_none()
    {
        (sheet.choice("Room", "room", NO_CHOICE, &choices.rooms))
            .help("A ready-made room, in place of a box with your own walls.");
    }
    if sheet.file.get("room").is_none() {
        (sheet.choice("Theme", "theme", NO_CHOICE, &choices.box_themes))
            .help("How the box is dressed. It changes no shot.");
        sheet.size([28.0, 12.0, 40.0], 2.0, (3.0, 2000.0));
        for (label, key) in [
            ("Floor", "surfaces.floor"),
            ("Sides", "surfaces.walls"),
            ("Ceiling", "surfaces.ceiling"),
        ] {
            (sheet.choice(label, key, "stone", &choices.materials))
                .help("What it is made of, which sets how shells bounce.");
        }
    }
    (sheet.vector(
        &["Wind X", "Wind Z"],
        "wind",
        &[0.0; 2],
        0.5,
        (-100.0, 100.0),
    ))
    .help("It pushes a shell east, and south.");
    for (name, title) in &choices.weapons {
        (sheet.number(title, &format!("weapons.{name}"), 0.0, 1.0, (0.0, 999.0)))
            .help("The player's shots of this weapon.");
    }
}

fn room(sheet: &mut Sheet, choices: &Choices) {
    sheet
        .text("About", "description")
        .help("One line for the menu.");
    (sheet.number("Blocks", "blocks.count", 0.0, 5.0, (0.0, 1e5)))
        .help("They are scattered afresh in each match.");
    if sheet.file.get("size").is_some() {
        sheet.size([40.0, 14.0, 30.0], 2.0, (3.0, 2000.0));
        for (label, key, usual) in [
            ("Floor", "surfaces.floor", "floor"),
            ("Sides", "surfaces.walls", "wall"),
            ("Ceiling", "surfaces.ceiling", "ceiling"),
        ] {
            (sheet.choice(label, key, usual, &choices.textures))
                .help("Its texture says what it is made of.");
        }
    }
    (sheet.color(["Red", "Green", "Blue"], "ambient", [0.24, 0.25, 0.31], 2.0))
        .help("The light that reaches everywhere.");
}
