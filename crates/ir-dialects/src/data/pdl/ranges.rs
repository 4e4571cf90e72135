//! `!pdl.range<value>`, and the types of ops that follow from it.

use ir_attrs::{Context, Entity, KindDef, Param, Printer, Result, Type};
use ir_ops::def::Predicate::{All, IsKind, On};
use ir_ops::def::{Directive, ParsedArgs, Predicate, PrintedArgs, Step, TypeConstraint};
use ir_ops::{OpParser, OpPrinter};

use crate::data::syntax::kinds::{custom, held, holding};
use crate::data::syntax::require;

const RANGE: &str = "pdl.range";
const ELEMENT: &str = "elementType";
const ELEMENT_KINDS: [&str; 4] = ["pdl.attribute", "pdl.operation", "pdl.type", "pdl.value"];

macro_rules! range_of {
    ($element:literal) => {{
        const ELEMENTS: Predicate =
            On(Step::Parameter(ELEMENT), &IsKind(concat!("pdl.", $element)));
        let description = concat!("a `!pdl.range<", $element, ">`");
        TypeConstraint::of(description, All(&[IsKind(RANGE), ELEMENTS]))
            .built_as(concat!("!pdl.range<", $element, ">"))
            .stripped_of(RANGE)
    }};
}

pub(in crate::data) const TYPES: TypeConstraint = range_of!("type");
pub(in crate::data) const VALUES: TypeConstraint = range_of!("value");
pub(in crate::data) const OPERATIONS: TypeConstraint = range_of!("operation");
pub(super) const OF_VALUES: &str = "!pdl.range<value>";

pub(super) fn kinds() -> Result<Vec<KindDef>> {
    let is_element =
        |ctx: &Context, it: Entity| ELEMENT_KINDS.iter().any(|kind| it.is_of_kind(ctx, kind));
    let element = custom(ELEMENT, |p| p.type_within("pdl").map(Param::Type), print_element)
        .with_constraint("`attribute`, `operation`, `type` or `value`", is_element);
    Ok(vec![KindDef::ty(RANGE, [element], "`<` $elementType `>`")?])
}

fn print_element(p: &mut Printer<'_>, element: &Param) {
    element.as_type().into_iter().for_each(|ty| _ = p.type_within("pdl", ty));
}

pub(in crate::data) fn of(ctx: &Context, element: Type) -> Option<Type> {
    holding(ctx, RANGE, element)
}

pub(in crate::data) fn element(ctx: &Context, range: Type) -> Option<Type> {
    held(ctx, range, RANGE)
}

/// The range that values and ranges of the type `part` make up.
fn joining(ctx: &Context, part: Type) -> Option<Type> {
    of(ctx, element(ctx, part).unwrap_or(part))
}

/// `: type` for a range that is made of no values, which would tell its type.
pub(in crate::data) const RANGE_TYPE: Directive = Directive::new("RangeType", parse, print);

fn parse(p: &mut OpParser<'_, '_>, args: &mut ParsedArgs<'_>) -> Result<()> {
    let ty = match args.types(0).first() {
        Some(&part) => joining(p.context(), part),
        None => Some(p.colon_type()?),
    };
    args.push_type(1, ty.ok_or_else(|| p.op_error("needs operands of `pdl` types"))?);
    Ok(())
}

fn print(p: &mut OpPrinter<'_>, args: &PrintedArgs<'_>) -> Result<()> {
    let (op, ty) = (args.op(), args.op().result_types()[0]);
    if let Some(part) = op.operand_types().next() {
        return require(joining(op.context(), part) == Some(ty));
    }
    p.text(": ").ty(ty);
    Ok(())
}
