//! Carries the browser's events to the game.

use std::{cell::RefCell, rc::Rc};

use glam::Vec2;
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, KeyboardEvent, PointerEvent, Window};

use crate::{game::Game, page::element};

type Handled = Result<(), JsValue>;

pub fn attach(window: &Window, game: &Rc<RefCell<Game>>) -> Handled {
    let document = window.document().ok_or("Órbita needs a document")?;
    let space: EventTarget = element(&document, "space")?;
    listen(game, &space, "pointerdown", aim)?;
    listen(game, &space, "pointermove", aim)?;
    // A finger also leaves when it is lifted or cancelled.
    listen(game, &space, "pointerleave", coast)?;
    listen(game, &space, "contextmenu", ignore)?;
    listen(game, window, "keydown", press)?;
    listen(game, window, "keyup", release)?;
    listen(game, window, "blur", pause)?;
    listen(game, &document, "visibilitychange", pause)?;
    listen(game, &element(&document, "pause")?, "click", pause)?;
    listen(game, &element(&document, "card")?, "submit", submit)
}

/// Listens for as long as the page lives.
fn listen<E: JsCast + 'static>(
    game: &Rc<RefCell<Game>>,
    target: &EventTarget,
    kind: &str,
    handle: fn(&mut Game, &E) -> Handled,
) -> Handled {
    let game = game.clone();
    let listener = Closure::<dyn Fn(Event) -> Handled>::new(move |event: Event| {
        // The game is busy only if it caused the event itself, by moving the focus. Autofill sends a `keydown` that
        // is no `KeyboardEvent`.
        match (game.try_borrow_mut(), event.dyn_ref()) {
            (Ok(mut game), Some(event)) => handle(&mut game, event),
            _ => Ok(()),
        }
    });
    target.add_event_listener_with_callback(kind, listener.into_js_value().unchecked_ref())
}

fn aim(game: &mut Game, event: &PointerEvent) -> Handled {
    game.controls.pointer = Some(Vec2::new(event.client_x() as f32, event.client_y() as f32));
    Ok(())
}

fn coast(game: &mut Game, _: &Event) -> Handled {
    game.controls.pointer = None;
    Ok(())
}

fn ignore(_: &mut Game, event: &Event) -> Handled {
    event.prevent_default();
    Ok(())
}

fn press(game: &mut Game, event: &KeyboardEvent) -> Handled {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return Ok(());
    }
    if game.is_playing() && game.controls.set_key(&event.code(), true) {
        event.prevent_default();
    } else if matches!(event.key().as_str(), "Escape" | "p" | "P") && !event.repeat() {
        game.toggle_pause()?;
    }
    Ok(())
}

fn release(game: &mut Game, event: &KeyboardEvent) -> Handled {
    game.controls.set_key(&event.code(), false);
    Ok(())
}

fn pause(game: &mut Game, _: &Event) -> Handled {
    game.pause()
}

fn submit(game: &mut Game, event: &Event) -> Handled {
    event.prevent_default();
    game.proceed()
}
