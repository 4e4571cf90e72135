//! Programs that grow in one direction only, where a quadratic step would show.

use super::layouts;

/// A family of programs.
pub struct Shape {
    pub name: &'static str,
    /// The flags of `ashlar opt`.
    pub flags: &'static [&'static str],
    /// The smaller of the two sizes that are timed.
    pub count: usize,
    pub generate: fn(usize) -> String,
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "functions", flags: &[], count: 20_000, generate: functions },
    Shape { name: "block", flags: &[], count: 100_000, generate: block },
    Shape { name: "blocks", flags: &[], count: 30_000, generate: blocks },
    Shape { name: "sibling-specs", flags: &[], count: 5_000, generate: layouts::sibling_specs },
    Shape { name: "nested-specs", flags: &[], count: 100, generate: layouts::nested_specs },
    Shape { name: "deep-types", flags: &[], count: 400, generate: layouts::deep_types },
    Shape { name: "calls", flags: &[], count: 20_000, generate: calls },
    Shape { name: "dictionary", flags: &[], count: 50_000, generate: dictionary },
    Shape { name: "aliases", flags: &[], count: 20_000, generate: aliases },
    Shape { name: "warnings", flags: &[], count: 10_000, generate: warnings },
    Shape { name: "uses", flags: &[], count: 100_000, generate: uses },
    Shape { name: "views", flags: &["--fold-memref-alias-ops"], count: 10_000, generate: views },
];

/// Programs that `ashlar opt` refuses.
pub const FAULTY_SHAPES: &[Shape] =
    &[Shape { name: "errors", flags: &["--split-input-file"], count: 4_000, generate: errors }];

pub(super) fn repeat(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Visits `0..count` out of order.
fn scatter(number: usize, count: usize) -> usize {
    const PRIME: u64 = 1_000_000_007;
    (number as u64 * PRIME % count as u64) as usize
}

fn functions(count: usize) -> String {
    repeat(count, |n| {
        format!(
            "func.func @f{n}(%a: i32) -> i32 {{\n  %c = arith.constant {n} : i32\n  \
             %0 = arith.addi %a, %c : i32\n  return %0 : i32\n}}"
        )
    })
}

/// Every tenth op is a constant whose name the printer must make unique.
fn block(count: usize) -> String {
    let body = repeat(count, |n| match n % 10 {
        9 => format!("  %{} = arith.constant {n}.5 : f32", n + 1),
        _ => format!("  %{} = arith.addf %{n}, %{} : f32", n + 1, n / 2),
    });
    format!("func.func @f(%0: f32) {{\n{body}  return\n}}\n")
}

/// A chain in which each block uses a value from far above and may jump back, or to the exit.
fn blocks(count: usize) -> String {
    let body = repeat(count, |n| {
        let other = if n % 2 == 0 { count } else { n / 2 };
        format!(
            "^b{n}:\n  %{} = arith.xori %{n}, %{} : i1\n  cf.cond_br %{n}, ^b{}, ^b{other}",
            n + 1,
            n / 2,
            n + 1
        )
    });
    format!("func.func @f(%0: i1) {{\n  cf.br ^b0\n{body}^b{count}:\n  return\n}}\n")
}

fn calls(count: usize) -> String {
    repeat(count, |n| {
        let callee = scatter(n, count);
        format!(
            "func.func private @f{n}(%a: i32) -> i32 {{\n  %0 = call @f{callee}(%a) : (i32) -> i32\n  return %0 : i32\n}}"
        )
    })
}

fn dictionary(count: usize) -> String {
    format!(
        "\"my.op\"() {{\n{}  last}} : () -> ()\n",
        repeat(count, |n| format!("  key{} = {n},", scatter(n, count)))
    )
}

fn aliases(count: usize) -> String {
    repeat(count, |n| format!("#m{n} = affine_map<(d0, d1) -> (d0 + {n}, d1)>"))
        + &repeat(count, |n| format!("\"my.op\"() {{map = #m{}}} : () -> ()", scatter(n, count)))
}

fn warnings(count: usize) -> String {
    repeat(count, |_| {
        "\"affine.for\"() <{lowerBoundMap = affine_map<() -> (0)>, step = 0 : index, \
         upperBoundMap = affine_map<() -> (4)>, operandSegmentSizes = array<i32: 0, 0, 0>}> \
         ({ ^body(%i: index): affine.yield }) : () -> ()"
            .into()
    })
}

fn errors(count: usize) -> String {
    repeat(count, |n| format!("\"my.use\"(%missing{n}) : (i32) -> ()\n// -----"))
}

/// The value is defined last, so every use is a forward reference.
fn uses(count: usize) -> String {
    repeat(count, |_| "\"my.use\"(%v, %v) : (i32, i32) -> ()".into())
        + "%v = \"my.value\"() : () -> i32\n"
}

fn views(count: usize) -> String {
    let ty = "memref<?xf32, strided<[1], offset: ?>>";
    let body =
        repeat(count, |n| format!("  %{} = memref.subview %{n}[1] [%n] [1] : {ty} to {ty}", n + 1));
    format!(
        "func.func @f(%0: {ty}, %n: index) -> f32 {{\n{body}  %x = memref.load %{count}[%n] : {ty}\n  return %x : f32\n}}\n"
    )
}
