//! The `x86vector` dialect: x86's vector instructions.

use ir_attrs::{Context, Signedness, Type};
use ir_ops::def::Rule;

use super::syntax::mask;
use super::{Extras, ops};

super::data_dialect!("x86vector", EXTRAS);

const EXTRAS: Extras = Extras {
    ops: &[
        ops("avx512.mask.compress").rules(&[mask("dst", "k")]),
        ops("avx512.mask.rndscale").rules(&[Rule::DerivedType {
            from: "dst",
            to: "imm",
            derive: bits,
        }]),
        ops("avx512.mask.scalef").rules(&[Rule::DerivedType {
            from: "dst",
            to: "k",
            derive: bits,
        }]),
        ops("avx512.vp2intersect").rules(&[mask("a", "k1"), mask("a", "k2")]),
    ],
    ..Extras::NONE
};

/// The integer that has a bit for each lane.
fn bits(ctx: &Context, vector: Type) -> Option<Type> {
    let lanes = vector.as_vector(ctx)?.shape().first()?.get()?;
    Type::integer(lanes.try_into().ok()?, Signedness::Signless).ok()
}
