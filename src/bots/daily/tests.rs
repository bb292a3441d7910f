//! `bankshot bench daily` checks a whole year.

use jiff::civil::date;

use super::*;
use crate::assets::Assets;

#[test]
fn a_name_gives_back_its_date() {
    let leap_day = date(2028, 2, 29);
    assert_eq!(date_in(&name_of(leap_day)), Some(leap_day));
    assert_eq!(date_in("04_bank_shot"), None);
    let rules = Assets::base().rules().unwrap();
    assert!(
        world(leap_day, &rules, Controller::Human)
            .unwrap()
            .solution_wins()
    );
}
