//! The packs that are bundled or installed, each with a picture. Several can be on at once.

use super::page;
use crate::app::{Context, Next, Screen};
use crate::assets::{Assets, PackInfo, discover_packs};
use crate::home;
use crate::ui::{Canvas, Gesture, Menu, Pen, Response, Row, color};

#[derive(Clone, Copy)]
enum Choice {
    Base,
    Pack(usize),
    Back,
}

pub struct PacksScreen {
    packs: Vec<PackInfo>,
    menu: Menu,
}

impl PacksScreen {
    pub fn new(context: &Context) -> Self {
        let mut packs = discover_packs();
        // Those from the command line are in no folder that is searched.
        for id in context.packs() {
            if packs.iter().all(|pack| pack.id != *id) {
                packs.push(PackInfo::of(id));
            }
        }
        let menu = Menu::default();
        Self { packs, menu }
    }

    fn rows(&self, in_use: &[String]) -> Vec<Row<Choice>> {
        let base = Row::new(Choice::Base, "Base game").help("Turns every pack off.");
        let mut rows = vec![base.note(if in_use.is_empty() { "✓" } else { "" })];
        for (index, pack) in self.packs.iter().enumerate() {
            let mark = match in_use.iter().position(|id| *id == pack.id) {
                Some(layer) if in_use.len() > 1 => format!("layer {} ✓", layer + 1),
                Some(_) => "✓".to_owned(),
                None => String::new(),
            };
            let help = "Turns it on or off. The last one turned on lies on top. Its looks and sounds change at once; its rules wait for the next match.";
            let row = Row::new(Choice::Pack(index), &pack.title).note(mark);
            rows.push(
                row.help(pack.error.as_deref().unwrap_or(help))
                    .dimmed(pack.error.is_some()),
            );
        }
        let folder = format!("Put your own packs in {}", home::packs().display());
        rows.extend([
            Row::heading(""),
            Row::new(Choice::Back, "Back").help(folder),
        ]);
        rows
    }
}

/// What a pack says of itself, on as few lines as it fits.
fn about(pack: &PackInfo) -> String {
    let stated = |lead: &str, text: &str| (!text.is_empty()).then(|| format!("{lead}{text}."));
    let puzzles = match pack.puzzles {
        0 => String::new(),
        1 => "1 puzzle".to_owned(),
        count => format!("{count} puzzles"),
    };
    let facts = [
        stated("Version ", &pack.version),
        stated("By ", &pack.author),
        stated("Licence: ", &pack.licence),
        stated("Needs ", &pack.requires.join(", ")),
        stated("", &puzzles),
    ];
    let facts = Vec::from_iter(facts.into_iter().flatten()).join(" ");
    // First, so that a long description cannot push them out of sight.
    format!("{facts}\n{}", pack.description).trim().to_owned()
}

impl Screen for PacksScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let mut in_use = context.packs().to_vec();
        let rows = self.rows(&in_use);
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Base, _)) => in_use.clear(),
            Some(Response::Picked(Choice::Pack(index), _)) => {
                let id = &self.packs[index].id;
                if in_use.extract_if(.., |used| used == id).count() == 0 {
                    in_use.push(id.clone());
                }
            }
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            Some(Response::Moved) | None => return Next::Stay,
        }
        if context.use_packs(in_use.clone()) {
            context.settings.packs = in_use;
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(context.packs());
        let mut inside = page::draw_around(canvas, (480, 190), "Packs", self.menu.help(&rows));
        let (picture, caption) = page::cut_picture(&mut inside, 240);
        let (packs, words) = match self.menu.selected(&rows) {
            Some(Choice::Pack(index)) => {
                let pack = &self.packs[index];
                (vec![pack.id.clone()], about(pack))
            }
            Some(Choice::Base) => (Vec::new(), "Stone, iron and lamplight.".to_owned()),
            _ => (context.packs().to_vec(), "As it looks now.".to_owned()),
        };
        context
            .previews
            .draw(canvas, picture, &packs, Assets::DEFAULT_ROOM);
        canvas.paragraph(caption, &words, Pen::new(color::TEXT));
        self.menu.draw(canvas, inside, &rows);
    }
}
