//! Aids that make each miss teach one correction: an arc from the real simulation, the blocks that
//! the shot would bring down, and the path and verdict of the player's last shot.

mod last_shot;

use anyhow::Result;
use glam::Vec3;
pub use last_shot::LastShot;
use serde::{Deserialize, Serialize};

use super::stage::{Dot, Marks};
use crate::render::Camera;
use crate::sim::{Aim, Event, Phase, Playback, Save, ShotTrace, WeaponIndex, World};

const SHORT_ARC_METRES: f32 = 9.0;
const DOT_SPACING_METRES: f32 = 0.85;
/// The arc's dots march along it, which shows its direction.
const MARCH_METRES_PER_SECOND: f32 = 1.2;
const ARC_COLOR: Vec3 = Vec3::new(1.0, 0.92, 0.35);
const LATER_ARC_COLOR: Vec3 = Vec3::new(0.5, 1.0, 0.6);
const LAST_SHOT_COLOR: Vec3 = Vec3::new(0.25, 0.75, 1.0);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ArcLength {
    Off,
    Short,
    FirstBounce,
    /// Only in Practice.
    #[serde(skip)]
    Whole,
}

impl ArcLength {
    pub const CHOICES: [ArcLength; 3] = [Self::Off, Self::Short, Self::FirstBounce];

    pub fn title(self) -> &'static str {
        match self {
            Self::Off => "Off",
            Self::Short => "Short",
            Self::FirstBounce => "To the first bounce",
            Self::Whole => "Whole",
        }
    }
}

/// All that a trace depends on while a turn lasts: the turn, the weapon, the aim and the place.
type TraceKey = (u32, WeaponIndex, Aim, Vec3);

#[derive(Default)]
pub struct AimingAids {
    trace: Option<(TraceKey, ShotTrace)>,
    /// By tank.
    last_shots: Vec<Option<LastShot>>,
    march_metres: f32,
}

impl AimingAids {
    /// For a match that goes on from a save: flies everyone's last shot again, to show it.
    pub fn recalling(save: &Save) -> Result<Self> {
        let mut aids = Self::default();
        let mut playback = Playback::new(save.recording.clone())?;
        playback.seek_turn(
            save.world
                .turn
                .saturating_sub(save.world.tanks.len() as u32),
        )?;
        let mut events = Vec::new();
        while playback.world().tick < save.world.tick && playback.step(&mut events)? {
            aids.observe(playback.world(), &events);
            events.clear();
        }
        Ok(aids)
    }

    pub fn observe(&mut self, world: &World, events: &[Event]) {
        self.last_shots.resize_with(world.tanks.len(), || None);
        for event in events {
            match *event {
                Event::RoundStarted { .. } => self.last_shots.fill_with(|| None),
                Event::Fired {
                    tank,
                    aim,
                    position,
                    ..
                } => {
                    self.last_shots[tank] = Some(LastShot::new(tank, aim, position));
                }
                _ => {}
            }
        }
        if let Some(shot) = &mut self.last_shots[world.active_tank] {
            shot.observe(world, events);
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.march_metres += seconds * MARCH_METRES_PER_SECOND;
        self.march_metres %= DOT_SPACING_METRES;
    }

    /// The finished shot of the tank whose turn it is.
    pub fn last_shot(&self, world: &World) -> Option<&LastShot> {
        let shot = self.last_shots.get(world.active_tank)?.as_ref()?;
        let is_in_play = matches!(world.phase, Phase::Aiming | Phase::Aftermath { .. });
        (is_in_play && shot.is_over()).then_some(shot)
    }

    /// What the stage is to draw among the blocks.
    pub fn marks(&mut self, world: &World, length: ArcLength, camera: &Camera) -> Marks {
        /// Where the picture is this many metres high, a dot has its own size.
        const USUAL_VIEW_METRES: f32 = 14.0;
        let mut marks = self.marks_at_own_size(world, length);
        // Far dots shrink less than they should, so that they show from above too.
        for dot in &mut marks.dots {
            let view_metres = camera.position.distance(dot.position) / camera.focal_pixels(1.0);
            dot.size *= (view_metres / USUAL_VIEW_METRES).sqrt();
        }
        marks
    }

    fn marks_at_own_size(&mut self, world: &World, length: ArcLength) -> Marks {
        let mut marks = Marks::default();
        for path in self.last_shot(world).iter().flat_map(|shot| shot.paths()) {
            let dots = spaced(path, 0.0).map(|(position, _)| dot(position, 0.22, LAST_SHOT_COLOR));
            marks.dots.extend(dots);
        }
        if world.phase != Phase::Aiming || length == ArcLength::Off {
            return marks;
        }
        let tank = &world.tanks[world.active_tank];
        let key = (world.turn, tank.weapon, tank.aim, tank.position);
        self.trace.take_if(|(cached_key, _)| *cached_key != key);
        let (_, trace) = self.trace.get_or_insert_with(|| {
            (
                key,
                world.trace_shot(world.active_tank, tank.weapon, tank.aim),
            )
        });
        mark_arc(&mut marks, trace, length, self.march_metres);
        marks
    }
}

fn mark_arc(marks: &mut Marks, trace: &ShotTrace, length: ArcLength, march_metres: f32) {
    let is_whole = length == ArcLength::Whole;
    let shown_paths = if is_whole { trace.paths.len() } else { 1 };
    let reach = if length == ArcLength::Short {
        SHORT_ARC_METRES
    } else {
        f32::INFINITY
    };
    for path in trace.paths.iter().take(shown_paths) {
        let first_bounce = path.bounces.first().filter(|_| !is_whole);
        let points = &path.points[..first_bounce.map_or(path.points.len(), |(index, _)| index + 1)];
        let color = if path.is_later {
            LATER_ARC_COLOR
        } else {
            ARC_COLOR
        };
        for (position, along) in
            spaced(points, march_metres).take_while(|(_, along)| *along < reach)
        {
            let taper = 1.0 - 0.4 * (along / reach).powi(2);
            marks.dots.push(dot(position, 0.36 * taper, color));
        }
        if length != ArcLength::Short {
            marks
                .dots
                .extend(points.last().map(|end| dot(*end, 0.7, color)));
        }
    }
    // Where a bank shot ends is for the player to work out.
    if is_whole
        || trace
            .paths
            .first()
            .is_some_and(|path| path.bounces.is_empty())
    {
        marks
            .highlighted
            .extend(trace.destroyed.iter().chain(&trace.falling));
    }
}

fn dot(position: Vec3, size: f32, color: Vec3) -> Dot {
    Dot {
        position,
        size,
        color,
    }
}

/// Evenly spaced places on a path, with the metres from its start to each.
fn spaced(points: &[Vec3], first_metres: f32) -> impl Iterator<Item = (Vec3, f32)> {
    let mut legs = points.windows(2).peekable();
    let (mut leg_start, mut wanted) = (0.0, first_metres);
    std::iter::from_fn(move || {
        loop {
            let &&[from, to] = legs.peek()? else {
                return None;
            };
            let length = from.distance(to);
            if wanted < leg_start + length {
                let place = (from.lerp(to, (wanted - leg_start) / length), wanted);
                wanted += DOT_SPACING_METRES;
                return Some(place);
            }
            leg_start += length;
            legs.next();
        }
    })
}

#[cfg(test)]
mod tests;
