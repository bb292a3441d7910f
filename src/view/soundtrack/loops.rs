//! Sounds that last as long as their cause: servos, tracks, whistles, fires and the room itself.
//!
//! Each frame says afresh which loops it wants. A new one starts, a known one follows its source,
//! and one that is no longer asked for fades, so no loop can be left behind.

use glam::Vec3Swizzles;

use super::library::Library;
use super::one_shots::{Manner, OneShots};
use super::{Clip, Held};
use crate::audio::{Bus, Cue, Place, VoiceId};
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
enum Source {
    Room,
    Fire,
    Servo(TankIndex, usize),
    Engine(TankIndex),
    Tracks(TankIndex),
    Flight(ProjectileKey),
}

impl Source {
    fn fade_seconds(self) -> f32 {
        match self {
            Self::Room | Self::Fire => 0.5,
            Self::Engine(_) | Self::Tracks(_) => 0.1,
            Self::Flight(_) => 0.04,
            Self::Servo(..) => 0.015,
        }
    }
}

struct Running {
    source: Source,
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
    running: Vec<Running>,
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
        held: Held,
        seconds: f32,
        library: &Library,
        one_shots: &mut OneShots,
    ) {
        self.compare_aims(world);
        let mut upkeep = Upkeep {
            running: &mut self.running,
            world,
            library,
            one_shots,
        };
        upkeep.hold(Source::Room, library.get("room_tone"), None, Manner::PLAIN);
        // A match that is over no longer moves, whatever its speeds say.
        if world.outcome().is_none() {
            for (index, tank) in world.living_tanks() {
                let is_aimed = index == world.active_tank;
                let held = [held.turning, held.tilting, held.powering].map(|key| key && is_aimed);
                upkeep.aim(index, tank, &mut self.servos[index], held, seconds);
                upkeep.drive(index, tank);
            }
            upkeep.flights();
        }
        upkeep.fire();
        self.running.retain_mut(|running| {
            if !running.is_wanted {
                (one_shots.handle).stop(running.voice, running.source.fade_seconds());
            }
            std::mem::take(&mut running.is_wanted)
        });
    }
}

/// The loops that one frame asks for.
struct Upkeep<'a> {
    running: &'a mut Vec<Running>,
    world: &'a World,
    library: &'a Library,
    one_shots: &'a mut OneShots,
}

impl Upkeep<'_> {
    fn aim(
        &mut self,
        index: TankIndex,
        tank: &Tank,
        servos: &mut Servos,
        held: [bool; 3],
        seconds: f32,
    ) {
        let (library, real_time) = (self.library, self.world.is_real_time());
        let gain = if real_time { REAL_TIME_SERVO_GAIN } else { 1.0 };
        for (servo, left) in servos.seconds_left.iter_mut().enumerate() {
            let source = Source::Servo(index, servo);
            if held[servo] || *left > 0.0 {
                let octaves = match servo {
                    POWER_SERVO => (tank.aim.power / Aim::MAX_POWER - 0.25) * POWER_OCTAVES,
                    _ => 0.0,
                };
                let (clip, place) = (library.get(SERVO_SOUNDS[servo]), Place::at(tank.pivot()));
                self.hold(source, clip, Some(place), Manner::new(gain, octaves.exp2()));
            } else if servo != POWER_SERVO
                && !real_time
                && self.running.iter().any(|running| running.source == source)
                && let Some(clip) = library.get("turret_stop")
            {
                (self.one_shots).play(self.world, clip, tank.pivot(), Manner::PLAIN);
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
        let manner = Manner::new(pace.min(1.0).sqrt(), 0.7 + 0.3 * pace);
        let (library, place) = (self.library, Some(Place::at(tank.centre())));
        let tracks = library.material(tank.ground_material).tracks.as_ref();
        self.hold(Source::Engine(index), library.get("engine"), place, manner);
        self.hold(Source::Tracks(index), tracks, place, manner);
    }

    fn flights(&mut self) {
        let (world, library) = (self.world, self.library);
        for projectile in world.projectiles.iter().take(MAX_WHISTLES) {
            let weapon = &world.rules.weapons[projectile.shot.weapon];
            let clip = match projectile.course {
                Course::Rolling => library.get("rolling"),
                _ => library.variant("whistle", &weapon.name),
            };
            let pace = (projectile.velocity.length() / WHISTLING_SPEED).min(1.5);
            let place = Place {
                velocity: projectile.velocity,
                ..Place::at(projectile.position)
            };
            let manner = Manner::new(pace.min(1.0).sqrt(), 0.8 + 0.2 * pace);
            self.hold(Source::Flight(projectile.key), clip, Some(place), manner);
        }
    }

    /// The nearest fire speaks for them all.
    fn fire(&mut self) {
        let (world, ear) = (self.world, self.one_shots.ear());
        let nearest = world
            .flames()
            .min_by(|a, b| a.distance_squared(ear).total_cmp(&b.distance_squared(ear)));
        if let Some(position) = nearest {
            let clip = self.library.get("burning");
            self.hold(Source::Fire, clip, Some(Place::at(position)), Manner::PLAIN);
        }
    }

    /// A source whose clip has changed, as tracks do on a new floor, fades from one to the other.
    fn hold(&mut self, source: Source, clip: Option<&Clip>, place: Option<Place>, manner: Manner) {
        let Some(clip) = clip else { return };
        let cue = self.one_shots.cue(self.world, clip, place, manner);
        let handle = &mut self.one_shots.handle;
        let is_it = |running: &&mut Running| running.source == source && running.clip == *clip;
        if let Some(running) = self.running.iter_mut().find(is_it) {
            running.is_wanted = true;
            if std::mem::replace(&mut running.cue, cue) != cue {
                handle.change(running.voice, cue);
            }
        } else {
            self.running.push(Running {
                source,
                clip: clip.clone(),
                voice: handle.repeat(&clip.sound, Bus::World, cue, source.fade_seconds()),
                cue,
                is_wanted: true,
            });
        }
    }
}
