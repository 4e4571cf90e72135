//! What to do about custom syntax that Ashlar cannot read.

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
