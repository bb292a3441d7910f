//! macOS, through AppKit.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use anyhow::{Context, Result};
use glam::Vec2;
use objc2::rc::Retained;
use objc2::runtime::ProtocolObject;
use objc2::{MainThreadMarker, MainThreadOnly, define_class, msg_send};
use objc2_app_kit::{
    NSApplication, NSApplicationDelegate, NSApplicationPresentationOptions,
    NSApplicationTerminateReply, NSScreen, NSWindow,
};
use objc2_foundation::{NSData, NSObject, NSObjectProtocol};

use super::{Create, Desktop, Opened, Size, WindowState};
use crate::platform::layout::{Layout, places};

/// The places of the keys, in the order of macOS's key codes. A space is a key of another kind.
const KEY_CODES: &str = "asdfhgzxcv<bqweryt123465=97-80]ou[ip lj'k;\\,/nm.  `";

static WANTS_TO_QUIT: AtomicBool = AtomicBool::new(false);

// minifb's own native functions.
unsafe extern "C" {
    fn mfb_set_mouse_data(window: *mut c_void, data: *const c_void);
    fn mfb_set_key_callback(
        window: *mut c_void,
        target: *mut c_void,
        on_key: extern "C" fn(*mut c_void, i32, i32),
        on_character: extern "C" fn(*mut c_void, u32),
    );
}

// Text Input Sources, for which there is no binding crate.
#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *mut NSObject;
    fn TISGetInputSourceProperty(source: &NSObject, key: *const c_void) -> *const NSData;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key_code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: &mut u32,
        capacity: usize,
        length: &mut usize,
        text: *mut u16,
    ) -> i32;
}

define_class!(
    // SAFETY: `NSObject` may be subclassed, and this class has no `Drop`.
    #[unsafe(super(NSObject))]
    #[thread_kind = MainThreadOnly]
    struct QuitDelegate;

    unsafe impl NSObjectProtocol for QuitDelegate {}

    unsafe impl NSApplicationDelegate for QuitDelegate {
        /// Cmd-Q and the Dock's Quit would end the process at once, before anything is saved.
        #[unsafe(method(applicationShouldTerminate:))]
        fn should_terminate(&self, _: &NSApplication) -> NSApplicationTerminateReply {
            WANTS_TO_QUIT.store(true, Ordering::Relaxed);
            NSApplicationTerminateReply::TerminateCancel
        }
    }
);

struct Mac {
    application: Retained<NSApplication>,
    window: Retained<NSWindow>,
    is_full_screen: bool,
    /// The application does not keep its delegate alive.
    _delegate: Retained<QuitDelegate>,
}

pub(super) fn open(create: Create, is_full_screen: bool) -> Result<Opened> {
    let main_thread = MainThreadMarker::new().context("only the main thread can open a window")?;
    let mut window = create()?;
    let handle = window.get_window_handle();
    let application = NSApplication::sharedApplication(main_thread);
    // SAFETY: `init` is `NSObject`'s, and minifb's handle is an `NSWindow`.
    let (delegate, native): (Retained<QuitDelegate>, _) = unsafe {
        (
            msg_send![QuitDelegate::alloc(main_thread), init],
            Retained::retain(handle.cast()),
        )
    };
    application.setDelegate(Some(ProtocolObject::from_ref(&*delegate)));
    install_placeholders(handle);
    window.update();
    application.setPresentationOptions(match is_full_screen {
        true => {
            NSApplicationPresentationOptions::HideDock
                | NSApplicationPresentationOptions::HideMenuBar
        }
        false => NSApplicationPresentationOptions::Default,
    });
    if is_full_screen {
        window.set_position(0, 0);
    }
    let desktop = Mac {
        application,
        window: native.context("the window has no handle")?,
        is_full_screen,
        _delegate: delegate,
    };
    Ok((window, Box::new(desktop)))
}

/// minifb installs its callbacks only after its first pass over the events, so a click, a scroll
/// or a modifier during start-up would follow a null pointer.
fn install_placeholders(window: *mut c_void) {
    /// Room for minifb's `SharedData`, which has 40 bytes.
    static MOUSE_DATA: [AtomicU64; 16] = [const { AtomicU64::new(0) }; 16];
    extern "C" fn ignore_key(_: *mut c_void, _: i32, _: i32) {}
    extern "C" fn ignore_character(_: *mut c_void, _: u32) {}
    // SAFETY: the window is minifb's, and the memory is writable and lives for ever.
    unsafe {
        mfb_set_mouse_data(window, MOUSE_DATA.as_ptr().cast());
        mfb_set_key_callback(window, null_mut(), ignore_key, ignore_character);
    }
}

impl Desktop for Mac {
    fn poll(&mut self, state: &mut WindowState) {
        // minifb's own answer is inverted.
        state.has_focus = self.window.isKeyWindow();
        state.is_minimised = self.window.isMiniaturized() || self.application.isHidden();
        state.is_closed |= WANTS_TO_QUIT.load(Ordering::Relaxed);
        if self.is_full_screen {
            // minifb allows for a title bar even where there is none.
            let at = self.window.mouseLocationOutsideOfEventStream();
            let from_top = self.window.frame().size.height - at.y;
            state.pointer = Some(Vec2::new(at.x as f32, from_top as f32));
        }
    }

    fn layout(&self) -> Layout {
        const FOR_DISPLAY: u16 = 3;
        const NO_DEAD_KEYS: u32 = 1;
        // SAFETY: a copied source is ours to release, and it keeps its data alive until then.
        let table = unsafe {
            Retained::from_raw(TISCopyCurrentKeyboardLayoutInputSource()).and_then(|source| {
                let data = TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData);
                data.as_ref().map(NSData::to_vec)
            })
        };
        Layout::new(|scan_code| {
            let (_, place) = places().find(|(own, _)| *own == scan_code)?;
            let (table, key_code) = (table.as_ref()?.as_ptr(), KEY_CODES.find(place)? as u16);
            let (mut text, mut length) = ([0; 4], 0);
            // SAFETY: the table is the system's, and the buffer has the length that is given.
            let status = unsafe {
                let keyboard = LMGetKbdType().into();
                UCKeyTranslate(
                    table,
                    key_code,
                    FOR_DISPLAY,
                    0,
                    keyboard,
                    NO_DEAD_KEYS,
                    &mut 0,
                    text.len(),
                    &mut length,
                    text.as_mut_ptr(),
                )
            };
            char::from_u32(text[0].into()).filter(|_| status == 0 && length > 0)
        })
    }

    /// Of the screen with the menu bar, whose corner is the origin.
    fn screen_size(&self) -> Option<Size> {
        let size = NSScreen::screens(self.window.mtm())
            .firstObject()?
            .frame()
            .size;
        Some((size.width as usize, size.height as usize))
    }

    fn wheel_notch(&self) -> f32 {
        1.0
    }
}
