/// A token bucket, which starts full.
#[derive(Clone, Debug)]
pub struct RateLimit {
    per_second: f64,
    burst: f64,
    tokens: f64,
    counted_at: f64,
}

impl RateLimit {
    pub const fn new(per_second: f64, burst: f64) -> Self {
        Self { per_second, burst, tokens: burst, counted_at: f64::NEG_INFINITY }
    }

    /// Takes a token, if there is one.
    pub fn allows(&mut self, now: f64) -> bool {
        self.tokens = (self.tokens + (now - self.counted_at).max(0.0) * self.per_second).min(self.burst);
        self.counted_at = now;
        let allowed = self.tokens >= 1.0;
        self.tokens -= f64::from(allowed);
        allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_gets_the_burst_and_then_the_rate() {
        let mut limit = RateLimit::new(2.0, 5.0);
        let allowed = [0.0, 1.0, 1.25, 1.5, 900.0].map(|now| (0..100).filter(|_| limit.allows(now)).count());
        assert_eq!(allowed, [5, 2, 0, 1, 5]);
    }
}
