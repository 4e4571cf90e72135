//! The `quant` dialect: integers that stand for real numbers, and casts to and from them.
//!
//! ```
//! use ir_dialects::quant::{self, UniformType};
//!
//! let mut ctx = ir_attrs::Context::new();
//! quant::register(&mut ctx);
//! let ty: &UniformType = ctx.parse_type("!quant.uniform<u8:f32, 0.5:128>")?.downcast(&ctx).unwrap();
//! assert_eq!(ty.storage.range(), 0..=255);
//! assert_eq!((ty.scalings[0].scale(), ty.scalings[0].zero_point()), (0.5, 128));
//! # Ok::<(), ir_attrs::Error>(())
//! ```

mod bytecode;
mod casts;
#[rustfmt::skip]
mod generated;
mod storage;
mod types;
mod uniform;

pub use generated::*;
use ir_attrs::Context;
use ir_ops::def::DialectDef;
pub use storage::Storage;
pub use types::{AnyType, CalibratedType, Quantized};
pub use uniform::{Granularity, Scaling, UniformType};

/// The dialect's definition.
pub static DIALECT: DialectDef =
    DialectDef::new("quant", OPS).setup(register_types).hooks(ir_ops::hooks! {
        DequantizeCastOp | QuantizeCastOp { verify: casts::verify_expressed }
        StorageCastOp { verify: casts::verify_stored }
    });

/// Makes the dialect known to `ctx`.
pub fn register(ctx: &mut Context) {
    DIALECT.register(ctx);
}

fn register_types(ctx: &mut Context) {
    ctx.register_type::<AnyType>();
    ctx.register_type::<CalibratedType>();
    ctx.register_type::<UniformType>();
    bytecode::CODEC.register(ctx);
}
