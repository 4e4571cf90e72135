//! The `bufferization.` attributes on other dialects' ops and on functions' arguments.

use ir_attrs::{Attr, Name, Result, Type};
use ir_ops::Op;
use ir_ops::def::{Effect, SignaturePart};

pub(super) fn verify_on_op(op: Op<'_>, name: Name, _: Attr) -> Result<()> {
    let name = name.as_bytes(op.context());
    if name != b"bufferization.manual_deallocation" {
        return Err(op.error(format_args!("cannot have the attribute `{}`", name.escape_ascii())));
    }
    let manages = |(effect, _): &(Effect, _)| matches!(effect, Effect::Allocate | Effect::Free);
    if op.info().is_some() && !op.effects().unwrap_or_default().iter().any(manages) {
        return Err(op.error("is marked for manual deallocation, but neither allocates nor frees"));
    }
    Ok(())
}

pub(super) fn verify_in_signature(
    op: Op<'_>,
    part: SignaturePart,
    _: Type,
    name: Name,
    value: Attr,
) -> Result<()> {
    let (ctx, SignaturePart::Argument(index)) = (op.context(), part) else { return Ok(()) };
    let name = name.as_bytes(ctx);
    let fault = match name.strip_prefix(b"bufferization.").unwrap_or(name) {
        b"writable" if value.as_bool().is_none() => "must be a boolean",
        b"writable" if op.regions().all(|body| body.is_empty()) => "needs a function with a body",
        b"writable" => return Ok(()),
        b"access" => match value.as_str(ctx) {
            Some("none" | "read" | "write" | "read-write") => return Ok(()),
            _ => r#"must be "none", "read", "write" or "read-write""#,
        },
        b"buffer_layout" if value.is_memref_layout(ctx) => return Ok(()),
        b"buffer_layout" => "must be a memref's layout",
        _ => "is not one for arguments",
    };
    Err(op.error(format_args!("has `{}` on argument {index}, which {fault}", name.escape_ascii())))
}
