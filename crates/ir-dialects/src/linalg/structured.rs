//! One view of all the ops that stand for a loop nest.

use std::fmt;

use ir_attrs::{AffineExpr, AffineMap, Attr, Context, Dim, Result, Type, TypeKind};
use ir_ops::def::AttrValue;
use ir_ops::{Op, Region, Value};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::body::Recipe;
use super::maps::{Einsum, INDEXING_MAPS, MEMOIZED_MAPS};
use super::{BroadcastOp, GenericOp, IteratorType, ReduceOp, TransposeOp};

pub(super) type Maps = SmallVec<[AffineMap; 5]>;
pub(super) type Ranges = SmallVec<[Dim; 10]>;

/// The interface of a structured op.
pub(super) struct Kind {
    pub loops: Loops,
    /// The body, unless the op's text gives one.
    pub recipe: Option<Recipe>,
    pub family: Family,
}

/// Where an op's maps and iterators come from.
#[derive(Clone, Copy)]
pub(super) enum Loops {
    /// Its properties list both.
    Listed,
    /// It lists the maps, and the loops that the output lacks are reductions.
    Contract,
    /// It lists the maps, and each dimension of the output is a loop.
    Elementwise,
    /// Its name gives the iterators, and the maps unless it lists others.
    Default(Einsum),
    /// Its name gives both.
    Fixed(Einsum),
    /// Each operand has the shape of the output, or is a scalar.
    Pointwise,
    Map,
    Reduce,
    Transpose,
    Broadcast,
}

/// Which further rules an op's maps and body must meet.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Family {
    Contraction,
    Convolution,
    Other,
}

impl Kind {
    pub const fn of(loops: Loops) -> Self {
        Self { loops, recipe: None, family: Family::Other }
    }

    pub const fn copying(loops: Loops) -> Self {
        Self::named(loops, Recipe::First, Family::Other)
    }

    pub const fn named(loops: Loops, recipe: Recipe, family: Family) -> Self {
        let family = if matches!(loops, Loops::Contract) { Family::Contraction } else { family };
        Self { loops, recipe: Some(recipe), family }
    }
}

/// An op that stands for a loop nest: `linalg.generic`, `map`, `reduce`, or a named op.
///
/// At each point of the nest, a map picks an element of each operand. The body takes those, and
/// yields the new elements of the outputs.
#[derive(Clone, Copy)]
#[doc(alias = "LinalgOp")]
pub struct Structured<'m> {
    op: Op<'m>,
    kind: &'static Kind,
    input_count: usize,
}

impl<'m> Structured<'m> {
    /// The view of `op`, if it is structured.
    pub fn cast(op: Op<'m>) -> Option<Self> {
        let kind = op.interface::<Kind>()?;
        // The inputs are the first group of every such row.
        let input_count = GenericOp::__wrap(op).inputs().len();
        Some(Self { op, kind, input_count })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    pub(super) fn kind(self) -> &'static Kind {
        self.kind
    }

