//! Network games between whole apps. Their network is in memory, and its clock moves only in `run`.

use std::collections::BTreeSet;
use std::fs;
use std::time::{Duration, Instant};

use super::*;
use crate::app::Next;
use crate::app::screens::online::OnlineMenu;
use crate::net::{self, Online, Relay};
use crate::platform::clipboard;
use crate::platform::input::Direction::{Down, Right, Up};
use crate::platform::input::PadButton::{DPad, East, RightBumper, South};

const HOST: usize = 0;
const GUEST: usize = 1;

/// Apps that run side by side, the host's first, and people who only sit in the lobby.
struct Party {
    apps: Vec<TestApp>,
    extras: Vec<(Online, TempDir)>,
    code: String,
}

/// Only the host has it. It is small and bare, and so quick to light.
const ROOM: &str = "den";

/// With no title under it, whose match of bots would only take time.
fn at_online_menu(name: &str, home: TempDir, packs: &[String]) -> TestApp {
    let mut game = TestApp::with(home, packs, |context| Box::new(OnlineMenu::new(context)));
    name.clone_into(&mut game.app.context.settings.name);
    game
}

/// Quits, and starts again with the same files.
fn back_at_online_menu(mut game: TestApp) -> TestApp {
    let name = game.app.context.settings.name.clone();
    game.app.go(Next::Quit);
    drop(game.app);
    at_online_menu(&name, game.home, &[])
}

impl TestApp {
    fn type_text(&mut self, text: &str) {
        self.send(&Vec::from_iter(text.chars().map(InputEvent::Text)));
    }
}

impl Party {
    fn hosted_by(host: TestApp, row: &str) -> Self {
        let mut party = Self {
            apps: vec![host],
            extras: Vec::new(),
            code: String::new(),
        };
        party.choose(HOST, row);
        party.until_true(HOST, |host| !host.shows("HOSTING"));
        party.apps[HOST].expect("Code copied");
        party.code = clipboard::text();
        party
    }

    fn of_one() -> Self {
        let home = TempDir::new().unwrap();
        let pack = home.path().join("pack");
        fs::create_dir_all(pack.join("rooms")).unwrap();
        let room = "title = \"Den\"\nsize = [31, 9, 24]\nblocks.count = 0";
        fs::write(pack.join(format!("rooms/{ROOM}.toml")), room).unwrap();
        let host = at_online_menu("Ada", home, &[pack.display().to_string()]);
        let mut party = Self::hosted_by(host, "Host a game");
        let rooms = party.apps[HOST].app.context.assets.room_names();
        let place = |name| rooms.iter().position(|room| room == name).unwrap();
        let steps = (place(ROOM) + rooms.len() - place("hall")) % rooms.len();
        party.apps[HOST].press(&format!("Down Down Down {} Home", "Right ".repeat(steps)));
        party.apps[HOST].expect("|Den|");
        party
    }

    fn of_two() -> Self {
        let mut party = Self::of_one();
        party.join("Bob");
        party
    }

    /// With the code as a chat program passes it on.
    fn paste_code(&mut self, name: &str) -> usize {
        let mut guest = at_online_menu(name, TempDir::new().unwrap(), &[]);
        clipboard::set_text(&format!(" \"{}\"\r\n", self.code)).unwrap();
        guest.send(&[InputEvent::Paste]);
        self.apps.push(guest);
        self.apps.len() - 1
    }

    fn join(&mut self, name: &str) {
        let guest = self.paste_code(name);
        self.until(guest, "Hosted by Ada");
        self.until(HOST, name);
    }

    fn add_extra(&mut self, name: &str) {
        let profile = net::Profile {
            name: name.to_owned(),
            ..Default::default()
        };
        let (home, invite) = (TempDir::new().unwrap(), self.code.parse().unwrap());
        let online = Online::join(home.path(), &Relay::None, profile, invite, false).unwrap();
        self.extras.push((online, home));
    }

    /// The deadline only ends a test that would hang.
    #[track_caller]
    fn until_true(&mut self, who: usize, mut is_so: impl FnMut(&mut TestApp) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(300);
        while !is_so(&mut self.apps[who]) {
            assert!(
                Instant::now() < deadline,
                "gave up at {:?}",
                self.apps[who].text()
            );
            self.run(0.1);
        }
    }

    #[track_caller]
    fn until(&mut self, who: usize, words: &str) {
        self.until_true(who, |app| app.shows(words));
    }

    fn run(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME_SECONDS) as u32 {
            self.apps.iter_mut().for_each(|app| app.send(&[]));
            self.extras.iter_mut().for_each(|(online, _)| online.poll());
            net::memory::advance_clock(FRAME_SECONDS);
        }
    }

    /// Waits for a result or the shop, and until it listens.
    #[track_caller]
    fn choose(&mut self, who: usize, words: &str) {
        self.until(who, words);
        self.run(0.6);
        self.apps[who].click(words);
    }

    fn start(&mut self) {
        self.apps[HOST].click("Start");
        for who in 0..self.apps.len() {
            self.until_true(who, |app| app.app.recording().is_some());
        }
    }

    fn choose_tournament(&mut self) {
        self.apps[HOST].click("Mode");
        self.apps[HOST].click("Tour");
        self.until(GUEST, "Tournament");
    }

    /// In a Tournament a tank survives this, wherever it stands.
    fn end_hosts_turn(&mut self) {
        self.until(HOST, "Ada: your turn");
        self.apps[HOST].shoot_self();
        self.until(GUEST, "Bob: your turn");
    }
}

