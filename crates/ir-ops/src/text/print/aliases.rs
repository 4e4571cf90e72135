//! The pass that meets types and attributes in MLIR's order, which decides their aliases' numbers.
//!
//! For custom syntax that is the order of the text, so the print hooks are run with their output
//! dropped. For the generic syntax it is regions, then types, then attributes by name.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};

use ir_attrs::{Aliases, NamedAttr, Printer};
use smallvec::SmallVec;

use super::names::Names;
use super::{OpPrinter, PrintOptions};
use crate::ir::Id;
use crate::{Module, Op, parallel};

/// The dialects that `mlir-opt` registers, sorted. It looks for aliases in the properties of the ops that
/// it knows, and not in those of others.
#[rustfmt::skip]
const MLIR_DIALECTS: &[&str] = &[
    "acc", "affine", "amdgpu", "amx", "arith", "arm_neon", "arm_sme", "arm_sve", "async",
    "bufferization", "builtin", "cf", "complex", "dlti", "emitc", "func", "gpu", "index", "irdl",
    "linalg", "llvm", "math", "memref", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl",
    "pdl_interp", "ptr", "quant", "rocdl", "scf", "shape", "shard", "smt", "sparse_tensor",
    "spirv", "tensor", "tosa", "transform", "ub", "vector", "wasmssa", "x86vector", "xegpu",
    "xevm",
];

/// By slot, whether an op or one inside it mentions something to collect. `None` if no op does.
/// Also runs `other`, which shares the work with the search if `on_two_threads`.
pub(super) fn marks<T>(
    module: &Module<'_>,
    on_two_threads: bool,
    other: impl FnOnce() -> T,
) -> (Option<Vec<bool>>, T) {
    /// Each thread takes the next run of this many ops.
    const RUN: usize = 4096;
    let (count, next) = (module.op_slot_bound(), AtomicUsize::new(0));
    let wanted = |entity| module.context().needs_collecting(entity);
    let by_attributes = || {
        let starts = std::iter::repeat_with(|| next.fetch_add(RUN, Ordering::Relaxed));
        let runs = starts.take_while(|&start| start < count).map(|it| it..count.min(it + RUN));
        runs.flat_map(|slots| module.ops_with_attributes(slots, wanted))
    };
    let (theirs, (other, ours)) = parallel::join(
        on_two_threads,
        || mark(count, module.ops_with_type(wanted).chain(by_attributes())),
        || (other(), mark(count, by_attributes())),
    );
    let either =
        |all: Vec<bool>, more: Vec<bool>| all.iter().zip(more).map(|(a, b)| a | b).collect();
    (theirs.into_iter().chain(ours).reduce(either), other)
}

/// Marks `ops` and those around them.
fn mark<'m>(count: usize, ops: impl Iterator<Item = Op<'m>>) -> Option<Vec<bool>> {
    let mut marks = None;
    ops.for_each(|op| {
        let (marks, mut next) = (marks.get_or_insert_with(|| vec![false; count]), Some(op));
        while let Some(op) = next.filter(|op| !marks[op.id().slot()]) {
            marks[op.id().slot()] = true;
            next = op.parent();
        }
    });
    marks
}

/// `marks` are the ops that mention something to collect. Also tells whether the text may be put
/// together from that of several printers.
pub(super) fn collect(
    module: &Module<'_>,
    names: &Names,
    marks: Option<Vec<bool>>,
    options: &PrintOptions,
) -> (Aliases, bool) {
    let ctx = module.context();
    if marks.is_none() && !options.debug_info {
        return (Aliases::default(), true);
    }
    let mut p = OpPrinter::new(Printer::collecting(ctx), module, names, options);
    p.has_aliases = marks.as_deref().unwrap_or_default();
    p.may_collect_on_threads = true;
    p.collect_op(module.root());
    let mut others = Printer::collecting(ctx);
    for &properties in &p.unvisited {
        others.attr(properties);
    }
    let aliases = p.printer.into_aliases();
    let is_ordered = aliases.needs_one_printer() || others.into_aliases().needs_one_printer();
    (aliases, !is_ordered)
}

impl<'a> OpPrinter<'a> {
    /// Collects from the ops from `first` up to `end` on several threads, if that pays. Tells
    /// whether it did.
    #[inline(never)]
    pub(super) fn collect_on_threads(&mut self, first: Op<'a>, end: Option<Op<'a>>) -> bool {
        let Some(ops) = self.long_run(first, end) else { return false };
        let Self { module, names, options, place, has_aliases, .. } = *self;
        let ctx = module.context();
        let collect_batch = |(): &mut (), batch: &[Op<'a>]| {
            let fresh = Self::new(Printer::collecting(ctx), module, names, options);
            let mut p = Self { place, has_aliases, ..fresh };
            batch.iter().for_each(|&op| p.collect_op(op));
            (p.printer, p.unvisited)
        };
        let merge = |(printer, unvisited)| {
            self.printer.collect_from(printer);
            self.unvisited.extend::<Vec<_>>(unvisited);
            cov_mark::hit!(collected_on_threads);
            Ok::<(), Infallible>(())
        };
        let batches = parallel::batches(&ops);
        parallel::in_order(ctx, &batches, options.threads, || (), collect_batch, merge).is_ok()
    }

    #[inline]
    pub(super) fn collect_op(&mut self, op: Op<'a>) {
        if self.options.debug_info {
            let location = self.module.location(op.loc());
            self.trailing_location(location);
        }
        let has_locations = self.options.debug_info && op.region_count() > 0;
        if !has_locations && self.has_aliases.get(op.id().slot()) != Some(&true) {
            return;
        }
        let start = self.length();
        if !self.custom_syntax_of(op).is_some_and(|info| self.custom_op(info, op)) {
            self.generic_op(op);
        }
        self.rewind(start);
    }

    #[inline(never)]
    pub(super) fn collect_generic(&mut self, op: Op<'_>) {
        let ctx = op.context();
        for ty in op.operand_types().chain(op.result_types().iter().copied()) {
            if ctx.needs_collecting(ty) {
                self.ty(ty);
            }
        }
        let mut entries =
            SmallVec::<[NamedAttr; 8]>::from_slice(op.discardable_attributes().entries(ctx));
        let properties = op.raw_properties().filter(|&all| ctx.needs_collecting(all));
        if properties.is_some() && !op.properties().is_empty() && is_known_to_mlir(op) {
            entries.extend_from_slice(op.properties().entries(ctx));
            entries.sort_by_key(|entry| entry.name.as_bytes(ctx));
        } else {
            self.unvisited.extend(properties);
        }
        for entry in entries {
            self.attr(entry.value);
        }
    }
}

fn is_known_to_mlir(op: Op<'_>) -> bool {
    op.info().is_some() || MLIR_DIALECTS.binary_search(&op.dialect()).is_ok()
}
