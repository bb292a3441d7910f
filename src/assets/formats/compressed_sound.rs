//! Compressed sound, through Symphonia: Ogg Vorbis, FLAC, MP3, and WAV's codecs other than plain PCM.

use std::io;

use anyhow::{Context, Result, ensure};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use crate::assets::sound::Sound;

const DAMAGED: &str = "cannot read this sound; if it is cut off or damaged, export it again";
const CUT_OFF: &str = "this sound is cut off; export it again";

/// Taggers put ID3v2 before any kind of sound, and ID3v1, APE or ID3v2 after it.
pub fn without_tags(mut bytes: &[u8]) -> &[u8] {
    while let Some(rest) = id3v2_length(bytes, b"ID3").and_then(|length| bytes.get(length..)) {
        // Some pad the tag without counting the padding.
        bytes = &rest[rest.iter().take_while(|byte| **byte == 0).count()..];
    }
    while let Some(end) = last_tag_length(bytes).and_then(|length| bytes.len().checked_sub(length))
    {
        bytes = &bytes[..end];
    }
    bytes
}

/// Of a whole tag, from its header or its footer.
fn id3v2_length(header: &[u8], signature: &[u8; 3]) -> Option<usize> {
    const HEADER_BYTES: usize = 10;
    const HAS_FOOTER: u8 = 0x10;
    let [_, _, flags, ref size @ ..] = *header.strip_prefix(signature)?.first_chunk::<7>()?;
    let size = (size.iter()).fold(0, |size, byte| size << 7 | usize::from(*byte));
    Some(size + HEADER_BYTES * if flags & HAS_FOOTER == 0 { 1 } else { 2 })
}

fn last_tag_length(bytes: &[u8]) -> Option<usize> {
    const ID3V1_BYTES: usize = 128;
    const EXTENDED_ID3V1_BYTES: usize = ID3V1_BYTES + 227;
    const APE_FOOTER_BYTES: usize = 32;
    const APE_HAS_HEADER: u8 = 0x80;
    let last = |count: usize| &bytes[bytes.len().checked_sub(count).unwrap_or(bytes.len())..];
    if let Some(&[_, _, _, _, a, b, c, d, _, _, _, _, _, _, _, flags, ..]) =
        last(APE_FOOTER_BYTES).strip_prefix(b"APETAGEX")
    {
        let header = usize::from(flags & APE_HAS_HEADER != 0) * APE_FOOTER_BYTES;
        return Some((u32::from_le_bytes([a, b, c, d]) as usize).max(APE_FOOTER_BYTES) + header);
    }
    if last(ID3V1_BYTES).starts_with(b"TAG") {
        let is_extended = last(EXTENDED_ID3V1_BYTES).starts_with(b"TAG+");
        return Some(if is_extended {
            EXTENDED_ID3V1_BYTES
        } else {
            ID3V1_BYTES
        });
    }
    id3v2_length(last(10), b"3DI")
}

/// An Ogg file does not say how long it is, but each of its pages does.
pub fn decode_ogg(bytes: &[u8]) -> Result<Sound> {
    const PAGE_HEADER_BYTES: usize = 27;
    let mut rest = bytes;
    while rest.starts_with(b"OggS") {
        let segments = usize::from(*rest.get(PAGE_HEADER_BYTES - 1).context(CUT_OFF)?);
        let sizes = (rest[PAGE_HEADER_BYTES..].get(..segments)).context(CUT_OFF)?;
        let body: usize = sizes.iter().map(|size| usize::from(*size)).sum();
        rest = (rest.get(PAGE_HEADER_BYTES + segments + body..)).context(CUT_OFF)?;
    }
    decode(bytes.to_vec())
}

pub fn decode(bytes: Vec<u8>) -> Result<Sound> {
    // An MP3 states its length only in a header that encoders may add; without, it is an estimate.
    let is_mp3 = bytes.first() == Some(&0xff);
    let is_length_exact =
        !is_mp3 || (bytes.windows(4).take(64)).any(|word| word == b"Xing" || word == b"Info");
    let source = MediaSourceStream::new(Box::new(io::Cursor::new(bytes)), Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), source, Default::default(), Default::default())
        .context(DAMAGED)?;
    let track = reader.default_track(TrackType::Audio).context(DAMAGED)?;
    let (track_id, declared_frames) = (track.id, track.num_frames.unwrap_or(0));
    let codec = (track.codec_params.as_ref().and_then(|codec| codec.audio())).context(DAMAGED)?;
    let channels = codec.channels.as_ref().map_or(0, |set| set.count());
    let mut sound = Sound::empty(codec.sample_rate.unwrap_or(0), channels)?;
    sound.check_length(declared_frames)?;
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(codec, &Default::default())
        .context("its codec is not read; export it as WAV, Ogg Vorbis or FLAC")?;

    let mut block: Vec<f32> = Vec::new();
    loop {
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id != track_id => continue,
            Ok(Some(packet)) => packet,
            // Of several sounds chained in one file, the first is taken.
            Ok(None) | Err(Error::ResetRequired) => break,
            Err(Error::IoError(_)) => break,
            Err(error) => return Err(error).context(DAMAGED),
        };
        let decoded = match decoder.decode(&packet) {
            // A cut MP3 starts with frames that lean on those before them.
            Err(Error::DecodeError(_)) if is_mp3 => continue,
            decoded => decoded.context(DAMAGED)?,
        };
        ensure!(decoded.spec().channels().count() == channels, DAMAGED);
        sound.check_length((sound.frames() + decoded.frames()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut block);
        sound.extend(block.iter().copied());
    }
    // Codecs differ by up to a block in how they count the frames at either end.
    const SLACK_FRAMES: u64 = 2048;
    ensure!(
        !is_length_exact || sound.frames() as u64 + SLACK_FRAMES >= declared_frames,
        CUT_OFF
    );
    Ok(sound)
}
