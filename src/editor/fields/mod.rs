//! Which numbers and names each kind of piece, and each kind of file, offers for changing.

mod field;
mod sheet;

use field::NO_CHOICE;
pub use field::{Field, Input};
use sheet::{FAR, Sheet};

use super::pieces::{BLOCK_SIZE, GADGET_RADIUS};
use super::value::split_last;
use super::{Piece, Role, Subject, Value, arrange};
use crate::assets::Assets;
use crate::sim::{MaterialIndex, Rules};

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
            let index = piece.item().map_or(0, |(_, index)| index);
            let armoured = arrange::armoured_targets(file);
            let flipped = &armoured ^ &[index].into();
            let input = Input::Switch(armoured.contains(&index), arrange::armour(file, &flipped));
            (sheet.add("Armour", "", input)).help("Only a banked shot harms it.");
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
    let labels = ["Face X", "Face Y", "Face Z"];
    (sheet.vector(&labels, "facing", &[0.0, 0.0, 1.0], 0.25, FAR))
        .help("The way that its front looks.");
    match role {
        Role::Bumper => (sheet.number("Boost", "boost", 8.0, 2.0, (0.0, 50.0)))
            .help("The speed that it adds, in metres a second."),
        Role::Switch => sheet
            .text("Name", "name")
            .help("It works every door that gives this name."),
        // The radius is the portal's, and not its end's.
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
    let has_none = |list| sheet.file.items(list).is_empty();
    if has_none("walls") && has_none("doors") && sheet.file.get("surfaces").is_none() {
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
    let labels = ["Wind X", "Wind Z"];
    (sheet.vector(&labels, "wind", &[0.0; 2], 0.5, (-100.0, 100.0)))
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
