//! Files that were written once. Every later release must open them: never write them again.

use std::fs;

use crate::round_trip::use_orders;
use crate::{SAMPLE, context, in_full, parse, read, text_of};

fn kept(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/it/kept/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn files_of_ashlar_and_of_mlir_22_read_as_their_text() {
    let expected = in_full(&parse(&context(), SAMPLE)).replace("\"-\"", "\"<stdin>\"");
    for version in 0..=6 {
        for writer in ["ashlar-0.1", "mlir-22"] {
            assert_eq!(
                text_of(&kept(&format!("{writer}-v{version}.mlirbc"))),
                expected,
                "{writer} {version}"
            );
        }
    }
}

/// MLIR stores this order as pairs, as it moves only three of many uses.
#[test]
fn a_rotation_of_uses_reads_as_mlir_had_it() {
    let (ctx, text) = (context(), include_str!("inputs/rotated_uses.mlir"));
    let module = read(&ctx, &kept("mlir-22-rotated-uses.mlirbc")).unwrap();
    assert_eq!(use_orders(&module), use_orders(&parse(&ctx, text)));
}
