//! Files to share: zips, screenshots, and GIFs, which are filmed on another thread while play goes on.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use super::Context;
use crate::assets::{Assets, export_zip};
use crate::files;
use crate::render::{Frame, Renderer};
use crate::sim::Recording;
use crate::storage::unique_stamp;
use crate::ui::{Canvas, Pen, color};
use crate::view::film::{self, GifOptions};

const PANEL_SIZE: (i32, i32) = (104, 28);

#[derive(Default)]
pub struct Exports {
    pub wants_screenshot: bool,
    filming: Option<JoinHandle<Result<PathBuf>>>,
    percent: Arc<AtomicU8>,
}

impl Exports {
    pub fn is_busy(&self) -> bool {
        self.filming.is_some()
    }

    /// What has become of the GIF, once it is finished.
    pub fn take_notice(&mut self) -> Option<String> {
        let filming = self.filming.take_if(|thread| thread.is_finished())?;
        Some(match filming.join() {
            Ok(Ok(path)) => format!("The GIF is {}", path.display()),
            Ok(Err(error)) => format!("There is no GIF: {error:#}"),
            Err(panic) => std::panic::resume_unwind(panic),
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        if !self.is_busy() {
            return;
        }
        let bounds = canvas.bounds();
        let edge = bounds.inset(6, 0).right(PANEL_SIZE.0);
        let panel = edge.middle(PANEL_SIZE.0, PANEL_SIZE.1);
        canvas.claimed_panel(panel, color::COOL);
        let mut inside = panel.inset(8, 5);
        let share = f32::from(self.percent.load(Ordering::Relaxed)) / 100.0;
        canvas.gauge(inside.cut_bottom(4), share, color::COOL);
        let pen = Pen::new(color::TEXT).centred();
        canvas.text(inside.top(10), "Making the GIF", pen);
    }
}

/// Quitting does not throw away a GIF that is half made.
impl Drop for Exports {
    fn drop(&mut self) {
        let _ = self.filming.take().map(JoinHandle::join);
    }
}

impl Context {
    /// Films the shot of a turn, or with none the deciding shot. One GIF is made at a time.
    pub fn export_gif(&mut self, recording: &Recording, turn: Option<u32>) {
        if self.exports.is_busy() {
            return;
        }
        let (recording, packs) = (recording.clone(), self.packs().to_vec());
        let gif_options = GifOptions {
            turn,
            size: film::USUAL_SIZE,
            flashes: self.settings.flashes,
        };
        let (path, percent) = (self.picture_path("gif"), Arc::clone(&self.exports.percent));
        percent.store(0, Ordering::Relaxed);
        self.exports.filming = Some(thread::spawn(move || {
            let report = |share: f32| percent.store((share * 100.0) as u8, Ordering::Relaxed);
            let (mut assets, mut renderer) = (Assets::load(&packs)?, Renderer::new(1));
            let gif = film::gif(recording, gif_options, &mut assets, &mut renderer, report)?;
            files::write_atomically(&path, &gif).map(|()| path)
        }));
    }

    pub(super) fn take_screenshot_if_wanted(&mut self, frame: &Frame) {
        if std::mem::take(&mut self.exports.wants_screenshot) {
            self.save_picture("The screenshot", frame.clone());
        }
    }

    /// A notice says where `what` went.
    pub fn save_picture(&mut self, what: &'static str, frame: Frame) {
        let path = self.picture_path("png");
        self.storage.write_later(what, path, move |path| {
            frame.save_png(path)?;
            Ok(Some(format!("{what} is {}", path.display())))
        });
    }

    /// Zips a pack's folder, in place of the last zip of it. A notice says where that went.
    pub fn export_pack(&mut self, folder: &Path) {
        let name = format!("{}.zip", files::name_of(folder));
        let (folder, path) = (
            folder.to_owned(),
            self.storage.data().join("exports").join(name),
        );
        self.storage.write_later("The zip", path, move |path| {
            // A fault in the pack would not mend by being tried again.
            Ok(Some(match export_zip(&folder, path) {
                Ok(()) => format!("The zip is {}", path.display()),
                Err(error) => format!("There is no zip: {error:#}"),
            }))
        });
    }

    fn picture_path(&self, extension: &str) -> PathBuf {
        let name = format!("{}.{extension}", unique_stamp());
        self.storage.data().join("pictures").join(name)
    }
}
