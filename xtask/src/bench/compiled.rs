//! The kernels as machine code: lowered and written by Ashlar, against the same by MLIR.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

use super::goals::{Goal, NOISE};
use super::timing::{Invocation, in_turns};
use super::{Bench, workloads};
use crate::Result;
use crate::reference::MLIR_OPT;

/// The passes that MLIR needs for what `--convert-to-llvm` does to the kernels.
pub const PEER_LOWERING: &[&str] = &[
    "--expand-strided-metadata",
    "--lower-affine",
    "--convert-scf-to-cf",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
];

const KERNEL_BYTES: usize = 100_000;

pub fn run(bench: &Bench) -> Result<()> {
    if !bench.selects("compiled", "kernels") {
        return Ok(());
    }
    let (shell, ashlar) = (crate::shell()?, bench.ashlar()?);
    let text = workloads::KERNELS.text_of_size(bench.args.seed, KERNEL_BYTES);
    let (source, driver) = (bench.write("compiled", &text)?, bench.folder.join("driver.c"));
    std::fs::write(&driver, driver_for(&text))?;

    let ours = cmd!(shell, "{ashlar} opt --convert-to-llvm {source}").read()?;
    let ours = cmd!(shell, "{ashlar} translate --mlir-to-llvmir").stdin(ours).read()?;
    let theirs = cmd!(shell, "{MLIR_OPT} {PEER_LOWERING...} {source}").read()?;
    let theirs = cmd!(shell, "mlir-translate-22 --mlir-to-llvmir").stdin(theirs).read()?;

    println!("\n| Compiled kernels | MLIR's ms | Ashlar's ms | Ratio |\n|---|--:|--:|--:|");
    for level in ["-O0", "-O2"] {
        let program = |name, ir: &str| {
            let program = compile(&shell, bench.folder.join(name), level, ir, &driver)?;
            Result::<_>::Ok(Invocation::new(program, &[], &source))
        };
        let (peer, own) = (program("peer-kernels", &theirs)?, program("our-kernels", &ours)?);
        if peer.trial()?.output != own.trial()?.output {
            return Err(format!("at {level} the kernels compute other results than MLIR's").into());
        }
        let (peer, own) = in_turns(&peer, &own, bench.args.runs.get().max(5))?;
        let (row, ratio) = (format!("compiled/kernels: clang {level}"), own / peer);
        bench.misses.check(&row, ratio, "times as long", Goal::AtMost(NOISE));
        println!("| clang {level} | {:.0} | {:.0} | {ratio:.2} |", peer * 1e3, own * 1e3);
    }
    Ok(())
}

fn compile(shell: &Shell, to: PathBuf, level: &str, ir: &str, driver: &Path) -> Result<PathBuf> {
    cmd!(shell, "clang-22 -w {level} {driver} -x ir - -lm -o {to}").stdin(ir).quiet().run()?;
    Ok(to)
}

/// A C program that calls each kernel a few times, and prints a checksum of the finite results.
fn driver_for(kernels: &str) -> String {
    let signature = |line: &str| {
        let (name, rest) = line.strip_prefix("func.func @")?.split_once("(%input: memref<")?;
        let mut parts = rest.split(['x', '>']);
        let (rows, columns, element) = (parts.next()?, parts.next()?, parts.next()?);
        let element = match element {
            "f16" => "_Float16",
            "f32" => "float",
            "f64" => "double",
            "i32" => "int",
            _ => "long",
        };
        Some(format!("  RUN({name}, {element}, {rows}, {columns})\n"))
    };
    let calls = String::from_iter(kernels.lines().filter_map(signature));
    include_str!("../../peer/kernels.c").replace("  CALLS\n", &calls)
}
