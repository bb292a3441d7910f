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
                packs.push(PackInfo {
                    id: id.clone(),
                    title: id.clone(),
                    description: String::new(),
                    author: String::new(),
                    error: None,
                });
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
                let credit = if pack.author.is_empty() { "" } else { "\nBy " };
                (
                    vec![pack.id.clone()],
                    format!("{}{credit}{}", pack.description, pack.author),
                )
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
