//! What a pattern of a conversion works with.
//!
//! The module stays well typed throughout: a value whose type changes is cast back for its old users,
//! and a pattern looks through that cast. The casts that nothing needs go at the end.

use std::fmt;
use std::ops::{Deref, DerefMut};

use ir_attrs::{Dictionary, Error, Result, Type};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Conversion;
use crate::def::{OpInfo, lookup_op};
use crate::dialects::builtin::UnrealizedConversionCastOp as CastOp;
use crate::ir::{DeclaredRun, OpName};
use crate::rewrite::casts;
use crate::{BlockId, InsertPoint, Loc, Module, Op, OpId, OpState, Replacement, Rewriter, Value};

/// A [`Rewriter`], to which it dereferences, that knows the new types of a [`Conversion`].
///
/// The op that a pattern is given still has operands of its old types. [`Converter::converted`]
/// gives the values that stand for them, and [`Converter::replace_op`] takes values of the new types.
///
/// A helper that takes a `&mut Rewriter` gets [`Rewriter::replace_op`], which adds no casts. Let it
/// make values, and replace the op through the converter.
#[doc(alias = "ConversionPatternRewriter")]
pub struct Converter<'m, 'c, S = ()> {
    /// What was given to [`Conversion::apply`].
    pub state: &'m mut S,
    pub(super) conversion: &'m Conversion<'c, S>,
    rewriter: Rewriter<'m, 'c>,
    types: FxHashMap<Type, Type>,
    cast_info: Option<&'c OpInfo>,
    /// Keeps its buffers from one cast to the next.
    cast_state: OpState<'c>,
}

impl<'m, 'c, S> Converter<'m, 'c, S> {
    pub(super) fn new(
        conversion: &'m Conversion<'c, S>,
        module: &'m mut Module<'c>,
        state: &'m mut S,
    ) -> Self {
        let (ctx, root) = (module.context(), module.root().id());
        Self {
            state,
            conversion,
            rewriter: Rewriter::before(module, root),
            types: FxHashMap::default(),
            cast_info: lookup_op(ctx, CastOp::NAME),
            cast_state: OpState::new(ctx, CastOp::NAME),
        }
    }

