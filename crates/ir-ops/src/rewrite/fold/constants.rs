//! One op for each constant of a function.

use ir_attrs::{Attr, Dictionary, Error, Result, Type};
use rustc_hash::FxHashMap;

use crate::def::{DialectDef, Traits};
use crate::{Block, BlockId, InsertPoint, Module, Op, OpId, Rewriter, Value};

/// Shares constants: each is made once, at the start of the nearest op that is, or may be,
/// isolated from above. An entry whose op has since been erased or moved away is made anew.
///
/// ```
/// use ir_attrs::{Attr, Type};
/// use ir_ops::dialects::arith;
/// use ir_ops::{Constants, InsertPoint, Module, Rewriter};
///
/// let mut ctx = ir_attrs::Context::new();
/// arith::register(&mut ctx);
/// let mut module = Module::new(&ctx);
/// let end = InsertPoint::End(module.body().unwrap().id());
/// let (mut rewriter, mut constants) = (Rewriter::new(&mut module, end), Constants::new());
/// let mut seven = || constants.get(&mut rewriter, &arith::DIALECT, Attr::i32(7), Type::I32);
/// assert_eq!(seven()?, seven()?);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "OperationFolder")]
pub struct Constants {
    /// By home, and the address of the dialect that was asked.
    requested: FxHashMap<(BlockId, usize, Attr, Type), OpId>,
    by_form: FxHashMap<Form, OpId>,
}

/// All that tells one constant op from another: its home, its row's address, properties and type.
type Form = (BlockId, usize, Dictionary, Type);

/// The block in which the constants for some place stand.
#[derive(Clone, Copy)]
struct Home {
    block: BlockId,
    /// The op of that block at or inside which the place is.
    anchor: Option<OpId>,
}

impl Home {
    fn of<'m>(mut block: Block<'m>, mut anchor: Option<Op<'m>>) -> Self {
        while let Some(owner) = block.parent()
            && !owner.might_have_trait(Traits::ISOLATED_FROM_ABOVE)
            && let Some(outer) = owner.block()
        {
            (block, anchor) = (outer, Some(owner));
        }
        let entry = block.region().and_then(|region| region.entry()).unwrap_or(block);
        Self { block: entry.id(), anchor: anchor.map(Op::id) }
    }

    fn form(self, op: Op<'_>) -> Option<Form> {
        let (def, &[ty]) = (op.info()?.def(), op.result_types()) else { return None };
        let is_plain = op.has_trait(Traits::CONSTANT_LIKE)
            && op.operands().is_empty()
            && op.region_count() == 0
            && op.discardable_attributes().is_empty();
        is_plain.then(|| (self.block, std::ptr::from_ref(def).addr(), op.properties(), ty))
    }

    fn holds(self, op: Op<'_>) -> bool {
        !op.is_erased() && op.block().is_some_and(|block| block.id() == self.block)
    }

    /// The result of `known`, which first moves up if it does not precede the place.
    fn reuse(self, module: &mut Module<'_>, known: OpId) -> Result<Value> {
        let is_late = |anchor| anchor == known || module.op(anchor).is_before(module.op(known));
        if self.anchor.is_some_and(is_late) {
            module.insert_op(known, InsertPoint::Start(self.block))?;
        }
        Ok(module.op(known).result(0))
    }
}

impl Constants {
    /// Knows no constant yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The constant `attr` of type `ty` as `dialect` makes it, for use at the insertion point.
    ///
    /// # Errors
    ///
    /// If the dialect has no op for it, or the insertion point is in no block.
    #[doc(alias = "getOrCreateConstant")]
    pub fn get(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        dialect: &'static DialectDef,
        attr: Attr,
        ty: Type,
    ) -> Result<Value> {
        self.try_get(rewriter, dialect, attr, ty)?.ok_or_else(|| {
            let (ctx, name) = (rewriter.context(), dialect.name);
            let (attr, ty) = (attr.display(ctx).brief(), ty.display(ctx).brief());
            Error::invalid(format!("`{name}` has no constant {attr} of type {ty}"))
        })
    }

