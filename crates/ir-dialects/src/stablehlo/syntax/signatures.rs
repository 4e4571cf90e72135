//! Short ways to write an op's types, each of which may give way to a function type.

use ir_attrs::{Context, Result, Type};
use ir_ops::def::{ParsedArgs, PrintedArgs};
use ir_ops::{Op, OpParser, OpPrinter, OpState, Operand};
use smallvec::SmallVec;

use super::unfit;

type Types = SmallVec<[Type; 4]>;

/// Reads a type. If it is a function type, that gives the `count` operands and the result their
/// types, and `None` is left.
#[inline]
fn short_type(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
    count: usize,
) -> Result<Option<Type>> {
    let (start, ty) = (p.offset(), p.ty()?);
    let Some(function) = ty.as_function(p.context()) else { return Ok(Some(ty)) };
    if (function.inputs().len(), function.results().len()) != (count, 1) {
        let plural = if count == 1 { "" } else { "s" };
        let message = format!("expected the types of {count} operand{plural} and of one result");
        return Err(p.error_at(start, message));
    }
    set_types(args, function.inputs().iter().chain(function.results()).copied());
    Ok(None)
}

#[inline]
fn set_types(args: &mut ParsedArgs<'_>, types: impl IntoIterator<Item = Type>) {
    types.into_iter().enumerate().for_each(|(argument, ty)| args.push_type(argument, ty));
}

pub fn print_function_type(p: &mut OpPrinter<'_>, op: Op<'_>) {
    p.functional_type(op.operand_types(), op.result_types().iter().copied());
}

/// Writes the type of the one result if all operands have the type `implied`.
#[inline]
fn print_result_if(p: &mut OpPrinter<'_>, op: Op<'_>, implied: Option<Type>) {
    match op.operand_types().all(|ty| Some(ty) == implied) {
        true => _ = p.ty(op.result_types()[0]),
        false => print_function_type(p, op),
    }
}

/// One type for all `COUNT` operands and the result.
pub fn parse_shared<const COUNT: usize>(
    p: &mut OpParser<'_, '_>,
    args: &mut ParsedArgs<'_>,
) -> Result<()> {
    if let Some(ty) = short_type(p, args, COUNT)? {
        set_types(args, std::iter::repeat_n(ty, COUNT + 1));
    }
    Ok(())
}

pub fn print_shared(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    print_result_if(p, args.op(), Some(args.op().result_types()[0]));
    Ok(())
}

fn parts_of(ctx: &Context, complex: Type) -> Option<Type> {
    complex.with_element_type(ctx, complex.as_tensor(ctx)?.element_type().as_complex(ctx)?).ok()
}

/// The type of a complex result, which implies that of its two parts.
pub fn parse_complex(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let start = p.offset();
    if let Some(ty) = short_type(p, args, 2)? {
        let parts = parts_of(p.context(), ty);
        let parts =
            parts.ok_or_else(|| p.error_at(start, "expected a tensor of complex numbers"))?;
        set_types(args, [parts, parts, ty]);
    }
    Ok(())
}

pub fn print_complex(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    print_result_if(p, op, parts_of(op.context(), op.result_types()[0]));
    Ok(())
}

/// The type of the condition, and one for both choices and the result.
pub fn parse_select(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    if let Some(condition) = short_type(p, args, 3)? {
        p.expect(",")?;
        let ty = p.ty()?;
        set_types(args, [condition, ty, ty, ty]);
    }
    Ok(())
}

pub fn print_select(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, result) = (args.op(), args.op().result_types()[0]);
    match op.operand_types().skip(1).all(|ty| ty == result) {
        true => p.types([op.operand_type(0), result]),
        false => print_function_type(p, op),
    }
    Ok(())
}

/// A type for each operand, which its result shares.
pub fn parse_pairwise(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let mut types = Types::new();
    p.type_list(&mut types)?;
    for argument in 0..2 {
        types.iter().for_each(|&ty| args.push_type(argument, ty));
    }
    Ok(())
}

pub fn print_pairwise(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let op = args.op();
    if !op.operand_types().eq(op.result_types().iter().copied()) {
        return Err(unfit());
    }
    p.types(op.operand_types());
    Ok(())
}

/// The type of a tuple, which implies those of its members.
pub fn parse_tuple(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (start, ty) = (p.offset(), p.ty()?);
    let members =
        ty.as_tuple(p.context()).ok_or_else(|| p.error_at(start, "expected a tuple type"))?;
    members.iter().for_each(|&member| args.push_type(0, member));
    args.push_type(1, ty);
    Ok(())
}

pub fn print_tuple(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, ty) = (args.op(), args.op().result_types()[0]);
    if !op.operand_types().eq(ty.as_tuple(op.context()).ok_or_else(unfit)?.iter().copied()) {
        return Err(unfit());
    }
    p.ty(ty);
    Ok(())
}

/// Any number of operands, each with a comma after it.
pub fn parse_leading(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    // JAX writes a lone comma for no operands, though it cannot read that.
    if p.eat(",") {
        return Ok(());
    }
    while let Some(operand) = p.optional_operand()? {
        args.push_operand(0, operand);
        p.expect(",")?;
    }
    Ok(())
}

pub fn print_leading(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    for &value in args.values(0) {
        p.operand(value);
        p.text(", ");
    }
    Ok(())
}

/// Reads `: (types) -> types`, and gives `operands` theirs.
pub fn parse_function_type(
    p: &mut OpParser<'_, '_>,
    operands: &[Operand],
    state: &mut OpState<'_>,
) -> Result<()> {
    let mut inputs = Types::new();
    p.expect(":")?;
    p.function_type(&mut inputs, &mut state.result_types)?;
    p.resolve_all(operands, &inputs, &mut state.operands)
}

/// `after_all`, with one type for any number of operands and the result.
pub fn parse_tokens(p: &mut OpParser<'_, '_>, state: &mut OpState<'_>) -> Result<()> {
    let mut operands = SmallVec::<[Operand; 4]>::new();
    p.operand_list(&mut operands)?;
    p.attr_dict(state)?;
    let ty = p.colon_type()?;
    if let Some(function) = ty.as_function(p.context()) {
        state.result_types.extend(function.results());
        return p.resolve_all(&operands, function.inputs(), &mut state.operands);
    }
    state.result_types.push(ty);
    p.resolve_each(&operands, ty, &mut state.operands)
}

pub fn print_tokens(p: &mut OpPrinter<'_>, op: Op<'_>) -> Result<()> {
    p.text(" ");
    p.operands(op.operands());
    p.discardable_attr_dict(op);
    p.text(" : ");
    print_result_if(p, op, Some(op.result_types()[0]));
    Ok(())
}
