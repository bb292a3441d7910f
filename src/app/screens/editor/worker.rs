//! A thread that works on one request at a time, so that no frame waits for it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use crate::assets::Assets;

/// It ends soon after it is dropped.
pub struct Worker<Request, Reply> {
    requests: Sender<(Vec<String>, Request)>,
    replies: Receiver<Reply>,
    is_busy: bool,
}

impl<Request: Send + 'static, Reply: Send + 'static> Worker<Request, Reply> {
    /// `work` is given the thread's own copy of the packs that each request names.
    pub fn new(mut work: impl FnMut(&mut Assets, Request) -> Reply + Send + 'static) -> Self {
        let (requests, inbox) = mpsc::channel::<(Vec<String>, Request)>();
        let (outbox, replies) = mpsc::channel();
        thread::spawn(move || {
            let (mut assets, mut loaded) = (Assets::base(), Vec::new());
            for (packs, request) in inbox {
                // A pack that cannot be opened has been reported by the game's own copy.
                if packs != loaded && assets.swap(&packs).is_ok() {
                    loaded = packs;
                }
                assets.refresh();
                _ = outbox.send(work(&mut assets, request));
            }
        });
        Self {
            requests,
            replies,
            is_busy: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    pub fn ask(&mut self, packs: &[String], request: Request) {
        self.is_busy = true;
        _ = self.requests.send((packs.to_vec(), request));
    }

    /// The reply to the last request: if it is ready, or with `waits`, once it is.
    pub fn reply(&mut self, waits: bool) -> Option<Reply> {
        let reply = match waits && self.is_busy {
            true => self.replies.recv().map_err(TryRecvError::from),
            false => self.replies.try_recv(),
        };
        assert!(
            !matches!(reply, Err(TryRecvError::Disconnected)),
            "one of the editor's threads has failed"
        );
        self.is_busy &= reply.is_err();
        reply.ok()
    }
}
