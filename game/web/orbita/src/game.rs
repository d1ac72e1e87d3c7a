//! Leads the player from screen to screen, and runs the world while they play.

use orbita::{Clock, Event, Level, Outcome, Steering, World};
use wasm_bindgen::JsValue;
use web_sys::Window;

use crate::controls::Controls;
use crate::draw::{Renderer, Scene};
use crate::page::{Page, element};
use crate::saves::Saves;
use crate::screen::Screen;

/// How long the end of a level is left in view before the card covers it, in seconds.
const CURTAIN_DELAY: f32 = 0.8;

pub struct Game {
    pub controls: Controls,
    screen: Screen,
    world: World,
    clock: Clock,
    /// Seconds since the world had its outcome.
    aftermath: f32,
    last_frame: Option<f64>,
    saves: Saves,
    page: Page,
    renderer: Renderer,
}

impl Game {
    pub fn new(window: &Window) -> Result<Self, JsValue> {
        let document = window.document().ok_or("Órbita needs a document")?;
        let saves = Saves::load(window.local_storage().ok().flatten());
        let mut game = Self {
            controls: Controls::default(),
            screen: Screen::Start,
            world: random_world(saves.level()),
            clock: Clock::default(),
            aftermath: 0.0,
            last_frame: None,
            saves,
            page: Page::find(&document)?,
            renderer: Renderer::new(window, element(&document, "space")?)?,
        };
        game.page.name.set_value(game.saves.name());
        game.show(Screen::Start)?;
        Ok(game)
    }

    pub fn is_playing(&self) -> bool {
        self.screen == Screen::Playing
    }

    /// Does what the card's button says.
    pub fn proceed(&mut self) -> Result<(), JsValue> {
        match self.screen {
            Screen::Start => self.saves.rename(&self.page.name.value()),
            Screen::Over(_) => {
                self.world = random_world(self.saves.level());
                self.aftermath = 0.0;
                self.renderer.reset();
            }
            Screen::Playing | Screen::Paused => {}
        }
        self.show(Screen::Playing)
    }

    pub fn pause(&mut self) -> Result<(), JsValue> {
        if self.is_playing() && self.world.outcome.is_none() { self.show(Screen::Paused) } else { Ok(()) }
    }

    pub fn toggle_pause(&mut self) -> Result<(), JsValue> {
        if self.screen == Screen::Paused { self.proceed() } else { self.pause() }
    }

    /// `now` is in seconds.
    pub fn frame(&mut self, now: f64) -> Result<(), JsValue> {
        let elapsed = self.last_frame.replace(now).map_or(0.0, |last| (now - last).max(0.0) as f32);
        let mut steering = Steering::default();
        match (self.screen, self.world.outcome) {
            (Screen::Playing, None) => {
                steering = self.controls.steering(self.renderer.player_on_screen());
                (0..self.clock.advance(elapsed)).for_each(|_| self.tick(steering));
            }
            (Screen::Playing, Some(outcome)) => {
                self.aftermath += elapsed;
                if self.aftermath >= CURTAIN_DELAY {
                    self.show(Screen::Over(outcome))?;
                }
            }
            _ => {}
        }
        let phase = if self.world.outcome.is_some() { 1.0 } else { self.clock.phase() };
        let name = (self.screen != Screen::Start).then(|| self.saves.name());
        self.renderer.draw(&Scene { world: &self.world, phase, steering, name }, elapsed)
    }

    fn tick(&mut self, steering: Steering) {
        for event in self.world.step(steering) {
            if event == Event::Ended(Outcome::Won) {
                self.saves.level_up();
            }
            self.renderer.celebrate(event, &self.world);
            self.page.show_growth(&self.world);
        }
    }

    fn show(&mut self, screen: Screen) -> Result<(), JsValue> {
        self.screen = screen;
        // A key or finger that is let go while the page is hidden sends no event.
        self.controls = Controls::default();
        self.page.show(screen, &self.world, self.saves.level())
    }
}

fn random_world(level: Level) -> World {
    World::new(level, js_sys::Math::random().to_bits())
}
