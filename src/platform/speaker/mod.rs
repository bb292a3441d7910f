//! Plays a mixer on the default sound device, and finds the device again when it has gone.
//!
//! A monitor thread does all that can block: it opens a stream, lends it the mixer, and watches it.
//! A healthy stream reports errors too, and a dead one reports them without end, so a stream
//! counts as alive while it asks for samples. Between streams the monitor runs the mixer
//! and discards its output, so that nothing old plays when sound comes back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::time::{Duration, Instant};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, FromSample, SampleFormat, SizedSample, StreamConfig};

use crate::audio::{Mixer, MixerHandle};

/// The mixer's rate until a device has said otherwise.
const DEFAULT_RATE: u32 = 48_000;
/// The device holds about two of these, which is most of the delay from a key to its sound.
const CALLBACK_SECONDS: f32 = 0.0125;

/// A sleeping device, such as a wireless headset, may take this long to ask for more.
const WAKE_TIMEOUT: Duration = Duration::from_secs(3);
/// A running stream that asks for nothing for this long is dead.
const WATCH_INTERVAL: Duration = Duration::from_millis(400);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// How often the mixer is run while there is no device.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

const NO_DEVICE: &str = "No sound device: playing on in silence";
const DEVICE_FOUND: &str = "Sound is back";

/// Sound stops soon after this is dropped.
pub struct Speaker {
    notices: Receiver<&'static str>,
    /// Nothing is sent: the monitor ends when the channel closes.
    _alive: Sender<()>,
}

impl Speaker {
    /// Returns at once, whether or not there is a device.
    pub fn open() -> (Self, MixerHandle) {
        let (handle, receiver) = MixerHandle::new();
        let (alive, owner) = mpsc::channel();
        let (sender, notices) = mpsc::channel();
        std::thread::spawn(move || {
            DeviceMonitor {
                owner,
                notices: sender,
            }
            .run(Mixer::new(receiver, DEFAULT_RATE))
        });
        let speaker = Self {
            notices,
            _alive: alive,
        };
        (speaker, handle)
    }

    /// One line for the player when sound goes, and one when it returns.
    pub fn take_notice(&self) -> Option<&'static str> {
        self.notices.try_recv().ok()
    }
}

struct DeviceMonitor {
    owner: Receiver<()>,
    notices: Sender<&'static str>,
}

impl DeviceMonitor {
    /// Ends, with `None` from any step, when the speaker has been dropped.
    fn run(&self, mut mixer: Mixer) -> Option<()> {
        silence_alsa_errors();
        let mut is_missing = false;
        loop {
            let mut has_played = false;
            // Some devices refuse to be told their buffer's size.
            for short_buffer in [true, false] {
                let (mixer_return, returned) = mpsc::sync_channel(1);
                let was_called = Arc::new(AtomicBool::new(false));
                let state = CallbackState {
                    mixer: Some(mixer),
                    mixer_return,
                    was_called: was_called.clone(),
                };
                if let Some(_stream) = open_stream(state, short_buffer) {
                    let opened = Instant::now();
                    loop {
                        self.wait(WATCH_INTERVAL)?;
                        if was_called.swap(false, Ordering::Relaxed) {
                            has_played = true;
                            if std::mem::take(&mut is_missing) {
                                self.notices.send(DEVICE_FOUND).ok()?;
                            }
                        } else if opened.elapsed() > WAKE_TIMEOUT {
                            break;
                        }
                    }
                }
                mixer = returned.recv().ok()?;
                if has_played {
                    break;
                }
            }
            // When headphones are pulled out, the next device is there at once: no need to tell.
            if !has_played {
                if !std::mem::replace(&mut is_missing, true) {
                    self.notices.send(NO_DEVICE).ok()?;
                }
                self.mix_silently(&mut mixer)?;
            }
        }
    }

    fn mix_silently(&self, mixer: &mut Mixer) -> Option<()> {
        let (start, mut frames_mixed) = (Instant::now(), 0);
        while start.elapsed() < RETRY_INTERVAL {
            self.wait(IDLE_INTERVAL)?;
            let seconds = start.elapsed().min(RETRY_INTERVAL).as_secs_f32();
            while frames_mixed < (seconds * mixer.rate() as f32) as u32 {
                mixer.next_frame();
                frames_mixed += 1;
            }
        }
        Some(())
    }

