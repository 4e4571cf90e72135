//! `vector.contract`.

use ir_attrs::{Attr, Context, Result};
use ir_ops::def::{AttrValue, Enum};
use ir_ops::{OpParser, OpPrinter, OpState};
use smallvec::SmallVec;

use super::reductions::require_kind;
use super::types::{Axes, axes, axes_of, require_type, vector_of, vector_type};
use super::{ContractionOp, IteratorType};
use crate::checks::{require, require_count};

/// For each dimension of an operand, the loop that runs over it.
type Loops = SmallVec<[usize; 6]>;

impl ContractionOp<'_> {
    /// Whether each of its loops is parallel or a reduction.
    #[doc(alias = "getIteratorTypesArray")]
    pub fn iterators(self) -> Result<Vec<IteratorType>> {
        let read = |&attr| IteratorType::from_attr(self.context(), attr);
        let all: Option<_> = self.iterator_types()?.iter().map(read).collect();
        all.ok_or_else(|| self.error("needs an iterator type for each loop"))
    }
}

pub(super) fn parse(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, start) = (p.context(), p.offset());
    let traits = p.attr()?.as_dictionary();
    state.add_attributes(ctx, traits.ok_or_else(|| p.error_at(start, "expected a dictionary"))?);
    let lhs = p.operand()?;
    p.expect(",")?;
    let rhs = p.operand()?;
    p.expect(",")?;
    let operands = [lhs, rhs, p.operand()?];
    p.attr_dict(state)?;
    let lhs_type = p.colon_type()?;
    p.expect(",")?;
    let rhs_type = p.ty()?;
    p.expect_keyword("into")?;
    let result = p.ty()?;
    p.resolve_all(&operands, &[lhs_type, rhs_type, result], &mut state.operands)?;
    state.result_types.push(result);

    let name = ContractionOp::ITERATOR_TYPES.name(ctx);
    let words = state.property(name).and_then(|words| words.as_array(ctx));
    let iterators = words.and_then(|words| words.iter().map(|&it| iterator(ctx, it)).collect());
    let iterators: SmallVec<[Attr; 6]> = iterators.ok_or_else(|| {
        p.error_at(start, "expected `iterator_types`, a list of \"parallel\" and \"reduction\"")
    })?;
    state.set_attribute(name, ctx.array_attr(&iterators)?);
    Ok(())
}

fn iterator(ctx: &Context, word: Attr) -> Option<Attr> {
    let word = str::from_utf8(word.as_string(ctx)?.as_bytes(ctx)).ok()?;
    IteratorType::DEF.write(ctx, word.parse::<IteratorType>().ok()?.bits()).ok()
}

pub(super) fn print(p: &mut OpPrinter<'_>, op: ContractionOp<'_>) -> Result<()> {
    let (maps, iterators) = (op.indexing_maps()?, op.iterators()?);
    p.text(" {indexing_maps = [").separated(maps, |p, &map| p.attr(map));
    p.text("], iterator_types = [").separated(iterators, |p, it| p.string(it.as_str()));
    p.text("], kind = #vector.kind<").text(op.kind()?.as_str()).text(">} ");
    p.operands(op.operands());
    p.discardable_attr_dict(op.op());
    p.text(" : ");
    p.value_types(&op.operands()[..2]);
    p.text(" into ").ty(op.result_types()[0]);
    Ok(())
}

/// The loops of the left operand, the right one and the accumulator.
fn loops(op: ContractionOp<'_>) -> Result<[Loops; 3]> {
    let (ctx, maps, count) = (op.context(), op.indexing_maps()?, op.iterator_types()?.len());
    require_count(op.op(), "indexing maps", maps.len(), 3)?;
    let of = |position: usize| {
        let map = maps[position].as_affine_map();
        let map =
            map.filter(|map| map.symbol_count(ctx) == 0 && map.dim_count(ctx) as usize == count);
        let dims = map.and_then(|map| {
            map.results(ctx).iter().map(|it| Some(it.as_dim()? as usize)).collect::<Option<Loops>>()
        });
        let rank = op.operand_type(position).as_vector(ctx).map_or(0, |it| it.shape().len());
        dims.filter(|dims| dims.len() == rank && super::shapes::are_distinct(dims, count))
            .ok_or_else(|| {
                op.error(format_args!("needs map {position} to pick {rank} of its {count} loops"))
            })
    };
    Ok([of(0)?, of(1)?, of(2)?])
}

/// The extent of each loop.
pub(super) fn iteration_space(view: ContractionOp<'_>) -> Result<Axes> {
    let (op, loops) = (view.op(), loops(view)?);
    let mut space = SmallVec::<[_; 6]>::from_elem(None, view.iterator_types()?.len());
    for (operand, loops) in [view.lhs(), view.rhs()].into_iter().zip(&loops) {
        for (axis, &at) in axes_of(op, operand)?.into_iter().zip(loops) {
            let agrees = space[at].replace(axis).is_none_or(|other| other.size == axis.size);
            require(op, agrees, format_args!("has operands that differ in the size of loop {at}"))?;
        }
    }
    let space: Option<Axes> = space.into_iter().collect();
    space.ok_or_else(|| op.error("has a loop that runs over neither factor"))
}

pub(super) fn verify(view: ContractionOp<'_>) -> Result<()> {
    let (op, ctx, iterators) = (view.op(), view.context(), view.iterators()?);
    let element = vector_of(op, view.lhs())?.element_type();
    let is_signless = element.as_integer().is_none() || element.is_signless_integer();
    require(op, is_signless, "needs its integers to be signless")?;
    let (space, [lhs, rhs, acc]) = (iteration_space(view)?, loops(view)?);
    let mut uses = SmallVec::<[u8; 8]>::from_elem(0, space.len());
    lhs.iter().chain(&rhs).for_each(|&at| uses[at] += 1);
    let is_contracted = |&at: &usize| uses[at] == 2 && iterators[at] == IteratorType::Reduction;
    let contracted = (0..space.len()).filter(is_contracted).count();
    require(op, contracted > 0, "needs a reduction that runs over both factors")?;

    let result = op.result_types()[0];
    let Some(vector) = result.as_vector(ctx) else {
        require(op, contracted == space.len(), "leaves dimensions, and so needs a vector result")?;
        return require_kind(op, view.kind()?, result);
    };
    require(op, contracted < space.len(), "leaves no dimension, and so needs a scalar result")?;
    let mut wanted = axes(vector);
    wanted.iter_mut().zip(acc).for_each(|(axis, at)| axis.size = space[at].size);
    require_type(op, "result", view.result(), vector_type(ctx, &wanted, vector.element_type())?)?;
    require_kind(op, view.kind()?, vector.element_type())
}
