//! Ops, blocks and regions, with gaps for the numbers that the whole file shares. So runs of
//! functions can be drafted on any thread, and the file is the same.

use ir_attrs::{Attr, Dictionary, Error, Limit, Location, Name, Position, Result, Type};
use ir_ops::assemble::{SourcePlaces, WalkOrder, unknown_name};
use ir_ops::def::Traits;
use ir_ops::parallel::{self, BufferPool};
use ir_ops::{Block, Loc, Module, Op, Region, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::ops::OpWriter;
use crate::format::{Put, has, since};

/// A draft with this many gaps is filled in, while the processor's cache still holds it.
const MOST_GAPS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum NameKey {
    /// The address of its `OpInfo`.
    Known(usize),
    Unknown(Name),
}

/// An op's name, properties and attributes.
pub(super) type HeadKey = (NameKey, Option<Attr>, Dictionary);

#[derive(Clone, Copy)]
pub(super) enum Origin {
    Place(Name, Position),
    Location(Location),
}

#[derive(Clone, Copy)]
pub(super) enum Gap {
    /// All that comes before an op's results. `head` is a position in [`Draft::heads`].
    Op {
        head: u32,
        mask: u8,
        origin: Origin,
    },
    Type(Type),
    /// The type of an argument, with the flag that says whether a location follows.
    FlaggedType(Type, bool),
    Origin(Origin),
    SectionStart,
    SectionEnd,
}

#[derive(Default)]
pub(super) struct Draft<'m> {
    pub bytes: Vec<u8>,
    /// Each with the place in `bytes` that it comes before.
    pub gaps: Vec<(usize, Gap)>,
    /// In the order of their first use, each with the op that has it there.
    pub heads: Vec<(HeadKey, Op<'m>)>,
}

pub(super) struct Drafter<'w, 'a, 'm> {
    module: &'m Module<'m>,
    version: u32,
    threads: usize,
    /// What fills in the drafts. Only the one drafter that may start threads has it.
    writer: Option<&'w mut OpWriter<'a, 'm>>,
    draft: Draft<'m>,
    heads: FxHashMap<HeadKey, u32>,
    /// The values of the open regions, and the place of each value there.
    visible: Vec<Value>,
    value_places: Vec<u32>,
    /// The position of each block in its region.
    block_places: Vec<u32>,
    order: WalkOrder,
    source: SourcePlaces,
}

impl<'w, 'a, 'm> Drafter<'w, 'a, 'm> {
    fn new(module: &'m Module<'m>, version: u32) -> Self {
        Self {
            module,
            version,
            threads: 1,
            writer: None,
            draft: Draft::default(),
            heads: FxHashMap::default(),
            visible: Vec::new(),
            value_places: vec![0; module.value_index_bound()],
            block_places: vec![0; module.block_index_bound()],
            order: WalkOrder::new(module),
            source: SourcePlaces::default(),
        }
    }

    /// Gives `writer` the root of `module`, and all inside it.
    pub fn write_root(
        module: &'m Module<'m>,
        writer: &'w mut OpWriter<'a, 'm>,
        threads: usize,
    ) -> Result<()> {
        let version = writer.version;
        let mut drafter = Self { threads, writer: Some(writer), ..Self::new(module, version) };
        drafter.draft.bytes.put_flagged(1, false);
        let outcome = drafter.op(module.root(), 0, 0);
        // A fault in what was drafted comes earlier in the file.
        drafter.hand_over().and(outcome)
    }

    fn hand_over(&mut self) -> Result<()> {
        let Some(writer) = &mut self.writer else { return Ok(()) };
        self.heads.clear();
        writer.fill_in(&mut self.draft)
    }

    #[inline]
    fn gap(&mut self, gap: Gap) {
        self.draft.gaps.push((self.draft.bytes.len(), gap));
    }

