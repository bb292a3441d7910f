//! The campaign as a player meets it. A pack brings a short one, whose matches one level shot wins.

use std::fs;

use super::layouts::check;
use super::*;

const CAMPAIGN: &str = "title = 'Trial'\nending = 'That is all.'\n\
                        unlocks = [{ medals = 2, gives.room = 'den' }, { medals = 8, gives.look = 'tiger' }]\n\
                        [[chapters]]\ntitle = 'Only'\nmatches = ['one', 'two', 'three']";

fn write_pack(folder: &std::path::Path) -> String {
    let write = |path: &str, text: &str| {
        let path = folder.join("trial").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("campaigns/trial.toml", CAMPAIGN);
    write("rooms/den.toml", "title = 'Den'\nsize = [30, 10, 30]");
    for name in ["one", "two", "three"] {
        let design = format!(
            "title = 'Match {name}'\nbriefing = 'Brief {name}.'\nshots = 2\nmedals = [{{ shots = 1 }}, {{ cause = 'crush' }}]\n\
             player = {{ at = [0, 12], facing = 0 }}\n\
             tanks = [{{ at = [0, -4], life = 1, rival = 'dobbs', skill = 'target', says = 'Hello.' }}]"
        );
        write(&format!("matches/{name}.toml"), &design);
    }
    folder.join("trial").to_string_lossy().into()
}

impl TestApp {
    fn with_trial(home: TempDir) -> Self {
        let pack = write_pack(home.path());
        let mut game = Self::with(home, &[pack], |_| Box::new(Title::default()));
        game.app.context.settings.kill_replay = false;
        game
    }

    fn relaunch_trial(mut self) -> Self {
        self.app.go(crate::app::Next::Quit);
        drop(self.app);
        Self::with_trial(self.home)
    }

    /// Level, at full power, and so many degrees to the left.
    fn fire_level(&mut self, turn: usize) {
        self.press(&format!(
            "{} {} {} Space",
            "S ".repeat(45),
            "R ".repeat(75),
            "A ".repeat(turn)
        ));
    }

    fn win(&mut self) {
        self.fire_level(0);
        self.wait_for("VICTORY");
    }
}

#[test]
fn play_leads_through_the_matches_to_the_ending_and_keeps_the_medals() {
    let mut game = TestApp::with_trial(TempDir::new().unwrap());
    game.press("Enter");
    game.wait(1.0);
    for words in [
        "Brief one.",
        "Hello.",
        "Destroy Dobbs",
        "Win in 1 shot",
        "2 shots left",
    ] {
        game.expect(words);
    }
    check(&mut game);
    game.win();
    game.expect("Unlocked: Den (room)");
    check(&mut game);

    let mut game = game.relaunch_trial();
    game.expect("match 2 of 3");
    game.expect("2/9");
    assert!(!game.shows("Continue"));
    game.press("Enter");
    game.win();
    game.expect("4 more medals unlock Tiger");
    game.press("Enter");
    game.expect("Brief three.");
    game.win();
    game.press("Enter");
    game.wait(1.0);
    game.expect("That is all.");
    game.expect("6 of 9 medals");
    check(&mut game);
}

#[test]
fn a_lost_match_starts_again_with_one_key_and_earns_nothing() {
    let mut game = TestApp::with_trial(TempDir::new().unwrap());
    game.press("Enter");
    game.fire_level(90);
    game.wait_for("1 shot left");
    game.wait_for("your turn");
    game.press("Space");
    game.wait_for("DEFEAT");
    check(&mut game);
    game.press("Space");
    game.wait(0.1);
    game.expect("2 shots left");
    assert!(game.app.context.progress.medals.is_empty());
}

#[test]
fn play_goes_on_with_an_unfinished_match_but_not_with_one_that_was_given_up() {
    let mut game = TestApp::with_trial(TempDir::new().unwrap());
    game.press("Enter");
    game.press("Space");
    game.wait_for("your turn");
    let mut game = game.relaunch_trial();
    game.click("Play");
    game.expect("1 shot left");
    game.press("Backspace");
    game.expect("2 shots left");
    assert!(!game.relaunch_trial().shows("Continue"));
}

#[test]
fn a_locked_room_shows_its_price_and_opens_once_that_is_paid() {
    let choose_den = |game: &mut TestApp| {
        game.open("Custom match");
        game.press("Down Down");
        for _ in game.app.context.assets.room_names() {
            if !game.shows("Den|") {
                game.press("Right");
            }
        }
    };
    let mut game = TestApp::with_trial(TempDir::new().unwrap());
    choose_den(&mut game);
    game.expect("2 medals");
    game.click("Start");
    assert!(!game.shows("your turn"));

    game.app
        .context
        .update_progress(|progress| progress.award_medals("one", [true, true, false]));
    let mut game = game.relaunch_trial();
    choose_den(&mut game);
    game.click("Start");
    game.expect("your turn");
}

#[test]
fn a_locked_tank_can_be_seen_but_not_taken() {
    let mut game = TestApp::at_menu();
    game.open("Name and colour");
    game.press("Down Down Right");
    game.expect("Locked.");
    check(&mut game);
    assert_eq!(game.app.context.settings.tank, "");

    let campaign = game.app.context.assets.first_campaign().unwrap();
    for name in campaign.matches() {
        game.app.context.progress.award_medals(name, [true; 3]);
    }
    game.press("Esc");
    game.click("Name and colour");
    game.press("Down Down Right Down Right");
    let settings = &game.app.context.settings;
    assert!(!settings.tank.is_empty() && !settings.look.is_empty());
}

#[test]
fn the_map_opens_two_matches_at_a_time_and_fits_every_bundled_one() {
    let mut game = TestApp::at_menu();
    game.open("Campaign map");
    game.press("Right Right Enter");
    game.expect("Win the matches before");
    game.press("Esc");

    let campaign = game.app.context.assets.first_campaign().unwrap();
    for name in campaign.matches() {
        game.app
            .context
            .progress
            .award_medals(name, [true, false, true]);
    }
    game.click("Campaign map");
    check(&mut game);
    game.frame.resize(800, 600);
    for name in campaign.matches() {
        let design = game.app.context.assets.campaign_match(name).unwrap();
        let text = game.text();
        assert!(
            text.contains(&design.title) && !text.contains('…'),
            "{text}"
        );
        game.press("Right");
    }
}

#[test]
fn advice_tells_how_to_bank_only_in_a_match_that_teaches() {
    for teaches in [true, false] {
        // By way of the west wall, a beam hits at 60 degrees. At 67 it goes on into the block.
        let layout = format!(
            "advice = {teaches}\nmedals = ['unhurt', 'no_misses']\ntanks = [{{ at = [0, -4] }}]\n\
             walls = [{{ material = 'stone', position = [0, 6, 4], size = [12, 12, 1] }}]\n\
             blocks = [{{ material = 'stone', at = [11, -4.4] }}]\n\
             player = {{ at = [0, 12], facing = 67, weapons = {{ shell = 0, prism = 9 }} }}"
        );
        let world = crate::fixtures::campaign_match(&layout, crate::sim::Controller::Human, 1);
        let mut game = TestApp::with(TempDir::new().unwrap(), &[], |context| {
            let session = crate::app::Session::unkept(crate::game::Game::new(world));
            Box::new(Battle::new(context, session, None))
        });
        game.fire_level(0);
        game.wait_for("your turn");
        game.wait(2.0);
        assert_eq!(game.shows("To bank it:"), teaches, "{}", game.text());
    }
}
