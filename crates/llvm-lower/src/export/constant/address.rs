//! Folding on addresses.

use std::cmp::Ordering;

use ir_attrs::{Name, Result, Type};
use ir_dialects::llvm::{
    FuncOp, GEPIndex, GEPNoWrapFlags, GEPOp, GlobalOp, ICmpPredicate, Linkage,
};
use llvm_dl::{PointerSpec, PointerType};

use super::aggregate::Shape;
use super::scalar::{satisfies, truth};
use super::{Constant, Folder, Form};
use crate::export::opcode::Cast;
use crate::export::values::Values;

impl Folder<'_> {
    fn pointer(&self, ty: Type) -> Option<PointerSpec> {
        Some(self.layout.pointer_spec(ty.downcast::<PointerType>(self.ctx)?.address_space()))
    }

    pub(super) fn gep(
        &mut self,
        op: GEPOp<'_>,
        base: &Constant,
        values: &Values,
    ) -> Result<Option<Constant>> {
        let (ty, element, flags) = (op.result_types()[0], op.elem_type()?, op.no_wrap_flags()?);
        let indices = op.indices()?.filter_map(|index| match index {
            GEPIndex::Constant(index) => Some(Constant::integer(Type::I32, index.into())),
            GEPIndex::Dynamic(value) => values.constant(value).cloned(),
        });
        let mut operands = Vec::from_iter(indices);
        if base.is_undef() || base.is_poison() {
            return Ok(Some(Constant::new(ty, base.form().clone())));
        }
        if base.ty() == ty && operands.iter().all(|index| index.is_zero() || index.is_undef()) {
            return Ok(Some(base.clone()));
        }
        let offset = self.offset(element, &operands).filter(|_| base.ty() == ty);
        if let Some(moved) = offset.and_then(|offset| self.advance(base, offset, flags)) {
            return Ok(Some(moved));
        }
        // LLVM has no constant that steps over a scalable vector.
        if self.layout.layout_of(self.ctx, element).is_ok_and(|it| it.alloc_size().is_scalable()) {
            return Ok(None);
        }
        operands.insert(0, base.clone());
        Ok(Some(Constant::new(ty, Form::Gep { flags, element, operands })))
    }

    /// The bytes that `indices` step over. A module that states no layout may be compiled for any
    /// target, so there only an offset that all targets agree on is known.
    fn offset(&mut self, mut ty: Type, indices: &[Constant]) -> Option<i64> {
        if !self.is_layout_stated {
            self.scalar_width(ty, 0)?;
        }
        let (first, rest) = indices.split_first()?;
        let steps = |ty: Type, index: &Constant| {
            let size = self.layout.layout_of(self.ctx, ty).ok()?.alloc_size().as_fixed()?;
            i64::try_from(index.signed()?.checked_mul(size.into())?).ok()
        };
        let mut offset = steps(ty, first)?;
        for index in rest {
            let step = match Shape::of(self.ctx, ty)? {
                Shape::Struct(_, fields) => {
                    let field = usize::try_from(index.signed()?).ok()?;
                    let layout = self.layout.struct_layout_of(self.ctx, ty).ok()??;
                    ty = *fields.get(field)?;
                    i64::try_from(layout.fields()[field].offset).ok()?
                }
                shape => {
                    ty = shape.member(0);
                    steps(ty, index)?
                }
            };
            offset = offset.checked_add(step)?;
        }
        Some(offset)
    }

    /// The width that all numbers in `ty` have, if it is one that no target pads.
    fn scalar_width(&mut self, ty: Type, depth: u32) -> Option<u32> {
        if let Some(&known) = self.scalar_widths.get(&ty) {
            return known;
        }
        let width = match Shape::of(self.ctx, ty) {
            _ if depth > self.ctx.limits().max_depth => None,
            Some(Shape::Array(array)) => self.scalar_width(array.element_type(), depth + 1),
            Some(Shape::Struct(_, fields)) => {
                let mut widths = fields.iter().map(|&field| self.scalar_width(field, depth + 1));
                let first = widths.next()?;
                first.filter(|_| widths.all(|width| width == first))
            }
            Some(Shape::Vector(lanes)) => {
                lanes.element.bit_width()?.checked_mul(u32::try_from(lanes.count).ok()?)
            }
            None => ty.bit_width().map(|width| width.max(8)),
        };
        let width = width.filter(|width| width.is_power_of_two() && *width >= 8);
        self.scalar_widths.insert(ty, width);
        width
    }

    /// `base` plus a number of bytes, in the one form that LLVM gives such an address.
    fn advance(
        &self,
        mut base: &Constant,
        mut offset: i64,
        mut flags: GEPNoWrapFlags,
    ) -> Option<Constant> {
        let (ty, pointer) = (base.ty(), self.pointer(base.ty())?);
        if let Form::Gep { flags: inner, element: Type::I8, operands } = base.form()
            && let [inner_base, step] = operands.as_slice()
            && let Some(step) = step.signed()
        {
            (base, offset) = (inner_base, offset.checked_add(step.try_into().ok()?)?);
            flags = GEPNoWrapFlags::from_bits(flags.bits() & inner.bits())?;
            if !flags.contains(GEPNoWrapFlags::INBOUNDS) {
                flags = flags.without(GEPNoWrapFlags::INBOUNDS);
            }
        }
        let index_type =
            Type::integer(pointer.index_width(), ir_attrs::Signedness::Signless).ok()?;
        let start = match base.form() {
            Form::Zero => Some(0),
            Form::Cast(Cast::IntToPtr, number) => number.unsigned(),
            _ => None,
        };
        if let Some(start) =
            start.filter(|_| !pointer.is_non_integral() && pointer.width() == pointer.index_width())
        {
            let address =
                Constant::integer(index_type, start.cast_signed().wrapping_add(offset.into()));
            let form =
                if address.is_zero() { Form::Zero } else { Form::Cast(Cast::IntToPtr, address) };
            return Some(Constant::new(ty, form));
        }
        if offset == 0 {
            return Some(base.clone());
        }
        if let &Form::Symbol(name) = base.form()
            && self
                .size_of_global(name)
                .is_some_and(|size| u64::try_from(offset).is_ok_and(|it| it <= size))
        {
            flags |= GEPNoWrapFlags::INBOUNDS;
        }
        if offset > 0 && flags.contains(GEPNoWrapFlags::NUSW) {
            flags |= GEPNoWrapFlags::NUW;
        }
        let operands = vec![base.clone(), Constant::integer(index_type, offset.into())];
        Some(Constant::new(ty, Form::Gep { flags, element: Type::I8, operands }))
    }

    /// How many bytes of a global are sure to exist.
    fn size_of_global(&self, name: Name) -> Option<u64> {
        let global = GlobalOp::cast(self.root.symbol(name)?).filter(|_| self.exists(name))?;
        let ty = global.global_type().ok()?;
        if !self.is_layout_stated {
            self.scalar_widths.get(&super::literal::leaves(self.ctx, ty).1).copied().flatten()?;
        }
        self.layout.layout_of(self.ctx, ty).ok()?.store_size().as_fixed()
    }

    /// Whether `name` is a function or a global that the linker cannot leave at null.
    fn exists(&self, name: Name) -> bool {
        let linkage = self.root.symbol(name).and_then(|symbol| match GlobalOp::cast(symbol) {
            Some(global) => global.linkage().ok(),
            None => FuncOp::cast(symbol)?.linkage().ok(),
        });
        linkage.is_some_and(|linkage| linkage != Linkage::ExternWeak)
    }

    pub(super) fn compare_addresses(
        &self,
        predicate: ICmpPredicate,
        a: &Constant,
        b: &Constant,
    ) -> Option<Constant> {
        let is_equality = matches!(predicate, ICmpPredicate::Eq | ICmpPredicate::Ne);
        let is_in_space_0 = a.ty().downcast::<PointerType>(self.ctx)?.address_space().get() == 0;
        let order = match (a.form(), b.form()) {
            (Form::Symbol(a), Form::Symbol(b)) if a == b => Ordering::Equal,
            (&Form::Symbol(name), Form::Zero) | (Form::Zero, &Form::Symbol(name))
                if is_equality && is_in_space_0 && self.exists(name) =>
            {
                Ordering::Greater
            }
            _ => return None,
        };
        Some(truth(satisfies(predicate, order)))
    }

    /// The casts that LLVM has expressions for.
    pub(super) fn cast_address(&self, cast: Cast, from: &Constant, ty: Type) -> Option<Constant> {
        let form = match (cast, from.form()) {
            (Cast::PtrToInt, Form::Cast(Cast::IntToPtr, inner))
                if let Form::Integer(value) = inner.form() =>
            {
                let address = value.resize_unsigned(self.pointer(from.ty())?.width());
                Form::Integer(address.resize_unsigned(ty.bit_width()?))
            }
            (Cast::IntToPtr, Form::Cast(Cast::PtrToInt, pointer))
                if pointer.ty() == ty && from.ty().bit_width()? >= self.pointer(ty)?.width() =>
            {
                return Some(pointer.clone());
            }
            (Cast::AddrSpace, Form::Cast(Cast::AddrSpace, pointer)) if pointer.ty() == ty => {
                return Some(pointer.clone());
            }
            (Cast::Trunc, Form::Cast(Cast::PtrToInt, pointer)) => {
                Form::Cast(Cast::PtrToInt, pointer.clone())
            }
            (Cast::Trunc | Cast::PtrToInt | Cast::IntToPtr | Cast::AddrSpace, _) => {
                Form::Cast(cast, from.clone())
            }
            _ => return None,
        };
        Some(Constant::new(ty, form))
    }
}
