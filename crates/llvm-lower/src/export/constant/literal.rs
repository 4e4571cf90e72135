//! The constant that an attribute stands for.

use ir_attrs::{Attr, AttrView, Context, Element, Error, Limit, Result, Signedness, Type};
use ir_dialects::llvm::{PoisonAttr, UndefAttr, ZeroAttr};
use llvm_dl::{ArrayType, PointerType, StructType};

use super::aggregate::Shape;
use super::{Constant, Folder, Form};

impl Folder<'_> {
    /// An error's message follows the name of an op.
    pub fn literal(&mut self, attr: Attr, ty: Type) -> Result<Constant> {
        if let Some(known) = self.literals.get(&(attr, ty)) {
            return Ok(known.clone());
        }
        let constant = self.read(attr, ty)?.ok_or_else(|| {
            let (attr, ty) = (attr.display(self.ctx).brief(), ty.display(self.ctx).brief());
            Error::invalid(format!("holds {attr}, which cannot stand for a value of {ty}"))
        })?;
        let limits = self.ctx.limits();
        if constant.0.parts > limits.max_expanded_elements
            && !matches!(constant.form(), Form::Elements { .. })
        {
            return Err(cannot_read(Error::limit(Limit::ExpandedElements, limits)));
        }
        self.literals.insert((attr, ty), constant.clone());
        Ok(constant)
    }

    fn read(&mut self, attr: Attr, ty: Type) -> Result<Option<Constant>> {
        let ctx = self.ctx;
        let form = match attr.view(ctx) {
            AttrView::Integer(integer) => {
                number(Element::Integer(integer.value()), integer.ty(), ty)
            }
            AttrView::Float(float) => number(Element::Float(float), float.format().into(), ty),
            AttrView::String(bytes, _) => {
                let wanted = ArrayType::new(Type::I8, bytes.as_bytes(ctx).len() as u64);
                (ty.downcast(ctx) == Some(&wanted)).then_some(Form::Bytes(bytes))
            }
            AttrView::SymbolRef(symbol) => {
                let is_address = ty.downcast::<PointerType>(ctx).is_some()
                    && self.root.lookup_symbol(attr).is_some();
                is_address.then(|| Form::Symbol(symbol.root()))
            }
            AttrView::Array(items) => match Shape::of(ctx, ty) {
                Some(shape) if shape.count() == items.len() as u64 => {
                    let members =
                        (0..).zip(items).map(|(index, &it)| self.literal(it, shape.member(index)));
                    Some(Form::Members(members.collect::<Result<_>>()?))
                }
                _ => None,
            },
            _ if attr.downcast::<ZeroAttr>(ctx).is_some() => return Ok(Some(Constant::zero(ty))),
            _ if attr.downcast::<UndefAttr>(ctx).is_some() => Some(Form::Undef),
            _ if attr.downcast::<PoisonAttr>(ctx).is_some() => Some(Form::Poison),
            _ => return self.elements(attr, ty).map_err(cannot_read),
        };
        Ok(form.map(|form| Constant::new(ty, form)))
    }

    fn elements(&mut self, attr: Attr, ty: Type) -> Result<Option<Constant>> {
        let ctx = self.ctx;
        let Some(elements) = attr.as_elements(ctx) else { return Ok(None) };
        if let Some(sparse) = attr.as_sparse_elements(ctx) {
            let is_blank = sparse.values().as_elements(ctx).is_some_and(|it| it.is_empty());
            return if is_blank {
                Ok(Some(Constant::zero(ty)))
            } else {
                self.elements(elements.to_dense()?, ty)
            };
        }
        let (count, innermost) = leaves(ctx, ty);
        if count == 0 {
            return Ok(elements.is_empty().then(|| Constant::zero(ty)));
        }
        // Reading one finds a missing blob, or elements of the wrong kind.
        let Some(first) = elements.values::<Element>()?.next() else { return Ok(None) };
        let Some(first) = leaf(ctx, first, elements.element_type(), innermost) else {
            return Ok(None);
        };
        if elements.is_splat() || (count, elements.len()) == (1, 1) {
            return Ok(Some(self.fill(ty, first)));
        }
        let all = Constant::new(ty, Form::Elements { attr, start: 0 }).with_parts(count);
        Ok((count == elements.len()).then_some(all))
    }

    /// Counts members of a splat that are about to be written, since one may be used many times.
    pub(super) fn expand(&mut self, count: u64) -> Result<()> {
        self.expanded = self.expanded.saturating_add(count);
        if self.expanded > self.ctx.limits().max_expanded_elements {
            return Err(cannot_read(Error::limit(Limit::ExpandedElements, self.ctx.limits())));
        }
        Ok(())
    }

    /// The arrays and vectors of `ty`, with `value` everywhere in them.
    pub(super) fn fill(&self, ty: Type, value: Constant) -> Constant {
        match Shape::of(self.ctx, ty) {
            _ if ty == value.ty() => value,
            _ if value.is_zero() => Constant::zero(ty),
            _ if value.is_undef() || value.is_poison() => Constant::new(ty, value.form().clone()),
            Some(Shape::Array(array)) => {
                let member = self.fill(array.element_type(), value);
                let parts = member.0.parts.saturating_mul(array.count());
                Constant::new(ty, Form::Splat(member)).with_parts(parts)
            }
            _ => Constant::new(ty, Form::Splat(value)),
        }
    }
}

