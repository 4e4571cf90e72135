//! MLIR's own dialects, loaded from their installed `.td` files, on the corpus's ops of each.
//!
//! Each op stands alone, since the ops around it are mostly of dialects that need C++. Where its
//! format is declarative, both sides must print the same text, and read the other's to the same IR.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use ir_attrs::{Context, Dictionary};
use ir_ops::Op;
use ir_ops::def::Traits;

use crate::Result;
use crate::conform::{Case, Grade, Harness, Outcome, Refusals, Row};
use crate::reference::GENERIC;

const LOCAL_SCOPE: &str = "--mlir-print-local-scope";

/// Each dialect's name, and its file under `mlir/Dialect`.
const OTHERS: &[(&str, &str)] = &[
    ("acc", "OpenACC/OpenACCOps.td"),
    ("amdgpu", "AMDGPU/IR/AMDGPU.td"),
    ("arm_neon", "ArmNeon/ArmNeon.td"),
    ("async", "Async/IR/AsyncOps.td"),
    ("bufferization", "Bufferization/IR/BufferizationOps.td"),
    ("complex", "Complex/IR/ComplexOps.td"),
    ("emitc", "EmitC/IR/EmitC.td"),
    ("gpu", "GPU/IR/GPUOps.td"),
    ("llvm", "LLVMIR/LLVMIntrinsicOps.td"),
    ("ml_program", "MLProgram/IR/MLProgramOps.td"),
    ("mpi", "MPI/IR/MPIOps.td"),
    ("nvgpu", "NVGPU/IR/NVGPUOps.td"),
    ("omp", "OpenMP/OpenMPOps.td"),
    ("pdl_interp", "PDLInterp/IR/PDLInterpOps.td"),
    ("ptr", "Ptr/IR/PtrOps.td"),
    ("quant", "Quant/IR/QuantOps.td"),
    ("rocdl", "LLVMIR/ROCDLOps.td"),
    ("shape", "Shape/IR/ShapeOps.td"),
    ("smt", "SMT/IR/SMT.td"),
    ("tensor", "Tensor/IR/TensorOps.td"),
    ("tosa", "Tosa/IR/TosaOps.td"),
    ("transform", "Transform/IR/TransformOps.td"),
    ("vector", "Vector/IR/VectorOps.td"),
    ("x86vector", "X86Vector/X86Vector.td"),
    ("xegpu", "XeGPU/IR/XeGPUOps.td"),
];

/// Of each op, at most this many distinct cases run, apart from `nvvm`'s.
const CASES_PER_OP: usize = 12;

/// `pieces` are as the reference prints them in generic form.
pub fn nvvm(harness: &Harness, row: &mut Row, pieces: &[Case]) -> Result<()> {
    run(harness, row, pieces, ("nvvm", "LLVMIR/NVVMOps.td"), usize::MAX)
}

pub fn others(harness: &Harness, row: &mut Row, pieces: &[Case]) -> Result<()> {
    OTHERS.iter().try_for_each(|&dialect| run(harness, row, pieces, dialect, CASES_PER_OP))
}

fn run(
    harness: &Harness,
    row: &mut Row,
    pieces: &[Case],
    (dialect, source): (&str, &str),
    most: usize,
) -> Result<()> {
    let load = super::load_flag(&Path::new("mlir/Dialect").join(source))?;
    let ctx = ashlar::Driver::from_flags(&[&load])?.context();
    let (custom, generic) = ([&*load, LOCAL_SCOPE], [&*load, LOCAL_SCOPE, GENERIC]);

    let alone = ops_alone(pieces, dialect, most);
    let answers = alone.iter().zip(harness.reference.opt(&custom, &alone)?);
    let valid = answers
        .filter_map(|(case, answer)| Some((case.clone(), Case::new(&case.name, answer.text()?))));
    let (cases, printed): (Vec<_>, Vec<_>) = valid.unzip();

    let written = harness.compare(&custom, &cases, Refusals::AnyLine)?;
    let read = harness.compare_on_printed(&generic, &printed)?;
    for ((case, written), read) in cases.iter().zip(written).zip(read) {
        let name = case.name.rsplit_once('-').map_or("", |(name, _)| name);
        let is_declarative = ir_ops::def::lookup_op(&ctx, name).is_some_and(|it| {
            it.def().format.is_some() && !it.traits().contains(Traits::NEEDS_SYNTAX_HOOKS)
        });
        let outcome = match (is_declarative, written.grade) {
            (false, Grade::SameMeaning) => Outcome { grade: Grade::NotCovered, ..written },
            (true, grade) if read.grade > grade => {
                Outcome { reason: format!("reading the custom form: {}", read.reason), ..read }
            }
            _ => written,
        };
        row.record(case, outcome);
    }
    Ok(())
}

/// A case, called after the op, for each distinct op of `dialect` that has no region or successor.
fn ops_alone(pieces: &[Case], dialect: &str, most: usize) -> Vec<Case> {
    let (ctx, prefix, mut found) = (Context::new(), format!("\"{dialect}."), BTreeSet::new());
    for piece in pieces.iter().filter(|piece| piece.input.contains(&prefix)) {
        let Ok(module) = ir_ops::parse(&ctx, &piece.input, &Default::default()) else { continue };
        let ops = module.root().walk().filter(|op| op.dialect() == dialect);
        let plain = ops.filter(|op| op.region_count() == 0 && op.successors().is_empty());
        found.extend(plain.map(|op| (op.name().to_owned(), text_of(op))));
    }
    let mut taken = HashSet::new();
    let numbered = found.into_iter().filter_map(|(name, text)| {
        let number = (0..most).find(|&number| taken.insert((name.clone(), number)))?;
        Some(Case::new(format!("{name}-{number}"), text))
    });
    numbered.collect()
}

/// The op in generic form, after one that makes its operands.
fn text_of(op: Op<'_>) -> String {
    let ctx = op.context();
    let list = |items: &mut dyn Iterator<Item = String>| Vec::from_iter(items).join(", ");
    let inputs = list(&mut op.operand_types().map(|ty| ty.display(ctx).to_string()));
    let results = list(&mut op.result_types().iter().map(|ty| ty.display(ctx).to_string()));
    let operands = list(&mut (0..op.operands().len()).map(|index| format!("%v{index}")));
    let source = if operands.is_empty() {
        String::new()
    } else {
        format!("{operands} = \"my.source\"() : () -> ({inputs})\n")
    };
    let shown = |dictionary: Dictionary| ir_attrs::Attr::from(dictionary).display(ctx).to_string();
    let properties =
        op.raw_properties().map(|it| format!("<{}>", it.display(ctx))).unwrap_or_default();
    let attributes = shown(op.discardable_attributes());
    format!(
        "{source}\"{}\"({operands}) {properties} {attributes} : ({inputs}) -> ({results})\n",
        op.name()
    )
}
