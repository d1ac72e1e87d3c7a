//! Runs the target that the folder `FUZZ_CORPUS` is named for.

#![no_main]

use std::{env, fs, path::PathBuf, sync::LazyLock};

use fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let corpus = PathBuf::from(env::var_os("FUZZ_CORPUS").expect("scripts/fuzz names a corpus"));
    let target = TARGETS.iter().find(|target| corpus.ends_with(target.name)).expect("it is named for a target");
    for (number, seed) in (target.seeds)().iter().enumerate() {
        fs::write(corpus.join(format!("seed-{number}")), seed).expect("the corpus can be written to");
    }
    target
});

libfuzzer_sys::fuzz_target!(init: LazyLock::force(&TARGET), |input: &[u8]| (TARGET.run)(input));
