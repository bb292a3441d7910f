//! Text as editors really save it, and as a terminal may safely show it.

/// What Windows-1252 has in place of Latin-1's control codes, from 0x80.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const LONGEST_SHOWN: usize = 600;

/// Reads UTF-8, UTF-16 in either byte order or Windows-1252, with any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.as_chunks().0.iter().map(|pair| unit(*pair));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, _, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, ..] => utf16(u16::from_be_bytes),
        _ => utf8_or_windows_1252(bytes),
    };
    // DOS tools end a file with Ctrl-Z, and joined files have a byte order mark in the middle.
    let text = text.trim_end_matches(['\u{1a}', '\0']);
    if text.contains(['\r', '\u{feff}']) {
        let text = text.replace('\u{feff}', "");
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

pub fn utf8_or_windows_1252(bytes: &[u8]) -> String {
    let legacy = |&byte: &u8| {
        let special = byte.checked_sub(0x80).map(usize::from);
        (special.and_then(|index| WINDOWS_1252.chars().nth(index))).unwrap_or(byte.into())
    };
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(legacy));
    }
    text
}

/// One line of bounded length, with every character that could steer a terminal spelt out.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for (index, character) in text.chars().enumerate() {
        match character {
            _ if index == LONGEST_SHOWN => return shown + "...",
            '\n' | '\t' => shown.push(' '),
            // These reorder or break the text around them.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                shown.extend(character.escape_unicode());
            }
            _ if character.is_control() => shown.extend(character.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "café €\nb".as_bytes().to_vec(),
            "\u{feff}café €\r\nb".as_bytes().to_vec(),
            b"caf\xe9 \x80\rb\x1a".to_vec(),
            utf16("\u{feff}café €\r\nb", u16::to_le_bytes),
            utf16("\u{feff}café €\nb", u16::to_be_bytes),
            utf16("café €\nb", u16::to_le_bytes),
            utf16("café €\nb", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), "café €\nb", "{bytes:?}");
        }
    }

    #[test]
    fn escape_codes_are_spelt_out() {
        assert_eq!(
            printable("é\x1b[2J\u{9b}\u{202e}\nx"),
            r"é\u{1b}[2J\u{9b}\u{202e} x"
        );
    }
}
