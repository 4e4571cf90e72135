//! Bytecode beside `mlir-opt`, and `ashlar weights` beside copying the file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use ir_attrs::{Blob, Dim, SharedBytes, Type};

use super::goals::Goal;
use super::timing::{Invocation, in_turns};
use super::{Bench, workloads};
use crate::Result;
use crate::reference::{DEBUGINFO, MLIR_OPT};
use crate::rng::Rng;

const UNREGISTERED: &str = "--allow-unregistered-dialect";
const EMIT: &str = "--emit-bytecode";
const TEXT_BYTES: usize = 20_000_000;
const GOAL: f64 = 10.0;

const MODEL_BYTES: usize = 1_000_000_000;
const TENSORS: usize = 250;
const MOST_MEGABYTES: f64 = 64.0;
const MOST_COPIES: f64 = 2.0;

pub fn run(bench: &Bench) -> Result<()> {
    let inputs = [workloads::GENERIC, workloads::KERNELS];
    let inputs = Vec::from_iter(inputs.iter().filter(|it| bench.selects("bytecode", it.name)));
    if !inputs.is_empty() {
        let ashlar = bench.ashlar()?;
        println!("\n| Bytecode | Input MB | mlir-opt ms | ashlar ms | Times as fast |");
        println!("|---|--:|--:|--:|--:|");
        inputs.into_iter().try_for_each(|workload| ops(bench, &ashlar, workload))?;
    }
    if bench.selects("bytecode", "weights") {
        weights(bench, &bench.ashlar()?)?;
    }
    Ok(())
}

fn ops(bench: &Bench, ashlar: &Path, workload: &workloads::Workload) -> Result<()> {
    let (name, bytes) = (workload.name, TEXT_BYTES * bench.args.percent / 100);
    let text =
        bench.write(&format!("{name}-ops"), workload.text_of_size(bench.args.seed, bytes))?;
    let peer = |flag, file: &Path| Invocation::new(MLIR_OPT, &[UNREGISTERED, flag], file);
    let ours = |flag, file: &Path| Invocation::new(ashlar, &["opt", flag], file);
    let theirs = bench.write(&format!("{name}-bytecode"), peer(EMIT, &text).trial()?.output)?;
    let rewritten = bench.write("result", ours(EMIT, &theirs).trial()?.output)?;
    if peer(DEBUGINFO, &rewritten).trial()?.output != peer(DEBUGINFO, &theirs).trial()?.output {
        return Err(format!("{name}: our bytecode reads as other IR").into());
    }
    for (row, flag, file) in [
        ("bytecode to bytecode", EMIT, &theirs),
        ("bytecode to text", "--mlir-print-op-generic=false", &theirs),
        ("text to bytecode", EMIT, &text),
    ] {
        let (peer, ours) = in_turns(&peer(flag, file), &ours(flag, file), bench.args.runs.get())?;
        let (megabytes, ratio) = (file.metadata()?.len() as f64 / 1e6, peer / ours);
        let (peer, ours) = (peer * 1e3, ours * 1e3);
        println!("| {name}: {row} | {megabytes:.1} | {peer:.0} | {ours:.1} | {ratio:.1} |");
        bench.misses.check_speed(&format!("bytecode/{name}: {row}"), ratio, GOAL);
    }
    Ok(())
}

fn weights(bench: &Bench, ashlar: &Path) -> Result<()> {
    let (model, copy) = (write_model(bench)?, bench.folder.join("copy.safetensors"));
    let (from, to) = (model.to_string_lossy(), copy.to_string_lossy());
    let megabytes = Invocation::new(ashlar, &["weights", "list"], &model).trial()?.megabytes;
    let extract = Invocation::new(ashlar, &["weights", "extract", "-o", &to], &model);
    let cp = Invocation::new("cp", &["--reflink=never", &from], &copy);
    let (copying, extracting) = in_turns(&cp, &extract, bench.args.runs.get())?;
    let ratio = extracting / copying;
    println!("\n| Weights | Input MB | list MB | cp ms | extract ms | Times as long |");
    println!("|---|--:|--:|--:|--:|--:|");
    println!(
        "| {TENSORS} tensors | {:.0} | {megabytes:.1} | {:.0} | {:.0} | {ratio:.2} |",
        model.metadata()?.len() as f64 / 1e6,
        copying * 1e3,
        extracting * 1e3,
    );
    bench.misses.check("bytecode/weights: list", megabytes, "MB", Goal::AtMost(MOST_MEGABYTES));
    bench.misses.check(
        "bytecode/weights: extract",
        ratio,
        "times as long",
        Goal::AtMost(MOST_COPIES),
    );
    Ok([model, copy].iter().try_for_each(fs::remove_file)?)
}

/// Every tenth tensor is a dense constant, and the others are resources.
fn write_model(bench: &Bench) -> Result<PathBuf> {
    let (ctx, mut rng) = (ashlar::context(Default::default()), Rng::new(bench.args.seed));
    let words = MODEL_BYTES * bench.args.percent / 100 / TENSORS / 8;
    let noise = SharedBytes::new(Vec::from_iter(
        (0..words + TENSORS).flat_map(|_| rng.bits().to_le_bytes()),
    ));
    let ty = ctx.tensor_type(&[Dim::new(2 * words as i64)], Type::F32, None)?;
    let mut module = ir_ops::Module::new(&ctx);
    let mut rewriter = {
        let end = ir_ops::InsertPoint::End(module.body().ok_or("a module has a body")?.id());
        ir_ops::Rewriter::new(&mut module, end)
    };
    for index in 0..TENSORS {
        let bytes = noise.slice(8 * index..8 * (index + words));
        let value = match index % 10 {
            0 => ctx.dense_elements_from_shared(ty, bytes)?,
            _ => {
                ctx.resource_elements(ty, ctx.resource("layer", Some(Blob::shared(bytes, 64)?)))?
            }
        };
        ir_ops::dialects::arith::constant(&mut rewriter, value)?;
    }
    let path = bench.folder.join("model.mlirbc");
    ir_bytecode::Encoded::new(&module, &Default::default())?.write_to(File::create(&path)?)?;
    Ok(path)
}
