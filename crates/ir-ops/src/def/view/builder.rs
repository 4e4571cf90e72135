//! Building an op through its typed view.

use std::fmt;
use std::marker::PhantomData;

use ir_attrs::{Context, Error, Result, Type};
use smallvec::SmallVec;

use super::{AttrKey, AttrValue, registered};
use crate::def::infer::Bins;
use crate::def::{Arity, OpDef, OpInfo};
use crate::{BlockId, Loc, OpId, OpState, RegionId, Rewriter, Value};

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

    /// Sets the types of all results. Without this, they are inferred from the op's definition.
    /// Optional and variadic results that it does not settle, such as a loop's, are then left out.
    pub fn result_types(self, types: &[Type]) -> Self {
        self.with(|draft| {
            (draft.state.result_types, draft.has_result_types) = (types.to_vec(), true);
            Ok(())
        })
    }

    /// Sets the regions. Without this, the op gets empty ones.
    pub fn regions(self, regions: &[RegionId]) -> Self {
        self.with_state(|state| state.regions = regions.to_vec())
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
    pub fn create(self, rewriter: &mut Rewriter<'_, 'c>) -> Result<OpId> {
        self.draft?.create(rewriter, false)
    }

    /// Makes the op, as [`Builder::create`] does, and gives its one result.
    ///
    /// # Errors
    ///
    /// As `create`, or if the op would not have exactly one result.
    pub fn value(self, rewriter: &mut Rewriter<'_, 'c>) -> Result<Value> {
        let op = self.draft?.create(rewriter, true)?;
        Ok(rewriter.op(op).result(0))
    }
}

impl<'c> Draft<'c> {
    fn new(ctx: &'c Context, def: &'static OpDef, operands: &[&[Value]]) -> Result<Self> {
        let info = registered(ctx, def)?;
        let sizes: SmallVec<_> = operands.iter().map(|group| group.len()).collect();
        let mut state = OpState::of(info);
        state.operands = operands.concat();
        state.set_operand_segments(ctx, &sizes)?;
        Ok(Self { ctx, info, state, sizes, has_result_types: false })
    }

    fn create(mut self, rewriter: &mut Rewriter<'_, 'c>, wants_value: bool) -> Result<OpId> {
        let def = self.info.def;
        if !self.has_result_types {
            let operand_types: Vec<_> = rewriter.types_of(&self.state.operands).collect();
            self.infer_results(&operand_types)?;
        }
        if wants_value && self.state.result_types.len() != 1 {
            return Err(Error::invalid(format!("`{}` does not have exactly one result", def.name)));
        }
        if self.state.regions.is_empty() {
            let fixed = def.regions.iter().filter(|region| region.arity == Arity::One);
            self.state.regions.extend(fixed.map(|_| rewriter.create_region()));
        }
        rewriter.create(self.state)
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
