//! Changing a module: a cursor that makes and replaces operations, the drivers of folds, patterns
//! and conversions, and passes.

pub(crate) mod casts;
mod convert;
mod dead;
pub mod fold;
mod greedy;
mod listener;
mod pass;
mod pattern;
mod regions;
mod replacement;

use std::fmt;
use std::ops::{Deref, DerefMut};

pub use convert::{Conversion, Converter};
pub use greedy::Patterns;
use ir_attrs::{Result, Type};
pub use listener::Listener;
use listener::Subscription;
pub use pass::{Pass, PassRef};
pub use pattern::Matched;
pub use regions::simplify_passed_values;
pub use replacement::Replacement;
use smallvec::SmallVec;

use crate::{Block, BlockId, InsertPoint, Loc, Module, OpId, OpState, RegionId, Value};

/// Makes operations at an insertion point, and replaces and erases others.
///
/// Operations come out in the order in which they are made. It dereferences to its module, which
/// has the other edits. A [listener](Rewriter::with_listener) hears of them all.
///
/// ```
/// use ir_attrs::{Context, Type};
/// use ir_ops::{OpState, ParseOptions, Rewriter};
///
/// let ctx = Context::new();
/// let text = r#"%0 = "demo.old"() : () -> i32  "demo.use"(%0) : (i32) -> ()"#;
/// let mut module = ir_ops::parse(&ctx, text, &ParseOptions::default())?;
/// let old = module.root().walk().find(|op| op.name() == "demo.old").unwrap().id();
///
/// let mut rewriter = Rewriter::before(&mut module, old);
/// let mut state = OpState::new(&ctx, "demo.new");
/// state.result_types.push(Type::I32);
/// let new = rewriter.create(state)?;
/// rewriter.replace_op(old, new)?;
///
/// let value = module.op(new).result(0);
/// assert_eq!(module.users(value).next().unwrap().name(), "demo.use");
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[doc(alias = "OpBuilder", alias = "IRRewriter")]
pub struct Rewriter<'m, 'c> {
    module: &'m mut Module<'c>,
    point: InsertPoint,
    loc: Loc,
    subscription: Option<Subscription<'m>>,
}

impl<'m, 'c> Rewriter<'m, 'c> {
    /// A rewriter that inserts at `point`.
    pub fn new(module: &'m mut Module<'c>, point: InsertPoint) -> Self {
        Self { module, point, loc: Loc::UNKNOWN, subscription: None }
    }

    /// A rewriter that inserts before `op`, and gives new operations its origin.
    #[track_caller]
    pub fn before(module: &'m mut Module<'c>, op: OpId) -> Self {
        let loc = module.op(op).loc();
        Self { loc, ..Self::new(module, InsertPoint::Before(op)) }
    }

