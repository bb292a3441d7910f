//! `bankshot bench daily` checks a whole year.

use glam::Vec3Swizzles;
use jiff::civil::date;

use super::*;
use crate::assets::{Assets, Code};
use crate::sim::{Aim, Trial, Weapon, yaw_of};

#[test]
fn a_name_gives_back_its_date() {
    let leap_day = date(2028, 2, 29);
    assert_eq!(date_in(&name_of(leap_day)), Some(leap_day));
    assert_eq!(date_in("04_bank_shot"), None);
}

#[test]
fn each_idea_gives_its_pinned_puzzle_which_the_proof_wins_and_no_lob_does() {
    let rules = Assets::base().rules().unwrap();
    let samples = crate::fixtures::sample_path("daily");
    for day in (1..=IDEAS.len() as i8).map(|day| date(2027, 1, day)) {
        let world = world(day, &rules, Controller::Human).unwrap();
        let pinned = Code::in_file(&samples.join(format!("{day}.txt"))).unwrap();
        assert_eq!(
            world.setup.puzzle.as_ref().unwrap().1,
            pinned.puzzle().unwrap(),
            "{day}"
        );
        assert!(world.solution_wins(), "{day}");

        let yaw = yaw_of((world.tanks[1].position - world.tanks[0].position).xz());
        for power in (10..=100).step_by(5).map(|power| power as f32) {
            let lob = Trial::played(&world, 0, Weapon::SHELL, Aim::new(45.0, yaw, power));
            assert!(
                lob.world.enemies_of(0).next().is_some(),
                "{day}: power {power}"
            );
        }
    }
}
