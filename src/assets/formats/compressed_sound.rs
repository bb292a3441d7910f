//! Compressed sound, through Symphonia: Ogg Vorbis, FLAC, and WAV's codecs other than plain PCM.

use std::io;

use anyhow::{Context, Result, ensure};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use crate::assets::sound::Sound;

const DAMAGED: &str = "cannot read this sound; if it is cut off or damaged, export it again";
const CUT_OFF: &str = "this sound is cut off; export it again";

/// Taggers put an ID3 tag before a FLAC's signature. With any other content the bytes stay whole.
pub fn without_id3_tag(bytes: &[u8]) -> &[u8] {
    const HEADER_BYTES: usize = 10;
    let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = *bytes else {
        return bytes;
    };
    let size = ([a, b, c, d].iter()).fold(0, |size, byte| size << 7 | usize::from(*byte));
    (bytes.get(HEADER_BYTES + size..))
        .filter(|rest| rest.starts_with(b"fLaC") || rest.starts_with(b"RIFF"))
        .unwrap_or(bytes)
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
        let decoded = decoder.decode(&packet).context(DAMAGED)?;
        ensure!(decoded.spec().channels().count() == channels, DAMAGED);
        sound.check_length((sound.frames() + decoded.frames()) as u64)?;
        decoded.copy_to_vec_interleaved(&mut block);
        sound.extend(block.iter().copied());
    }
    // Codecs differ by up to a block in how they count the frames at either end.
    const SLACK_FRAMES: u64 = 2048;
    ensure!(
        sound.frames() as u64 + SLACK_FRAMES >= declared_frames,
        CUT_OFF
    );
    Ok(sound)
}
