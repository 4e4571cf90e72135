//! One operation: its results, its name, and the generic syntax.

use ir_attrs::Error;

use super::{OpPrinter, RegionStyle};
use crate::def::OpInfo;
use crate::ir::OpName;
use crate::{Block, Op};

impl<'a> OpPrinter<'a> {
    /// Prints a line for each op of `block`, stopping before `end`.
    pub(super) fn lines(&mut self, block: Block<'a>, end: Option<Op<'a>>) {
        let ops = block.ops().take_while(|&op| Some(op) != end);
        if self.is_collecting() {
            let first = block.first_op().filter(|_| self.may_collect_on_threads);
            if !first.is_some_and(|first| self.collect_on_threads(first, end)) {
                ops.for_each(|op| self.collect_op(op));
            }
            return;
        }
        if block.first_op().is_some_and(|first| self.lines_on_threads(first, end)) {
            return;
        }
        for op in ops {
            self.line(op);
            if !self.flush_if_full() {
                return;
            }
        }
    }

    #[inline]
    pub(super) fn line(&mut self, op: Op<'a>) {
        self.indentation();
        self.operation(op);
        self.text("\n");
    }

    pub(super) fn operation(&mut self, op: Op<'a>) {
        self.result_names(op.results());
        self.with_local_names(op, |p| {
            if !p.custom_syntax_of(op).is_some_and(|info| p.custom_op(info, op)) {
                p.generic_text(op);
            }
        });
        if self.options.debug_info {
            let location = self.module.location(op.loc());
            self.text(" ").trailing_location(location);
        }
    }

    #[inline]
    pub(super) fn custom_syntax_of(&self, op: Op<'a>) -> Option<&'a OpInfo> {
        op.info().filter(|info| !self.options.generic && info.has_custom_syntax())
    }

    /// Tells whether the op could be shown in its custom syntax. If not, nothing is printed.
    #[inline]
    pub(super) fn custom_op(&mut self, info: &OpInfo, op: Op<'a>) -> bool {
        let (start, place) = (self.length(), self.place);
        self.text(shortest_name(info.name(), place.default_dialect));
        info.print(self, op);
        if !std::mem::take(&mut self.wants_generic) {
            return true;
        }
        self.place = place;
        if !self.rewind(start) {
            self.fail(too_late(op));
        }
        false
    }

    /// Prints `op`, which lies in the op being printed, with neither its results nor its location.
    #[doc(alias = "printCustomOrGenericOp")]
    pub fn inline_op(&mut self, op: Op<'_>) {
        let op = self.module.op(op.id());
        if self.is_collecting() {
            self.collect_op(op);
        } else if !self.custom_syntax_of(op).is_some_and(|info| self.custom_op(info, op)) {
            self.generic_op(op);
        }
    }

    /// Prints `op` in the generic syntax, with neither its results nor its location.
    #[doc(alias = "printGenericOp")]
    pub fn generic_op(&mut self, op: Op<'_>) {
        self.with_local_names(op, |p| p.generic_text(op));
    }

    fn generic_text(&mut self, op: Op<'_>) {
        if self.is_collecting() {
            op.regions().for_each(|region| self.region(region, RegionStyle::GENERIC));
            return self.collect_generic(op);
        }
        match op.op_name() {
            OpName::Known(info) => self.text("\"").text(info.name()).text("\"("),
            OpName::Unknown(name) => self.string(name.as_bytes(op.context())).text("("),
        };
        self.operands(op.operands());
        self.text(")");
        if !op.successors().is_empty() {
            self.text("[");
            self.separated(op.successors(), |p, &block| p.successor(block));
            self.text("]");
        }
        if let Some(properties) = op.raw_properties() {
            self.text(" <").attr(properties).text(">");
        }
        if op.region_count() > 0 {
            self.text(" (");
            self.separated(op.regions(), |p, region| p.region(region, RegionStyle::GENERIC));
            self.text(")");
        }
        self.discardable_attr_dict(op);
        self.text(" : ");
        self.functional_type(op.operand_types(), op.result_types().iter().copied());
    }
}

/// `name` without its dialect, if that is the default one and no other dot would mislead.
#[inline]
fn shortest_name<'n>(name: &'n str, default_dialect: &str) -> &'n str {
    match name.split_at_checked(default_dialect.len()) {
        Some((dialect, rest)) if rest.starts_with('.') && dialect == default_dialect => {
            Some(&rest[1..]).filter(|short| !short.contains('.')).unwrap_or(name)
        }
        _ => name,
    }
}

#[cold]
fn too_late(op: Op<'_>) -> Error {
    op.error("turned to the generic syntax after a part of its custom syntax was written")
}