    /// The operands that it only reads.
    #[doc(alias = "getDpsInputs")]
    pub fn inputs(self) -> &'m [Value] {
        &self.op.operands()[..self.input_count]
    }

    /// The memrefs that it updates, or the tensors from which its results start.
    #[doc(alias = "getDpsInits")]
    pub fn outputs(self) -> &'m [Value] {
        &self.op.operands()[self.input_count..]
    }

    /// The body, which has an argument for each operand.
    pub fn body(self) -> Region<'m> {
        self.op.region(0)
    }

    /// For each operand, the map from the loops to its indices.
    ///
    /// # Errors
    ///
    /// If the attributes that give them are invalid.
    #[doc(alias = "getIndexingMapsArray")]
    pub fn indexing_maps(self) -> Result<Vec<AffineMap>> {
        self.maps().map(SmallVec::into_vec)
    }

    /// For each loop, whether it is parallel or a reduction.
    ///
    /// # Errors
    ///
    /// If the attributes that give them are invalid.
    #[doc(alias = "getIteratorTypesArray")]
    pub fn iterator_types(self) -> Result<Vec<IteratorType>> {
        let (op, ctx) = (self.op, self.op.context());
        let by = |is_parallel: &dyn Fn(usize) -> bool| {
            let types = (0..self.loop_count()?).map(|position| match is_parallel(position) {
                true => IteratorType::Parallel,
                false => IteratorType::Reduction,
            });
            Ok(types.collect())
        };
        match self.kind.loops {
            Loops::Listed => {
                let listed = GenericOp::__wrap(op).iterator_types()?.iter();
                let types: Option<_> = listed.map(|&it| AttrValue::from_attr(ctx, it)).collect();
                types.ok_or_else(|| op.error("has an invalid iterator type"))
            }
            Loops::Default(einsum) | Loops::Fixed(einsum) => by(&|at| einsum.is_parallel(at)),
            Loops::Contract | Loops::Reduce => {
                let output = self.maps()?.last().map_or(&[][..], |map| map.results(ctx));
                let kept: FxHashSet<_> = output.iter().filter_map(|it| it.as_dim()).collect();
                by(&|at| kept.contains(&(at as u32)))
            }
            _ => by(&|_| true),
        }
    }

    /// How many loops the nest has.
    ///
    /// # Errors
    ///
    /// If the attributes that tell are invalid.
    #[doc(alias = "getNumLoops")]
    pub fn loop_count(self) -> Result<usize> {
        let (op, ctx) = (self.op, self.op.context());
        let first_rank = |values: &[Value]| values.first().map_or(0, |&it| self.shape(it).len());
        Ok(match self.kind.loops {
            Loops::Listed => GenericOp::__wrap(op).iterator_types()?.len(),
            Loops::Default(einsum) | Loops::Fixed(einsum) => einsum.loop_count,
            Loops::Contract => self.maps()?.last().map_or(0, |map| map.dim_count(ctx) as usize),
            Loops::Reduce => first_rank(self.inputs()),
            _ => first_rank(self.outputs()),
        })
    }

    /// How often each loop runs: the size of the first dimension that it indexes alone.
    ///
    /// # Errors
    ///
    /// If the maps are invalid, or a loop indexes no dimension alone.
    #[doc(alias = "getStaticLoopRanges")]
    pub fn loop_ranges(self) -> Result<Vec<Dim>> {
        self.ranges(&self.maps()?, self.loop_count()?).map(SmallVec::into_vec)
    }

    pub(super) fn ranges(self, maps: &[AffineMap], loop_count: usize) -> Result<Ranges> {
        let mut ranges: SmallVec<[Option<Dim>; 10]> = smallvec![None; loop_count];
        for (map, &operand) in maps.iter().zip(self.op.operands()) {
            for (index, &size) in map.results(self.op.context()).iter().zip(self.shape(operand)) {
                if let Some(range) = index.as_dim().and_then(|dim| ranges.get_mut(dim as usize)) {
                    range.get_or_insert(size);
                }
            }
        }
        let unbounded =
            |at| self.op.error(format_args!("has no operand whose size gives the range of d{at}"));
        ranges.iter().enumerate().map(|(at, range)| range.ok_or_else(|| unbounded(at))).collect()
    }

    /// The sizes of an operand. A vector counts as one element, and so has none.
    pub(super) fn shape(self, operand: Value) -> &'m [Dim] {
        shape_of(self.op.context(), self.op.module().value_type(operand))
    }

    pub(super) fn maps(self) -> Result<Maps> {
        let (op, ctx) = (self.op, self.op.context());
        let listed = match self.kind.loops {
            Loops::Listed | Loops::Contract | Loops::Elementwise => op.property(INDEXING_MAPS),
            Loops::Default(einsum) | Loops::Fixed(einsum) => {
                let given = match self.kind.loops {
                    Loops::Default(_) => op.property(INDEXING_MAPS),
                    _ => op.discardable_attributes().get(ctx, MEMOIZED_MAPS),
                };
                let implied = || einsum.maps(ctx, op.properties()).map_err(|it| op.locate(it));
                Some(given.map_or_else(implied, Ok)?)
            }
            _ => return self.maps_from_ranks(),
        };
        let maps = listed.and_then(|listed| unpack_maps(ctx, listed));
        maps.ok_or_else(|| op.error("needs a list of indexing maps"))
    }

    fn maps_from_ranks(self) -> Result<Maps> {
        let (op, ctx, rank) = (self.op, self.op.context(), self.loop_count()? as u32);
        let whole = ctx.identity_map(rank)?;
        let of_loops = |loops: &mut dyn Iterator<Item = u32>| {
            let results: SmallVec<[_; 8]> = loops.map(AffineExpr::dim).collect();
            ctx.affine_map(rank, 0, &results).map_err(|error| op.locate(error))
        };
        let without = |dropped: &[i64]| {
            let is_dropped = marks(dropped, rank as usize).unwrap_or_default();
            of_loops(&mut (0..rank).filter(|&dim| is_dropped.get(dim as usize) != Some(&true)))
        };
        let (input, output) = match self.kind.loops {
            Loops::Reduce => (whole, without(ReduceOp::__wrap(op).dimensions()?)?),
            Loops::Broadcast => (without(BroadcastOp::__wrap(op).dimensions()?)?, whole),
            Loops::Transpose => {
                let permutation = TransposeOp::__wrap(op).permutation()?;
                let mut inverse: SmallVec<[u32; 8]> = (0..permutation.len() as u32).collect();
                inverse.sort_by_key(|&position| permutation[position as usize]);
                (of_loops(&mut inverse.into_iter())?, whole)
            }
            Loops::Map => (whole, whole),
            _ => {
                let of = |&operand| match self.shape(operand) {
                    [] => ctx.affine_map(rank, 0, &[]),
                    _ => Ok(whole),
                };
                return op.operands().iter().map(of).collect();
            }
        };
        let inputs = self.inputs().iter().map(|_| input);
        Ok(inputs.chain(self.outputs().iter().map(|_| output)).collect())
    }
}

impl fmt::Debug for Structured<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Structured").field(&self.op).finish()
    }
}

pub(super) fn unpack_maps(ctx: &Context, maps: Attr) -> Option<Maps> {
    maps.as_array(ctx)?.iter().map(|map| map.as_affine_map()).collect()
}

/// For each of `rank` dimensions, whether `dims` has it. `None` if that has others, or one twice.
pub(super) fn marks(dims: &[i64], rank: usize) -> Option<SmallVec<[bool; 16]>> {
    let mut marks: SmallVec<[bool; 16]> = smallvec![false; rank];
    for &dim in dims {
        if std::mem::replace(marks.get_mut(usize::try_from(dim).ok()?)?, true) {
            return None;
        }
    }
    Some(marks)
}

pub(super) fn shape_of(ctx: &Context, ty: Type) -> &[Dim] {
    let shaped = ty.as_shaped(ctx).filter(|_| ty.kind() != TypeKind::Vector);
    shaped.and_then(|shaped| shaped.shape()).unwrap_or_default()
}

/// The type of the body's argument for an operand of type `ty`.
pub(super) fn element_of(ctx: &Context, ty: Type) -> Type {
    let shaped =
        ty.as_shaped(ctx).filter(|it| ty.kind() != TypeKind::Vector && it.rank().is_some());
    shaped.map_or(ty, |shaped| shaped.element_type())
}
