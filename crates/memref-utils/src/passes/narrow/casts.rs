//! The `unrealized_conversion_cast` ops of partly lowered IR.
//!
//! A memref of words on the other side of a cast is the packed buffer itself. Any other value
//! describes the memref, as a lowered function's struct does. The cast then takes a *descriptor*:
//! a memref of words with the narrow one's numbers, which points at the packed buffer and is never
//! accessed.

use ir_attrs::{AffineExpr, AffineOp, Dim, Error, Result, Type, TypeKind};
use ir_ops::def::Effect;
use ir_ops::dialects::builtin::UnrealizedConversionCastOp;
use ir_ops::{Module, Op, OpId, Value};
use rustc_hash::FxHashSet;

use super::types::{Class, Types};
use super::words::Packed;
use super::{Packer, Words};
use crate::index::{self, IndexAlgebra};
use crate::passes::geometry::{Geometry, Layout};
use crate::passes::work::Work;
use crate::ranked::Ranked;

#[derive(Clone)]
pub(super) enum Cast {
    FromWords,
    /// With the type of its operand.
    ToWords(Type),
    /// With the types of its operands, and one of the narrow elements.
    Descriptor(Vec<Type>, Type),
}

impl Cast {
    pub fn of(op: Op<'_>, types: &mut Types<'_>, element: Type) -> Option<Self> {
        let (ctx, from) = (op.context(), Vec::from_iter(op.operand_types()));
        let word = types.options.word;
        let is_words = |ty| Ranked::cast(ctx, ty).is_some_and(|it| it.element_type() == word);
        let mut fits = |&ty: &Type| match types.class(ty) {
            Ok(Class::Plain) => !matches!(ty.kind(), TypeKind::MemRef | TypeKind::Tensor),
            class => matches!(class, Ok(Class::Narrow)),
        };
        match (&from[..], op.result_types()) {
            (&[from], &[to]) if is_words(from) && to.kind() == TypeKind::MemRef => {
                Some(Self::FromWords)
            }
            (&[from], &[to]) if is_words(to) && from.kind() == TypeKind::MemRef => {
                Some(Self::ToWords(from))
            }
            (_, to) => {
                from.iter().chain(to).all(&mut fits).then_some(Self::Descriptor(from, element))
            }
        }
    }
}

/// Erases those of `casts` that undo another, and tells whether there were any.
pub(super) fn erase_round_trips(module: &mut Module<'_>, casts: &[OpId]) -> Result<bool> {
    let source =
        |op: Op<'_>| match (UnrealizedConversionCastOp::cast(op), op.operands(), op.results()) {
            (Some(_), &[source], [_]) => Some(source),
            _ => None,
        };
    let mut has_erased = false;
    for &id in casts {
        let op = module.op(id);
        let Some(inner) = source(op).and_then(|middle| module.defining_op(middle)) else {
            continue;
        };
        let (result, inner_id) = (op.result(0), inner.id());
        let is_same =
            |&first: &Value| first != result && module.value_type(first) == op.result_types()[0];
        let Some(first) = source(inner).filter(is_same) else { continue };
        module.replace_all_uses(result, first);
        has_erased |= inner_id != id;
    }
    // Later casts may be the last users of earlier ones.
    for &id in casts.iter().rev().filter(|_| has_erased) {
        if !module.op(id).results().iter().any(|&result| module.has_uses(result)) {
            module.erase_op(id)?;
        }
    }
    Ok(has_erased)
}

/// Lowered code takes an element for a whole byte, so it must not reach packed ones.
pub(super) fn refuse_lowered_accesses(
    module: &Module<'_>,
    elements: &FxHashSet<Type>,
) -> Result<()> {
    let ctx = module.context();
    let widths = FxHashSet::from_iter(elements.iter().map(|element| element.bit_width()));
    let is_element = |ty: Type| {
        let scalar = ty.as_vector(ctx).map_or(ty, |vector| vector.element_type());
        widths.contains(&scalar.bit_width())
    };
    let is_through_pointer = |&(effect, on): &(Effect, Option<Value>)| {
        matches!(effect, Effect::Read | Effect::Write)
            && on.is_some_and(|on| module.value_type(on).kind() != TypeKind::MemRef)
    };
    let culprit = module.root().walk().find(|op| {
        op.operand_types().chain(op.result_types().iter().copied()).any(is_element)
            && op.operand_types().all(|ty| ty.kind() != TypeKind::MemRef)
            && op.effects().is_some_and(|effects| effects.iter().any(is_through_pointer))
    });
    culprit.map_or(Ok(()), |op| {
        Err(op.error(
            "is already lowered, and may reach elements that a cast lets out of a packed memref",
        ))
    })
}

