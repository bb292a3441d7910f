//! Frames in memory that a local X server maps too: the MIT-SHM extension.
//!
//! The renderer draws straight into that memory, and showing a frame is one short request. The
//! server sends an event when it has read the frame, and until then the other one is drawn.

use std::fs::File;
use std::ops::{Deref, DerefMut};

use anyhow::Result;
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::shm::{ConnectionExt as _, Seg};
use x11rb::protocol::xproto::{ConnectionExt as _, CreateGCAux, Gcontext, ImageFormat};
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::rust_connection::RustConnection;

use crate::platform::window::{SharedFrames, Size};
use crate::render::Frame;

/// The first version of the extension that takes memory as a file descriptor.
const MIN_VERSION: (u16, u16) = (1, 2);

pub(super) struct SharedMemory {
    /// Its own, so that waiting for a frame consumes no other events.
    connection: RustConnection,
    window: u32,
    depth: u8,
    context: Gcontext,
    segments: [Option<Segment>; 2],
}

struct Segment {
    id: Seg,
    width: u16,
    height: u16,
    /// Requests to show it that the server has not finished.
    pending: u32,
}

impl SharedMemory {
    /// `None` if the display is remote, or lacks the extension.
    pub fn open(window: u32) -> Option<Self> {
        // A named host is reached by TCP, which carries no file descriptors.
        if !parse_display(None).ok()?.host.is_empty() {
            return None;
        }
        let (connection, _) = x11rb::connect(None).ok()?;
        let version = connection.shm_query_version().ok()?.reply().ok()?;
        let depth = connection.get_geometry(window).ok()?.reply().ok()?.depth;
        let context = connection.generate_id().ok()?;
        connection
            .create_gc(context, window, &CreateGCAux::new())
            .ok()?;
        ((version.major_version, version.minor_version) >= MIN_VERSION).then_some(Self {
            connection,
            window,
            depth,
            context,
            segments: [None, None],
        })
    }

    fn attach(&self, (width, height): Size) -> Result<(Segment, MmapMut)> {
        let file = File::from(memfd_create("bankshot-frame", MemfdFlags::CLOEXEC)?);
        file.set_len((width * height * size_of::<u32>()) as u64)?;
        // SAFETY: only the server has the file too, and it maps it to read.
        let memory = unsafe { MmapMut::map_mut(&file)? };
        let segment = Segment {
            id: self.connection.generate_id()?,
            width: width.try_into()?,
            height: height.try_into()?,
            pending: 0,
        };
        self.connection
            .shm_attach_fd(segment.id, file, true)?
            .check()?;
        Ok((segment, memory))
    }

    fn note(&mut self, event: Option<Event>) {
        for segment in self.segments.iter_mut().flatten() {
            match &event {
                Some(Event::ShmCompletion(done)) if done.shmseg == segment.id => {
                    segment.pending = segment.pending.saturating_sub(1);
                }
                // A request that failed is never completed.
                Some(Event::Error(_)) | None => segment.pending = 0,
                Some(_) => {}
            }
        }
    }
}

impl SharedFrames for SharedMemory {
    fn allocate(&mut self, index: usize, size: Size) -> Option<Frame> {
        if let Some(old) = self.segments[index].take() {
            self.connection.shm_detach(old.id).ok()?;
        }
        let (segment, memory) = self.attach(size).ok()?;
        self.segments[index] = Some(segment);
        Some(Frame::in_memory(size.0, size.1, MappedPixels(memory)))
    }

    fn wait(&mut self, index: usize) {
        while self.segments[index]
            .as_ref()
            .is_some_and(|segment| segment.pending > 0)
        {
            self.note(self.connection.wait_for_event().ok());
        }
    }

    fn show(&mut self, index: usize) -> bool {
        // A menu at rest shows one frame again and again, and never waits for it.
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            self.note(Some(event));
        }
        let Some(segment) = &mut self.segments[index] else {
            return false;
        };
        segment.pending += 1;
        let (width, height, format) = (segment.width, segment.height, ImageFormat::Z_PIXMAP.into());
        let request = self.connection.shm_put_image(
            self.window,
            self.context,
            width,
            height,
            0,
            0,
            width,
            height,
            0,
            0,
            self.depth,
            format,
            true,
            segment.id,
            0,
        );
        request.is_ok() && self.connection.flush().is_ok()
    }
}

struct MappedPixels(MmapMut);

impl Deref for MappedPixels {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        bytemuck::cast_slice(&self.0)
    }
}

impl DerefMut for MappedPixels {
    fn deref_mut(&mut self) -> &mut [u32] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}