#[test]
fn two_apps_play_a_match_and_go_back_to_the_lobby() {
    let mut party = Party::of_two();
    party.apps[GUEST].expect("Your packs lack this room");
    party.apps[GUEST].press("Enter");
    party.until(HOST, "Everyone is ready");
    // Standing up and sitting down again gives the guest the first turn.
    for row in ["Ada", "Watch instead", "Ada", "Take a tank"] {
        party.apps[HOST].click(row);
    }
    party.start();
    party.until(GUEST, " ms|");
    // Were the host killed now, it could host the match again.
    party.until(GUEST, "Bob: your turn");
    assert_eq!(party.apps[HOST].app.context.storage.unfinished().len(), 1);

    // The host's menu stops nothing.
    party.apps[HOST].press("Esc");
    party.apps[HOST].expect("End the match");
    party.until(GUEST, "Bob: your turn");

    // The guest's own aim shows before the host has had a frame in which to hear of it.
    party.apps[GUEST].press(&"W ".repeat(110));
    party.apps[GUEST].expect("|90|");
    party.apps[GUEST].shoot_self();
    party.until(GUEST, "ADA WINS");
    party.apps[HOST].press("Esc");
    party.until(HOST, "ADA WINS");
    let [host, guest] = [HOST, GUEST].map(|who| party.apps[who].recorded_world().hash());
    assert_eq!(host, guest);
    assert!(!party.apps[GUEST].shows("Rematch"));
    layouts::check(&mut party.apps[GUEST]);

    party.choose(HOST, "Back to the lobby");
    party.run(1.0);
    party.apps[GUEST].expect("ADA WINS");
    party.choose(GUEST, "Back to the lobby");
    party.until(GUEST, "I am ready");
    let storage = &mut party.apps[GUEST].app.context.storage;
    assert_eq!(
        (storage.recent_replays().len(), storage.unfinished().len()),
        (1, 0)
    );
    party.start();
    // The first shot has gone round.
    party.until(HOST, "Ada: your turn");
    party.until(GUEST, " ms|");

    let guest = &mut party.apps[GUEST];
    layouts::check(guest);
    assert_eq!(guest.recorded_world().level.size.x, 31.0);
    guest.app.draw(&mut guest.frame);
    let shades = BTreeSet::from_iter(&guest.frame.pixels).len();
    assert!(shades > 200, "the host's room is drawn in {shades} colours");
}

#[test]
fn chat_is_plain_text_and_its_keys_do_not_aim() {
    let mut party = Party::of_two();
    party.start();
    party.until(HOST, "Ada: your turn");
    let before = party.apps[HOST].recorded_world().tanks[0].aim;
    let host = &mut party.apps[HOST];
    host.send(&[
        InputEvent::KeyDown("C".parse().unwrap()),
        InputEvent::Text('c'),
    ]);
    host.press("W A Space M");
    host.type_text("[Esc] wa\u{1b}it");
    host.press("Enter");
    party.until(GUEST, "Ada:|[Esc] wait|");
    let tank = &party.apps[HOST].recorded_world().tanks[0];
    assert_eq!((tank.aim, tank.shots_fired), (before, 0));
    assert!(!party.apps[HOST].app.context.settings.muted);
    party.apps[HOST].press("C");
    layouts::check(&mut party.apps[HOST]);
}

#[test]
fn everyone_shops_at_once_and_sees_who_is_waited_for() {
    let mut party = Party::of_two();
    party.choose_tournament();
    party.apps[HOST].click("Turn timer");
    party.apps[HOST].press("Left Left");
    party.until(GUEST, "120 s");
    party.start();
    while !party.apps[HOST].shows("WINS ROUND 1") {
        for app in &mut party.apps {
            if app.shows("your turn") {
                app.expect("|Chat |");
                app.shoot_self();
            }
        }
        party.run(1.0);
    }
    party.choose(HOST, "To the shop");
    party.choose(GUEST, "To the shop");
    party.choose(GUEST, "On to round 2 of 3");
    party.until(GUEST, "Shopping|Ada|Ready ✓|Bob|");
    party.apps[HOST].expect("Ada is shopping");
    party.choose(HOST, "On to round 2 of 3");
    party.until(GUEST, "Round 2 of 3");
}

