//! Sounds that last as long as their cause: servos, tracks, whistles, fires and the room itself.
//!
//! Each frame says afresh which loops it wants. A new one starts, a known one follows its source,
//! and one that is no longer asked for fades, so no loop can be left behind.

use glam::Vec3Swizzles;

use super::bank::SoundBank;
use super::one_shots::{Modulation, OneShots};
use super::{AimKeys, Clip};
use crate::audio::{Bus, Cue, Emitter, VoiceId};
use crate::sim::{Aim, Course, Event, ProjectileKey, Tank, TankIndex, World};

/// A servo runs on this long after its last step, so that one tap is heard as a short whirr.
const SERVO_LINGER_SECONDS: f32 = 0.07;
/// The power tone climbs this far from no power to full.
const POWER_OCTAVES: f32 = 2.0;
/// In a dungeon the turret never rests, and would be tiring at full strength.
const REAL_TIME_SERVO_GAIN: f32 = 0.35;

// In metres a second: where a tank starts to be heard, and where each loop plays as recorded.
const CREEPING_SPEED: f32 = 0.3;
const CRUISING_SPEED: f32 = 6.0;
const WHISTLING_SPEED: f32 = 25.0;

/// Loops are never stolen, so these keep most voices free for other sounds.
const MAX_WHISTLES: usize = 8;

/// What a loop is the sound of.
#[derive(Clone, Copy, PartialEq)]
enum LoopSource {
    Room,
    Fire,
    Servo(TankIndex, usize),
    Engine(TankIndex),
    Tracks(TankIndex),
    Flight(ProjectileKey),
}

impl LoopSource {
    fn fade_seconds(self) -> f32 {
        match self {
            Self::Room | Self::Fire => 0.5,
            Self::Engine(_) | Self::Tracks(_) => 0.1,
            Self::Flight(_) => 0.04,
            Self::Servo(..) => 0.015,
        }
    }
}

struct PlayingLoop {
    source: LoopSource,
    clip: Clip,
    voice: VoiceId,
    cue: Cue,
    is_wanted: bool,
}

/// One tank's turn, tilt and power, in that order.
#[derive(Clone, Copy)]
struct Servos {
    settings: [f32; 3],
    seconds_left: [f32; 3],
}

const SERVO_SOUNDS: [&str; 3] = ["turret_turn", "turret_tilt", "power"];
const POWER_SERVO: usize = 2;

#[derive(Default)]
pub(super) struct Loops {
    playing: Vec<PlayingLoop>,
    servos: Vec<Servos>,
}

impl Loops {
    /// Notices aims that have moved, whether by key, mouse, bot or replay.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        // A new round sets every aim, but turns no turret.
        if (events.iter()).any(|event| matches!(event, Event::RoundStarted { .. })) {
            self.servos.clear();
        }
        self.compare_aims(world);
    }

    fn compare_aims(&mut self, world: &World) {
        for (index, tank) in world.tanks.iter().enumerate() {
            let settings = [tank.aim.yaw, tank.aim.pitch, tank.aim.power];
            if index == self.servos.len() {
                self.servos.push(Servos {
                    settings,
                    seconds_left: [0.0; 3],
                });
            }
            let servos = &mut self.servos[index];
            for (servo, setting) in settings.into_iter().enumerate() {
                if std::mem::replace(&mut servos.settings[servo], setting) != setting {
                    servos.seconds_left[servo] = SERVO_LINGER_SECONDS;
                }
            }
        }
    }

    pub fn update(
        &mut self,
        world: &World,
        held: AimKeys,
        seconds: f32,
        bank: &SoundBank,
        one_shots: &mut OneShots,
    ) {
        self.compare_aims(world);
        let mut update = LoopUpdate {
            playing: &mut self.playing,
            world,
            bank,
            one_shots,
        };
        update.keep_playing(
            LoopSource::Room,
            bank.get("room_tone"),
            None,
            Modulation::NONE,
        );
        // A match that is over no longer moves, whatever its speeds say.
        if world.outcome().is_none() {
            for (index, tank) in world.living_tanks() {
                let is_aimed = index == world.active_tank;
                let held = [held.turning, held.tilting, held.powering].map(|key| key && is_aimed);
                update.aim(index, tank, &mut self.servos[index], held, seconds);
                update.drive(index, tank);
            }
            update.flights();
        }
        update.fire();
        self.playing.retain_mut(|playing| {
            if !playing.is_wanted {
                (one_shots.handle).stop(playing.voice, playing.source.fade_seconds());
            }
            std::mem::take(&mut playing.is_wanted)
        });
    }
}

/// The loops that one frame asks for.
struct LoopUpdate<'a> {
    playing: &'a mut Vec<PlayingLoop>,
    world: &'a World,
    bank: &'a SoundBank,
    one_shots: &'a mut OneShots,
}

