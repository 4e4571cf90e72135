//! Cut and damaged files get an error with an offset, and never a panic.

use ir_attrs::ErrorKind;
use ir_bytecode::weights::StoredWeights;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{SAMPLE, context, read, write};

#[test]
fn every_cut_is_an_error_with_an_offset() {
    let (ctx, bytes) = (context(), write(SAMPLE));
    for len in 0..bytes.len() {
        let error = read(&ctx, &bytes[..len]).unwrap_err();
        assert!(error.offset().is_some_and(|offset| offset <= len), "{len}: {error}");
    }
    insta::assert_snapshot!(read(&ctx, &bytes[..300]).unwrap_err());
}

#[test]
fn a_later_version_says_what_to_do() {
    let mut bytes = write("");
    bytes[4] = 7 << 1 | 1;
    let error = read(&context(), &bytes).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Unsupported, Some(4)));
    insta::assert_snapshot!(error, @"this is bytecode of version 7, and 6 is the latest that can be read; have its tool write it with `--emit-bytecode-version=6`");
}

#[test]
fn an_attribute_that_holds_itself_is_an_error() {
    let (ctx, bytes) = (context(), write(r#""a.b"() {x = [[unit]]} : () -> ()"#));
    let damage = |at, byte| {
        let mut bytes = bytes.clone();
        bytes[at] = byte;
        read(&ctx, &bytes).err()
    };
    let mut errors =
        (0..bytes.len()).flat_map(|at| (1..24).step_by(2).filter_map(move |byte| damage(at, byte)));
    assert!(errors.any(|error| error.message().ends_with("an attribute or type holds itself")));
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn damage_is_refused_or_reads_as_something_that_prints(edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        static INTACT: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| write(SAMPLE));
        let (ctx, mut bytes) = (context(), INTACT.clone());
        for (at, byte) in edits {
            *at.get_mut(&mut bytes) = byte;
        }
        match read(&ctx, &bytes) {
            Ok(module) => prop_assert!(module.verify(&Default::default()).is_err() || !module.to_string().is_empty()),
            Err(error) => prop_assert!(error.offset().is_some_and(|offset| offset <= bytes.len()), "{error}"),
        }
        if let Ok(stored) = StoredWeights::open(&ctx, std::io::Cursor::new(&bytes)) {
            prop_assert!(stored.weights().iter().all(|weight| weight.size() <= 8 * bytes.len() as u64));
        }
    }
}
