//! Tests of whole packs, which they write to scratch folders.

mod bundled;
mod campaigns;
mod check;
mod containers;
mod manifests;
mod materials;
mod model_files;
mod model_materials;
mod puzzles;
mod reloading;
mod rooms;
mod shapes;
mod stacking;
mod tanks;
mod themes;
mod weapon_looks;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::formats::tests::samples;
use super::{Assets, Report};

const RED: u32 = 0xffff_0000;
const BLUE: u32 = 0xff00_00ff;

fn picture(color: u32) -> Vec<u8> {
    let [alpha, red, green, blue] = color.to_be_bytes();
    samples::png(2, 2, [red, green, blue, alpha])
}

fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A scratch folder that holds a pack, `pack`.
struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn pack(&self) -> PathBuf {
        self.0.path().join("pack")
    }

    fn with(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        save(&self.pack().join(path), bytes.as_ref());
    }

    /// Makes the pack one file.
    fn archive(bytes: &[u8]) -> Self {
        let scratch = Self::new();
        save(&scratch.pack(), bytes);
        scratch
    }

    fn load(&self) -> Assets {
        Assets::load(&[self.pack()]).unwrap()
    }

    fn check(&self) -> Report {
        Report::of(&self.pack())
    }
}

/// Each save gets a later time, however coarse the file system's clock is.
fn save(path: &Path, bytes: &[u8]) {
    let earlier = fs::metadata(path).and_then(|file| file.modified());
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    let mut file = fs::File::create(path).unwrap();
    file.write_all(bytes).unwrap();
    if let Ok(earlier) = earlier {
        file.set_modified(earlier + std::time::Duration::from_secs(5))
            .unwrap();
    }
}

impl Assets {
    fn color_of(&mut self, texture: &str) -> u32 {
        let key = self.texture(texture);
        self[key].frames[0].mip(0).texels[0]
    }

    fn messages(&mut self) -> Vec<String> {
        self.take_notices()
            .iter()
            .map(|notice| notice.within_pack())
            .collect()
    }

    fn look_once(&mut self) -> bool {
        self.next_refresh = None;
        self.refresh()
    }

    fn refresh_now(&mut self) -> bool {
        self.look_once() | self.look_once()
    }
}

/// There is one message for each list of words, in order, and it has them all.
#[track_caller]
fn assert_messages(messages: &[String], wanted: &[&[&str]]) {
    let has_words =
        |(message, words): (&String, &&[&str])| words.iter().all(|word| message.contains(word));
    let matches = messages.len() == wanted.len() && messages.iter().zip(wanted).all(has_words);
    assert!(matches, "{messages:#?} should say {wanted:?}");
}
