//! Values that flow into blocks and regions: their syntax, and checks of their types.

use ir_attrs::{Result, Type};
use smallvec::SmallVec;

use crate::{Argument, ArgumentSyntax, BlockId, Op, OpParser, OpPrinter, Operand, Value};

/// Checks that two lists of types are the same. Each comes with a plural noun for the message,
/// which is placed at `op`.
pub fn verify_same_types(
    op: Op<'_>,
    (ours, found): (&str, impl ExactSizeIterator<Item = Type>),
    (theirs, wanted): (&str, impl ExactSizeIterator<Item = Type>),
) -> Result<()> {
    if found.len() != wanted.len() {
        return Err(op.error(format_args!(
            "needs as many {ours} as {theirs}, but has {} against {}",
            found.len(),
            wanted.len()
        )));
    }
    match found.zip(wanted).enumerate().find(|(_, (found, wanted))| found != wanted) {
        Some((index, (found, wanted))) => Err(op.type_error(
            [found, wanted],
            format_args!(
                "needs its {ours} to match the {theirs}, but at position {index} has {} against {}",
                found.display(op.context()).brief(),
                wanted.display(op.context()).brief()
            ),
        )),
        None => Ok(()),
    }
}

/// Checks that the values `from` have the types of the values `to`, into which they flow.
#[doc(alias = "RegionBranchOpInterface")]
pub fn verify_flow(op: Op<'_>, from: (&str, &[Value]), to: (&str, &[Value])) -> Result<()> {
    let module = op.module();
    verify_same_types(op, (from.0, module.types_of(from.1)), (to.0, module.types_of(to.1))).map_err(
        |error| {
            let mut pairs = from.1.iter().zip(to.1).filter(|_| from.1.len() == to.1.len());
            match pairs.find(|&(&a, &b)| module.value_type(a) != module.value_type(b)) {
                Some((&value, _)) => {
                    error.with_note(module.value_note(value, "the value is defined here"))
                }
                None => error,
            }
        },
    )
}

/// Checks that `operands` suit the arguments of `target`, to which `op` branches.
#[doc(alias = "BranchOpInterface")]
pub fn verify_branch(op: Op<'_>, target: BlockId, operands: &[Value]) -> Result<()> {
    let arguments = op.module().block(target).arguments();
    verify_flow(op, ("branch operands", operands), ("arguments of their block", arguments))
}

/// Checks the weights of a branch: none, or one for each successor and not all zero.
#[doc(alias = "WeightedBranchOpInterface")]
pub fn verify_weights(op: Op<'_>, weights: &[i32]) -> Result<()> {
    let (given, count) = (weights.len(), op.successors().len());
    if given != 0 && given != count {
        return Err(op.error(format_args!("has {count} successors, but {given} weights")));
    }
    if given != 0 && weights.iter().all(|&weight| weight == 0) {
        return Err(op.error("needs a weight that is not zero"));
    }
    Ok(())
}

/// Region arguments with their first values: `(%sum = %zero, %i = %start)`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Assignments {
    arguments: SmallVec<[Argument; 4]>,
    values: SmallVec<[Operand; 4]>,
}

impl Assignments {
    /// Reads the list with its parentheses.
    #[doc(alias = "parseAssignmentList")]
    pub fn parse(p: &mut OpParser<'_, '_>) -> Result<Self> {
        let mut list = Self::default();
        p.list("(", ")", |p| {
            list.arguments.push(p.argument(ArgumentSyntax::Name)?);
            p.expect("=")?;
            list.values.push(p.operand()?);
            Ok(())
        })?;
        Ok(list)
    }

    /// The right-hand sides.
    pub fn values(&self) -> &[Operand] {
        &self.values
    }

    /// The left-hand sides, given their types.
    ///
    /// # Errors
    ///
    /// If there is not one type for each.
    pub fn arguments<'s>(
        &'s self,
        p: &OpParser<'_, '_>,
        types: &'s [Type],
    ) -> Result<impl Iterator<Item = Argument> + use<'s>> {
        let (count, given) = (self.arguments.len(), types.len());
        if count != given {
            return Err(p.op_error(format_args!("carries {count} values, but has {given} types")));
        }
        Ok(self.arguments.iter().zip(types).map(|(argument, &ty)| argument.with_type(ty)))
    }

    /// Prints `prefix` and the list, unless it is empty.
    #[doc(alias = "printInitializationList")]
    pub fn print(p: &mut OpPrinter<'_>, prefix: &str, arguments: &[Value], values: &[Value]) {
        if values.is_empty() {
            return;
        }
        p.text(prefix);
        p.text("(");
        p.separated(arguments.iter().zip(values), |p, (&argument, &value)| {
            p.operand(argument);
            p.text(" = ");
            p.operand(value);
        });
        p.text(")");
    }
}
