//! Building an op through its typed view.

use std::fmt;
use std::marker::PhantomData;

use ir_attrs::{Context, Error, Result, Type};
use smallvec::SmallVec;

use super::{AttrKey, AttrValue, registered};
use crate::def::infer::Bins;
use crate::def::{Arity, Blocks, OpDef, OpInfo, Traits, lookup_op};
use crate::interfaces::{BuildInterface, Outline};
use crate::{BlockId, InsertPoint, Loc, OpId, OpState, RegionId, Rewriter, Value};

/// An op of kind `O` in the making. A view's `build` starts one from the op's operands and required
/// attributes. The first error is kept until the op is created.
///
/// ```
/// use ir_attrs::{Context, Type};
/// use ir_ops::dialects::arith::{self, CmpIOp, CmpIPredicate};
/// use ir_ops::{InsertPoint, Rewriter};
///
/// let mut ctx = Context::new();
/// arith::register(&mut ctx);
/// let mut module = ir_ops::parse(&ctx, "", &Default::default())?;
/// let end = InsertPoint::End(module.body().unwrap().id());
/// let mut rewriter = Rewriter::new(&mut module, end);
///
/// let one = arith::constant_index(&mut rewriter, 1)?;
/// let less = CmpIOp::build(&ctx, one, one, CmpIPredicate::Slt).value(&mut rewriter)?;
/// assert_eq!(module.value_type(less), Type::I1);
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[must_use = "the op is made by `create` or `value`"]
pub struct Builder<'c, O> {
    draft: Result<Draft<'c>>,
    marker: PhantomData<fn() -> O>,
}

struct Draft<'c> {
    ctx: &'c Context,
    info: &'c OpInfo,
    state: OpState<'c>,
    sizes: SmallVec<[usize; 4]>,
    has_result_types: bool,
    wants_all_blocks: bool,
}

impl<'c, O> Builder<'c, O> {
    #[doc(hidden)]
    pub fn __new(ctx: &'c Context, def: &'static OpDef, operands: &[&[Value]]) -> Self {
        Self { draft: Draft::new(ctx, def, operands), marker: PhantomData }
    }