    /// The numbers of values start at `base` in `visible`.
    fn op(&mut self, op: Op<'m>, base: usize, depth: u32) -> Result<()> {
        if self.draft.gaps.len() >= MOST_GAPS {
            self.hand_over()?;
        }
        self.op_without_regions(op, base)?;
        if op.region_count() == 0 {
            return Ok(());
        }
        let limits = op.context().limits();
        if depth > limits.max_depth {
            return Err(op.locate(Error::limit(Limit::Depth, limits)));
        }
        let is_isolated = depth == 0 || op.has_trait(Traits::ISOLATED_FROM_ABOVE);
        self.draft.bytes.put_flagged(op.region_count(), is_isolated);
        if !is_isolated {
            return op.regions().try_for_each(|region| self.region(region, base, depth + 1));
        }
        let (base, is_section) = (self.visible.len(), self.version >= since::NESTED_SECTIONS);
        self.order.add(op);
        is_section.then(|| self.gap(Gap::SectionStart));
        op.regions().try_for_each(|region| self.region(region, base, depth + 1))?;
        is_section.then(|| self.gap(Gap::SectionEnd));
        Ok(())
    }

    fn region(&mut self, region: Region<'m>, base: usize, depth: u32) -> Result<()> {
        let (start, mut op_counts) = (self.visible.len(), SmallVec::<[usize; 4]>::new());
        for block in region.blocks() {
            self.block_places[block.id().index()] = op_counts.len() as u32;
            self.visible.extend_from_slice(block.arguments());
            let mut add = |op: &Op<'_>| op.results().iter().for_each(|&it| self.visible.push(it));
            op_counts.push(block.ops().inspect(&mut add).count());
        }
        for (place, value) in self.visible.iter().enumerate().skip(start) {
            self.value_places[value.index()] = place as u32;
        }
        self.draft.bytes.put_size(op_counts.len());
        if !op_counts.is_empty() {
            self.draft.bytes.put_size(self.visible.len() - start);
        }
        for (block, op_count) in region.blocks().zip(op_counts) {
            self.draft.bytes.put_flagged(op_count, !block.arguments().is_empty());
            self.arguments(block);
            if self.threads < 2 || !self.ops_on_threads(block, depth)? {
                block.ops().try_for_each(|op| self.op(op, base, depth))?;
            }
        }
        self.visible.truncate(start);
        Ok(())
    }

    /// Writes the ops of `block` on several threads, if that pays. Tells whether it did.
    #[inline(never)]
    fn ops_on_threads(&mut self, block: Block<'m>, depth: u32) -> Result<bool> {
        let Self { module, version, threads, .. } = *self;
        let ends = block.first_op().zip(block.last_op());
        let pays =
            ends.is_some_and(|(first, last)| parallel::is_worthwhile(&[first, last], threads));
        if !pays || !block.ops().all(parallel::stands_alone) {
            return Ok(false);
        }
        self.hand_over()?;
        let Some(writer) = &mut self.writer else { return Ok(false) };
        let (ops, pool) = (Vec::from_iter(block.ops()), BufferPool::default());
        let draft = |drafter: &mut Self, batch: &[Op<'m>]| {
            drafter.heads.clear();
            drafter.visible.clear();
            let outcome = batch.iter().try_for_each(|&op| drafter.op(op, 0, depth));
            (std::mem::replace(&mut drafter.draft, pool.take().unwrap_or_default()), outcome)
        };
        let fill_in = |(mut draft, outcome): (Draft<'m>, Result<()>)| {
            cov_mark::hit!(bytecode_drafted_on_threads);
            writer.fill_in(&mut draft).and(outcome).map(|()| pool.put_back(draft))
        };
        let (start, batches) = (|| Self::new(module, version), parallel::batches(&ops));
        parallel::in_order(module.context(), &batches, threads, start, draft, fill_in)
            .map(|()| true)
    }

    #[inline(never)]
    fn arguments(&mut self, block: Block<'m>) {
        let arguments = block.arguments();
        if arguments.is_empty() {
            return;
        }
        self.draft.bytes.put_size(arguments.len());
        for &argument in arguments {
            let (ty, loc) = (self.module.value_type(argument), self.module.value_loc(argument));
            let is_known = loc != Loc::UNKNOWN && loc.explicit() != Some(Location::UNKNOWN);
            let is_optional = self.version >= since::OPTIONAL_ARGUMENT_LOCATIONS;
            self.gap(if is_optional { Gap::FlaggedType(ty, is_known) } else { Gap::Type(ty) });
            if is_known || !is_optional {
                let origin = self.origin(loc);
                self.gap(Gap::Origin(origin));
            }
        }
        if self.version >= since::USE_ORDERS {
            let mask = self.draft.bytes.len();
            self.draft.bytes.push(0);
            self.draft.bytes[mask] = self.use_orders(arguments);
        }
    }

