//! The inputs that go through WebAssembly: ordinary ones, and those with sizes past 32 bits.

use std::fs;
use std::path::Path;

use ir_attrs::Limits;
use wasm_probe::{CAPACITY, Job};

use super::Expected::{self, Accepted, Alike, Refused, TooLarge};
use super::{Case, bytecode};
use crate::Result;
use crate::bench::workloads::{self, Workload};

const SEPARATOR: &str = "// -----";
const WORKLOAD_BYTES: usize = 20_000;
const KEPT_FILES: [&str; 2] =
    ["crates/ir-bytecode/tests/it/kept", "crates/ir-dialects/tests/it/artifacts"];

fn case(name: &str, job: Job, input: impl AsRef<[u8]>, expected: Expected) -> Case {
    Case { name: name.to_owned(), job, input: input.as_ref().to_vec(), expected }
}

fn natively(name: &str, job: Job, input: &str) -> Result<Vec<u8>> {
    Ok(job.run(input.as_bytes()).map_err(|error| format!("{name}, {job:?}: {error}"))?)
}

pub fn own() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    let text_of = |workload: &Workload| workload.text_of_size(1, WORKLOAD_BYTES);
    for workload in workloads::ALL {
        cases.extend(in_each_form(workload.name, &text_of(workload))?);
    }
    for (workload, job) in [
        (workloads::KERNELS, Job::Transform),
        (workloads::KERNELS, Job::Compile),
        (workloads::LLVM, Job::Compile),
        (workloads::SHADERS, Job::Shader),
    ] {
        cases.push(case(workload.name, job, text_of(&workload), Accepted));
    }
    for folder in KEPT_FILES {
        let files = under(&crate::root().join(folder))?.into_iter();
        cases.extend(files.map(|case| Case { expected: Accepted, ..case }));
    }
    cases.extend(deepest()?);
    cases.extend(large_shapes()?);
    cases.extend(large_words()?);
    cases.extend(large_counts());
    Ok(cases)
}

/// A valid text, and its bytecode.
fn in_each_form(name: &str, text: &str) -> Result<Vec<Case>> {
    let bytecode = natively(name, Job::Bytecode, text)?;
    let of_text = [Job::Print, Job::Bytecode].map(|job| (job, text.as_bytes()));
    let of_bytecode = [Job::Print, Job::Weights].map(|job| (job, &bytecode[..]));
    let all = of_text.into_iter().chain(of_bytecode);
    Ok(all.map(|(job, input)| case(name, job, input, Accepted)).collect())
}

/// Nesting near the default limit must fit a module's default stack, and more must be an error.
fn deepest() -> Result<Vec<Case>> {
    let (limit, mut cases) = (Limits::default().max_depth as usize, Vec::new());
    for (name, before, [open, close], after) in [
        ("deep regions", "", ["\"a.b\"() ({\n", "}) : () -> ()\n"], ""),
        ("deep arrays", "\"a.b\"() {c = ", ["[", "]"], "} : () -> ()"),
        ("deep tuples", "\"a.b\"() : () -> ", ["tuple<", ">"], ""),
    ] {
        let nested = |depth| [before, &open.repeat(depth), &close.repeat(depth), after].concat();
        cases.extend(in_each_form(name, &nested(limit - 4))?);
        cases.push(case(name, Job::Print, nested(100 * limit), Refused));
    }
    Ok(cases)
}

/// Each piece starts with a comment of its own, such as `// Refused by Print: why`.
fn large_shapes() -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for piece in include_str!("large_shapes.mlir").split(SEPARATOR) {
        let name = piece.trim_start().lines().next().unwrap_or_default();
        let expectations =
            [Accepted, Refused, TooLarge].map(|expected| Job::ALL.map(|job| (expected, job)));
        let (expected, job) = (expectations.into_iter().flatten())
            .find(|(expected, job)| name.starts_with(&format!("// {expected:?} by {job:?}:")))
            .ok_or_else(|| format!("`{name}` names no outcome and job"))?;
        match (expected, job) {
            (Accepted, Job::Print) => cases.extend(in_each_form(name, piece)?),
            _ => cases.push(case(name, job, piece, expected)),
        }
    }
    Ok(cases)
}

/// A shader, and the same with each word in turn so large that a count of its bytes has over 32 bits.
/// The header's bound on ids is one of those words.
fn large_words() -> Result<Vec<Case>> {
    let text = fs::read_to_string(crate::root().join("examples/lights.mlir"))?;
    let binary = natively("shader", Job::Shader, &text)?;
    let mut cases = vec![case("shader", Job::Shader, text, Accepted)];
    cases.push(case("shader", Job::Print, &binary, Accepted));
    for at in 0..binary.len() / 4 {
        for word in [u32::MAX, (1 << 30) + 1] {
            let mut changed = binary.clone();
            changed[4 * at..][..4].copy_from_slice(&word.to_le_bytes());
            cases.push(case(
                &format!("shader with {word} as word {at}"),
                Job::Shader,
                changed,
                Alike,
            ));
        }
    }
    Ok(cases)
}

/// A reader that kept only the low 32 bits of a number would accept these.
fn large_counts() -> Vec<Case> {
    let (sound, damaged) = bytecode::files();
    let mut cases =
        Vec::from([Job::Print, Job::Weights].map(|job| case("bytecode", job, &sound, Accepted)));
    for (number, file) in damaged.iter().enumerate() {
        let name = format!("bytecode with 2^32 added to size {number}");
        // Listing weights skips much of a file.
        cases.extend([
            case(&name, Job::Print, file, Refused),
            case(&name, Job::Weights, file, Alike),
        ]);
    }
    cases
}

/// Each binary under `folder`, and each piece of each text, if it fits the mailbox.
pub fn under(folder: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in crate::files_under(folder, &["mlir", "mlirbc", "spv"])? {
        let (name, bytes) = (path.display().to_string(), fs::read(&path)?);
        if ir_bytecode::is_bytecode(&bytes) {
            cases.extend([Job::Print, Job::Bytecode].map(|job| case(&name, job, &bytes, Alike)));
        } else if spirv_binary::is_binary(&bytes) {
            cases.extend([Job::Print, Job::Shader].map(|job| case(&name, job, &bytes, Alike)));
        } else {
            for (number, piece) in String::from_utf8_lossy(&bytes).split(SEPARATOR).enumerate() {
                let jobs = [Job::Print, Job::Bytecode, Job::Transform, Job::Compile];
                cases.extend(
                    jobs.map(|job| case(&format!("{name}, piece {number}"), job, piece, Alike)),
                );
            }
        }
    }
    cases.retain(|case| case.input.len() <= CAPACITY);
    Ok(cases)
}
