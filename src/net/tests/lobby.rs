//! Who gets in, and what they may change.

use super::*;
use crate::net::limits;
use crate::net::link::Lane;
use crate::net::lobby::{Occupant, Request};
use crate::net::message::{ToGuest, decode, encode};

fn names(table: &Table) -> Vec<&str> {
    Vec::from_iter(
        table
            .host
            .lobby
            .places
            .iter()
            .map(|place| place.name.as_str()),
    )
}

fn ask(table: &mut Table, player: usize, request: Request) {
    table.players[player].guest.request(request);
    table.run(0.3);
}

#[test]
fn guests_take_places_with_names_and_colours_of_their_own() {
    let mut table = Table::open();
    let color = Some(table.host.lobby.places[0].color);
    table.join(
        1,
        Profile {
            color,
            ..named("Ada")
        },
    );
    table.join(2, named(" A\u{1b}d\u{202e}a\n"));
    table.join(3, named(""));
    table.watch(4);
    assert_eq!(names(&table), ["Host", "Ada", "Ada 2", "Player 4"]);
    let mut colors = Vec::from_iter(table.host.lobby.places.iter().map(|place| place.color));
    colors.sort();
    colors.dedup();
    assert_eq!(colors.len(), 4);
    assert!(
        table
            .players
            .iter()
            .all(|player| player.guest.lobby == table.host.lobby)
    );
}

#[test]
fn a_guest_changes_its_own_place_and_nothing_else() {
    let mut table = Table::open();
    let [ada, bo] = [1, 2].map(|key| table.join(key, named("")));
    let before = table.host.lobby.clone();
    for request in [
        Request::Team {
            place: 2,
            team: Some(1),
        },
        Request::Team {
            place: 99,
            team: Some(1),
        },
        Request::Color {
            place: 0,
            color: [1, 2, 3],
        },
        Request::Color {
            place: 1,
            color: before.places[2].color,
        },
        Request::Settings(Settings {
            wind: true,
            ..Settings::default()
        }),
        Request::AddPlace(Occupant::Open),
        Request::SetPlace {
            place: 1,
            occupant: Occupant::Computer(ROOKIE),
        },
        Request::RemovePlace(2),
        Request::Kick(table.id(bo)),
        Request::Mute(table.id(bo), true),
    ] {
        ask(&mut table, ada, request);
    }
    assert_eq!(table.host.lobby, before);
    ask(
        &mut table,
        ada,
        Request::Team {
            place: 1,
            team: Some(2),
        },
    );
    assert_eq!(table.players[bo].guest.lobby.places[1].team, Some(2));
}

#[test]
fn a_dungeon_keeps_its_two_places_for_people() {
    let mut table = Table::open();
    table
        .host
        .request(Request::AddPlace(Occupant::Computer(ROOKIE)));
    table.join(1, named("Ada"));
    table.host.request(Request::Settings(Settings {
        mode: Mode::Dungeon,
        ..Settings::default()
    }));
    let late = table.join(2, named("Bo"));
    assert_eq!(names(&table), ["Host", "Ada"]);
    assert_eq!(table.players[late].guest.status, Status::Connected);
    assert_eq!(table.host.lobby.setup(1).unwrap().players.len(), 2);
}

#[test]
fn a_wrong_secret_a_kicked_key_and_a_seventeenth_guest_are_refused() {
    let mut table = Table::open();
    let guesser = table.add(1, Guest::new(named(""), Some([0; 8]), false));
    let kicked = table.join(2, named("Pest"));
    table.host.request(Request::Kick(table.id(kicked)));
    let again = table.join(2, named("Not the pest"));
    assert_eq!(names(&table), ["Host"]);
    let last = (0..=limits::MAX_GUESTS as u8)
        .map(|key| table.join(10 + key, named("")))
        .last()
        .unwrap();
    assert_eq!(
        [guesser, kicked, again, last - 1, last].map(|player| table.refusal(player)),
        [
            Some(Refusal::WrongSecret),
            Some(Refusal::Kicked),
            Some(Refusal::Kicked),
            None,
            Some(Refusal::Full)
        ]
    );
    assert_eq!(
        (
            table.host.lobby.places.len(),
            table.host.lobby.members.len()
        ),
        (8, 17)
    );
}

