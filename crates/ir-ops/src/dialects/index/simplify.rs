//! The dialect's folds. Each holds whether an `index` has 32 bits or 64.

use ir_attrs::{Attr, Result, Type};

use super::*;
use crate::def::Hooks;
use crate::dialects::integers::{self, Binary, Comparison, fold_binary, reassociate};
use crate::{Op, Rewriter, Value};

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    AddOp { interface: &Binary::Add }
    SubOp { interface: &Binary::Sub }
    MulOp { interface: &Binary::Mul }
    DivSOp { interface: &Binary::DivS }
    DivUOp { interface: &Binary::DivU }
    CeilDivSOp { interface: &Binary::CeilDivS }
    CeilDivUOp { interface: &Binary::CeilDivU }
    FloorDivSOp { interface: &Binary::FloorDivS }
    RemSOp { interface: &Binary::RemS }
    RemUOp { interface: &Binary::RemU }
    AndOp { interface: &Binary::And }
    OrOp { interface: &Binary::Or }
    XOrOp { interface: &Binary::Xor }
    ShlOp { interface: &Binary::Shl }
    ShrSOp { interface: &Binary::ShrS }
    ShrUOp { interface: &Binary::ShrU }
    MinSOp { interface: &Binary::MinS }
    MinUOp { interface: &Binary::MinU }
    MaxSOp { interface: &Binary::MaxS }
    MaxUOp { interface: &Binary::MaxU }
    AddOp | SubOp | MulOp | AndOp | OrOp | XOrOp | MinSOp | MinUOp | MaxSOp | MaxUOp {
        fold: fold_binary, canonicalize: reassociate
    }
    DivSOp | DivUOp | CeilDivSOp | CeilDivUOp | FloorDivSOp | RemSOp | RemUOp | ShlOp | ShrSOp | ShrUOp {
        fold: fold_binary
    }
    CmpOp { fold: fold_comparison }
    CastSOp | CastUOp { fold: fold_cast }
};

pub(super) fn materialize_constant(
    rewriter: &mut Rewriter<'_, '_>,
    value: Attr,
    ty: Type,
) -> Result<Option<Value>> {
    let ctx = rewriter.context();
    match (value.as_bool(), value.as_i64(ctx)) {
        _ if value.ty(ctx) != Some(ty) => Ok(None),
        (Some(truth), _) => BoolConstantOp::build(ctx, truth).value(rewriter).map(Some),
        (_, Some(number)) if ty == Type::INDEX => {
            ConstantOp::build(ctx, number).value(rewriter).map(Some)
        }
        _ => Ok(None),
    }
}

fn fold_comparison(op: CmpOp<'_>) -> Option<Attr> {
    integers::fold_comparison(op.op(), Comparison::ALL[op.pred().ok()? as usize])
}

fn fold_cast(op: Op<'_>) -> Option<Attr> {
    integers::resized_constant(op, CastSOp::cast(op).is_some())
}
