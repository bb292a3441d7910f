//! The key that makes a player the same player next time. It is made on first going online.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use data_encoding::HEXLOWER_PERMISSIVE as HEX;
use iroh::SecretKey;
use tempfile::NamedTempFile;

const FILE_NAME: &str = "identity.key";

pub fn load_or_make(home: &Path) -> Result<SecretKey> {
    let path = home.join(FILE_NAME);
    if !path.exists() {
        make(home, &path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let text = String::from_utf8_lossy(&bytes);
    let key = from_hex(text.trim_start_matches('\u{feff}').trim()).with_context(|| {
        format!(
            "{} is damaged; delete it to go online as a new player",
            path.display()
        )
    })?;
    Ok(SecretKey::from_bytes(&key))
}

/// Only its owner can read it. Of two games that start at once, the first one's key stands.
fn make(home: &Path, path: &Path) -> std::io::Result<()> {
    fs::create_dir_all(home)?;
    let mut file = NamedTempFile::new_in(home)?;
    writeln!(file, "{}", to_hex(&SecretKey::generate().to_bytes()))?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failed) if failed.error.kind() != ErrorKind::AlreadyExists => Err(failed.error),
        _ => Ok(()),
    }
}

/// From the system's generator, by way of a key that is thrown away.
pub fn random_number() -> u64 {
    let bytes = SecretKey::generate().to_bytes();
    u64::from_le_bytes(std::array::from_fn(|index| bytes[index]))
}

pub fn to_hex(bytes: &[u8]) -> String {
    HEX.encode(bytes)
}

pub fn from_hex<const N: usize>(text: &str) -> Option<[u8; N]> {
    HEX.decode(text.as_bytes()).ok()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_home_keeps_its_key_and_a_damaged_one_is_named_and_left() {
        let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let key = |home: &Path| load_or_make(home).map(|key| key.public());
        assert_eq!(key(home.path()).unwrap(), key(home.path()).unwrap());
        assert_ne!(key(home.path()).unwrap(), key(other.path()).unwrap());

        let path = home.path().join(FILE_NAME);
        fs::write(&path, "12ab").unwrap();
        let error = key(home.path()).unwrap_err().to_string();
        assert!(error.contains("identity.key is damaged"), "{error}");
        assert_eq!(fs::read(path).unwrap(), b"12ab");
    }
}
