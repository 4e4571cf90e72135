//! Views and aliases: which buffer a memref looks at, and whether two memrefs are one view.
//!
//! An op of another dialect takes part through its definition. [`Traits::VIEW_LIKE`] or the
//! [`ViewLike`] interface makes it a view, and the effects that it lists say what it reads and
//! writes.
//!
//! ```
//! use memref_utils::alias;
//!
//! let mut ctx = ir_attrs::Context::new();
//! memref_utils::register(&mut ctx);
//! let text = "
//!     %buffer = memref.alloc() : memref<2x2xf32>
//!     %any = memref.cast %buffer : memref<2x2xf32> to memref<?x?xf32>
//!     %row = memref.subview %buffer[0, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<2xf32>";
//! let module = ir_ops::parse(&ctx, text, &Default::default())?;
//! let values: Vec<_> = module.body().unwrap().ops().map(|op| op.result(0)).collect();
//! let [buffer, any, row] = values[..] else { unreachable!() };
//!
//! assert!(alias::is_same_view_or_trivial_alias(&module, any, buffer));
//! assert!(!alias::is_same_view_or_trivial_alias(&module, row, buffer));
//! assert_eq!(alias::skip_view_like_ops(&module, row), buffer);
//! # Ok::<(), ir_attrs::Error>(())
//! ```

use ir_ops::def::Traits;
use ir_ops::syntax::index_list::MixedIndex;
use ir_ops::{Module, Op, Value, ValueDef};

use crate::ops::{AllocOp, AllocaOp, AssumeAlignmentOp, CastOp, DimOp, SubViewOp};
use crate::ranked::Ranked;

/// The interface of an op whose results are views of its operands. Give it as an `interface` hook.
///
/// An op whose first result views its first operand needs only [`Traits::VIEW_LIKE`].
#[derive(Clone, Copy, Debug)]
#[doc(alias = "ViewLikeOpInterface")]
pub struct ViewLike {
    source: fn(Op<'_>, usize) -> Option<Value>,
}

impl ViewLike {
    /// Each result views the operand at the same position.
    pub const ONE_TO_ONE: Self = Self::new(|op, result| op.operands().get(result).copied());

    /// `source` gives the operand that the result at a position views, if it is a view.
    pub const fn new(source: fn(Op<'_>, usize) -> Option<Value>) -> Self {
        Self { source }
    }
}

/// The memref of which `value` is directly a view, if it is one.
#[doc(alias = "getViewSource")]
pub fn view_source(module: &Module<'_>, value: Value) -> Option<Value> {
    let ValueDef::Result { op, index } = module.value_def(value)? else { return None };
    let op = module.op(op);
    match op.interface::<ViewLike>() {
        Some(view) => (view.source)(op, index),
        None if index == 0 && op.has_trait(Traits::VIEW_LIKE) => op.operands().first().copied(),
        None => None,
    }
}

/// The buffer under any number of views. It is the first value on the way that is not a view.
#[doc(alias = "skipViewLikeOps")]
pub fn skip_view_like_ops(module: &Module<'_>, value: Value) -> Value {
    follow(value, |value| view_source(module, value))
}

/// The first value on the way to the buffer that is not the same view as its source.
///
/// A cast or an alignment assumption is the same view. A subview is only if it keeps every
/// dimension and every size.
#[doc(alias = "skipFullyAliasingOperations")]
pub fn skip_fully_aliasing_ops(module: &Module<'_>, value: Value) -> Value {
    follow(value, |value| {
        let op = module.defining_op(value)?;
        let is_same = is_cast(op) || SubViewOp::cast(op).and_then(keeps_everything) == Some(true);
        is_same.then(|| op.operand(0))
    })
}

/// Whether two memrefs are known to have the same element at every index.
#[doc(alias = "isSameViewOrTrivialAlias")]
pub fn is_same_view_or_trivial_alias(module: &Module<'_>, a: Value, b: Value) -> bool {
    a == b || skip_fully_aliasing_ops(module, a) == skip_fully_aliasing_ops(module, b)
}

/// Follows `step` to its end. Views in a graph region can form a cycle, which ends it too.
fn follow(mut value: Value, step: impl Fn(Value) -> Option<Value>) -> Value {
    let (mut mark, mut steps) = (value, 0u64);
    while let Some(next) = step(value).filter(|&next| next != mark) {
        (value, steps) = (next, steps + 1);
        if steps.is_power_of_two() {
            mark = value;
        }
    }
    value
}

fn is_cast(op: Op<'_>) -> bool {
    CastOp::cast(op).is_some() || AssumeAlignmentOp::cast(op).is_some()
}

fn keeps_everything(view: SubViewOp<'_>) -> Option<bool> {
    let (op, module) = (view.op(), view.module());
    let (source, result) =
        (Ranked::of(op, view.source()).ok()?, Ranked::of(op, view.result()).ok()?);
    let all = |list: &[MixedIndex], value| list.iter().all(|x| x.constant(module) == Some(value));
    let sizes = view.mixed_sizes().ok()?;
    let is_whole = |(dim, &size): (usize, &MixedIndex)| match source.shape[dim].get() {
        Some(whole) if size.constant(module) == Some(whole) => true,
        _ => is_size_of(module, size, view.source(), dim) == Some(true),
    };
    Some(
        source.rank() == result.rank()
            && source.rank() == sizes.len()
            && all(&view.mixed_offsets().ok()?, 0)
            && all(&view.mixed_strides().ok()?, 1)
            && sizes.iter().enumerate().all(is_whole),
    )
}

/// Whether `size` is a `memref.dim` of `memref`, or the size that its definition gives it.
fn is_size_of(module: &Module<'_>, size: MixedIndex, memref: Value, dim: usize) -> Option<bool> {
    if let MixedIndex::Dynamic(size) = size
        && let Some(query) = module.defining_op(size).and_then(DimOp::cast)
        && query.source() == memref
    {
        return Some(MixedIndex::from(query.index()).constant(module) == i64::try_from(dim).ok());
    }
    let op = module.defining_op(memref)?;
    let shape = Ranked::of(op, memref).ok()?.shape;
    if let Some(view) = SubViewOp::cast(op) {
        let sizes = view.mixed_sizes().ok()?;
        return Some(sizes.len() == shape.len() && sizes[dim] == size);
    }
    let sizes = AllocOp::cast(op).map(AllocOp::dynamic_sizes);
    let sizes = sizes.or_else(|| AllocaOp::cast(op).map(AllocaOp::dynamic_sizes))?;
    let earlier = shape[..dim].iter().filter(|size| size.is_dynamic()).count();
    Some(shape[dim].is_dynamic() && MixedIndex::from(*sizes.get(earlier)?) == size)
}
