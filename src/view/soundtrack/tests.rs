//! The soundtrack, heard through the real mixer. A test pack turns the sounds in question into
//! pure tones, so that a recording shows which played, when, and on which side.

use std::sync::Arc;

use glam::Vec2;

use super::*;
use crate::allocations;
use crate::audio::Mixer;
use crate::audio::tests::{RATE, decibels, energy, fit_tone, render, tone};
use crate::sim::{
    Action, Aim, Command, Controller, Level, MaterialIndex, Mode, Outcome, Setup, Skill,
    TICK_SECONDS, TICKS_PER_SECOND,
};

const DUEL: [Controller; 2] = [Controller::Human, Controller::Bot(Skill::Gunner)];
const EAR: Vec3 = Vec3::new(0.0, 3.0, 3.0);
const ROOM_SIZE: Vec3 = Vec3::new(40.0, 12.0, 30.0);

struct Rig {
    assets: Assets,
    soundtrack: Soundtrack,
    mixer: Mixer,
    world: World,
    ear: Listener,
    held: AimKeys,
    pack: tempfile::TempDir,
}

impl Rig {
    /// A duel in an empty stone room, with the first tank in the middle, facing north.
    fn new(mode: Mode, tones: &[(&str, f64)]) -> Self {
        let pack = tempfile::tempdir().unwrap();
        let mut tunings = "room_tone = { gain = 0 }\n".to_owned();
        std::fs::create_dir(pack.path().join("sounds")).unwrap();
        for &(name, hertz) in tones {
            write_tone(&pack, name, hertz);
            tunings += &format!("{name} = {{ gain = 1, variation = 0, reverb = 0 }}\n");
        }
        std::fs::write(pack.path().join("sounds.toml"), tunings).unwrap();
        let mut assets = Assets::load(&[pack.path()]).unwrap();

        let (level, rules) = (Arc::new(Level::empty(ROOM_SIZE)), assets.rules().unwrap());
        let mut world = World::new(level, rules, &Setup::new(mode, &DUEL, 1)).unwrap();
        world.tanks[0].position = Vec3::ZERO;
        world.tanks[1].position = Vec3::new(0.0, 0.0, 12.0);
        let (handle, receiver) = MixerHandle::new();
        let mut soundtrack = Soundtrack::with(None, handle, &mut assets);
        soundtrack.enter(&mut assets, &world);
        Self {
            assets,
            soundtrack,
            mixer: Mixer::new(receiver, RATE),
            world,
            ear: Listener::new(EAR, 0.0, 0.0),
            held: AimKeys::default(),
            pack,
        }
    }

    /// Obeys the first tank, and plays on for a while.
    fn hear(&mut self, actions: &[Action], seconds: f32) -> [Vec<f32>; 2] {
        let mut commands =
            Vec::from_iter(actions.iter().map(|&action| Command { tank: 0, action }));
        let mut heard = [Vec::new(), Vec::new()];
        for _ in 0..(seconds / TICK_SECONDS).round() as usize {
            self.tick(&std::mem::take(&mut commands));
            for (heard, more) in heard.iter_mut().zip(render(&mut self.mixer, TICK_SECONDS)) {
                heard.extend(more);
            }
        }
        heard
    }

    fn tick(&mut self, commands: &[Command]) {
        let mut events = Vec::new();
        self.world.step(commands, &mut events);
        self.soundtrack.observe(
            &self.world,
            &crate::game::Seats::hot_seat(&self.world),
            &events,
        );
        (self.soundtrack).update(&self.world, self.ear, self.held, TICK_SECONDS);
        self.soundtrack.poll();
    }

    fn hear_events(&mut self, events: &[Event]) -> [Vec<f32>; 2] {
        self.tick(&[]);
        self.soundtrack.observe(
            &self.world,
            &crate::game::Seats::hot_seat(&self.world),
            events,
        );
        self.hear(&[], 0.3)
    }
}

fn write_tone(pack: &tempfile::TempDir, name: &str, hertz: f64) {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 16_000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let path = pack.path().join(format!("sounds/{name}.wav"));
    let mut file = hound::WavWriter::create(path, spec).unwrap();
    for &sample in &tone(hertz, spec.sample_rate, 0.2).samples {
        file.write_sample(sample).unwrap();
    }
}

