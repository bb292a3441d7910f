//! Who gets in, and what they may change.

use super::*;
use crate::net::limits;
use crate::net::link::Lane;
use crate::net::lobby::{Occupant, Request};
use crate::net::message::{ToGuest, decode, encode};

fn names(net: &Testbed) -> Vec<&str> {
    Vec::from_iter(
        net.host
            .lobby
            .places
            .iter()
            .map(|place| place.name.as_str()),
    )
}

fn ask(net: &mut Testbed, player: usize, request: Request) {
    net.players[player].guest.request(request);
    net.run(0.3);
}

#[test]
fn guests_take_places_with_names_and_colours_of_their_own() {
    let mut net = Testbed::open();
    let color = Some(net.host.lobby.places[0].color);
    net.join(
        1,
        Profile {
            color,
            ..named("Ada")
        },
    );
    net.join(2, named(" A\u{1b}d\u{202e}a\n"));
    net.join(3, named(""));
    net.watch(4);
    assert_eq!(names(&net), ["Host", "Ada", "Ada 2", "Player 4"]);
    let mut colors = Vec::from_iter(net.host.lobby.places.iter().map(|place| place.color));
    colors.sort();
    colors.dedup();
    assert_eq!(colors.len(), 4);
    assert!(
        net.players
            .iter()
            .all(|player| player.guest.lobby == net.host.lobby)
    );
}

#[test]
fn a_guest_changes_its_own_place_and_nothing_else() {
    let mut net = Testbed::open();
    let [ada, bo] = [1, 2].map(|key| net.join(key, named("")));
    let before = net.host.lobby.clone();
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
        Request::Kick(net.id(bo)),
        Request::Mute(net.id(bo), true),
    ] {
        ask(&mut net, ada, request);
    }
    assert_eq!(net.host.lobby, before);
    ask(
        &mut net,
        ada,
        Request::Team {
            place: 1,
            team: Some(2),
        },
    );
    assert_eq!(net.players[bo].guest.lobby.places[1].team, Some(2));
}

#[test]
fn a_dungeon_keeps_its_two_places_for_people() {
    let mut net = Testbed::open();
    net.host
        .request(Request::AddPlace(Occupant::Computer(ROOKIE)));
    net.join(1, named("Ada"));
    net.host.request(Request::Settings(Settings {
        mode: Mode::Dungeon,
        ..Settings::default()
    }));
    let late = net.join(2, named("Bo"));
    assert_eq!(names(&net), ["Host", "Ada"]);
    assert_eq!(net.players[late].guest.status, Status::Connected);
    assert_eq!(net.host.lobby.setup(1).unwrap().players.len(), 2);
}

#[test]
fn a_wrong_secret_a_kicked_key_and_a_seventeenth_guest_are_refused() {
    let mut net = Testbed::open();
    let guesser = net.add(1, Guest::new(named(""), Some([0; 8]), false));
    let kicked = net.join(2, named("Pest"));
    net.host.request(Request::Kick(net.id(kicked)));
    let again = net.join(2, named("Not the pest"));
    assert_eq!(names(&net), ["Host"]);
    let last = (0..=limits::MAX_GUESTS as u8)
        .map(|key| net.join(10 + key, named("")))
        .last()
        .unwrap();
    assert_eq!(
        [guesser, kicked, again, last - 1, last].map(|player| net.refusal(player)),
        [
            Some(Refusal::WrongSecret),
            Some(Refusal::Kicked),
            Some(Refusal::Kicked),
            None,
            Some(Refusal::Full)
        ]
    );
    assert_eq!(
        (net.host.lobby.places.len(), net.host.lobby.members.len()),
        (8, 17)
    );
}

