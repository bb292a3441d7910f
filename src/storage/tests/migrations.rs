//! A TOML file that is one format behind. `container.rs` tests the same for saves and replays.

use serde::{Deserialize, Serialize};

use super::*;
use crate::storage::migration::Migrations;
use crate::storage::toml_file::{self, Contents};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Renamed {
    volume: u8,
}

impl Contents for Renamed {
    const MIGRATIONS: Migrations<toml::Table> = Migrations(&[|table| {
        let old = table.remove("loudness");
        table.extend(old.map(|value| ("volume".to_owned(), value)));
    }]);

    fn check(&self) -> anyhow::Result<()> {
        Ok(())
    }
}

#[test]
fn an_old_file_is_migrated_as_it_is_read_and_written_in_the_new_format() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.toml");
    fs::write(&path, "format = 1\nloudness = 7\n").unwrap();
    assert_eq!(toml_file::load(&path), (Renamed { volume: 7 }, vec![]));
    toml_file::amend::<Renamed>(&path, Ok).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "format = 2\nvolume = 7\n"
    );
}
