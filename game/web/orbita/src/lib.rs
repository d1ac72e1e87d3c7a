//! Órbita in a browser. This crate carries bytes, reads input, draws, and keeps the saves; the rules and the rooms
//! are in `orbita`.

mod camera;
mod draw;
mod game;
mod hindrance;
mod host;
mod listeners;
mod page;
mod saves;
mod session;
mod sounds;

use shell::Fallible;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use game::Game;
pub use host::Host;

/// Takes over the page and shows the start card. `worker` runs `host.js`, and is ready.
#[wasm_bindgen]
pub fn start(worker: Worker) -> Fallible {
    let game = Game::open(worker.clone())?;
    listeners::attach(&game, &worker)?;
    shell::events::animate(game, Game::frame)
}
