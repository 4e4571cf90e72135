//! The part of the `llvm` dialect that is known here: its types, and `llvm.data_layout`.

use ir_attrs::{Attr, Context, Error, Name, Result};
use ir_ops::Op;
use ir_ops::def::DialectDef;

use crate::DataLayout;
use crate::convert::STRING_ATTRIBUTE;

static DIALECT: DialectDef = DialectDef::new("llvm", &[])
    .allow_unknown_ops()
    .setup(setup)
    .verify_attribute(verify_attribute);

/// Makes the `!llvm` types and the `dlti` dialect known to a context. The ops and attributes of
/// `llvm` stay unknown, and pass through as they are written.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

/// Without that, the `!llvm` types have no layout.
pub(crate) fn require_registered(ctx: &Context) -> Result<()> {
    let missing = || Error::invalid("the `llvm` dialect is not known; call `llvm_dl::register`");
    ir_ops::def::lookup_dialect(ctx, DIALECT.name).map(drop).ok_or_else(missing)
}

fn setup(ctx: &mut Context) {
    dlti::register(ctx);
    crate::types::register(ctx);
}

fn verify_attribute(op: Op<'_>, name: Name, value: Attr) -> Result<()> {
    let ctx = op.context();
    if name.as_bytes(ctx) != STRING_ATTRIBUTE.as_bytes() {
        return Ok(());
    }
    let blame = |error: Error| {
        op.error(format_args!("has a bad `{STRING_ATTRIBUTE}`: {}", error.message()))
    };
    parse_attribute(ctx, value).map(drop).map_err(blame)
}

pub(crate) fn parse_attribute(ctx: &Context, value: Attr) -> Result<DataLayout> {
    let text = value.as_string(ctx).ok_or_else(|| Error::invalid("expected a string"))?;
    Ok(DataLayout::parse(&text.to_string_lossy(ctx))?)
}
