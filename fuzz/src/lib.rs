//! Each target gives arbitrary bytes to a decoder and then uses what came out, since a value that decodes can still
//! stop a room a tick later.

mod script;
mod targets;

pub use targets::TARGETS;

pub struct Target {
    pub name: &'static str,
    /// Honest inputs, for the fuzzer to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub run: fn(&[u8]),
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_target_has_seeds_and_takes_them_whole_or_cut_short() {
        for target in super::TARGETS {
            let seeds = (target.seeds)();
            assert!(seeds.iter().any(|seed| !seed.is_empty()), "{}", target.name);
            for seed in seeds.iter().take(20) {
                (target.run)(seed);
                (target.run)(&seed[..seed.len() / 2]);
            }
        }
    }
}
