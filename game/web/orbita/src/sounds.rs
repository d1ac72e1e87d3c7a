//! What each happening sounds like.

use orbita::client::Happening;
use shell::sound::{Sound, Tone, Wave, Wave::*};
use shell::{Fallible, dom};
use web_sys::Element;

const fn tone(wave: Wave, hertz: [f32; 2], seconds: f64, volume: f32, delay: f64) -> Tone {
    Tone { wave, hertz, seconds, volume, delay }
}

const fn chime(hertz: f32, delay: f64) -> Tone {
    tone(Triangle, [hertz; 2], 0.4, 0.16, delay)
}

const GULP: [Tone; 2] = [tone(Sine, [330.0, 70.0], 0.3, 0.4, 0.0), tone(Noise, [1400.0, 200.0], 0.2, 0.15, 0.0)];
const COMET: [Tone; 3] = [chime(988.0, 0.0), chime(1319.0, 0.06), chime(1976.0, 0.12)];
const LEVEL: [Tone; 4] = [chime(523.0, 0.0), chime(659.0, 0.11), chime(784.0, 0.22), chime(1047.0, 0.33)];
const DEATH: [Tone; 2] = [tone(Noise, [1800.0, 60.0], 1.1, 0.45, 0.0), tone(Sawtooth, [160.0, 30.0], 0.9, 0.15, 0.0)];
const RETURN: [Tone; 1] = [tone(Sine, [220.0, 880.0], 0.5, 0.15, 0.0)];
const CRASH: [Tone; 2] = [tone(Noise, [2600.0, 120.0], 0.45, 0.5, 0.0), tone(Sine, [130.0, 38.0], 0.35, 0.5, 0.0)];
const CHUNK: [Tone; 1] = [tone(Triangle, [260.0, 520.0], 0.12, 0.2, 0.0)];
const WHOOSH: [Tone; 2] = [tone(Noise, [300.0, 4200.0], 0.9, 0.3, 0.0), tone(Sine, [196.0, 784.0], 0.8, 0.12, 0.0)];
/// The pitch and the volume of a burning planet's roar.
const ROAR: (f32, f32) = (700.0, 0.3);
/// Motes that are eaten in a run climb this scale, in hertz.
const DUST_SCALE: [f32; 8] = [523.0, 587.0, 659.0, 784.0, 880.0, 1047.0, 1175.0, 1319.0];
/// A longer pause between two motes ends a run, in seconds.
const RUN_PAUSE: f64 = 0.9;
/// Motes that are eaten closer together than this make one note, in seconds.
const SHORTEST_NOTE: f64 = 0.07;
/// How loud another planet's meal or collision is, beside the player's own.
const OVERHEARD: f32 = 0.2;

pub struct Sounds {
    sound: Sound,
    button: Element,
    /// How far up the scale the last mote was, and when.
    run: (usize, f64),
    is_roaring: bool,
}

impl Sounds {
    pub fn new() -> Fallible<Self> {
        let sounds = Self { sound: Sound::new()?, button: dom::element("mute")?, run: (0, 0.0), is_roaring: false };
        sounds.show_mute().map(|()| sounds)
    }

    pub fn toggle_mute(&self) -> Fallible {
        self.sound.toggle_mute()?;
        self.show_mute()
    }

    pub fn play(&mut self, now: f64, happening: Happening) {
        match happening {
            Happening::AteDust(_) => self.climb(now),
            Happening::AteDebris(_) => self.sound.play(&CHUNK, 1.0),
            Happening::Knocked(_) => self.sound.play(&CRASH, 1.0),
            Happening::Collided(_) => self.sound.play(&CRASH, OVERHEARD),
            Happening::Slingshot(_) => self.sound.play(&WHOOSH, 1.0),
            Happening::AteComet(_) => self.sound.play(&COMET, 1.0),
            Happening::AtePlanet(_) => self.sound.play(&GULP, 1.0),
            Happening::Swallowed(_) => self.sound.play(&GULP, OVERHEARD),
            Happening::Died(_) => self.sound.play(&DEATH, 1.0),
            Happening::Returned => self.sound.play(&RETURN, 1.0),
            Happening::LevelledUp(_) => self.sound.play(&LEVEL, 1.0),
        }
    }

    pub fn roar(&mut self, is_burning: bool) {
        // A muted sound takes no orders, so the change waits until it can.
        if !self.sound.is_muted() && std::mem::replace(&mut self.is_roaring, is_burning) != is_burning {
            self.sound.hum(ROAR.0, if is_burning { ROAR.1 } else { 0.0 });
        }
    }

    fn climb(&mut self, now: f64) {
        let (step, pause) = (self.run.0, now - self.run.1);
        if pause >= SHORTEST_NOTE {
            self.run = (if pause < RUN_PAUSE { (step + 1) % DUST_SCALE.len() } else { 0 }, now);
            self.sound.play(&[tone(Sine, [DUST_SCALE[self.run.0]; 2], 0.14, 0.09, 0.0)], 1.0);
        }
    }

    fn show_mute(&self) -> Fallible {
        self.button.set_attribute("aria-pressed", &self.sound.is_muted().to_string())
    }
}
