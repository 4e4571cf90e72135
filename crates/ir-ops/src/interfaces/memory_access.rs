//! Ops that read or write a memref at given indices.

use ir_attrs::{AffineMap, Result, Type, TypeKind};
use smallvec::SmallVec;

use super::{Lanes, Placement, Steering};
use crate::def::{Arity, Traits, ValueGroupDef};
use crate::{Module, Op, OpId, Value};

/// What an access does with the memory that it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AccessKind {
    /// It reads.
    Read,
    /// It writes.
    Write,
    /// It reads and writes, as an atomic update does.
    Update,
    /// It does neither, as with a prefetch. Its indices may lie outside the memref, which may be empty.
    Hint,
}

/// Which elements an access touches. A pass leaves alone those that it does not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Footprint {
    /// The element at the indices.
    Element,
    /// A block that starts at the indices, with the shape of this vector type along the innermost
    /// dimensions.
    Block(Type),
    /// Any others. They may differ on another view of the same buffer, so a pass needs their
    /// [lanes](MemoryAccessInterface::with_lanes).
    Other,
}

type Accepts = fn(Op<'_>, Type) -> bool;
type Adjust = fn(&mut Module<'_>, OpId) -> Result<()>;
type Steer = fn(&mut Module<'_>, OpId, Steering<'_>) -> Result<()>;

/// Makes an op a [`MemoryAccess`].
#[derive(Clone, Copy, Debug)]
pub struct MemoryAccessInterface {
    kind: AccessKind,
    memref: &'static str,
    indices: &'static str,
    stored: Option<&'static str>,
    map: Option<&'static str>,
    is_plain: bool,
    footprint: Option<fn(Op<'_>) -> Footprint>,
    lanes: Option<fn(Op<'_>) -> Option<Lanes>>,
    steer: Option<Steer>,
    accepts: Option<Accepts>,
    adjust: Option<Adjust>,
}

impl MemoryAccessInterface {
    /// An access to one element. `memref` names the op's operand, and `indices` its group of
    /// operands. The op must use them for nothing but finding that element.
    pub const fn new(kind: AccessKind, memref: &'static str, indices: &'static str) -> Self {
        Self {
            kind,
            memref,
            indices,
            stored: None,
            map: None,
            is_plain: false,
            footprint: None,
            lanes: None,
            steer: None,
            accepts: None,
            adjust: None,
        }
    }

    /// Names the operand that is written, or that an update combines with the old value.
    pub const fn storing(self, operand: &'static str) -> Self {
        Self { stored: Some(operand), ..self }
    }

    /// Names the property whose affine map gives the indices. The group of indices then holds that
    /// map's dimensions and symbols, which must be valid ones.
    pub const fn through_map(self, property: &'static str) -> Self {
        Self { map: Some(property), ..self }
    }

    /// Says that the op does nothing but load its one result, store its value or give its hint, so
    /// that a pass may put other ops in its place. A volatile access, for one, is not plain, nor is
    /// one with a mask that its [lanes](Self::with_lanes) leave out.
    pub const fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// Sets what tells the elements that are touched, for an op that may touch more than one.
    pub const fn covering(self, footprint: fn(Op<'_>) -> Footprint) -> Self {
        Self { footprint: Some(footprint), ..self }
    }

    /// Sets what tells where the lanes of a vector lie, for an op that is more than a whole
    /// [block](Footprint::Block): one with a mask, a gather or a transfer.
    pub const fn with_lanes(self, lanes: fn(Op<'_>) -> Option<Lanes>) -> Self {
        Self { lanes: Some(lanes), ..self }
    }

    /// Says that the op's axes can run along any dimensions, and that it can take any mask. `steer`
    /// makes those changes, once the op has its new memref and indices.
    pub const fn steered_by(self, steer: Steer) -> Self {
        Self { steer: Some(steer), ..self }
    }

    /// Sets what tells whether the op can take a memref of some type, where the constraint in its
    /// row does not say all.
    pub const fn accepting(self, accepts: Accepts) -> Self {
        Self { accepts: Some(accepts), ..self }
    }

    /// Sets what runs once the op has been redirected, to update properties that follow from its
    /// memref, such as a map with a dimension for each of the memref's.
    pub const fn adjusted_by(self, adjust: Adjust) -> Self {
        Self { adjust: Some(adjust), ..self }
    }
}

/// An op that names a place in a memref by indices, and can be sent to another.
///
/// ```
/// use ir_ops::interfaces::{AccessKind, MemoryAccess};
///
/// let mut ctx = ir_attrs::Context::new();
/// ir_ops::dialects::affine::register(&mut ctx);
/// let text = r#"%grid, %row, %i = "a.inputs"() : () -> (memref<1x4xf32>, memref<4xf32>, index)
///               %x = affine.load %grid[0, %i] : memref<1x4xf32>"#;
/// let mut module = ir_ops::parse(&ctx, text, &Default::default())?;
/// let row = module.body().unwrap().first_op().unwrap().result(1);
/// let load = module.root().walk().find_map(MemoryAccess::cast).unwrap();
/// assert_eq!(load.kind(), AccessKind::Read);
///
/// let (op, i) = (load.op().id(), load.indices()[0]);
/// MemoryAccess::redirect(&mut module, op, row, &[i])?;
/// assert!(module.print(&Default::default())?.contains("affine.load %0#1[%0#2] : memref<4xf32>"));
/// # Ok::<(), ir_attrs::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(
    alias = "IndexedAccessOpInterface",
    alias = "AffineReadOpInterface",
    alias = "AffineWriteOpInterface"
)]
pub struct MemoryAccess<'m> {
    op: Op<'m>,
    table: &'static MemoryAccessInterface,
    memref: Group<'m>,
    indices: Group<'m>,
    map: Option<AffineMap>,
}

/// A group of the op's operands.
#[derive(Clone, Copy, Debug)]
struct Group<'m> {
    row: &'static ValueGroupDef,
    /// The position of the first among all operands.
    start: usize,
    values: &'m [Value],
}

impl<'m> MemoryAccess<'m> {
    /// The view of `op`, if it has a [`MemoryAccessInterface`] and the parts which that names. An
    /// op that can also take a tensor is an access only when it has a memref.
    pub fn cast(op: Op<'m>) -> Option<Self> {
        let table: &MemoryAccessInterface = op.interface()?;
        let groups = op.info()?.operand_groups(op)?;
        let (mut start, mut memref, mut indices) = (0, None, None);
        for (row, values) in groups {
            let group = Group { row, start, values };
            start += values.len();
            if row.name == table.memref {
                memref = Some(group);
            } else if row.name == table.indices {
                indices = Some(group);
            }
        }
        let (memref, indices) = (memref?, indices?);
        if !matches!(*memref.values, [only] if op.module().value_type(only).kind() == TypeKind::MemRef)
        {
            return None;
        }
        let map = match table.map {
            Some(name) => Some(op.property(name)?.as_affine_map()?),
            None => None,
        };
        Some(Self { op, table, memref, indices, map })
    }

    /// The op itself.
    pub fn op(self) -> Op<'m> {
        self.op
    }

    /// Whether it reads or writes.
    pub fn kind(self) -> AccessKind {
        self.table.kind
    }

    /// The memref that is accessed.
    #[doc(alias = "getAccessedMemref", alias = "getMemRef")]
    pub fn memref(self) -> Value {
        self.memref.values[0]
    }

    /// An index for each dimension of the memref, or the inputs of [`MemoryAccess::map`].
    #[doc(alias = "getMapOperands")]
    pub fn indices(self) -> &'m [Value] {
        self.indices.values
    }

    /// The map that gives the indices, if the op is an affine one.
    #[doc(alias = "getAffineMap")]
    pub fn map(self) -> Option<AffineMap> {
        self.map
    }

    /// The value that is written, if an operand holds it.
    #[doc(alias = "getValueToStore")]
    pub fn stored_value(self) -> Option<Value> {
        self.op.operand_group(self.table.stored?)?.first().copied()
    }

    /// The elements that are touched.
    pub fn footprint(self) -> Footprint {
        match self.table.footprint {
            Some(footprint) => footprint(self.op),
            None if self.table.lanes.is_some() => Footprint::Other,
            None => Footprint::Element,
        }
    }

    /// Where the lanes lie, if the op moves a vector of the memref's elements and tells how.
    #[doc(alias = "VectorTransferOpInterface")]
    pub fn lanes(self) -> Option<Lanes> {
        let ctx = self.op.context();
        let memref = self.op.module().value_type(self.memref()).as_memref(ctx)?;
        let lanes = match (self.table.lanes, self.footprint()) {
            (_, Footprint::Element) => return None,
            (Some(lanes), _) => lanes(self.op)?,
            (None, Footprint::Block(vector)) => {
                let axes = vector.as_vector(ctx)?.shape().len();
                Lanes::new(vector, Placement::block(axes, memref.shape()?.len())?)
            }
            (None, Footprint::Other) => return None,
        };
        (lanes.vector.as_vector(ctx)?.element_type() == memref.element_type()).then_some(lanes)
    }

    /// Whether the op can be [steered](MemoryAccess::steer) to a memref of the type `ty`.
    pub fn can_steer_to(self, ty: Type) -> bool {
        self.table.steer.is_some() && self.accepted_rank(ty).is_some()
    }

    /// Whether the op is [plain](MemoryAccessInterface::plain).
    pub fn is_plain(self) -> bool {
        self.table.is_plain
    }

    /// Whether the op can be redirected to a memref of the type `ty`.
    pub fn accepts(self, ty: Type) -> bool {
        self.accepted_rank(ty).is_some_and(|rank| self.needs_no_steering(rank))
    }

    fn needs_no_steering(self, rank: usize) -> bool {
        self.table.steer.is_none() || rank == self.indices.values.len()
    }

    fn accepted_rank(self, ty: Type) -> Option<usize> {
        let ctx = self.op.context();
        let rank = ty.as_memref(ctx)?.shape()?.len();
        let has_room = self.map.is_some()
            || self.indices.row.arity == Arity::Variadic
            || rank == self.indices.values.len();
        let accepts = has_room
            && self.memref.row.constraint.accepts(ctx, ty)
            && self.table.accepts.is_none_or(|accepts| accepts(self.op, ty));
        accepts.then_some(rank)
    }

    /// Makes `op` access `memref[indices]`. The map of an affine op becomes the identity.
    ///
    /// # Errors
    ///
    /// If `op` is no access, does not [accept](MemoryAccess::accepts) the memref, or cannot have
    /// one index for each of its dimensions. Nothing changes then.
    #[track_caller]
    #[doc(alias = "updateMemrefAndIndices")]
    pub fn redirect(
        module: &mut Module<'_>,
        op: OpId,
        memref: Value,
        indices: &[Value],
    ) -> Result<()> {
        redirect(module, op, memref, None, indices, None)
    }

    /// As [`MemoryAccess::redirect`], with the axes of the op's vector along other dimensions.
    ///
    /// # Errors
    ///
    /// Unless the op [can be steered](MemoryAccess::can_steer_to) there. Nothing changes then.
    #[track_caller]
    pub fn steer(
        module: &mut Module<'_>,
        op: OpId,
        memref: Value,
        indices: &[Value],
        steering: Steering<'_>,
    ) -> Result<()> {
        redirect(module, op, memref, None, indices, Some(steering))
    }

    /// Makes the affine access `op` take its indices into `memref` from `map`, applied to `inputs`.
    ///
    /// # Errors
    ///
    /// As for [`MemoryAccess::redirect`], or if `op` has no map, or `inputs` do not suit `map`.
    #[track_caller]
    pub fn redirect_through(
        module: &mut Module<'_>,
        op: OpId,
        memref: Value,
        map: AffineMap,
        inputs: &[Value],
    ) -> Result<()> {
        if map.input_count(module.context()) != inputs.len() {
            return Err(module.op(op).error("needs an operand for each input of its new map"));
        }
        redirect(module, op, memref, Some(map), inputs, None)
    }
}

