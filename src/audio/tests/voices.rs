//! Resampling, ramps, stealing, the limiter and the rules of the device's thread.

use super::*;
use crate::allocations;
use crate::audio::VOICES;

#[test]
fn a_tone_stored_at_any_rate_plays_true_and_clean() {
    for stored in [8_000, 22_050, 44_100, 96_000, 192_000] {
        for played in [44_100, 48_000, 96_000] {
            let (mut handle, receiver) = MixerHandle::new();
            let mut mixer = Mixer::new(receiver, played);
            handle.play(&tone(1000.0, stored, 1.0), Bus::World, dry(Cue::default()));
            let [left, _] = render(&mut mixer, 0.5);
            let (amplitude, rest) = fit_tone(&left[frames(0.1)..], 1000.0, played);
            // Half of full scale, shared equally between two sides.
            assert!((amplitude - 0.5 / 2_f32.sqrt()).abs() < 0.002);
            let purity = decibels(amplitude * amplitude / 2.0 / (rest * rest));
            assert!(purity > 60.0, "{purity} dB from {stored} to {played} Hz");
        }
    }
}

#[test]
fn what_is_too_high_for_the_device_does_not_fold_down() {
    for (hertz, stored, pitch) in [(40_000.0, 96_000, 1.0), (18_000.0, 48_000, 2.0)] {
        let cue = Cue {
            pitch,
            ..dry(Cue::default())
        };
        let [left, _] = hear(&tone(hertz, stored, 1.0), cue, 0.2);
        assert!(peak(&left[frames(0.05)..]) < 0.35e-3);
    }
}

#[test]
fn a_loop_has_no_seam_however_short() {
    for seconds in [0.001, 0.05] {
        let (mut handle, mut mixer) = connect();
        let sound = tone(1000.0, 8_000, seconds);
        handle.repeat(&sound, Bus::World, dry(Cue::default()), 0.0);
        let [left, _] = render(&mut mixer, 0.5);
        let (amplitude, rest) = fit_tone(&left[frames(0.1)..], 1000.0, RATE);
        assert!(amplitude > 0.35 && rest < 0.25e-3, "{amplitude}, {rest}");
    }
}

#[test]
fn a_stereo_sound_keeps_its_sides_unless_it_has_a_place() {
    let left_only = tone(500.0, RATE, 0.1);
    let sound = Arc::new(Sound {
        rate: RATE,
        channels: 2,
        samples: left_only.samples.iter().flat_map(|&s| [s, 0.0]).collect(),
    });
    let [left, right] = hear(&sound, dry(Cue::default()), 0.1);
    assert!(peak(&left) > 0.3 && peak(&right) == 0.0);
    let [left, right] = hear(&sound, dry(at(Vec3::X * 2.0)), 0.1);
    assert!(peak(&right) > 0.2 && peak(&left) < 0.05);
}

#[test]
fn empty_sounds_and_senseless_cues_leave_the_mix_alone() {
    let (mut handle, mut mixer) = connect();
    let empty = mono(RATE, std::iter::empty());
    handle.play(&empty, Bus::World, Cue::default());
    handle.repeat(&empty, Bus::World, Cue::default(), 0.0);
    handle.play(&noise(0.1), Bus::World, at(Vec3::NAN));
    handle.listen(Listener::new(Vec3::ZERO, f32::NAN, 0.0));
    handle.play(&noise(0.01), Bus::World, at(Vec3::ZERO));
    let [left, _] = render(&mut mixer, 0.1);
    assert!((0.1..1.0).contains(&peak(&left)));
    handle.flush();
    assert!(handle.is_idle());
}

