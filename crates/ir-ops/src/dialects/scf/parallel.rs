//! The parallel loops, `scf.forall` and `scf.parallel`, and the ops that combine their results.

use ir_attrs::{Attr, AttrKind, Result, Type};

use super::{ForallOp, InParallelOp, ParallelOp, ReduceOp, ReduceReturnOp, terminator};
use crate::def::AttrConstraint;
use crate::interfaces::{CombiningInterface, DeviceMapping};
use crate::syntax::control_flow::{Assignments, verify_flow, verify_same_types};
use crate::syntax::index_list::{self, MixedIndex};
use crate::{
    Argument, ArgumentSyntax, Op, OpParser, OpPrinter, OpState, RegionStyle, Value, ValueDef,
    Warning,
};

pub(super) const MAPPING: AttrConstraint =
    AttrConstraint::new("a mapping to processors", |ctx, attr| {
        attr.kind() == AttrKind::Opaque || attr.interface::<dyn DeviceMapping>(ctx).is_some()
    });

const PARENTHESES: (&str, &str) = ("(", ")");

fn parse_variables(p: &mut OpParser<'_, '_>) -> Result<Vec<Argument>> {
    let mut variables = Vec::new();
    p.list("(", ")", |p| {
        variables.push(p.argument(ArgumentSyntax::Name)?.with_type(Type::INDEX));
        Ok(())
    })?;
    Ok(variables)
}

/// Reads the word before the lower bounds (0), the upper bounds (1) or the steps (2).
fn parse_bound_word(p: &mut OpParser<'_, '_>, position: usize) -> Result<()> {
    match position {
        0 => p.expect("="),
        1 => p.expect_keyword("to"),
        _ => p.expect_keyword("step"),
    }
}

const BOUND_WORDS: [&str; 3] = [" = ", " to ", " step "];

fn print_parenthesized(p: &mut OpPrinter<'_>, prefix: &str, values: &[Value]) {
    p.text(prefix);
    p.text("(");
    p.operands(values);
    p.text(")");
}

fn verify_variables(op: Op<'_>, variables: &[Value], rank: usize) -> Result<()> {
    let indices = ("steps", std::iter::repeat_n(Type::INDEX, rank));
    verify_same_types(op, ("induction variables", op.module().types_of(variables)), indices)
}

pub(super) fn parse_forall(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let ctx = p.context();
    let mut arguments = parse_variables(p)?;
    let is_normalized = p.eat_keyword("in");
    let mut segments = [0; 4];
    let keys = [ForallOp::STATIC_LOWER_BOUND, ForallOp::STATIC_UPPER_BOUND, ForallOp::STATIC_STEP];
    for (position, (key, implied)) in keys.into_iter().zip([Some(0), None, Some(1)]).enumerate() {
        let (mut statics, mut values) = (Vec::new(), Vec::new());
        if !is_normalized {
            parse_bound_word(p, position)?;
        }
        match implied.filter(|_| is_normalized) {
            Some(implied) => statics.resize(arguments.len(), implied),
            None => index_list::parse(p, PARENTHESES, &mut statics, &mut values)?,
        }
        p.resolve_each(&values, Type::INDEX, &mut state.operands)?;
        state.set(ctx, key, &statics[..])?;
        segments[position] = values.len();
    }
    if p.eat_keyword("shared_outs") {
        let outputs = if p.peek() == b'(' { Assignments::parse(p)? } else { Default::default() };
        p.optional_arrow_types(&mut state.result_types)?;
        arguments.extend(outputs.arguments(p, &state.result_types)?);
        p.resolve_all(outputs.values(), &state.result_types, &mut state.operands)?;
        segments[3] = outputs.values().len();
    }
    let body = p.region(&arguments)?;
    if let Some(mut end) = p.missing_terminator(body, InParallelOp::NAME) {
        let region = p.empty_region();
        p.ensure_block(region);
        end.regions.push(region);
        p.append_terminator(body, end)?;
    }
    state.regions.push(body);
    state.set_operand_segments(ctx, &segments)?;
    p.attr_dict(state)
}

/// The lower bounds, upper bounds and steps.
fn forall_bounds(op: ForallOp<'_>) -> Result<[(&[i64], &[Value]); 3]> {
    Ok([
        (op.static_lower_bound()?, op.dynamic_lower_bound()),
        (op.static_upper_bound()?, op.dynamic_upper_bound()),
        (op.static_step()?, op.dynamic_step()),
    ])
}