/// The tone's greatest amplitude in any twentieth of a second.
fn level(samples: &[f32], hertz: f64) -> f32 {
    let moments = samples.chunks_exact(RATE as usize / 20);
    moments.fold(0.0, |max, moment| fit_tone(moment, hertz, RATE).0.max(max))
}

fn has(heard: &[Vec<f32>; 2], hertz: f64) -> bool {
    heard.iter().any(|side| level(side, hertz) > 0.05)
}

fn aim(pitch: f32, yaw: f32, power: f32) -> Action {
    Action::Aim(Aim { pitch, yaw, power })
}

#[test]
fn a_bounce_is_heard_on_its_side_and_as_its_material() {
    for (yaw, side) in [(90.0, 0), (-90.0, 1)] {
        let tones = [("bounce_stone", 700.0), ("bounce_metal", 1100.0)];
        let mut rig = Rig::new(Mode::Classic, &tones);
        let mut level_with_metal = (*rig.world.level).clone();
        let metal = rig.assets.materials().named("metal").unwrap().index;
        level_with_metal.surfaces[crate::sim::Side::East as usize] = metal;
        rig.world.level = Arc::new(level_with_metal);

        let heard = rig.hear(&[aim(10.0, yaw, 100.0), Action::Fire], 0.7);
        let (expected, other) = (tones[side].1, tones[1 - side].1);
        let near = level(&heard[side], expected);
        assert!(near > 3.0 * level(&heard[1 - side], expected), "{near}");
        assert!(near > 3.0 * level(&heard[side], other), "{near}");
    }
}

#[test]
fn a_servo_starts_and_stops_with_its_key() {
    let mut rig = Rig::new(
        Mode::Classic,
        &[("turret_turn", 500.0), ("turret_tilt", 900.0)],
    );
    assert_eq!(energy(&rig.hear(&[], 0.1)[0]), 0.0);
    rig.held.turning = true;
    assert!(has(&rig.hear(&[], 0.05), 500.0));
    rig.hear(&[], 0.5);
    let heard = rig.hear(&[], 0.1);
    assert!(has(&heard, 500.0) && !has(&heard, 900.0));
    rig.held.turning = false;
    rig.hear(&[], 0.05);
    assert!(!has(&rig.hear(&[], 0.1), 500.0));

    // A tap too short to be seen as held, or a bot's command.
    let tap = Action::Adjust(Aim {
        pitch: 1.0,
        ..Aim::default()
    });
    assert!(has(&rig.hear(&[tap], 0.15), 900.0));
    assert!(!has(&rig.hear(&[], 0.1), 900.0));
}

#[test]
fn the_power_tone_rises_with_the_power() {
    let mut rig = Rig::new(Mode::Classic, &[("power", 500.0)]);
    rig.held.powering = true;
    let cycles = [10.0, 40.0, 70.0, 100.0].map(|power| {
        let now = rig.world.tanks[0].aim;
        rig.hear(&[Action::Aim(Aim { power, ..now })], 0.1);
        let [left, _] = rig.hear(&[], 0.1);
        left.windows(2)
            .filter(|w| w[0] < 0.0 && w[1] >= 0.0)
            .count()
    });
    assert!(
        cycles[0] > 0 && cycles.is_sorted_by(|a, b| a * 5 < b * 4),
        "{cycles:?}"
    );
}

#[test]
fn tracks_sound_of_the_floor_while_the_tank_moves() {
    let mut rig = Rig::new(Mode::Tournament, &[("tracks_stone", 3000.0)]);
    rig.world.tanks[0].fuel = 50.0;
    let brightness = |heard: [Vec<f32>; 2]| crate::audio::tests::centroid_hertz(&heard[0]);
    rig.hear(&[Action::Drive(Vec2::NEG_Y)], 0.5);
    assert!(brightness(rig.hear(&[], 0.1)) > 1500.0);
    rig.hear(&[Action::Drive(Vec2::ZERO)], 1.5);
    assert!(energy(&rig.hear(&[], 0.1)[0]) < 0.01);
}

#[test]
fn a_weapon_has_its_own_shot_if_a_pack_holds_one() {
    let tones = [("fire", 500.0), ("fire_banker", 900.0)];
    for (name, hertz, other) in [("banker", 900.0, 500.0), ("splitter", 500.0, 900.0)] {
        let mut rig = Rig::new(Mode::Tournament, &tones);
        let weapon = rig.world.rules.weapon_named(name).unwrap();
        rig.world.tanks[0].ammunition[weapon] = Some(1);
        let heard = rig.hear(&[Action::Select(weapon), Action::Fire], 0.2);
        assert!(has(&heard, hertz) && !has(&heard, other), "{name}");
    }
}

