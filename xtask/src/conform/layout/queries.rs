//! Random nested specs and types, against `--test-data-layout-query`.
//!
//! Each case asks about one type, so that a known fault of the reference excuses no other answer.

use dlti::DataLayout;
use ir_attrs::{Context, Type};
use llvm_dl::{ArrayType, StructType};

use super::context;
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row, ours};
use crate::reference::Answer;
use crate::rng::Rng;

const FLAGS: [&str; 1] = ["--test-data-layout-query"];
const DEPTH: usize = 3;
const FLOATS: [&str; 8] = ["f16", "bf16", "f32", "f64", "f80", "f128", "tf32", "f8E5M2"];
const PROPERTIES: [(&str, [&str; 2]); 10] = [
    ("dlti.endianness", ["\"big\"", "\"little\""]),
    ("dlti.default_memory_space", ["1 : ui32", "\"shared\""]),
    ("dlti.alloca_memory_space", ["5 : ui32", "0 : ui64"]),
    ("dlti.program_memory_space", ["1 : ui64", "2"]),
    ("dlti.global_memory_space", ["3 : ui32", "[1]"]),
    ("dlti.stack_alignment", ["128", "32 : i32"]),
    ("dlti.mangling_mode", ["\"e\"", "\"o\""]),
    ("dlti.legal_int_widths", ["array<i32: 8, 32>", "array<i32>"]),
    (
        "dlti.function_pointer_alignment",
        ["#dlti.function_pointer_alignment<32, function_dependent = true>"; 2],
    ),
    ("mine.key", ["unit", "1"]),
];

fn dense(numbers: &[usize]) -> String {
    format!("dense<{numbers:?}> : vector<{}xi64>", numbers.len())
}

fn alignments(rng: &mut Rng) -> Vec<usize> {
    let abi = 8 << rng.below(5);
    match rng.below(100) {
        0 => vec![abi, abi / 2],
        1..=25 => vec![abi],
        _ => vec![abi, abi << rng.below(3)],
    }
}

/// The specs of `levels` nested scopes. The reference crashes if two have entries for the same
/// builtin class, so that is rare.
fn specs(rng: &mut Rng, levels: usize) -> Vec<Vec<String>> {
    let mut specs = vec![Vec::new(); levels];
    if levels == 0 {
        return specs;
    }
    let integers = rng.below(levels);
    for key in ["i1", "i8", "si16", "i16", "i24", "i32", "i64", "i128"].iter().chain(&FLOATS) {
        let level =
            if key.contains('f') || rng.below(300) == 0 { rng.below(levels) } else { integers };
        if rng.chance(15) {
            specs[level].push(format!("{key} = {}", dense(&alignments(rng))));
        }
    }
    if rng.chance(30) {
        specs[rng.below(levels)].push(format!("index = {}", rng.pick(&[16, 32, 42, 64])));
    }
    for spec in &mut specs {
        for space in [0, 1, 2] {
            let (size, abi) = (*rng.pick(&[32, 32, 32, 64]), *rng.pick(&[32, 32, 64, 8]));
            let numbers = [size, abi, abi << rng.below(2), size >> rng.below(2)];
            if rng.chance(18) {
                spec.push(format!("!llvm.ptr<{space}> = {}", dense(&numbers[..3 + rng.below(2)])));
            }
        }
        if rng.chance(15) {
            spec.push(format!("!llvm.struct<()> = {}", dense(&alignments(rng))));
        }
        for (key, values) in PROPERTIES {
            if rng.chance(12) {
                spec.push(format!("\"{key}\" = {}", values[usize::from(rng.chance(15))]));
            }
        }
        rng.shuffle(spec);
    }
    specs
}

fn number(rng: &mut Rng) -> String {
    match rng.below(5) {
        0..=1 => (*rng.pick(&FLOATS)).to_owned(),
        2 => format!("{}{}", rng.pick(&["i", "si", "ui"]), rng.range(1..=200)),
        _ => format!("i{}", 8 << rng.below(5)),
    }
}

fn scalar(rng: &mut Rng) -> String {
    match rng.below(12) {
        0 => "index".to_owned(),
        1 => "!llvm.ppc_fp128".to_owned(),
        2..=4 => format!("!llvm.ptr<{}>", rng.below(4)),
        _ => number(rng),
    }
}