#[test]
fn a_guest_drives_in_the_dungeon_and_a_latecomer_watches() {
    let mut party = Party::of_two();
    party.apps[HOST].click("Mode");
    party.apps[HOST].press("Right");
    party.until(GUEST, "Dungeon");
    party.start();
    let before = party.apps[HOST].recorded_world().tanks;
    party.apps[GUEST].send(&[
        InputEvent::FocusLost,
        InputEvent::KeyDown("W".parse().unwrap()),
    ]);
    party.until_true(HOST, |host| {
        host.recorded_world().tanks[1]
            .position
            .distance(before[1].position)
            > 1.0
    });
    assert_eq!(
        party.apps[HOST].recorded_world().tanks[0].steering,
        Vec2::ZERO
    );
    let watcher = party.paste_code("Cy");
    party.until(watcher, "You are watching");
    assert!(!party.apps[watcher].shows("PAUSED"));
    layouts::check(&mut party.apps[watcher]);
}

#[test]
fn a_bot_covers_for_a_guest_until_they_rejoin() {
    let mut party = Party::of_two();
    party.choose_tournament();
    party.start();
    let guest = back_at_online_menu(party.apps.pop().unwrap());
    party.until(HOST, "A bot covers for Bob");
    party.apps.push(guest);
    party.apps[GUEST].click("Rejoin the last game");
    party.until_true(HOST, |host| !host.shows("A bot covers for Bob"));
    party.end_hosts_turn();
}

#[test]
fn a_saved_match_is_hosted_again_with_its_code_and_seats() {
    let mut party = Party::of_two();
    party.choose_tournament();
    party.start();
    party.end_hosts_turn();
    let host = back_at_online_menu(party.apps.remove(HOST));
    party.until(0, "THE HOST HAS LEFT");
    layouts::check(&mut party.apps[0]);

    let mut again = Party::hosted_by(host, "Host again: Tournament, den");
    assert_eq!(again.code, party.code);
    again.apps.append(&mut party.apps);
    again.choose(GUEST, "Try again");
    again.until(GUEST, "Bob: your turn");
}

#[test]
fn the_host_mutes_and_kicks() {
    let mut party = Party::of_two();
    party.apps[HOST].click("Bob");
    layouts::check(&mut party.apps[HOST]);
    party.apps[HOST].click("Muted");
    party.until(GUEST, "|Muted|");
    party.apps[GUEST].click("Chat");
    party.apps[GUEST].click("Nice shot!");
    party.run(2.0);
    party.apps[HOST].click("Kick");
    party.until(GUEST, "NOT CONNECTED");
    layouts::check(&mut party.apps[GUEST]);
    party.until(HOST, "TANKS 1/8");
    assert!(!party.apps[HOST].shows("Nice shot!"));
}

#[test]
fn a_gamepad_adds_a_bot_chats_and_starts() {
    let mut party = Party::of_one();
    let host = &mut party.apps[HOST];
    for buttons in [
        &[DPad(Right), DPad(Down), South][..],
        &[DPad(Up), South],
        &[DPad(Right)],
        &[East, East],
    ] {
        host.tap(buttons);
    }
    host.expect("Ace bot");
    host.tap(&[DPad(Up), DPad(Up), South]);
    host.tap(&[RightBumper, South]);
    party.until(HOST, "Ada:|Ready|");
    party.apps[HOST].tap(&[DPad(Down), DPad(Down), South]);
    party.until(HOST, "Ada: your turn");
}

#[test]
fn a_lobby_of_sixteen_fits() {
    let mut party = Party::of_one();
    party.apps[HOST].click("Mode");
    for number in 2..=16 {
        party.add_extra(&format!("Guest {number}"));
        party.until(HOST, &format!("|Guest {number}|"));
    }
    party.until_true(HOST, |host| {
        (2..=16).all(|number| host.shows(&format!("|Guest {number}|")))
    });
    let host = &mut party.apps[HOST];
    host.expect("TANKS 8/8");
    layouts::check(host);
    host.click("Chat");
    layouts::check(host);
    host.press("Esc");
    host.click("Invite");
    layouts::check(host);
}

#[test]
fn what_is_not_a_code_or_a_relay_is_explained() {
    let mut game = TestApp::at_menu();
    game.click("Online");
    layouts::check(&mut game);
    for (pasted, complaint) in [
        ("", "The clipboard is empty"),
        ("see you at 8", "The clipboard: "),
    ] {
        clipboard::set_text(pasted).unwrap();
        game.click("Join with a code");
        game.expect(complaint);
        layouts::check(&mut game);
        game.press("Esc");
    }
    game.click("Relay");
    assert_eq!(game.app.context.settings.relay, "none");
    game.press("Right Down Enter");
    game.type_text("not an address");
    game.press("Enter");
    assert_eq!(game.app.context.settings.relay, "none");
    game.type_text("https://relay.example.org");
    game.press("Enter");
    assert_eq!(game.app.context.settings.relay, "https://relay.example.org");

    // A slip in the file must not mean the public relays.
    "nnoe".clone_into(&mut game.app.context.settings.relay);
    game.click("Host a game");
    let lines = game.lines_and_notices();
    assert!(
        lines
            .iter()
            .any(|(line, _)| line.contains("The Relay setting")),
        "{lines:?}"
    );
    game.expect("Host a game");
}
