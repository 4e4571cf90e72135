//! Branches, and the tags that give blocks an address.

use ir_attrs::{Attr, AttrOf, Dim, Result, WideInt};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs};
use ir_ops::interfaces::BranchInterface;
use ir_ops::syntax::control_flow::verify_weights;
use ir_ops::syntax::switch;
use ir_ops::{BlockId, Op, OpId, OpParser, OpPrinter, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::function::{around, blame};
use super::mismatch;
use crate::llvm::{
    BlockAddressOp, BlockTagAttr, BlockTagOp, CondBrOp, FuncOp, IndirectBrOp, SwitchOp,
};

pub(super) static JUMP: BranchInterface = BranchInterface::new(&["destOperands"]);
pub(super) static TWO_WAYS: BranchInterface =
    BranchInterface::new(&["trueDestOperands", "falseDestOperands"]).decided_by(|op, condition| {
        Some(condition.as_integer(op.context())?.value().is_zero().into())
    });
pub(super) static MANY_WAYS: BranchInterface =
    BranchInterface::new(&["defaultOperands", "caseOperands"]).decided_by(taken_case);
pub(super) static ANY_WAY: BranchInterface = BranchInterface::new(&["succOperands"]);

pub(super) const CASES: Directive = Directive::new("SwitchOpCases", parse_cases, print_cases);
pub(super) const TARGETS: Directive =
    Directive::new("IndirectBrOpSucessors", parse_targets, print_targets);

const SHORTEST_CASE: &str = ",0:^a";

impl<'m> SwitchOp<'m> {
    /// The block of each case, with the operands that it is given.
    ///
    /// # Errors
    ///
    /// If the operands are not divided among the blocks.
    pub fn cases(self) -> Result<Vec<(BlockId, &'m [Value])>> {
        let sizes = self.case_operand_segments()?;
        switch::cases(self.op(), self.case_destinations(), sizes, self.case_operands())
    }
}

/// The default is successor 0, and the cases follow it.
fn taken_case(op: Op<'_>, selector: Attr) -> Option<usize> {
    let ctx = op.context();
    // A constant's attribute may have another width than its result.
    let selector = selector.as_integer(ctx)?.value().resize_signed(op.operand_type(0).bit_width()?);
    let Some(values) = SwitchOp::cast(op)?.case_values().ok()? else { return Some(0) };
    let mut values = values.as_elements(ctx)?.values::<WideInt>().ok()?;
    Some(values.position(|value| value == selector).map_or(0, |case| case + 1))
}

/// Reads `^block(%a : i32)` into the argument `block` of a directive, and the two after it.
fn parse_target(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>, block: usize) -> Result<()> {
    args.push_successor(block, p.successor()?);
    if p.eat("(") {
        super::bundles::parse_group(p, args, block + 1)?;
    }
    args.end_group(block + 1);
    Ok(())
}

fn parse_cases(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let selector = args.types(0).first().and_then(|ty| Some((*ty, ty.as_integer()?.width())));
    let (ty, width) = selector.ok_or_else(|| p.op_error("needs an integer to switch on"))?;
    let mut values = SmallVec::<[WideInt; 8]>::new();
    p.list("[", "]", |p| {
        p.count_expansion(width.div_ceil(8) as usize, SHORTEST_CASE.len())?;
        values.push(WideInt::from_i64(width, p.integer()?));
        p.expect(":")?;
        parse_target(p, args, 2)
    })?;
    if !values.is_empty() {
        let ctx = p.context();
        let vector = ctx.vector_type(&[Dim::new(values.len() as i64)], ty)?;
        args.set_attr(1, ctx.dense_elements(vector, &values)?);
    }
    Ok(())
}

fn print_cases(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = SwitchOp::__wrap(args.op());
    let unprintable = || op.error("has cases that its custom syntax cannot show");
    p.text("[");
    p.newline();
    if let Some(values) = op.case_values()? {
        let values = values.as_elements(op.context()).ok_or_else(unprintable)?;
        for (index, (value, (block, operands))) in
            values.values::<WideInt>()?.zip(op.cases()?).enumerate()
        {
            if index > 0 {
                p.text(",");
                p.newline();
            }
            p.text("  ").integer(value.to_i64().ok_or_else(unprintable)?).text(": ");
            p.successor_and_operands(block, operands);
        }
        p.newline();
    }
    p.text("]");
    Ok(())
}

fn parse_targets(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    p.list("[", "]", |p| parse_target(p, args, 1))
}

fn print_targets(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = IndirectBrOp::__wrap(args.op());
    let targets =
        switch::cases(op.op(), op.successors(), op.indbr_operand_segments()?, op.succ_operands())?;
    p.text("[");
    for (index, &(block, operands)) in targets.iter().enumerate() {
        p.text(if index > 0 { "," } else { "" });
        p.newline();
        p.successor_and_operands(block, operands);
    }
    if !targets.is_empty() {
        p.newline();
    }
    p.text("]");
    Ok(())
}

pub(super) fn verify_conditional(op: CondBrOp<'_>) -> Result<()> {
    verify_weights(op.op(), op.branch_weights()?.unwrap_or_default())
}

pub(super) fn verify_switch(op: SwitchOp<'_>) -> Result<()> {
    let (ctx, selector, blocks) = (op.context(), op.operand_type(0), op.case_destinations().len());
    let (element, count) = match op.case_values()?.and_then(|values| values.as_elements(ctx)) {
        Some(values) => (values.element_type(), values.len()),
        None => (selector, 0),
    };
    if count != blocks as u64 {
        return Err(op.error(format_args!("has {count} case values for {blocks} blocks")));
    }
    if element != selector {
        return Err(mismatch(op.op(), "its case values", element, selector));
    }
    verify_weights(op.op(), op.branch_weights()?.unwrap_or_default())
}

/// For each function that has been asked about, the first op with each tag.
#[derive(Default)]
struct Tags(FxHashMap<OpId, FxHashMap<AttrOf<BlockTagAttr>, OpId>>);

fn find_tag(function: FuncOp<'_>, tag: AttrOf<BlockTagAttr>) -> Option<OpId> {
    let gather = || {
        let mut tags = FxHashMap::default();
        for op in function.walk().filter_map(BlockTagOp::cast) {
            op.tag().into_iter().for_each(|tag| _ = tags.entry(tag).or_insert(op.id()));
        }
        tags
    };
    function.module().with_verifier_notes(|known: &mut Tags| {
        known.0.entry(function.id()).or_insert_with(gather).get(&tag).copied()
    })
}

pub(super) fn verify_tag(op: BlockTagOp<'_>) -> Result<()> {
    let Some(function) = around(op.op()) else { return Ok(()) };
    let tag = op.tag()?;
    if find_tag(function, tag).is_some_and(|first| first != op.id()) {
        let id = tag.get(op.context()).id;
        return Err(blame(function, format_args!("has two blocks with the tag {id}"), op.op()));
    }
    Ok(())
}

pub(super) fn verify_address(op: BlockAddressOp<'_>) -> Result<()> {
    let (ctx, address) = (op.context(), op.block_addr()?.get(op.context()));
    let Some(function) =
        op.expect_symbol(address.function.name(ctx), "a function", FuncOp::cast)?
    else {
        return Ok(());
    };
    if find_tag(function, address.tag).is_none() {
        let id = address.tag.get(ctx).id;
        return Err(
            op.error(format_args!("names the tag {id}, which no block of its function has"))
        );
    }
    Ok(())
}
