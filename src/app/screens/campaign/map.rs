//! The map: a row of matches for each chapter, joined by the path of a bouncing shell.
//! The campaigns of several packs follow one another down it.

use std::ops::Range;

use glam::{IVec2, Vec2};

use super::card::Card;
use crate::app::screens::page;
use crate::app::unlocks::{max_medals, medal_count, next_match, next_unlock, open_matches};
use crate::app::{Context, Next, Screen};
use crate::assets::Campaign;
use crate::platform::input::{Button, Key};
use crate::ui::{Canvas, Gesture, Hotspots, Pen, Rect, color, font};
use crate::view::hud::goal::draw_medal;
use crate::view::hud::{PORTRAIT_SIDE, draw_portrait};
use crate::view::soundtrack::InterfaceSound;

const STOPS_A_ROW: usize = 4;
const MIN_ROW_HEIGHT: i32 = 35;
const TILE_SIDE: i32 = PORTRAIT_SIDE / 2;

/// One match on the map.
struct Stop {
    name: String,
    /// A place in `CampaignMap::campaigns`.
    campaign: usize,
    /// From 1, as `--campaign` counts.
    number: usize,
    is_open: bool,
    card: Card,
}

struct Row {
    /// Empty where a long chapter runs on.
    title: String,
    stops: Range<usize>,
}

#[derive(Clone, Copy)]
enum Spot {
    Stop(usize),
    Back,
}

pub struct CampaignMap {
    /// Each with a line about what it unlocks next.
    campaigns: Vec<(Campaign, String)>,
    stops: Vec<Stop>,
    rows: Vec<Row>,
    selected: usize,
    first_row: usize,
    spots: Hotspots<Spot>,
}

impl CampaignMap {
    /// Opens on a match by name, or else on the one to play next.
    pub fn new(context: &mut Context, current: Option<&str>) -> Self {
        let mut map = Self {
            campaigns: Vec::new(),
            stops: Vec::new(),
            rows: Vec::new(),
            selected: 0,
            first_row: 0,
            spots: Hotspots::default(),
        };
        for name in context.assets.campaign_names() {
            let campaign = context.assets.campaign(&name);
            if let Some(campaign) = context.report(campaign) {
                map.add(context, campaign);
            }
        }
        let next = || next_match(&map.campaigns.first()?.0, &context.progress).map(String::as_str);
        let wanted = current.or_else(next);
        let found = map
            .stops
            .iter()
            .position(|stop| Some(&*stop.name) == wanted);
        map.selected = found.unwrap_or(0);
        map
    }

    fn add(&mut self, context: &mut Context, campaign: Campaign) {
        let (open, first) = (open_matches(&campaign, &context.progress), self.stops.len());
        for chapter in &campaign.chapters {
            let mut title = chapter.title.clone();
            for names in chapter.matches.chunks(STOPS_A_ROW) {
                self.rows.push(Row {
                    title: std::mem::take(&mut title),
                    stops: self.stops.len()..self.stops.len() + names.len(),
                });
                for name in names {
                    self.stops.push(Stop {
                        name: name.clone(),
                        campaign: self.campaigns.len(),
                        number: self.stops.len() - first + 1,
                        is_open: open.contains(&name),
                        card: Card::new(&mut context.assets, name),
                    });
                }
            }
        }
        let line = next_unlock(context, &campaign).unwrap_or_default();
        self.campaigns.push((campaign, line));
    }

    fn selected_row(&self) -> usize {
        self.rows
            .partition_point(|row| row.stops.end <= self.selected)
    }

    /// The stop in the same column, so many rows down.
    fn stop_below(&self, rows: i32) -> usize {
        let from = self.selected_row();
        let to = from
            .saturating_add_signed(rows as isize)
            .min(self.rows.len() - 1);
        let (column, stops) = (
            self.selected - self.rows[from].stops.start,
            &self.rows[to].stops,
        );
        (stops.start + column).min(stops.end - 1)
    }

    fn select(&mut self, context: &mut Context, stop: usize) -> Next {
        let stop = stop.min(self.stops.len() - 1);
        if stop != self.selected {
            self.stops[self.selected].card.put_away();
            self.selected = stop;
            context.soundtrack.play(InterfaceSound::Move);
        }
        Next::Stay
    }

