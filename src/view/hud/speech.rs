//! What a campaign's rivals say during a match, and their portraits.

use std::collections::BTreeMap;

use super::style::{is_narrow, player_color};
use crate::assets::{Assets, Rival, printable};
use crate::sim::{Event, HERO, TankIndex, World};
use crate::ui::{Canvas, Color, Pen, Rect, color, font};

const LINE_SECONDS: f32 = 4.5;
const LETTERS_A_SECOND: f32 = 60.0;
pub const PORTRAIT_SIDE: i32 = 48;

struct Remark {
    tank: TankIndex,
    words: String,
    age_seconds: f32,
}

#[derive(Default)]
pub struct Speech {
    /// Those in this match.
    rivals: BTreeMap<TankIndex, Rival>,
    remark: Option<Remark>,
    /// Nobody speaks in two turns running.
    next_turn: u32,
    is_waiting: bool,
}

impl Speech {
    pub fn new(assets: &mut Assets, world: &World) -> Self {
        let Some(design) = world.setup.campaign_match() else {
            return Self::default();
        };
        let all = assets.rivals();
        let rivals = (design.entrants().enumerate())
            .filter_map(|(tank, entrant)| Some((tank, all.get(entrant.rival.as_ref()?)?.clone())));
        let mut speech = Self {
            rivals: rivals.collect(),
            ..Self::default()
        };
        speech.jump_to(world);
        speech
    }

    pub fn jump_to(&mut self, world: &World) {
        (self.remark, self.next_turn) = (None, 0);
        if world.tanks[HERO].shots_fired > 0 {
            return;
        }
        let own = (0..world.tanks.len())
            .find_map(|tank| Some((tank, printable(world.setup.entrant(tank)?.says.as_ref()?))));
        let usual = || self.choose(world, self.chief(world)?, |rival| &rival.lines.opening);
        self.remark = own.or_else(usual).map(|(tank, words)| Remark {
            tank,
            words,
            age_seconds: 0.0,
        });
    }

    /// The enemy that speaks for the rest: a leader, or else the first rival.
    fn chief(&self, world: &World) -> Option<TankIndex> {
        let enemies =
            (self.rivals.keys().copied()).filter(|&tank| !world.setup.are_allies(HERO, tank));
        enemies.min_by_key(|&tank| !world.is_key_tank(tank))
    }

    fn choose(
        &self,
        world: &World,
        tank: TankIndex,
        lines: fn(&Rival) -> &Vec<String>,
    ) -> Option<(TankIndex, String)> {
        let lines = lines(self.rivals.get(&tank)?);
        let choice = (world.setup.seed as u32).wrapping_add(world.tanks[HERO].shots_fired);
        Some((
            tank,
            printable(lines.get(choice as usize % lines.len().max(1))?),
        ))
    }

    /// Who has the last word on a match that is over, and what it is.
    pub fn last_word(&self, world: &World) -> Option<(&Rival, String)> {
        let (tank, words) = match world.is_hero_winner() {
            true => self.choose(world, self.chief(world)?, |rival| &rival.lines.lost),
            false => self.choose(world, self.chief(world)?, |rival| &rival.lines.won),
        }?;
        Some((&self.rivals[&tank], words))
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            let said = match *event {
                Event::Damaged { tank, by, .. }
                    if world.turn < self.next_turn
                        || world.setup.are_allies(tank, by)
                        || !world.tanks[tank].is_alive() =>
                {
                    None
                }
                Event::Damaged { tank, by: HERO, .. } => {
                    self.choose(world, tank, |rival| &rival.lines.hurt)
                }
                Event::Damaged { tank: HERO, by, .. } => {
                    self.choose(world, by, |rival| &rival.lines.hit)
                }
                _ => None,
            };
            if let Some((tank, words)) = said {
                self.next_turn = world.turn + 2;
                self.remark = Some(Remark {
                    tank,
                    words,
                    age_seconds: 0.0,
                });
            }
        }
    }

    /// A speaker waits, unseen, while there is a banner.
    pub fn advance(&mut self, seconds: f32, has_banner: bool) {
        self.is_waiting = has_banner;
        self.remark.take_if(|remark| {
            remark.age_seconds += if has_banner { 0.0 } else { seconds };
            remark.age_seconds > LINE_SECONDS
        });
    }

    /// At the bottom left of `area`, over the floor, since distant tanks stand about the horizon. On a
    /// narrow screen the player's own tank is there, so it goes to the top.
    pub(super) fn draw(&self, canvas: &mut Canvas, assets: &mut Assets, world: &World, area: Rect) {
        const LINE: i32 = 10;
        let Some(remark) = self.remark.as_ref().filter(|_| !self.is_waiting) else {
            return;
        };
        let (side, max_width) = match is_narrow(canvas) {
            true => (PORTRAIT_SIDE / 2, 132),
            false => (PORTRAIT_SIDE, 200),
        };
        let rival = self.rivals.get(&remark.tank);
        let title = rival.and_then(|rival| rival.title.as_ref());
        let name = &printable(title.unwrap_or(&world.player(remark.tank).name));
        let shade = player_color(world, remark.tank);
        let lines = font::wrap(&remark.words, max_width - side - 16);
        let widest = lines
            .iter()
            .chain([&name.as_str()])
            .map(|line| font::width(line))
            .max();
        let text_height = (lines.len() as i32 + 1) * LINE;
        let height = text_height.max(side) + 8;
        let column = area.inset(0, 2).left(widest.unwrap_or(0) + side + 16);
        let panel = match is_narrow(canvas) {
            true => column.top(height),
            false => column.bottom(height),
        };
        canvas.claimed_panel(panel, shade);
        let mut inside = panel.inset(4, 4);
        let face = inside.cut_left(side + 5).left(side).middle(side, side);
        draw_portrait(canvas, assets, face, rival, shade);
        inside = inside.middle(inside.width, text_height);
        canvas.text(inside.cut_top(LINE), name, Pen::new(shade));
        let mut letters = (remark.age_seconds * LETTERS_A_SECOND) as usize;
        for line in lines {
            let spoken = String::from_iter(line.chars().take(letters));
            letters = letters.saturating_sub(line.chars().count());
            canvas.text(inside.cut_top(LINE), &spoken, Pen::new(color::TEXT));
        }
    }
}

/// With no rival, or one that has no portrait, it is a target in this colour.
pub fn draw_portrait(
    canvas: &mut Canvas,
    assets: &mut Assets,
    place: Rect,
    rival: Option<&Rival>,
    shade: Color,
) {
    let portrait = rival.and_then(|rival| rival.portrait.as_deref());
    if let Some(name) = portrait.filter(|name| assets.has_texture(name)) {
        let key = assets.texture(name);
        return canvas.icon(place, &assets[key].frames[0]);
    }
    canvas.fill(place, color::mix(color::PANEL, shade, 0.2));
    for (ring, shade) in [
        (5, color::INK),
        (4, shade),
        (3, color::TEXT),
        (2, shade),
        (1, color::TEXT),
    ] {
        canvas.disc(place.centre(), place.width * ring / 12, shade);
    }
}
