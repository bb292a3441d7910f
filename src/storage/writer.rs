//! A thread that writes files, so that no frame waits for a disk.
//!
//! Work that fails is tried again every few seconds, and once more as the game ends.

use std::collections::VecDeque;
use std::io::{Write, stderr};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::assets::printable;
use crate::files;

const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// Packing a huge match again and again for a full disk must not take a core from the game.
const RESTING_TO_RETRYING: u32 = 20;

struct Task {
    subject: &'static str,
    path: PathBuf,
    /// It may give a notice for the player.
    work: Box<dyn Fn() -> Result<Option<String>> + Send>,
}

enum Job {
    Write(Task),
    Retry,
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
        work: impl Fn() -> Result<Option<String>> + Send + 'static,
    ) {
        let work = Box::new(work);
        let _ = self.jobs.send(Job::Write(Task {
            subject,
            path,
            work,
        }));
    }

    /// Keeps the work that has been sent from being replaced by later work for its path.
    pub fn keep_order(&self) {
        let _ = self.jobs.send(Job::Marker(mpsc::channel().0));
    }

    /// Until all that has been sent is on disk, or has failed.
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
        let _ = self.jobs.send(Job::Retry);
        self.wait();
        // The window has gone, so the terminal is the only place left.
        for notice in self.take_notices() {
            let _ = writeln!(stderr(), "bankshot: {}", printable(&notice));
        }
    }
}

fn serve(inbox: &Receiver<Job>, notices: &Sender<String>) {
    let (mut queue, mut failed) = (VecDeque::new(), Vec::<Task>::new());
    let mut next_retry = Instant::now() + RETRY_INTERVAL;
    loop {
        let patience = next_retry.saturating_duration_since(Instant::now());
        let job = match queue
            .pop_front()
            .map_or_else(|| inbox.recv_timeout(patience), Ok)
        {
            Ok(job) => job,
            Err(RecvTimeoutError::Timeout) => Job::Retry,
            Err(RecvTimeoutError::Disconnected) => return,
        };
        queue.extend(inbox.try_iter());
        match job {
            Job::Marker(marker) => drop(marker),
            Job::Write(task) if is_superseded(&task, &queue) => {}
            Job::Write(task) => {
                let failed_before = failed.extract_if(.., |other| other.path == task.path);
                let was_failing = failed_before.count() > 0;
                failed.extend(attempt(task, was_failing, notices));
            }
            Job::Retry => {
                let started = Instant::now();
                let again = |task| attempt(task, true, notices);
                failed = failed.into_iter().filter_map(again).collect();
                let rest = started.elapsed() * RESTING_TO_RETRYING;
                next_retry = Instant::now() + rest.max(RETRY_INTERVAL);
            }
        }
    }
}

fn is_superseded(task: &Task, queue: &VecDeque<Job>) -> bool {
    let mut before_marker = queue.iter().map_while(|job| match job {
        Job::Write(later) => Some(later),
        Job::Retry | Job::Marker(_) => None,
    });
    before_marker.any(|later| later.path == task.path)
}

/// Gives the task back if it fails. A full disk is worth one notice, not one for each try.
fn attempt(task: Task, was_failing: bool, notices: &Sender<String>) -> Option<Task> {
    let (outcome, subject) = ((task.work)(), task.subject);
    let notice = match &outcome {
        Ok(Some(notice)) => Some(notice.clone()),
        Ok(None) => was_failing.then(|| format!("{subject} is saved again")),
        Err(_) if was_failing => None,
        Err(error) => {
            let folder = task.path.parent().unwrap_or(&task.path).display();
            let (name, cause) = (files::name_of(&task.path), error.root_cause());
            Some(format!(
                "{subject} is not saved to {name}: {cause}, in {folder}"
            ))
        }
    };
    if let Some(notice) = notice {
        let _ = notices.send(notice);
    }
    outcome.is_err().then_some(task)
}
