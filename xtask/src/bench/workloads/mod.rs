//! Seeded programs to time, with shapes, types, names and constants as varied as real ones.

mod attributes;
mod constants;
mod generic;
pub mod growth;
mod kernels;
mod layouts;
mod linalg;
mod llvm;
pub mod memref_growth;
pub mod rewrite_growth;
mod shaders;
mod stablehlo;
mod tensors;

use crate::rng::Rng;

const MB: usize = 1_000_000;

/// A kind of input file.
pub struct Workload {
    pub name: &'static str,
    bytes: usize,
    generate: fn(&mut Rng, usize) -> String,
}

pub const GENERIC: Workload =
    Workload { name: "generic", bytes: 20 * MB, generate: generic::program };
pub const KERNELS: Workload =
    Workload { name: "kernels", bytes: 10 * MB, generate: kernels::program };
pub const SHADERS: Workload =
    Workload { name: "spirv", bytes: 10 * MB, generate: shaders::program };
pub const ATTRIBUTES: Workload =
    Workload { name: "attributes", bytes: 5 * MB, generate: attributes::program };
pub const LLVM: Workload = Workload { name: "llvm", bytes: 10 * MB, generate: llvm::program };
pub const LINALG: Workload = Workload { name: "linalg", bytes: 10 * MB, generate: linalg::program };
pub const STABLEHLO: Workload =
    Workload { name: "stablehlo", bytes: 10 * MB, generate: stablehlo::program };
pub const DECIMAL: Workload =
    Workload { name: "decimal", bytes: 25 * MB, generate: constants::decimal };
pub const HEX: Workload = Workload { name: "hex", bytes: 64 * MB, generate: constants::hex };
pub const SMALL: Workload = Workload { name: "small", bytes: 2000, generate: kernels::program };

pub const ALL: &[Workload] =
    &[GENERIC, KERNELS, SHADERS, ATTRIBUTES, LLVM, LINALG, STABLEHLO, DECIMAL, HEX, SMALL];

impl Workload {
    /// The program at `percent` of its full size.
    pub fn text(&self, seed: u64, percent: usize) -> String {
        self.text_of_size(seed, self.bytes * percent / 100)
    }

    /// The program, ended at the first chance after `bytes`.
    pub fn text_of_size(&self, seed: u64, bytes: usize) -> String {
        (self.generate)(&mut Rng::new(seed).fork(self.name), bytes.max(1))
    }
}

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($text:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $text.push_str(&line);
        $text.push('\n');
    }};
}
use emit;

/// Calls `item` with 0, 1, 2 and so on until the text has `bytes`.
fn fill(bytes: usize, mut item: impl FnMut(&mut String, usize)) -> String {
    let mut text = String::with_capacity(bytes);
    let mut count = 0;
    while text.len() < bytes {
        item(&mut text, count);
        count += 1;
    }
    text
}

/// A name such as `fused_conv`.
fn name(rng: &mut Rng) -> String {
    const FIRST: &[&str] = &[
        "fused", "tiled", "forward", "backward", "encoder", "decoder", "batch", "sparse", "layer",
    ];
    const SECOND: &[&str] = &[
        "conv",
        "matmul",
        "norm",
        "softmax",
        "attention",
        "pool",
        "gather",
        "scan",
        "bias",
        "gelu",
    ];
    format!("{}_{}", rng.pick(FIRST), rng.pick(SECOND))
}

/// The size of one dimension: mostly a round one.
fn size(rng: &mut Rng) -> i64 {
    if rng.chance(85) {
        *rng.pick(&[1, 2, 3, 4, 8, 12, 16, 32, 56, 64, 128, 224, 256, 512, 768])
    } else {
        rng.range(2..=300)
    }
}

/// Dimensions such as `4x?x16x`.
fn shape(rng: &mut Rng, dynamic_percent: usize) -> String {
    let rank = 1 + rng.below(4);
    rng.list(rank, "", |rng| {
        if rng.chance(dynamic_percent) { "?x".into() } else { format!("{}x", size(rng)) }
    })
}

/// A float literal: often a round one, and otherwise one with all its digits.
fn float(rng: &mut Rng) -> String {
    if rng.chance(60) {
        (*rng.pick(&["0.0", "1.0", "0.5", "2.0", "-1.0", "1.0e-05", "0.125", "6.0"])).to_owned()
    } else {
        format!("{:.7e}", rng.unit() * 20.0 - 10.0)
    }
}
