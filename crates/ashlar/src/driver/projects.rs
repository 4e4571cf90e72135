//! Other projects' dialects, and the tools that write them.

/// A name that ends in `*` is a prefix.
#[rustfmt::skip]
const TOOLS: &[(&str, &[&str])] = &[
    ("iree-opt", &["flow", "hal", "hal_*", "iree_*", "stream", "util", "vm", "vmvx"]),
    ("torch-mlir-opt", &["torch", "torch_c", "tm_tensor"]),
    ("triton-opt", &["tt", "ttg", "ttng", "triton_*"]),
    ("circt-opt", &["arc", "calyx", "comb", "firrtl", "handshake", "hw", "llhd", "moore", "seq", "sv"]),
    ("fir-opt", &["cuf", "fir", "hlfir"]),
    ("cir-opt", &["cir"]),
    ("onnx-mlir-opt", &["krnl", "onnx"]),
    ("mlir-hlo-opt", &["mhlo"]),
    ("sdy_opt", &["sdy"]),
    ("stablehlo-opt", &["chlo", "stablehlo", "vhlo"]),
];

/// The `opt` tool of the project that has this dialect.
pub(crate) fn tool_of(dialect: &str) -> Option<&'static str> {
    let is_match = |name: &&str| match name.strip_suffix('*') {
        Some(prefix) => dialect.starts_with(prefix),
        None => *name == dialect,
    };
    TOOLS.iter().find(|(_, names)| names.iter().any(is_match)).map(|&(tool, _)| tool)
}