    /// As [`Rewriter::at`], but `rewrite` gets the converter.
    #[track_caller]
    pub fn at<T>(&mut self, op: OpId, rewrite: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.rewriter.point, self.rewriter.loc);
        self.move_before(op);
        let outcome = rewrite(self);
        (self.rewriter.point, self.rewriter.loc) = outer;
        outcome
    }

    /// The type that takes the place of `ty`, which may be `ty` itself.
    ///
    /// # Errors
    ///
    /// That of a rule.
    #[doc(alias = "convertType")]
    pub fn convert_type(&mut self, ty: Type) -> Result<Type> {
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        // A type that holds itself stays as it is on the inside.
        self.types.insert(ty, ty);
        let new = self.ask_rules(ty).inspect_err(|_| _ = self.types.remove(&ty))?;
        self.types.insert(ty, new);
        Ok(new)
    }

    fn ask_rules(&mut self, ty: Type) -> Result<Type> {
        for rule in self.conversion.type_rules.iter().rev() {
            if let Some(new) = rule(self, ty)? {
                return Ok(new);
            }
        }
        let ctx = self.context();
        let Some(function) = ty.as_function(ctx) else { return Ok(ty) };
        let inputs = self.convert_types(function.inputs())?;
        ctx.function_type(&inputs, &self.convert_types(function.results())?)
    }

    /// [`Converter::convert_type`] for each.
    pub fn convert_types(&mut self, types: &[Type]) -> Result<Vec<Type>> {
        types.iter().map(|&ty| self.convert_type(ty)).collect()
    }

    /// The value of the converted type that stands for `value`, for use at the insertion point.
    ///
    /// # Errors
    ///
    /// That of a rule.
    #[doc(alias = "getRemappedValue")]
    pub fn converted(&mut self, value: Value) -> Result<Value> {
        let ty = self.convert_type(self.value_type(value))?;
        self.value_as(value, ty)
    }

    /// [`Converter::converted`] for each.
    pub fn converted_all(&mut self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|&value| self.converted(value)).collect()
    }

    /// [`Converter::converted`] for each operand of `op`, which must have `N`.
    #[doc(alias = "OpAdaptor")]
    pub fn converted_operands<const N: usize>(&mut self, op: OpId) -> Result<[Value; N]> {
        let Ok(mut values) = <[Value; N]>::try_from(self.op(op).operands()) else {
            return Err(self.op(op).error(format_args!("does not have {N} operands")));
        };
        for value in &mut values {
            *value = self.converted(*value)?;
        }
        Ok(values)
    }

    /// The value of type `ty` from which `value` was cast, or else a new cast of it at the insertion
    /// point. That goes again if what defines `value` is converted later.
    ///
    /// # Errors
    ///
    /// If a cast is needed, and the insertion point is in no block.
    pub fn value_as(&mut self, value: Value, ty: Type) -> Result<Value> {
        if self.value_type(value) == ty {
            return Ok(value);
        }
        if let Some(&[source]) = casts::origin(self.module(), &[value], &[ty]) {
            return Ok(source);
        }
        let cast = self.new_cast(&[value], ty, self.default_loc())?;
        self.place(cast)?;
        Ok(self.op(cast).result(0))
    }

    /// As [`Rewriter::replace_op`], but the values may have other types than the results.
    ///
    /// # Errors
    ///
    /// As there.
    #[doc(alias = "replaceOp")]
    pub fn replace_op(&mut self, op: OpId, new: impl Replacement) -> Result<()> {
        let mut values = SmallVec::<[Value; 2]>::from_slice(new.values(self.module()));
        self.check_live_values(&values)?;
        for (index, value) in values.iter_mut().enumerate() {
            let old = self.op(op);
            let Some(&result) = old.results().get(index) else { break };
            let ty = self.value_type(result);
            if self.value_type(*value) != ty && self.has_uses(result) {
                // A pattern may have put the new op after the old.
                let later = self.defining_op(*value).filter(|&definer| old.is_before(definer));
                let point = later.map_or(InsertPoint::Before(op), |it| InsertPoint::After(it.id()));
                let cast = self.new_cast(&[*value], ty, old.loc())?;
                self.insert_op(cast, point)?;
                *value = self.op(cast).result(0);
            }
        }
        self.rewriter.replace_op(op, &values)
    }

    /// Gives the arguments of `block` their new types. The driver does so for the blocks that ops
    /// branch to, so a pattern calls this for the entry blocks of the regions that it takes over.
    ///
    /// # Errors
    ///
    /// That of a rule.
    #[doc(alias = "convertRegionTypes")]
    pub fn convert_block(&mut self, block: BlockId) -> Result<()> {
        for index in (0..self.block(block).arguments().len()).rev() {
            self.convert_in_place(self.block(block).arguments()[index])?;
        }
        Ok(())
    }

    /// Gives `block` new arguments of these types, however many. `rebuild` takes them, with the
    /// insertion point at the block's start, and gives a value of any type for each old argument.
    ///
    /// # Errors
    ///
    /// That of `rebuild`, or if it gives too few or too many values.
    #[doc(alias = "applySignatureConversion")]
    pub fn replace_arguments(
        &mut self,
        block: BlockId,
        types: &[Type],
        rebuild: impl FnOnce(&mut Self, &[Value]) -> Result<Vec<Value>>,
    ) -> Result<()> {
        let old = self.block(block).arguments().to_vec();
        let new = Vec::from_iter(types.iter().map(|&ty| self.add_argument(block, ty)));
        let (point, first) = (self.insertion_point(), self.block(block).first_op().map(Op::id));
        let start = first.map_or(InsertPoint::End(block), InsertPoint::Before);
        self.set_insertion_point(start);
        let values = rebuild(self, &new)?;
        if values.len() != old.len() {
            let (wanted, given) = (old.len(), values.len());
            return Err(Error::invalid(format!(
                "{given} values cannot replace {wanted} arguments"
            )));
        }
        self.set_insertion_point(start);
        for (&old, value) in old.iter().zip(values) {
            if self.defining_op(value).is_none() && self.value_loc(value) == Loc::UNKNOWN {
                let loc = self.value_loc(old);
                self.set_value_loc(value, loc);
            }
            if self.has_uses(old) {
                let value = self.value_as(value, self.value_type(old))?;
                self.replace_all_uses(old, value);
            }
        }
        self.set_insertion_point(point);
        self.erase_arguments(block, |index| index < old.len())
    }

    /// Gives a result or an argument its new type. Its users so far get a cast back to the old one.
    ///
    /// # Errors
    ///
    /// That of a rule.
    pub fn convert_in_place(&mut self, value: Value) -> Result<()> {
        let old = self.value_type(value);
        let new = self.convert_type(old)?;
        if new == old {
            return Ok(());
        }
        let point = match self.defining_op(value) {
            Some(op) => Some(InsertPoint::After(op.id())),
            None => self.value_block(value).map(|block| InsertPoint::Start(block.id())),
        };
        if let Some(point) = point.filter(|_| self.has_uses(value)) {
            let cast = self.new_cast(&[], old, self.value_loc(value))?;
            self.insert_op(cast, point)?;
            let result = self.op(cast).result(0);
            self.replace_all_uses(value, result);
            self.set_operands(cast, &[value]);
        }
        self.set_value_type(value, new);
        Ok(())
    }

    /// A cast that is in no block yet. There is one for most results, so it takes a short cut.
    fn new_cast(&mut self, operands: &[Value], ty: Type, loc: Loc) -> Result<OpId> {
        let unregistered = || Error::invalid("a conversion needs the `builtin` dialect");
        let info = self.cast_info.ok_or_else(unregistered)?;
        let state = &mut self.cast_state;
        state.reset(OpName::Known(info), self.rewriter.context());
        state.operands.extend_from_slice(operands);
        state.result_types.push(ty);
        state.loc = loc;
        let cast = self.rewriter.push_op(state, Dictionary::EMPTY, DeclaredRun::EMPTY);
        self.edits.push(crate::Edit::OpCreated(cast));
        Ok(cast)
    }
}

impl<'m, 'c, S> Deref for Converter<'m, 'c, S> {
    type Target = Rewriter<'m, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.rewriter
    }
}

impl<S> DerefMut for Converter<'_, '_, S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.rewriter
    }
}

impl<S> fmt::Debug for Converter<'_, '_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Converter").field(&self.rewriter).finish()
    }
}
