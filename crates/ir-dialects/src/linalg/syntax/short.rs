//! `map`, `reduce`, `transpose` and `broadcast`, whose results follow from their outputs. The first
//! two write a body of one op as `{ arith.addf }`.

use ir_attrs::{Dictionary, Result, Type, TypeKind};
use ir_ops::def::{AttrKey, Enum, Required};
use ir_ops::dialects::arith::FastMathFlags;
use ir_ops::{ArgumentSyntax, Loc, Op, OpParser, OpPrinter, OpState, RegionStyle, Value};
use smallvec::SmallVec;

use super::{Operands, attr_dict, print_operands, structured};
use crate::linalg::body::{self, Recipe};
use crate::linalg::structured::element_of;
use crate::linalg::{BroadcastOp, ReduceOp, Structured, TransposeOp, YieldOp};

type ListKey<'a, O> = AttrKey<O, &'a [i64], Required>;

/// Which of the body's arguments the one op of a short body takes.
#[derive(Clone, Copy)]
enum Payload {
    /// All but the last.
    Inputs,
    /// The last, and then the others.
    OutputFirst,
}

impl Payload {
    fn operands(self, arguments: &[Value]) -> impl Iterator<Item = Value> {
        let (inputs, last) = arguments.split_at(arguments.len().saturating_sub(1));
        let first = if matches!(self, Self::OutputFirst) { last } else { &[] };
        first.iter().chain(inputs).copied()
    }
}

