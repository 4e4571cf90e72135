//! The `arith` dialect: constants, arithmetic, comparisons and casts on integers and floats.

mod casts;
mod constant;
#[rustfmt::skip]
mod generated;
mod select;
mod simplify;

use ir_attrs::Context;

use casts::keeps_shape;
pub use constant::{constant, constant_index, constant_value, materialize_constant};
pub use generated::*;
use select::condition_fits;

use crate::def::DialectDef;

/// The dialect's definition.
pub static DIALECT: DialectDef = DialectDef::new("arith", OPS)
    .setup(setup)
    .materialize_constant(materialize_constant)
    .hooks(crate::hooks! {
        ConstantOp { verify: constant::verify, name_results: constant::name_result }
        MulIOp { name_results: constant::name_vscale_multiple }
        SelectOp { parse: select::parse, print: select::print, verify: select::verify }
        ExtFOp | ExtSIOp | ExtUIOp | ScalingExtFOp { verify: casts::verify_widening }
        TruncFOp | TruncIOp | ScalingTruncFOp { verify: casts::verify_narrowing }
        IndexCastOp | IndexCastUIOp { verify: casts::verify_index_cast }
        BitcastOp { verify: casts::verify_bitcast }
    });

/// Makes the dialect known to a context.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn setup(ctx: &mut Context) {
    crate::def::add_static_hooks(ctx, simplify::HOOKS);
    ctx.register_attr::<FastMathFlags>();
    ctx.register_attr::<IntegerOverflowFlags>();
}