    fn pick(&mut self, context: &mut Context, spot: Spot) -> Next {
        let (sound, next) = match spot {
            Spot::Back => (InterfaceSound::Back, Next::Close),
            Spot::Stop(stop) if self.stops[stop].is_open => (
                InterfaceSound::Select,
                super::start(context, &self.stops[stop].name),
            ),
            Spot::Stop(_) => (InterfaceSound::Refuse, Next::Stay),
        };
        context.soundtrack.play(sound);
        next
    }

    fn draw_rows(&mut self, context: &mut Context, canvas: &mut Canvas, mut area: Rect) {
        let shown = ((area.height / MIN_ROW_HEIGHT).max(1) as usize).min(self.rows.len());
        let (selected, margin) = (self.selected_row(), usize::from(shown > 2));
        self.first_row = (self.first_row)
            .max((selected + 1 + margin).saturating_sub(shown))
            .min(selected.saturating_sub(margin))
            .min(self.rows.len() - shown);
        if shown < self.rows.len() {
            let track = area.cut_right(4).right(2);
            let length = |count: usize| track.height * count as i32 / self.rows.len() as i32;
            canvas.fill(track, color::STEEL);
            canvas.fill(
                track.top(length(shown)).moved(0, length(self.first_row)),
                color::AMBER,
            );
        }
        let row_height = (area.height / shown as i32).min(3 * MIN_ROW_HEIGHT / 2);
        for index in self.first_row..self.first_row + shown {
            let (row, mut strip) = (&self.rows[index], area.cut_top(row_height));
            let is_reached = self.stops[row.stops.clone()]
                .iter()
                .any(|stop| stop.is_open);
            let band = if index == selected { 0.16 } else { 0.06 };
            canvas.tint_fading(strip.inset(0, 1), color::COOL, band);
            let label = strip.cut_left((strip.width * 3 / 10).max(72)).inset(3, 0);
            let lines = font::wrap(&row.title, label.width);
            let mut label = label.middle(label.width, lines.len().min(3) as i32 * 10);
            let pen = Pen::new(if is_reached {
                color::AMBER
            } else {
                color::DISABLED
            });
            for line in lines.into_iter().take(3) {
                canvas.text(label.cut_top(10), line, pen);
            }
            let step = strip.width / STOPS_A_ROW as i32;
            for stop in row.stops.clone() {
                let cell = strip.cut_left(step);
                let tile = Rect::around(cell.centre() - IVec2::Y * 2, TILE_SIDE, TILE_SIDE);
                if stop + 1 < row.stops.end {
                    draw_path(canvas, tile, step, self.stops[stop + 1].is_open);
                }
                self.draw_stop(context, canvas, tile, stop);
                self.spots.add(canvas, cell, Spot::Stop(stop));
            }
        }
    }

    fn draw_stop(&self, context: &mut Context, canvas: &mut Canvas, tile: Rect, index: usize) {
        let stop = &self.stops[index];
        let medals = context.progress.medals_of(&stop.name);
        if index == self.selected {
            canvas.fill(tile.inset(-3, -3), color::AMBER);
            canvas.fill(tile.inset(-1, -1), color::INK);
        } else {
            let rim = match (stop.is_open, medals[0]) {
                (true, false) => color::TEXT,
                (true, true) => color::mix(stop.card.shade(), color::INK, 0.3),
                (false, _) => color::STEEL,
            };
            canvas.fill(tile.inset(-1, -1), rim);
        }
        draw_portrait(
            canvas,
            &mut context.assets,
            tile,
            stop.card.rival.as_ref(),
            stop.card.shade(),
        );
        if !stop.is_open {
            canvas.tint(tile, color::PANEL, 0.86);
            canvas.text(
                tile,
                &stop.number.to_string(),
                Pen::new(color::DISABLED).centred(),
            );
            return;
        }
        for (medal, is_held) in medals.into_iter().enumerate() {
            let centre = IVec2::new(tile.centre().x + 8 * (medal as i32 - 1), tile.end_y() + 2);
            draw_medal(canvas, centre, 3, medal, is_held);
        }
    }