    fn with(mut self, change: impl FnOnce(&mut Draft<'c>) -> Result<()>) -> Self {
        if let Ok(draft) = &mut self.draft
            && let Err(error) = change(draft)
        {
            self.draft = Err(error);
        }
        self
    }

    fn with_state(mut self, change: impl FnOnce(&mut OpState<'c>)) -> Self {
        if let Ok(draft) = &mut self.draft {
            change(&mut draft.state);
        }
        self
    }

    /// Sets an attribute.
    pub fn set<'v, T: AttrValue<'v>, K>(self, key: AttrKey<O, T, K>, value: T) -> Self {
        self.with(|draft| draft.state.set(draft.ctx, key, value))
    }

    /// Sets the types of all results. Without this, they are inferred from the op's definition:
    /// a loop's from its initial values, a call's from its callee, and a conditional's from the
    /// [regions](Builder::regions) given. Optional and variadic ones that nothing settles are left out.
    pub fn result_types(self, types: &[Type]) -> Self {
        self.with(|draft| {
            (draft.state.result_types, draft.has_result_types) = (types.to_vec(), true);
            Ok(())
        })
    }

    /// Sets the regions. Without this, the op gets new ones.
    ///
    /// Each that must hold exactly one block, such as a loop's body or the `else` of an `if` with
    /// results, then has that block, with its arguments and no ops. While it is empty, a block that
    /// is added to the end of the region takes its place. Other regions have none.
    pub fn regions(self, regions: &[RegionId]) -> Self {
        self.with_state(|state| state.regions = regions.to_vec())
    }

    /// Makes also the blocks that the op could do without, such as a function's entry block or an
    /// `else` that yields nothing.
    #[doc(alias = "addEntryBlock", alias = "withElseRegion")]
    pub fn with_blocks(self) -> Self {
        self.with(|draft| {
            draft.wants_all_blocks = true;
            Ok(())
        })
    }

    /// Sets the successors.
    pub fn successors(self, blocks: &[BlockId]) -> Self {
        self.with_state(|state| state.successors = blocks.to_vec())
    }

    /// Sets the location. Without this, the op gets the rewriter's.
    pub fn loc(self, loc: Loc) -> Self {
        self.with_state(|state| state.loc = loc)
    }

    /// Makes the op at the rewriter's insertion point. It is not verified.
    ///
    /// # Errors
    ///
    /// If the dialect is not registered, an attribute breaks its constraint, or the result types
    /// were not given and cannot be inferred.
    #[track_caller]
    pub fn create(self, rewriter: &mut Rewriter<'_, 'c>) -> Result<OpId> {
        self.draft?.create(rewriter, Goal::Op)
    }

    /// Makes the op, with a block in at least its first region, and fills its blocks.
    ///
    /// `fill` is called for each region that has one, with the region's position and arguments, and
    /// with the insertion point at the end of its entry block. A terminator that the custom syntax
    /// would imply may be left out. Afterwards the insertion point is after the op.
    ///
    /// ```
    /// use ir_ops::dialects::arith::{self, AddIOp};
    /// use ir_ops::dialects::scf::{ForOp, YieldOp};
    /// use ir_ops::{InsertPoint, Module, Rewriter};
    ///
    /// let mut ctx = ir_attrs::Context::new();
    /// ir_ops::dialects::register_all(&mut ctx);
    /// let mut module = Module::new(&ctx);
    /// let end = InsertPoint::End(module.body().unwrap().id());
    /// let at = &mut Rewriter::new(&mut module, end);
    ///
    /// let (one, ten) = (arith::constant_index(at, 1)?, arith::constant_index(at, 10)?);
    /// let sum = ForOp::build(&ctx, one, ten, one, &[one]).create_with(at, |at, _, arguments| {
    ///     let next = AddIOp::build(&ctx, arguments[0], arguments[1]).value(at)?;
    ///     YieldOp::build(&ctx, &[next]).create(at).map(drop)
    /// })?;
    /// assert_eq!(module.op(sum).results().len(), 1);
    /// module.verify(&Default::default())?;
    /// # Ok::<(), ir_attrs::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `create`, or the first of `fill`. Nothing changes then.
    #[track_caller]
    pub fn create_with(
        self,
        rewriter: &mut Rewriter<'_, 'c>,
        mut fill: impl FnMut(&mut Rewriter<'_, 'c>, usize, &[Value]) -> Result<()>,
    ) -> Result<OpId> {
        let draft = self.draft?;
        // Here, as a panic inside the closure would not point at the caller.
        draft.check(rewriter)?;
        rewriter.transaction(|rewriter| {
            let op = draft.create(rewriter, Goal::Body)?;
            let after = rewriter.insertion_point();
            for index in 0..rewriter.op(op).region_count() {
                let Some(entry) = rewriter.op(op).region(index).entry() else { continue };
                let (entry, arguments) = (entry.id(), entry.arguments().to_vec());
                rewriter.set_insertion_point(InsertPoint::End(entry));
                fill(rewriter, index, &arguments)?;
                add_implied_terminator(rewriter, op, entry)?;
            }
            rewriter.set_insertion_point(after);
            Ok(op)
        })
    }

    /// Makes the op, as [`Builder::create`] does, and gives its one result.
    ///
    /// # Errors
    ///
    /// As `create`, or if the op would not have exactly one result.
    #[track_caller]
    pub fn value(self, rewriter: &mut Rewriter<'_, 'c>) -> Result<Value> {
        let op = self.draft?.create(rewriter, Goal::Value)?;
        Ok(rewriter.op(op).result(0))
    }
}

/// What the caller is after.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Op,
    /// Its one result.
    Value,
    /// A first region to fill.
    Body,
}

fn add_implied_terminator(rewriter: &mut Rewriter<'_, '_>, op: OpId, block: BlockId) -> Result<()> {
    let ctx = rewriter.context();
    let name = rewriter.op(op).info().and_then(|info| info.def.implicit_terminator);
    let is_ended =
        rewriter.block(block).last_op().is_some_and(|op| op.has_trait(Traits::TERMINATOR));
    let Some(info) = name.filter(|_| !is_ended).and_then(|name| lookup_op(ctx, name)) else {
        return Ok(());
    };
    rewriter.set_insertion_point(InsertPoint::End(block));
    let no_operands = vec![&[][..]; info.def.operands.len()];
    Draft::new(ctx, info.def, &no_operands)?.create(rewriter, Goal::Op).map(drop)
}

impl<'c> Draft<'c> {
    fn new(ctx: &'c Context, def: &'static OpDef, operands: &[&[Value]]) -> Result<Self> {
        let info = registered(ctx, def)?;
        let sizes: SmallVec<_> = operands.iter().map(|group| group.len()).collect();
        info.compiled(ctx)?;
        if !info.allows_operand_sizes(sizes.iter().copied()) {
            let message = format!("`{}` needs its groups of operands to have one size", def.name);
            return Err(Error::invalid(message));
        }
        let mut state = OpState::of(info);
        state.operands = operands.concat();
        state.set_operand_segments(ctx, &sizes)?;
        Ok(Self { ctx, info, state, sizes, has_result_types: false, wants_all_blocks: false })
    }

