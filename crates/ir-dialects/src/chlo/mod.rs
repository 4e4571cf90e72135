//! The `chlo` dialect: ops that front ends use and [`stablehlo`] can express, such as special
//! functions and arithmetic that broadcasts.

mod attrs;
mod rows;
mod rules;
mod scan;

pub use attrs::{ComparisonDirection, ComparisonType, Precision, RaggedDotDimensionNumbers};
use ir_attrs::{Context, DialectAttr};
use ir_bytecode::{Codec, KindCode};
use ir_ops::def::DialectDef;
pub use rows::*;

use crate::stablehlo;
use crate::stablehlo::rules::{elementwise, hooks_of_rules};

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("chlo", OPS).setup(setup).hooks(hooks_of_rules! {
    infer {
        AcosOp | AcoshOp | AsinOp | AsinAcosKernelOp | AsinhOp | AtanOp | AtanhOp | BesselI1eOp
            | ConjOp | CoshOp | DigammaOp | ErfOp | ErfInvOp | ErfcOp | LgammaOp | SinhOp | SquareOp
            | TanOp | MulhiOp | NextAfterOp | PolygammaOp | ZetaOp => elementwise::alike,
        BroadcastAddOp | BroadcastAndOp | BroadcastAtan2Op | BroadcastDivOp | BroadcastMaxOp
            | BroadcastMinOp | BroadcastMulOp | BroadcastNextAfterOp | BroadcastOrOp
            | BroadcastPolygammaOp | BroadcastPowOp | BroadcastRemOp | BroadcastShiftLeftOp
            | BroadcastShiftRightArithmeticOp | BroadcastShiftRightLogicalOp | BroadcastSubOp
            | BroadcastXorOp | BroadcastZetaOp => rules::broadcast,
        BroadcastCompareOp => rules::broadcast_compare,
        BroadcastComplexOp => rules::broadcast_complex,
        BroadcastSelectOp => rules::broadcast_select,
        ConstantLikeOp => rules::constant_like,
        IsInfOp | IsNegInfOp | IsPosInfOp => rules::test,
        TopKOp => rules::top_k,
    }
    verify {
        RaggedDotOp => rules::ragged_dot,
    }
    verify_regions {
        ScanOp => scan::verify,
    }
    warn {
        BroadcastSelectOp => rules::selected_elements,
        ScanOp => scan::carried_elements,
    }
    BroadcastSelectOp { compatible_types: rules::have_one_shape }
    ScanOp { parse: scan::parse, print: scan::print, name_results: scan::name_results,
        name_arguments: scan::name_arguments }
});

/// Makes the dialect known to `ctx`, with `stablehlo`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

/// The dialect's other attributes are stored as text.
static CODEC: Codec = Codec::new("chlo").attr_kinds(&[
    KindCode::new(0, ComparisonDirection::NAME),
    KindCode::new(1, ComparisonType::NAME),
]);

fn setup(ctx: &mut Context) {
    stablehlo::register(ctx);
    CODEC.register(ctx);
    ctx.register_attr::<ComparisonDirection>();
    ctx.register_attr::<ComparisonType>();
    ctx.register_attr::<Precision>();
    ctx.register_attr::<RaggedDotDimensionNumbers>();
}
