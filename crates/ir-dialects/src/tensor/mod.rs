//! The `tensor` dialect: making, reshaping and slicing tensors, which are values with no buffer.
//!
//! ```
//! use ir_dialects::tensor::{self, ExtractSliceOp};
//!
//! let mut ctx = ir_attrs::Context::new();
//! tensor::register(&mut ctx);
//! let text = "
//!     %all = tensor.empty() : tensor<4x8xf32>
//!     %row = tensor.extract_slice %all[2, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>";
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let row = module.root().walk().find_map(ExtractSliceOp::cast).unwrap();
//! assert_eq!(row.dropped_dims()?, [true, false]);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod elements;
mod gather;
#[rustfmt::skip]
mod generated;
mod reshape;
mod simplify;
mod slices;

pub use generated::*;
use ir_attrs::{Context, Dim, Result, Type};
use ir_ops::def::DialectDef;
use ir_ops::interfaces::CombiningInterface;
use ir_ops::{Namer, Op, Value};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("tensor", OPS)
    .setup(|ctx| ir_ops::def::add_static_hooks(ctx, simplify::HOOKS))
    .materialize_constant(ir_ops::dialects::arith::materialize_constant)
    .hooks(ir_ops::hooks! {
        EmptyOp { verify: elements::verify_empty }
        SplatOp { verify: elements::verify_splat }
        ExtractOp { verify: elements::verify_extract }
        InsertOp { verify: elements::verify_insert }
        FromElementsOp { verify: elements::verify_from_elements }
        GenerateOp { verify: elements::verify_generate, verify_regions: elements::verify_body }
        PadOp { verify: elements::verify_pad, verify_regions: elements::verify_body }
        GenerateOp | PadOp { interface: &elements::BUILD_BODY }

        CastOp { verify: reshape::verify_cast }
        BitcastOp { verify: reshape::verify_bitcast }
        CollapseShapeOp { verify: reshape::verify_collapse }
        ExpandShapeOp { verify: reshape::verify_expand }
        CollapseShapeOp | ExpandShapeOp { warn: reshape::warn_of_scalar }
        ReshapeOp { verify: reshape::verify_reshape }
        ConcatOp { verify: reshape::verify_concat }

        ExtractSliceOp { verify: slices::verify_extract }
        InsertSliceOp { verify: slices::verify_insert }
        ParallelInsertSliceOp {
            verify: slices::verify_parallel_insert,
            interface: &const { CombiningInterface::new("dest") },
        }
        GatherOp { verify: gather::verify_gather }
        ScatterOp { verify: gather::verify_scatter }

        CastOp | CollapseShapeOp | ConcatOp | DimOp | ExpandShapeOp | ExtractOp | ExtractSliceOp
            | FromElementsOp | GatherOp | GenerateOp | InsertOp | InsertSliceOp | PadOp | RankOp
            | ReshapeOp | ScatterOp | SplatOp { name_results: name_result }
    });

/// Makes the dialect known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn name_result(op: Op<'_>, namer: &mut Namer) {
    let name = match &op.name()["tensor.".len()..] {
        "collapse_shape" => "collapsed",
        "expand_shape" => "expanded",
        "extract" => "extracted",
        "extract_slice" => "extracted_slice",
        "generate" => "generated",
        "insert" => "inserted",
        "insert_slice" => "inserted_slice",
        "pad" => "padded",
        name => name,
    };
    namer.name(op.result(0), name);
}

/// A tensor type with a rank.
#[derive(Clone, Copy)]
struct Ranked<'m> {
    ty: Type,
    shape: &'m [Dim],
    element: Type,
}

impl<'m> Ranked<'m> {
    /// The type of an operand or a result of `op`.
    fn of(op: Op<'m>, value: Value) -> Result<Self> {
        let ty = op.module().value_type(value);
        let tensor = ty.as_tensor(op.context());
        let ranked = tensor.and_then(|it| Some((it.shape()?, it.element_type())));
        let (shape, element) = ranked.ok_or_else(|| op.error("needs tensors with a rank"))?;
        Ok(Self { ty, shape, element })
    }
}

fn verify_count(op: Op<'_>, what: &str, wanted: usize, given: usize) -> Result<()> {
    if wanted != given {
        return Err(op.error(format_args!("has the wrong number of {what}: {given}, not {wanted}")));
    }
    Ok(())
}

fn verify_same_element(op: Op<'_>, first: Type, second: Type) -> Result<()> {
    let ctx = op.context();
    if first.element_type_or_self(ctx) != second.element_type_or_self(ctx) {
        return Err(op.type_error([first, second], "cannot change the element type"));
    }
    Ok(())
}

fn wrong_shape(op: Op<'_>, role: &str, wanted: &[Dim], found: &[Dim]) -> ir_attrs::Error {
    op.error(format_args!("needs its {role} to have the shape {wanted:?}, not {found:?}"))
}
