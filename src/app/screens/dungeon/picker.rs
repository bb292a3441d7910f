//! The choice of an upgrade at the start of a floor: a row of cards for each person, all at once.
//!
//! Each uses their own controls, so nobody waits for a turn. The mouse can choose in any row.

use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::app::screens::lull::Lull;
use crate::assets::printable;
use crate::platform::input::{Button, Key};
use crate::sim::{Action, Command, TankIndex, World};
use crate::ui::{Canvas, Gesture, Hotspots, Pen, Rect, color, font};
use crate::view::hud::dungeon::draw_upgrades;
use crate::view::hud::{icon, player_color};
use crate::view::soundtrack::InterfaceSound;

use super::controls::Controls;

const MAX_CARD: (i32, i32) = (156, 132);
const GAP: i32 = 4;
const ROW_HEADING: i32 = 18;
/// How far a stick must lean to move along the row.
const LEAN: f32 = 0.6;

/// One person's choice.
struct Hand {
    tank: TankIndex,
    /// Kept, since the world forgets it at the pick.
    offer: Vec<usize>,
    card: usize,
    is_picked: bool,
    is_sent: bool,
    /// How its pad stood a frame ago: the way that it leant, and whether it was pressed.
    pad: (i32, bool),
}

#[derive(Default)]
pub struct Picker {
    /// In the order of the screen's controls.
    hands: Vec<Hand>,
    /// A hand and a card.
    cards: Hotspots<(usize, usize)>,
    age_seconds: f32,
    lull: Lull,
}

impl Picker {
    pub fn new(world: &World, controls: &[Controls]) -> Self {
        let hand = |controls: &Controls| {
            let offer = world.dungeon.offer(controls.tank).to_vec();
            Hand {
                tank: controls.tank,
                card: offer.len() / 2,
                is_picked: offer.is_empty(),
                is_sent: offer.is_empty(),
                offer,
                pad: (0, true),
            }
        };
        Self {
            hands: controls.iter().map(hand).collect(),
            ..Self::default()
        }
    }

    pub fn handle(
        &mut self,
        context: &mut Context,
        controls: &[Controls],
        gesture: Gesture,
        action: Option<KeyAction>,
    ) {
        match gesture {
            Gesture::Pointer { at, .. } | Gesture::Click(Button::Left, at) => {
                if let Some((hand, card)) = self.cards.at(at) {
                    self.point(context, hand, card);
                    if matches!(gesture, Gesture::Click(..)) {
                        context.input.consume(gesture);
                        self.pick(context, hand);
                    }
                }
            }
            Gesture::Key {
                key,
                is_repeat: false,
            } => {
                for (hand, controls) in controls.iter().enumerate() {
                    for keys in controls.keys {
                        let is = |side: usize| {
                            [keys.drive[side], keys.aim[side]]
                                .map(Some)
                                .contains(&action)
                        };
                        self.step(context, hand, i32::from(is(1)) - i32::from(is(0)));
                        if action == Some(keys.cannon) {
                            // Or the floor would open with a shot.
                            context.input.consume(gesture);
                            self.pick(context, hand);
                        }
                    }
                }
                if let (Key::Char(digit @ '1'..='9'), [alone]) = (key, &self.hands[..])
                    && let card = digit as usize - '1' as usize
                    && card < alone.offer.len()
                {
                    self.point(context, 0, card);
                    self.pick(context, 0);
                }
            }
            _ => {}
        }
    }

    /// Once a frame.
    pub fn update(&mut self, context: &mut Context, controls: &[Controls], seconds: f32) {
        self.age_seconds += seconds;
        self.lull.advance(seconds);
        for (hand, controls) in controls.iter().enumerate() {
            let pad = context.pads[controls.pad];
            let lean = i32::from(pad.drive.x > LEAN) - i32::from(pad.drive.x < -LEAN);
            let is_pressed = pad.confirm || pad.cannon;
            let (leant, was_pressed) =
                std::mem::replace(&mut self.hands[hand].pad, (lean, is_pressed));
            self.step(context, hand, lean * i32::from(lean != leant));
            if is_pressed && !was_pressed {
                self.pick(context, hand);
            }
        }
    }

    /// The picks that have not been sent yet.
    pub fn commands(&mut self) -> Vec<Command> {
        let due = self
            .hands
            .iter_mut()
            .filter(|hand| hand.is_picked && !hand.is_sent);
        let send = |hand: &mut Hand| {
            hand.is_sent = true;
            Command {
                tank: hand.tank,
                action: Action::Pick(hand.card as u8),
            }
        };
        due.map(send).collect()
    }

    fn step(&mut self, context: &mut Context, hand: usize, by: i32) {
        let last = self.hands[hand].offer.len().saturating_sub(1);
        let card = self.hands[hand].card.saturating_add_signed(by as isize);
        self.point(context, hand, card.min(last));
    }

    fn point(&mut self, context: &mut Context, hand: usize, card: usize) {
        let hand = &mut self.hands[hand];
        if !hand.is_picked && std::mem::replace(&mut hand.card, card) != card {
            context.soundtrack.play(InterfaceSound::Move);
        }
    }