#[test]
fn no_change_clicks() {
    type Change = fn(&mut MixerHandle, crate::audio::VoiceId);
    let changes: [(&str, Change); 7] = [
        ("camera jump", |handle, _| {
            handle.listen(Listener::new(Vec3::new(40.0, 9.0, 30.0), 2.0, -1.0));
        }),
        ("source jump", |handle, voice| {
            handle.change(voice, at(Vec3::X * 50.0));
        }),
        ("stop", |handle, voice| handle.stop(voice, 0.0)),
        ("pause", |handle, _| handle.set_paused(true)),
        ("new room", |handle, _| handle.set_decay(0.2)),
        ("mute", |handle, _| {
            handle.set_gains(Gains {
                master: 0.0,
                ..Gains::default()
            });
        }),
        ("theft", |handle, _| {
            let silent = mono(RATE, std::iter::repeat_n(0.0, frames(1.0)));
            for _ in 0..VOICES {
                handle.play(&silent, Bus::World, Cue::default());
            }
        }),
    ];
    for (name, change) in changes {
        let (mut handle, mut mixer) = connect();
        let voice = handle.play(&tone(110.0, RATE, 2.0), Bus::World, at(Vec3::NEG_X * 2.0));
        let [mut left, _] = render(&mut mixer, 0.3);
        change(&mut handle, voice);
        left.extend(&render(&mut mixer, 0.2)[0]);
        // A hundredth of the bend that cutting this tone off could make.
        let bend = sharpest_bend(&left[frames(0.25)..]);
        assert!(bend < 0.005, "{name} bends the wave by {bend}");
        if name != "new room" {
            let (before, after) = (&left[frames(0.2)..frames(0.3)], &left[frames(0.4)..]);
            assert!(energy(after) < energy(before) / 2.0, "{name} did nothing");
        }
    }
}

#[test]
fn sixty_four_voices_play_and_the_least_audible_gives_way() {
    const FARTHEST: usize = 20;
    let hertz = |voice: usize| 200.0 + 20.0 * voice as f64;
    let (mut handle, mut mixer) = connect();
    let play = |handle: &mut MixerHandle, voice: usize, metres: f32| {
        let cue = Cue {
            gain: 0.02,
            ..dry(ahead(metres))
        };
        handle.play(&tone(hertz(voice), 8_000, 2.0), Bus::World, cue);
    };
    let mut missing = || {
        let [left, _] = render(&mut mixer, 0.15);
        let level = |voice| fit_tone(&left[frames(0.05)..], hertz(voice), RATE).0;
        Vec::from_iter((0..VOICES + 2).filter(|&voice| level(voice) < 1e-4))
    };
    for voice in 0..VOICES {
        let metres = if voice == FARTHEST { 30.0 } else { 5.0 };
        play(&mut handle, voice, metres);
    }
    assert_eq!(missing(), [VOICES, VOICES + 1]);
    play(&mut handle, VOICES, 5.0);
    assert_eq!(missing(), [FARTHEST, VOICES + 1]);
    play(&mut handle, VOICES + 1, 60.0);
    assert_eq!(missing(), [FARTHEST, VOICES + 1]);
}

#[test]
fn two_hundred_explosions_stay_within_full_scale_and_end_in_silence() {
    let (mut handle, mut mixer) = connect();
    let burst = noise(0.5);
    let fading = burst.samples.iter().enumerate();
    let explosion = mono(RATE, fading.map(|(i, s)| 2.0 * s / (1.0 + i as f32 / 2e3)));
    for _ in 0..200 {
        handle.play(&explosion, Bus::World, ahead(1.0));
    }
    for channel in render(&mut mixer, 6.0) {
        assert!(channel.iter().all(|sample| sample.abs() <= 1.0));
        assert!(peak(&channel) > 0.8);
        assert!(channel[frames(5.5)..].iter().all(|&sample| sample == 0.0));
    }
    handle.flush();
    assert!(handle.is_idle());
}

#[test]
fn the_limiter_turns_a_loud_tone_down_without_distorting_it() {
    let cue = Cue {
        gain: 20.0,
        ..dry(Cue::default())
    };
    let [left, _] = hear(&tone(60.0, RATE, 1.0), cue, 0.6);
    let (amplitude, rest) = fit_tone(&left[frames(0.1)..], 60.0, RATE);
    // Clipping it would leave 0.35.
    assert!(amplitude > 0.9 && rest < 0.01, "{amplitude} and {rest}");
}

