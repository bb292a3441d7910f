//! Plays a hundred duels in a room, and reports how fair its starting places are as they come in.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};
use rayon::prelude::*;

use super::page;
use crate::app::job::Job;
use crate::app::{Context, Next, Screen};
use crate::bots::fairness::{Duel, Record, duel, place_names};
use crate::sim::{Level, Mode, Rules};
use crate::ui::{Canvas, Color, Gesture, Menu, Pen, Rect, Response, Row, color, font};

const DUELS: usize = 100;
const HELP: &str =
    "Equal bots duel from each pair of places. A bar that ends between its marks may be luck.";

#[derive(Clone, Copy)]
enum Choice {
    Rules,
    Stop,
    Back,
}

pub struct FairnessScreen {
    level: Arc<Level>,
    rules: Arc<Rules>,
    mode: Mode,
    job: Job<Result<Duel>>,
    duels: Vec<Duel>,
    failure: Option<String>,
    menu: Menu,
}

impl FairnessScreen {
    pub fn new(context: &mut Context, level: Arc<Level>) -> Result<Self> {
        let (rules, mode) = (context.assets.rules()?, Mode::Classic);
        Ok(Self {
            job: play(&level, &rules, mode),
            level,
            rules,
            mode,
            duels: Vec::new(),
            failure: None,
            menu: Menu::default(),
        })
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let rules = Row::new(Choice::Rules, "Rules").choice(self.mode.title());
        let stop = self
            .job
            .is_running()
            .then(|| Row::new(Choice::Stop, "Stop"));
        (stop
            .into_iter()
            .chain([Row::new(Choice::Back, "Back"), rules]))
        .collect()
    }

    fn records(&self) -> Vec<(String, Record)> {
        let names = place_names(&self.level).into_iter().enumerate();
        names
            .map(|(place, name)| (name, Record::of_place(&self.duels, place)))
            .collect()
    }

    fn verdict(&self) -> (String, Color) {
        let count = self.duels.len();
        let draws = self
            .duels
            .iter()
            .filter(|duel| duel.winner.is_none())
            .count();
        let turns = self
            .duels
            .iter()
            .map(|duel| duel.turns as usize)
            .sum::<usize>()
            / count.max(1);
        let lopsided = self
            .records()
            .into_iter()
            .filter(|(_, record)| record.is_beyond_luck());
        let worst =
            lopsided.max_by_key(|(_, record)| (record.share() * 200.0 - 100.0).abs() as u32);
        let (verdict, color) = match (&self.failure, worst) {
            (Some(failure), _) => return (failure.clone(), color::BAD),
            _ if self.job.is_running() => {
                return (format!("Played {count} of {DUELS}."), color::QUIET);
            }
            _ if 4 * draws > count => (
                "The bots often cannot reach each other.".into(),
                color::AMBER,
            ),
            (_, Some((name, Record { won, played }))) => {
                (format!("Unfair: {name} won {won} of {played}."), color::BAD)
            }
            _ if count < DUELS => (
                format!("Stopped after {count}: too few to tell."),
                color::QUIET,
            ),
            _ => (
                "Fair: no place is better by more than luck.".into(),
                color::GOOD,
            ),
        };
        (
            format!("{verdict} {draws} drawn; {turns} turns a match."),
            color,
        )
    }

    fn draw_plan(&self, canvas: &mut Canvas, area: Rect) {
        let (min, max) = self.level.playable_bounds();
        let (min, size) = (min.xz(), (max - min).xz());
        let scale = (Vec2::new(area.width as f32, area.height as f32) / size).min_element();
        let plan = area.middle((size.x * scale) as i32, (size.y * scale) as i32);
        canvas.well(plan);
        let corner = Vec2::new(plan.x as f32, plan.y as f32);
        let on_plan = |point: Vec2| corner + (point.clamp(min, min + size) - min) * scale;
        for area in &self.level.spawn_areas {
            let (low, high) = (on_plan(area.min).as_ivec2(), on_plan(area.max).as_ivec2());
            canvas.tint(
                Rect::new(low.x, low.y, high.x - low.x, high.y - low.y),
                color::COOL,
                0.15,
            );
        }
        for duel in &self.duels {
            for (tank, at) in duel.positions.map(on_plan).into_iter().enumerate() {
                match duel.winner {
                    Some(winner) if winner == tank => canvas.disc(at.as_ivec2(), 1, color::GOOD),
                    Some(_) => (([Vec2::ONE, Vec2::new(1.0, -1.0)]).into_iter())
                        .for_each(|arm| canvas.line(at - arm, at + arm, color::BAD)),
                    None => canvas.disc(at.as_ivec2(), 0, color::QUIET),
                }
            }
        }
        for (area, number) in self.level.spawn_areas.iter().zip(1..) {
            let middle = on_plan(area.min.midpoint(area.max)).as_ivec2();
            canvas.label(middle, &format!("{number}"), Pen::new(color::TEXT));
        }
    }
}