    fn pick(&mut self, context: &mut Context, hand: usize) {
        if self.lull.admits_press() && !std::mem::replace(&mut self.hands[hand].is_picked, true) {
            context.soundtrack.play(InterfaceSound::Select);
        }
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        canvas: &mut Canvas,
        world: &World,
        controls: &[Controls],
    ) {
        const TITLE: i32 = 24;
        canvas.tint(canvas.bounds(), color::INK, 0.62);
        let (mut area, rows) = (canvas.bounds().inset(GAP, GAP), self.hands.len() as i32);
        let row_height = ((area.height - TITLE) / rows.max(1)).min(ROW_HEADING + MAX_CARD.1 + GAP);
        area = area.middle(3 * (MAX_CARD.0 + GAP), TITLE + rows * row_height);
        let is_waited_for = |&tank: &TankIndex| !world.dungeon.offer(tank).is_empty();
        let title = match (0..world.tanks.len()).find(is_waited_for) {
            Some(tank)
                if self
                    .hands
                    .iter()
                    .all(|hand| hand.is_picked && hand.tank != tank) =>
            {
                format!("Waiting for {}", world.player(tank).name)
            }
            _ => "CHOOSE AN UPGRADE".to_owned(),
        };
        canvas.text(
            area.cut_top(TITLE),
            &title,
            Pen::new(color::AMBER).size(2).centred(),
        );
        self.cards = Hotspots::default();
        for (index, (hand, controls)) in self.hands.iter().zip(controls).enumerate() {
            let mut row = area.cut_top(row_height);
            draw_heading(
                context,
                canvas,
                world,
                hand,
                controls,
                row.cut_top(ROW_HEADING).inset(GAP, 0),
            );
            let width = row.width / hand.offer.len().max(3) as i32;
            row = row.middle(width * hand.offer.len() as i32, row.height - GAP);
            for card in 0..hand.offer.len() {
                // They are dealt from the left.
                let early = (0.08 * card as f32 + 0.2 - self.age_seconds).max(0.0);
                let place = row.cut_left(width).inset(GAP / 2, 0);
                draw_card(
                    context,
                    canvas,
                    world,
                    hand,
                    card,
                    place.moved(0, (early * early * 900.0) as i32),
                );
                self.cards.add(canvas, place, (index, card));
            }
        }
    }
}

/// Whose row it is, what they have already, and their keys.
fn draw_heading(
    context: &mut Context,
    canvas: &mut Canvas,
    world: &World,
    hand: &Hand,
    controls: &Controls,
    mut place: Rect,
) {
    let (keys, own) = (&context.settings.keys, controls.keys[0]);
    let prompt = match (hand.is_picked, keys.shows_pad()) {
        (true, _) => "Ready".to_owned(),
        (false, true) if controls.pad == 0 => "[◀][▶] [A] take".to_owned(),
        (false, _) => format!(
            "{} {} take",
            keys.caps(&own.drive[..2]),
            keys.caps(&[own.cannon])
        ),
    };
    let color = player_color(world, hand.tank);
    canvas.prompt(
        place.cut_right(crate::ui::prompt_width(&prompt)),
        &prompt,
        color::QUIET,
    );
    canvas.badge(place.cut_left(12).centre(), hand.tank, color, 1);
    let name = &world.player(hand.tank).name;
    canvas.text(
        place.cut_left(font::width(name).min(100) + 10).inset(3, 0),
        name,
        Pen::new(color),
    );
    draw_upgrades(
        canvas,
        &mut context.assets,
        world,
        hand.tank,
        place.inset(0, 1),
    );
}

fn draw_card(
    context: &mut Context,
    canvas: &mut Canvas,
    world: &World,
    hand: &Hand,
    card: usize,
    place: Rect,
) {
    const WORDS_HEIGHT: i32 = 5 * font::LINE_HEIGHT;
    let (upgrade, is_chosen) = (
        &world.dungeon.rules.upgrades[hand.offer[card]],
        card == hand.card,
    );
    let own = player_color(world, hand.tank);
    canvas.claimed_panel(place, if is_chosen { own } else { color::STEEL });
    if is_chosen {
        canvas.rimmed_panel(place.inset(1, 1), own);
        canvas.tint(
            place.inset(3, 3),
            own,
            if hand.is_picked { 0.35 } else { 0.14 },
        );
    }
    let mut inside = place.inset(5, 3);
    let side = (inside.height - WORDS_HEIGHT).clamp(16, 48) / 16 * 16;
    let picture = inside
        .cut_top((inside.height - WORDS_HEIGHT).max(side))
        .middle(side, side);
    canvas.icon(picture, &icon(&mut context.assets, &upgrade.name));
    let held = world
        .dungeon
        .upgrades(hand.tank)
        .iter()
        .filter(|&&own| own == hand.offer[card])
        .count();
    if held > 0 && !hand.is_sent {
        canvas.text(
            place.inset(5, 3).top(font::LINE_HEIGHT),
            &format!("Have {held}"),
            Pen::new(color::GOOD),
        );
    }
    let title = Pen::new(if is_chosen { color::AMBER } else { color::TEXT }).centred();
    canvas.text(
        inside.cut_top(font::LINE_HEIGHT),
        &printable(&upgrade.title),
        title,
    );
    let words = Pen::new(if is_chosen { color::TEXT } else { color::QUIET }).centred();
    canvas.paragraph(inside, &printable(&upgrade.description), words);
    if hand.is_picked && !is_chosen {
        canvas.tint(place, color::INK, 0.65);
    }
}
