//! What a result says of a round: how it was won, what it paid, and who is ahead.

use anyhow::Result;

use crate::sim::{Event, Mode, Outcome, Playback, Save, TankIndex, World};
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::feats::{Feat, FeatTracker, Highlight, ShotReport};
use crate::view::hud::{player_color, player_name};

const ROW_HEIGHT: i32 = 13;
const NAME_WIDTH: i32 = 92;
/// Money counts up to its figure in this time.
const COUNTING_SECONDS: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct Pay {
    for_hits: u32,
    prize: u32,
    /// The tank's money as of the last tick.
    balance: u32,
}

/// Follows a round as it is played.
#[derive(Default)]
pub struct RoundLog {
    feats: FeatTracker,
    last_kill: Option<ShotReport>,
    pay: Vec<Pay>,
    /// Set as a Tournament's round ends, until its result is shown.
    pub unshown_outcome: Option<Outcome>,
}

impl RoundLog {
    /// For a match that goes on from a save: plays its round again to catch up.
    pub fn recalling(save: &Save) -> Result<Self> {
        let (world, mut log) = (&save.world, Self::default());
        let shots: u32 = world.tanks.iter().map(|tank| tank.shots_fired + 1).sum();
        let mut playback = Playback::new(save.recording.clone())?;
        playback.seek_turn(world.turn.saturating_sub(shots))?;
        let mut events = Vec::new();
        while playback.world().tick < world.tick && playback.step(&mut events)? {
            log.observe(playback.world(), &events);
            events.clear();
        }
        log.unshown_outcome = None;
        Ok(log)
    }

    /// Call after each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if events
            .iter()
            .any(|event| matches!(event, Event::RoundStarted { .. }))
        {
            *self = Self::default();
        }
        self.pay.resize(world.tanks.len(), Pay::default());
        for highlight in self.feats.observe(world, events) {
            if let Highlight::Hit(report) = highlight
                && !report.destroyed.is_empty()
            {
                self.last_kill = Some(report);
            }
        }
        for event in events {
            match *event {
                Event::Earned { tank, money, .. } => {
                    self.pay[tank].for_hits = self.pay[tank].for_hits.saturating_add(money)
                }
                Event::RoundEnded { outcome, .. } => {
                    self.unshown_outcome = Some(outcome);
                    for (pay, tank) in self.pay.iter_mut().zip(&world.tanks) {
                        pay.prize = tank.money.saturating_sub(pay.balance);
                    }
                }
                _ => {}
            }
        }
        for (pay, tank) in self.pay.iter_mut().zip(&world.tanks) {
            pay.balance = tank.money;
        }
    }

    /// The title of the last kill's best feat, or nothing.
    pub fn best_feat(&self) -> String {
        let mut feats = self.last_kill.iter().flat_map(ShotReport::feats);
        feats.next().map(Feat::title).unwrap_or_default()
    }

    /// One sentence about the round's last kill.
    pub fn how_it_ended(&self, world: &World) -> String {
        let Some(kill) = &self.last_kill else {
            return "No tank was destroyed.".to_owned();
        };
        let name = |tank: TankIndex| world.player(tank).name.as_str();
        let victims = match kill.destroyed[..] {
            [tank] if tank == kill.shooter => "their own tank".to_owned(),
            [tank] => name(tank).to_owned(),
            _ => format!("{} tanks", kill.destroyed.len()),
        };
        let weapon = kill.weapon.filter(|_| world.setup.mode != Mode::Classic);
        let with = weapon.map(|weapon| format!(" with the {}", world.rules.weapons[weapon].title));
        let feats: Vec<_> = kill
            .feats()
            .iter()
            .take(3)
            .map(|feat| feat.title().to_lowercase())
            .collect();
        let colon = if feats.is_empty() { "" } else { ": " };
        format!(
            "{} destroyed {victims}{}{colon}{}.",
            name(kill.shooter),
            with.unwrap_or_default(),
            feats.join(", ")
        )
    }

    pub fn earnings(&self, world: &World) -> Table {
        let figures = |tank: TankIndex| {
            let Pay {
                for_hits,
                prize,
                balance,
            } = self.pay[tank];
            vec![
                Figure::Count(world.tanks[tank].score.rounds_won),
                Figure::Gain(for_hits),
                Figure::Gain(prize),
                Figure::Balance(
                    balance.saturating_sub(for_hits.saturating_add(prize)),
                    balance,
                ),
            ]
        };
        Table::new(
            world,
            vec![("Wins", 34), ("For hits", 54), ("Prize", 46), ("Money", 50)],
            figures,
        )
    }
}