#[test]
fn watchers_cannot_crowd_out_a_player_who_is_expected() {
    let mut net = Testbed::planned(Mode::Classic, &[ROOKIE, HUMAN], None);
    let last = (0..limits::MAX_GUESTS as u8)
        .map(|key| net.watch(10 + key))
        .last()
        .unwrap();
    assert_eq!(net.refusal(last), Some(Refusal::Full));
    net.join(1, named("Ada"));
    assert!(net.host.lobby.is_playing);
}

#[test]
fn with_no_secret_only_those_whom_the_host_accepts_come_in() {
    let mut net = Testbed::open();
    let knock = |net: &mut Testbed, key, name| net.add(key, Guest::new(named(name), None, false));
    let unlisted = knock(&mut net, 1, "Early");
    net.host.is_listed = true;
    let [ada, bo, ignored] =
        [(2, "Ada"), (3, "Bo"), (4, "Cy")].map(|(key, name)| knock(&mut net, key, name));
    net.run(20.0);
    assert_eq!(net.players[ada].guest.status, Status::Knocking);
    assert!(net.players[ada].guest.lobby.members.is_empty() && names(&net) == ["Host"]);

    let knocks = net.host.knocks();
    net.host.request(Request::Admit(knocks[0].id));
    net.host.request(Request::Refuse(knocks[1].id));
    net.run(limits::KNOCK_WAIT.as_secs_f32());
    assert_eq!(names(&net), ["Host", "Ada"]);
    for player in [unlisted, bo, ignored] {
        assert_eq!(net.refusal(player), Some(Refusal::NotAccepted));
    }
}

#[test]
fn chat_is_plain_short_slow_and_can_be_muted() {
    let mut net = Testbed::open();
    let [ada, bo] = [(1, "Ada"), (2, "Bo")].map(|(key, name)| net.join(key, named(name)));
    let heard = |net: &mut Testbed| {
        net.run(0.3);
        let lines = net.players[bo].guest.chat.take_lines().into_iter();
        Vec::from_iter(
            lines
                .filter(|line| line.name == "Ada")
                .map(|line| line.text),
        )
    };
    let say = |net: &mut Testbed, text: &str| {
        net.players[ada]
            .guest
            .request(Request::Say(text.to_owned()))
    };
    say(&mut net, "\u{1b}[2Jgood\r\nshot");
    say(&mut net, &"é".repeat(5000));
    (0..10).for_each(|_| say(&mut net, "spam"));
    assert_eq!(heard(&mut net), ["[2Jgood shot", &"é".repeat(200), "spam"]);

    net.run(5.0);
    net.host.request(Request::Mute(net.id(ada), true));
    say(&mut net, "hello?");
    assert!(heard(&mut net).is_empty());
    assert!(
        net.players[ada]
            .guest
            .chat
            .take_notices()
            .contains(&"The host has muted you".to_owned())
    );
}

#[test]
fn another_version_is_told_so_and_a_silent_caller_is_hung_up_on() {
    let mut host = Testbed::open().host;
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

#[test]
fn the_host_and_a_guest_of_a_planned_match_appear_as_they_wish() {
    let world = fixtures::world(Mode::Classic, &[HUMAN; 2], 1);
    let wish = |name: &str, color| Profile {
        color: Some(color),
        tank: Some(format!("{name}'s tank")),
        look: Some(format!("{name}'s look")),
        ..named(name)
    };
    // The host wants the colour of the guest's tank.
    let wishes = [wish("Ada", world.player(1).color), wish("Bo", [1, 2, 3])];
    let plan = Plan::Match {
        world,
        remote: vec![1],
        turn_seconds: None,
    };
    let mut net = Testbed::open();
    net.host = Host::new(wishes[0].clone(), plan, SECRET, 1).unwrap();
    net.join(1, wishes[1].clone());
    for (player, wish) in net.game(0).world().setup.players.iter().zip(wishes) {
        assert_eq!((&player.name, Some(player.color)), (&wish.name, wish.color));
        assert_eq!((&player.tank, &player.look), (&wish.tank, &wish.look));
    }
}