#[test]
fn a_pause_holds_the_world_and_spares_the_interface() {
    let (mut handle, mut mixer) = connect();
    handle.play(&tone(500.0, RATE, 0.5), Bus::World, dry(Cue::default()));
    render(&mut mixer, 0.05);
    handle.set_paused(true);
    handle.play(&tone(700.0, RATE, 1.0), Bus::Interface, dry(Cue::default()));
    let [left, _] = render(&mut mixer, 1.0);
    let (amplitude, rest) = fit_tone(&left[frames(0.2)..frames(0.9)], 700.0, RATE);
    assert!(amplitude > 0.3 && rest < 1e-3);
    handle.set_paused(false);
    let [left, _] = render(&mut mixer, 0.2);
    assert!(fit_tone(&left[frames(0.1)..], 500.0, RATE).0 > 0.3);
}

#[test]
fn each_volume_scales_its_own_bus() {
    let (mut handle, mut mixer) = connect();
    handle.set_gains(Gains {
        master: 0.5,
        effects: 0.4,
        music: 0.2,
    });
    let buses = [
        (Bus::World, 300.0, 0.2),
        (Bus::Interface, 500.0, 0.2),
        (Bus::Music, 700.0, 0.1),
    ];
    for (bus, hertz, _) in buses {
        handle.play(&tone(hertz, RATE, 1.0), bus, dry(Cue::default()));
    }
    let [left, _] = render(&mut mixer, 0.2);
    for (_, hertz, gain) in buses {
        let amplitude = fit_tone(&left[frames(0.1)..], hertz, RATE).0;
        assert!((amplitude / (0.5 / 2_f32.sqrt()) - gain).abs() < 0.002);
    }
}

#[test]
fn mixing_neither_allocates_nor_frees() {
    let (mut handle, mut mixer) = connect();
    let mut sounds = Vec::new();
    for round in 0..12 {
        // The mixer holds the only copy of each, as it does after a pack has been swapped.
        for index in 0..100 {
            let sound = tone(400.0, [8_000, 96_000][index % 2], 0.01 * (index % 9) as f32);
            sounds.push(Arc::downgrade(&sound));
            let voice = match index % 10 {
                0 => handle.repeat(&sound, Bus::Music, Cue::default(), 0.1),
                _ => handle.play(&sound, Bus::World, ahead(index as f32)),
            };
            handle.change(voice, ahead((round * index % 50) as f32));
        }
        handle.listen(Listener::new(Vec3::X * round as f32, 1.0, 0.0));
        handle.set_decay(0.5 + round as f32);
        handle.set_paused(round % 4 == 2);
        if round % 3 == 2 {
            handle.stop_bus(Bus::Music, 0.0);
        }
        let seconds = if round == 11 { 0.3 } else { 0.02 };
        let mix = || (0..frames(seconds)).for_each(|_| _ = mixer.next_frame());
        assert_eq!(allocations::count(mix), 0);
    }
    handle.flush();
    assert!(sounds.iter().all(|sound| sound.strong_count() == 0));
}

#[test]
fn a_stalled_mixer_still_learns_that_a_loop_has_stopped() {
    let (mut handle, mut mixer) = connect();
    let sound = tone(400.0, RATE, 0.01);
    let voice = handle.repeat(&sound, Bus::World, dry(Cue::default()), 0.0);
    render(&mut mixer, 0.05);
    for _ in 0..5000 {
        handle.play(&sound, Bus::World, dry(ahead(3.0)));
        handle.set_decay(1.0);
    }
    handle.stop(voice, 0.0);
    for _ in 0..10 {
        render(&mut mixer, 0.01);
        handle.flush();
    }
    assert!(handle.is_idle());
}
