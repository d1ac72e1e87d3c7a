//! Combat Lander in a browser. This crate carries bytes, reads input, draws and makes sound; the rules and the
//! rollback are in `lander`.

mod camera;
mod controls;
mod draw;
mod game;
mod listeners;
mod page;
mod playback;
mod scene;
mod session;
mod skirmish;
mod sounds;

use shell::Fallible;
use wasm_bindgen::prelude::*;

use game::Game;
pub use playback::Playback;

/// Takes over the page and shows the start card.
#[wasm_bindgen]
pub fn start() -> Fallible {
    let game = Game::open()?;
    listeners::attach(&game)?;
    shell::events::animate(game, Game::frame)
}
