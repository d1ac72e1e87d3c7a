//! Bubbles, gulps and chimes.

use shell::{
    Fallible,
    sound::{Sound, Tone, Wave},
};

/// Pellets that are eaten within this many seconds of each other climb a scale.
const STREAK: f64 = 1.4;
const SCALE: [f32; 8] = [392.0, 440.0, 523.3, 587.3, 659.3, 784.0, 880.0, 1046.5];
/// The loudness of what happens to others.
const BYSTANDER: f32 = 0.3;

const fn tone(wave: Wave, hertz: [f32; 2], seconds: f64, volume: f32, delay: f64) -> Tone {
    Tone { wave, hertz, seconds, volume, delay }
}

const GULP: [Tone; 3] = [
    tone(Wave::Sine, [320.0, 70.0], 0.22, 0.4, 0.0),
    tone(Wave::Noise, [900.0, 200.0], 0.2, 0.15, 0.0),
    tone(Wave::Sine, [180.0, 620.0], 0.2, 0.25, 0.14),
];
const PERISH: [Tone; 2] =
    [tone(Wave::Triangle, [330.0, 45.0], 0.9, 0.35, 0.0), tone(Wave::Noise, [1400.0, 90.0], 0.7, 0.3, 0.0)];
const HATCH: [Tone; 3] = [
    tone(Wave::Sine, [262.0, 392.0], 0.2, 0.16, 0.0),
    tone(Wave::Sine, [392.0, 523.3], 0.2, 0.16, 0.09),
    tone(Wave::Sine, [523.3, 784.0], 0.4, 0.16, 0.18),
];

pub struct Sounds {
    sound: Sound,
    step: usize,
    nibbled_at: f64,
}

impl Sounds {
    pub fn new() -> Fallible<Self> {
        Ok(Self { sound: Sound::new()?, step: 0, nibbled_at: f64::NEG_INFINITY })
    }

    pub fn is_muted(&self) -> bool {
        self.sound.is_muted()
    }

    pub fn toggle_mute(&self) -> Fallible {
        self.sound.toggle_mute()
    }

    pub fn nibble(&mut self, now: f64) {
        self.step = if now - self.nibbled_at < STREAK { (self.step + 1) % SCALE.len() } else { 0 };
        self.nibbled_at = now;
        let pitch = SCALE[self.step];
        self.sound.play(&[tone(Wave::Sine, [pitch * 0.7, pitch * 1.2], 0.13, 0.16, 0.0)], 1.0);
    }

    pub fn gulp(&self, is_own: bool) {
        self.sound.play(&GULP, if is_own { 1.0 } else { BYSTANDER });
    }

    pub fn perish(&self) {
        self.sound.play(&PERISH, 1.0);
    }

    pub fn hatch(&self) {
        self.sound.play(&HATCH, 1.0);
    }
}
