//! Text as editors really save it, and as a terminal may safely show it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

const LONGEST_SHOWN: usize = 600;

/// Reads UTF-8, UTF-16 or a legacy encoding such as Windows-1252, with any kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    tidied(&guess_encoding(bytes).decode(bytes).0)
}

/// For bytes that have no byte order mark.
pub fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    /// A name or two is little to guess from, so doubt is settled as for a Western web site.
    const WESTERN_DOMAIN: &[u8] = b"fr";
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and a model's megabytes of numbers would tell it nothing.
    let phrases = bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'"'));
    for phrase in phrases.filter(|phrase| !phrase.is_ascii()) {
        detector.feed(phrase, false);
    }
    detector.feed(&[], true);
    detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
}

pub fn tidied(text: &str) -> String {
    // DOS tools pad a file with Ctrl-Z or zeros, and joined files have a byte order mark inside.
    let text = text.replace(['\0', '\u{1a}', '\u{feff}'], "");
    text.replace("\r\n", "\n").replace('\r', "\n")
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
        ] {
            assert_eq!(decode(&bytes), "café €\nb", "{bytes:?}");
        }
    }

    #[test]
    fn a_few_accents_are_enough() {
        for text in [
            "naïve 1",
            "größe = 2",
            "año",
            "façade 3\nwall 1",
            "“old wall” 1",
            "é",
            "smørrebrød",
            "# ©2024, 90°",
        ] {
            let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(text);
            assert_eq!(decode(&bytes), text);
        }
    }

    #[test]
    fn western_utf_16_needs_no_byte_order_mark() {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = "café 3\r\nb".encode_utf16().flat_map(order).collect();
            assert_eq!(decode(&bytes), "café 3\nb");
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
