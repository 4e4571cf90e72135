//! The named ops: the indexing maps and the body that each name stands for.
//!
//! Maps are written as for `einsum`. The loops are `a`, `b` and so on, and those that the output
//! lacks are reductions. `_` has no dimensions. `(b+e)` is a window: `b` times the op's next
//! stride, plus `e` times its next dilation.

use ir_ops::def::{Hooks, OpDef};

use super::body::BUILD_IMPLIED;
use super::body::Recipe::*;
use super::generated::{BinaryFn as B, UnaryFn as U, *};
use super::maps::{Einsum, MEMOIZED};
use super::structured::{Family, Kind, Loops};
use super::syntax::named::{parse, print};
use super::{effects, verify};

const fn named(op: &'static OpDef, kind: &'static Kind) -> Hooks {
    let hooks = Hooks::on(op).parse(parse).print(print).interface(kind);
    hooks.verify_regions(verify::structured).effects(effects::of_structured)
}

macro_rules! table {
    (
        $($loops:ident { $($plain:ident $plain_body:expr,)* })*
        ;
        $($maps:ident $family:ident { $($op:ident $einsum:literal $body:expr,)* })*
    ) => {
        #[allow(clippy::enum_variant_names)]
        enum Slot { $($($op,)*)* }

        /// How many ops have an [`Einsum`].
        pub(super) const EINSUMS: usize = [$($(Slot::$op,)*)*].len();

        pub(super) const HOOKS: &[Hooks] = &[
            $($(
                named($plain::DEF, &Kind::named(Loops::$loops, $plain_body, Family::Other)),
                Hooks::on($plain::DEF).interface(&BUILD_IMPLIED),
            )*)*
            $($(
                named($op::DEF, &Kind::named(
                    Loops::$maps(Einsum::new($einsum, Slot::$op as usize)),
                    $body,
                    Family::$family,
                )),
                Hooks::on($op::DEF).interface(&BUILD_IMPLIED),
                Hooks::on($op::DEF).interface(&MEMOIZED),
            )*)*
        ];
    };
}

