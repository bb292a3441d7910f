//! GIFs, read back by the `gif` crate's decoder, and the choice of shot.

use super::palette::channels;
use super::*;
use crate::fixtures::{duel, played, world};
use crate::sim::{Controller, Event, Mode, Skill};
use crate::ui::color;

/// Each frame as a viewer would show it.
fn decoded(bytes: &[u8]) -> Vec<Vec<u32>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let (mut decoder, mut frames) = (options.read_info(bytes).unwrap(), Vec::new());
    let mut shown = vec![0; usize::from(decoder.width()) * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (pixel, rgba) in shown.iter_mut().zip(frame.buffer.chunks(4)) {
            if rgba[3] != 0 {
                *pixel = color::from_rgb([rgba[0], rgba[1], rgba[2]]);
            }
        }
        frames.push(shown.clone());
    }
    frames
}

#[test]
fn a_slow_fade_comes_back_with_no_pixel_left_behind() {
    let frames: Vec<Frame> = (0..40)
        .map(|step| {
            let mut frame = Frame::new(64, 2);
            let pixel = |x: u32| color::from_rgb([(x % 64 * 4) as u8, step * 2, 30]);
            frame.pixels = (0..128).map(pixel).collect();
            frame
        })
        .collect();
    let mut encoder = Encoder::new(64, 2).unwrap();
    encoder.add_clip(&frames, 4, 4).unwrap();
    let shown = decoded(&encoder.finish().unwrap());
    assert_eq!(shown.len(), frames.len());
    let wanted = frames.iter().flat_map(|frame| &frame.pixels);
    for (wanted, shown) in wanted.zip(shown.iter().flatten()) {
        assert!((channels(*wanted) - channels(*shown)).abs().max_element() <= 24);
    }
}

#[test]
fn the_deciding_shot_is_the_last_that_destroyed_a_tank() {
    let start = world(Mode::Classic, &[Controller::Bot(Skill::Gunner); 4], 1);
    let one_gone = played(start.clone(), |world| world.living_tanks().count() < 4).world;
    // One more turn, so that the last shot is not simply the last that was fired.
    let recording = played(start, |world| world.turn > one_gone.turn + 1).recording;
    let mut playback = Playback::new(recording).unwrap();
    let shot = FilmedShot::find(playback.clone(), None).unwrap();
    let (mut events, mut last_kill) = (Vec::new(), None);
    while playback.step(&mut events).unwrap() {
        if (events.drain(..)).any(|event| matches!(event, Event::TankDestroyed { .. })) {
            last_kill = Some((playback.world().turn, playback.world().active_tank));
        }
    }
    let world = shot.start.world();
    assert_eq!(Some((world.turn, world.active_tank)), last_kill);
    assert!(shot.caption.contains("destroys"));
}

#[test]
fn a_film_moves_and_reports_its_progress_to_the_end() {
    let options = GifOptions {
        turn: None,
        size: (96, 54),
        flashes: true,
    };
    let (mut assets, mut renderer) = (Assets::base(), Renderer::new(1));
    let mut shares = Vec::new();
    let mut film = |recording| {
        gif(recording, options, &mut assets, &mut renderer, |share| {
            shares.push(share);
        })
    };
    let refusal = film(duel(1, 0).recording).unwrap_err();
    assert_eq!(refusal.to_string(), "no shot has been fired");
    let mut frames = decoded(&film(duel(1, 1).recording).unwrap());
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));
    assert_eq!(frames.len() + 1, shares.len());
    frames.dedup();
    assert!(frames.len() > shares.len() / 2);
}
