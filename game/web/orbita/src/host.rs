//! What `host.js` runs in the Web Worker. Times are in seconds.

use netcode::codec;
use orbita::{host::Worker, tuning::TICK};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Host(Worker);

#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn handle(&mut self, now: f64, order: &[u8]) {
        codec::decode(order).into_iter().for_each(|order| self.0.handle(now, order));
    }

    /// Runs the ticks that are due, and returns the reports for the page.
    pub fn advance(&mut self, now: f64) -> Vec<u8> {
        codec::encode(&self.0.advance(now))
    }

    /// How long it is until the next tick. A guest's worker has no room, and only keeps time for its page.
    pub fn wait(&self, now: f64) -> f64 {
        self.0.next_tick().map_or(TICK.into(), |due| due - now)
    }
}
