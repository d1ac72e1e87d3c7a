/// Seconds that each reading covers.
const PERIOD: f64 = 1.0;

/// Incoming bytes a second, with the header of each WebSocket frame.
#[derive(Debug, Default)]
pub struct Meter {
    since: f64,
    bytes: usize,
    rate: f64,
}

impl Meter {
    pub fn count(&mut self, frame: &[u8]) {
        self.bytes += frame.len() + if frame.len() < 126 { 2 } else { 4 };
    }

    pub fn read(&mut self, now: f64) -> f64 {
        if now - self.since >= PERIOD {
            *self = Self { since: now, bytes: 0, rate: self.bytes as f64 / (now - self.since) };
        }
        self.rate
    }
}
