//! Sound made from oscillators and noise, with one saved mute for all the games.

use std::{cell::RefCell, rc::Rc};

use netcode::Random;
use web_sys::{AudioBuffer, AudioContext, AudioNode, AudioScheduledSourceNode, Event, GainNode, OscillatorType};

use crate::{Fallible, dom, events, saves, window};

const MUTED_KEY: &str = "muted";
/// In seconds. A tone that starts or changes at once clicks.
const ATTACK: f64 = 0.005;
const HUM_EASING: f64 = 0.05;
/// An exponential fade cannot reach 0.
const SILENCE: f32 = 0.0001;
const NOISE_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub enum Wave {
    Sine,
    Triangle,
    Square,
    Sawtooth,
    /// Its pitch is the highest frequency that it keeps.
    Noise,
}

/// A note that glides from one pitch to another as it fades.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    pub wave: Wave,
    /// At the start and at the end, above 0.
    pub hertz: [f32; 2],
    pub seconds: f64,
    /// From 0 to 1.
    pub volume: f32,
    /// Seconds before it starts, which makes a tune of several tones.
    pub delay: f64,
}

/// Silent until the player first taps or presses a key, as browsers demand.
pub struct Sound(Rc<RefCell<Speaker>>);

struct Speaker {
    is_muted: bool,
    output: Option<Output>,
}

struct Output {
    context: AudioContext,
    noise: AudioBuffer,
    hum: Option<GainNode>,
}

impl Sound {
    pub fn new() -> Fallible<Self> {
        let speaker = Rc::new(RefCell::new(Speaker { is_muted: saves::read(MUTED_KEY) == "true", output: None }));
        for gesture in ["pointerup", "keydown"] {
            events::listen(&speaker, &window(), gesture, |speaker, _: &Event| speaker.follow_mute())?;
        }
        events::listen(&speaker, &dom::document(), "visibilitychange", |speaker, _: &Event| {
            // A hidden page has no frames in which to end its hum.
            speaker.output.as_mut().map_or(Ok(()), |output| output.hum(1.0, 0.0))
        })?;
        Ok(Self(speaker))
    }

    pub fn is_muted(&self) -> bool {
        self.0.borrow().is_muted
    }

    pub fn toggle_mute(&self) -> Fallible {
        let mut speaker = self.0.borrow_mut();
        speaker.is_muted ^= true;
        saves::write(MUTED_KEY, &speaker.is_muted.to_string());
        speaker.follow_mute()
    }

    /// `loudness` scales the tones' volumes, as for distance.
    pub fn play(&self, tones: &[Tone], loudness: f32) {
        self.with_output(|output| tones.iter().try_for_each(|tone| output.play(tone, loudness)));
    }

    /// Sets the volume of a steady noise, such as an engine's. The first audible call fixes its pitch.
    pub fn hum(&self, hertz: f32, volume: f32) {
        self.with_output(|output| output.hum(hertz, volume));
    }

    /// A sound that fails is not worth stopping a game for.
    fn with_output(&self, act: impl FnOnce(&mut Output) -> Fallible) {
        if let Speaker { is_muted: false, output: Some(output) } = &mut *self.0.borrow_mut() {
            act(output).ok();
        }
    }
}

impl Speaker {
    fn follow_mute(&mut self) -> Fallible {
        match &self.output {
            Some(output) if self.is_muted => output.context.suspend().map(drop),
            Some(output) => output.context.resume().map(drop),
            None if self.is_muted => Ok(()),
            None => Output::new().map(|output| self.output = Some(output)),
        }
    }
}

impl Output {
    fn new() -> Fallible<Self> {
        let (context, mut random) = (AudioContext::new()?, Random::new(0));
        let length = (context.sample_rate() * NOISE_SECONDS) as u32;
        let noise = context.create_buffer(1, length, context.sample_rate())?;
        noise.copy_to_channel(&(0..length).map(|_| random.within(-1.0..1.0)).collect::<Vec<_>>(), 0)?;
        Ok(Self { context, noise, hum: None })
    }

    fn play(&self, tone: &Tone, loudness: f32) -> Fallible {
        let start = self.context.current_time() + tone.delay;
        let end = start + tone.seconds;
        let (source, level) = self.voice(tone.wave, tone.hertz, start, end)?;
        level.gain().set_value_at_time(0.0, start)?;
        level.gain().linear_ramp_to_value_at_time((tone.volume * loudness).max(SILENCE), start + ATTACK)?;
        level.gain().exponential_ramp_to_value_at_time(SILENCE, end)?;
        source.stop_with_when(end)
    }

    fn hum(&mut self, hertz: f32, volume: f32) -> Fallible {
        let now = self.context.current_time();
        if self.hum.is_none() && volume > 0.0 {
            self.hum = Some(self.voice(Wave::Noise, [hertz; 2], now, now + ATTACK)?.1);
        }
        self.hum.as_ref().map_or(Ok(()), |level| level.gain().set_target_at_time(volume, now, HUM_EASING).map(drop))
    }

    /// A started source, and the closed gain between it and the speakers.
    fn voice(
        &self,
        wave: Wave,
        hertz: [f32; 2],
        start: f64,
        end: f64,
    ) -> Fallible<(AudioScheduledSourceNode, GainNode)> {
        let shape = match wave {
            Wave::Sine => Some(OscillatorType::Sine),
            Wave::Triangle => Some(OscillatorType::Triangle),
            Wave::Square => Some(OscillatorType::Square),
            Wave::Sawtooth => Some(OscillatorType::Sawtooth),
            Wave::Noise => None,
        };
        let (source, last, pitch): (AudioScheduledSourceNode, AudioNode, _) = if let Some(shape) = shape {
            let oscillator = self.context.create_oscillator()?;
            oscillator.set_type(shape);
            (oscillator.clone().into(), oscillator.clone().into(), oscillator.frequency())
        } else {
            let (noise, filter) = (self.context.create_buffer_source()?, self.context.create_biquad_filter()?);
            noise.set_buffer(Some(&self.noise));
            noise.set_loop(true);
            noise.connect_with_audio_node(&filter)?;
            (noise.into(), filter.clone().into(), filter.frequency())
        };
        pitch.set_value_at_time(hertz[0], start)?.exponential_ramp_to_value_at_time(hertz[1], end)?;
        let level = self.context.create_gain()?;
        level.gain().set_value(0.0);
        last.connect_with_audio_node(&level)?.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(start)?;
        Ok((source, level))
    }
}
