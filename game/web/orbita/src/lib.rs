//! Órbita in a browser. This crate reads input, draws, and keeps the saves; the rules are in `orbita`.

mod camera;
mod controls;
mod draw;
mod game;
mod listeners;
mod page;
mod saves;
mod screen;

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::Window;

use game::Game;

/// Takes over the page and shows the start card.
#[wasm_bindgen]
pub fn start() -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("Órbita needs a window")?;
    let game = Rc::new(RefCell::new(Game::new(&window)?));
    listeners::attach(&window, &game)?;
    animate(window, game)
}

fn animate(window: Window, game: Rc<RefCell<Game>>) -> Result<(), JsValue> {
    let scheduler = window.clone();
    let frame = Closure::once_into_js(move |milliseconds: f64| {
        // The next frame is booked first, so that one which fails to draw does not end the game.
        animate(window, game.clone())?;
        game.borrow_mut().frame(milliseconds / 1000.0)
    });
    scheduler.request_animation_frame(frame.unchecked_ref()).map(drop)
}
