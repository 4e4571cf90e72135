//! What to do about custom syntax and files that Ashlar cannot read.

use crate::driver::projects::tool_of;

/// The advice for the op in custom syntax that starts `text`. `None` if no op does.
pub(super) fn for_custom_syntax(text: &[u8]) -> Option<String> {
    let length = text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
    let dialect = str::from_utf8(&text[..length]).ok().filter(|_| text[length] == b'.')?;
    let convert = |tool| format!("`{tool} --mlir-print-op-generic FILE | ashlar opt` reads it");
    let context = crate::context(Default::default());
    if dialect == "test" || ir_ops::def::lookup_dialect(&context, dialect).is_some() {
        return Some(convert(tool_of(dialect).unwrap_or("mlir-opt")));
    }
    let tool = tool_of(dialect).unwrap_or("THAT-TOOL");
    Some(format!(
        "{}; in Python, print `module.operation.get_asm(print_generic_op_form=True)`\n      \
         for declarative syntax, `llvm-tblgen --dump-json -I INCLUDE Ops.td -o {dialect}.json` \
         and `--load-dialect={dialect}.json` do too",
        convert(tool)
    ))
}

/// The advice for a file that starts as no MLIR does, but as one of a neighbouring tool.
pub(super) fn for_other_format(file: &[u8]) -> Option<String> {
    let starts =
        |all: &[&str]| all.iter().any(|it| file.trim_ascii_start().starts_with(it.as_bytes()));
    // The header of a .safetensors file is JSON, after its length in 8 bytes.
    let (kind, advice) = if file.get(4..9) == Some(b"\0\0\0\0{") || file.starts_with(b"\x93NUMPY") {
        ("a file of tensors", "`ashlar weights replace MODEL FILE` puts them into a model")
    } else if starts(&["; SPIR-V", "OpCapability"]) {
        ("SPIR-V assembly", "`spirv-as` makes a binary of it, which Ashlar reads")
    } else if starts(&["; ModuleID", "source_filename", "target ", "define ", "declare "])
        || file.starts_with(b"BC\xC0\xDE")
    {
        ("LLVM IR", "`mlir-translate --import-llvm` makes MLIR of it")
    } else {
        return None;
    };
    Some(format!("this seems to be {kind}, not MLIR; {advice}"))
}
