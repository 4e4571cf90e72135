//! The verifier's walk, over a stack of its own.

use ir_attrs::{Dictionary, Error, Result};
use rustc_hash::FxHashSet;

use super::unrecognized::Novelties;
use super::{Warning, rules};
use crate::def::{DialectDef, OpInfo, SignatureMemo, Traits};
use crate::ir::OpName;
use crate::{Block, DominatorTree, Op, Region, Value, parallel};

/// Verifies `root` and all inside it.
pub(super) fn verify(root: Op<'_>, threads: usize) -> Result<Vec<Warning>> {
    let mut verifier = Verifier { threads, ..Verifier::default() };
    verifier.run(root)?;
    let mut carriers = verifier.carriers;
    carriers.sort_by_key(|(dialect, _)| dialect.name);
    // A dialect that is registered in parts may have a hook in each.
    while let Some(&(part, _)) = carriers.first() {
        let of_part = carriers.extract_if(.., |(other, _)| std::ptr::eq(*other, part));
        let mut ops: Vec<Op<'_>> = of_part.map(|(_, op)| op).collect();
        ops.dedup();
        part.verify_carriers.map_or(Ok(()), |verify| verify(&ops))?;
    }
    verifier.warnings.extend(verifier.novelties.into_warnings());
    Ok(verifier.warnings)
}

/// An operation whose regions are being walked.
struct Frame<'m> {
    op: Op<'m>,
    /// Where the walk is. `None` once all regions are done.
    place: Option<Place<'m>>,
    /// The frame of the nearest isolated op, beyond which no value is visible.
    unit: usize,
    /// Where this op's children start in `Verifier::isolated`, and how many are done.
    isolated: (usize, usize),
    /// Where the ops inside this one start in `Verifier::symbol_users`.
    symbol_users: usize,
    /// In a unit's frame, the first bad use. It is reported only if all else in the unit holds.
    bad_use: Option<Error>,
}

struct Place<'m> {
    region: Region<'m>,
    block: Block<'m>,
    /// The op to look at next.
    next: Option<Op<'m>>,
    /// Present if the region has several blocks.
    dominators: Option<Box<DominatorTree>>,
    /// In a graph region, a use may come before its definition.
    is_graph: bool,
    is_reachable: bool,
}

#[derive(Default)]
struct Verifier<'m> {
    threads: usize,
    frames: Vec<Frame<'m>>,
    isolated: Vec<Op<'m>>,
    /// Ops that refer to symbols. They are checked when their table is known to be sound.
    symbol_users: Vec<Op<'m>>,
    /// Ops with an attribute of a dialect that checks such ops together.
    carriers: Vec<(&'m DialectDef, Op<'m>)>,
    warnings: Vec<Warning>,
    /// Dictionaries of which no dialect checks an entry.
    plain_attributes: FxHashSet<Dictionary>,
    novelties: Novelties,
    signatures: SignatureMemo,
}

impl<'m> Verifier<'m> {
    fn run(&mut self, root: Op<'m>) -> Result<()> {
        self.enter(root, true)?;
        while let Some(frame) = self.frames.last_mut() {
            let owner = frame.op;
            let Some(place) = &mut frame.place else {
                self.finish_frame()?;
                continue;
            };
            if let Some(first) = place.next {
                self.go_on_from(first)?;
                continue;
            }
            rules::block_end(owner, place.region, place.block)?;
            match place.block.next() {
                Some(block) => {
                    let dominators = place.dominators.as_ref();
                    place.is_reachable = dominators.is_none_or(|d| d.is_reachable(block.id()));
                    (place.block, place.next) = (block, block.first_op());
                }
                None => frame.place = Place::first(owner, place.region.index() + 1),
            }
        }
        Ok(())
    }

    /// Checks the ops of the top frame's block from `op` on, and stops inside one that has regions.
    #[inline]
    fn go_on_from(&mut self, mut op: Op<'m>) -> Result<()> {
        loop {
            let next = op.next();
            if next.is_some() && !op.successors().is_empty() {
                return Err(op.error("has successors, and so must end its block"));
            }
            self.check_uses(op);
            if op.region_count() == 0 {
                self.check_alone(op)?;
                self.exit(op, self.symbol_users.len())?;
            } else if op.has_trait(Traits::ISOLATED_FROM_ABOVE) {
                self.isolated.push(op);
            } else {
                self.resume_at(next);
                return self.enter(op, false);
            }
            let Some(next) = next else { break };
            op = next;
        }
        self.resume_at(None);
        Ok(())
    }