fn cannot_read(error: Error) -> Error {
    Error::new(error.kind(), format!("has elements that cannot be written: {}", error.message()))
}

/// How many values the arrays and vectors of `ty` hold, and the type of those.
pub(super) fn leaves(ctx: &Context, mut ty: Type) -> (u64, Type) {
    let mut count = 1u64;
    while let Some(shape @ (Shape::Array(_) | Shape::Vector(_))) = Shape::of(ctx, ty) {
        (count, ty) = (count.saturating_mul(shape.count()), shape.member(0));
    }
    (count, ty)
}

/// An element of type `given` as a value of `ty`.
pub(super) fn leaf(ctx: &Context, element: Element<'_>, given: Type, ty: Type) -> Option<Constant> {
    let parts = match element {
        Element::ComplexInteger(real, imaginary) => [real, imaginary].map(Element::Integer),
        Element::ComplexFloat(real, imaginary) => [real, imaginary].map(Element::Float),
        _ => return Some(Constant::new(ty, number(element, given, ty)?)),
    };
    let fields = ty.downcast::<StructType>(ctx)?.fields().filter(|fields| fields.len() == 2)?;
    let given = given.as_complex(ctx)?;
    let members = parts.into_iter().zip(fields).map(|(part, &field)| leaf(ctx, part, given, field));
    Some(Constant::new(ty, Form::Members(members.collect::<Option<_>>()?)))
}

/// An integer fits any width. A float that LLVM lacks is held in an integer of its own width.
#[inline]
pub(super) fn number(element: Element<'_>, given: Type, ty: Type) -> Option<Form> {
    match (element, ty.as_integer().map(|it| it.width())) {
        (Element::Integer(value), Some(width)) if value.width() == width => {
            Some(Form::Integer(value))
        }
        (Element::Integer(value), Some(width)) => {
            let is_unsigned =
                given.as_integer().is_some_and(|it| it.signedness() == Signedness::Unsigned);
            Some(Form::Integer(match is_unsigned || value.width() == 1 {
                true => value.resize_unsigned(width),
                false => value.resize_signed(width),
            }))
        }
        (Element::Float(value), Some(width)) if value.format().width() == width => {
            Some(Form::Integer(ir_attrs::WideInt::from_u128(width, value.to_bits())))
        }
        (Element::Float(value), None) if ty.as_float() == Some(value.format()) => {
            Some(Form::Float(value))
        }
        _ => None,
    }
}
