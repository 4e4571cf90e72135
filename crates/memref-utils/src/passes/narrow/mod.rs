//! Memrefs of 1-, 2- and 4-bit elements, packed into words.
//!
//! The pass first checks that it knows every op that touches such a memref. It then gives each
//! buffer its words, and last rewrites the uses. Views become arithmetic, and go.

mod bits;
mod buffers;
mod carriers;
mod casts;
mod copy;
mod globals;
mod rows;
mod types;
mod words;

use std::rc::Rc;

use ir_attrs::{Error, Result, Type};
use ir_ops::dialects::arith::SelectOp;
use ir_ops::dialects::builtin::UnrealizedConversionCastOp;
use ir_ops::interfaces::{AccessKind, BufferInterface};
use ir_ops::{Module, Op, OpId, Pass, Value};
use rustc_hash::FxHashSet;

use self::casts::Cast;
use self::copy::Overlap;
use self::globals::SharedResources;
use self::types::{Class, Types};
use self::words::{Owner, Packed, Words};
use super::access::Access;
use super::geometry::{Geometries, Geometry};
use super::scope::Scope;
use super::vectors::VectorAccess;
use super::work::Work;
use crate::index::Packing;
use crate::ops::*;

/// Packs memrefs of 1-, 2- and 4-bit integers and floats into memrefs of words, low bits first.
///
/// It covers allocations, globals and their initial values, copies, atomic updates, the arguments
/// and results of functions and calls, and values that `scf`, `cf`, `affine` and `arith.select`
/// carry. Accesses may go through any chain of views, at any offset, and may be the
/// [plain](ir_ops::interfaces::MemoryAccessInterface::plain) loads and stores of any dialect.
/// Kernels, launches and device buffers take part through [`BufferInterface`].
///
/// A vector that is known to start and end at a word becomes an access to words and a bitcast. Any
/// other is shifted into place, and touches only the words that hold its lanes.
///
/// The bytes under a `memref.view` hold its elements packed, and so does a memref of words on the
/// other side of an `unrealized_conversion_cast`. Any other value there describes the packed buffer
/// with the narrow memref's sizes and strides. In a module whose layout is big-endian, a
/// `memref.view` needs words of 8 bits.
///
/// Where a packed memref is passed on, its words take its place. What its type leaves dynamic
/// follows at the end of the list as `index` values: sizes, then the offset, then strides.
///
/// | Before | After, in bytes |
/// |---|---|
/// | `memref<3x5xi4>` | `memref<8xi8>` |
/// | `memref<5xi4, strided<[1], offset: 2>>` | `memref<3xi8, strided<[1], offset: 1>>` |
/// | `memref<?xi4, strided<[1], offset: ?>>` | `memref<?xi8>`, the size, the offset |
///
/// Globals that share a `dense_resource` share its packed form, a new resource.
///
/// A copy between overlapping memrefs keeps the result that MLIR's lowering gives it: as if through
/// a spare buffer if both types are contiguous, and otherwise element by element in row-major order.
///
/// The pass fails at any other op that takes or gives such a memref, and at one that is unranked or
/// not strided and is no view of one that is.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "populateMemRefNarrowTypeEmulationPatterns", alias = "NarrowTypeEmulationConverter")]
pub struct EmulateNarrowTypes {
    word: Type,
    word_bits: u32,
    atomic_stores: bool,
}

impl EmulateNarrowTypes {
    /// Packs into words of this width.
    ///
    /// # Errors
    ///
    /// Unless the width is 8, 16, 32 or 64.
    pub fn new(word_bits: u32) -> Result<Self> {
        if !matches!(word_bits, 8 | 16 | 32 | 64) {
            return Err(Error::invalid(format!(
                "a word has 8, 16, 32 or 64 bits, not {word_bits}"
            )));
        }
        Ok(Self { word: types::signless(word_bits)?, word_bits, ..Self::default() })
    }

    /// Sets whether a store keeps its neighbours even if another thread writes them, as it does by
    /// default. If not, it is a plain load and store of the word.
    #[must_use]
    #[doc(alias = "disableAtomicRMW")]
    pub fn with_atomic_stores(self, atomic_stores: bool) -> Self {
        Self { atomic_stores, ..self }
    }

    fn packing(self, element: Type) -> Result<Packing> {
        Ok(Packing::new(element.bit_width().unwrap_or(0), self.word_bits)?)
    }
}

impl Default for EmulateNarrowTypes {
    /// Bytes, with atomic stores.
    fn default() -> Self {
        Self { word: Type::I8, word_bits: 8, atomic_stores: true }
    }
}

