//! The memref passes, on buffers that `vector` and `gpu` ops use.

use ir_attrs::Result;
use ir_ops::Pass;
use memref_utils::passes::{EmulateNarrowTypes, EraseDeadAllocs, Flatten, FoldAliasOps};

use crate::support::{context, print, read};

const USES: &str = include_str!("inputs/buffers.mlir");

fn run(pass: &dyn Pass, text: &str) -> Result<String> {
    let ctx = context();
    let mut module = read(&ctx, text).unwrap();
    module.run_pass(pass, &Default::default())?;
    Ok(print(&module))
}

#[test]
fn buffers_stay_if_a_vector_reads_them_or_their_release_waits() {
    insta::assert_snapshot!(run(&EraseDeadAllocs, USES).unwrap());
}

#[test]
fn vector_accesses_keep_the_shape_of_their_views() {
    let accesses = |text: &str| -> Vec<String> {
        let lines =
            text.lines().filter(|line| line.contains("vector.") && line.contains("memref<"));
        lines.map(|line| line.split_once(" : ").unwrap().1.to_owned()).collect()
    };
    let before = accesses(&print(&read(&context(), USES).unwrap()));
    assert_eq!(before.len(), 6);
    assert_eq!(accesses(&run(&FoldAliasOps, USES).unwrap()), before);
    assert_eq!(accesses(&run(&Flatten, USES).unwrap()), before);
}

#[test]
fn narrow_buffers_that_they_use_are_not_packed() {
    let uses = [
        "%0 = vector.load %m[%i] : memref<8xi4>, vector<4xi4>",
        "%0 = vector.type_cast %m : memref<8xi4> to memref<vector<8xi4>>",
        "gpu.memcpy %m, %m : memref<8xi4>, memref<8xi4>",
    ];
    for op in uses {
        let text = format!("func.func @f(%m: memref<8xi4>, %i: index) {{ {op}  return }}");
        let error = run(&EmulateNarrowTypes::default(), &text).expect_err(op);
        assert!(error.message().contains("has no known form for packed elements"), "{error}");
    }
}