    #[track_caller]
    fn check(&self, rewriter: &Rewriter<'_, 'c>) -> Result<BlockId> {
        rewriter.check_parts(&self.state)?;
        Ok(rewriter.block_of_point(rewriter.insertion_point())?.id())
    }

    #[track_caller]
    fn create(mut self, rewriter: &mut Rewriter<'_, 'c>, goal: Goal) -> Result<OpId> {
        let (def, block) = (self.info.def, self.check(rewriter)?);
        let table = BuildInterface::of(self.info);
        if !self.has_result_types {
            match table.result_types.and_then(|infer| infer(self.outline(rewriter, block))) {
                Some(types) => self.state.result_types = types,
                None => {
                    let operand_types: Vec<_> = rewriter.types_of(&self.state.operands).collect();
                    self.infer_results(&operand_types)?;
                }
            }
        }
        if goal == Goal::Value && self.state.result_types.len() != 1 {
            return Err(Error::invalid(format!("`{}` does not have exactly one result", def.name)));
        }
        if self.state.regions.is_empty() && !def.regions.is_empty() {
            if let Some(fill) =
                table.implied_body.filter(|_| goal != Goal::Body && !self.wants_all_blocks)
            {
                return rewriter.transaction(|rewriter| {
                    self.add_regions(rewriter, block, table, goal);
                    let (op, after) = (rewriter.create(self.state)?, rewriter.insertion_point());
                    fill(rewriter, op)?;
                    rewriter.set_insertion_point(after);
                    Ok(op)
                });
            }
            self.add_regions(rewriter, block, table, goal);
        }
        rewriter.create(self.state)
    }

    fn outline<'a>(&'a self, rewriter: &'a Rewriter<'_, 'c>, block: BlockId) -> Outline<'a> {
        let (module, block) = (rewriter.module(), rewriter.block(block));
        Outline { module, state: &self.state, sizes: &self.sizes, block }
    }

    fn add_regions(
        &mut self,
        rewriter: &mut Rewriter<'_, 'c>,
        block: BlockId,
        table: BuildInterface,
        goal: Goal,
    ) {
        let def = self.info.def;
        let count = table.region_count.and_then(|count| count(self.outline(rewriter, block)));
        let fixed = || def.regions.iter().filter(|region| region.arity == Arity::One).count();
        let mut regions = Vec::new();
        for index in 0..count.unwrap_or_else(fixed) {
            let blocks = def.regions[index.min(def.regions.len() - 1)].blocks;
            let is_single = blocks != Blocks::Any || def.traits.contains(Traits::SINGLE_BLOCK);
            let is_needed = blocks == Blocks::One || !self.state.result_types.is_empty();
            let is_asked_for = self.wants_all_blocks || (goal == Goal::Body && index == 0);
            let types =
                table.argument_types.and_then(|of| of(self.outline(rewriter, block), index));
            let types = types.or(def.traits.contains(Traits::NO_REGION_ARGUMENTS).then(Vec::new));
            let region = rewriter.create_region();
            if is_asked_for {
                rewriter.open_block(region, &types.unwrap_or_default());
            } else if let Some(types) = types.filter(|_| is_single && is_needed) {
                // Only where a second block would be invalid is it clear that one replaces this.
                rewriter.add_provisional_block(region, &types);
            }
            regions.push(region);
        }
        self.state.regions = regions;
    }

    fn infer_results(&mut self, operand_types: &[Type]) -> Result<()> {
        let (ctx, info, def) = (self.ctx, self.info, self.info.def);
        let Some(plan) = &info.compiled(ctx)?.result_plan else {
            let may_have_none = def.results.iter().all(|result| result.arity != Arity::One);
            if may_have_none && info.hooks.infer_types.is_none() {
                return Ok(());
            }
            return info.infer_by_hook(ctx, operand_types, &mut self.state);
        };
        let all = def.value_count();
        let mut types = Bins::new();
        types.extend(all, operand_types);
        types.deal(all, 0..def.operands.len(), |group| self.sizes[group]);
        let ran = plan.run(ctx, info, &self.state, &mut types);
        ran.map_err(|reason| Error::invalid(format!("`{}` {reason}", def.name)))?;
        for group in def.operands.len()..all {
            self.state.result_types.extend_from_slice(types.get(group));
        }
        Ok(())
    }
}

impl<O> fmt::Debug for Builder<'_, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Builder").field(&self.draft.as_ref().map(|draft| &draft.state)).finish()
    }
}