fn play(level: &Arc<Level>, rules: &Arc<Rules>, mode: Mode) -> Job<Result<Duel>> {
    let (level, rules) = (Arc::clone(level), Arc::clone(rules));
    Job::start(move |results| {
        // In order, so that a report which is stopped early has played both sides alike.
        let _ = (0..DUELS)
            .par_bridge()
            .try_for_each(|number| results.send(duel(&level, &rules, mode, number)).ok());
    })
}

fn draw_record(canvas: &mut Canvas, mut line: Rect, name: &str, record: Record) {
    canvas.text(line.cut_left(68), name, Pen::new(color::TEXT));
    let figure = format!("{}/{}", record.won, record.played);
    canvas.text(line.cut_right(44), &figure, Pen::new(color::QUIET).right());
    let bar = line.middle(line.width, 5);
    let color = if record.is_beyond_luck() {
        color::AMBER
    } else {
        color::COOL
    };
    canvas.gauge(bar, record.share(), color);
    for share in [0.5 - record.luck(), 0.5 + record.luck()] {
        let mark = bar
            .left(1)
            .inset(0, -2)
            .moved(((bar.width - 1) as f32 * share) as i32, 0);
        canvas.fill(mark, color::WHITE);
    }
}

impl Screen for FairnessScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows();
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Rules, _)) => {
                self.mode = match self.mode {
                    Mode::Classic => Mode::Tournament,
                    _ => Mode::Classic,
                };
                self.job = play(&self.level, &self.rules, self.mode);
                (self.duels, self.failure) = (Vec::new(), None);
                self.menu.select(self.rows().len() - 1);
            }
            Some(Response::Picked(Choice::Stop, _)) => self.job.stop(),
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            _ => {}
        }
        Next::Stay
    }

    fn update(&mut self, _: &mut Context, _: f32) -> Next {
        while let Some(result) = self.job.take() {
            match result {
                Ok(duel) => self.duels.push(duel),
                Err(error) => {
                    self.failure = Some(format!("No match can be played: {error:#}"));
                    self.job.stop();
                }
            }
        }
        Next::Stay
    }

    fn take_news(&mut self) -> bool {
        self.job.take_news()
    }

    fn draw(&mut self, _: &mut Context, canvas: &mut Canvas) {
        let mut inside = page::draw_around(canvas, (500, 210), "Starting places", HELP);
        if self.job.is_running() {
            page::draw_corner(
                canvas,
                inside,
                &format!("{}%", 100 * self.duels.len() / DUELS),
            );
        }
        let mut side = inside.cut_right(168);
        let menu = side.cut_bottom(3 * self.menu.row_height());
        let mut key = side.cut_bottom(font::LINE_HEIGHT);
        canvas.text(
            key.cut_left(key.width / 2),
            "won from here",
            Pen::new(color::GOOD).centred(),
        );
        canvas.text(key, "lost", Pen::new(color::BAD).centred());
        self.draw_plan(canvas, side.inset(4, 4));
        let rows = self.rows();
        self.menu.draw(canvas, menu, &rows);

        let mut report = inside.inset(7, 2);
        let (verdict, color) = self.verdict();
        canvas.paragraph(
            report.cut_top(3 * font::LINE_HEIGHT + 2),
            &verdict,
            Pen::new(color),
        );
        let mut records = self.records();
        // With more places than lines, the most lopsided matter most.
        let lines = (report.height / font::LINE_HEIGHT - 1).max(1) as usize;
        if records.len() > lines {
            records.sort_by_key(|(_, record)| !record.is_beyond_luck());
            records.truncate(lines);
        }
        records.push(("First turn".to_owned(), Record::of_first_turn(&self.duels)));
        let height = (report.height / records.len() as i32).min(18);
        for (name, record) in records {
            draw_record(canvas, report.cut_top(height), &name, record);
        }
    }
}
