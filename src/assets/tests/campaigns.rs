//! A pack's own campaign, and what `pack check` says of its mistakes.

use super::{Assets, Scratch, assert_messages};
use crate::assets::Reward;
use crate::sim::{Controller, Skill, Style};

const CAMPAIGN: &str = "title = 'Mine'\n[[chapters]]\ntitle = 'One'\nmatches = ['Opener']\n";
const MATCH: &str = "title = 'Opener'\nbriefing = 'Go.'\nmedals = ['unhurt', { shots = 3 }]\n\
                     [player]\nat = [0, 12]\n[[tanks]]\nat = [0, -9]\nrival = 'Dobbs'\n";

fn pack(campaign: &str, design: &str) -> Scratch {
    (Scratch::new().with("campaigns/mine.toml", campaign)).with("matches/opener.toml", design)
}

#[test]
fn a_packs_campaign_comes_first_and_may_borrow_a_rival() {
    let scratch = pack(CAMPAIGN, &format!("{MATCH}skill = 'ace'"));
    let report = scratch.check();
    assert_messages(&[report.warnings, report.errors].concat(), &[]);
    let mut assets = scratch.load();
    assert_eq!(
        Vec::from_iter(assets.first_campaign().unwrap().matches()),
        ["opener"]
    );
    let world = assets
        .campaign_world("opener", Controller::Human, 1)
        .unwrap();
    let rival = world.player(1);
    assert_eq!(
        (&*rival.name, rival.controller),
        ("Dobbs", Controller::Bot(Skill::Ace))
    );
    assert_eq!(world.setup.entrant(1).unwrap().style, Some(Style::Lob));
}

#[test]
fn a_mistake_in_a_match_is_named_with_its_line() {
    for (from, to, words) in [
        ("'Dobbs'", "'dobs'", &["opener.toml:8:", "`dobbs`?"][..]),
        (
            "rival = 'Dobbs'",
            "skill = 'human'",
            &["opener.toml:8:", "no skill `human`"],
        ),
        (
            "rival = 'Dobbs'",
            "life = 0",
            &["opener.toml:8:", "from 1 to"],
        ),
        (
            "rival = 'Dobbs'",
            "ally = true",
            &["opener.toml:", "an enemy"],
        ),
        (
            "'unhurt'",
            "{ weapon = 'drill' }",
            &["opener.toml:3:", "the player lacks"],
        ),
        ("'unhurt'", "'unharmed'", &["opener.toml:3:", "unharmed"]),
        (
            "briefing",
            "goal = 'leader'\nbriefing",
            &["opener.toml:2:", "`leader = true`"],
        ),
        (
            "briefing",
            "goal.demolish = 'ice'\nbriefing",
            &["opener.toml:2:", "no block of `ice`"],
        ),
        ("[0, -9]", "[0, -90]", &["opener.toml:", "outside the room"]),
    ] {
        let mut errors = pack(CAMPAIGN, &MATCH.replace(from, to)).check().errors;
        errors.dedup();
        assert_messages(&errors, &[words]);
    }
}

#[test]
fn a_campaign_is_checked_against_its_matches() {
    let report = pack(&CAMPAIGN.replace("Opener", "openr"), MATCH).check();
    assert_messages(&report.errors, &[&["mine.toml:4:", "`opener`?"]]);
    assert_messages(&report.warnings, &[&["opener.toml:", "no campaign plays"]]);
    let report = pack(&CAMPAIGN.replace("'Opener'", "'opener', 'opener'"), MATCH).check();
    assert_messages(&report.errors, &[&["mine.toml:4:", "twice"]]);
}

#[test]
fn a_pack_cannot_lock_what_was_open_without_it() {
    let unlocks =
        "unlocks = [\n{ medals = 1, gives.room = 'hall' },\n{ medals = 9, gives.room = 'den' }]\n";
    let scratch =
        pack(&format!("{unlocks}{CAMPAIGN}"), MATCH).with("rooms/den.toml", "size = [30, 10, 30]");
    assert_messages(
        &scratch.check().warnings,
        &[
            &["mine.toml:2:", "own pack", "`hall`"],
            &["mine.toml:3:", "only 3"],
        ],
    );
    let kept = scratch.load().first_campaign().unwrap().unlocks;
    assert_eq!(
        Vec::from_iter(kept.into_iter().map(|unlock| unlock.gives)),
        [Reward::Room("den".into())]
    );
}

#[test]
fn the_bundled_campaign_locks_no_room_of_the_first_release() {
    let released = [
        "arcade",
        "court",
        "depot",
        "foundry",
        "glasshouse",
        "gorge",
        "hall",
        "quarry",
        "vault",
        "works",
    ];
    let unlocks = Assets::base().first_campaign().unwrap().unlocks;
    assert!(!unlocks.is_empty());
    for room in released.map(|room| Reward::Room(room.to_owned())) {
        assert!(
            unlocks.iter().all(|unlock| unlock.gives != room),
            "{room:?}"
        );
    }
}

#[test]
fn music_and_rivals_are_checked_for_the_names_that_they_use() {
    let report = (Scratch::new())
        .with(
            "music.toml",
            "[tune]\ntempo = 90\nparts = [{ sound = 'note_bel', notes = 'C4' }]",
        )
        .with("rivals.toml", "[zed]\nportrait = 'nobody'\nmusic = 'tunes'")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["music.toml:3:", "`note_bell`?"],
            &["rivals.toml:2:", "nobody"],
            &["rivals.toml:3:", "`tune`?"],
        ],
    );
    let report = Scratch::new()
        .with(
            "music.toml",
            "[tune]\ntempo = 90\n[[tune.parts]]\nsound = 'bank'\nnotes = 'H2'",
        )
        .check();
    assert_messages(&report.errors, &[&["music.toml:5:", "`H2` is not a note"]]);
}

#[test]
fn a_match_that_lacks_its_rival_blames_the_broken_file_of_rivals() {
    let sample = |path| std::fs::read(crate::fixtures::sample_path(path)).unwrap();
    let scratch = (Scratch::new().with("rivals.toml", "[clerk]\nname = Clerk")).with(
        "matches/own.toml",
        sample("revision-2/pack/matches/sample_audit.toml"),
    );
    let mut assets = scratch.load();
    let error = assets.campaign_match("own").unwrap_err();
    let message = format!("{:#}", assets.blame_broken_file(error));
    assert!(
        message.starts_with("rivals.toml:2:") && message.contains("no rival `clerk`"),
        "{message}"
    );
}