/// The induction variables, and the arguments that stand for the outputs.
fn forall_arguments(op: ForallOp<'_>) -> Result<(&[Value], &[Value])> {
    let split = op.region().arguments().split_at_checked(op.static_lower_bound()?.len());
    split.ok_or_else(|| op.error("needs an induction variable for each lower bound"))
}

pub(super) fn print_forall(p: &mut OpPrinter<'_>, op: ForallOp<'_>) -> Result<()> {
    let (bounds, (variables, outputs)) = (forall_bounds(op)?, forall_arguments(op)?);
    let all_are = |(statics, values), wanted| {
        index_list::entries(statics, values).all(|e| e.constant(op.module()) == Some(wanted))
    };
    print_parenthesized(p, " ", variables);
    if all_are(bounds[0], 0) && all_are(bounds[2], 1) {
        p.text(" in ");
        index_list::print(p, PARENTHESES, bounds[1].0, bounds[1].1);
    } else {
        for (word, (statics, values)) in BOUND_WORDS.into_iter().zip(bounds) {
            p.text(word);
            index_list::print(p, PARENTHESES, statics, values);
        }
    }
    if !outputs.is_empty() {
        Assignments::print(p, " shared_outs", outputs, op.outputs());
        p.text(" -> (");
        p.value_types(op.results());
        p.text(")");
    }
    p.text(" ");
    p.region(op.region(), RegionStyle::BODY.with_terminators(!outputs.is_empty()));
    let shown = [
        ForallOp::STATIC_LOWER_BOUND.slot(),
        ForallOp::STATIC_UPPER_BOUND.slot(),
        ForallOp::STATIC_STEP.slot(),
    ];
    p.attr_dict(op.op(), op.elide(&shown));
    Ok(())
}

pub(super) fn verify_forall(view: ForallOp<'_>) -> Result<()> {
    let (op, ctx) = (view.op(), view.context());
    let (variables, shared) = forall_arguments(view)?;
    let (rank, outputs) = (variables.len(), ("outputs", view.outputs()));
    verify_flow(op, ("results", view.results()), outputs)?;
    verify_flow(op, ("shared arguments", shared), outputs)?;
    verify_variables(op, variables, rank)?;
    // Beside one entry for each dimension, a mapping may have a mask.
    let mapping = view.mapping()?.unwrap_or_default();
    let is_mask = |entry: Attr| match entry.interface::<dyn DeviceMapping>(ctx) {
        Some(entry) => entry.is_mask(),
        None => entry.as_opaque(ctx).is_some_and(|text| text.body().starts_with(b"mask")),
    };
    let mapped = mapping.iter().filter(|&&entry| !is_mask(entry)).count();
    if mapping.len() > mapped + 1 {
        return Err(op.error("can have only one mask in its mapping"));
    }
    if !mapping.is_empty() && mapped != rank {
        return Err(op.error(format_args!("has {rank} dimensions, but maps {mapped}")));
    }
    let names = ["lower bounds", "upper bounds", "steps"];
    names.into_iter().zip(forall_bounds(view)?).try_for_each(|(what, (statics, values))| {
        index_list::verify(op, what, rank, statics, values)
    })
}

pub(super) fn parse_in_parallel(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let region = p.region(&[])?;
    p.ensure_block(region);
    state.regions.push(region);
    p.attr_dict(state)
}

pub(super) fn print_in_parallel(p: &mut OpPrinter<'_>, op: InParallelOp<'_>) -> Result<()> {
    if !op.region().arguments().is_empty() {
        p.fall_back_to_generic();
    }
    p.text(" ");
    p.region(op.region(), RegionStyle::BODY);
    p.attr_dict(op.op(), |_, _| false);
    Ok(())
}

pub(super) fn verify_in_parallel(op: InParallelOp<'_>) -> Result<()> {
    let module = op.module();
    // A name with no dialect belongs to none that could give it the interface.
    let is_settled = |inner: &Op<'_>| inner.info().is_some() || !inner.name().contains('.');
    for inner in op.region().ops().filter(is_settled) {
        let Some(table) = inner.interface::<CombiningInterface>() else {
            return Err(op.error(format_args!("cannot combine results by `{}`", inner.name())));
        };
        let Some(forall) = op.parent().and_then(ForallOp::cast) else { continue };
        let rank = forall_arguments(forall)?.0.len();
        let is_shared = |&value: &Value| match module.value_def(value) {
            Some(ValueDef::Argument { block, index }) => {
                index >= rank && op.block().is_some_and(|own| own.id() == block)
            }
            _ => false,
        };
        if !inner.operand_group(table.destinations).unwrap_or_default().iter().all(is_shared) {
            return Err(inner.error("can only write to a shared output of its loop"));
        }
    }
    Ok(())
}

