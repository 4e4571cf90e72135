//! Small programs on tensors, taken by the reference through each stage of a few pipelines.

use crate::Result;
use crate::conform::{Case, Grade, Harness, Refusals, Row, RowDef};

pub const ROW: RowDef = RowDef { name: "producers/pipeline", run: row };

const LOCATIONS: &str = "--mlir-print-debuginfo";
const SCHEDULE: &str = include_str!("schedule.mlir");

const PROGRAMS: &[(&str, &str)] = &[
    ("perceptron", include_str!("perceptron.mlir")),
    ("convolution", include_str!("convolution.mlir")),
    ("similarity", include_str!("similarity.mlir")),
    ("spectrum", include_str!("spectrum.mlir")),
];

/// A name, and the reference's flags. `@name` runs that sequence of the schedule.
type Stage = (&'static str, &'static str);

const BUFFERIZE: Stage = (
    "bufferize",
    "--empty-tensor-to-alloc-tensor --one-shot-bufferize=bufferize-function-boundaries --canonicalize",
);
const BRANCHES: Stage =
    ("branches", "--expand-strided-metadata --lower-affine --convert-scf-to-cf --cse");
const CLEAN: Stage = ("clean", "--reconcile-unrealized-casts --canonicalize --cse");

#[rustfmt::skip]
const PIPELINES: &[(&str, &[Stage])] = &[
    ("vector", &[
        ("source", ""),
        ("tile", "@tile --canonicalize"),
        ("vectorize", "@vectorize"),
        ("allocate", "--empty-tensor-to-alloc-tensor"),
        BUFFERIZE,
        ("unroll", "@unroll"),
        ("loops", "--scf-forall-to-for --convert-linalg-to-loops --convert-vector-to-scf"),
        BRANCHES,
        ("mixed", "--convert-vector-to-llvm --convert-complex-to-standard"),
        ("llvm", "--convert-to-llvm"),
        CLEAN,
    ]),
    ("scalar", &[
        ("generalize", "--linalg-generalize-named-ops"),
        ("fuse", "--linalg-fuse-elementwise-ops --linalg-fold-unit-extent-dims"),
        ("bodies", "--one-shot-bufferize"),
        ("own", "--ownership-based-buffer-deallocation"),
        ("free", "--canonicalize --bufferization-lower-deallocations"),
        ("affine", "--convert-linalg-to-affine-loops"),
    ]),
    ("packed", &[
        ("pack", "--linalg-block-pack-matmul=block-factors=4,8,8"),
        ("specialize", "--linalg-specialize-generic-ops --canonicalize"),
    ]),
    ("threads", &[
        ("distribute", "@distribute --canonicalize"),
        BUFFERIZE,
        ("launch", "@launch"),
        ("loops", "--convert-linalg-to-loops --gpu-launch-sink-index-computations"),
        ("outline", "--gpu-kernel-outlining"),
    ]),
    ("gpu", &[
        BUFFERIZE,
        ("parallel", "--convert-linalg-to-parallel-loops --gpu-map-parallel-loops"),
        ("launch", "--convert-parallel-loops-to-gpu --convert-complex-to-standard"),
        ("outline", "--gpu-kernel-outlining --nvvm-attach-target=chip=sm_80"),
        ("async", "--gpu-async-region"),
        BRANCHES,
        ("nvvm", "--convert-gpu-to-nvvm"),
        ("llvm", "--gpu-to-llvm"),
        CLEAN,
    ]),
];

fn row(harness: &Harness, row: &mut Row) -> Result<()> {
    for flags in [&[][..], &[LOCATIONS]] {
        let mut files = Vec::new();
        for &(pipeline, stages) in PIPELINES {
            files.extend(produce(harness, pipeline, stages, flags)?);
        }
        let outcomes = harness.compare(flags, &files, Refusals::AnyLine)?;
        for (file, mut outcome) in files.iter().zip(outcomes) {
            if outcome.grade != Grade::Identical {
                outcome.grade = Grade::Wrong;
            }
            row.record(file, outcome);
        }
    }
    Ok(())
}

/// The file of each program after each stage.
fn produce(
    harness: &Harness,
    pipeline: &str,
    stages: &[Stage],
    form: &[&str],
) -> Result<Vec<Case>> {
    let mut texts = Vec::from_iter(PROGRAMS.iter().map(|&(_, text)| text.to_owned()));
    let (mut files, suffix) = (Vec::new(), if form.is_empty() { "" } else { "-located" });
    for &(stage, passes) in stages {
        let mut flags = Vec::from_iter(form.iter().map(|&flag| flag.to_owned()));
        for pass in passes.split_whitespace() {
            let Some(sequence) = pass.strip_prefix('@') else {
                flags.push(pass.to_owned());
                continue;
            };
            flags.push(format!("--transform-interpreter=entry-point={sequence}"));
            flags.push("--symbol-dce".to_owned());
            texts.iter_mut().for_each(|text| *text = with_schedule(text));
        }
        let answers =
            harness.reference.opt(&Vec::from_iter(flags.iter().map(|it| &**it)), &texts)?;
        for ((text, answer), (program, _)) in texts.iter_mut().zip(answers).zip(PROGRAMS) {
            let name = format!("{program}-{pipeline}-{stage}{suffix}");
            *text =
                answer.text().ok_or_else(|| format!("cannot make {name}: {answer}"))?.to_owned();
            files.push(Case::new(name, text.as_str()));
        }
    }
    Ok(files)
}

/// Puts the schedule first in the module, or after a program that has none around it.
fn with_schedule(text: &str) -> String {
    match text.split_once("module {\n") {
        Some((before, after)) => format!("{before}module {{\n{SCHEDULE}{after}"),
        None => format!("{text}{SCHEDULE}"),
    }
}
