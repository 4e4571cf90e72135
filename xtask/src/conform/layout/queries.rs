//! Random nested specs and types, against `--test-data-layout-query`.
//!
//! Each case asks about one type, and is also put to the [`Model`]. A fault of the reference is
//! counted as such only where our answer is the model's.

use super::model::{Entry, Model, Ty};
use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row, ours};
use crate::reference::Answer;
use crate::rng::Rng;

const FLAGS: [&str; 1] = ["--test-data-layout-query"];
const DEPTH: usize = 3;
const INTEGERS: [(&str, u64); 8] =
    [("i", 1), ("i", 8), ("si", 16), ("i", 16), ("i", 24), ("i", 32), ("i", 64), ("i", 128)];
const FLOATS: [(&str, u64); 8] = [
    ("f16", 16),
    ("bf16", 16),
    ("f32", 32),
    ("f64", 64),
    ("f80", 80),
    ("f128", 128),
    ("tf32", 19),
    ("f8E5M2", 8),
];
const PROPERTIES: [(&str, [&str; 2]); 10] = [
    ("dlti.endianness", ["\"big\"", "\"little\""]),
    ("dlti.default_memory_space", ["1 : ui32", "\"shared\""]),
    ("dlti.alloca_memory_space", ["5 : ui32", "0 : ui64"]),
    ("dlti.program_memory_space", ["1 : ui64", "2 : i64"]),
    ("dlti.global_memory_space", ["3 : ui32", "[1]"]),
    ("dlti.stack_alignment", ["128 : i64", "32 : i32"]),
    ("dlti.mangling_mode", ["\"e\"", "\"o\""]),
    ("dlti.legal_int_widths", ["array<i32: 8, 32>", "array<i32>"]),
    (
        "dlti.function_pointer_alignment",
        ["#dlti.function_pointer_alignment<32, function_dependent = true>"; 2],
    ),
    ("mine.key", ["unit", "1"]),
];

fn alignments(rng: &mut Rng) -> Vec<u64> {
    let abi = 8 << rng.below(5);
    match rng.below(100) {
        0 => vec![abi, abi / 2],
        1..=25 => vec![abi],
        _ => vec![abi, abi << rng.below(3)],
    }
}

/// The specs of `levels` nested scopes. The reference crashes if two have entries for the same
/// builtin class, so that is rare.
fn specs(rng: &mut Rng, levels: usize) -> Vec<Vec<Entry>> {
    let mut specs = vec![Vec::new(); levels];
    if levels == 0 {
        return specs;
    }
    let home_of_integers = rng.below(levels);
    let integers = INTEGERS.map(|(prefix, width)| Ty::Integer(prefix, width));
    for key in integers.into_iter().chain(FLOATS.map(|(name, width)| Ty::Float(name, width))) {
        let strays = matches!(key, Ty::Float(..)) || rng.below(300) == 0;
        let level = if strays { rng.below(levels) } else { home_of_integers };
        if rng.chance(15) {
            specs[level].push(Entry::Type(key, alignments(rng)));
        }
    }
    if rng.chance(30) {
        specs[rng.below(levels)].push(Entry::Type(Ty::Index, vec![*rng.pick(&[16, 32, 42, 64])]));
    }
    for spec in &mut specs {
        for space in [0, 1, 2] {
            let (size, abi) = (*rng.pick(&[32, 32, 32, 64]), *rng.pick(&[32, 32, 64, 8]));
            let numbers = [size, abi, abi << rng.below(2), size >> rng.below(2)];
            if rng.chance(18) {
                spec.push(Entry::Type(Ty::Pointer(space), numbers[..3 + rng.below(2)].to_vec()));
            }
        }
        if rng.chance(15) {
            let key = Ty::Struct { packed: false, fields: Vec::new() };
            spec.push(Entry::Type(key, alignments(rng)));
        }
        for (key, values) in PROPERTIES {
            if rng.chance(12) {
                spec.push(Entry::Named(key, values[usize::from(rng.chance(15))]));
            }
        }
        rng.shuffle(spec);
    }
    specs
}

fn number(rng: &mut Rng) -> Ty {
    match rng.below(5) {
        0..=1 => {
            let &(name, width) = rng.pick(&FLOATS);
            Ty::Float(name, width)
        }
        2 => Ty::Integer(rng.pick::<&str>(&["i", "si", "ui"]), 1 + rng.below(200) as u64),
        _ => Ty::Integer("i", 8 << rng.below(5)),
    }
}

