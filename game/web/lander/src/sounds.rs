use lander::{
    Step,
    tuning::*,
    world::{Calibre, Flash, FlashKind, Phase, terrain::way},
};
use shell::sound::{
    Sound, Tone,
    Wave::{self, *},
};

use crate::{camera::Camera, scene::Scene};

const fn tone(wave: Wave, hertz: [f32; 2], seconds: f64, volume: f32, delay: f64) -> Tone {
    Tone { wave, hertz, seconds, volume, delay }
}

const SMALL_LAUNCH: &[Tone] =
    &[tone(Square, [900.0, 180.0], 0.18, 0.06, 0.0), tone(Noise, [5e3, 900.0], 0.2, 0.1, 0.0)];
const BIG_LAUNCH: &[Tone] = &[tone(Sawtooth, [260.0, 50.0], 0.5, 0.14, 0.0), tone(Noise, [3e3, 300.0], 0.6, 0.2, 0.0)];
const SMALL_BLAST: &[Tone] = &[tone(Noise, [2600.0, 200.0], 0.45, 0.4, 0.0)];
const BIG_BLAST: &[Tone] = &[tone(Noise, [1800.0, 60.0], 1.2, 0.5, 0.0), tone(Sine, [110.0, 30.0], 0.8, 0.4, 0.0)];
const BUMP: &[Tone] = &[tone(Triangle, [320.0, 140.0], 0.16, 0.3, 0.0)];
const LANDING: &[Tone] = &[
    tone(Triangle, [523.0; 2], 0.3, 0.2, 0.0),
    tone(Triangle, [659.0; 2], 0.3, 0.2, 0.12),
    tone(Triangle, [784.0; 2], 0.3, 0.2, 0.24),
    tone(Triangle, [1047.0; 2], 0.9, 0.2, 0.36),
];
const COUNT: &[Tone] = &[tone(Sine, [440.0; 2], 0.25, 0.2, 0.0)];
const GO: &[Tone] = &[tone(Sine, [880.0; 2], 0.6, 0.2, 0.0)];
const ENGINE_HERTZ: f32 = 260.0;
const ENGINE_VOLUME: f32 = 0.5;

/// A rollback may move a flash by a few steps, and it must not be heard twice.
const SAME_FLASH: Step = BETWEEN_SHOTS - 1;
const STALE: Step = SECOND / 2;

pub struct Sounds {
    pub speaker: Sound,
    heard: Vec<Flash>,
    /// The whole seconds left of the countdown.
    count: Option<Step>,
}

impl Sounds {
    pub fn new(speaker: Sound) -> Self {
        Self { speaker, heard: Vec::new(), count: None }
    }

    pub fn hush(&self) {
        self.speaker.hum(ENGINE_HERTZ, 0.0);
    }

    pub fn follow(&mut self, scene: &Scene, camera: &Camera) {
        let world = scene.world;
        let ours =
            scene.player.and_then(|player| world.pilot(player)?.flying()).filter(|_| world.phase == Phase::Flight);
        self.speaker.hum(ENGINE_HERTZ, ours.map_or(0.0, |lander| lander.power().sqrt() * ENGINE_VOLUME));

        let count = (world.phase == Phase::Countdown).then(|| world.timer.div_ceil(SECOND));
        if std::mem::replace(&mut self.count, count) != count {
            self.speaker.play(if count.is_some() { COUNT } else { GO }, 1.0);
        }

        self.heard.retain(|flash| world.step.abs_diff(flash.step) < FLASH_LIFE);
        for flash in world.flashes.iter().filter(|flash| world.step - flash.step < STALE) {
            let is_it = |it: &Flash| (it.kind, it.player) == (flash.kind, flash.player);
            if !self.heard.iter().any(|heard| is_it(heard) && heard.step.abs_diff(flash.step) <= SAME_FLASH) {
                self.heard.push(*flash);
                let distance = way(camera.centre, flash.position).length();
                self.speaker.play(tones(flash.kind), (1.2 - distance / WORLD_SIZE * 1.5).clamp(0.2, 1.0));
            }
        }
    }
}

fn tones(kind: FlashKind) -> &'static [Tone] {
    match kind {
        FlashKind::Launch(Calibre::Small) => SMALL_LAUNCH,
        FlashKind::Launch(Calibre::Big) => BIG_LAUNCH,
        FlashKind::Blast(Calibre::Small) => SMALL_BLAST,
        FlashKind::Blast(Calibre::Big) | FlashKind::Wreck => BIG_BLAST,
        FlashKind::Bump => BUMP,
        FlashKind::Landing => LANDING,
    }
}
