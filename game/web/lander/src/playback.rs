use lander::{Client, Step};
use wasm_bindgen::prelude::*;

/// A client that is fed a recording, so that the module which players download can be checked and timed.
#[wasm_bindgen]
pub struct Playback(Client);

#[wasm_bindgen]
impl Playback {
    pub fn start() -> Self {
        Self(Client::new("", 0))
    }

    pub fn hear(&mut self, now: f64, frame: &[u8]) {
        self.0.receive(now, frame);
        self.0.advance(now);
        self.0.outbox.clear();
    }

    /// The latest step that the server has settled, and our checksum of it.
    pub fn settled(&self) -> Vec<u32> {
        vec![self.0.history().oldest().step, self.0.history().oldest().checksum()]
    }

    /// Rolls back and replays the steps after the settled one. Gives how many landers and rockets then fly.
    pub fn replay(&self, steps: Step) -> Vec<usize> {
        let (mut history, from) = (self.0.history().clone(), self.0.history().oldest().step);
        history.roll_back(from);
        history.run_to(from + steps);
        vec![history.newest().pilots.iter().filter_map(|pilot| pilot.flying()).count(), history.newest().rockets.len()]
    }
}
