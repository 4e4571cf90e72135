//! The `smt` dialect: satisfiability problems.

use ir_attrs::{Attr, Context, Dictionary, Entity, Error, Param, Result, Type};
use ir_ops::def::{Directive, ParsedArgs, PrintedArgs, Rule, Step};
use ir_ops::{Namer, Op, OpParser, OpPrinter, OpState};

use super::syntax::kinds::{items, parameter};
use super::syntax::{eliding, name_first, require, unprintable};
use super::{Extras, ops};

super::data_dialect!("smt", EXTRAS);

const DOMAIN: &[Step] = &[Step::Parameter("domainType")];
const RANGE: &[Step] = &[Step::Parameter("rangeType")];
const INDEX: Rule = Rule::Follows { from: "array", to: "index", steps: DOMAIN };

const EXTRAS: Extras = Extras {
    ops: &[
        ops("array.broadcast").rules(&[Rule::Follows {
            from: "result",
            to: "value",
            steps: RANGE,
        }]),
        ops("array.select")
            .rules(&[INDEX, Rule::Follows { from: "array", to: "result", steps: RANGE }]),
        ops("array.store")
            .rules(&[INDEX, Rule::Follows { from: "array", to: "value", steps: RANGE }]),
        ops("apply_func")
            .format("$func `(` $args `)` attr-dict `:` custom<Applied>(type($func), type($args))"),
        ops("bv.concat").hooks(|it| it.infer_types(infer_concatenation)),
        ops("bv.constant")
            .rules(&[Rule::SameTypes(&["value", "result"])])
            .hooks(|it| it.name_results(name_bit_vector)),
        ops("bv.repeat").hooks(|it| it.parse(parse_repeat).print(print_repeat)),
        ops("constant").hooks(|it| it.name_results(name_boolean)),
        ops("declare_fun").hooks(|it| it.name_results(name_declared)),
        ops("distinct eq").hooks(|it| it.parse(parse_comparison).print(print_comparison)),
        ops("int.constant")
            .format("custom<Integer>($value) attr-dict")
            .hooks(|it| it.name_results(name_integer)),
    ],
    directives: &[
        Directive::new("Applied", parse_applied, print_applied),
        Directive::new("Integer", parse_integer, print_integer),
    ],
    ..Extras::NONE
};

fn width(ctx: &Context, ty: Type) -> Option<i64> {
    parameter(ctx, ty, "smt.bv", 0)?.as_integer()
}

fn bit_vector(ctx: &Context, width: Option<i64>) -> Result<Type> {
    let built = ctx.type_kind("smt.bv").zip(width);
    match built.map(|(kind, width)| kind.build(&[Param::Integer(width.into())])).transpose()? {
        Some(Entity::Type(ty)) => Ok(ty),
        _ => Err(Error::invalid("expected bit vectors whose result has fewer than 2^63 bits")),
    }
}

fn infer_concatenation(
    ctx: &Context,
    parts: &[Type],
    _: Dictionary,
    results: &mut Vec<Type>,
) -> Result<()> {
    let sum = parts.iter().try_fold(0i64, |sum, &part| sum.checked_add(width(ctx, part)?));
    bit_vector(ctx, sum).map(|ty| results.push(ty))
}

/// The value of some bits as a signed number.
fn signed(bits: i128, width: u32) -> i128 {
    let unused = i128::BITS.saturating_sub(width.max(1));
    bits << unused >> unused
}

fn name_bit_vector(op: Op<'_>, namer: &mut Namer) {
    let ctx = op.context();
    let text = op.property("value").and_then(|value| value.as_opaque(ctx));
    let digits = text.and_then(|text| text.body().strip_prefix(b"bv<")?.strip_suffix(b">"));
    let bits = digits.and_then(|digits| str::from_utf8(digits).ok()?.parse().ok());
    let width = width(ctx, op.result_types()[0]).and_then(|width| u32::try_from(width).ok());
    if let Some((bits, width)) = bits.zip(width) {
        namer.name_fmt(op.result(0), format_args!("c{}_bv{width}", signed(bits, width)));
    }
}

fn name_boolean(op: Op<'_>, namer: &mut Namer) {
    name_first(op, namer, if op.property("value") == Some(Attr::TRUE) { "true" } else { "false" });
}

