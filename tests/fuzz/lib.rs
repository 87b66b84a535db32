//! Runs the targets of `src/fuzz` under libFuzzer.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use sower::fuzz::Target;

/// Makes a binary of the target with this name.
#[macro_export]
macro_rules! target {
    ($name:ident) => {
        libfuzzer_sys::fuzz_target!(
            init: $crate::seed(&sower::fuzz::$name, env!("CARGO_BIN_NAME")),
            |input: &[u8]| $crate::run(&sower::fuzz::$name, input)
        );
    };
}

/// Puts the target's samples in the folder that cargo-fuzz starts from.
pub fn seed(target: &Target, name: &str) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(name);
    fs::create_dir_all(&corpus).unwrap();
    for (number, sample) in (target.samples)().iter().enumerate() {
        fs::write(corpus.join(format!("sample-{number}")), sample).unwrap();
    }
}

/// Tries one input. Now and then it tells how many got through the parser.
pub fn run(target: &Target, input: &[u8]) {
    static TRIED: AtomicU64 = AtomicU64::new(0);
    static ACCEPTED: AtomicU64 = AtomicU64::new(0);
    ACCEPTED.fetch_add((target.accepts)(input).into(), Relaxed);
    let tried = TRIED.fetch_add(1, Relaxed) + 1;
    if tried >= 1024 && tried.is_power_of_two() {
        eprintln!("accepted {} of {tried}", ACCEPTED.load(Relaxed));
    }
}
