//! `affine.dma_start` and `affine.dma_wait`.
//!
//! MLIR defines these by hand: they have one list of operands, which their maps divide, and the
//! maps are plain attributes, not properties. It lets them have regions, which mean nothing.

use ir_attrs::{AffineMap, Result, Type};
use smallvec::SmallVec;

use super::operands::{Operands, Subscript};
use super::scope::verify_operands;
use crate::def::Effect;
use crate::def::prelude::*;
use crate::{Op, OpParser, OpPrinter, OpState, Value};

crate::define_ops! {
    /// The ops that have no TableGen definition.
    pub static OPS;

    /// The `affine.dma_start` op: starts copying between two memrefs, and signals on a tag.
    AffineDmaStartOp = "affine.dma_start" {
        operands { operands: Variadic = ANY_TYPE }
        regions { unused_regions: Variadic = Blocks::Any }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::NEEDS_SYNTAX_HOOKS, Traits::NEEDS_VERIFY_HOOK])
    }

    /// The `affine.dma_wait` op: waits until the copy with this tag is complete.
    AffineDmaWaitOp = "affine.dma_wait" {
        operands { operands: Variadic = ANY_TYPE }
        regions { unused_regions: Variadic = Blocks::Any }
        .traits(&[Traits::KNOWN_EFFECTS, Traits::NEEDS_SYNTAX_HOOKS, Traits::NEEDS_VERIFY_HOOK])
    }
}

const TAG_MAP: &str = "tag_map";
const START_MAPS: [&str; 3] = ["src_map", "dst_map", TAG_MAP];

/// An element of a memref that a DMA op names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DmaAccess<'m> {
    /// The memref.
    pub memref: Value,
    /// Gives the element's indices.
    pub map: AffineMap,
    /// The dimensions and symbols of the map.
    pub indices: &'m [Value],
}

/// Divides the operands into an access for each of `maps`, and the rest.
fn split<'m, const N: usize>(
    op: Op<'m>,
    maps: [&str; N],
) -> Result<([DmaAccess<'m>; N], &'m [Value])> {
    let mut rest = op.operands();
    let mut accesses = SmallVec::<[DmaAccess<'m>; N]>::new();
    for name in maps {
        let map = op.attribute(name).and_then(|attr| attr.as_affine_map());
        let map =
            map.ok_or_else(|| op.error(format_args!("needs an affine map called `{name}`")))?;
        let Some(&[memref, ref indices @ ..]) = rest.split_off(..1 + map.input_count(op.context()))
        else {
            return Err(op.error(format_args!("has too few operands for `{name}`")));
        };
        accesses.push(DmaAccess { memref, map, indices });
    }
    Ok((std::array::from_fn(|index| accesses[index]), rest))
}

fn element_count(op: Op<'_>, rest: &[Value]) -> Result<Value> {
    rest.first().copied().ok_or_else(|| op.error("has no operand for the number of elements"))
}

impl<'m> AffineDmaStartOp<'m> {
    /// Where the copy reads.
    pub fn source(self) -> Result<DmaAccess<'m>> {
        Ok(split(self.op(), START_MAPS)?.0[0])
    }

    /// Where the copy writes.
    pub fn destination(self) -> Result<DmaAccess<'m>> {
        Ok(split(self.op(), START_MAPS)?.0[1])
    }

    /// The element that `affine.dma_wait` waits on.
    pub fn tag(self) -> Result<DmaAccess<'m>> {
        Ok(split(self.op(), START_MAPS)?.0[2])
    }

    /// How many elements are copied.
    #[doc(alias = "getNumElements")]
    pub fn element_count(self) -> Result<Value> {
        element_count(self.op(), split(self.op(), START_MAPS)?.1)
    }

    /// The stride and the number of elements in each stride, if the copy is strided.
    #[doc(alias("getStride", "getNumElementsPerStride"))]
    pub fn stride(self) -> Result<Option<(Value, Value)>> {
        match *split(self.op(), START_MAPS)?.1 {
            [_] => Ok(None),
            [_, stride, elements] => Ok(Some((stride, elements))),
            _ => {
                Err(self
                    .error("needs the number of elements, and then two stride operands or none"))
            }
        }
    }
}

