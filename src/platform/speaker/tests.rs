//! What the callback writes, for each kind of device.

use cpal::Sample;
use glam::Vec3;

use super::*;
use crate::allocations;
use crate::audio::tests::{fit_tone, tone};
use crate::audio::{Bus, Cue, Emitter};

/// Plays 1 kHz on the right through the real callback body, in callbacks of uneven sizes.
fn check_format<T: SizedSample + FromSample<f32> + Default>()
where
    f32: FromSample<T>,
{
    for (rate, channels) in [(44_100, 1), (48_000, 2), (96_000, 6)] {
        let (mut handle, receiver) = MixerHandle::new();
        let mut mixer = Mixer::new(receiver, DEFAULT_RATE);
        let cue = Cue {
            reverb: 0.0,
            emitter: Some(Emitter::at(Vec3::X * 2.0)),
            ..Cue::default()
        };
        handle.play(&tone(1000.0, 22_050, 1.0), Bus::World, cue);
        mixer.set_rate(rate);

        let mut samples = vec![T::default(); 6000 * channels];
        let mut rest = &mut samples[..];
        for frames in [1, 127, 441, 1024, 4407] {
            let part;
            (part, rest) = rest.split_at_mut(frames * channels);
            assert_eq!(allocations::count(|| fill(&mut mixer, part, channels)), 0);
        }

        let levels: Vec<f32> = (0..channels)
            .map(|channel| {
                let settled = samples[1000 * channels + channel..]
                    .iter()
                    .step_by(channels);
                let settled: Vec<f32> = settled.map(|&s| f32::from_sample(s)).collect();
                let (amplitude, rest) = fit_tone(&settled, 1000.0, rate);
                assert!(rest < 0.01, "{:?} at {rate} Hz leaves {rest}", T::FORMAT);
                amplitude
            })
            .collect();
        match levels[..] {
            [mono] => assert!((0.25..0.35).contains(&mono), "{mono}"),
            [left, right, ref others @ ..] => {
                assert!(right > 0.45 && left < 0.1, "{levels:?}");
                assert!(others.iter().all(|&level| level == 0.0), "{levels:?}");
            }
            [] => unreachable!(),
        }
    }
}

#[test]
fn every_format_rate_and_channel_count_carries_the_tone() {
    check_format::<f32>();
    check_format::<i16>();
    check_format::<cpal::I24>();
    check_format::<i32>();
    check_format::<u8>();
}

#[test]
fn a_dropped_callback_gives_the_mixer_back() {
    let (mixer_return, returned) = mpsc::sync_channel(1);
    drop(CallbackState {
        mixer: Some(Mixer::new(MixerHandle::new().1, 44_100)),
        mixer_return,
        was_called: Arc::default(),
    });
    assert_eq!(returned.try_recv().map(|mixer| mixer.rate()), Ok(44_100));
}