fn any_type(rng: &mut Rng, depth: usize) -> String {
    match rng.below(if depth == 0 { 6 } else { 11 }) {
        0..=3 => scalar(rng),
        4 => format!("complex<{}>", number(rng)),
        5 => {
            // Within a struct or an array, a scalable size crashes the reference.
            let shapes = ["1", "3", "4", "8", "2x3", "3x5x2", "[4]", "[3]x2"];
            let shape = shapes[rng.below(if depth == DEPTH { 8 } else { 6 })];
            format!("vector<{shape}x{}>", scalar(rng))
        }
        6..=7 => format!("!llvm.array<{} x {}>", rng.below(5), any_type(rng, depth - 1)),
        _ => {
            let (count, packed) = (rng.below(4), if rng.chance(25) { "packed " } else { "" });
            format!(
                "!llvm.struct<{packed}({})>",
                rng.list(count, ", ", |rng| any_type(rng, depth - 1))
            )
        }
    }
}

fn piece(rng: &mut Rng) -> String {
    let mut body = format!("\"test.data_layout_query\"() : () -> {}\n", any_type(rng, DEPTH));
    let levels = rng.below(4);
    let mut specs = specs(rng, levels).into_iter().map(|entries| {
        format!("attributes {{dlti.dl_spec = #dlti.dl_spec<{}>}}", entries.join(", "))
    });
    let outermost = specs.next().unwrap_or_default();
    for spec in specs.rev() {
        body = format!("builtin.module {spec} {{\n{body}}}\n");
    }
    format!("module {outermost} {{\nfunc.func @f() {{\n{body}return\n}}\n}}\n")
}

/// The listed fault of the reference that bears on `ty`, if any does.
fn type_fault(ctx: &Context, layout: &DataLayout<'_>, ty: Type) -> Option<&'static str> {
    if let Some(part) = ty.as_complex(ctx) {
        let is_moved = layout.abi_alignment(part) != DataLayout::new(ctx).abi_alignment(part);
        return is_moved.then_some("the reference ignores the entry for a complex number's part");
    }
    if let Some(array) = ty.downcast::<ArrayType>(ctx) {
        return type_fault(ctx, layout, array.element_type());
    }
    ty.downcast::<StructType>(ctx)?.fields()?.iter().find_map(|&field| {
        let is_padded = layout.size(field) != layout.alloc_size(field);
        type_fault(ctx, layout, field)
            .or(is_padded.then_some("the reference gives a field less than its allocation size"))
    })
}

/// Why the reference may disagree with us about a piece that we accept.
fn known_fault(case: &Case, theirs: &Answer) -> Option<&'static str> {
    let mut ctx = context();
    ir_ops::dialects::func::register(&mut ctx);
    let module = ir_ops::parse(&ctx, &case.input, &Default::default()).ok()?;
    let query = module.root().walk().find(|op| op.name() == "test.data_layout_query")?;
    let layout = DataLayout::for_op(query).ok()?;
    match theirs {
        Answer::Refused { message, .. } if message.contains("does not combine") => {
            has_fallback(&ctx, query)
                .then_some("the reference forgets that a pointer falls back to space 0")
        }
        Answer::Accepted(_) => type_fault(&ctx, &layout, query.result_types()[0]),
        _ => None,
    }
}

/// Whether a spec gives a pointer that the enclosing ones do not list, though they list another.
fn has_fallback(ctx: &Context, query: ir_ops::Op<'_>) -> bool {
    let pointer = ctx.intern_type(llvm_dl::PointerType::new(0)).expect("a pointer is valid");
    let count = |op| DataLayout::for_op(op).map_or(0, |layout| layout.entries_for(pointer).len());
    query
        .ancestors()
        .any(|op| op.parent().is_some_and(|parent| (1..count(op)).contains(&count(parent))))
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("layout queries");
    let cases: Vec<Case> = (0..4000).map(|n| Case::new(n, piece(&mut rng))).collect();
    let (expected, actual) = (harness.reference.opt(&FLAGS, &cases)?, ours::opt(&FLAGS, &cases)?);
    let mut outcomes = harness.grade(&FLAGS, &cases, &expected, &actual, Refusals::AnyLine)?;
    for (index, outcome) in outcomes.iter_mut().enumerate() {
        if outcome.grade == Grade::Wrong
            && actual[index].text().is_some()
            && let Some(fault) = known_fault(&cases[index], &expected[index])
        {
            *outcome =
                Outcome::new(Grade::ReferenceFault, fault).with(&expected[index], &actual[index]);
        }
    }
    let refused = actual.iter().filter(|answer| answer.text().is_none()).count();
    row.note(format!("{refused} of the cases have specs that are invalid or do not combine"));
    row.record_all(&cases, outcomes);
    Ok(())
}