    /// The module being changed.
    pub fn module(&self) -> &Module<'c> {
        self.module
    }

    /// Where the next operation goes.
    pub fn insertion_point(&self) -> InsertPoint {
        self.point
    }

    /// The block in which the next operation goes.
    ///
    /// # Errors
    ///
    /// If the insertion point is beside an op that is in no block, or has been erased.
    #[track_caller]
    #[doc(alias = "getInsertionBlock")]
    pub fn insertion_block(&self) -> Result<Block<'_>> {
        self.block_of_point(self.point)
    }

    /// Says where the next operation goes.
    pub fn set_insertion_point(&mut self, point: InsertPoint) {
        self.point = point;
    }

    /// Inserts before `op` from now on, and gives new operations its origin.
    #[track_caller]
    pub fn move_before(&mut self, op: OpId) {
        (self.point, self.loc) = (InsertPoint::Before(op), self.module.op(op).loc());
    }

    /// Runs `rewrite` as after [`Rewriter::move_before`], and then goes back to where it was.
    #[track_caller]
    #[doc(alias = "InsertionGuard")]
    pub fn at<T>(&mut self, op: OpId, rewrite: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.point, self.loc);
        self.move_before(op);
        let outcome = rewrite(self);
        (self.point, self.loc) = outer;
        outcome
    }

    /// The origin of new operations that state none.
    pub fn default_loc(&self) -> Loc {
        self.loc
    }

    /// Sets the origin of new operations that state none.
    pub fn set_default_loc(&mut self, loc: Loc) {
        self.loc = loc;
    }

    /// Makes an operation at the insertion point.
    ///
    /// # Errors
    ///
    /// As for [`Module::create_op`] and [`Module::insert_op`].
    #[track_caller]
    pub fn create(&mut self, mut state: OpState<'c>) -> Result<OpId> {
        if state.loc == Loc::UNKNOWN {
            state.loc = self.loc;
        }
        // First, as an op that is made but not placed would count as a user of its operands.
        self.block_of_point(self.point)?;
        let op = self.create_op(state)?;
        self.place(op).map(|()| op)
    }

    /// Adds a block to the end of `region`, and moves the insertion point into it. As with
    /// [`Module::insert_block`], it takes the place of a builder's block that is still empty.
    #[track_caller]
    #[doc(alias = "createBlock")]
    pub fn start_block(&mut self, region: RegionId, argument_types: &[Type]) -> BlockId {
        let block = self.open_block(region, argument_types);
        self.point = InsertPoint::End(block);
        block
    }

    /// Moves an operation, such as a fresh copy, to the insertion point.
    ///
    /// # Errors
    ///
    /// As for [`Module::insert_op`].
    #[track_caller]
    pub fn place(&mut self, op: OpId) -> Result<()> {
        let point = self.point;
        self.insert_op(op, point)?;
        if let InsertPoint::After(_) | InsertPoint::Start(_) = self.point {
            self.point = InsertPoint::After(op);
        }
        Ok(())
    }

    /// Makes the users of `op`'s results use `new`, and erases it. `new` is a value, a list of
    /// values, or another operation, for its results.
    ///
    /// # Errors
    ///
    /// If there is not one value for each result, or one is erased or is defined by or inside `op`,
    /// or `op` cannot be erased. Nothing changes then.
    #[track_caller]
    #[doc(alias = "replaceOp")]
    pub fn replace_op(&mut self, op: OpId, new: impl Replacement) -> Result<()> {
        let old = self.module.op(op);
        let values = SmallVec::<[Value; 2]>::from_slice(new.values(self.module));
        old.check_live()?;
        self.check_live_values(&values)?;
        let (wanted, given) = (old.results().len(), values.len());
        if wanted != given {
            return Err(old.error(format_args!("has {wanted} results to replace, not {given}")));
        }
        let mut owners = values.iter().filter_map(|&value| self.value_owner(value));
        if owners.any(|owner| old.contains(owner)) {
            return Err(old.error("cannot be replaced by a value of its own"));
        }
        let replace = |rewriter: &mut Rewriter<'_, 'c>| {
            rewriter.notify();
            for (index, &value) in values.iter().enumerate() {
                let module = &mut *rewriter.module;
                module.replace_all_uses(module.op(op).result(index), value);
            }
            rewriter.erase_op(op)
        };
        // Only then can the erasure fail once the results have no uses.
        let may_fail = old.region_count() > 0 || old.block().is_none();
        if may_fail { self.transaction(replace) } else { replace(self) }
    }

    /// Gives the result `value` the more exact type `ty`. Its users get the result of the op that
    /// `cast` makes from it, just after its definition, with the old type.
    ///
    /// # Errors
    ///
    /// That of `cast`.
    #[track_caller]
    pub fn refine_type(
        &mut self,
        value: Value,
        ty: Type,
        cast: impl FnOnce(&mut Self, Type) -> Result<OpId>,
    ) -> Result<()> {
        let (old, point) = (self.value_type(value), self.point);
        if old == ty {
            return Ok(());
        }
        self.point = self.defining_op(value).map_or(point, |op| InsertPoint::After(op.id()));
        let cast = cast(self, old);
        self.point = point;
        let cast = cast?;
        let result = self.op(cast).result(0);
        self.replace_uses_if(value, result, |_, it| it.op != cast);
        self.set_value_type(value, ty);
        Ok(())
    }

    /// Runs `rewrite` as a [`Module::transaction`]. If it fails, the insertion point is put back too.
    ///
    /// # Errors
    ///
    /// That of `rewrite`.
    pub fn transaction<T>(
        &mut self,
        rewrite: impl FnOnce(&mut Rewriter<'_, 'c>) -> Result<T>,
    ) -> Result<T> {
        self.notify();
        let (point, loc) = (self.point, self.loc);
        let outcome;
        (outcome, self.point, self.loc) = self.module.transaction(|module| {
            let mut inner = Rewriter { loc, ..Rewriter::new(module, point) };
            Ok((rewrite(&mut inner)?, inner.point, inner.loc))
        })?;
        Ok(outcome)
    }

    /// Erases an operation. An insertion point next to it or inside it moves to where it was.
    ///
    /// # Errors
    ///
    /// As for [`Module::erase_op`].
    #[track_caller]
    pub fn erase_op(&mut self, op: OpId) -> Result<()> {
        let target = self.module.op(op);
        let anchor = match self.point {
            InsertPoint::Before(anchor) | InsertPoint::After(anchor) => Some(self.op(anchor)),
            InsertPoint::Start(block) | InsertPoint::End(block) => self.block(block).parent(),
        };
        let gap = target.next().map(|next| InsertPoint::Before(next.id()));
        let gap = gap.or(target.block().map(|block| InsertPoint::End(block.id())));
        let moved = gap.filter(|_| anchor.is_some_and(|anchor| target.contains(anchor)));
        self.deref_mut().erase_op(op)?;
        self.point = moved.unwrap_or(self.point);
        Ok(())
    }
}

impl<'c> Deref for Rewriter<'_, 'c> {
    type Target = Module<'c>;

    fn deref(&self) -> &Module<'c> {
        self.module
    }
}

impl<'c> DerefMut for Rewriter<'_, 'c> {
    fn deref_mut(&mut self) -> &mut Module<'c> {
        self.notify();
        self.module
    }
}

impl fmt::Debug for Rewriter<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewriter").field("point", &self.point).finish_non_exhaustive()
    }
}
