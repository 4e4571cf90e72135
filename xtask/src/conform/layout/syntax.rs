//! The text of `!llvm` types and `#dlti` attributes: random ones, and near misses.

use crate::Result;
use crate::conform::{Case, Harness, Refusals, Row};
use crate::rng::Rng;

const LEAVES: [&str; 16] = [
    "i1",
    "i8",
    "i32",
    "i64",
    "si8",
    "f32",
    "bf16",
    "f80",
    "f8E5M2",
    "index",
    "vector<4xf32>",
    "vector<[2]xi8>",
    "vector<2x2xi8>",
    "vector<2x!llvm.ptr<1>>",
    "!other.type<ptr>",
    "memref<4xf32, affine_map<(d0) -> (d0 + 1)>>",
];
const KEYWORDS: [&str; 9] =
    ["ptr", "ptr<0>", "ptr<3>", "ppc_fp128", "x86_amx", "void", "token", "label", "metadata"];

/// `open` holds the names of the enclosing structs.
fn llvm_type(rng: &mut Rng, depth: usize, open: &mut Vec<u64>) -> String {
    let list = |rng: &mut Rng, open: &mut Vec<u64>| {
        let count = rng.below(4);
        rng.list(count, ", ", |rng| member(rng, depth - 1, open))
    };
    let packed = if rng.chance(25) { "packed " } else { "" };
    match rng.below(if depth == 0 { 2 } else { 9 }) {
        0 if !open.is_empty() => format!("struct<\"s{}\">", rng.pick(open)),
        0 | 1 => {
            let choices = if rng.chance(85) { 5 } else { KEYWORDS.len() };
            KEYWORDS[rng.below(choices)].to_owned()
        }
        2 => format!("array<{} x {}>", rng.below(9), member(rng, depth - 1, open)),
        3 | 4 => format!("struct<{packed}({})>", list(rng, open)),
        5 if rng.chance(30) => format!("struct<\"o\\22{}\", opaque>", rng.below(3)),
        5 | 6 => {
            let name = rng.bits() % 1000;
            open.push(name);
            let body = list(rng, open);
            open.pop();
            format!("struct<\"s{name}\", {packed}({body})>")
        }
        7 => {
            let (result, inputs) = (member(rng, depth - 1, open), list(rng, open));
            let rest = [["", "..."], ["", ", ..."]][usize::from(!inputs.is_empty())][rng.below(2)];
            format!("func<{result} ({inputs}{rest})>")
        }
        _ => {
            let numbers = (*rng.pick(&["", "0", "1, 7"])).to_owned();
            let parts = ["\"spirv.Image\"".to_owned(), list(rng, open), numbers];
            format!(
                "target<{}>",
                Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(", ")
            )
        }
    }
}

fn member(rng: &mut Rng, depth: usize, open: &mut Vec<u64>) -> String {
    match rng.below(20) {
        0..=3 => LEAVES[rng.below(4)].to_owned(),
        4..=7 => (*rng.pick(&LEAVES)).to_owned(),
        8 => format!("tuple<!llvm.{}>", llvm_type(rng, depth, open)),
        9..=11 => format!("!llvm.{}", llvm_type(rng, depth, open)),
        _ => llvm_type(rng, depth, open),
    }
}

fn type_attr(rng: &mut Rng) -> String {
    let ty = llvm_type(rng, 3, &mut Vec::new());
    let ty = if rng.chance(10) { format!("!llvm<{ty}>") } else { format!("!llvm.{ty}") };
    match rng.below(16) {
        0 => format!("vector<2x{ty}>"),
        1 => format!("memref<2x{ty}>"),
        2 => format!("tensor<2x{ty}>"),
        3 => format!("[{ty}, tuple<{ty}>]"),
        _ => ty,
    }
}

fn dlti_attr(rng: &mut Rng, depth: usize) -> String {
    const NAMES: [&str; 8] =
        ["a", "b", "c", "L1 \\22size\\22", "dlti.endianness", "dlti.x", "GPU", ""];
    const VALUES: [&str; 8] = [
        "1",
        "2 : ui32",
        "\"big\"",
        "unit",
        "i8",
        "dense<[8, 16]> : vector<2xi64>",
        "affine_map<(d0) -> (d0)>",
        "[1.0]",
    ];
    let kind = *rng.pick(&[
        "dl_spec",
        "dl_spec",
        "map",
        "target_device_spec",
        "target_system_spec",
        "dl_entry",
    ]);
    let count = rng.below(4);
    let entry = |rng: &mut Rng, long: bool| {
        let typed = rng.chance(if kind.starts_with("target") { 4 } else { 40 });
        let key = if typed {
            (*rng.pick(&LEAVES)).to_owned()
        } else {
            format!("\"{}\"", rng.pick(&NAMES))
        };
        let value = match rng.below(10) {
            0..=8 if kind == "target_system_spec" => {
                "#dlti.target_device_spec<\"width\" = 4>".to_owned()
            }
            0..=1 if depth > 0 => dlti_attr(rng, depth - 1),
            2 => format!(
                "#dlti.function_pointer_alignment<{}, function_dependent = {}>",
                rng.below(65),
                rng.chance(50)
            ),
            _ => (*rng.pick(&VALUES)).to_owned(),
        };
        if long { format!("#dlti.dl_entry<{key}, {value}>") } else { format!("{key} = {value}") }
    };
    if kind == "dl_entry" {
        return entry(rng, true);
    }
    let entries = rng.list(count, ", ", |rng| {
        let long = rng.chance(30);
        entry(rng, long)
    });
    format!("#dlti.{kind}<{entries}>")
}

/// Replaces one piece of punctuation, other than an angle bracket or a quote.
fn damage(rng: &mut Rng, mut text: String) -> String {
    let places: Vec<usize> =
        text.match_indices([',', '=', '(', ')', ' ']).map(|found| found.0).collect();
    if !places.is_empty() {
        let place = *rng.pick(&places);
        text.replace_range(
            place..=place,
            rng.pick::<&str>(&["", ",", " = ", " x ", ", 1", " packed "]),
        );
    }
    text
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    const NAMES: [&str; 6] = ["x", "x", "x", "dlti.dl_spec", "dlti.map", "dlti.target_system_spec"];
    let mut rng = harness.rng("layout syntax");
    let case = |n: usize| {
        let (name, value) = if n.is_multiple_of(3) {
            (*rng.pick(&NAMES), dlti_attr(&mut rng, 2))
        } else {
            ("x", type_attr(&mut rng))
        };
        let value = if rng.chance(12) { damage(&mut rng, value) } else { value };
        Case::new(n, format!("\"some.op\"() {{{name} = {value}}} : () -> ()\n"))
    };
    let cases: Vec<Case> = (0..3000).map(case).collect();
    row.record_all(&cases, harness.compare(&[], &cases, Refusals::AnyLine)?);
    Ok(())
}
