//! What a context knows of the `llvm` dialect: its types, and the aliases of its attributes.

use ir_attrs::{Context, Error, Result};

pub(crate) const NAME: &str = "llvm";

/// The attributes that MLIR prints through an alias named after the mnemonic.
const ALIASED_ATTRS: &str = "access_group alias_scope alias_scope_domain di_basic_type \
    di_common_block di_compile_unit di_composite_type di_derived_type di_file di_global_variable \
    di_global_variable_expression di_imported_entity di_label di_lexical_block \
    di_lexical_block_file di_local_variable di_module di_namespace di_null_type di_string_type \
    di_subprogram di_subroutine_type loop_annotation loop_distribute loop_interleave loop_licm \
    loop_peeled loop_pipeline loop_unroll loop_unroll_and_jam loop_unswitch loop_vectorize \
    mmra_tag tbaa_root tbaa_tag tbaa_type_desc";

/// Marks a context that [`setup`] has seen.
#[derive(Default)]
struct Registered;

/// Makes the `!llvm` types and the `dlti` dialect known to a context. The ops and attributes of
/// `llvm` pass through as they are written, unless `ir_dialects::llvm` is registered too.
pub fn register(ctx: &mut Context) {
    #[cfg(feature = "ops")]
    crate::ops::DIALECT.register(ctx);
    #[cfg(not(feature = "ops"))]
    setup(ctx);
}

/// Without that, the `!llvm` types have no layout.
pub(crate) fn require_registered(ctx: &Context) -> Result<()> {
    let missing = || Error::invalid("the `llvm` dialect is not known; call `llvm_dl::register`");
    ctx.extension::<Registered>().map(drop).ok_or_else(missing)
}

pub(crate) fn setup(ctx: &mut Context) {
    ctx.extension_mut::<Registered>();
    dlti::register(ctx);
    crate::types::register(ctx);
    ctx.alias_opaque_attrs(NAME, |mnemonic| {
        ALIASED_ATTRS.split(' ').find(|&aliased| aliased == mnemonic)
    });
}