#[test]
fn the_bank_chime_climbs_a_major_chord() {
    // The ratios of a major third, a fifth and an octave, in equal temperament.
    let root = 749.2;
    for (count, ratio) in [(1, 1.0), (2, 1.26), (3, 1.498), (4, 2.0)] {
        let mut rig = Rig::new(Mode::Classic, &[("bank", 1000.0)]);
        rig.soundtrack.play(InterfaceSound::Bank(count));
        let heard = rig.hear_events(&[]);
        assert!(has(&heard, root * ratio) && !has(&heard, 1000.0), "{count}");
    }
}

#[test]
fn the_verdict_is_the_human_s() {
    for (winner, won) in [(Some(0), true), (Some(1), false), (None, false)] {
        let mut rig = Rig::new(Mode::Classic, &[("victory", 500.0), ("defeat", 900.0)]);
        let heard = rig.hear_events(&[Event::MatchEnded(Outcome { winner, team: None })]);
        assert_eq!((has(&heard, 500.0), has(&heard, 900.0)), (won, !won));
    }
}

#[test]
fn repeats_vary_and_doubles_are_left_out() {
    let fork = Event::Forked {
        position: Vec3::ZERO,
    };
    let mut rig = Rig::new(Mode::Classic, &[("split", 500.0)]);
    let [one, many] = [1, 30].map(|count| level(&rig.hear_events(&vec![fork; count])[0], 500.0));
    assert!(
        one > 0.1 && (many / one - 1.0).abs() < 0.01,
        "{one}, {many}"
    );

    let mut rig = Rig::new(Mode::Classic, &[]);
    let takes = [(); 4].map(|()| {
        let [left, _] = rig.hear_events(&[fork]);
        rig.hear(&[], 2.0);
        decibels(energy(&left))
    });
    assert!(
        takes.iter().any(|take| (take - takes[0]).abs() > 0.1),
        "{takes:?}"
    );
}

#[test]
fn music_follows_a_saved_file_and_obeys_mute() {
    let mut rig = Rig::new(Mode::Classic, &[("music", 500.0)]);
    rig.soundtrack.set_title_music(true);
    assert!(has(&rig.hear(&[], 0.7), 500.0));
    write_tone(&rig.pack, "music", 900.0);
    rig.assets.swap(&[rig.pack.path()]).unwrap();
    rig.soundtrack.reload(&mut rig.assets);
    rig.hear(&[], 0.7);
    let heard = rig.hear(&[], 0.1);
    assert!(has(&heard, 900.0) && !has(&heard, 500.0));

    rig.soundtrack.set_volumes(Volumes {
        master: 1.0,
        effects: 1.0,
        music: 1.0,
        muted: true,
    });
    rig.hear(&[], 0.2);
    assert_eq!(energy(&rig.hear(&[], 0.1)[0]), 0.0);
}

#[test]
fn a_rooms_music_plays_until_the_match_is_left() {
    let mut rig = Rig::new(Mode::Classic, &[("anthem", 700.0)]);
    let description = crate::assets::description::RoomDescription {
        size: Some(Vec3::splat(40.0)),
        music: Some("Anthem".to_owned()),
        ..Default::default()
    };
    rig.world.level = rig
        .assets
        .described_room("arena", &description)
        .unwrap()
        .level;
    rig.soundtrack.enter(&mut rig.assets, &rig.world);
    assert!(has(&rig.hear(&[], 0.7), 700.0));
    rig.soundtrack.leave();
    rig.hear(&[], 0.7);
    assert!(!has(&rig.hear(&[], 0.1), 700.0));
}

