//! Keeping the work's file up to date, and asking the player when it cannot be.

use super::Editor;
use super::control::Control;
use crate::app::screens::dialog::Dialog;
use crate::app::{Context, Next};
use crate::assets::printable;
use crate::editor::Synced;
use crate::editor::works::Work;
use crate::files;
use crate::ui::color;

/// How often the file is written, or looked at for another program's changes.
const SYNC_SECONDS: f32 = 1.0;
/// Waiting for the disk could make a drag stutter, so that is put off for a while.
const DRAGGING_SYNC_SECONDS: f32 = 4.0;

impl Editor {
    pub(super) fn autosave(&mut self, context: &mut Context, seconds: f32) -> Next {
        self.unsynced_seconds += seconds;
        let wait = if self.press.is_some() {
            DRAGGING_SYNC_SECONDS
        } else {
            SYNC_SECONDS
        };
        match self.unsynced_seconds >= wait {
            true => self.sync_file(context),
            false => Next::Stay,
        }
    }

    /// Saves, or takes up what another program has saved. If both are due, the player is asked.
    pub(super) fn sync_file(&mut self, context: &mut Context) -> Next {
        self.unsynced_seconds = 0.0;
        let synced = self.work.file.sync(&mut self.work.document);
        self.save_error = synced.as_ref().err().map(|error| format!("{error:#}"));
        let name = printable(&files::name_of(self.work.file.path()));
        match synced {
            Ok(Synced::Reloaded) => {
                self.press = None;
                self.read_document(context);
                let notice =
                    format!("{name} was changed outside the game. Undo brings yours back.");
                context.notices.post(notice);
                Next::Stay
            }
            Ok(Synced::Conflict) => {
                self.press = None;
                let dialog = Dialog::new("Two versions", color::AMBER)
                    .line(format!(
                        "{name} was changed outside the game while you changed it here."
                    ))
                    .button("Keep both", self.answering(Control::KeepBoth))
                    .button("Take the file's", self.answering(Control::TakeTheirs))
                    .button("Overwrite the file", self.answering(Control::KeepMine));
                Next::open(dialog.closable())
            }
            _ => Next::Stay,
        }
    }

    pub(super) fn leave(&mut self, context: &mut Context) -> Next {
        match (self.sync_file(context), &self.save_error) {
            (Next::Stay, Some(error)) if !self.work.file.is_saved(&self.work.document) => {
                let dialog = Dialog::new("Not saved", color::BAD)
                    .line(printable(error))
                    .button("Keep editing", |_| Next::Close)
                    .button("Leave and lose it", self.answering(Control::LeaveUnsaved));
                Next::open(dialog.closable())
            }
            (Next::Stay, _) => Next::MainMenu,
            (question, _) => question,
        }
    }

    pub(super) fn export(&mut self, context: &mut Context) -> Next {
        if let question @ Next::Open(_) = self.sync_file(context) {
            return question;
        }
        let (file, document) = (&mut self.work.file, &self.work.document);
        if !file.exists() && context.report(file.write(document)).is_none() {
            return Next::Stay;
        }
        match self.work.pack() {
            Some(pack) => context.export_pack(pack),
            None => context
                .notices
                .post("This file is in no pack. Put it in a pack's folder first."),
        }
        Next::Stay
    }

    /// There is no one left to ask, so of two versions both are kept.
    pub(super) fn save_on_closing(&mut self, context: &mut Context) {
        let Work { file, document, .. } = &mut self.work;
        if file.is_saved(document) {
            return;
        }
        let saved = file.sync(document).and_then(|synced| match synced {
            Synced::Conflict => file.move_aside(document).map(|()| {
                let name = files::name_of(file.path());
                let notice =
                    format!("The file had been changed outside the game, so yours is {name}.");
                context.notices.post(printable(&notice));
            }),
            _ => Ok(()),
        });
        if let Err(error) = &saved {
            // The window may be gone before a notice is read.
            eprintln!("bankshot: {}", printable(&format!("{error:#}")));
        }
        context.report(saved);
    }
}
