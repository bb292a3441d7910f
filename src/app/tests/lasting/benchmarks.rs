//! Long sittings. The memory is the whole process's, so run them with `--test-threads 1`.

use std::time::{Duration, Instant};

use super::*;
use crate::app::fresh_seed;

#[test]
#[ignore = "a benchmark"]
fn five_minutes_of_random_input_break_nothing() {
    const ACTS_A_VISIT: usize = 300;
    let (started, mut failures, mut rounds) = (Instant::now(), Vec::new(), 0);
    while started.elapsed() < Duration::from_secs(300) {
        rounds += 1;
        // Each run tries new input. A failure names its seed.
        failures.extend(endurance::visit_every_screen(fresh_seed(), ACTS_A_VISIT));
    }
    let visits = rounds * endurance::ROUTES.len();
    println!("{} acts in {visits} visits", visits * ACTS_A_VISIT);
    assert!(failures.is_empty(), "{failures:#?}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "a benchmark"]
fn an_hour_of_bots_and_pack_swaps_keeps_memory_flat() {
    const MINUTES: usize = 60;
    const MAX_GROWTH_MIB: f64 = 16.0;
    let resident_mib = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS"));
        let kibibytes = line.unwrap().split_whitespace().nth(1).unwrap();
        kibibytes.parse::<f64>().unwrap() / 1024.0
    };
    let mut game = TestApp::at_menu();
    game.frame.resize(160, 90);
    let mut readings = Vec::new();
    for minute in 0..MINUTES {
        // Every ten minutes are alike in what they load, so they can be compared.
        let (mode, players) = match minute % 10 {
            0..6 => (Mode::Tournament, &[ACE, GUNNER, GUNNER, ROOKIE][..]),
            6..8 => (Mode::Dungeon, &[ACE][..]),
            _ => (Mode::Classic, &[ROOKIE; 8][..]),
        };
        for second in 0..60 {
            let is_due = second == 0 && [0, 6, 8].contains(&(minute % 10));
            if is_due || game.app.screens.len() > 1 {
                game.play(world(mode, players, (minute * 60 + second) as u64));
            }
            if second % 30 == 15 {
                game.press("F2");
            }
            game.wait(1.0);
            game.look();
        }
        readings.push(resident_mib());
    }
    assert_eq!(game.app.context.assets_version as usize, 2 * MINUTES);
    let peak = |minutes: &[f64]| minutes.iter().copied().fold(0.0, f64::max);
    let peaks: Vec<f64> = readings.chunks(10).map(peak).collect();
    println!("most MiB resident in each ten minutes: {peaks:.1?}");
    assert!(peaks[5] - peaks[1] < MAX_GROWTH_MIB, "{peaks:?}");
}
