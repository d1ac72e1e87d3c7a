//! Carries the browser's frames and events to a game.

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

use crate::Fallible;

/// Calls `frame` with [`crate::now`] before each repaint. A hidden page has none.
pub fn animate<G: 'static>(game: Rc<RefCell<G>>, frame: fn(&mut G, f64) -> Fallible) -> Fallible {
    let callback = Closure::once_into_js(move || {
        // The next frame is booked first, so that one which fails to draw does not end the game.
        animate(game.clone(), frame)?;
        frame(&mut game.borrow_mut(), crate::now())
    });
    crate::window().request_animation_frame(callback.unchecked_ref()).map(drop)
}

/// Listens for as long as the page lives.
pub fn listen<G: 'static, E: JsCast + 'static>(
    game: &Rc<RefCell<G>>,
    target: &EventTarget,
    kind: &str,
    handle: fn(&mut G, &E) -> Fallible,
) -> Fallible {
    let game = game.clone();
    // The game is busy only if it caused the event itself, by moving the focus.
    let listener = Listener::new(target, kind, move |event: &E| {
        game.try_borrow_mut().map_or(Ok(()), |mut game| handle(&mut game, event))
    })?;
    std::mem::forget(listener);
    Ok(())
}

/// Listens until it is dropped.
pub struct Listener {
    target: EventTarget,
    kind: String,
    callback: Closure<dyn Fn(Event) -> Fallible>,
}

impl Listener {
    /// An event that is no `E` is skipped: autofill, for one, sends a `keydown` that is no `KeyboardEvent`.
    pub fn new<E: JsCast>(
        target: &EventTarget,
        kind: &str,
        handle: impl Fn(&E) -> Fallible + 'static,
    ) -> Fallible<Self> {
        let callback =
            Closure::<dyn Fn(Event) -> Fallible>::new(move |event: Event| event.dyn_ref().map_or(Ok(()), &handle));
        target.add_event_listener_with_callback(kind, callback.as_ref().unchecked_ref())?;
        Ok(Self { target: target.clone(), kind: kind.to_owned(), callback })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.target.remove_event_listener_with_callback(&self.kind, self.callback.as_ref().unchecked_ref()).ok();
    }
}
