//! Each frame's best time over several rounds, which is the least disturbed by other programs.

use std::io::{Write, stdout};
use std::time::Duration;

use anyhow::{Result, ensure};

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

struct Best {
    total: Duration,
    stages: Vec<(&'static str, Duration)>,
}

#[derive(Default)]
pub struct Timings {
    frames: Vec<Best>,
}

impl Timings {
    /// Takes the stages of frames that were each timed once.
    pub fn of(frames: impl Iterator<Item = impl Into<Vec<(&'static str, Duration)>>>) -> Self {
        let frames = frames.map(Into::into).map(|stages| Best {
            total: stages.iter().map(|(_, time)| time).sum(),
            stages,
        });
        Self {
            frames: frames.collect(),
        }
    }

    /// Frames come in order, from 0 in each round.
    pub fn record(
        &mut self,
        frame: usize,
        total: Duration,
        stages: impl IntoIterator<Item = (&'static str, Duration)>,
    ) {
        let stages = stages.into_iter().collect();
        match self.frames.get_mut(frame) {
            Some(best) if best.total <= total => {}
            Some(best) => *best = Best { total, stages },
            None => self.frames.push(Best { total, stages }),
        }
    }

    pub fn print(&self) -> Result<()> {
        ensure!(!self.frames.is_empty(), "there is no camera to draw from");
        let mut out = stdout().lock();
        let count = self.frames.len();
        let mean = |time: &dyn Fn(&Best) -> Duration| {
            milliseconds(self.frames.iter().map(time).sum::<Duration>() / count as u32)
        };
        for (index, (name, _)) in self.frames[0].stages.iter().enumerate() {
            writeln!(
                out,
                "{name:>16} {:8.2} ms",
                mean(&|best| best.stages[index].1)
            )?;
        }
        let times: Vec<f64> = self
            .frames
            .iter()
            .map(|best| milliseconds(best.total))
            .collect();
        let mut sorted = times.clone();
        sorted.sort_by(f64::total_cmp);
        for (name, time) in [
            ("mean", mean(&|best| best.total)),
            ("99th percentile", sorted[(count * 99).div_ceil(100) - 1]),
            ("worst", sorted[count - 1]),
        ] {
            writeln!(out, "{name:>16} {time:8.2} ms")?;
        }
        writeln!(out, "{}", serde_json::json!({ "frame_ms": times }))?;
        Ok(())
    }
}