    /// The medals so far, along a bar with a notch for each unlock.
    fn draw_footer(&mut self, context: &Context, canvas: &mut Canvas, inside: Rect) {
        let (campaign, line) = &self.campaigns[self.stops[self.selected].campaign];
        let (held, all) = (
            medal_count(campaign, &context.progress),
            max_medals(campaign),
        );
        page::draw_corner(canvas, inside, &format!("{held}/{all}"));
        let count_width = 2 * font::width(&format!("{held}/{all}"));
        draw_medal(
            canvas,
            IVec2::new(inside.end_x() - count_width - 14, inside.y - 18),
            7,
            0,
            true,
        );

        let mut footer = inside.bottom(24).moved(0, 32);
        let back = footer.cut_right(54).middle(48, 16);
        canvas.button(back, color::STEEL, context.input.pointer());
        canvas.text(back, "◀ Back", Pen::new(color::TEXT).centred());
        self.spots.add(canvas, back, Spot::Back);
        footer = footer.inset(4, 0);
        canvas.text(footer.cut_top(12), line, Pen::new(color::TEXT));
        let bar = footer.middle(footer.width, 3);
        canvas.gauge(bar, held as f32 / all as f32, color::AMBER);
        for unlock in &campaign.unlocks {
            let along = bar.width as f32 * (unlock.medals as f32 / all as f32).min(1.0);
            let centre = Vec2::new(bar.x as f32 + along, bar.y as f32 + 1.5);
            let shade = if unlock.medals <= held {
                color::GOOD
            } else {
                color::QUIET
            };
            for (radius, shade) in [(5.0, color::INK), (3.5, shade)] {
                let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
                canvas.polygon(&corners.map(|corner| centre + corner * radius), shade);
            }
        }
    }
}

/// Dots from a tile to the next, which bank once on the way.
fn draw_path(canvas: &mut Canvas, tile: Rect, step: i32, is_travelled: bool) {
    let gap = step - tile.width;
    for along in (2..gap - 1).step_by(3) {
        let depth = along.min(gap - along) * 2 / 3;
        let dot = Rect::new(tile.end_x() + along - 1, tile.centre().y - 2 + depth, 2, 2);
        canvas.fill(
            dot,
            if is_travelled {
                color::AMBER
            } else {
                color::STEEL
            },
        );
    }
}

impl Screen for CampaignMap {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if self.stops.is_empty() {
            return Next::Close;
        }
        let wanted = match gesture {
            Gesture::Key { key, is_repeat } => match key.in_menus() {
                Key::Left | Key::Char('a') | Key::Numpad('4') => self.selected.saturating_sub(1),
                Key::Right | Key::Char('d') | Key::Numpad('6') => self.selected + 1,
                Key::Up | Key::Char('w') | Key::Numpad('8') => self.stop_below(-1),
                Key::Down | Key::Char('s') | Key::Numpad('2') => self.stop_below(1),
                Key::Home => 0,
                Key::End => usize::MAX,
                Key::Enter | Key::Space if !is_repeat => {
                    return self.pick(context, Spot::Stop(self.selected));
                }
                Key::Escape if !is_repeat => return self.pick(context, Spot::Back),
                _ => self.selected,
            },
            Gesture::Wheel(notches) => self.stop_below(-notches),
            Gesture::Pointer { at, .. } if let Some(Spot::Stop(stop)) = self.spots.at(at) => stop,
            Gesture::Click(Button::Left, at) if let Some(spot) = self.spots.at(at) => {
                return self.pick(context, spot);
            }
            Gesture::Click(Button::Right, _) => return self.pick(context, Spot::Back),
            _ => self.selected,
        };
        self.select(context, wanted)
    }

    fn close(&mut self, context: &mut Context) {
        context.soundtrack.set_interlude(None);
    }

    fn update(&mut self, context: &mut Context, _: f32) -> Next {
        context.soundtrack.set_interlude(Some("map"));
        // A notice has said why no campaign could be read.
        if self.stops.is_empty() {
            Next::Close
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let Some(stop) = self.stops.get_mut(self.selected) else {
            return;
        };
        let inside = page::draw(canvas, 600, &self.campaigns[stop.campaign].0.title, "");
        let mut area = inside;
        let card = area.cut_right((inside.width * 2 / 5).max(160));
        area.cut_right(6);
        let medals = stop.is_open.then(|| context.progress.medals_of(&stop.name));
        stop.card
            .draw(canvas, &mut context.assets, card, stop.number, medals);
        self.spots = Hotspots::default();
        self.draw_rows(context, canvas, area);
        self.draw_footer(context, canvas, inside);
    }
}
