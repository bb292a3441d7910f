//! Stores each sample of a mu-law WAV as its step from the last, as PNG does with pixels. That loses
//! nothing, and the bundled sounds deflate by a seventh more. `build.rs` shares this file.

/// The start of a WAV, up to the tag of its codec. It is left as it is.
const HEADER_BYTES: usize = 22;

#[allow(dead_code, reason = "build.rs uses it")]
pub fn apply(file: &mut [u8]) {
    let mut last = 0;
    for byte in filtered_part(file) {
        let level = by_level(*byte);
        (*byte, last) = (level.wrapping_sub(last), level);
    }
}

/// Works on the start of a file too.
pub fn undo(file: &mut [u8]) {
    let mut level = 0;
    for byte in filtered_part(file) {
        level = byte.wrapping_add(level);
        *byte = by_level(level);
    }
}

/// Nothing, for any other kind of file.
fn filtered_part(file: &mut [u8]) -> &mut [u8] {
    const MU_LAW: &[u8] = &[7, 0];
    match file.split_at_mut_checked(HEADER_BYTES) {
        Some((header, rest)) if &header[8..16] == b"WAVEfmt " && header.ends_with(MU_LAW) => rest,
        _ => &mut [],
    }
}

/// Mu-law's upper half runs backwards. This turns it round, and is its own inverse.
fn by_level(code: u8) -> u8 {
    if code < 0x80 { code } else { code ^ 0x7f }
}
