//! Memref programs that grow in one direction only.

use super::growth::{Shape, repeat};

const FOLD: &[&str] = &["--fold-memref-alias-ops"];
const FLATTEN: &[&str] = &["--flatten-memref"];
const PACK: &[&str] = &["--emulate-narrow-types"];
const ERASE: &[&str] = &["--erase-dead-allocs"];

pub const SHAPES: &[Shape] = &[
    Shape { name: "index-chain", flags: &[], count: 10_000, generate: index_chain },
    Shape { name: "index-chain-fold", flags: FOLD, count: 4_000, generate: index_chain },
    Shape { name: "index-chain-flatten", flags: FLATTEN, count: 4_000, generate: index_chain },
    Shape { name: "index-chain-narrow", flags: PACK, count: 4_000, generate: index_chain },
    Shape { name: "casts", flags: &[], count: 10_000, generate: casts },
    Shape { name: "memref-operands-flatten", flags: FLATTEN, count: 5_000, generate: operands },
    Shape { name: "memref-operands-narrow", flags: PACK, count: 5_000, generate: operands },
    Shape { name: "memref-operands-dead", flags: ERASE, count: 5_000, generate: operands },
    Shape { name: "rank-fold", flags: FOLD, count: 500, generate: rank },
    Shape { name: "rank-flatten", flags: FLATTEN, count: 500, generate: rank },
    Shape { name: "rank-narrow", flags: PACK, count: 500, generate: rank },
    Shape { name: "sparse-globals", flags: PACK, count: 5_000, generate: sparse_globals },
];

fn list(count: usize, entry: impl Fn(usize) -> String) -> String {
    (0..count).map(entry).collect::<Vec<_>>().join(", ")
}

/// Each link of a chain of arithmetic is the index of an affine access.
fn index_chain(count: usize) -> String {
    let view = "memref<4x4xi4, strided<[?, 1], offset: ?>>";
    let body = repeat(count, |n| {
        format!("  %{0} = affine.apply #next(%{n})\n  affine.store %x, %v[%{0}, 1] : {view}", n + 1)
    });
    format!(
        "#next = affine_map<(i) -> (i + 1)>\nfunc.func @f(%m: memref<?x?xi4>, %x: i4) {{\n  \
         %v = memref.subview %m[1, 1] [4, 4] [1, 1] : memref<?x?xi4> to {view}\n  \
         affine.for %0 = 0 to 4 {{\n{body}  }}\n  return\n}}\n"
    )
}

/// The size of each cast bounds a loop, so the verifier traces it to the allocation.
fn casts(count: usize) -> String {
    let ty = "memref<?xf32>";
    let body = repeat(count, |n| {
        format!(
            "  %{} = memref.cast %{n} : {ty} to {ty}\n  %d{n} = memref.dim %{n}, %c0 : {ty}\n  \
             affine.for %j = 0 to %d{n} {{}}",
            n + 1
        )
    });
    format!(
        "func.func @f(%n: index) {{\n  %c0 = arith.constant 0 : index\n  affine.for %i = 0 to 2 {{\n  \
         %0 = memref.alloc(%n) : {ty}\n{body}  }}\n  return\n}}\n"
    )
}

/// One op takes every allocation, and gives a view of each.
fn operands(count: usize) -> String {
    let ty = "memref<?x2xi4>";
    let buffers = repeat(count, |n| format!("  %{n} = memref.alloc(%n) : {ty}"));
    let (values, types) = (list(count, |n| format!("%{n}")), list(count, |_| ty.to_owned()));
    let stores = repeat(count, |n| format!("  memref.store %x, %views#{n}[%n, %n] : {ty}"));
    format!(
        "func.func @f(%n: index, %x: i4) {{\n{buffers}  \
         %views:{count} = memref.distinct_objects {values} : {types}\n{stores}  return\n}}\n"
    )
}

/// A few ops on memrefs whose sizes are all dynamic.
fn rank(count: usize) -> String {
    let ty = format!("memref<{}i4>", "?x".repeat(count));
    let (arguments, indices) =
        (list(count, |n| format!("%{n}: index")), list(count, |n| format!("%{n}")));
    let group = list(count, |n| n.to_string());
    format!(
        "func.func @f(%m: {ty}, %x: i4, {arguments}) {{\n  \
         %row = memref.collapse_shape %m [[{group}]] : {ty} into memref<?xi4>\n  \
         memref.store %x, %row[%0] : memref<?xi4>\n  \
         %other = memref.alloc({indices}) : {ty}\n  \
         affine.store %x, %other[{indices}] : {ty}\n  \
         memref.copy %other, %m : {ty} to {ty}\n  return\n}}\n"
    )
}

fn sparse_globals(count: usize) -> String {
    repeat(count, |n| format!("memref.global @g{n} : memref<268435456xi4> = sparse<[[{n}]], [3]>"))
}
