//! The aim map: which aims win a puzzle. It fills in as the search goes, a power at a time.

mod chart;
mod verdict;

use std::cell::Cell;
use std::rc::Rc;

use chart::Chart;

use super::page;
use crate::app::job::Job;
use crate::app::{Context, Next, Screen};
use crate::bots::solver::{AimMap, Mark};
use crate::platform::input::Button;
use crate::sim::{Aim, SolutionShot, WeaponIndex, World};
use crate::ui::{Canvas, Color, Gesture, Menu, Pen, Response, Row, color};

const MENU_WIDTH: i32 = 176;

#[derive(Clone, Copy)]
enum Choice {
    Map,
    Power,
    Easiest,
    Back,
}

pub struct AimMapScreen {
    maps: Vec<AimMap>,
    shown: usize,
    /// With none, every power.
    layer: Option<usize>,
    /// A map, one of its layers, and what that holds.
    job: Job<(usize, usize, Vec<Mark>)>,
    chart: Chart,
    verdict: Vec<(String, Color)>,
    chosen: Rc<Cell<Option<(WeaponIndex, Aim)>>>,
    menu: Menu,
}

impl AimMapScreen {
    /// For a puzzle at its start. Picking an aim sets `chosen`, and closes the screen.
    pub fn new(world: &World, chosen: Rc<Cell<Option<(WeaponIndex, Aim)>>>) -> Self {
        let maps = AimMap::all(world);
        let shown = maps
            .iter()
            .rposition(|map| proof_on(map).is_some())
            .unwrap_or(0);
        let mut screen = Self {
            job: search(&maps, shown),
            maps,
            shown,
            layer: None,
            chart: Chart::default(),
            verdict: Vec::new(),
            chosen,
            menu: Menu::default(),
        };
        screen.refresh();
        screen
    }

    fn refresh(&mut self) {
        if let Some(map) = self.maps.get(self.shown) {
            self.chart.show(map, self.layer);
            self.verdict = vec![
                (verdict::hardness(map), color::TEXT),
                verdict::cheapness(&self.maps, self.job.is_running()),
            ];
        }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let mut rows = Vec::new();
        if let Some(map) = self.maps.get(self.shown) {
            let weapon = &map.world.rules.weapons[map.weapon].title;
            let shot = Row::new(Choice::Map, format!("Shot {}", map.shot + 1)).choice(weapon);
            let help = "Each shot is mapped after the proof's earlier ones, with each weapon.";
            rows.extend((self.maps.len() > 1).then(|| shot.help(help)));
            let power = self
                .layer
                .map_or("Any".into(), |layer| AimMap::power_of(layer).to_string());
            rows.push(Row::new(Choice::Power, "Power").choice(power).help(
                "Click the map to try an aim. The red marks face the targets, and the white square is the proof.",
            ));
            rows.push(
                Row::new(Choice::Easiest, "Try the easiest aim")
                    .help("The winning aim with the most room for error."),
            );
        }
        rows.push(Row::new(Choice::Back, "Back"));
        rows
    }

    fn choose(&self, aim: Aim) -> Next {
        self.chosen.set(Some((self.maps[self.shown].weapon, aim)));
        Next::Close
    }
}

/// The stored solution's aim, if it is this map's shot and weapon.
fn proof_on(map: &AimMap) -> Option<Aim> {
    let (_, puzzle) = map.world.setup.puzzle.as_ref()?;
    let is_same = |shot: &&SolutionShot| shot.weapon == map.world.rules.weapons[map.weapon].name;
    puzzle
        .solution
        .get(map.shot)
        .filter(is_same)
        .map(SolutionShot::aim)
}

/// Fills in what is missing, the map that is shown first.
fn search(maps: &[AimMap], shown: usize) -> Job<(usize, usize, Vec<Mark>)> {
    /// Shares no factor with the number of layers, so it visits each, and a rough whole comes early.
    const STRIDE: usize = 7;
    let mut maps = Vec::from_iter(maps.iter().cloned().enumerate());
    maps.sort_by_key(|(index, _)| *index != shown);
    Job::start(move |results| {
        for (index, map) in maps {
            let layers = (1..=AimMap::LAYERS).map(|step| step * STRIDE % AimMap::LAYERS);
            for layer in layers.filter(|&layer| map.layers[layer].is_empty()) {
                if results.send((index, layer, map.search(layer))).is_err() {
                    return;
                }
            }
        }
    })
}

fn stepped(index: usize, step: i32, count: usize) -> usize {
    (index as i32 + step).rem_euclid(count as i32) as usize
}

impl Screen for AimMapScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if let Gesture::Click(Button::Left, at) = gesture
            && let Some((cell, _)) = self.chart.at(at)
        {
            return self.choose(cell.aim());
        }
        let rows = self.rows();
        match context.operate(&mut self.menu, &rows, gesture) {
            Some(Response::Picked(Choice::Map, step)) => {
                self.shown = stepped(self.shown, step, self.maps.len());
                self.job = search(&self.maps, self.shown);
            }
            Some(Response::Picked(Choice::Power, step)) => {
                let place = self.layer.map_or(0, |layer| layer + 1);
                self.layer = stepped(place, step, AimMap::LAYERS + 1).checked_sub(1);
            }
            Some(Response::Picked(Choice::Easiest, _)) => match self.maps[self.shown].easiest() {
                Some(cell) => return self.choose(cell.aim()),
                None => context.notices.post("No aim has won with this shot"),
            },
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            _ => return Next::Stay,
        }
        self.refresh();
        Next::Stay
    }

    fn update(&mut self, _: &mut Context, _: f32) -> Next {
        let (was_running, mut has_grown) = (self.job.is_running(), false);
        while let Some((map, layer, marks)) = self.job.take() {
            (self.maps[map].layers[layer], has_grown) = (marks, true);
        }
        if has_grown || was_running != self.job.is_running() {
            self.refresh();
        }
        Next::Stay
    }

    fn take_news(&mut self) -> bool {
        self.job.take_news()
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows();
        let pointed = self.chart.at(context.input.pointer());
        let pointed =
            pointed.map(|(cell, _)| format!("Click to try {}.", verdict::aim_in_words(cell.aim())));
        let help = pointed.as_deref().unwrap_or(self.menu.help(&rows));
        let mut inside = page::draw_around(canvas, (500, 244), "Aim map", help);
        let layers = self.maps.iter().flat_map(|map| &map.layers);
        let searched = layers.filter(|layer| !layer.is_empty()).count();
        if self.job.is_running() && !self.maps.is_empty() {
            let percent = 100 * searched / (self.maps.len() * AimMap::LAYERS);
            page::draw_corner(canvas, inside, &format!("{percent}%"));
        }
        if let Some(map) = self.maps.get(self.shown) {
            self.chart.draw(canvas, &mut inside, map, proof_on(map));
        }
        self.menu.draw(canvas, inside.cut_left(MENU_WIDTH), &rows);
        let mut words = inside.inset(8, 2);
        for (line, color) in &self.verdict {
            let used = canvas.paragraph(words, line, Pen::new(*color));
            words.cut_top(used + 4);
        }
    }
}
