//! A thread that writes files, so that no frame waits for a disk.

use std::collections::VecDeque;
use std::io::{Write, stderr};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use anyhow::Result;

/// It may give a notice for the player.
type Work = Box<dyn FnOnce() -> Result<Option<String>> + Send>;

enum Job {
    Write {
        subject: &'static str,
        path: PathBuf,
        work: Work,
    },
    /// Dropped when all before it is done, which is what its receiver waits for.
    Marker(Sender<()>),
}

pub struct Writer {
    jobs: Sender<Job>,
    notices: Receiver<String>,
}

impl Writer {
    pub fn start() -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, notices) = mpsc::channel();
        thread::spawn(move || serve(&inbox, &outbox));
        Self { jobs, notices }
    }

    /// Replaces any work for the same path that is still waiting, so a slow disk builds no queue.
    /// A failure is told as "`subject` is not saved".
    pub fn send(
        &self,
        subject: &'static str,
        path: PathBuf,
        work: impl FnOnce() -> Result<Option<String>> + Send + 'static,
    ) {
        let work = Box::new(work);
        let _ = self.jobs.send(Job::Write {
            subject,
            path,
            work,
        });
    }

    /// Until all that has been sent is on disk.
    pub fn wait(&self) {
        let (marker, dropped) = mpsc::channel();
        let _ = self.jobs.send(Job::Marker(marker));
        let _ = dropped.recv();
    }

    pub fn take_notices(&self) -> Vec<String> {
        self.notices.try_iter().collect()
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.wait();
        // The window has gone, so the terminal is the only place left.
        for notice in self.take_notices() {
            let _ = writeln!(stderr(), "bankshot: {notice}");
        }
    }
}

fn serve(inbox: &Receiver<Job>, notices: &Sender<String>) {
    let mut queue = VecDeque::new();
    // A full disk is worth one notice, not one for each turn.
    let mut failing: Vec<PathBuf> = Vec::new();
    while let Some(job) = queue.pop_front().or_else(|| inbox.recv().ok()) {
        queue.extend(inbox.try_iter());
        let (subject, path, work) = match job {
            Job::Marker(marker) => {
                drop(marker);
                continue;
            }
            Job::Write {
                subject,
                path,
                work,
            } => (subject, path, work),
        };
        let mut before_marker = queue.iter().map_while(|job| match job {
            Job::Write { path, .. } => Some(path),
            Job::Marker(_) => None,
        });
        if before_marker.any(|later| *later == path) {
            continue;
        }
        let was_failing = failing.extract_if(.., |other| *other == path).count() > 0;
        let notice = match work() {
            Ok(_) if was_failing => Some(format!("{subject} is saved again")),
            Ok(notice) => notice,
            Err(error) => {
                let folder = path.parent().unwrap_or(&path).display();
                let cause = error.root_cause();
                let notice = format!("{subject} is not saved: {cause}, in {folder}");
                failing.push(path);
                (!was_failing).then_some(notice)
            }
        };
        if let Some(notice) = notice {
            let _ = notices.send(notice);
        }
    }
}
