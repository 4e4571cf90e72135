//! One LLVM instruction at a time.

use std::cmp::Ordering;

use ir_attrs::{Attr, Error, NamedAttr, Result, Type};
use ir_dialects::llvm::{self, GEPIndex, GEPNoWrapFlags, GEPOp, ICmpOp, ICmpPredicate};
use ir_ops::def::{OpDef, lookup_op};
use ir_ops::{OpState, Value};

use super::Lowering;
use crate::lower::{library, types};

impl<'c> Lowering<'_, '_, 'c> {
    pub fn start(&self, def: &OpDef, operands: &[Value], ty: Type) -> Result<OpState<'c>> {
        self.check_instruction(def, ty)?;
        let unregistered = || Error::invalid(format!("`{}` is not registered", def.name));
        let mut state = OpState::of(lookup_op(self.ctx, def.name).ok_or_else(unregistered)?);
        (state.operands, state.result_types) = (operands.to_vec(), vec![ty]);
        Ok(state)
    }

    /// An op with one result and no properties.
    pub fn emit(&mut self, def: &OpDef, operands: &[Value], ty: Type) -> Result<Value> {
        self.emit_with(def, operands, ty, None)
    }

    pub fn emit_with(
        &mut self,
        def: &OpDef,
        operands: &[Value],
        ty: Type,
        property: Option<NamedAttr>,
    ) -> Result<Value> {
        let mut state = self.start(def, operands, ty)?;
        property.into_iter().for_each(|it| state.set_property(it.name, it.value));
        let op = self.create(state)?;
        Ok(self.op(op).result(0))
    }

    /// An op whose result has the type of its operands.
    pub fn binary(&mut self, def: &OpDef, lhs: Value, rhs: Value) -> Result<Value> {
        self.emit(def, &[lhs, rhs], self.value_type(lhs))
    }

    /// `ty` with another type in each lane.
    pub fn with_lanes_of(&self, ty: Type, element: Type) -> Result<Type> {
        match ty.as_vector(self.ctx) {
            Some(_) => ty.with_element_type(self.ctx, element),
            None => Ok(element),
        }
    }

    pub fn compare(&mut self, predicate: ICmpPredicate, lhs: Value, rhs: Value) -> Result<Value> {
        let ty = self.with_lanes_of(self.value_type(lhs), Type::I1)?;
        ICmpOp::build(self.ctx, lhs, rhs, predicate).result_types(&[ty]).value(self)
    }

    pub fn compare_to(&mut self, predicate: ICmpPredicate, lhs: Value, rhs: i64) -> Result<Value> {
        let rhs = self.int(self.value_type(lhs), rhs)?;
        self.compare(predicate, lhs, rhs)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Result<Value> {
        self.emit(llvm::SelectOp::DEF, &[condition, then, otherwise], self.value_type(then))
    }

    /// Gives integers the width of `element`, and widens with the sign.
    pub fn resize_signed(&mut self, value: Value, element: Type) -> Result<Value> {
        self.resize(value, element, llvm::SExtOp::DEF, llvm::TruncOp::DEF)
    }

    /// Gives integers the width of `element`, and widens with zeros.
    pub fn resize_unsigned(&mut self, value: Value, element: Type) -> Result<Value> {
        self.resize(value, element, llvm::ZExtOp::DEF, llvm::TruncOp::DEF)
    }

    pub fn resize_float(&mut self, value: Value, element: Type) -> Result<Value> {
        self.resize(value, element, llvm::FPExtOp::DEF, llvm::FPTruncOp::DEF)
    }

    fn resize(&mut self, value: Value, to: Type, widen: &OpDef, cut: &OpDef) -> Result<Value> {
        let ty = self.value_type(value);
        let def = match ty.element_type_or_self(self.ctx).bit_width().cmp(&to.bit_width()) {
            Ordering::Less => widen,
            Ordering::Equal => return Ok(value),
            Ordering::Greater => cut,
        };
        self.emit(def, &[value], self.with_lanes_of(ty, to)?)
    }

    pub fn bitcast(&mut self, value: Value, ty: Type) -> Result<Value> {
        self.cast_unless_same(llvm::BitcastOp::DEF, value, ty)
    }

    /// The pointer in the address space of `ty`.
    pub fn pointer_as(&mut self, pointer: Value, ty: Type) -> Result<Value> {
        self.cast_unless_same(llvm::AddrSpaceCastOp::DEF, pointer, ty)
    }

    fn cast_unless_same(&mut self, def: &OpDef, value: Value, ty: Type) -> Result<Value> {
        if self.value_type(value) == ty { Ok(value) } else { self.emit(def, &[value], ty) }
    }

    /// `&base[index]`, or one such pointer for each lane of `index`.
    pub fn offset_by(
        &mut self,
        base: Value,
        element: Type,
        index: Value,
        flags: GEPNoWrapFlags,
    ) -> Result<Value> {
        let ty = self.with_lanes_of(self.value_type(index), self.value_type(base))?;
        let gep = GEPOp::build_with(self.ctx, base, element, &[GEPIndex::Dynamic(index)]);
        gep.set(GEPOp::NO_WRAP_FLAGS, flags).result_types(&[ty]).value(self)
    }

    pub fn load(&mut self, address: Value, ty: Type) -> Result<Value> {
        self.load_with(address, ty, None, false)
    }

    pub fn store(&mut self, value: Value, address: Value) -> Result<()> {
        self.store_with(value, address, None, false)
    }

    pub fn load_with(
        &mut self,
        address: Value,
        ty: Type,
        alignment: Option<i64>,
        nontemporal: bool,
    ) -> Result<Value> {
        let mut state = self.start(llvm::LoadOp::DEF, &[address], ty)?;
        state.set(self.ctx, llvm::LoadOp::NONTEMPORAL, nontemporal)?;
        if let Some(bytes) = alignment {
            state.set(self.ctx, llvm::LoadOp::ALIGNMENT, bytes)?;
        }
        let op = self.create(state)?;
        Ok(self.op(op).result(0))
    }

    pub fn store_with(
        &mut self,
        value: Value,
        address: Value,
        alignment: Option<i64>,
        nontemporal: bool,
    ) -> Result<()> {
        self.may_become_calls(library::BEHIND_WRITES)?;
        let mut store = llvm::StoreOp::build(self.ctx, value, address)
            .set(llvm::StoreOp::NONTEMPORAL, nontemporal);
        if let Some(bytes) = alignment {
            store = store.set(llvm::StoreOp::ALIGNMENT, bytes);
        }
        store.create(self).map(drop)
    }

    pub fn field(&mut self, aggregate: Value, position: &[i64]) -> Result<Value> {
        let field = llvm::ExtractValueOp::build(self.ctx, aggregate, position).value(self)?;
        Ok(self.spare(field))
    }

    /// A struct of type `ty` with these fields.
    pub fn structure(&mut self, ty: Type, fields: &[Value]) -> Result<Value> {
        let mut whole = self.poison(ty)?;
        for (position, &field) in (0..).zip(fields) {
            whole = llvm::InsertValueOp::build(self.ctx, whole, field, &[position]).value(self)?;
        }
        Ok(whole)
    }

    pub fn lane(&mut self, vector: Value, position: Value) -> Result<Value> {
        let element = self.value_type(vector).element_type_or_self(self.ctx);
        self.emit(llvm::ExtractElementOp::DEF, &[vector, position], element)
    }

    pub fn lane_at(&mut self, vector: Value, position: i64) -> Result<Value> {
        let position = self.int(Type::I64, position)?;
        self.lane(vector, position)
    }

    pub fn with_lane(&mut self, vector: Value, position: Value, value: Value) -> Result<Value> {
        self.emit(llvm::InsertElementOp::DEF, &[vector, value, position], self.value_type(vector))
    }

    /// The lanes of `first` and then `second` that `mask` picks, with poison for -1.
    pub fn shuffle(&mut self, first: Value, second: Value, mask: &[i32]) -> Result<Value> {
        llvm::ShuffleVectorOp::build(self.ctx, first, second, mask).value(self)
    }

    /// A vector with the length of `like`, and `value` in each lane.
    pub fn splat(&mut self, value: Value, like: Type) -> Result<Value> {
        let (ty, zero) =
            (self.with_lanes_of(like, self.value_type(value))?, self.constant(Attr::i32(0))?);
        let empty = self.poison(ty)?;
        let first = self.with_lane(empty, zero, value)?;
        match self.lane_count(ty) {
            (1, false) => Ok(first),
            (count, _) => self.shuffle(first, empty, &vec![0; count as usize]),
        }
    }

    /// How many lanes a vector has before scaling, and whether it is scalable.
    pub fn lane_count(&self, ty: Type) -> (i64, bool) {
        ty.as_vector(self.ctx).map_or((1, false), |it| (types::lanes(it), it.is_scalable()))
    }

    /// The index of each lane, in a vector with the length of `like`.
    pub fn lane_numbers(&mut self, like: Type) -> Result<Value> {
        let ty = self.with_lanes_of(like, self.target().index_type())?;
        self.emit(llvm::StepVectorOp::DEF, &[], ty)
    }
}