impl Pass for EmulateNarrowTypes {
    fn run(&self, module: &mut Module<'_>) -> Result<()> {
        let mut types = Types::new(module.context(), *self);
        let mut tasks = Task::list(module, &mut types)?;
        let casts = tasks.iter().filter(|(_, task)| matches!(task, Task::Cast(_)));
        if casts::erase_round_trips(module, &Vec::from_iter(casts.map(|&(op, _)| op)))? {
            tasks = Task::list(module, &mut types)?;
        }
        let let_out = FxHashSet::from_iter(tasks.iter().filter_map(|(_, task)| match task {
            Task::Cast(Cast::Descriptor(_, element)) => Some(*element),
            _ => None,
        }));
        if !let_out.is_empty() {
            casts::refuse_lowered_accesses(module, &let_out)?;
        }
        let mut resources = SharedResources::default();
        for (op, _) in tasks.iter().filter(|(_, task)| matches!(task, Task::Global)) {
            resources.count(module.op(*op));
        }
        // Calls and globals tie the functions together.
        let scope = Scope::whole(module);
        let mut packer = Packer {
            resources,
            options: *self,
            work: Work::new(module, &scope),
            types,
            geometries: Geometries::new(Packed(*self)),
        };
        for (op, task) in &mut tasks {
            let old = *op;
            packer.define(op, task).map_err(|error| packer.work.op(old).locate(error))?;
        }
        for (op, task) in tasks {
            packer.rewrite(op, task).map_err(|error| packer.work.op(op).locate(error))?;
        }
        packer.work.finish()
    }
}

/// What an op that touches a narrow memref needs.
enum Task {
    /// The element type comes with this, `Reallocate` and `Copy`, as the memref's own type changes.
    Access(Access, Type),
    Vector(Box<VectorAccess>),
    Allocate,
    ByteView,
    Buffer(BufferInterface, Type),
    Cast(Cast),
    Reallocate(Type),
    Free,
    Copy(Type, Overlap),
    Global,
    GetGlobal,
    View,
    Query,
    /// It passes values on. These are the types that its operands had.
    Carry(Vec<Type>),
    /// The selects that replace it, one for each part of the memref.
    Select(Vec<OpId>),
    /// An op of any kind, in which only blocks that branches reach take narrow memrefs.
    Blocks,
}

impl Task {
    fn of(op: Op<'_>, types: &mut Types<'_>) -> Result<Option<Self>> {
        let mut culprit = None;
        let entry_arguments =
            op.regions().flat_map(|region| op.module().types_of(region.arguments()));
        let own = op.operand_types().chain(op.result_types().iter().copied());
        for ty in own.chain(entry_arguments).chain(carriers::declared_type(op)) {
            if types.class(ty)? != Class::Plain {
                culprit = Some(ty);
                break;
            }
        }
        let Some(culprit) = culprit else {
            let later_blocks =
                op.regions().any(|region| !region.is_empty() && !region.has_one_block());
            return Ok(later_blocks.then_some(Self::Blocks));
        };
        let mut is_narrow =
            |value| matches!(types.class(op.module().value_type(value)), Ok(Class::Narrow));
        let element = culprit.element_type_or_self(op.context());
        let task = match op.info().map_or("", |info| info.name()) {
            AllocOp::NAME | AllocaOp::NAME => Some(Self::Allocate),
            ReallocOp::NAME => Some(Self::Reallocate(element)),
            DeallocOp::NAME => Some(Self::Free),
            CopyOp::NAME => Some(Self::Copy(element, Overlap::of(op))),
            GlobalOp::NAME => Some(Self::Global),
            GetGlobalOp::NAME => Some(Self::GetGlobal),
            DimOp::NAME | RankOp::NAME | ExtractStridedMetadataOp::NAME => Some(Self::Query),
            SubViewOp::NAME
            | ExpandShapeOp::NAME
            | CollapseShapeOp::NAME
            | TransposeOp::NAME
            | CastOp::NAME
            | ReinterpretCastOp::NAME
            | MemorySpaceCastOp::NAME
            | AssumeAlignmentOp::NAME => Some(Self::View),
            ReshapeOp::NAME => (!is_narrow(op.operand(1))).then_some(Self::View),
            DistinctObjectsOp::NAME => Some(Self::View),
            ViewOp::NAME => Some(Self::ByteView),
            UnrealizedConversionCastOp::NAME => Cast::of(op, types, element).map(Self::Cast),
            SelectOp::NAME if is_narrow(op.result(0)) => Some(Self::Select(Vec::new())),
            _ => match Access::of(op) {
                Some(access) => (is_narrow(access.memref) && bits::can_pack(op, access))
                    .then_some(Self::Access(access, element)),
                None => Self::through_interfaces(op, element)?,
            },
        };
        let culprit = culprit.display(op.context()).brief();
        task.map(Some).ok_or_else(|| {
            op.error(format_args!("uses {culprit}, and has no known form for packed elements"))
        })
    }

