//! Distance, direction, cover and reverberation.

use super::*;

fn both(stereo: &[Vec<f32>; 2]) -> f32 {
    energy(&stereo[0]) + energy(&stereo[1])
}

/// The reverb alone: the sound with it, less the sound without.
fn tail(sound: &Arc<Sound>, decay_seconds: f32, seconds: f32) -> [Vec<f32>; 2] {
    let (mut handle, mut mixer) = connect();
    handle.set_decay(decay_seconds);
    handle.play(sound, Bus::World, ahead(2.0));
    let mut wet = render(&mut mixer, seconds);
    for (wet, direct) in wet.iter_mut().zip(hear(sound, dry(ahead(2.0)), seconds)) {
        (wet.iter_mut().zip(direct)).for_each(|(wet, direct)| *wet -= direct);
    }
    wet
}

fn click() -> Arc<Sound> {
    mono(RATE, [0.0, 0.0, 0.9].into_iter())
}

#[test]
fn each_step_away_is_quieter_duller_and_wetter() {
    let steps = [2.0, 10.0, 25.0, 60.0].map(|metres| {
        let heard = hear(&noise(0.05), ahead(metres), 1.5);
        let (direct, tail) = heard[0].split_at(frames(0.06));
        let wetness = decibels(energy(tail) / energy(direct));
        let centroid = centroid_hertz(&heard[0][..frames(0.4)]);
        (decibels(both(&heard)), centroid, wetness)
    });
    for pair in steps.windows(2) {
        let (near, far) = (pair[0], pair[1]);
        assert!(
            far.0 < near.0 && far.1 < near.1 && far.2 > near.2,
            "{steps:?}"
        );
    }
    let [first, .., last] = steps;
    assert!(first.0 - last.0 >= 12.0, "{steps:?}");
    assert!(last.1 <= first.1 / 2.0, "{steps:?}");
    assert!(last.2 - first.2 >= 10.0, "{steps:?}");
}

#[test]
fn the_cutoff_is_16_khz_close_by_and_2_khz_across_a_room() {
    for (metres, hertz) in [(2.0, 16_000.0), (45.0, 2_000.0)] {
        let level = |hertz| both(&hear(&tone(hertz, RATE, 0.2), dry(ahead(metres)), 0.2));
        let loss = decibels(level(100.0) / level(hertz));
        assert!((loss - 3.0).abs() < 0.5, "{loss} dB at {metres} m");
    }
}

#[test]
fn a_sound_is_louder_on_its_own_side_and_keeps_its_power() {
    let sound = tone(300.0, RATE, 0.1);
    let centred = both(&hear(&sound, dry(ahead(10.0)), 0.1));
    for bearing in [-90.0_f32, -30.0, 30.0, 90.0, 150.0] {
        let (sin, cos) = bearing.to_radians().sin_cos();
        let heard = hear(&sound, dry(at(Vec3::new(sin, 0.0, -cos) * 10.0)), 0.1);
        let lean = decibels(energy(&heard[1]) / energy(&heard[0])) * bearing.signum();
        assert!(lean >= 6.0, "{lean} dB at {bearing}");
        assert!(decibels(both(&heard) / centred).abs() < 0.1);
    }
}

#[test]
fn a_playing_sound_moves_when_the_listener_turns() {
    let (mut handle, mut mixer) = connect();
    handle.play(&noise(1.0), Bus::World, dry(ahead(5.0)));
    render(&mut mixer, 0.1);
    // Turning left puts what was ahead on the right.
    handle.listen(Listener::new(Vec3::ZERO, 90_f32.to_radians(), 0.0));
    render(&mut mixer, 0.05);
    let [left, right] = render(&mut mixer, 0.1);
    assert!(decibels(energy(&right) / energy(&left)) > 6.0);
}

#[test]
fn a_moving_sound_is_shifted_as_doppler_says() {
    // f c / (c + v): a source at a fifth of the speed of sound, coming, and at a quarter, going.
    for (receding, hertz) in [(-68.6, 1250.0), (85.75, 800.0)] {
        let mut cue = dry(ahead(2.0));
        cue.emitter.as_mut().unwrap().velocity = Vec3::NEG_Z * receding;
        let [left, _] = hear(&tone(1000.0, RATE, 1.0), cue, 0.4);
        let (amplitude, rest) = fit_tone(&left[frames(0.1)..], hertz, RATE);
        assert!(rest < amplitude / 100.0, "{amplitude} and {rest}");
    }
}

#[test]
fn cover_muffles() {
    let mut covered = dry(ahead(10.0));
    covered.emitter.as_mut().unwrap().occlusion = 1.0;
    let [open, covered] = [dry(ahead(10.0)), covered].map(|cue| hear(&noise(0.1), cue, 0.1));
    assert!(decibels(both(&open) / both(&covered)) > 6.0);
    assert!(centroid_hertz(&covered[0]) < centroid_hertz(&open[0]) / 2.0);
}

#[test]
fn the_decay_time_is_the_one_asked_for() {
    for asked in [0.3, 0.8, 1.8, 4.0] {
        // Schroeder's method: the energy still to come falls from -5 to -35 dB in half the time.
        let [left, _] = tail(&noise(0.02), asked, asked * 1.2);
        let total = energy(&left);
        let seconds_to = |drop: f32| {
            let mut to_come = 0.0;
            let frame = left.iter().rposition(|sample| {
                to_come += sample * sample;
                decibels(total / to_come) < drop
            });
            frame.unwrap() as f32 / RATE as f32
        };
        let measured = 2.0 * (seconds_to(35.0) - seconds_to(5.0));
        assert!(
            (measured / asked - 1.0).abs() < 0.1,
            "{measured} s for {asked} s"
        );
    }
}

#[test]
fn the_tail_is_dense_and_wide() {
    let [left, right] = tail(&click(), 1.8, 0.6);
    // In Gaussian noise 31.7% of samples lie beyond one deviation; between sparse echoes few do.
    for window in left[frames(0.06)..].chunks_exact(frames(0.02)) {
        let deviation = (energy(window) / window.len() as f32).sqrt();
        let beyond = window.iter().filter(|s| s.abs() > deviation).count();
        assert!(beyond as f32 / window.len() as f32 > 0.25, "{beyond}");
    }
    let product: f32 = left.iter().zip(&right).map(|(l, r)| l * r).sum();
    let correlation = product / (energy(&left) * energy(&right)).sqrt();
    assert!(correlation.abs() < 0.15, "{correlation}");
    assert!(decibels(energy(&left) / energy(&right)).abs() < 1.0);
}

#[test]
fn no_tone_rings_out_of_the_tail() {
    let [left, _] = tail(&click(), 1.8, 1.3);
    let late = &left[frames(0.3)..];
    let powers: Vec<f64> = (300..1800).map(|hz| power_at(late, hz.into())).collect();
    let mean = powers.iter().sum::<f64>() / powers.len() as f64;
    let strongest = powers.iter().fold(0.0, |a, &b| b.max(a));
    // Of 1,500 bands of pure noise the strongest is about 9 dB above the mean.
    let prominence = decibels((strongest / mean) as f32);
    assert!(prominence < 13.0, "{prominence} dB");
}
