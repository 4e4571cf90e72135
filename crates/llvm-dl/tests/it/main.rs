//! Tests of `llvm-dl`. Expected values are those of LLVM and MLIR 22, unless a test says otherwise.

mod convert;
mod dlti_layout;
mod rules;
mod strings;
mod triples;
mod types;

use ir_attrs::{Context, ParseOptions};
use llvm_dl::DataLayout;

fn context() -> Context {
    let mut ctx = Context::new();
    llvm_dl::register(&mut ctx);
    ctx
}

fn layout(text: &str) -> DataLayout {
    DataLayout::resolve(text).unwrap()
}

fn options(legacy_syntax: bool) -> ParseOptions {
    let mut options = ParseOptions::default();
    options.legacy_syntax = legacy_syntax;
    options
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(22);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
