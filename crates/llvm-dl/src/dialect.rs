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

/// The attributes that MLIR prints through an alias named after the mnemonic.
const ALIASED_ATTRS: &str = "access_group alias_scope alias_scope_domain di_basic_type \
    di_common_block di_compile_unit di_composite_type di_derived_type di_file di_global_variable \
    di_global_variable_expression di_imported_entity di_label di_lexical_block \
    di_lexical_block_file di_local_variable di_module di_namespace di_null_type di_string_type \
    di_subprogram di_subroutine_type loop_annotation loop_distribute loop_interleave loop_licm \
    loop_peeled loop_pipeline loop_unroll loop_unroll_and_jam loop_unswitch loop_vectorize \
    mmra_tag tbaa_root tbaa_tag tbaa_type_desc";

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
    ctx.alias_opaque_attrs(DIALECT.name, |mnemonic| {
        ALIASED_ATTRS.split(' ').find(|&aliased| aliased == mnemonic)
    });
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