    fn through_interfaces(op: Op<'_>, element: Type) -> Result<Option<Self>> {
        if carriers::is_carrier(op) {
            return Ok(Some(Self::Carry(op.operand_types().collect())));
        }
        if let Some(&role) = op.interface::<BufferInterface>() {
            return Ok(buffers::can_pack(op, role).then_some(Self::Buffer(role, element)));
        }
        let Some(vector) = VectorAccess::of(op).filter(|vector| {
            vector.element == element
                && vector.access.kind != AccessKind::Hint
                && vector.access.is_replaceable(op)
        }) else {
            return Ok(None);
        };
        match vector.obstacle(op.context()) {
            Some(obstacle) => Err(op.error(format_args!("cannot be packed, as {obstacle}"))),
            None => Ok(Some(Self::Vector(vector))),
        }
    }

    /// The task of each op that has one.
    fn list(module: &Module<'_>, types: &mut Types<'_>) -> Result<Vec<(OpId, Self)>> {
        let mut tasks = Vec::new();
        for op in module.root().walk() {
            let task = Self::of(op, types).map_err(|error| op.locate(error))?;
            tasks.extend(task.map(|task| (op.id(), task)));
        }
        Ok(tasks)
    }
}

struct Packer<'m, 'c> {
    resources: SharedResources,
    options: EmulateNarrowTypes,
    work: Work<'m, 'c>,
    types: Types<'c>,
    geometries: Geometries<Packed>,
}

impl Packer<'_, '_> {
    /// Gives words to the narrow memrefs that `op` defines, views aside. `op` becomes the op that
    /// takes its place, whose narrow operands are still the old ones.
    fn define(&mut self, op: &mut OpId, task: &mut Task) -> Result<()> {
        self.work.before(*op);
        match task {
            Task::Allocate | Task::Reallocate(_) => *op = self.allocate(*op)?,
            Task::ByteView => self.define_byte_view(*op)?,
            Task::Buffer(role, _) => self.define_buffer(*op, *role)?,
            Task::Cast(cast) => self.define_cast(*op, cast)?,
            Task::Global => self.pack_global(*op)?,
            Task::GetGlobal => self.define_results(*op).map(drop)?,
            Task::Carry(_) => *op = self.define_carried(*op)?,
            Task::Select(parts) => *parts = self.define_select(*op)?,
            Task::Blocks => self.define_arguments(*op)?,
            _ => {}
        }
        Ok(())
    }

    fn rewrite(&mut self, op: OpId, task: Task) -> Result<()> {
        match task {
            Task::Access(access, element) => self.access(access, element)?,
            Task::Vector(vector) => self.vector_access(&vector)?,
            Task::Buffer(role, element) => self.use_buffer(op, role, element)?,
            Task::Cast(cast) => self.feed_cast(op, &cast)?,
            Task::Copy(element, overlap) => self.copy(op, element, overlap)?,
            Task::Carry(types) => self.pass_on(op, &types)?,
            Task::Select(parts) => self.select(op, &parts)?,
            Task::Reallocate(element) => self.resize_source(op, element)?,
            Task::Free => {
                let words = self.geometry(self.work.op(op).operand(0))?.buffer.memref;
                self.work.rewriter.set_operand(op, 0, words);
            }
            Task::Query => self.query(op)?,
            Task::View => {
                // `distinct_objects` may also pass on memrefs that are not narrow.
                let view = self.work.op(op);
                for (result, operand) in
                    view.results().to_vec().into_iter().zip(view.operands().to_vec())
                {
                    if self.types.class(self.work.rewriter.value_type(result))? == Class::Plain {
                        self.work.replace_later(result, operand);
                    }
                }
                self.work.erase_later(op);
            }
            Task::Allocate | Task::ByteView | Task::Global | Task::GetGlobal | Task::Blocks => {}
        }
        Ok(())
    }

    fn geometry(&mut self, memref: Value) -> Result<Rc<Geometry<Words>>> {
        let geometry = self.geometries.of(&mut self.work, memref)?;
        geometry.ok_or_else(|| Error::invalid("the layout of a narrow memref is not known"))
    }
}