impl Packer<'_, '_> {
    pub(super) fn define_cast(&mut self, op: OpId, cast: &Cast) -> Result<()> {
        for result in self.work.op(op).results().to_vec() {
            let ty = self.work.rewriter.value_type(result);
            if self.types.class(ty)? != Class::Narrow {
                continue;
            }
            self.types.lower(ty)?;
            let (memref, work) = (Ranked::new(self.work.ctx, ty)?, &mut self.work);
            let (source, layout) = if let Cast::FromWords = cast {
                let (source, packing) =
                    (work.op(op).operand(0), self.options.packing(memref.element_type())?);
                let words = Layout::of_value(work, source)?;
                work.erase_later(op);
                (source, rescale(work, &words, memref, [AffineOp::Mul; 2], packing.per_word())?)
            } else {
                work.rewriter
                    .set_value_type(result, ty.with_element_type(work.ctx, self.options.word)?);
                work.after(result);
                (result, Layout::of_value(work, result)?)
            };
            let mut buffer = Words { memref: source, start: 0, owner: None };
            let held = work.ranked(source)?;
            if source == result || held.rank() != 1 || !held.is_identity() {
                buffer =
                    Packed(self.options).up_to(work, &buffer, memref.element_type(), &layout)?;
            }
            self.geometries.set(result, Geometry { layout, buffer });
        }
        Ok(())
    }

    pub(super) fn feed_cast(&mut self, op: OpId, cast: &Cast) -> Result<()> {
        let (ctx, old) = (self.work.ctx, self.work.op(op).operands().to_vec());
        match cast {
            Cast::FromWords => {}
            Cast::ToWords(ty) => {
                let (geometry, work) = (self.geometry(old[0])?, &mut self.work);
                let (result, packing) =
                    (work.op(op).result(0), self.options.packing(ty.element_type_or_self(ctx))?);
                work.before(op);
                let (words, steps) =
                    (work.ranked(result)?, [AffineOp::CeilDiv, AffineOp::FloorDiv]);
                let layout = rescale(work, &geometry.layout, words, steps, packing.per_word())?;
                let mut new = geometry.buffer.memref;
                if words.dynamic_sizes() > 0 || work.rewriter.value_type(new) != words.ty {
                    new = work.reinterpret(new, words.ty, layout.strided())?;
                }
                work.replace_later(result, new);
                work.erase_later(op);
            }
            Cast::Descriptor(types, _) => {
                for (at, (&value, &ty)) in old.iter().zip(types).enumerate() {
                    if self.types.class(ty)? == Class::Narrow {
                        self.types.lower(ty)?;
                        let (geometry, work) = (self.geometry(value)?, &mut self.work);
                        work.before(op);
                        let ty = ty.with_element_type(ctx, self.options.word)?;
                        let new = work.reinterpret(
                            geometry.buffer.memref,
                            ty,
                            geometry.layout.strided(),
                        )?;
                        work.rewriter.set_operand(op, at, new);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The layout of `memref`, which covers the same buffer as `known` in other units. The two operators
/// take the number of elements and the offset to those units.
fn rescale(
    work: &mut Work<'_, '_>,
    known: &Layout,
    memref: Ranked<'_>,
    [for_count, for_offset]: [AffineOp; 2],
    per_word: u32,
) -> Result<Layout> {
    let typed = memref.strided()?;
    let has_strides = memref.is_identity() || !typed.strides().contains(&Dim::DYNAMIC);
    if memref.dynamic_sizes() > 1 || !has_strides {
        let ty = memref.ty.display(work.ctx).brief();
        return Err(Error::invalid(format!(
            "the sizes and strides of {ty} do not follow from this cast"
        )));
    }
    let (inputs, per_word) = (known.inputs(work), work.emitter.constant(per_word.into()));
    let (mut sizes, mut rest) = (Vec::new(), Vec::new());
    if memref.dynamic_sizes() == 1 {
        let others: Vec<AffineExpr> = (memref.shape.iter())
            .filter_map(|size| Some(work.emitter.constant(size.get()?.max(1))))
            .collect();
        let others = index::element_count(&mut work.emitter, &others)?;
        let count = index::element_count(&mut work.emitter, inputs.strided().sizes)?;
        let count = work.emitter.binary(for_count, count, per_word)?;
        let size = work.emitter.binary(AffineOp::FloorDiv, count, others)?;
        sizes.push(work.index_value(size)?);
    }
    if typed.offset().is_dynamic() {
        let offset = work.emitter.binary(for_offset, inputs.strided().offset, per_word)?;
        rest.push(work.index_value(offset)?);
    }
    Layout::of_type(work, memref, &sizes, &rest)
}