#[track_caller]
fn redirect(
    module: &mut Module<'_>,
    op: OpId,
    memref: Value,
    map: Option<AffineMap>,
    indices: &[Value],
    steering: Option<Steering<'_>>,
) -> Result<()> {
    let (ctx, target, ty) = (module.context(), module.op(op), module.value_type(memref));
    let old =
        MemoryAccess::cast(target).ok_or_else(|| target.error("is not an access to a memref"))?;
    let count = map.map_or(indices.len(), |map| map.results(ctx).len());
    let can_turn =
        if steering.is_some() { old.table.steer.is_some() } else { old.needs_no_steering(count) };
    if old.accepted_rank(ty) != Some(count) || !can_turn {
        let ty = ty.display(ctx).brief();
        return Err(target.error(format_args!("cannot access {ty} with {count} indices")));
    }
    let map = match (old.table.map, map) {
        (Some(name), Some(map)) => Some((name, map)),
        (Some(name), None) => Some((name, ctx.identity_map(count as u32)?)),
        (None, Some(_)) => return Err(target.error("has no map for its indices")),
        (None, None) => None,
    };

    let (table, memref_at, start) = (old.table, old.memref.start, old.indices.start);
    let (all, old_length) = (target.operands(), old.indices.values.len());
    let is_free =
        old.indices.row.arity == Arity::Variadic && !target.has_trait(Traits::OPERAND_SEGMENTS);
    let memref_at =
        if memref_at < start { memref_at } else { memref_at + indices.len() - old_length };
    let mut resized = SmallVec::<[Value; 8]>::new();
    if old_length != indices.len() && is_free {
        let parts = all[..start].iter().chain(indices).chain(&all[start + old_length..]);
        parts.for_each(|&value| resized.push(value));
        resized[memref_at] = memref;
    }
    // Of these steps only the first can be refused, so most ops need no transaction.
    let change = |module: &mut Module<'_>| {
        if old_length == indices.len() {
            (start..).zip(indices).for_each(|(at, &index)| module.set_operand(op, at, index));
        } else if is_free {
            module.set_operands(op, &resized);
        } else {
            module.set_operand_group(op, table.indices, indices)?;
        }
        if resized.is_empty() {
            module.set_operand(op, memref_at, memref);
        }
        map.map_or(Ok(()), |(name, map)| module.set_property(op, ctx.name(name), map.into()))
    };
    if table.adjust.is_none() && steering.is_none() {
        return change(module);
    }
    module.transaction(|module| {
        change(module)?;
        if let Some((steer, steering)) = table.steer.zip(steering) {
            steer(module, op, steering)?;
        }
        table.adjust.map_or(Ok(()), |adjust| adjust(module, op))
    })
}
