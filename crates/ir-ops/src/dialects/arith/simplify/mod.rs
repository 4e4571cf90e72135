//! The dialect's folds and canonical patterns. An `index` has 64 bits here, as in its attributes.

mod casts;
mod floats;
mod integers;
mod select;

use super::*;
use crate::def::Hooks;
use crate::dialects::integers::{Binary, fold_binary, reassociate};

#[rustfmt::skip]
pub(super) static HOOKS: &[Hooks] = crate::hooks! {
    AddIOp { interface: &Binary::Add }
    SubIOp { interface: &Binary::Sub }
    MulIOp { interface: &Binary::Mul }
    DivSIOp { interface: &Binary::DivS }
    DivUIOp { interface: &Binary::DivU }
    CeilDivSIOp { interface: &Binary::CeilDivS }
    CeilDivUIOp { interface: &Binary::CeilDivU }
    FloorDivSIOp { interface: &Binary::FloorDivS }
    RemSIOp { interface: &Binary::RemS }
    RemUIOp { interface: &Binary::RemU }
    AndIOp { interface: &Binary::And }
    OrIOp { interface: &Binary::Or }
    XOrIOp { interface: &Binary::Xor }
    ShLIOp { interface: &Binary::Shl }
    ShRSIOp { interface: &Binary::ShrS }
    ShRUIOp { interface: &Binary::ShrU }
    MinSIOp { interface: &Binary::MinS }
    MinUIOp { interface: &Binary::MinU }
    MaxSIOp { interface: &Binary::MaxS }
    MaxUIOp { interface: &Binary::MaxU }
    AddIOp | SubIOp | MulIOp | AndIOp | OrIOp | XOrIOp | MinSIOp | MinUIOp | MaxSIOp | MaxUIOp {
        fold: fold_binary, canonicalize: reassociate
    }
    CeilDivSIOp | CeilDivUIOp | FloorDivSIOp | RemSIOp | RemUIOp | ShLIOp | ShRSIOp | ShRUIOp { fold: fold_binary }
    DivSIOp | DivUIOp { fold: integers::fold_division }
    AndIOp | OrIOp | XOrIOp { canonicalize: integers::narrow_bitwise }
    XOrIOp { canonicalize: integers::invert_comparison }
    CmpIOp { fold: integers::fold_comparison, canonicalize: integers::simplify_comparison }
    AddUIExtendedOp | MulSIExtendedOp | MulUIExtendedOp {
        fold: integers::fold_extended, canonicalize: integers::drop_second_result
    }
    SelectOp { fold: select::fold, canonicalize: select::simplify }

    AddFOp | SubFOp | MulFOp | DivFOp | RemFOp { fold: floats::fold_arithmetic }
    MulFOp | DivFOp { canonicalize: floats::drop_negations }
    MaximumFOp | MinimumFOp | MaxNumFOp | MinNumFOp { fold: floats::fold_extreme }
    NegFOp { fold: floats::fold_negation }
    CmpFOp { fold: floats::fold_comparison }

    ExtSIOp | ExtUIOp | TruncIOp | IndexCastOp | IndexCastUIOp {
        fold: casts::fold_resize, canonicalize: casts::merge_resizes
    }
    SIToFPOp | UIToFPOp | FPToSIOp | FPToUIOp { fold: casts::fold_conversion }
    ExtFOp | TruncFOp { fold: casts::fold_float_resize }
    BitcastOp { fold: casts::fold_bitcast, canonicalize: casts::merge_bitcasts }
};
