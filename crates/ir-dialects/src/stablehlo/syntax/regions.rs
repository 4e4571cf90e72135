//! The syntax of `reduce`, `while` and `composite`.

use ir_attrs::{Context, Dictionary, Result, Type};
use ir_ops::def::{OpInfo, ParsedArgs, PrintedArgs, Traits, lookup_op};
use ir_ops::{
    Argument, ArgumentSyntax, Loc, Namer, Op, OpParser, OpPrinter, OpState, Operand, Region,
    RegionId, RegionStyle,
};
use smallvec::SmallVec;

use super::attributes::{parse_integers, parse_label, print_integers};
use super::signatures::{parse_function_type, print_function_type};
use super::unfit;
use crate::stablehlo::{ReduceOp, ReturnOp, WhileOp};

type Operands = SmallVec<[Operand; 4]>;
type Arguments = SmallVec<[Argument; 4]>;

/// Whether `reduce` may name an op of this kind in place of its region.
fn can_be_applied(info: &OpInfo) -> bool {
    info.name().starts_with("stablehlo.") && info.traits().contains(Traits::COMMUTATIVE)
}

/// The type of all values in the region that `applies` stands for.
fn scalar_of(ctx: &Context, input: Type) -> Result<Type> {
    ctx.tensor_type(&[], input.element_type_or_self(ctx), None)
}

pub fn parse_reduce(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, mut operands, mut starts) = (p.context(), Operands::new(), Operands::new());
    // JAX places this op at what follows its name.
    state.loc = p.here();
    while p.eat("(") {
        operands.push(p.operand()?);
        p.expect_keyword("init")?;
        p.expect(":")?;
        starts.push(p.operand()?);
        p.expect(")")?;
        p.eat(",");
    }
    operands.append(&mut starts);
    let applied = if p.eat_keyword("applies") { Some(parse_applied(p)?) } else { None };
    p.expect_keyword("across")?;
    parse_label(p, "dimensions")?;
    state.set(ctx, ReduceOp::DIMENSIONS, &parse_integers(p)?)?;
    p.attr_dict(state)?;
    parse_function_type(p, &operands, state)?;
    let body = match (applied, state.operands.first()) {
        (Some(info), Some(&input)) => {
            let scalar = scalar_of(ctx, p.module().value_type(input))?;
            implied_body(p, info.name(), scalar, state.loc)?
        }
        _ => parse_reducer(p)?,
    };
    state.regions.push(body);
    Ok(())
}

fn parse_applied<'c>(p: &mut OpParser<'_, 'c>) -> Result<&'c OpInfo> {
    let info = p.peek_identifier().and_then(|name| lookup_op(p.context(), name));
    let info = info.filter(|info| can_be_applied(info));
    let info = info.ok_or_else(|| p.expected("a commutative op, such as `stablehlo.add`"))?;
    p.identifier().map(|_| info)
}

fn implied_body(
    p: &mut OpParser<'_, '_>,
    applied: &str,
    scalar: Type,
    place: Loc,
) -> Result<RegionId> {
    let (region, block) = p.implied_region(&[scalar; 2], place);
    let arguments = SmallVec::<[_; 2]>::from_slice(p.module().block(block).arguments());
    let combine = p.implied_op(block, applied, |state| {
        state.operands.extend(arguments);
        state.result_types.push(scalar);
    })?;
    let combined = p.module().op(combine).result(0);
    p.implied_op(block, ReturnOp::NAME, |state| state.operands.push(combined))?;
    p.share_location(region, place).map(|()| region)
}

/// `reducer(%sum: T, %next: T) ... {...}`, where the block takes all sums first.
fn parse_reducer(p: &mut OpParser<'_, '_>) -> Result<RegionId> {
    let (mut arguments, mut nexts) = (Arguments::new(), Arguments::new());
    p.expect_keyword("reducer")?;
    while p.eat("(") {
        arguments.push(p.argument(ArgumentSyntax::Typed)?);
        p.expect(",")?;
        nexts.push(p.argument(ArgumentSyntax::Typed)?);
        p.expect(")")?;
    }
    arguments.append(&mut nexts);
    p.region(&arguments)
}

