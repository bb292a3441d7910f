//! The dungeon's warnings and rewards. A warning must be known by ear in a fight, so each has the
//! same gesture in every pack, in the pack's own voice and register.

use crate::kit::Kit;
use crate::sources::{BAR, Shape, series, thump};
use crate::wave::{Pass, slide, wobble};

/// `pitch` of 1 suits a great hall of steel.
pub fn make(kit: &mut Kit, voice: Shape, pitch: f32) {
    kit.once("take_aim", |_| {
        // It climbs to the moment of the shot.
        let rise = slide(260.0 * pitch, 1040.0 * pitch, 0.5);
        let whine = voice.glide(0.5, rise).low(2200.0);
        whine
            .shape(|time| (0.3 + time) * wobble(time, 18.0, 0.6))
            .attack(0.02)
            .release(0.04)
    });
    kit.once("snort", |rng| {
        let growl = voice
            .glide(0.5, slide(60.0 * pitch, 120.0 * pitch, 0.5))
            .rough(rng, 35.0, 0.8);
        let breaths = series(2, 0.2, |_| {
            rng.hiss(0.25).band(700.0 * pitch, 1.5).attack(0.02)
        });
        (growl.low(900.0).swell().level(1.0) + breaths.level(0.8)).low(2500.0)
    });
    kit.once("fuse", |_| {
        series(4, 0.11, |along| {
            let beep = voice.tone(0.06, (1100.0 + 500.0 * along) * pitch);
            beep.low(3200.0).attack(0.004).release(0.01)
        })
    });
    kit.once("overheat", |rng| {
        let steam = rng
            .hiss(0.5)
            .sweep(Pass::Band, slide(3600.0, 1400.0, 0.3), 1.5);
        steam.attack(0.02).level(1.0) + thump(240.0 * pitch, 90.0, 0.1) * 0.6
    });
    kit.once("room_locked", |_| {
        let horn = |hertz: f32| {
            voice
                .tone(0.26, hertz * pitch)
                .low(1100.0)
                .attack(0.02)
                .release(0.08)
        };
        let alarm = horn(220.0) + horn(155.6).at(0.26);
        thump(120.0, 40.0, 0.5).drive(2.0).level(1.0) + alarm.level(0.7).at(0.08)
    });
    kit.once("upgrade", |_| {
        let chord = [392.0, 493.9, 587.3, 784.0];
        series(chord.len(), 0.06, |along| {
            let hertz = chord[(along * 3.99) as usize] * pitch;
            BAR.struck(hertz, 0.45).level(0.6) + voice.tone(0.3, hertz).decay().level(0.5)
        })
        .low(3000.0)
    });
}