impl LoopUpdate<'_> {
    fn aim(
        &mut self,
        index: TankIndex,
        tank: &Tank,
        servos: &mut Servos,
        held: [bool; 3],
        seconds: f32,
    ) {
        let (bank, real_time) = (self.bank, self.world.is_real_time());
        let gain = if real_time { REAL_TIME_SERVO_GAIN } else { 1.0 };
        for (servo, left) in servos.seconds_left.iter_mut().enumerate() {
            let source = LoopSource::Servo(index, servo);
            if held[servo] || *left > 0.0 {
                let octaves = match servo {
                    POWER_SERVO => (tank.aim.power / Aim::MAX_POWER - 0.25) * POWER_OCTAVES,
                    _ => 0.0,
                };
                let (clip, emitter) = (bank.get(SERVO_SOUNDS[servo]), Emitter::at(tank.pivot()));
                self.keep_playing(
                    source,
                    clip,
                    Some(emitter),
                    Modulation::new(gain, octaves.exp2()),
                );
            } else if servo != POWER_SERVO
                && !real_time
                && self.playing.iter().any(|playing| playing.source == source)
                && let Some(clip) = bank.get("turret_stop")
            {
                (self.one_shots).play(self.world, clip, tank.pivot(), Modulation::NONE);
            }
            *left = (*left - seconds).max(0.0);
        }
    }

    fn drive(&mut self, index: TankIndex, tank: &Tank) {
        let speed = tank.velocity.xz().length();
        if speed < CREEPING_SPEED {
            return;
        }
        let pace = (speed / CRUISING_SPEED).min(1.5);
        let modulation = Modulation::new(pace.min(1.0).sqrt(), 0.7 + 0.3 * pace);
        let (bank, emitter) = (self.bank, Some(Emitter::at(tank.centre())));
        let tracks = bank.material(tank.ground_material).tracks.as_ref();
        self.keep_playing(
            LoopSource::Engine(index),
            bank.get("engine"),
            emitter,
            modulation,
        );
        self.keep_playing(LoopSource::Tracks(index), tracks, emitter, modulation);
    }

    fn flights(&mut self) {
        let (world, bank) = (self.world, self.bank);
        for projectile in world.projectiles.iter().take(MAX_WHISTLES) {
            let weapon = &world.rules.weapons[projectile.shot.weapon];
            let sounds = bank.weapon_looks.sounds(weapon);
            let (clip, pitch) = match projectile.course {
                Course::Rolling => (bank.get("rolling"), 1.0),
                _ => (bank.for_weapon(&sounds.flight, weapon), sounds.flight_pitch),
            };
            let pace = (projectile.velocity.length() / WHISTLING_SPEED).min(1.5);
            let emitter = Emitter {
                velocity: projectile.velocity,
                ..Emitter::at(projectile.position)
            };
            let modulation = Modulation::new(pace.min(1.0).sqrt(), pitch * (0.8 + 0.2 * pace));
            self.keep_playing(
                LoopSource::Flight(projectile.key),
                clip,
                Some(emitter),
                modulation,
            );
        }
    }

    /// Only the nearest fire is heard.
    fn fire(&mut self) {
        let (world, ear) = (self.world, self.one_shots.listener_position());
        let nearest = world
            .flames()
            .min_by(|a, b| a.distance_squared(ear).total_cmp(&b.distance_squared(ear)));
        if let Some(position) = nearest {
            let clip = self.bank.get("burning");
            self.keep_playing(
                LoopSource::Fire,
                clip,
                Some(Emitter::at(position)),
                Modulation::NONE,
            );
        }
    }

    /// A source whose clip has changed, as tracks do on a new floor, fades from one to the other.
    fn keep_playing(
        &mut self,
        source: LoopSource,
        clip: Option<&Clip>,
        emitter: Option<Emitter>,
        modulation: Modulation,
    ) {
        let Some(clip) = clip else { return };
        let cue = self.one_shots.cue(self.world, clip, emitter, modulation);
        let handle = &mut self.one_shots.handle;
        let is_same =
            |playing: &&mut PlayingLoop| playing.source == source && playing.clip == *clip;
        if let Some(playing) = self.playing.iter_mut().find(is_same) {
            playing.is_wanted = true;
            if std::mem::replace(&mut playing.cue, cue) != cue {
                handle.change(playing.voice, cue);
            }
        } else {
            self.playing.push(PlayingLoop {
                source,
                clip: clip.clone(),
                voice: handle.repeat(&clip.sound, Bus::World, cue, source.fade_seconds()),
                cue,
                is_wanted: true,
            });
        }
    }
}
