//! Regions and blocks, with their labels and the comments that list predecessors.

use ir_attrs::{Attr, Dictionary, Error, Limit};

use super::OpPrinter;
use crate::def::Traits;
use crate::{Block, Op, Region, Value};

/// Which parts of a region its op's syntax shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RegionStyle {
    /// Whether to label the entry block if it has arguments. Off for an op that names them itself.
    pub entry_arguments: bool,
    /// Whether to show the entry block's terminator. Off for an op whose parser adds it. A
    /// terminator that holds anything is shown all the same.
    pub terminators: bool,
    /// Whether to label the entry block if it is empty, to tell it from no block at all.
    pub empty_block: bool,
}

impl RegionStyle {
    /// Shows arguments and terminators.
    pub const DEFAULT: Self = Self { entry_arguments: true, terminators: true, empty_block: false };
    /// For an op that has named the arguments already, such as a function or a loop.
    pub const BODY: Self = Self { entry_arguments: false, ..Self::DEFAULT };
    /// Shows everything, as the generic syntax does.
    pub const GENERIC: Self = Self { empty_block: true, ..Self::DEFAULT };

    /// The same style, with or without the terminator.
    #[must_use]
    pub const fn with_terminators(self, terminators: bool) -> Self {
        Self { terminators, ..self }
    }

    /// The same style, with or without the entry block's arguments.
    #[must_use]
    pub const fn with_entry_arguments(self, entry_arguments: bool) -> Self {
        Self { entry_arguments, ..self }
    }
}

/// Whether leaving out `op` loses nothing that a parser could not put back.
fn is_bare_terminator(op: Op<'_>) -> bool {
    op.has_trait(Traits::TERMINATOR)
        && op.operands().is_empty()
        && op.discardable_attributes() == Dictionary::EMPTY
        && op.regions().all(|region| region.ops().next().is_none())
}

impl OpPrinter<'_> {
    /// Prints a region whose arguments go by the names of `values`, which must all differ.
    #[doc(alias = "shadowRegionArgs")]
    pub fn shadowing_region(&mut self, region: Region<'_>, values: &[Value], style: RegionStyle) {
        for (&argument, value) in region.arguments().iter().zip(values) {
            self.stand_ins.insert(argument, *self.stand_ins.get(value).unwrap_or(value));
        }
        self.region(region, style.with_entry_arguments(false));
        region.arguments().iter().for_each(|argument| _ = self.stand_ins.remove(argument));
    }

    /// Prints a region in its braces.
    #[doc(alias = "printRegion")]
    pub fn region(&mut self, region: Region<'_>, style: RegionStyle) {
        if self.wants_generic {
            return;
        }
        let (region, limits) = (self.module.region(region.id()), self.context().limits());
        if self.place.depth > limits.max_depth {
            let error = Error::limit(Limit::Depth, limits);
            return self.fail(region.parent().into_iter().fold(error, |e, op| op.locate(e)));
        }
        let default_dialect =
            region.parent().and_then(Op::info).map_or("", |i| i.default_dialect());
        let outer = std::mem::replace(&mut self.place.default_dialect, default_dialect);
        self.place.depth += 1;
        self.text("{\n");
        let shows_edges = !region.has_one_block() && !self.is_collecting();
        let edges = if shows_edges { self.edges(region) } else { Vec::new() };
        let mut later_edges = &edges[..];
        for block in region.blocks() {
            let is_labelled = !block.is_entry()
                || (style.entry_arguments && !block.arguments().is_empty())
                || (style.empty_block && block.is_empty());
            if is_labelled {
                self.block_header(block, &mut later_edges);
            }
            let may_elide = !style.terminators && block.is_entry();
            let elided = block.last_op().filter(|&last| may_elide && is_bare_terminator(last));
            self.indent();
            self.lines(block, elided);
            self.dedent();
        }
        self.indentation();
        self.text("}");
        self.place.depth -= 1;
        self.place.default_dialect = outer;
    }

    /// The numbers of the target and the source of each branch in `region`, sorted.
    fn edges(&self, region: Region<'_>) -> Vec<(u32, u32)> {
        let edges = region.blocks().flat_map(|source| {
            let number = |block| self.number_of(block);
            source.successors().iter().map(move |&target| (number(target), number(source.id())))
        });
        let mut edges: Vec<_> = edges.collect();
        edges.sort_unstable();
        edges
    }

    /// Takes the block's own edges, and any earlier ones, from the start of `edges`.
    #[inline(never)]
    fn block_header(&mut self, block: Block<'_>, edges: &mut &[(u32, u32)]) {
        self.indentation();
        self.successor(block.id());
        if !block.arguments().is_empty() {
            self.text("(");
            self.separated(block.arguments(), |p, &a| p.region_argument(a, Dictionary::EMPTY));
            self.text(")");
        }
        self.text(":");
        let number = self.number_of(block.id());
        let mut take_while = |is_taken: &dyn Fn(u32) -> bool| {
            let count = edges.iter().take_while(|&&(target, _)| is_taken(target)).count();
            edges.split_off(..count).unwrap_or_default()
        };
        take_while(&|target| target < number);
        let edges = take_while(&|target| target == number);
        match edges.len() {
            0 if block.is_entry() => {}
            0 => _ = self.text("  // no predecessors"),
            1 => _ = self.text("  // pred: "),
            count => _ = self.text("  // ").integer(count as u64).text(" preds: "),
        }
        self.separated(edges, |p, &(_, source)| {
            p.text("^bb");
            p.integer(source);
        });
        self.text("\n");
    }

    /// Prints `%name: type {attrs}` and, if asked for, the argument's location.
    #[doc(alias = "printRegionArgument")]
    pub fn region_argument(&mut self, argument: Value, attrs: Dictionary) {
        self.operand(argument);
        self.text(": ");
        // MLIR looks for no aliases in these attributes.
        let is_skipped = self.is_collecting() && !attrs.is_empty();
        self.unvisited.extend(is_skipped.then_some(Attr::from(attrs)));
        let attrs = if is_skipped { Dictionary::EMPTY } else { attrs };
        self.type_with_attrs(self.module.value_type(argument), attrs);
        self.argument_location(argument);
    }

    /// Like [`OpPrinter::region_argument`], for an argument whose type its op implies.
    pub fn region_argument_name(&mut self, argument: Value) {
        self.operand(argument);
        self.argument_location(argument);
    }

    fn argument_location(&mut self, argument: Value) {
        if self.options.debug_info {
            let location = self.module.location(self.module.value_loc(argument));
            self.text(" ").location_in_full(location);
        }
    }

    /// Starts a new line at the current indentation.
    #[doc(alias = "printNewline")]
    pub fn newline(&mut self) {
        self.text("\n");
        self.indentation();
    }

    /// Indents the lines that follow by one more level.
    pub fn indent(&mut self) {
        self.place.indent += 2;
    }

    /// Undoes [`OpPrinter::indent`].
    pub fn dedent(&mut self) {
        self.place.indent = self.place.indent.saturating_sub(2);
    }

    #[inline]
    pub(super) fn indentation(&mut self) {
        self.printer.spaces(self.place.indent);
    }
}