table! {
    Pointwise {
        CopyOp Convert,
        FillOp First,
        SelectOp Select,
        AbsOp Unary(U::Abs),
        CeilOp Unary(U::Ceil),
        ErfOp Unary(U::Erf),
        ExpOp Unary(U::Exp),
        FloorOp Unary(U::Floor),
        LogOp Unary(U::Log),
        NegFOp Unary(U::Negf),
        ReciprocalOp Unary(U::Reciprocal),
        RoundOp Unary(U::Round),
        RsqrtOp Unary(U::Rsqrt),
        SqrtOp Unary(U::Sqrt),
        SquareOp Unary(U::Square),
        TanhOp Unary(U::Tanh),
        AddOp Binary(B::Add),
        SubOp Binary(B::Sub),
        MulOp Binary(B::Mul),
        DivOp Binary(B::Div),
        DivUnsignedOp Binary(B::DivUnsigned),
        MaxOp Binary(B::MaxSigned),
        MinOp Binary(B::MinSigned),
        PowFOp Binary(B::Powf),
    }
    Elementwise {
        ElementwiseOp ByKind,
    }
    Contract {
        ContractOp Product,
    }
    ;
    Default Contraction {
        MatmulOp "ac, cb -> ab" Product,
        BatchMatmulOp "abd, adc -> abc" Product,
        BatchReduceMatmulOp "abd, adc -> bc" Product,
    }
    Fixed Contraction {
        Mmt4DOp "acdf, bcef -> abde" Product,
        BatchMmt4DOp "abdeg, acdfg -> abcef" Product,
        MatvecOp "ab, b -> a" Product,
        VecmatOp "b, ba -> a" Product,
        BatchMatvecOp "abc, ac -> ab" Product,
        BatchVecmatOp "ac, acb -> ab" Product,
        DotOp "a, a -> _" Product,
    }
    Fixed Other {
        QuantizedMatmulOp "ac, cb, _, _ -> ab" Quantized,
        QuantizedBatchMatmulOp "abd, adc, _, _ -> abc" Quantized,
        FillRng2DOp "_, _, _ -> ab" Random,
    }
    Fixed Convolution {
        Conv1DOp "(a+b), b -> a" Product,
        Conv2DOp "(a+c)(b+d), cd -> ab" Product,
        Conv3DOp "(a+d)(b+e)(c+f), def -> abc" Product,
        Conv1DNwcWcfOp "a(b+d)e, dec -> abc" Product,
        Conv1DNcwFcwOp "ad(c+e), bde -> abc" Product,
        Conv2DNhwcHwcfOp "a(b+e)(c+f)g, efgd -> abcd" Product,
        Conv2DNhwcFhwcOp "a(b+e)(c+f)g, defg -> abcd" Product,
        Conv2DNhwcHwcfQOp "a(b+e)(c+f)g, efgd, _, _ -> abcd" Quantized,
        Conv2DNhwcFhwcQOp "a(b+e)(c+f)g, defg, _, _ -> abcd" Quantized,
        Conv2DNchwFchwQOp "ae(c+f)(d+g), befg, _, _ -> abcd" Quantized,
        Conv2DNchwFchwOp "ae(c+f)(d+g), befg -> abcd" Product,
        Conv2DNgchwFgchwOp "abf(d+g)(e+h), cbfgh -> abcde" Product,
        Conv2DNgchwGfchwOp "abf(d+g)(e+h), bcfgh -> abcde" Product,
        Conv2DNhwgcGfhwcOp "a(b+f)(c+g)dh, defgh -> abcde" Product,
        Conv2DNhwgcGfhwcQOp "a(b+f)(c+g)dh, defgh, _, _ -> abcde" Quantized,
        Conv2DNgchwGfchwQOp "abf(d+g)(e+h), bcfgh, _, _ -> abcde" Quantized,
        Conv3DNdhwcDhwcfOp "a(b+f)(c+g)(d+h)i, fghie -> abcde" Product,
        Conv3DNdhwcDhwcfQOp "a(b+f)(c+g)(d+h)i, fghie, _, _ -> abcde" Quantized,
        Conv3DNcdhwFcdhwOp "af(c+g)(d+h)(e+i), bfghi -> abcde" Product,
        DepthwiseConv1DNwcWcOp "a(b+d)c, dc -> abc" Product,
        DepthwiseConv1DNcwCwOp "ac(b+d), cd -> acb" Product,
        DepthwiseConv1DNwcWcmOp "a(b+e)c, ecd -> abcd" Product,
        DepthwiseConv2DNhwcHwcOp "a(b+e)(c+f)d, efd -> abcd" Product,
        DepthwiseConv2DNchwChwOp "ad(b+e)(c+f), def -> adbc" Product,
        DepthwiseConv2DNhwcHwcQOp "a(b+e)(c+f)d, efd, _, _ -> abcd" Quantized,
        DepthwiseConv2DNhwcHwcmOp "a(b+f)(c+g)d, fgde -> abcde" Product,
        DepthwiseConv2DNhwcHwcmQOp "a(b+f)(c+g)d, fgde, _, _ -> abcde" Quantized,
        DepthwiseConv3DNdhwcDhwcOp "a(b+e)(c+f)(d+g)h, efgh -> abcdh" Product,
        DepthwiseConv3DNcdhwCdhwOp "ah(b+e)(c+f)(d+g), hefg -> ahbcd" Product,
        DepthwiseConv3DNdhwcDhwcmOp "a(b+f)(c+g)(d+h)i, fghie -> abcdie" Product,
        PoolingNhwcSumOp "a(b+e)(c+f)d, ef -> abcd" Pool(B::Add),
        PoolingNchwSumOp "ab(c+e)(d+f), ef -> abcd" Pool(B::Add),
        PoolingNhwcMaxOp "a(b+e)(c+f)d, ef -> abcd" Pool(B::MaxSigned),
        PoolingNhwcMaxUnsignedOp "a(b+e)(c+f)d, ef -> abcd" Pool(B::MaxUnsigned),
        PoolingNchwMaxOp "ab(c+e)(d+f), ef -> abcd" Pool(B::MaxSigned),
        PoolingNhwcMinOp "a(b+e)(c+f)d, ef -> abcd" Pool(B::MinSigned),
        PoolingNhwcMinUnsignedOp "a(b+e)(c+f)d, ef -> abcd" Pool(B::MinUnsigned),
        PoolingNwcSumOp "a(b+d)c, d -> abc" Pool(B::Add),
        PoolingNcwSumOp "ab(c+d), d -> abc" Pool(B::Add),
        PoolingNwcMaxOp "a(b+d)c, d -> abc" Pool(B::MaxSigned),
        PoolingNwcMaxUnsignedOp "a(b+d)c, d -> abc" Pool(B::MaxUnsigned),
        PoolingNcwMaxOp "ab(c+d), d -> abc" Pool(B::MaxSigned),
        PoolingNwcMinOp "a(b+d)c, d -> abc" Pool(B::MinSigned),
        PoolingNwcMinUnsignedOp "a(b+d)c, d -> abc" Pool(B::MinUnsigned),
        PoolingNdhwcSumOp "a(b+f)(c+g)(d+h)e, fgh -> abcde" Pool(B::Add),
        PoolingNdhwcMaxOp "a(b+f)(c+g)(d+h)e, fgh -> abcde" Pool(B::MaxSigned),
        PoolingNdhwcMinOp "a(b+f)(c+g)(d+h)e, fgh -> abcde" Pool(B::MinSigned),
    }
}
