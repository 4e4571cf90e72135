//! Long chains, on which each rewrite makes the next one possible.

use super::growth::{Shape, repeat};

const PASSES: &[&str] = &["--canonicalize", "--cse"];

pub const SHAPES: &[Shape] = &[
    Shape { name: "folded-sums", flags: PASSES, count: 30_000, generate: sums },
    Shape { name: "folded-branches", flags: PASSES, count: 5_000, generate: branches },
    Shape { name: "folded-conditionals", flags: PASSES, count: 5_000, generate: conditionals },
    Shape { name: "folded-maps", flags: PASSES, count: 5_000, generate: maps },
];

fn function(ty: &str, count: usize, body: &str) -> String {
    format!("func.func @f(%0: {ty}, %c: i1) -> {ty} {{\n{body}return %{count} : {ty}\n}}\n")
}

fn sums(count: usize) -> String {
    let step =
        |n| format!("%k{n} = arith.constant {n} : i32\n%{} = arith.addi %k{n}, %{n} : i32", n + 1);
    function("i32", count, &repeat(count, step))
}

/// Each branch is decided by the one before it, and the blocks stand in reverse order.
fn branches(count: usize) -> String {
    let diamond = |n| {
        let (at, next) = (count - 1 - n, count - n);
        format!(
            "^a{at}(%c{at}: i1):\ncf.cond_br %c{at}, ^yes{at}, ^no{at}\n\
             ^yes{at}:\n\"a.yes\"() : () -> ()\ncf.br ^a{next}(%true : i1)\n\
             ^no{at}:\n\"a.no\"() : () -> ()\ncf.br ^a{next}(%c : i1)"
        )
    };
    let start = "%true = arith.constant true\ncf.br ^a0(%true : i1)\n";
    function("i1", count, &format!("{start}{}^a{count}(%{count}: i1):\n", repeat(count, diamond)))
}

/// Neighbours with one condition, which merge.
fn conditionals(count: usize) -> String {
    let step = |n| {
        format!(
            "%{} = scf.if %c -> i32 {{\n%v = \"a.step\"(%{n}) : (i32) -> i32\nscf.yield %v : i32\n\
             }} else {{\nscf.yield %{n} : i32\n}}\n",
            n + 1
        )
    };
    let uses = repeat(count, |n| format!("\"a.use\"(%{n}) : (i32) -> ()"));
    function("i32", count, &(repeat(count, step) + &uses))
}

/// No two of these maps cancel, so composing them all would make each larger than the last.
fn maps(count: usize) -> String {
    let step =
        |n| format!("%{} = affine.apply affine_map<(d) -> (d floordiv 3 + d mod 7)>(%{n})", n + 1);
    function("index", count, &repeat(count, step))
}
