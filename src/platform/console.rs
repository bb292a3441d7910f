//! On Windows the game is a windowed program, so that a double click opens no console. Such a
//! program starts with nowhere to print, and must ask for the console that it was started from.

/// Does nothing on other systems, or when there is no such console.
pub fn attach() {
    #[cfg(windows)]
    windows::attach();
}

#[cfg(windows)]
mod windows {
    use std::ffi::c_void;

    const PARENT_PROCESS: u32 = u32::MAX;
    const OUTPUT_AND_ERROR: [u32; 2] = [-11i32 as u32, -12i32 as u32];
    const FILE_TYPE_DISK: u32 = 1;
    const FILE_TYPE_PIPE: u32 = 3;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn AttachConsole(process: u32) -> i32;
        fn GetStdHandle(stream: u32) -> *mut c_void;
        fn SetStdHandle(stream: u32, handle: *mut c_void) -> i32;
        fn GetFileType(handle: *mut c_void) -> u32;
    }

    pub fn attach() {
        // SAFETY: these calls take no memory of ours, and refuse a handle that is not valid.
        unsafe {
            let before = OUTPUT_AND_ERROR.map(|stream| {
                let handle = GetStdHandle(stream);
                (stream, handle, GetFileType(handle))
            });
            AttachConsole(PARENT_PROCESS);
            // Attaching may undo a redirection to a file or a pipe.
            for (stream, handle, kind) in before {
                if matches!(kind, FILE_TYPE_DISK | FILE_TYPE_PIPE) {
                    SetStdHandle(stream, handle);
                }
            }
        }
    }
}