    #[inline]
    fn resume_at(&mut self, next: Option<Op<'m>>) {
        if let Some(Frame { place: Some(place), .. }) = self.frames.last_mut() {
            place.next = next;
        }
    }

    /// Checks what needs nothing from an op's regions.
    #[inline(always)]
    fn check_alone(&mut self, op: Op<'m>) -> Result<()> {
        if op.discardable_attributes() != Dictionary::EMPTY {
            self.check_dialect_attributes(op)?;
        }
        if let Some(info) = op.info() {
            info.verify(op, &mut self.signatures).map_err(|error| op.locate(error))?;
            rules::op_structure(op, info.traits())?;
            if info.has_symbol_uses() {
                self.symbol_users.push(op);
            }
        }
        Ok(())
    }

    /// Checks what comes before an op's regions. With none, checks the rest too.
    fn enter(&mut self, op: Op<'m>, is_unit: bool) -> Result<()> {
        self.check_alone(op)?;
        if op.region_count() == 0 {
            return self.exit(op, self.symbol_users.len());
        }
        op.regions().try_for_each(|region| rules::region(op, region))?;
        let inherited = self.frames.last().filter(|_| !is_unit).map(|frame| frame.unit);
        self.frames.push(Frame {
            op,
            place: Place::first(op, 0),
            unit: inherited.unwrap_or(self.frames.len()),
            isolated: (self.isolated.len(), 0),
            symbol_users: self.symbol_users.len(),
            bad_use: None,
        });
        Ok(())
    }

    /// Enters the top frame's next isolated child or, with none left, leaves the frame.
    fn finish_frame(&mut self) -> Result<()> {
        let Some(frame) = self.frames.last_mut() else { return Ok(()) };
        let (start, done) = frame.isolated;
        let children = &self.isolated[start..];
        if done == 0 && parallel::is_worthwhile(children, self.threads) {
            frame.isolated.1 = children.len();
            return self.verify_on_threads(start);
        }
        if let Some(&child) = children.get(done) {
            frame.isolated.1 += 1;
            return self.enter(child, true);
        }
        let (op, symbol_users, bad_use) = (frame.op, frame.symbol_users, frame.bad_use.take());
        self.frames.pop();
        self.isolated.truncate(start);
        self.exit(op, symbol_users)?;
        bad_use.map_or(Ok(()), Err)
    }

