//! Numbers, elements and resources.

mod arithmetic;
mod elements;
mod faults;
mod floats;
mod integers;
mod limits;
mod narrow;
mod resources;
mod text;

use ir_attrs::Context;
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..Config::default() }
}

/// What `text` prints as, which must read back as the same attribute; or its error.
fn reprint(text: &str) -> String {
    let ctx = Context::new();
    match ctx.parse_attr(text) {
        Ok(attr) => {
            let printed = attr.display(&ctx).to_string();
            assert_eq!(ctx.parse_attr(&printed), Ok(attr), "{text} prints as {printed}");
            printed
        }
        Err(error) => format!("error: {error}"),
    }
}