fn scalar(rng: &mut Rng) -> Ty {
    match rng.below(12) {
        0 => Ty::Index,
        1 => Ty::Float("!llvm.ppc_fp128", 128),
        2..=4 => Ty::Pointer(rng.below(4) as u64),
        _ => number(rng),
    }
}

fn any_type(rng: &mut Rng, depth: usize) -> Ty {
    match rng.below(if depth == 0 { 6 } else { 11 }) {
        0..=3 => scalar(rng),
        4 => Ty::Complex(number(rng).into()),
        5 => {
            // Within a struct or an array, a scalable size crashes the reference.
            let shapes = ["1", "3", "4", "8", "2x3", "3x5x2", "[4]", "[3]x2"];
            Ty::Vector(shapes[rng.below(if depth == DEPTH { 8 } else { 6 })], scalar(rng).into())
        }
        6..=7 => Ty::Array(rng.below(5) as u64, any_type(rng, depth - 1).into()),
        _ => {
            let (count, packed) = (rng.below(4), rng.chance(25));
            Ty::Struct { packed, fields: (0..count).map(|_| any_type(rng, depth - 1)).collect() }
        }
    }
}

/// A question about a type within specs, the outermost first.
struct Query {
    ty: Ty,
    specs: Vec<Vec<Entry>>,
}

impl Query {
    fn random(rng: &mut Rng) -> Self {
        let (ty, levels) = (any_type(rng, DEPTH), rng.below(4));
        Self { ty, specs: specs(rng, levels) }
    }

    fn piece(&self) -> String {
        let mut body = format!("\"test.data_layout_query\"() : () -> {}\n", self.ty);
        let mut specs = self.specs.iter().map(|entries| {
            let entries = Vec::from_iter(entries.iter().map(Entry::to_string)).join(", ");
            format!("attributes {{dlti.dl_spec = #dlti.dl_spec<{entries}>}}")
        });
        let outermost = specs.next().unwrap_or_default();
        for spec in specs.rev() {
            body = format!("builtin.module {spec} {{\n{body}}}\n");
        }
        format!("module {outermost} {{\nfunc.func @f() {{\n{body}return\n}}\n}}\n")
    }

    /// Corrects `outcome`, which compares `ours` with `theirs` alone.
    fn regrade(&self, outcome: Outcome, theirs: &Answer, ours: &Answer) -> Outcome {
        let model = Model::within(&self.specs);
        let right = model.as_ref().map(|model| model.answers(&self.ty));
        let is_right = match (&right, ours) {
            (Some(right), Answer::Accepted(text)) => text.contains(right),
            (None, Answer::Refused { .. }) => true,
            _ => false,
        };
        if !is_right {
            let right = right.unwrap_or_else(|| "refused".into());
            return Outcome::wrong("the model has another answer").with(right, ours);
        }
        let fault = model.and_then(|model| match theirs {
            Answer::Accepted(_) => model.fault_of_reference(&self.ty),
            Answer::Refused { message, .. } if message.contains("does not combine") => {
                let fault = "the reference forgets that a pointer falls back to space 0";
                model.has_used_fallback.then_some(fault)
            }
            _ => None,
        });
        match fault {
            Some(fault) if outcome.grade == Grade::Wrong => {
                Outcome::new(Grade::ReferenceFault, fault).with(theirs, ours)
            }
            _ => outcome,
        }
    }
}

pub fn run(harness: &Harness, row: &mut Row) -> Result<()> {
    let mut rng = harness.rng("layout queries");
    let queries: Vec<Query> = (0..4000).map(|_| Query::random(&mut rng)).collect();
    let cases =
        Vec::from_iter(queries.iter().zip(0..).map(|(query, n)| Case::new(n, query.piece())));
    let (expected, actual) = (harness.reference.opt(&FLAGS, &cases)?, ours::opt(&FLAGS, &cases)?);
    let outcomes = harness.grade(&FLAGS, &cases, &expected, &actual, Refusals::AnyLine)?;
    let regrade =
        |(outcome, n): (Outcome, usize)| queries[n].regrade(outcome, &expected[n], &actual[n]);
    let refused = actual.iter().filter(|answer| answer.text().is_none()).count();
    row.note(format!("{refused} of the cases have specs that are invalid or do not combine"));
    row.record_all(&cases, outcomes.into_iter().zip(0..).map(regrade).collect());
    Ok(())
}