/// The one op of a region that `applies` would bring back as it is, locations aside.
fn applied_op(op: ReduceOp<'_>) -> Option<Op<'_>> {
    let (&[input], mut ops) = (op.inputs(), op.body().ops()) else { return None };
    let (combine, end) = (ops.next()?, ReturnOp::cast(ops.next()?)?);
    let scalar = scalar_of(op.context(), op.module().value_type(input)).ok()?;
    let is_bare = |op: Op<'_>| op.discardable_attributes().is_empty() && op.region_count() == 0;
    let is_implied = combine.info().is_some_and(can_be_applied)
        && combine.operands() == op.body().arguments()
        && combine.operand_types().eq([scalar; 2])
        && combine.result_types() == [scalar]
        && end.values() == combine.results()
        && is_bare(combine)
        && is_bare(*end)
        && ops.next().is_none();
    is_implied.then_some(combine)
}

pub fn print_reduce(p: &mut OpPrinter<'_>, op: ReduceOp<'_>) -> Result<()> {
    let (count, arguments) = (op.inputs().len(), op.body().arguments());
    if count == 0 || arguments.len() != 2 * count || !op.body().has_one_block() {
        return Err(unfit());
    }
    p.separated(op.inputs().iter().zip(op.init_values()), |p, (&input, &start)| {
        p.text("(");
        p.operand(input);
        p.text(" init: ");
        p.operand(start);
        p.text(")");
    });
    let applied = applied_op(op);
    if let Some(applied) = applied {
        p.text(" applies ").text(applied.name());
    }
    print_integers(p.text(" across dimensions = "), op.dimensions()?);
    p.discardable_attr_dict(*op);
    p.text(" : ");
    print_function_type(p, *op);
    if applied.is_none() {
        p.newline();
        p.text(" reducer");
        for (&sum, &next) in arguments.iter().zip(&arguments[count..]) {
            p.text("(");
            p.separated([sum, next], |p, argument| p.region_argument(argument, Dictionary::EMPTY));
            p.text(") ");
        }
        p.text(" ");
        p.region(op.body(), RegionStyle::BODY);
    }
    Ok(())
}

pub fn parse_while(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (mut names, mut operands) = (Arguments::new(), Operands::new());
    p.list("(", ")", |p| {
        names.push(p.argument(ArgumentSyntax::Name)?);
        p.expect("=")?;
        p.operand().map(|operand| operands.push(operand))
    })?;
    if !operands.is_empty() {
        p.expect(":")?;
        p.type_list(&mut state.result_types)?;
    }
    p.resolve_all(&operands, &state.result_types, &mut state.operands)?;
    p.attr_dict_with_keyword(state)?;
    let typed = names.iter().zip(&state.result_types).map(|(name, &ty)| name.with_type(ty));
    let arguments = Arguments::from_iter(typed);
    for keyword in ["cond", "do"] {
        p.expect_keyword(keyword)?;
        state.regions.push(p.region(&arguments)?);
    }
    Ok(())
}

/// The arguments are named once for both regions. The names are alike, as each region starts
/// from those of the scope around it.
pub fn print_while(p: &mut OpPrinter<'_>, op: WhileOp<'_>) -> Result<()> {
    let has_operand_types = |values| op.module().types_of(values).eq(op.operand_types());
    if ![op.cond().arguments(), op.body().arguments(), op.results()]
        .into_iter()
        .all(has_operand_types)
    {
        return Err(unfit());
    }
    p.text("(");
    p.separated(op.body().arguments().iter().zip(op.inits()), |p, (&argument, &value)| {
        p.operand(argument);
        p.text(" = ");
        p.operand(value);
    });
    p.text(if op.inits().is_empty() { ")" } else { ") : " });
    p.types(op.operand_types());
    p.attr_dict_with_keyword(*op, |_, _| false);
    p.newline();
    p.text("cond ");
    p.region(op.cond(), RegionStyle::BODY);
    p.text(" do ");
    p.region(op.body(), RegionStyle::BODY);
    Ok(())
}

pub fn name_carried(region: Region<'_>, namer: &mut Namer) {
    region.arguments().iter().for_each(|&argument| namer.name(argument, "iterArg"));
}

/// ` ({...}, {...})`, if there are any.
pub fn parse_bodies(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if p.peek() != b'(' {
        return Ok(());
    }
    p.list("(", ")", |p| p.region(&[]).map(|region| args.push_region(0, region)))
}

pub fn print_bodies(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    if args.regions(0).len() > 0 {
        p.text(" (");
        p.separated(args.regions(0), |p, region| p.region(region, RegionStyle::GENERIC));
        p.text(")");
    }
    Ok(())
}
