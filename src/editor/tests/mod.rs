//! The editor with no screen. What a text means is judged by the `toml` crate or by the game, and
//! never by the document's own reading of it.

mod arranging;
mod drafts;
mod files;
mod history;
mod splicing;

use glam::Vec3;

use super::palette;
use super::*;
use crate::assets::Assets;

fn starter(subject: Subject) -> Document {
    Document::new(subject.starter()).unwrap()
}

fn pieces(subject: Subject, document: &Document) -> Vec<Piece> {
    pieces_of(subject, document.value(), None)
}

/// Puts the palette's item of this title on the floor.
fn place(
    assets: &Assets,
    subject: Subject,
    document: &mut Document,
    title: &str,
    (x, z): (f32, f32),
) {
    let items = palette::items(subject, document.value(), assets, &[]);
    let item = items.iter().find(|item| item.title == title).unwrap();
    let (position, normal) = (Vec3::new(x, 0.0, z), Vec3::Y);
    let edits = item
        .stamp
        .edits(document.value(), Spot { position, normal }, 0);
    assert!(document.apply(&edits.unwrap()).unwrap());
}
