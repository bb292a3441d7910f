//! The shop between a Tournament's rounds. People take turns at it; bots shop unseen.

use super::standings;
use crate::app::Context;
use crate::app::screens::dialog::DEAF_SECONDS;
use crate::app::screens::page;
use crate::game::Game;
use crate::sim::{Action, Command, Item, TankIndex, Ware, World};
use crate::ui::{Canvas, Gesture, Menu, Pen, Response, Row, color, font};
use crate::view::hud::{icon, player_color};
use crate::view::soundtrack::InterfaceSound;

const WIDTH: i32 = 480;
const SHOWCASE_SIDE: i32 = 64;

#[derive(Clone, Copy)]
enum Choice {
    Trade(Ware),
    Leave,
}

pub struct Shop {
    menu: Menu,
    deaf_seconds: f32,
}

impl Default for Shop {
    /// Starts on a ware, so that a stray key does not leave the shop.
    fn default() -> Self {
        let mut menu = Menu::default();
        menu.select(1);
        Self {
            menu,
            deaf_seconds: DEAF_SECONDS,
        }
    }
}

impl Shop {
    pub fn advance(&mut self, seconds: f32) {
        self.deaf_seconds -= seconds;
    }

    pub fn handle(&mut self, context: &mut Context, game: &mut Game, gesture: Gesture) {
        let world = game.world();
        let Some(tank) = customer(game).filter(|_| self.deaf_seconds <= 0.0) else {
            return;
        };
        let rows = rows(context, world, tank);
        let action = match self.menu.handle(&rows, gesture) {
            Some(Response::Picked(Choice::Leave, _)) => {
                *self = Self::default();
                context.soundtrack.play(InterfaceSound::Select);
                Action::LeaveShop
            }
            Some(Response::Picked(Choice::Trade(ware), ..0)) => Action::Sell(ware),
            Some(Response::Picked(Choice::Trade(ware), _)) if world.can_buy(tank, ware) => {
                Action::Buy(ware)
            }
            Some(Response::Picked(..)) => return context.soundtrack.play(InterfaceSound::Refuse),
            Some(Response::Moved) => return context.soundtrack.play(InterfaceSound::Move),
            Some(Response::Back) | None => return,
        };
        game.submit(Command { tank, action });
    }

    pub fn draw(&mut self, context: &mut Context, game: &Game, canvas: &mut Canvas) {
        let world = game.world();
        let Some(tank) = customer(game) else { return };
        let rows = rows(context, world, tank);
        let mut inside = page::draw(canvas, WIDTH, "Shop", self.menu.help(&rows));
        page::draw_corner(canvas, inside, &format!("${}", world.tanks[tank].money));
        let (width, height) = standings::size(world);
        let mut side = inside.cut_right(width + 10).inset(5, 2);
        self.menu.draw(canvas, inside, &rows);

        let mut line = |canvas: &mut Canvas, text: &str, color| {
            canvas.text(side.cut_top(font::LINE_HEIGHT + 2), text, Pen::new(color));
        };
        let survivor = world.living_tanks().next().map(|(survivor, _)| survivor);
        let result = match survivor.filter(|survivor| world.enemies_of(*survivor).next().is_none())
        {
            Some(winner) => format!(
                "Round {} goes to {}",
                world.round,
                super::results::side_name(world, winner)
            ),
            None => format!("Round {} is a draw", world.round),
        };
        line(canvas, &result, color::AMBER);
        standings::draw(canvas, side.cut_top(height), world);
        canvas.prompt(
            side.cut_bottom(16),
            "[Enter] or [▶] buys, [◀] sells back",
            color::QUIET,
        );
        let shopping = format!("{} is shopping", world.player(tank).name);
        canvas.text(
            side.cut_bottom(16),
            &shopping,
            Pen::new(player_color(world, tank)),
        );
        if let Some(Choice::Trade(ware)) = self.menu.selected(&rows)
            && side.height > SHOWCASE_SIDE
        {
            let picture = icon(&mut context.assets, ware.name(&world.rules));
            canvas.icon(side.middle(SHOWCASE_SIDE, SHOWCASE_SIDE), &picture);
        }
    }
}

fn customer(game: &Game) -> Option<TankIndex> {
    game.seats()
        .local()
        .find(|tank| !game.world().tanks[*tank].is_ready)
}

fn rows(context: &mut Context, world: &World, tank: TankIndex) -> Vec<Row<Choice>> {
    let (rules, tuning) = (&world.rules, &world.rules.tuning);
    let leave = format!("On to round {} of {}", world.round + 1, world.setup.rounds);
    let mut rows = vec![
        Row::new(Choice::Leave, leave)
            .note("Done ▶")
            .help("Money and weapons that you keep carry over."),
    ];
    for ware in Ware::all(rules) {
        let (title, help) = match ware {
            Ware::Weapon(weapon) => {
                let weapon = &rules.weapons[weapon];
                let lot = match weapon.damage {
                    0.0 => format!("{} for this price.", weapon.bundle),
                    damage => format!(
                        "{} for this price. A direct hit does {damage} damage.",
                        weapon.bundle
                    ),
                };
                (
                    weapon.title.as_str(),
                    format!("{}\n{lot}", weapon.description),
                )
            }
            Ware::Item(Item::Shield) => (
                "Shield",
                format!(
                    "Absorbs {} damage. Raising it costs no turn.",
                    tuning.shield.amount
                ),
            ),
            Ware::Item(Item::Repair) => (
                "Repair",
                format!("Restores {} life, and puts out fire.", tuning.repair.amount),
            ),
            Ware::Fuel => (
                "Fuel",
                format!("Drives you {} m, before you fire.", tuning.fuel.amount),
            ),
        };
        let owned = ware.owned_by(&world.tanks[tank]).unwrap_or(0.0).floor();
        let label = match ware {
            _ if owned == 0.0 => title.to_owned(),
            Ware::Fuel => format!("{title}: {owned} m"),
            _ => format!("{title} ×{owned}"),
        };
        let row = Row::new(Choice::Trade(ware), label).choice(format!("${}", ware.price(rules)));
        let row = row
            .icon(icon(&mut context.assets, ware.name(rules)))
            .help(help);
        rows.push(row.dimmed(!world.can_buy(tank, ware)));
    }
    rows
}
