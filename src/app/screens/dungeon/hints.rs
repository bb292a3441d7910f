//! The line of advice over a floor: the floor's own hint, the keys, what a door or a heap needs, and
//! how to beat each kind of enemy when it is first met.

use std::collections::HashSet;

use super::DungeonScreen;
use super::controls::KEYS;
use crate::app::Context;
use crate::app::actions::KeyAction;
use crate::assets::printable;
use crate::sim::TICKS_PER_SECOND;

/// A floor opens with its hint. The run's first shows the keys too, and then the hint as long again.
const HINT_SECONDS: u64 = 8;

const INTRODUCTION_SECONDS: f32 = 5.0;
/// An introduction ends when none of its kind has been in view for this long.
const LINGER_SECONDS: f32 = 1.0;

#[derive(Default)]
pub struct Introductions {
    /// The names of the kinds that have been met.
    met: HashSet<String>,
    /// The last one's name and advice, and for how much longer that shows.
    name: String,
    advice: String,
    seconds_left: f32,
    unseen_seconds: f32,
}

impl DungeonScreen {
    /// One at a time, and a boss before any other.
    pub(super) fn introduce_enemies(&mut self, context: &Context, seconds: f32) {
        let (world, own) = (self.session.game.world(), &mut self.introductions);
        own.seconds_left -= seconds;
        if own.seconds_left > 0.0 {
            let is_seen = world.dungeon.enemies.iter().any(|enemy| {
                world.dungeon.kind_of(enemy).name == own.name
                    && self.view.shows(world, enemy, context.screen_size)
            });
            own.unseen_seconds = if is_seen {
                0.0
            } else {
                own.unseen_seconds + seconds
            };
            if own.unseen_seconds > LINGER_SECONDS {
                // One that was cut too short to read comes again.
                if own.seconds_left > INTRODUCTION_SECONDS / 2.0 {
                    own.met.remove(&own.name);
                }
                own.seconds_left = 0.0;
            }
        }
        for enemy in world.dungeon.enemies.iter().filter(|enemy| enemy.is_awake) {
            let kind = world.dungeon.kind_of(enemy);
            let has_turn = own.seconds_left <= 0.0 || kind.boss;
            if has_turn
                && !kind.hint.is_empty()
                && !own.met.contains(&kind.name)
                && self.view.shows(world, enemy, context.screen_size)
            {
                self.view.introduce(world, enemy);
                (own.name, own.unseen_seconds) = (kind.name.clone(), 0.0);
                own.met.insert(kind.name.clone());
                own.advice = printable(&format!("{}: {}", kind.title(), kind.hint));
                own.seconds_left = INTRODUCTION_SECONDS * if kind.boss { 2.0 } else { 1.0 };
            }
        }
    }

    pub(super) fn hint(&self, context: &Context) -> String {
        let world = self.session.game.world();
        let shows_keys = self.shows_keys && !self.controls.is_empty();
        let part =
            (self.seconds as u64).min(world.tick / u64::from(TICKS_PER_SECOND)) / HINT_SECONDS;
        let is_fresh = (self.seconds as u64) < HINT_SECONDS;
        let introduction =
            (self.introductions.seconds_left > 0.0).then_some(&self.introductions.advice);
        if world.outcome().is_some() {
            String::new()
        } else if (0..world.tanks.len()).any(|tank| world.lacks_key(tank)) {
            "This door needs a key".to_owned()
        } else if !context.settings.hints {
            String::new()
        } else if shows_keys && is_fresh {
            // Under two players' keys it would reach the tanks in a small window, so it waits.
            let opening = (self.controls.len() == 1).then_some(&world.dungeon.hint);
            let advice = introduction.or(opening).map_or("", String::as_str);
            format!("{advice}\n{}", self.key_hint(context))
                .trim_start()
                .to_owned()
        } else if let Some(advice) = introduction {
            advice.clone()
        } else if shows_keys && self.is_by_heap() {
            let cannon = match context.settings.keys.shows_pad() {
                true => "[RT]".to_owned(),
                false if self.controls[0].is_mouse_aiming => "Right click:".to_owned(),
                false => context.settings.keys.caps(&[KEYS[0].cannon]),
            };
            format!("{cannon} The cannon breaks blocks")
        } else if part <= u64::from(shows_keys) {
            world.dungeon.hint.clone()
        } else {
            String::new()
        }
    }

    fn is_by_heap(&self) -> bool {
        const NEAR_METRES: f32 = 6.0;
        let world = self.session.game.world();
        let here = world.tanks[self.controls[0].tank].centre();
        (world.blocks.near(here - NEAR_METRES, here + NEAR_METRES)).any(|(key, block)| {
            block.centre.distance(here) < NEAR_METRES
                && block.centre.y > here.y - 1.0
                && !world.dungeon.is_door(key)
        })
    }

    fn key_hint(&self, context: &Context) -> String {
        let keys = &context.settings.keys;
        if keys.shows_pad() && self.controls.len() == 1 {
            return "Left stick drive   Right stick shoot   [RT] cannon".to_owned();
        }
        let caps = |[left, right, up, down]: [KeyAction; 4]| keys.caps(&[up, left, down, right]);
        let [first, second] =
            KEYS.map(|own| (caps(own.drive), caps(own.aim), keys.caps(&[own.cannon])));
        if let [alone] = &self.controls[..]
            && alone.is_mouse_driving
            && alone.is_mouse_aiming
        {
            format!(
                "Hold the left button to drive and shoot, or drive with {}\nThe right button fires the cannon",
                first.0
            )
        } else if self.controls.len() == 1 {
            format!(
                "{} drive   Mouse or {} shoot   {} cannon",
                first.0, second.1, first.2
            )
        } else {
            [first, second]
                .map(|(drive, aim, cannon)| {
                    format!("{drive} drive   {aim} shoot   {cannon} cannon")
                })
                .join("\n")
        }
    }
}
