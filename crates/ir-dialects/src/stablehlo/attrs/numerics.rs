//! Attributes that ask for an accuracy.

use ir_attrs::{Context, FloatFormat, Param, ParamKind, ParamValue, Result, Type};

use super::ResultAccuracyMode;
use crate::stablehlo::rules::ensure;

/// An error that a result may have. Two are equal if their bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tolerance(u64);

impl Tolerance {
    /// No error at all.
    pub const ZERO: Self = Self(0);

    /// A tolerance of this size.
    pub const fn new(value: f64) -> Self {
        Self(value.to_bits())
    }

    /// Its size.
    pub const fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl ParamValue for Tolerance {
    fn kind() -> ParamKind {
        ParamKind::Custom {
            parse: |p| Ok(Self::new(p.float(FloatFormat::F64)?.to_f64()).to_param()),
            print: |p, bits| _ = p.float(Self(bits.as_integer().unwrap_or_default()).get()),
        }
    }

    fn to_param(&self) -> Param {
        Param::Integer(self.0.into())
    }

    fn from_param(_: &Context, param: &Param) -> Option<Self> {
        param.as_integer().map(Self)
    }
}

/// A mode, written as the attribute that it is elsewhere.
const MODE: ParamKind = ParamKind::Custom {
    parse: |p| {
        let (ctx, start) = (p.context(), p.offset());
        let mode = p.attr()?.downcast::<ResultAccuracyMode>(ctx).map(ParamValue::to_param);
        mode.ok_or_else(|| p.error_at(start, "expected a `#stablehlo.result_accuracy_mode`"))
    },
    print: |p, bits| {
        let mode = ResultAccuracyMode::from_param(p.context(), bits);
        let mode = mode.map_or("", ResultAccuracyMode::as_str);
        p.text("#stablehlo.result_accuracy_mode<").text(mode).text(">");
    },
};

ir_attrs::define_attr! {
    /// How close a function such as `exponential` must come to the true value.
    pub struct ResultAccuracy as "stablehlo.result_accuracy" =
        "`<` (`atol` `=` $atol^ `,` ` `)? (`` `rtol` `=` $rtol^ `,` ` `)?
        (`` `ulps` `=` $ulps^ `,` ` `)? `` `mode` `=` $mode `>`"
    {
        /// The absolute tolerance.
        pub atol: Tolerance = Tolerance::ZERO,
        /// The relative tolerance.
        pub rtol: Tolerance = Tolerance::ZERO,
        /// The tolerance in units of the last place.
        pub ulps: i64 = 0,
        /// Whether the tolerances count.
        pub mode: ResultAccuracyMode as MODE,
    }
    impl {
        fn verify(&self, _: &Context) -> Result<()> {
            let tolerances = [self.atol.get(), self.rtol.get(), self.ulps as f64];
            ensure!(!tolerances.iter().any(|&it| it < 0.0), "a tolerance cannot be negative");
            ensure!(
                self.mode == ResultAccuracyMode::Tolerance || tolerances == [0.0; 3],
                "an accuracy with tolerances needs the mode `TOLERANCE`"
            );
            Ok(())
        }
    }
}

ir_attrs::define_attr! {
    /// The arithmetic by which a product is computed.
    pub struct DotAlgorithm as "stablehlo.dot_algorithm" = "`<` struct(params) `>`" {
        /// What the left operand is rounded to.
        pub lhs_precision_type: Type,
        /// What the right operand is rounded to.
        pub rhs_precision_type: Type,
        /// The type of the sums.
        pub accumulation_type: Type,
        /// Into how many parts the left operand is split.
        pub lhs_component_count: i64,
        /// Into how many parts the right operand is split.
        pub rhs_component_count: i64,
        /// How many products of parts make one of the operands.
        pub num_primitive_operations: i64,
        /// Whether some sums may have less precision.
        pub allow_imprecise_accumulation: bool,
    }
    impl {
        fn verify(&self, _: &Context) -> Result<()> {
            ensure!(self.exists(), "these types and counts are those of no known dot algorithm");
            Ok(())
        }
    }
}

impl DotAlgorithm {
    /// Whether some hardware has it.
    fn exists(&self) -> bool {
        use FloatFormat::{BF16, F8E8M0FNU, F16, F32, F64, TF32};
        let types = [self.lhs_precision_type, self.rhs_precision_type, self.accumulation_type];
        let [Some(lhs), Some(rhs), Some(sum)] = types.map(Type::as_float) else { return false };
        let is_byte = |format: FloatFormat| format.width() == 8 && format != F8E8M0FNU;
        let operations: &[i64] = match (lhs, sum) {
            (_, F32) if is_byte(lhs) && is_byte(rhs) => &[1],
            _ if lhs != rhs || self.allow_imprecise_accumulation => &[],
            (BF16, F32) => &[1, 3, 6, 9],
            (TF32, F32) => &[1, 3],
            (F16, F16 | F32) | (BF16, BF16) | (F32, F32) | (F64, F64) => &[1],
            _ => &[],
        };
        (self.lhs_component_count, self.rhs_component_count) == (1, 1)
            && operations.contains(&self.num_primitive_operations)
    }
}
