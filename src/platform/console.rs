//! Where messages go: the console that the game was started from, or else a message box.
//!
//! On Windows the game is a windowed program, so that a double click opens no console. Such a
//! program starts with nowhere to print, and must ask for its parent's console.

#[cfg(target_os = "macos")]
pub use mac::*;
#[cfg(not(any(windows, target_os = "macos")))]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(not(any(windows, target_os = "macos")))]
mod unix {
    pub fn attach() {}

    /// A desktop keeps what its programs print in its log.
    pub fn show_error_if_detached(_: &str) {}
}

#[cfg(target_os = "macos")]
mod mac {
    use objc2::MainThreadMarker;
    use objc2_app_kit::{NSAlert, NSApplication};
    use objc2_foundation::NSString;

    pub fn attach() {}

    /// Shows an alert if the game was opened from the Finder or the Dock.
    pub fn show_error_if_detached(message: &str) {
        const LAUNCHD: u32 = 1;
        if std::os::unix::process::parent_id() == LAUNCHD
            && let Some(main_thread) = MainThreadMarker::new()
        {
            let _application = NSApplication::sharedApplication(main_thread);
            let alert = NSAlert::new(main_thread);
            alert.setMessageText(&NSString::from_str(message));
            alert.runModal();
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::ptr::null_mut;

    use windows_sys::Win32::Storage::FileSystem::{
        FILE_TYPE_DISK, FILE_TYPE_PIPE, FILE_TYPE_UNKNOWN, GetFileType,
    };
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetStdHandle, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};
    use windows_sys::w;

    /// Does nothing when the parent has no console.
    pub fn attach() {
        // SAFETY: these calls take no memory of ours, and refuse a handle that is not valid.
        unsafe {
            let before = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|stream| {
                let handle = GetStdHandle(stream);
                (stream, handle, GetFileType(handle))
            });
            AttachConsole(ATTACH_PARENT_PROCESS);
            // Attaching may undo a redirection to a file or a pipe.
            for (stream, handle, kind) in before {
                if matches!(kind, FILE_TYPE_DISK | FILE_TYPE_PIPE) {
                    SetStdHandle(stream, handle);
                }
            }
        }
    }

    /// Shows a message box if standard error leads nowhere, as after a double click.
    pub fn show_error_if_detached(message: &str) {
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        // SAFETY: both texts end in a zero, and a handle that is not valid is refused.
        unsafe {
            if GetFileType(GetStdHandle(STD_ERROR_HANDLE)) == FILE_TYPE_UNKNOWN {
                MessageBoxW(null_mut(), text.as_ptr(), w!("Bankshot"), MB_ICONERROR);
            }
        }
    }
}
