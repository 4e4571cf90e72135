//! The ways to combine two numbers that reductions and atomic updates share.

use ir_attrs::{Attr, Context, Error, Float, Result, Type, WideInt};
use ir_ops::def::OpDef;
use ir_ops::dialects::arith::{self, AtomicRMWKind as Kind};

/// The `arith` op that combines two values. An assignment has none.
pub(super) fn combining_op(kind: Kind) -> Result<&'static OpDef> {
    Ok(match kind {
        Kind::Addf => arith::AddFOp::DEF,
        Kind::Addi => arith::AddIOp::DEF,
        Kind::Andi => arith::AndIOp::DEF,
        Kind::Maximumf => arith::MaximumFOp::DEF,
        Kind::Maxnumf => arith::MaxNumFOp::DEF,
        Kind::Maxs => arith::MaxSIOp::DEF,
        Kind::Maxu => arith::MaxUIOp::DEF,
        Kind::Minimumf => arith::MinimumFOp::DEF,
        Kind::Minnumf => arith::MinNumFOp::DEF,
        Kind::Mins => arith::MinSIOp::DEF,
        Kind::Minu => arith::MinUIOp::DEF,
        Kind::Mulf => arith::MulFOp::DEF,
        Kind::Muli => arith::MulIOp::DEF,
        Kind::Ori => arith::OrIOp::DEF,
        Kind::Xori => arith::XOrIOp::DEF,
        _ => return Err(Error::invalid(format!("`{kind}` is no reduction"))),
    })
}

/// The result of reducing no values of `ty`, which is an integer or a float.
pub(super) fn identity(ctx: &Context, kind: Kind, ty: Type) -> Result<Attr> {
    if let Some(format) = ty.as_float() {
        let value = match kind {
            Kind::Mulf => 1.0,
            Kind::Maximumf => f64::NEG_INFINITY,
            Kind::Minimumf => f64::INFINITY,
            Kind::Maxnumf | Kind::Minnumf => f64::NAN,
            _ => 0.0,
        };
        return Ok(ctx.float_attr(Float::from_f64(format, value)));
    }
    let width = ty.bit_width().filter(|&width| width > 0).ok_or_else(|| {
        Error::invalid(format!("{} is no number with a width", ty.display(ctx).brief()))
    })?;
    let with_sign_flipped = |fill: u8| {
        let (mut bytes, sign) = (vec![fill; width.div_ceil(8) as usize], width as usize - 1);
        bytes[sign / 8] ^= 1 << (sign % 8);
        WideInt::from_le_bytes(width, &bytes)
    };
    let value = match kind {
        Kind::Muli => WideInt::from_i64(width, 1),
        Kind::Andi | Kind::Minu => WideInt::from_i64(width, -1),
        Kind::Maxs => with_sign_flipped(0),
        Kind::Mins => with_sign_flipped(0xff),
        _ => WideInt::from_i64(width, 0),
    };
    ctx.wide_integer_attr(ty, value)
}