    #[inline]
    fn origin(&mut self, loc: Loc) -> Origin {
        match self.source.of(self.module, loc) {
            Some((file, place)) => Origin::Place(file, place),
            None => Origin::Location(loc.explicit().unwrap_or_default()),
        }
    }

    #[inline]
    fn head(&mut self, op: Op<'m>) -> u32 {
        let name = match op.info() {
            Some(info) => NameKey::Known(std::ptr::from_ref(info).addr()),
            None => {
                NameKey::Unknown(unknown_name(op).unwrap_or_else(|| op.context().name(op.name())))
            }
        };
        let key = (name, op.raw_properties(), op.discardable_attributes());
        *self.heads.entry(key).or_insert_with(|| {
            self.draft.heads.push((key, op));
            self.draft.heads.len() as u32 - 1
        })
    }

    #[inline(never)]
    fn op_without_regions(&mut self, op: Op<'m>, base: usize) -> Result<()> {
        let (results, operands, successors) = (op.results(), op.operands(), op.successors());
        let bit = |count: usize, bit: u8| if count > 0 { bit } else { 0 };
        let mask = bit(results.len(), has::RESULTS)
            | bit(operands.len(), has::OPERANDS)
            | bit(successors.len(), has::SUCCESSORS)
            | bit(op.region_count(), has::REGIONS);
        let (head, origin, own_gap) = (self.head(op), self.origin(op.loc()), self.draft.gaps.len());
        self.gap(Gap::Op { head, mask, origin });

        self.count(results.len());
        op.result_types().iter().for_each(|&ty| self.gap(Gap::Type(ty)));
        self.count(operands.len());
        for operand in operands {
            let place = self.value_places[operand.index()] as usize;
            if place < base || self.visible.get(place) != Some(operand) {
                return Err(op.error("uses a value that is not visible to it"));
            }
            self.draft.bytes.put_size(place - base);
        }
        self.count(successors.len());
        for &successor in successors {
            let region = self.module.block(successor).region().map(Region::id);
            if region.is_none() || region != op.parent_region().map(Region::id) {
                return Err(op.error("branches to a block of another region"));
            }
            self.draft.bytes.put_varint(self.block_places[successor.index()].into());
        }
        if self.version >= since::USE_ORDERS && self.use_orders(results) != 0 {
            let mask = mask | has::USE_ORDERS;
            self.draft.gaps[own_gap].1 = Gap::Op { head, mask, origin };
        }
        Ok(())
    }

    /// An op's mask stands for a count of 0.
    #[inline]
    fn count(&mut self, count: usize) {
        if count > 0 {
            self.draft.bytes.put_size(count);
        }
    }

    /// Writes the orders that a reader would not arrive at, and gives the bit for them or 0.
    #[inline]
    fn use_orders(&mut self, values: &[Value]) -> u8 {
        let is_usual =
            |value: Value| self.order.uses(self.module, value).is_sorted_by(|a, b| a > b);
        if values.iter().all(|&value| is_usual(value)) {
            return 0;
        }
        let unusual = Vec::from_iter(values.iter().enumerate().filter(|it| !is_usual(*it.1)));
        if values.len() > 1 {
            self.draft.bytes.put_size(unusual.len());
        }
        for (position, &value) in unusual {
            if values.len() > 1 {
                self.draft.bytes.put_size(position);
            }
            let mut uses = Vec::from_iter(self.order.uses(self.module, value).enumerate());
            uses.sort_by_key(|&(_, in_file)| std::cmp::Reverse(in_file));
            // MLIR reads the shorter form, of pairs, as the inverse of what it writes.
            self.draft.bytes.put_flagged(uses.len(), false);
            uses.iter().for_each(|&(place, _)| self.draft.bytes.put_size(place));
        }
        has::USE_ORDERS
    }
}
