//! The upgrades that each tank holds, and what they do.

use crate::app::screens::page;
use crate::app::{Context, Next, Screen};
use crate::assets::printable;
use crate::sim::World;
use crate::ui::{Canvas, Gesture, Menu, Response, Row};
use crate::view::hud::icon;

const WIDTH: i32 = 300;

#[derive(Clone, Copy)]
enum Choice {
    Upgrade,
    Back,
}

pub struct HeldUpgrades {
    rows: Vec<Row<Choice>>,
    menu: Menu,
}

impl HeldUpgrades {
    pub fn new(context: &mut Context, world: &World) -> Self {
        let mut rows = Vec::new();
        for tank in 0..world.tanks.len() {
            rows.push(Row::heading(&world.player(tank).name));
            let held = world.dungeon.upgrades(tank);
            for (index, upgrade) in world.dungeon.rules.upgrades.iter().enumerate() {
                let count = held.iter().filter(|&&own| own == index).count();
                if count > 0 {
                    let row = Row::new(Choice::Upgrade, printable(&upgrade.title))
                        .icon(icon(&mut context.assets, &upgrade.name))
                        .help(printable(&upgrade.description));
                    rows.push(row.note(format!("×{count}")));
                }
            }
        }
        rows.extend([Row::heading(""), Row::new(Choice::Back, "Back")]);
        let menu = Menu::default();
        Self { rows, menu }
    }
}

impl Screen for HeldUpgrades {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        match context.operate(&mut self.menu, &self.rows, gesture) {
            Some(Response::Picked(Choice::Back, _) | Response::Back) => Next::Close,
            _ => Next::Stay,
        }
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Canvas) {
        let size = (WIDTH, self.rows.len() as i32 * self.menu.row_height());
        let inside = page::draw_around(canvas, size, "Upgrades", self.menu.help(&self.rows));
        self.menu.draw(canvas, inside, &self.rows);
    }
}
