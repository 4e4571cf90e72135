//! The `memref` dialect: a typed view of each op, and the result types of its views.
//!
//! ```
//! use ir_attrs::{Context, Dim};
//! use memref_utils::ops::collapsed_type;
//!
//! let ctx = Context::new();
//! let tile = ctx.parse_type("memref<2x3x4xf32, strided<[24, 8, 1], offset: 5>>")?;
//! let rows = collapsed_type(&ctx, tile, &[2, 1])?;
//! assert_eq!(rows.display(&ctx).to_string(), "memref<6x4xf32, strided<[8, 1], offset: 5>>");
//! assert!(collapsed_type(&ctx, tile, &[1, 2]).is_err(), "the rows are padded");
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod access;
mod buffers;
mod casts;
mod dma;
#[rustfmt::skip]
mod generated;
mod global;
mod infer;
mod reshape;
mod simplify;
mod subview;

pub use dma::DmaAccess;
pub use generated::*;
pub use infer::{collapsed_type, expanded_type, subview_type, transposed_type};
use ir_attrs::{Context, MemRefType, Result, Type};
use ir_ops::def::{DialectDef, Directive};
use ir_ops::dialects::{affine, arith, builtin, scf};
use ir_ops::interfaces::{BuildInterface, RegionBranchInterface};
use ir_ops::{Namer, Op, Value};

use crate::alias::ViewLike;
use crate::ranked::Ranked;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("memref", OPS)
    .hooks(ir_ops::hooks! {
        AllocOp { verify: buffers::verify_alloc }
        AllocaOp { verify: buffers::verify_alloca }
        ReallocOp { verify: buffers::verify_realloc }
        AllocaScopeOp {
            parse: buffers::parse_scope,
            print: buffers::print_scope,
            verify_regions: buffers::verify_scope,
        }
        AllocaScopeOp { interface: &RegionBranchInterface::CHOICE }
        AllocaScopeOp { interface: &BUILD_SCOPE }
        GlobalOp { verify: global::verify }
        GetGlobalOp { verify_symbol_uses: global::verify_use }

        LoadOp { verify: access::verify_load, interface: &access::LOAD }
        StoreOp { verify: access::verify_store, interface: &access::STORE }
        AtomicRMWOp { verify: access::verify_atomic, interface: &access::ATOMIC }
        AtomicYieldOp { verify: access::verify_yield }
        GenericAtomicRMWOp {
            parse: access::parse_generic_atomic,
            print: access::print_generic_atomic,
            verify: access::verify_generic_atomic,
            interface: &access::GENERIC_ATOMIC,
        }
        GenericAtomicRMWOp { interface: &BUILD_ATOMIC }
        PrefetchOp {
            parse: access::parse_prefetch,
            print: access::print_prefetch,
            verify: access::verify_prefetch,
            interface: &access::PREFETCH,
        }
        DmaStartOp { parse: dma::parse_start, print: dma::print_start, verify: dma::verify_start }
        DmaWaitOp { verify: dma::verify_wait }

        AssumeAlignmentOp { verify: casts::verify_alignment }
        CastOp { verify: casts::verify_cast }
        MemorySpaceCastOp { verify: casts::verify_space_cast }
        ViewOp { verify: casts::verify_view }
        DistinctObjectsOp {
            verify: casts::verify_distinct,
            infer_types: casts::infer_distinct,
            interface: &ViewLike::ONE_TO_ONE,
        }
        ExtractStridedMetadataOp {
            infer_types: casts::infer_metadata,
            name_results: casts::name_metadata,
        }
        SubViewOp { verify: subview::verify, warn: subview::warn }
        ReinterpretCastOp { verify: subview::verify_reinterpret }
        CollapseShapeOp { verify: reshape::verify_collapse }
        ExpandShapeOp { verify: reshape::verify_expand }
        ReshapeOp { verify: reshape::verify_reshape }
        TransposeOp {
            parse: reshape::parse_transpose,
            print: reshape::print_transpose,
            verify: reshape::verify_transpose,
            interface: &ViewLike::ONE_TO_ONE,
        }

        AllocOp | AllocaOp | CastOp | CollapseShapeOp | DimOp | ExpandShapeOp | ReinterpretCastOp
            | ReshapeOp | SubViewOp | TransposeOp | ViewOp | AssumeAlignmentOp
            | MemorySpaceCastOp | ExtractAlignedPointerAsIndexOp { name_results: name_result }
    })
    .setup(|ctx| ir_ops::def::add_static_hooks(ctx, simplify::HOOKS))
    .materialize_constant(arith::materialize_constant)
    .directives(&[Directive::new(
        "GlobalMemrefOpTypeAndInitialValue",
        global::parse_type_and_value,
        global::print_type_and_value,
    )]);

static BUILD_SCOPE: BuildInterface = BuildInterface::new().result_types(|op| op.yielded_types());
/// The body takes the old element.
static BUILD_ATOMIC: BuildInterface =
    BuildInterface::new().argument_types(|op, _| Some(op.result_types().to_vec()));

/// Makes the `memref` ops known to `ctx`, with the `affine`, `arith`, `builtin` and `scf` ops that
/// the passes write.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
    affine::register(ctx);
    arith::register(ctx);
    builtin::register(ctx);
    scf::register(ctx);
}

fn name_result(op: Op<'_>, namer: &mut Namer) {
    let name = match op.name() {
        AssumeAlignmentOp::NAME => "assume_align",
        MemorySpaceCastOp::NAME => "memspacecast",
        ExtractAlignedPointerAsIndexOp::NAME => "intptr",
        name => name.strip_prefix("memref.").unwrap_or(name),
    };
    namer.name(op.result(0), name);
}

/// The type of an operand or a result of `op`, with or without a rank.
fn memref_of(op: Op<'_>, value: Value) -> Result<&MemRefType> {
    op.module().value_type(value).as_memref(op.context()).ok_or_else(|| op.error("needs a memref"))
}

fn verify_count(op: Op<'_>, what: &str, wanted: usize, given: usize) -> Result<()> {
    if wanted != given {
        return Err(op.error(format_args!("has the wrong number of {what}: {given}, not {wanted}")));
    }
    Ok(())
}

fn verify_indices(op: Op<'_>, memref: Value, indices: &[Value]) -> Result<()> {
    verify_count(op, "indices", Ranked::of(op, memref)?.rank(), indices.len())
}

fn verify_identity(op: Op<'_>, role: &str, memref: &MemRefType) -> Result<()> {
    if !memref.has_identity_layout(op.context()) {
        return Err(op.error(format_args!("needs its {role} to have the identity layout")));
    }
    Ok(())
}

fn verify_same_space(op: Op<'_>, source: &MemRefType, result: &MemRefType) -> Result<()> {
    if source.memory_space() != result.memory_space() {
        return Err(op.error("cannot change the memory space"));
    }
    Ok(())
}

fn verify_same_element(op: Op<'_>, source: &MemRefType, result: &MemRefType) -> Result<()> {
    if source.element_type() != result.element_type() {
        return Err(op.error("cannot change the element type"));
    }
    Ok(())
}

fn wrong_result(op: Op<'_>, wanted: Type, alternative: &str) -> ir_attrs::Error {
    let wanted = wanted.display(op.context()).brief();
    op.error(format_args!("must have the result type {wanted}{alternative}"))
}

/// Makes a failure of type inference one of `op`.
fn blame(op: Op<'_>) -> impl Fn(ir_attrs::Error) -> ir_attrs::Error {
    move |error| op.error(format_args!("has no valid result type: {}", error.message()))
}
