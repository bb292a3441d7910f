//! The window's icon in a task bar. minifb takes one from memory on X11 alone.

/// bankshot.svg at 64x64.
const PICTURE: &[u8] = include_bytes!("../../../packaging/bankshot.png");

/// Only for a window on X11: on Wayland minifb panics.
pub fn set(window: &mut minifb::Window) {
    let Ok(picture) = image::load_from_memory(PICTURE).map(|picture| picture.into_rgba8()) else {
        return;
    };
    // `_NET_WM_ICON` is the width, the height and then the pixels, each in a C `long`.
    let argb = |pixel: &image::Rgba<u8>| u32::from_be_bytes(pixel.0).rotate_right(8);
    let size = [picture.width(), picture.height()].into_iter();
    let words: Vec<u64> = size
        .chain(picture.pixels().map(argb))
        .map(u64::from)
        .collect();
    window.set_icon(minifb::Icon::Buffer(words.as_ptr(), words.len() as u32));
}
