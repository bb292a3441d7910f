//! Where each frame's time goes, for the governor and for the panel that F3 shows.

use std::time::Duration;

use super::pacing::Governor;
use crate::render::{QualityLevel, Renderer};
use crate::ui::{Canvas, Pen, color};

/// The panel's figures are means over this long, so that they can be read.
const REFRESH: Duration = Duration::from_millis(400);
const PANEL_WIDTH: i32 = 132;
const LINE_HEIGHT: i32 = 10;

#[derive(Default)]
pub struct Timings {
    pub is_shown: bool,
    pub governor: Governor,
    pub update: Duration,
    pub picture: Duration,
    pub interface: Duration,
    pub present: Duration,
    frames: u32,
    /// Of the interval between frames, the update, the interface and the window.
    sums: [Duration; 4],
    lines: Vec<(&'static str, String)>,
}

impl Timings {
    pub fn finish_frame(&mut self, interval: Duration, present: Duration) {
        self.present = present;
        let work = self.update + self.picture + self.interface + present;
        (self.governor).note_frame(work.as_secs_f32(), self.picture.as_secs_f32());
        let times = [interval, self.update, self.interface, present];
        for (sum, time) in self.sums.iter_mut().zip(times) {
            *sum = sum.saturating_add(time);
        }
        self.frames += 1;
        if !self.is_shown {
            (self.sums, self.frames) = Default::default();
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, renderer: &Renderer) {
        if !self.is_shown {
            return;
        }
        if self.sums[0] >= REFRESH {
            self.refresh(renderer);
        }
        let height = self.lines.len() as i32 * LINE_HEIGHT + 8;
        let bounds = canvas.bounds();
        let panel = bounds.inset(6, 64).right(PANEL_WIDTH).bottom(height);
        canvas.fill(panel.inset(2, 2), color::PANEL);
        canvas.panel(panel);
        let mut inner = panel.inset(6, 4);
        for (name, figure) in &self.lines {
            let line = inner.cut_top(LINE_HEIGHT);
            canvas.text(line, name, Pen::new(color::QUIET));
            canvas.text(line, figure, Pen::new(color::TEXT).right());
        }
    }

    fn refresh(&mut self, renderer: &Renderer) {
        let frames = std::mem::take(&mut self.frames);
        let [interval, update, interface, present] =
            std::mem::take(&mut self.sums).map(|sum| sum / frames);
        let stats = renderer.stats();
        let level = (QualityLevel::ALL.into_iter())
            .find(|level| level.features() == renderer.quality.features);
        let timed =
            |(name, time): (_, Duration)| (name, format!("{:.1} ms", time.as_secs_f32() * 1e3));
        let stages = [("update", update)].into_iter().chain(stats.stages());
        let stages = stages.chain([("interface", interface), ("window", present)]);
        self.lines = vec![("frames/s", format!("{:.0}", interval.as_secs_f32().recip()))];
        self.lines.extend(stages.map(timed));
        self.lines.extend([
            (
                "quality",
                level.map_or_else(String::new, |level| format!("{level:?}")),
            ),
            ("scale", format!("{:.0}%", renderer.quality.scale * 100.0)),
            ("objects", stats.objects.to_string()),
            ("culled", stats.culled.to_string()),
            ("polygons", stats.polygons.to_string()),
            ("sprites", stats.sprites.to_string()),
        ]);
    }
}