    fn verify_on_threads(&mut self, start: usize) -> Result<()> {
        cov_mark::hit!(verified_on_threads);
        let module = self.isolated[start].module();
        let verify_batch = |verifier: &mut Verifier<'m>, batch: &[Op<'m>]| {
            if batch.is_empty() {
                module.index_symbols();
            }
            let outcome = batch.iter().try_for_each(|&op| verifier.run(op));
            let done = std::mem::take(verifier);
            (verifier.plain_attributes, verifier.signatures) =
                (done.plain_attributes, done.signatures);
            outcome.map(|()| (done.symbol_users, done.carriers, done.warnings, done.novelties))
        };
        let collect = |outcome: Result<(Vec<_>, Vec<_>, Vec<_>, Novelties)>| {
            let (symbol_users, carriers, warnings, novelties) = outcome?;
            self.carriers.extend(carriers);
            self.novelties.absorb(novelties);
            self.symbol_users.extend(symbol_users);
            self.warnings.extend(warnings);
            Ok(())
        };
        // The empty batch gets the symbols ready for the check of the table around these ops.
        let batches = [vec![&[][..]], parallel::batches(&self.isolated[start..])].concat();
        let ctx = module.context();
        parallel::in_order(ctx, &batches, self.threads, Verifier::default, verify_batch, collect)
    }

    /// Checks what comes after an op's regions.
    #[inline(always)]
    fn exit(&mut self, op: Op<'m>, symbol_users: usize) -> Result<()> {
        let is_done =
            |it: &OpInfo| !it.has_late_checks() && !it.traits().contains(Traits::SYMBOL_TABLE);
        if op.info().is_some_and(is_done) { Ok(()) } else { self.check_late(op, symbol_users) }
    }

    fn check_late(&mut self, op: Op<'m>, symbol_users: usize) -> Result<()> {
        let info = match op.op_name() {
            OpName::Known(info) => info,
            OpName::Unknown(name) => {
                self.novelties.note(op, name);
                return Ok(());
            }
        };
        if info.traits().contains(Traits::SYMBOL_TABLE) {
            rules::symbol_table(op)?;
            rules::symbol_uses(&self.symbol_users[symbol_users..], self.threads)?;
            self.symbol_users.truncate(symbol_users);
        }
        info.verify_regions(op).map_err(|error| op.locate(error))?;
        info.warn(op, &mut self.warnings);
        Ok(())
    }

    fn check_dialect_attributes(&mut self, op: Op<'m>) -> Result<()> {
        if self.plain_attributes.contains(&op.discardable_attributes()) {
            return Ok(());
        }
        let (ctx, mut is_plain) = (op.context(), true);
        for entry in op.discardable_attributes().entries(ctx) {
            for dialect in rules::definitions_of(ctx, entry.name.as_bytes(ctx)) {
                is_plain &= dialect.verify_carriers.is_none() && dialect.verify_attribute.is_none();
                if dialect.verify_carriers.is_some() {
                    self.carriers.push((dialect, op));
                }
                if let Some(verify) = dialect.verify_attribute
                    && !ctx.holds_unknown_name(entry.value)
                {
                    verify(op, entry.name, entry.value).map_err(|error| op.locate(error))?;
                }
            }
        }
        // The set saves time on dictionaries that recur, and those turn up early.
        if is_plain && self.plain_attributes.len() < 1024 {
            self.plain_attributes.insert(op.discardable_attributes());
        }
        Ok(())
    }

    /// Notes the first operand of `op` that is not available where `op` stands.
    #[inline]
    fn check_uses(&mut self, op: Op<'m>) {
        let Some(Frame { unit, place: Some(place), .. }) = self.frames.last() else { return };
        let (unit, is_graph) = (*unit, place.is_graph);
        for (index, &value) in op.operands().iter().enumerate() {
            // Most operands are made earlier in the block of the op, or of one around it.
            let outer = self.frames[unit + 1..].iter().rev().map(|frame| frame.op);
            if op.follows_definition_of(value, is_graph, outer) {
                continue;
            }
            if let Some(fault) = use_fault(&self.frames[unit..], op, value) {
                self.frames[unit].bad_use.get_or_insert_with(|| {
                    let error = op.error(format_args!("takes as operand {index} a value {fault}"));
                    error.with_note(op.module().value_note(value, "the value is defined here"))
                });
            }
        }
    }
}

impl<'m> Place<'m> {
    /// The start of the first region of `owner`, from `index` on, that has a block.
    fn first(owner: Op<'m>, index: usize) -> Option<Self> {
        let mut regions = (index..owner.region_count()).map(|index| owner.region(index));
        let (region, block) = regions.find_map(|region| Some((region, region.entry()?)))?;
        let is_single = region.has_one_block();
        Some(Self {
            region,
            block,
            next: block.first_op(),
            dominators: (!is_single).then(|| Box::new(DominatorTree::new(region))),
            is_graph: is_single && owner.might_have_trait(Traits::GRAPH_REGIONS),
            is_reachable: true,
        })
    }
}

/// Why `user`, which stands in the last of `frames`, may not use `value`.
#[inline(never)]
fn use_fault<'m>(frames: &[Frame<'m>], user: Op<'m>, value: Value) -> Option<&'static str> {
    const NOT_DOMINATED: &str = "whose definition does not dominate this use";
    let module = user.module();
    let definer = module.defining_op(value);
    let block = definer.map_or_else(|| module.value_block(value), Op::block);
    let Some((block, region)) = block.and_then(|block| Some((block, block.region()?))) else {
        return Some("that is defined nowhere in the module");
    };
    let is_reachable = frames.last()?.place.as_ref()?.is_reachable;
    // The op that holds the use, among those of the frame's block.
    let mut holder = user;
    for frame in frames.iter().rev() {
        if let Some(place) = frame.place.as_ref().filter(|place| place.region == region) {
            let dominates = match &place.dominators {
                Some(tree) if block != place.block => tree.dominates(block.id(), place.block.id()),
                _ => place.is_graph || definer.is_none_or(|definer| definer.is_before(holder)),
            };
            return (is_reachable && !dominates).then_some(NOT_DOMINATED);
        }
        holder = frame.op;
    }
    if region.parent().is_some_and(|owner| holder.contains(owner)) {
        return is_reachable.then_some(NOT_DOMINATED);
    }
    Some("from outside the isolated operation around it")
}
