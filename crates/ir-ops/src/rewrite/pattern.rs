//! What patterns take, and how they are filed by the ops that they match.

use std::fmt;
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

use crate::def::{OpDef, OpKind};
use crate::{Module, Op, OpId, Value};

/// The id of an op that is known to be of kind `O`. Unlike a view it does not borrow the module, so
/// a pattern can hold it while it edits.
pub struct Matched<O>(OpId, PhantomData<fn() -> O>);

impl<O: OpKind> Matched<O> {
    /// The id of `op`, if it is of this kind.
    pub fn cast(op: Op<'_>) -> Option<Self> {
        crate::def::__private::is(op, O::DEF).then(|| Self::__new(op.id()))
    }

    #[doc(hidden)]
    pub fn __new(op: OpId) -> Self {
        Self(op, PhantomData)
    }

    /// The id, without the kind.
    pub fn id(self) -> OpId {
        self.0
    }

    /// The typed view. Take it before the op is replaced.
    #[track_caller]
    pub fn view<'m>(self, module: &'m Module<'m>) -> O::View<'m> {
        O::__view(module.op(self.0))
    }
}

impl Module<'_> {
    /// The view of the op that defines `value`, if that is of kind `O`.
    #[doc(alias = "getDefiningOp")]
    pub fn defined_by<O: OpKind>(&self, value: Value) -> Option<O::View<'_>> {
        self.defining_op(value).filter(|&op| Matched::<O>::cast(op).is_some()).map(O::__view)
    }
}

impl<O> From<Matched<O>> for OpId {
    fn from(op: Matched<O>) -> Self {
        op.0
    }
}

impl<O> Clone for Matched<O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<O> Copy for Matched<O> {}

impl<O> fmt::Debug for Matched<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Patterns of type `P`, by the rows of the ops that they match.
pub(super) struct PatternTable<P> {
    /// Each with the name of its function.
    patterns: Vec<(&'static str, P)>,
    by_row: FxHashMap<usize, Vec<usize>>,
    for_any: Vec<usize>,
}

impl<P> Default for PatternTable<P> {
    fn default() -> Self {
        Self { patterns: Vec::new(), by_row: FxHashMap::default(), for_any: Vec::new() }
    }
}

fn address(row: &OpDef) -> usize {
    std::ptr::from_ref(row).addr()
}

impl<P> PatternTable<P> {
    /// `None` stands for every op.
    pub fn add(&mut self, rows: Option<&[&'static OpDef]>, name: &'static str, pattern: P) {
        let index = self.patterns.len();
        self.patterns.push((name, pattern));
        let Some(rows) = rows else { return self.for_any.push(index) };
        rows.iter().for_each(|row| self.by_row.entry(address(row)).or_default().push(index));
    }

    /// Those for the op's kind and then those for any, each the latest first.
    pub fn of(&self, op: Op<'_>) -> impl Iterator<Item = &(&'static str, P)> + use<'_, P> {
        let own = op
            .info()
            .and_then(|info| self.by_row.get(&address(info.def())).filter(|_| info.fits(op)));
        let own = own.map_or(&[][..], Vec::as_slice);
        own.iter().rev().chain(self.for_any.iter().rev()).map(|&index| &self.patterns[index])
    }
}

impl<P> fmt::Debug for PatternTable<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.patterns.iter().map(|(name, _)| name)).finish()
    }
}
