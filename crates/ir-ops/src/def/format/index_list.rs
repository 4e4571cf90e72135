//! `custom<DynamicIndexList>`: a list of constants and values, such as `[0, %i, 4]`.
//!
//! The arguments are the operands and an `array<i64>` that marks their places as dynamic. A third
//! may be an `array<i1>` that marks entries as scalable, which are written as `[4]`. A last
//! argument that ends in `Paren` asks for round brackets.

use ir_attrs::{Dim, Result, Type};
use smallvec::SmallVec;

use super::{Directive, ParsedArgs, Part, PrintedArgs};
use crate::{OpParser, OpPrinter};

pub(super) static DYNAMIC_INDEX_LIST: Directive = Directive::new("DynamicIndexList", parse, print);

const VALUES: usize = 0;
const CONSTANTS: usize = 1;
const SCALABLE: usize = 2;
const BRACKETS: usize = 3;
const DYNAMIC: i64 = Dim::DYNAMIC.to_raw();

fn brackets(argument: &str) -> (&'static str, &'static str) {
    if argument.ends_with("Paren") { ("(", ")") } else { ("[", "]") }
}

fn parse(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let (open, close) = brackets(args.literal(BRACKETS));
    let (mut constants, mut marks) = (SmallVec::<[i64; 8]>::new(), SmallVec::<[bool; 8]>::new());
    p.list(open, close, |p| {
        // MLIR lets each entry be marked as scalable, and ops with no place for the mark drop it.
        let is_marked = p.eat("[");
        marks.push(is_marked);
        if p.at_operand() {
            args.push_operand(VALUES, p.operand()?);
            constants.push(DYNAMIC);
        } else {
            constants.push(p.integer()?);
        }
        if is_marked { p.expect("]") } else { Ok(()) }
    })?;
    args.set_attr(CONSTANTS, p.context().dense_array(Type::I64, &constants)?);
    if matches!(args.parts.get(SCALABLE), Some(Part::Attr(_))) {
        args.set_attr(SCALABLE, p.context().dense_array(Type::I1, &marks)?);
    }
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, values) = (args.op(), args.values(VALUES));
    let constants =
        args.attr(CONSTANTS).and_then(|attr| attr.as_dense_array_slice::<i64>(op.context()));
    let fits =
        |list: &&[i64]| list.iter().filter(|&&entry| entry == DYNAMIC).count() == values.len();
    let constants =
        constants.filter(fits).ok_or_else(|| op.error("has a faulty list of indices"))?;
    let (open, close) = brackets(args.literal(BRACKETS));
    let marks = args.attr(SCALABLE).and_then(|marks| marks.as_dense_array(op.context()));
    let marks = marks.map(|marks| marks.values::<bool>(op.context())).transpose()?;
    let marks = SmallVec::<[bool; 8]>::from_iter(marks.into_iter().flatten());
    if !marks.is_empty() && marks.len() != constants.len() {
        return Err(op.error("needs a scalable flag for each index"));
    }
    let (mut values, mut marks) = (values.iter(), marks.into_iter());
    p.text(open);
    p.separated(constants, |p, &constant| {
        let is_marked = marks.next() == Some(true);
        p.text(if is_marked { "[" } else { "" });
        match constant {
            DYNAMIC => values.next().into_iter().for_each(|&value| p.operand(value)),
            _ => _ = p.integer(constant),
        }
        p.text(if is_marked { "]" } else { "" });
    });
    p.text(close);
    Ok(())
}