#[test]
fn watchers_cannot_crowd_out_a_player_who_is_expected() {
    let mut table = Table::planned(Mode::Classic, &[ROOKIE, HUMAN], None);
    let last = (0..limits::MAX_GUESTS as u8)
        .map(|key| table.watch(10 + key))
        .last()
        .unwrap();
    assert_eq!(table.refusal(last), Some(Refusal::Full));
    table.join(1, named("Ada"));
    assert!(table.host.lobby.is_playing);
}

#[test]
fn with_no_secret_only_those_whom_the_host_accepts_come_in() {
    let mut table = Table::open();
    let knock = |table: &mut Table, key, name| table.add(key, Guest::new(named(name), None, false));
    let unlisted = knock(&mut table, 1, "Early");
    table.host.is_listed = true;
    let [ada, bo, ignored] =
        [(2, "Ada"), (3, "Bo"), (4, "Cy")].map(|(key, name)| knock(&mut table, key, name));
    table.run(20.0);
    assert_eq!(table.players[ada].guest.status, Status::Knocking);
    assert!(table.players[ada].guest.lobby.members.is_empty() && names(&table) == ["Host"]);

    let knocks = table.host.knocks();
    table.host.request(Request::Admit(knocks[0].id));
    table.host.request(Request::Refuse(knocks[1].id));
    table.run(limits::KNOCK_WAIT.as_secs_f32());
    assert_eq!(names(&table), ["Host", "Ada"]);
    for player in [unlisted, bo, ignored] {
        assert_eq!(table.refusal(player), Some(Refusal::NotAccepted));
    }
}

#[test]
fn chat_is_plain_short_slow_and_can_be_muted() {
    let mut table = Table::open();
    let [ada, bo] = [(1, "Ada"), (2, "Bo")].map(|(key, name)| table.join(key, named(name)));
    let heard = |table: &mut Table| {
        table.run(0.3);
        let lines = table.players[bo].guest.chat.take_lines().into_iter();
        Vec::from_iter(
            lines
                .filter(|line| line.name == "Ada")
                .map(|line| line.text),
        )
    };
    let say = |table: &mut Table, text: &str| {
        table.players[ada]
            .guest
            .request(Request::Say(text.to_owned()))
    };
    say(&mut table, "\u{1b}[2Jgood\r\nshot");
    say(&mut table, &"é".repeat(5000));
    (0..10).for_each(|_| say(&mut table, "spam"));
    assert_eq!(
        heard(&mut table),
        ["[2Jgood shot", &"é".repeat(200), "spam"]
    );

    table.run(5.0);
    table.host.request(Request::Mute(table.id(ada), true));
    say(&mut table, "hello?");
    assert!(heard(&mut table).is_empty());
    assert!(
        table.players[ada]
            .guest
            .chat
            .take_notices()
            .contains(&"The host has muted you".to_owned())
    );
}

#[test]
fn another_version_is_told_so_and_a_silent_caller_is_hung_up_on() {
    let mut host = Table::open().host;
    let (old, silent) = (LinkId(1), LinkId(2));
    for link in [old, silent] {
        host.receive(Duration::ZERO, Incoming::Opened(link, [1; 32]));
    }
    host.receive(
        Duration::ZERO,
        Incoming::Message(old, encode(&(0u8, "9.0", "whatever follows"))),
    );
    host.update(limits::GREETING_WAIT);
    let said = host.take_outgoing();
    let [
        Outgoing::Send(_, Lane::Stream, bytes),
        Outgoing::Close(first),
        Outgoing::Close(second),
    ] = &said[..]
    else {
        panic!("{said:?}");
    };
    assert!(matches!(
        decode(bytes),
        Some(ToGuest::Refused(Refusal::Version(_)))
    ));
    assert_eq!((&bytes[..2], *first, *second), (&[0, 0][..], old, silent));
}

#[test]
fn a_guest_who_cannot_reach_the_host_gives_up_with_the_cause() {
    let mut guest = Guest::new(named(""), Some(SECRET), false);
    for second in 0..=limits::CONNECT_WAIT.as_secs() {
        assert_eq!(guest.status, Status::Connecting);
        guest.update(Duration::from_secs(second));
        assert!(matches!(guest.take_outgoing()[..], [Outgoing::Dial]));
        guest.receive(
            Duration::from_secs(second),
            Incoming::DialFailed(Failure::HostNotNearby),
        );
    }
    assert_eq!(guest.status, Status::Failed(Failure::HostNotNearby));
}
