//! Ops that read or write a memref at given indices.

use ir_attrs::{AffineMap, Result, Type};

use crate::def::Arity;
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
    /// dimensions. A mask may leave some of it out.
    Block(Type),
    /// Any others, such as those of a gather, or of a transfer that stops at the memref's end. They
    /// may differ on another view of the same buffer.
    Other,
}

type Accepts = fn(Op<'_>, Type) -> bool;
type Adjust = fn(&mut Module<'_>, OpId) -> Result<()>;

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
    /// that a pass may put other ops in its place. A volatile access, for one, is not plain.
    pub const fn plain(self) -> Self {
        Self { is_plain: true, ..self }
    }

    /// Sets what tells the elements that are touched, for an op that may touch more than one.
    pub const fn covering(self, footprint: fn(Op<'_>) -> Footprint) -> Self {
        Self { footprint: Some(footprint), ..self }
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
    memref: Value,
    indices: &'m [Value],
    map: Option<AffineMap>,
}

impl<'m> MemoryAccess<'m> {
    /// The view of `op`, if it has a [`MemoryAccessInterface`] and the parts which that names. An
    /// op that can also take a tensor is an access only when it has a memref.
    pub fn cast(op: Op<'m>) -> Option<Self> {
        let table: &MemoryAccessInterface = op.interface()?;
        let &[memref] = op.operand_group(table.memref)? else { return None };
        op.module().value_type(memref).as_memref(op.context())?;
        let map = match table.map {
            Some(name) => Some(op.property(name)?.as_affine_map()?),
            None => None,
        };
        Some(Self { op, table, memref, indices: op.operand_group(table.indices)?, map })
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
        self.memref
    }

    /// An index for each dimension of the memref, or the inputs of [`MemoryAccess::map`].
    #[doc(alias = "getMapOperands")]
    pub fn indices(self) -> &'m [Value] {
        self.indices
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
        self.table.footprint.map_or(Footprint::Element, |footprint| footprint(self.op))
    }

    /// Whether the op is [plain](MemoryAccessInterface::plain).
    pub fn is_plain(self) -> bool {
        self.table.is_plain
    }

    /// Whether the op can be redirected to a memref of the type `ty`.
    pub fn accepts(self, ty: Type) -> bool {
        let (ctx, rows) =
            (self.op.context(), self.op.info().map_or(&[][..], |info| info.def().operands));
        let row = |name| rows.iter().find(|group| group.name == name);
        let Some(rank) = ty.as_memref(ctx).and_then(|ty| Some(ty.shape()?.len())) else {
            return false;
        };
        let has_room = self.map.is_some()
            || rank == self.indices.len()
            || row(self.table.indices).is_some_and(|group| group.arity == Arity::Variadic);
        has_room
            && row(self.table.memref).is_some_and(|group| group.constraint.accepts(ctx, ty))
            && self.table.accepts.is_none_or(|accepts| accepts(self.op, ty))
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
        let map =
            access(module.op(op))?.map.map(|_| module.context().identity_map(indices.len() as u32));
        redirect(module, op, memref, map.transpose()?, indices)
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
        redirect(module, op, memref, Some(map), inputs)
    }
}

fn access(op: Op<'_>) -> Result<MemoryAccess<'_>> {
    MemoryAccess::cast(op).ok_or_else(|| op.error("is not an access to a memref"))
}

#[track_caller]
fn redirect(
    module: &mut Module<'_>,
    op: OpId,
    memref: Value,
    map: Option<AffineMap>,
    operands: &[Value],
) -> Result<()> {
    let (ctx, old, ty) = (module.context(), access(module.op(op))?, module.value_type(memref));
    let (table, count) = (old.table, map.map_or(operands.len(), |map| map.results(ctx).len()));
    let rank = ty.as_memref(ctx).and_then(|ty| Some(ty.shape()?.len()));
    if rank != Some(count) || !old.accepts(ty) {
        let ty = ty.display(ctx).brief();
        return Err(old.op.error(format_args!("cannot access {ty} with {count} indices")));
    }
    if map.is_some() && table.map.is_none() {
        return Err(old.op.error("has no map for its indices"));
    }
    // Of these steps only the first can be refused, so most ops need no transaction.
    let change = |module: &mut Module<'_>| {
        replace_group(module, op, table.indices, operands)?;
        replace_group(module, op, table.memref, &[memref])?;
        table
            .map
            .zip(map)
            .map_or(Ok(()), |(name, map)| module.set_property(op, ctx.name(name), map.into()))
    };
    match table.adjust {
        Some(adjust) => {
            module.transaction(|module| change(module).and_then(|()| adjust(module, op)))
        }
        None => change(module),
    }
}

/// As [`Module::set_operand_group`], but a group that keeps its length is changed in place.
#[track_caller]
fn replace_group(module: &mut Module<'_>, op: OpId, name: &str, values: &[Value]) -> Result<()> {
    let (target, mut start) = (module.op(op), 0);
    let Some(info) = target.info() else { return module.set_operand_group(op, name, values) };
    for (position, group) in info.def().operands.iter().enumerate() {
        let length = info.values(target, position).len();
        if group.name == name && length == values.len() {
            (start..).zip(values).for_each(|(index, &value)| module.set_operand(op, index, value));
            return Ok(());
        }
        start += length;
    }
    module.set_operand_group(op, name, values)
}