pub(super) fn parse_parallel(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let variables = parse_variables(p)?;
    let (rank, mut operands) = (variables.len(), Vec::new());
    for position in 0..BOUND_WORDS.len() {
        parse_bound_word(p, position)?;
        let start = p.offset();
        p.delimited_operands("(", ")", &mut operands)?;
        if operands.len() != rank {
            return Err(p.error_at(start, format!("expected {rank} operands, one per variable")));
        }
        p.resolve_each(&operands, Type::INDEX, &mut state.operands)?;
        operands.clear();
    }
    if p.eat_keyword("init") {
        p.delimited_operands("(", ")", &mut operands)?;
    }
    p.optional_arrow_types(&mut state.result_types)?;
    let body = p.region(&variables)?;
    p.ensure_terminator(body, ReduceOp::NAME)?;
    state.regions.push(body);
    state.set_operand_segments(p.context(), &[rank, rank, rank, operands.len()])?;
    p.attr_dict(state)?;
    p.resolve_all(&operands, &state.result_types, &mut state.operands)
}

pub(super) fn print_parallel(p: &mut OpPrinter<'_>, op: ParallelOp<'_>) -> Result<()> {
    let bounds = [op.lower_bound(), op.upper_bound(), op.step()];
    require_matching_operands(op)?;
    print_parenthesized(p, " ", op.region().arguments());
    for (word, values) in BOUND_WORDS.into_iter().zip(bounds) {
        print_parenthesized(p, word, values);
    }
    if !op.init_vals().is_empty() {
        print_parenthesized(p, " init ", op.init_vals());
    }
    p.optional_arrow_types(op.result_types().iter().copied());
    p.text(" ");
    p.region(op.region(), RegionStyle::BODY);
    p.attr_dict(op.op(), op.elide(&[]));
    Ok(())
}

/// MLIR accepts loops that break these rules, and then prints text that it cannot read.
fn require_matching_operands(op: ParallelOp<'_>) -> Result<()> {
    let steps = ("steps", op.step());
    verify_flow(op.op(), ("lower bounds", op.lower_bound()), steps)?;
    verify_flow(op.op(), ("upper bounds", op.upper_bound()), steps)?;
    verify_flow(op.op(), ("initial values", op.init_vals()), ("results", op.results()))
}

pub(super) fn warn_parallel(op: ParallelOp<'_>, warnings: &mut Vec<Warning>) {
    warnings.extend(require_matching_operands(op).err().map(Warning::from));
}

pub(super) fn verify_parallel(view: ParallelOp<'_>) -> Result<()> {
    let (op, steps) = (view.op(), view.step());
    if steps.is_empty() {
        return Err(op.error("needs at least one dimension"));
    }
    let mut constants = steps.iter().filter_map(|&s| MixedIndex::from(s).constant(op.module()));
    if let Some(step) = constants.find(|&step| step <= 0) {
        return Err(op.error(format_args!("needs positive steps, not {step}")));
    }
    verify_variables(op, view.region().arguments(), steps.len())?;
    let reduce = terminator(op, view.region(), ReduceOp::NAME)?;
    let (results, reductions) = (view.results().len(), reduce.region_count());
    if results != reductions {
        return Err(op.error(format_args!("has {results} results, but {reductions} reductions")));
    }
    let given = view.init_vals().len();
    if results != given {
        return Err(op.error(format_args!("has {results} results, but {given} initial values")));
    }
    verify_flow(reduce, ("operands", reduce.operands()), ("results of its loop", view.results()))
}

pub(super) fn verify_reduce(op: ReduceOp<'_>) -> Result<()> {
    for (region, &operand) in op.reductions().zip(op.operands()) {
        let pair = ("pair of values to reduce", &[operand, operand][..]);
        verify_flow(op.op(), ("block arguments", region.arguments()), pair)?;
        terminator(op.op(), region, ReduceReturnOp::NAME)?;
    }
    Ok(())
}

pub(super) fn verify_reduce_return(op: ReduceReturnOp<'_>) -> Result<()> {
    let Some(reduced) = op.block().and_then(|block| block.arguments().get(..1)) else {
        return Ok(());
    };
    verify_flow(op.op(), ("operands", op.operands()), ("values being reduced", reduced))
}