impl Rig {
    /// A duel whose piece has a tone in each layer: 400 Hz, a fifth above, and an octave above.
    fn with_music(tones: &[(&str, f64)]) -> Self {
        let mut rig = Self::new(Mode::Classic, &[&[("reed", 400.0)], tones].concat());
        let part = |layer, note| {
            format!("{{ sound = 'reed', layer = '{layer}', step = 0.5, notes = '{note}' }}")
        };
        let parts = [
            part("calm", "C4"),
            part("action", "G4"),
            part("danger", "C5"),
        ]
        .join(", ");
        let victory = part("calm", "C3");
        let score = format!(
            "duel = {{ tempo = 150, parts = [{parts}] }}\nvictory = {{ tempo = 150, parts = [{victory}] }}"
        );
        std::fs::write(rig.pack.path().join("music.toml"), score).unwrap();
        rig.assets.swap(&[rig.pack.path()]).unwrap();
        rig.soundtrack.plays_pieces = true;
        rig.soundtrack.reload(&mut rig.assets);
        rig
    }

    /// Which of 400, 599, 800 and 200 Hz sound, once the fades of so many seconds are over.
    fn layers_after(&mut self, seconds: f32) -> [bool; 4] {
        self.hear(&[], seconds);
        while self.soundtrack.music.is_rendering() {
            std::thread::yield_now();
            self.soundtrack.poll();
        }
        self.hear(&[], 0.7);
        let heard = self.hear(&[], 0.4);
        [400.0, 599.3, 800.0, 200.0].map(|hertz| has(&heard, hertz))
    }
}

#[test]
fn music_gains_layers_with_the_fight_and_changes_for_a_victory() {
    let mut rig = Rig::with_music(&[]);
    assert_eq!(rig.layers_after(0.1), [true, false, false, false]);
    // An enemy's low life is no danger.
    rig.world.tanks[1].life = 10.0;
    assert_eq!(rig.layers_after(1.0), [true, true, false, false]);
    rig.world.tanks[0].life = 10.0;
    assert_eq!(rig.layers_after(1.0), [true, true, true, false]);
    let before = rig.world.clone();
    rig.world.finish(Some(1));
    assert_eq!(rig.layers_after(4.5), [true, false, false, false]);
    rig.world = before;
    rig.world.finish(Some(0));
    assert_eq!(rig.layers_after(2.0), [false, false, false, true]);
}

#[test]
fn a_packs_recording_takes_the_place_of_a_piece() {
    let mut rig = Rig::with_music(&[("music_duel", 200.0)]);
    assert_eq!(rig.layers_after(0.1), [false, false, false, true]);
}

