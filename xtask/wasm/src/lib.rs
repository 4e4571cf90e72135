//! The jobs that `cargo xtask wasm` runs both natively and in WebAssembly.

use std::error::Error;
use std::io::{Cursor, Write};

use ashlar::{Driver, NamedPass};
use ir_attrs::{Context, Thresholds};
use ir_bytecode::weights::StoredWeights;

/// The most bytes that a request or a reply may have.
pub const CAPACITY: usize = 2 << 20;

/// What to make of an input, which is text, bytecode or a SPIR-V binary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    /// Its text.
    Print,
    /// Its text after the simplifying and the memref passes.
    Transform,
    /// Its bytecode.
    Bytecode,
    /// Its SPIR-V binary.
    Shader,
    /// Its LLVM IR text, after lowering.
    Compile,
    /// The names and sizes of the weights in bytecode, and the first bytes of each.
    Weights,
}

impl Job {
    /// Every job, by its number.
    pub const ALL: [Self; 6] =
        [Self::Print, Self::Transform, Self::Bytecode, Self::Shader, Self::Compile, Self::Weights];

    fn passes(self) -> &'static [&'static str] {
        match self {
            Self::Transform => &[
                "canonicalize",
                "cse",
                "fold-memref-alias-ops",
                "emulate-narrow-types",
                "flatten-memref",
            ],
            Self::Compile => &["convert-to-llvm"],
            _ => &[],
        }
    }

    /// Does the job.
    ///
    /// # Errors
    ///
    /// If a library refuses the input.
    pub fn run(self, input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
        self.run_with(Driver::default(), input)
    }

    fn run_with(self, mut driver: Driver, input: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
        for name in self.passes() {
            driver.passes.push(NamedPass::find(name).expect("the pass exists").configure("")?);
        }
        driver.bytecode = (self == Self::Bytecode).then(Default::default);
        let ctx = driver.context();
        let module = || driver.transform(&ctx, input, driver.parse.start, |_| {});
        Ok(match self {
            Self::Print | Self::Transform | Self::Bytecode => {
                let mut output = Vec::new();
                driver.write(&module()?, &mut output)?;
                output
            }
            Self::Shader => spirv_binary::serialize(&module()?)?,
            Self::Compile => llvm_lower::export(&module()?)?.into_bytes(),
            Self::Weights => weights(&ctx, input)?,
        })
    }
}

fn weights(ctx: &Context, bytecode: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let (mut stored, mut list) = (StoredWeights::open(ctx, Cursor::new(bytecode))?, Vec::new());
    for weight in stored.weights().clone().iter() {
        // A large weight ends with an error, when these are full.
        let mut head = [0; 16];
        let fits = stored.write_to(weight.name(), &mut head[..]).is_ok();
        let (name, size, expanded) = (weight.name(), weight.size(), weight.expanded_size());
        writeln!(list, "{name} {size} {expanded} {fits} {head:?}")?;
    }
    Ok(list)
}

/// The first byte of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The output follows.
    Accepted,
    /// The error follows.
    Refused,
    /// What went wrong follows, such as the message of a panic.
    Crashed,
}

impl Verdict {
    /// Every verdict, by its number.
    pub const ALL: [Self; 3] = [Self::Accepted, Self::Refused, Self::Crashed];
}

/// The verdict on a job, and the bytes that follow it. The job runs a second time with threads
/// asked for, which WebAssembly cannot start, and must give the same.
pub fn answer(job: Job, input: &[u8]) -> (Verdict, Vec<u8>) {
    let mut threaded = Driver::default();
    threaded.thresholds = Thresholds::Tiny;
    threaded.set_threads(2);
    match (job.run(input), job.run_with(threaded, input)) {
        (Ok(first), Ok(second)) if first == second => (Verdict::Accepted, first),
        (Err(error), Err(_)) => (Verdict::Refused, error.to_string().into_bytes()),
        _ => (Verdict::Crashed, b"asking for threads changes the answer".to_vec()),
    }
}
