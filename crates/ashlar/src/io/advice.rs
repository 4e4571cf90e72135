//! What to do about custom syntax that Ashlar cannot read.

/// The tools that print other projects' dialects. A name that ends in `*` is a prefix.
const TOOLS: &[(&str, &[&str])] = &[
    ("iree-opt", &["flow", "hal", "hal_*", "iree_*", "stream", "util", "vm", "vmvx"]),
    ("torch-mlir-opt", &["torch", "torch_c", "tm_tensor"]),
    ("triton-opt", &["tt", "ttg", "ttng", "triton_*"]),
    (
        "circt-opt",
        &["arc", "calyx", "comb", "firrtl", "handshake", "hw", "llhd", "moore", "seq", "sv"],
    ),
    ("fir-opt", &["cuf", "fir", "hlfir"]),
    ("cir-opt", &["cir"]),
    ("onnx-mlir-opt", &["krnl", "onnx"]),
    ("mlir-hlo-opt", &["mhlo"]),
    ("sdy_opt", &["sdy"]),
    ("stablehlo-opt", &["check", "interpreter", "vhlo"]),
];

/// The advice for the op in custom syntax that starts `text`. `None` if no op does.
pub(super) fn for_custom_syntax(text: &[u8]) -> Option<String> {
    let length = text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    let dialect = str::from_utf8(&text[..length]).ok().filter(|_| text[length] == b'.')?;
    let has_dialect = |names: &[&str]| {
        names.iter().any(|name| {
            name.strip_suffix('*').map_or(*name == dialect, |it| dialect.starts_with(it))
        })
    };
    let convert = |tool| format!("`{tool} --mlir-print-op-generic FILE | ashlar opt` reads it");
    let context = crate::context(Default::default());
    if dialect == "test" || ir_ops::def::lookup_dialect(&context, dialect).is_some() {
        return Some(convert("mlir-opt"));
    }
    let tool = TOOLS.iter().find(|(_, names)| has_dialect(names)).map_or("THAT-TOOL", |it| it.0);
    Some(format!(
        "{}; in Python, print `module.operation.get_asm(print_generic_op_form=True)`\n      \
         for declarative syntax, `llvm-tblgen --dump-json -I INCLUDE Ops.td -o {dialect}.json` \
         and `--load-dialect={dialect}.json` do too",
        convert(tool)
    ))
}
