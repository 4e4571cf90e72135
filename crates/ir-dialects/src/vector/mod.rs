//! The `vector` dialect: arithmetic on vectors of any rank, and their way to and from memory.
//!
//! ```
//! use ir_dialects::vector::{self, TransferReadOp};
//! use ir_ops::def::Effect;
//!
//! let mut ctx = ir_attrs::Context::new();
//! vector::register(&mut ctx);
//! let text = r#"%m, %i, %zero = "a.inputs"() : () -> (memref<?xf32>, index, f32)
//!               %v = vector.transfer_read %m[%i], %zero : memref<?xf32>, vector<8xf32>"#;
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let read = module.root().walk().find_map(TransferReadOp::cast).unwrap();
//! assert!(read.permutation_map()?.is_identity(&ctx));
//! assert_eq!(read.effects().unwrap(), [(Effect::Read, Some(read.base()))]);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod access;
mod builder;
mod contract;
mod elements;
#[rustfmt::skip]
mod generated;
mod masks;
mod memory;
mod parts;
mod reductions;
mod shapes;
mod simplify;
mod transfer;
mod types;

pub use generated::*;
use ir_attrs::{Context, Result};
use ir_ops::def::DialectDef;
use ir_ops::dialects::arith;
use ir_ops::{Namer, Op};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("vector", OPS).setup(setup).materialize_constant(arith::materialize_constant).hooks(ir_ops::hooks! {
    ContractionOp { parse: contract::parse, print: contract::print, verify: contract::verify }
    OuterProductOp {
        parse: reductions::parse_outer,
        print: reductions::print_outer,
        verify: reductions::verify_outer,
        interface: &reductions::BUILD_OUTER,
    }
    ReductionOp { verify: reductions::verify_reduction, interface: &reductions::BUILD_REDUCTION }
    MultiDimReductionOp { verify: reductions::verify_multi_reduction }
    ScanOp { verify: reductions::verify_scan }

    BroadcastOp { verify: shapes::verify_broadcast }
    BitCastOp { verify: shapes::verify_bitcast }
    ShapeCastOp { verify: shapes::verify_shape_cast }
    ShuffleOp { verify: shapes::verify_shuffle, infer_types: shapes::infer_shuffle }
    TransposeOp { verify: shapes::verify_transpose, interface: &shapes::BUILD_TRANSPOSE }

    ExtractOp { verify: parts::verify_extract, interface: &parts::BUILD_EXTRACT }
    InsertOp { verify: parts::verify_insert, warn: parts::warn_insert }
    ExtractStridedSliceOp { verify: parts::verify_extract_slice, interface: &parts::BUILD_SLICE }
    InsertStridedSliceOp { verify: parts::verify_insert_slice }
    FromElementsOp { verify: elements::verify_from }
    ToElementsOp { infer_types: elements::infer }

    ConstantMaskOp { verify: masks::verify_constant }
    CreateMaskOp { verify: masks::verify_create }
    MaskOp {
        parse: masks::parse,
        print: masks::print,
        verify: masks::verify,
        verify_regions: masks::verify_masked,
        interface: &masks::BUILD,
    }

    LoadOp { verify: memory::verify_load, interface: &access::LOAD }
    StoreOp { verify: memory::verify_store, interface: &access::STORE }
    MaskedLoadOp { verify: memory::verify_masked_load, interface: &access::MASKED_LOAD }
    MaskedStoreOp { verify: memory::verify_masked_store, interface: &access::MASKED_STORE }
    ExpandLoadOp { verify: memory::verify_expand, interface: &access::EXPAND }
    CompressStoreOp { verify: memory::verify_compress, interface: &access::COMPRESS }
    GatherOp { verify: memory::verify_gather, interface: &access::GATHER }
    ScatterOp { verify: memory::verify_scatter, interface: &access::SCATTER }
    TypeCastOp { verify: memory::verify_type_cast }
    TransferReadOp {
        parse: transfer::parse_read,
        print: transfer::print_read,
        verify: transfer::verify_read,
        interface: &access::READ,
    }
    TransferWriteOp {
        parse: transfer::parse_write,
        print: transfer::print_write,
        verify: transfer::verify_write,
        interface: &access::WRITE,
    }
    GatherOp | TransferReadOp { effects: memory::reads_base }
    ScatterOp | TransferWriteOp { effects: memory::writes_base, interface: &memory::BUILD_WRITE }
    MaskedLoadOp | ExpandLoadOp | GatherOp { interface: &memory::BUILD_LOAD }

    VectorScaleOp { name_results: name_scale }
});

/// Makes the dialect known to `ctx`, with `arith`, whose `fastmath` flags it uses.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    ir_ops::def::add_static_hooks(ctx, simplify::HOOKS);
    arith::register(ctx);
    register_enums(ctx);
    builder::BUILDER.register(ctx);
}

fn name_scale(op: VectorScaleOp<'_>, namer: &mut Namer) {
    namer.name(op.res(), "vscale");
}

/// The result has the element type of the operand at `POSITION`.
fn keeps_element<const POSITION: usize>(op: Op<'_>) -> Result<()> {
    let types = [op.operand_type(POSITION), op.result_types()[0]];
    let [from, to] = types.map(|ty| ty.element_type_or_self(op.context()));
    if from != to {
        let message =
            format_args!("needs its result to have the element type of operand {POSITION}");
        return Err(op.type_error(types, message));
    }
    Ok(())
}

fn prints_one_thing(op: Op<'_>) -> Result<()> {
    let Some(print) = PrintOp::cast(op) else { return Ok(()) };
    let is_plain = print.source().is_none() && print.punctuation()? == PrintPunctuation::NewLine;
    let is_clear = print.string_literal()?.is_none() || is_plain;
    crate::checks::require(op, is_clear, "cannot print a value or punctuation along with a string")
}
