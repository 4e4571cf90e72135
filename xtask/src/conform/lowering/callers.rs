//! C that calls lowered code and is called by it, and MLIR's own library for printing memrefs.

use super::build::{self, LEVELS};
use crate::Result;
use crate::conform::{Case, Harness, Outcome, Row};

const MODULE: &str = include_str!("callers.mlir");
const CALLER: &str = include_str!("callers.c");
const LIBRARY: &[&str] =
    &["/usr/lib/llvm-22/lib/libmlir_runner_utils.so", "-Wl,-rpath,/usr/lib/llvm-22/lib"];

const PRINTED: &str = "sum 9\nflat 9\nrow 3 at 3, of 2\nunranked 2: 2x3\nC sees 2x3, rank 2\nfrom C 42\n\
                       rank = 2 offset = 0 sizes = [2, 3] strides = [3, 1] data = \n\
                       [[0,   1,   2], \n [3,   4,   5]]\n";

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    for level in LEVELS {
        let printed = build::to_llvm_ir(MODULE, Some(build::HOST)).and_then(|ir| {
            let objects = [("ir", &*ir), ("c", CALLER)];
            let objects =
                objects.map(|(language, text)| build::compile(harness, language, &[level], text));
            build::link_and_run(&objects.into_iter().collect::<Result<Vec<_>>>()?, LIBRARY)
        });
        let outcome = printed
            .map_or_else(Outcome::wrong, |it| Outcome::of_texts(PRINTED, &without_address(&it)));
        row.record(&Case::new(level, MODULE), outcome);
    }
    Ok(())
}

fn without_address(printed: &str) -> String {
    let Some((before, rest)) = printed.split_once("Unranked Memref base@") else {
        return printed.to_owned();
    };
    before.to_owned() + &rest[rest.find("rank").unwrap_or(0)..]
}
