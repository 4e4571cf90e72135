//! The context, builtin types and attributes, dialect kinds, and their text.

mod aliases;
mod definitions;
mod dialects;
mod dictionaries;
mod limits;
mod replacing;
mod round_trip;
mod text;
mod threads;

use proptest::test_runner::{Config, RngSeed};

fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..Config::default()
    }
}