fn parse_operands(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<Operands> {
    let operands = Operands::parse(p, state)?;
    let outputs = operands.types[operands.input_count..].iter();
    state.result_types.extend(outputs.filter(|ty| ty.kind() == TypeKind::Tensor));
    Ok(operands)
}

/// Reads `name = [1, 2]`.
fn parse_list<O>(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    key: ListKey<'_, O>,
) -> Result<()> {
    let (ctx, mut list) = (p.context(), SmallVec::<[i64; 8]>::new());
    p.expect_keyword(key.as_str())?;
    p.expect("=")?;
    p.list("[", "]", |p| p.integer().map(|entry| list.push(entry)))?;
    if state.property(key.name(ctx)).is_some() {
        return Err(p.op_error(format_args!("is given `{}` twice", key.as_str())));
    }
    state.set_raw(ctx, key, ctx.dense_array(Type::I64, &list)?);
    Ok(())
}

fn parse_with_body(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    payload: Payload,
) -> Result<()> {
    let (ctx, loc, mut short) = (p.context(), state.loc, None);
    if p.eat("{") {
        short = Some((p.identifier()?, p.optional_dictionary()?));
        p.expect("}")?;
    }
    let Operands { types, .. } = parse_operands(p, state)?;
    if let Payload::OutputFirst = payload {
        parse_list(p, state, ReduceOp::DIMENSIONS)?;
    }
    attr_dict(p, state)?;
    let Some((name, attributes)) = short else {
        let mut arguments = SmallVec::<[_; 4]>::new();
        if p.peek() == b'(' {
            let syntax = ArgumentSyntax::TypedWithAttrs;
            p.list("(", ")", |p| p.argument(syntax).map(|it| arguments.push(it)))?;
        }
        state.regions.push(p.region(&arguments)?);
        return Ok(());
    };
    let elements: SmallVec<[Type; 4]> = types.iter().map(|&ty| element_of(ctx, ty)).collect();
    let result_type = *elements.last().ok_or_else(|| p.op_error("needs an output"))?;
    let (region, block) = p.implied_region(&elements, Loc::UNKNOWN);
    let operands: SmallVec<[_; 4]> =
        payload.operands(p.module().block(block).arguments()).collect();
    let only = p.implied_op(block, name, |state| {
        state.loc = loc;
        state.operands.extend(operands);
        state.result_types.push(result_type);
        state.add_attributes(ctx, attributes);
    })?;
    let result = p.module().op(only).result(0);
    p.implied_op(block, YieldOp::NAME, |state| state.operands.push(result))?;
    state.regions.push(region);
    Ok(())
}

pub(in crate::linalg) fn parse_map(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    parse_with_body(p, state, Payload::Inputs)
}

pub(in crate::linalg) fn parse_reduce(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    parse_with_body(p, state, Payload::OutputFirst)
}

fn parse_copying<O>(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
    key: ListKey<'_, O>,
) -> Result<()> {
    let Operands { types, .. } = parse_operands(p, state)?;
    parse_list(p, state, key)?;
    attr_dict(p, state)?;
    let plan = Recipe::First.plan(p.context(), types.into_iter(), |_| None);
    let body = plan.map_err(|error| p.op_error(error.message()))?.parsed(p, state.loc)?;
    state.regions.push(body);
    Ok(())
}

pub(in crate::linalg) fn parse_transpose(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    parse_copying(p, state, TransposeOp::PERMUTATION)
}

pub(in crate::linalg) fn parse_broadcast(
    p: &mut OpParser<'_, '_>,
    state: &mut OpState<'_>,
) -> Result<()> {
    parse_copying(p, state, BroadcastOp::DIMENSIONS)
}

/// The view of `op`, unless it has other results than its text would imply.
fn with_implied_results(op: Op<'_>) -> Result<Structured<'_>> {
    let view = structured(op)?;
    let tensors = op.module().types_of(view.outputs()).filter(|ty| ty.kind() == TypeKind::Tensor);
    if !tensors.eq(op.result_types().iter().copied()) {
        return Err(op.error("has results that its outputs do not imply"));
    }
    Ok(view)
}

/// The one op of the body, if the short form holds all of that.
fn payload_of(view: Structured<'_>, payload: Payload) -> Option<Op<'_>> {
    let (ctx, block) = (view.op().context(), view.body().entry()?);
    let (only, end) = (block.first_op()?, YieldOp::cast(block.last_op()?)?);
    let is_word = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.contains('.')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._$".contains(&byte))
    };
    let fits = only.next() == Some(end.op())
        && !only.operands().is_empty()
        && payload.operands(block.arguments()).eq(only.operands().iter().copied())
        && only.results().len() == 1
        && end.values() == only.results()
        && end.discardable_attributes().is_empty()
        && only.region_count() == 0
        && block.argument_types().eq(view.op().operand_types().map(|ty| element_of(ctx, ty)))
        && block.argument_types().last() == Some(only.result_types()[0])
        && match only.info() {
            Some(info) => info.def().attrs.iter().all(|attr| !attr.is_native),
            None => only.raw_properties().is_none() && is_word(only.name()),
        };
    fits.then_some(only)
}

fn print_list<O>(p: &mut OpPrinter<'_>, op: Op<'_>, key: ListKey<'_, O>, list: &[i64]) {
    p.text(" ").text(key.as_str()).text(" = [");
    p.separated(list, |p, &entry| _ = p.integer(entry));
    p.text("] ");
    p.discardable_attr_dict(op);
}

fn print_with_body(p: &mut OpPrinter<'_>, op: Op<'_>, payload: Payload) -> Result<()> {
    let (view, ctx) = (with_implied_results(op)?, op.context());
    if !view.body().has_one_block() || view.body().arguments().is_empty() {
        p.fall_back_to_generic();
    }
    let short = payload_of(view, payload);
    if let Some(only) = short {
        p.text(" { ").text(only.name());
        p.attr_dict(only, |name, value| {
            only.info().is_some()
                && name.as_bytes(ctx) == b"fastmath"
                && FastMathFlags::DEF.read(ctx, value) == Some(0)
        });
        p.text(" }");
    }
    print_operands(p, view);
    match ReduceOp::cast(op) {
        Some(reduce) => print_list(p, op, ReduceOp::DIMENSIONS, reduce.dimensions()?),
        None => p.discardable_attr_dict(op),
    }
    if short.is_none() {
        p.indent();
        p.newline();
        p.text("(");
        p.separated(view.body().arguments(), |p, &it| p.region_argument(it, Dictionary::EMPTY));
        p.text(") ");
        p.region(view.body(), RegionStyle::BODY);
        p.dedent();
    }
    Ok(())
}

pub(in crate::linalg) fn print_map(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    print_with_body(p, op, Payload::Inputs)
}

pub(in crate::linalg) fn print_reduce(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    print_with_body(p, op, Payload::OutputFirst)
}

fn print_copying<O>(
    p: &mut OpPrinter<'_>,
    op: Op<'_>,
    key: ListKey<'_, O>,
    list: &[i64],
) -> Result<()> {
    let view = with_implied_results(op)?;
    if !body::is_implied(view) {
        p.fall_back_to_generic();
    }
    print_operands(p, view);
    print_list(p, op, key, list);
    Ok(())
}

pub(in crate::linalg) fn print_transpose(p: &mut OpPrinter<'_>, op: TransposeOp<'_>) -> Result<()> {
    print_copying(p, op.op(), TransposeOp::PERMUTATION, op.permutation()?)
}

pub(in crate::linalg) fn print_broadcast(p: &mut OpPrinter<'_>, op: BroadcastOp<'_>) -> Result<()> {
    print_copying(p, op.op(), BroadcastOp::DIMENSIONS, op.dimensions()?)
}
