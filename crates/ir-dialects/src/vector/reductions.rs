//! The ops that combine elements by a [`CombiningKind`], other than `vector.contract`.

use ir_attrs::{Context, Result, Type};
use ir_ops::interfaces::BuildInterface;
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand};
use smallvec::SmallVec;

use super::types::{Axes, axes, axes_of, require_type, vector_of, vector_or_scalar, vector_type};
use super::{CombiningKind, MultiDimReductionOp, OuterProductOp, ReductionOp, ScanOp};
use crate::checks::require;

pub(super) static BUILD_REDUCTION: BuildInterface = BuildInterface::new().result_types(|op| {
    Some(vec![op.operand_types("vector")?[0].element_type_or_self(op.context())])
});
pub(super) static BUILD_OUTER: BuildInterface = BuildInterface::new().result_types(|op| {
    Some(vec![outer_type(op.context(), op.operand_types("lhs")?[0], op.operand_types("rhs")?[0])?])
});

impl CombiningKind {
    /// Whether it combines scalars of this type.
    #[doc(alias = "isSupportedCombiningKind")]
    pub fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Add | Self::Mul => ty.is_number() || ty == Type::INDEX,
            Self::Minnumf | Self::Maxnumf | Self::Minimumf | Self::Maximumf => {
                ty.as_float().is_some()
            }
            _ => ty.as_integer().is_some() || ty == Type::INDEX,
        }
    }
}

pub(super) fn require_kind(op: Op<'_>, kind: CombiningKind, ty: Type) -> Result<()> {
    if !kind.applies_to(ty) {
        let text = ty.display(op.context()).brief();
        return Err(op.type_error([ty], format_args!("cannot combine {text} by `{kind}`")));
    }
    Ok(())
}

pub(super) fn verify_reduction(view: ReductionOp<'_>) -> Result<()> {
    let op = view.op();
    require(op, vector_of(op, view.vector())?.shape().len() <= 1, "needs a vector of rank 0 or 1")?;
    require_kind(op, view.kind()?, op.result_types()[0])
}

pub(super) fn verify_multi_reduction(view: MultiDimReductionOp<'_>) -> Result<()> {
    let op = view.op();
    let source = vector_of(op, view.source())?;
    let mut kept = SmallVec::<[_; 6]>::from_iter(axes(source).into_iter().map(Some));
    for &dim in view.reduction_dims()? {
        usize::try_from(dim).ok().and_then(|dim| kept.get_mut(dim)?.take());
    }
    let kept = Axes::from_iter(kept.into_iter().flatten());
    let wanted = vector_or_scalar(op.context(), &kept, source.element_type())?;
    require_type(op, "result", view.dest(), wanted)
}

pub(super) fn verify_scan(view: ScanOp<'_>) -> Result<()> {
    let (op, dim) = (view.op(), view.reduction_dim()?);
    let (source, initial) = (vector_of(op, view.source())?, vector_of(op, view.initial_value())?);
    let rank = source.shape().len();
    require(op, dim < rank as i64, format_args!("has no dimension {dim} to scan"))?;
    let others = (0..).zip(source.shape()).filter(|&(at, _)| at != dim).map(|(_, size)| size);
    let fits = initial.shape().len() + 1 == rank && others.eq(initial.shape());
    require(op, fits, "needs its initial value to have the shape of the other dimensions")?;
    require_kind(op, view.kind()?, source.element_type())
}

/// The product of a vector and a vector or a scalar.
fn outer_type(ctx: &Context, lhs: Type, rhs: Type) -> Option<Type> {
    let lhs = lhs.as_vector(ctx)?;
    let mut product = Axes::from_slice(axes(lhs).get(..1)?);
    if let Some(rhs) = rhs.as_vector(ctx) {
        product.push(*axes(rhs).first()?);
    }
    vector_type(ctx, &product, lhs.element_type()).ok()
}

pub(super) fn parse_outer(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mut operands = SmallVec::<[Operand; 3]>::new();
    p.operand_list(&mut operands)?;
    p.attr_dict(state)?;
    let lhs = p.colon_type()?;
    p.expect(",")?;
    let rhs = p.ty()?;
    let result = outer_type(p.context(), lhs, rhs);
    let result = result.ok_or_else(|| p.op_error("needs its vectors to have one dimension"))?;
    state.result_types.push(result);
    let types = &[lhs, rhs, result][..operands.len().clamp(2, 3)];
    p.resolve_all(&operands, types, &mut state.operands)
}

pub(super) fn print_outer(p: &mut OpPrinter<'_>, op: OuterProductOp<'_>) -> Result<()> {
    p.text(" ");
    p.operands(op.operands());
    // With no accumulator, MLIR leaves out every attribute. Only the default kind may go.
    let is_implied = op.acc().is_none() && op.kind()? == CombiningKind::Add;
    p.attr_dict(op.op(), op.elide(&[OuterProductOp::KIND.slot()][..usize::from(is_implied)]));
    p.text(" : ");
    p.value_types(&op.operands()[..2]);
    Ok(())
}

pub(super) fn verify_outer(view: OuterProductOp<'_>) -> Result<()> {
    let (op, result) = (view.op(), vector_of(view.op(), view.result())?);
    let mut factors = axes_of(op, view.lhs())?;
    let rhs = op.operand_type(1).as_vector(op.context()).map(axes);
    let are_flat = factors.len() == 1 && rhs.as_ref().is_none_or(|rhs| rhs.len() == 1);
    require(op, are_flat, "needs its vectors to have one dimension")?;
    factors.extend(rhs.into_iter().flatten());
    let sizes = result.shape().iter().map(|size| size.to_raw());
    let fits = sizes.eq(factors.iter().map(|axis| axis.size));
    require(op, fits, "needs its result to have the sizes of its factors")?;
    let scales = !matches!(factors[..], [lhs, rhs] if lhs.is_scalable && !rhs.is_scalable);
    require(op, scales, "needs its right factor to be scalable if the left one is")?;
    if let Some(acc) = view.acc() {
        require_type(op, "accumulator", acc, op.result_types()[0])?;
    }
    require_kind(op, view.kind()?, result.element_type())
}
