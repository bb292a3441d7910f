//! The shop between a Tournament's rounds. People take turns at it; bots shop unseen.

use glam::Vec2;

use crate::app::Context;
use crate::app::screens::dialog::DEAF_SECONDS;
use crate::app::screens::page;
use crate::game::Game;
use crate::platform::input::Button;
use crate::sim::{Action, Command, TankIndex, Ware, Weapon, World};
use crate::ui::{Canvas, Gesture, Menu, Pen, Rect, Response, Row, color};
use crate::view::hud::{describe, icon, player_color};
use crate::view::showcase::Showcase;
use crate::view::soundtrack::InterfaceSound;

const WIDTH: i32 = 540;
const LIST_WIDTH: i32 = 216;
const LINE_HEIGHT: i32 = 13;
const BIG_ICON_SIDE: i32 = 64;

#[derive(Clone, Copy)]
enum Choice {
    Trade(Ware),
    Leave,
}

pub struct Shop {
    menu: Menu,
    deaf_seconds: f32,
    /// With the `assets_version` that it was made for.
    showcase: Option<(Showcase, u32)>,
}

impl Default for Shop {
    /// Starts on a ware, so that a stray key does not leave the shop.
    fn default() -> Self {
        let mut menu = Menu::default();
        menu.select(1);
        Self {
            menu,
            deaf_seconds: DEAF_SECONDS,
            showcase: None,
        }
    }
}

impl Shop {
    pub fn update(&mut self, context: &mut Context, game: &Game, seconds: f32) {
        self.deaf_seconds -= seconds;
        let (world, version) = (game.world(), context.assets_version);
        let selected =
            customer(game).and_then(|tank| self.menu.selected(&rows(context, world, tank)));
        let Some(Choice::Trade(Ware::Weapon(weapon))) = selected else {
            return;
        };
        // A pack's rules may lack a material that a scene needs. The weapon's icon shows then.
        self.showcase.take_if(|(showcase, made_for)| {
            *made_for != version || showcase.choose(weapon).is_err()
        });
        match &mut self.showcase {
            Some((showcase, _)) => showcase.advance(seconds),
            None => {
                self.showcase = Showcase::new(&mut context.assets, &world.rules, weapon)
                    .ok()
                    .map(|showcase| (showcase, version))
            }
        }
    }

    pub fn handle(&mut self, context: &mut Context, game: &mut Game, gesture: Gesture) {
        let world = game.world();
        let Some(tank) = customer(game).filter(|_| self.deaf_seconds <= 0.0) else {
            return;
        };
        let rows = rows(context, world, tank);
        // A click on a ware's name only shows it. Its price and its arrows trade.
        let gesture = match gesture {
            Gesture::Click(Button::Left, at) if self.menu.is_label_at(at) => Gesture::Pointer {
                at,
                moved: Vec2::ZERO,
            },
            other => other,
        };
        let action = match self.menu.handle(&rows, gesture) {
            Some(Response::Picked(Choice::Leave, _)) => {
                let showcase = self.showcase.take();
                *self = Self {
                    showcase,
                    ..Self::default()
                };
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
        let list = inside.cut_left(LIST_WIDTH.min(inside.width * 11 / 20));
        self.menu.draw(canvas, list, &rows);

        let mut side = inside.inset(6, 2);
        let mut shopper = side.cut_top(LINE_HEIGHT + 2);
        let own_color = player_color(world, tank);
        canvas.badge(shopper.cut_left(12).left(8).centre(), tank, own_color, 1);
        canvas.text(
            shopper,
            &format!("{} is shopping", world.player(tank).name),
            Pen::new(own_color),
        );
        canvas.prompt(
            side.cut_bottom(LINE_HEIGHT),
            "[▶] buys  [◀] sells back",
            color::QUIET,
        );
        // The picture gives way to the three figures under it.
        let picture = side.cut_top((side.width * 9 / 16).min(side.height - 3 * LINE_HEIGHT - 5));
        canvas.well(picture);
        side.cut_top(5);
        match (self.menu.selected(&rows), &mut self.showcase) {
            (Some(Choice::Trade(Ware::Weapon(weapon))), Some((showcase, _))) => {
                let (width, height) = canvas.picture_size(picture);
                canvas.picture(
                    picture,
                    showcase.draw(width, height, context.settings.flashes),
                );
                draw_figures(canvas, side, world, &world.rules.weapons[weapon]);
            }
            (Some(Choice::Trade(ware)), _) => {
                let icon = icon(&mut context.assets, ware.name(&world.rules));
                canvas.icon(picture.middle(BIG_ICON_SIDE, BIG_ICON_SIDE), &icon);
            }
            _ => {
                let next = format!("ROUND {}", world.round + 1);
                canvas.text(picture, &next, Pen::new(color::AMBER).size(2).centred());
            }
        }
    }
}

/// Bars that set a weapon beside the strongest on sale.
fn draw_figures(canvas: &mut Canvas, mut area: Rect, world: &World, weapon: &Weapon) {
    let mut bar = |label, read: fn(&Weapon) -> f32, color| {
        let most = world.rules.weapons.iter().map(read).fold(1.0, f32::max);
        let mut row = area.cut_top(LINE_HEIGHT);
        canvas.text(row.cut_left(60), label, Pen::new(color::QUIET));
        canvas.text(
            row.cut_right(26),
            &format!("{:.0}", read(weapon)),
            Pen::new(color::TEXT).right(),
        );
        canvas.gauge(row.inset(2, 4), read(weapon) / most, color);
    };
    bar("Direct hit", |weapon| weapon.damage, color::BAD);
    bar("Blast", |weapon| weapon.splash, color::AMBER);
    bar("Shots", |weapon| weapon.bundle as f32, color::COOL);
}

fn customer(game: &Game) -> Option<TankIndex> {
    game.seats()
        .local()
        .find(|tank| !game.world().tanks[*tank].is_ready)
}

fn rows(context: &mut Context, world: &World, tank: TankIndex) -> Vec<Row<Choice>> {
    let rules = &world.rules;
    let leave = format!("On to round {} of {}", world.round + 1, world.setup.rounds);
    let mut rows = vec![
        Row::new(Choice::Leave, leave)
            .note("▶")
            .help("Money and weapons that you keep carry over."),
    ];
    for ware in Ware::all(rules) {
        let (title, mut help) = describe(rules, ware);
        let owned = ware.owned_by(&world.tanks[tank]).unwrap_or(0.0).floor();
        let label = match ware {
            Ware::Fuel => {
                help += &format!(" You have {owned} m.");
                format!("{title} +{} m", rules.tuning.fuel.amount)
            }
            _ if owned == 0.0 => title.to_owned(),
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
