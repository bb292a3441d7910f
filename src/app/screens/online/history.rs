//! The network games that can be taken up again: the last one joined, and those hosted here.

use std::fs;
use std::time::Duration;

use crate::app::Context;
use crate::files;
use crate::net::{Invite, Online};
use crate::sim::{Controller, Save};
use crate::storage::Entry;

const LAST_GAME_FILE: &str = "last-invite.txt";
/// After this long its host has surely gone.
const MAX_AGE: Duration = Duration::from_secs(24 * 60 * 60);
const MAX_HOSTED: usize = 3;

pub fn remember(context: &mut Context, online: &Online) {
    let Some(code) = online.invite().map(Invite::to_string) else {
        return;
    };
    let path = context.storage.data().join(LAST_GAME_FILE);
    context
        .storage
        .write_later("The game's code", path, move |path| {
            files::write_atomically(path, code.as_bytes()).map(|()| None)
        });
}

pub fn last_invite(context: &Context) -> Option<Invite> {
    let path = context.storage.data().join(LAST_GAME_FILE);
    let age = fs::metadata(&path).ok()?.modified().ok()?.elapsed();
    if age.is_ok_and(|age| age > MAX_AGE) {
        return None;
    }
    fs::read_to_string(path).ok()?.parse().ok()
}

pub struct HostedMatch {
    pub entry: Entry,
    pub people: Vec<String>,
}

/// The newest among these saves that were hosted. Each has to be read, so this is slow.
pub fn hosted_matches(saves: Vec<Entry>) -> Vec<HostedMatch> {
    let read = |entry: Entry| {
        let save = Save::from_bytes(&fs::read(&entry.path).ok()?).ok()?;
        save.hosting.as_ref()?;
        let people = (save.world.setup.players.iter())
            .filter(|player| player.controller == Controller::Human)
            .map(|player| player.name.clone())
            .collect();
        Some(HostedMatch { entry, people })
    };
    saves
        .into_iter()
        .filter_map(read)
        .take(MAX_HOSTED)
        .collect()
}
