//! Lists that mix constants and values, such as `[0, %i, 4]`. An op keeps one as an array of
//! integers, in which [`Dim::DYNAMIC`] stands for the next of a run of operands.

use ir_attrs::{Dim, Result};

use crate::{Module, Op, OpParser, OpPrinter, Operand, Value};

/// An index that is known now, or is a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "OpFoldResult")]
pub enum MixedIndex {
    /// A constant in the op's attribute.
    Static(i64),
    /// One of the op's operands.
    Dynamic(Value),
}

impl MixedIndex {
    /// The constant, even if it is a value that a constant op defines.
    #[doc(alias = "getConstantIntValue")]
    pub fn constant(self, module: &Module<'_>) -> Option<i64> {
        match self {
            Self::Static(constant) => Some(constant),
            Self::Dynamic(value) => module.constant_value(value)?.as_i64(module.context()),
        }
    }
}

impl From<i64> for MixedIndex {
    fn from(constant: i64) -> Self {
        Self::Static(constant)
    }
}

impl From<Value> for MixedIndex {
    fn from(value: Value) -> Self {
        Self::Dynamic(value)
    }
}

const DYNAMIC: i64 = Dim::DYNAMIC.to_raw();

/// The entries of a list. It ends early if `values` runs out, which [`verify`] rules out.
#[doc(alias = "getMixedValues")]
pub fn entries(statics: &[i64], values: &[Value]) -> impl Iterator<Item = MixedIndex> + Clone {
    let mut values = values.iter();
    statics.iter().map_while(move |&entry| match entry {
        DYNAMIC => values.next().map(|&value| value.into()),
        constant => Some(constant.into()),
    })
}

/// The entries of a list, with each operand that a constant defines as that constant.
#[doc(alias = "foldDynamicIndexList")]
pub fn settled(module: &Module<'_>, statics: &[i64], values: &[Value]) -> Vec<MixedIndex> {
    let settle = |entry: MixedIndex| {
        entry
            .constant(module)
            .filter(|&constant| constant != DYNAMIC)
            .map_or(entry, MixedIndex::Static)
    };
    entries(statics, values).map(settle).collect()
}

/// `shape` with the constants among its dynamic `sizes` put in, and the sizes that are left. `None`
/// if there is no such constant. A negative one stays dynamic.
pub fn settled_shape(
    module: &Module<'_>,
    shape: &[Dim],
    sizes: &[Value],
) -> Option<(Vec<Dim>, Vec<Value>)> {
    let constant =
        |size: Value| MixedIndex::Dynamic(size).constant(module).filter(|&size| size >= 0);
    sizes.iter().find_map(|&size| constant(size))?;
    let mut dynamic = sizes.iter();
    let shape =
        shape.iter().map(|size| Dim::from(size.get().or_else(|| constant(*dynamic.next()?))));
    Some((
        shape.collect(),
        sizes.iter().copied().filter(|&size| constant(size).is_none()).collect(),
    ))
}

/// The array and the operands that hold `entries`.
#[doc(alias = "dispatchIndexOpFoldResults")]
pub fn split(entries: impl IntoIterator<Item = MixedIndex>) -> (Vec<i64>, Vec<Value>) {
    let mut values = Vec::new();
    let statics = entries.into_iter().map(|entry| match entry {
        MixedIndex::Static(constant) => constant,
        MixedIndex::Dynamic(value) => {
            values.push(value);
            DYNAMIC
        }
    });
    (statics.collect(), values)
}

/// Checks that the list of `op` called `what` has `length` entries, and a value for each that is
/// dynamic.
#[doc(alias = "verifyListOfOperandsOrIntegers")]
pub fn verify(
    op: Op<'_>,
    what: &str,
    length: usize,
    statics: &[i64],
    values: &[Value],
) -> Result<()> {
    if statics.len() != length {
        return Err(op.error(format_args!("needs {length} {what}, not {}", statics.len())));
    }
    let (dynamic, given) = (statics.iter().filter(|&&e| e == DYNAMIC).count(), values.len());
    if dynamic != given {
        return Err(op.error(format_args!("has {dynamic} dynamic {what}, but {given} operands")));
    }
    Ok(())
}

/// Reads a list between `open` and `close`, adding to `statics` and `values`.
#[doc(alias = "parseDynamicIndexList")]
pub fn parse(
    p: &mut OpParser<'_, '_>,
    (open, close): (&str, &str),
    statics: &mut impl Extend<i64>,
    values: &mut impl Extend<Operand>,
) -> Result<()> {
    p.list(open, close, |p| {
        let operand = p.optional_operand()?;
        statics.extend([if operand.is_some() { DYNAMIC } else { p.integer()? }]);
        values.extend(operand);
        Ok(())
    })
}

/// Prints what [`parse`] reads.
#[doc(alias = "printDynamicIndexList")]
pub fn print(
    p: &mut OpPrinter<'_>,
    (open, close): (&str, &str),
    statics: &[i64],
    values: &[Value],
) {
    p.text(open);
    p.separated(entries(statics, values), |p, entry| match entry {
        MixedIndex::Static(constant) => _ = p.integer(constant),
        MixedIndex::Dynamic(value) => p.operand(value),
    });
    p.text(close);
}