#[test]
fn the_bundled_packs_have_every_piece_that_the_game_asks_for() {
    let mut assets = Assets::base();
    let pieces = assets.pieces();
    for name in ["duel", "skirmish", "puzzle", "dungeon", "victory", "map"] {
        assert!(
            pieces.contains_key(name),
            "{name}: {:?}",
            assets.take_notices()
        );
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut rig = Rig::new(Mode::Classic, &[]);
    rig.held.turning = true;
    rig.hear(&[aim(80.0, 0.0, 30.0), Action::Fire], 0.2);
    rig.ear = Listener::new(EAR, 1.0, 0.0);
    let frame = || (rig.soundtrack).update(&rig.world, rig.ear, rig.held, TICK_SECONDS);
    assert_eq!(allocations::count(frame), 0);
}

#[test]
fn every_weapon_is_heard_and_leaves_nothing_playing() {
    const MAX_SHOT_TICKS: usize = 1800;
    let mut rig = Rig::new(Mode::Tournament, &[]);
    let level = rig.assets.room("hall").unwrap().level.clone();
    let start = World::new(level, rig.world.rules.clone(), &rig.world.setup).unwrap();
    rig.mixer.set_rate(8_000);
    for weapon in 0..start.rules.weapons.len() {
        rig.world = start.clone();
        rig.world.tanks[0].ammunition[weapon] = Some(1);
        rig.ear = Listener::new(rig.world.tanks[0].pivot() + Vec3::Y * 3.0, 0.0, 0.0);
        let shot = [Action::Select(weapon), aim(50.0, 30.0, 70.0), Action::Fire];
        rig.tick(&shot.map(|action| Command { tank: 0, action }));
        let mut loudest = 0.0;
        for _ in 0..MAX_SHOT_TICKS {
            if rig.world.is_still() {
                break;
            }
            rig.tick(&[]);
            for _ in 0..8_000 / TICKS_PER_SECOND {
                loudest = rig.mixer.next_frame()[0].abs().max(loudest);
            }
        }
        assert!((0.2..=1.0).contains(&loudest), "weapon {weapon}: {loudest}");
        rig.soundtrack.leave();
        // At this rate that is long enough for a fanfare to end.
        render(&mut rig.mixer, 0.6);
        rig.soundtrack.poll();
        assert!(rig.soundtrack.one_shots.handle.is_idle());
    }
}

#[test]
fn cover_muffles_but_not_what_is_cut_away() {
    let mut level = Level::empty(ROOM_SIZE);
    let pillar = (Vec3::new(-8.0, 6.0, 0.0), Vec3::new(3.0, 12.0, 3.0));
    let beam_under_ceiling = (Vec3::new(0.0, 11.5, 0.0), Vec3::new(3.0, 1.0, 30.0));
    let low_wall = (Vec3::new(3.0, 0.6, 0.0), Vec3::new(1.0, 1.2, 8.0));
    for (centre, size) in [pillar, beam_under_ceiling, low_wall] {
        level.mesh.add_box(centre, size, MaterialIndex::STONE);
    }
    let mut world = Rig::new(Mode::Classic, &[]).world;
    world.level = Arc::new(level);
    let occlusion = |x, y, z| acoustics::occlusion(&world, Vec3::Y, Vec3::new(x, y, z));
    assert_eq!(occlusion(0.0, 1.0, -10.0), 0.0);
    assert_eq!(occlusion(-15.0, 1.0, 0.0), 1.0);
    assert_eq!(occlusion(15.0, 1.0, 0.0), 2.0 / 3.0);
    // From outside the room: through a wall, through the ceiling and its beam, and past the pillar.
    assert_eq!(occlusion(0.0, 1.0, -25.0), 0.0);
    assert_eq!(occlusion(0.0, 25.0, 0.0), 0.0);
    assert_eq!(occlusion(-30.0, 1.0, 0.0), 1.0);
}

#[test]
fn a_wall_by_the_first_listener_does_not_muffle_what_the_second_hears() {
    let [open, walled] = [false, true].map(|has_wall| {
        let mut rig = Rig::new(Mode::Classic, &[("split", 500.0)]);
        let mut level = Level::empty(ROOM_SIZE);
        if has_wall {
            let (centre, size) = (Vec3::new(0.0, 6.0, -2.0), Vec3::new(8.0, 12.0, 1.0));
            level.mesh.add_box(centre, size, MaterialIndex::STONE);
        }
        rig.world.level = Arc::new(level);
        rig.soundtrack.hear_also(Vec3::X * 15.0);
        let position = Vec3::new(15.0, 3.0, -7.0);
        energy(&rig.hear_events(&[Event::Forked { position }])[0])
    });
    assert!(
        open > 0.0 && (walled / open - 1.0).abs() < 0.01,
        "{open}, {walled}"
    );
}

#[test]
fn bigger_and_harder_rooms_ring_longer() {
    let mut assets = Assets::base();
    let cloth = assets.materials().named("cloth").unwrap();
    let (cloth, absorption) = (cloth.index, cloth.absorption);
    let mut decay = |side: f32, material| {
        let mut level = Level::empty(Vec3::splat(side));
        level.surfaces = [material; 6];
        decay_seconds(&assets.scenery(&level), &level, assets.materials())
    };
    // Sabine: 0.161 V / (S a), with V = 8,000 m³, S = 2,400 m², and 0.25 added to a.
    assert!((decay(20.0, cloth) - 0.5367 / (absorption + 0.25)).abs() < 0.01);
    assert!(decay(20.0, MaterialIndex::STONE) > 1.5 * decay(20.0, cloth));
    assert!(decay(30.0, cloth) > 1.4 * decay(20.0, cloth));
}

#[test]
fn each_bundled_pack_has_its_own_version_of_every_sound() {
    let mut base = Assets::base();
    let names = base.sound_names();
    for pack in ["neon", "toybox"] {
        let mut assets = Assets::load(&[pack]).unwrap();
        assert_eq!(assets.sound_names(), names);
        SoundBank::load(&mut assets);
        for name in &names {
            let [own, usual] = [&mut assets, &mut base].map(|assets| Clip::load(assets, name));
            assert!(
                own.sound.samples != usual.sound.samples,
                "{pack} lacks {name}"
            );
            for clip in [own, usual] {
                assert!(energy(&clip.sound.samples) > 1.0, "{name} is silent");
            }
        }
        for problem in assets.take_notices().into_iter().chain(base.take_notices()) {
            assert!(!problem.to_string().contains("sound"), "{problem}");
        }
    }
}