pub fn standings(world: &World) -> Table {
    let has_rounds = world.setup.mode == Mode::Tournament;
    let figures = |tank: TankIndex| {
        let tank = &world.tanks[tank];
        let first = if has_rounds {
            tank.score.rounds_won
        } else {
            tank.shots_fired
        };
        [first, tank.score.kills, tank.score.damage.round() as u32]
            .map(Figure::Count)
            .to_vec()
    };
    let first = if has_rounds { "Wins" } else { "Shots" };
    Table::new(
        world,
        vec![(first, 34), ("Kills", 32), ("Damage", 46)],
        figures,
    )
}

#[derive(Clone, Copy)]
enum Figure {
    Count(u32),
    Gain(u32),
    /// Before the round, and after it.
    Balance(u32, u32),
}

/// A row for each player, the leader first.
pub struct Table {
    /// Each column's heading and width.
    columns: Vec<(&'static str, i32)>,
    rows: Vec<(TankIndex, String, color::Color, Vec<Figure>)>,
}

impl Table {
    fn new(
        world: &World,
        columns: Vec<(&'static str, i32)>,
        figures: impl Fn(TankIndex) -> Vec<Figure>,
    ) -> Self {
        let mut order = world.standings();
        order.sort_by_key(|tank| Some(*tank) != world.outcome().and_then(|outcome| outcome.winner));
        let row = |tank| {
            (
                tank,
                player_name(world, tank),
                player_color(world, tank),
                figures(tank),
            )
        };
        Self {
            columns,
            rows: order.into_iter().map(row).collect(),
        }
    }

    pub fn size(&self) -> (i32, i32) {
        let width: i32 = self.columns.iter().map(|(_, width)| width).sum();
        (
            NAME_WIDTH + width,
            (self.rows.len() as i32 + 1) * ROW_HEIGHT + 3,
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, seconds: f32) {
        let share = (seconds / COUNTING_SECONDS).min(1.0);
        let counted = |from: u32, to: u32| from + ((to - from) as f32 * share) as u32;
        let mut headings = area.cut_top(ROW_HEIGHT);
        for (heading, width) in self.columns.iter().rev() {
            canvas.text(
                headings.cut_right(*width),
                heading,
                Pen::new(color::QUIET).right(),
            );
        }
        canvas.fill(area.cut_top(3).top(1), color::STEEL);
        for (tank, name, own_color, figures) in &self.rows {
            let mut row = area.cut_top(ROW_HEIGHT);
            for (figure, (_, width)) in figures.iter().zip(&self.columns).rev() {
                let (text, color) = match *figure {
                    Figure::Count(count) => (count.to_string(), color::TEXT),
                    Figure::Gain(0) => ("-".to_owned(), color::DISABLED),
                    Figure::Gain(money) => (format!("+${}", counted(0, money)), color::GOOD),
                    Figure::Balance(from, to) => (format!("${}", counted(from, to)), color::AMBER),
                };
                canvas.text(row.cut_right(*width), &text, Pen::new(color).right());
            }
            canvas.badge(row.cut_left(13).left(9).centre(), *tank, *own_color, 1);
            canvas.text(row, name, Pen::new(*own_color));
        }
    }
}