    fn wait(&self, time: Duration) -> Option<()> {
        (self.owner.recv_timeout(time) == Err(RecvTimeoutError::Timeout)).then_some(())
    }
}

/// The mixer while a stream's callback owns it. Dropping the stream sends it back, so the two
/// threads never share it and need no lock.
struct CallbackState {
    mixer: Option<Mixer>,
    mixer_return: SyncSender<Mixer>,
    /// Set by each callback and cleared by the monitor.
    was_called: Arc<AtomicBool>,
}

impl Drop for CallbackState {
    fn drop(&mut self) {
        if let Some(mixer) = self.mixer.take() {
            // Fails only when the monitor has ended, and nobody wants it.
            let _ = self.mixer_return.send(mixer);
        }
    }
}

fn open_stream(mut state: CallbackState, short_buffer: bool) -> Option<cpal::Stream> {
    // Unlike `default_host`, this does not panic when the system's sound set-up is broken.
    let host = cpal::host_from_id(*cpal::available_hosts().first()?).ok()?;
    let device = host.default_output_device()?;
    let offered = device.default_output_config().ok()?;
    let fill = fill_function(offered.sample_format())?;
    let mut config: StreamConfig = offered.config();
    if short_buffer {
        let frames = config.sample_rate as f32 * CALLBACK_SECONDS;
        config.buffer_size = BufferSize::Fixed(frames as u32);
    }
    let channels = usize::from(config.channels);
    state.mixer.as_mut()?.set_rate(config.sample_rate);
    let callback = move |data: &mut cpal::Data, _: &cpal::OutputCallbackInfo| {
        state.was_called.store(true, Ordering::Relaxed);
        if let Some(mixer) = &mut state.mixer {
            fill(mixer, data, channels);
        }
    };
    let format = offered.sample_format();
    let stream = device.build_output_stream_raw(config, format, callback, |_| {}, None);
    stream.ok().filter(|stream| stream.play().is_ok())
}

/// The function that writes samples of this format.
fn fill_function(format: SampleFormat) -> Option<fn(&mut Mixer, &mut cpal::Data, usize)> {
    fn typed<T: SizedSample + FromSample<f32>>(
        mixer: &mut Mixer,
        data: &mut cpal::Data,
        channels: usize,
    ) {
        fill::<T>(mixer, data.as_slice_mut().unwrap_or_default(), channels);
    }
    Some(match format {
        SampleFormat::I8 => typed::<i8>,
        SampleFormat::I16 => typed::<i16>,
        SampleFormat::I24 => typed::<cpal::I24>,
        SampleFormat::I32 => typed::<i32>,
        SampleFormat::I64 => typed::<i64>,
        SampleFormat::U8 => typed::<u8>,
        SampleFormat::U16 => typed::<u16>,
        SampleFormat::U24 => typed::<cpal::U24>,
        SampleFormat::U32 => typed::<u32>,
        SampleFormat::U64 => typed::<u64>,
        SampleFormat::F32 => typed::<f32>,
        SampleFormat::F64 => typed::<f64>,
        _ => return None,
    })
}

/// Every system puts the front left and right first; only the order of the rest differs.
fn fill<T: SizedSample + FromSample<f32>>(mixer: &mut Mixer, samples: &mut [T], channels: usize) {
    for frame in samples.chunks_mut(channels) {
        let [left, right] = mixer.next_frame();
        match frame {
            [front_left, front_right, others @ ..] => {
                (*front_left, *front_right) = (T::from_sample(left), T::from_sample(right));
                others.fill(T::EQUILIBRIUM);
            }
            mono => mono.fill(T::from_sample((left + right) / 2.0)),
        }
    }
}

/// Without a sound card ALSA prints eight lines at each try, and the monitor tries every second.
#[cfg(target_os = "linux")]
fn silence_alsa_errors() {
    use std::ffi::{c_char, c_int};
    type Handler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: Handler) -> c_int;
    }
    extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char) {
    }
    // SAFETY: ALSA only stores the pointer. It passes printf's arguments after these five, which
    // Rust cannot declare; in Linux's calling conventions the caller clears them away unread.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
fn silence_alsa_errors() {}

#[cfg(test)]
mod tests;
