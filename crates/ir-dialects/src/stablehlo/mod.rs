//! The `stablehlo` dialect: the ops on tensors in which JAX, PyTorch/XLA and TensorFlow export
//! models. Names, syntax and constraints are those of StableHLO 1.17.
//!
//! A result's type need only be compatible with the inferred one: a size may be dynamic on either
//! side, and quantized elements may have other scales. Builders infer what they can.
//!
//! Once the dialect is registered, [`ir_bytecode::read`] also reads portable artifacts, such as the
//! `mlir_module_serialized` of `jax.export`, and gives them as StableHLO. Those of sharded programs
//! need the `sdy` dialect too.
//!
//! ```
//! use ir_dialects::stablehlo::{self, DotGeneralOp, TransposeOp};
//! use ir_ops::Rewriter;
//!
//! let mut ctx = ir_attrs::Context::new();
//! stablehlo::register(&mut ctx);
//! let text = "%a = stablehlo.iota dim = 0 : tensor<2x3xf32>
//!     %b = stablehlo.dot_general %a, %a, contracting_dims = [1] x [1]
//!         : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>";
//! let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
//!
//! let dot = module.root().walk().find_map(DotGeneralOp::cast).unwrap();
//! assert_eq!(dot.dot_dimension_numbers()?.lhs_contracting_dimensions, [1]);
//! let (id, lhs) = (dot.id(), dot.lhs());
//! TransposeOp::build(&ctx, lhs, &[1, 0]).create(&mut Rewriter::before(&mut module, id))?;
//! assert!(module.to_string().contains("dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>"));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

pub(crate) mod attrs;
pub(crate) mod bytecode;
pub(crate) mod constraints;
mod hooks;
mod rows;
pub(crate) mod rules;
pub(crate) mod syntax;
mod types;
mod vhlo;

pub use attrs::{
    AxisRef, ChannelHandle, ComparisonDirection, ComparisonType, ConvDimensionNumbers, ConvLayout,
    CustomCallApiVersion, DotAlgorithm, DotDimensionNumbers, FftType, GatherDimensionNumbers, Mesh,
    MeshAxis, OutputOperandAlias, Precision, ReplicaGroupMeshAxes, ResultAccuracy,
    ResultAccuracyMode, RngAlgorithm, RngDistribution, ScatterDimensionNumbers, SubAxisInfo,
    Tolerance, Transpose,
};
use ir_attrs::{Context, TensorEncoding};
use ir_ops::def::DialectDef;
pub use rows::*;
pub use types::{Bounds, FutureType, TokenType};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("stablehlo", OPS)
    .setup(setup)
    .hooks(hooks::HOOKS)
    .directives(syntax::DIRECTIVES);

/// Makes the dialect known to `ctx`, with `quant`, whose types its tensors may hold, and `func`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    crate::quant::register(ctx);
    ir_ops::dialects::func::register(ctx);
    bytecode::CODEC.register(ctx);
    vhlo::CODEC.register(ctx);
    attrs::register(ctx);
    ctx.register_type::<FutureType>();
    ctx.register_type::<TokenType>();
    ctx.register_attr::<Bounds>();
    ctx.register_attr_synonym::<types::TypeExtensions, Bounds>();
    ctx.register_interface::<Bounds, dyn TensorEncoding>(|bounds| bounds);
}