    pub(super) fn try_get(
        &mut self,
        rewriter: &mut Rewriter<'_, '_>,
        dialect: &'static DialectDef,
        attr: Attr,
        ty: Type,
    ) -> Result<Option<Value>> {
        let (point, block) = (rewriter.insertion_point(), rewriter.insertion_block()?);
        let anchor = match point {
            InsertPoint::Before(op) | InsertPoint::After(op) => Some(rewriter.op(op)),
            InsertPoint::Start(_) => block.first_op(),
            InsertPoint::End(_) => None,
        };
        let home = Home::of(block, anchor);
        // What is made next must come after the constant, wherever that goes.
        let point = match (point, anchor) {
            (InsertPoint::Start(_), Some(first)) => InsertPoint::Before(first.id()),
            (InsertPoint::Start(block), None) => InsertPoint::End(block),
            _ => point,
        };
        let key = (home.block, std::ptr::from_ref(dialect).addr(), attr, ty);
        let is_intact = |op: Op<'_>| {
            home.holds(op)
                && home.form(op).is_some_and(|form| self.by_form.get(&form) == Some(&op.id()))
        };
        let mut value = match self.requested.get(&key).filter(|&&op| is_intact(rewriter.op(op))) {
            Some(&known) => Some(home.reuse(rewriter, known)?),
            None => None,
        };
        if let (None, Some(materialize)) = (value, dialect.materialize_constant) {
            rewriter.set_insertion_point(InsertPoint::Start(home.block));
            let made = materialize(rewriter, attr, ty);
            rewriter.set_insertion_point(point);
            value = made?;
            if let Some(op) = value.and_then(|value| rewriter.defining_op(value)).map(Op::id) {
                let shared = self.share_at(rewriter, op, home)?;
                self.requested.insert(key, shared);
                value = value.filter(|_| shared == op).or(Some(rewriter.op(shared).result(0)));
            }
        }
        let next = match point {
            InsertPoint::Before(op) if rewriter.op(op).results().first() == value.as_ref() => {
                value.map_or(point, |_| InsertPoint::After(op))
            }
            _ => point,
        };
        rewriter.set_insertion_point(next);
        Ok(value)
    }

    /// Moves the constant `op` to where it can be shared, or replaces it by an equal one. Gives the
    /// op that is left. Any other op stays as it is, as does one with discardable attributes.
    ///
    /// # Errors
    ///
    /// If `op` is erased.
    #[doc(alias = "insertKnownConstant")]
    pub fn share(&mut self, rewriter: &mut Rewriter<'_, '_>, op: OpId) -> Result<OpId> {
        let target = rewriter.op(op);
        target.check_live()?;
        let Some(block) = target.block() else { return Ok(op) };
        let home = Home::of(block, Some(target));
        self.share_at(rewriter, op, home)
    }

    fn share_at(&mut self, rewriter: &mut Rewriter<'_, '_>, op: OpId, home: Home) -> Result<OpId> {
        let target = rewriter.op(op);
        let Some(form) = home.form(target) else { return Ok(op) };
        let is_equal = |known: Op<'_>| home.holds(known) && home.form(known) == Some(form);
        match self.by_form.get(&form).copied().filter(|&known| is_equal(rewriter.op(known))) {
            Some(known) if known == op => Ok(op),
            Some(known) => {
                let value = home.reuse(rewriter, known)?;
                rewriter.replace_op(op, value).map(|()| known)
            }
            None => {
                let is_shared = |op: Op<'_>| {
                    home.form(op).is_some_and(|form| self.by_form.get(&form) == Some(&op.id()))
                };
                if !home.holds(target) || !target.prev().is_none_or(is_shared) {
                    rewriter.insert_op(op, InsertPoint::Start(home.block))?;
                }
                self.by_form.insert(form, op);
                Ok(op)
            }
        }
    }
}