impl<'m> AffineDmaWaitOp<'m> {
    /// The element that the copy signals on.
    pub fn tag(self) -> Result<DmaAccess<'m>> {
        Ok(split(self.op(), [TAG_MAP])?.0[0])
    }

    /// How many elements the copy moves.
    #[doc(alias = "getNumElements")]
    pub fn element_count(self) -> Result<Value> {
        element_count(self.op(), split(self.op(), [TAG_MAP])?.1)
    }
}

/// Reads a subscript for each of `maps`, one of `counts` further operands, and the memrefs' types.
fn parse(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    maps: &[&str],
    counts: &[usize],
) -> Result<()> {
    let mut subscripts = SmallVec::<[Subscript; 3]>::new();
    for name in maps {
        let subscript = Subscript::parse(p)?;
        state.set_attribute(p.context().name(name), subscript.map.into());
        subscripts.push(subscript);
        p.expect(",")?;
    }
    let mut sizes: Operands = smallvec::smallvec![p.operand()?];
    // The comma before optional operands may stand alone.
    if counts.len() > 1 && p.eat(",") {
        p.operand_list(&mut sizes)?;
    }
    if !counts.contains(&sizes.len()) {
        return Err(p.op_error(format_args!("cannot take {} operands after its tag", sizes.len())));
    }
    let mut types = SmallVec::<[Type; 3]>::new();
    p.expect(":")?;
    p.type_list(&mut types)?;
    if types.len() != maps.len() {
        return Err(p.op_error(format_args!(
            "needs {} types, but has {}",
            maps.len(),
            types.len()
        )));
    }
    for (subscript, ty) in subscripts.iter().zip(types) {
        subscript.resolve(p, ty, &mut state.operands)?;
    }
    p.resolve_each(&sizes, Type::INDEX, &mut state.operands)
}

fn print<const N: usize>(
    p: &mut OpPrinter<'_>,
    op: Op<'_>,
    maps: [&str; N],
    counts: &[usize],
) -> Result<()> {
    let (accesses, sizes) = split(op, maps)?;
    let fits = counts.contains(&sizes.len())
        && op.region_count() == 0
        && sizes.iter().all(|&size| op.module().value_type(size) == Type::INDEX)
        && op.discardable_attributes().entries(op.context()).len() == N;
    if !fits {
        return Err(op.error("holds more than its custom form has room for"));
    }
    p.text(" ");
    for access in accesses {
        Subscript::print(p, op, access.memref, access.map, access.indices)?;
        p.text(", ");
    }
    p.operands(sizes);
    p.text(" : ");
    p.value_types(&accesses.map(|access| access.memref));
    Ok(())
}

fn verify<const N: usize>(op: Op<'_>, maps: [&str; N]) -> Result<()> {
    let ctx = op.context();
    for (access, name) in split(op, maps)?.0.iter().zip(maps) {
        let ty = op.module().value_type(access.memref);
        if ty.as_memref(ctx).is_none_or(|memref| memref.shape().is_none()) {
            let ty = ty.display(ctx);
            return Err(op.error(format_args!("needs a ranked memref for `{name}`, but has {ty}")));
        }
        verify_operands(op, access.indices, usize::MAX)?;
    }
    Ok(())
}

pub(super) fn parse_start(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    parse(p, state, &START_MAPS, &[1, 3])
}

pub(super) fn print_start(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    print(p, op, START_MAPS, &[1, 3])
}

pub(super) fn verify_start(op: AffineDmaStartOp<'_>) -> Result<()> {
    verify(op.op(), START_MAPS).and(op.stride().map(drop))
}

pub(super) fn start_effects(op: Op<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    let accesses = split(op, START_MAPS).ok();
    // The tag is written too: that is how the wait learns of the copy.
    for (index, effect) in
        [(0, Effect::Read), (1, Effect::Write), (2, Effect::Read), (2, Effect::Write)]
    {
        report(effect, accesses.map(|(accesses, _)| accesses[index].memref));
    }
}

pub(super) fn parse_wait(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    parse(p, state, &[TAG_MAP], &[1])
}

pub(super) fn print_wait(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    print(p, op, [TAG_MAP], &[1])
}

pub(super) fn verify_wait(op: Op<'_>) -> Result<()> {
    verify(op, [TAG_MAP])
}

pub(super) fn wait_effects(op: Op<'_>, report: &mut dyn FnMut(Effect, Option<Value>)) {
    for effect in [Effect::Read, Effect::Write] {
        report(effect, op.operands().first().copied());
    }
}