fn name_declared(op: Op<'_>, namer: &mut Namer) {
    let prefix = op.property("namePrefix").and_then(|prefix| prefix.as_str(op.context()));
    name_first(op, namer, prefix.unwrap_or_default());
}

/// MLIR stores such a constant in an unsigned type, and reads its bits as signed.
fn integer_value(ctx: &Context, attr: Attr) -> Option<i128> {
    let integer = attr.as_integer(ctx)?;
    Some(signed(integer.value().to_i128()?, integer.ty().bit_width()?))
}

fn name_integer(op: Op<'_>, namer: &mut Namer) {
    if let Some(value) = op.property("value").and_then(|it| integer_value(op.context(), it)) {
        namer.name_fmt(op.result(0), format_args!("c{value}"));
    }
}

/// The width is that of MLIR: four bits for each digit, and one more if the sign needs it.
fn parse_integer(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (ctx, start, value) = (p.context(), p.offset(), p.integer::<i128>()?);
    let text = &p.source()[start..p.previous_end()];
    let digits = text.iter().skip_while(|byte| b"-0x ".contains(byte)).count() as u32;
    let needed = i128::BITS + 1 - value.unsigned_abs().leading_zeros();
    let width = if value == 0 { 64 } else { needed.max(4 * digits) };
    let modulus = 1i128.checked_shl(width).filter(|&modulus| modulus > 0);
    let modulus =
        modulus.ok_or_else(|| p.error_at(start, "write so long a number in generic form"))?;
    args.set_attr(0, ctx.parse_attr(format!("{} : ui{width}", value.rem_euclid(modulus)))?);
    Ok(())
}

fn print_integer(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let value = args.attr(0).and_then(|value| integer_value(p.context(), value));
    p.integer(value.filter(|it| it.unsigned_abs() < 10u128.pow(31)).ok_or_else(unprintable)?);
    Ok(())
}

fn domain(ctx: &Context, function: Type) -> Option<Vec<Type>> {
    items(&parameter(ctx, function, "smt.func", 0)?).iter().map(Param::as_type).collect()
}

/// The type of a function, which gives those of its arguments.
fn parse_applied(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (start, function) = (p.offset(), p.ty()?);
    let domain = domain(p.context(), function);
    args.push_type(0, function);
    let domain = domain.ok_or_else(|| p.error_at(start, "expected an `!smt.func`"))?;
    domain.into_iter().for_each(|ty| args.push_type(1, ty));
    Ok(())
}

fn print_applied(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    p.ty(op.operand_type(0));
    require(domain(op.context(), op.operand_type(0)) == Some(op.operand_types().skip(1).collect()))
}

/// `3 times %input : type`
fn parse_repeat(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let (ctx, count) = (p.context(), p.integer::<i64>()?);
    p.expect_keyword("times")?;
    let input = p.operand()?;
    p.attr_dict(state)?;
    let ty = p.colon_type()?;
    if count < 1 {
        return Err(p.op_error("needs a count of at least 1"));
    }
    state.result_types.push(bit_vector(ctx, width(ctx, ty).and_then(|it| it.checked_mul(count)))?);
    p.resolve(input, ty).map(|input| state.operands.push(input))
}

fn print_repeat(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    let (ctx, ty) = (op.context(), op.operand_type(0));
    let (part, whole) =
        width(ctx, ty).zip(width(ctx, op.result_types()[0])).ok_or_else(unprintable)?;
    require(part > 0 && whole > 0 && whole % part == 0)?;
    p.text(" ").integer(whole / part).text(" times ");
    print_operands(p, op);
    Ok(())
}

/// `%a, %b : type`
fn parse_comparison(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mut inputs = Vec::new();
    p.operand_list(&mut inputs)?;
    p.attr_dict(state)?;
    let ty = p.colon_type()?;
    state.result_types.push(p.context().parse_type("!smt.bool")?);
    p.resolve_each(&inputs, ty, &mut state.operands)
}

fn print_comparison(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    require(!op.operands().is_empty())?;
    p.text(" ");
    print_operands(p, op);
    Ok(())
}

fn print_operands(p: &mut OpPrinter<'_>, op: Op<'_>) {
    p.operands(op.operands());
    p.attr_dict(op, eliding(op, &[]));
    p.text(" : ").ty(op.operand_type(0));
}
